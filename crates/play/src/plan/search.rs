//! The search for a plan: prices propose lines, and play accepts them.

use super::fit::{self, Sample};
use super::playouts::Playouts;
use super::{Part, PlanLine, Rules};
use retort_language::Result;

/// How often the lines are played and fitted again, and how many of the latest rounds' decisions they are fitted to.
const ROUNDS: u64 = 3;
const KEPT_ROUNDS: usize = 3;
/// A round stores about this many values of facts, from at most so many duels.
const STORED_FACTS: f64 = 700_000.0;
const MOST_DUELS: u64 = 2_000;
/// The duels that show how many one stores.
const TRIAL_DUELS: u64 = 20;
/// The work of scoring one version by play, as the learners count it, and how many versions are scored.
const SCORING_WORK: f64 = 45_000_000.0;
const MOST_SCORED: usize = 24;
/// A line that gains this much by the prices is not doubted.
const SURE: f64 = 0.03;

/// Keeps the best of the versions that it is shown, all played on the same dice.
struct Selection<'a> {
    playouts: &'a Playouts<'a>,
    duels: u64,
    tried: Vec<Rules>,
    best: Rules,
    score: f64,
}

impl Selection<'_> {
    fn enter(&mut self, rules: Rules) -> Result<()> {
        if self.tried.len() >= MOST_SCORED || self.tried.contains(&rules) {
            return Ok(());
        }
        let score = self.playouts.score(&rules, 0..self.duels)? - rules.0.iter().flatten().map(fit::cost).sum::<f64>();
        if score > self.score {
            (self.best, self.score) = (rules.clone(), score);
        }
        self.tried.push(rules);
        Ok(())
    }

    /// Tries the best version without each doubtful line in turn, or else without each line's least useful clause.
    fn prune(&mut self, samples: &[Sample], whole_lines: bool) -> Result<()> {
        for (choice, list) in self.best.0.clone().into_iter().enumerate() {
            for rule in list {
                let (mut rules, sample) = (self.best.clone(), &samples[choice]);
                let list = &mut rules.0[choice];
                let Some(place) = list.iter().position(|it| *it == rule) else { continue };
                if whole_lines && sample.gain(list, place) < SURE {
                    list.remove(place);
                } else if !whole_lines && rule.clauses.len() > 1 {
                    sample.simplify(list, place);
                }
                self.enter(rules)?;
            }
        }
        Ok(())
    }
}

impl Playouts<'_> {
    /// The best rules that are found, and their words, for each kind of choice that came up. `effort` is a part of the
    /// usual work.
    pub fn distil(&self, effort: f64, most_lines: usize) -> Result<(Rules, Vec<Part>)> {
        if self.choices.is_empty() {
            return Ok(Default::default());
        }
        let (rules, samples) = search(self, effort, most_lines)?;
        let parts = self.choices.iter().zip(&rules.0).zip(&samples).filter(|(_, sample)| sample.came_up);
        let parts = parts.map(|((choice, list), sample)| {
            let lines = list.iter().map(|rule| choice.phrase(rule)).enumerate();
            let lines = lines.map(|(place, it)| PlanLine {
                text: it.text,
                says: it.says,
                gain: Some(sample.gain(list, place)),
            });
            Part { list: choice.list, lines: lines.collect(), otherwise: Some(choice.actions[0].phrase.says.clone()) }
        });
        let parts = parts.collect();
        Ok((rules, parts))
    }
}

/// The best rules that are found, with the decisions that they lead to.
fn search(playouts: &Playouts, effort: f64, most_lines: usize) -> Result<(Rules, Vec<Sample>)> {
    let stored = playouts.record(None, 0..TRIAL_DUELS)?.iter().map(Sample::size).sum::<usize>().max(1);
    let duels =
        ((SCORING_WORK * effort) as u64 / playouts.learnt.duel_work.max(1)).clamp(2 * TRIAL_DUELS, 10 * MOST_DUELS);
    let recorded = (TRIAL_DUELS as f64 * effort * STORED_FACTS / stored as f64) as u64;
    let (recorded, mut rounds) = (recorded.clamp(TRIAL_DUELS, MOST_DUELS.min(duels)), Vec::new());
    let mut record = |rules: Option<&Rules>| {
        let first = duels + rounds.len() as u64 * recorded;
        rounds.push(playouts.record(rules, first..first + recorded)?);
        Result::Ok(Sample::joined(&rounds[rounds.len().saturating_sub(KEPT_ROUNDS)..]))
    };

    let mut selection = Selection { playouts, duels, tried: Vec::new(), best: Rules::default(), score: f64::MIN };
    let mut latest = None;
    for _ in 0..ROUNDS {
        let rules = fit::fit(&record(latest.as_ref())?, latest.take(), most_lines);
        selection.enter(latest.insert(rules).clone())?;
    }
    let mut samples = record(Some(&selection.best))?;
    selection.prune(&samples, true)?;
    selection.prune(&samples, false)?;
    while selection.tried.len() < MOST_SCORED && selection.best.0.iter().flatten().count() < most_lines {
        let Some(rules) = fit::with_one_more(&mut samples, &selection.best) else { break };
        selection.enter(rules)?;
    }
    Ok((selection.best, samples))
}
