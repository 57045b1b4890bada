//! Playing many variants of one scenario, all on the same dice.

use crate::explained::Variants;
use crate::matchup::{LEARNER, Matchup};
use crate::scenario::Scenario;
use rayon::prelude::*;
use retort_engine::driver::{Amount, Driver, Played};
use retort_engine::game::Outcome;
use retort_engine::peers::{self, Peers};
use retort_engine::stats::{Endings, Paired, Tally, Z95};
use retort_language::keys::Setting;
use retort_language::{Error, Result};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// So many of a base's outcomes are kept for its variants. Past that, it is played again beside each.
const KEPT_OUTCOMES: u64 = 1 << 22;

/// Loading a variant moves the progress bar as far as this many duels.
pub const LOADING: u64 = 2_000;

/// A scenario, the dice and how many duels each variant gets.
#[derive(Clone)]
pub struct Experiment {
    pub scenario: Scenario,
    pub driver: Driver,
    pub amount: Amount,
    log: Arc<Mutex<Log>>,
}

/// What has been played in an experiment and in those made from it.
#[derive(Default)]
pub struct Log {
    pub duels: u64,
    /// In any one variant.
    pub most_duels: u64,
    pub engines: BTreeSet<&'static str>,
    pub why_scalar: Option<&'static str>,
    pub has_learners: bool,
}

/// A match-up that others are compared with.
pub struct Base {
    matchup: Matchup,
    /// Of its first so many duels.
    kept: Endings,
}

/// A base and a variant, played duel by duel. Their tallies are light.
#[derive(Serialize, Deserialize)]
pub struct Pair {
    pub paired: Paired,
    /// Only the duels whose outcomes the base did not have already.
    pub base: Played,
    pub variant: Played,
}

/// Checks a scenario with some settings. An error names them.
pub fn load(scenario: &Scenario, settings: &[Setting]) -> Result<Matchup> {
    let matchup = scenario.with(settings).and_then(|scenario| scenario.matchup());
    matchup.map_err(|error| if settings.is_empty() { error } else { error.within(format!("with {}", named(settings))) })
}

pub fn check_same_sides(base: &Matchup, variant: &Matchup) -> Result<()> {
    let [before, after] = [base, variant].map(|it| Vec::from_iter(it.outline().sides.iter().map(|side| &*side.key)));
    if before != after {
        let (before, after) = (before.join(", "), after.join(", "));
        return Err(Error::bad_input(format!("the sides must be the same to compare: {before} became {after}")));
    }
    Ok(())
}

/// Settings, for a sentence.
pub fn named(settings: &[Setting]) -> String {
    Vec::from_iter(settings.iter().map(Setting::to_string)).join(", ")
}

/// Maps in parallel, one item at a time. Of several errors, the first item's is given on any number of threads.
pub fn each<T: Send, U: Send>(items: Vec<T>, map: impl Fn(T) -> Result<U> + Sync + Send) -> Result<Vec<U>> {
    match Peers::current() {
        Some(peers) if peers::IS_PAGE => peers.deal(items, &map).into_iter().collect(),
        _ => each_group(items, map),
    }
}

/// The same on this worker's threads alone. Peers each take all the items in turn, and share the work inside each.
pub fn each_group<T: Send, U: Send>(items: Vec<T>, map: impl Fn(T) -> Result<U> + Sync + Send) -> Result<Vec<U>> {
    let slots = Vec::from_iter(items.into_iter().map(|item| (Mutex::new(Some(item)), Mutex::new(None))));
    in_parallel(slots.len(), &|place| {
        let item = slots[place].0.lock().ok().and_then(|mut item| item.take());
        *slots[place].1.lock().expect("each slot has one user") = item.map(&map);
    });
    slots.into_iter().filter_map(|(_, result)| result.into_inner().ok()?).collect()
}

/// Not generic, so that rayon's machinery is compiled once and not for each caller.
fn in_parallel(count: usize, work: &(dyn Fn(usize) + Sync)) {
    (0..count).into_par_iter().with_max_len(1).for_each(work);
}

impl Base {
    /// For one variant only: nothing is played beforehand.
    pub fn once(matchup: Matchup) -> Self {
        Self { matchup, kept: Endings::default() }
    }
}

impl Variants for Experiment {
    fn starting_from(&self, settings: &[Setting]) -> Result<Box<dyn Variants>> {
        Ok(Box::new(self.with(settings)?))
    }

    fn plan_heat(&self, variants: usize, part: u64) -> u64 {
        let duels = self.amount.most_needed().div_ceil(part);
        self.of(duels).plan(variants);
        duels
    }

    fn wins(&self, settings: &[Setting], side: usize, duels: u64) -> Result<u64> {
        let rate = self.of(duels).light().tally(&self.load(settings)?)?.win_rate(side);
        Ok((rate.value * duels as f64).round() as u64)
    }
}

impl Experiment {
    pub fn new(scenario: Scenario, driver: Driver, amount: Amount) -> Self {
        Self { scenario, driver, amount, log: Arc::default() }
    }

    /// The same with these settings made in the scenario.
    pub fn with(&self, settings: &[Setting]) -> Result<Self> {
        let mut scenario = self.scenario.with(settings)?;
        scenario.settle();
        Ok(Self { scenario, ..self.clone() })
    }

    /// The same with another count, which is fixed unless this one was left to the question.
    pub fn of(&self, duels: u64) -> Self {
        let amount = if let Amount::AtMost(_) = self.amount { Amount::AtMost(duels) } else { Amount::Duels(duels) };
        Self { amount, ..self.clone() }
    }

    /// The same where only who wins, after how many steps and from what start will be read.
    pub fn light(&self) -> Self {
        Self { driver: self.driver.light(), ..self.clone() }
    }

    /// The same on dice that nothing has been chosen on.
    pub fn fresh(&self) -> Self {
        Self { driver: self.driver.fresh(1), ..self.clone() }
    }

    pub fn log(&self) -> MutexGuard<'_, Log> {
        self.log.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn note(&self, played: &Played) {
        let (mut log, duels) = (self.log(), played.tally.duels());
        log.duels += duels;
        log.most_duels = log.most_duels.max(duels);
        log.has_learners |= played.engines.contains(LEARNER);
        log.engines.extend(&played.engines);
        log.why_scalar = log.why_scalar.max(played.why_scalar);
    }

    /// Makes room on the progress bar for this many more variants.
    pub fn plan(&self, variants: usize) {
        self.driver.progress.expect((self.amount.most_needed() + LOADING).saturating_mul(variants as u64));
    }

    pub fn load(&self, settings: &[Setting]) -> Result<Matchup> {
        load(&self.scenario, settings)
    }

    /// Gives what finished, even if it is stopped.
    pub fn run(&self, matchup: &Matchup) -> Played {
        self.driver.progress.did(LOADING);
        let played = self.driver.run(matchup, self.amount);
        self.note(&played);
        played
    }

    pub fn tally(&self, matchup: &Matchup) -> Result<Tally> {
        let played = self.run(matchup);
        self.driver.go_on().map(|()| played.tally)
    }

    /// Plays a match-up once, for several variants to be compared with.
    pub fn base(&self, matchup: Matchup) -> Result<Base> {
        self.driver.progress.did(LOADING);
        let duels = self.light().amount_for(&matchup)?.goals().next().unwrap_or(0).min(KEPT_OUTCOMES);
        let start = || (Played::none(&matchup), Vec::new());
        let parts = self.driver.in_blocks(0..duels, start, |(played, blocks), duels| {
            blocks.push((duels.start, self.outcomes(played, &matchup, duels)));
        });
        self.driver.go_on()?;
        parts.iter().for_each(|(played, _)| self.note(played));
        let (mut blocks, mut kept) =
            (Vec::from_iter(parts.into_iter().flat_map(|(_, blocks)| blocks)), Endings::default());
        blocks.sort_unstable_by_key(|(first, _)| *first);
        for (_, block) in blocks {
            kept.outcomes.extend(block.outcomes);
            kept.lucks.extend(block.lucks);
            kept.error = block.error;
        }
        Ok(Base { matchup, kept })
    }

    /// Trains the `skilled` that variants start from. Left to the first variant, it would have only one thread.
    pub fn train_base(&self) -> Result<()> {
        self.scenario.base_learner().inspect(|base_learner| drop(base_learner(&self.driver)));
        self.driver.go_on()
    }

    /// What its amount comes to for a match-up, whose learners it trains.
    pub fn amount_for(&self, matchup: &Matchup) -> Result<Amount> {
        self.driver.prepare(matchup, self.amount)
    }

    fn outcomes(&self, played: &mut Played, matchup: &Matchup, duels: Range<u64>) -> Endings {
        let mut outcomes = vec![Outcome::Unfinished; (duels.end - duels.start) as usize];
        let lucks = played.play(&self.driver.light(), matchup, duels, Some(&mut outcomes));
        Endings { outcomes, lucks, error: played.tally.error }
    }

    /// Plays a variant on its base's dice. `--precision` applies to the differences.
    pub fn pair(&self, base: &Base, variant: &Matchup) -> Result<Pair> {
        check_same_sides(&base.matchup, variant)?;
        self.driver.progress.did(LOADING);
        // A base with learners sets the count, so that it has one figure beside all its variants. A base without has
        // no luck taken off, so it needs more.
        let amount = match (self.light().amount_for(&base.matchup)?, self.light().amount_for(variant)?) {
            (Amount::AtMost(most), Amount::Duels(few)) => Amount::Duels(most.min(8 * few)),
            (of_base, _) => of_base,
        };
        let sides = variant.outline().sides.len();
        let start =
            || Pair { paired: Paired::new(sides), base: Played::none(&base.matchup), variant: Played::none(variant) };
        let play = |pair: &mut Pair, duels: Range<u64>| {
            let after = self.outcomes(&mut pair.variant, variant, duels.clone());
            if duels.end <= base.kept.outcomes.len() as u64 {
                pair.paired.add_all(&base.kept, duels.start as usize, &after);
            } else {
                pair.paired.add_all(&self.outcomes(&mut pair.base, &base.matchup, duels), 0, &after);
            }
        };
        let mut pair = start();
        for goal in amount.goals() {
            for part in peers::split(pair.paired.duels()..goal, &|duels| self.driver.in_blocks(duels, start, play)) {
                pair.paired.merge(&part.paired);
                pair.base.merge(&part.base);
                pair.variant.merge(&part.variant);
            }
            self.driver.go_on()?;
            if amount.is_met_by((0..sides).map(|side| pair.paired.sampled_difference(side, Z95))) {
                break;
            }
        }
        self.note(&pair.base);
        self.note(&pair.variant);
        Ok(pair)
    }
}
