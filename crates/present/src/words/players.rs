//! Who played, and what that means for the figures.

use super::listed;
use retort_engine::game::Outline;
use retort_findings::Section;
use retort_questions::{Answer, Found};

const WIDER_INTERVALS: &str =
    "The intervals allow for how far the strong player may be from best play, as well as for the dice.";
/// Said wherever learners meet more than one rival.
const NO_BEST_PLAY: &str = "With three sides or more there is no one best way to play: whom each picks on can \
    change who wins. These figures are for one strong way, and the intervals are wide to allow for the others.";

/// There is none for an answer that seats its own players, or names them itself.
pub fn section(Answer { outline, found, played, .. }: &Answer) -> Option<Section> {
    let mut section = Section::new("");
    match found {
        Found::Report(_) if outline.sides.len() > 2 && outline.has_learners() => {}
        Found::Run(_) if outline.has_learners() => {}
        Found::Tournament(_) if outline.sides.len() == 2 => return None,
        Found::Report(_) | Found::Run(_) | Found::Worksheet(_) => return None,
        Found::Solve(_) | Found::Plan(_) | Found::Concede(_) => return None,
        _ => _ = section.text(who_plays(outline)),
    }
    if outline.has_learners() && played.duels > 0 {
        section.text(if outline.sides.len() > 2 { NO_BEST_PLAY } else { WIDER_INTERVALS });
    }
    Some(section)
}

fn who_plays(outline: &Outline) -> String {
    match &outline.sides[..] {
        [only] => format!("The policy played is `{}`.", only.policy),
        [first, rest @ ..] if rest.iter().all(|side| side.policy == first.policy) => {
            format!("{} play `{}`.", if rest.len() == 1 { "Both sides" } else { "All sides" }, first.policy)
        }
        sides => {
            let each = sides.iter().map(|side| format!("`{}` for {}", side.policy, side.name));
            format!("The policies played are {}.", listed(each))
        }
    }
}
