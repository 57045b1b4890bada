//! A worksheet's workings: the duelists' numbers with how they were reached, and what counters what.

use crate::read::{NONE, Reward, Tactics};
use crate::rules::Duel;
use crate::words::{counted, listed, term};
use retort_engine::stats::figure::percent;
use retort_findings::{Cell, Section, Table, row};

pub(super) const FIND: &str = "Find your tactic's row and the column of the one that stands, and add that.";

pub(super) fn edges_in_brackets(edges: i32) -> String {
    format!("({})", counted(edges, "edge"))
}

pub(super) fn signed(number: i32) -> Cell {
    Cell::Figure(format!("{number:+}"))
}

/// A row for each of `used`, and a column for opening and for each of `standing`.
pub(super) fn counters_table(tactics: &Tactics, used: &[usize], standing: &[usize]) -> Table {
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
    table
}

/// "flattery +2, wit +2", or nothing.
pub(super) fn biases_in_words(tactics: &Tactics) -> String {
    let biased = tactics.all().filter(|tactic| tactics.biases[*tactic] != 0);
    listed(biased.map(|tactic| format!("{} {:+}", tactics.spoken(tactic), tactics.biases[tactic])))
}

impl Duel {
    pub fn workings(&self) -> Vec<Section> {
        let mut data = Table::named("bonuses", ["side", "member", "tactic", "skill", "bonus", "edges"]);
        let mut sections: Vec<_> = (0..self.sides.len()).map(|side| self.side_section(side, &mut data)).collect();
        let mut counters = self.counters_section(&Vec::from_iter(self.tactics.all()));
        counters.data(self.counters_data()).data(data);
        let effects = self.effects_section(self.tactics.all(), false);
        sections.extend([counters, effects, self.procedure_section(&Vec::from_iter(0..self.sides.len()), false)]);
        sections
    }

    fn side_section(&self, place: usize, data: &mut Table) -> Section {
        let side = &self.sides[place];
        let mut section = Section::new(self.name(place));
        let mut lines = vec![format!("Determination {}: {}.", side.start, side.origin.determination)];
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
            let reward = match side.reward {
                Reward::Bonus => format!("{:+}", self.rules.roleplay_bonus.0),
                Reward::Edge => "a general edge".into(),
            };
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
        how += &(term(own, "to this tactic") + &term(self.sides[side].origin.bonus, "to all checks"));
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
        let (general, (tier, from_tier)) = (self.start.sides[place].general_edges, &self.sides[place].origin.advantage);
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
    pub fn tactics_in_words(&self, member: usize, edges: impl Fn(i32) -> String) -> String {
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
        let mut section = Section::new("What counters what");
        section.text(format!("{FIND} {audience}")).shown(counters_table(&self.tactics, shown, shown));
        section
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
}
