//! The balance report: a brief, and the evidence for it.

mod brief;
mod evidence;
mod flags;
mod flow;
mod moved;

use super::keys;
use crate::html::{self, Advice, Brief, Finding};
use crate::{Files, markdown};
use retort_findings::{Findings, Section};
use retort_language::Result;
use retort_questions::balance::{Report, settings_of};

pub const PAGE: &str = "report.html";
pub const MARKDOWN: &str = "report.md";
/// The scenario's copy beside the report.
pub const SCENARIO_FILE: &str = "scenario.toml";

/// The brief for a terminal, where a fix comes with its command.
pub fn sections(report: &Report) -> Vec<Section> {
    let mut sections = in_sections(report, &brief::brief(report), true);
    sections.extend(report.moved.as_ref().map(|moved| moved::section(report, moved)));
    sections
}

/// The brief and the evidence.
pub fn whole(report: &Report, seed: u64) -> Findings {
    let brief = in_sections(report, &brief::brief(report), false);
    Findings::new(&report.title, brief.into_iter().chain(evidence::sections(report, seed)))
}

/// For a brief alone, its page and the table of flags.
pub fn files(report: &Report, seed: u64) -> Result<Files> {
    let (brief, evidence) = (brief::brief(report), evidence::sections(report, seed));
    if report.evidence.is_none() {
        let mut files = crate::files(&Findings::new("", evidence))?;
        files.push((PAGE.into(), html::report(&brief, &[]).into_bytes()));
        return Ok(files);
    }
    let whole = whole(report, seed);
    let (files, page) = rayon::join(|| crate::files(&whole), || html::report(&brief, &evidence));
    let texts = [(PAGE, page), (MARKDOWN, markdown::render(&whole)), (SCENARIO_FILE, report.scenario.clone())];
    Ok(files?.into_iter().chain(texts.map(|(name, text)| (name.into(), text.into_bytes()))).collect())
}

fn in_sections(report: &Report, brief: &Brief, has_commands: bool) -> Vec<Section> {
    let [mut verdict, mut cast, mut odds, mut tips, mut found] =
        ["", "Who is arguing", "Who wins", "How to play it", "What to look at"].map(Section::new);
    verdict.text(&brief.verdict).warnings(&brief.warnings);
    for card in &brief.cast {
        let member = |(name, numbers): &(String, String)| match name.as_str() {
            "" => format!("\n{numbers}"),
            name => format!("\n{name}: {numbers}"),
        };
        cast.text(format!("{}: {}{}", card.name, card.numbers, String::from_iter(card.members.iter().map(member))));
    }
    cast.text(&brief.scene);
    odds.shown(brief.odds.clone());
    if report.evidence.is_some() {
        odds.chart(brief.chart.clone());
    }
    for Advice { name, says, plan, .. } in &brief.advice {
        tips.text(format!("{name} {says}{}", String::from_iter(plan.iter().map(|line| format!("\n• {line}")))));
    }
    for (nth, (Finding { title, says, fix }, group)) in brief.findings.iter().zip(flags::groups(report)).enumerate() {
        found.text(format!("{}. {title} {says} {fix}", nth + 1).trim_end());
        if let Some((_, fix)) = flags::fixed(group).filter(|_| has_commands) {
            found.add(keys::change(&report.outline, &settings_of(&fix.steps)));
        }
    }
    found.text(&brief.remark);
    vec![verdict, cast, odds, tips, found]
}
