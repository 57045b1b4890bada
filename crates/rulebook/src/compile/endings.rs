//! Every way that play stops for good: a verdict, the limit on steps, or a fault in the rules.

use super::{Compiler, constant};
use crate::limits::GRADES;
use crate::program::{Counted, Ending, Op, Piece, Who};
use crate::read::cast::Thing;
use crate::read::statement::{self, Phrase, Verdict};
use retort_engine::game::{Grade, Outcome};
use retort_language::parse::{Operator, Term};
use retort_language::script::{Expr, Type, Typed};
use retort_language::{Error, Result, limits};

impl Compiler<'_> {
    fn unfinished(&mut self, counters: Vec<usize>) -> Result<()> {
        self.emit(Op::End(Ending { outcome: Outcome::Unfinished, which: Expr::Constant(0), counters }))
    }

    pub(super) fn step(&mut self, has_heading: bool) -> Result<()> {
        self.emit(Op::Step { has_heading })?;
        self.unfinished(Vec::new())?;
        let slots = self.program.slots.iter().enumerate();
        let reset = slots.filter(|(_, it)| it.state.as_ref().is_some_and(|state| state.resets));
        let starts = Vec::from_iter(reset.map(|(slot, it)| (slot, constant(it.start))));
        starts.into_iter().try_for_each(|(slot, start)| self.set(slot, start))
    }

    pub(super) fn fault(&mut self, cause: String, cure: &'static str) -> Result<()> {
        let place = self.place.clone();
        let counter = self.counter(format!("fault {:?} {cause}", place.span), Counted::Fault { cause, cure, place });
        self.unfinished(vec![counter])
    }

    /// It is a fault if the condition does not hold here.
    pub(super) fn require(&mut self, condition: Expr, cause: String, cure: &'static str) -> Result<()> {
        if condition != Expr::Constant(1) {
            let holds = self.label();
            self.go_if(condition, holds)?;
            self.fault(cause, cure)?;
            self.place_label(holds);
        }
        Ok(())
    }

    pub(super) fn end(&mut self, verdict: &Verdict, grade: Option<&[Phrase]>) -> Result<()> {
        let outcome = match verdict {
            Verdict::Win(who) => {
                if who == "me" {
                    self.me("win")?;
                }
                let winner = self.thing(&Term::Name(who.clone()))?;
                let Thing::Who(who) = winner else { return Err(Error::bad_input("only a side wins")) };
                Outcome::win(who.side)
            }
            Verdict::Lose if self.cast.teams.len() == 1 => Outcome::Failure,
            Verdict::Lose => Outcome::win(self.opponent("lose")?.side),
            Verdict::Tie => Outcome::Tie,
        };
        let keys = self.book.keys.key("play").key("grade");
        let pieces = match (grade, keys.read_if_there::<String>()?) {
            (Some(grade), _) => self.pieces(grade)?,
            (None, None) => {
                let sides = Vec::from_iter(self.cast.teams.iter().map(|team| team.holder.name.as_str()));
                if let Some(sentence) = self.book.endings.sentence(outcome, None, &sides) {
                    self.emit(Op::Say(vec![Piece::Text(sentence)]))?;
                }
                return self.emit(Op::End(Ending { outcome, which: Expr::Constant(0), counters: Vec::new() }));
            }
            (None, Some(text)) => {
                let number = || statement::term(&text).map(|term| vec![Phrase::Value(term)]);
                let grade = if text.contains('{') { statement::phrases(&text) } else { number() };
                let who = outcome.winner().map(Who::side).or(self.here.who);
                let locals = std::mem::take(&mut self.locals);
                let pieces = grade.and_then(|grade| self.as_if(who, |it| it.pieces(&grade)));
                self.locals = locals;
                pieces.map_err(|error| keys.blame(error))?
            }
        };
        self.graded(outcome, &pieces)
    }

    /// An ending with a counter for each grade that the pieces can spell.
    fn graded(&mut self, outcome: Outcome, pieces: &[Piece]) -> Result<()> {
        let help = "hold them within bounds, with min() and max()";
        let check = |count| limits::check(count, GRADES, "there can be more grades").map_err(|error| error.help(help));
        let (mut which, mut grades) = (Expr::Constant(0), vec![(String::new(), 0)]);
        for piece in pieces {
            let (low, high) = self.bounds(piece.expr())?;
            let place = piece.expr().clone().with(Operator::Subtract, constant(low));
            which = which.with(Operator::Multiply, constant(high - low + 1)).with(Operator::Add, place);
            check(grades.len().saturating_mul((high - low) as usize + 1))?;
            let longer = |label: &String, value| (format!("{label}{}", piece.text(value, &self.cast.words)), value);
            grades = grades.iter().flat_map(|(label, _)| (low..=high).map(|value| longer(label, value))).collect();
        }
        self.spend(grades.len() * 4)?;
        let mut counters = Vec::new();
        for (label, value) in grades {
            let value = matches!(pieces, [Piece::Value(Typed { of: Type::Number, .. })]).then_some(value);
            let (key, counter) = (format!("grade {outcome:?} {label}"), self.program.counted.len());
            counters.push(self.counter(key, Counted::Grade(Grade { outcome, label, value, counter })));
        }
        check(self.program.counted.iter().filter(|it| matches!(it, Counted::Grade(_))).count())?;
        let which = self.admit(which)?;
        self.emit(Op::End(Ending { outcome, which, counters }))
    }
}
