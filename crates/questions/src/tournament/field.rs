//! The policies that enter a tournament.

use crate::{grid, players::plays};
use retort_engine::game::Outline;
use retort_language::keys::{Name, Setting};
use retort_language::script::{EXPERT, SKILLED};
use retort_language::{Error, Result, limits};
use retort_play::Scenario;
use retort_play::experiment::load;
use retort_play::levers::{Family, Levers, free_key, setting};
use schemars::JsonSchema;
use serde::Deserialize;

/// Policies that differ in one number. With no values, the family's usual ones enter.
#[derive(Clone, Deserialize, JsonSchema)]
pub struct FamilyEntry {
    pub name: String,
    #[serde(default)]
    pub values: Vec<String>,
}

pub struct Entrant {
    pub name: String,
    /// The setting that writes it, if the scenario does not have it.
    definition: Option<Setting>,
    pub(crate) learns: bool,
}

pub struct Field {
    pub entrants: Vec<Entrant>,
    pub misfits: Vec<Misfit>,
}

/// A policy that does not suit every seat.
pub enum Misfit {
    LeftOut { policy: String, cause: String },
    Lacks { policy: String, side: usize, things: Vec<String> },
}

impl Entrant {
    pub fn named(name: &str) -> Self {
        Self { name: name.into(), definition: None, learns: [SKILLED, EXPERT].contains(&name) }
    }

    /// A family's policies for these values, which leave the rest to `skilled` if that is wanted and they can.
    pub fn of_family(scenario: &Scenario, family: &Family, values: &[String], is_skilled: bool) -> Result<Vec<Self>> {
        let skilled = family.among_skilled.filter(|_| is_skilled);
        let policy = skilled.unwrap_or(family.policy).split_whitespace().collect::<Vec<_>>().join(" ");
        scenario.read(|_, keys| {
            let entrant = |value: &String| {
                let value = value.trim_end_matches('%');
                if !value.parse().is_ok_and(|percent: f64| (0.0..=100.0).contains(&percent)) {
                    return Err(Error::bad_input(format!("`{value}` is not from 0 to 100"))
                        .help(format!("it is {}", family.about)));
                }
                let name = free_key(keys.key("policies"), &format!("{}-{value}", family.name));
                let definition = Some(setting(&["policies", &name], policy.replace("NUMBER", value)));
                Ok(Self { name, definition, learns: skilled.is_some() })
            };
            values.iter().map(entrant).collect()
        })
    }

    /// The settings that give it to a side.
    pub fn seated(&self, outline: &Outline, side: usize) -> Vec<Setting> {
        self.definition.iter().cloned().chain([plays(outline, side, &self.name)]).collect()
    }
}

impl Field {
    /// Those that are named, and a family. With neither, every script enters.
    pub fn gather(
        scenario: &Scenario,
        outline: &Outline,
        names: &[String],
        family: Option<&FamilyEntry>,
    ) -> Result<Self> {
        let mut known = scenario.read(|_, keys| Ok(keys.key("policies").names()))?;
        known.retain(|name| !name.is(EXPERT));
        let is_default = names.is_empty() && family.is_none();
        let mut entrants: Vec<Entrant> =
            known.iter().filter(|_| is_default).map(|it| Entrant::named(it.as_str())).collect();
        known.extend([EXPERT.into(), SKILLED.into()]);
        for name in names {
            entrants.push(Entrant::named(known[Name::from(name.trim()).among("policy", &known)?].as_str()));
        }
        if let Some(FamilyEntry { name, values }) = family {
            let Levers { families, .. } = scenario.levers()?;
            let family = &families[Name::from(name.as_str()).among("family", families.iter().map(|it| it.name))?];
            let values = if values.is_empty() { grid::values(family.values)? } else { values.clone() };
            let is_skilled = outline.sides.iter().all(|it| it.is_skilled);
            entrants.extend(Entrant::of_family(scenario, family, &values, is_skilled)?);
        }
        if entrants.len() > limits::POLICIES {
            let message = format!("{} policies are more than the limit of {}", entrants.len(), limits::POLICIES);
            return Err(Error::bad_input(message).help("choose some with --policies"));
        }
        let mut field = Self { entrants: Vec::new(), misfits: Vec::new() };
        for entrant in entrants {
            if field.entrants.iter().any(|other| other.name == entrant.name) {
                return Err(Error::bad_input(format!("the policy `{}` is named twice", entrant.name)));
            }
            match field.examine(scenario, outline, &entrant) {
                Ok(()) => field.entrants.push(entrant),
                Err(error) if is_default => {
                    field.misfits.push(Misfit::LeftOut { policy: entrant.name, cause: error.message().into() });
                }
                Err(error) => return Err(error),
            }
        }
        if !is_default && field.entrants.len() < 2 {
            return Err(Error::bad_input("a tournament needs two policies or more").help("part them with commas"));
        }
        Ok(field)
    }

    /// Checks that every side can take a policy, and warns of what it names that a side lacks.
    fn examine(&mut self, scenario: &Scenario, outline: &Outline, entrant: &Entrant) -> Result<()> {
        let settings: Vec<Setting> = (0..outline.sides.len()).flat_map(|side| entrant.seated(outline, side)).collect();
        load(scenario, &settings)?;
        let levers = scenario.with(&settings)?.levers()?;
        for (side, own) in levers.sides.into_iter().enumerate().filter(|(_, own)| !own.lacks.is_empty()) {
            self.misfits.push(Misfit::Lacks { policy: entrant.name.clone(), side, things: own.lacks });
        }
        Ok(())
    }
}
