//! Sentences, tables and charts in a page.

use crate::chart;
use crate::text::{as_flags, harmless, is_for_people, numeric_columns, one_line, shown};
use maud::{Markup, PreEscaped, html};
use retort_findings::{Block, Chart, Section, Table};
use unicode_width::UnicodeWidthStr;

/// About how many characters of a table fit across a phone.
const PHONE_COLUMNS: usize = 42;

pub fn has_something(section: &Section) -> bool {
    section.blocks.iter().any(is_for_people)
}

/// What a sentence has between backticks is set as code.
pub fn sentence(text: &str) -> Markup {
    let text = harmless(text);
    let is_paired = text.matches('`').count().is_multiple_of(2);
    html! {
        @for (nth, part) in text.split(|c| is_paired && c == '`').enumerate() {
            @if nth % 2 == 1 { code { (part) } } @else { (part) }
        }
    }
}

pub fn body(section: &Section) -> Markup {
    html! { @for it in section.blocks.iter().filter(|it| is_for_people(it)) { (block(it)) } }
}

/// The web page takes out whatever has the class `command-line`.
fn block(it: &Block) -> Markup {
    html! {
        @match it {
            Block::Text(text) => p { (sentence(text)) },
            Block::Warning(text) => p.warning { strong { "Warning: " } (sentence(text)) },
            Block::Verbatim(text) => pre { @for line in harmless(text).lines() { span { (line) "\n" } } },
            Block::Shown(shown) => (table(shown)),
            Block::Chart(drawn) => (figure(drawn)),
            Block::Change { settings, .. } => div.command-line { (block(&as_flags(settings))) },
            Block::CommandLine(inner) => div.command-line { (block(inner)) },
            Block::Data(_) => {},
        }
    }
}

pub fn picture(drawn: &Chart, width: i32, stretch: f64) -> Markup {
    html! { div role="img" aria-label=(one_line(&drawn.title)) { (PreEscaped(chart::inline(drawn, width, stretch))) } }
}

fn figure(drawn: &Chart) -> Markup {
    html! {
        figure {
            h3 { (one_line(&drawn.title)) }
            // A chart shrunk to a phone cannot be read, so it is laid out a second time.
            div.on-desk { (picture(drawn, chart::WIDE, 1.0)) }
            div.on-phone { (picture(drawn, chart::PHONE, 1.0)) }
            figcaption { (sentence(&drawn.caption)) }
        }
    }
}

pub fn table(table: &Table) -> Markup {
    let numeric = numeric_columns(table);
    let columns: Vec<String> = table.columns.iter().map(|column| one_line(column)).collect();
    let rows: Vec<Vec<String>> = table.rows.iter().map(|row| row.iter().map(shown).collect()).collect();
    let longest_word = |text: &str| text.split(' ').map(str::width).max().unwrap_or(0);
    let narrowest = |column: usize| {
        let cells = rows.iter().filter_map(|row| row.get(column));
        let widths = cells.map(|cell| if numeric[column] { cell.width() } else { longest_word(cell) });
        widths.fold(longest_word(&columns[column]), usize::max) + 2
    };
    // On a phone, each row of a wide table becomes a card.
    let wide = (0..columns.len()).map(narrowest).sum::<usize>() > PHONE_COLUMNS;
    html! {
        div.table.wide[wide] {
            table {
                thead { tr { @for (column, &right) in columns.iter().zip(&numeric) { th.number[right] { (column) } } } }
                tbody {
                    @for row in &rows {
                        tr {
                            @for ((cell, column), &right) in row.iter().zip(&columns).zip(&numeric) {
                                td.number[right] data-column=[wide.then_some(column)] { (cell) }
                            }
                        }
                    }
                }
            }
        }
    }
}
