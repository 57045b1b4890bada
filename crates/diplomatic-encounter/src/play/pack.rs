//! A position as a few small numbers, for the solver. What cannot change, or no longer matters, is left out.

use crate::read::Fact;
use crate::rules::{Check, Deed, Encounter, NOBODY, Now, Phase, Position, PowerState, State};

const PHASES: [Phase; 9] = {
    use Phase::{Check, Damage, Hit, Initiative, Missed, Over, Reroll, Save, Turn};
    [Initiative, Turn, Check, Reroll, Missed, Damage, Hit, Save, Over]
};

impl Encounter {
    /// Visits the numbers of a member's state that this match-up can change. Times are counted from `clock`.
    fn each_number(&self, member: usize, state: &mut State, clock: i32, visit: &mut impl FnMut(i32) -> i32) {
        let Self { members, rules, .. } = self;
        let (member, is_first_copy) = (&members[member], members[member].copies.start == member);
        let (start, is_team) = (&member.start, self.teams[member.side].len() > 1);
        let has_triggers = self.triggers.are_any();
        let has_promises = start.promises > 0 || is_team;
        let numbers = [
            (true, &mut state.hp),
            (has_promises || has_triggers, &mut state.temporary_hp),
            (has_triggers, &mut state.bonus),
            (start.surges > 0, &mut state.surges),
            (start.proofs > 0, &mut state.proofs),
            (start.promises > 0, &mut state.promises),
            (start.talking_points != i32::MAX, &mut state.talking_points),
            (start.fame > 0, &mut state.fame),
            (start.import > 0, &mut state.import),
            (start.utilities > 0, &mut state.utilities),
            (member.lies, &mut state.lied_to),
            (!member.powers.is_empty(), &mut state.prepared),
            (rules.feints_add_up, &mut state.feinting),
            (!self.held.is_empty(), &mut state.shaken),
            (!self.held.is_empty(), &mut state.save),
            (is_first_copy, &mut state.initiative),
            (is_first_copy, &mut state.seat),
        ];
        for (_, number) in numbers.into_iter().filter(|(can_change, _)| *can_change) {
            *number = visit(*number);
        }
        let times = [
            (true, &mut state.feinted_until),
            (start.talking_points != i32::MAX, &mut state.open_until),
            (rules.feints_add_up, &mut state.feinting_until),
        ];
        for (_, until) in times.into_iter().filter(|(can_change, _)| *can_change) {
            *until = clock + visit((*until - clock).max(0));
        }
    }

    /// The check in hand, less whatever no longer bears on play.
    fn bare_check(&self, now: &Now) -> [i32; 8] {
        let (check, member) = (&now.check, &self.members[now.actor]);
        let is_open = matches!(now.phase, Phase::Check | Phase::Reroll | Phase::Missed);
        if !is_open && !matches!(now.phase, Phase::Damage | Phase::Hit) {
            return [0; 8];
        }
        let skill_matters = self.triggers.use_fact(Fact::Skill as usize)
            || !member.powers.is_empty()
            || (is_open && member.lies && check.deed == Deed::Attack);
        let skill = if skill_matters { check.skill } else { self.skills.diplomacy() };
        let is_missed = now.phase == Phase::Missed;
        [
            check.deed as i32,
            check.target.into(),
            skill.into(),
            check.boosted.into(),
            if now.phase == Phase::Hit { 0 } else { check.held + 1 },
            if is_open { check.dc - check.modifier } else { 0 },
            (check.in_character && (is_missed || now.phase == Phase::Reroll)).into(),
            (check.is_close && is_missed).into(),
        ]
    }

    pub fn write_position(&self, position: &Position, numbers: &mut impl FnMut(i32)) {
        let now = &position.now;
        let is_over = now.phase == Phase::Over;
        let opener = if now.phase == Phase::Initiative { now.opener } else { NOBODY };
        [now.round, now.phase as i32, if is_over { 0 } else { now.actor as i32 }, opener + 1]
            .into_iter()
            .for_each(&mut *numbers);
        self.bare_check(now).into_iter().for_each(&mut *numbers);
        if self.triggers.use_fact(Fact::Roll as usize) {
            numbers(if matches!(now.phase, Phase::Missed | Phase::Damage) { now.check.roll } else { 0 });
        }
        position.counters.iter().for_each(|number| numbers(*number));
        let is_gone = |member: usize| is_over || (position.states[member].hp == 0 && !self.rules.defence_revives);
        for (place, (member, state)) in self.members.iter().zip(&position.states).enumerate() {
            let State { hp, seat, feinting, feinting_until, .. } = *state;
            let mut state =
                if is_gone(place) { State { hp, seat, feinting, feinting_until, ..member.start } } else { *state };
            if now.clock >= state.feinting_until {
                state.feinting = NOBODY;
            }
            self.each_number(place, &mut state, now.clock, &mut |number| {
                numbers(number);
                number
            });
            for (held, state) in self.powers_of(member).iter().zip(&position.powers[member.powers.clone()]) {
                let left = (state.advantage_until - now.clock).max(0);
                let lasts = state.hit != NOBODY && (held.power.proof || left > 0) && !is_gone(state.hit as usize);
                let kept = if lasts { [state.is_spent, state.hit + 1, left] } else { [state.is_spent, 0, 0] };
                if is_gone(place) { [0; 3] } else { kept }.into_iter().for_each(&mut *numbers);
            }
        }
    }

    pub fn read_position(&self, position: &mut Position, numbers: &mut impl FnMut() -> i32) {
        let [round, phase, actor, opener, deed, target, skill, boosted, held, dc, in_character, is_close] =
            std::array::from_fn(|_| numbers());
        let check = Check {
            deed: [Deed::Attack, Deed::Feint, Deed::Defend, Deed::Use][deed as usize],
            target: target as u16,
            skill: skill as u8,
            boosted: boosted == 1,
            in_character: in_character == 1,
            is_close: is_close == 1,
            held: held - 1,
            modifier: 0,
            dc,
            roll: if self.triggers.use_fact(Fact::Roll as usize) { numbers() } else { 0 },
        };
        position.counters.fill_with(&mut *numbers);
        let (phase, actor) = (PHASES[phase as usize], actor as usize);
        // Only differences of the clock matter, so it may start again from 0.
        let (side, opener) = (self.members[actor].side, opener - 1);
        position.now = Now { phase, round, clock: 0, actor, side, opener, check, ..position.now };
        for (place, member) in self.members.iter().enumerate() {
            let (first, copy) = (position.states[member.copies.start], (place - member.copies.start) as i32);
            let mut state = State { initiative: first.initiative, seat: first.seat + copy, ..member.start };
            self.each_number(place, &mut state, 0, &mut |_| numbers());
            position.states[place] = state;
            for power in &mut position.powers[member.powers.clone()] {
                *power = PowerState { is_spent: numbers(), hit: numbers() - 1, advantage_until: numbers() };
            }
        }
        (0..2).for_each(|side| self.recount(position, side));
        if phase != Phase::Initiative {
            position.take_seats();
        }
    }
}
