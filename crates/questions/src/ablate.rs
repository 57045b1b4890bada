//! What a side loses when it is denied each of its options in turn.

use crate::trial::{Trial, Trials, Tried};
use retort_engine::stats::Verdict;
use retort_play::levers::{Choice, Levers};

/// A dominant tactic surely costs its side this much to lose,
pub const DOMINANT_LOSS: f64 = 0.1;
/// and surely this many times what any other does.
pub const DOMINANT_RATIO: f64 = 2.0;
/// A side that wins or loses all but this share of the time shows little of what its options are worth.
pub(crate) const FOREGONE: f64 = 0.05;

/// Sentences and `ablation.csv` use these names.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Dominant,
    Useful,
    /// Losing it changes no result: the policy never tries it, which says nothing of its worth.
    Unused,
    /// Losing it costs less than the margin.
    Dead,
    /// The side does better without it, as its policy plays.
    Harmful,
    Unresolved,
}

pub struct Ablated {
    pub trials: Trials,
    /// Of each option tried.
    pub roles: Vec<Role>,
    pub margin: f64,
}

impl Ablated {
    pub fn of(trials: Trials, levers: &Levers, margin: f64) -> Self {
        Self { roles: trials.tried.iter().map(|tried| role(&trials, levers, tried, margin)).collect(), trials, margin }
    }
}

pub fn trials(levers: &Levers) -> Vec<Trial> {
    let sides = levers.sides.iter().enumerate();
    sides.flat_map(|(side, own)| own.choices.iter().map(move |choice| (side, choice.denial.clone()))).collect()
}

/// Every side's tactics, each with its side.
pub(crate) fn tactics(levers: &Levers) -> impl Iterator<Item = (usize, &Choice)> {
    levers.sides.iter().enumerate().flat_map(|(side, own)| own.tactics().map(move |tactic| (side, tactic)))
}

/// The side's other tactics, if this is one.
pub fn rivals<'a>(trials: &'a Trials, levers: &Levers, tried: &Tried) -> Vec<&'a Tried> {
    let is_tactic = |it: &Tried| levers.sides[it.side].tactics().any(|choice| choice.denial.key == it.change.key);
    let is_rival = |other: &&Tried| is_tactic(tried) && is_tactic(other) && other.change.key != tried.change.key;
    trials.of_side(tried.side).filter(is_rival).collect()
}

fn role(trials: &Trials, levers: &Levers, tried: &Tried, margin: f64) -> Role {
    let next = rivals(trials, levers, tried).iter().map(|rival| -rival.together.low).reduce(f64::max);
    let (is_open, least_loss) = ((FOREGONE..=1.0 - FOREGONE).contains(&tried.base.value), -tried.together.high);
    match Verdict::of(tried.together, margin) {
        _ if next.is_some_and(|next| least_loss >= DOMINANT_LOSS.max(DOMINANT_RATIO * next)) => Role::Dominant,
        _ if is_open && tried.gained + tried.lost == 0 => Role::Unused,
        Verdict::Worse => Role::Useful,
        Verdict::Better => Role::Harmful,
        Verdict::Equal if is_open => Role::Dead,
        Verdict::Equal | Verdict::Unresolved => Role::Unresolved,
    }
}
