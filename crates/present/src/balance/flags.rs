//! What is wrong with a match-up. A flag is raised only if its whole interval is past its threshold.

use super::checks::Checks;
use super::mend::{Gauge, Remedy};
use retort_engine::game::Outcome;
use retort_engine::stats::figure::{self, margin, percent};
use retort_engine::stats::{Estimate, Tally, Z95, wilson, z_for_all};
use retort_language::script::EXPERT;
use retort_play::Measure;
use retort_questions::ablate::{self, DOMINANT_LOSS, DOMINANT_RATIO, Role};
use retort_questions::compare::MARGIN;
use retort_questions::tournament::Entrant;
use retort_questions::trial::Tried;

/// How far a side's share of the wins may be from an even one,
const LOPSIDED: f64 = 0.15;
/// and a lone side's win rate from a half.
const LOPSIDED_ALONE: f64 = 0.3;
pub(super) const OPENING_EDGE: f64 = 0.1;
pub(super) const SILENT: f64 = 0.05;
pub(super) const STALLS: f64 = 0.01;
const RULING: f64 = 0.05;
/// The expert gains some 17 points on the default policy in a plain mirror match, which is no fault of a scenario.
const EXPLOITED: f64 = 0.2;
/// How far a number is turned in looking for a mend.
const TURNS: [i64; 8] = [1, 2, 3, 4, 6, 8, 12, 20];

pub(super) struct Flag {
    pub kind: Kind,
    pub side: Option<usize>,
    /// The tactic, member or ruling, if it is about one.
    pub subject: String,
    pub found: Estimate,
    pub threshold: f64,
    /// What was found, and the threshold, in words.
    pub says: String,
    pub remedy: Remedy,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Lopsided,
    Stall,
    FirstMover,
    Dominant,
    Dead,
    Silent,
    Ruling,
    Exploited,
}

impl Kind {
    /// Its word in `flags.csv`, and its title.
    pub fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Lopsided => ("lopsided", "A lopsided match"),
            Self::Stall => ("stall", "Stalls"),
            Self::FirstMover => ("first-mover", "A first-mover edge"),
            Self::Dominant => ("dominant", "A dominant tactic"),
            Self::Dead => ("dead", "A dead tactic"),
            Self::Silent => ("silent", "A member who never speaks"),
            Self::Ruling => ("ruling", "The result turns on a ruling"),
            Self::Exploited => ("exploited", "A script that expert play exploits"),
        }
    }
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
        let decided = if sides == 1 { tally.duels() } else { (0..sides).map(|side| tally.wins(side)).sum() };
        let away = |side: &usize| match sides {
            2 => tally.wins(1 - side),
            _ => (tally.wins(*side) * sides as u64).abs_diff(decided),
        };
        let side = (0..sides).rev().max_by_key(away).unwrap_or(0);
        let share = wilson(tally.wins(side), decided, z_for_all(if sides > 2 { sides } else { 1 }));
        Self {
            side,
            share,
            even: 1.0 / sides.max(2) as f64,
            allowed: if sides == 1 { LOPSIDED_ALONE } else { LOPSIDED },
        }
    }
}

pub(super) fn raised(checks: &Checks) -> Vec<Flag> {
    let mut flags = Vec::from_iter([lopsided(checks), stall(checks), first_mover(checks)].into_iter().flatten());
    flags.extend(checks.ablation.tried.iter().filter_map(|tried| tactic(checks, tried)));
    flags.extend(silent(checks));
    flags.extend(rulings(checks));
    flags.extend(checks.expert.tried.iter().filter_map(|tried| exploited(checks, tried)));
    flags.sort_by_key(|flag| flag.kind as u8);
    flags
}

/// How far from 0 a difference surely is.
fn sure_size(tried: &Tried) -> f64 {
    tried.together.low.max(-tried.together.high)
}

/// "3.2 points", whichever way.
fn size(tried: &Tried) -> String {
    format!("{} points", figure::points(tried.difference).trim_start_matches(['+', '-']))
}

fn of_change(kind: Kind, tried: &Tried, threshold: f64, says: String, remedy: Remedy) -> Flag {
    Flag {
        kind,
        side: Some(tried.side),
        subject: tried.change.key.clone(),
        found: tried.together,
        threshold,
        says,
        remedy,
    }
}

/// A scenario that says who should win is held to that instead.
fn lopsided(checks: &Checks) -> Option<Flag> {
    let sides = checks.outline().sides.len();
    let Tilt { side, share, even, allowed } = Tilt::of(&checks.tally, sides);
    let is_meant = checks.matchup.expectations.iter().any(|it| matches!(it.measure, Measure::Wins(_)));
    if is_meant || (share.low - even).max(even - share.high) < allowed {
        return None;
    }
    let way = if share.value < even { 1 } else { -1 };
    let bonuses = (1..=12).chain([14, 16, 20, 25, 30, 40, 60, 100]);
    let tries = checks.levers.sides.get(side).map(|own| bonuses.map(|by| vec![own.bonus.by(way * by)]).collect());
    let (contest, won) = (checks.outline().contest, if sides == 1 { "" } else { " that anyone wins" });
    let says = format!(
        "{} takes {} of the {contest}s{won}. The threshold is {} from {}.",
        checks.name(side),
        figure::rate(share),
        margin(allowed),
        percent(even, 0)
    );
    let remedy = Remedy::Search(Gauge::Tilt(side), tries.unwrap_or_default());
    Some(Flag {
        kind: Kind::Lopsided,
        side: Some(side),
        subject: String::new(),
        found: share,
        threshold: allowed,
        says,
        remedy,
    })
}

fn stall(checks: &Checks) -> Option<Flag> {
    let found = wilson(checks.tally.ended_in(Outcome::Unfinished), checks.tally.duels(), Z95);
    let (contest, singly) = (checks.outline().contest, &checks.levers.against_stalls);
    (found.low >= STALLS).then(|| Flag {
        kind: Kind::Stall,
        side: None,
        subject: String::new(),
        found,
        threshold: STALLS,
        says: format!("{} of {contest}s never finish. The threshold is {}.", figure::rate(found), percent(STALLS, 0)),
        remedy: Remedy::Search(Gauge::Unfinished, singly.clone()),
    })
}

fn first_mover(checks: &Checks) -> Option<Flag> {
    let largest = checks.opening.tried.iter().max_by(|a, b| sure_size(a).total_cmp(&sure_size(b)));
    let tried = largest.filter(|tried| sure_size(tried) >= OPENING_EDGE)?;
    let verb = if tried.difference.value > 0.0 { "gives" } else { "costs" };
    let (name, threshold) = (checks.name(tried.side), margin(OPENING_EDGE));
    let says = format!("Opening first {verb} {name} {}. The threshold is {threshold} either way.", size(tried));
    // The longer it lasts, the less its first move matters.
    let start = |side| checks.tally.curve(side).next().map_or(1, |start| start.mean() as i64);
    let own = || checks.levers.sides.iter().enumerate();
    let longer =
        [1, 2, 4, 9].map(|times| own().map(|(side, own)| own.standing.by(times * start(side) / own.pools)).collect());
    let tries = [&checks.levers.against_opening[..], &longer].concat();
    Some(of_change(Kind::FirstMover, tried, OPENING_EDGE, says, Remedy::Search(Gauge::Opening(tried.side), tries)))
}

fn tactic(checks: &Checks, tried: &Tried) -> Option<Flag> {
    let Checks { ablation, levers, .. } = checks;
    let dials = Some(ablate::strength(levers, tried)).filter(|dials| !dials.is_empty())?;
    let turned = |way: i64| TURNS.map(|by| dials.iter().map(|dial| dial.by(way * by)).collect()).to_vec();
    let (name, label, own) = (checks.name(tried.side), &tried.change.label, (tried.side, tried.change.clone()));
    let dead = |found: String| {
        let says = format!("{found}. The threshold is a loss of less than {}.", margin(MARGIN));
        of_change(Kind::Dead, tried, MARGIN, says, Remedy::Search(Gauge::Dead(own.clone()), turned(1)))
    };
    match ablate::role(ablation, levers, tried, MARGIN) {
        Role::Dominant => {
            let says = format!(
                "Without {label}, {name} loses {}. The threshold is {}, and {DOMINANT_RATIO} times the loss without any other.",
                size(tried),
                margin(DOMINANT_LOSS)
            );
            let rivals = ablate::rivals(ablation, levers, tried).into_iter().map(|it| (it.side, it.change.clone()));
            let gauge = Gauge::Dominant([own.clone()].into_iter().chain(rivals).collect());
            Some(of_change(Kind::Dominant, tried, DOMINANT_LOSS, says, Remedy::Search(gauge, turned(-1))))
        }
        Role::Dead => Some(dead(format!("{name} does about as well without {label}"))),
        Role::Harmful => Some(dead(format!("{name} does {} better without {label}", size(tried)))),
        Role::Useful | Role::Unresolved => None,
    }
}

fn silent(checks: &Checks) -> impl Iterator<Item = Flag> {
    let sides = checks.levers.sides.iter().enumerate();
    sides.flat_map(|(side, own)| own.speakers.iter().map(move |it| (side, it))).filter_map(|(side, speaker)| {
        let found = wilson(speaker.voice.duels(&checks.tally), checks.tally.duels(), Z95);
        let (share, contest, threshold) = (figure::rate(found), checks.outline().contest, percent(SILENT, 0));
        (found.high < SILENT).then(|| Flag {
            kind: Kind::Silent,
            side: Some(side),
            subject: speaker.name.clone(),
            found,
            threshold: SILENT,
            says: format!(
                "In {}, {} has a turn in {share} of {contest}s. The threshold is {threshold}.",
                checks.name(side),
                speaker.name
            ),
            remedy: Remedy::Search(Gauge::Speaks(speaker.voice), speaker.mends.clone()),
        })
    })
}

/// A ruling that the scenario states is the designer's own, and is not flagged.
fn rulings(checks: &Checks) -> Vec<Flag> {
    let of_one_key = checks.levers.rulings.chunk_by(|a, b| a.change.key == b.change.key);
    let flags = of_one_key.filter_map(|readings| {
        let tried = checks.rulings.tried.iter().filter(|tried| tried.change.key == readings[0].change.key);
        let tried = tried.max_by(|a, b| sure_size(a).total_cmp(&sure_size(b))).filter(|it| sure_size(it) >= RULING)?;
        let (name, points, threshold) = (checks.name(tried.side), figure::points(tried.difference), margin(RULING));
        let says = format!(
            "The sources leave this open, and with {}, {name}'s win rate moves by {points} points. The threshold is {threshold}.",
            tried.change.label
        );
        let remedy = Remedy::Known("Settle it in the scenario, that way or as it is now", vec![readings[0].unstated.clone()?]);
        Some(of_change(Kind::Ruling, tried, RULING, says, remedy))
    });
    flags.collect()
}

fn exploited(checks: &Checks, tried: &Tried) -> Option<Flag> {
    let (side, threshold) = (&checks.outline().sides[tried.side], margin(EXPLOITED));
    let says = format!(
        "{} wins {} more with `{EXPERT}` than with `{}`. The threshold is {threshold}.",
        side.name,
        size(tried),
        side.policy
    );
    let settings = Entrant::named(EXPERT).seated(checks.outline(), tried.side);
    let remedy = Remedy::Known("To balance for a player who finds that out, use", settings);
    (tried.together.low >= EXPLOITED).then(|| of_change(Kind::Exploited, tried, EXPLOITED, says, remedy))
}
