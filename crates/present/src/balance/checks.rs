//! The measurements that a report's flags rest on.

use retort_engine::game::Outline;
use retort_engine::stats::{Tally, figure};
use retort_language::Result;
use retort_language::script::{DEFAULT_POLICY, EXPERT};
use retort_play::Matchup;
use retort_play::bench::Bench;
use retort_play::levers::{Change, Levers};
use retort_questions::tournament::Entrant;
use retort_questions::trial::{Trial, Trials};
use retort_questions::{ablate, worth};

/// A variant gets a tenth of the main run's duels, and `expert` a hundredth, but no fewer than these.
const LEAST_FOR_VARIANTS: u64 = 20_000;
const LEAST_FOR_EXPERT: u64 = 10_000;
/// A main run with `expert` is short, so its scripted variants get this many times as much.
const BESIDE_EXPERT: u64 = 5;

pub(super) struct Checks {
    pub matchup: Matchup,
    pub tally: Tally,
    /// For variants, of which there are too many to prepare `expert` for: a script takes its seats.
    pub bench: Bench,
    pub scripted: Outline,
    /// For watching the match-up itself, duel by duel.
    pub watched: Bench,
    pub levers: Levers,
    pub opening: Trials,
    pub ablation: Trials,
    pub rulings: Trials,
    pub expert: Trials,
}

impl Checks {
    /// `tally` is the main run, of `main`'s scenario.
    pub fn play(main: &Bench, matchup: Matchup, tally: Tally, tries_expert: bool) -> Result<Self> {
        let (duels, outline) = (tally.duels(), matchup.outline());
        let share = |part: u64, least: u64| (duels / part).max(duels.min(least));
        let sides = 0..outline.sides.len();
        let is_expert = |side: &usize| outline.sides[*side].policy == EXPERT;
        let stand_ins =
            sides.clone().filter(is_expert).flat_map(|it| Entrant::named(DEFAULT_POLICY).seated(outline, it));
        let each = if outline.has_expert() { BESIDE_EXPERT * duels } else { share(10, LEAST_FOR_VARIANTS) };
        let bench = main.with(&stand_ins.collect::<Vec<_>>())?.of(each);
        let (scripted, levers) = (bench.load(&[])?.outline().clone(), bench.scenario.levers()?);

        // Of two sides, what one gains the other loses.
        let telling = 0..if sides.len() == 2 { 1 } else { sides.len() };
        let opening = telling.clone().filter(|_| levers.has_opener).map(|side| (side, worth::opening(outline, side)));
        let rulings = telling.flat_map(|side| levers.rulings.iter().map(move |ruling| (side, ruling.change.clone())));
        let scripts = sides.filter(|side| tries_expert && !is_expert(side) && !outline.sides[*side].policy.is_empty());
        let experts =
            scripts.map(|side| (side, Change::new(EXPERT, EXPERT, Entrant::named(EXPERT).seated(outline, side))));
        let play = |bench: &Bench, trials: Vec<Trial>| Trials::play(bench, trials);
        Ok(Self {
            opening: play(&bench, opening.collect())?,
            ablation: play(&bench, ablate::trials(&levers))?,
            rulings: play(&bench, rulings.collect())?,
            expert: play(&bench.of(share(100, LEAST_FOR_EXPERT)), experts.collect())?,
            watched: main.of(each.min(duels)),
            bench,
            scripted,
            levers,
            tally,
            matchup,
        })
    }

    pub fn outline(&self) -> &Outline {
        self.matchup.outline()
    }

    pub fn name(&self, side: usize) -> &str {
        &self.outline().sides[side].name
    }

    /// What to say of the variants if `expert` plays in the scenario itself.
    pub fn stand_in(&self) -> Option<String> {
        self.outline().sides.iter().any(|side| side.policy == EXPERT).then(|| {
            format!(
                "In every variant, and so in most flags, `{DEFAULT_POLICY}` stands in for `{EXPERT}`, which is slow."
            )
        })
    }

    /// How many duels each part rests on.
    pub fn account(&self) -> String {
        let [main, each] = [self.tally.duels(), self.bench.amount.most_needed()].map(figure::count);
        let expert = self.expert.tried.first().map(|tried| figure::count(tried.duels));
        let expert = expert.map_or(String::new(), |duels| format!(", or {duels} with `{EXPERT}`"));
        format!("The main run is {main} {}s. Each variant is {each} on the same dice{expert}.", self.outline().contest)
    }
}
