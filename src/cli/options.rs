//! The options that commands share.

use super::Systems;
use clap::Args;
use retort_engine::block;
use retort_engine::driver::Amount;
use retort_language::keys::{Name, Setting};
use retort_language::{Result, limits};
use retort_play::Scenario;
use rust_decimal::Decimal;
use rust_decimal::prelude::ToPrimitive;
use std::path::PathBuf;

/// Which scenario.
#[derive(Args)]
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
#[derive(Args)]
pub(super) struct Options {
    #[command(flatten)]
    pub input: Input,

    /// How many duels to play: 2000000, 2_000_000, 2e6 or 2M
    #[arg(long, value_name = "N", value_parser = duels, allow_negative_numbers = true)]
    pub duels: Option<u64>,

    /// Play until every 95% interval is within this many points either way
    #[arg(long, value_name = "POINTS", value_parser = precision, conflicts_with = "duels", allow_negative_numbers = true)]
    pub precision: Option<f64>,

    /// The same seed gives the same dice [default: 1]
    #[arg(long, value_name = "S")]
    pub seed: Option<u64>,

    /// How many threads play [default: one for each core]
    #[arg(long, value_name = "T", value_parser = clap::value_parser!(u16).range(1..=limits::THREADS as i64))]
    pub threads: Option<u16>,

    /// Which engine plays; all give the same results
    #[arg(long, value_enum, default_value_t)]
    pub engine: Engine,

    /// The folder for the files [default: results/NAME/COMMAND]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,

    /// Print the answer as JSON, for scripts
    #[arg(long)]
    pub json: bool,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
pub(super) enum Engine {
    /// The fastest for this scenario and processor
    #[default]
    Auto,
    /// One duel at a time
    Scalar,
    /// The fastest without AVX-512
    Avx2,
}

impl From<Engine> for block::Engine {
    fn from(engine: Engine) -> Self {
        match engine {
            Engine::Auto => Self::Auto,
            Engine::Scalar => Self::Scalar,
            Engine::Avx2 => Self::Avx2,
        }
    }
}

impl Input {
    pub fn open(&self, systems: Systems) -> Result<Scenario> {
        self.finish(crate::stores::open_aloud(&self.scenario, super::print::aside)?, systems)
    }

    /// The same, where a rule system's name may stand for a scenario that changes nothing. Says which it was.
    pub fn open_or_system(&self, systems: Systems) -> Result<(Scenario, bool)> {
        let name = Name::from(self.scenario.to_string_lossy().as_ref());
        match systems.iter().find(|system| name.is(system.name()) && system.file().is_none()) {
            Some(system) => {
                Ok((self.finish(crate::stores::from_toml(&format!("system = {:?}", system.name()))?, systems)?, true))
            }
            None => Ok((self.open(systems)?, false)),
        }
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
        self.duels.map(Amount::Duels).or(self.precision.map(|points| Amount::Precision(points / 100.0)))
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

pub(super) fn precision(text: &str) -> Result<f64, String> {
    let points = text.trim().trim_end_matches('%').parse().ok().filter(|points| *points > 0.0 && *points <= 50.0);
    points.ok_or_else(|| "write points of win rate, above 0 and at most 50, such as 0.1".into())
}

#[cfg(test)]
mod tests;
