//! What can be wrong with a match-up, and how each thing is measured.

use super::baseline::{Baseline, Play, Purpose, Variant};
use crate::ablate::{self, DOMINANT_LOSS, DOMINANT_RATIO, FOREGONE};
use crate::trial::{Trial, Trials, Tried};
use crate::worth;
use retort_engine::game::Outcome;
use retort_engine::stats::{Estimate, Tally};
use retort_language::{Result, sort_by};
use retort_play::Measure;
use retort_play::levers::{Speaker, TurnCount};

/// How far a side's share of the wins may be from an even one,
const LOPSIDED: f64 = 0.15;
/// and a lone side's win rate from a half.
const LOPSIDED_ALONE: f64 = 0.3;
const STALLS: f64 = 0.01;
/// The share of the steps that a member may be out for.
const SIDELINED: f64 = 0.5;
const SILENT: f64 = 0.05;
const OPENING_EDGE: f64 = 0.1;
/// Skill gains some 15 points on the default policy in a plain mirror match, which is no fault of a scenario.
const EXPLOITED: f64 = 0.2;
const RULING: f64 = 0.05;
/// A dead tactic costs less than this to lose,
const DEAD_LOSS: f64 = 0.01;
/// and is chosen less often than this.
const DEAD_USE: f64 = 0.02;
/// Screening is rough, so it suspects a tactic of dominating from a smaller loss and ratio, and of being dead up to a
/// larger loss. It passes over tactics with less than this share of their side's choices.
const SUSPECT_LOSS: f64 = 0.06;
const SUSPECT_RATIO: f64 = 1.3;
pub(super) const MAYBE_DEAD_LOSS: f64 = 0.03;
const RIVAL_USE: f64 = 0.05;

/// The most important first. No fix may make its own kind worse, or one before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Stall,
    Lopsided,
    LopsidedSkilled,
    Sidelined,
    Silent,
    FirstMover,
    Dominant,
    Exploited,
    Ruling,
    Dead,
}

impl Kind {
    /// Flags that have the same make one finding.
    pub fn finding(self) -> Self {
        if self == Self::LopsidedSkilled { Self::Lopsided } else { self }
    }
}

/// One thing measured against its threshold.
#[derive(Clone)]
pub struct Fault {
    pub kind: Kind,
    pub side: Option<usize>,
    /// The key of the tactic or ruling, or the member's name, if it is about one; and the same for a sentence.
    pub subject: String,
    pub label: String,
    pub found: Estimate,
    pub threshold: f64,
    /// A tactic's share of its side's choices, or how often a member goes out.
    pub share: Option<f64>,
    /// As a multiple of the threshold: from 1 on, it is a fault.
    pub size: f64,
    /// Its whole interval is past the threshold.
    pub is_sure: bool,
}

/// The side that is furthest from an even share of the wins; of two, the underdog.
pub(super) struct Imbalance {
    pub side: usize,
    pub share: Estimate,
    pub even: f64,
    pub allowed: f64,
}

impl Imbalance {
    pub fn of(tally: &Tally, sides: usize) -> Self {
        let away = |side: &usize| match sides {
            2 => tally.wins(1 - side),
            _ => (tally.wins(*side) * sides as u64).abs_diff(Self::decided(tally, sides)),
        };
        let side = (0..sides).rev().max_by_key(away).unwrap_or(0);
        let (even, allowed) = (1.0 / sides.max(2) as f64, if sides == 1 { LOPSIDED_ALONE } else { LOPSIDED });
        let (decided, rate) = (Self::decided(tally, sides), tally.win_rate(side));
        let of_decided = |rate: f64| (rate * tally.duels() as f64 / decided as f64).min(1.0);
        let share = match decided {
            0 => Estimate { value: even, low: 0.0, high: 1.0 },
            _ => Estimate { value: of_decided(rate.value), low: of_decided(rate.low), high: of_decided(rate.high) },
        };
        Self { side, share, even, allowed }
    }

    /// The contests that someone wins; for a lone side, all of them.
    pub fn decided(tally: &Tally, sides: usize) -> u64 {
        if sides == 1 { tally.duels() } else { (0..sides).map(|side| tally.wins(side)).sum() }
    }

    pub fn size(&self) -> f64 {
        (self.share.value - self.even).abs() / self.allowed
    }
}

impl Fault {
    /// A share that should stay below its threshold.
    fn above(kind: Kind, side: Option<usize>, found: Estimate, threshold: f64) -> Self {
        let (size, is_sure) = (found.value / threshold, found.low >= threshold);
        Self { kind, side, subject: String::new(), label: String::new(), found, threshold, share: None, size, is_sure }
    }

    /// A change that should move a win rate by less than its threshold, either way.
    fn of_change(kind: Kind, tried: &Tried, threshold: f64) -> Self {
        let Estimate { value, low, high } = tried.together;
        Self {
            subject: tried.change.key.clone(),
            label: tried.change.label.clone(),
            size: value.abs() / threshold,
            is_sure: low.max(-high) >= threshold,
            ..Self::above(kind, Some(tried.side), tried.together, threshold)
        }
    }

    pub fn is_same(&self, other: &Self) -> bool {
        let is_any_side = matches!(self.kind, Kind::FirstMover | Kind::Ruling);
        (self.kind, &self.subject) == (other.kind, &other.subject) && (is_any_side || self.side == other.side)
    }
}

fn largest(faults: impl Iterator<Item = Fault>) -> Option<Fault> {
    faults.reduce(|most, next| if next.size > most.size { next } else { most })
}

impl Variant<'_> {
    /// All that a run under one play shows.
    pub fn faults_in_run(&self, play: Play) -> Result<Vec<Fault>> {
        let (tally, baseline) = (self.tally(play)?, self.baseline);
        let mut faults = Vec::from_iter(self.lopsided(play, &tally));
        if play == Play::Scenario {
            let unfinished = tally.share_ending_in(Outcome::Unfinished);
            faults.push(Fault::above(Kind::Stall, None, unfinished, STALLS));
            for (side, own) in baseline.levers.sides.iter().enumerate() {
                faults.extend(own.speakers.iter().map(|speaker| turns_of(side, speaker, &tally)));
            }
        }
        Ok(faults)
    }

    /// A scenario that says who should win is held to that instead.
    fn lopsided(&self, play: Play, tally: &Tally) -> Option<Fault> {
        let is_meant = self.matchup()?.expectations.iter().any(|it| matches!(it.measure, Measure::Wins(_)));
        let imbalance = Imbalance::of(tally, self.baseline.outline.sides.len());
        let kind = if play == Play::Scenario { Kind::Lopsided } else { Kind::LopsidedSkilled };
        (!is_meant).then(|| Fault {
            size: imbalance.size(),
            is_sure: (imbalance.share.low - imbalance.even).max(imbalance.even - imbalance.share.high)
                >= imbalance.allowed,
            ..Fault::above(kind, Some(imbalance.side), imbalance.share, imbalance.allowed)
        })
    }

    pub fn opening(&self) -> Result<Trials> {
        let Baseline { outline, levers, .. } = self.baseline;
        let sides = self.baseline.independent_sides().filter(|_| levers.has_opener);
        self.trials(Play::Scenario, sides.map(|side| (side, worth::opening(outline, side))))
    }

    /// Denies each tactic that is wanted, between skilled players.
    pub fn denials(&self, is_wanted: impl Fn(&Trial) -> bool) -> Result<Trials> {
        let tactics = ablate::tactics(&self.baseline.levers).map(|(side, choice)| (side, choice.denial.clone()));
        self.baseline.skilled.map_or(Ok(Trials::default()), |play| self.trials(play, tactics.filter(is_wanted)))
    }

    /// Each denial takes training, so all are screened first. Then only those that are `also` wanted, given what they
    /// seemed to cost, are denied in full; and a side's three costliest, if one of them might be dominant.
    pub fn suspect_denials(&self, also: impl Fn(&Trial, Option<f64>) -> bool) -> Result<Trials> {
        let Some(play) = self.baseline.skilled else { return Ok(Trials::default()) };
        let tally = self.tally(play)?;
        let is_used = |(side, change): &Trial| {
            self.baseline.share_of_use(*side, &change.key, &tally).is_none_or(|share| share >= RIVAL_USE)
        };
        let screened = self.to(Purpose::Screen).denials(is_used)?;
        self.denials(|trial @ (side, change)| {
            let costliest = costliest(&screened, *side);
            let loss = |tried: &&Tried| -tried.difference.value;
            let is_wanted = |it: &&Tried| also(&(it.side, it.change.clone()), Some(loss(it)));
            let bar = costliest.get(1).map_or(0.0, |next| SUSPECT_RATIO * loss(next));
            let is_suspect = |it: &&Tried| loss(it) >= SUSPECT_LOSS && (loss(it) >= bar || is_wanted(it));
            also(trial, screened.of_side(*side).find(|it| it.change == *change).as_ref().map(loss))
                || (costliest.iter().any(is_suspect) && costliest.iter().any(|it| it.change == *change))
        })
    }

    /// How dominant and how dead each tactic is.
    pub fn faults_in_tactics(&self, denials: &Trials) -> Result<Vec<Fault>> {
        let (levers, mut faults) = (&self.baseline.levers, Vec::new());
        for tried in &denials.tried {
            let own = &levers.sides[tried.side];
            let tally = self.tally(self.baseline.skilled.unwrap_or(Play::Scenario))?;
            let (share, Estimate { value, low, high }) =
                (self.baseline.share_of_use(tried.side, &tried.change.key, &tally), tried.together);
            let fault = |kind, threshold| Fault { share, ..Fault::of_change(kind, tried, threshold) };
            // A side's only tactic is no choice at all.
            if own.tactics().count() > 1 {
                let rivals = ablate::rivals(denials, levers, tried);
                let bar = |loss: fn(&Tried) -> f64| {
                    rivals.iter().map(|rival| DOMINANT_RATIO * loss(rival)).fold(DOMINANT_LOSS, f64::max)
                };
                let (size, is_sure) = (-value / bar(|it| -it.together.value), -high >= bar(|it| -it.together.low));
                faults.push(Fault { size, is_sure, ..fault(Kind::Dominant, DOMINANT_LOSS) });
            }
            let cheapness = DEAD_LOSS / (-value).max(f64::EPSILON);
            let (size, is_sure) = match share {
                // What is hardly ever chosen can hardly matter, unless it is shown to.
                Some(share) => (deadness(share), share < DEAD_USE && -high < DEAD_LOSS),
                None => (cheapness, -low < DEAD_LOSS),
            };
            let is_open = (FOREGONE..=1.0 - FOREGONE).contains(&tried.base.value);
            faults.push(Fault { size, is_sure: is_sure && is_open, ..fault(Kind::Dead, DEAD_LOSS) });
        }
        Ok(faults)
    }
}

/// The three tactics that a side would miss most.
pub(super) fn costliest(denials: &Trials, side: usize) -> Vec<&Tried> {
    let mut own = Vec::from_iter(denials.of_side(side));
    sort_by(&mut own, |a, b| a.difference.value.total_cmp(&b.difference.value));
    own.truncate(3);
    own
}

/// The size of the fault in a tactic that has this share of its side's choices.
pub(super) fn deadness(share: f64) -> f64 {
    DEAD_USE / share.max(f64::EPSILON)
}

fn turns_of(side: usize, speaker: &Speaker, tally: &Tally) -> Fault {
    let duels = tally.duels();
    let silent = |heard: u64| {
        let found = tally.share(heard);
        let (size, is_sure) = (SILENT / found.value.max(f64::EPSILON), found.high < SILENT);
        Fault { size, is_sure, ..Fault::above(Kind::Silent, Some(side), found, SILENT) }
    };
    let fault = match speaker.turns {
        TurnCount::Counter(counter) => silent(tally.counter(counter)),
        TurnCount::Step(step) => {
            silent(tally.endings().filter(|(steps, ..)| *steps >= step).map(|it| it.2.count).sum())
        }
        TurnCount::Absent { falls, before_falls, before_returns } => {
            let idle = (tally.counter(before_returns) - tally.counter(before_falls)) as f64 / tally.mean_length();
            // A contest's own share lies between 0 and 1, so it varies no more than a toss of a coin.
            let found = tally.share((idle.round() as u64).min(duels));
            let share = Some(tally.counter(falls) as f64 / duels as f64);
            Fault { share, ..Fault::above(Kind::Sidelined, Some(side), found, SIDELINED) }
        }
    };
    Fault { subject: speaker.name.clone(), label: speaker.name.clone(), ..fault }
}

pub(super) fn first_mover(opening: &Trials) -> Option<Fault> {
    largest(opening.tried.iter().map(|tried| Fault::of_change(Kind::FirstMover, tried, OPENING_EDGE)))
}

/// A ruling that the scenario states is the designer's own, and is no fault.
pub(super) fn rulings(baseline: &Baseline, rulings: &Trials) -> Vec<Fault> {
    let of_one_key = baseline.levers.rulings.chunk_by(|a, b| a.change.key == b.change.key);
    let faults = of_one_key.filter(|readings| !readings[0].is_stated).filter_map(|readings| {
        let tried = rulings.tried.iter().filter(|tried| tried.change.key == readings[0].change.key);
        largest(tried.map(|tried| Fault::of_change(Kind::Ruling, tried, RULING)))
    });
    faults.collect()
}

pub(super) fn exploited(tried: &Tried) -> Fault {
    let (subject, found) = (tried.change.key.clone(), tried.together);
    Fault { subject, ..Fault::above(Kind::Exploited, Some(tried.side), found, EXPLOITED) }
}
