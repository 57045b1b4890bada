//! The scenario's sides, members and numbers, laid over the rule file's.

use super::statement::{self, Definition};
use super::{Book, Seats, entries, only};
use crate::limits::{ENTRIES, PARAMETERS, USUAL_STEPS};
use crate::program::{Who, constant};
use retort_engine::game::Side;
use retort_language::Result;
use retort_language::error::Place;
use retort_language::keys::{COMMON_KEYS, Keys, Name, Value, Whole, fold, place_of, place_of_part};
use retort_language::limits::{self, BONUS, MEMBERS, STEPS};
use retort_language::parse::Term;
use retort_language::script::{Type, Typed};
use std::collections::BTreeMap;
use std::rc::Rc;

const SIDE_KEYS: [&str; 4] = ["name", "policy", "deny", "members"];
const MEMBER_KEYS: [&str; 2] = ["name", "count"];

/// What a name stands for.
#[derive(Clone)]
pub enum Thing {
    Value(Typed),
    /// A place among the cast's parameters.
    Parameter(usize),
    /// A name that the scenario gives as a value.
    Word(String),
    /// Worked out afresh wherever it is used, as `2d6 + 1` is.
    Formula(Rc<Definition>),
    State(usize),
    /// The slot of a `let` that may change, and how many loops are round it.
    Variable(usize, usize),
    /// The op that rolled these dice.
    Pool(usize),
    Who(Who),
    List(Rc<Vec<Thing>>),
    /// Its keys are places among the words.
    Table(Rc<Vec<(usize, Thing)>>),
}

impl Thing {
    pub fn number(number: i32) -> Self {
        Self::Value(Typed::number(constant(number)))
    }

    pub fn word(place: usize) -> Self {
        Self::Value(Typed::new(constant(place), Type::Word))
    }
}

/// A number or a yes or no that a scenario can set.
pub struct Parameter {
    pub path: Vec<String>,
    pub value: i32,
    pub of: Type,
    pub owner: Option<Who>,
    /// The scenario gives it, and it is not the rule file's default.
    pub is_given: bool,
    pub is_used: bool,
}

/// The scene, a side or a member.
#[derive(Default)]
pub struct Holder {
    pub name: String,
    /// Its key's place among the words.
    pub word: usize,
    pub parameters: BTreeMap<String, Thing>,
    pub state: BTreeMap<String, Thing>,
}

impl Holder {
    pub fn has(&self, name: &str) -> bool {
        self.state.contains_key(name) || self.parameters.contains_key(name)
    }
}

pub struct Team {
    pub side: Side,
    pub holder: Holder,
    pub members: Vec<Holder>,
    pub denied: Vec<Name>,
}

#[derive(Default)]
pub struct Cast {
    pub scene: Holder,
    pub teams: Vec<Team>,
    /// The orders in which the sides may play.
    pub orders: Vec<Vec<usize>>,
    pub max_steps: i32,
    pub parameters: Vec<Parameter>,
    pub words: Vec<String>,
    /// The words that the scenario gave as values, which must turn out to name something.
    pub claimed: Vec<(Name, Place)>,
    things: usize,
}

/// Where a value is being read.
#[derive(Clone)]
struct At<'a> {
    default: Keys<'a>,
    given: Keys<'a>,
    path: Vec<String>,
    owner: Option<Who>,
}

impl At<'_> {
    fn key(&self, key: &str) -> Self {
        let path = [&self.path[..], &[key.into()]].concat();
        Self { default: self.default.key(key), given: self.given.key(key), path, owner: self.owner }
    }
}

impl Cast {
    pub fn read(book: &Book, scenario: Keys) -> Result<Self> {
        let mut cast = Self::default();
        for name in book.keys.key("names").read_if_there::<Vec<Name>>()?.unwrap_or_default() {
            cast.word(name.folded());
        }
        let rules = At { default: book.keys, given: scenario, path: Vec::new(), owner: None }.key("rules");
        only(rules.given, &[names(rules.default)?, vec!["max_steps"]].concat())?;
        cast.max_steps =
            rules.given.key("max_steps").read_if_there::<Whole<1, STEPS>>()?.map_or(USUAL_STEPS, |it| it.0);
        cast.scene.parameters = cast.parameters_at(&rules)?;
        let sides = scenario.key("sides");
        let keys = entries(sides)?;
        cast.orders = orders(book, &keys, scenario)?;
        for key in &keys {
            let team = cast.team(book, key, sides.key(key))?;
            cast.teams.push(team);
        }
        Ok(cast)
    }

    pub fn word(&mut self, word: &str) -> usize {
        self.find_word(word).unwrap_or_else(|| {
            self.words.push(word.into());
            self.words.len() - 1
        })
    }

    pub fn find_word(&self, word: &str) -> Option<usize> {
        self.words.iter().position(|known| known == word)
    }

    pub fn holder(&self, who: Option<Who>) -> &Holder {
        match who {
            None => &self.scene,
            Some(Who { side, member: None }) => &self.teams[side].holder,
            Some(Who { side, member: Some(member) }) => &self.teams[side].members[member],
        }
    }

    pub fn members(&self, side: usize) -> impl Iterator<Item = Who> + use<> {
        (0..self.teams[side].members.len()).map(move |member| Who { side, member: Some(member) })
    }

    fn team(&mut self, book: &Book, key: &Name, keys: Keys) -> Result<Team> {
        let (side, place) = (Side::read(key, keys)?, self.teams.len());
        let (for_side, for_member, listed) = (book.keys.key("side"), book.keys.key("member"), keys.key("members"));
        for (table, own) in [(for_side, &SIDE_KEYS[..]), (for_member, &SIDE_KEYS), (for_member, &MEMBER_KEYS)] {
            if let Some(taken) = own.iter().find(|own| table.key(own).is_there()) {
                return Err(table.key(taken).error(format!("`{taken}` has a meaning of its own in a scenario")));
            }
        }
        let alone = if listed.is_there() { Vec::new() } else { names(for_member)? };
        only(keys, &[&SIDE_KEYS[..], &["bonus"], &names(for_side)?, &alone].concat())?;
        let path = vec!["sides".into(), key.to_string()];
        let at = At { default: for_side, given: keys, path, owner: Some(Who::side(place)) };
        let (word, mut parameters) = (self.word(key.folded()), self.parameters_at(&at)?);
        if !parameters.contains_key("bonus") {
            let bonus = keys.key("bonus").read_if_there::<Whole<{ -BONUS }, BONUS>>()?.unwrap_or_default();
            parameters.insert("bonus".into(), self.parameter(&at.key("bonus"), bonus.0, Type::Number));
        }
        let holder = Holder { name: side.name.clone(), word, parameters, state: BTreeMap::new() };
        let mut members = Vec::new();
        if !listed.is_there() {
            let parameters = self.parameters_at(&At { default: for_member, ..at.clone() })?;
            members.push(Holder { name: side.name.clone(), word, parameters, state: BTreeMap::new() });
        }
        for key in entries(listed)? {
            let owner = Some(Who { side: place, member: Some(members.len()) });
            let at = At { default: for_member, owner, ..at.key("members").key(key.as_str()) };
            key.check_free("a member").map_err(|error| at.given.blame(error))?;
            only(at.given, &[&MEMBER_KEYS[..], &names(for_member)?].concat())?;
            let count =
                at.given.key("count").read_if_there::<Whole<1, { MEMBERS as i32 }>>()?.map_or(1, |count| count.0);
            let (name, word, parameters) =
                (Side::name_at(&key, at.given)?, self.word(key.folded()), self.parameters_at(&at)?);
            for copy in 1..=count {
                let name = if count == 1 { name.clone() } else { format!("{name} {copy}") };
                members.push(Holder { name, word, parameters: parameters.clone(), state: BTreeMap::new() });
            }
        }
        if !(1..=MEMBERS).contains(&members.len()) {
            return Err(listed.error(format!("a side has 1 to {MEMBERS} members, and this has {}", members.len())));
        }
        Ok(Team { side, holder, members, denied: keys.key("deny").read_if_there()?.unwrap_or_default() })
    }

    fn parameters_at(&mut self, at: &At) -> Result<BTreeMap<String, Thing>> {
        let mut parameters = BTreeMap::new();
        for name in names(at.default)? {
            parameters.insert(fold(name), self.thing(&at.key(name))?);
        }
        Ok(parameters)
    }

    fn parameter(&mut self, at: &At, value: i32, of: Type) -> Thing {
        let start = |keys| place_of_part(keys, "", 0).span;
        let is_given = at.given.is_there() && start(at.given) != start(at.default);
        self.parameters.push(Parameter { path: at.path.clone(), value, of, owner: at.owner, is_given, is_used: false });
        Thing::Parameter(self.parameters.len() - 1)
    }

    /// The rule file's default says what kind of thing it is. Where there is none, what is given does.
    fn thing(&mut self, at: &At) -> Result<Thing> {
        let keys = if at.given.is_there() { at.given } else { at.default };
        self.things += 1;
        limits::check(self.things, PARAMETERS, "this scenario has more numbers").map_err(|error| keys.blame(error))?;
        Ok(match (at.default.value(), at.default.value().or(keys.value())) {
            (_, Some(Value::Flag(_))) => self.parameter(at, keys.read::<bool>()?.into(), Type::Flag),
            (Some(Value::Text(default)), _) => self.text(at, keys, default)?,
            (_, Some(Value::Table(_))) => {
                // An empty table takes any keys.
                let known = names(if names(at.default)?.is_empty() { at.given } else { at.default })?;
                only(at.given, &known)?;
                let entry = |key: &&str| Ok((self.word(&fold(key)), self.thing(&at.key(key))?));
                Thing::Table(Rc::new(known.iter().map(entry).collect::<Result<_>>()?))
            }
            (_, Some(Value::List(items))) => self.list(keys, items.first().map(|first| &first.value))?,
            _ => self.parameter(at, keys.read::<Whole<{ -BONUS }, BONUS>>()?.0, Type::Number),
        })
    }

    /// Whole numbers, or names. The default's first says which; if it is empty, whichever fits.
    fn list(&mut self, keys: Keys, first: Option<&Value>) -> Result<Thing> {
        let takes_known_names = matches!(first, Some(Value::Text(default)) if default == "none");
        if takes_known_names {
            self.word("none");
        }
        let items = match (first, keys.read::<Vec<Whole<{ -BONUS }, BONUS>>>()) {
            (Some(Value::Text(_)) | None, Err(error)) => {
                let names: Vec<Name> =
                    keys.read().ok().filter(|names: &Vec<Name>| names.iter().all(is_word)).ok_or(error)?;
                Vec::from_iter(names.into_iter().take(ENTRIES + 1).enumerate().map(|(index, name)| {
                    if !takes_known_names {
                        return Thing::word(self.word(name.folded()));
                    }
                    self.claimed.push((name.clone(), place_of(keys.item(index))));
                    Thing::Word(name.folded().into())
                }))
            }
            (_, numbers) => numbers?.iter().map(|it| Thing::number(it.0)).collect(),
        };
        limits::check(items.len(), ENTRIES, "this list is longer").map_err(|error| keys.blame(error))?;
        Ok(Thing::List(Rc::new(items)))
    }

    /// One word, or else a formula.
    fn text(&mut self, at: &At, keys: Keys, default: &str) -> Result<Thing> {
        let (text, place) = (keys.read::<String>()?, place_of(keys));
        if let Term::Name(usual) = statement::term(default).map_err(|error| at.default.blame(error))? {
            if usual.is_empty() {
                return Err(at.default.error("this is empty, and must be a name or a formula"));
            }
            self.word(&usual);
            let name = Name::from(text);
            self.claimed.push((name.clone(), place));
            return Ok(Thing::Word(name.folded().into()));
        }
        let term = statement::term(&text).map_err(|error| keys.blame(error))?;
        Ok(Thing::Formula(Rc::new(Definition { takes: Vec::new(), term, length: text.len(), place })))
    }
}

fn is_word(name: &Name) -> bool {
    name.folded().starts_with(char::is_alphabetic) && name.folded().chars().all(|c| c.is_alphanumeric() || c == '_')
}

fn names(keys: Keys<'_>) -> Result<Vec<&str>> {
    let Some(Value::Table(table)) = entries(keys).map(|_| keys.value())? else { return Ok(Vec::new()) };
    Ok(table.keys().map(Name::as_str).collect())
}

fn orders(book: &Book, keys: &[Name], scenario: Keys) -> Result<Vec<Vec<usize>>> {
    let (sides, count) = (scenario.key("sides"), keys.len());
    let may_open = matches!(book.seats, Seats::Count(_, 2..));
    only(scenario, &[COMMON_KEYS, &["rules", "sides", "policies"], if may_open { &["opener"] } else { &[] }].concat())?;
    match &book.seats {
        Seats::Roles(roles) => {
            only(sides, &Vec::from_iter(roles.iter().map(Name::as_str)))?;
            let missing = |role| sides.error(format!("these rules need a side with the key `{role}`"));
            let place = |role| keys.iter().position(|key| key == role).ok_or_else(|| missing(role));
            Ok(vec![roles.iter().map(place).collect::<Result<_>>()?])
        }
        Seats::Count(low, high) if !(low..=high).contains(&&count) => {
            let wanted = if low == high { low.to_string() } else { format!("{low} to {high}") };
            Err(sides.error(format!("the number of sides is {count}, and these rules are for {wanted}")))
        }
        Seats::Count(..) => {
            let from = |first: usize| (0..count).map(|turn| (first + turn) % count).collect();
            let opener = scenario.key("opener").read_if_there::<Name>()?.unwrap_or_else(|| "alternate".into());
            let choices = keys.iter().map(Name::as_str).chain(["alternate"]);
            let first = opener.among("opener", choices).map_err(|error| scenario.key("opener").blame(error))?;
            Ok(if first == count { (0..count).map(from).collect() } else { vec![from(first)] })
        }
    }
}
