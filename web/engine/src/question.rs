//! Asking any question, and the pictures of its charts.

use crate::draft::{Draft, TextFile};
use crate::live::{Options, Reply, score};
use crate::parameter::{self, Parameter};
use crate::training;
use retort_engine::driver::Amount;
use retort_engine::game::Outline;
use retort_findings::{Block, Chart, Findings, Section};
use retort_language::{Error, Result};
use retort_play::levers::{setting, word};
use retort_play::solve::Limits;
use retort_present::words;
use retort_questions::grid::Varied;
use retort_questions::plan::Planned;
use retort_questions::{Found, Question};
use schemars::JsonSchema;
use serde::Deserialize;

/// The page is slower than the command, and a question has many variants to play.
const EACH_VARIANT: Amount = Amount::AtMost(100_000);

/// A phone's tab has far less memory than the command may take.
const SOLVING: Limits = Limits { states: 3_000_000, bytes: 500_000_000 };

#[derive(Deserialize, JsonSchema)]
pub struct AskRequest {
    draft: Draft,
    options: Options,
    question: Question,
    /// What a sweep or a tune varies.
    #[serde(default)]
    parameters: Vec<Parameter>,
}

#[derive(Deserialize, JsonSchema)]
pub struct PictureRequest {
    chart: Chart,
    /// `svg` or `png`.
    ending: String,
}

pub fn ask(AskRequest { draft, options, mut question, parameters }: AskRequest) -> Result<Reply> {
    let scenario = parameter::with_variables(training::as_base(options.scenario(&draft)?)?, &parameters)?;
    let target = if let Question::Tune { side, rate, .. } = &question { Some((side.as_str(), *rate)) } else { None };
    let varied = parameter::varied(&parameters, &scenario, &options, target)?;
    match &mut question {
        Question::Sweep { vary, .. } | Question::Tune { vary, .. } => vary.clone_from(&varied),
        Question::Solve { limits, .. } => *limits = Some(SOLVING),
        _ => {}
    }
    let has_own_count = matches!(question, Question::Run | Question::Report(_) | Question::Advise { .. });
    let amount = options.amount()?.or((!has_own_count).then_some(EACH_VARIANT));
    let answer = retort_questions::ask(&question, &scenario, &options.driver(), amount)
        .map_err(|error| in_words(&error, &varied).unwrap_or(error))?;
    let mut sections = words::findings(&answer).sections;
    let players = words::players::section(&answer).and_then(|_| sections.pop()).into_iter().flat_map(|it| it.blocks);
    let players =
        players.filter_map(|block| if let Block::Text(text) = block { Some(text + " ") } else { None }).collect();
    for block in sections.iter_mut().flat_map(|section| &mut section.blocks) {
        if let Block::Change { settings, .. } = block {
            *block = parameter::change(&answer.outline, &parameters, settings);
        }
    }
    if let Found::Plan(planned) = &answer.found {
        sections[0].blocks.insert(1, following(&answer.outline, planned)?);
    }
    let files = take_data(&mut sections)?;
    if let Some(files) = retort_present::pages(&answer, options.seed())? {
        let texts = files.into_iter().filter_map(|(name, bytes)| Some(TextFile { name, text: bytes.try_into().ok()? }));
        let (pages, files) = texts.partition(|file| file.name.ends_with(".html"));
        return Ok(Reply { sections, pages, files, ..Reply::default() });
    }
    let score = if let Found::Run(ran) = &answer.found { Some(score(&answer.outline, ran)) } else { None };
    Ok(Reply { sections, players, files, score, ..Reply::default() })
}

/// A chart, as the command writes it.
pub fn picture(PictureRequest { chart, ending }: PictureRequest) -> Result<Vec<u8>> {
    let mut section = Section::new("");
    section.chart(chart);
    let mut files = retort_present::files(&Findings::new("", [section]))?.into_iter();
    let file = files.find(|(name, _)| name.ends_with(&ending));
    file.map(|(_, bytes)| bytes).ok_or_else(|| Error::unknown("kind of picture", &ending, ["svg", "png"]))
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
    Some(retort_language::error::Details::of(error).help.iter().fold(reworded, Error::help))
}

/// Takes out what is for the command line, and gives the data tables as the very CSV files that the command writes.
fn take_data(sections: &mut [Section]) -> Result<Vec<TextFile>> {
    let mut files = Vec::new();
    for section in sections {
        for block in section.blocks.extract_if(.., |block| matches!(block, Block::Data(_) | Block::CommandLine(_))) {
            let Block::Data(table) = block else { continue };
            let text = String::from_utf8_lossy(&retort_present::csv::render(&table)?).into();
            files.push(TextFile { name: format!("{}.csv", table.name), text });
        }
    }
    Ok(files)
}
