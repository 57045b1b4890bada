//! What each thing is worth to a side: in points of win rate, and as the bonus on checks that would do as much.

use crate::trial::{Trial, Trials, Tried};
use retort_engine::game::Outline;
use retort_engine::stats::Estimate;
use retort_language::Result;
use retort_play::experiment::{Experiment, each};
use retort_play::levers::{Change, Choice, Lever, Levers, setting, word};
use std::collections::{BTreeMap, HashMap, HashSet};

/// The bonuses that are played, either way, for as long as some change is worth more.
const BONUSES: [i64; 8] = [1, 2, 3, 4, 6, 8, 12, 20];
/// Unless it is asked for by name, a thing that each member has is priced for so many members of a side.
pub const MEMBERS_PRICED: usize = 16;

pub struct Priced {
    pub trials: Trials,
    /// Of each change tried.
    pub prices: Vec<Price>,
    /// How many were passed over, for a team's size.
    pub passed_over: usize,
    pub margin: f64,
}

pub struct Price {
    pub is_tier: bool,
    /// The bonus at its difference and at the ends of that one's interval, where there is one.
    pub bonuses: [Option<f64>; 3],
}

/// A side's win rate by its bonus, rising.
struct Curve {
    points: Vec<(f64, f64)>,
    duels: f64,
}

/// Everything that can be priced.
pub fn trials(outline: &Outline, levers: &Levers) -> Vec<Trial> {
    let of_sides = levers.sides.iter().enumerate().flat_map(|(side, own)| {
        let opening = levers.has_opener.then(|| opening(outline, side));
        own.prices.iter().cloned().chain(opening).chain(own.tiers.iter().cloned()).map(move |change| (side, change))
    });
    of_sides.collect()
}

/// A better skill on each tactic in turn.
pub fn tactics(levers: &Levers) -> Vec<Trial> {
    let better = |Choice { denial, strength }: &Choice| {
        Change::new(&denial.key, format!("+2 with {}", denial.label), strength.iter().map(|number| number.by(2)))
    };
    crate::ablate::tactics(levers).map(|(side, tactic)| (side, better(tactic))).collect()
}

/// A side opening, against the next side opening.
pub fn opening(outline: &Outline, side: usize) -> Change {
    let opens = |side: usize| vec![setting(&["opener"], word(&outline.sides[side % outline.sides.len()].key))];
    Change { from: opens(side + 1), ..Change::new("opening", "opening first", opens(side)) }
}

fn rates(tried: &Tried) -> [f64; 3] {
    let (base, Estimate { low, high, .. }) = (tried.base.value, tried.difference);
    [tried.variant.value, base + low, base + high]
}

impl Priced {
    pub fn play(experiment: &Experiment, mut trials: Vec<Trial>, margin: f64, are_named: bool) -> Result<Self> {
        let levers = &experiment.scenario.levers()?;
        let (all, mut seen) = (trials.len(), HashMap::<_, usize>::new());
        trials.retain(|(side, change)| {
            let count = seen.entry((*side, change.thing().to_owned())).or_default();
            *count += 1;
            are_named || *count <= MEMBERS_PRICED
        });
        let passed_over = all - trials.len();
        // Each base is played, and then about four points of its curve.
        let bases = HashSet::<_>::from_iter(trials.iter().map(|(side, change)| (side, &change.from))).len();
        experiment.plan(trials.len() + 5 * bases);
        let trials = Trials::play(experiment, trials)?;
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        trials.tried.iter().for_each(|it| groups.entry((it.side, &it.change.from)).or_default().push(it));
        let curves = each(groups.into_iter().collect(), |(key, group)| {
            Ok((key, Curve::play(experiment, &levers.sides[key.0].bonus, &group)?))
        })?;
        let curves = HashMap::<_, _>::from_iter(curves);
        let price = |tried: &Tried| Price {
            is_tier: levers.sides[tried.side].tiers.iter().any(|tier| tier.key == tried.change.key),
            bonuses: rates(tried).map(|rate| curves[&(tried.side, &tried.change.from)].bonus_at(rate)),
        };
        Ok(Self { prices: trials.tried.iter().map(price).collect(), trials, passed_over, margin })
    }
}

impl Curve {
    /// Plays outwards from the group's base, until it has passed all of their rates.
    fn play(experiment: &Experiment, bonus: &Lever, group: &[&Tried]) -> Result<Self> {
        let Tried { side, change, duels, base: Estimate { value: base, .. }, .. } = group[0];
        let wanted = || group.iter().flat_map(|tried| rates(tried)).filter(|rate| 0.0 < *rate && *rate < 1.0);
        let arms = each(vec![-1, 1], |way: i64| {
            let (mut points, mut reached) = (Vec::new(), *base);
            for steps in BONUSES.map(|steps| steps * way) {
                let is_short = wanted().any(|rate| (rate - reached) * way as f64 > 0.0);
                let settings = [change.from.clone(), vec![bonus.by(steps)]].concat();
                let Some(matchup) = is_short.then(|| experiment.load(&settings).ok()).flatten() else { break };
                experiment.plan(1);
                reached = experiment.light().tally(&matchup)?.win_rate(*side).value;
                points.push((steps as f64, reached));
            }
            Ok(points)
        })?;
        let points = arms[0].iter().rev().chain([&(0.0, *base)]).chain(&arms[1]).copied().collect();
        Ok(Self { points, duels: *duels as f64 })
    }

    /// The bonus nearest 0 that gives this rate. Between two that were played, the log of the odds is taken as straight.
    fn bonus_at(&self, rate: f64) -> Option<f64> {
        // Where more or less bonus changes nothing, the curve is flat round 0, and only its ends are on a slope.
        if self.points.contains(&(0.0, rate)) {
            return (0.0 < rate && rate < 1.0).then_some(0.0);
        }
        let base = self.points.iter().find(|(bonus, _)| *bonus == 0.0)?.1;
        let odds = |rate: f64| ((rate * self.duels + 0.5) / ((1.0 - rate) * self.duels + 0.5)).ln();
        let between = self.points.windows(2).filter(|pair| pair[0].1 < pair[1].1);
        let found = between.filter(|pair| (pair[0].1..=pair[1].1).contains(&rate)).map(|pair| {
            let along = (odds(rate) - odds(pair[0].1)) / (odds(pair[1].1) - odds(pair[0].1));
            pair[0].0 + along * (pair[1].0 - pair[0].0)
        });
        let found = found.filter(|bonus| (*bonus > 0.0) == (rate > base));
        let nearest = found.min_by(|a, b| a.abs().total_cmp(&b.abs())).filter(|_| 0.0 < rate && rate < 1.0);
        nearest.map(|bonus| (bonus * 100.0).round() / 100.0)
    }
}
