//! From one position to all those that can come next, on the same rules that sampling uses.

use crate::learn::{CHAIN, Learnt, Players, Seats};
use crate::learnable::Secret;
use crate::state::{Move, Noted, Position};
use retort_engine::dice::Enumerated;
use retort_engine::game::{Next, Outline};

/// A roll counts as one more state for each so many ways that it can fall.
const WAYS_A_STATE: u64 = 64;
/// Passing probability along a known way takes this much less time than a state.
pub(crate) const PASSES_A_STATE: u64 = 256;

#[derive(Default)]
pub(crate) struct Walker<'a> {
    /// The sides whose decisions are left open.
    pub optimal: Seats,
    /// Whether one of those that is `skilled` but for some lines still keeps to them.
    pub keeps_lines: bool,
    /// The work done so far, in states.
    pub states: u64,
    /// Later steps are packed as this one.
    pub last_step: i32,
    players: Players<'a>,
    dice: Enumerated,
    key: Vec<u8>,
}

impl<'a> Walker<'a> {
    pub fn new(outline: &Outline, learnt: &'a Learnt, optimal: Seats) -> Self {
        Self { optimal, last_step: i32::MAX, players: Players::new(outline, learnt), ..Self::default() }
    }

    pub fn pack(&mut self, position: &Position) -> &[u8] {
        position.pack(self.last_step, &mut self.key);
        &self.key
    }

    /// The step, in a game that packs it first.
    pub fn step_of(&mut self, position: &Position) -> i32 {
        position.pack(i32::MAX, &mut self.key);
        self.key[0].into()
    }

    /// Makes `to` each position that chance can lead to from `from` in turn, and hands it to `each` with its chance.
    pub fn each_way(
        &mut self,
        from: &Position,
        to: &mut Position,
        mut each: impl FnMut(&mut Self, &Position, f64, Noted),
    ) {
        self.states += 1;
        let next = from.next();
        for way in 1_u64.. {
            self.states += u64::from(way % WAYS_A_STATE == 0);
            let noted = match next {
                Next::Decision(side) if let Some(player) = self.players.deciding(from, side) => {
                    to.follow_move(&**from, player.choose(from, side, &mut self.dice))
                }
                _ => to.follow_chance(&**from, &mut self.dice),
            };
            let noted = self.skip_forced(to, noted);
            let chance = self.dice.chance();
            each(self, to, chance, noted);
            if !self.dice.next_way() {
                return;
            }
        }
    }

    /// Takes the decisions that are in no doubt, as far as the end of the step. `noted` is of the way there.
    pub fn skip_forced(&mut self, position: &mut Position, mut noted: Noted) -> Noted {
        for _ in 0..CHAIN {
            let Next::Decision(side) = position.next() else { break };
            if noted.has_stepped || self.is_open(position, side) {
                break;
            }
            let chosen = match self.players.deciding(position, side) {
                Some(_) if position.secret().is_some() => None,
                Some(player) => {
                    // It takes about as long as a state does.
                    self.states += 1;
                    Some(player.choose(position, side, &mut Enumerated::default()))
                }
                None => position.sure_move(),
            };
            let Some(chosen) = chosen else { break };
            noted = position.apply(chosen);
        }
        noted
    }

    /// The side at its best that is asked second, if this is the first of two secret choices. It must not see the
    /// first's move, so its choice is made here.
    pub fn second_in_secret(&self, at: &Position) -> Option<usize> {
        let Next::Decision(first) = at.next() else { return None };
        (self.optimal.has(first ^ 1) && matches!(at.secret(), Some(Secret::First))).then_some(first ^ 1)
    }

    /// The side whose choice is left open here, with its moves.
    pub fn open_choice(&self, at: &Position) -> (Option<u8>, Vec<Move>) {
        match at.next() {
            Next::Decision(side) if self.is_open(at, side) && self.second_in_secret(at).is_none() => {
                (Some(side as u8), at.moves())
            }
            _ => (None, Vec::new()),
        }
    }

    fn is_open(&self, position: &Position, side: usize) -> bool {
        self.optimal.has(side) && !(self.keeps_lines && position.keeps_to_a_line(side))
    }
}
