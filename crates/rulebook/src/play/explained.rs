//! What a scene tells the questions.

use super::Scene;
use crate::program::{Counted, Decision, Who, distinct, shown};
use crate::read::cast::Parameter;
use retort_engine::stats::{Tally, figure};
use retort_findings::{Section, Table, row};
use retort_language::Result;
use retort_language::english::{capital, plural};
use retort_language::keys::Keys;
use retort_play::Described;
use retort_play::introduction::{Introduction, SideIntro};
use retort_play::levers::Levers;
use retort_play::plan::Mix;

impl Described for Scene {
    fn details(&self, tally: &Tally) -> Vec<Section> {
        let (mut section, mut moves) = (Section::new(""), Table::named("choices", ["side", "list", "move", "times"]));
        for (counter, counted) in self.program.counted.iter().enumerate() {
            let count = tally.counter(counter);
            match counted {
                Counted::Move { side, list, name } => {
                    moves.push(row![&self.outline.sides[*side].key, *list, name, count as f64 / tally.duels() as f64]);
                }
                Counted::Fault { cause, cure, place } if count > 0 => {
                    let (share, contest) = (figure::percent_of(count, tally.duels()), self.outline.contest);
                    let line = &place.source.text[place.span.clone()];
                    section.warning(format!(
                        "{share} of {} stopped at a mistake in `{line}`: {cause}. Hint: {cure}.",
                        plural(contest)
                    ));
                }
                Counted::Fault { .. } | Counted::Grade(_) => {}
            }
        }
        section.data(moves);
        vec![section]
    }

    fn levers(&self, keys: Keys) -> Result<Levers> {
        self.all_levers(keys)
    }

    fn introduction(&self) -> Introduction {
        let intro = |(side, members): (usize, &Vec<super::Member>)| {
            let of = |member| self.numbers(Some(Who { side, member }));
            let members = members.iter().enumerate().map(|(member, it)| (it.name.clone(), of(Some(member))));
            SideIntro {
                numbers: of(None),
                members: members.filter(|(_, it)| !it.is_empty()).collect(),
                ..SideIntro::default()
            }
        };
        Introduction { scene: self.numbers(None), sides: self.members.iter().enumerate().map(intro).collect() }
    }

    fn mixes(&self, side: usize) -> Vec<Mix> {
        let mix = |decisions: Vec<&Decision>| {
            let moves = decisions.iter().flat_map(|it| &it.moves);
            let uses =
                distinct(moves.flat_map(|it| it.actions.iter().enumerate().map(|(nth, text)| (text, it.counter, nth))));
            let counters = |text: &String| uses.iter().filter(|it| it.0 == text).map(|it| it.1).collect();
            let actions = distinct(uses.iter().map(|it| it.0)).into_iter().map(|text| (text.clone(), counters(text)));
            Mix { list: Some(decisions[0].list), actions: actions.collect() }
        };
        self.lists(side, true).into_iter().map(mix).collect()
    }
}

impl Scene {
    /// "Skill 3, fate points 2".
    fn numbers(&self, owner: Option<Who>) -> String {
        let its = self.parameters.iter().filter(|it| it.owner == owner && it.is_used && (it.is_given || it.value != 0));
        let text =
            |it: &Parameter| format!("{} {}", it.parts().join(" ").replace('_', " "), shown(it.value, it.of, &[]));
        capital(&Vec::from_iter(its.map(text)).join(", "))
    }
}
