//! Learning weights by self-play: a natural policy gradient, with the Fisher matrix taken as the product of that of the
//! moods and that of the traits (Martens and Grosse, 2015).

use super::ahead::score;
use super::skilled::Weighing;
use retort_engine::block::Block;
use retort_engine::driver::Driver;
use retort_engine::game::{Outcome, Outline};
use retort_engine::stats::Tally;
use retort_engine::weights::{Lesson, MOODS, OWN, SIGNS, Slopes, TRAITS, Weights};

/// The work of one lesson, as a `Lesson` counts it, and the most duels that it may have.
const LESSON: u64 = 800_000;
const MOST_DUELS: u64 = 4_096;
/// The spreads change slowly and cost much, so they are measured in one lesson of so many.
const LESSONS_A_SPREAD: u64 = 8;

/// How much of one lesson's slopes is kept for the next.
const MOMENTUM: f64 = 0.5;
/// The least that a mood, a trait and anything else is taken to vary by, squared.
const LEAST_MOOD: f64 = 0.05;
const LEAST_TRAIT: f64 = 0.005;
const LEAST_OWN: f64 = 0.003;
/// A menu with this many decisions in a lesson moves half as far.
const FEW: f64 = 300.0;
/// Weights shrink by this share of each stride. Without it they grow until no other move is ever tried.
const FORGETTING: f64 = 0.08;

/// How long it learns for, and how boldly.
#[derive(Clone, Copy)]
pub struct Course {
    lessons: u64,
    /// How much the first lesson changes the odds of the moves. It falls to nothing by the last.
    stride: f64,
    /// Sets its dice apart from the other course's.
    purpose: u64,
}

impl Course {
    pub const STUDY: Self = Self { lessons: 30, stride: 0.3, purpose: 1 << 32 };
    /// Bolder practice would add more luck to a small difference than it would add skill to a large one.
    pub const PRACTICE: Self = Self { lessons: 10, stride: 0.06, purpose: 2 << 32 };

    /// About how many duels could be played in its time, for the progress bar.
    pub fn duels(self) -> u64 {
        self.lessons * Self::DUELS_A_LESSON
    }

    const DUELS_A_LESSON: u64 = 5_000;
}

/// Has `play` play lesson after lesson, and improves the weights after each. It is `None` if it is stopped.
pub(super) fn coach(
    mut pupil: Weighing,
    outline: &Outline,
    course: Course,
    preparation: usize,
    driver: &Driver,
    play: &dyn Fn(&mut Block),
) -> Option<Weighing> {
    let (mut mind, mut tally) = (pupil.mind(), Tally::new(outline));
    mind.lesson = Some(Lesson::new(&pupil.menus, outline.sides.len()));
    let mut memories = Vec::from_iter(pupil.weights.iter().map(Memory::new));
    // The first lessons are short, until it is known how long a duel is.
    let (mut duels, mut work, mut lessons, mut outcomes) = (8, 0, 0, Vec::new());
    let all_work = course.lessons * LESSON;
    while work < all_work {
        driver.go_on().ok()?;
        let seed = driver.seed.for_learning(preparation).fresh(course.purpose + lessons);
        mind.lesson.as_mut()?.begin(seed, duels as usize);
        outcomes.resize(duels as usize, Outcome::Unfinished);
        let (engine, tally) = (driver.engine, &mut tally);
        let mut block = Block {
            seed,
            duels: 0..duels,
            engine,
            is_light: true,
            preparation,
            mind: Some(mind),
            tally,
            outcomes: Some(&mut outcomes),
        };
        play(&mut block);
        mind = block.mind?;
        let lesson = mind.lesson.as_mut()?;
        let with_spreads = lessons < 3 || lessons % LESSONS_A_SPREAD == 0;
        let slopes = lesson.slopes(&pupil.prospects, &|duel, side| score(outcomes[duel], side) as f32, with_spreads);
        // Duels without a decision take time too.
        let done = (lesson.work + 40 * duels).min(all_work - work);
        let stride = course.stride * (1.0 - work as f64 / all_work as f64) * (done as f64 / LESSON as f64).min(1.0);
        for (menu, slopes) in slopes.iter().enumerate().filter(|(_, slopes)| slopes.decisions > 0) {
            memories[menu].learn(slopes, stride, &mut mind.weights[menu], &mut pupil.prospects[menu]);
        }
        driver.progress.did((work + done) * course.duels() / all_work - work * course.duels() / all_work);
        (work, lessons) = (work + done, lessons + 1);
        duels = (duels * LESSON / done).clamp(1, MOST_DUELS.min(16 * duels));
    }
    Some(Weighing { weights: mind.weights, ..pupil })
}

/// What is remembered of one menu from lesson to lesson.
struct Memory {
    /// Fading sums over the decisions whose spreads were measured, and their count.
    signs: Vec<f64>,
    surprises: Vec<f64>,
    own_squares: Vec<f64>,
    measured: f64,
    /// The signs', the moods' and the traits' spreads, ready to divide by.
    factors: Option<[Factor; 3]>,
    /// Fading means of the slopes.
    shared: Vec<f64>,
    own: Vec<f64>,
}

impl Memory {
    fn new(weights: &Weights) -> Self {
        let [signs, surprises, shared, own] =
            [SIGNS * SIGNS, TRAITS * TRAITS, TRAITS * MOODS, OWN * weights.own.len()].map(|count| vec![0.0; count]);
        Self { signs, surprises, own_squares: own.clone(), measured: 0.0, factors: None, shared, own }
    }

    fn learn(&mut self, slopes: &Slopes, stride: f64, weights: &mut Weights, prospects: &mut [f32; SIGNS]) {
        let decisions = slopes.decisions as f64;
        let fade = |sums: &mut [f64], kept: f64, more: &[f32], per: f64| {
            sums.iter_mut().zip(more).for_each(|(sum, more)| *sum = kept * *sum + f64::from(*more) / per);
        };
        if let Some(spreads) = &slopes.spreads {
            fade(&mut self.signs, 0.5, &spreads.signs, 1.0);
            fade(&mut self.surprises, 0.5, &spreads.surprises, 1.0);
            fade(&mut self.own_squares, 0.5, &slopes.own_squares, 1.0);
            self.measured = 0.5 * self.measured + decisions;
            self.factors = Some([
                Factor::new(SIGNS, LEAST_OWN, |row, column| self.signs[row * SIGNS + column] / self.measured),
                Factor::new(MOODS, LEAST_MOOD, |row, column| self.signs[row * SIGNS + column] / self.measured),
                Factor::new(TRAITS, LEAST_TRAIT, |row, column| self.surprises[row * TRAITS + column] / self.measured),
            ]);
        }
        let Some([signs, moods, traits]) = &self.factors else { return };
        // Few decisions are mostly luck.
        let trust = decisions / (decisions + FEW);
        let mut step = Vec::from_iter(slopes.prospects.iter().map(|slope| f64::from(*slope) / decisions));
        signs.divide(&mut step, 1);
        prospects.iter_mut().zip(step).for_each(|(weight, step)| *weight += (trust * step) as f32);

        fade(&mut self.shared, MOMENTUM, &slopes.shared, decisions);
        fade(&mut self.own, MOMENTUM, &slopes.own, decisions);
        let mut shared = self.shared.clone();
        shared.chunks_mut(MOODS).for_each(|row| moods.divide(row, 1));
        (0..MOODS).for_each(|mood| traits.divide(&mut shared[mood..], MOODS));
        let own = self.own.iter().zip(&self.own_squares).map(|(slope, sum)| slope / (sum / self.measured + LEAST_OWN));
        let steps = Vec::from_iter(shared.into_iter().chain(own));
        let size: f64 = steps.iter().zip(self.shared.iter().chain(&self.own)).map(|(step, slope)| step * slope).sum();
        let scale = stride * trust / (size + 1e-12).sqrt();
        let all = weights.shared.as_flattened_mut().iter_mut().chain(weights.own.as_flattened_mut());
        all.zip(steps).for_each(|(weight, step)| {
            *weight += (scale * step - FORGETTING * stride * trust * f64::from(*weight)) as f32
        });
    }
}

/// A spread's Cholesky factor.
struct Factor {
    size: usize,
    lower: Vec<f64>,
}

impl Factor {
    /// `least` is added down the diagonal, so that what hardly varies is not trusted too far.
    fn new(size: usize, least: f64, spread: impl Fn(usize, usize) -> f64) -> Self {
        let mut lower = vec![0.0; size * size];
        for (row, column) in (0..size).flat_map(|row| (0..=row).map(move |column| (row, column))) {
            let known: f64 = (0..column).map(|at| lower[row * size + at] * lower[column * size + at]).sum();
            let rest = spread(row, column) - known;
            lower[row * size + column] =
                if row == column { (rest.max(0.0) + least).sqrt() } else { rest / lower[column * size + column] };
        }
        Self { size, lower }
    }

    /// Divides the values that lie `apart` by the spread.
    fn divide(&self, values: &mut [f64], apart: usize) {
        let (size, lower) = (self.size, &self.lower);
        for row in 0..size {
            let known: f64 = (0..row).map(|at| lower[row * size + at] * values[at * apart]).sum();
            values[row * apart] = (values[row * apart] - known) / lower[row * size + row];
        }
        for row in (0..size).rev() {
            let known: f64 = (row + 1..size).map(|at| lower[at * size + row] * values[at * apart]).sum();
            values[row * apart] = (values[row * apart] - known) / lower[row * size + row];
        }
    }
}

#[test]
fn dividing_by_a_spread_undoes_multiplying_by_it() {
    let spread = [[4.0, 2.0, -1.0], [2.0, 3.0, 0.5], [-1.0, 0.5, 2.0]];
    let mut values = spread.map(|row| row[0] - 2.0 * row[1] + 3.0 * row[2]);
    Factor::new(3, 0.0, |row, column| spread[row][column]).divide(&mut values, 1);
    assert!(values.iter().zip([1.0, -2.0, 3.0]).all(|(found, wanted)| (found - wanted).abs() < 1e-12), "{values:?}");
}
