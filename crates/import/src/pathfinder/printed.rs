//! What a file says of a character, before anything is worked out.

use super::skill::{Skill, UNTRAINED};
use crate::character::{Ability, Scores, number};
use crate::limits;
use crate::text::pattern;
use retort_language::Result;

#[derive(Default)]
pub(super) struct Printed {
    pub name: String,
    pub hit_dice: i32,
    pub scores: Scores,
    /// In lower case, as in "female half-orc bard (archivist) 3/rogue 2".
    pub race_and_classes: String,
    /// In lower case, as in "outsider".
    pub creature_type: String,
    /// In lower case, as in "fire, giant".
    pub subtypes: String,
    /// Between commas.
    pub feats: String,
    pub skills: Vec<Total>,
    /// Those that always apply; a skill without a kind stands for every kind. It is `None` if the file has no such
    /// line, which says nothing of her race's bonuses.
    pub racial_modifiers: Option<Vec<(Skill, i32)>>,
    /// In lower case: her special qualities, traits and gear.
    pub qualities: String,
    /// In lower case.
    pub domains: String,
    pub initiative: Option<i32>,
    pub notes: Vec<String>,
    pub warnings: Vec<String>,
}

pub(super) struct Total {
    pub skill: Skill,
    pub total: i32,
    /// What a bracket such as "(+14 in forest terrain)" gives.
    pub in_terrain: Option<i32>,
    /// What was printed, if its kind was left open: "knowledge (any two)".
    pub chosen_for: Option<String>,
    /// A character builder says these; a stat block does not.
    pub stated: Option<Stated>,
}

#[derive(Clone, Copy)]
pub(super) struct Stated {
    pub ranks: i32,
    pub is_class_skill: bool,
    pub ability: Ability,
    pub modifier: i32,
}

/// It leaves a sheet room for the untrained ones.
const MAX_SKILLS: usize = retort_language::limits::SKILLS - UNTRAINED.len();

impl Printed {
    pub fn add(&mut self, new: Total) -> Result<()> {
        match self.skills.iter().find(|earlier| earlier.skill == new.skill) {
            Some(earlier) if earlier.total != new.total => {
                let (name, first, second) = (new.skill.name(), earlier.total, new.total);
                self.warnings.push(format!("{name} is printed as {first:+} and as {second:+}. The first is used."));
            }
            Some(_) => {}
            None => self.skills.push(new),
        }
        retort_language::limits::check(self.skills.len(), MAX_SKILLS, "there are more skills")
    }
}

/// The Hit Dice in "11 HD; 4d8+7d12+55".
pub(super) fn hit_dice(dice: &str) -> Result<Option<i32>> {
    if let Some(stated) = pattern!(r"(?i)(\d+)\s*HD").captures(dice) {
        return number(&stated[1], "the Hit Dice", limits::NUMBER).map(Some);
    }
    let mut sum = None;
    for found in pattern!(r"(?i)(\d+)\s*d\s*\d").captures_iter(dice) {
        *sum.get_or_insert(0) += number(&found[1], "the Hit Dice", limits::NUMBER)?;
    }
    Ok(sum)
}
