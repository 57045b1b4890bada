//! Answers to findings, and findings to bytes, a file a format.
//!
//! This crate is a layer of `retort`, and promises nothing: any release may change it.

pub mod balance;
mod chart;
mod csv;
pub mod html;
pub mod json;
pub mod markdown;
#[cfg(test)]
mod samples;
pub mod terminal;
#[cfg(test)]
mod tests;
mod text;
pub mod words;

pub use chart::Size;
use rayon::prelude::*;
use retort_engine::findings::{Block, Findings};
use retort_language::Result;

/// The names and bytes of the result files: a CSV file for each data table, an SVG and a PNG file for each chart.
pub fn files(findings: &Findings) -> Result<Vec<(String, Vec<u8>)>> {
    files_of_size(findings, None)
}

/// The same, with the charts at a size.
pub fn files_of_size(findings: &Findings, size: Option<Size>) -> Result<Vec<(String, Vec<u8>)>> {
    let blocks: Vec<&Block> = findings.blocks().collect();
    let files: Result<Vec<_>> = blocks.into_par_iter().map(|block| files_of(block, size)).collect();
    Ok(files?.into_iter().flatten().collect())
}

fn files_of(block: &Block, size: Option<Size>) -> Result<Vec<(String, Vec<u8>)>> {
    Ok(match block {
        Block::Data(table) => vec![(format!("{}.csv", table.name), csv::render(table)?)],
        Block::Chart(drawn) => vec![
            (format!("{}.svg", drawn.name), chart::svg(drawn, size)?.into_bytes()),
            (format!("{}.png", drawn.name), chart::png(drawn, size)?),
        ],
        _ => Vec::new(),
    })
}
