//! An encounter at the table: what a turn says, and what the GM keeps track of.

use crate::read::Roll;
use crate::rules::{Deed, Encounter, Move, Phase, Position};
use retort_engine::game::{Game, Next, Outcome};
use retort_play::tracks::Keeper;
use retort_play::tracks::TrackKind::{Count, Quiet, Retired};
use retort_play::turn::{Steps, Turn, the};

impl Encounter {
    pub fn turn_in_words(&self, position: &Position) -> Turn {
        let now = &position.now;
        let [me, target] = [now.actor, now.check.target.into()].map(|member| the(&self.members[member].name));
        match (now.phase, self.next(position)) {
            (Phase::Turn, _) => {
                let heading = format!("{me} acts against {}", the(&self.outline.sides[1 - now.side].name));
                let asks = vec!["Choose an action".into(), "Choose a target".into()];
                Turn { asks, usual: "Best skill", ..Turn::new(heading, format!("Round {}", now.round)) }
            }
            (Phase::Missed, _) => Turn::new(format!("{me} has missed"), "Something can still be spent on it"),
            (Phase::Hit, _) => Turn::new(format!("{me} has hit {target}"), "A power can follow it up"),
            (_, Next::End(Outcome::Win { side, compromise })) => self.win_in_words(position, side.into(), compromise),
            (_, next) => Turn::plain(&self.outline, next),
        }
    }

    fn win_in_words(&self, position: &Position, side: usize, compromise: u8) -> Turn {
        let (team, size) = (&position.now.teams[side], self.teams[side].len());
        let last = &self.members[team.weakest()];
        let (name, health) = (the(&last.name), format!("on {} of {} hit points", team.hp, last.start.hp));
        let state = match team.standing {
            1 if size == 1 => format!("{name} is left {health}"),
            1 => format!("only {name} stands, {health}"),
            standing if standing as usize == size => "nobody on that side is out".into(),
            standing => format!("{standing} of its {size} still stand"),
        };
        let (how, meaning) = [
            (" outright", "nothing is given up"),
            (", at a small price", "the other side gets a small compromise"),
            (", at a high price", "the other side gets a large compromise"),
            (", but it is a deadlock", "they must find another way"),
        ][usize::from(compromise)];
        Turn::new(format!("{} wins{how}", the(&self.outline.sides[side].name)), format!("{state}, so {meaning}."))
    }

    pub fn steps_of(&self, position: &Position, chosen: Move) -> Steps {
        let target = &*self.members[usize::from(chosen.target)].name;
        let action = match (chosen.deed, chosen.boosted) {
            (Deed::Attack, false) => "Attack",
            (Deed::Attack, true) => "Attack with a proof",
            (Deed::Defend, false) => "Defend",
            (Deed::Defend, true) => "Defend with a promise",
            (Deed::Feint, _) => "Feint",
            (Deed::Use, _) if self.held[self.held_for(position, chosen)].power.roll == Roll::Own => {
                let power = &self.held[self.held_for(position, chosen)].name;
                return Steps::of([&*power.folded().replace('_', " "), target]);
            }
            (deed, _) => {
                let stands = deed == Deed::Pass && position.now.phase != Phase::Turn;
                return Steps { stands, ..Steps::of([self.move_in_words(position, chosen)]) };
            }
        };
        Steps { variant: Some(self.skills.names[usize::from(chosen.skill)].to_string()), ..Steps::of([action, target]) }
    }

    pub fn keep_tracks(&self, position: &mut Position, keeper: &mut Keeper) {
        let insights = Vec::from_iter((0..self.members.len()).map(|member| self.insight(position, member)));
        let now = &mut position.now;
        if matches!(now.phase, Phase::Check | Phase::Reroll) {
            keeper.bonus("bonus on this check", Retired, &mut now.check.modifier, 0);
            keeper.count("DC", Quiet, &mut now.check.dc, 0);
        }
        let is_between_turns = matches!(now.phase, Phase::Initiative | Phase::Turn);
        for (place, (member, state)) in self.members.iter().zip(&mut position.states).enumerate() {
            let holder =
                keeper.of(Some(member.side), if self.teams[member.side].len() > 1 { &member.name } else { "" });
            (holder.is_out, holder.is_up) = (state.hp == 0, place == now.actor && now.phase != Phase::Over);
            keeper.meter("hit points", &mut state.hp, member.start.hp);
            self.triggers.keep_tracks(place, &mut position.counters, keeper);
            let stocks = [
                ("temporary hit points", &mut state.temporary_hp),
                ("surges", &mut state.surges),
                ("proofs", &mut state.proofs),
                ("promises", &mut state.promises),
                ("Fame", &mut state.fame),
                ("Import bonus", &mut state.import),
                ("utilities", &mut state.utilities),
            ];
            let limited =
                (member.start.talking_points != i32::MAX).then_some(("talking points", &mut state.talking_points));
            // What the action in hand counts on must still be there when it is paid for.
            let is_counted_on = !is_between_turns && [now.actor, now.check.target.into()].contains(&place);
            for (label, left) in stocks.into_iter().chain(limited) {
                keeper.count(label, Count, left, if is_counted_on { *left } else { 0 });
            }
            let insight = insights[place] - member.insight;
            let conditions = [
                (insight != 0).then(|| format!("{insight:+} Insight")),
                (state.bonus != 0).then(|| format!("{:+} on checks", state.bonus)),
                (now.clock < state.open_until).then(|| "open to attack".into()),
                state.prepared().map(|held| format!("{} prepared", self.held[held].name)),
            ];
            conditions.into_iter().flatten().for_each(|condition| keeper.chip(condition));
        }
        (0..2).for_each(|side| self.recount(position, side));
    }
}
