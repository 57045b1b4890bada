//! A decision, and its moves.

use super::scripts::{Offer, Scripts, drawn_from, for_all};
use super::{Compiler, Label, dice, whole_of};
use crate::limits::{MOVES, NUMBER};
use crate::program::{self, Counted, Decision, Fact, Named, Op, Who};
use crate::read::cast::Thing;
use crate::read::intern;
use crate::read::statement::{Among, Move, SourceLine, Statement};
use retort_language::dice::Reading;
use retort_language::keys::{Name, fold};
use retort_language::parse::{Operator, Term};
use retort_language::script::{Expr, Range, Type, Typed};
use retort_language::{Error, Result, limits};

impl Compiler<'_> {
    pub(super) fn choose(&mut self, list: &str, written: &[Move]) -> Result<()> {
        let offers = self.offers(written)?;
        let (at, done) = (self.program.ops.len(), self.label());
        let scripts = self.ask(list, written, &offers, None)?;
        for (place, offer) in offers.iter().enumerate() {
            if let Ok(found) = scripts.binary_search_by_key(&place, |(script, _)| script[0]) {
                self.place_label(scripts[found].1);
            }
            self.as_chosen(offer, |it, body| match body {
                // The step's heading is told with the move.
                [SourceLine { statement: Statement::Step, .. }, rest @ ..] => {
                    it.step(false).and_then(|()| it.block(rest))
                }
                _ => it.block(body),
            })?;
            self.emit(Op::Jump(done.0))?;
        }
        self.place_label(done);
        self.name_locals(at);
        Ok(())
    }

    /// The moves of the side in hand. It is a fault if none is legal.
    pub(super) fn offers<'m>(&mut self, written: &'m [Move]) -> Result<Vec<Offer<'m>>> {
        let (who, mut offers) = (self.me("choose")?, Vec::new());
        self.here.dice = dice::Use::Refused;
        for it in written {
            self.offer(it, &mut offers).map_err(|error| it.place.blame(error))?;
        }
        self.here.dice = dice::Use::Rolled;
        deny(&mut offers, &self.cast.teams[who.side].denied);
        let any = Expr::join(Operator::Or, offers.iter().map(|it| it.is_legal.clone()).collect());
        let cause = format!("{} has no legal move", self.cast.holder(Some(who)).name);
        self.require(any, cause, "add a move with no `if`, such as `wait`").map(|()| offers)
    }

    /// Writes the decision of the side in hand. `secret` is the op of the first to choose, and the length of a
    /// script. It gives each move, as places among the offers, with the label that it goes to.
    pub(super) fn ask(
        &mut self,
        list: &str,
        written: &[Move],
        offers: &[Offer],
        secret: Option<(usize, usize)>,
    ) -> Result<Vec<(Vec<usize>, Label)>> {
        let (who, scripts) = (self.me("choose")?, Scripts::new(offers, secret.map(|(_, length)| length))?);
        self.here.dice = dice::Use::Refused;
        let (script, seat) = (self.script_for(list, &scripts)?, &self.cast.teams[who.side].side);
        let facts = if seat.is_skilled || seat.is_expert { self.facts(who) } else { Vec::new() };
        self.here.dice = dice::Use::Rolled;
        let (list, mut moves, mut labelled) = (intern(list), Vec::new(), Vec::new());
        let action = |it: &Offer| Vec::from_iter([&it.name].into_iter().chain(&it.key).map(|it| it.replace('_', " ")));
        let any = Vec::from_iter(scripts.open.iter().map(|place| (*place, 1.0)));
        for (places, _) in drawn_from(&vec![any; scripts.length]) {
            let (offer, label) = (&offers[places[0]], self.label());
            let name = Vec::from_iter(places.iter().map(|place| offers[*place].shown.as_str())).join(", ");
            let is_legal = self.admit(for_all(places.iter().map(|place| offers[*place].is_legal.clone())))?;
            let is_keyed = matches!(offer.named.first(), Some((_, Thing::Value(Typed { of: Type::Word, .. }))));
            let mut deniable = Vec::from_iter(offer.key.clone().filter(|_| is_keyed));
            deniable.extend((written.len() > 1).then(|| offer.name.clone()));
            let counted = Counted::Move { side: who.side, list, name: name.clone() };
            moves.push(program::Move {
                counter: self.counter(format!("move {} {list} {name}", who.side), counted),
                actions: places.iter().map(|place| action(&offers[*place]).join(" ")).collect(),
                verb: offer.written.name.clone(),
                rated_by: offer.written.rated_by.clone(),
                rating: offer.rating.clone(),
                to: label.0,
                name,
                deniable,
                is_legal,
            });
            labelled.push((places, label));
        }
        let secret_from = secret.map(|(first, _)| first);
        self.emit(Op::Choose(Decision { list, who, moves, secret_from, script, named: Vec::new(), facts }))?;
        Ok(labelled)
    }

    /// Writes out a move's block, with the name of its thing.
    pub(super) fn as_chosen(&mut self, offer: &Offer, write: fn(&mut Self, &[SourceLine]) -> Result<()>) -> Result<()> {
        let known = self.locals.len();
        self.locals.extend(offer.named.iter().filter(|(name, _)| name != "rating").cloned());
        write(self, &offer.written.body)?;
        self.locals.truncate(known);
        Ok(())
    }

    /// Tells the decision at this op what `let`, loops and dice have named.
    pub(super) fn name_locals(&mut self, at: usize) {
        let mut named = Vec::new();
        for (name, thing) in self.callers.iter().flatten().chain(&self.locals) {
            match (self.slot_of(thing), thing) {
                (Some(slot), _) => named.push(Named { name: name.clone(), slot, bounds: self.ranges[slot] }),
                (None, Thing::Pool(pool)) => self.rolls[*pool].named.push((at, name.clone())),
                _ => {}
            }
        }
        if let Op::Choose(decision) = &mut self.program.ops[at] {
            decision.named = named;
        }
    }

    /// What a line of a plan could ask about.
    /// That is who is choosing, what the block has named, the definitions that take nothing, and the state that players see.
    fn facts(&mut self, who: Who) -> Vec<Fact> {
        let spoken = |name: &str| (name.to_owned(), name.replace('_', " "));
        let definitions = self.book.script.definitions.iter().filter(|(_, it)| it.takes.is_empty());
        let mut names = vec![spoken("me")];
        names.extend(
            self.locals.iter().map(|(name, _)| name).chain(definitions.map(|(name, _)| name)).map(|it| spoken(it)),
        );
        for state in self.program.slots.iter().filter_map(|slot| slot.state.as_ref()).filter(|it| !it.is_hidden) {
            names.push(match state.owner {
                Some(owner) if owner.side != who.side => {
                    (format!("their.{}", state.name), format!("their {}", state.label))
                }
                Some(_) => (state.name.clone(), format!("your {}", state.label)),
                None => (state.name.clone(), state.label.clone()),
            });
        }
        // A loop's own count, and a table's entry with an odd key, have names that no policy could write.
        names.retain(|(name, _)| name.chars().all(|c| c.is_alphanumeric() || "_.".contains(c)));
        // Looking must leave no trace on the program.
        let (here, size, rolls, mut facts) = (self.here.clone(), self.size, self.rolls.len(), Vec::<Fact>::new());
        for (name, label) in names {
            self.here.is_trial = true;
            let typed = self.check(&Term::Name(name.clone())).ok().filter(|it| it.per == 1 || it.of == Type::Percent);
            let typed = typed.filter(|_| facts.iter().all(|fact| fact.name != name));
            facts.extend(typed.map(|typed| Fact { name, label, typed }));
            (self.here, self.size) = (here.clone(), size);
            self.rolls.truncate(rolls);
        }
        facts
    }

    fn slot_of(&self, thing: &Thing) -> Option<usize> {
        match thing {
            Thing::Variable(slot, _) | Thing::Value(Typed { expr: Expr::Fact(slot), .. }) => Some(*slot),
            Thing::Value(Typed { expr: Expr::Within(Range { fact, low: 1, high: i32::MAX }), .. }) => Some(*fact),
            Thing::Pool(pool) => self.rolls[*pool].roll.slot_of(Reading::Total),
            _ => None,
        }
    }

    fn offer<'m>(&mut self, written: &'m Move, offers: &mut Vec<Offer<'m>>) -> Result<()> {
        let things = match &written.each {
            Some((name, among)) => {
                self.among(among)?.into_iter().map(|(it, is_there)| (Some((name.clone(), it)), is_there)).collect()
            }
            None => vec![(None, Expr::Constant(1))],
        };
        self.policies.move_names.insert(fold(&written.name));
        for (each, is_there) in things {
            let (key, shown) = match &each {
                Some((name, thing)) => {
                    self.called(thing, name).map(|(key, shown)| (Some(key), format!("{} {shown}", written.name)))?
                }
                None => (None, written.name.clone()),
            };
            let known = self.locals.len();
            self.locals.extend(each);
            let (is_legal, mut rating) =
                (is_there.with(Operator::And, self.flag(&written.condition)?), Expr::Constant(-NUMBER - 1));
            if let Some(term) = &written.rating {
                let typed = whole_of(self.check(term)?);
                rating = self.admit(on_one_scale(typed.clone()))?;
                self.locals.push(("rating".into(), Thing::Value(typed)));
            }
            self.policies.move_names.extend(key.clone());
            let named = self.locals.split_off(known);
            offers.push(Offer { written, name: fold(&written.name), key, named, rating, shown, is_legal });
            limits::check(offers.len(), MOVES, "this decision has more moves")?;
        }
        Ok(())
    }

    /// The things that a move may be made with, each with the condition on which it is one of them.
    fn among(&mut self, among: &Among) -> Result<Vec<(Thing, Expr)>> {
        let (from, to) = match among {
            Among::Things(things) => {
                return Ok(self.each_of(things)?.into_iter().map(|it| (it, Expr::Constant(1))).collect());
            }
            Among::Numbers(from, to) => (self.whole(from)?, self.whole(to)?),
        };
        let one = |number: i32| {
            let is = |end: &Expr, way| end.clone().with(way, Expr::Constant(number.into()));
            (Thing::number(number), is(&from, Operator::AtMost).with(Operator::And, is(&to, Operator::AtLeast)))
        };
        Ok((self.bounds(&from)?.0..=self.bounds(&to)?.1).take(MOVES + 1).map(one).collect())
    }

    /// What a policy calls a thing, and what a replay does.
    fn called(&mut self, thing: &Thing, name: &str) -> Result<(String, String)> {
        let key = match self.value(thing, name)? {
            Typed { expr: Expr::Constant(word), of: Type::Word, .. } => self.cast.words[word as usize].clone(),
            Typed { expr: Expr::Constant(number), .. } => number.to_string().replace('-', "minus "),
            _ => return Err(Error::bad_input("a move goes through keys, sides, members or fixed numbers")),
        };
        let shown =
            if let Thing::Who(who) = thing { self.cast.holder(Some(*who)).name.clone() } else { key.replace('_', " ") };
        Ok((fold(&key), shown))
    }
}

/// Percentages are rated on the scale of `chance`.
fn on_one_scale(rating: Typed) -> Expr {
    if rating.of != Type::Percent || rating.per == dice::CHANCE_SCALE {
        return rating.expr;
    }
    Typed { expr: rating.expr.with(Operator::Multiply, Expr::Constant(dice::CHANCE_SCALE)), ..rating }.rounded_down()
}

/// A denied move is legal only when no other is.
fn deny(offers: &mut [Offer], denied: &[Name]) {
    let is_denied =
        |it: &Offer| denied.iter().any(|name| name.is(&it.name) || it.key.as_ref().is_some_and(|key| name.is(key)));
    let others = offers.iter().filter(|it| !is_denied(it)).map(|it| it.is_legal.clone()).collect();
    let is_forced = Expr::join(Operator::Or, others).negated();
    for offer in offers.iter_mut().filter(|it| is_denied(it)) {
        offer.is_legal = offer.is_legal.clone().with(Operator::And, is_forced.clone());
    }
}
