//! An answer's conclusions, tried again with `skilled` in the seats that name no policy.

use crate::ablate::Role;
use crate::answer::{Answer, Found, usual_amount};
use crate::cells::summaries;
use crate::compare::MARGIN;
use crate::players;
use crate::tournament::{self, Entrant, Format, Tournament};
use crate::trial::{Trials, Tried};
use crate::tune::{Fit, Target};
use retort_engine::driver::Driver;
use retort_engine::game::Outline;
use retort_engine::stats::{Estimate, Verdict, Z95};
use retort_language::Result;
use retort_language::keys::Setting;
use retort_language::script::{EXPERT, SKILLED};
use retort_play::Scenario;
use retort_play::bench::{Bench, each};
use retort_play::levers::Change;
use retort_play::solve::{Advice, Limits, Ranking, Source};
use serde::Serialize;

/// Figures that surely differ, and by this much, tell different stories.
pub const APART: f64 = 0.05;
/// So do gains half as far apart, if the smaller is less than this part of the larger.
const SCALE: f64 = 2.0 / 3.0;
/// Advice does not hold if another move is surely this much better.
const BEHIND: f64 = 0.01;
/// Each variant must be learnt anew, so only so many are tried again, on at most so many duels each.
const VARIANTS: usize = 12;
const DUELS: u64 = 200_000;
const POLICIES: usize = 3;

#[derive(Serialize)]
pub struct SecondOpinion {
    /// The sides for which `skilled` played.
    pub seated: Vec<usize>,
    pub duels: u64,
    pub claims: Vec<Claim>,
    /// How many more cells or changes the first answer has.
    pub untried: usize,
}

#[derive(Serialize)]
pub struct Claim {
    /// There is none for a score over both seats.
    pub side: Option<usize>,
    pub subject: Subject,
    pub scripted: Estimate,
    pub skilled: Estimate,
    pub disagrees: bool,
}

#[derive(Clone, Serialize)]
#[serde(tag = "is", rename_all = "snake_case")]
pub enum Subject {
    /// A win rate with these settings, which may have been tuned to a target.
    Rate { with: Vec<Setting>, target: Option<Target> },
    /// What a change gains.
    Gain { change: Change },
    /// A policy's score: against the other scripts, and then against `skilled`.
    Score { policy: String },
    /// The chance of winning after the move that was advised, and the best move against skilled play.
    Move { advised: String, best: String },
}

/// What the first answer says of a side.
type Said = (usize, Subject, Estimate);

/// There is none if every side names a policy, or if the answer does not rest on those that don't.
pub fn second_opinion(scenario: &Scenario, first: &Answer, driver: &Driver) -> Result<Option<SecondOpinion>> {
    let (outline, seated) = (&first.outline, players::unnamed(scenario, &first.outline)?);
    if seated.is_empty() {
        return Ok(None);
    }
    let seating = seated.iter().flat_map(|side| Entrant::named(SKILLED).seated(outline, *side));
    let usual = Bench::new(scenario.clone().as_base(), driver.clone(), usual_amount(outline.has_expert()));
    let duels = if first.effort.most_duels > 0 { first.effort.most_duels } else { usual.amount.most_needed() };
    let bench = usual.with(&Vec::from_iter(seating))?.of(duels.min(DUELS));
    let (claims, untried) = match &first.found {
        Found::Tournament(Tournament { field, format: Format::AllPlayAll(league), .. }) => {
            let is_scripted = field.entrants.iter().all(|it| ![SKILLED, EXPERT].contains(&it.name.as_str()));
            let best = league.ranking.iter().take(POLICIES).filter(|_| is_scripted);
            (scores(&bench, outline, best.map(|it| (&field.entrants[it.policy], it.score)).collect())?, 0)
        }
        Found::Advise(Advice::Ranked(ranking)) if seated != [ranking.side] => (vec![advice(&bench, ranking)?], 0),
        Found::Solve(solved) if seated.iter().all(|side| solved.optimal.contains(side)) => (Vec::new(), 0),
        found => {
            let (said, untried) = conclusions(found);
            (try_again(&bench, outline, said)?, untried)
        }
    };
    let duels = bench.log().most_duels;
    Ok((!claims.is_empty()).then_some(SecondOpinion { seated, duels, claims, untried }))
}

/// What an answer's verdict rests on, and how much else it has.
fn conclusions(found: &Found) -> (Vec<Said>, usize) {
    let rate = |side, with, rate| (side, Subject::Rate { with, target: None }, rate);
    let gain = |it: &Tried| (it.side, Subject::Gain { change: it.change.clone() }, it.difference);
    // The weightiest few, in their own order.
    let chief = |tried: &[Tried], weight: &dyn Fn(usize) -> f64| {
        let mut places: Vec<usize> = (0..tried.len()).collect();
        places.sort_by(|a, b| weight(*b).total_cmp(&weight(*a)));
        places.truncate(VARIANTS);
        places.sort_unstable();
        (places.iter().map(|place| gain(&tried[*place])).collect(), tried.len() - places.len())
    };
    let said = match found {
        Found::Run(ran) if !ran.is_partial => {
            ran.sides.iter().enumerate().map(|(side, it)| rate(side, Vec::new(), it.summary.rate)).collect()
        }
        Found::Solve(solved) => {
            let bounds = solved.rates.wins.iter().map(|&[low, high]| Estimate { value: low.midpoint(high), low, high });
            bounds.enumerate().map(|(side, bounds)| rate(side, Vec::new(), bounds)).collect()
        }
        Found::Tournament(Tournament { format: Format::SeatBySeat(trials), .. }) => {
            trials.tried.chunk_by(|a, b| a.side == b.side).map(|it| rate(it[0].side, Vec::new(), it[0].base)).collect()
        }
        Found::Sweep(swept) => {
            let mut cells = spread_over(swept.cells.len(), VARIANTS - 2);
            cells.extend(swept.extremes());
            cells.sort_unstable();
            cells.dedup();
            let said = cells.iter().map(|cell| rate(swept.side, swept.grid.settings(*cell), swept.rate(*cell)));
            return (said.collect(), swept.cells.len() - cells.len());
        }
        Found::Tune(tuned) => {
            let levels = spread_over(tuned.levels.len(), VARIANTS);
            let said = levels.iter().map(|level| tuned.levels[*level].nearest).map(|nearest| {
                let with = tuned.swept.grid.settings(nearest.cell);
                (tuned.swept.side, Subject::Rate { with, target: Some(tuned.target) }, nearest.rate)
            });
            return (said.collect(), tuned.levels.len() - levels.len());
        }
        Found::Compare(compared) => {
            let change = Change::new("change", retort_play::bench::named(&compared.with), compared.with.clone());
            // Of two sides, what one gains the other loses.
            let telling = if compared.sides.len() == 2 { 1 } else { compared.sides.len() };
            let sides = compared.sides.iter().take(telling).enumerate();
            sides.map(|(side, it)| (side, Subject::Gain { change: change.clone() }, it.difference)).collect()
        }
        Found::Worth(priced) => {
            // Tiers dwarf the resources, so each side's best of each kind comes first.
            let (tried, kind) =
                (&priced.trials.tried, |it: usize| (priced.trials.tried[it].side, priced.prices[it].is_tier));
            let is_above =
                |a: usize, b: usize| kind(a) == kind(b) && tried[a].difference.value > tried[b].difference.value;
            return chief(tried, &|it| -((0..tried.len()).filter(|other| is_above(*other, it)).count() as f64));
        }
        Found::Ablate(ablated) => {
            let weight = |it: usize| match ablated.roles[it] {
                Role::Dominant | Role::Harmful => 2.0,
                Role::Unused | Role::Dead => 1.0,
                Role::Useful | Role::Unresolved => ablated.trials.tried[it].difference.value.abs(),
            };
            return chief(&ablated.trials.tried, &weight);
        }
        Found::Concede(guided) => {
            let ruled = guided.iter().filter_map(|it| Some([&it.gain, &it.rule.as_ref()?.gain]));
            ruled.flatten().map(gain).collect()
        }
        Found::Assign(assigned) => {
            assigned.iter().filter(|it| it.proposal.is_changed).map(|it| gain(&it.gain)).collect()
        }
        // A report has its own, and a worksheet says whose play it assumes.
        Found::Report(_) | Found::Worksheet(_) => Vec::new(),
        Found::Check { .. } | Found::Replay(_) | Found::Run(_) | Found::Advise(_) | Found::Tournament(_) => Vec::new(),
    };
    (said, 0)
}

/// At most `most` places below `count`, evenly, with both ends.
fn spread_over(count: usize, most: usize) -> Vec<usize> {
    let taken = count.min(most);
    (0..taken).map(|place| place * (count - 1) / (taken - 1).max(1)).collect()
}

fn try_again(bench: &Bench, outline: &Outline, said: Vec<Said>) -> Result<Vec<Claim>> {
    let (mut cells, mut trials) = (Vec::new(), Vec::new());
    for (side, subject, _) in &said {
        match subject {
            Subject::Rate { with, .. } if !cells.contains(with) => cells.push(with.clone()),
            Subject::Gain { change } => trials.push((*side, change.clone())),
            _ => {}
        }
    }
    let (played, Trials { tried, .. }) = (summaries(bench, cells.clone())?, Trials::play(bench, trials)?);
    let claim = |(side, subject, scripted): Said| {
        let (skilled, is_reversed) = match &subject {
            Subject::Rate { with, target } => {
                let skilled = played[cells.iter().position(|it| it == with)?].rate(&outline.sides[side].key);
                let is_off = |rate| target.is_some_and(|target| target.fit(rate, true) == Fit::BetweenSteps);
                (skilled, is_off(skilled) && !is_off(scripted))
            }
            Subject::Gain { change } => {
                let skilled = tried.iter().find(|it| it.side == side && it.change == *change)?.difference;
                let (one, other) = (scripted.value.abs(), skilled.value.abs());
                let is_out_of_scale = one.min(other) < SCALE * one.max(other) && (one - other).abs() >= APART / 2.0;
                (skilled, is_out_of_scale || Verdict::of(scripted, MARGIN) != Verdict::of(skilled, MARGIN))
            }
            Subject::Score { .. } | Subject::Move { .. } => return None,
        };
        Some(Claim {
            side: Some(side),
            subject,
            scripted,
            skilled,
            disagrees: disagree(scripted, skilled, is_reversed),
        })
    };
    Ok(said.into_iter().filter_map(claim).collect())
}

/// They must surely differ, by enough to matter; and then by much, or so that the verdict is another.
fn disagree(scripted: Estimate, skilled: Estimate, is_reversed: bool) -> bool {
    let gap = (scripted.low - skilled.high).max(skilled.low - scripted.high);
    gap > MARGIN && (is_reversed || (scripted.value - skilled.value).abs() >= APART)
}

fn scores(bench: &Bench, outline: &Outline, best: Vec<(&Entrant, Estimate)>) -> Result<Vec<Claim>> {
    bench.plan(best.len());
    each(best.into_iter().enumerate().collect(), |(place, (entrant, scripted))| {
        let [met, _] = tournament::meet(bench, outline, [entrant, &Entrant::named(SKILLED)], Z95, MARGIN)?;
        let (subject, disagrees) = (Subject::Score { policy: entrant.name.clone() }, met.score.high < 0.5 - APART);
        Ok(Claim { side: None, subject, scripted, skilled: met.score, disagrees: disagrees && place == 0 })
    })
}

fn advice(bench: &Bench, first: &Ranking) -> Result<Claim> {
    let (matchup, advised) = (bench.load(&[])?, &first.moves[0]);
    let again = matchup.game.advice(Source::Packed(&first.packed), first.playouts, Limits::QUICK, &bench.driver)?;
    let moves = if let Advice::Ranked(again) = &again { &again.moves } else { &first.moves };
    let same = moves.iter().find(|it| it.name == advised.name).unwrap_or(&moves[0]);
    Ok(Claim {
        side: Some(first.side),
        subject: Subject::Move { advised: advised.name.clone(), best: moves[0].name.clone() },
        scripted: advised.wins,
        skilled: same.wins,
        disagrees: same.behind.high < -BEHIND,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_disagree_only_if_they_surely_differ_and_it_matters() {
        let near = |value: f64, reach: f64| Estimate { value, low: value - reach, high: value + reach };
        assert!(disagree(near(0.38, 0.001), near(0.59, 0.01), false));
        assert!(!disagree(near(0.38, 0.1), near(0.5, 0.1), true), "the intervals meet");
        assert!(!disagree(near(0.5, 0.001), near(0.53, 0.005), false));
        assert!(disagree(near(0.015, 0.001), near(-0.015, 0.005), true));
    }

    #[test]
    fn cells_are_sampled_evenly_with_both_ends() {
        assert_eq!(
            [spread_over(1, 4), spread_over(3, 4), spread_over(100, 4)],
            [&[0][..], &[0, 1, 2], &[0, 33, 66, 99]]
        );
    }
}
