//! Assessing and seeding the audience's biases, before the first exchange.

use super::{Attempt, Counter, Duel, Phase, Position, Progress};
use crate::read::TeamSeeding;
use crate::words::term;
use retort_engine::dice::{Call, Dice, Stream};
use retort_engine::game::Watcher;
use retort_language::sort_by_key;
use retort_play::turn::the;
use std::cmp::Reverse;

impl Duel {
    /// Starts on the audience from this side on, or else starts the duel.
    pub fn work_audience(&self, at: &mut Position, side: usize) {
        match self.sides.get(side).map(|side| &side.preparation) {
            Some(plan) => {
                let closed = std::array::from_fn(|tactic| (plan.seeded >> tactic & 1) as u8);
                self.next_attempt(at, Progress { side: side as u8, attempt: 0, known: plan.known, closed });
            }
            None => self.find_opponent(at),
        }
    }

    fn next_attempt(&self, at: &mut Position, from: Progress) {
        let mut attempts = from.attempt..self.sides[usize::from(from.side)].preparation.attempts.len() as u16;
        match attempts.find(|attempt| self.wish(&from, *attempt).is_some()) {
            Some(attempt) => at.now.phase = Phase::Audience(Progress { attempt, ..from }),
            None => self.work_audience(at, usize::from(from.side) + 1),
        }
    }

    /// The bias that this attempt is for, and the member who would gain from it.
    fn wish(&self, progress: &Progress, attempt: u16) -> Option<(usize, usize)> {
        let plan = &self.sides[usize::from(progress.side)].preparation;
        let is_seeding = plan.attempts[usize::from(attempt)].is_seeding;
        // Every bias is seeded for its best duelist before any is for a second.
        let (mut found, mut fewest) = (None, u8::MAX);
        let is_open = |tactic: usize| (progress.known >> tactic & 1 == 1) == is_seeding;
        for (tactic, members) in plan.wishes.iter().filter(|(tactic, _)| is_open(*tactic)) {
            match (progress.closed[*tactic], members.get(usize::from(progress.closed[*tactic]))) {
                (0, Some(member)) => return Some((*tactic, *member)),
                (closed, Some(member)) if closed < fewest => (found, fewest) = (Some((*tactic, *member)), closed),
                _ => {}
            }
        }
        found
    }

    #[inline(never)]
    pub fn roll_attempt(
        &self,
        at: &mut Position,
        mut progress: Progress,
        dice: &mut impl Dice,
        watcher: &mut impl Watcher,
    ) {
        let side = usize::from(progress.side);
        let Attempt { who, bonus, is_seeding } = &self.sides[side].preparation.attempts[usize::from(progress.attempt)];
        let (tactic, member) =
            self.wish(&progress, progress.attempt).expect("an attempt is made only with a bias in view");
        let dc = if *is_seeding { self.rules.seed_dc.0 } else { self.rules.assess_dc.0 };
        let verb = if *is_seeding { "seeds" } else { "assesses" };
        let bonus = bonus
            + dice.call(&|granted| {
                let call = Call::new(format!("{} {verb} the audience", the(who)), "d20", bonus + granted);
                Call { needs: Some(dc - call.bonus), usual_bonus: self.rules.roleplay_bonus.0.max(1), ..call }
            });
        let (needed, margin) = (dc - bonus, self.rules.seed_spoil_margin.0);
        let roll = dice.check(Stream::preparation(side), &[needed - margin + 1, needed]);
        let outcome = match (is_seeding, needed - roll) {
            (false, ..=0) => {
                progress.known |= 1 << tactic;
                "learns of it"
            }
            (true, ..=0) => {
                progress.closed[tactic] += 1;
                self.gain_seeded_edge(at, side, tactic, member);
                watcher.count(Counter::EdgesSeeded.of(side), 1);
                "gains an edge"
            }
            (true, short) if short >= margin => {
                progress.closed[tactic] += 1;
                "fails, and spoils it"
            }
            _ => "fails",
        };
        watcher.tell(|| {
            let tactic = self.tactics.spoken(tactic);
            let is_for_member = *is_seeding && self.sides[side].is_team;
            let tactic = if is_for_member { format!("{tactic} for {}", self.members[member].name) } else { tactic };
            let (term, result) = (term(bonus, "bonus"), roll + bonus);
            let what = format!("{who} {verb} the bias on {tactic}");
            format!("\nThe audience\n  {what}: rolls {roll}{term} = {result} against DC {dc}, and {outcome}.")
        });
        // A seeder goes on until she fails.
        progress.attempt += u16::from(!is_seeding || roll < needed);
        self.next_attempt(at, progress);
    }

    /// The edge is for using a favoured tactic, or for countering a disfavoured one.
    pub fn gain_seeded_edge(&self, at: &mut Position, side: usize, tactic: usize, member: usize) {
        let member = &mut at.members[member];
        let edges = if self.tactics.biases[tactic] > 0 { &mut member.edges } else { &mut member.edges_against };
        edges[tactic] += 1;
        at.sides[side].all_edges += 1;
    }

    /// Orders the biases by how strong the tactic is in the hands of whoever would use it: the likelier it is to come
    /// up, the more its edge is worth.
    pub fn wishes(&self, side: usize) -> Vec<(usize, Vec<usize>)> {
        let bonus = |member: usize, tactic: usize| self.start.members[member].bonus[tactic];
        let best_at = |side: usize, tactic: usize| {
            self.sides[side].speakers[tactic].iter().rev().copied().max_by_key(|member| bonus(*member, tactic))
        };
        let strength = |tactic: usize| {
            let users = (0..self.sides.len()).filter(|other| (*other == side) == (self.tactics.biases[tactic] > 0));
            let best = users.filter_map(|user| best_at(user, tactic)).map(|it| bonus(it, tactic)).max();
            best.map(|bonus| bonus + self.tactics.biases[tactic])
        };
        let best_counter = |member: usize, tactic: usize| {
            let total = |used: &usize| bonus(member, *used) + self.tactics.clashes[tactic][*used].modifier;
            self.members[member].tactics.iter().map(total).max()
        };
        let gainers = |tactic: usize| {
            let mut members = Vec::from_iter(self.sides[side].members.clone());
            if self.tactics.biases[tactic] < 0 {
                sort_by_key(&mut members, |member| Reverse(best_counter(*member, tactic)));
            } else if self.sides[side].speakers[tactic].is_empty() {
                members.truncate(1);
            } else {
                members.clone_from(&self.sides[side].speakers[tactic]);
                sort_by_key(&mut members, |member| Reverse(bonus(*member, tactic)));
            }
            if self.rules.team_seeding == TeamSeeding::OneDuelist {
                members.truncate(1);
            }
            members
        };
        let mut biased: Vec<usize> = self.tactics.all().filter(|tactic| self.tactics.biases[*tactic] != 0).collect();
        sort_by_key(&mut biased, |tactic| Reverse(strength(*tactic)));
        biased.into_iter().map(|tactic| (tactic, gainers(tactic))).collect()
    }
}
