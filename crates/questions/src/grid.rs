//! `--vary`: keys with their values, and the grid of all their combinations.

use crate::values::too_many;
pub use crate::values::values;
use retort_language::keys::{Setting, names_of, path_of, split_setting};
use retort_language::{Error, Result, limits};
use schemars::JsonSchema;
use serde::Deserialize;

/// One key, and the values that it takes in turn.
#[derive(Clone, Deserialize, JsonSchema)]
pub struct Varied {
    pub path: Vec<String>,
    /// As a setting takes them.
    pub values: Vec<String>,
    /// What charts and sentences call it, in place of its path.
    #[serde(default)]
    pub label: Option<String>,
}

/// Every combination of some keys' values. The last key changes fastest.
pub struct Grid(pub Vec<Varied>);

impl Varied {
    /// Reads `PATH=a,b,c` or `PATH=LOW..HIGH[:STEP]`.
    pub fn parse(text: &str) -> Result<Self> {
        let (path, written) = split_setting(text)?;
        Ok(Self { path, label: None, values: values(written).map_err(|error| error.within(format!("in `{text}`")))? })
    }

    pub fn parse_all(texts: &[String]) -> Result<Vec<Self>> {
        texts.iter().map(|text| Self::parse(text)).collect()
    }

    pub fn key(&self) -> String {
        path_of(&self.path)
    }

    pub fn name(&self) -> String {
        self.label.clone().unwrap_or_else(|| self.key())
    }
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

    /// A cell's settings from the key `first` on, for a sentence.
    pub fn named(&self, cell: usize, first: usize) -> String {
        let named = self.0.iter().zip(self.settings(cell)).skip(first).map(|(varied, setting)| match &varied.label {
            Some(label) => format!("{label} at {}", setting.value),
            None => setting.to_string(),
        });
        Vec::from_iter(named).join(", ")
    }

    pub fn names(&self) -> impl Iterator<Item = String> {
        self.0.iter().map(Varied::name)
    }

    pub fn keys(&self) -> impl Iterator<Item = String> {
        self.0.iter().map(Varied::key)
    }
}
