//! A position and what happens in it, in the rule file's own words.

use super::{Position, Scene};
use crate::program::{Counted, Op, Piece, Roll, STEP, Slot, State, Who, shown};
use retort_engine::dice::{Dice, Seed, Seeded, Stream};
use retort_language::dice::{Pool, Reading};
use retort_language::english::capital;
use retort_language::script::Type;

/// How often dice are rolled in search of some that read as a sampled row does.
const TRIES: usize = 200_000;

impl Scene {
    pub(super) fn heading(&self, step: i32) -> String {
        format!("\n{} {step}", capital(self.outline.step))
    }

    fn shown(&self, slot: usize, value: i32) -> String {
        shown(value, self.program.slots[slot].of, &self.program.words)
    }

    pub(super) fn describe_change(&self, slot: usize, old: i32, new: i32) -> String {
        let Slot { state: Some(State { label, owner, is_hidden: false, .. }), of, .. } = &self.program.slots[slot]
        else {
            return String::new();
        };
        let is_theirs = |who: &Who| self.members.len() > 1 || (who.member.is_some() && self.members[0].len() > 1);
        let what =
            owner.filter(is_theirs).map_or_else(|| capital(label), |who| format!("{}'s {label}", self.name(who)));
        match of {
            _ if old == new => String::new(),
            Type::Flag | Type::Word => format!("    {what}: now {}.", self.shown(slot, new)),
            _ => format!("    {what}: {new}, {} from {old}.", if new > old { "up" } else { "down" }),
        }
    }

    pub(super) fn in_words(&self, position: &Position, pieces: &[Piece]) -> String {
        pieces.iter().map(|piece| piece.text(position.value(piece.expr()), &self.program.words)).collect()
    }

    pub(super) fn describe_move(&self, position: &Position, chosen: usize) -> String {
        let (decision, step) = (self.decision(position), position.slots[STEP]);
        if decision.secret_from.is_some() {
            return format!("  {} chooses in secret.", self.name(decision.who));
        }
        let chosen = &decision.moves[chosen];
        let starts_step =
            matches!(self.program.ops[chosen.to], Op::Step { has_heading: false }) && step < self.program.max_steps;
        let heading = if starts_step { self.heading(step + 1) + "\n" } else { String::new() };
        format!("{heading}  {}: {}.", self.name(decision.who), chosen.name)
    }

    /// Sampling draws what is read off the dice, and not the dice. These are drawn fairly from those that read so.
    pub(super) fn describe_fall(&self, position: &Position, roll: &Roll, pool: &Pool, row: &[i32]) -> String {
        let mix = |all: u64, number: &i32| all.wrapping_mul(31).wrapping_add(*number as u64);
        let mut dice =
            Seeded::new(Seed::new(position.slots[..self.program.slots.len()].iter().fold(0, mix)), position.at as u64);
        let tries = std::iter::repeat_with(|| pool.roll(&mut |faces| dice.die(Stream::of(0), faces)));
        let reads_so =
            |rolls: &Vec<i32>| roll.readings.iter().zip(row).all(|((it, _), value)| pool.read(rolls, *it) == *value);
        tries.take(TRIES).find(reads_so).map_or_else(
            || format!("  {}, which falls a very rare way.", self.rolls(position, roll, pool).0),
            |rolls| self.describe_roll(position, roll, pool, &rolls),
        )
    }

    /// "Ana rolls d20 + 5 for a bluff", and what is added to the dice, if their total is read.
    fn rolls(&self, position: &Position, roll: &Roll, pool: &Pool) -> (String, Option<i32>) {
        let modifier = roll.slot_of(Reading::Total).map(|_| roll.modifier.as_ref().map_or(0, |it| position.value(it)));
        let added = match modifier.unwrap_or(0) {
            0 => String::new(),
            by => format!(" {} {}", if by > 0 { '+' } else { '-' }, by.abs()),
        };
        let (who, purpose) =
            (roll.who.map_or("The table", |who| self.name(who)), self.in_words(position, &roll.purpose));
        (format!("{who} rolls {pool}{added}{}{purpose}", if purpose.is_empty() { "" } else { " for " }), modifier)
    }

    /// Real dice, of which only the one number that is read was entered.
    pub(super) fn describe_reading(&self, position: &Position, roll: &Roll, pool: &Pool, value: i32) -> String {
        match (self.rolls(position, roll, pool), &roll.readings[..]) {
            ((opening, Some(0)), _) => format!("  {opening}: a total of {value}."),
            ((opening, Some(by)), _) => format!("  {opening}: {value}, for a total of {}.", value + by),
            ((opening, _), [(Reading::AtLeast(mark), _)]) => format!("  {opening}: {value} showing {mark} or more."),
            ((opening, _), _) => format!("  {opening}: the highest is {value}."),
        }
    }

    pub(super) fn describe_roll(&self, position: &Position, roll: &Roll, pool: &Pool, rolls: &[i32]) -> String {
        let (opening, modifier) = self.rolls(position, roll, pool);
        let total = modifier.filter(|by| *by != 0 || rolls.len() > 1).map(|by| pool.read(rolls, Reading::Total) + by);
        let total = total.map_or_else(String::new, |total| format!(", for a total of {total}"));
        let faces = Vec::from_iter(rolls.iter().map(i32::to_string)).join(", ");
        format!("  {opening}: {}{total}.", if rolls.is_empty() { "no dice" } else { &faces })
    }

    pub(super) fn describe_ending(&self, counter: usize) -> String {
        match &self.program.counted[counter] {
            Counted::Grade(it) => {
                let grade = self.outline.grades.iter().position(|grade| grade.counter == counter);
                let sentence = self.outline.sentence(it.outcome, grade);
                sentence.map_or_else(|| format!("  The grade is {}.", it.label), |sentence| format!("  {sentence}"))
            }
            Counted::Move { .. } => String::new(),
            Counted::Fault { cause, .. } => format!("  Play stops, for {cause}."),
        }
    }

    fn state_of(&self, position: &Position, owner: Option<Who>) -> Vec<String> {
        let kept = self.program.slots.iter().enumerate().filter_map(|(slot, it)| Some((slot, it.state.as_ref()?)));
        let text = |(slot, state): (usize, &State)| match (self.program.slots[slot].of, position.slots[slot]) {
            (Type::Flag, value) => (value != 0).then(|| state.label.clone()),
            // Most of a table's entries are often 0.
            (Type::Number, 0) if state.name.contains('.') && self.program.slots[slot].low == 0 => None,
            (_, value) => Some(format!("{} {}", state.label, self.shown(slot, value))),
        };
        kept.filter(|(_, state)| state.owner == owner && !state.is_hidden).filter_map(text).collect()
    }

    pub(super) fn describe_position(&self, position: &Position) -> String {
        let (mut lines, scene) = (Vec::new(), self.state_of(position, None));
        for (side, it) in self.outline.sides.iter().enumerate() {
            let (mut state, members) = (self.state_of(position, Some(Who::side(side))), &self.members[side]);
            let of_member = |member| self.state_of(position, Some(Who { side, member: Some(member) }));
            state.extend((members.len() == 1).then(|| of_member(0)).into_iter().flatten());
            state.extend(scene.iter().filter(|_| self.members.len() == 1).cloned());
            lines.push(sentence(&format!("{} ({})", it.name, it.policy), &state));
            for (member, it) in members.iter().enumerate().filter(|_| members.len() > 1) {
                let state = of_member(member);
                lines.extend((!state.is_empty()).then(|| sentence(&format!("  {}", it.name), &state)));
            }
        }
        lines.extend((self.members.len() > 1 && !scene.is_empty()).then(|| sentence("The scene", &scene)));
        if let Op::Choose(decision) = self.op(position) {
            let named =
                decision.named.iter().map(|it| format!("{} {}", it.name, self.shown(it.slot, position.slots[it.slot])));
            let step = self.program.reads_step.then(|| format!("{} {}", self.outline.step, position.slots[STEP]));
            let who = match decision.secret_from {
                Some(_) => "Both are to choose in secret".into(),
                None => format!("{} is to choose", self.name(decision.who)),
            };
            lines.push(sentence(&format!("{who} ({})", decision.list), &Vec::from_iter(step.into_iter().chain(named))));
        }
        lines.join("\n")
    }
}

fn sentence(subject: &str, parts: &[String]) -> String {
    if parts.is_empty() { format!("{subject}.") } else { format!("{subject}: {}.", parts.join(", ")) }
}
