//! What the page shows of an answer, and the live figures.

use crate::draft::{Draft, TextFile};
use crate::{host, training};
use retort_engine::driver::{Amount, DEFAULT_SEED, Driver};
use retort_engine::game::Outline;
use retort_engine::stats::figure;
use retort_findings::{Block, Section};
use retort_language::english::plural;
use retort_language::{Error, Result, limits};
use retort_play::Scenario;
use retort_play::experiment::Experiment;
use retort_present::words;
use retort_questions::cells::{SideSummary, Summary};
use retort_questions::compare::{Compared, MARGIN};
use retort_questions::run::Ran;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

const LEARNERS_PREVIEW: Amount = Amount::AtMost(200);

/// As the command's `--play`, `--duels` and `--seed`.
#[derive(Deserialize, JsonSchema)]
pub struct Options {
    play: Option<String>,
    duels: Option<u64>,
    seed: Option<u64>,
}

#[derive(Deserialize, JsonSchema)]
pub struct PreviewRequest {
    draft: Draft,
    options: Options,
}

#[derive(Deserialize, JsonSchema)]
pub struct PinnedRequest {
    draft: Draft,
    pinned: Draft,
    options: Options,
}

#[derive(Default, Serialize, JsonSchema)]
pub struct Reply {
    /// Without their data, which is in `files`.
    pub sections: Vec<Section>,
    /// Who played, and what that means for the figures. It may be empty.
    pub players: String,
    pub files: Vec<TextFile>,
    /// Whole HTML pages, for printing.
    pub pages: Vec<TextFile>,
    pub score: Option<Score>,
}

#[derive(Serialize, JsonSchema)]
pub struct Score {
    sides: Vec<SideScore>,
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
    pub fn scenario(&self, draft: &Draft) -> Result<Scenario> {
        let scenario = draft.scenario()?;
        let seated = self.play.as_ref().map(|policy| retort_questions::seat_all(&scenario, policy, &[]));
        seated.unwrap_or(Ok(scenario))
    }

    pub fn driver(&self) -> Driver {
        host::driver(self.seed())
    }

    pub fn seed(&self) -> u64 {
        self.seed.unwrap_or(DEFAULT_SEED)
    }

    pub fn amount(&self) -> Result<Option<Amount>> {
        if self.duels.is_some_and(|duels| !(1..=limits::DUELS).contains(&duels)) {
            return Err(Error::bad_input(format!("the count must be from 1 to {}", figure::count(limits::DUELS))));
        }
        Ok(self.duels.map(Amount::Duels))
    }
}

/// A run alone, without what a whole answer goes on to check. It leaves the other questions out of the first download.
/// Learners are slow to play, so of them it gives only the score, from a few duels with their luck taken off.
pub fn preview(PreviewRequest { draft, options }: PreviewRequest) -> Result<Reply> {
    let matchup = training::as_variant(options.scenario(&draft)?)?.matchup()?;
    let (outline, driver) = (matchup.outline(), Driver { is_rough: true, ..options.driver() });
    if outline.has_learners() {
        let summary = Summary::of(outline, &driver.light().tally(&matchup, LEARNERS_PREVIEW)?);
        let sentence = "A first estimate, from players who have learnt only briefly.".into();
        let score = Some(Score { sentence, ..Score::of(outline, summary.0.iter()) });
        return Ok(Reply { score, ..Reply::default() });
    }
    let ran = Ran::of(&matchup, &driver.tally(&matchup, options.amount()?.unwrap_or(Amount::USUAL))?);
    let mut sections = words::run::sections(outline, &ran);
    for section in &mut sections {
        section.blocks.retain(|block| !matches!(block, Block::Data(_) | Block::CommandLine(_)));
    }
    Ok(Reply { sections, score: Some(score(outline, &ran)), ..Reply::default() })
}

impl Score {
    fn of<'a>(outline: &Outline, summaries: impl Iterator<Item = &'a SideSummary>) -> Self {
        let sides =
            Vec::from_iter(outline.sides.iter().zip(summaries).map(|(side, &SideSummary { rate, .. })| SideScore {
                name: side.name.clone(),
                share: rate.value,
                rate: figure::rate(rate),
                interval: figure::interval(rate),
            }));
        Self { sides, sentence: String::new(), notable: Vec::new() }
    }
}

pub fn score(outline: &Outline, ran: &Ran) -> Score {
    let unwon = ran.duels - ran.sides.iter().map(|side| side.summary.wins).sum::<u64>();
    let rest = if unwon > 0 && ran.sides.len() > 1 {
        format!(" Nobody wins {}.", figure::percent_of(unwon, ran.duels))
    } else {
        String::new()
    };
    let (count, contest, mean, step) = (figure::count(ran.duels), &outline.contest, ran.length.mean, &outline.step);
    Score {
        sentence: format!("{count} {}, of {mean:.1} {} on average.{rest}", plural(contest), plural(step)),
        notable: ran.notable.iter().map(|it| (it.label.into(), it.duel)).collect(),
        ..Score::of(outline, ran.sides.iter().map(|side| &side.summary))
    }
}

/// Each side's gain over the pinned version, on the same dice.
pub fn against_pinned(PinnedRequest { draft, pinned, options }: PinnedRequest) -> Result<Vec<Difference>> {
    let base = training::as_base(options.scenario(&pinned)?)?;
    let variant = options.scenario(&draft)?.as_variant_of(&base);
    let (before, after) = (base.matchup()?, variant.matchup()?);
    let experiment = Experiment::new(base, options.driver(), options.amount()?.unwrap_or(Amount::USUAL));
    let compared = Compared::play(&experiment, &before, &after, &[], MARGIN)?;
    let moved = compared.sides.iter().map(|side| side.difference);
    Ok(moved.map(|it| Difference { points: figure::points(it), interval: figure::points_interval(it) }).collect())
}
