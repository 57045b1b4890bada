//! `--vary`: keys with their values, and the grid of all their combinations.

use retort_language::keys::{Setting, names_of, path_of, split_setting};
use retort_language::{Error, Result, limits};
use rust_decimal::Decimal;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

/// One key, and the values that it takes in turn.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
pub struct Varied {
    pub path: Vec<String>,
    /// As a setting takes them.
    pub values: Vec<String>,
}

/// Every combination of some keys' values. The last key changes fastest.
#[derive(Clone, Serialize)]
pub struct Grid(pub Vec<Varied>);

impl Varied {
    /// Reads `PATH=a,b,c` or `PATH=LOW..HIGH[:STEP]`.
    pub fn parse(text: &str) -> Result<Self> {
        let (path, written) = split_setting(text)?;
        Ok(Self { path, values: values(written).map_err(|error| error.within(format!("in `{text}`")))? })
    }

    pub fn parse_all(texts: &[String]) -> Result<Vec<Self>> {
        texts.iter().map(|text| Self::parse(text)).collect()
    }

    /// Its path, dotted.
    pub fn key(&self) -> String {
        path_of(&self.path)
    }
}

/// The values in a list whose items may be ranges.
pub fn values(written: &str) -> Result<Vec<String>> {
    let mut values = Vec::new();
    for item in items(written) {
        match item.split_once("..") {
            _ if item.is_empty() => return Err(malformed("a value is missing")),
            Some((low, rest)) if !item.starts_with(['"', '\'', '[', '{']) && !rest.starts_with(['/', '\\']) => {
                values.extend(range(low, rest)?);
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

/// Both ends are included, so the last step may be a short one.
fn range(low: &str, rest: &str) -> Result<Vec<String>> {
    let (high, step) = rest.split_once(':').unwrap_or((rest, "1"));
    let sign = if low.contains('%') || rest.contains('%') { "%" } else { "" };
    let number = |text: &str| match text.trim() {
        "" => Err(malformed("the range lacks an end or a step")),
        text => text.trim_end_matches('%').parse().map_err(|_| malformed(&format!("`{text}` is not a number"))),
    };
    let (low, high, step): (Decimal, Decimal, Decimal) = (number(low)?, number(high)?, number(step)?);
    if low > high {
        return Err(Error::bad_input("the range runs backward").help(format!("write {high}{sign}..{low}{sign}")));
    }
    if step <= Decimal::ZERO {
        return Err(malformed("the step must be above 0"));
    }
    let inside = std::iter::successors(Some(low), |value| value.checked_add(step)).take_while(|value| *value < high);
    let all = inside.chain([high]).take(limits::CELLS + 1);
    Ok(all.map(|value| format!("{}{sign}", value.normalize())).collect())
}

fn malformed(cause: &str) -> Error {
    Error::bad_input(cause).help("write values as a,b,c or as LOW..HIGH or LOW..HIGH:STEP, such as 1..2:0.1")
}

fn too_many() -> Error {
    Error::bad_input(format!("there are more cells than the limit of {}", limits::CELLS)).help("take larger steps")
}

impl Grid {
    pub fn new(keys: Vec<Varied>) -> Result<Self> {
        if keys.is_empty() || keys.iter().any(|varied| varied.values.is_empty()) {
            return Err(Error::bad_input("a grid needs a key to vary, and a value for each key"));
        }
        let (mut grid, mut paths) = (Self(Vec::new()), Vec::<Vec<_>>::new());
        for varied in keys {
            // A later key that is the same as an earlier one, or holds it, would overwrite it.
            let path = names_of(&varied.path)?;
            if let Some(earlier) = paths.iter().find(|earlier| earlier.starts_with(&path)) {
                return Err(Error::bad_input(format!("`{}` is varied twice", path_of(earlier))));
            }
            paths.push(path);
            grid.0.push(varied);
            if grid.len() > limits::CELLS {
                let sizes: Vec<_> = grid.0.iter().map(|it| format!("{} of {}", it.values.len(), it.key())).collect();
                return Err(too_many().within(format!("with values {}", sizes.join(" by "))));
            }
        }
        Ok(grid)
    }

    #[expect(clippy::len_without_is_empty, reason = "a grid has a cell at least")]
    pub fn len(&self) -> usize {
        self.0.iter().map(|key| key.values.len()).product()
    }

    /// How far apart two cells are that differ by one step of a key.
    pub fn stride(&self, key: usize) -> usize {
        self.0[key + 1..].iter().map(|later| later.values.len()).product()
    }

    /// Which of a key's values a cell has.
    pub fn place(&self, cell: usize, key: usize) -> usize {
        cell / self.stride(key) % self.0[key].values.len()
    }

    pub fn settings(&self, cell: usize) -> Vec<Setting> {
        let value = |key: usize| self.0[key].values[self.place(cell, key)].clone();
        (0..self.0.len()).map(|key| Setting { path: self.0[key].path.clone(), value: value(key) }).collect()
    }

    pub fn all_settings(&self) -> Vec<Vec<Setting>> {
        (0..self.len()).map(|cell| self.settings(cell)).collect()
    }

    pub fn keys(&self) -> impl Iterator<Item = String> {
        self.0.iter().map(Varied::key)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranges_step_in_decimal_and_hold_both_ends() {
        let found = |text| values(text).unwrap().join(" ");
        assert_eq!(found("1..2:0.1"), "1 1.1 1.2 1.3 1.4 1.5 1.6 1.7 1.8 1.9 2");
        assert_eq!(found("-2..1"), "-2 -1 0 1");
        assert_eq!(found("0..10:4,20"), "0 4 8 10 20");
        assert_eq!(found("0%..50%:25%"), "0% 25% 50%");
        assert_eq!(found("3..3"), "3");
    }

    #[test]
    fn commas_inside_brackets_and_quotes_do_not_part_values() {
        let found = values("[1,2], {a=1,b=2}, min(a,b), \"x,y..z\", d'art, ../sheet.toml").unwrap();
        assert_eq!(found, ["[1,2]", "{a=1,b=2}", "min(a,b)", "\"x,y..z\"", "d'art", "../sheet.toml"]);
    }
}
