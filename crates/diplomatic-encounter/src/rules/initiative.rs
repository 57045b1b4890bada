//! The order of play.

use super::{Encounter, Member, Phase, Position};
use retort_engine::dice::{Call, Dice, Stream};
use retort_engine::game::Watcher;
use retort_play::turn::the;

impl Encounter {
    /// One type rolls, and takes its seats among those who have rolled already.
    #[inline(never)]
    pub fn roll_initiative(&self, position: &mut Position, dice: &mut impl Dice, watcher: &mut impl Watcher) {
        let roller = &self.members[position.now.actor];
        let (copies, opener) = (roller.copies.clone(), position.now.opener);
        dice.call(&|_| Call::new(format!("Initiative for {}", the(&self.type_name(roller))), "d20", roller.initiative));
        let face = dice.die(Stream::preparation(roller.side), 20);
        let total = face + roller.initiative;
        watcher
            .tell(|| format!("Initiative: {} rolls {face}{:+} = {total}.", self.type_name(roller), roller.initiative));

        let mine = (roller.side as i32 == opener, total, roller.initiative);
        let earlier = || self.members.iter().zip(&position.states).take(copies.start).enumerate();
        let score = |member: &Member, total| (member.side as i32 == opener, total, member.initiative);
        let (mut seat, mut equals) = (0, 0);
        for (place, (member, state)) in earlier() {
            seat += i32::from(score(member, state.initiative) >= mine);
            equals += usize::from(score(member, state.initiative) == mine && member.copies.start == place);
        }
        if equals > 0 {
            // Going in front of any one equal, or behind them all, makes every order of equals as likely.
            let mut tied = earlier()
                .filter(|(place, (it, state))| it.copies.start == *place && score(it, state.initiative) == mine);
            seat = tied.nth(dice.pick(roller.side, equals + 1)).map_or(seat, |(_, (_, state))| state.seat);
        }
        for state in &mut position.states[..copies.start] {
            state.seat += i32::from(state.seat >= seat) * copies.len() as i32;
        }
        for (seat, state) in (seat..).zip(&mut position.states[copies.clone()]) {
            (state.initiative, state.seat) = (total, seat);
        }
        if copies.end < self.members.len() {
            position.now.actor = copies.end;
            return;
        }
        position.states.iter_mut().for_each(|state| state.initiative = 0);
        position.take_seats();
        let now = &mut position.now;
        (now.phase, now.round, now.actor) = (Phase::Turn, 1, position.states[0].seated.into());
        now.side = self.members[now.actor].side;
        let order = position.states.iter().map(|state| self.members[usize::from(state.seated)].name.as_str());
        watcher.tell(|| format!("The order of play: {}.\nRound 1", Vec::from_iter(order).join(", ")));
    }
}

impl Position {
    pub fn take_seats(&mut self) {
        for member in 0..self.states.len() {
            let seat = self.states[member].seat as usize;
            self.states[seat].seated = member as u16;
        }
        self.link_seats();
    }

    /// Tells each member who stands next after her.
    pub fn link_seats(&mut self) {
        let states = &mut self.states;
        let first = states.iter().map(|state| state.seated).find(|member| states[usize::from(*member)].hp > 0);
        let mut next = first.unwrap_or(0);
        for seat in (0..states.len()).rev() {
            let member = states[seat].seated;
            let state = &mut states[usize::from(member)];
            state.next = next;
            next = if state.hp > 0 { member } else { next };
        }
    }
}
