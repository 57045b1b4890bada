//! The skills that a verbal duel can use.

use crate::character::{Ability, tidy};
use crate::text::SkillNames;
use retort_verbal_duel::feats::letters;

const KNOWLEDGE: [&str; 10] = [
    "arcana",
    "planes",
    "nature",
    "geography",
    "dungeoneering",
    "engineering",
    "local",
    "history",
    "religion",
    "nobility",
];
/// Each kind of Perform, with the skills of a duel that it stands for as a versatile performance.
const PERFORM: [(&str, &[&str]); 9] = [
    ("oratory", &["Diplomacy", "Sense Motive"]),
    ("act", &["Bluff"]),
    ("comedy", &["Bluff", "Intimidate"]),
    ("danc", &[]),
    ("keyboard", &["Diplomacy", "Intimidate"]),
    ("percussion", &["Intimidate"]),
    ("sing", &["Bluff", "Sense Motive"]),
    ("string", &["Bluff", "Diplomacy"]),
    ("wind", &["Diplomacy"]),
];
pub(super) const NAMES: SkillNames = SkillNames {
    used: &[
        "Appraise",
        "Bluff",
        "Diplomacy",
        "Intimidate",
        "Knowledge",
        "Linguistics",
        "Perform",
        "Profession",
        "Sense Motive",
    ],
    unused: "Acrobatics, Climb, Craft, Disable Device, Disguise, Escape Artist, Fly, Handle Animal, Heal, Perception, \
             Ride, Sleight of Hand, Spellcraft, Stealth, Survival, Swim, Use Magic Device",
};
/// Anyone can argue with these, so every sheet offers them.
pub(super) const UNTRAINED: [&str; 4] = ["Bluff", "Diplomacy", "Intimidate", "Sense Motive"];

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Skill {
    pub family: &'static str,
    /// In lower case, and empty for a skill that has no kinds.
    pub kind: String,
}

impl Skill {
    pub fn plain(family: &'static str) -> Self {
        Self { family, kind: String::new() }
    }

    pub fn has_kinds(family: &str) -> bool {
        ["Knowledge", "Perform", "Profession"].contains(&family)
    }

    /// Every kind of Knowledge or Perform. Those of Knowledge that serve only logic come first.
    pub fn all_of(family: &'static str) -> Vec<Self> {
        let kinds = if family == "Knowledge" { KNOWLEDGE.to_vec() } else { PERFORM.map(|(kind, _)| kind).to_vec() };
        kinds.into_iter().filter_map(|kind| Self::of_kind(family, kind)).collect()
    }

    /// From a kind as it is printed: "the planes", "String Instruments", "sailor".
    pub fn of_kind(family: &'static str, kind: &str) -> Option<Self> {
        let is_mark = |c: char| !c.is_alphanumeric();
        let bare = letters(kind).replace("song", "sing").replace("architecture", "engineering");
        let kind = match family {
            "Knowledge" => {
                KNOWLEDGE.into_iter().find(|it| bare.trim_start_matches("the").starts_with(&it[..5]))?.into()
            }
            "Perform" => PERFORM.iter().find(|(it, _)| bare.starts_with(it))?.0.replace("danc", "dance"),
            _ => tidy(&kind.to_lowercase().replace(['\'', '’'], "").replace(is_mark, " ")),
        };
        Some(Self { family, kind })
    }

    pub fn name(&self) -> String {
        if self.kind.is_empty() { self.family.into() } else { format!("{} ({})", self.family, self.kind) }
    }

    pub fn ability(&self) -> Ability {
        match self.family {
            "Appraise" | "Knowledge" | "Linguistics" => Ability::Int,
            "Profession" | "Sense Motive" => Ability::Wis,
            _ => Ability::Cha,
        }
    }

    /// Whether a tactic lists it. The other kinds of Perform count only as versatile performances.
    pub fn is_on_a_tactic(&self) -> bool {
        self.family != "Perform" || ["act", "comedy", "oratory"].contains(&self.kind.as_str())
    }

    /// Whether this kind of Perform, as a versatile performance, may be used for that skill.
    pub fn stands_for(&self, other: &Self) -> bool {
        PERFORM.iter().any(|(kind, skills)| self.kind.starts_with(kind) && skills.contains(&other.family))
    }

    /// Whether a list of words such as "bluff perform local" has its family or its kind.
    pub fn is_among(&self, words: &str) -> bool {
        // Anything can be a profession, so those are written whole, as in "profession:miner".
        let kind = if self.family == "Profession" { format!("profession:{}", self.kind) } else { self.kind.clone() };
        let is_it = |word: &str| word == letters(self.family) || (!kind.is_empty() && word == kind);
        words.split(' ').any(|word| word == "all" || is_it(word))
    }
}
