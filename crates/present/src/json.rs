//! Findings as one JSON object, for scripts.

use super::text::decimal;
use crate::words::pasteable;
use retort_findings::{Block, Cell, Findings};
use serde::ser::{Serialize, SerializeMap, Serializer};

pub fn render(findings: &Findings) -> String {
    serde_json::to_string_pretty(&Answer(findings)).expect("every key is a string") + "\n"
}

struct Answer<'a>(&'a Findings);

/// A row under its columns' names, in the columns' order.
struct Row<'a>(&'a [String], &'a [Cell]);

impl Serialize for Answer<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (mut sentences, mut warnings, mut verbatim, mut tables) = (vec![], vec![], vec![], vec![]);
        for block in self.0.blocks() {
            match if let Block::CommandLine(inner) = block { inner } else { block } {
                Block::Text(text) => sentences.push(text),
                Block::Warning(text) => warnings.push(text),
                Block::Verbatim(text) => verbatim.push(text.clone()),
                Block::Change { settings, .. } => verbatim.push(pasteable("--set", settings)),
                Block::Data(table) => tables.push(table),
                Block::Shown(_) | Block::Chart(_) | Block::CommandLine(_) => {}
            }
        }
        let mut object = serializer.serialize_map(None)?;
        object.serialize_entry("title", &self.0.title)?;
        object.serialize_entry("sentences", &sentences)?;
        object.serialize_entry("warnings", &warnings)?;
        object.serialize_entry("verbatim", &verbatim)?;
        for table in tables {
            let rows: Vec<Row> = table.rows.iter().map(|cells| Row(&table.columns, cells)).collect();
            object.serialize_entry(&table.name, &rows)?;
        }
        object.end()
    }
}

impl Serialize for Row<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(None)?;
        for (column, cell) in self.0.iter().zip(self.1) {
            match cell {
                Cell::Empty => object.serialize_entry(column, &()),
                Cell::Text(text) | Cell::Figure(text) => object.serialize_entry(column, text),
                Cell::Whole(whole) => object.serialize_entry(column, whole),
                // Rounded as in the CSV file, so that the two agree.
                Cell::Number(number) => object.serialize_entry(column, &decimal(*number).parse::<f64>().ok()),
            }?;
        }
        object.end()
    }
}
