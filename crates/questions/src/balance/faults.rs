//! What can be wrong with a match-up, and how each thing is measured.

use super::stage::{Play, Stage, Variant};
use crate::ablate::{self, DOMINANT_LOSS, DOMINANT_RATIO, FOREGONE};
use crate::trial::{Trial, Trials, Tried};
use crate::worth;
use retort_engine::game::Outcome;
use retort_engine::stats::{Estimate, Tally};
use retort_language::Result;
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
/// Every denial takes training, so a tactic is suspected of dominating only from this share of its side's choices,
const SUSPECT_USE: f64 = 0.25;
/// and is held to be a suspect's rival only from this one.
const RIVAL_USE: f64 = 0.05;

/// The most important first. No mend may make its own kind worse, or one before it.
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
pub(super) struct Tilt {
    pub side: usize,
    pub share: Estimate,
    pub even: f64,
    pub allowed: f64,
}

impl Tilt {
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
        let (tally, stage) = (self.tally(play)?, self.stage);
        let mut faults = Vec::from_iter(self.lopsided(play, &tally));
        if play == Play::Scenario {
            let unfinished = tally.share_ending_in(Outcome::Unfinished);
            faults.push(Fault::above(Kind::Stall, None, unfinished, STALLS));
            for (side, own) in stage.levers.sides.iter().enumerate() {
                faults.extend(own.speakers.iter().map(|speaker| spotlight(side, speaker, &tally)));
            }
        }
        Ok(faults)
    }

    /// A scenario that says who should win is held to that instead.
    fn lopsided(&self, play: Play, tally: &Tally) -> Option<Fault> {
        let is_meant = self.matchup()?.expectations.iter().any(|it| matches!(it.measure, Measure::Wins(_)));
        let tilt = Tilt::of(tally, self.stage.outline.sides.len());
        let kind = if play == Play::Scenario { Kind::Lopsided } else { Kind::LopsidedSkilled };
        (!is_meant).then(|| Fault {
            size: tilt.size(),
            is_sure: (tilt.share.low - tilt.even).max(tilt.even - tilt.share.high) >= tilt.allowed,
            ..Fault::above(kind, Some(tilt.side), tilt.share, tilt.allowed)
        })
    }

    pub fn opening(&self) -> Result<Trials> {
        let Stage { outline, levers, .. } = self.stage;
        let sides = self.stage.telling_sides().filter(|_| levers.has_opener);
        self.trials(Play::Scenario, sides.map(|side| (side, worth::opening(outline, side))))
    }

    /// Denies each tactic that is wanted, between skilled players.
    pub fn denials(&self, is_wanted: impl Fn(&Trial) -> bool) -> Result<Trials> {
        self.stage.skilled.map_or(Ok(Trials::default()), |play| self.trials(play, self.tactics().filter(is_wanted)))
    }

    /// Denies only the tactics that might be dominant, with their rivals if one is costly to lose, and those `also` wanted,
    /// given their share of use. Where a system does not count that, it is all of them.
    pub fn telling_denials(&self, also: impl Fn(&Trial, f64) -> bool) -> Result<Trials> {
        let Some(tally) = self.stage.skilled.map(|play| self.tally(play)).transpose()? else {
            return Ok(Trials::default());
        };
        let share = |side: usize, key: &str| self.stage.share_of_use(side, key, &tally);
        let is_suspect = |trial: &Trial| {
            let (side, own) = (trial.0, &self.stage.levers.sides[trial.0]);
            let most = own.tactics().filter_map(|it| share(side, &it.denial.key)).fold(0.0, f64::max);
            share(side, &trial.1.key).is_none_or(|share| share >= SUSPECT_USE.min(most) || also(trial, share))
        };
        let suspects = self.denials(is_suspect)?;
        let is_rival = |trial: &Trial| {
            suspects.of_side(trial.0).any(|tried| -tried.difference.value >= DOMINANT_LOSS)
                && share(trial.0, &trial.1.key).is_some_and(|share| share >= RIVAL_USE)
        };
        if self.tactics().any(|trial| is_rival(&trial) && !is_suspect(&trial)) {
            return self.denials(|trial| is_suspect(trial) || is_rival(trial));
        }
        Ok(suspects)
    }

    fn tactics(&self) -> impl Iterator<Item = Trial> {
        let sides = self.stage.levers.sides.iter().enumerate();
        sides.flat_map(|(side, own)| own.tactics().map(move |choice| (side, choice.denial.clone())))
    }

    /// How dominant and how dead each tactic is.
    pub fn faults_in_tactics(&self, denials: &Trials) -> Result<Vec<Fault>> {
        let (levers, mut faults) = (&self.stage.levers, Vec::new());
        for tried in &denials.tried {
            let own = &levers.sides[tried.side];
            let tally = self.tally(self.stage.skilled.unwrap_or(Play::Scenario))?;
            let (share, Estimate { value, low, high }) =
                (self.stage.share_of_use(tried.side, &tried.change.key, &tally), tried.together);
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

/// The size of the fault in a tactic that has this share of its side's choices.
pub(super) fn deadness(share: f64) -> f64 {
    DEAD_USE / share.max(f64::EPSILON)
}

fn spotlight(side: usize, speaker: &Speaker, tally: &Tally) -> Fault {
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
pub(super) fn rulings(stage: &Stage, rulings: &Trials) -> Vec<Fault> {
    let of_one_key = stage.levers.rulings.chunk_by(|a, b| a.change.key == b.change.key);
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
