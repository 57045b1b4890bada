//! Asking any question.

use crate::answer::{Options, Reply, score};
use crate::dial::{self, Dial};
use crate::draft::{Draft, TextFile};
use crate::{learnt, press};
use retort_engine::driver::Amount;
use retort_engine::game::Outline;
use retort_findings::{Block, Section};
use retort_language::{Error, Result};
use retort_play::Scenario;
use retort_play::experiment::Experiment;
use retort_play::levers::{setting, word};
use retort_play::solve::Limits;
use retort_present::words;
use retort_questions::cells::{Summary, summaries};
use retort_questions::grid::{Grid, Varied};
use retort_questions::plan::Planned;
use retort_questions::{Found, Question};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};
use std::num::NonZero;

/// A question has one thread here, and many variants to play.
const EACH_VARIANT: Amount = Amount::AtMost(100_000);

/// A phone's tab has far less memory than the command may take.
const SOLVING: Limits = Limits { states: 3_000_000, bytes: 500_000_000 };

#[derive(Deserialize, JsonSchema)]
pub struct Asking {
    draft: Draft,
    options: Options,
    question: Question,
    /// What a sweep or a tune varies.
    #[serde(default)]
    dials: Vec<Dial>,
    /// What each worker's call of `cells` gave, in order.
    #[serde(default)]
    #[schemars(with = "Vec<Vec<Value>>")]
    parts: Vec<Vec<Summary>>,
}

#[derive(Deserialize, JsonSchema)]
pub struct Sharing {
    asking: Asking,
    part: usize,
    parts: NonZero<usize>,
}

impl Asking {
    /// Its scenario and what it varies, which this also writes into the question.
    fn settle(&mut self) -> Result<(Scenario, Vec<Varied>)> {
        let Self { draft, options, question, dials, .. } = self;
        let scenario = dial::with_variables(learnt::as_base(options.scenario(draft)?)?, dials)?;
        let (vary, target) = match question {
            Question::Sweep { vary, .. } => (vary, None),
            Question::Tune { vary, side, rate, .. } => (vary, Some((side.as_str(), *rate))),
            _ => (&mut Vec::new(), None),
        };
        *vary = dial::varied(dials, &scenario, options, target)?;
        Ok((scenario, vary.clone()))
    }
}

/// One worker's part of a sweep's or a tune's cells: the workers take them in turn.
pub fn cells(Sharing { mut asking, part, parts }: Sharing) -> Result<Vec<Value>> {
    let ((scenario, varied), options) = (asking.settle()?, asking.options);
    let own = Grid::new(varied.clone())?.all_settings().into_iter().skip(part).step_by(parts.get()).collect();
    let experiment = Experiment::new(scenario, options.driver(), options.amount()?.unwrap_or(EACH_VARIANT));
    let played = summaries(&experiment, own).map_err(|error| in_words(&error, &varied).unwrap_or(error))?;
    Ok(played.iter().map(|cell| json!(cell)).collect())
}

pub fn ask(mut asking: Asking) -> Result<Reply> {
    let (scenario, _) = asking.settle()?;
    let Asking { options, mut question, dials, parts, .. } = asking;
    if let Question::Solve { limits, .. } = &mut question {
        *limits = Some(SOLVING);
    }
    let has_own_count = matches!(question, Question::Run | Question::Report(_) | Question::Advise { .. });
    let amount = options.amount()?.or((!has_own_count).then_some(EACH_VARIANT));
    let cell = |place: usize| parts.get(place.checked_rem(parts.len())?)?.get(place / parts.len()).cloned();
    let cells = Some((0..).map_while(cell).collect());
    let answer = retort_questions::ask_with_cells(&question, &scenario, &options.driver(), amount, cells)?;
    let mut sections = words::findings(&answer).sections;
    let players = words::players::section(&answer).and_then(|_| sections.pop());
    for block in sections.iter_mut().flat_map(|section| &mut section.blocks) {
        if let Block::Change { settings, .. } = block {
            *block = dial::change(&answer.outline, &dials, settings);
        }
    }
    if let Found::Plan(planned) = &answer.found {
        sections[0].blocks.insert(1, following(&answer.outline, planned)?);
    }
    let files = take_data(&mut sections)?;
    if let Some((pages, files)) = press::pages(&answer, options.seed())? {
        return Ok(Reply { sections, pages, files, ..Reply::default() });
    }
    let score = if let Found::Run(ran) = &answer.found { Some(score(&answer.outline, ran)) } else { None };
    Ok(Reply { sections, players, files, score, ..Reply::default() })
}

/// The command writes a plan to a file, for pasting. Here it is a change like any other.
fn following(outline: &Outline, Planned { plan, name, toml, .. }: &Planned) -> Result<Block> {
    let written: toml::Table = toml.parse().map_err(|_| Error::failure("the plan's script cannot be read"))?;
    let side = &outline.sides[plan.side];
    let script = setting(&["policies", name], &written["policies"][name.as_str()]);
    let settings = vec![script, setting(&["sides", &side.key, "policy"], word(name))];
    Ok(Block::Change { settings, says: format!("{} follows this plan", side.name) })
}

/// A refusal of one cell, with labels in place of its keys.
fn in_words(error: &Error, varied: &[Varied]) -> Option<Error> {
    let reword = |text: String, it: &Varied| text.replace(&format!("{}=", it.key()), &format!("{} at ", it.name()));
    let message = varied.iter().fold(error.message().to_owned(), reword);
    let reworded = Some(Error::bad_input(&message)).filter(|_| message != error.message())?;
    Some(error.help_and_place().0.into_iter().fold(reworded, Error::help))
}

/// Takes out what is for the command line, and gives the data tables as the very CSV files that the command writes.
fn take_data(sections: &mut [Section]) -> Result<Vec<TextFile>> {
    let mut files = Vec::new();
    for section in sections {
        section.blocks.retain(|block| !matches!(block, Block::CommandLine(_)));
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
