//! Everything that changes in an encounter, and how it is packed into numbers.

use super::encounter::Encounter;
use super::moves::{Check, Deed};
use crate::diplomatic_encounter::read::rules::Roll;
use std::ops::Range;

/// In place of a member or a power.
pub(crate) const NOBODY: i32 = -1;

pub(crate) struct Position {
    pub now: Now,
    /// By member.
    pub states: Vec<State>,
    /// By held power.
    pub powers: Vec<PowerState>,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Now {
    pub phase: Phase,
    /// From 1; it is 0 while initiative is rolled.
    pub round: i32,
    /// Counts turns, those of members who are out included. Effects last while it is below their `until`.
    pub clock: i32,
    pub actor: usize,
    pub side: usize,
    pub opener: i32,
    pub check: Check,
    pub teams: [Team; 2],
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Phase {
    #[default]
    Initiative,
    /// She chooses her action.
    Turn,
    Check,
    Reroll,
    /// She may spend something on the check that missed.
    Missed,
    Damage,
    /// She may follow up the attack that hit.
    Hit,
    Save,
    Over,
}

/// Totals that follow from the members' states.
#[derive(Clone, Copy, Default)]
pub(crate) struct Team {
    pub hp: i32,
    pub standing: i32,
    /// The least [`rank`] by hit points of those standing.
    pub frailest: i64,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct State {
    pub hp: i32,
    pub temporary_hp: i32,
    pub surges: i32,
    pub proofs: i32,
    pub promises: i32,
    pub talking_points: i32,
    pub fame: i32,
    /// The bonus that she has yet to use.
    pub import: i32,
    pub utilities: i32,
    pub lied_to: i32,
    /// The held power that rides on her next attack.
    pub prepared: i32,
    pub open_until: i32,
    pub feinted_until: i32,
    /// Whom her own feint is on, where feints add up.
    pub feinting: i32,
    pub feinting_until: i32,
    /// What a power takes off her Insight, and the d20 that ends it.
    pub shaken: i32,
    pub save: i32,
    /// Her total, until everyone has rolled.
    pub initiative: i32,
    /// Her place in the order of play.
    pub seat: i32,
    /// Who has the seat with her number.
    pub seated: u16,
    /// Who stands next in the order of play.
    pub next: u16,
}

#[derive(Clone, Copy)]
pub(crate) struct PowerState {
    pub is_spent: i32,
    /// The target, if it hit.
    pub hit: i32,
    pub advantage_until: i32,
}

/// Orders members by a value, and equals alphabetically.
#[inline(always)]
pub(crate) fn rank(value: i32, member: usize) -> i64 {
    i64::from(value) << 16 | member as i64
}

impl Team {
    #[inline(always)]
    pub fn weakest(&self) -> usize {
        usize::from(self.frailest as u16)
    }
}

impl Clone for Position {
    fn clone(&self) -> Self {
        Self { now: self.now, states: self.states.clone(), powers: self.powers.clone() }
    }

    fn clone_from(&mut self, other: &Self) {
        self.now = other.now;
        self.states.clone_from(&other.states);
        self.powers.clone_from(&other.powers);
    }
}

impl Position {
    /// Of the members who qualify, the one with the least value. `measure` gives both.
    #[inline(always)]
    pub fn least(&self, among: Range<usize>, measure: impl Fn(usize, &State) -> (bool, i32)) -> Option<usize> {
        let mut least = i64::MAX;
        for (member, state) in among.clone().zip(&self.states[among]) {
            let (qualifies, value) = measure(member, state);
            least = least.min(std::hint::select_unpredictable(qualifies, rank(value, member), i64::MAX));
        }
        (least != i64::MAX).then_some(usize::from(least as u16))
    }
}

const PHASES: [Phase; 9] = {
    use Phase::{Check, Damage, Hit, Initiative, Missed, Over, Reroll, Save, Turn};
    [Initiative, Turn, Check, Reroll, Missed, Damage, Hit, Save, Over]
};

impl Encounter {
    pub(crate) fn start(&self, opener: Option<usize>) -> Position {
        let mut position = Position {
            now: Now { opener: opener.map_or(NOBODY, |side| side as i32), ..Now::default() },
            states: self.members.iter().map(|member| member.start).collect(),
            powers: vec![PowerState { is_spent: 0, hit: NOBODY, advantage_until: 0 }; self.held.len()],
        };
        (0..2).for_each(|side| self.recount(&mut position, side));
        position
    }

    /// Works out a team's totals afresh.
    pub(crate) fn recount(&self, position: &mut Position, side: usize) {
        let mut team = Team { hp: 0, standing: 0, frailest: i64::MAX };
        for member in self.teams[side].clone() {
            let hp = position.states[member].hp;
            team.hp += hp;
            team.standing += i32::from(hp > 0);
            team.frailest = team.frailest.min(if hp > 0 { rank(hp, member) } else { i64::MAX });
        }
        position.now.teams[side] = team;
    }

    /// Visits the numbers of a member's state that this match-up can change. Times are counted from `clock`.
    fn each_number(&self, member: usize, state: &mut State, clock: i32, visit: &mut impl FnMut(i32) -> i32) {
        let Self { members, rules, .. } = self;
        let (member, is_first_copy) = (&members[member], members[member].copies.start == member);
        let (start, is_team) = (&member.start, self.teams[member.side].len() > 1);
        let has_promises = start.promises > 0 || is_team;
        let numbers = [
            (true, &mut state.hp),
            (has_promises, &mut state.temporary_hp),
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
        let skill_matters = !member.powers.is_empty() || (is_open && member.lies && check.deed == Deed::Attack);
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

    pub(crate) fn write_position(&self, position: &Position, numbers: &mut impl FnMut(i32)) {
        let now = &position.now;
        let is_over = now.phase == Phase::Over;
        let opener = if now.phase == Phase::Initiative { now.opener } else { NOBODY };
        [now.round, now.phase as i32, if is_over { 0 } else { now.actor as i32 }, opener + 1]
            .into_iter()
            .for_each(&mut *numbers);
        self.bare_check(now).into_iter().for_each(&mut *numbers);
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
            for (held, state) in self.held[member.powers.clone()].iter().zip(&position.powers[member.powers.clone()]) {
                let left = (state.advantage_until - now.clock).max(0);
                let lasts = state.hit != NOBODY && (held.power.proof || left > 0) && !is_gone(state.hit as usize);
                let kept = if lasts { [state.is_spent, state.hit + 1, left] } else { [state.is_spent, 0, 0] };
                if is_gone(place) { [0; 3] } else { kept }.into_iter().for_each(&mut *numbers);
            }
        }
    }

    pub(crate) fn read_position(&self, position: &mut Position, numbers: &mut impl FnMut() -> i32) {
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
        };
        let (phase, actor) = (PHASES[phase as usize], actor as usize);
        // Only differences of the clock matter, so it may start again from 0.
        position.now = Now {
            phase,
            round,
            clock: 0,
            actor,
            side: self.members[actor].side,
            opener: opener - 1,
            check,
            ..position.now
        };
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

    /// Whether she holds a power that could follow the attack that has just hit.
    #[inline(always)]
    pub(crate) fn can_follow_up(&self, position: &Position) -> bool {
        self.members[position.now.actor].powers.clone().any(|place| {
            let held = &self.held[place];
            held.power.roll == Roll::Again
                && position.powers[place].is_spent == 0
                && held.skill.is_none_or(|skill| skill == position.now.check.skill)
        })
    }
}
