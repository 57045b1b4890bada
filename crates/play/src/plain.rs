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

/// Each method calls its namesake on the game.
macro_rules! forward {
    ($(fn $name:ident($($argument:ident: $type:ty),*) $(-> $result:ty)?;)*) => {$(
        fn $name(&self, $($argument: $type),*) $(-> $result)? {
            self.0.$name($($argument),*)
        }
    )*};
}

impl<G: Game> Game for Plain<G> {
    type Position = G::Position;
    type Move = G::Move;

    forward! {
        fn outline() -> &Outline;
        fn starts() -> Vec<Self::Position>;
        fn next(position: &Self::Position) -> Next;
        fn roll(position: &mut Self::Position, dice: &mut impl Dice, watcher: &mut impl Watcher);
        fn choose(position: &Self::Position, dice: &mut impl Dice, watcher: &mut impl Watcher) -> Self::Move;
        fn make(position: &mut Self::Position, chosen: Self::Move, watcher: &mut impl Watcher);
        fn moves(position: &Self::Position, moves: &mut Vec<Self::Move>);
        fn standing(position: &Self::Position, side: usize) -> i32;
        fn pack(position: &Self::Position, numbers: &mut impl FnMut(i32));
        fn unpack(position: &mut Self::Position, numbers: &mut impl FnMut() -> i32);
        fn name_move(position: &Self::Position, chosen: Self::Move) -> String;
        fn describe(position: &Self::Position) -> String;
    }
}
