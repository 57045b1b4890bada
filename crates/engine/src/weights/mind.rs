//! One thread's `skilled`: it takes the facts of a decision, or of one in each lane, and gives the move.

use super::lesson::Lesson;
use super::real::{Line, WIDTH};
use super::scales::{ILLEGAL, Kept, Scales, Terms};
use super::{Menu, TRAITS, Weights};
use crate::lanes::{Lanes, MOST, Mask, vectorized};
use fearless_simd::{Simd, SimdBase, f32x16};
use std::sync::Arc;

/// A fact's room: a value for each lane, and room to spare, which also spreads the facts over the cache.
const STRIDE: usize = MOST + 6 * WIDTH;

pub struct Mind {
    menus: Arc<[Menu]>,
    pub weights: Vec<Weights>,
    /// While it learns, it tries other moves than the heaviest, and notes them here.
    pub lesson: Option<Lesson>,
    /// The scalar engine's duel, by its place in the block.
    pub duel: u32,
    /// Set it to anything, and the next decision leaves its reason here.
    pub reason: Option<String>,
    facts: Vec<i32>,
    facts_in_lanes: Vec<i16>,
    given: usize,
    kept: Vec<Kept>,
}

impl Mind {
    pub fn new(menus: Arc<[Menu]>, weights: Vec<Weights>) -> Self {
        let most = |size: fn(&Menu) -> usize| menus.iter().map(size).max().unwrap_or(0);
        let (facts, kept) =
            (most(|menu| menu.facts), vec![[Line::default(); TRAITS + 1]; most(|menu| menu.moves.len())]);
        let (facts, facts_in_lanes) = (vec![0; facts], vec![0; facts * STRIDE]);
        Self { menus, weights, lesson: None, duel: 0, reason: None, facts, facts_in_lanes, given: 0, kept }
    }

    /// A kernel calls this as it starts a block, which it may have given up once already.
    pub fn start_block(&mut self) {
        self.lesson.iter_mut().for_each(Lesson::forget);
    }

    /// The next fact of one decision.
    #[inline(always)]
    pub fn fact(&mut self, value: i32) {
        self.facts[self.given] = value;
        self.given += 1;
    }

    /// The move, by its place in the menu, on the facts just given.
    #[inline(never)]
    pub fn choose(&mut self, menu: usize, terms: &impl Terms) -> usize {
        debug_assert_eq!(self.given, self.menus[menu].facts);
        self.given = 0;
        let (weights, keeps) = (&self.weights[menu], self.lesson.is_some() || self.reason.is_some());
        let kept = &mut self.kept[..if keeps { weights.own.len() } else { 0 }];
        let mut scales = Scales::new(0.0, weights, &self.facts, 1, kept);
        terms.weigh(&mut scales);
        if let Some(reason) = &mut self.reason {
            *reason = explain(&self.menus[menu], weights, &scales);
        }
        match &mut self.lesson {
            Some(lesson) => lesson.try_a_move(menu, &[self.duel], &mut scales) as usize,
            None => scales.chosen as usize,
        }
    }

    /// The next facts of the decisions in these lanes.
    #[inline(never)]
    pub fn facts_in_lanes<V: Lanes>(&mut self, simd: V::Simd, lanes: &V::Mask, facts: &[V]) {
        vectorized!(simd, {
            let (columns, lanes) = (self.facts_in_lanes.as_chunks_mut::<STRIDE>().0, *lanes);
            for (column, values) in columns[self.given..].iter_mut().zip(facts) {
                values.gather_wide(lanes, column);
            }
            self.given += facts.len();
        })
    }

    /// The move in each of these lanes, and 0 in the others. `duels` are the lanes' places in the block.
    #[inline(always)]
    pub fn choose_in_lanes<V: Lanes>(
        &mut self,
        simd: V::Simd,
        menu: usize,
        terms: &impl Terms,
        lanes: V::Mask,
        duels: &[u32; MOST],
    ) -> V {
        let (mut asked, mut count, mut chosen) = ([0; MOST], 0, [0; MOST]);
        if self.lesson.is_some() {
            lanes.for_each(|lane| (asked[count % MOST], count) = (duels[lane % MOST], count + 1));
        }
        self.choose_for_all(simd, menu, terms, &asked[..lanes.count() as usize], &mut chosen);
        V::scatter(simd, lanes, &chosen)
    }

    #[inline(never)]
    fn choose_for_all<S: Simd>(
        &mut self,
        simd: S,
        menu: usize,
        terms: &impl Terms,
        duels: &[u32],
        chosen: &mut [i8; MOST],
    ) {
        debug_assert_eq!(self.given, self.menus[menu].facts);
        self.given = 0;
        vectorized!(simd, {
            let (weights, zero) = (&self.weights[menu], f32x16::splat(simd, 0.0));
            let keeps = if self.lesson.is_some() { weights.own.len() } else { 0 };
            for (place, (duels, chosen)) in duels.chunks(WIDTH).zip(chosen.as_chunks_mut::<WIDTH>().0).enumerate() {
                let facts = &self.facts_in_lanes[place * WIDTH..];
                let mut scales = Scales::new(zero, weights, facts, STRIDE, &mut self.kept[..keeps]);
                terms.weigh(&mut scales);
                let moves = match &mut self.lesson {
                    Some(lesson) => lesson.try_a_move(menu, duels, &mut scales),
                    None => scales.chosen,
                };
                // So large a number has its units in its lowest bit.
                let numbers = (moves + 8_388_608.0).to_array();
                for row in 0..WIDTH {
                    chosen[row] = numbers[row].to_bits() as i8;
                }
            }
        })
    }
}

/// The next best move, and the trait that does most to put the chosen one ahead of it.
#[cold]
fn explain(menu: &Menu, weights: &Weights, scales: &Scales<f32>) -> String {
    let (chosen, kept) = (scales.chosen as usize, &*scales.kept);
    let others = (0..kept.len()).filter(|other| *other != chosen && kept[*other][TRAITS].0[0] > ILLEGAL);
    let Some(next) = others.max_by(|one, other| kept[*one][TRAITS].0[0].total_cmp(&kept[*other][TRAITS].0[0])) else {
        return "nothing else is worth weighing".into();
    };
    let part = |of: usize, place: usize| {
        kept[of][place].0[0] * (scales.by_trait[place] + weights.own[of].get(place).unwrap_or(&0.0))
    };
    let lead = |place: &usize| part(chosen, *place) - part(next, *place);
    let most = (0..TRAITS).max_by(|one, other| lead(one).total_cmp(&lead(other))).unwrap_or(0);
    let how = if kept[chosen][TRAITS].0[0] - kept[next][TRAITS].0[0] < 1.0 { "narrowly " } else { "" };
    format!("{how}better than {}, mostly for {}", menu.moves[next], menu.traits[most])
}
