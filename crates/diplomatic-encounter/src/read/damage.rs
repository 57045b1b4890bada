//! Dice expressions such as `2d8+5`, and the table of them by level.

use retort_house::{Ability, Bonus};
use retort_language::keys::{ByName, Keys, Name};
use retort_language::limits::{BONUS, DAMAGE_DICE, DIE_FACES};
use retort_language::{Result, sort_by_key};
use schemars::JsonSchema;
use serde::Deserialize;
use std::fmt;
use std::ops::RangeInclusive;

pub(crate) const TOP_LEVEL: i32 = 30;

#[derive(Deserialize, JsonSchema)]
pub(crate) struct DamageRow {
    /// An attack.
    pub normal_medium: Option<Formula>,
    /// A leader's attack.
    pub normal_high: Option<Formula>,
    /// An attack with proof.
    pub limited_medium: Option<Formula>,
    /// A leader's attack with proof.
    pub limited_high: Option<Formula>,
}

pub(crate) type Modifiers = ByName<Bonus, Ability>;

pub(crate) fn modifier(modifiers: &Modifiers, ability: Ability) -> i32 {
    modifiers.get(&ability).map_or(0, |modifier| modifier.0)
}

/// Dice of one kind, a number and an ability's modifier, each if wanted: "2d6+1+cha".
#[derive(Clone, Copy, Default, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
pub(crate) struct Formula {
    #[schemars(skip)]
    damage: Damage,
    ability: Option<Ability>,
}

/// A formula with one member's modifier filled in.
#[derive(Clone, Copy, Default)]
pub(crate) struct Damage {
    pub dice: i32,
    pub faces: i32,
    pub plus: i32,
}

impl Formula {
    pub fn of(self, modifiers: &Modifiers) -> Damage {
        let of_ability = self.ability.map_or(0, |ability| modifier(modifiers, ability));
        Damage { plus: self.damage.plus + of_ability, ..self.damage }
    }

    /// Adds one term, unless it is unreadable or the second of its kind.
    fn with(mut self, term: &str) -> Option<Self> {
        if let Some(ability) = Ability::ALL.into_iter().find(|it| it.word().eq_ignore_ascii_case(term)) {
            return self.ability.replace(ability).is_none().then_some(self);
        }
        match term.split_once('d') {
            Some((dice, faces)) if self.damage.dice == 0 => {
                self.damage.dice = if dice.is_empty() { 1 } else { dice.parse().ok().filter(|dice| *dice > 0)? };
                self.damage.faces = faces.parse().ok().filter(|faces| *faces > 0)?;
            }
            _ => self.damage.plus = self.damage.plus.checked_add(term.replace("- ", "-").parse().ok()?)?,
        }
        Some(self)
    }
}

impl TryFrom<String> for Formula {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let terms = text.to_lowercase().replace(['-', '−', '–'], "+-");
        let formula = terms.split('+').map(str::trim).try_fold(Self::default(), Self::with).ok_or_else(|| {
            format!(
                "`{text}` is not a dice expression: write dice of one kind and what is added, as in 2d8+5 or 1d10+int"
            )
        })?;
        let Damage { dice, faces, plus } = formula.damage;
        if dice > DAMAGE_DICE || faces > DIE_FACES || !(-BONUS..=BONUS).contains(&plus) {
            return Err(format!("`{text}` is past the limit of {DAMAGE_DICE}d{DIE_FACES}+{BONUS}"));
        }
        Ok(formula)
    }
}

impl Damage {
    pub fn most(self) -> i32 {
        self.dice * self.faces + self.plus
    }
}

impl fmt::Display for Damage {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self.dice, self.plus) {
            (0, plus) => write!(f, "{plus}"),
            (dice, 0) => write!(f, "{dice}d{}", self.faces),
            (dice, plus) => write!(f, "{dice}d{}{plus:+}", self.faces),
        }
    }
}

/// The rows of the damage table, in the order in which they count: the designer's own, and then the narrowest.
pub(crate) struct DamageTable<'a>(Vec<(RangeInclusive<i32>, &'a DamageRow)>);

impl<'a> DamageTable<'a> {
    pub fn new(rows: &'a ByName<DamageRow>, keys: Keys) -> Result<Self> {
        let levels = |key: &Name| -> Option<RangeInclusive<i32>> {
            let (low, high) = key.folded().split_once('_').unwrap_or((key.folded(), key.folded()));
            let (low, high) = (low.parse().ok()?, high.parse().ok()?);
            (1 <= low && low <= high && high <= TOP_LEVEL).then_some(low..=high)
        };
        let mut ranked = Vec::new();
        for (key, row) in rows {
            let message = || format!("`{key}` is not a level from 1 to {TOP_LEVEL}, or a range of them such as 7-9");
            let levels = levels(key).ok_or_else(|| keys.key(key).error(message()))?;
            ranked.push(((keys.key(key).is_built_in(), levels.end() - levels.start()), (levels, row)));
        }
        sort_by_key(&mut ranked, |(rank, _)| *rank);
        Ok(Self(ranked.into_iter().map(|(_, row)| row).collect()))
    }

    pub fn at(&self, level: i32, is_leader: bool, has_proof: bool) -> Formula {
        let cell = |row: &DamageRow| match (has_proof, is_leader) {
            (false, false) => row.normal_medium,
            (false, true) => row.normal_high,
            (true, false) => row.limited_medium,
            (true, true) => row.limited_high,
        };
        let mut rows = self.0.iter().filter(|(levels, _)| levels.contains(&level));
        rows.find_map(|(_, row)| cell(row)).expect("the built-in table has every cell")
    }
}
