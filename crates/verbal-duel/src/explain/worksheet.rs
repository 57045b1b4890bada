//! A worksheet: the duelists' numbers with how they were reached, what counters what, and the GM's and players' pages.

use crate::read::{NONE, Tactics};
use crate::rules::Duel;
use crate::words::{counted, listed, term};
use retort_engine::stats::figure::percent;
use retort_findings::{Boxes, Cell, Panel, Place, Section, Table, Worksheet, row, ticks};

pub(crate) fn edges_in_brackets(edges: i32) -> String {
    format!("({})", counted(edges, "edge"))
}

fn signed(number: i32) -> Cell {
    Cell::Figure(format!("{number:+}"))
}

/// A row for each of `used`, and a column for opening and for each of `standing`. `audience` says what is in the numbers.
fn counters_table(tactics: &Tactics, used: &[usize], standing: &[usize], audience: &str) -> Section {
    let heads = ["using".into(), "to open".into()].into_iter().chain(standing.iter().map(|it| tactics.spoken(*it)));
    let mut table = Table::new(heads);
    for &used in used {
        let cells = [NONE].iter().chain(standing).map(|standing| match tactics.clashes[*standing][used] {
            clash if !clash.is_legal => Cell::Figure("no".into()),
            clash if clash.modifier == 0 => Cell::Figure("·".into()),
            clash => signed(clash.modifier),
        });
        table.push(row![tactics.spoken(used)].into_iter().chain(cells).collect());
    }
    let mut section = Section::new("What counters what");
    let how = "Find your tactic's row and the column of the one that stands, and add that.";
    section.text(format!("{how} {audience}")).shown(table);
    section
}

/// "flattery +2, wit +2", or nothing.
pub(crate) fn biases_in_words(tactics: &Tactics) -> String {
    let biased = tactics.all().filter(|tactic| tactics.biases[*tactic] != 0);
    listed(biased.map(|tactic| format!("{} {:+}", tactics.spoken(tactic), tactics.biases[tactic])))
}

/// So many repetition penalties are printed to be ringed.
const PENALTIES: i32 = 4;

impl Duel {
    pub fn workings(&self) -> Vec<Section> {
        let mut data = Table::named("bonuses", ["side", "member", "tactic", "skill", "bonus", "edges"]);
        let mut sections: Vec<_> = (0..self.sides.len()).map(|side| self.side_section(side, &mut data)).collect();
        let all = Vec::from_iter(self.tactics.all());
        let mut counters = self.counters_section(&all);
        counters.data(self.counters_data()).data(data);
        let effects = self.effects_section(&all, false);
        sections.extend([counters, effects, self.procedure_section(&Vec::from_iter(0..self.sides.len()), false)]);
        sections
    }

    fn side_section(&self, place: usize, data: &mut Table) -> Section {
        let side = &self.sides[place];
        let mut section = Section::new(self.name(place));
        let mut lines = vec![format!("Determination {}: {}.", side.start, side.start_in_words)];
        lines.extend(self.sources_of_edges(place));
        lines.extend(self.particulars(place));
        for (member, name) in self.duelists(place) {
            let idle = self.members[member].duelist.sheet.as_ref().map(|sheet| sheet.idle_feats.join(", "));
            let idle = idle.filter(|feats| !feats.is_empty());
            lines.extend(idle.map(|feats| format!("Feats of {name} with no effect on a duel: {feats}.")));
        }
        section.text(lines.join("\n"));

        let first = usize::from(!side.is_team);
        let mut shown =
            Table::new(["member", "tactic", "bonus", "edges", "how it was reached"].into_iter().skip(first));
        for (member, name) in self.duelists(place) {
            let (duelist, state, mut name) = (&self.members[member].duelist, &self.start.members[member], Some(name));
            for &tactic in &self.members[member].tactics {
                let (bonus, edges, how) = (state.bonus[tactic], state.edges[tactic], self.how(place, member, tactic));
                let row =
                    row![name.take(), self.tactics.spoken(tactic), signed(bonus), (edges > 0).then_some(edges), how];
                shown.push(row[first..].to_vec());
                let (key, skill) =
                    (&self.outline.sides[place].key, duelist.skill_on(tactic).map(|it| it.name.as_str()));
                data.push(row![key, &duelist.key, &self.tactics.names[tactic], skill, bonus, edges]);
            }
        }
        section.shown(shown).verbatim(self.stat_block(place));
        section
    }

    /// How it works the audience, what roleplaying earns it, and what it may not do.
    pub fn particulars(&self, place: usize) -> Vec<String> {
        let (side, mut lines) = (&self.sides[place], self.preparation_in_words(place));
        if side.roleplay > 0.0 {
            let reward = self.reward_in_words(place);
            lines.push(format!("Good roleplaying earns {reward}, on about {} of checks.", percent(side.roleplay, 0)));
        }
        let options = [(side.may_concede, "concede"), (side.may_reroll, "reroll"), (side.may_boost, "boost")];
        lines.extend(options.iter().filter(|(may, _)| !may).map(|(_, option)| format!("May not {option}.")));
        lines
    }

    fn how(&self, side: usize, member: usize, tactic: usize) -> String {
        let (duelist, skill) = (&self.members[member].duelist, self.members[member].duelist.skill_on(tactic));
        let own = duelist.sheet.as_ref().map_or(0, |sheet| sheet.tactic_bonuses[tactic]);
        let mut how = match skill {
            Some(skill) => skill.how.clone(),
            None if duelist.is_unprepared[tactic] => "no skill: Cha alone".into(),
            None => "as given".into(),
        };
        how += &(term(own, "to this tactic") + &term(self.sides[side].bonus, "to all checks"));
        if let Some(skill) = skill {
            if skill.other_bonuses != 0 {
                how += &format!("; {:+} in other bonuses is {}", skill.other_bonuses, counted(skill.edges, "edge"));
            }
            if duelist.edges[tactic] > skill.edges {
                how += &format!("; {} given", counted(duelist.edges[tactic] - skill.edges, "edge"));
            }
        }
        how
    }

    fn sources_of_edges(&self, place: usize) -> Vec<String> {
        let (general, (tier, from_tier)) = (self.start.sides[place].general_edges, &self.sides[place].advantage);
        let mut lines = vec![match *from_tier {
            0 => format!("General edges {general}."),
            1.. => format!("General edges {general}, with {from_tier} for {tier}."),
            ..0 => format!("General edges {general}. Up to {} of all kinds went for {tier}.", -from_tier),
        }];
        let seeded = self.biases_in(self.sides[place].preparation.seeded);
        lines.extend((!seeded.is_empty()).then(|| format!("Already seeded, for an edge each: {seeded}.")));
        lines
    }

    fn biases_in(&self, mask: u16) -> String {
        listed(self.tactics.all().filter(|tactic| mask >> tactic & 1 == 1).map(|tactic| self.tactics.spoken(tactic)))
    }

    fn preparation_in_words(&self, place: usize) -> Vec<String> {
        let plan = &self.sides[place].preparation;
        let workers = |is_seeding: bool| {
            let attempts = plan.attempts.iter().filter(|attempt| attempt.is_seeding == is_seeding);
            listed(attempts.map(|attempt| format!("{} {:+}", attempt.who, attempt.bonus)))
        };
        let known = self.biases_in(plan.known & !plan.seeded);
        let lists = [("Knows the bias on", known), ("To assess:", workers(false)), ("To seed:", workers(true))];
        lists.iter().filter(|(_, list)| !list.is_empty()).map(|(label, list)| format!("{label} {list}.")).collect()
    }

    /// Laid out to go into an adventure as it is.
    fn stat_block(&self, place: usize) -> String {
        let (side, general) = (&self.sides[place], self.start.sides[place].general_edges);
        let mut lines =
            vec![self.name(place).to_uppercase(), format!("Determination {}; General edges {general}", side.start)];
        for (member, name) in self.duelists(place) {
            let label = if side.is_team { format!("{name}:") } else { "Tactics".into() };
            lines.push(format!("{label} {}", self.tactics_in_words(member, edges_in_brackets)));
        }
        lines.join("\n")
    }

    /// Her bonuses, each with its edges as `edges` writes them, and then her edges against tactics.
    pub fn tactics_in_words(&self, member: usize, edges: fn(i32) -> String) -> String {
        let state = &self.start.members[member];
        let tactics = listed(self.members[member].tactics.iter().map(|&tactic| {
            let edges = if state.edges[tactic] > 0 { edges(state.edges[tactic]) } else { String::new() };
            format!("{} {:+} {edges}", self.tactics.spoken(tactic), state.bonus[tactic]).trim_end().to_owned()
        }));
        let against = self.edges_against(member).map(|against| format!("; {against}")).unwrap_or_default();
        format!("{}{against}", if tactics.is_empty() { "none" } else { &tactics })
    }

    pub fn edges_against(&self, member: usize) -> Option<String> {
        Some(format!("Edges against {}", self.tactics.counts_in_words(&self.start.members[member].edges_against)?))
    }

    pub fn counters_section(&self, shown: &[usize]) -> Section {
        let biases = biases_in_words(&self.tactics);
        let audience =
            if biases.is_empty() { "There are no biases.".into() } else { format!("The biases are in it: {biases}.") };
        counters_table(&self.tactics, shown, shown, &audience)
    }

    fn counters_data(&self) -> Table {
        let (tactics, mut data) = (&self.tactics, Table::named("counters", ["tactic", "against", "modifier"]));
        for used in tactics.all() {
            for standing in [NONE].into_iter().chain(tactics.all()).filter(|it| tactics.clashes[*it][used].is_legal) {
                let modifier = tactics.clashes[standing][used].modifier;
                data.push(row![&tactics.names[used], tactics.names.get(standing), modifier]);
            }
        }
        data
    }

    pub fn pages(&self, players: &[usize]) -> Worksheet {
        let everyone = Vec::from_iter(0..self.sides.len());
        let npcs = || everyone.iter().filter(|side| !players.contains(side));
        let in_play = self.held_by(&everyone);
        let mut gm = Vec::from_iter(npcs().chain(players).map(|side| self.side_panel(*side)));
        gm.extend([
            Panel::new(Place::Across, self.counters_section(&in_play)),
            Panel::new(Place::Flowing, self.effects_section(&in_play, false)),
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
            Panel::new(Place::Flowing, self.effects_section(&Vec::from_iter(self.tactics.all()), true)),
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
        let known = sides.iter().fold(0, |known, side| known | self.sides[*side].preparation.known);
        let biases = std::array::from_fn(|tactic| self.tactics.biases[tactic] * i32::from(known >> tactic & 1));
        let tactics = Tactics::new(&self.rules, biases);
        let audience = match biases_in_words(&tactics) {
            known if known.is_empty() => "The GM adds the audience's biases, if it has any.".into(),
            known => format!("The biases that you know are in it: {known}. The GM adds any others."),
        };
        let all = Vec::from_iter(tactics.all());
        counters_table(&tactics, &if sides.is_empty() { all.clone() } else { self.held_by(sides) }, &all, &audience)
    }
}
