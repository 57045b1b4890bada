//! Findings as Markdown, for forums and repositories.

use super::text::{as_flags, harmless, is_for_people, numeric_columns, one_line, shown};
use retort_findings::{Block, Findings, Table};

/// Charts are linked as `NAME.png`, which `report::files` gives.
pub fn render(findings: &Findings) -> String {
    let mut parts = vec![format!("# {}", escape(&findings.title))];
    for section in &findings.sections {
        let blocks: Vec<String> = section.blocks.iter().filter(|b| is_for_people(b)).map(block).collect();
        if !blocks.is_empty() && !section.heading.is_empty() {
            parts.push(format!("## {}", escape(&section.heading)));
        }
        parts.extend(blocks);
    }
    parts.join("\n\n") + "\n"
}

fn block(block: &Block) -> String {
    match block {
        Block::Text(text) => paragraph(text, "\\\n"),
        Block::Warning(text) => format!("> **Warning:** {}", paragraph(text, "\\\n> ")),
        Block::Verbatim(text) => {
            let longest_run = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
            let fence = "`".repeat(longest_run.max(2) + 1);
            format!("{fence}text\n{}\n{fence}", harmless(text).trim_end())
        }
        Block::Shown(shown) => table(shown),
        // The picture holds its own caption.
        Block::Chart(chart) => format!("![{}]({}.png)", escape(&chart.title), chart.name),
        Block::Change { settings, .. } => self::block(&as_flags(settings)),
        Block::CommandLine(inner) => self::block(inner),
        Block::Data(_) => String::new(),
    }
}

fn table(table: &Table) -> String {
    let line = |cells: Vec<String>| format!("| {} |", cells.join(" | "));
    let rule = numeric_columns(table).into_iter().map(|right| if right { "--:" } else { ":--" }.into());
    let mut lines = vec![line(table.columns.iter().map(|column| escape(column)).collect()), line(rule.collect())];
    lines.extend(table.rows.iter().map(|row| line(row.iter().map(|cell| escape(&shown(cell))).collect())));
    lines.join("\n")
}

fn paragraph(text: &str, line_break: &str) -> String {
    let lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    lines.map(|line| never_a_list(escape(line))).collect::<Vec<_>>().join(line_break)
}

/// Escapes what would start a list or underline a heading at the start of a line.
fn never_a_list(mut line: String) -> String {
    let rest = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let digits = line.len() - rest.len();
    let numbered = rest.strip_prefix(['.', ')']).is_some_and(|after| after.is_empty() || after.starts_with(' '));
    if if digits == 0 { rest.starts_with(['-', '+', '=']) } else { numbered } {
        line.insert(digits, '\\');
    }
    line
}

fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for c in one_line(text).chars() {
        match c {
            // Not every dialect takes a backslash before these.
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '&' => escaped.push_str("&amp;"),
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '#' | '$' => escaped.extend(['\\', c]),
            _ => escaped.push(c),
        }
    }
    escaped
}
