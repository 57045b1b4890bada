//! Web pages that need no other file.

mod blocks;
mod brief;
mod handout;

pub use brief::{Advice, Brief, Card, Finding, report};
pub use handout::handout;

use crate::chart;
use crate::text::one_line;
use maud::{DOCTYPE, Markup, PreEscaped, html};
use rayon::prelude::*;
use retort_findings::Section;

const MADE_WITH: &str = concat!("Made with retort ", env!("CARGO_PKG_VERSION"), ".");

fn page(title: &str, style: &str, content: &Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (one_line(title)) }
                // Without an icon of its own, a browser asks the server for one.
                link rel="icon" href="data:,";
                style { (PreEscaped(include_str!("page.css"))) (PreEscaped(chart::page_colours())) (PreEscaped(style)) }
            }
            body { main { (content) } }
        }
    };
    page.into_string() + "\n"
}

/// Each section folded under its heading. One without a heading goes on from the one before.
fn folded(sections: &[Section]) -> Markup {
    let parts: Vec<&[Section]> = sections.chunk_by(|_, next| next.heading.is_empty()).collect();
    let fold = |part: &&[Section]| {
        html! {
            @if part.iter().any(blocks::has_something) {
                details {
                    summary { h3 { (one_line(&part[0].heading)) } }
                    @for section in *part { (blocks::body(section)) }
                }
            }
        }
    };
    let parts: Vec<Markup> = parts.par_iter().map(fold).collect();
    html! { @for part in parts { (part) } }
}
