//! What a side loses when it is denied each of its options in turn.

use super::trial::{self, Trial, Trials, Tried};
use retort_engine::findings::{Cell, Section};
use retort_engine::game::Outline;
use retort_engine::stats::Verdict;
use retort_play::levers::{Dial, Levers};

/// A dominant tactic surely costs its side this much to lose,
pub const DOMINANT_LOSS: f64 = 0.1;
/// and surely this many times what any other does.
pub const DOMINANT_RATIO: f64 = 2.0;
/// A side that wins or loses all but this share of the time shows little of what its options are worth.
const FOREGONE: f64 = 0.05;

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Dominant,
    Useful,
    /// Losing it costs less than the margin.
    Dead,
    /// The side does better without it, as its policy plays.
    Harmful,
    Unresolved,
}

pub fn trials(levers: &Levers) -> Vec<Trial> {
    let sides = levers.sides.iter().enumerate();
    sides.flat_map(|(side, own)| own.choices.iter().map(move |choice| (side, choice.denial.clone()))).collect()
}

/// The numbers that make a tactic strong. Other options have none.
pub fn strength<'a>(levers: &'a Levers, tried: &Tried) -> &'a [Dial] {
    let choice = levers.sides[tried.side].choices.iter().find(|choice| choice.denial.key == tried.change.key);
    choice.map_or(&[], |choice| &choice.strength)
}

/// The side's other tactics, if this is one.
pub fn rivals<'a>(trials: &'a Trials, levers: &Levers, tried: &Tried) -> Vec<&'a Tried> {
    let is_tactic = |tried: &Tried| !strength(levers, tried).is_empty();
    let is_rival = |other: &&Tried| is_tactic(tried) && is_tactic(other) && other.change.key != tried.change.key;
    trials.of_side(tried.side).filter(is_rival).collect()
}

pub fn role(trials: &Trials, levers: &Levers, tried: &Tried, margin: f64) -> Role {
    let next = rivals(trials, levers, tried).iter().map(|rival| -rival.together.low).reduce(f64::max);
    let is_open = (FOREGONE..=1.0 - FOREGONE).contains(&tried.paired.base(tried.side).value);
    match Verdict::of(tried.together, margin) {
        _ if next.is_some_and(|next| -tried.together.high >= DOMINANT_LOSS.max(DOMINANT_RATIO * next)) => {
            Role::Dominant
        }
        Verdict::Worse => Role::Useful,
        Verdict::Better => Role::Harmful,
        Verdict::Equal if is_open => Role::Dead,
        Verdict::Equal | Verdict::Unresolved => Role::Unresolved,
    }
}

impl Role {
    fn word(self) -> &'static str {
        match self {
            Self::Dominant => "dominant",
            Self::Useful => "useful",
            Self::Dead => "dead",
            Self::Harmful => "harmful",
            Self::Unresolved => "unresolved",
        }
    }
}

pub fn section(heading: &str, outline: &Outline, levers: &Levers, trials: &Trials, margin: f64) -> Section {
    let mut section = Section::new(heading);
    let role = |tried: &Tried| role(trials, levers, tried, margin);
    let verdict = |own: &[Tried]| {
        let kinds = [Role::Dominant, Role::Dead, Role::Harmful].into_iter().filter_map(|kind| {
            let labels: Vec<_> = own.iter().filter(|it| role(it) == kind).map(|it| it.change.label.as_str()).collect();
            let verb = if labels.len() == 1 { "is" } else { "are" };
            (!labels.is_empty()).then(|| format!("{} {verb} {}", super::listed(&labels), kind.word()))
        });
        let (found, side) = (kinds.collect::<Vec<_>>().join("; "), &outline.sides[own[0].side]);
        let found = if found.is_empty() { "nothing is shown to be dominant or dead" } else { &found };
        format!("For {}, playing `{}`, {found}.", side.name, side.policy)
    };
    let mut table = trials.table("ablation", "denied", outline, margin);
    table.columns.push("role".into());
    table.rows.iter_mut().zip(&trials.tried).for_each(|(cells, tried)| cells.push(role(tried).word().into()));
    if !trials.tried.is_empty() {
        let verdicts: Vec<String> = trials.tried.chunk_by(|a, b| a.side == b.side).map(verdict).collect();
        let rows = trials.tried.iter().map(|tried| (tried, Cell::from(role(tried).word())));
        section.text(verdicts.join(" ")).shown(trial::shown(outline, ["without", "so it is"], rows));
        let caption = "Each bar is what a side's win rate does when it may never use that. One far to the left is \
                       dominant, and one at zero is dead.";
        section.chart(trial::chart(
            outline,
            ["ablation", "What a side loses without each option", caption],
            &trials.tried,
        ));
    }
    trials.note_left_out(section.data(table));
    section
}
