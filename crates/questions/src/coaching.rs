//! How the GM should play her sides, for the players to have the odds that she wants.

use crate::plan::{Plan, without_experts};
use crate::players::plays;
use retort_language::Result;
use retort_language::keys::Setting;
use retort_language::script::SKILLED;
use retort_play::experiment::Experiment;
use retort_play::levers::Levers;
use retort_play::{Matchup, Measure};
use schemars::JsonSchema;
use serde::Deserialize;
use std::collections::BTreeMap;

/// Fair leaves the players the odds that the scenario was balanced for, gentle better ones, and tough worse.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Strength {
    Gentle,
    #[default]
    Fair,
    Tough,
}

/// Where scripts play, a handicap is chosen on so many duels, and measured on twice as many fresh ones.
const DUELS: u64 = 20_000;
/// Gentle and tough aim this far from fair, or half of the way to certainty if that is less.
const STEP: f64 = 0.12;
/// The search stops this near to fair, which leaves room for its own error within 3 points.
const NEAR: f64 = 0.015;
/// No number is changed by more than this.
const LARGEST_CHANGE: i64 = 20;

/// How many of its plan's lines each of the GM's sides keeps, the best first; and what is added to its checks and to
/// its standing.
type Handicap = [i64; 3];
const LINES: usize = 0;
const BONUS: usize = 1;
const STANDING: usize = 2;
/// The order in which they are changed, for as long as the aim is missed.
const ORDER: [usize; 6] = [LINES, BONUS, LINES, STANDING, LINES, STANDING];

pub struct Coaching {
    pub strength: Strength,
    /// The share that the players should win against a fair NPC, and whether `[expect]` says so.
    pub fair: f64,
    pub is_expected: bool,
    /// For each of the GM's sides.
    pub plans: Vec<Plan>,
    pub bonus: i64,
    pub bonus_is_dice: bool,
    /// Added to each of its pools.
    pub standing: i64,
    /// All of that, as changes to the scenario.
    pub settings: Vec<Setting>,
}

/// What the players win against the very lines and bonuses of a coaching, on fresh dice.
pub struct Odds {
    /// By the scenario's own policy, with its name, unless that is `skilled`.
    pub own: Option<(String, f64)>,
    pub skilled: f64,
    pub by_plan: Option<f64>,
}

struct HandicapSearch<'a> {
    experiment: &'a Experiment,
    players: &'a [usize],
    plans: Vec<Plan>,
    levers: Levers,
    /// There is no rate for a handicap that the scenario does not allow.
    rates: BTreeMap<Handicap, Option<f64>>,
}

fn players_win(experiment: &Experiment, players: &[usize], matchup: &Matchup) -> Result<f64> {
    experiment.plan(1);
    let tally = experiment.light().tally(matchup)?;
    Ok(players.iter().map(|side| tally.win_rate(*side).value).sum())
}

/// The least and the most that `[expect]` has the players win.
fn expected(matchup: &Matchup, players: &[usize]) -> Option<[Option<f64>; 2]> {
    matchup.expectations.iter().find_map(|it| match it.measure {
        Measure::Wins(side) if players == [side] => Some([it.min, it.max]),
        Measure::Wins(side) if !players.contains(&side) && players.len() + 1 == matchup.outline().sides.len() => {
            Some([it.max, it.min].map(|bound| bound.map(|share| 1.0 - share)))
        }
        _ => None,
    })
}

impl Coaching {
    /// There is none if the GM has no side with a plan.
    pub(crate) fn find(experiment: &Experiment, players: &[usize], strength: Strength) -> Result<Option<Self>> {
        let experiment = &without_experts(experiment)?.of(DUELS);
        let (matchup, mut plans) = (experiment.load(&[])?, Vec::new());
        for npc in (0..matchup.outline().sides.len()).filter(|side| !players.contains(side)) {
            plans.extend(Plan::find(experiment, npc)?);
        }
        if plans.is_empty() {
            return Ok(None);
        }
        let (fair, is_expected) = match expected(&matchup, players).unwrap_or_default() {
            [Some(least), Some(most)] => (least.midpoint(most), true),
            [least, most] => {
                let own = players_win(experiment, players, &matchup)?;
                let allowed = own.max(least.unwrap_or(0.0)).min(most.unwrap_or(1.0));
                (allowed, allowed != own)
            }
        };
        let levers = experiment.scenario.levers()?;
        let mut search = HandicapSearch { experiment, players, plans, levers, rates: BTreeMap::new() };
        let (gentler, tougher) = (STEP.min((1.0 - fair) / 2.0), STEP.min(fair / 2.0));
        let handicap = match strength {
            Strength::Gentle => search.find(fair + gentler, gentler / 3.0, &ORDER)?,
            Strength::Fair => search.find(fair, NEAR.min(gentler.min(tougher) / 3.0), &ORDER)?,
            // Anything from well under fair down to nothing will do, so long as the whole plan is played.
            Strength::Tough => search.find(0.0, fair - tougher * 2.0 / 3.0, &[BONUS])?,
        };
        let (plans, settings) = (search.plans(handicap), search.settings(handicap)?);
        let (bonus, standing, bonus_is_dice) = (handicap[BONUS], handicap[STANDING], search.levers.bonus_is_dice);
        Ok(Some(Self { strength, fair, is_expected, plans, bonus, bonus_is_dice, standing, settings }))
    }

    pub(crate) fn odds(&self, experiment: &Experiment, players: &[usize]) -> Result<Odds> {
        let experiment = without_experts(experiment)?;
        let (matchup, mut planned) = (experiment.load(&[])?, Vec::new());
        for side in players {
            let Some(plan) = Plan::find(&experiment, *side)? else { continue };
            planned.extend(plan.seated(&experiment)?);
        }
        let (outline, facing) = (matchup.outline(), experiment.with(&self.settings)?.fresh().of(2 * DUELS));
        let rate = |seats: &[Setting]| players_win(&facing, players, &facing.load(seats)?);
        let script = players.iter().map(|side| &outline.sides[*side].policy).find(|policy| *policy != SKILLED);
        Ok(Odds {
            own: script.map(|policy| rate(&[]).map(|rate| (policy.clone(), rate))).transpose()?,
            skilled: rate(&Vec::from_iter(players.iter().map(|side| plays(outline, *side, SKILLED))))?,
            by_plan: (!planned.is_empty()).then(|| rate(&planned)).transpose()?,
        })
    }
}

impl HandicapSearch<'_> {
    fn plans(&self, handicap: Handicap) -> Vec<Plan> {
        let trimmed = |plan: &Plan| {
            let gains = Vec::from_iter(plan.lines().map(|line| line.gain));
            plan.keeping(|place| (gains.iter().filter(|gain| **gain > gains[place]).count() as i64) < handicap[LINES])
        };
        self.plans.iter().map(trimmed).collect()
    }

    fn settings(&self, handicap: Handicap) -> Result<Vec<Setting>> {
        let mut settings = Vec::new();
        for plan in self.plans(handicap) {
            settings.extend(plan.seated(self.experiment)?);
            let named_levers =
                self.levers.sides.get(plan.side).map(|own| [(&own.bonus, BONUS), (&own.standing, STANDING)]);
            let turned = named_levers.into_iter().flatten().filter(|(_, which)| handicap[*which] != 0);
            settings.extend(turned.map(|(lever, which)| lever.by(handicap[which])));
        }
        Ok(settings)
    }

    fn rate(&mut self, handicap: Handicap) -> Result<Option<f64>> {
        if !self.rates.contains_key(&handicap) {
            let matchup = self.experiment.load(&self.settings(handicap)?).ok();
            let rate = matchup.map(|matchup| players_win(self.experiment, self.players, &matchup)).transpose()?;
            self.rates.insert(handicap, rate);
        }
        Ok(self.rates[&handicap])
    }

    /// From the whole plans, changes each number in turn until the players' wins come near the aim, or pass it.
    fn find(&mut self, aim: f64, near: f64, numbers: &[usize]) -> Result<Handicap> {
        let most_lines = self.plans.iter().map(|plan| plan.lines().count() as i64).max().unwrap_or(0);
        let mut at = [most_lines, 0, 0];
        let mut best = (at, self.rate(at)?.map_or(0.0, |rate| rate - aim));
        for &number in numbers {
            // The numbers are coarse, so the lines start again from where one passed the aim.
            at = if number == LINES { at } else { best.0 };
            let way = if self.rate(at)?.is_some_and(|rate| rate > aim) { 1 } else { -1 };
            let allowed = if number == LINES { 0..=most_lines } else { -LARGEST_CHANGE..=LARGEST_CHANGE };
            while best.1.abs() > near && allowed.contains(&(at[number] + way)) {
                let mut next = at;
                next[number] += way;
                let Some(miss) = self.rate(next)?.map(|rate| rate - aim) else { break };
                (at, best) = (next, if miss.abs() < best.1.abs() { (next, miss) } else { best });
                if miss * way as f64 <= 0.0 {
                    break;
                }
            }
        }
        Ok(best.0)
    }
}
