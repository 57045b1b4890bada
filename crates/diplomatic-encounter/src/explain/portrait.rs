//! Who is arguing.

use crate::rules::{Encounter, Member};
use retort_play::portrait::{Introduction, Portrait};

impl Encounter {
    pub fn introduce(&self) -> Introduction {
        let scene = match self.openers[..] {
            [Some(side)] => format!("{} acts first.", self.outline.sides[side].name),
            _ => String::new(),
        };
        Introduction { scene, sides: (0..2).map(|side| self.portrait(side)).collect() }
    }

    /// A side's members, with only the first of each set of copies, and a name for the set.
    pub fn types(&self, side: usize) -> impl Iterator<Item = (&Member, String)> {
        let sets = self.team_of(side).chunk_by(|a, b| a.copies == b.copies);
        sets.map(|copies| (&copies[0], self.type_name(&copies[0]).replace("(all ", "(each of ")))
    }

    /// "bluff +7, diplomacy +6".
    pub fn skills_in_words(&self, member: &Member) -> String {
        let skills = self.skills.names.iter().zip(&member.skills);
        Vec::from_iter(skills.filter_map(|(name, bonus)| Some(format!("{name} {:+}", (*bonus)?)))).join(", ")
    }

    /// What she can spend, with how many of each. Her Import is one bonus.
    pub fn spendable(&self, member: &Member) -> Vec<(String, i32)> {
        let start = &member.start;
        let mut things = vec![
            ("proof".to_owned(), start.proofs),
            ("promise".into(), start.promises),
            ("fame".into(), start.fame),
            (format!("Import {:+}", start.import), start.import.min(1)),
            ("utility".into(), start.utilities),
        ];
        things.extend(self.powers_of(member).iter().map(|held| (held.name.folded().replace('_', " "), 1)));
        things.retain(|(_, count)| *count > 0);
        things
    }

    fn portrait(&self, side: usize) -> Portrait {
        let team = self.team_of(side);
        let member = |(member, name): (&Member, String)| {
            let held = |(thing, count)| if count > 1 { format!(", {thing} ×{count}") } else { format!(", {thing}") };
            let (hp, skills) = (member.start.hp, self.skills_in_words(member));
            let held = String::from_iter(self.spendable(member).into_iter().map(held));
            let numbers = format!("{hp} hp, Insight {}, {skills}, deals {}{held}", member.insight, member.damage[0]);
            (if team.len() > 1 { name } else { String::new() }, numbers)
        };
        Portrait {
            numbers: format!("{} hit points in all", team.iter().map(|member| member.start.hp).sum::<i32>()),
            members: self.types(side).map(member).collect(),
            ..Portrait::default()
        }
    }
}
