//! A verbal duel as the questions and the table see it: who is arguing, what a turn says, and what the GM tracks.

use crate::explain::details;
use crate::explain::worksheet::{biases_in_words, edges_in_brackets};
use crate::rules::{Counter, Duel, End, Move, Now, Phase, Position, TOP_ANTE};
use crate::words::counted;
use retort_engine::game::{Game, Outcome};
use retort_engine::stats::Tally;
use retort_findings::{Section, Worksheet};
use retort_language::Result;
use retort_language::keys::Keys;
use retort_play::introduction::{Habit, Introduction, SideIntro};
use retort_play::levers::Levers;
use retort_play::plan::Choice;
use retort_play::solve::ConcedeChart;
use retort_play::tracks::TrackKind::{Quiet, Retired};
use retort_play::tracks::Tracker;
use retort_play::turn::{Steps, Turn, the};
use retort_play::{Described, Explained, Judge, Proposal, Variants};

impl Described for Duel {
    fn details(&self, tally: &Tally) -> Vec<Section> {
        let mut sections = vec![details::decisions(self, tally), details::tactics(self, tally)];
        sections.extend(self.sides.iter().any(|side| side.is_team).then(|| details::members(self, tally)));
        sections.extend(self.triggers.section(tally, &self.outline));
        sections
    }

    fn levers(&self, keys: Keys) -> Result<Levers> {
        super::levers::levers(self, keys)
    }

    fn introduction(&self) -> Introduction {
        let biases = biases_in_words(&self.tactics);
        let mut scene = Vec::from_iter((!biases.is_empty()).then(|| format!("The audience's biases: {biases}.")));
        if let [opener] = self.openers[..] {
            scene.push(format!("{} opens.", self.name(opener)));
        }
        Introduction { scene: scene.join(" "), sides: (0..self.sides.len()).map(|side| self.intro(side)).collect() }
    }

    fn worksheet(&self, players: &[usize]) -> Option<Worksheet> {
        Some(self.pages(players))
    }

    fn may_concede(&self, side: usize) -> bool {
        self.sides[side].may_concede
    }

    fn assign(&self, variants: &dyn Variants, side: Option<usize>) -> Option<Result<Vec<Proposal>>> {
        Some(self.search_assignments(variants, side))
    }
}

impl Explained for Duel {
    fn turn(&self, at: &Position) -> Turn {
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

    fn steps(&self, at: &Position, chosen: Move) -> Steps {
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

    fn tracks(&self, at: &mut Position, tracker: &mut Tracker) {
        let (Now { check, dc, .. }, is_checking) = (at.now, matches!(at.now.phase, Phase::Roll | Phase::Reroll));
        let bonus = |at: &Position| at.members[check.member].bonus[check.tactic];
        let bonus_before = bonus(at);
        if is_checking {
            let usual = bonus_before
                + self.tactics.clashes[at.now.standing.tactic][check.tactic].modifier
                + self.boost_of(&check).bonus.0;
            tracker.bonus("extra on this check", Retired, &mut at.now.check.total, usual);
        }
        if is_checking || at.now.phase == Phase::Respond {
            tracker.count("ante", Quiet, &mut at.now.ante, 0);
            if !at.now.is_opening() {
                tracker.count("DC", Quiet, &mut at.now.dc, 0);
            }
        }
        for side in 0..self.sides.len() {
            self.keep_side(at, side, tracker);
        }
        if is_checking {
            at.now.check.total += bonus(at) - bonus_before;
        }
        if at.now.phase == Phase::Reroll && (at.now.check.total, at.now.dc) != (check.total, dc) {
            tracker.story.push(self.tell_roll(at, check.roll).replacen("Rolls", "That makes", 1));
        }
        self.recompute(at);
    }

    fn typed_position(&self, keys: Keys) -> Result<Position> {
        self.read_position(keys)
    }

    fn choices(&self, side: usize) -> Vec<Choice<'_, Self>> {
        self.plan_choices(side)
    }

    fn concede_chart(&self, judge: &Judge<Self>) -> Result<Option<ConcedeChart>> {
        self.draw_concede_chart(judge)
    }
}

impl Duel {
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

    fn keep_side(&self, at: &mut Position, place: usize, tracker: &mut Tracker) {
        // She has been offered a reroll, so the edge for it must still be there.
        let is_offered = at.now.phase == Phase::Reroll && at.now.speaker == place;
        let edges = |tracker: &mut Tracker, label: &str, held: &mut i32| {
            tracker.count(label, Quiet, held, if is_offered { *held } else { 0 });
            if *held > 0 {
                tracker
                    .chip(format!("{held} {}", label.replacen("edges", if *held == 1 { "edge" } else { "edges" }, 1)));
            }
        };
        let side = &self.sides[place];
        tracker.of(Some(place), "").is_out = at.sides[place].is_out;
        tracker.meter("determination", &mut at.sides[place].determination, side.start);
        edges(tracker, "general edges", &mut at.sides[place].general_edges);
        self.triggers.keep_tracks(place, &mut at.counters, tracker);
        for number in side.members.clone() {
            let (member, state, usual) = (&self.members[number], &mut at.members[number], &self.start.members[number]);
            tracker.of(Some(place), if side.is_team { &member.name } else { "" });
            for &tactic in &member.tactics {
                let label = format!("checks with {}", self.tactics.spoken(tactic));
                tracker.bonus(&label, Quiet, &mut state.bonus[tactic], usual.bonus[tactic]);
            }
            let changes = member.tactics.iter().map(|it| (*it, state.bonus[*it] - usual.bonus[*it]));
            self.chip_changes(changes.collect(), tracker);
            for &tactic in &member.tactics {
                edges(tracker, &format!("edges for {}", self.tactics.spoken(tactic)), &mut state.edges[tactic]);
            }
            for tactic in self.tactics.all() {
                let label = format!("edges against {}", self.tactics.spoken(tactic));
                edges(tracker, &label, &mut state.edges_against[tactic]);
            }
            if state.must_wait {
                tracker.chip("has spoken");
            }
        }
    }

    /// What all her tactics share is one chip.
    fn chip_changes(&self, changes: Vec<(usize, i32)>, tracker: &mut Tracker) {
        let nearest = changes.iter().map(|(_, change)| *change).min_by_key(|change| change.abs());
        let shared = nearest.filter(|_| changes.len() > 1).unwrap_or(0);
        if shared != 0 {
            tracker.chip(format!("{shared:+} on all tactics"));
        }
        for (tactic, change) in changes.into_iter().filter(|(_, change)| *change != shared) {
            let more = if shared == 0 { "" } else { " more" };
            tracker.chip(format!("{:+}{more} on {}", change - shared, self.tactics.spoken(tactic)));
        }
    }

    fn intro(&self, place: usize) -> SideIntro {
        let (side, general) = (&self.sides[place], self.start.sides[place].general_edges);
        let (tier, from_tier) = &side.advantage;
        let mut numbers = vec![format!("Determination {}", side.start)];
        numbers.extend((general > 0).then(|| counted(general, "general edge")));
        numbers.extend((*from_tier != 0).then(|| tier.clone()));
        let member = |(member, name)| {
            let tactics = self.tactics_in_words(member, edges_in_brackets);
            (if side.is_team { name } else { String::new() }, tactics)
        };
        let checks = |tactic: usize| vec![Counter::Opened(tactic).of(place), Counter::Raised(tactic).of(place)];
        let conceding = Habit {
            words: ["concedes", "of the time"],
            taken: (0..=TOP_ANTE).map(|ante| Counter::Lost(End::Conceded, ante).of(place)).collect(),
            not_taken: side.tactics.iter().map(|tactic| Counter::Raised(*tactic).of(place)).collect(),
        };
        SideIntro {
            numbers: numbers.join(", "),
            members: self.duelists(place).map(member).collect(),
            uses: side.tactics.iter().map(|it| (self.tactics.names[*it].clone(), checks(*it))).collect(),
            habits: Vec::from_iter(side.may_concede.then_some(conceding)),
        }
    }
}
