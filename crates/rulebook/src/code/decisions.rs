//! Lowers a side's script for one decision, a line at a time.

use super::Instruction;
use super::flow::Lowering;
use crate::limits::NUMBER;
use crate::program::{Decision, Pick, PolicyLine, constant};
use retort_language::parse::Operator;
use retort_language::script::Expr;

/// Where a line means no move.
const NONE: Expr = Expr::Constant(-1);

impl Lowering<'_> {
    /// Writes code that decides if the line applies, and otherwise goes on. It finds the move that the line means, and
    /// then tests that move's condition: once if all the moves have the same, and otherwise move by move.
    pub(super) fn line(&mut self, at: usize, decision: &Decision, line: &PolicyLine) {
        if !self.is_reached {
            return;
        }
        let (next_line, places) = (self.label(), Vec::from_iter(line.moves.iter().map(|(place, _)| *place)));
        let mut legal = Vec::from_iter(places.iter().map(|place| decision.moves[*place].is_legal.clone()));
        let mut conditions = Vec::from_iter(line.moves.iter().map(|(_, condition)| condition.clone()));
        if line.is_filter {
            for (is_legal, condition) in legal.iter_mut().zip(&mut conditions) {
                *is_legal = is_legal.clone().with(Operator::And, std::mem::replace(condition, Expr::Constant(1)));
            }
        }
        let are_alike = |conditions: &[Expr]| conditions.iter().all(|it| *it == conditions[0]);
        // A condition that is the same for every move spares the search. `any` draws its luck whatever comes of it.
        if line.pick != Pick::Any && are_alike(&conditions) && !conditions.is_empty() {
            self.jump_if(&conditions[0], false, next_line);
            conditions.fill(Expr::Constant(1));
        }
        let meant = match line.pick {
            _ if !self.is_reached => None,
            Pick::First => None,
            Pick::Any => Some(self.any(decision.who.side, &places, &legal, &line.weights)),
            Pick::Best => {
                let ratings = Vec::from_iter(places.iter().map(|place| &decision.moves[*place].rating));
                let (meant, best) = self.best(&places, &legal, &ratings);
                // Conditions that differ only in each move's own rating are one condition on the best rating.
                let on_best = |(it, its): (&Expr, &Expr)| it.replaced(&|part| (part == its).then(|| best.clone()));
                let shared = Vec::from_iter(conditions.iter().zip(ratings).map(on_best));
                conditions = if are_alike(&shared) && !are_alike(&conditions) { shared } else { conditions };
                Some(meant)
            }
        };
        if let Some(meant) = meant.as_ref().filter(|_| are_alike(&conditions) && !conditions.is_empty()) {
            let applies = meant.clone().with(Operator::Unequal, NONE).with(Operator::And, conditions.remove(0));
            self.jump_if(&applies, false, next_line);
            self.decide(at, line.number, meant, places);
        } else {
            for ((place, is_legal), condition) in places.into_iter().zip(legal).zip(conditions) {
                let is_meant = meant.clone().map_or(is_legal, |meant| meant.with(Operator::Equal, constant(place)));
                let next_move = self.label();
                self.jump_if(&is_meant, false, next_move);
                self.jump_if(&condition, false, next_line);
                self.decide(at, line.number, &constant(place), vec![place]);
                self.place_label(next_move);
            }
        }
        self.place_label(next_line);
    }

    pub(super) fn decide(&mut self, at: usize, line: Option<usize>, chosen: &Expr, among: Vec<usize>) {
        let chosen = self.builder.value(chosen);
        self.leave(Instruction::Decide { at, line, chosen, among: among.into() });
    }

    /// The first of the legal moves with the highest rating, and that rating.
    fn best(&mut self, places: &[usize], legal: &[Expr], ratings: &[&Expr]) -> (Expr, Expr) {
        // An unrated move's number would not fit a lane. One under every rating serves as well.
        let is_rated = |rating: &&Expr| **rating != Expr::Constant(-NUMBER - 1);
        let lowest = ratings.iter().copied().filter(is_rated).map(|rating| self.builder.fold(rating).1.0).min();
        let under = |by: i64| Expr::Constant(i64::from(lowest.unwrap_or(0)) - by);
        let (mut meant, mut best) = (NONE, under(2));
        for ((place, is_legal), rating) in places.iter().zip(legal).zip(ratings) {
            let rating = if is_rated(rating) { (*rating).clone() } else { under(1) };
            let rating = self.builder.hold(&is_legal.clone().choose(rating, under(2)));
            let is_better = rating.clone().with(Operator::More, best.clone());
            meant = self.builder.hold(&is_better.choose(constant(*place), meant));
            best = self.builder.hold(&best.with(Operator::Max, rating));
        }
        (meant, best)
    }

    /// One of the legal moves, by these weights or else all equally likely.
    fn any(&mut self, side: usize, places: &[usize], legal: &[Expr], weights: &[u32]) -> Expr {
        let mut counts = vec![Expr::Constant(0)];
        for (place, is_legal) in legal.iter().enumerate() {
            let weight = Expr::Constant(weights.get(place).map_or(1, |weight| (*weight).into()));
            let more = is_legal.clone().choose(weight, Expr::Constant(0));
            counts.push(self.builder.hold(&counts[place].clone().with(Operator::Add, more)));
        }
        let drawn = self.builder.draw(side, &counts[legal.len()], &counts[1..][..weights.len()]);
        // It is the last move that has fewer legal ones before it than were drawn.
        places.iter().zip(counts).fold(NONE, |meant, (place, before)| {
            self.builder.hold(&drawn.clone().with(Operator::More, before).choose(constant(*place), meant))
        })
    }
}
