//! Asking a question, and what the page shows and saves of the answer.

use crate::draft::{Draft, TextFile};
use crate::host;
use retort_engine::driver::{Amount, DEFAULT_SEED, Driver};
use retort_engine::findings::{Block, Section};
use retort_engine::stats::figure;
use retort_language::keys::Setting;
use retort_language::{Error, Result, limits};
use retort_play::Scenario;
use retort_play::bench::Bench;
use retort_present::words;
use retort_questions::compare::{Compared, MARGIN};
use retort_questions::{Answer, Found, Question};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;

/// As the command's `--play`, `--duels` and `--seed`.
#[derive(Deserialize, JsonSchema)]
pub struct Options {
    play: Option<String>,
    duels: Option<u64>,
    seed: Option<u64>,
}

#[derive(Deserialize, JsonSchema)]
pub struct Asking {
    draft: Draft,
    options: Options,
    question: Question,
    /// The first answer is then sent ahead, and the call gives both.
    #[serde(default)]
    with_second_opinion: bool,
}

#[derive(Deserialize, JsonSchema)]
pub struct Pinning {
    draft: Draft,
    pinned: Draft,
    options: Options,
}

#[derive(Default, Serialize, JsonSchema)]
pub struct Reply {
    /// Without their data, which is in `files`.
    sections: Vec<Section>,
    /// The second opinion, and whatever else comes last.
    closing: Vec<Section>,
    files: Vec<TextFile>,
    /// Whole HTML pages, which are shown in place of the sections.
    pages: Vec<TextFile>,
    score: Option<Score>,
    proposal: Vec<Setting>,
}

#[derive(Serialize, JsonSchema)]
struct Score {
    sides: Vec<SideScore>,
    /// The share that no side won.
    nobody: f64,
    sentence: String,
    /// The duels worth replaying, by what they are and their index.
    notable: Vec<(String, u64)>,
}

#[derive(Serialize, JsonSchema)]
struct SideScore {
    name: String,
    share: f64,
    rate: String,
    interval: String,
}

#[derive(Serialize, JsonSchema)]
pub struct Difference {
    points: String,
    interval: String,
}

impl Options {
    fn scenario(&self, draft: &Draft) -> Result<Scenario> {
        let scenario = draft.scenario()?;
        let seated = self.play.as_ref().map(|policy| retort_questions::seat_all(&scenario, policy, &[]));
        Ok(seated.unwrap_or(Ok(scenario))?.as_base())
    }

    fn driver(&self) -> Driver {
        host::driver(self.seed.unwrap_or(DEFAULT_SEED))
    }

    fn amount(&self) -> Result<Option<Amount>> {
        if self.duels.is_some_and(|duels| !(1..=limits::DUELS).contains(&duels)) {
            return Err(Error::bad_input(format!("the count must be from 1 to {}", figure::count(limits::DUELS))));
        }
        Ok(self.duels.map(Amount::Duels))
    }
}

pub fn ask(Asking { draft, options, question, with_second_opinion }: Asking) -> Result<Reply> {
    let (scenario, driver) = (options.scenario(&draft)?, options.driver());
    let answer = retort_questions::ask(&question, &scenario, &driver, options.amount()?)?;
    #[cfg(feature = "whole")]
    if let Some((pages, files)) = crate::press::pages(&answer, options.seed.unwrap_or(DEFAULT_SEED))? {
        return Ok(Reply { pages, files, ..Reply::default() });
    }
    let mut sections = words::opening(&answer);
    let files = take_data(&mut sections)?;
    let mut reply =
        Reply { sections, files, score: score(&answer), proposal: proposal(&answer.found), ..Reply::default() };
    let mut second = None;
    if with_second_opinion {
        host::tell(&json!({ "ahead": reply }).to_string());
        second = retort_questions::second_opinion(&scenario, &answer, &driver)?;
    }
    reply.closing = words::closing(&answer, second.as_ref());
    reply.files.extend(take_data(&mut reply.closing)?);
    Ok(reply)
}

/// Takes out the data tables, as the very CSV files that the command writes.
fn take_data(sections: &mut [Section]) -> Result<Vec<TextFile>> {
    let mut files = Vec::new();
    for section in sections {
        for block in std::mem::take(&mut section.blocks) {
            let Block::Data(table) = block else {
                section.blocks.push(block);
                continue;
            };
            let text = String::from_utf8_lossy(&retort_present::csv::render(&table)?).into();
            files.push(TextFile { name: format!("{}.csv", table.name), text });
        }
    }
    Ok(files)
}

/// The setting that tuning came to.
fn proposal(found: &Found) -> Vec<Setting> {
    match found {
        Found::Tune(tuned) if tuned.levels.len() == 1 => tuned.swept.grid.settings(tuned.levels[0].nearest.cell),
        _ => Vec::new(),
    }
}

fn score(Answer { outline, found, .. }: &Answer) -> Option<Score> {
    let Found::Run(ran) = found else { return None };
    let sides = outline.sides.iter().zip(&ran.sides).map(|(side, run)| {
        let rate = run.summary.rate;
        SideScore {
            name: side.name.clone(),
            share: rate.value,
            rate: figure::rate(rate),
            interval: figure::interval(rate),
        }
    });
    let unwon = ran.duels - ran.sides.iter().map(|side| side.summary.wins).sum::<u64>();
    let rest = if unwon > 0 && ran.sides.len() > 1 {
        format!(" Nobody wins {}.", figure::percent_of(unwon, ran.duels))
    } else {
        String::new()
    };
    let (count, contest, mean, step) = (figure::count(ran.duels), &outline.contest, ran.length.mean, &outline.step);
    Some(Score {
        sides: sides.collect(),
        nobody: unwon as f64 / ran.duels as f64,
        sentence: format!("{count} {contest}s, of {mean:.1} {step}s on average.{rest}"),
        notable: ran.notable.iter().map(|it| (it.label.into(), it.duel)).collect(),
    })
}

/// Each side's gain over the pinned version, on the same dice.
pub fn against_pinned(Pinning { draft, pinned, options }: Pinning) -> Result<Vec<Difference>> {
    let (base, variant) = (options.scenario(&pinned)?, options.scenario(&draft)?);
    let (before, after) = (base.matchup()?, variant.matchup()?);
    let usual = retort_questions::usual_amount(before.outline().has_expert() || after.outline().has_expert());
    let bench = Bench::new(base, options.driver(), options.amount()?.unwrap_or(usual));
    let compared = Compared::play(&bench, &before, &after, &[], MARGIN)?;
    let moved = compared.sides.iter().map(|side| side.difference);
    Ok(moved.map(|it| Difference { points: figure::points(it), interval: figure::points_interval(it) }).collect())
}

/// The values that `--vary` would take this for.
pub fn values(range: String) -> Result<Vec<String>> {
    retort_questions::grid::values(&range)
}
