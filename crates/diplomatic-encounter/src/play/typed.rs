//! A position as a player types it in: someone's turn. What is not typed is as it was at the start.

use crate::read::Fact;
use crate::rules::{Encounter, MAX_AMOUNT, Phase, Position};
use retort_house::{Bonus, Count};
use retort_language::keys::{Both, ByName, Keys, Name, Whole};
use retort_language::limits::RULE;
use retort_language::{Result, sort_by_key};
use serde::Deserialize;
use std::cmp::Reverse;

#[derive(Deserialize)]
struct PositionKeys {
    turn: Name,
    member: Option<Name>,
    round: Option<Count>,
    #[serde(default)]
    sides: ByName<Both<SideKeys, MemberKeys>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct SideKeys {
    members: ByName<MemberKeys>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct MemberKeys {
    /// Her total. Without it she is taken to have rolled 10.
    initiative: Option<Bonus>,
    hp: Option<Count>,
    temporary_hp: Option<Count>,
    surges: Option<Count>,
    proofs: Option<Count>,
    promises: Option<Count>,
    talking_points: Option<Count>,
    fame: Option<Count>,
    utilities: Option<Count>,
    import_used: bool,
    powers_used: Vec<Name>,
    feinted: bool,
    lied_to: Option<Name>,
    /// What triggers have changed.
    bonus: Whole<{ -RULE }, RULE>,
    counters: ByName<Whole<{ -RULE }, RULE>>,
}

impl Encounter {
    pub fn read_typed(&self, keys: Keys) -> Result<Position> {
        let typed: PositionKeys = keys.read()?;
        let side_at = |name: &Name, keys: Keys| self.outline.side_called(name.as_str()).map_err(|it| keys.blame(it));
        let side = side_at(&typed.turn, keys.key("turn"))?;
        let actor = self.member_called(side, typed.member.as_ref(), keys.key("member"))?;
        let (mut position, round, most) = (self.start(None), typed.round.map_or(1, |it| it.0), self.rules.max_rounds.0);
        if !(1..=most).contains(&round) {
            return Err(keys.key("round").error(format!("rounds go from 1 to {most}")));
        }
        (position.now.phase, position.now.round, position.now.actor, position.now.side) =
            (Phase::Turn, round, actor, side);
        let mut totals: Vec<i32> = self.members.iter().map(|member| 10 + member.initiative).collect();
        for (name, Both(team, alone)) in &typed.sides {
            let here = keys.key("sides").key(name);
            let side = side_at(name, here)?;
            let members = team.members.iter().map(|(name, it)| (Some(name), it, here.key("members").key(name)));
            for (name, typed, keys) in members.chain(alone.iter().map(|alone| (None, alone, here))) {
                let member = self.member_called(side, name, keys)?;
                self.read_member(&mut position, member, typed, keys)?;
                if let Some(total) = typed.initiative {
                    totals[self.members[member].copies.clone()].fill(total.0);
                }
            }
        }
        (0..2).for_each(|side| self.recount(&mut position, side));
        if position.states[actor].hp == 0 || position.now.teams[1 - side].standing == 0 {
            return Err(keys.key("turn").error("there is no turn to take: it needs a member and a foe who both stand"));
        }
        let mut order: Vec<usize> = (0..self.members.len()).collect();
        sort_by_key(&mut order, |member| Reverse((totals[*member], self.members[*member].initiative)));
        (0..).zip(order).for_each(|(seat, member)| position.states[member].seat = seat);
        position.take_seats();
        Ok(position)
    }

    /// A member by her name or her key; of copies, the key means the first. One who is alone needs neither.
    fn member_called(&self, side: usize, name: Option<&Name>, keys: Keys) -> Result<usize> {
        let (first, team) = (self.teams[side].start, self.team_of(side));
        let names = team.iter().map(|member| member.name.as_str());
        let place = match name {
            None if team.len() == 1 => Ok(0),
            None => Err(keys.error("this is a team, so say which member").help(Vec::from_iter(names).join(", "))),
            Some(name) => {
                team.iter().position(|member| member.key == *name).map_or_else(|| name.among("member", names), Ok)
            }
        };
        Ok(first + place.map_err(|error| keys.blame(error))?)
    }

    fn read_member(&self, position: &mut Position, place: usize, typed: &MemberKeys, keys: Keys) -> Result<()> {
        self.triggers.read_typed(place, &typed.counters, &mut position.counters, keys)?;
        let (member, now, state) = (&self.members[place], position.now, &mut position.states[place]);
        let allies = self.team_of(member.side).iter().filter(|ally| ally.start.promises > 0);
        let (start, promised) = (&member.start, allies.map(|ally| ally.charisma).fold(0, i32::max));
        let promised =
            if self.triggers.use_fact(Fact::MyTemporaryHp as usize) { promised.max(MAX_AMOUNT) } else { promised };
        if typed.bonus.0 != 0 && !self.triggers.are_any() {
            return Err(keys.key("bonus").error("only triggers change `bonus`, and this encounter has none"));
        }
        state.bonus = typed.bonus.0;
        if typed.talking_points.is_some() && start.talking_points == i32::MAX {
            return Err(keys.key("talking_points").error(format!("{} has no limit on talking points", member.name)));
        }
        for (key, typed, held, most) in [
            ("hp", typed.hp, &mut state.hp, start.hp),
            ("temporary_hp", typed.temporary_hp, &mut state.temporary_hp, promised),
            ("surges", typed.surges, &mut state.surges, start.surges),
            ("proofs", typed.proofs, &mut state.proofs, start.proofs),
            ("promises", typed.promises, &mut state.promises, start.promises),
            ("talking_points", typed.talking_points, &mut state.talking_points, start.talking_points),
            ("fame", typed.fame, &mut state.fame, start.fame),
            ("utilities", typed.utilities, &mut state.utilities, start.utilities),
        ] {
            *held = typed.map_or(*held, |typed| typed.0);
            if *held > most {
                return Err(keys.key(key).error(format!("{}'s `{key}` can be at most {most}", member.name)));
            }
        }
        state.import *= i32::from(!typed.import_used);
        if let Some(name) = &typed.lied_to {
            let foe = self.member_called(1 - member.side, Some(name), keys.key("lied_to"))?;
            state.lied_to = if member.lies { foe as i32 } else { state.lied_to };
        }
        if typed.feinted {
            // A foe was feinted on the acting member's last turn; one of her own side, just now.
            let is_foe = member.side != now.side;
            let until = now.clock + if is_foe { 1 } else { self.members.len() as i32 };
            state.feinted_until = until;
            let feinter = &mut position.states[if is_foe { now.actor } else { self.foes(now.side).start }];
            (feinter.feinting, feinter.feinting_until) = (place as i32, until);
        }
        for name in &typed.powers_used {
            let held = name.among("power", self.powers_of(member).iter().map(|held| &held.name));
            position.powers[member.powers.start + held.map_err(|error| keys.key("powers_used").blame(error))?]
                .is_spent = 1;
        }
        Ok(())
    }
}
