//! What each name in a script means at the line in hand.

use super::dice::in_slot;
use super::{Compiler, Locals, constant};
use crate::limits::DEFINITIONS;
use crate::program::{STEP, Who};
use crate::read::cast::Thing;
use crate::read::statement::Definition;
use retort_language::keys::{fold, vars_of};
use retort_language::limits::NESTING;
use retort_language::parse::{Operator, Term};
use retort_language::script::{Checker, Expr, Scope, Type, Typed};
use retort_language::{Error, Result};
use std::collections::BTreeSet;
use std::rc::Rc;

fn list_of(whos: impl Iterator<Item = Who>) -> Thing {
    Thing::List(Rc::new(whos.map(Thing::Who).collect()))
}

impl Scope for Compiler<'_> {
    fn name(&mut self, name: &str) -> Result<Typed> {
        // A table gives 0 for a key that it lacks.
        let thing = self.path(name)?.unwrap_or(Thing::number(0));
        self.value(&thing, name)
    }

    fn special(&mut self, term: &Term) -> Result<Option<Typed>> {
        self.spend(1)?;
        let flag = |holds: bool| Typed::new(constant(holds), Type::Flag);
        Ok(Some(match term {
            Term::Dice(dice) => self.roll(dice).and_then(|pool| self.pool_value(pool))?,
            Term::Entry(name, index) => self.entry(name, index).and_then(|cases| self.pick(cases, name))?,
            Term::Pair(_, Operator::Add | Operator::Subtract, _) => {
                self.note_modifier(term);
                return Ok(None);
            }
            // Copies of a member share her key, and are still not each other.
            Term::Pair(left, operator @ (Operator::Equal | Operator::Unequal), right) => {
                let (Some(left), Some(right)) = (self.member_called(left), self.member_called(right)) else {
                    return Ok(None);
                };
                flag((left == right) == (*operator == Operator::Equal))
            }
            Term::Call(name, _) if self.book.script.definitions.contains_key(name) => {
                self.thing(term).and_then(|thing| self.value(&thing, name))?
            }
            Term::Call(name, terms) => match (&**name, &terms[..]) {
                ("has", [Term::Name(name)]) => flag(self.path(name)?.is_some()),
                ("has", [Term::Entry(name, index)]) => {
                    let cases = self.entry(name, index)?.into_iter().map(|(case, _)| case).collect();
                    Typed::new(Expr::join(Operator::Or, cases), Type::Flag)
                }
                ("has", _) => {
                    return Err(Error::bad_input("`has` takes an entry of a table, as in has(skills[skill])"));
                }
                ("start", [term]) => match self.thing(term)? {
                    Thing::State(slot) => {
                        Typed::new(constant(self.program.slots[slot].start), self.program.slots[slot].of)
                    }
                    _ => return Err(Error::bad_input("`start` takes something from [state]")),
                },
                _ => return self.dice_function(name, terms),
            },
            _ => return Ok(None),
        }))
    }

    fn functions(&self) -> &'static [&'static str] {
        &["has", "start", "chance", "highest", "lowest", "matches", "largest_set"]
    }

    fn list(&mut self, term: &Term) -> Result<Option<Vec<Typed>>> {
        let things = match self.is_collection(term).then(|| self.thing(term)).transpose()? {
            Some(Thing::List(things)) => things.to_vec(),
            Some(Thing::Table(entries)) => entries.iter().map(|(_, thing)| thing.clone()).collect(),
            _ => return Ok(None),
        };
        things.iter().map(|thing| self.value(thing, "this")).collect::<Result<_>>().map(Some)
    }
}

impl Compiler<'_> {
    /// What a term stands for, which need not be a value.
    pub(super) fn thing(&mut self, term: &Term) -> Result<Thing> {
        let definitions = &self.book.script.definitions;
        match term {
            Term::Name(name) if name != "true" && name != "false" => Ok(self.path(name)?.unwrap_or(Thing::number(0))),
            Term::Dice(dice) => self.roll(dice).map(Thing::Pool),
            Term::Entry(name, index) => match self.entry(name, index)? {
                cases if matches!(cases[..], [(Expr::Constant(1), _)]) => Ok(cases[0].1.clone()),
                cases => self.pick(cases, name).map(Thing::Value),
            },
            Term::Call(name, terms) if definitions.contains_key(name) => {
                let things = terms.iter().map(|term| self.thing(term)).collect::<Result<_>>()?;
                self.expand(name, &definitions[name], things)
            }
            _ => self.check(term).map(Thing::Value),
        }
    }

    /// Looks at a term without rolling its dice or counting it as used.
    pub(super) fn peek(&mut self, term: &Term) -> Option<Thing> {
        let (here, rolls) = (self.here.clone(), self.rolls.len());
        (self.here.is_trial, self.here.dice) = (true, super::dice::Use::Supposed);
        let thing = matches!(term, Term::Name(_) | Term::Entry(..) | Term::Call(..) | Term::Dice(_))
            .then(|| self.thing(term).ok());
        self.here = here;
        self.rolls.truncate(rolls);
        thing.flatten()
    }

    fn local(&self, name: &str) -> Option<&Thing> {
        self.locals.iter().rfind(|(known, _)| known == name).map(|(_, thing)| thing)
    }

    pub(super) fn is_collection(&mut self, term: &Term) -> bool {
        matches!(term, Term::Name(_) | Term::Entry(..))
            && matches!(self.peek(term), Some(Thing::List(_) | Thing::Table(_)))
    }

    fn member_called(&mut self, term: &Term) -> Option<Who> {
        let Term::Name(name) = term else { return None };
        match self.local(name) {
            Some(Thing::Who(who)) => Some(*who),
            _ => self.here.who.filter(|_| name == "me"),
        }
        .filter(|who| who.member.is_some())
    }

    /// What a loop goes through: the things in a list, or the keys of a table.
    pub(super) fn each_of(&mut self, term: &Term) -> Result<Vec<Thing>> {
        let help = "those are lists, tables, `sides`, `others`, `members` and `their.members`";
        match (self.is_collection(term), self.thing(term)?) {
            (true, Thing::List(things)) => Ok(things.to_vec()),
            (true, Thing::Table(entries)) => Ok(entries.iter().map(|(key, _)| Thing::word(*key)).collect()),
            _ => Err(Error::bad_input("this is not a collection of things to go through").help(help)),
        }
    }

    pub(super) fn value(&mut self, thing: &Thing, name: &str) -> Result<Typed> {
        Ok(match thing {
            Thing::Value(typed) => self.spend(typed.expr.size()).map(|()| typed.clone())?,
            Thing::Parameter(place) => {
                let parameter = &mut self.cast.parameters[*place];
                parameter.is_used |= !self.here.is_trial;
                Typed::new(constant(parameter.value), parameter.of)
            }
            Thing::Word(text) => Typed::new(constant(self.cast.word(text)), Type::Word),
            Thing::Formula(formula) => self.expand(name, formula, Vec::new()).and_then(|it| self.value(&it, name))?,
            Thing::State(slot) | Thing::Variable(slot, _) => in_slot(*slot, self.program.slots[*slot].of),
            Thing::Pool(pool) => self.pool_value(*pool)?,
            Thing::Who(who) => Typed::new(constant(self.cast.holder(Some(*who)).word), Type::Word),
            Thing::List(_) | Thing::Table(_) => {
                let help = format!("write {name}[...] for one of them, or sum({name}), max({name}) or count({name})");
                return Err(Error::bad_input(format!("`{name}` is several things, where one is wanted")).help(help));
            }
        })
    }

    /// Writes out a definition, which sees its own brackets' names and no `let`.
    fn expand(&mut self, name: &str, definition: &Definition, things: Vec<Thing>) -> Result<Thing> {
        let locals = self.enter(name, &definition.takes, things, definition.length)?;
        let thing = self.thing(&definition.term).and_then(|thing| match thing {
            Thing::Value(typed) => typed.of_fair_size().map(Thing::Value),
            thing => Ok(thing),
        });
        self.locals = locals;
        self.inside.pop();
        if let Ok(Thing::Pool(pool)) = thing {
            self.rolls[pool].depth = self.rolls[pool].depth.min(self.inside.len());
        }
        thing.map_err(|error| definition.place.blame(error))
    }

    /// Starts on a definition or a procedure, and gives the names to go back to.
    pub(super) fn enter(&mut self, name: &str, takes: &[String], things: Vec<Thing>, length: usize) -> Result<Locals> {
        let open_length: usize = self.inside.iter().map(|(_, length)| length).sum();
        if takes.len() != things.len() {
            let form = if takes.is_empty() { name.into() } else { format!("{name}({})", takes.join(", ")) };
            return Err(Error::bad_input(format!("`{name}` is given {}, and is written `{form}`", things.len())));
        } else if self.inside.iter().any(|(open, _)| open == name) {
            return Err(Error::bad_input(format!("`{name}` is circular: it uses itself")));
        } else if self.inside.len() >= NESTING || open_length + length > DEFINITIONS {
            let message = format!("definitions are nested past the limit of {NESTING}, or {DEFINITIONS} characters");
            return Err(Error::bad_input(message));
        }
        self.inside.push((name.into(), length));
        Ok(std::mem::replace(&mut self.locals, takes.iter().cloned().zip(things).collect()))
    }

    pub(super) fn me(&self, name: &str) -> Result<Who> {
        let help = "put the line under `for each side:` or `as SIDE:`";
        self.here
            .who
            .ok_or_else(|| Error::bad_input(format!("`{name}` needs a side, and it is nobody's turn here")).help(help))
    }

    pub(super) fn opponent(&self, name: &str) -> Result<Who> {
        if self.cast.teams.len() != 2 {
            let message = format!("`{name}` needs two sides, and there are {}", self.cast.teams.len());
            return Err(Error::bad_input(message).help("with more, write `for each rival in others:`"));
        }
        Ok(Who::side(1 - self.me(name)?.side))
    }

    /// In their order of play.
    pub(super) fn sides(&self) -> Vec<Who> {
        self.order.iter().map(|side| Who::side(*side)).collect()
    }

    /// The members of the side in hand, or of every side.
    pub(super) fn members(&self) -> Vec<Who> {
        let sides = self.here.who.map_or_else(|| self.order.clone(), |who| vec![who.side]);
        sides.into_iter().flat_map(|side| self.cast.members(side)).collect()
    }

    /// What a dotted name stands for, or `None` if it is an entry that its table lacks.
    fn path(&mut self, name: &str) -> Result<Option<Thing>> {
        self.spend(1)?;
        let mut parts = name.split('.');
        let first = self.bare(parts.next().unwrap_or(name))?;
        parts.try_fold(Some(first), |thing, part| thing.map_or(Ok(None), |thing| self.part_of(&thing, part)))
    }

    fn bare(&mut self, name: &str) -> Result<Thing> {
        if let Some(thing) = self.local(name) {
            return Ok(thing.clone());
        } else if let Some(thing) = self.held(self.here.who, name)? {
            return Ok(thing);
        }
        let (mut sides, folded) = (self.sides().into_iter(), fold(name));
        let place = self.cast.find_word(&folded);
        Ok(match name {
            "my" | "me" => Thing::Who(self.me(name)?),
            "their" => Thing::Who(self.opponent(name)?),
            "sides" => list_of(sides),
            "others" => self.me(name).map(|me| list_of(sides.filter(|other| other.side != me.side)))?,
            "members" => list_of(self.members().into_iter()),
            _ if name == "step" || folded == fold(self.book.step) => {
                self.program.reads_step |= !self.here.is_trial;
                Thing::Value(in_slot(STEP, Type::Number))
            }
            _ => match (sides.find(|side| Some(self.cast.holder(Some(*side)).word) == place), place) {
                _ if self.is_someones(&folded) => return Err(self.whose(name)),
                (Some(side), _) => Thing::Who(side),
                (_, Some(place)) => Thing::word(place),
                _ => {
                    let variable = vars_of(self.scenario).get(name).ok_or_else(|| self.unknown(name, self.here.who))?;
                    Thing::Value(Typed::constant(variable.round_dp(8), Type::Either)?)
                }
            },
        })
    }

    /// A definition, state or a parameter, looked for in a member, her side and the scene.
    pub(super) fn held(&mut self, who: Option<Who>, name: &str) -> Result<Option<Thing>> {
        if let Some(definition) = self.book.script.definitions.get(name) {
            return self.as_if(who, |it| it.expand(name, definition, Vec::new())).map(Some);
        }
        let (folded, holders) = (fold(name), self.holders(who).into_iter().map(|who| self.cast.holder(who)));
        let (state, parameters) = (holders.clone().map(|it| &it.state), holders.map(|it| &it.parameters));
        match state.chain(parameters).find_map(|names| names.get(&folded)).cloned() {
            Some(Thing::Formula(formula)) => self.as_if(who, |it| it.expand(name, &formula, Vec::new())).map(Some),
            found => Ok(found),
        }
    }

    pub(super) fn holders(&self, who: Option<Who>) -> Vec<Option<Who>> {
        let Some(Who { side, member }) = who else { return vec![None] };
        let member = member.or((self.cast.teams[side].members.len() == 1).then_some(0));
        member.map(|_| Some(Who { side, member })).into_iter().chain([Some(Who::side(side)), None]).collect()
    }

    pub(super) fn is_someones(&self, folded: &str) -> bool {
        self.cast.teams[0].holder.has(folded) || self.cast.teams[0].members[0].has(folded)
    }

    fn whose(&self, name: &str) -> Error {
        self.me(name).err().unwrap_or_else(|| {
            let help = format!("put the line under `for each member:`, or write sum(members.{name})");
            Error::bad_input(format!("each member has her own `{name}`, and it is no one member's turn here"))
                .help(help)
        })
    }

    fn unknown(&self, name: &str, who: Option<Who>) -> Error {
        let holders = self.holders(who).into_iter().map(|who| self.cast.holder(who));
        let held = holders.flat_map(|it| it.state.keys().chain(it.parameters.keys()));
        let locals = self.locals.iter().map(|(name, _)| name);
        let known = locals.chain(held).chain(self.book.script.definitions.keys()).chain(&self.cast.words);
        let mut sorted = BTreeSet::new();
        sorted.extend(known.cloned().chain(vars_of(self.scenario).names().map(String::from)));
        Error::unknown("name", name, sorted)
    }

    fn part_of(&mut self, thing: &Thing, part: &str) -> Result<Option<Thing>> {
        self.spend(1)?;
        let place = self.cast.find_word(&fold(part));
        Ok(match thing {
            Thing::Who(who) => Some(match (self.held(Some(*who), part)?, part) {
                (Some(thing), _) => thing,
                (_, "members") => list_of(self.cast.members(who.side)),
                (_, "side") => Thing::Who(Who { member: None, ..*who }),
                _ if self.is_someones(&fold(part)) => return self.as_if(Some(*who), |it| Err(it.whose(part))),
                _ => return Err(self.unknown(part, Some(*who))),
            }),
            Thing::List(things) => {
                let is_it =
                    |it: &&Thing| matches!(it, Thing::Who(who) if Some(self.cast.holder(Some(*who)).word) == place);
                if let Some(named) = things.iter().find(is_it).cloned().filter(|_| !self.is_someones(&fold(part))) {
                    return Ok(Some(named));
                }
                let parts = things.iter().map(|thing| self.part_of(thing, part)).filter_map(Result::transpose);
                Some(Thing::List(Rc::new(parts.collect::<Result<_>>()?)))
            }
            Thing::Table(entries) => {
                let place = match self.local(part) {
                    Some(Thing::Value(Typed { expr: Expr::Constant(key), of: Type::Word, .. })) => Some(*key as usize),
                    _ => place,
                };
                let keys = entries.iter().map(|(key, _)| &self.cast.words[*key]);
                let place = place.ok_or_else(|| Error::unknown("key", part, keys))?;
                entries.iter().find(|(key, _)| *key == place).map(|(_, thing)| thing.clone())
            }
            _ => return Err(Error::bad_input(format!("this is one value, so it has no `{part}`"))),
        })
    }

    /// The things that `name[index]` can be, each with the condition on which it is that one.
    pub(super) fn entry(&mut self, name: &str, index: &Term) -> Result<Vec<(Expr, Thing)>> {
        let (index, things): (_, Vec<(usize, Thing)>) = match self.path(name)? {
            Some(Thing::Table(entries)) => {
                // A parameter may share its name with a key, as `perception` may.
                let key = if let Term::Name(key) = index { self.cast.find_word(key) } else { None };
                let index = Checker(self).kept_as(Type::Word, index).or_else(|error| key.map(constant).ok_or(error))?;
                (index, entries.to_vec())
            }
            Some(Thing::List(things)) => {
                let index = self.whole(index)?;
                (self.clamped(index, 1, things.len() as i64), (1..).zip(things.iter().cloned()).collect())
            }
            None => return Ok(Vec::new()),
            Some(_) => return Err(Error::bad_input(format!("`{name}` is not a table or a list"))),
        };
        self.spend(index.size() * things.len())?;
        let cases = things.into_iter().map(|(key, thing)| (index.clone().with(Operator::Equal, constant(key)), thing));
        Ok(cases.filter(|(case, _)| *case != Expr::Constant(0)).collect())
    }

    fn pick(&mut self, cases: Vec<(Expr, Thing)>, name: &str) -> Result<Typed> {
        let (mut of, mut expr) = (None, Expr::Constant(0));
        for (case, thing) in cases {
            let value = super::whole_of(self.value(&thing, name)?);
            if *of.get_or_insert(value.of) != value.of || value.per != 1 {
                let message = format!("the entries of `{name}` are not all whole numbers, or all of one kind");
                return Err(Error::bad_input(message));
            }
            expr = case.choose(value.expr, expr);
        }
        Typed::new(expr, of.unwrap_or(Type::Number)).of_fair_size()
    }
}
