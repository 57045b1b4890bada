//! The concede-or-raise chart.

use crate::read::NONE;
use crate::rules::{Duel, Move, Now, Phase, Position, Standing};
use retort_language::Result;
use retort_play::Learnable;
use retort_play::solve::{ConcedeChart, Dilemma, Judge};

/// The chart's rows stop at this ante, or before one that would be the end of her, where there is no choice.
const ANTES: i32 = 5;
/// It has no more columns than this, one for each roll that her best check may need.
const COLUMNS: usize = 20;

impl Duel {
    pub fn draw_concede_chart(&self, judge: &Judge<Self>) -> Result<Option<ConcedeChart>> {
        let side = judge.side;
        let start = self.sides[side].start;
        let mut levels = vec![start, (2 * start + 2) / 3, (start + 2) / 3];
        levels.dedup();
        let rows = Vec::from_iter(levels.iter().flat_map(|left| (1..=ANTES).map(move |ante| (*left, ante))));
        let dice = &self.rules.dice;
        // The last is out of reach.
        let step = ((dice.max + 1 - dice.min) as usize).div_ceil(COLUMNS);
        let mut columns = Vec::from_iter((dice.min + 1..=dice.max + 1).rev().step_by(step));
        columns.reverse();
        let facing = |tactic: Option<usize>| {
            let mut positions = Vec::new();
            for &(left, ante) in &rows {
                positions.extend(columns.iter().filter_map(|needed| self.dilemma(side, tactic, left, ante, *needed)));
            }
            positions
        };
        // A plan may concede to only one tactic, and the chart should show it doing so.
        let tactics = self.sides[(side + 1) % self.sides.len()].tactics.iter().copied().map(Some).chain([None]);
        let conceded = |all: &[Position]| all.iter().filter(|at| (judge.planned)(at) == Move::Concede).count();
        let positions = tactics.map(facing).max_by_key(|all| conceded(all)).unwrap_or_default();
        if positions.is_empty() || !self.sides[side].may_concede {
            return Ok(None);
        }
        let mut moves = vec![Vec::new(); positions.len()];
        positions.iter().zip(&mut moves).for_each(|(at, moves)| self.sensible_moves(at, moves));
        let choices = Vec::from_iter(positions.into_iter().zip(moves));
        let (scores, is_exact) = (judge.weigh)(&choices, size_of::<Position>() + size_of_val(&self.start.members[..]))?;
        let mut scores = scores.into_iter();
        let mut cell = |((at, moves), &needed): (&(Position, Vec<Move>), &i32)| {
            let scores = Vec::from_iter(moves.iter().copied().zip(&mut scores));
            let raises = scores.iter().copied().filter(|(chosen, _)| *chosen != Move::Concede);
            let best = raises.reduce(|best, other| if other.1 > best.1 { other } else { best });
            let (best_raise, raise) = best.unwrap_or((Move::Concede, 0.0));
            Dilemma {
                left: at.sides[side].determination,
                ante: at.now.ante,
                needed,
                concede: scores.iter().find(|(chosen, _)| *chosen == Move::Concede).map_or(0.0, |(_, score)| *score),
                raise,
                best_raise: self.move_in_words(at, best_raise),
                is_conceded: (judge.planned)(at) == Move::Concede,
            }
        };
        // A row is there whole or not at all: the roll that she needs rules out no dilemma.
        let rows = choices.chunks(columns.len()).map(|row| row.iter().zip(&columns).map(&mut cell).collect()).collect();
        let Now { listener: rival, standing, .. } = choices[0].0.now;
        Ok(Some(ConcedeChart { rival, tactic: self.tactics.spoken(standing.tactic), is_exact, rows }))
    }

    /// She faces a tactic of the next side's, or else its strongest, with all sides as far from their start in
    /// determination as she is.
    fn dilemma(&self, side: usize, tactic: Option<usize>, left: i32, ante: i32, needed: i32) -> Option<Position> {
        let (mut at, rival) = (self.start.clone(), (side + 1) % self.sides.len());
        for (state, start) in at.sides.iter_mut().zip(self.sides.iter().map(|side| i64::from(side.start))) {
            state.determination = (start * i64::from(left) / i64::from(self.sides[side].start)).max(1) as i32;
        }
        (at.now.speaker, at.now.listener) = (rival, side);
        let theirs = tactic.map_or_else(|| self.best_check(&at), |tactic| self.check_with(&at, tactic, false))?;
        let (is_opening, ante_on_win) =
            (ante == self.rules.opening_ante.0, self.tactics.clashes[NONE][theirs.tactic].ante_on_win);
        let standing = Standing { member: theirs.member, tactic: theirs.tactic, is_opening, ante_on_win };
        at.now = Now { phase: Phase::Respond, speaker: side, listener: rival, ante, standing, ..Now::default() };
        at.now.dc = needed - self.needed(&at.now, self.best_check(&at)?.total);
        (self.concede_cost(&at.now) < left || ante == 1).then_some(at)
    }
}
