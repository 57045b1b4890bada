//! A rule file's choices, rolls, turns and state, as the table puts them.

use super::{Position, Scene};
use crate::program::{Decision, Op, Roll, STEP, Slot, State, shown};
use retort_engine::dice::{Call, Dice};
use retort_engine::game::{Game, Next, Outcome};
use retort_language::Result;
use retort_language::dice::Reading;
use retort_language::keys::Keys;
use retort_language::script::{Expr, Type};
use retort_play::plan::Choice;
use retort_play::tracks::{TrackKind, Tracker};
use retort_play::turn::{Turn, the};
use retort_play::{Explained, Learnable};

fn reads(expr: &Expr, slot: usize) -> bool {
    expr.reads(&|fact| fact == slot)
}

impl Explained for Scene {
    fn choices(&self, side: usize) -> Vec<Choice<'_, Self>> {
        let choice = |decisions: Vec<&Decision>| Choice {
            list: decisions[0].list,
            actions: self.plan_actions(&decisions),
            facts: self.plan_facts(&decisions),
        };
        self.lists(side, false).into_iter().map(choice).collect()
    }

    fn typed_position(&self, keys: Keys) -> Result<Position> {
        self.read_typed(keys)
    }

    fn call(&self, position: &mut Position, dice: &mut dyn Dice) {
        let Op::Roll(roll) = self.op(position) else { return };
        let slot = self.bonus_for(roll, position.at);
        let with = |granted: i32| {
            let mut position = position.clone();
            if let Some(slot) = slot {
                let Slot { low, high, .. } = self.program.slots[slot];
                position.slots[slot] = (position.slots[slot] + granted).clamp(low, high);
            }
            position
        };
        let adds_dice = slot.is_some_and(|slot| reads(&roll.which, slot));
        let usual_bonus = slot.map_or(0, |_| if adds_dice { 1 } else { 2 });
        let granted = dice.call(&|granted| Call { usual_bonus, adds_dice, ..self.plain_call(&with(granted), roll) });
        *position = with(granted);
    }

    fn turn(&self, position: &Position) -> Turn {
        let (next, outline) = (self.next(position), &self.outline);
        let plain = Turn::plain(outline, next);
        match (self.op(position), next) {
            (Op::Choose(decision), _) => {
                let is_new = decision.moves.iter().any(|it| matches!(self.program.ops[it.to], Op::Step { .. }));
                let step = position.slots[STEP] + i32::from(is_new);
                let list = Some(decision.list.replace('_', " ")).filter(|list| list != "turn" && list != outline.step);
                let step = (step > 0).then(|| format!("{} {step}", outline.step));
                let how = if decision.secret_from.is_some() { " in secret" } else { "" };
                let rival = (outline.sides.len() == 2).then(|| the(&outline.sides[1 - decision.who.side].name));
                let against = rival.map_or(String::new(), |rival| format!(", against {rival}"));
                let heading = format!("{} chooses{how}{against}", the(self.name(decision.who)));
                Turn::new(heading, Vec::from_iter(step.into_iter().chain(list)).join(": "))
            }
            (_, Next::End(outcome)) => {
                let sentence = self.counter(position).map(|counter| self.describe_ending(counter));
                let sentence = sentence.as_deref().or(outline.sentence(outcome, self.grade(position)));
                Turn::new(plain.heading, sentence.unwrap_or_default().trim())
            }
            _ => plain,
        }
    }

    /// State that a standing or a grade goes by is a meter.
    fn tracks(&self, position: &mut Position, tracker: &mut Tracker) {
        let before = position.clone();
        let grades = self.program.ops.iter().filter_map(|op| if let Op::End(it) = op { Some(&it.which) } else { None });
        let scores = Vec::from_iter(self.program.standings.iter().chain(grades));
        for (slot, (it, value)) in self.program.slots.iter().zip(&mut position.slots).enumerate() {
            let Some(state) = &it.state else { continue };
            let member = state.owner.filter(|who| who.member.is_some() && self.members[who.side].len() > 1);
            let holder = tracker.of(state.owner.map(|who| who.side), member.map_or("", |who| self.name(who)));
            let kind = match it.of {
                _ if state.is_hidden => TrackKind::Retired,
                Type::Flag => TrackKind::Flag,
                _ if it.low == 0 && scores.iter().any(|score| reads(score, slot)) => TrackKind::Meter,
                _ => TrackKind::Count,
            };
            let is_own = state.owner.is_some_and(|who| reads(&self.program.standings[who.side], slot));
            holder.is_out |= kind == TrackKind::Meter && is_own && it.start == it.high && *value == 0;
            if it.of != Type::Word {
                tracker.titled(&state.name.replace('_', " "), &state.label, kind, value, [it.low, it.high]);
            } else if !state.is_hidden {
                tracker.chip(format!("{}: {}", state.label, shown(*value, it.of, &self.program.words)));
            }
        }
        if tracker.may_end
            && let Some(end) = self.ending_after(&before, position)
        {
            *position = end;
        }
    }
}

impl Scene {
    fn plain_call(&self, position: &Position, roll: &Roll) -> Call {
        let who = roll.who.map_or("the table".into(), |who| the(self.name(who)));
        let purpose = self.in_words(position, &roll.purpose);
        let what = format!("{who} rolls{}{purpose}", if purpose.is_empty() { "" } else { " for " });
        let pool = roll.pools[position.value(&roll.which) as usize].to_string();
        let call = Call::new(what, &pool, roll.modifier.as_ref().map_or(0, |it| position.value(it)));
        match roll.readings[..] {
            _ if pool.starts_with('d') && !pool.contains('!') => Call { reading: "", ..call },
            [(Reading::Total, _)] => call,
            [(Reading::Highest, _)] => Call { reading: "highest", ..call },
            [(Reading::AtLeast(mark), _)] => {
                Call { reading: "successes", dice: format!("{pool}, counting each {mark} or more"), ..call }
            }
            _ => Call { reading: "", ..call },
        }
    }

    /// The slot of the rolling side's `bonus`, if a GM may add to it and it counts for this roll. Where no roll names it,
    /// that is any roll after which it is read.
    fn bonus_for(&self, roll: &Roll, at: usize) -> Option<usize> {
        let is_it = |it: &State| it.resets && it.name == "bonus" && it.owner.is_some_and(|who| who.side == roll.side());
        let slot = self.program.slots.iter().position(|slot| slot.state.as_ref().is_some_and(is_it))?;
        let names_it = |roll: &Roll| roll.modifier.iter().chain([&roll.which]).any(|expr| reads(expr, slot));
        let is_ever_named = self.program.ops.iter().any(|op| matches!(op, Op::Roll(roll) if names_it(roll)));
        let counts = names_it(roll) || (!is_ever_named && self.program.live[at].contains(&(slot as u16)));
        counts.then_some(slot)
    }

    /// The end that a correction brings about, by changing the answer to a test that every step must pass on its way here.
    fn ending_after(&self, before: &Position, after: &Position) -> Option<Position> {
        self.program.ops.iter().enumerate().find_map(|(at, op)| {
            let Op::Branch { condition, .. } = op else { return None };
            let is_changed = before.holds(condition) != after.holds(condition);
            let guards = is_changed && self.comes_round(after.at, None) && !self.comes_round(after.at, Some(at));
            guards.then(|| self.straight_to_end(Position { at, ..after.clone() })).flatten()
        })
    }

    /// Whether play can go from an op through the start of a step and back to it, without passing another.
    fn comes_round(&self, from: usize, avoided: Option<usize>) -> bool {
        let (ops, mut waiting) = (&self.program.ops, vec![(from, false)]);
        let mut seen = vec![[false; 2]; ops.len()];
        while let Some((at, has_stepped)) = waiting.pop() {
            let has_stepped = has_stepped || matches!(ops[at], Op::Step { .. });
            ops[at].each_next(at, |next| {
                if Some(next) != avoided && !std::mem::replace(&mut seen[next][usize::from(has_stepped)], true) {
                    waiting.push((next, has_stepped));
                }
            });
        }
        seen[from][1]
    }

    /// It gives up where the rules would roll, ask, go round or change the state.
    fn straight_to_end(&self, mut position: Position) -> Option<Position> {
        loop {
            position.at = match self.op(&position) {
                Op::End(ending) => return (ending.outcome != Outcome::Unfinished).then_some(position),
                Op::Branch { condition, to } if position.holds(condition) => *to,
                Op::Jump(to) => *to,
                Op::Branch { .. } | Op::Say(_) => position.at + 1,
                Op::Set { slot, value } if self.program.slots[*slot].state.is_none() => {
                    position.slots[*slot] = position.value(value);
                    position.at + 1
                }
                _ => return None,
            };
        }
    }
}
