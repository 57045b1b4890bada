//! What a user may set about a chart's files.

use crate::words::{EVEN_MATCH, exact_percent};
use retort_findings::{Chart, Plot};
use retort_language::{Error, Result};
use std::ops::RangeInclusive;
use std::str::FromStr;

const PIXELS: RangeInclusive<u32> = 300..=4000;

#[derive(Clone, Default)]
pub struct Look {
    pub title: Option<String>,
    pub caption: Option<String>,
    /// Of the axis or the colours that show what was measured.
    pub measure: Option<String>,
    /// The least and the most of that to show.
    pub range: Option<[f64; 2]>,
    /// A share to mark, in place of an even match.
    pub mark: Option<f64>,
    /// Lines' labels, each with what to call it instead.
    pub lines: Vec<(String, String)>,
    pub size: Option<Size>,
}

impl Look {
    pub(crate) fn applied_to(&self, chart: &Chart) -> Chart {
        let mut chart = chart.clone();
        chart.title = self.title.clone().unwrap_or(chart.title);
        let marked = self.mark.map(|share| chart.caption.replace(EVEN_MATCH, &exact_percent(share)));
        chart.caption = self.caption.clone().or(marked).unwrap_or(chart.caption);
        self.apply(&mut chart.plot);
        chart
    }

    fn apply(&self, plot: &mut Plot) {
        let axis = match plot {
            Plot::Lines { y, series, level, .. } => {
                *level = self.mark.or(*level);
                for series in series {
                    // The first line of a grid also says what its value is of.
                    let is_meant = |old: &str| series.label == old || series.label.ends_with(&format!(": {old}"));
                    if let Some((_, new)) = self.lines.iter().find(|(old, _)| is_meant(old)) {
                        series.label.clone_from(new);
                    }
                }
                y
            }
            Plot::Heat { scale, middle, .. } => {
                *middle = self.mark.unwrap_or(*middle);
                scale
            }
            Plot::Bars { axis, .. } | Plot::Stacked { axis, .. } | Plot::Columns { y: axis, .. } => axis,
            Plot::Panels(panels) => return panels.iter_mut().for_each(|(_, plot)| self.apply(plot)),
        };
        axis.label = self.measure.clone().unwrap_or(std::mem::take(&mut axis.label));
        axis.range = self.range.or(axis.range);
    }
}

/// In pixels, of both the SVG and the PNG file. Without a height, a chart is as tall as it needs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Size {
    pub(super) width: u32,
    pub(super) height: Option<u32>,
}

impl FromStr for Size {
    type Err = Error;

    /// Reads `1200x675` or `1200`.
    fn from_str(text: &str) -> Result<Self> {
        let pixels = |part: &str| {
            let pixels = part.trim().parse().ok().filter(|pixels| PIXELS.contains(pixels));
            pixels.ok_or_else(|| {
                let (least, most) = PIXELS.into_inner();
                Error::bad_input(format!("write a size as 1200x675, or a width as 1200, each from {least} to {most}"))
            })
        };
        Ok(match text.split_once(['x', 'X', '×']) {
            Some((width, height)) => Self { width: pixels(width)?, height: Some(pixels(height)?) },
            None => Self { width: pixels(text)?, height: None },
        })
    }
}
