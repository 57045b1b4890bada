//! The rules of play, in the order in which the book gives them.

use super::house::Moment;
use super::{Check, Counter, Duel, End, MemberCounter, Now, Phase, Position, Standing};
use crate::read::{Boost, Event, Fact, LonePenalty, NONE, Reroll, Reward};
use retort_engine::dice::Dice;
use retort_engine::game::{Outcome, Watcher};
use retort_house::Verdict;
use retort_language::limits;

/// An answer to a decision. A `Check` opens or raises.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Move {
    Check { member: u16, tactic: u8, boosted: bool },
    Concede,
    Resign,
    Reroll,
    Keep,
    Target(u8),
    Agree,
    Refuse,
}

impl Move {
    const PLAIN: [Self; 6] = [Self::Concede, Self::Resign, Self::Reroll, Self::Keep, Self::Agree, Self::Refuse];

    /// Its kind is the lowest byte.
    pub fn code(self) -> u64 {
        match self {
            Self::Check { member, tactic, boosted } => {
                u64::from(member) << 16 | u64::from(tactic) << 8 | u64::from(boosted)
            }
            Self::Target(side) => u64::from(side) << 8 | 2,
            plain => 3 + Self::PLAIN.iter().take_while(|it| **it != plain).count() as u64,
        }
    }

    pub fn of_code(code: u64) -> Self {
        match code as u8 {
            kind @ (0 | 1) => {
                Self::Check { member: (code >> 16) as u16, tactic: (code >> 8) as u8, boosted: kind == 1 }
            }
            2 => Self::Target((code >> 8) as u8),
            kind => Self::PLAIN[usize::from(kind - 3)],
        }
    }
}

impl From<Check> for Move {
    fn from(check: Check) -> Self {
        Self::Check { member: check.member as u16, tactic: check.tactic as u8, boosted: check.boosted }
    }
}

impl Duel {
    #[inline(always)]
    pub fn play(&self, at: &mut Position, chosen: Move, watcher: &mut impl Watcher) {
        watcher.tell(|| self.tell_move(at, chosen));
        match chosen {
            Move::Check { member, tactic, boosted } => {
                self.begin_check(at, member.into(), tactic.into(), boosted, watcher)
            }
            Move::Concede => {
                self.on(Event::Concede, Moment::of_loser, at, None, watcher);
                self.end_exchange(at, End::Conceded, self.concede_cost(&at.now), 0, watcher);
            }
            Move::Resign => self.resign(at, watcher),
            Move::Reroll => self.spend_edge(at, watcher),
            Move::Keep => self.settle_check(at, watcher),
            Move::Target(side) => self.open_against(at, side.into()),
            Move::Agree => {
                let next =
                    at.standing_sides().find(|side| matches!(at.now.phase, Phase::Truce(asked) if *side > asked));
                at.now.phase = next.map_or(Phase::Over(Outcome::Tie), Phase::Truce);
            }
            Move::Refuse => self.find_opponent(at),
        }
    }

    /// The least roll with which a check at `total` counters. An opener cannot fail.
    pub fn needed(&self, now: &Now, total: i32) -> i32 {
        if now.is_opening() { self.rules.dice.min } else { now.dc - total + i32::from(!self.rules.counter_on_equal) }
    }

    /// Whether the roll showing opens or counters.
    pub fn check_holds(&self, now: &Now) -> bool {
        now.is_opening() || now.check.verdict.succeeds(now.check.roll >= self.needed(now, now.check.total))
    }

    /// What the speaker would lose by conceding now.
    pub fn concede_cost(&self, now: &Now) -> i32 {
        let tactic = &self.tactics.rules[now.standing.tactic];
        let for_opening = if now.standing.is_opening { tactic.ante_on_opening_conceded.0 } else { 0 };
        (now.ante + now.standing.ante_on_win + for_opening).max(0)
    }

    pub fn boost_of(&self, check: &Check) -> Boost {
        self.tactics.rules[check.tactic].boost.filter(|_| check.boosted).unwrap_or_default()
    }

    #[inline(always)]
    fn begin_check(&self, at: &mut Position, member: usize, tactic: usize, boosted: bool, watcher: &mut impl Watcher) {
        let (now, state) = (&mut at.now, &mut at.members[member]);
        let total = state.bonus[tactic] + self.tactics.clashes[now.standing.tactic][tactic].modifier;
        now.check = Check { member, tactic, boosted, total, ..Check::default() };
        now.check.total += self.boost_of(&now.check).bonus.0;
        now.ante += if now.is_opening() { self.rules.opening_ante.0 } else { self.rules.raise_ante.0 };
        now.phase = Phase::Roll;
        let side = now.speaker;
        watcher.count(if now.is_opening() { Counter::Opened(tactic) } else { Counter::Raised(tactic) }.of(side), 1);
        if self.sides[side].is_team {
            watcher.count(self.counter(member, MemberCounter::Checks), 1);
            let is_first = !std::mem::replace(&mut state.has_spoken, true);
            watcher.count(self.counter(member, MemberCounter::DuelsSpokenIn), is_first.into());
            if self.takes_turns(side) {
                state.must_wait = true;
                self.members[member].tactics.iter().for_each(|tactic| self.rank(at, side, *tactic));
            }
        }
    }

    #[inline(always)]
    pub fn roll_check(&self, at: &mut Position, dice: &mut impl Dice, watcher: &mut impl Watcher) {
        let (speaker, side) = (at.now.speaker, &self.sides[at.now.speaker]);
        if self.can_stall && self.has_stalled(at, watcher) {
            return;
        }
        if side.roleplay > 0.0 && !at.now.check.is_rolled && dice.happens(speaker, side.roleplay) {
            watcher.tell(|| format!("    The GM rewards the roleplaying with {}.", self.reward_in_words(speaker)));
            match side.reward {
                Reward::Bonus => at.now.check.total += self.rules.roleplay_bonus.0,
                Reward::Edge => at.gain_general_edges(speaker, 1),
            }
        }
        let roll = if self.triggers.are_any() {
            self.roll_with_triggers(at, dice, watcher)
        } else {
            at.now.check.total += dice.call(&|granted| self.call_for_check(at, granted));
            let roll = self.roll_dice(speaker, self.failures_alike_below(&at.now), dice);
            self.show(&mut at.now.check, roll);
            roll
        };
        watcher.tell(|| self.tell_roll(at, roll));
        if side.may_reroll && at.usable_edges(&at.now.check) > 0 {
            at.now.phase = Phase::Reroll;
        } else {
            self.settle_check(at, watcher);
        }
    }

    /// The new roll stands, unless by the other reading an earlier one was better.
    fn show(&self, check: &mut Check, roll: i32) {
        let is_better_kept = self.rules.reroll == Reroll::Better && check.is_rolled;
        (check.roll, check.is_rolled) = (if is_better_kept { roll.max(check.roll) } else { roll }, true);
    }

    /// Triggers see the new roll alone. What they make of it goes with it, if it stands.
    #[inline(never)]
    fn roll_with_triggers(&self, at: &mut Position, dice: &mut impl Dice, watcher: &mut impl Watcher) -> i32 {
        if !at.now.check.is_rolled {
            self.on(Event::Check, Moment::of_check, at, Some(dice), watcher);
        }
        at.now.check.total += dice.call(&|granted| self.call_for_check(at, granted));
        let before = at.now.check;
        let is_read = self.triggers.are_on(Event::Roll) || self.triggers.use_fact(Fact::Roll as usize);
        let alike_below = if is_read { 1 } else { self.failures_alike_below(&at.now) };
        (at.now.check.roll, at.now.check.verdict) =
            (self.roll_dice(at.now.speaker, alike_below, dice), Verdict::AsRolled);
        let verdict = self.on(Event::Roll, Moment::of_check, at, Some(dice), watcher);
        let roll = std::mem::replace(&mut at.now.check, before).roll;
        self.show(&mut at.now.check, roll);
        if at.now.check.roll == roll {
            at.now.check.verdict = verdict;
        }
        roll
    }

    /// Counts a roll. An exchange that house rules have made endless leaves the duel unfinished.
    fn has_stalled(&self, at: &mut Position, watcher: &mut impl Watcher) -> bool {
        at.now.rolls += 1;
        let (has_stalled, exchanges) = (at.now.rolls > limits::ROLLS, at.now.exchanges + 1);
        if has_stalled {
            watcher.tell(|| format!("  The exchange is still going after {} rolls.", limits::ROLLS));
            watcher.step_ended(exchanges as usize, at.sides.iter().map(|side| side.determination));
            at.now = Now { exchanges, phase: Phase::Over(Outcome::Unfinished), ..Now::default() };
        }
        has_stalled
    }

    /// One failing face is as good as another, unless a script reads it or a boost minds how far short it falls.
    fn failures_alike_below(&self, now: &Now) -> i32 {
        let matters = self.sides[now.speaker].policy.reads_roll || self.boost_of(&now.check).penalty_on_failure.0 != 0;
        if matters { 1 } else { self.needed(now, now.check.total) }
    }

    /// The narrowest edge that fits goes first.
    fn spend_edge(&self, at: &mut Position, watcher: &mut impl Watcher) {
        let Now { speaker, standing, check, .. } = at.now;
        let (member, side) = (&mut at.members[check.member], &mut at.sides[speaker]);
        if member.edges_against[standing.tactic] > 0 {
            member.edges_against[standing.tactic] -= 1;
        } else if member.edges[check.tactic] > 0 {
            member.edges[check.tactic] -= 1;
        } else {
            side.general_edges -= 1;
        }
        side.all_edges -= 1;
        watcher.count(Counter::EdgesSpent.of(speaker), 1);
        at.now.phase = Phase::Roll;
    }

    /// The roll stands: the check counters, or loses the exchange.
    #[inline(never)]
    fn settle_check(&self, at: &mut Position, watcher: &mut impl Watcher) {
        let now = &mut at.now;
        let (speaker, check, boost) = (now.speaker, now.check, self.boost_of(&now.check));
        let (result, is_opening) = (check.roll + check.total, now.is_opening());
        if !self.check_holds(now) {
            let penalty = boost.penalty_on_failure.0;
            if penalty != 0 && now.dc - result >= boost.penalty_margin.0 {
                at.members[check.member].bonus[check.tactic] -= penalty;
                self.rank(at, speaker, check.tactic);
                watcher.tell(|| {
                    format!("    It falls flat: a lasting -{penalty} on {}.", self.tactics.spoken(check.tactic))
                });
            }
            self.on(Event::Fail, Moment::of_check, at, None, watcher);
            return self.end_exchange(at, End::Failed, at.now.stake(), boost.loss_on_failure.0, watcher);
        }
        watcher.count(Counter::Countered(check.tactic).of(speaker), (!is_opening).into());
        let (countered, listener) = (now.standing.tactic, now.listener);
        let clash = &self.tactics.clashes[countered][check.tactic];
        now.standing =
            Standing { member: check.member, tactic: check.tactic, is_opening, ante_on_win: clash.ante_on_win };
        (now.speaker, now.listener, now.dc) = (now.listener, speaker, result);
        if boost.wins_at_once && !is_opening {
            return self.end_exchange(at, End::AtOnce, boost.ante.0, 0, watcher);
        }
        now.ante = (now.ante + clash.ante_on_success).max(0);
        now.phase = Phase::Respond;
        if clash.ante_on_success != 0 {
            watcher.tell(|| format!("    The ante goes to {}.", at.now.ante));
        }
        let event = if is_opening { Event::Open } else { Event::Counter };
        let hers =
            |now: &Now| Moment { me: speaker, them: listener, against: countered, is_opening, ..Moment::of_check(now) };
        if self.on(event, hers, at, None, watcher) == Verdict::Succeeds {
            return self.end_exchange(at, End::Failed, at.now.stake(), 0, watcher);
        }
        self.call_on_speaker(at);
    }

    /// The speaker loses to the standing tactic, and pays the ante and any `forfeit` of her own boost.
    #[inline(never)]
    fn end_exchange(&self, at: &mut Position, end: End, ante: i32, forfeit: i32, watcher: &mut impl Watcher) {
        let Now { speaker: loser, listener: winner, standing, exchanges, .. } = at.now;
        let (tactic, conceded) = (&self.tactics.rules[standing.tactic], end == End::Conceded);
        let gives_edge = conceded && (!standing.is_opening || tactic.edge_on_opening_conceded.0);
        let edges = tactic.edges_on_win.0 + if gives_edge { self.rules.concede_edges.0 } else { 0 };
        at.gain_general_edges(winner, edges);
        at.members[standing.member].edges[standing.tactic] += tactic.own_edges_on_win.0;
        let side = &mut at.sides[winner];
        let regained = tactic.regain_on_win.0.min(self.sides[winner].start - side.determination);
        side.all_edges += tactic.own_edges_on_win.0;
        side.determination += regained;

        let side = &mut at.sides[loser];
        side.determination = (side.determination - ante - forfeit).max(0);

        let is_penalised = !conceded || tactic.penalty_when_conceded.0;
        if is_penalised {
            self.penalise_repetition(at);
        }

        watcher.count(Counter::Won(standing.tactic).of(winner), 1);
        watcher.count(Counter::Lost(end, ante).of(loser), 1);
        if self.sides[winner].is_team {
            watcher.count(self.counter(standing.member, MemberCounter::ExchangesWon), 1);
        }
        watcher.tell(|| self.tell_exchange(at, ante + forfeit, edges, regained, is_penalised));
        if self.triggers.are_any() {
            self.fire_on_win_and_loss(at, conceded, ante, watcher);
        }
        at.sides[loser].is_out = at.sides[loser].determination == 0;
        watcher.step_ended(exchanges as usize + 1, at.sides.iter().map(|side| side.determination));

        let (speaker, listener) =
            if self.is_multidirectional() || end == End::AtOnce { (winner, loser) } else { (loser, winner) };
        at.now = Now { exchanges: exchanges + 1, speaker, listener, ..Now::default() };
        // A tie is on the table only if every side still in has a `tie` list.
        let may_tie = |side: usize| !self.sides[side].policy.tie.is_empty();
        if at.sides[loser].is_out && at.standing_sides().count() == 1 {
            at.now.phase = Phase::Over(Outcome::win(winner));
        } else if at.now.exchanges >= self.rules.max_exchanges.0 {
            at.now.phase = Phase::Over(Outcome::Unfinished);
        } else if may_tie(winner) && at.standing_sides().all(may_tie) {
            let first = at.standing_sides().next().unwrap_or(winner);
            at.now.phase = Phase::Truce(first);
        } else {
            self.find_opponent(at);
        }
    }

    fn fire_on_win_and_loss(&self, at: &mut Position, conceded: bool, paid: i32, watcher: &mut impl Watcher) {
        let Now { speaker: loser, listener: winner, standing, .. } = at.now;
        let losers = |now: &Now| Moment { conceded, paid, ..Moment::of_loser(now) };
        let (member, tactic) = (Some(standing.member), standing.tactic);
        let winners = |now: &Now| Moment { me: winner, them: loser, member, tactic, ..losers(now) };
        self.on(Event::Win, winners, at, None, watcher);
        self.on(Event::Lose, losers, at, None, watcher);
        if at.sides[loser].determination == 0 {
            watcher.tell(|| format!("  {} is out of the duel.", self.name(loser)));
        }
    }

    /// Whether a win by `winner` over `loser` costs its member the repetition penalty on all her tactics.
    pub fn penalty_spreads(&self, winner: usize, loser: usize) -> bool {
        self.sides[winner].is_team || (self.sides[loser].is_team && self.rules.lone_penalty == LonePenalty::AllTactics)
    }

    #[inline(always)]
    fn penalise_repetition(&self, at: &mut Position) {
        let Now { speaker: loser, listener: winner, standing, .. } = at.now;
        let all = &self.members[standing.member].tactics;
        for &tactic in if self.penalty_spreads(winner, loser) { all } else { std::slice::from_ref(&standing.tactic) } {
            at.members[standing.member].bonus[tactic] -= self.rules.repetition_penalty.0;
            self.rank(at, winner, tactic);
        }
    }

    /// Whom the speaker may open against, apart from the one just beaten.
    pub fn targets(&self, at: &Position) -> impl Iterator<Item = usize> + Clone {
        at.standing_sides().filter(|side| *side != at.now.speaker && *side != at.now.listener)
    }

    pub fn find_opponent(&self, at: &mut Position) {
        if !self.is_multidirectional() {
            return self.open_against(at, 1 - at.now.speaker);
        }
        let first_two = (self.targets(at).next(), self.targets(at).nth(1));
        match first_two {
            (Some(_), Some(_)) => at.now.phase = Phase::Target,
            (only, _) => self.open_against(at, only.unwrap_or(at.now.listener)),
        }
    }

    fn open_against(&self, at: &mut Position, opponent: usize) {
        debug_assert_eq!(at.now.standing.tactic, NONE);
        (at.now.listener, at.now.phase) = (opponent, Phase::Open);
        self.call_on_speaker(at);
    }

    /// She is out. Among several, the one whom she faced opens next.
    #[inline(never)]
    fn resign(&self, at: &mut Position, watcher: &mut impl Watcher) {
        watcher.count(Counter::Resigned.of(at.now.speaker), 1);
        at.sides[at.now.speaker].is_out = true;
        at.now.speaker = at.now.listener;
        if at.standing_sides().count() == 1 {
            at.now.phase = Phase::Over(Outcome::win(at.now.speaker));
        } else {
            self.find_opponent(at);
        }
    }
}
