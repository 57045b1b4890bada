//! The values that a key takes in turn, as they are typed: lists and ranges.

use retort_language::{Error, Result, limits};
use rust_decimal::Decimal;
use std::collections::BTreeSet;

/// What people put between the ends of a range, in place of `..`.
const DASHES: [&str; 10] = ["...", "..=", "…", "to", "->", "-", "–", "—", "~", ":"];

/// The values in a list whose items may be ranges.
pub fn values(written: &str) -> Result<Vec<String>> {
    as_written(written).map_err(|error| {
        let pieces: Vec<&str> = written.split(',').collect();
        let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
        let in_number = |pair: &[&str]| pair[0].ends_with(|c: char| c.is_ascii_digit()) && digits(pair[1]) > 0;
        if pieces.len() == 1 || !pieces.windows(2).all(in_number) || error.message() == too_many().message() {
            return error;
        }
        // The commas may be inside numbers, and then the pieces that the error speaks of were never meant.
        let are_thousands = pieces.windows(2).all(|pair| digits(pair[1]) == 3 && pair[0] != "0");
        let (marks, joined) = if are_thousands { ("mark thousands", "") } else { ("are decimal points", ".") };
        let meant = pieces.join(joined);
        match as_written(&meant).is_ok_and(|values| values.iter().all(|value| number(value).is_some())) {
            true => error.help(format!("commas part values; if these {marks}, write {meant}")),
            false => error.help("commas part values, a range goes from low to high, and a decimal has a point"),
        }
    })
}

fn as_written(written: &str) -> Result<Vec<String>> {
    let mut values = Vec::new();
    let is_padded = |item: &str| matches!(item.as_bytes(), [b'0', b'0'..=b'9', ..]);
    for item in items(written) {
        if let Some(meant) = misspelt_range(item) {
            return Err(Error::bad_input(format!("`{item}` is not a range")).help(format!("write {meant}")));
        }
        match item.split_once("..") {
            _ if item.is_empty() => return Err(malformed("a value is missing")),
            _ if is_padded(item) && !is_padded(written.trim()) && written.contains(&format!(",{item}")) => {
                return Err(malformed(&format!("`{item}` looks like the end of a number, not a value")));
            }
            Some((low, rest)) if !item.starts_with(['"', '\'', '[', '{']) && !rest.starts_with(['/', '\\']) => {
                values.extend(Range::read(low, rest)?.values()?);
            }
            _ => values.push(item.to_owned()),
        }
        if values.len() > limits::CELLS {
            return Err(too_many());
        }
    }
    let mut seen = BTreeSet::new();
    if let Some(twice) = values.iter().find(|value| !seen.insert(*value)) {
        return Err(Error::bad_input(format!("the value {twice} is there twice")));
    }
    Ok(values)
}

/// Splits at the commas that are outside brackets and quotes.
fn items(list: &str) -> impl Iterator<Item = &str> {
    let (mut depth, mut quote, mut last) = (0, None, ',');
    let is_between = move |c: char| {
        match c {
            _ if quote == Some(c) => quote = None,
            _ if quote.is_some() => {}
            // An apostrophe inside a word, as in d'artagnan, opens nothing.
            '"' | '\'' if !last.is_alphanumeric() => quote = Some(c),
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth -= 1,
            _ => {}
        }
        last = c;
        c == ',' && depth == 0 && quote.is_none()
    };
    list.split(is_between).map(str::trim)
}

fn number(text: &str) -> Option<Decimal> {
    text.trim().trim_end_matches('%').parse().ok()
}

/// The range that "0-8" or "0...8" was meant for. Either would pass for something else: -8, and 0 to 0.8.
fn misspelt_range(item: &str) -> Option<String> {
    let mut splits = DASHES.iter().flat_map(|dash| item.match_indices(dash).take(3));
    splits.find_map(|(at, dash)| Some(Range::read(&item[..at], &item[at + dash.len()..]).ok()?.rising()))
}

struct Range {
    low: Decimal,
    high: Decimal,
    step: Decimal,
    /// "%", or nothing.
    sign: &'static str,
}

impl Range {
    fn read(low: &str, rest: &str) -> Result<Self> {
        let (high, step) = rest.split_once(':').unwrap_or((rest, "1"));
        let sign = if low.contains('%') || rest.contains('%') { "%" } else { "" };
        let number = |text: &str| match text.trim() {
            "" => Err(malformed("the range lacks an end or a step")),
            text => number(text).ok_or_else(|| malformed(&format!("`{text}` is not a number"))),
        };
        Ok(Self { low: number(low)?, high: number(high)?, step: number(step)?, sign })
    }

    /// How to write it from low to high.
    fn rising(&self) -> String {
        let (low, high, step, sign) = (self.low.min(self.high), self.low.max(self.high), self.step.abs(), self.sign);
        let step = if step.is_zero() || step == Decimal::ONE { String::new() } else { format!(":{step}{sign}") };
        format!("{low}{sign}..{high}{sign}{step}")
    }

    /// Both ends are included, so the last step may be a short one.
    fn values(&self) -> Result<Vec<String>> {
        let Self { low, high, step, sign } = *self;
        if low > high {
            return Err(Error::bad_input("the range runs backward").help(format!("write {}", self.rising())));
        }
        if step <= Decimal::ZERO {
            return Err(malformed("the step must be above 0"));
        }
        let inside =
            std::iter::successors(Some(low), |value| value.checked_add(step)).take_while(|value| *value < high);
        let all = inside.chain([high]).take(limits::CELLS + 1);
        Ok(all.map(|value| format!("{}{sign}", value.normalize())).collect())
    }
}

fn malformed(cause: &str) -> Error {
    Error::bad_input(cause).help("write values as a,b,c or as LOW..HIGH or LOW..HIGH:STEP, such as 1..2:0.1")
}

pub(crate) fn too_many() -> Error {
    Error::bad_input(format!("there are more cells than the limit of {}", limits::CELLS)).help("take larger steps")
}

#[cfg(test)]
mod tests;
