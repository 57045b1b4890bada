//! What comes of best play, for the chance of winning or for the mean grade.

use super::mixes::Mixes;
use super::shares::{Shares, shares};
use super::{BestPlay, Goal, Limits, Seats};
use crate::learn::score;
use crate::search::{Search, Walker};
use crate::seated::Seated;
use retort_engine::driver::Driver;
use retort_engine::game::{Outcome, Outline};
use retort_language::{Error, Result};

impl Seated {
    /// What comes of best play for either goal, with the share of each ending. Only one side can play for the grade.
    pub fn best_play(&self, optimal: Seats, goal: Goal, limits: Limits, driver: &Driver) -> Result<BestPlay> {
        let (outline, side) = (self.outline(), usize::from(!optimal.has(0)));
        let range = (goal == Goal::Grade).then(|| grades_to_seek(outline, optimal)).transpose()?;
        let learnt = self.learnt(optimal, driver)?;
        let mut search = Search::new(&self.starts, &learnt, optimal, limits, driver);
        if let Some(range) = range {
            search = search.for_grades(side, range);
        }
        let (mut rates, mut walker) = (search.rates()?, Walker::new(outline, &learnt, optimal));
        let mut notes = Mixes::default();
        let mut best = |at: &_, side| {
            let mix = search.best_mix(at, side);
            notes.add(self.start(0), at, side, &mix);
            mix
        };
        let shares = rates
            .is_exact()
            .then(|| shares(&self.starts, &mut walker, &mut best, limits, driver))
            .transpose()?
            .flatten();
        // A move that only marks time looks as good as the best. If one was taken, these are not the shares of best play.
        let Some([lowest, highest]) = range.map(|range| range.map(f64::from)) else {
            let is_true = |it: &Shares| (it.of(|end| end.winner() == Some(0)) - rates.wins[0][0]).abs() < 1e-7;
            let mistakes = self.mistakes(&mut search, optimal, &rates, driver)?;
            return Ok(BestPlay { shares: shares.filter(is_true), rates, mistakes, mixes: notes.all, grade: None });
        };
        let grade = rates.scores[side].map(|score| lowest + score * (highest - lowest));
        let shares = shares.filter(|it| it.mean_grade(outline).is_some_and(|mean| (mean - grade[0]).abs() < 1e-5));
        let drawn = shares.as_ref().map_or(0.0, |it| it.of(|end| matches!(end, Outcome::Tie | Outcome::Unfinished)));
        for (side, (wins, scores)) in rates.wins.iter_mut().zip(&mut rates.scores).enumerate() {
            *wins = shares.as_ref().map_or([0.0, 1.0], |it| [it.of(|end| end.winner() == Some(side)); 2]);
            *scores = wins.map(|wins| wins + drawn * score(Outcome::Tie, side, outline.sides.len()));
        }
        Ok(BestPlay { rates, mistakes: Vec::new(), mixes: notes.all, shares, grade: Some(grade) })
    }
}

fn grades_to_seek(outline: &Outline, optimal: Seats) -> Result<[i32; 2]> {
    let message = format!("--goal grade needs grades that are numbers, and this {} has none", outline.contest);
    let range = outline.grade_range().ok_or_else(|| Error::bad_input(message))?;
    let refuse = || Error::bad_input("--goal grade is for one side").help("name it, with --optimal");
    optimal.only().map(|_| range).ok_or_else(refuse)
}
