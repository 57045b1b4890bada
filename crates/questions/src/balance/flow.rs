//! How duels unfold: standings by who went on to win, comebacks and changes of lead. These need each duel whole.

use retort_engine::game::Outcome;
use retort_engine::stats::{Estimate, Histogram, Z95, clopper_pearson};
use retort_language::Result;
use retort_play::Matchup;
use retort_play::experiment::Experiment;

/// Deficits are counted in tenths of a side's start.
const TENTHS: usize = 10;
/// A winner who was so many tenths behind has come back.
pub const COMEBACK: usize = 3;

pub struct Flow {
    pub duels: u64,
    pub sides: Vec<SideFlow>,
    /// All but one duel in a hundred are over after so many steps.
    pub usual_end: usize,
    /// How many duels had each number of them.
    pub lead_changes: Vec<(i32, u64)>,
    pub mean_lead_changes: f64,
}

pub struct SideFlow {
    /// For the duels that it did not win, and those that it won: how many, and its mean standing after each step.
    pub curves: [(u64, Vec<f64>); 2],
    /// By tenths: the duels in which it was at least so far behind.
    pub behind: Vec<Behind>,
}

pub struct Behind {
    pub duels: u64,
    pub wins: u64,
    pub rate: Estimate,
}

struct Counts {
    sides: Vec<[Group; 2]>,
    lead_changes: Histogram,
    lengths: Histogram,
}

impl Flow {
    pub(super) fn play(experiment: &Experiment, matchup: &Matchup) -> Result<Self> {
        let Counts { sides, lead_changes, lengths } = Counts::play(experiment, matchup)?;
        let curve = |group: &Group| {
            let sums = (0..=lengths.percentile(100) as usize).scan(0, |sum, step| {
                *sum += group.changes.get(step).unwrap_or(&0);
                Some(*sum as f64 / group.duels.max(1) as f64)
            });
            (group.duels, sums.collect())
        };
        let side = |[lost, won]: &[Group; 2]| {
            let behind = (0..TENTHS).map(|tenths| {
                let wins = won.at_least_behind(tenths);
                let duels = wins + lost.at_least_behind(tenths);
                Behind { duels, wins, rate: clopper_pearson(wins, duels, Z95) }
            });
            SideFlow { curves: [curve(lost), curve(won)], behind: behind.collect() }
        };
        Ok(Self {
            duels: lengths.total(),
            sides: sides.iter().map(side).collect(),
            usual_end: lengths.percentile(99) as usize,
            lead_changes: lead_changes.iter().collect(),
            mean_lead_changes: lead_changes.mean(),
        })
    }
}

/// The duels that one side did not win, or those that it won.
#[derive(Clone, Default)]
struct Group {
    duels: u64,
    /// By step, the sum of the changes in its standing, so that a duel that has ended keeps its last value.
    changes: Vec<i64>,
    /// By the furthest that it fell behind.
    behind: [u64; TENTHS + 1],
}

impl Group {
    fn merge(&mut self, other: &Self) {
        self.duels += other.duels;
        self.changes.resize(self.changes.len().max(other.changes.len()), 0);
        self.changes.iter_mut().zip(&other.changes).for_each(|(mine, theirs)| *mine += theirs);
        self.behind.iter_mut().zip(other.behind).for_each(|(mine, theirs)| *mine += theirs);
    }

    fn at_least_behind(&self, tenths: usize) -> u64 {
        self.behind[tenths..].iter().sum()
    }
}

impl Counts {
    fn none(sides: usize) -> Self {
        Self {
            sides: vec![Default::default(); sides],
            lead_changes: Histogram::default(),
            lengths: Histogram::default(),
        }
    }

    fn play(experiment: &Experiment, matchup: &Matchup) -> Result<Self> {
        let (driver, none) = (&experiment.driver, || Self::none(matchup.outline().sides.len()));
        experiment.plan(1);
        let parts = driver.in_blocks(0..experiment.amount_for(matchup)?.most_needed(), none, |flow, duels| {
            matchup.seated.trace(driver, duels, &mut |standings, outcome| flow.add(standings, outcome));
        });
        let mut flow = none();
        for part in parts {
            let theirs = part.sides.iter().flatten();
            flow.sides.iter_mut().flatten().zip(theirs).for_each(|(mine, theirs)| mine.merge(theirs));
            flow.lead_changes.merge(&part.lead_changes);
            flow.lengths.merge(&part.lengths);
        }
        driver.go_on().map(|()| flow)
    }

    /// `standings` are by step, then side. The lead goes by the share of its start that a side has left.
    fn add(&mut self, standings: &[i32], outcome: Outcome) {
        let sides = self.sides.len();
        let (steps, start) = (standings.len() / sides, |side: usize| i64::from(standings[side].max(1)));
        let left = |step: usize, side: usize| i64::from(standings[step * sides + side]);
        let lead = |step, one, other| left(step, one) * start(other) - left(step, other) * start(one);
        // What the last step leaves is the result, and no longer a lead.
        let playing = 0..steps - 1;
        for (side, groups) in self.sides.iter_mut().enumerate() {
            let group = &mut groups[usize::from(outcome.winner() == Some(side))];
            group.duels += 1;
            group.changes.resize(group.changes.len().max(steps), 0);
            for step in 0..steps {
                group.changes[step] += left(step, side) - step.checked_sub(1).map_or(0, |before| left(before, side));
            }
            let tenths = |step, other| TENTHS as i64 * lead(step, other, side) / (start(side) * start(other));
            let deficits = playing.clone().flat_map(|step| (0..sides).map(move |other| tenths(step, other)));
            group.behind[deficits.max().unwrap_or(0).clamp(0, TENTHS as i64) as usize] += 1;
        }
        let is_ahead = |step, side| (0..sides).all(|other| other == side || lead(step, side, other) > 0);
        let leaders = playing.filter_map(|step| (0..sides).find(|side| is_ahead(step, *side))).chain(outcome.winner());
        let (mut last, mut changes) = (None, 0);
        leaders.for_each(|leader| changes += i32::from(last.replace(leader).is_some_and(|last| last != leader)));
        self.lead_changes.add(changes, 1);
        self.lengths.add(steps as i32 - 1, 1);
    }
}

#[cfg(test)]
mod tests;
