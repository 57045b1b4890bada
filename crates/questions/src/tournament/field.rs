//! The policies that enter a tournament.

use crate::{grid, listed};
use retort_engine::game::Outline;
use retort_language::keys::Name;
use retort_language::script::EXPERT;
use retort_language::{Error, Result, limits};
use retort_play::Scenario;
use retort_play::bench::load;
use retort_play::levers::{Family, Levers, free_key, setting, word};

#[derive(Clone)]
pub struct Entrant {
    pub name: String,
    /// The setting that writes it, if the scenario does not have it.
    definition: Option<String>,
}

pub struct Field {
    pub entrants: Vec<Entrant>,
    pub warnings: Vec<String>,
}

impl Entrant {
    pub fn named(name: &str) -> Self {
        Self { name: name.into(), definition: None }
    }

    /// A family's policies for these values.
    pub fn of_family(scenario: &Scenario, family: &Family, values: &[String]) -> Result<Vec<Self>> {
        let policy = family.policy.split_whitespace().collect::<Vec<_>>().join(" ");
        scenario.read(|_, keys| {
            let entrant = |value: &String| {
                let value = value.trim_end_matches('%');
                if !value.parse().is_ok_and(|percent: f64| (0.0..=100.0).contains(&percent)) {
                    return Err(Error::bad_input(format!("`{value}` is not from 0 to 100"))
                        .help(format!("it is {}", family.about)));
                }
                let name = free_key(keys.key("policies"), &format!("{}-{value}", family.name));
                Ok(Self { definition: Some(setting(&["policies", &name], policy.replace("NUMBER", value))), name })
            };
            values.iter().map(entrant).collect()
        })
    }

    /// The settings that give it to a side.
    pub fn seated(&self, outline: &Outline, side: usize) -> Vec<String> {
        let plays = setting(&["sides", &outline.sides[side].key, "policy"], word(&self.name));
        self.definition.iter().cloned().chain([plays]).collect()
    }
}

impl Field {
    /// Those that are named, and a family given as `NAME` or `NAME=VALUES`. With neither, every script enters.
    pub fn gather(scenario: &Scenario, outline: &Outline, names: &[String], family: Option<&str>) -> Result<Self> {
        let mut known = scenario.read(|_, keys| Ok(keys.key("policies").names()))?;
        known.retain(|name| !name.is(EXPERT));
        let is_default = names.is_empty() && family.is_none();
        let mut entrants: Vec<Entrant> =
            known.iter().filter(|_| is_default).map(|it| Entrant::named(it.as_str())).collect();
        known.push(EXPERT.into());
        for name in names {
            entrants.push(Entrant::named(known[Name::from(name.trim()).among("policy", &known)?].as_str()));
        }
        if let Some(family) = family {
            let Levers { families, .. } = scenario.levers()?;
            let (name, values) = family.split_once('=').map_or((family, None), |(name, values)| (name, Some(values)));
            let family = &families[Name::from(name).among("family", families.iter().map(|family| family.name))?];
            entrants.extend(Entrant::of_family(scenario, family, &grid::values(values.unwrap_or(family.values))?)?);
        }
        if entrants.len() > limits::POLICIES {
            let message = format!("{} policies are more than the limit of {}", entrants.len(), limits::POLICIES);
            return Err(Error::bad_input(message).help("choose some with --policies"));
        }
        let mut field = Self { entrants: Vec::new(), warnings: Vec::new() };
        for entrant in entrants {
            if field.entrants.iter().any(|other| other.name == entrant.name) {
                return Err(Error::bad_input(format!("the policy `{}` is named twice", entrant.name)));
            }
            match field.examine(scenario, outline, &entrant) {
                Ok(()) => field.entrants.push(entrant),
                Err(error) if is_default => {
                    field.warnings.push(format!("`{}` is left out: {}.", entrant.name, error.message()))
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
        let settings: Vec<String> = (0..outline.sides.len()).flat_map(|side| entrant.seated(outline, side)).collect();
        load(scenario, &settings)?;
        let levers = scenario.with(&settings)?.levers()?;
        for (side, own) in outline.sides.iter().zip(levers.sides).filter(|(_, own)| !own.lacks.is_empty()) {
            self.warnings.push(format!(
                "`{}` names {}, which {} lacks: in that seat, those lines are passed over.",
                entrant.name,
                listed(&own.lacks),
                side.name
            ));
        }
        Ok(())
    }

    pub fn has_expert(&self) -> bool {
        self.entrants.iter().any(|entrant| entrant.name == EXPERT)
    }
}
