//! Policies, in the words of the rule file's moves.

use super::Compiler;
use super::scripts::{Offer, Scripts, drawn_from, for_all};
use crate::program::{Pick, PolicyLine};
use crate::read::action::{self, Entry};
use crate::read::statement::always;
use crate::read::{entries, intern, only};
use retort_engine::dice::whole_weights;
use retort_language::error::Place;
use retort_language::keys::place_of;
use retort_language::parse::{Parser, Term};
use retort_language::script::{Expr, PolicyReader, SplitLine, Type, Typed};
use retort_language::{Error, Result, sort_by, sort_by_key};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

/// The list whose lines follow those of every other.
const OTHERWISE: &str = "otherwise";

#[derive(Default)]
pub(super) struct Policies {
    /// By side, the lines of its policy.
    seated: Vec<Rc<[Written]>>,
    /// Those of every policy. They are checked whether or not a side plays them.
    all: Rc<[Written]>,
    /// The actions that have meant some move, each with its line's place in `all`.
    have_meant: FxHashSet<(usize, String)>,
    /// The actions that a line could have, each after its list.
    actions: Vec<(String, String)>,
    /// The decisions, by statement and side, at which `all` has been checked.
    checked: FxHashSet<(usize, usize)>,
    /// What `deny` may name.
    pub move_names: BTreeSet<String>,
    /// By statement and side, the length of the secret scripts that it keeps, and the moves that they number.
    pub scripted: FxHashMap<(usize, usize), (usize, Vec<String>)>,
}

struct Written {
    list: &'static str,
    entries: Vec<Entry>,
    condition: Term,
    number: usize,
    place: Place,
}

impl Written {
    fn is_in(&self, list: &str) -> bool {
        self.list == list || self.list == OTHERWISE
    }

    fn actions(&self) -> impl Iterator<Item = &String> {
        self.entries.iter().flat_map(|entry| &entry.moves)
    }
}

fn means(action: &str, offer: &Offer) -> bool {
    let rest = action.strip_prefix(&offer.name).and_then(|rest| rest.strip_prefix('_')).unwrap_or(action);
    let is_wide = rest == "best" || rest == "any";
    action == offer.name || is_wide || [rest, action].iter().any(|key| offer.key.as_deref() == Some(key))
}

/// The places of the open moves that an action may mean.
fn meant(action: &str, scripts: &Scripts) -> Vec<usize> {
    scripts.open.iter().copied().filter(|place| means(action, &scripts.offers[*place])).collect()
}

fn is_random(action: &str, meant: &[usize]) -> bool {
    action == "any" || (action.ends_with("_any") && meant.len() > 1)
}

impl Compiler<'_> {
    pub(super) fn read_policies(&mut self) -> Result<()> {
        let (scenario, mut all) = (self.scenario, Vec::new());
        let names = entries(scenario.key("policies"))?;
        if let Some(taken) = ["about", OTHERWISE].iter().find(|it| self.book.script.lists.contains(**it)) {
            return Err(self.place.error(format!("`{taken}` cannot name a decision")));
        }
        for name in &names {
            all.extend(self.read_policy(&mut PolicyReader::new(scenario, name))?);
        }
        self.policies.all = all.into();
        for side in 0..self.cast.teams.len() {
            let keys = scenario.key("sides").key(&self.cast.teams[side].side.key);
            let mut reader = PolicyReader::of_side(scenario, keys, names.iter())?;
            let lines = self.read_policy(&mut reader)?;
            self.policies.seated.push(lines.into());
            self.cast.teams[side].side = self.cast.teams[side].side.clone().playing(reader);
        }
        Ok(())
    }

    fn read_policy(&self, reader: &mut PolicyReader) -> Result<Vec<Written>> {
        let lists = Vec::from_iter(self.book.script.lists.iter().map(|list| intern(list)).chain([OTHERWISE]));
        only(reader.keys, &[&lists[..], &["about"]].concat())?;
        let mut words = self.cast.words.clone();
        words.retain(|it| it.contains('_') && it.starts_with(char::is_alphabetic));
        let mut lines = Vec::new();
        for list in lists {
            for SplitLine { action, condition, number, keys } in reader.split_lines(list)? {
                let condition = condition.map_or(Ok(always()), |text| Parser::with_dice(&text, &words)?.whole());
                let condition = condition.map_err(|error| keys.blame(error))?;
                let entries = action::read(&action).map_err(|error| keys.blame(error))?;
                lines.push(Written { list, entries, condition, number, place: place_of(keys) });
            }
        }
        Ok(lines)
    }

    /// The policy of the side in hand, for one decision.
    pub(super) fn script_for(&mut self, list: &str, scripts: &Scripts) -> Result<Vec<PolicyLine>> {
        let side = self.me("choose")?.side;
        self.check_every_policy(list, scripts, side)?;
        let (mut lines, seated) = (Vec::new(), self.policies.seated[side].clone());
        for written in seated.iter().filter(|line| line.is_in(list)) {
            let line = self.line(written, scripts).map_err(|error| written.place.blame(error))?;
            lines.extend(line.moves.iter().any(|(_, condition)| *condition != Expr::Constant(0)).then_some(line));
        }
        lines.push(best_of(scripts.open.clone(), &|_| Expr::Constant(1), scripts));
        Ok(lines)
    }

    fn line(&mut self, written: &Written, scripts: &Scripts) -> Result<PolicyLine> {
        let (mut conditions, mut meant_moves) = (vec![Expr::Constant(0); scripts.offers.len()], scripts.open.clone());
        meant_moves.retain(|place| written.actions().any(|action| means(action, &scripts.offers[*place])));
        for place in &meant_moves {
            conditions[*place] = self.condition(written, &scripts.offers[*place])?;
        }
        // The best move's rating is a fact about the position. A random move's is not.
        let tells_apart = |is_random: bool| {
            let names = meant_moves.iter().flat_map(|place| &scripts.offers[*place].named);
            names.into_iter().any(|(name, _)| (is_random || name != "rating") && written.condition.mentions(name))
        };
        let number = Some(written.number);
        if let [Entry { moves, weight: None }] = &written.entries[..]
            && let [action] = &moves[..]
            && !is_random(action, &meant(action, scripts))
        {
            let line = best_of(meant_moves.clone(), &|place| conditions[place].clone(), scripts);
            return Ok(PolicyLine { is_filter: tells_apart(false), number, ..line });
        }
        let chances = self.chances(&written.entries, scripts)?;
        let (mut moves, mut weights) = (Vec::new(), whole_weights(&Vec::from_iter(chances.values().copied())));
        for (script, _) in chances.keys().zip(&weights).filter(|(_, weight)| **weight > 0) {
            let condition = for_all(script.iter().map(|place| conditions[*place].clone()));
            moves.push((scripts.number(script), if script.len() > 1 { self.admit(condition)? } else { condition }));
        }
        weights.retain(|weight| *weight > 0);
        if weights.iter().all(|weight| *weight == 1) {
            weights.clear();
        }
        Ok(PolicyLine { pick: Pick::Any, moves, weights, is_filter: tells_apart(true), number })
    }

    /// The weight of each script that a mix, a script or `any` can come to.
    fn chances(&mut self, entries: &[Entry], scripts: &Scripts) -> Result<BTreeMap<Vec<usize>, f64>> {
        let shared = |action: &String, weight: f64| {
            let meant = meant(action, scripts);
            if meant.len() > 1 && !is_random(action, &meant) {
                let message =
                    format!("`{}` may be several moves, and a mix or a script needs one", action.replace('_', " "));
                return Err(Error::bad_input(message).help("name the move in full, or put `any` after its name"));
            }
            Ok(Vec::from_iter(meant.iter().map(|place| (*place, weight / meant.len() as f64))))
        };
        let are_moves = entries.iter().all(|entry| entry.moves.len() == 1);
        if !are_moves && !scripts.is_secret {
            let help = "give each move a line of its own, or a weight, as in `mix point = 2, feint = 1`";
            return Err(Error::bad_input("only a secret choice takes a script of several moves").help(help));
        }
        let (mut each_move, mut drawn) = (BTreeMap::new(), Vec::new());
        for Entry { moves, weight } in entries {
            let weight = weight.as_ref().map_or(Ok(1.0), |weight| self.weight(weight))?;
            if are_moves {
                for (it, more) in shared(&moves[0], weight)? {
                    *each_move.entry(vec![it]).or_insert(0.0) += more;
                }
            } else {
                let moves = moves.iter().cycle().take(scripts.length).map(|action| shared(action, 1.0));
                let its = drawn_from(&moves.collect::<Result<Vec<_>>>()?);
                self.spend(its.len())?;
                drawn.extend(its.into_iter().map(|(script, share)| (script, weight * share)));
            }
        }
        // In lowest terms, their products stay exact.
        let whole = whole_weights(&Vec::from_iter(each_move.values().copied()));
        let each_move = Vec::from_iter(each_move.into_keys().flatten().zip(whole.into_iter().map(f64::from)));
        drawn.extend(drawn_from(&vec![each_move; scripts.length]));
        let (mut chances, all) = (BTreeMap::new(), drawn.len());
        drawn.into_iter().for_each(|(script, weight)| *chances.entry(script).or_insert(0.0) += weight);
        self.spend(all).map(|()| chances)
    }

    fn weight(&mut self, term: &Term) -> Result<f64> {
        let weight = match term {
            Term::Number(number) => Typed::constant(*number, Type::Number)?,
            _ => self.check(term)?,
        };
        match weight {
            Typed { expr: Expr::Constant(top @ 0..), per, of: Type::Number | Type::Percent | Type::Either } => {
                Ok(top as f64 / per as f64)
            }
            _ => Err(Error::bad_input("a weight is a number or a percentage, 0 or more, that is fixed before play")
                .help("for another mix in another position, add a line with an `if`")),
        }
    }

    fn condition(&mut self, written: &Written, offer: &Offer) -> Result<Expr> {
        let known = self.locals.len();
        self.locals.extend(offer.named.iter().cloned());
        let condition = self.flag(&written.condition).and_then(|condition| self.admit(condition));
        self.locals.truncate(known);
        condition.map_err(|error| written.place.blame(error))
    }

    fn check_every_policy(&mut self, list: &str, scripts: &Scripts, side: usize) -> Result<()> {
        let offers = scripts.offers;
        if !self.policies.checked.insert((self.here.number, side)) {
            return Ok(());
        }
        for Offer { name, key, .. } in offers {
            let actions = [name.clone()].into_iter().chain(key.iter().map(|key| format!("{name} {key}")));
            self.policies.actions.extend(actions.map(|action| (list.into(), action)));
        }
        self.here.is_trial = true;
        for (place, written) in self.policies.all.clone().iter().enumerate().filter(|(_, line)| line.is_in(list)) {
            for action in written.actions() {
                if let Some(offer) = offers.iter().find(|offer| means(action, offer)) {
                    self.policies.have_meant.insert((place, action.clone()));
                    self.condition(written, offer)?;
                }
            }
            if written.actions().count() > 1 || written.entries[0].weight.is_some() {
                self.chances(&written.entries, scripts).map_err(|error| written.place.blame(error))?;
            }
        }
        self.here.is_trial = false;
        Ok(())
    }

    pub(super) fn check_policies_and_denials(&self) -> Result<()> {
        let Policies { all, have_meant, actions, .. } = &self.policies;
        for (place, written) in all.iter().enumerate() {
            let Some(action) = written.actions().find(|it| !have_meant.contains(&(place, (*it).clone()))) else {
                continue;
            };
            let mut known = Vec::from_iter(actions.iter().filter(|(list, _)| written.is_in(list)));
            sort_by(&mut known, Ord::cmp);
            known.dedup();
            if !known.is_empty() {
                let known = known.iter().map(|(_, it)| it.replace('_', " ")).chain(["best".into(), "any".into()]);
                return Err(written.place.blame(Error::unknown("move", &action.replace('_', " "), known)));
            }
        }
        for team in &self.cast.teams {
            let keys = self.scenario.key("sides").key(&team.side.key).key("deny");
            for (index, name) in team.denied.iter().enumerate() {
                name.among("move", &self.policies.move_names).map_err(|error| keys.item(index).blame(error))?;
            }
        }
        Ok(())
    }
}

/// The line that takes the best of these offers, each with its condition, and makes a whole script of it.
fn best_of(mut offers: Vec<usize>, condition: &dyn Fn(usize) -> Expr, scripts: &Scripts) -> PolicyLine {
    let fixed = |place: &usize| if let Expr::Constant(it) = scripts.offers[*place].rating { Some(-it) } else { None };
    // Where the ratings are fixed, the best legal move is the first in their order.
    let pick = if offers.len() == 1 || offers.iter().all(|it| fixed(it).is_some()) { Pick::First } else { Pick::Best };
    if pick == Pick::First {
        sort_by_key(&mut offers, |place| fixed(place).map_or(0, i128::from));
    }
    let moves = offers.into_iter().map(|place| (scripts.number(&vec![place; scripts.length]), condition(place)));
    PolicyLine { pick, moves: moves.collect(), weights: Vec::new(), is_filter: false, number: None }
}
