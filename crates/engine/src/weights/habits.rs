//! Habits that a side keeps up for a whole practice duel, such as conceding, or going for one foe.
//!
//! Stray moves alone never lead where a run of them does, so without habits its rival would be lost there.

use super::Menu;
use super::real::WIDTH;
use crate::dice::Seed;

/// The share of practice duels in which one side has a habit.
const SHARE: f32 = 0.3;
/// The odds of a move that keeps up the habit, where the heaviest move's are 1.
pub(super) const ODDS: f32 = 5.0;
/// These stand for no habit, and are never equal.
const NOT_A_HABIT: f32 = -1.0;
const NO_HABIT: f32 = -2.0;

/// Every side's habits, numbered together.
pub(super) struct Habits {
    count: usize,
    /// By menu, then move.
    pub of_moves: Vec<Vec<f32>>,
    of_duels: Vec<f32>,
}

impl Habits {
    pub fn new(menus: &[Menu]) -> Self {
        let mut numbers = rustc_hash::FxHashMap::default();
        let mut number = |side: usize, habit: &String| {
            let next = numbers.len();
            *numbers.entry((side, habit.clone())).or_insert(next) as f32
        };
        let mut of_menu = |menu: &Menu| {
            Vec::from_iter(menu.habits.iter().map(|it| it.as_ref().map_or(NOT_A_HABIT, |it| number(menu.side, it))))
        };
        let of_moves = menus.iter().map(&mut of_menu).collect();
        Self { count: numbers.len(), of_moves, of_duels: Vec::new() }
    }

    pub fn deal(&mut self, seed: Seed, duels: usize) {
        // Decisions count from 1, so this luck is nobody else's.
        let drawn = |duel| (seed.share(duel, 0) / SHARE * self.count as f32) as usize;
        let habits = (0..duels as u32).map(drawn).map(|it| if it < self.count { it as f32 } else { NO_HABIT });
        self.of_duels = habits.collect();
    }

    #[inline(always)]
    pub fn of(&self, duels: &[u32]) -> [f32; WIDTH] {
        let mut habits = [NO_HABIT; WIDTH];
        habits.iter_mut().zip(duels).for_each(|(habit, duel)| *habit = self.of_duels[*duel as usize]);
        habits
    }
}
