//! Text and numbers as every format writes them.

use crate::words::pasteable;
use retort_findings::{Block, Cell, Table};
use retort_language::keys::Setting;

/// `text` with nothing in it that a terminal would obey or that XML forbids. Newlines are kept.
pub fn harmless(text: &str) -> String {
    let reorders = |c| matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    let safe = |c: char| match c {
        '\n' => c,
        '\t' | '\u{2028}' | '\u{2029}' => ' ',
        '\u{FFFE}' | '\u{FFFF}' => char::REPLACEMENT_CHARACTER,
        _ if c.is_control() || reorders(c) => char::REPLACEMENT_CHARACTER,
        _ => c,
    };
    text.replace("\r\n", "\n").chars().map(safe).collect()
}

/// Harmless text for a place that holds one line.
pub fn one_line(text: &str) -> String {
    harmless(text).replace('\n', " ")
}

/// Plain decimal, to 12 places at most.
pub fn decimal(number: f64) -> String {
    if !number.is_finite() {
        return String::new();
    }
    // The shortest form that reads back, where it is short enough: 12 places of 123456.7 would show binary noise.
    let shortest = number.to_string();
    let digits = match shortest.split_once('.') {
        Some((_, places)) if places.len() > 12 => {
            format!("{number:.12}").trim_end_matches('0').trim_end_matches('.').to_owned()
        }
        _ => shortest,
    };
    if digits == "-0" { "0".into() } else { digits }
}

/// A cell as people read it, on one line.
pub fn shown(cell: &Cell) -> String {
    match cell {
        Cell::Empty => String::new(),
        Cell::Text(text) | Cell::Figure(text) => one_line(text),
        Cell::Whole(whole) => whole.to_string(),
        Cell::Number(number) => decimal(*number),
    }
}

/// For each column, whether it holds numbers and so lines up on the right.
pub fn numeric_columns(table: &Table) -> Vec<bool> {
    let is_number = |cell: Option<&Cell>| matches!(cell, Some(Cell::Whole(_) | Cell::Number(_) | Cell::Figure(_)));
    (0..table.columns.len()).map(|column| table.rows.iter().any(|row| is_number(row.get(column)))).collect()
}

pub fn is_for_people(block: &Block) -> bool {
    match block {
        Block::Text(text) | Block::Warning(text) | Block::Verbatim(text) => !text.trim().is_empty(),
        Block::Shown(table) => !table.rows.is_empty() && !table.columns.is_empty(),
        Block::Data(_) => false,
        Block::Chart(_) => true,
        Block::Change { settings, .. } => !settings.is_empty(),
        Block::CommandLine(block) => is_for_people(block),
    }
}

/// A change, for pasting after a command.
pub fn as_flags(settings: &[Setting]) -> Block {
    Block::Verbatim(pasteable("--set", settings))
}
