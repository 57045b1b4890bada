//! A game that implements `Game` alone, given the defaults of the other traits.

use crate::explained::{Described, Explained};
use crate::learnable::Learnable;
use retort_engine::block::Fast;
use retort_engine::dice::Dice;
use retort_engine::game::{Game, Next, Outline, Watcher};

pub(crate) struct Plain<G>(pub G);

impl<G: Game> Fast for Plain<G> {}
impl<G: Game> Learnable for Plain<G> {}
impl<G: Game> Described for Plain<G> {}
impl<G: Game> Explained for Plain<G> {}

impl<G: Game> Game for Plain<G> {
    type Position = G::Position;
    type Move = G::Move;

    fn outline(&self) -> &Outline {
        self.0.outline()
    }

    fn starts(&self) -> Vec<Self::Position> {
        self.0.starts()
    }

    fn next(&self, position: &Self::Position) -> Next {
        self.0.next(position)
    }

    fn roll(&self, position: &mut Self::Position, dice: &mut impl Dice, watcher: &mut impl Watcher) {
        self.0.roll(position, dice, watcher);
    }

    fn choose(&self, position: &Self::Position, dice: &mut impl Dice, watcher: &mut impl Watcher) -> Self::Move {
        self.0.choose(position, dice, watcher)
    }

    fn make(&self, position: &mut Self::Position, chosen: Self::Move, watcher: &mut impl Watcher) {
        self.0.make(position, chosen, watcher);
    }

    fn moves(&self, position: &Self::Position, moves: &mut Vec<Self::Move>) {
        self.0.moves(position, moves);
    }

    fn standing(&self, position: &Self::Position, side: usize) -> i32 {
        self.0.standing(position, side)
    }

    fn pack(&self, position: &Self::Position, numbers: &mut impl FnMut(i32)) {
        self.0.pack(position, numbers);
    }

    fn unpack(&self, position: &mut Self::Position, numbers: &mut impl FnMut() -> i32) {
        self.0.unpack(position, numbers)
    }

    fn name_move(&self, position: &Self::Position, chosen: Self::Move) -> String {
        self.0.name_move(position, chosen)
    }

    fn describe(&self, position: &Self::Position) -> String {
        self.0.describe(position)
    }
}
