//! Which learners a match-up gets, and how long each is trained. Each is made once for a seed, when first needed.

use super::appraise::appraise;
use super::network::Network;
use super::strategy::{Exact, Trained, Values};
use super::train::{Schedule, Trainer};
use super::{Learnt, Seats, Strategy};
use crate::state::Position;
use retort_engine::dice::Seed;
use retort_engine::driver::Driver;
use retort_engine::game::Side;
use std::sync::{Arc, Mutex, PoisonError};

/// Work is a count, so results never depend on the clock. This much is about 2 s of one core.
const FULL: Schedule = Schedule { work: 1_000_000_000, duels: 28_000, longest: 2.0, rate: 0.006 };
/// The part of that which a variant gets, and the size of its first steps: next to its base, and far from it.
const NEAR: (f64, f32) = (0.07, 0.002);
const FAR: (f64, f32) = (0.3, 0.006);
/// A variant is far if its base's network has so many times its own residual there. It then starts afresh.
const FAR_RESIDUAL: f64 = 4.0;
/// Next to its base, a variant counts this part of the base's practice duels as its own.
const CARRIED_OVER: f64 = 0.35;
/// A move must look better than the default script's by the first of these, and by the square of the second over the
/// practice duels. So a large cast, which gets few, keeps to the script unless it sees a clear gain.
const MARGIN: (f64, f64) = (1e-4, 30.0);
/// A rough answer gets this part of the work, and appraising the learners this part of their schedule.
const ROUGH: u64 = 8;
const APPRAISAL: u64 = 25;
/// The learners of so many seeds are kept.
const SEEDS: usize = 4;

/// Gives the `skilled` that a variant's can start from, or `None` if it is stopped.
pub type BaseLearner = dyn Fn(&Driver) -> Option<Arc<Strategy>> + Send + Sync;

/// What has been learnt of one scenario.
#[derive(Default)]
pub struct Training {
    /// The scenario that it is a variant of.
    base: Option<Arc<BaseLearner>>,
    skilled: BySeed<Strategy>,
    learnt: BySeed<Learnt>,
}

/// A match-up to be learnt.
pub struct Task<'a> {
    pub starts: &'a [Position],
    pub driver: &'a Driver,
    /// Solves it, if that is quick, with these sides at their best and the others played by these learners.
    pub solve: &'a dyn Fn(Seats, &Learnt) -> Option<Exact>,
}

/// By the seed, and whether the work was rough.
type BySeed<T> = Mutex<Vec<((Seed, bool), Arc<T>)>>;

/// What was made for the driver's seed, or else is made now. Whoever else asks meanwhile waits for it.
fn cached<T>(all: &BySeed<T>, driver: &Driver, make: impl FnOnce() -> Option<Arc<T>>) -> Option<Arc<T>> {
    let (key, mut all) =
        ((driver.seed.for_learning(0), driver.is_rough), all.lock().unwrap_or_else(PoisonError::into_inner));
    if let Some((_, made)) = all.iter().find(|(its, _)| *its == key) {
        return Some(made.clone());
    }
    let made = make()?;
    all.truncate(SEEDS - 1);
    all.insert(0, (key, made.clone()));
    Some(made)
}

impl Training {
    pub fn of_variant(base: Option<Arc<BaseLearner>>) -> Self {
        Self { base, ..Self::default() }
    }

    /// The strong player against itself, whatever the policies at the table.
    pub fn skilled(&self, task: &Task) -> Option<Arc<Strategy>> {
        cached(&self.skilled, task.driver, || {
            let everyone = Seats::all(task.sides());
            match &self.base {
                Some(base) => task.adapted(&base(task.driver)?, everyone),
                None => task.solved(everyone, None).or_else(|| task.trained(task.trainer(everyone, None), None, FULL)),
            }
        })
    }

    /// The learners that the match-up seats.
    pub fn learnt(&self, task: &Task) -> Option<Arc<Learnt>> {
        cached(&self.learnt, task.driver, || {
            let schedule = if self.base.is_some() { schedule(1.0) } else { FULL };
            task.seat(self.skilled(task)?, Seats::NONE, schedule).map(Arc::new)
        })
    }
}

/// A variant's schedule, by how far it is from its base: 0 is next to it, and 1 is far.
fn schedule(distance: f64) -> Schedule {
    let (share, rate) = (NEAR.0 + distance * (FAR.0 - NEAR.0), NEAR.1 + distance as f32 * (FAR.1 - NEAR.1));
    Schedule {
        work: (FULL.work as f64 * share) as u64,
        duels: (FULL.duels as f64 * share) as u64,
        longest: 1.0 + distance,
        rate,
    }
}

impl Task<'_> {
    fn sides(&self) -> &[Side] {
        &self.starts[0].outline().sides
    }

    fn allowed(&self, work: u64) -> u64 {
        if self.driver.is_rough { work / ROUGH } else { work }
    }

    fn trainer(&self, seats: Seats, rival: Option<(Arc<Strategy>, Seats)>) -> Trainer<'_> {
        Trainer { starts: self.starts, seats, rival, driver: self.driver }
    }

    fn solved(&self, seats: Seats, rival: Option<(Arc<Strategy>, Seats)>) -> Option<Arc<Strategy>> {
        if self.driver.is_unsolved {
            return None;
        }
        let exact = (self.solve)(seats, &Learnt { learners: Vec::from_iter(rival.clone()), ..Learnt::default() })?;
        Some(Arc::new(Strategy::new(Values::Exact(exact), seats, rival)))
    }

    fn trained(&self, trainer: Trainer, from: Option<&Trained>, schedule: Schedule) -> Option<Arc<Strategy>> {
        let (work, duels) = (self.allowed(schedule.work), self.allowed(schedule.duels));
        let trained = trainer.train(from, Schedule { work, duels, ..schedule })?;
        let doubt = MARGIN.1 / trained.duels.max(1) as f64;
        let plain = trainer.strategy(&trained.fitted);
        Some(Arc::new(Strategy { margin: MARGIN.0 + doubt * doubt, trained: Some(trained), ..plain }))
    }

    /// A variant's `skilled`. It trains for longer the more its base's network is at a loss here.
    pub(crate) fn adapted(&self, base: &Arc<Strategy>, seats: Seats) -> Option<Arc<Strategy>> {
        let (outputs, trainer) = (Network::outputs_for(self.sides().len()), self.trainer(seats, None));
        if let Some(from) = base.trained.as_ref().filter(|it| it.fitted.network.outputs == outputs) {
            let residual = trainer.residual(&from.fitted);
            let distance = ((residual / from.residual - 1.0) / (FAR_RESIDUAL - 1.0)).max(0.0);
            if residual == from.residual {
                return Some(base.clone());
            } else if distance < 1.0 {
                let duels = (from.duels as f64 * CARRIED_OVER * (1.0 - distance)) as u64;
                return self.trained(trainer, Some(&Trained { duels, ..from.clone() }), schedule(distance));
            }
        }
        self.solved(seats, None).or_else(|| self.trained(trainer, None, schedule(1.0)))
    }

    /// The same player as `skilled` in these seats, trained against whoever is in the others, and looking a roll deeper.
    fn expert(&self, skilled: &Arc<Strategy>, seats: Seats, schedule: Schedule) -> Option<Arc<Strategy>> {
        let rivals = Seats::of(self.sides(), |side| side.is_skilled).without(seats);
        let rival = (rivals != Seats::NONE).then(|| (skilled.clone(), rivals));
        let schedule = if skilled.is_exact() { schedule } else { Schedule { rate: NEAR.1, ..schedule } };
        self.solved(seats, rival.clone()).or_else(|| {
            let trained = self.trained(self.trainer(seats, rival), skilled.trained.as_ref(), schedule)?;
            Some(Arc::new(Strategy { rolls: 1, ..Arc::into_inner(trained)? }))
        })
    }

    /// The match-up's learners, with `expert` in those of the `best` seats that are not wholly skilled.
    fn seat(&self, skilled: Arc<Strategy>, best: Seats, schedule: Schedule) -> Option<Learnt> {
        let sides = self.sides();
        let wholly_skilled = Seats::of(sides, |side| side.is_skilled && side.lines.is_empty());
        let experts = Seats::of(sides, |side| side.is_expert).and(best.without(wholly_skilled));
        let learners = vec![(skilled.clone(), Seats::of(sides, |side| side.is_skilled))];
        let mut learnt = Learnt { learners, ..Learnt::default() }.without(experts);
        if experts != Seats::NONE {
            learnt.learners.insert(0, (self.expert(&skilled, experts, schedule)?, experts));
        }
        appraise(self.starts, &mut learnt, self.allowed(schedule.work / APPRAISAL), self.driver);
        Some(learnt).filter(|_| !self.driver.is_stopped())
    }

    /// The same where the starts are not the match-up's own, which `skilled` was learnt from.
    pub fn seat_elsewhere(&self, skilled: &Arc<Strategy>, best: Seats) -> Option<Learnt> {
        self.seat(self.adapted(skilled, Seats::all(self.sides()))?, best, schedule(1.0))
    }
}
