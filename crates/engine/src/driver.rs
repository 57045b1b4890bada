//! Plays blocks of duels on every thread, until there are enough or it is told to stop.

use crate::block::{Block, Engine, OnLanes};
use crate::dice::Seed;
use crate::game::{Outcome, Outline};
use crate::peers;
use crate::progress::Progress;
use crate::stats::{Estimate, Luck, Tally, Z95, clopper_pearson};
use rayon::prelude::*;
use retort_language::{Error, Result};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

pub const DEFAULT_SEED: u64 = 1;
pub const DEFAULT_DUELS: u64 = 1_000_000;
/// `--precision` plays at least the first of these, and at most the last.
pub const PRECISION_DUELS: Range<u64> = 10_000..1_000_000_000;

/// Blocks grow until they take this long, so that Ctrl-C is prompt at any speed. Results do not depend on their size.
const BLOCK_TIME: Duration = Duration::from_millis(40);
const FIRST_BLOCK: u64 = 32;
const LARGEST_BLOCK: u64 = 1 << 17;

/// Where learners play, the usual count is what so much work pays for, in units of about 2 ns of one core: for a plain
/// count, and for one with the luck taken off, which needs far fewer duels but takes about twice the work for each.
const PLAIN_WORK: u64 = 700_000_000;
const LUCKLESS_WORK: u64 = 80_000_000;
/// A plain count may take up to three times its work to reach the first of these. None is less than the second.
const ENOUGH_DUELS: u64 = 50_000;
const FEWEST_DUELS: u64 = 100;

/// How many duels to play.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Amount {
    Duels(u64),
    /// So many, or fewer where learners play.
    AtMost(u64),
    /// Until the dice's part of every side's 95% interval is within this share either way.
    Precision(f64),
}

/// A match-up whose rules are hidden. It takes one virtual call a block.
pub trait Plays: Sync {
    fn outline(&self) -> &Outline;
    /// Trains its learners, if it has any, and gives the work that one of their duels takes.
    fn prepare(&self, driver: &Driver) -> Result<Option<u64>>;
    /// Plays a block once it is prepared, on the scalar engine if lanes cannot.
    fn play(&self, driver: &Driver, block: &mut Block) -> OnLanes;
}

#[derive(Clone)]
pub struct Driver {
    pub seed: Seed,
    pub engine: Engine,
    /// As [`Block::is_light`].
    pub is_light: bool,
    /// Where learners play, each roll's luck is measured, and win rates are estimated with it taken off.
    pub takes_luck_off: bool,
    /// Learners are trained briefly. That is ready sooner, and its intervals are wider.
    pub is_rough: bool,
    /// Learners are trained even where the game could be solved, so that the two can be compared.
    pub is_unsolved: bool,
    /// Whoever plans the work says how much to expect.
    pub progress: Arc<dyn Progress>,
    pub stop: Arc<AtomicBool>,
}

/// Only the command says which engines played, so those are not sent between [`peers`].
#[derive(Serialize, Deserialize)]
pub struct Played {
    pub tally: Tally,
    #[serde(skip)]
    pub engines: BTreeSet<&'static str>,
    /// Why lanes were not used, unless that was asked for.
    #[serde(skip)]
    pub why_scalar: Option<&'static str>,
    /// It was stopped early. The duels played are still the first so many.
    pub is_partial: bool,
}

impl Driver {
    /// A driver that nobody watches or interrupts.
    pub fn new(seed: u64) -> Self {
        let seed = Seed::new(seed);
        Self {
            seed,
            engine: Engine::Auto,
            is_light: false,
            takes_luck_off: false,
            is_rough: false,
            is_unsolved: false,
            progress: Arc::new(()),
            stop: Arc::default(),
        }
    }

    pub fn light(&self) -> Self {
        Self { is_light: true, takes_luck_off: true, ..self.clone() }
    }

    /// The same driver on dice that nothing has yet been chosen on.
    pub fn fresh(&self, purpose: u64) -> Self {
        Self { seed: self.seed.fresh(purpose), ..self.clone() }
    }

    pub fn is_stopped(&self) -> bool {
        self.stop.load(Relaxed)
    }

    /// Fails once it has been told to stop.
    pub fn go_on(&self) -> Result<()> {
        if self.is_stopped() { Err(Error::interrupted()) } else { Ok(()) }
    }

    /// Trains a match-up's learners, and settles what an amount comes to for it.
    pub fn prepare(&self, matchup: &dyn Plays, amount: Amount) -> Result<Amount> {
        // Training fails only by being stopped.
        let work = peers::by_owner(|| matchup.prepare(self).map_err(drop)).map_err(|()| Error::interrupted())?;
        let (Some(work), Amount::AtMost(most)) = (work, amount) else { return Ok(amount) };
        let duels = match self.takes_luck_off {
            true => LUCKLESS_WORK / work,
            false => (PLAIN_WORK / work).max(ENOUGH_DUELS.min(3 * PLAIN_WORK / work)),
        };
        let round = 10_u64.pow(duels.max(FEWEST_DUELS).ilog10());
        Ok(Amount::Duels(most.min(duels.max(FEWEST_DUELS) / round * round)))
    }

    /// Plays, and gives what finished even if it is stopped.
    pub fn run(&self, matchup: &dyn Plays, amount: Amount) -> Played {
        let (mut played, mut done) = (Played::none(matchup), 0);
        let Ok(amount) = self.prepare(matchup, amount) else { return Played { is_partial: true, ..played } };
        for goal in amount.goals() {
            let each = |played: &mut Played, duels| drop(played.play(self, matchup, duels, None));
            for part in peers::split(done..goal, &|duels| self.in_blocks(duels, || Played::none(matchup), each)) {
                played.merge(&part);
            }
            done = played.tally.duels();
            played.is_partial = done < goal;
            let rates = (0..matchup.outline().sides.len()).map(|side| played.tally.sampled_rate(side, Z95));
            if played.is_partial || amount.is_met_by(rates) {
                break;
            }
        }
        played
    }

    /// Plays, for an answer that is no use unless it is whole.
    pub fn tally(&self, matchup: &dyn Plays, amount: Amount) -> Result<Tally> {
        let played = self.run(matchup, amount);
        if played.is_partial { Err(Error::interrupted()) } else { Ok(played.tally) }
    }

    /// Shares `duels` among the threads. Each keeps a state of its own; all are returned, in no fixed order.
    pub fn in_blocks<T: Send>(
        &self,
        duels: Range<u64>,
        start: impl Fn() -> T + Sync,
        play: impl Fn(&mut T, Range<u64>) + Sync,
    ) -> Vec<T> {
        let threads = rayon::current_num_threads() as u64;
        let next = AtomicU64::new(duels.start);
        let work = |_| {
            let (mut state, mut size) = (None, FIRST_BLOCK);
            while !self.is_stopped() {
                let first = next.fetch_add(size, Relaxed);
                if first >= duels.end {
                    break;
                }
                let (began, end) = (self.progress.elapsed(), duels.end.min(first + size));
                play(state.get_or_insert_with(&start), first..end);
                self.progress.did(end - first);
                // Smaller blocks towards the end let the threads finish together.
                let fair_share = ((duels.end - end) / threads).max(LARGEST_BLOCK / 16);
                let in_time = BLOCK_TIME.div_duration_f64(self.progress.elapsed().saturating_sub(began)) * size as f64;
                // One slow block may only have been kept waiting, so sizes fall gently.
                size = (in_time as u64).max(size / 2).clamp(1, LARGEST_BLOCK.min(fair_share).min(size * 16));
            }
            state
        };
        (0..threads).into_par_iter().filter_map(work).collect()
    }
}

impl Amount {
    pub const USUAL: Self = Self::AtMost(DEFAULT_DUELS);

    /// The counts at which to look. They are fixed, so stopping does not depend on threads or on luck in timing.
    pub fn goals(self) -> impl Iterator<Item = u64> {
        let (first, last) = match self {
            Self::Duels(duels) | Self::AtMost(duels) => (duels, duels),
            Self::Precision(_) => (PRECISION_DUELS.start, PRECISION_DUELS.end),
        };
        std::iter::successors(Some(first), move |goal| (*goal < last).then(|| last.min(goal + goal / 10_000 * 1_000)))
    }

    /// How many duels an even match would take, for the progress bar.
    pub fn most_needed(self) -> u64 {
        let is_enough = |duels: &u64| self.is_met_by([clopper_pearson(duels / 2, *duels, Z95)].into_iter());
        self.goals().find(is_enough).unwrap_or(PRECISION_DUELS.end)
    }

    pub fn is_met_by(self, mut estimates: impl Iterator<Item = Estimate>) -> bool {
        match self {
            Self::Duels(_) | Self::AtMost(_) => true,
            Self::Precision(within) => estimates.all(|it| (it.high - it.value).max(it.value - it.low) <= within),
        }
    }
}

impl Played {
    pub fn none(matchup: &dyn Plays) -> Self {
        Self { tally: Tally::new(matchup.outline()), engines: BTreeSet::new(), why_scalar: None, is_partial: false }
    }

    /// Adds one block of a match-up that is prepared. `outcomes`, if given, gets each duel's own; and then the result is
    /// as [`Block::lucks`].
    pub fn play(
        &mut self,
        driver: &Driver,
        matchup: &dyn Plays,
        duels: Range<u64>,
        outcomes: Option<&mut [Outcome]>,
    ) -> Vec<Luck> {
        let (&Driver { seed, engine, is_light, takes_luck_off, .. }, tally) = (driver, &mut self.tally);
        let mut block = Block { seed, duels, engine, is_light, takes_luck_off, tally, outcomes, lucks: Vec::new() };
        let (lanes, lucks) = (matchup.play(driver, &mut block), block.lucks);
        self.engines.insert(lanes.unwrap_or("scalar"));
        self.why_scalar = self.why_scalar.max(lanes.err().filter(|_| engine != Engine::Scalar));
        lucks
    }

    pub fn merge(&mut self, other: &Self) {
        self.tally.merge(&other.tally);
        self.engines.extend(&other.engines);
        self.why_scalar = self.why_scalar.max(other.why_scalar);
    }
}
