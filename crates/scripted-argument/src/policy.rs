//! Policies: weighted mixes of actions or of whole scripts, chosen by the dispositions.

use super::keys::{Action, PolicyKeys, Rules, ScenarioKeys, Weights};
use super::position::{GAINED, IMPEDED, Position};
use retort_engine::dice::{Dice, Stream, whole_weights};
use retort_engine::game::Side;
use retort_engine::kernel::LaneDice;
use retort_engine::lanes::{Lanes, Mask};
use retort_language::keys::{Keys, Name};
use retort_language::script::{Condition, Kind, PolicyReader, ScriptLine, Vocabulary, facts, read_condition};
use retort_language::{Error, Result, limits};
use rust_decimal::prelude::ToPrimitive;
use std::collections::BTreeMap;

facts! {
    Step = "step": Kind::Number,
    MyDisposition = "my.disposition": Kind::Number,
    MyStart = "my.start": Kind::Number,
    MyImpeded = "my.impeded": Kind::Flag,
    MyGained = "my.gained": Kind::Flag,
    TheirDisposition = "their.disposition": Kind::Number,
    TheirStart = "their.start": Kind::Number,
    TheirImpeded = "their.impeded": Kind::Flag,
    TheirGained = "their.gained": Kind::Flag,
}

pub(crate) fn fact(position: &Position, side: usize, fact: usize) -> i32 {
    let whose = if fact < Fact::TheirDisposition as usize { side } else { 1 - side };
    match Fact::ALL[fact] {
        Fact::Step => position.steps + 1,
        Fact::MyDisposition | Fact::TheirDisposition => position.disposition[whose],
        Fact::MyStart | Fact::TheirStart => position.start[whose],
        Fact::MyImpeded | Fact::TheirImpeded => (position.carry[whose] & IMPEDED != 0).into(),
        Fact::MyGained | Fact::TheirGained => (position.carry[whose] & GAINED != 0).into(),
    }
}

/// The last of a policy's cases always holds.
pub(crate) struct Case {
    pub condition: Condition,
    pub is_of_scripts: bool,
    pub mix: Mix,
}

/// Things to draw by weight. A script is a number in base 4, with its first action as the leading digit.
#[derive(Clone)]
pub(crate) struct Mix {
    things: Vec<u16>,
    totals: Vec<u32>,
}

impl Mix {
    pub fn new(weights: impl Iterator<Item = (u16, f64)>) -> Self {
        let (things, weights): (Vec<u16>, Vec<f64>) = weights.unzip();
        let wholes = things.into_iter().zip(whole_weights(&weights)).filter(|(_, whole)| *whole > 0);
        let running = wholes.scan(0, |total, (thing, whole)| {
            *total += whole;
            Some((thing, *total))
        });
        let (things, totals) = running.unzip();
        Self { things, totals }
    }

    /// [`Self::draw`] in some lanes, for a mix of a few things. The others get anything.
    #[inline(always)]
    pub fn draw_on_lanes<V: Lanes>(&self, simd: V::Simd, side: usize, dice: &mut LaneDice, lanes: V::Mask) -> V {
        let (all, mut drawn) = (self.totals[self.totals.len() - 1], V::splat(simd, self.things[0].into()));
        if all > V::MAX as u32 {
            lanes.for_each(|lane| drawn.set(lane, self.draw_in_lane(side, dice, lane).into()));
            return drawn;
        }
        let face = dice[Stream::luck(side)].roll(simd, &V::splat(simd, all as i32).only_where(lanes));
        for (thing, before) in self.things[1..].iter().zip(&self.totals) {
            drawn.set_where(face.above(V::splat(simd, *before as i32)), V::splat(simd, (*thing).into()));
        }
        drawn
    }

    pub fn draw_in_lane(&self, side: usize, dice: &mut LaneDice, lane: usize) -> u16 {
        let drawn = dice[Stream::luck(side)].below_in(lane, self.totals[self.totals.len() - 1]);
        self.things[self.totals.partition_point(|total| *total <= drawn)]
    }

    #[inline]
    pub fn draw(&self, side: usize, dice: &mut impl Dice) -> u16 {
        self.things[dice.pick_weighted(side, &self.totals)]
    }
}

pub(crate) fn actions_of(script: u16, length: i32) -> impl Iterator<Item = Action> {
    (0..length).rev().map(move |place| Action::ALL[usize::from(script >> (2 * place) & 3)])
}

/// Every script of these actions.
pub(crate) fn scripts_of(allowed: &[Action], length: i32) -> impl Iterator<Item = u16> {
    (0..1 << (2 * length)).filter(move |script| actions_of(*script, length).all(|action| allowed.contains(&action)))
}

/// The cases of the policy that a side has chosen; `expert` and `skilled` have none, and play the same mix.
pub(crate) fn of_side(seat: &mut Side, given: &ScenarioKeys, allowed: &[Action], keys: Keys) -> Result<Vec<Case>> {
    seat.policy = PolicyReader::of_side(keys, keys.key("sides").key(&seat.key), given.policies.keys())?.name;
    let Some(policy) = given.policies.get(&seat.policy.as_str().into()) else { return Ok(Vec::new()) };
    let keys = keys.key("policies").key(&seat.policy);
    let line = |text: &str, is_built_in| ScriptLine { list: "when", text: text.into(), is_built_in };
    seat.lines = policy.when.iter().map(|when| line(&when.condition, keys.is_built_in())).collect();
    seat.lines.push(line(if policy.when.is_empty() { "always" } else { "otherwise" }, true));
    read(policy, allowed, &given.rules, keys)
}

pub(crate) fn read(policy: &PolicyKeys, allowed: &[Action], rules: &Rules, keys: Keys) -> Result<Vec<Case>> {
    let length = limits::check(policy.when.len(), limits::SCRIPT_LINES, "this policy has more lines");
    length.map_err(|error| keys.key("when").blame(error))?;
    let vocabulary = Vocabulary { list: "when", facts: &NAMES, absent: &[], words: &[] };
    let mut cases = Vec::new();
    for (index, when) in policy.when.iter().enumerate() {
        let keys = keys.key("when").item(index);
        let condition =
            read_condition(&when.condition, &vocabulary, keys).map_err(|error| keys.key("if").blame(error))?;
        cases.push(Case { condition, ..case([&when.mix, &when.scripts], allowed, rules, keys)? });
    }
    cases.push(case([&policy.mix, &policy.scripts], allowed, rules, keys)?);
    Ok(cases)
}

fn case([mix, scripts]: [&Option<Weights>; 2], allowed: &[Action], rules: &Rules, keys: Keys) -> Result<Case> {
    let (given, keys, length) = match (mix, scripts) {
        (Some(mix), None) => (mix, keys.key("mix"), 1),
        (None, Some(scripts)) => (scripts, keys.key("scripts"), rules.script_length.0),
        _ => {
            let error = keys.error("this needs either `mix` or `scripts`");
            let help = "write mix = { attack = 2, feint = 1 }, or scripts = { \"attack feint attack\" = 1 }";
            return Err(error.help(help));
        }
    };
    let mut weights = BTreeMap::new();
    for (name, weight) in given {
        let script = script(name, length, mix.is_some()).map_err(|error| keys.key(name).blame(error))?;
        *weights.entry(script).or_insert(0.0) += weight.0.to_f64().unwrap_or(0.0);
    }
    weights.retain(|_, weight| *weight > 0.0);
    if weights.is_empty() {
        return Err(keys.error("this mix has no weight").help("give at least one of its entries a weight above 0"));
    }
    weights.retain(|script, _| actions_of(*script, length).all(|action| allowed.contains(&action)));
    let is_of_scripts = scripts.is_some() && !weights.is_empty();
    if weights.is_empty() {
        weights.extend(allowed.iter().map(|action| (*action as u16, 1.0)));
    }
    let mix = Mix::new(weights.iter().map(|(script, weight)| (*script, *weight)));
    Ok(Case { condition: Condition::default(), is_of_scripts, mix })
}

fn script(name: &Name, length: i32, is_one_action: bool) -> Result<u16> {
    if is_one_action {
        return name.among("action", Action::WORDS).map(|action| action as u16);
    }
    let words = name.folded().split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty() || name.is(""));
    let actions = words.map(|word| Name::from(word).among("action", Action::WORDS)).collect::<Result<Vec<_>>>()?;
    if actions.len() != length as usize {
        return Err(Error::bad_input(format!("a script is {length} actions, and `{name}` is {}", actions.len())));
    }
    Ok(actions.into_iter().fold(0, |script, action| script << 2 | action as u16))
}
