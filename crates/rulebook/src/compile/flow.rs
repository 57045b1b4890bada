//! Statements, one after another.

use super::{Compiler, Label, dice, whole_of};
use crate::limits::LAPS;
use crate::program::{Op, Piece, constant};
use crate::read::cast::Thing;
use crate::read::statement::{Among, Block, Exit, Phrase, STATEMENTS, SourceLine, Statement};
use retort_language::parse::{Operator, Term};
use retort_language::script::{Expr, Type, Typed};
use retort_language::{Error, Result};

/// A procedure counts as this many characters towards the limit on nested definitions.
const PROCEDURE: usize = 250;

impl Compiler<'_> {
    pub(super) fn block(&mut self, lines: &[SourceLine]) -> Result<()> {
        let (named, outer, outer_place) = (self.locals.len(), self.here.clone(), self.place.clone());
        for SourceLine { statement, place, number, purpose } in lines {
            (self.place, self.here.number, self.here.slots_taken) = (place.clone(), *number, 0);
            self.here.purpose = outer.purpose.clone();
            self.line_of_script(statement, purpose.as_deref()).map_err(|error| place.blame(error))?;
        }
        self.locals.truncate(named);
        (self.here, self.place) = (outer, outer_place);
        Ok(())
    }

    fn line_of_script(&mut self, statement: &Statement, purpose: Option<&[Phrase]>) -> Result<()> {
        self.spend(1)?;
        let Some(purpose) = purpose else { return self.statement(statement) };
        self.here.purpose = self.pieces(purpose)?.into();
        let rolls = self.rolls.len();
        self.statement(statement)?;
        if self.rolls.len() == rolls {
            return Err(Error::bad_input("`for` says what dice are for, and this line rolls none").help("use `say`"));
        }
        Ok(())
    }

    fn statement(&mut self, statement: &Statement) -> Result<()> {
        match statement {
            Statement::Let(name, term) => self.bind(name, term).map(|thing| self.locals.push((name.clone(), thing))),
            Statement::Change(target, how, amount) => self.change(target, *how, amount),
            Statement::If(branches) => {
                let done = self.label();
                for (place, (condition, at, body)) in branches.iter().enumerate() {
                    let next = self.label();
                    self.place = at.clone();
                    self.flag(condition)
                        .and_then(|it| self.go_if(it.negated(), next))
                        .map_err(|error| at.blame(error))?;
                    self.block(body)?;
                    self.go_if(constant(place + 1 < branches.len()), done)?;
                    self.place_label(next);
                }
                self.place_label(done);
                Ok(())
            }
            Statement::Block(block, body) => self.block_of(block, body),
            Statement::Choose(list, None, moves) => self.choose(list, moves),
            Statement::Choose(list, Some(length), moves) => self.choose_in_secret(list, length, moves),
            Statement::Step => self.step(true),
            Statement::Say(phrases) => self.pieces(phrases).and_then(|pieces| self.emit(Op::Say(pieces))),
            Statement::End(verdict, grade) => self.end(verdict, grade.as_deref()),
            Statement::Leave(exit) => {
                let found = self.exits.iter().rev().find(|(its, _)| its == exit || *its == Exit::Return);
                match found {
                    Some((its, to)) if its == exit => self.emit(Op::Jump(to.0)),
                    _ if *exit == Exit::Return => Err(Error::bad_input("`return` belongs under a `to`")),
                    _ => Err(Error::bad_input("there is no loop here to leave")),
                }
            }
            Statement::Pass => Ok(()),
            Statement::Do(name, terms) => self.procedure(name, terms),
        }
    }

    fn bind(&mut self, name: &str, term: &Term) -> Result<Thing> {
        if self.holders(self.here.who).into_iter().any(|who| self.cast.holder(who).state.contains_key(name)) {
            return Err(Error::bad_input(format!("`{name}` is state already")).help("to change it, leave out `let`"));
        }
        let (thing, may_change) = (self.thing(term)?, self.book.script.changed.contains(name));
        if matches!(thing, Thing::Who(_) | Thing::List(_) | Thing::Table(_))
            || (matches!(thing, Thing::Pool(_)) && !may_change)
        {
            return Ok(thing);
        }
        let value = self.value(&thing, name)?;
        if may_change && value.of != Type::Percent {
            let Typed { expr, of, .. } = whole_of(value);
            return Ok(Thing::Variable(self.store(expr, of)?, self.loops));
        }
        self.snapshot(value).map(Thing::Value)
    }

    fn procedure(&mut self, name: &str, terms: &[Term]) -> Result<()> {
        let procedures = &self.book.script.procedures;
        let known = STATEMENTS.into_iter().chain(procedures.keys().map(String::as_str));
        let procedure = procedures.get(name).ok_or_else(|| Error::unknown("statement", name, known))?;
        let takes = procedure.takes.iter().map(String::as_str).chain(std::iter::repeat(""));
        let things = takes.zip(terms).map(|(name, term)| self.bind(name, term)).collect::<Result<_>>()?;
        let (locals, done) = (self.enter(name, &procedure.takes, things, PROCEDURE)?, self.label());
        self.callers.push(locals);
        self.exits.push((Exit::Return, done));
        self.block(&procedure.body)?;
        self.exits.pop();
        self.inside.pop();
        self.locals = self.callers.pop().unwrap_or_default();
        self.place_label(done);
        Ok(())
    }

    /// Text with values in it. No dice are rolled for it.
    pub(super) fn pieces(&mut self, phrases: &[Phrase]) -> Result<Vec<Piece>> {
        let dice = std::mem::replace(&mut self.here.dice, dice::Use::Refused);
        let piece = |phrase: &Phrase| match phrase {
            Phrase::Text(text) => Ok(Piece::Text(text.clone())),
            Phrase::Value(term) => match self.thing(term)? {
                Thing::Who(who) => Ok(Piece::Text(self.cast.holder(Some(who)).name.clone())),
                thing => {
                    let value = whole_of(self.value(&thing, "this")?);
                    Ok(Piece::Value(Typed { expr: self.admit(value.expr)?, ..value }))
                }
            },
        };
        let pieces = phrases.iter().map(piece).collect();
        self.here.dice = dice;
        pieces
    }

    fn block_of(&mut self, block: &Block, body: &[SourceLine]) -> Result<()> {
        let done = self.label();
        let lap_as = |it: &mut Self, who| it.as_if(Some(who), |it| it.lap(None, body, done));
        match block {
            Block::As(term) => match self.thing(term)? {
                Thing::Who(who) => self.as_if(Some(who), |it| it.block(body)),
                _ => Err(Error::bad_input("`as` takes a side or a member")),
            },
            Block::EachSide => self.sides().into_iter().try_for_each(|who| lap_as(self, who)),
            Block::EachMember => self.members().into_iter().try_for_each(|who| lap_as(self, who)),
            Block::For(name, Among::Things(things)) => self
                .each_of(things)?
                .into_iter()
                .try_for_each(|thing| self.lap(Some((name.clone(), thing)), body, done)),
            Block::For(name, Among::Numbers(from, to)) => self.counted(name, [from, to], body, done),
            Block::While(condition) => self.go_round("this loop has no end, or goes", |it| {
                it.flag(condition).and_then(|holds| it.go_if(holds.negated(), done))?;
                it.lap(None, body, done)
            }),
        }?;
        self.place_label(done);
        Ok(())
    }

    /// A loop's body, once.
    fn lap(&mut self, named: Option<(String, Thing)>, body: &[SourceLine], done: Label) -> Result<()> {
        let (next, known) = (self.label(), self.locals.len());
        self.locals.extend(named);
        self.exits.extend([(Exit::Break, done), (Exit::Continue, next)]);
        self.block(body)?;
        self.exits.truncate(self.exits.len() - 2);
        self.locals.truncate(known);
        self.place_label(next);
        Ok(())
    }

    /// `subject` starts the message for too many laps.
    fn go_round(&mut self, subject: &str, lap: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let top = self.label();
        self.place_label(top);
        self.loops += 1;
        lap(self)?;
        self.loops -= 1;
        self.emit(Op::Lap(top.0))?;
        let cure = "put a `step` in each lap, which starts the count again, or leave sooner with `break`";
        self.fault(format!("{subject} past the limit of {LAPS} laps in one {}", self.book.step), cure)
    }

    fn counted(&mut self, name: &str, [from, to]: [&Term; 2], body: &[SourceLine], done: Label) -> Result<()> {
        let (from, to) = (self.whole(from)?, self.whole(to)?);
        let to = self.snapshot(Typed::number(to))?.expr;
        self.go_if(from.clone().with(Operator::More, to.clone()), done)?;
        let (slot, (_, last)) = (self.store(from, Type::Number)?, self.bounds(&to)?);
        self.widen(slot, (last.max(self.ranges[slot].0), last));
        self.go_round("with this one, the loops go", |it| {
            it.lap(Some((name.into(), Thing::Value(Typed::number(Expr::Fact(slot))))), body, done)?;
            it.go_if(Expr::Fact(slot).with(Operator::AtLeast, to), done)?;
            it.set(slot, Expr::Fact(slot).with(Operator::Add, Expr::Constant(1)))
        })
    }
}
