//! What a command found, as plain data: sentences, tables, charts and worksheets. `retort-present` turns it into bytes.

use retort_language::english;
use retort_language::keys::Setting;
use schemars::JsonSchema;
use serde::Serialize;

mod chart;
mod table;
mod worksheet;

pub use chart::{Axis, Bar, Chart, HeatCell, Plot, Point, Series, Unit};
pub use table::{Cell, Cells, Table};
pub use worksheet::{Boxes, Panel, Place, Track, Worksheet, ticks};

/// A command's whole answer. Its first sentence is its conclusion.
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
pub struct Findings {
    pub title: String,
    pub sections: Vec<Section>,
}

/// One part of an answer. The heading may be empty.
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
pub struct Section {
    pub heading: String,
    pub blocks: Vec<Block>,
}

/// Every string is plain text, which may hold users' names: each writer escapes it in its own way.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[expect(clippy::large_enum_variant, reason = "an answer has few blocks")]
pub enum Block {
    Text(String),
    Warning(String),
    /// Lines to be kept as they are: a command, a piece of a scenario, a duel told move by move.
    Verbatim(String),
    /// A table for people, shown in the terminal and in pages.
    Shown(Table),
    /// A table for programs, written as `NAME.csv` and given by `--json`.
    Data(Table),
    /// Written as `NAME.svg` and `NAME.png`, and drawn in pages.
    Chart(Chart),
    /// A suggested change to the scenario. The terminal shows it as flags, and the web page as a button.
    Change {
        settings: Vec<Setting>,
        /// The same in plain words.
        says: String,
    },
    /// What makes sense only at a command line. The web page has controls in its place.
    CommandLine(Box<Block>),
}

impl Findings {
    pub fn new(title: impl Into<String>, sections: impl IntoIterator<Item = Section>) -> Self {
        Self { title: title.into(), sections: sections.into_iter().collect() }
    }

    pub fn blocks(&self) -> impl Iterator<Item = &Block> {
        self.sections.iter().flat_map(|section| &section.blocks)
    }
}

impl Section {
    pub fn new(heading: impl Into<String>) -> Self {
        Self { heading: heading.into(), blocks: Vec::new() }
    }

    pub fn text(&mut self, text: impl Into<String>) -> &mut Self {
        self.add(Block::Text(english::sentence(&text.into())))
    }

    pub fn warning(&mut self, text: impl Into<String>) -> &mut Self {
        self.add(Block::Warning(english::sentence(&text.into())))
    }

    pub fn warnings(&mut self, texts: &[String]) -> &mut Self {
        texts.iter().fold(self, Self::warning)
    }

    pub fn verbatim(&mut self, text: impl Into<String>) -> &mut Self {
        self.add(Block::Verbatim(text.into()))
    }

    /// Lines that tell of play. Those that are sentences get their capitals.
    pub fn story(&mut self, text: &str) -> &mut Self {
        let line = |line: &str| {
            let (indent, words) = line.split_at(line.len() - line.trim_start().len());
            let is_sentence = words.ends_with('.') || words.contains(". ");
            if is_sentence { indent.to_owned() + &english::sentence(words) } else { line.into() }
        };
        self.verbatim(Vec::from_iter(text.split('\n').map(line)).join("\n"))
    }

    pub fn shown(&mut self, table: Table) -> &mut Self {
        self.add(Block::Shown(table))
    }

    pub fn data(&mut self, table: Table) -> &mut Self {
        self.add(Block::Data(table))
    }

    pub fn chart(&mut self, chart: Chart) -> &mut Self {
        self.add(Block::Chart(chart))
    }

    /// A sentence about flags or commands.
    pub fn hint(&mut self, text: impl Into<String>) -> &mut Self {
        self.add(Block::CommandLine(Box::new(Block::Text(english::sentence(&text.into())))))
    }

    /// Lines to type or paste.
    pub fn command(&mut self, text: impl Into<String>) -> &mut Self {
        self.add(Block::CommandLine(Box::new(Block::Verbatim(text.into()))))
    }

    pub fn add(&mut self, block: Block) -> &mut Self {
        self.blocks.push(block);
        self
    }
}
