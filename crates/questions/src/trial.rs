//! Many changes, each measured on the same dice as what it changes.

use retort_engine::stats::{Estimate, Paired, Z95, z_for_all};
use retort_language::keys::{Name, Setting};
use retort_language::{Result, sort_by_key};
use retort_play::experiment::{Base, Experiment, each, each_group};
use retort_play::levers::Change;
use std::collections::{BTreeMap, BTreeSet};
use std::mem::swap;

/// A change, and the side whose win rate is in question.
pub type Trial = (usize, Change);

#[derive(Clone)]
pub struct Tried {
    pub side: usize,
    pub change: Change,
    pub duels: u64,
    /// The duels that the side wins only with the change, and only without it.
    pub gained: u64,
    pub lost: u64,
    /// The side's win rate without the change, and with it.
    pub base: Estimate,
    pub variant: Estimate,
    /// With its own 95% interval.
    pub difference: Estimate,
    /// With an interval that holds together with those of all the changes tried beside it.
    pub together: Estimate,
}

/// A change that the scenario does not allow.
#[derive(Clone)]
pub struct LeftOut {
    pub side: usize,
    pub change: Change,
    pub cause: String,
}

#[derive(Clone, Default)]
pub struct Trials {
    pub tried: Vec<Tried>,
    pub left_out: Vec<LeftOut>,
}

/// Keeps the trials that `names` name, whole or by the part of their key before the dot. No names keep all.
pub(crate) fn only(mut trials: Vec<Trial>, names: &[String]) -> Result<Vec<Trial>> {
    let keys = |change: &Change| [change.thing().to_owned(), change.key.clone()];
    let known = BTreeSet::from_iter(trials.iter().flat_map(|(_, change)| keys(change)));
    let names: Vec<Name> = names.iter().map(|name| name.as_str().into()).collect();
    names.iter().try_for_each(|name| name.among("thing", &known).map(drop))?;
    trials.retain(|(_, change)| names.is_empty() || names.iter().any(|name| keys(change).iter().any(|it| name.is(it))));
    Ok(trials)
}

impl Tried {
    /// One change alone.
    pub fn play(experiment: &Experiment, side: usize, change: Change) -> Result<Self> {
        let (base, variant) = (Base::once(experiment.load(&change.from)?), experiment.load(&change.to)?);
        experiment.plan(1);
        Ok(Self::of(side, change, &experiment.pair(&base, &variant)?.paired, Z95))
    }

    /// The same measurement, as of the change back.
    pub(crate) fn reversed(mut self) -> Self {
        swap(&mut self.change.from, &mut self.change.to);
        swap(&mut self.gained, &mut self.lost);
        swap(&mut self.base, &mut self.variant);
        let flip = |it: Estimate| Estimate { value: 0.0 - it.value, low: 0.0 - it.high, high: 0.0 - it.low };
        Self { difference: flip(self.difference), together: flip(self.together), ..self }
    }

    pub(crate) fn of(side: usize, change: Change, paired: &Paired, z: f64) -> Self {
        let (difference, together) = (paired.difference(side, Z95), paired.difference(side, z));
        let (base, variant) = (paired.base(side), paired.variant(side));
        let (gained, lost) = paired.gained_and_lost(side);
        Self { side, change, duels: paired.duels(), gained, lost, base, variant, difference, together }
    }
}

impl Trials {
    /// Changes with the same `from` share one base, which is played once. A variant is held only while it is played.
    pub fn play(experiment: &Experiment, trials: Vec<Trial>) -> Result<Self> {
        let mut groups = BTreeMap::<Vec<Setting>, Vec<_>>::new();
        for (order, (side, change)) in trials.into_iter().enumerate() {
            groups.entry(change.from.clone()).or_default().push((order, side, change));
        }
        experiment.plan(groups.values().map(|group| group.len() + 1).sum());
        let load = |settings: &[Setting]| experiment.scenario.with(settings)?.matchup();
        let played = each_group(groups.into_iter().collect(), |(from, group)| {
            experiment.driver.go_on()?;
            let base = match load(&from) {
                Ok(matchup) => Ok(experiment.base(matchup)?),
                Err(error) => Err(error),
            };
            each(group, |(order, side, change)| {
                experiment.driver.go_on()?;
                let paired = match base.as_ref().map_err(Clone::clone).and_then(|base| Ok((base, load(&change.to)?))) {
                    Ok((base, variant)) => Ok(experiment.pair(base, &variant)?.paired),
                    Err(error) => Err(error.message().to_owned()),
                };
                Ok((order, side, change, paired))
            })
        })?;
        let mut played = Vec::from_iter(played.into_iter().flatten());
        sort_by_key(&mut played, |(order, ..)| *order);
        let (z, mut trials) = (z_for_all(played.iter().filter(|(.., paired)| paired.is_ok()).count()), Self::default());
        for (_, side, change, paired) in played {
            match paired {
                Ok(paired) => trials.tried.push(Tried::of(side, change, &paired, z)),
                Err(cause) => trials.left_out.push(LeftOut { side, change, cause }),
            }
        }
        Ok(trials)
    }

    pub fn of_side(&self, side: usize) -> impl Iterator<Item = &Tried> {
        self.tried.iter().filter(move |tried| tried.side == side)
    }
}
