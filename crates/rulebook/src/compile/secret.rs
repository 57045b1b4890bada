//! A choice that both sides make at once.
//!
//! They are asked in turn, and each move only fills slots that have no name. So nothing can read the first side's
//! choice before the second has made its own. Then both are shown, and their blocks are played.

use super::scripts::Offer;
use super::{Compiler, constant};
use crate::limits::SCRIPT;
use crate::program::{Op, Piece, Who};
use crate::read::statement::Move;
use retort_language::english::capital;
use retort_language::parse::{Operator, Term};
use retort_language::script::{Expr, Type};
use retort_language::{Error, Result};

/// One side's part in it. A slot holds a place among the offers, counting from 1, or 0 for none.
struct Chooser<'m> {
    who: Who,
    offers: Vec<Offer<'m>>,
    /// The moves that are still to come, the next first; and the move in hand.
    to_come: Vec<usize>,
    in_hand: usize,
}

impl Compiler<'_> {
    pub(super) fn choose_in_secret(&mut self, list: &str, length: &Term, written: &[Move]) -> Result<()> {
        let count = self.cast.teams.len();
        if count != 2 {
            return Err(Error::bad_input(format!("a secret choice needs two sides, and this scenario has {count}")));
        }
        let Expr::Constant(length @ 1..=SCRIPT) = self.whole(length)? else {
            return Err(Error::bad_input(format!("a script is 1 to {SCRIPT} moves, and that is fixed before play")));
        };
        let (length, has_written) = (length as usize, self.label());
        // Each side has a slot for each move of a script, and for the move in hand if that is another.
        let mut slots = [Vec::new(), Vec::new()];
        for its in &mut slots {
            for _ in 0..length + usize::from(length > 1) {
                let key = self.next_key();
                its.push(self.slot_for(key, Type::Number, (0, 0))?);
            }
        }
        if length > 1 {
            self.program.scripts.push(slots[0][0]);
            self.go_if(Expr::Fact(slots[0][0]).with(Operator::More, Expr::Constant(0)), has_written)?;
        }
        let chooser = |side: usize| {
            let who = Who::side(side);
            let offers = self.as_if(Some(who), |it| it.offers(written))?;
            let (to_come, in_hand) = (slots[side][..length].to_vec(), slots[side][slots[side].len() - 1]);
            Ok(Chooser { who, offers, to_come, in_hand })
        };
        let choosers = [0, 1].into_iter().map(chooser).collect::<Result<Vec<_>>>()?;
        let choosers = Vec::from_iter(self.order.iter().map(|side| &choosers[*side]));
        let (first, mut decisions) = (self.program.ops.len(), Vec::new());
        for chooser in &choosers {
            decisions.push(self.program.ops.len());
            self.as_if(Some(chooser.who), |it| it.write_script(list, written, chooser, first))?;
        }
        self.place_label(has_written);
        self.reveal(&choosers)?;
        for chooser in &choosers {
            self.as_if(Some(chooser.who), |it| it.play_move_in_hand(chooser))?;
        }
        decisions.into_iter().for_each(|at| self.name_locals(at));
        Ok(())
    }

    fn write_script(&mut self, list: &str, written: &[Move], chooser: &Chooser, first: usize) -> Result<()> {
        let Chooser { who, offers, to_come, in_hand } = chooser;
        // However often the line is written out, it goes on with the one script.
        let kept =
            (to_come.len(), Vec::from_iter(offers.iter().map(|it| it.shown.clone()).filter(|_| to_come.len() > 1)));
        if *self.policies.scripted.entry((self.here.number, who.side)).or_insert_with(|| kept.clone()) != kept {
            let message = "a script must have the same moves and length each time that its line is played";
            return Err(Error::bad_input(message));
        }
        to_come.iter().chain([in_hand]).for_each(|slot| self.widen(*slot, (0, offers.len() as i32)));
        let done = self.label();
        for (script, label) in self.ask(list, written, offers, Some((first, to_come.len())))? {
            self.place_label(label);
            to_come.iter().zip(script).try_for_each(|(slot, place)| self.set(*slot, constant(place + 1)))?;
            self.emit(Op::Jump(done.0))?;
        }
        self.place_label(done);
        Ok(())
    }

    /// Takes each side's next move in hand, and tells both.
    fn reveal(&mut self, choosers: &[&Chooser]) -> Result<()> {
        let mut pieces = Vec::new();
        for Chooser { who, offers, to_come, in_hand } in choosers {
            if to_come.len() > 1 {
                let later = to_come.iter().map(|slot| Expr::Fact(*slot)).chain([Expr::Constant(0)]);
                [in_hand].into_iter().chain(to_come).zip(later).try_for_each(|(slot, next)| self.set(*slot, next))?;
            }
            let (name, gap) = (capital(&self.cast.holder(Some(*who)).name), if pieces.is_empty() { "" } else { " " });
            let texts = offers.iter().map(|offer| format!("{gap}{name}: {}.", offer.shown)).collect();
            pieces.push(Piece::OneOf(Expr::Fact(*in_hand), texts));
        }
        self.emit(Op::Say(pieces))
    }

    fn play_move_in_hand(&mut self, Chooser { offers, in_hand, .. }: &Chooser) -> Result<()> {
        let done = self.label();
        for (place, offer) in offers.iter().enumerate().filter(|(_, offer)| !offer.written.body.is_empty()) {
            let next = self.label();
            self.go_if(Expr::Fact(*in_hand).with(Operator::Unequal, constant(place + 1)), next)?;
            self.as_chosen(offer, Self::block)?;
            self.emit(Op::Jump(done.0))?;
            self.place_label(next);
        }
        self.place_label(done);
        Ok(())
    }
}
