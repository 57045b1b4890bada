//! How far learners may be from best play, and how much work their duels take.

use super::{Learnt, Players};
use crate::state::{Observer, Position};
use retort_engine::dice::Seeded;
use retort_engine::driver::Driver;
use retort_engine::game::Next;
use retort_engine::stats::PlayError;

/// A win rate's standard error has two parts. One goes with the root of the regret, as mistakes on the two sides mostly
/// cancel. The other falls with the practice duels played, for what is learnt too thinly fools the deeper look too.
/// `docs/skilled.md` has the cases that these rest on.
const BY_REGRET: f64 = 0.026;
const BY_PRACTICE: f64 = 40.0;
/// With this much error the learner is keeping to the default script, which is seldom twice as far from best play.
const MOST_ERROR: f64 = 0.1;
/// The error of any other figure, in its standard deviations, over the root of the regret.
const OTHER_BY_REGRET: f64 = 0.7;
/// Among three sides or more, equally strong learners settle on different rivals to pick on, and regret does not show it.
const AMONG_MANY: f64 = 0.05;
const MOST_DUELS: u64 = 2_000;
/// The work of a move or a roll, beside that of choosing.
const STEP_WORK: u64 = 40;

/// Plays some duels, and at each decision asks what a look one roll deeper would gain over the move that is taken.
/// The sum of those gains over a duel is the learners' regret. Best play has none.
pub(super) fn appraise(starts: &[Position], learnt: &mut Learnt, work: u64, driver: &Driver) {
    let outline = starts[0].outline();
    let (mut players, mut critics) = (Players::new(outline, learnt), Players::new(outline, learnt));
    let (mut duels, mut steps, mut decisions, mut looked, mut gains) = (0, 0, 0_u64, 0_u64, 0.0);
    while duels < MOST_DUELS && players.work() + critics.work() + STEP_WORK * steps < work && !driver.is_stopped() {
        let mut at = starts[duels as usize % starts.len()].clone();
        let mut dice = Seeded::new(driver.seed.for_learning(2), duels);
        loop {
            if let Next::Decision(side) = at.next() {
                let has_time = critics.work() < work;
                if let Some(critic) = critics.deciding(&at, side).filter(|it| !it.strategy.is_exact()) {
                    decisions += 1;
                    if has_time {
                        (looked, gains) = (looked + 1, gains + critic.regret(&at, side));
                    }
                }
            }
            if players.advance(&mut at, &mut dice, &mut Observer::Nobody).is_some() {
                break;
            }
            steps += 1;
        }
        duels += 1;
    }
    let (duels, looked) = (duels.max(1), looked.max(1) as f64);
    let regret = gains / looked * decisions as f64 / duels as f64;
    let duel_work = (players.work() + STEP_WORK * steps) / duels;
    let practised = learnt.learners.iter().filter_map(|(it, _)| Some(it.trained.as_ref()?.duels)).min();
    learnt.error = practised.map_or(PlayError::default(), |practised| error(regret, practised, outline.sides.len()));
    learnt.duel_work = duel_work.max(1);
}

fn error(regret: f64, practised: u64, sides: usize) -> PlayError {
    let (regret, thinness) = (regret.max(0.0), BY_PRACTICE / practised.max(1) as f64);
    let rivalry = if sides > 2 { AMONG_MANY } else { 0.0 };
    let rate = (BY_REGRET * BY_REGRET * regret + thinness * thinness + rivalry * rivalry).sqrt().min(MOST_ERROR);
    PlayError { rate, other: (OTHER_BY_REGRET * regret.sqrt()).max(2.0 * rate).min(0.5) }
}
