//! Findings as one web page that needs no other file.

use super::chart;
use super::text::{harmless, is_for_people, numeric_columns, one_line, shown};
use maud::{DOCTYPE, Markup, PreEscaped, html};
use rayon::prelude::*;
use retort_engine::findings::{Block, Findings, Section, Table};
use retort_language::Result;
use unicode_width::UnicodeWidthStr;

/// A page with this many headings gets a table of contents.
const MANY_SECTIONS: usize = 5;
/// About how many characters of a table fit across a phone.
const PHONE_COLUMNS: usize = 42;

pub fn render(findings: &Findings) -> Result<String> {
    page(findings, "")
}

/// The same, set tight to print on one sheet.
pub fn handout(findings: &Findings) -> Result<String> {
    page(findings, include_str!("handout.css"))
}

fn page(findings: &Findings, more_style: &str) -> Result<String> {
    let sections: Vec<&Section> =
        findings.sections.iter().filter(|section| section.blocks.iter().any(is_for_people)).collect();
    let bodies: Vec<Markup> = sections.par_iter().map(|section| body(section)).collect::<Result<_>>()?;
    let headed: Vec<_> = sections.iter().enumerate().filter(|(_, section)| !section.heading.is_empty()).collect();
    let title = one_line(&findings.title);
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) }
                // Without an icon of its own, a browser asks the server for one.
                link rel="icon" href="data:,";
                style { (PreEscaped(include_str!("page.css"))) (PreEscaped(chart::page_colours())) (PreEscaped(more_style)) }
            }
            body {
                main {
                    h1 { (title) }
                    @for (index, (section, body)) in sections.iter().zip(&bodies).enumerate() {
                        section id={ "part-" (index) } {
                            @if !section.heading.is_empty() { h2 { (one_line(&section.heading)) } }
                            (body)
                        }
                        // The first section is the answer, so the contents come after it.
                        @if index == 0 && headed.len() >= MANY_SECTIONS {
                            nav aria-label="Contents" {
                                h2 { "Contents" }
                                ul {
                                    @for (index, section) in &headed {
                                        li { a href={ "#part-" (index) } { (one_line(&section.heading)) } }
                                    }
                                }
                            }
                        }
                    }
                    footer { "Made with retort " (env!("CARGO_PKG_VERSION")) }
                }
            }
        }
    };
    Ok(page.into_string() + "\n")
}

fn body(section: &Section) -> Result<Markup> {
    Ok(html! {
        @for block in section.blocks.iter().filter(|block| is_for_people(block)) {
            @match block {
                Block::Text(text) => p { (harmless(text)) },
                Block::Warning(text) => p.warning { strong { "Warning: " } (harmless(text)) },
                Block::Verbatim(text) => pre { @for line in harmless(text).lines() { span { (line) "\n" } } },
                Block::Shown(shown) => (table(shown)),
                Block::Chart(drawn) => figure {
                    h3 { (one_line(&drawn.title)) }
                    // A chart shrunk to a phone cannot be read, so it is laid out a second time.
                    div.on-desk { (PreEscaped(chart::inline(drawn, chart::DESK, 1.0)?)) }
                    div.on-phone { (PreEscaped(chart::inline(drawn, chart::PHONE, 1.0)?)) }
                    figcaption { (harmless(&drawn.caption)) }
                },
                Block::Data(_) => {},
            }
        }
    })
}

fn table(table: &Table) -> Markup {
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
