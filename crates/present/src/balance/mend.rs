//! Finding a change that clears a flag. It is searched for, and then measured again on fresh dice.

use super::flags::{OPENING_EDGE, SILENT, STALLS, Tilt};
use retort_engine::game::Outcome;
use retort_engine::stats::figure::{self, percent};
use retort_language::Result;
use retort_language::keys::Setting;
use retort_play::bench::Bench;
use retort_play::levers::Voice;
use retort_questions::ablate::{DOMINANT_LOSS, DOMINANT_RATIO};
use retort_questions::compare::MARGIN;
use retort_questions::trial::{Trial, Trials};
use retort_questions::worth;

/// The search stops at a change that brings a fault down to this part of its threshold.
const CLEAR: f64 = 0.5;
/// It plays a quarter of a variant's duels, but no fewer than these.
const LEAST_DUELS: u64 = 10_000;

pub(super) enum Remedy {
    /// Changes to try, the gentlest first, and what they should move.
    Search(Gauge, Vec<Vec<Setting>>),
    /// The words that lead up to some settings, and those.
    Known(&'static str, Vec<Setting>),
}

pub(super) enum Gauge {
    Tilt(usize),
    Unfinished,
    Opening(usize),
    /// Denying the tactic, and then each of its rivals.
    Dominant(Vec<Trial>),
    Dead(Trial),
    Speaks(Voice),
}

pub(super) struct Mend {
    /// The words that lead up to the settings.
    pub says: String,
    /// There are none if nothing could be tried.
    pub settings: Vec<Setting>,
    pub clears: bool,
}

impl Remedy {
    pub fn find(&self, bench: &Bench) -> Result<Mend> {
        let (gauge, tries) = match self {
            Self::Known(says, settings) => {
                return Ok(Mend { says: format!("{says}:"), settings: settings.clone(), clears: true });
            }
            Self::Search(gauge, tries) => (gauge, tries),
        };
        let duels = bench.amount.most_needed();
        let (quick, mut tried) = (bench.of((duels / 4).max(duels.min(LEAST_DUELS))), Vec::new());
        for settings in tries.iter().filter(|settings| bench.load(settings).is_ok()) {
            let (fault, _) = gauge.read(&quick.with(settings)?)?;
            tried.push((fault, settings));
            if fault <= CLEAR {
                break;
            }
        }
        let Some((_, settings)) = tried.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)) else {
            return Ok(Mend { says: "No change is known that mends it.".into(), settings: Vec::new(), clears: false });
        };
        let (fault, found) = gauge.read(&bench.fresh().with(settings)?)?;
        let lead = if fault < 1.0 { "This mends it" } else { "Nothing that was tried mends it; this comes nearest" };
        Ok(Mend { says: format!("{lead} (on fresh dice, {found}):"), settings: settings.clone(), clears: fault < 1.0 })
    }
}

impl Gauge {
    /// The fault as a multiple of its threshold, and what was found in words.
    fn read(&self, bench: &Bench) -> Result<(f64, String)> {
        let matchup = bench.load(&[])?;
        let outline = matchup.outline();
        let tally = || {
            bench.plan(1);
            bench.tally(&matchup)
        };
        let changes = |trials: Vec<Trial>| -> Result<(Vec<f64>, String)> {
            let tried = Trials::play(bench, trials)?.tried;
            let first = tried.first().map_or("0".into(), |tried| figure::points(tried.difference));
            Ok((tried.iter().map(|tried| tried.difference.value).chain([0.0]).collect(), first))
        };
        Ok(match self {
            Self::Tilt(side) => {
                let tally = tally()?;
                let Tilt { share, even, allowed, .. } = Tilt::of(&tally, outline.sides.len());
                let found = format!("{} then wins {}", outline.sides[*side].name, figure::rate(tally.win_rate(*side)));
                ((share.value - even).abs() / allowed, found)
            }
            Self::Unfinished => {
                let tally = tally()?;
                let share = tally.ended_in(Outcome::Unfinished) as f64 / tally.duels() as f64;
                (share / STALLS, format!("{} are then unfinished", percent(share, 1)))
            }
            Self::Opening(side) => {
                let (gains, points) = changes(vec![(*side, worth::opening(outline, *side))])?;
                // Opening is worth nothing where nobody wins, and that is no mend.
                let (stalls, _) = Self::Unfinished.read(bench)?;
                ((gains[0].abs() / OPENING_EDGE).max(stalls), format!("opening is then worth {points} points"))
            }
            Self::Dominant(trials) => {
                let (gains, points) = changes(trials.clone())?;
                let threshold = gains[1..].iter().map(|gain| -gain * DOMINANT_RATIO).fold(DOMINANT_LOSS, f64::max);
                (-gains[0] / threshold, format!("going without it then moves that win rate by {points} points"))
            }
            Self::Dead(trial) => {
                let (gains, points) = changes(vec![trial.clone()])?;
                (
                    MARGIN / (-gains[0]).max(f64::EPSILON),
                    format!("going without it then moves that win rate by {points} points"),
                )
            }
            Self::Speaks(voice) => {
                let tally = tally()?;
                let share = voice.duels(&tally) as f64 / tally.duels() as f64;
                (SILENT / share.max(f64::EPSILON), format!("that becomes {}", percent(share, 0)))
            }
        })
    }
}
