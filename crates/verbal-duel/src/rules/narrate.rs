//! A verbal duel in the players' words.

use super::{Duel, Move, Now, Phase, Position};
use crate::read::Reward;
use crate::words::{counted, listed, term};
use retort_engine::dice::Call;
use retort_play::turn::the;

fn edges(count: i32, kind: &str) -> String {
    counted(count, &format!("{kind} edge"))
}

impl Duel {
    /// A lone duelist's name, or "bard (party)".
    fn speaker_name(&self, side: usize, member: usize) -> String {
        if self.sides[side].is_team {
            format!("{} ({})", self.members[member].name, self.name(side))
        } else {
            self.name(side).into()
        }
    }

    pub fn tactic_in_words(&self, tactic: usize, boosted: bool) -> String {
        self.tactics.spoken(tactic) + if boosted { ", boosted" } else { "" }
    }

    pub fn move_in_words(&self, at: &Position, chosen: Move) -> String {
        match chosen {
            Move::Check { member, tactic, boosted } => {
                let verb = if at.now.is_opening() { "open" } else { "raise" };
                let is_team = self.sides[at.now.speaker].is_team;
                let by =
                    if is_team { format!(", by {}", self.members[usize::from(member)].name) } else { String::new() };
                format!("{verb} with {}{by}", self.tactic_in_words(tactic.into(), boosted))
            }
            Move::Target(side) => format!("take on {}", self.name(side.into())),
            Move::Concede => "concede".into(),
            Move::Resign => "resign".into(),
            Move::Reroll => "reroll".into(),
            Move::Keep => "keep the roll".into(),
            Move::Agree => "agree to a tie".into(),
            Move::Refuse => "refuse a tie".into(),
        }
    }

    pub fn tell_move(&self, at: &Position, chosen: Move) -> String {
        let now = &at.now;
        let name = self.name(if let Phase::Truce(side) = now.phase { side } else { now.speaker });
        let heading = format!("\nExchange {}\n", now.exchanges + 1);
        match chosen {
            Move::Check { member, tactic, boosted } => {
                let name = self.speaker_name(now.speaker, member.into());
                let tactic = self.tactic_in_words(tactic.into(), boosted);
                if !now.is_opening() {
                    let ante = now.ante + self.rules.raise_ante.0;
                    return format!("  {name} raises with {tactic}; the ante is {ante}.");
                }
                let rival = self.is_multidirectional().then(|| format!(" against {}", self.name(now.listener)));
                let (against, ante) = (rival.unwrap_or_default(), self.rules.opening_ante.0);
                format!("{heading}  {name} opens{against} with {tactic}; the ante is {ante}.")
            }
            Move::Concede => format!("  {name} concedes."),
            Move::Resign => format!("{heading}  {name} resigns instead of opening."),
            Move::Reroll => {
                let member = &at.members[now.check.member];
                let kind = if member.edges_against[now.standing.tactic] > 0 {
                    format!("an edge against {}", self.tactics.spoken(now.standing.tactic))
                } else if member.edges[now.check.tactic] > 0 {
                    format!("an edge for {}", self.tactics.spoken(now.check.tactic))
                } else {
                    "a general edge".into()
                };
                format!("    Spends {kind}.")
            }
            Move::Keep if !self.check_holds(now) => "    Lets it stand.".into(),
            Move::Keep => String::new(),
            Move::Target(side) => format!("{heading}  {name} turns to {}.", self.name(side.into())),
            Move::Agree => format!("  {name} would agree to a tie."),
            Move::Refuse => format!("  {name} will not agree to a tie."),
        }
    }

    pub fn call_for_check(&self, at: &Position, granted: i32) -> Call {
        let Now { speaker, listener, check, .. } = at.now;
        let who = the(if self.sides[speaker].is_team { &self.members[check.member].name } else { self.name(speaker) });
        let (rival, tactic) = (the(self.name(listener)), self.tactic_in_words(check.tactic, check.boosted));
        let verb = match (check.is_rolled, at.now.is_opening()) {
            (true, _) => "rerolls against",
            (_, true) => "opens against",
            _ => "answers",
        };
        let call = Call::new(format!("{who} {verb} {rival} with {tactic}"), &self.rules.dice, check.total + granted);
        let needs = (!at.now.is_opening()).then(|| self.needed(&at.now, call.bonus));
        Call { needs, usual_bonus: self.rules.roleplay_bonus.0.max(1), ..call }
    }

    pub fn reward_in_words(&self, side: usize) -> String {
        let is_edge = self.sides[side].reward == Reward::Edge;
        if is_edge { "a general edge".into() } else { format!("{:+}", self.rules.roleplay_bonus.0) }
    }

    pub fn tell_roll(&self, at: &Position, rolled: i32) -> String {
        let Now { check, standing, dc, .. } = at.now;
        let (full, present) =
            (self.start.members[check.member].bonus[check.tactic], at.members[check.member].bonus[check.tactic]);
        let mut terms = vec![(full, "bonus"), (present - full - at.sides[at.now.speaker].bonus, "penalty")];
        terms.extend(self.tactics.modifiers(&self.rules, standing.tactic, check.tactic));
        terms.push((self.boost_of(&check).bonus.0, "boost"));
        let rest = match (self.sides[at.now.speaker].roleplay > 0.0, self.triggers.are_any()) {
            (_, false) => "roleplaying",
            (false, true) => "house rules",
            (true, true) => "roleplaying and house rules",
        };
        terms.push((check.total - terms.iter().map(|(value, _)| value).sum::<i32>(), rest));
        let sum: String = terms.into_iter().map(|(value, reason)| term(value, reason)).collect();
        let sum =
            if at.now.is_opening() { sum } else { sum.replace("that tactic", &self.tactics.spoken(standing.tactic)) };
        let kept = if rolled == check.roll { String::new() } else { format!(", keeps the better {}", check.roll) };
        let verdict = match (at.now.is_opening(), self.check_holds(&at.now)) {
            (true, _) => String::new(),
            (false, true) => format!(", which counters {dc}"),
            (false, false) => format!(", which fails against {dc}"),
        };
        format!("    Rolls {rolled}{kept}{sum} = {}{verdict}.", check.roll + check.total)
    }

    pub fn tell_exchange(&self, at: &Position, cost: i32, gained: i32, regained: i32, is_penalised: bool) -> String {
        let Now { speaker: loser, listener: winner, standing, .. } = at.now;
        let (tactic, penalty) = (self.tactics.spoken(standing.tactic), self.rules.repetition_penalty.0);
        let own = self.tactics.rules[standing.tactic].own_edges_on_win.0;
        let reach = if self.penalty_spreads(winner, loser) { "all tactics" } else { &tactic };
        let effects = [
            (gained > 0).then(|| format!("; gains {}", edges(gained, "general"))),
            (own > 0).then(|| format!("; gains {}", edges(own, &tactic))),
            (regained > 0).then(|| format!("; regains {regained} determination")),
            (is_penalised && penalty > 0).then(|| format!("; takes -{penalty} on {reach}")),
        ];
        let (effects, left): (String, _) = (effects.into_iter().flatten().collect(), at.sides[loser].determination);
        // With triggers, it is too soon to say.
        let out = if left == 0 && !self.triggers.are_any() { ": out of the duel" } else { "" };
        let why = self.cost_in_words(at, cost);
        let (winner, loser) = (self.speaker_name(winner, standing.member), self.name(loser));
        format!(
            "  {winner} wins it with {tactic}{effects}.\n  {loser} loses {cost}{why} and is left with {left} determination{out}."
        )
    }

    /// Why an exchange cost something other than the ante last told, if it did.
    fn cost_in_words(&self, at: &Position, cost: i32) -> String {
        let Now { phase, speaker: loser, ante, standing, check, .. } = at.now;
        let has_failed = phase != Phase::Respond && self.sides[loser].members.contains(&check.member);
        let forfeit = if has_failed { self.boost_of(&check).loss_on_failure.0 } else { 0 };
        let changes = term(cost - forfeit - ante, &format!("for {}", self.tactics.spoken(standing.tactic)))
            + &term(forfeit, "for the failed boost");
        if changes.is_empty() { changes } else { format!(" (ante {ante}{changes})") }
    }

    pub fn position_in_words(&self, at: &Position) -> String {
        let mut lines = Vec::new();
        for (place, (side, state)) in self.sides.iter().zip(&at.sides).enumerate() {
            let out = if state.is_out { ", out" } else { "" };
            let mut general = edges(state.general_edges, "general");
            self.triggers.numbers_in_words(place, &at.counters).iter().for_each(|it| general += &format!(", {it}"));
            let (name, left, start) = (self.name(place), state.determination, side.start);
            lines.push(format!("{name}: {left} of {start} determination, {general}{out}"));
            let members: Vec<_> =
                side.members.clone().map(|member| (member, self.member_in_words(at, member))).collect();
            for alike in members.chunk_by(|(_, one), (_, other)| one == other) {
                let (name, tactics) = (&self.members[alike[0].0].name, &alike[0].1);
                lines.push(match alike.len() {
                    _ if !side.is_team => format!("  {tactics}"),
                    1 => format!("  {name}: {tactics}"),
                    count => format!("  {name} and {} more: {tactics}", count - 1),
                });
            }
        }
        let Now { phase, speaker, listener, ante, dc, standing, check, exchanges, .. } = at.now;
        if matches!(phase, Phase::Respond | Phase::Roll | Phase::Reroll) {
            let (mut line, name) = (format!("Exchange {}, ante {ante}: ", exchanges + 1), self.name(speaker));
            if !at.now.is_opening() {
                line += &format!("{}'s {} stands at {dc}; ", self.name(listener), self.tactics.spoken(standing.tactic));
            }
            let tactic = || self.tactic_in_words(check.tactic, check.boosted);
            lines.push(match phase {
                Phase::Respond => format!("{line}{name} is to concede or raise"),
                Phase::Roll => format!("{line}{name} is to roll for {}", tactic()),
                _ => format!("{line}{name} has {} with {}, and may reroll", check.roll + check.total, tactic()),
            });
        }
        lines.join("\n")
    }

    fn member_in_words(&self, at: &Position, member: usize) -> String {
        let (state, tactics) = (&at.members[member], &self.members[member].tactics);
        let bonuses = listed(tactics.iter().map(|it| format!("{} {:+}", self.tactics.spoken(*it), state.bonus[*it])));
        let mut text = if tactics.is_empty() { "no tactics".into() } else { bonuses };
        for (label, edges) in [("for", &state.edges), ("against", &state.edges_against)] {
            text.extend(self.tactics.counts_in_words(edges).map(|held| format!("; edges {label} {held}")));
        }
        text
    }
}
