//! The moves of one decision. Where a side writes several at a time, each whole script is one move.

use crate::limits::MOVES;
use crate::program::distinct;
use crate::read::cast::Thing;
use crate::read::statement::Move;
use retort_language::parse::Operator;
use retort_language::script::Expr;
use retort_language::{Result, limits};

/// One move, for one of the things that it may be made with.
pub(super) struct Offer<'m> {
    pub written: &'m Move,
    /// The folded names of the move, and of the thing.
    pub name: String,
    pub key: Option<String>,
    /// What it adds to the names that its body and a policy's condition may use.
    pub named: Vec<(String, Thing)>,
    pub rating: Expr,
    pub shown: String,
    pub is_legal: Expr,
}

pub(super) struct Scripts<'a> {
    pub offers: &'a [Offer<'a>],
    /// The places of the offers that can ever be legal.
    pub open: Vec<usize>,
    pub length: usize,
    pub is_secret: bool,
}

impl<'a> Scripts<'a> {
    /// There is a `length` if the choice is secret.
    pub fn new(offers: &'a [Offer<'a>], length: Option<usize>) -> Result<Self> {
        let open = Vec::from_iter((0..offers.len()).filter(|place| offers[*place].is_legal != Expr::Constant(0)));
        let (is_secret, length) = (length.is_some(), length.unwrap_or(1));
        let excess = format!("{} moves, {length} at a time, make more scripts", open.len());
        limits::check(open.len().saturating_pow(length as u32), MOVES, &excess)
            .map_err(|error| error.help("write fewer at a time"))?;
        Ok(Self { offers, open, length, is_secret })
    }

    /// A script's place among all that are drawn from the open moves.
    pub fn number(&self, script: &[usize]) -> usize {
        script.iter().fold(0, |number, place| number * self.open.len() + self.open.partition_point(|it| it < place))
    }
}

/// The scripts whose moves are each drawn by itself, from these with these weights.
pub(super) fn drawn_from(moves: &[Vec<(usize, f64)>]) -> Vec<(Vec<usize>, f64)> {
    moves.iter().fold(vec![(Vec::new(), 1.0)], |scripts, next| {
        let pairs = scripts.iter().flat_map(|script| next.iter().map(move |it| (script, it)));
        pairs.map(|((script, so_far), (it, weight))| ([&script[..], &[*it]].concat(), so_far * weight)).collect()
    })
}

pub(super) fn for_all(conditions: impl Iterator<Item = Expr>) -> Expr {
    Expr::join(Operator::And, distinct(conditions))
}
