//! From one position to all those that can come next, on the same rules that sampling uses.

use super::{Seats, table};
use crate::learn::{CHAIN, Learnable, Learnt, Players, sure_move};
use retort_engine::dice::Enumerated;
use retort_engine::game::{Next, Watcher};

/// How many states one decision by the expert counts as, for it takes about as long.
const STATES_A_THOUGHT: u64 = 4;
/// A roll counts as one more state for each so many ways that it can fall.
const WAYS_A_STATE: u64 = 64;

/// Whether a step has ended, and how many have, not counting step 0.
#[derive(Clone, Copy, Default)]
pub(super) struct Stepped(pub bool, pub u32);

impl Watcher for Stepped {
    fn step_ended(&mut self, step: usize, _: impl Iterator<Item = i32>) {
        *self = Self(true, self.1 + u32::from(step > 0));
    }
}

pub(super) struct Walker<'a, G: Learnable> {
    pub game: &'a G,
    /// The sides whose decisions are left open.
    pub optimal: Seats,
    /// The work done so far, in states.
    pub states: u64,
    players: Players<'a, G>,
    dice: Enumerated,
    key: Vec<u8>,
}

impl<'a, G: Learnable> Walker<'a, G> {
    pub fn new(game: &'a G, learnt: &'a Learnt, optimal: Seats) -> Self {
        let players = Players::new(game, learnt);
        Self { game, optimal, states: 0, players, dice: Enumerated::default(), key: Vec::new() }
    }

    pub fn pack(&mut self, position: &G::Position, last_step: i32) -> &[u8] {
        table::pack(self.game, position, last_step, &mut self.key);
        &self.key
    }

    /// Makes `to` each position that chance can lead to from `from` in turn, and hands it to `each` with its chance.
    #[inline]
    pub fn each_way(
        &mut self,
        from: &G::Position,
        to: &mut G::Position,
        mut each: impl FnMut(&mut Self, &G::Position, f64, Stepped),
    ) {
        self.states += 1;
        let next = self.game.next(from);
        for way in 1_u64.. {
            self.states += u64::from(way % WAYS_A_STATE == 0);
            let mut stepped = Stepped::default();
            to.clone_from(from);
            if let Next::Decision(side) = next {
                let chosen = self.thought(from, side);
                let chosen = chosen.unwrap_or_else(|| self.game.choose(from, &mut self.dice, &mut ()));
                self.game.make(to, chosen, &mut stepped);
            } else {
                self.game.roll(to, &mut self.dice, &mut stepped);
            }
            self.glide(to, &mut stepped);
            let chance = self.dice.chance();
            each(self, to, chance, stepped);
            if !self.dice.next_way() {
                return;
            }
        }
    }

    /// Takes the decisions that are in no doubt, as far as the end of the step.
    #[inline]
    pub fn glide(&mut self, position: &mut G::Position, stepped: &mut Stepped) {
        for _ in 0..CHAIN {
            let Next::Decision(side) = self.game.next(position) else { return };
            if stepped.0 || self.optimal.has(side) {
                return;
            }
            let Some(chosen) = self.thought(position, side).or_else(|| sure_move(self.game, position)) else { return };
            self.game.make(position, chosen, stepped);
        }
    }

    /// A learner's move, if one has this seat.
    #[inline]
    fn thought(&mut self, position: &G::Position, side: usize) -> Option<G::Move> {
        let chosen = self.players.choose(position, side)?;
        self.states += STATES_A_THOUGHT * u64::from(self.players.is_slow(side));
        Some(chosen)
    }
}
