//! Who is arguing.

use super::worksheet::{biases_in_words, edges_in_brackets};
use crate::rules::{Counter, Duel, End, TOP_ANTE};
use crate::words::counted;
use retort_play::portrait::{Habit, Introduction, Portrait};

impl Duel {
    pub fn introduce(&self) -> Introduction {
        let biases = biases_in_words(&self.tactics);
        let mut scene = Vec::from_iter((!biases.is_empty()).then(|| format!("The audience's biases: {biases}.")));
        if let [opener] = self.openers[..] {
            scene.push(format!("{} opens.", self.name(opener)));
        }
        Introduction { scene: scene.join(" "), sides: (0..self.sides.len()).map(|side| self.portrait(side)).collect() }
    }

    fn portrait(&self, place: usize) -> Portrait {
        let (side, general) = (&self.sides[place], self.start.sides[place].general_edges);
        let (tier, from_tier) = &side.origin.advantage;
        let mut numbers = vec![format!("Determination {}", side.start)];
        numbers.extend((general > 0).then(|| counted(general, "general edge")));
        numbers.extend((*from_tier != 0).then(|| tier.clone()));
        let member = |(member, name)| {
            let tactics = self.tactics_in_words(member, edges_in_brackets);
            (if side.is_team { name } else { String::new() }, tactics)
        };
        let uses = |&tactic: &usize| {
            (
                self.tactics.names[tactic].clone(),
                vec![Counter::Opened(tactic).of(place), Counter::Raised(tactic).of(place)],
            )
        };
        let conceding = Habit {
            words: ["concedes", "of the time"],
            taken: (0..=TOP_ANTE).map(|ante| Counter::Lost(End::Conceded, ante).of(place)).collect(),
            not_taken: side.tactics.iter().map(|tactic| Counter::Raised(*tactic).of(place)).collect(),
        };
        Portrait {
            numbers: numbers.join(", "),
            members: self.duelists(place).map(member).collect(),
            uses: side.tactics.iter().map(uses).collect(),
            habits: Vec::from_iter(side.may_concede.then_some(conceding)),
        }
    }
}
