//! The checks that a side may make: which member would speak with each tactic, and with what total.

use super::{Check, Duel, Move, Position, Rank};
use crate::read::{SLOTS, TeamTurns};
use retort_engine::lanes::set_bits;

impl Duel {
    /// Finds a side's best member at a tactic, after a bonus has changed.
    #[inline]
    pub fn rank(&self, at: &mut Position, side: usize, tactic: usize) {
        let mut best = Rank::NOBODY.0;
        for &member in &self.sides[side].speakers[tactic % SLOTS] {
            let state = &at.members[member];
            if !state.must_wait {
                best = best.max(Rank::new(state.bonus[tactic % SLOTS], tactic, member).0);
            }
        }
        at.sides[side].best[tactic % SLOTS] = Rank(best);
    }

    pub fn rank_all(&self, at: &mut Position, side: usize) {
        self.sides[side].tactics.iter().for_each(|tactic| self.rank(at, side, *tactic));
    }

    /// Works out what follows from the members' states.
    pub fn recompute(&self, at: &mut Position) {
        for (place, side) in self.sides.iter().enumerate() {
            let members = &at.members[side.members.clone()];
            let own = members.iter().flat_map(|member| member.edges.iter().chain(&member.edges_against));
            at.sides[place].all_edges = at.sides[place].general_edges + own.sum::<i32>();
            self.rank_all(at, place);
        }
    }

    /// Under `team_turns = "everyone"`, starts a new round of turns if nobody who is free can make this check.
    pub fn call_on_speaker(&self, at: &mut Position) {
        let side = at.now.speaker;
        if self.rules.team_turns == TeamTurns::Everyone && self.best_check(at).is_none() {
            at.members[self.sides[side].members.clone()].iter_mut().for_each(|member| member.must_wait = false);
            self.rank_all(at, side);
        }
    }

    /// The speaker's usable tactic with the highest total, unboosted.
    #[inline]
    pub fn best_check(&self, at: &Position) -> Option<Check> {
        let (ranks, steps) = (&at.sides[at.now.speaker].best, &self.steps[at.now.standing.tactic % SLOTS]);
        let tactics = set_bits(self.sides[at.now.speaker].tactic_bits);
        Rank(tactics.fold(Rank::NOBODY.0, |best, tactic| best.max(ranks[tactic % SLOTS].0 + steps[tactic % SLOTS].0)))
            .check()
    }

    /// A check with this tactic by the speaker's best member at it, if it is legal.
    #[inline]
    pub fn check_with(&self, at: &Position, tactic: usize, boosted: bool) -> Option<Check> {
        let step = self.steps[at.now.standing.tactic % SLOTS][tactic % SLOTS];
        let check = Rank(at.sides[at.now.speaker].best[tactic % SLOTS].0 + step.0).check()?;
        if !boosted {
            return Some(check);
        }
        let boost = self.tactics.rules[tactic].boost.filter(|_| self.sides[at.now.speaker].may_boost)?;
        Some(Check { boosted, total: check.total + boost.bonus.0, ..check })
    }

    /// Of members who are alike in every way, only the first is offered.
    pub fn checks_and_giving_up(&self, at: &Position, moves: &mut Vec<Move>) {
        let (speaker, before) = (at.now.speaker, moves.len());
        let side = &self.sides[speaker];
        for &tactic in side.tactics.iter().filter(|it| self.tactics.clashes[at.now.standing.tactic][**it].is_legal) {
            let speakers = &side.speakers[tactic];
            for (place, &member) in speakers.iter().enumerate().filter(|(_, member)| !at.members[**member].must_wait) {
                if !speakers[..place].iter().any(|earlier| self.are_alike(at, *earlier, member)) {
                    let check = |boosted| Move::Check { member: member as u16, tactic: tactic as u8, boosted };
                    moves.push(check(false));
                    moves.extend(self.can_boost(speaker, tactic).then_some(check(true)));
                }
            }
        }
        self.offer_giving_up(at, moves.len() == before, moves);
    }

    pub fn offer_giving_up(&self, at: &Position, has_no_check: bool, moves: &mut Vec<Move>) {
        if at.now.is_opening() {
            moves.push(Move::Resign);
        } else if self.sides[at.now.speaker].may_concede || has_no_check {
            moves.push(Move::Concede);
        }
    }

    fn are_alike(&self, at: &Position, one: usize, other: usize) -> bool {
        let likeness = |member: usize| {
            let state = &at.members[member];
            (state.must_wait, &state.bonus, &self.members[member].tactics, &state.edges, &state.edges_against)
        };
        likeness(one) == likeness(other)
    }
}
