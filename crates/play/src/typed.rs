//! One game's positions as a [`State`]. With the scripted loop, this is all that is compiled for each game.

use crate::explained::Explained;
use crate::features::Features;
use crate::learnable::Secret;
use crate::numbering::{push_number, read_number};
use crate::plan::{Action, Choice, Erased, Fact};
use crate::state::{Move, Noted, Observer, Position, State};
use crate::tracks::Tracker;
use crate::turn::{Steps, Turn};
use retort_engine::dice::{Dice, Enumerated, Seeded};
use retort_engine::game::{Next, Outline};
use retort_language::Result;
use retort_language::keys::Keys;
use std::any::Any;
use std::ops::Range;
use std::sync::Arc;

pub(crate) struct Typed<G: Explained> {
    pub game: Arc<G>,
    pub at: G::Position,
}

impl<G: Explained> Typed<G> {
    pub fn boxed(game: &Arc<G>, at: G::Position) -> Position {
        Box::new(Self { game: game.clone(), at })
    }

    pub fn of(state: &dyn State) -> &Self {
        (state as &dyn Any).downcast_ref().expect("a position stays with its own game")
    }

    fn legal(&self) -> Vec<G::Move> {
        let mut moves = Vec::new();
        self.game.moves(&self.at, &mut moves);
        moves
    }

    pub fn encode(&self, chosen: G::Move) -> Move {
        Move(match G::CODES {
            Some((encode, _)) => encode(chosen),
            None => self.legal().iter().position(|it| *it == chosen).expect("`moves` lists every legal move") as u64,
        })
    }

    pub fn decode(&self, Move(code): Move) -> G::Move {
        G::CODES.map_or_else(|| self.legal()[code as usize], |(_, decode)| decode(code))
    }
}

/// A game's words for plans, on hidden positions.
pub(crate) fn erase<G: Explained>(Choice { list, actions, facts }: Choice<'_, G>) -> Choice<'_, Erased> {
    let actions = actions.into_iter().map(|Action { phrase, makes }| {
        let makes = move |at: &Position| Some(Typed::<G>::of(&**at).encode(makes(&Typed::<G>::of(&**at).at)?));
        Action { phrase, makes: Box::new(makes) }
    });
    let facts = facts.into_iter().map(|Fact { is_ordered, reads, phrase }| {
        let reads = move |at: &Position, chosen| reads(&Typed::<G>::of(&**at).at, Typed::<G>::of(&**at).decode(chosen));
        Fact { is_ordered, reads: Box::new(reads), phrase }
    });
    Choice { list, actions: actions.collect(), facts: facts.collect() }
}

impl<G: Explained> State for Typed<G> {
    fn outline(&self) -> &Outline {
        self.game.outline()
    }

    fn alike_steps(&self) -> Option<Range<i32>> {
        // Merging pays only if they start soon and are many.
        self.game.alike_steps().filter(|steps| steps.start < 100 && steps.len() > 20)
    }

    fn rolls_to_look_through(&self) -> u8 {
        self.game.rolls_to_look_through()
    }

    fn copy(&self) -> Position {
        Self::boxed(&self.game, self.at.clone())
    }

    fn copy_from(&mut self, other: &dyn State) {
        self.at.clone_from(&Self::of(other).at);
    }

    fn next(&self) -> Next {
        self.game.next(&self.at)
    }

    fn standing(&self, side: usize) -> i32 {
        self.game.standing(&self.at, side)
    }

    fn grade(&self) -> Option<usize> {
        self.game.grade(&self.at)
    }

    fn pack(&self, last_step: i32, key: &mut Vec<u8>) {
        key.clear();
        self.game.pack(&self.at, &mut |number| push_number(number, key));
        if last_step < i32::from(i8::MAX) {
            key[0] = key[0].min(last_step as u8);
        }
    }

    fn unpack(&mut self, key: &[u8]) -> usize {
        let mut read = 0;
        self.game.unpack(&mut self.at, &mut || read_number(key, &mut read));
        read
    }

    fn moves(&self) -> Vec<Move> {
        let legal = self.legal().into_iter().zip(0..);
        legal.map(|(it, place)| Move(G::CODES.map_or(place, |(encode, _)| encode(it)))).collect()
    }

    fn sensible_moves(&self, moves: &mut Vec<Move>) {
        if G::CODES.is_none() {
            return moves.extend(self.moves());
        }
        let mut own = Vec::with_capacity(32);
        self.game.sensible_moves(&self.at, &mut own);
        moves.extend(own.into_iter().map(|it| self.encode(it)));
    }

    fn is_minor(&self) -> bool {
        self.game.is_minor(&self.at)
    }

    fn list(&self) -> Option<&'static str> {
        self.game.list(&self.at)
    }

    fn secret(&self) -> Option<Secret<Position>> {
        Some(match self.game.secret(&self.at)? {
            Secret::First => Secret::First,
            Secret::Second(before) => Secret::Second(Self::boxed(&self.game, before)),
        })
    }

    fn features(&self, features: &mut Features) {
        self.game.features(&self.at, features);
    }

    fn follow_move(&mut self, from: &dyn State, chosen: Move) -> Noted {
        self.copy_from(from);
        self.apply(chosen)
    }

    fn follow_chance(&mut self, from: &dyn State, dice: &mut Enumerated) -> Noted {
        self.copy_from(from);
        if self.next() != Next::Roll {
            return self.apply(self.by_script(dice).0);
        }
        let mut noted = Noted::default();
        self.game.roll(&mut self.at, dice, &mut noted);
        noted
    }

    #[inline(never)]
    fn apply(&mut self, chosen: Move) -> Noted {
        let (chosen, mut noted) = (self.decode(chosen), Noted::default());
        self.game.make(&mut self.at, chosen, &mut noted);
        noted
    }

    #[inline(never)]
    fn by_script(&self, dice: &mut Enumerated) -> (Move, Noted) {
        let mut noted = Noted::default();
        (self.encode(self.game.choose(&self.at, dice, &mut noted)), noted)
    }

    fn roll(&mut self, mut dice: &mut dyn Dice, observer: &mut Observer) {
        self.game.roll(&mut self.at, &mut dice, observer);
    }

    fn choose(&self, mut dice: &mut dyn Dice, observer: &mut Observer) -> Move {
        self.encode(self.game.choose(&self.at, &mut dice, observer))
    }

    fn make(&mut self, chosen: Move, observer: &mut Observer) {
        let chosen = self.decode(chosen);
        self.game.make(&mut self.at, chosen, observer);
    }

    fn describe(&self) -> String {
        self.game.describe(&self.at)
    }

    fn name_move(&self, chosen: Move) -> String {
        self.game.name_move(&self.at, self.decode(chosen))
    }

    fn typed_position(&self, keys: Keys) -> Result<Position> {
        Ok(Self::boxed(&self.game, self.game.typed_position(keys)?))
    }

    fn tracks(&mut self, tracker: &mut Tracker) {
        self.game.tracks(&mut self.at, tracker);
    }

    fn turn(&self) -> Turn {
        self.game.turn(&self.at)
    }

    fn call(&mut self, dice: &mut dyn Dice) {
        self.game.call(&mut self.at, dice);
    }

    fn steps(&self, chosen: Move) -> Steps {
        self.game.steps(&self.at, self.decode(chosen))
    }

    fn drawn(&self, chosen: Move, dice: &mut Seeded) -> Move {
        self.encode(self.game.drawn(&self.at, self.decode(chosen), dice))
    }

    fn own_advice(&self, dice: &mut Seeded) -> Option<(f64, Option<Move>)> {
        self.game.own_advice(&self.at, dice).map(|(score, chosen)| (score, chosen.map(|it| self.encode(it))))
    }
}
