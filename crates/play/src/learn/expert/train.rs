//! Learning what positions are worth, by temporal differences over duels of the match-up itself.

use super::net::{Fitter, Net};
use super::{Depth, Expert, Features, Thinker};
use crate::learn::score;
use crate::learn::skilled::Skilled;
use crate::learn::{Learnable, Seats};
use retort_engine::dice::{Dice, Seed, Seeded};
use retort_engine::driver::Driver;
use retort_engine::game::Next;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// The net is fitted after each lesson of this many positions, in batches of this many.
const LESSON: usize = 1_024;
const BATCH: usize = 64;
/// The size of the first steps of fitting. It falls to 0 as the work is done.
const RATE: f32 = 0.006;
/// How much of a position's target comes from what followed the next position, and not from the net's opinion of it.
const CARRY: f32 = 0.5;
/// It explores moves that look up to this much worse than the best, and at this share of decisions any move.
const NOISE: f32 = 0.05;
const WILD: f64 = 0.08;
/// Where a duel has more choices than this, it explores less at each: a long fight that is all blunders is always lost,
/// and teaches nothing.
const SHORT_DUEL: f64 = 20.0;
/// The rules' own work on a decision or roll, in features.
const WORK_A_MOVE: u64 = 16;

/// Whom an expert plays and plays against, on which dice it learns, and for how long.
pub struct Schooling {
    pub seats: Seats,
    pub rivals: Option<Arc<Skilled>>,
    pub seed: Seed,
    /// In features read.
    pub work: u64,
    /// The same, as the progress bar counts it.
    pub duels: u64,
}

/// Prepares an expert on duels that go from any of `starts`, unless it is stopped.
pub fn train<G: Learnable>(game: &G, starts: &[G::Position], schooling: Schooling, driver: &Driver) -> Option<Expert> {
    let Schooling { seats, rivals, seed, work: all_work, duels } = schooling;
    let sides = game.outline().sides.len();
    let (mut dice, mut features) = (Seeded::new(seed, 0), Features::default());
    features.read(game, &starts[0]);
    let outputs = if sides == 2 { 1 } else { sides };
    let mut expert =
        Expert { net: Net::new(features.count(), outputs, &mut dice), seats, rivals, is_head_to_head: sides == 2 };
    let mut fitter = Fitter::new(&expert.net);
    let mut pupil = Pupil::<G> { at: starts[0].clone(), starts, dice, choices: 0, duels: 1 };
    let (mut work, mut lessons, mut told) = (0, 0, 0);
    // A seat that is never given a choice has nothing to learn.
    while work < all_work && (pupil.choices > 0 || lessons < 32) {
        let mut lesson = Lesson { outputs, ..Lesson::default() };
        work += pupil.play(game, &expert, &mut lesson, &driver.stop)?;
        let mut order: Vec<usize> = (0..lesson.examples.len()).collect();
        (1..order.len()).for_each(|place| order.swap(place, pupil.dice.pick(0, place + 1)));
        for batch in order.chunks(BATCH) {
            for &example in batch {
                let inputs = &lesson.inputs[lesson.examples[example].clone()];
                fitter.show(&expert.net, inputs, &lesson.targets[example * outputs..][..outputs]);
                work += inputs.len() as u64;
            }
            work += fitter.rows() as u64;
            fitter.step(&mut expert.net, RATE * all_work.saturating_sub(work) as f32 / all_work as f32);
        }
        lessons += 1;
        let done = work.min(all_work) * duels / all_work;
        driver.progress.did(done - std::mem::replace(&mut told, done));
    }
    driver.progress.did(duels - told);
    Some(expert)
}

/// Some positions in the order played, and what each turned out to be worth.
#[derive(Default)]
struct Lesson {
    outputs: usize,
    inputs: Vec<(u32, f32)>,
    /// Each position's places in `inputs`.
    examples: Vec<Range<usize>>,
    /// For each position and output: the net's opinion, and what it should have been.
    opinions: Vec<f32>,
    targets: Vec<f32>,
    /// How many positions have their targets. Until then, a target holds what exploring gave away just after it.
    closed: usize,
}

impl Lesson {
    fn add(&mut self, net: &Net, inputs: &[(u32, f32)]) {
        self.examples.push(self.inputs.len()..self.inputs.len() + inputs.len());
        self.inputs.extend_from_slice(inputs);
        let known = self.opinions.len();
        self.opinions.resize(known + self.outputs, 0.0);
        net.judge(inputs, 0, &mut self.opinions[known..]);
        self.targets.resize(self.opinions.len(), 0.0);
    }

    fn forgive(&mut self, output: usize, given_away: f32) {
        if self.examples.len() > self.closed {
            self.targets[(self.examples.len() - 1) * self.outputs + output] += given_away;
        }
    }

    /// Carries each output's last value back through the duel.
    fn close(&mut self, last: impl Fn(&Self, usize) -> f32) {
        for output in 0..self.outputs {
            let mut later = last(self, output);
            for place in (self.closed..self.examples.len()).rev().map(|example| example * self.outputs + output) {
                self.targets[place] = (self.targets[place] + later).clamp(0.0, 1.0);
                later = CARRY * self.targets[place] + (1.0 - CARRY) * self.opinions[place];
            }
        }
        self.closed = self.examples.len();
    }
}

/// The duels that it learns from. One may go on from lesson to lesson.
struct Pupil<'a, G: Learnable> {
    starts: &'a [G::Position],
    at: G::Position,
    dice: Seeded,
    choices: u64,
    duels: u64,
}

impl<G: Learnable> Pupil<'_, G> {
    /// Fills a lesson, and gives the work that it took.
    fn play(&mut self, game: &G, expert: &Expert, lesson: &mut Lesson, stop: &AtomicBool) -> Option<u64> {
        let (mut thinker, mut features, mut work) = (Thinker::new(game, expert), Features::default(), 0);
        // However long a duel or large a team, a lesson stays a small part of the whole.
        while lesson.examples.len() < LESSON && work + thinker.work < 2_000 * LESSON as u64 {
            if stop.load(Relaxed) {
                return None;
            }
            let mut note = |lesson: &mut Lesson, at: &G::Position| {
                let inputs = features.read(game, at);
                lesson.add(&expert.net, inputs);
                work += inputs.len() as u64;
            };
            match game.next(&self.at) {
                Next::End(outcome) => {
                    lesson.close(|_, side| score(outcome, side) as f32);
                    self.at.clone_from(&self.starts[self.dice.pick(0, self.starts.len())]);
                    self.duels += 1;
                }
                Next::Roll => {
                    note(lesson, &self.at);
                    game.roll(&mut self.at, &mut self.dice, &mut ());
                }
                Next::Decision(side) if expert.seats.has(side) => {
                    thinker.glance(&self.at, side, Depth::GLANCE);
                    if thinker.weighed.len() > 2 || !expert.is_head_to_head {
                        note(lesson, &self.at);
                    }
                    let ((chosen, given_away), (output, sign)) =
                        (self.explore(&thinker.weighed), expert.output_for(side));
                    lesson.forgive(output, sign * given_away);
                    game.make(&mut self.at, chosen, &mut ());
                }
                Next::Decision(side) => {
                    let chosen = thinker.sure_move(&self.at, side).unwrap_or_else(|| {
                        note(lesson, &self.at);
                        game.choose(&self.at, &mut self.dice, &mut ())
                    });
                    game.make(&mut self.at, chosen, &mut ());
                }
            }
            work += WORK_A_MOVE;
        }
        lesson.close(|lesson, output| lesson.opinions.rchunks(lesson.outputs).next().map_or(0.5, |last| last[output]));
        Some(work + thinker.work)
    }

    /// A move that is usually near the best, and how much worse than the best it looks.
    fn explore(&mut self, weighed: &[(G::Move, f32)]) -> (G::Move, f32) {
        self.choices += u64::from(weighed.len() > 1);
        let boldness = (SHORT_DUEL * self.duels as f64 / self.choices as f64).min(1.0);
        let best = weighed.iter().map(|(_, worth)| *worth).fold(0.0, f32::max);
        // Where all looks lost or won, moves differ by little, and the same noise would drown the differences.
        let doubt = (4.0 * best * (1.0 - best)).max(0.0);
        let is_wild = self.dice.happens(0, WILD * boldness * boldness * f64::from(doubt));
        let noise = if is_wild { 1.0 } else { NOISE * boldness as f32 * doubt };
        let blurred = weighed.iter().map(|it| (it, it.1 + noise * self.dice.pick(0, 1_024) as f32 / 1_024.0));
        let ((chosen, worth), _) =
            blurred.max_by(|one, other| one.1.total_cmp(&other.1)).expect("a decision has a legal move");
        (*chosen, best - worth)
    }
}
