//! A verbal duel at the table: what a turn says, and what the GM keeps track of.

use crate::rules::{Duel, Move, Now, Phase, Position};
use crate::words::counted;
use retort_engine::game::{Game, Outcome};
use retort_play::tracks::Keeper;
use retort_play::tracks::TrackKind::{Quiet, Retired};
use retort_play::turn::{Steps, Turn, the};

impl Duel {
    pub fn turn_in_words(&self, at: &Position) -> Turn {
        let Now { phase, speaker, listener, exchanges, standing, dc, check, .. } = at.now;
        let (me, rival) = (the(self.name(speaker)), the(self.name(listener)));
        let turn = match phase {
            Phase::Target => Turn::new(format!("{me} picks an opponent"), format!("Exchange {}", exchanges + 1)),
            Phase::Open => Turn::new(format!("{me} opens against {rival}"), format!("Exchange {}", exchanges + 1)),
            Phase::Respond => {
                let (tactic, ante) = (self.tactics.spoken(standing.tactic), at.now.ante);
                Turn::new(format!("{me} answers {rival}"), format!("{tactic} stands at {dc}, and the ante is {ante}"))
            }
            Phase::Reroll => {
                let verdict = match (at.now.is_opening(), self.check_holds(&at.now)) {
                    (true, _) => format!("opens against {rival}"),
                    (_, true) => format!("counters {dc}"),
                    _ => format!("fails against {dc}"),
                };
                Turn::new(format!("{me} may reroll"), format!("{} {verdict}", check.roll + check.total))
            }
            Phase::Truce(side) => Turn::new(format!("Will {} agree to a tie?", the(self.name(side))), ""),
            Phase::Over(Outcome::Win { side, .. }) => self.win_in_words(at, side.into()),
            _ => Turn::plain(&self.outline, self.next(at)),
        };
        Turn { usual: "Best speaker", may_tie: matches!(phase, Phase::Target | Phase::Open), ..turn }
    }

    fn win_in_words(&self, at: &Position, winner: usize) -> Turn {
        let why = match &at.sides[..] {
            [_, _] if at.sides[1 - winner].determination > 0 => format!("{} resigns", the(self.name(1 - winner))),
            [_, _] => format!("{} has no determination left", the(self.name(1 - winner))),
            _ => "everyone else is out".into(),
        };
        let (name, length) = (the(self.name(winner)), counted(at.now.exchanges, "exchange"));
        let (left, full) = (at.sides[winner].determination, self.sides[winner].start);
        let detail = format!("After {length}, {why}, so {name} carries the argument, on {left} of {full}.");
        Turn::new(format!("{name} wins"), detail)
    }

    pub fn steps_of(&self, at: &Position, chosen: Move) -> Steps {
        let side = at.now.speaker;
        match chosen {
            Move::Check { member, tactic, boosted } => Steps {
                variant: self.sides[side].is_team.then(|| self.members[usize::from(member)].name.clone()),
                ..Steps::of([self.tactic_in_words(tactic.into(), boosted)])
            },
            Move::Concede => Steps::of([format!("Concede, and lose {}", self.concede_cost(&at.now))]),
            Move::Target(other) => Steps::of([self.name(other.into())]),
            Move::Reroll => {
                let edges = counted(at.usable_edges(&at.now.check), "edge");
                Steps::of([format!("Reroll for {} ({edges})", the(self.name(side)))])
            }
            _ => Steps {
                stands: matches!(chosen, Move::Keep | Move::Refuse),
                ..Steps::of([self.move_in_words(at, chosen)])
            },
        }
    }

    pub fn keep_tracks(&self, at: &mut Position, keeper: &mut Keeper) {
        let (Now { check, dc, .. }, is_checking) = (at.now, matches!(at.now.phase, Phase::Roll | Phase::Reroll));
        let bonus = |at: &Position| at.members[check.member].bonus[check.tactic];
        let bonus_before = bonus(at);
        if is_checking {
            let usual = bonus_before
                + self.tactics.clashes[at.now.standing.tactic][check.tactic].modifier
                + self.boost_of(&check).bonus.0;
            keeper.bonus("extra on this check", Retired, &mut at.now.check.total, usual);
        }
        if is_checking || at.now.phase == Phase::Respond {
            keeper.count("ante", Quiet, &mut at.now.ante, 0);
            if !at.now.is_opening() {
                keeper.count("DC", Quiet, &mut at.now.dc, 0);
            }
        }
        for side in 0..self.sides.len() {
            self.keep_side(at, side, keeper);
        }
        if is_checking {
            at.now.check.total += bonus(at) - bonus_before;
        }
        if at.now.phase == Phase::Reroll && (at.now.check.total, at.now.dc) != (check.total, dc) {
            keeper.told.push(self.tell_roll(at, check.roll).replacen("Rolls", "That makes", 1));
        }
        self.recompute(at);
    }

    fn keep_side(&self, at: &mut Position, place: usize, keeper: &mut Keeper) {
        // She has been offered a reroll, so the edge for it must still be there.
        let is_offered = at.now.phase == Phase::Reroll && at.now.speaker == place;
        let edges = |keeper: &mut Keeper, label: &str, held: &mut i32| {
            keeper.count(label, Quiet, held, if is_offered { *held } else { 0 });
            if *held > 0 {
                keeper
                    .chip(format!("{held} {}", label.replacen("edges", if *held == 1 { "edge" } else { "edges" }, 1)));
            }
        };
        let side = &self.sides[place];
        keeper.of(Some(place), "").is_out = at.sides[place].is_out;
        keeper.meter("determination", &mut at.sides[place].determination, side.start);
        edges(keeper, "general edges", &mut at.sides[place].general_edges);
        self.triggers.keep_tracks(place, &mut at.counters, keeper);
        for number in side.members.clone() {
            let (member, state, usual) = (&self.members[number], &mut at.members[number], &self.start.members[number]);
            keeper.of(Some(place), if side.is_team { &member.name } else { "" });
            for &tactic in &member.tactics {
                let label = format!("checks with {}", self.tactics.spoken(tactic));
                keeper.bonus(&label, Quiet, &mut state.bonus[tactic], usual.bonus[tactic]);
            }
            let changes = member.tactics.iter().map(|it| (*it, state.bonus[*it] - usual.bonus[*it]));
            self.chip_changes(changes.collect(), keeper);
            for &tactic in &member.tactics {
                edges(keeper, &format!("edges for {}", self.tactics.spoken(tactic)), &mut state.edges[tactic]);
            }
            for tactic in self.tactics.all() {
                let label = format!("edges against {}", self.tactics.spoken(tactic));
                edges(keeper, &label, &mut state.edges_against[tactic]);
            }
            if state.must_wait {
                keeper.chip("has spoken");
            }
        }
    }

    /// What all her tactics share is one chip.
    fn chip_changes(&self, changes: Vec<(usize, i32)>, keeper: &mut Keeper) {
        let nearest = changes.iter().map(|(_, change)| *change).min_by_key(|change| change.abs());
        let shared = nearest.filter(|_| changes.len() > 1).unwrap_or(0);
        if shared != 0 {
            keeper.chip(format!("{shared:+} on all tactics"));
        }
        for (tactic, change) in changes.into_iter().filter(|(_, change)| *change != shared) {
            let more = if shared == 0 { "" } else { " more" };
            keeper.chip(format!("{:+}{more} on {}", change - shared, self.tactics.spoken(tactic)));
        }
    }
}
