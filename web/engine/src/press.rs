//! Charts and pages, as the command writes them.

use crate::draft::TextFile;
use retort_findings::{Chart, Findings, Section};
use retort_language::{Error, Result};
use retort_questions::Answer;
use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Deserialize, JsonSchema)]
pub struct Drawing {
    chart: Chart,
    /// `svg` or `png`.
    ending: String,
}

pub fn picture(Drawing { chart, ending }: Drawing) -> Result<Vec<u8>> {
    let mut section = Section::new("");
    section.chart(chart);
    let mut files = retort_present::files(&Findings::new("", [section]))?.into_iter();
    let file = files.find(|(name, _)| name.ends_with(&ending));
    file.map(|(_, bytes)| bytes).ok_or_else(|| Error::unknown("kind of picture", &ending, ["svg", "png"]))
}

/// The HTML pages of a report or a worksheet, and then its other files of text.
pub fn pages(answer: &Answer, seed: u64) -> Result<Option<(Vec<TextFile>, Vec<TextFile>)>> {
    Ok(retort_present::pages(answer, seed)?.map(|files| {
        let texts = files.into_iter().filter_map(|(name, bytes)| Some(TextFile { name, text: bytes.try_into().ok()? }));
        texts.partition(|file| file.name.ends_with(".html"))
    }))
}
