//! The report: a brief that prints on one sheet, and the evidence folded under it.

use super::blocks::{picture, sentence, table};
use super::{MADE_WITH, folded, page};
use crate::chart;
use crate::text::one_line;
use maud::html;
use retort_findings::{Chart, Section, Table};

/// The chart has half a page's width, and this part of its usual height.
const CHART_HEIGHT: f64 = 0.6;

pub struct Brief {
    pub title: String,
    /// The answer in a sentence or two, and what must be said beside it.
    pub verdict: String,
    pub warnings: Vec<String>,
    pub cast: Vec<Card>,
    pub scene: String,
    pub odds: Table,
    pub chart: Chart,
    pub advice: Vec<Advice>,
    pub findings: Vec<Finding>,
    /// What follows the findings, or stands in for them.
    pub remark: String,
    pub small_print: String,
}

pub struct Card {
    pub name: String,
    pub numbers: String,
    /// Each one's name, if the side has several, and her numbers.
    pub members: Vec<(String, String)>,
}

/// How to play a side.
pub struct Advice {
    pub side: usize,
    pub name: String,
    /// It goes on from the name.
    pub says: String,
    pub plan: Vec<String>,
}

pub struct Finding {
    pub title: String,
    pub says: String,
    pub fix: String,
}

pub fn report(brief: &Brief, evidence: &[Section]) -> String {
    let colour = |side: usize| format!("--side: {}", chart::in_css(chart::series(side)));
    let content = html! {
        article.brief {
            h1 { (one_line(&brief.title)) }
            p.verdict { (sentence(&brief.verdict)) }
            @for warning in &brief.warnings { p.warning { (sentence(warning)) } }
            h2 { "Who is arguing" }
            div.sides {
                @for (side, Card { name, numbers, members }) in brief.cast.iter().enumerate() {
                    section style=(colour(side)) {
                        p { b { (one_line(name)) } " " span.faint { (one_line(numbers)) } }
                        @for (name, numbers) in members {
                            p { @if !name.is_empty() { i { (one_line(name)) } ": " } (one_line(numbers)) }
                        }
                    }
                }
            }
            @if !brief.scene.is_empty() { p.faint { (one_line(&brief.scene)) } }
            h2 { "Who wins" }
            div.odds {
                (table(&brief.odds))
                figure {
                    (picture(&brief.chart, chart::PHONE, CHART_HEIGHT))
                    figcaption { (one_line(&brief.chart.caption)) }
                }
            }
            @if !brief.advice.is_empty() {
                h2 { "How to play it" }
                div.sides {
                    @for Advice { side, name, says, plan } in &brief.advice {
                        section style=(colour(*side)) {
                            p { b { (one_line(name)) } " " (one_line(says)) }
                            @if !plan.is_empty() { ul { @for line in plan { li { (one_line(line)) } } } }
                        }
                    }
                }
            }
            h2 { "What to look at" }
            @if !brief.findings.is_empty() {
                ol {
                    @for Finding { title, says, fix } in &brief.findings {
                        li { b { (one_line(title)) } " " (sentence(says)) @if !fix.is_empty() { p.fix { (sentence(fix)) } } }
                    }
                }
            }
            @if !brief.remark.is_empty() { p { (sentence(&brief.remark)) } }
            footer { (sentence(&brief.small_print)) " " (MADE_WITH) }
        }
        @if !evidence.is_empty() { div.evidence { h2 { "The evidence" } (folded(evidence)) } }
    };
    page(&brief.title, include_str!("brief.css"), &content)
}
