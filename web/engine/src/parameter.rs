//! What a sweep or a tune varies: one key, or several that move together, such as every side's level.

use crate::live::Options;
use crate::probe::{is_valid, settings_at};
use retort_engine::driver::Amount;
use retort_engine::game::Outline;
use retort_findings::Block;
use retort_language::keys::Setting;
use retort_language::{Error, Result};
use retort_play::Scenario;
use retort_play::experiment::Experiment;
use retort_present::words::keys;
use retort_questions::grid::{Varied, values};
use schemars::JsonSchema;
use serde::Deserialize;

/// Enough to tell on which side of a target a value falls. The tune itself then plays its usual count.
const SCOUTING_DUELS: u64 = 2_000;
/// A range reaches so many steps either side of where the target is passed.
const REACH: i32 = 3;
const FURTHEST: i32 = 128;

#[derive(Deserialize, JsonSchema)]
pub struct Parameter {
    paths: Vec<Vec<String>>,
    /// One key alone needs none.
    label: Option<String>,
    /// As `--vary` takes them. A tune finds its own if there are none.
    values: String,
    now: f64,
    step: f64,
}

impl Parameter {
    /// Keys that move together are set to one variable.
    fn variable(&self, place: usize) -> Option<Vec<String>> {
        (self.paths.len() > 1).then(|| vec!["vars".into(), format!("together_{}", place + 1)])
    }

    fn at(&self, steps: i32) -> String {
        (((self.now + f64::from(steps) * self.step) * 1e6).round() / 1e6).to_string()
    }

    /// Doubles its stride until the side's win rate passes the target, and then halves it.
    fn range_for(&self, experiment: &Experiment, side: usize, target: f64) -> Result<Vec<String>> {
        let settings = |steps: i32| settings_at(&self.paths, &self.at(steps));
        let fits = |steps: &i32| is_valid(&experiment.scenario, &settings(*steps));
        let is_above = |steps| {
            Ok::<_, Error>(experiment.tally(&experiment.load(&settings(steps))?)?.win_rate(side).value > target)
        };
        let start = is_above(0)?;
        let strides = (2..=FURTHEST.ilog2()).flat_map(|power| [1 << power, -(1 << power)]);
        let mut tried = Vec::from_iter(-REACH..=REACH);
        for mut far in strides.filter(fits) {
            if is_above(far)? == start {
                tried.push(far);
                continue;
            }
            let mut near = if far.abs() > 4 { far / 2 } else { 0 };
            while (far - near).abs() > 2 {
                let middle = near.midpoint(far);
                *if is_above(middle)? == start { &mut near } else { &mut far } = middle;
            }
            tried = Vec::from_iter((-REACH..=REACH).map(|steps| near.midpoint(far) + steps));
            break;
        }
        tried.sort_unstable();
        Ok(tried.into_iter().filter(fits).map(|steps| self.at(steps)).collect())
    }
}

/// The scenario with a variable for each parameter that needs one.
pub fn with_variables(scenario: Scenario, parameters: &[Parameter]) -> Result<Scenario> {
    let mut settings = Vec::new();
    for (place, parameter) in parameters.iter().enumerate() {
        let Some(path) = parameter.variable(place) else { continue };
        settings.extend(settings_at(&parameter.paths, &path[1]));
        settings.push(Setting { path, value: parameter.at(0) });
    }
    let mut scenario = scenario.with(&settings)?;
    // Looking for a range sets the keys themselves, which leaves the variable unused.
    scenario.settle();
    Ok(scenario)
}

/// `target` is a tune's side and win rate.
pub fn varied(
    parameters: &[Parameter],
    scenario: &Scenario,
    options: &Options,
    target: Option<(&str, f64)>,
) -> Result<Vec<Varied>> {
    let matchup = scenario.matchup()?;
    let experiment = Experiment::new(scenario.clone(), options.driver(), Amount::AtMost(SCOUTING_DUELS)).light();
    let one = |(place, parameter): (usize, &Parameter)| {
        let first = parameter.paths.first().ok_or_else(|| Error::bad_input("there is nothing to vary"))?;
        let label = parameter.label.clone().unwrap_or_else(|| keys::in_words(matchup.outline(), first));
        let values = match target.filter(|_| parameter.values.is_empty()) {
            Some((side, rate)) => parameter.range_for(&experiment, matchup.outline().side_called(side)?, rate)?,
            None => values(&parameter.values).map_err(|error| error.within(format!("in the values of {label}")))?,
        };
        Ok(Varied { path: parameter.variable(place).unwrap_or(first.clone()), values, label: Some(label) })
    };
    parameters.iter().enumerate().map(one).collect()
}

/// A suggested change, made to the keys themselves and not to the variables that stood for them.
pub fn change(outline: &Outline, parameters: &[Parameter], settings: &[Setting]) -> Block {
    let own = settings.iter().flat_map(|setting| {
        let parameter =
            parameters.iter().zip(0..).find(|(it, place)| it.variable(*place).as_ref() == Some(&setting.path));
        parameter.map_or(vec![setting.clone()], |(it, _)| settings_at(&it.paths, &setting.value))
    });
    keys::change(outline, &Vec::from_iter(own))
}
