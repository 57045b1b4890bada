//! `[state]`, and the lines that change it.

use super::{Compiler, constant, whole_of};
use crate::limits::{self, NUMBER};
use crate::program::{Slot, State, Who};
use crate::read::cast::Thing;
use crate::read::{entries, only, statement, wording};
use retort_language::keys::{Keys, Name, Value};
use retort_language::limits::NAME_LENGTH;
use retort_language::parse::{Change, Operator, Term};
use retort_language::script::{Checker, Expr, Type, Typed};
use retort_language::{Error, Result};
use std::rc::Rc;

impl Compiler<'_> {
    pub(super) fn declare_state(&mut self) -> Result<()> {
        for high in [self.program.max_steps, limits::LAPS + 1] {
            self.new_slot(Slot { low: 0, high, start: 0, of: Type::Number, state: None })?;
        }
        let (keys, mut declared) = (self.book.keys.key("state"), Vec::new());
        let mut holders = vec![(keys, None)];
        for side in 0..self.cast.teams.len() {
            holders.push((keys.key("side"), Some(Who::side(side))));
            holders.extend(self.cast.members(side).map(|member| (keys.key("member"), Some(member))));
        }
        for (keys, owner) in holders {
            for name in
                entries(keys)?.into_iter().filter(|name| owner.is_some() || !(name.is("side") || name.is("member")))
            {
                let thing = self.as_if(owner.or(self.here.who), |it| it.state(&name, keys.key(&name), owner));
                declared.push((owner, name.folded().to_owned(), thing.map_err(|error| keys.key(&name).blame(error))?));
            }
        }
        // Until now, a name that both have has meant the parameter.
        for (owner, name, thing) in declared {
            let holder = match owner {
                None => &mut self.cast.scene,
                Some(Who { side, member: None }) => &mut self.cast.teams[side].holder,
                Some(Who { side, member: Some(member) }) => &mut self.cast.teams[side].members[member],
            };
            holder.state.insert(name, thing);
        }
        let mut definitions = self.book.script.definitions.iter();
        if let Some((name, it)) = definitions.find(|(name, _)| self.cast.scene.has(name) || self.is_someones(name)) {
            return Err(it.place.error(format!("`{name}` names a parameter or state already")));
        }
        for (name, place) in &self.cast.claimed {
            name.among("name", &self.cast.words).map_err(|error| place.blame(error))?;
        }
        Ok(())
    }

    fn state(&mut self, name: &Name, keys: Keys, owner: Option<Who>) -> Result<Thing> {
        let same_name = self.held(self.here.who, name.folded())?;
        if let Some(Value::Table(_)) = keys.value() {
            only(keys, &["start", "min", "max", "one_of", "each", "label", "hidden", "resets"])?;
        }
        let label = wording(keys.key("label"), NAME_LENGTH)?.unwrap_or_else(|| name.as_str().replace('_', " "));
        let is_hidden = keys.key("hidden").read_if_there()?.unwrap_or(false);
        let resets = keys.key("resets").read_if_there()?.unwrap_or(false);
        let state = State { name: name.to_string(), label, is_hidden, resets, owner, one_of: Vec::new() };
        let Some(each) = keys.key("each").read_if_there::<String>()? else {
            return self.one_state(state, keys, same_name).map(Thing::State);
        };
        let mut table = Vec::new();
        for key in self.keys_of(&each).map_err(|error| keys.key("each").blame(error))? {
            let entry = match &same_name {
                Some(Thing::Table(entries)) => entries.iter().find(|(its, _)| *its == key).map(|(_, it)| it.clone()),
                other => other.clone(),
            };
            self.locals.push(("each".into(), Thing::word(key)));
            let (word, label) = (&self.cast.words[key], &state.label);
            let label = if label.contains("{each}") { label.clone() } else { format!("{label} ({{each}})") };
            let label = label.replace("{each}", &word.replace('_', " "));
            let state = State { name: format!("{name}.{word}"), label, ..state.clone() };
            table.push((key, Thing::State(self.one_state(state, keys, entry)?)));
            self.locals.pop();
        }
        Ok(Thing::Table(Rc::new(table)))
    }

    /// The words of a table's keys, or of sides or members.
    fn keys_of(&mut self, collection: &str) -> Result<Vec<usize>> {
        let mut keys = Vec::new();
        for thing in self.each_of(&statement::term(collection)?)? {
            let Typed { expr: Expr::Constant(key), of: Type::Word, .. } = self.value(&thing, collection)? else {
                return Err(Error::bad_input("this must be a table, `sides` or `members`"));
            };
            keys.extend(Some(key as usize).filter(|key| !keys.contains(key)));
        }
        Ok(keys)
    }

    /// A value that is settled before play.
    fn fixed(&mut self, keys: Keys) -> Result<Option<(i32, Type)>> {
        let typed = match keys.value() {
            None => return Ok(None),
            Some(Value::Flag(flag)) => Ok(Typed::new(constant(*flag), Type::Flag)),
            Some(_) => keys.read::<String>().and_then(|text| self.check(&statement::term(&text)?)),
        };
        typed.and_then(settled).map(Some).map_err(|error| keys.blame(error))
    }

    fn one_state(&mut self, state: State, keys: Keys, parameter: Option<Thing>) -> Result<usize> {
        let one_of = match keys.key("one_of").value() {
            None => Vec::new(),
            Some(Value::Text(collection)) => self.keys_of(collection)?,
            Some(_) => keys.key("one_of").read::<Vec<Name>>()?.iter().map(|it| self.cast.word(it.folded())).collect(),
        };
        let mut start_keys = if let Some(Value::Table(_)) = keys.value() { keys.key("start") } else { keys };
        let mut start = self.fixed(start_keys)?;
        if let Some(thing) = &parameter {
            if start.is_some() && !matches!(start_keys.value(), Some(Value::Text(_))) {
                let message = format!("`{}` is a parameter too, and starts at that", state.name);
                return Err(start_keys.error(message).help("write {} here, or only its bounds, as in { max = 5 }"));
            } else if start.is_none() {
                start = Some(self.value(thing, &state.name).and_then(settled)?);
                if let Thing::Parameter(place) = thing {
                    let given = self.cast.parameters[*place].path.iter().fold(self.scenario, Keys::key);
                    start_keys = if given.is_there() { given } else { start_keys };
                }
            }
        }
        let (min, max) = (self.fixed(keys.key("min"))?, self.fixed(keys.key("max"))?);
        let first = one_of.first().map(|word| (*word as i32, Type::Word));
        let (start, of) = start.or(first).or(min).unwrap_or((0, Type::Number));
        let (low, high) = match (of, min, max) {
            (Type::Word, None, None) if one_of.contains(&(start as usize)) => {
                one_of.iter().fold((start, start), |(low, high), word| (low.min(*word as i32), high.max(*word as i32)))
            }
            (Type::Word, ..) => {
                return Err(keys.error("state that holds a name needs `one_of`, with its start in it, and no bounds"));
            }
            (Type::Flag, None, None) if one_of.is_empty() => (0, 1),
            (Type::Number, None | Some((_, Type::Number)), None | Some((_, Type::Number))) if one_of.is_empty() => {
                let is_open = parameter.is_none() && !start_keys.is_there()
                    || matches!(keys.value(), Some(Value::Number(_))) && start == 0;
                if max.is_none() && is_open {
                    let error = keys.error(format!("`{}` needs a `max`", state.name));
                    return Err(error.help("write, for one, { max = 10 }"));
                }
                (min.map_or(0, |(min, _)| min), max.map_or(start, |(max, _)| max))
            }
            _ => return Err(keys.error("`min` and `max` are whole numbers and go with one; `one_of` goes with a name")),
        };
        if !(low..=high).contains(&start) {
            let message = format!("`{}` starts at {start}, out of its bounds of {low} to {high}", state.name);
            let help = "its bounds are its `min` and `max`, under [state] in the rules";
            return Err(start_keys.error(message).help(help));
        }
        self.new_slot(Slot { low, high, start, of, state: Some(State { one_of, ..state }) })
    }

    pub(super) fn change(&mut self, target: &Term, how: Change, amount: &Term) -> Result<()> {
        let (name, cases) = match target {
            Term::Entry(name, index) => (name, self.entry(name, index)?),
            Term::Name(name) => (name, vec![(Expr::Constant(1), self.thing(target)?)]),
            _ => return Err(Error::bad_input("only a name can be changed")),
        };
        let slots = cases.into_iter().map(|(case, thing)| Ok((case, self.changeable(&thing, name)?)));
        let slots = slots.collect::<Result<Vec<_>>>()?;
        let of = slots.first().map_or(Type::Number, |(_, slot)| self.program.slots[*slot].of);
        if how != Change::Set && of != Type::Number {
            return Err(Error::bad_input(format!("`{name}` is not a number, so it can only be set, with =")));
        }
        let (amount, done) = (Checker(self).kept_as(of, amount)?, self.label());
        // At most one case holds. So the rest need passing over only if the change could make another hold.
        let is_read = slots.iter().any(|(case, _)| case.reads(&|fact| slots.iter().any(|(_, slot)| *slot == fact)));
        for (case, slot) in slots {
            let next = self.label();
            self.go_if(case.negated(), next)?;
            self.change_slot(slot, how, amount.clone())?;
            self.go_if(constant(is_read), done)?;
            self.place_label(next);
        }
        self.place_label(done);
        Ok(())
    }

    fn changeable(&self, thing: &Thing, name: &str) -> Result<usize> {
        let refuse = |why: &str| Error::bad_input(format!("`{name}` {why}")).help("give it bounds under [state]");
        match thing {
            Thing::State(slot) => Ok(*slot),
            Thing::Variable(slot, loops) if *loops == self.loops => Ok(*slot),
            Thing::Variable(..) => Err(refuse("comes from a `let` outside this loop, so it could grow without bound")),
            Thing::List(_) | Thing::Table(_) => {
                Err(Error::bad_input(format!("`{name}` is several things")).help("change each in a `for each`"))
            }
            _ => Err(refuse("cannot change in play")),
        }
    }

    fn change_slot(&mut self, slot: usize, how: Change, amount: Expr) -> Result<()> {
        let Slot { low, high, .. } = self.program.slots[slot];
        let old = Expr::Fact(slot);
        let value = match how {
            Change::Set => amount,
            Change::Add => old.with(Operator::Add, amount),
            Change::Subtract => old.with(Operator::Subtract, amount),
            Change::Multiply => old.with(Operator::Multiply, amount),
        };
        let bounds = self.bounds(&value)?;
        let Some(State { name, one_of, .. }) = self.program.slots[slot].state.clone() else {
            self.widen(slot, bounds);
            return self.set(slot, value);
        };
        let held = self.clamped(value.clone(), low.into(), high.into());
        let is_one = |word: &usize| value.clone().with(Operator::Equal, constant(*word));
        if !one_of.is_empty() {
            let (fits, cure) =
                (Expr::join(Operator::Or, one_of.iter().map(is_one).collect()), "add the name to its `one_of`");
            self.require(fits, format!("`{name}` is set to a name that it may not hold"), cure)?;
        } else if how == Change::Set && held != value {
            let cure = "unlike += and -=, = does not stop at the bounds: use min() and max(), or widen them";
            let fits = held.clone().with(Operator::Equal, value);
            self.require(fits, format!("`{name}` is set out of its bounds of {low} to {high}"), cure)?;
        }
        self.set(slot, held)
    }
}

fn settled(typed: Typed) -> Result<(i32, Type)> {
    match whole_of(typed) {
        Typed { expr: Expr::Constant(value), of, per: 1 } if value.abs() <= NUMBER => Ok((value as i32, of)),
        _ => Err(Error::bad_input(format!("this must be fixed before play, and no larger than {NUMBER}"))),
    }
}
