//! A verbal duel as the driver and the solver see it.

use crate::read::{Event, Fact, NONE, TeamTurns};
use crate::rules::{Check, Duel, Move, Now, Phase, Position, Progress, Standing};
use retort_engine::block::{Block, Fast, OnLanes};
use retort_engine::dice::Dice;
use retort_engine::game::{Game, Next, Outcome, Outline, Watcher};
use retort_engine::lanes::set_bits;
use retort_house::Verdict;
use retort_language::script::Condition;

impl Game for Duel {
    type Position = Position;
    type Move = Move;

    fn outline(&self) -> &Outline {
        &self.outline
    }

    fn starts(&self) -> Vec<Position> {
        let start = |&opener: &usize| {
            let mut at = self.start.clone();
            (at.now.speaker, at.now.listener) = (opener, opener);
            self.work_audience(&mut at, 0);
            at
        };
        self.openers.iter().map(start).collect()
    }

    fn next(&self, at: &Position) -> Next {
        match at.now.phase {
            Phase::Audience(_) | Phase::Roll => Next::Roll,
            Phase::Target | Phase::Open | Phase::Respond | Phase::Reroll => Next::Decision(at.now.speaker),
            Phase::Truce(side) => Next::Decision(side),
            Phase::Over(outcome) => Next::End(outcome),
        }
    }

    fn roll(&self, at: &mut Position, dice: &mut impl Dice, watcher: &mut impl Watcher) {
        match at.now.phase {
            Phase::Audience(progress) => self.roll_attempt(at, progress, dice, watcher),
            _ => self.roll_check(at, dice, watcher),
        }
    }

    fn choose(&self, at: &Position, dice: &mut impl Dice, watcher: &mut impl Watcher) -> Move {
        match at.now.phase {
            Phase::Open | Phase::Respond => self.open_or_respond(at, dice, watcher),
            Phase::Reroll => self.reroll_or_keep(at, dice, watcher),
            Phase::Truce(side) => self.agree_or_refuse(at, side, watcher),
            _ => self.choose_target(at, dice, watcher),
        }
    }

    fn make(&self, at: &mut Position, chosen: Move, watcher: &mut impl Watcher) {
        self.play(at, chosen, watcher);
    }

    fn moves(&self, at: &Position, moves: &mut Vec<Move>) {
        match at.now.phase {
            Phase::Open | Phase::Respond => self.checks_and_giving_up(at, moves),
            Phase::Reroll => moves.extend([Move::Keep, Move::Reroll]),
            Phase::Target => moves.extend(self.targets(at).map(|side| Move::Target(side as u8))),
            Phase::Truce(_) => moves.extend([Move::Refuse, Move::Agree]),
            Phase::Audience(_) | Phase::Roll | Phase::Over(_) => {}
        }
    }

    fn standing(&self, at: &Position, side: usize) -> i32 {
        at.sides[side].determination
    }

    /// What cannot change, or no longer matters, is left out.
    fn pack(&self, at: &Position, put: &mut impl FnMut(i32)) {
        let Now { phase, exchanges, speaker, listener, ante, dc, standing, check, rolls } = at.now;
        let mut put_all = |numbers: &[i32]| numbers.iter().for_each(|number| put(*number));
        put_all(&[exchanges, (speaker * self.sides.len() + listener) as i32]);
        match phase {
            Phase::Open => put_all(&[0]),
            Phase::Respond => put_all(&[1]),
            Phase::Roll => put_all(&[2]),
            Phase::Reroll => put_all(&[3]),
            Phase::Target => put_all(&[4]),
            Phase::Truce(side) => put_all(&[5, side as i32]),
            Phase::Audience(it) => {
                put_all(&[6, it.side.into(), it.attempt.into(), it.known.into()]);
                put_all(&it.closed.map(i32::from));
            }
            Phase::Over(Outcome::Win { side, .. }) => put_all(&[7, side.into()]),
            Phase::Over(Outcome::Tie) => put_all(&[8]),
            Phase::Over(_) => put_all(&[9]),
        }
        if matches!(phase, Phase::Respond | Phase::Roll | Phase::Reroll) {
            let is_opening = standing.is_opening && self.opening_matters(standing.tactic);
            let tactic = standing.tactic as i32 * 2 + i32::from(is_opening);
            let most = at.sides[speaker].determination.max(at.sides[listener].determination);
            let ante = self.ante_headroom.map_or(ante, |headroom| ante.min(most + headroom));
            put_all(&[ante, dc, standing.member as i32, tactic, standing.ante_on_win]);
        }
        if matches!(phase, Phase::Roll | Phase::Reroll) {
            let is_spent = phase == Phase::Roll && self.rules.reroll == crate::read::Reroll::New;
            let is_first_special = self.sides[speaker].roleplay > 0.0 || self.triggers.are_on(Event::Check);
            let shown = if is_spent { is_first_special.into() } else { check.roll - self.rules.dice.min + 1 };
            let roll = if check.is_rolled { shown } else { 0 };
            put_all(&[check.member as i32, check.tactic as i32 * 2 + i32::from(check.boosted), check.total, roll]);
            if self.triggers.are_on(Event::Roll) {
                put_all(&[if is_spent { 0 } else { check.verdict as i32 }]);
            }
        }
        if self.triggers.are_any() || !at.counters.is_empty() {
            put_all(&[rolls]);
            put_all(&at.counters);
            at.sides.iter().for_each(|side| put(side.bonus));
        }
        for side in &at.sides {
            put(if side.is_out { -side.determination } else { side.determination });
        }
        for (place, member) in at.members.iter().enumerate() {
            let start = &self.start.members[place];
            self.members[place].tactics.iter().for_each(|tactic| put(start.bonus[*tactic] - member.bonus[*tactic]));
            if self.rules.team_turns == TeamTurns::Everyone {
                put(member.must_wait.into());
            }
        }
        // Edges come last, so that positions which spending them can join are neighbours when sorted.
        for (member, state) in self.members.iter().zip(&at.members) {
            set_bits(member.edges_may_change.into()).for_each(|tactic| put(state.edges[tactic]));
            set_bits(member.edges_against_may_change.into()).for_each(|tactic| put(state.edges_against[tactic]));
        }
        at.sides.iter().for_each(|side| put(side.general_edges));
    }

    fn unpack(&self, at: &mut Position, take: &mut impl FnMut() -> i32) {
        let (exchanges, pair) = (take(), take() as usize);
        let phase = match take() {
            0 => Phase::Open,
            1 => Phase::Respond,
            2 => Phase::Roll,
            3 => Phase::Reroll,
            4 => Phase::Target,
            5 => Phase::Truce(take() as usize),
            6 => Phase::Audience(Progress {
                side: take() as u8,
                attempt: take() as u16,
                known: take() as u16,
                closed: std::array::from_fn(|_| take() as u8),
            }),
            7 => Phase::Over(Outcome::win(take() as usize)),
            8 => Phase::Over(Outcome::Tie),
            _ => Phase::Over(Outcome::Unfinished),
        };
        let (speaker, listener) = (pair / self.sides.len(), pair % self.sides.len());
        at.now = Now { phase, exchanges, speaker, listener, ..Now::default() };
        if matches!(phase, Phase::Respond | Phase::Roll | Phase::Reroll) {
            (at.now.ante, at.now.dc) = (take(), take());
            let (member, tactic) = (take() as usize, take() as usize);
            at.now.standing = Standing { member, tactic: tactic / 2, is_opening: tactic % 2 == 1, ante_on_win: take() };
        }
        if matches!(phase, Phase::Roll | Phase::Reroll) {
            let (member, tactic) = (take() as usize, take() as usize);
            let (total, shown) = (take(), take());
            at.now.check = Check {
                member,
                tactic: tactic / 2,
                boosted: tactic % 2 == 1,
                total,
                is_rolled: shown > 0,
                roll: shown + self.rules.dice.min - 1,
                verdict: Verdict::ALL[if self.triggers.are_on(Event::Roll) { take() as usize } else { 0 }],
            };
        }
        if self.triggers.are_any() || !at.counters.is_empty() {
            at.now.rolls = take();
            at.counters.fill_with(&mut *take);
            at.sides.iter_mut().for_each(|side| side.bonus = take());
        }
        for side in &mut at.sides {
            let determination = take();
            (side.determination, side.is_out) = (determination.abs(), determination <= 0);
        }
        for (place, member) in at.members.iter_mut().enumerate() {
            let start = &self.start.members[place];
            self.members[place].tactics.iter().for_each(|tactic| member.bonus[*tactic] = start.bonus[*tactic] - take());
            member.must_wait = self.rules.team_turns == TeamTurns::Everyone && take() == 1;
        }
        for (member, state) in self.members.iter().zip(&mut at.members) {
            set_bits(member.edges_may_change.into()).for_each(|tactic| state.edges[tactic] = take());
            set_bits(member.edges_against_may_change.into()).for_each(|tactic| state.edges_against[tactic] = take());
        }
        at.sides.iter_mut().for_each(|side| side.general_edges = take());
        self.recompute(at);
    }

    fn name_move(&self, at: &Position, chosen: Move) -> String {
        self.move_in_words(at, chosen)
    }

    fn describe(&self, at: &Position) -> String {
        self.position_in_words(at)
    }
}

impl Fast for Duel {
    /// The same moves as the general loop makes, with each check's rolls in a loop of their own.
    #[inline(never)]
    fn play_on(&self, at: &mut Position, dice: &mut impl Dice, watcher: &mut impl Watcher) {
        while matches!(at.now.phase, Phase::Open | Phase::Respond) {
            let chosen = self.open_or_respond(at, dice, watcher);
            self.play(at, chosen, watcher);
            while matches!(at.now.phase, Phase::Roll) {
                self.roll_check(at, dice, watcher);
                if matches!(at.now.phase, Phase::Reroll) {
                    let chosen = self.reroll_or_keep(at, dice, watcher);
                    self.play(at, chosen, watcher);
                }
            }
        }
    }

    fn play_on_lanes(&self, block: &mut Block) -> OnLanes {
        retort_engine::kernel::play(self, block)
    }
}

impl Duel {
    /// Whether it can matter that a standing tactic opened the exchange.
    fn opening_matters(&self, tactic: usize) -> bool {
        let tactic = &self.tactics.rules[tactic];
        tactic.ante_on_opening_conceded.0 != 0
            || !tactic.edge_on_opening_conceded.0
            || self.triggers.use_fact(Fact::Opening as usize)
    }

    /// How far past both duelists' determination an ante must be for all higher ones to come to the same. There is no
    /// such point if a script or a trigger reads the ante, if raising can lower it, or if determination can change meanwhile.
    pub fn find_ante_headroom(&self) -> Option<i32> {
        let reads = |it: &Condition| {
            [Fact::Ante, Fact::ConcedeCost, Fact::FailCost].iter().any(|fact| it.reads(*fact as usize))
        };
        let mut meanwhile = self.triggers.all().filter(|trigger| !trigger.on.ends_exchange());
        let determination = [Fact::MyDetermination, Fact::TheirDetermination].map(|fact| fact as usize);
        if self.triggers.use_fact(Fact::Ante as usize)
            || meanwhile.any(|it| determination.iter().any(|fact| it.changes(*fact)))
        {
            return None;
        }
        let (mut on_success, mut on_win) = (0, 0);
        for side in &self.sides {
            let checks = side.policy.open.iter().chain(&side.policy.respond).map(|line| &line.condition);
            if checks.chain(side.policy.reroll.iter().map(|line| &line.condition)).any(reads) {
                return None;
            }
            for &tactic in &side.tactics {
                let conceded = self.tactics.rules[tactic].ante_on_opening_conceded.0.min(0);
                for clash in self.tactics.clashes.iter().map(|on_standing| &on_standing[tactic]) {
                    on_success = clash.ante_on_success.min(on_success);
                    on_win = (clash.ante_on_win + conceded).min(on_win);
                }
            }
        }
        (self.rules.raise_ante.0 + on_success >= 0).then_some(-on_success - on_win)
    }

    /// Marks the kinds of edge that each member has or can come to have.
    pub fn mark_changing_edges(&mut self) {
        for (place, member) in self.members.iter_mut().enumerate() {
            let start = &self.start.members[place];
            for tactic in 0..NONE {
                let can_earn = member.tactics.contains(&tactic) && self.tactics.rules[tactic].own_edges_on_win.0 > 0;
                let plans = self.sides.iter().map(|side| &side.preparation).filter(|plan| !plan.attempts.is_empty());
                let is_wished =
                    plans.flat_map(|plan| &plan.wishes).any(|(it, who)| *it == tactic && who.contains(&place));
                let seedable = if is_wished { self.tactics.biases[tactic] } else { 0 };
                member.edges_may_change |= u16::from(start.edges[tactic] > 0 || can_earn || seedable > 0) << tactic;
                member.edges_against_may_change |= u16::from(start.edges_against[tactic] > 0 || seedable < 0) << tactic;
            }
        }
    }
}
