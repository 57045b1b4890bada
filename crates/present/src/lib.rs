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

use rayon::prelude::*;
use retort_engine::findings::{Block, Findings};
use retort_language::Result;

/// The names and bytes of the result files: a CSV file for each data table, an SVG and a PNG file for each chart.
pub fn files(findings: &Findings) -> Result<Vec<(String, Vec<u8>)>> {
    let blocks: Vec<&Block> = findings.blocks().collect();
    let files: Result<Vec<_>> = blocks.into_par_iter().map(files_of).collect();
    Ok(files?.into_iter().flatten().collect())
}

fn files_of(block: &Block) -> Result<Vec<(String, Vec<u8>)>> {
    Ok(match block {
        Block::Data(table) => vec![(format!("{}.csv", table.name), csv::render(table)?)],
        Block::Chart(drawn) => vec![
            (format!("{}.svg", drawn.name), chart::svg(drawn)?.into_bytes()),
            (format!("{}.png", drawn.name), chart::png(drawn)?),
        ],
        _ => Vec::new(),
    })
}
