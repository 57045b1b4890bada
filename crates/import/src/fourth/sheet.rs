//! A diplomatic encounter's sheet.

use crate::character::{Ability, Character, Game, Scores, list, quoted, term};
use crate::text::SkillNames;
use retort_language::{Error, Result};
use retort_verbal_duel::feats::letters;

pub(super) const SKILLS: [(&str, Ability); 6] = [
    ("Arcana", Ability::Int),
    ("Bluff", Ability::Cha),
    ("Diplomacy", Ability::Cha),
    ("History", Ability::Int),
    ("Insight", Ability::Wis),
    ("Intimidate", Ability::Cha),
];
pub(super) const NAMES: SkillNames = SkillNames {
    used: &[SKILLS[0].0, SKILLS[1].0, SKILLS[2].0, SKILLS[3].0, SKILLS[4].0, SKILLS[5].0],
    unused: "Acrobatics, Athletics, Dungeoneering, Endurance, Heal, Nature, Perception, Religion, Stealth, Streetwise, \
             Thievery",
};
const INSIGHT: usize = 4;
const TRAINING: i32 = 5;
const HIGHEST_LEVEL: i32 = 30;
pub(super) const MAX_HP: i32 = 10_000;

/// What a file says of a character.
#[derive(Default)]
pub(super) struct Printed {
    pub name: String,
    pub level: i32,
    pub scores: Scores,
    /// In lower case, as in "controller (leader)".
    pub role: String,
    pub class: String,
    pub hp: i32,
    pub surges: Option<i32>,
    pub will: i32,
    pub passive_insight: Option<i32>,
    /// What her initiative has beside half her level and her Dexterity.
    pub initiative: i32,
    /// In the order of `SKILLS`: the total, and whether she is trained.
    pub skills: [(i32, bool); 6],
    /// Text that has the names of her powers in it.
    pub powers: String,
    pub notes: Vec<String>,
    pub warnings: Vec<String>,
}

impl Printed {
    pub fn into_character(mut self) -> Result<Character> {
        let mut character = Character::new(&self.name, Game::Fourth, self.level, self.scores)?;
        if self.hp < 1 || self.surges.is_some_and(|surges| surges < 0) {
            return Err(Error::bad_input("the hit points must be at least 1, and the surges at least 0"));
        }
        character.notes.append(&mut self.notes);
        character.warnings.append(&mut self.warnings);
        character.set("level", &self.level.min(HIGHEST_LEVEL).to_string(), "");
        if self.level > HIGHEST_LEVEL {
            character.warnings.push(format!("The damage table ends at level {HIGHEST_LEVEL}, so that level is used."));
        }
        for (key, word) in [("role", &self.role), ("class", &self.class)] {
            if !word.is_empty() {
                character.set(key, &quoted(word), "");
            }
        }
        character.set("hp", &self.hp.to_string(), "");
        match self.surges {
            Some(surges) => character.set("surges", &surges.to_string(), ""),
            None => character.notes.push("No healing surges are printed, so the rules' number by tier is used.".into()),
        }
        character.set("modifiers", &self.scores.table(|scores, ability| Some(scores.modifier(ability))), "");
        if self.initiative != 0 {
            character.set("initiative", &self.initiative.to_string(), "what it has beside half level and Dex");
        }
        character.set("will", &self.will.to_string(), "");
        self.write_skills(&mut character);
        self.write_powers(&mut character);
        Ok(character)
    }

    fn write_skills(&self, character: &mut Character) {
        let mut trained = Vec::new();
        for (place, ((name, ability), (total, is_trained))) in SKILLS.into_iter().zip(self.skills).enumerate() {
            let (half, modifier) = (self.level / 2, self.scores.modifier(ability));
            let other = total - half - modifier - if is_trained { TRAINING } else { 0 };
            let mut sum = format!("{name} {total:+} = {half} half level{}", term(modifier, ability.word()));
            sum.extend(is_trained.then(|| term(TRAINING, "trained")));
            sum.extend((other != 0).then(|| term(other, "other bonus")));
            let name = name.to_lowercase();
            if place == INSIGHT {
                let passive = self.passive_insight.unwrap_or(10 + total);
                character.set("passive_insight", &passive.to_string(), &sum);
            } else {
                character.set(&format!("skills.{name}"), &total.to_string(), &sum);
                trained.extend(is_trained.then(|| name.clone()));
            }
            character.sums.push(sum);
            character.skills.push((name, total));
        }
        character.set("trained", &list(&trained), "");
    }

    /// Of the encounter's powers, those that she has and may use.
    fn write_powers(&self, character: &mut Character) {
        let (held, mut powers) = (letters(&self.powers), Vec::new());
        let system = retort_built_in::ALL.iter().find(|system| system.name() == Game::Fourth.system());
        let rules: toml::Table = system.and_then(|it| it.rules().parse().ok()).expect("the built-in rules are sound");
        for (name, power) in rules["rules"]["powers"].as_table().into_iter().flatten() {
            if !held.contains(&letters(name)) {
                continue;
            }
            let word = |key: &str| power.get(key).and_then(toml::Value::as_str);
            let is_trained = |skill: &str| {
                SKILLS.iter().zip(self.skills).any(|((name, _), (_, is))| is && name.eq_ignore_ascii_case(skill))
            };
            let level = power.get("level").and_then(toml::Value::as_integer).unwrap_or(0);
            if word("training").is_none_or(is_trained)
                && word("class").is_none_or(|class| class == self.class)
                && level <= self.level.into()
            {
                powers.push(name.as_str());
            } else {
                let warning = format!("The power {name} is left out: its class, level or training is lacking.");
                character.warnings.push(warning);
            }
        }
        if !powers.is_empty() {
            character.set("powers", &list(&powers), "add an implement's bonus as `implement`");
        }
        character.notes.push("Proofs, promises and Fame are the GM's to give, and other powers have no effect.".into());
    }
}
