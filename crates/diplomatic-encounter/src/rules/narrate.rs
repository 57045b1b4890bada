//! Moves, rolls and positions in the players' words.

use super::{Check, Deed, Encounter, Held, Member, Move, NOBODY, Phase, Position};
use crate::read::{Damage, Roll};
use retort_engine::dice::Call;
use retort_play::turn::the;

impl Encounter {
    /// A member's name, for all her copies.
    pub fn type_name(&self, member: &Member) -> String {
        match member.copies.len() {
            1 => member.name.clone(),
            count => format!("{} (all {count})", member.name.rsplit_once(' ').map_or("", |(name, _)| name)),
        }
    }

    pub fn move_in_words(&self, position: &Position, chosen: Move) -> String {
        let target = &self.members[usize::from(chosen.target)].name;
        let basic = |verb: &str, boost: &str| {
            let boost = if chosen.boosted { boost } else { "" };
            format!("{verb} {target} with {}{boost}", self.skills.names[usize::from(chosen.skill)])
        };
        match chosen.deed {
            Deed::Attack => basic("attack", " and a proof"),
            Deed::Feint => basic("feint at", ""),
            Deed::Defend => basic("defend", " and a promise"),
            Deed::Use => {
                let held = &self.held[self.held_for(position, chosen)];
                match held.power.roll {
                    Roll::Own => format!("use {} on {target}", held.name),
                    Roll::Again => format!("use {} to attack again", held.name),
                    Roll::NextAttack => format!("use {} for the next attack", held.name),
                }
            }
            Deed::Fame => "spend Fame on a reroll".into(),
            Deed::Import => format!("add {} for Import, and succeed", position.states[position.now.actor].import),
            Deed::Utility => "spend a skill utility, and succeed".into(),
            Deed::Pass if position.now.phase == Phase::Turn => "do nothing".into(),
            Deed::Pass => "let the roll stand".into(),
        }
    }

    /// The actor and the target of the check in hand.
    pub fn names(&self, position: &Position) -> [String; 2] {
        [position.now.actor, position.now.check.target.into()].map(|member| the(&self.members[member].name))
    }

    pub fn call_for_check(&self, position: &Position, granted: i32) -> Call {
        let (check, [me, target]) = (&position.now.check, self.names(position));
        let what = match (check.deed, check.held()) {
            (Deed::Use, Some(held)) => format!("{me} uses {} on {target}", self.held[held].name),
            (Deed::Feint, _) => format!("{me} feints at {target}"),
            (Deed::Defend, _) if me == target => format!("{me} defends"),
            (Deed::Defend, _) => format!("{me} defends {target}"),
            _ => format!("{me} attacks {target}"),
        };
        let call = Call::new(what, &self.rules.dice, check.modifier + granted);
        Call { needs: Some(self.needed(check, granted)), usual_bonus: self.rules.in_character.0.max(1), ..call }
    }

    pub fn call_for_damage(&self, position: &Position) -> Call {
        let (damage, [me, target]) = (self.damage(position), self.names(position));
        Call::new(format!("Damage: {me} hits {target}"), Damage { plus: 0, ..damage }, damage.plus)
    }

    pub fn call_for_save(&self, position: &Position) -> Call {
        let ([me, _], needs) = (self.names(position), Some(position.states[position.now.actor].save));
        Call { needs, ..Call::new(format!("Saving throw for {me}"), "d20", 0) }
    }

    pub fn roll_in_words(&self, check: &Check, succeeds: bool) -> String {
        let more = self.in_character(check);
        let in_character = if check.in_character { format!(" {more:+} in character") } else { String::new() };
        let result = if succeeds { "success" } else { "failure" };
        let Check { roll: face, modifier, dc, .. } = check;
        format!("    Rolls {face}{modifier:+}{in_character} = {} against {dc}: {result}.", face + modifier + more)
    }

    /// What a power's hit leaves behind, if anything.
    pub fn gains_in_words(&self, held: usize, target: usize) -> String {
        // The surge and the save are told when they come.
        let (Held { name, power, .. }, target) = (&self.held[held], &self.members[target].name);
        let (advantage, insight_penalty) = (power.advantage.0, power.insight_penalty.0);
        let gains = [
            power.proof.then(|| format!("proof against {target} from now on")),
            (advantage > 0).then(|| format!("+{advantage} to attack {target} through the next turn")),
            (insight_penalty > 0).then(|| format!("-{insight_penalty} to {target}'s Insight")),
        ];
        let gains = gains.into_iter().flatten().collect::<Vec<_>>().join(" and ");
        if gains.is_empty() { gains } else { format!("    {name} gives {gains}.") }
    }

    pub fn health_in_words(&self, position: &Position, member: usize) -> String {
        let (member, state) = (&self.members[member], &position.states[member]);
        if state.hp == 0 {
            return format!("{} is out", member.name);
        }
        let temporary =
            if state.temporary_hp > 0 { format!(" and {} temporary", state.temporary_hp) } else { String::new() };
        let bloodied = if state.hp <= member.bloodied { ", bloodied" } else { "" };
        format!("{} has {} of {} hit points{temporary}{bloodied}", member.name, state.hp, member.start.hp)
    }

    fn member_in_words(&self, position: &Position, place: usize) -> String {
        let (member, state) = (&self.members[place], &position.states[place]);
        let (health, insight) = (self.health_in_words(position, place), self.insight(position, place));
        if state.hp == 0 {
            return health;
        }
        let mut parts = vec![health, format!("passive Insight {insight}"), format!("damage {}", member.damage[0])];
        let talking_points = if member.start.talking_points == i32::MAX { 0 } else { state.talking_points };
        let stocks = [
            ("surges", state.surges),
            ("proofs", state.proofs),
            ("promises", state.promises),
            ("talking points", talking_points),
            ("Fame", state.fame),
            ("Import bonus", state.import),
            ("utilities", state.utilities),
        ];
        parts.extend(stocks.iter().filter(|(_, left)| *left > 0).map(|(stock, left)| format!("{stock} {left}")));
        parts.extend((state.bonus != 0).then(|| format!("{:+} on checks", state.bonus)));
        parts.extend(self.triggers.numbers_in_words(place, &position.counters));
        let unspent = member.powers.clone().filter(|held| position.powers[*held].is_spent == 0);
        parts.extend(unspent.map(|held| self.held[held].name.to_string()));
        parts.extend(state.prepared().map(|held| format!("{} prepared", self.held[held].name)));
        if state.lied_to != NOBODY {
            parts.push(format!("has lied to {}", self.members[state.lied_to as usize].name));
        }
        parts.extend((position.now.clock < state.open_until).then(|| "open to attack".into()));
        parts.join(", ")
    }

    pub fn position_in_words(&self, position: &Position) -> String {
        let mut lines = Vec::new();
        for (side, team) in self.outline.sides.iter().zip(&self.teams) {
            lines.push(format!("{} ({}):", side.name, side.policy));
            lines.extend(team.clone().map(|member| format!("  {}.", self.member_in_words(position, member))));
        }
        let now = &position.now;
        let waiting = match now.phase {
            Phase::Initiative | Phase::Over => return lines.join("\n"),
            Phase::Turn => "is to act".into(),
            Phase::Check | Phase::Reroll => {
                format!("is to roll, and needs {}", self.needed(&now.check, self.in_character(&now.check)))
            }
            Phase::Missed => "has failed a check, and may spend something on it".into(),
            Phase::Damage => format!("is to roll {} for damage", self.damage(position)),
            Phase::Hit => "has hit, and may follow it up".into(),
            Phase::Save => "is to roll a saving throw".into(),
        };
        lines.push(format!("Round {}: {} {waiting}.", now.round, self.members[now.actor].name));
        lines.join("\n")
    }
}
