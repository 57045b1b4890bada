//! Positions and counts in the players' words.

use super::clash::counter;
use super::keys::Action;
use super::{Argument, GAINED, IMPEDED, Phase, Position};
use retort_engine::stats::{Tally, figure};
use retort_findings::{Axis, Cell, Chart, Plot, Section, Table, Unit, row};

impl Argument {
    fn side_in_words(&self, position: &Position, side: usize) -> String {
        let maneuver = &self.rules.maneuver;
        let carried = [(GAINED, maneuver.gain.0), (IMPEDED, -maneuver.impede.0)];
        let dice: i32 = carried.iter().filter(|(bit, _)| position.carry[side] & bit != 0).map(|(_, dice)| dice).sum();
        let next = if dice == 0 { String::new() } else { format!(" ({dice:+}d{} next)", self.rules.die.0) };
        format!("{} of {}{next}", position.disposition[side], position.start[side])
    }

    pub(crate) fn dispositions_in_words(&self, position: &Position) -> String {
        let [first, second] =
            [0, 1].map(|side| format!("{} {}", self.outline.sides[side].name, self.side_in_words(position, side)));
        format!("  Disposition: {first}, {second}.")
    }

    pub(crate) fn position_in_words(&self, position: &Position) -> String {
        let line = |(side, team): (usize, &super::Team)| {
            let disposition = match position.phase {
                Phase::Opening => {
                    format!("{} + the successes of {}d{}", team.will, team.opening_pool, self.rules.die.0)
                }
                _ => self.side_in_words(position, side),
            };
            format!(
                "{} ({}): disposition {disposition}.",
                self.outline.sides[side].name, self.outline.sides[side].policy
            )
        };
        self.teams.iter().enumerate().map(line).collect::<Vec<_>>().join("\n")
    }

    pub(crate) fn actions_used(&self, tally: &Tally) -> Section {
        let mut data = Table::named("actions", ["side", "action", "count", "share", "mean_margin"]);
        let mut shown = Table::new(["share of actions"].into_iter().chain(Action::WORDS));
        let mut rows = Vec::new();
        for (place, side) in self.outline.sides.iter().enumerate() {
            let counts = Action::ALL.map(|action| tally.counter(counter(place, action)));
            let all: u64 = counts.iter().sum();
            let shares = counts.map(|count| count as f64 / all as f64);
            for (index, action) in Action::ALL.into_iter().enumerate() {
                let margin = tally.counter(counter(place, action) + 1) as f64 / counts[index] as f64;
                data.push(row![&side.key, Action::WORDS[index], counts[index], shares[index], margin]);
            }
            let figures = counts.map(|count| Cell::Figure(figure::percent_of(count, all)));
            shown.push(row![&side.name].into_iter().chain(figures).collect());
            rows.push((side.name.clone(), shares.to_vec()));
        }
        let mut section = Section::new("");
        section.shown(shown).data(data).chart(Chart {
            name: "actions".into(),
            title: "What each side scripts".into(),
            caption: "Each bar is all the actions that a side revealed, cut by kind.".into(),
            plot: Plot::Stacked {
                axis: Axis::new("share of actions", Unit::Share),
                parts: Action::WORDS.map(Into::into).to_vec(),
                rows,
            },
        });
        section
    }
}
