//! One duel's story, as findings.

use retort_engine::findings::Section;
use retort_engine::game::Outline;
use retort_play::Story;

pub fn section(heading: &str, outline: &Outline, story: &Story) -> Section {
    let mut section = Section::new(heading);
    section.verbatim(story.lines.join("\n"));
    match story.outcome {
        Some(outcome) => {
            let steps = outline.steps(story.standings.len().saturating_sub(1));
            section.text(format!("After {steps}: {}.", outline.tell(outcome)))
        }
        None => section.text("The dice have run out. The position is:"),
    };
    section.verbatim(&story.position);
    if story.unused_dice > 0 {
        section.warning(format!("The {} ended with {} of the dice unused.", outline.contest, story.unused_dice));
    }
    section
}
