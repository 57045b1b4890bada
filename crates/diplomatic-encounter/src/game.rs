//! An encounter as the driver and the solver see it.

use crate::read::Fact;
use crate::rules::{Check, Deed, Encounter, Move, NOBODY, Now, Phase, Position, PowerState, State};
use retort_engine::block::{Block, Fast, OnLanes};
use retort_engine::dice::Dice;
use retort_engine::game::{Game, Next, Outline, Watcher};

impl Game for Encounter {
    type Position = Position;
    type Move = Move;

    fn outline(&self) -> &Outline {
        &self.outline
    }

    fn starts(&self) -> Vec<Position> {
        self.openers.iter().map(|opener| self.start(*opener)).collect()
    }

    fn next(&self, position: &Position) -> Next {
        match position.now.phase {
            Phase::Turn | Phase::Missed | Phase::Hit => Next::Decision(position.now.side),
            Phase::Initiative | Phase::Check | Phase::Reroll | Phase::Damage | Phase::Save => Next::Roll,
            Phase::Over => Next::End(self.outcome(&position.now.teams)),
        }
    }

    fn roll(&self, position: &mut Position, dice: &mut impl Dice, watcher: &mut impl Watcher) {
        match position.now.phase {
            Phase::Check | Phase::Reroll => self.roll_check(position, dice, watcher),
            Phase::Damage => self.roll_damage(position, dice, watcher),
            Phase::Initiative => self.roll_initiative(position, dice, watcher),
            _ => self.roll_save(position, dice, watcher),
        }
    }

    fn choose(&self, position: &Position, dice: &mut impl Dice, watcher: &mut impl Watcher) -> Move {
        self.follow_policy(position, dice, watcher)
    }

    fn make(&self, position: &mut Position, chosen: Move, watcher: &mut impl Watcher) {
        self.act(position, chosen, watcher);
    }

    fn moves(&self, position: &Position, moves: &mut Vec<Move>) {
        self.each_move(position, &mut |legal| moves.push(legal));
    }

    fn standing(&self, position: &Position, side: usize) -> i32 {
        position.now.teams[side].hp
    }

    /// What cannot change, or no longer matters, is left out.
    fn pack(&self, position: &Position, numbers: &mut impl FnMut(i32)) {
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

    fn unpack(&self, position: &mut Position, numbers: &mut impl FnMut() -> i32) {
        let [round, phase, actor, opener, deed, target, skill, boosted, held, dc, in_character, is_close] =
            std::array::from_fn(|_| numbers());
        let check = Check {
            deed: Deed::ALL[deed as usize],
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

    fn name_move(&self, position: &Position, chosen: Move) -> String {
        self.move_in_words(position, chosen)
    }

    fn describe(&self, position: &Position) -> String {
        self.position_in_words(position)
    }
}

impl Fast for Encounter {
    /// An ordinary turn is a choice, a check and perhaps damage, in that order.
    #[inline(never)]
    fn play_on(&self, position: &mut Position, dice: &mut impl Dice, watcher: &mut impl Watcher) {
        while position.now.phase == Phase::Turn {
            let chosen = self.follow_policy(position, dice, watcher);
            self.act(position, chosen, watcher);
            if position.now.phase == Phase::Check {
                self.roll_check(position, dice, watcher);
            }
            if position.now.phase == Phase::Damage {
                self.roll_damage(position, dice, watcher);
            }
        }
    }

    fn play_on_lanes(&self, block: &mut Block) -> OnLanes {
        self.suits_lanes()?;
        retort_engine::kernel::play(self, block)
    }
}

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
        let skill = if skill_matters { check.skill } else { self.skills.diplomacy };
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
}
