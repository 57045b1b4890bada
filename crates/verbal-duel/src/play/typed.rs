//! A position as a player types it in. What is not typed is as it was at the start.

use crate::read::{Change, NONE, by_tactic};
use crate::rules::{Duel, Move, Phase, Position, Standing};
use retort_house::{Bonus, Count};
use retort_language::Result;
use retort_language::keys::{Both, ByName, Keys, Name};
use serde::Deserialize;

#[derive(Deserialize)]
struct PositionKeys {
    turn: Name,
    opponent: Option<Name>,
    exchange: Option<Count>,
    /// The standing tactic and who used it, its result, and the ante on it.
    against: Option<Name>,
    by: Option<Name>,
    dc: Option<Bonus>,
    ante: Option<Count>,
    /// The check that she has just rolled.
    tactic: Option<Name>,
    member: Option<Name>,
    boosted: Option<bool>,
    roll: Option<Bonus>,
    #[serde(default)]
    sides: ByName<Both<SideKeys, MemberKeys>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct SideKeys {
    determination: Option<Count>,
    /// What triggers have changed.
    bonus: Change,
    counters: ByName<Change>,
    members: ByName<MemberKeys>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct MemberKeys {
    penalties: ByName<Count>,
    edges: ByName<Count>,
    edges_against: ByName<Count>,
}

impl Duel {
    pub fn read_position(&self, keys: Keys) -> Result<Position> {
        let typed: PositionKeys = keys.read()?;
        let mut at = self.start.clone();
        let side_at = |name: &Name, keys: Keys| self.outline.side_called(name.as_str()).map_err(|it| keys.blame(it));
        for (name, side) in &typed.sides {
            let here = keys.key("sides").key(name);
            self.read_side(&mut at, side_at(name, here)?, side, here)?;
        }
        self.recompute(&mut at);
        let (speaker, most) = (side_at(&typed.turn, keys.key("turn"))?, self.rules.max_exchanges.0);
        if at.sides[speaker].is_out || at.standing_sides().count() < 2 {
            return Err(keys.key("turn").error("there is no turn to take: it needs two sides with determination left"));
        }
        at.now.exchanges = typed.exchange.map_or(0, |exchange| exchange.0 - 1);
        if !(0..most).contains(&at.now.exchanges) {
            return Err(keys.key("exchange").error(format!("exchanges go from 1 to {most}")));
        }
        (at.now.speaker, at.now.listener) = (speaker, speaker);
        self.find_opponent(&mut at);
        if let Some(name) = &typed.opponent {
            (at.now.listener, at.now.phase) = (side_at(name, keys.key("opponent"))?, Phase::Open);
            if at.now.listener == speaker || at.sides[at.now.listener].is_out {
                return Err(keys.key("opponent").error("the opponent must be another side, with determination left"));
            }
        }
        let given = |names: &[&'static str]| names.iter().copied().find(|name| keys.key(name).is_there());
        let (standing, rolled) =
            (given(&["against", "dc", "ante", "by"]), given(&["tactic", "roll", "boosted", "member"]));
        if let Some(key) = standing.or(rolled).filter(|_| at.now.phase == Phase::Target) {
            return Err(keys.key(key).error("with more than two sides left, this needs `opponent` as well"));
        }
        if let Some(key) = standing {
            let (Some(against), Some(dc), Some(ante)) = (&typed.against, typed.dc, typed.ante) else {
                return Err(keys.key(key).error("an exchange in hand needs all of `against`, `dc` and `ante`"));
            };
            (at.now.dc, at.now.ante) = (dc.0, ante.0);
            self.read_standing(&mut at, against, typed.by.as_ref(), keys)?;
        }
        if let Some(key) = rolled {
            let (Some(tactic), Some(roll)) = (&typed.tactic, typed.roll) else {
                return Err(keys.key(key).error("a check just rolled needs both `tactic` and `roll`"));
            };
            let places = ["tactic", "member"].map(|key| keys.key(key));
            let (tactic, member) = self.user_of(&at, speaker, tactic, typed.member.as_ref(), places)?;
            let boosted = typed.boosted.unwrap_or(false);
            if self.check_with(&at, tactic, boosted).is_none() {
                let why = if self.check_with(&at, tactic, false).is_some() { "be boosted" } else { "open an exchange" };
                return Err(keys.key("tactic").error(format!("{} cannot {why}", self.tactics.spoken(tactic))));
            }
            self.play(&mut at, Move::Check { member: member as u16, tactic: tactic as u8, boosted }, &mut ());
            let dice = &self.rules.dice;
            if !(dice.min..=dice.max).contains(&roll.0) {
                let message = format!("{dice} comes to between {} and {}", dice.min, dice.max);
                return Err(keys.key("roll").error(message));
            }
            (at.now.check.is_rolled, at.now.check.roll, at.now.phase) = (true, roll.0, Phase::Reroll);
            if !self.sides[speaker].may_reroll || at.usable_edges(&at.now.check) == 0 {
                let message = "there is nothing to decide after this roll: no edge can be spent on it";
                return Err(keys.key("roll").error(message));
            }
        }
        Ok(at)
    }

    fn read_side(&self, at: &mut Position, place: usize, both: &Both<SideKeys, MemberKeys>, keys: Keys) -> Result<()> {
        let Both(typed, alone) = both;
        self.triggers.read_typed(place, &typed.counters, &mut at.counters, keys)?;
        if typed.bonus.0 != 0 && !self.triggers.are_any() {
            return Err(keys.key("bonus").error("only triggers change `bonus`, and this duel has none"));
        }
        self.set_side_bonus(at, place, typed.bonus.0);
        let (side, state) = (&self.sides[place], &mut at.sides[place]);
        state.determination = typed.determination.map_or(side.start, |left| left.0);
        state.is_out = state.determination == 0;
        if state.determination > side.start {
            let message =
                format!("{} starts with {} determination, and can never have more", self.name(place), side.start);
            return Err(keys.key("determination").error(message));
        }
        if let Some(alone) = alone {
            let is_general = alone.penalties.is_empty()
                && alone.edges_against.is_empty()
                && alone.edges.keys().all(|name| name.is("any"));
            if side.is_team && !is_general {
                return Err(keys.error("in a team, penalties and all but general edges go under `members`"));
            }
            self.read_member(at, place, side.members.start, alone, keys)?;
        }
        for (name, member) in &typed.members {
            let here = keys.key("members").key(name);
            self.read_member(at, place, self.member_called(place, name, here)?, member, here)?;
        }
        Ok(())
    }

    fn member_called(&self, side: usize, name: &Name, keys: Keys) -> Result<usize> {
        let members = self.sides[side].members.clone();
        let place = name.among("member", self.members[members.clone()].iter().map(|member| &member.key));
        Ok(members.start + place.map_err(|error| keys.blame(error))?)
    }

    fn read_member(&self, at: &mut Position, side: usize, place: usize, typed: &MemberKeys, keys: Keys) -> Result<()> {
        let (member, state, names) = (&self.members[place], &mut at.members[place], &self.tactics.names);
        let penalties = by_tactic(&typed.penalties, names, None, keys.key("penalties"))?;
        let edges = by_tactic(&typed.edges, names, Some(&mut at.sides[side].general_edges), keys.key("edges"))?;
        let against = by_tactic(&typed.edges_against, names, None, keys.key("edges_against"))?;
        for tactic in self.tactics.all() {
            let (name, spoken) = (&member.name, self.tactics.spoken(tactic));
            if let Some(penalty) = penalties[tactic] {
                if !member.tactics.contains(&tactic) {
                    let here = keys.key("penalties").key(&names[tactic]);
                    return Err(here.error(format!("{name} does not use {spoken}")));
                }
                state.bonus[tactic] -= penalty;
            }
            for (key, typed, held, possible) in [
                ("edges", edges[tactic], &mut state.edges, member.edges_may_change),
                ("edges_against", against[tactic], &mut state.edges_against, member.edges_against_may_change),
            ] {
                held[tactic] = typed.unwrap_or(held[tactic]);
                if held[tactic] > 0 && possible >> tactic & 1 == 0 {
                    let error =
                        keys.key(key).key(&names[tactic]).error(format!("{name} has no way to come by such an edge"));
                    return Err(error.help("give it in the scenario, or with --set"));
                }
            }
        }
        Ok(())
    }

    /// A tactic of a side's, and the member named, or else the best at it. `keys` are where the two were typed.
    fn user_of(
        &self,
        at: &Position,
        side: usize,
        tactic: &Name,
        member: Option<&Name>,
        keys: [Keys; 2],
    ) -> Result<(usize, usize)> {
        let tactic = tactic.among("tactic", &self.tactics.names).map_err(|error| keys[0].blame(error))?;
        let named = member.map(|name| self.member_called(side, name, keys[1])).transpose()?;
        let users = self.sides[side].speakers[tactic].iter().copied().filter(|user| named.is_none_or(|it| it == *user));
        let user = users.rev().max_by_key(|user| at.members[*user].bonus[tactic]).ok_or_else(|| {
            let (name, own) = match named {
                Some(member) => (&*self.members[member].name, &self.members[member].tactics),
                None => (self.name(side), &self.sides[side].tactics),
            };
            let own: Vec<&str> = own.iter().map(|it| &*self.tactics.names[*it]).collect();
            let error = keys[0].error(format!("{name} does not use {}", self.tactics.spoken(tactic)));
            error.help(format!("the choices are: {}", own.join(", ")))
        })?;
        Ok((tactic, user))
    }

    fn read_standing(&self, at: &mut Position, against: &Name, by: Option<&Name>, keys: Keys) -> Result<()> {
        let (speaker, rival) = (&self.sides[at.now.speaker], at.now.listener);
        let (tactic, member) = self.user_of(at, rival, against, by, ["against", "by"].map(|key| keys.key(key)))?;
        // It either opened the exchange, or countered one of her tactics.
        let clash = |countered: usize| self.tactics.clashes[countered][tactic];
        let mut clashes = Vec::from_iter(speaker.tactics.iter().chain(&[NONE]).map(|it| clash(*it)));
        clashes.retain(|clash| clash.is_legal);
        let boost = self.tactics.rules[tactic].boost.filter(|boost| !boost.wins_at_once).map_or(0, |it| it.bonus.0);
        let extras = [boost, if self.sides[rival].roleplay > 0.0 { self.rules.roleplay_bonus.0 } else { 0 }];
        let bonus = at.members[member].bonus[tactic];
        let [worst, best] = [i32::min, i32::max].map(|pick| {
            let modifier = clashes.iter().map(|it| it.modifier).reduce(pick).unwrap_or(0);
            bonus + modifier + extras.iter().map(|it| pick(*it, 0)).sum::<i32>()
        });
        let (least, most) = (self.rules.dice.min + worst, self.rules.dice.max + best);
        let whose = format!("{}'s {}", self.members[member].name, self.tactics.spoken(tactic));
        if !(least..=most).contains(&at.now.dc) && !self.triggers.are_any() {
            return Err(keys.key("dc").error(format!("{whose} can only come to between {least} and {most}")));
        }
        let (opening, raise) = (self.rules.opening_ante.0, self.rules.raise_ante.0);
        let as_counter = (opening + raise + clashes.iter().map(|it| it.ante_on_success).min().unwrap_or(0)).max(0);
        let lowest = if clash(NONE).is_legal { opening.min(as_counter) } else { as_counter };
        if at.now.ante < lowest && !self.triggers.are_any() {
            return Err(keys.key("ante").error(format!("with {whose} standing, the ante is at least {lowest}")));
        }
        let is_opening = at.now.ante == opening && clash(NONE).is_legal;
        at.now.standing = Standing { member, tactic, is_opening, ante_on_win: clash(NONE).ante_on_win };
        at.now.phase = Phase::Respond;
        Ok(())
    }
}
