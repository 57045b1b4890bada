//! The options that commands share, and how values are read.

use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use retort_engine::block::Engine;
use retort_engine::driver::Amount;
use retort_language::keys::{Name, Setting};
use retort_language::{Result, limits};
use retort_play::solve::{Goal, Limits};
use retort_play::{Scenario, System};
use retort_questions::{FamilyEntry, coaching::Strength, grid};
use rust_decimal::Decimal;
use rust_decimal::prelude::ToPrimitive;
use std::path::PathBuf;

/// The rule systems that scenarios may name.
pub(super) type Systems<'a> = &'a [&'static dyn System];

/// Which scenario.
#[derive(Args, Default)]
pub(super) struct Input {
    /// A scenario file, or a built-in scenario's name (see `retort scenarios`)
    pub scenario: PathBuf,
    /// Change one key of the scenario, as in --set sides.lem.bonus=2; may be repeated
    #[arg(long, value_name = "PATH=VALUE")]
    pub set: Vec<String>,
    /// Give every side this policy, such as skilled; a --set of a side's policy wins over it
    #[arg(long, value_name = "POLICY")]
    pub play: Option<String>,
    /// Give `measured`, which is a quick script, to each side that names no policy; a report leaves out its skilled parts
    #[arg(long)]
    pub no_skilled: bool,
}

/// How to play it, and where the answer goes.
#[derive(Args, Default)]
pub(super) struct Options {
    #[command(flatten)]
    pub input: Input,
    /// How many duels to play: 2000000, 2_000_000, 2e6 or 2M
    #[arg(long, value_name = "N", value_parser = duels, allow_negative_numbers = true)]
    pub duels: Option<u64>,
    /// Play until every 95% interval is within this many points either way
    #[arg(long, value_name = "POINTS", value_parser = points, conflicts_with = "duels", allow_negative_numbers = true)]
    pub precision: Option<f64>,
    /// The same seed gives the same dice [default: 1]
    #[arg(long, value_name = "S")]
    pub seed: Option<u64>,
    /// How many threads play [default: one for each core]
    #[arg(long, value_name = "T", value_parser = clap::value_parser!(u16).range(1..=limits::THREADS as i64))]
    pub threads: Option<u16>,
    /// Which engine plays; all give the same results
    #[arg(long, value_parser = one_of(ENGINES), default_value = "auto")]
    pub engine: Engine,
    /// The folder for the files [default: results/NAME/COMMAND]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Print the answer as JSON, for scripts
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub(super) struct Margin {
    /// Call a difference equal if it is surely within this many points either way [default: 0.5]
    #[arg(long = "margin", value_name = "POINTS", value_parser = points, allow_negative_numbers = true)]
    pub share: Option<f64>,
}

/// How far the solver may go.
#[derive(Args)]
pub(super) struct LimitOptions {
    /// The most states to search; past it, the answer is not exact [default: 12M for solve, else 400k]
    #[arg(long, value_name = "N", value_parser = count)]
    states: Option<u64>,
    /// The most memory to use, in megabytes [default: 2000]
    #[arg(long, value_name = "MB", value_parser = clap::value_parser!(u32).range(limits::MEMORY_MB))]
    memory: Option<u32>,
}

/// An option's values: each one's name, its meaning and its help.
type Choices<T> = &'static [(&'static str, T, &'static str)];

pub(super) const ENGINES: Choices<Engine> = &[
    ("auto", Engine::Auto, "The fastest for this scenario and processor"),
    ("scalar", Engine::Scalar, "One duel at a time"),
    ("avx2", Engine::Avx2, "The fastest without AVX-512"),
];
pub(super) const GOALS: Choices<Goal> = &[
    ("win", Goal::Win, "The best chance of winning"),
    ("grade", Goal::Grade, "The best mean grade, in a system that grades its endings"),
];
pub(super) const STRENGTHS: Choices<Strength> = &[
    ("gentle", Strength::Gentle, "Leaves the players about 12 points more than fair does"),
    ("fair", Strength::Fair, "Leaves them the odds that the scenario expects, or else gives; the default"),
    ("tough", Strength::Tough, "Her whole plan, and at least 8 points fewer than fair"),
];

pub(super) fn one_of<T: Copy + Send + Sync>(choices: Choices<T>) -> impl TypedValueParser<Value = T> {
    let names = PossibleValuesParser::new(choices.iter().map(|(name, _, help)| PossibleValue::new(name).help(help)));
    names.map(move |typed| choices.iter().find(|(name, ..)| *name == typed).expect("clap has checked it").1)
}

impl Input {
    pub fn open(&self, systems: Systems) -> Result<Scenario> {
        self.finish(crate::stores::open(&self.scenario, Some(super::print::aside))?, systems)
    }

    /// The rule system that is named in place of a scenario, if one is.
    pub fn system(&self, systems: Systems) -> Option<&'static dyn System> {
        let name = Name::from(self.scenario.to_string_lossy().as_ref());
        systems.iter().copied().find(|system| name.is(system.name()))
    }

    /// A scenario that has been checked; or, for a rule system's name, one that changes nothing.
    pub fn open_or_system(&self, systems: Systems) -> Result<Scenario> {
        if let Some(system) = self.system(systems).filter(|system| system.file().is_none()) {
            return self.finish(crate::stores::from_toml(&format!("system = {:?}", system.name()))?, systems);
        }
        let scenario = self.open(systems)?;
        scenario.matchup().map(|_| scenario)
    }

    fn finish(&self, scenario: Scenario, systems: Systems) -> Result<Scenario> {
        let (scenario, settings) =
            (systems.iter().copied().fold(scenario, Scenario::with_system), Setting::parse_all(&self.set)?);
        let scenario = match &self.play {
            Some(policy) => retort_questions::seat_all(&scenario, policy, &settings),
            None => scenario.with(&settings),
        }?;
        if self.no_skilled { retort_questions::scripted_by_default(&scenario) } else { Ok(scenario) }
    }
}

impl Options {
    pub fn amount(&self) -> Option<Amount> {
        self.duels.map(Amount::Duels).or(self.precision.map(Amount::Precision))
    }
}

impl LimitOptions {
    pub fn or(&self, usual: Limits) -> Option<Limits> {
        let bytes = self.memory.map_or(usual.bytes, |megabytes| (megabytes as usize).saturating_mul(1_000_000));
        Some(Limits { states: self.states.unwrap_or(usual.states), bytes })
    }
}

/// A count as people write large ones.
pub(super) fn count(text: &str) -> Result<u64, String> {
    // 100.000 is a hundred thousand in one country and a hundred in another.
    let groups: Vec<&str> = text.trim().split(['.', ',', ' ', '\'', '’', '\u{a0}', '\u{202f}']).collect();
    let is_digits = |group: &&str| !group.is_empty() && group.bytes().all(|byte| byte.is_ascii_digit());
    if groups.len() > 1 && groups.iter().all(is_digits) && groups[1..].iter().all(|group| group.len() == 3) {
        let whole = groups.concat();
        if !whole.starts_with('0') && count(&whole).is_ok() {
            return Err(format!("write {whole}, with nothing between the thousands but `_`"));
        }
    }
    let digits =
        text.trim().to_lowercase().replace('_', "").replace('k', "e3").replace('m', "e6").replace(['g', 'b'], "e9");
    let number = digits.parse().or_else(|_| Decimal::from_scientific(&digits)).ok();
    let whole = number.filter(Decimal::is_integer).and_then(|number| number.to_u64());
    let fits = whole.filter(|whole| *whole <= limits::DUELS);
    fits.ok_or_else(|| {
        format!("write a whole number such as 2000000, 2_000_000, 2e6 or 2M; the limit is {}", limits::DUELS)
    })
}

fn duels(text: &str) -> Result<u64, String> {
    count(text).and_then(|duels| if duels > 0 { Ok(duels) } else { Err("play at least one".into()) })
}

/// Points of win rate, as a share.
pub(super) fn points(text: &str) -> Result<f64, &'static str> {
    let points = text.trim().trim_end_matches('%').parse().ok().filter(|points| *points > 0.0 && *points <= 50.0);
    points.map(|points: f64| points / 100.0).ok_or("write points of win rate, above 0 and at most 50, such as 0.1")
}

pub(super) fn face(text: &str) -> Result<i32, &'static str> {
    text.trim().parse().map_err(|_| "write each die's face as a whole number, with commas between")
}

/// Reads `NAME` or `NAME=VALUES`.
pub(super) fn family(text: &str) -> Result<FamilyEntry> {
    Ok(match text.split_once('=') {
        Some((name, values)) => FamilyEntry { name: name.into(), values: grid::values(values)? },
        None => FamilyEntry { name: text.into(), values: Vec::new() },
    })
}

/// Reads `SIDE=50%`.
pub(super) fn target(text: &str) -> Option<(String, f64)> {
    let (side, rate) = text.rsplit_once('=')?;
    let (digits, whole) = rate.trim().strip_suffix('%').map_or((rate, 1), |digits| (digits, 100));
    let rate = (digits.trim().parse::<Decimal>().ok()? / Decimal::from(whole)).as_f64();
    (0.0..=1.0).contains(&rate).then(|| (side.trim().into(), rate))
}

#[cfg(test)]
mod tests;
