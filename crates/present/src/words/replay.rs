//! One duel's story, as findings.

use retort_engine::game::Outline;
use retort_findings::Section;
use retort_play::Story;

pub fn section(heading: &str, outline: &Outline, story: &Story) -> Section {
    let mut section = Section::new(heading);
    let is_ending = |line: &&str| outline.sentences.iter().any(|(.., sentence)| sentence == line);
    let own_ending = story.lines.last().map(|line| line.trim()).filter(is_ending);
    section.story(&story.lines[..story.lines.len() - usize::from(own_ending.is_some())].join("\n"));
    match story.outcome {
        Some(outcome) => {
            let steps = outline.steps(story.standings.len().saturating_sub(1));
            let ending = own_ending.map_or_else(|| outline.tell(outcome) + ".", String::from);
            section.text(format!("After {steps}: {ending}"))
        }
        None => section.text("The dice have run out. The position is:"),
    };
    section.story(&story.position);
    if story.unused_dice > 0 {
        section.warning(format!("The {} ended with {} of the dice unused.", outline.contest, story.unused_dice));
    }
    section
}
