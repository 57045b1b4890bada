//! What the commands that play many variants of a scenario share.

use super::job::Job;
use super::options::{self, Options};
use super::{Status, Systems};
use retort_engine::driver::{Amount, DEFAULT_DUELS, EXPERT_DUELS, PRECISION_DUELS};
use retort_engine::findings::{Findings, Section};
use retort_engine::game::Outline;
use retort_engine::stats::figure::count;
use retort_language::Result;
use retort_play::bench::Bench;
use retort_play::levers::Levers;
use retort_questions::trial::{self, Trial};

/// How small a difference is too small to matter.
#[derive(clap::Args)]
pub(super) struct Margin {
    /// Call a difference equal if it is surely within this many points either way [default: 0.5]
    #[arg(long, value_name = "POINTS", value_parser = options::precision, allow_negative_numbers = true)]
    margin: Option<f64>,
}

/// The arguments of a command that tries a list of the rule system's own.
#[derive(clap::Args)]
pub(super) struct Trying {
    /// Ask about this side only
    #[arg(long)]
    side: Option<String>,

    /// Try only these, by their names in the CSV file
    #[arg(long, value_name = "a,b,c", value_delimiter = ',')]
    only: Vec<String>,

    #[command(flatten)]
    margin: Margin,

    #[command(flatten)]
    options: Options,
}

pub(super) struct Asked<'a> {
    pub bench: &'a Bench,
    pub outline: &'a Outline,
    pub levers: &'a Levers,
    pub margin: f64,
}

impl Trying {
    /// `verb` is what the command does to the things in its list.
    pub fn execute(
        self,
        systems: Systems,
        [command, file, verb]: [&str; 3],
        list: impl Fn(&Outline, &Levers) -> Vec<Trial>,
        answer: impl Fn(Asked, Vec<Trial>) -> Result<Vec<Section>>,
    ) -> Result<Status> {
        let mut job = Job::start(&self.options, systems, command, &[file])?;
        job.record("--only", &self.only);
        let (side, margin) = (job.side(self.side.as_ref())?, self.margin.share(&mut job));
        job.scenario.settle();
        let (bench, levers) = (job.bench(job.matchup.outline().has_expert()), job.scenario.levers()?);
        let outline = job.matchup.outline();
        let mut trials = list(outline, &levers);
        trials.retain(|(own, _)| side.is_none_or(|side| side == *own));
        let trials = trial::only(trials, &self.only)?;
        let mut note = Section::new("");
        if trials.is_empty() {
            note.text(format!(
                "This rule system has nothing here to {verb}; `retort compare` measures any one change."
            ));
        }
        let sections = answer(Asked { bench: &bench, outline, levers: &levers, margin }, trials)?;
        job.answer(&bench, [note].into_iter().chain(sections))
    }
}

impl Margin {
    pub fn share(&self, job: &mut Job) -> f64 {
        job.record("--margin", self.margin);
        self.margin.map_or(retort_questions::compare::MARGIN, |points| points / 100.0)
    }
}

impl Job {
    /// Keeps an option in the manifest, once for each of its values.
    pub fn record<T: ToString>(&mut self, option: &str, values: impl IntoIterator<Item = T>) {
        self.manifest.arguments.extend(values.into_iter().flat_map(|value| [option.into(), value.to_string()]));
    }

    /// The side that `--side` names, if it is given.
    pub fn side(&mut self, name: Option<&String>) -> Result<Option<usize>> {
        self.record("--side", name);
        name.map(|name| self.matchup.outline().side_called(name)).transpose()
    }

    /// Every variant gets the same amount, so `expert` in any of them lowers the default for all.
    pub fn bench(&mut self, has_expert: bool) -> Bench {
        let amount = self.amount.unwrap_or(Amount::Duels(if has_expert { EXPERT_DUELS } else { DEFAULT_DUELS }));
        if let Amount::Precision(share) = amount {
            self.record("--precision", [(share * 1e14).round() / 1e12]);
        }
        Bench::new(self.scenario.clone(), self.driver.clone(), amount)
    }

    /// Records the count, and says how much was played and by which engine. That goes to the terminal only.
    pub fn account(&mut self, bench: &Bench) -> Section {
        let (log, contest, mut section) = (bench.log(), self.matchup.outline().contest, Section::new(""));
        self.manifest.duels = log.most_duels;
        if log.duels == 0 {
            return section;
        }
        section.text(format!(
            "{} {contest}s in all and up to {} a variant, from seed {}, in {:.2} s on the {} engine.",
            count(log.duels),
            count(log.most_duels),
            self.manifest.seed,
            self.driver.progress.elapsed().as_secs_f64(),
            Vec::from_iter(log.engines.iter().copied()).join(" and ")
        ));
        match bench.amount {
            Amount::Duels(EXPERT_DUELS) if self.amount.is_none() => {
                section.text("`expert` is slow, so that is fewer than the usual million; --duels asks for more.");
            }
            Amount::Precision(_) if log.most_duels == PRECISION_DUELS.end => {
                section.warning("A variant reached the cap on duels, and may fall short of the precision asked for.");
            }
            _ => {}
        }
        section
    }

    /// Writes and prints an answer.
    pub fn answer(mut self, bench: &Bench, sections: impl IntoIterator<Item = Section>) -> Result<Status> {
        let account = self.account(bench);
        let findings = Findings::new(&self.matchup.title, sections.into_iter().chain([account]));
        self.finish(findings).map(|()| Status::Done)
    }
}
