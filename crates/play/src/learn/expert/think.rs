//! Choosing a move: a glance at every one, and a look through the next roll at the few that are close.

use super::{Expert, Features};
use crate::learn::score;
use crate::learn::{CHAIN, sure_move};
use crate::learn::{Learnable, Players};
use retort_engine::dice::Enumerated;
use retort_engine::game::Next;

/// How many moves get the closer look, and how near the best they must be at a glance.
const FINALISTS: usize = 2;
const CLOSE: f32 = 0.01;
/// A move must look this much better than the default script's, so that where nothing matters play stays sensible.
const HABIT: f32 = 0.000_1;
/// How many of the positions just met are searched for a repeat.
const RECALL: usize = 48;
/// The bits of a hash that pick a slot for a move taken at a glance.
const SLOT_BITS: u32 = 12;

/// How far to look.
#[derive(Clone, Copy)]
pub struct Depth {
    /// Rolls in a row, as a check and its damage. A decision after a roll ends them.
    rolls: u8,
    /// Decisions between two moves, as whether to reroll.
    forks: u8,
}

impl Depth {
    pub const GLANCE: Self = Self { rolls: 0, forks: 1 };
    const NEXT_ROLL: Self = Self { rolls: 1, forks: 1 };
    pub const CLOSE: Self = Self { rolls: 2, forks: 2 };
}

/// One thread's working space.
pub struct Thinker<'a, G: Learnable> {
    game: &'a G,
    expert: &'a Expert,
    pub(super) features: Features,
    /// How many features it has read, as a measure of time that is the same on every machine.
    pub(super) work: u64,
    /// The moves of the last decision, each with its worth to the side that decides.
    pub(super) weighed: Vec<(G::Move, f32)>,
    /// During a closer look, the hashes and worths of the positions met so far: many rolls lead to the same.
    seen: Option<Vec<(u64, f32)>>,
    rivals: Option<Box<Players<'a, G>>>,
    /// For moves taken at a glance: a position's numbers, and the move, in the slot that its hash gives.
    recalled: Vec<(Vec<i32>, Option<G::Move>)>,
    numbers: Vec<i32>,
    moves: Vec<G::Move>,
    spare_positions: Vec<G::Position>,
    spare_dice: Vec<Enumerated>,
}

impl<'a, G: Learnable> Thinker<'a, G> {
    pub fn new(game: &'a G, expert: &'a Expert) -> Self {
        let (weighed, moves, spare_positions, spare_dice) = Default::default();
        Self {
            game,
            expert,
            features: Features::default(),
            work: 0,
            seen: None,
            rivals: expert.rivals.as_deref().map(|rivals| Box::new(Players::skilled(game, Some(rivals)))),
            recalled: Vec::new(),
            numbers: Vec::new(),
            weighed,
            moves,
            spare_positions,
            spare_dice,
        }
    }

    /// The expert's move, if the side that decides is one of its seats.
    pub fn choose(&mut self, position: &G::Position, side: usize) -> Option<G::Move> {
        if !self.expert.seats.has(side) {
            return None;
        }
        self.glance(position, side, Depth::GLANCE);
        let habit = sure_move(self.game, position);
        let liking = |chosen| if Some(chosen) == habit { HABIT } else { 0.0 };
        let mut weighed = std::mem::take(&mut self.weighed);
        weighed.iter_mut().for_each(|(chosen, worth)| *worth += liking(*chosen));
        weighed.sort_by(|(_, one), (_, other)| other.total_cmp(one));
        // Moves that look exactly alike are the same move by another name.
        weighed.dedup_by(|(_, one), (_, other)| one == other);
        let least = weighed.first()?.1 - CLOSE;
        weighed.truncate(weighed.partition_point(|(_, worth)| *worth >= least).min(FINALISTS));
        if weighed.len() > 1 {
            self.seen = Some(Vec::with_capacity(RECALL));
            for (chosen, worth) in &mut weighed {
                *worth = self.worth_after(position, *chosen, side, Depth::CLOSE) + liking(*chosen);
            }
            self.seen = None;
        }
        let best = weighed.iter().copied().reduce(|best, other| if other.1 > best.1 { other } else { best });
        self.weighed = weighed;
        best.map(|(chosen, _)| chosen)
    }

    /// The move that looks best without a closer look. A small game comes back to the same positions, so it recalls some.
    pub fn choose_at_a_glance(&mut self, position: &G::Position, side: usize) -> Option<G::Move> {
        let (numbers, mut hash) = (&mut self.numbers, 0_u64);
        numbers.clear();
        self.game.pack(position, &mut |number| {
            numbers.push(number);
            hash = hash.wrapping_add(number as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        });
        self.recalled.resize(1 << SLOT_BITS, (Vec::new(), None));
        let slot = (hash >> (u64::BITS - SLOT_BITS)) as usize;
        if self.recalled[slot].1.is_none() || self.recalled[slot].0 != self.numbers {
            self.recalled[slot].0.clone_from(&self.numbers);
            self.recalled[slot].1 = self.ranked_at_a_glance(position, side).first().map(|(chosen, _)| *chosen);
        }
        self.recalled[slot].1
    }

    /// Its score after the move that it takes at a glance, and after the next best.
    pub fn reason(&mut self, position: &G::Position, side: usize) -> Option<String> {
        let game = self.game;
        let [(_, best), (next, worth), ..] = *self.ranked_at_a_glance(position, side) else { return None };
        let (best, worth) = (100.0 * best.min(1.0), 100.0 * worth.min(1.0));
        Some(format!("it rates this {best:.0}%, and \"{}\" {worth:.0}%", game.name_move(position, next)))
    }

    fn ranked_at_a_glance(&mut self, position: &G::Position, side: usize) -> &[(G::Move, f32)] {
        self.glance(position, side, Depth::NEXT_ROLL);
        self.weighed.sort_by(|(_, one), (_, other)| other.total_cmp(one));
        &self.weighed
    }

    /// The move of a side that is not the expert's, unless it is left to chance.
    pub(super) fn sure_move(&mut self, at: &G::Position, side: usize) -> Option<G::Move> {
        self.rivals.as_mut().and_then(|rivals| rivals.choose(at, side)).or_else(|| sure_move(self.game, at))
    }

    /// Fills `weighed` with every legal move.
    pub(super) fn glance(&mut self, position: &G::Position, side: usize, depth: Depth) {
        let mut weighed = std::mem::take(&mut self.weighed);
        weighed.clear();
        weighed.extend(self.moves_at(position).iter().map(|chosen| (*chosen, 0.0)));
        if weighed.len() > 1 {
            for (chosen, worth) in &mut weighed {
                *worth = self.worth_after(position, *chosen, side, depth);
            }
        }
        self.weighed = weighed;
    }

    /// A side's score after a move.
    fn worth_after(&mut self, at: &G::Position, chosen: G::Move, side: usize, depth: Depth) -> f32 {
        let mut after = self.copy(at);
        self.game.make(&mut after, chosen, &mut ());
        let worth = self.worth(&mut after, side, depth);
        self.spare_positions.push(after);
        worth
    }

    /// A side's score in a position, which is used up.
    pub fn worth(&mut self, at: &mut G::Position, side: usize, depth: Depth) -> f32 {
        for _ in 0..CHAIN {
            let chosen = match self.game.next(at) {
                Next::End(outcome) => return score(outcome, side) as f32,
                Next::Roll if depth.rolls > 0 => return self.worth_of_roll(at, side, depth),
                Next::Roll => None,
                Next::Decision(decider) if !self.expert.seats.has(decider) => self.sure_move(at, decider),
                Next::Decision(decider) => {
                    let is_clear = decider == side || self.expert.is_head_to_head;
                    match *self.moves_at(at) {
                        [only] => Some(only),
                        [one, other] if is_clear && depth.forks > 0 => {
                            let depth = Depth { forks: depth.forks - 1, ..depth };
                            let [one, other] = [one, other].map(|chosen| self.worth_after(at, chosen, side, depth));
                            return if decider == side { one.max(other) } else { one.min(other) };
                        }
                        _ => None,
                    }
                }
            };
            let Some(chosen) = chosen else { break };
            self.game.make(at, chosen, &mut ());
        }
        let Some(seen) = self.seen.as_mut() else { return self.opinion(at, side) };
        let mut hash = 0_u64;
        self.game.pack(at, &mut |number| hash = hash.wrapping_add(number as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15));
        if let Some((_, worth)) = seen.iter().rev().take(RECALL).find(|(its, _)| *its == hash) {
            return *worth;
        }
        let worth = self.opinion(at, side);
        self.seen.iter_mut().for_each(|seen| seen.push((hash, worth)));
        worth
    }

    /// A side's score, as the net has it.
    fn opinion(&mut self, at: &G::Position, side: usize) -> f32 {
        let (inputs, (output, sign)) = (self.features.read(self.game, at), self.expert.output_for(side));
        let mut value = 0.0;
        self.expert.net.judge(inputs, output, std::slice::from_mut(&mut value));
        self.work += inputs.len() as u64 + self.features.extra_work;
        if sign > 0.0 { value } else { 1.0 - value }
    }

    fn worth_of_roll(&mut self, at: &G::Position, side: usize, depth: Depth) -> f32 {
        let (mut after, mut dice, mut sum) = (self.copy(at), self.spare_dice.pop().unwrap_or_default(), 0.0);
        loop {
            self.game.roll(&mut after, &mut dice, &mut ());
            let rolls = if self.game.next(&after) == Next::Roll { depth.rolls - 1 } else { 0 };
            sum += dice.chance() as f32 * self.worth(&mut after, side, Depth { rolls, ..depth });
            if !dice.next_way() {
                break;
            }
            after.clone_from(at);
        }
        self.spare_positions.push(after);
        self.spare_dice.push(dice);
        sum
    }

    fn moves_at(&mut self, position: &G::Position) -> &[G::Move] {
        self.moves.clear();
        self.game.sensible_moves(position, &mut self.moves);
        &self.moves
    }

    fn copy(&mut self, position: &G::Position) -> G::Position {
        let Some(mut spare) = self.spare_positions.pop() else { return position.clone() };
        spare.clone_from(position);
        spare
    }
}
