//! Training a network on a match-up. In each round, the practice duels go on with the network as it stands, while it
//! is fitted to the last round's examples. Nothing is shared within a round, so any threads give the same bits.

use super::Seats;
use super::fit::{Examples, Fitted, Fitter};
use super::player::Player;
use super::practice::Practice;
use super::quantised::Quantised;
use super::strategy::{Strategy, Trained, Values};
use crate::state::Position;
use rayon::prelude::*;
use retort_engine::dice::{Seed, Seeded};
use retort_engine::driver::Driver;
use std::sync::Arc;

/// How many duels are in hand, and how far each goes in a round: in moves and rolls, and in work.
const DUELS: u64 = 16;
const STEPS: usize = 32;
const STEP_WORK: u64 = 100_000;
/// A game whose duels are short is small, and its schedule ends early, after so many times its duels.
const MOST_DUELS: f64 = 2.5;
/// The network's residual is measured over so many rounds.
const PROBE_ROUNDS: usize = 12;
/// The first so many rounds take smaller steps, while the sizes of the gradients are being found.
const WARM_UP: f32 = 10.0;
/// The work of making one row for play.
const TABLE_WORK: u64 = 10;
/// The progress bar moves one duel for so much work.
const WORK_A_DUEL: u64 = 10_000;

/// How long to train for, and how large the first steps are.
#[derive(Clone, Copy)]
pub(super) struct Schedule {
    pub work: u64,
    /// It goes on, for up to `longest` times its work, if it has yet to finish so many duels.
    pub duels: u64,
    pub longest: f64,
    pub rate: f32,
}

pub(super) struct Trainer<'a> {
    pub starts: &'a [Position],
    /// As in a [`Strategy`].
    pub seats: Seats,
    pub rival: Option<(Arc<Strategy>, Seats)>,
    pub driver: &'a Driver,
}

impl Trainer<'_> {
    pub fn strategy(&self, fitted: &Fitted) -> Strategy {
        Strategy::new(Values::Network(Quantised::of(&fitted.network)), self.seats, self.rival.clone())
    }

    fn practices(&self, seed: Seed) -> Vec<Practice> {
        (0..DUELS).map(|number| Practice::new(self.starts, seed, number)).collect()
    }

    /// Gives the work done.
    fn play_on(&self, practice: &mut Practice, strategy: &Strategy) -> u64 {
        let mut player = Player::new(self.starts[0].outline(), strategy);
        practice.play_on(&mut player, self.starts, STEPS, STEP_WORK);
        player.work
    }

    /// As [`Trained::residual`]. The same network on the same rules gives the very same number.
    pub fn residual(&self, fitted: &Fitted) -> f64 {
        let (strategy, mut squares, mut count) = (self.strategy(fitted), 0.0, 0);
        for mut practice in self.practices(self.driver.seed.for_learning(1)) {
            for _ in 0..PROBE_ROUNDS {
                self.play_on(&mut practice, &strategy);
                count += practice.examples.each.len();
            }
            squares += practice.squares;
        }
        (squares / count.max(1) as f64).sqrt()
    }

    /// Goes on from a network, or starts a new one. It is `None` if it is stopped.
    pub fn train(&self, from: Option<&Trained>, schedule: Schedule) -> Option<Trained> {
        let fitted = from.map_or_else(|| Fitted::new(self.starts[0].outline().sides.len()), |from| from.fitted.clone());
        let seed = self.driver.seed.for_learning(0);
        let (mut fitter, mut practices) = (Fitter::new(fitted, Seeded::new(seed, DUELS)), self.practices(seed));
        self.driver.progress.expect_more(schedule.work / WORK_A_DUEL);
        // A thread of the pool has been given one variant among many. If it shared its work, it could take up another
        // variant while it waited, and that one might be waiting for this.
        match rayon::current_thread_index() {
            Some(_) => self.play_rounds(&mut fitter, &mut practices, schedule, false),
            None => rayon::scope(|_| self.play_rounds(&mut fitter, &mut practices, schedule, true)),
        }
        let duels = from.map_or(0, |from| from.duels) + practices.iter().map(|it| it.duels).sum::<u64>();
        let fitted = Some(fitter.fitted).filter(|_| !self.driver.is_stopped())?;
        Some(Trained { residual: self.residual(&fitted), fitted, duels })
    }

    /// The steps shrink to nothing as the schedule runs out.
    fn play_rounds(&self, fitter: &mut Fitter, practices: &mut [Practice], schedule: Schedule, is_shared: bool) {
        let (mut examples, mut work, mut progress) =
            (Vec::from_iter(practices.iter().map(|_| Examples::default())), 0, 0.0);
        for round in 0.. {
            if progress >= 1.0 || self.driver.is_stopped() {
                break;
            }
            let table = Quantised::of(&fitter.fitted.network);
            work += TABLE_WORK * table.rows.len() as u64;
            let strategy = Strategy::new(Values::Network(table), self.seats, self.rival.clone());
            let rate = schedule.rate * (round as f32 / WARM_UP).min(1.0) * (1.0 - progress as f32);
            let mut fit = || if round == 0 { 0 } else { fitter.fit(&examples, rate) };
            let play = |practice: &mut Practice| self.play_on(practice, &strategy);
            let (fitting, playing): (u64, u64) = match is_shared {
                true => rayon::join(fit, || practices.par_iter_mut().with_max_len(1).map(play).sum()),
                false => (fit(), practices.iter_mut().map(play).sum()),
            };
            examples.iter_mut().zip(&mut *practices).for_each(|(old, new)| std::mem::swap(old, &mut new.examples));
            work += fitting + playing;
            let (by_work, duels) =
                (work as f64 / schedule.work as f64, practices.iter().map(|it| it.duels).sum::<u64>());
            let by_duels = duels as f64 / schedule.duels as f64;
            let now = by_duels.clamp(by_work / schedule.longest, by_work).max(by_duels / MOST_DUELS).min(1.0);
            let shown = |progress: f64| (progress * (schedule.work / WORK_A_DUEL) as f64) as u64;
            self.driver.progress.did(shown(now) - shown(std::mem::replace(&mut progress, now)));
        }
    }
}
