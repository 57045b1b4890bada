//! A page for the table, set to print on one sheet.

use super::{MADE_WITH, blocks, folded, page};
use crate::text::one_line;
use maud::{Markup, html};
use retort_findings::{Boxes, Panel, Place, Section, Track};

/// A larger number is written down as it falls, not crossed off.
const MOST_NUMBERED: i32 = 24;
const MOST_TOKENS: i32 = 12;
const SPARE_TOKENS: i32 = 5;

/// `reader` says whose page it is. `workings` follow it on screen, and are not printed.
pub fn handout(title: &str, reader: &str, panels: &[Panel], workings: &[Section]) -> String {
    let panels = Vec::from_iter(panels.iter().filter(|it| !it.tracks.is_empty() || blocks::has_something(&it.section)));
    let content = html! {
        header { h1 { (one_line(title)) } p { (one_line(reader)) } }
        @for group in panels.chunk_by(|a, b| a.place == b.place) {
            @let class = match group[0].place { Place::Abreast => "abreast", Place::Across => "across", Place::Flowing => "flowing" };
            div class=(class) {
                @for Panel { tracks, section, .. } in group {
                    section {
                        h2 { (one_line(&section.heading)) }
                        @if !tracks.is_empty() { dl.tracks { @for it in tracks { (track(it)) } } }
                        (blocks::body(section))
                    }
                }
            }
        }
        @if !workings.is_empty() { div.workings { h2 { "How the numbers were reached" } (folded(workings)) } }
        footer { (MADE_WITH) }
    };
    page(&format!("{title}: {reader}"), include_str!("handout.css"), &content)
}

fn track(Track { label, boxes }: &Track) -> Markup {
    html! {
        div {
            dt { (one_line(label)) }
            dd {
                @match *boxes {
                    Boxes::Countdown(from @ ..=MOST_NUMBERED) => @for number in (1..=from).rev() { i { (number) } },
                    Boxes::Tokens(held @ ..=MOST_TOKENS) => {
                        @for _ in 0..held { i.token.held role="img" aria-label="held" {} }
                        @for _ in 0..SPARE_TOKENS { i.token {} }
                    },
                    Boxes::Countdown(from) | Boxes::Tokens(from) => { i { (from) } i.blank {} },
                    Boxes::Blanks => i.blank {},
                }
            }
        }
    }
}
