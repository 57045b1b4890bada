//! The ranks, class skill and other bonuses behind a skill's total.

use super::bonuses::{self, Bonus};
use super::classes::{Class, ClassSkills};
use super::printed::{Printed, Stated, Total};
use super::skill::Skill;
use crate::character::{Ability, term};
use retort_verbal_duel::feats::{self, Feat, Holder};

const CLASS_SKILL_BONUS: i32 = 3;

/// What is known of her that bears on her skills.
pub(super) struct Build<'a> {
    pub printed: &'a Printed,
    pub classes: Vec<Class>,
    pub class_skills: ClassSkills,
    pub feats: Vec<Feat>,
    pub performances: Vec<Skill>,
}

pub(super) struct Breakdown {
    pub skill: Skill,
    pub parts: Stated,
    /// It is a class skill only because nothing else explains the total.
    pub is_class_skill_assumed: bool,
    /// The sheet's `feats` give these again.
    from_feats: Vec<Bonus>,
    pub bonuses: Vec<Bonus>,
    pub unexplained: i32,
    /// The versatile performance whose total is printed for it.
    pub performed_by: Option<Skill>,
}

impl Breakdown {
    fn class_bonus(&self) -> i32 {
        if self.parts.is_class_skill && self.parts.ranks > 0 { CLASS_SKILL_BONUS } else { 0 }
    }

    /// What goes under `skill_bonuses`.
    pub fn other_bonuses(&self) -> i32 {
        self.bonuses.iter().map(|(_, amount)| amount).sum::<i32>() + self.unexplained
    }

    pub fn total(&self) -> i32 {
        let from_feats: i32 = self.from_feats.iter().map(|(_, bonus)| bonus).sum();
        self.parts.ranks + self.class_bonus() + self.parts.modifier + from_feats + self.other_bonuses()
    }

    /// " + 2 bardic knowledge + 1 other bonus".
    pub fn other_terms(&self) -> String {
        let named = self.bonuses.iter().map(|(source, amount)| term(*amount, source));
        named.chain((self.unexplained != 0).then(|| term(self.unexplained, "other bonus"))).collect()
    }

    /// "Bluff +19 = 8 ranks + 3 class + 8 Cha".
    pub fn sum(&self) -> String {
        let Stated { ranks, ability, modifier, .. } = self.parts;
        let mut sum =
            format!("{} {:+} = {ranks} rank{}", self.skill.name(), self.total(), if ranks == 1 { "" } else { "s" });
        sum.extend((self.class_bonus() != 0).then(|| term(self.class_bonus(), "class")));
        sum += &term(modifier, ability.word());
        sum.extend(self.from_feats.iter().map(|(feat, bonus)| term(*bonus, feat)));
        sum + &self.other_terms()
    }
}

impl Build<'_> {
    /// With these parts, and every bonus that can be seen.
    fn with(&self, skill: &Skill, parts: Stated, bonuses: &[Bonus]) -> Breakdown {
        let scores = self.printed.scores;
        let (str_modifier, int_score) = (scores.modifier(Ability::Str), scores.of(Ability::Int).unwrap_or(0));
        let from_feats =
            feats::bonuses(&self.feats, &skill.name(), Holder { ranks: parts.ranks, str_modifier, int_score });
        let (skill, bonuses) = (skill.clone(), bonuses.to_vec());
        Breakdown {
            skill,
            parts,
            is_class_skill_assumed: false,
            from_feats,
            bonuses,
            unexplained: 0,
            performed_by: None,
        }
    }

    pub fn untrained(&self, skill: &Skill) -> Breakdown {
        let (ability, printed) = (skill.ability(), self.printed);
        let is_class_skill = skill.is_among(&self.class_skills.words) || bonuses::trait_for(printed, skill).is_some();
        let parts = Stated { ranks: 0, is_class_skill, ability, modifier: printed.scores.modifier(ability) };
        self.with(skill, parts, &bonuses::visible(printed, &self.classes, skill))
    }

    /// Explains a total by as many ranks as fit beside the bonuses that can be seen. If it must, it leaves those bonuses
    /// out, or takes the skill for a class skill. Whatever remains is unexplained.
    pub fn break_down(&self, Total { skill, total, stated, .. }: &Total) -> Breakdown {
        let mut untrained = self.untrained(skill);
        untrained.parts = Stated { ranks: 0, ..stated.unwrap_or(untrained.parts) };
        let stands_in = |other: &&Total| {
            self.performances.contains(&other.skill) && other.skill.stands_for(skill) && other.total == *total
        };
        let performed_by = self.printed.skills.iter().find(stands_in).map(|other| other.skill.clone());
        if performed_by.is_some() {
            let own = self.with(skill, stated.unwrap_or(untrained.parts), &untrained.bonuses);
            if own.total() != *total {
                return Breakdown { performed_by, ..own };
            }
        }
        // The most ranks that the total has room for.
        let fitting = |is_class_skill: bool, bonuses: &[Bonus]| {
            let with = |ranks| self.with(skill, Stated { ranks, is_class_skill, ..untrained.parts }, bonuses);
            let ranks = stated.map_or(0..=self.printed.hit_dice, |stated| stated.ranks..=stated.ranks);
            let least = *ranks.start();
            ranks.rev().map(with).find(|it| it.total() <= *total).unwrap_or_else(|| with(least))
        };
        let is_class_skill = untrained.parts.is_class_skill;
        let mut best = fitting(is_class_skill, &untrained.bonuses);
        // A bonus that the total has no room for is not in it: the race's was traded away, or the item is not worn.
        if best.total() > *total && fitting(is_class_skill, &[]).total() == *total {
            best = fitting(is_class_skill, &[]);
        }
        if stated.is_none() && !is_class_skill && self.class_skills.may_have_more() && best.total() < *total {
            best = Breakdown { is_class_skill_assumed: true, ..fitting(true, &best.bonuses) };
        }
        Breakdown { unexplained: total - best.total(), ..best }
    }
}
