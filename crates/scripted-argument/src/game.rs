//! The order of play: dispositions are rolled, both sides script, and the actions are revealed in pairs.
//!
//! A policy's move only names its mix, which is drawn from once both sides are bound.

use super::argument::Argument;
use super::expert::Expert;
use super::keys::Action;
use super::policy::{self, Case};
use super::position::{Phase, Plan, Position};
use super::team::Team;
use retort_engine::dice::{Dice, Enumerated, Stream};
use retort_engine::game::{Game, Next, Outcome, Outline, Side, Watcher};
use retort_play::{Learnable, Secret};

impl Argument {
    pub fn expert(&self) -> &Expert {
        let clash =
            |actions, speakers, carry, dice: &mut Enumerated| self.clash(actions, speakers, carry, dice, &mut ());
        self.expert.get_or_init(|| Expert::new(&self.rules, &self.teams, &clash))
    }

    /// What the side's policy binds it to.
    fn own_plan(&self, position: &Position, side: usize) -> Plan {
        let holds = |case: &Case| case.condition.holds(|fact| policy::fact(position, side, fact));
        self.teams[side].policy.iter().position(holds).map_or(Plan::Expert, |case| Plan::Mix(case as u16))
    }

    fn awaits_draw(&self, position: &Position, side: usize) -> bool {
        match position.plans[side] {
            Plan::Mix(case) => self.teams[side].policy[usize::from(case)].is_of_scripts,
            plan => plan == Plan::Expert,
        }
    }

    fn open(&self, position: &mut Position, dice: &mut impl Dice, watcher: &mut impl Watcher) {
        let die = self.rules.die.0;
        for (side, team) in self.teams.iter().enumerate() {
            let (name, pool, will) = (&self.outline.sides[side].name, team.opening_pool, team.will);
            dice.call(&|_| self.call_for(name, "rolls for disposition", pool));
            let successes = dice.pool(Stream::preparation(side), pool, die, self.rules.success.0);
            position.start[side] = successes + will;
            let start = position.start[side];
            watcher.tell(|| format!("{name} rolls {pool}d{die} for disposition: {successes} + Will {will} = {start}."));
        }
        (position.disposition, position.phase) = (position.start, Phase::FirstScripts);
        watcher.step_ended(0, position.disposition.into_iter());
    }

    #[inline(never)]
    fn draw_scripts(&self, position: &mut Position, dice: &mut impl Dice) {
        for side in 0..2 {
            position.plans[side] = match position.plans[side] {
                Plan::Expert => Plan::Script(self.expert().mix(position, side).draw(side, dice)),
                Plan::Mix(case) if self.awaits_draw(position, side) => {
                    Plan::Script(self.teams[side].policy[usize::from(case)].mix.draw(side, dice))
                }
                bound => bound,
            };
        }
        position.phase = Phase::Reveal;
    }

    fn next_action(&self, position: &mut Position, side: usize, dice: &mut impl Dice) -> Action {
        let action = match &mut position.plans[side] {
            Plan::Mix(case) => self.teams[side].policy[usize::from(*case)].mix.draw(side, dice),
            Plan::Script(script) => {
                let action = *script >> (2 * position.to_come);
                *script -= action << (2 * position.to_come);
                action
            }
            Plan::None | Plan::Expert => unreachable!("both sides have scripted"),
        };
        Action::ALL[usize::from(action & 3)]
    }

    fn reveal(&self, position: &mut Position, dice: &mut impl Dice, watcher: &mut impl Watcher) {
        position.to_come -= 1;
        position.steps += 1;
        let actions = [self.next_action(position, 0, dice), self.next_action(position, 1, dice)];
        watcher.tell(|| format!("Action {}", position.steps));
        let effect = self.clash(actions, position.speakers, position.carry, dice, watcher);
        position.carry = effect.carry;
        for (side, team) in self.teams.iter().enumerate() {
            position.disposition[side] =
                (position.disposition[side] + effect.change[side]).max(0).min(position.start[side]);
            let next = position.speakers[side] + 1;
            position.speakers[side] = if next == team.members.len() { 0 } else { next };
        }
        watcher.tell(|| self.dispositions_in_words(position));
        watcher.step_ended(position.steps as usize, position.disposition.into_iter());
        if (position.disposition[0].min(position.disposition[1]) == 0) || position.steps >= self.rules.max_steps.0 {
            let Position { steps, start, disposition, .. } = *position;
            *position = Position { phase: Phase::Over, steps, start, disposition, ..Position::default() };
        } else if position.to_come == 0 {
            (position.phase, position.plans) = (Phase::FirstScripts, [Plan::None; 2]);
        }
    }

    pub fn outcome(&self, start: [i32; 2], disposition: [i32; 2]) -> Outcome {
        let side = match disposition {
            [0, 0] => return Outcome::Tie,
            [first, second] if first > 0 && second > 0 => return Outcome::Unfinished,
            [first, _] => usize::from(first == 0),
        };
        let (start, (top, bottom)) = (i64::from(start[side]), self.middling);
        let lost = start - i64::from(disposition[side]);
        let compromise = u8::from(lost > 0) * (2 + (lost * bottom - start * top).signum()) as u8;
        Outcome::Win { side: side as u8, compromise }
    }
}

impl Game for Argument {
    type Position = Position;
    type Move = Plan;

    fn outline(&self) -> &Outline {
        &self.outline
    }

    fn starts(&self) -> Vec<Position> {
        vec![Position::default()]
    }

    fn next(&self, position: &Position) -> Next {
        match position.phase {
            Phase::Opening | Phase::Draw | Phase::Reveal => Next::Roll,
            Phase::FirstScripts => Next::Decision(0),
            Phase::SecondScripts => Next::Decision(1),
            Phase::Over => Next::End(self.outcome(position.start, position.disposition)),
        }
    }

    fn roll(&self, position: &mut Position, dice: &mut impl Dice, watcher: &mut impl Watcher) {
        match position.phase {
            Phase::Opening => self.open(position, dice, watcher),
            Phase::Draw => self.draw_scripts(position, dice),
            _ => self.reveal(position, dice, watcher),
        }
    }

    fn choose(&self, position: &Position, _: &mut impl Dice, watcher: &mut impl Watcher) -> Plan {
        let side = usize::from(position.phase == Phase::SecondScripts);
        let plan = self.own_plan(position, side);
        if let Plan::Mix(case) = plan {
            watcher.line_fired(side, case.into());
        }
        plan
    }

    fn make(&self, position: &mut Position, plan: Plan, watcher: &mut impl Watcher) {
        let side = usize::from(position.phase == Phase::SecondScripts);
        watcher.tell(|| format!("{} scripts in secret.", self.outline.sides[side].name));
        position.plans[side] = plan;
        position.to_come = self.rules.script_length.0;
        position.phase = match side {
            0 => Phase::SecondScripts,
            _ if self.awaits_draw(position, 0) || self.awaits_draw(position, 1) => Phase::Draw,
            _ => Phase::Reveal,
        };
    }

    fn moves(&self, position: &Position, moves: &mut Vec<Plan>) {
        let side = usize::from(position.phase == Phase::SecondScripts);
        moves.extend(policy::scripts_of(&self.teams[side].actions, self.rules.script_length.0).map(Plan::Script));
        moves.push(self.own_plan(position, side));
    }

    fn standing(&self, position: &Position, side: usize) -> i32 {
        position.disposition[side]
    }

    fn pack(&self, position: &Position, numbers: &mut impl FnMut(i32)) {
        { *position }.each_number(|number| {
            numbers(number);
            number
        });
    }

    fn unpack(&self, position: &mut Position, numbers: &mut impl FnMut() -> i32) {
        position.each_number(|_| numbers());
    }

    fn name_move(&self, _: &Position, plan: Plan) -> String {
        let Plan::Script(script) = plan else { return "draw from its policy's mix".into() };
        let actions = policy::actions_of(script, self.rules.script_length.0);
        actions.map(|action| Action::WORDS[action as usize]).collect::<Vec<_>>().join(", ")
    }

    fn describe(&self, position: &Position) -> String {
        let line = |(side, team): (usize, &Team)| {
            let disposition = match position.phase {
                Phase::Opening => {
                    format!("{} + the successes of {}d{}", team.will, team.opening_pool, self.rules.die.0)
                }
                _ => self.side_in_words(position, side),
            };
            let Side { name, policy, .. } = &self.outline.sides[side];
            format!("{name} ({policy}): disposition {disposition}.")
        };
        self.teams.iter().enumerate().map(line).collect::<Vec<_>>().join("\n")
    }
}

impl Learnable for Argument {
    const CODES: Option<retort_play::Codes<Plan>> = Some((Plan::code, Plan::of_code));

    fn secret(&self, position: &Position) -> Option<Secret<Position>> {
        let before = Position { phase: Phase::FirstScripts, to_come: 0, plans: [Plan::None; 2], ..*position };
        match position.phase {
            Phase::FirstScripts => Some(Secret::First),
            Phase::SecondScripts => Some(Secret::Second(before)),
            _ => None,
        }
    }

    fn alike_steps(&self) -> Option<std::ops::Range<i32>> {
        let mut cases = self.teams.iter().flat_map(|team| &team.policy);
        let first =
            cases.try_fold(1, |first, it| Some(it.condition.blind_from(policy::Fact::Step as usize)?.max(first)))?;
        Some(first..self.rules.max_steps.0 - 1)
    }
}
