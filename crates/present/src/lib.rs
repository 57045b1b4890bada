//! Answers to findings, and findings to bytes, a file a format.

mod chart;
pub mod csv;
pub mod html;
pub mod json;
pub mod markdown;
pub mod terminal;
#[cfg(test)]
mod tests;
mod text;
pub mod words;

pub use chart::{Look, Size};
use retort_findings::{Block, Findings};
use retort_language::Result;
use retort_play::experiment::each_group;
use retort_questions::{Answer, Found};

/// Each one's name and bytes.
pub type Files = Vec<(String, Vec<u8>)>;

/// All the files of an answer that has pages of its own, a report or a worksheet.
pub fn pages(answer: &Answer, seed: u64) -> Result<Option<Files>> {
    match &answer.found {
        Found::Report(report) => words::report::files(report, seed).map(Some),
        Found::Worksheet(laid) => words::worksheet::files(&answer.title, &answer.outline, laid).map(Some),
        _ => Ok(None),
    }
}

/// All the files of an answer with these findings.
pub fn answer_files(answer: &Answer, findings: &Findings, seed: u64, look: &Look) -> Result<Files> {
    let mut files = pages(answer, seed)?.map_or_else(|| files_with(findings, look), Ok)?;
    if let Found::Plan(planned) = &answer.found {
        // The empty line keeps it apart from a scenario whose last line has no end.
        files.push((words::plan::FILE.into(), format!("\n{}", planned.toml).into_bytes()));
    }
    Ok(files)
}

/// A CSV file for each data table, and an SVG and a PNG file for each chart.
pub fn files(findings: &Findings) -> Result<Files> {
    files_with(findings, &Look::default())
}

fn files_with(findings: &Findings, look: &Look) -> Result<Files> {
    let files = each_group(findings.blocks().collect(), |block| files_of(block, look))?;
    Ok(files.into_iter().flatten().collect())
}

fn files_of(block: &Block, look: &Look) -> Result<Files> {
    Ok(match block {
        Block::Data(table) => vec![(format!("{}.csv", table.name), csv::render(table)?)],
        Block::Chart(drawn) => {
            let drawn = &look.applied_to(drawn);
            let (svg, png) = (chart::svg(drawn, look.size), chart::png(drawn, look.size)?);
            vec![(format!("{}.svg", drawn.name), svg.into_bytes()), (format!("{}.png", drawn.name), png)]
        }
        _ => Vec::new(),
    })
}
