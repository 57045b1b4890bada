//! The match-up under each kind of play, with and without changes. No variant is played twice.

use crate::players::seat_skilled;
use crate::trial::{Trial, Trials};
use retort_engine::driver::Amount;
use retort_engine::game::Outline;
use retort_engine::stats::Tally;
use retort_language::Result;
use retort_language::keys::Setting;
use retort_language::script::SKILLED;
use retort_play::Matchup;
use retort_play::experiment::Experiment;
use retort_play::introduction::Introduction;
use retort_play::levers::Levers;
use std::cell::RefCell;
use std::rc::Rc;

/// Each is the main run's count divided by `part`, but not cut below `least`.
struct Share {
    part: u64,
    least: u64,
}

const SCRIPTED_VARIANT: Share = Share { part: 10, least: 20_000 };
const SKILLED_RUN: Share = Share { part: 5, least: 40_000 };
const SKILLED_VARIANT: Share = Share { part: 25, least: 20_000 };
/// With the luck taken off, so many duels give a win rate to about half a point.
const LEARNT_VARIANT: u64 = 2_000;
const LEARNT_SCREEN: u64 = 400;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Play {
    /// The scenario's own policies, but with `skilled` standing in for `expert`, which is too slow for so many variants.
    Scenario,
    Skilled,
}

pub(super) struct Baseline {
    pub outline: Outline,
    pub levers: Levers,
    pub introduction: Introduction,
    /// Each at a variant's count. The scenario's is first, and the only one if all its sides are skilled already.
    experiments: Vec<(Play, Experiment)>,
    /// Under which play every side is skilled, if the system has that policy and it is wanted.
    pub skilled: Option<Play>,
    tallies: RefCell<Vec<(Played, Rc<Tally>)>>,
}

type Played = (Play, Purpose, Vec<Setting>);

/// What a variant is played for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Purpose {
    Measure,
    /// To choose among changes. Learners train briefly and play little, so no figure of it is shown.
    Screen,
    /// To judge what was chosen, on fresh dice.
    Confirm,
}

/// The match-up with some changes.
#[derive(Clone)]
pub(super) struct Variant<'a> {
    pub baseline: &'a Baseline,
    settings: Vec<Setting>,
    purpose: Purpose,
}

impl Share {
    fn of(&self, duels: u64) -> u64 {
        (duels / self.part).max(duels.min(self.least))
    }
}

impl Baseline {
    /// `tally` is the main run of `main`'s scenario.
    pub fn new(main: &Experiment, matchup: &Matchup, tally: &Rc<Tally>, tries_skilled: bool) -> Result<Self> {
        let (duels, stand_ins) = (tally.duels(), seat_skilled(matchup.outline(), |side| side.is_expert));
        let own = main.with(&stand_ins)?;
        let (outline, levers) = (own.load(&[])?.outline().clone(), own.scenario.levers()?);
        let introduction = matchup.game.introduction();
        let scripted = seat_skilled(&outline, |side| side.policy != SKILLED);
        let each = if scripted.len() == outline.sides.len() { SCRIPTED_VARIANT } else { SKILLED_VARIANT };
        let mut experiments = vec![(Play::Scenario, own.of(each.of(duels)))];
        let mut tallies =
            Vec::from_iter(stand_ins.is_empty().then(|| ((Play::Scenario, Purpose::Measure, vec![]), tally.clone())));
        let mut skilled = scripted.is_empty().then_some(Play::Scenario);
        if let (None, true, Ok(matchup)) = (skilled, tries_skilled, own.load(&scripted)) {
            let experiment = own.with(&scripted)?.of(SKILLED_RUN.of(duels));
            experiment.plan(1);
            tallies.push(((Play::Skilled, Purpose::Measure, vec![]), Rc::new(experiment.tally(&matchup)?)));
            experiments.push((Play::Skilled, experiment.of(SKILLED_VARIANT.of(duels))));
            skilled = Some(Play::Skilled);
        }
        for (_, experiment) in &mut experiments {
            experiment.driver.takes_luck_off = true;
            if experiment.load(&[])?.outline().has_learners() {
                experiment.amount = Amount::AtMost(experiment.amount.most_needed().min(LEARNT_VARIANT));
            }
        }
        Ok(Self { outline, levers, introduction, experiments, skilled, tallies: tallies.into() })
    }

    pub fn plays(&self) -> impl Iterator<Item = Play> {
        self.experiments.iter().map(|(play, _)| *play)
    }

    pub fn experiment(&self, play: Play) -> &Experiment {
        &self.experiments[play as usize].1
    }

    /// About how many duels a variant gets.
    pub fn duels(&self, play: Play) -> Result<u64> {
        Ok(self.experiment(play).amount_for(&self.experiment(play).load(&[])?)?.most_needed())
    }

    pub fn as_it_is(&self) -> Variant<'_> {
        Variant { baseline: self, settings: Vec::new(), purpose: Purpose::Measure }
    }

    /// A tactic's share of its side's choices, if the system counts them.
    pub fn share_of_use(&self, side: usize, tactic: &str, tally: &Tally) -> Option<f64> {
        self.introduction.sides.get(side)?.share_of_use(tactic, tally)
    }

    /// The sides whose gains are worth measuring: of two, what one gains the other loses.
    pub fn independent_sides(&self) -> std::ops::Range<usize> {
        0..if self.outline.sides.len() == 2 { 1 } else { self.outline.sides.len() }
    }
}

impl Variant<'_> {
    pub fn with(&self, more: impl IntoIterator<Item = Setting>) -> Self {
        Self { settings: self.settings.iter().cloned().chain(more).collect(), ..*self }
    }

    pub fn to(&self, purpose: Purpose) -> Self {
        Self { purpose, ..self.clone() }
    }

    /// There is none if the scenario does not allow these settings.
    pub fn matchup(&self) -> Option<Matchup> {
        self.baseline.experiment(Play::Scenario).load(&self.settings).ok()
    }

    fn experiment(&self, play: Play) -> Experiment {
        let mut experiment = self.baseline.experiment(play).clone();
        if self.purpose == Purpose::Screen && (play == Play::Skilled || self.baseline.outline.has_learners()) {
            experiment = experiment.of(experiment.amount.most_needed().min(LEARNT_SCREEN));
            experiment.driver.is_rough = true;
        }
        if self.purpose == Purpose::Confirm { experiment.fresh() } else { experiment }
    }

    pub fn tally(&self, play: Play) -> Result<Rc<Tally>> {
        let key = (play, self.purpose, self.settings.clone());
        if let Some((_, tally)) = self.baseline.tallies.borrow().iter().find(|(played, _)| *played == key) {
            return Ok(tally.clone());
        }
        let experiment = self.experiment(play);
        experiment.plan(1);
        let tally = Rc::new(experiment.tally(&experiment.load(&self.settings)?)?);
        self.baseline.tallies.borrow_mut().push((key, tally.clone()));
        Ok(tally)
    }

    pub fn trials(&self, play: Play, trials: impl IntoIterator<Item = Trial>) -> Result<Trials> {
        Trials::play(&self.experiment(play).with(&self.settings)?, trials.into_iter().collect())
    }
}
