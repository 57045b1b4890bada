//! A rule system's own guide for players, such as when to concede: the system draws it, on values that it is given.

use super::expert::Depth;
use super::{Limits, Thinker};
use crate::solve::{Learnable, Seated};
use retort_engine::driver::Driver;
use retort_engine::findings::Section;
use retort_language::Result;

/// A chart for one side, and policies that come close to it.
pub struct Guide {
    pub section: Section,
    pub drafts: Vec<Draft>,
}

#[derive(PartialEq)]
pub struct Draft {
    /// Each list's name and lines.
    pub lists: Vec<(&'static str, Vec<String>)>,
    /// How close it is to the chart, in a sentence.
    pub fit: String,
}

/// Says what moves are worth to one side.
pub struct Judge<'a, G: Learnable> {
    pub seated: &'a Seated<G>,
    pub side: usize,
    pub limits: Limits,
    pub driver: &'a Driver,
}

/// For each position, every legal move with the side's score after it.
pub struct Judged<M> {
    pub moves: Vec<Vec<(M, f64)>>,
    /// They are the solver's scores, and not the expert's.
    pub is_exact: bool,
}

impl<G: Learnable> Judge<'_, G> {
    pub fn side(&self) -> usize {
        self.side
    }

    pub fn weigh(&self, positions: &[G::Position]) -> Result<Judged<G::Move>> {
        let Self { seated, side, limits, driver } = *self;
        let (game, mut moves, mut afters) = (&seated.game, Vec::new(), Vec::new());
        for position in positions {
            let mut legal = Vec::new();
            game.moves(position, &mut legal);
            afters.extend(legal.iter().map(|chosen| super::after(game, position, *chosen)));
            moves.push(legal);
        }
        let settled = seated.settle(side, &afters, limits, driver)?;
        let scores: Vec<f64> = if let Some(worths) = &settled {
            worths.iter().map(|worth| worth.score(side)[0]).collect()
        } else {
            let expert = seated.expert_from(&afters, side, driver)?;
            let mut thinker = Thinker::new(game, &expert);
            afters.iter_mut().map(|after| thinker.worth(after, side, Depth::CLOSE).into()).collect()
        };
        let mut scores = scores.into_iter();
        let moves = moves.into_iter().map(|legal| legal.into_iter().zip(&mut scores).collect()).collect();
        Ok(Judged { moves, is_exact: settled.is_some() })
    }
}
