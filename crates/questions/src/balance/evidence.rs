//! The parts of a report that ask a question of their own. All but one are under the scenario's play.

use super::Report;
use super::baseline::{Baseline, Play};
use super::faults::Imbalance;
use super::flow::Flow;
use crate::ablate::{self, Ablated};
use crate::cells::summaries;
use crate::compare::MARGIN;
use crate::concede::Guided;
use crate::grid::{self, Grid, Varied};
use crate::plan::Figures;
use crate::run::Notable;
use crate::sweep::Swept;
use crate::tournament::{Entrant, Field, Tournament};
use crate::trial::Trials;
use crate::worth::{self, Priced};
use retort_engine::game::Outline;
use retort_engine::stats::Estimate;
use retort_language::Result;
use retort_play::experiment::{Experiment, each_group};
use retort_play::solve::Limits;
use retort_play::{Duel, Story};

pub struct Evidence {
    /// With the stand-ins for `expert`, as the variants were played.
    pub outline: Outline,
    pub flow: Flow,
    /// Each tactic denied between skilled players, and its share of their choices.
    pub choices: Trials,
    pub shares: Vec<Option<f64>>,
    pub ablation: Ablated,
    pub family: Option<FamilyRun>,
    pub guided: Vec<Guided>,
    pub priced: Priced,
    /// Of the number behind the underdog's tier, with a title.
    pub sweep: Option<(String, Swept)>,
    /// Or why there is none.
    pub tournament: Result<Tournament, String>,
    /// A typical duel, and an upset.
    pub stories: Vec<(Notable, Story)>,
}

/// Each side playing each policy of the system's first family, while the others keep theirs.
pub struct FamilyRun {
    pub name: &'static str,
    pub title: &'static str,
    pub about: &'static str,
    pub duels: u64,
    /// By side: each value of the family's number, with the side's win rate.
    pub rates: Vec<Vec<(f64, Estimate)>>,
}

impl Evidence {
    /// `main` has the scenario of `report`.
    pub(super) fn play(
        baseline: &Baseline,
        main: &Experiment,
        Report { asked, ran, tips, .. }: &Report,
    ) -> Result<Self> {
        let (experiment, outline, levers) = (baseline.experiment(Play::Scenario), &baseline.outline, &baseline.levers);
        let (matchup, duels) = (main.load(&[])?, experiment.amount.most_needed());
        // More than two sides' charts would take too long.
        let may_concede = || matchup.game.may_concede(0) || matchup.game.may_concede(1);
        let guided = (0..2).filter(|_| !asked.no_expert && outline.sides.len() == 2 && may_concede());
        let guided = each_group(guided.collect(), |side| match tips.get(side).and_then(|tips| tips.plan.as_ref()) {
            Some(planned) => Guided::of(experiment, planned.clone(), Limits::QUICK),
            None => Guided::play(experiment, side, Limits::QUICK, Figures::default()),
        })?;
        let chosen = ran.notable.iter().filter(|it| ["typical", "upset"].contains(&it.label));
        let stories = chosen.map(|it| Ok((*it, matchup.seated.replay(&experiment.driver, &Duel::Index(it.duel))?)));
        let choices = baseline.as_it_is().denials(|_| true)?;
        let tally = baseline.as_it_is().tally(baseline.skilled.unwrap_or(Play::Scenario))?;
        Ok(Self {
            shares: choices.tried.iter().map(|it| baseline.share_of_use(it.side, &it.change.key, &tally)).collect(),
            choices,
            outline: outline.clone(),
            flow: Flow::play(&main.of(duels), &matchup)?,
            ablation: Ablated::of(Trials::play(experiment, ablate::trials(levers))?, levers, MARGIN),
            family: FamilyRun::play(baseline)?,
            guided: guided.into_iter().flatten().collect(),
            priced: Priced::play(experiment, worth::trials(outline, levers), MARGIN, false)?,
            sweep: sweep(baseline)?,
            tournament: match Field::gather(&experiment.scenario, outline, &[], None) {
                // Half as many from each seat.
                Ok(field) => Ok(Tournament::play(&experiment.of(duels.div_ceil(2)), outline, field, MARGIN)?),
                Err(error) => Err(error.message().to_owned()),
            },
            stories: stories.collect::<Result<_>>()?,
        })
    }
}

impl FamilyRun {
    fn play(baseline: &Baseline) -> Result<Option<Self>> {
        let (experiment, outline) = (baseline.experiment(Play::Scenario), &baseline.outline);
        let Some(family) = baseline.levers.families.first() else { return Ok(None) };
        let values = grid::values(family.values)?;
        let entrants = Entrant::of_family(&experiment.scenario, family, &values, false)?;
        let rates = |side: usize| {
            let cells = summaries(experiment, entrants.iter().map(|it| it.seated(outline, side)).collect())?;
            let rates = cells.iter().map(|cell| cell.rate(&outline.sides[side].key));
            Ok(values.iter().map(|value| value.parse().unwrap_or(f64::NAN)).zip(rates).collect())
        };
        let (rates, duels) =
            ((0..outline.sides.len()).map(rates).collect::<Result<_>>()?, baseline.duels(Play::Scenario)?);
        Ok(Some(Self { name: family.name, title: family.title, about: family.about, duels, rates }))
    }
}

fn sweep(baseline: &Baseline) -> Result<Option<(String, Swept)>> {
    let side = Imbalance::of(&*baseline.as_it_is().tally(Play::Scenario)?, baseline.outline.sides.len()).side;
    let Some(sweep) = baseline.levers.sides.get(side).and_then(|own| own.sweep.as_ref()) else { return Ok(None) };
    let experiment = baseline.experiment(Play::Scenario).with(&sweep.settings)?;
    let mut grid = Grid::new(vec![Varied::parse(&sweep.vary.to_string())?])?;
    let allowed = (0..grid.len()).filter(|cell| experiment.load(&grid.settings(*cell)).is_ok());
    grid.0[0].values = allowed.map(|cell| grid.0[0].values[cell].clone()).collect();
    let mut swept = Swept::play(&experiment, &baseline.outline, grid, side)?;
    swept.grid.0[0].path = vec![sweep.label.into()];
    Ok(Some((sweep.title.clone(), swept)))
}
