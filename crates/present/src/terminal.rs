//! Findings as styled text of a given width.

pub use super::text::harmless;
use super::text::{as_flags, is_for_people, numeric_columns, one_line, shown};
use anstyle::{AnsiColor, Style};
use retort_findings::{Block, Findings, Table};
use textwrap::core::Word;
use textwrap::{Options, WordSeparator, WordSplitter};
use unicode_width::UnicodeWidthStr;

const TITLE: Style = Style::new().bold().underline();
const HEADING: Style = Style::new().bold();
const HEADER: Style = Style::new().dimmed();
const WARNING: Style = AnsiColor::Yellow.on_default().bold();
/// Before a table's rows and between its columns.
const GAP: &str = "  ";
/// A column of words is not squeezed below this.
const NARROWEST_TEXT: usize = 16;

pub fn render(findings: &Findings, width: usize) -> String {
    let mut paragraphs = vec![styled(TITLE, &findings.title, width)];
    for section in &findings.sections {
        let mut lines: Vec<String> = Vec::new();
        let mut after_table = false;
        for block in section.blocks.iter().filter(|it| is_for_people(it) && !matches!(it, Block::Chart(_))) {
            let is_table = matches!(block, Block::Shown(_));
            if is_table && after_table {
                lines.push(String::new());
            }
            after_table = is_table;
            lines.extend(lines_of(block, width));
        }
        if !lines.is_empty() {
            paragraphs.push([styled(HEADING, &section.heading, width), lines].concat());
        }
    }
    paragraphs.retain(|lines| !lines.is_empty());
    paragraphs.iter().map(|lines| lines.join("\n") + "\n").collect::<Vec<_>>().join("\n")
}

fn lines_of(block: &Block, width: usize) -> Vec<String> {
    match block {
        Block::Text(text) => wrap(&harmless(text), options(width).break_words(false)),
        Block::Warning(text) => {
            let label = format!("{WARNING}Warning:{WARNING:#} ");
            wrap(&harmless(text), options(width).break_words(false).initial_indent(&label).subsequent_indent(GAP))
        }
        Block::Verbatim(text) => textwrap::indent(&harmless(text), GAP).lines().map(Into::into).collect(),
        Block::Shown(shown) => table(shown, width),
        Block::Change { settings, .. } => lines_of(&as_flags(settings), width),
        Block::CommandLine(block) => lines_of(block, width),
        Block::Data(_) | Block::Chart(_) => Vec::new(),
    }
}

/// Names such as `always-raise` are never split at their hyphens.
fn options(width: usize) -> Options<'static> {
    Options::new(width.max(1)).word_splitter(WordSplitter::NoHyphenation)
}

fn wrap(text: &str, options: Options) -> Vec<String> {
    textwrap::wrap(text, options).into_iter().map(Into::into).collect()
}

fn styled(style: Style, text: &str, width: usize) -> Vec<String> {
    let lines = wrap(&one_line(text), options(width));
    lines.iter().filter(|line| !line.is_empty()).map(|line| format!("{style}{line}{style:#}")).collect()
}

/// A cell may wrap after a space, and after each dot of a key such as `sides.lem.bonus`.
fn words_and_keys(cell: &str) -> Box<dyn Iterator<Item = Word<'_>> + '_> {
    let starts_word = |at: &usize| match cell[..*at].chars().next_back() {
        Some(' ') => !cell[*at..].starts_with(' '),
        Some('.') => cell[*at..].starts_with(char::is_alphabetic),
        _ => false,
    };
    let ends = cell.char_indices().map(|(at, _)| at).filter(starts_word).chain([cell.len()]);
    let words = ends.scan(0, |start, end| Some(Word::from(&cell[std::mem::replace(start, end)..end])));
    Box::new(Vec::from_iter(words).into_iter())
}

#[derive(Clone)]
struct Column {
    /// The header, then the rows.
    cells: Vec<String>,
    numeric: bool,
    width: usize,
    narrowest: usize,
}

/// A table that is too wide wraps its words. If that is not enough it goes on below, its first column repeated.
fn table(table: &Table, width: usize) -> Vec<String> {
    let mut parts: Vec<Vec<Column>> = vec![Vec::new()];
    for (index, numeric) in numeric_columns(table).into_iter().enumerate() {
        let rows = table.rows.iter().map(|row| row.get(index).map(shown).unwrap_or_default());
        let cells = Vec::from_iter([one_line(&table.columns[index])].into_iter().chain(rows));
        let widest = cells[1..].iter().map(|cell| cell.width()).max().unwrap_or(0);
        let word = cells.iter().flat_map(|cell| words_and_keys(cell)).map(|it| it.word.width()).max().unwrap_or(0);
        let unbroken = word.min(NARROWEST_TEXT.max(width / 2));
        let narrowest = unbroken.max(if numeric { widest } else { widest.min(NARROWEST_TEXT) });
        let column = Column { width: widest.max(cells[0].width()), narrowest, cells, numeric };
        let last = parts.len() - 1;
        let needed: usize = parts[last].iter().chain([&column]).map(|column| GAP.len() + column.narrowest).sum();
        if needed > width && parts[last].len() > 1 {
            parts.push(vec![parts[0][0].clone(), column]);
        } else {
            parts[last].push(column);
        }
    }
    parts.into_iter().map(|part| aligned(part, width)).collect::<Vec<_>>().join(&String::new())
}

fn aligned(mut columns: Vec<Column>, width: usize) -> Vec<String> {
    let natural: usize = columns.iter().map(|column| GAP.len() + column.width).sum();
    for _ in width..natural {
        let slack = columns.iter_mut().filter(|column| column.width > column.narrowest);
        let Some(loosest) = slack.max_by_key(|column| column.width - column.narrowest) else { break };
        loosest.width -= 1;
    }
    let mut lines = Vec::new();
    for row in 0..columns[0].cells.len() {
        let in_cell = |width| options(width).word_separator(WordSeparator::Custom(words_and_keys));
        let cells = Vec::from_iter(columns.iter().map(|column| wrap(&column.cells[row], in_cell(column.width))));
        for depth in 0..cells.iter().map(Vec::len).max().unwrap_or(0) {
            let mut line = String::new();
            for (column, cell) in columns.iter().zip(&cells) {
                let text = cell.get(depth).map_or("", String::as_str);
                let padding = " ".repeat(column.width.saturating_sub(text.width()));
                line.extend(if column.numeric { [GAP, &padding, text] } else { [GAP, text, &padding] });
            }
            match line.trim_end() {
                "" => {}
                line if row == 0 => lines.push(format!("{HEADER}{line}{HEADER:#}")),
                line => lines.push(line.into()),
            }
        }
    }
    lines
}
