//! The GM's page and the players'.

use super::worksheet::{FIND, biases_in_words, counters_table, signed};
use crate::read::Tactics;
use crate::rules::Duel;
use retort_findings::{Boxes, Panel, Place, Section, Table, Worksheet, row, ticks};

/// So many repetition penalties are printed to be ringed.
const PENALTIES: i32 = 4;

impl Duel {
    pub fn pages(&self, players: &[usize]) -> Worksheet {
        let everyone = Vec::from_iter(0..self.sides.len());
        let npcs = || everyone.iter().filter(|side| !players.contains(side));
        let in_play = self.held_by(&everyone);
        let mut gm = Vec::from_iter(npcs().chain(players).map(|side| self.side_panel(*side)));
        gm.extend([
            Panel::new(Place::Across, self.counters_section(&in_play)),
            Panel::new(Place::Flowing, self.effects_section(in_play.into_iter(), false)),
            Panel::new(Place::Flowing, self.procedure_section(&everyone, false)),
        ]);

        let mut theirs = Vec::from_iter(players.iter().map(|side| self.side_panel(*side)));
        theirs.extend(npcs().map(|side| {
            let notes = ["Determination lost", "Edges spent", "Tactics seen", "Biases learnt"];
            let panel = Panel::new(Place::Abreast, Section::new(self.name(*side)));
            notes.into_iter().fold(panel, |panel, label| panel.track(label, Boxes::Blanks))
        }));
        theirs.extend([
            Panel::new(Place::Across, self.known_counters(players)),
            Panel::new(Place::Flowing, self.effects_section(self.tactics.all(), true)),
            Panel::new(Place::Flowing, self.procedure_section(players, true)),
        ]);
        Worksheet { workings: self.workings(), gm, players: theirs }
    }

    fn held_by(&self, sides: &[usize]) -> Vec<usize> {
        self.tactics.all().filter(|it| sides.iter().any(|side| self.sides[*side].tactics.contains(it))).collect()
    }

    fn side_panel(&self, place: usize) -> Panel {
        let (side, penalty) = (&self.sides[place], self.rules.repetition_penalty.0);
        let steps = (1..=PENALTIES).filter(|_| penalty != 0).map(|times| format!("{:+}", -times * penalty));
        let (penalties, mut lines) = (Vec::from_iter(steps).join("\u{2002}"), self.particulars(place));
        let mut table;
        if side.is_team {
            table = Table::new(["member", "tactics and edges", "penalty"]);
            for (member, name) in self.duelists(place) {
                // Each copy tires by herself, so each has a box to write her penalty in.
                let copies = self.copies_of(member);
                let penalties = if copies > 1 { vec!["__"; copies.min(24)].join(" ") } else { penalties.clone() };
                table.push(row![name, self.tactics_in_words(member, ticks), penalties]);
            }
        } else {
            table = Table::new(["tactic", "bonus", "edges", "penalty"]);
            let member = side.members.start;
            let state = &self.start.members[member];
            for &tactic in &self.members[member].tactics {
                let (bonus, edges) = (signed(state.bonus[tactic]), ticks(state.edges[tactic]));
                table.push(row![self.tactics.spoken(tactic), bonus, edges, &penalties]);
            }
            lines.extend(self.edges_against(member).map(|against| against + "."));
        }
        let mut section = Section::new(self.name(place));
        section.shown(table).text(lines.join(" "));
        Panel::new(Place::Abreast, section)
            .track("Determination", Boxes::Countdown(side.start))
            .track("General edges", Boxes::Tokens(self.start.sides[place].general_edges))
    }

    /// The counters as they would be if the audience had only the biases that these sides know.
    fn known_counters(&self, sides: &[usize]) -> Section {
        let plans = sides.iter().map(|side| &self.sides[*side].preparation);
        let known = plans.fold(0, |known, plan| known | plan.known | plan.seeded);
        let biases = std::array::from_fn(|tactic| self.tactics.biases[tactic] * i32::from(known >> tactic & 1));
        let tactics = Tactics::new(&self.rules, biases);
        let audience = match biases_in_words(&tactics) {
            known if known.is_empty() => "The GM adds the audience's biases, if it has any.".into(),
            known => format!("The biases that you know are in it: {known}. The GM adds any others."),
        };
        let mut section = Section::new("What counters what");
        let all = Vec::from_iter(tactics.all());
        let table = counters_table(&tactics, &if sides.is_empty() { all.clone() } else { self.held_by(sides) }, &all);
        section.text(format!("{FIND} {audience}")).shown(table);
        section
    }
}
