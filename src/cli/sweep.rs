//! What a user may set about a sweep's charts.

use retort_engine::game::Outline;
use retort_language::keys::{Name, Setting};
use retort_language::{Error, Result};
use retort_present::Look;
use retort_questions::grid::Varied;

#[derive(clap::Args)]
pub(super) struct Charts {
    /// The charts' title
    #[arg(long, value_name = "WORDS")]
    title: Option<String>,
    /// The line under them; "" leaves it out
    #[arg(long, value_name = "WORDS")]
    caption: Option<String>,
    /// What to call the first key
    #[arg(long, value_name = "WORDS")]
    x_label: Option<String>,
    /// What to call the win rate
    #[arg(long, value_name = "WORDS")]
    y_label: Option<String>,
    /// What to call any key that is varied; may be repeated
    #[arg(long, value_name = "PATH=WORDS")]
    label: Vec<String>,
    /// The win rates that the axis or the colours cover, as 40%..80%
    #[arg(long, value_name = "LOW..HIGH")]
    y_range: Option<String>,
    /// The win rate to mark, as 65% [default: an even match]
    #[arg(long, value_name = "RATE")]
    mark: Option<String>,
    /// What to call a line: a side's, or in a grid that of a value of the second key; may be repeated
    #[arg(long, value_name = "LINE=WORDS")]
    line: Vec<String>,
    /// Their size in pixels, as 1200x675, or only their width
    #[arg(long, value_name = "WxH")]
    size: Option<String>,
}

impl Charts {
    /// Also gives the keys their labels.
    pub fn look(self, vary: &mut [Varied], outline: &Outline) -> Result<Look> {
        vary[0].label.clone_from(&self.x_label);
        for Setting { path, value } in Setting::parse_all(&self.label)? {
            let folded = |path: &[String]| Vec::from_iter(path.iter().map(|key| Name::from(key.as_str())));
            let varied = vary.iter_mut().find(|varied| folded(&varied.path) == folded(&path));
            let stranger = || Error::bad_input(format!("--label names `{}`, which is not varied", path.join(".")));
            varied.ok_or_else(stranger)?.label = Some(value);
        }
        let size = self.size.as_deref().map(str::parse).transpose().map_err(|error: Error| error.within("--size"))?;
        let range = self.y_range.as_deref().map(range).transpose().map_err(|error| error.within("--y-range"))?;
        let mark = self.mark.as_deref().map(rate).transpose().map_err(|error| error.within("--mark"))?;
        if range.zip(mark).is_some_and(|([low, high], mark)| !(low..=high).contains(&mark)) {
            return Err(Error::bad_input("--mark is outside --y-range, so it would not be seen"));
        }
        let line = |text: &String| {
            let (old, new) = text.split_once('=').ok_or_else(|| Error::bad_input("write it as LINE=WORDS"))?;
            let old = old.trim();
            let label = match vary.get(1).map(|second| &second.values) {
                None => &outline.sides[outline.side_called(old)?].name,
                Some(values) => values
                    .iter()
                    .find(|value| value.trim_matches('"') == old)
                    .ok_or_else(|| Error::unknown("value", old, values.iter().map(String::as_str)))?,
            };
            Ok((label.clone(), new.trim().to_owned()))
        };
        let lines = self.line.iter().map(line).collect::<Result<_>>().map_err(|error| error.within("--line"))?;
        Ok(Look { title: self.title, caption: self.caption, measure: self.y_label, range, mark, lines, size })
    }
}

/// Reads `65%` or `65` as a share.
fn rate(text: &str) -> Result<f64> {
    let percent = text.trim().trim_end_matches('%').parse().ok().filter(|percent| (0.0..=100.0).contains(percent));
    let refuse = || Error::bad_input(format!("`{text}` is not a percentage from 0% to 100%"));
    percent.map(|percent: f64| percent / 100.0).ok_or_else(refuse)
}

fn range(text: &str) -> Result<[f64; 2]> {
    match text.split_once("..").map(|(low, high)| (rate(low), rate(high))) {
        Some((Ok(low), Ok(high))) if high - low >= 0.00999 => Ok([low, high]),
        Some((Err(error), _) | (_, Err(error))) => Err(error),
        _ => Err(Error::bad_input("write it as 40%..80%, the lower first and at least a point apart")),
    }
}
