//! A rule system's own guide for players, such as when to concede: the system draws it, on values that it is given.

use super::expert::Depth;
use super::{Limits, Thinker};
use crate::Result;
use crate::analysis::bench::{Base, Bench, pasteable};
use crate::driver::Driver;
use crate::findings::{Section, Table, row};
use crate::game::{Game, Matchup, Seated};
use crate::scenario::path_of;
use crate::script::DEFAULT_POLICY;
use crate::stats::{Z95, figure};

/// What the guide's script is called.
const POLICY: &str = "by-the-chart";

/// A chart for one side, and policies that come close to it.
pub struct Guide {
    pub(crate) section: Section,
    pub(crate) drafts: Vec<Draft>,
}

#[derive(PartialEq)]
pub(crate) struct Draft {
    /// Each list's name and lines.
    pub lists: Vec<(&'static str, Vec<String>)>,
    /// How close it is to the chart, in a sentence.
    pub fit: String,
}

/// Says what moves are worth to one side.
pub struct Judge<'a, G: Game> {
    pub(super) seated: &'a Seated<G>,
    pub(super) side: usize,
    pub(super) limits: Limits,
    pub(super) driver: &'a Driver,
}

/// For each position, every legal move with the side's score after it.
pub(crate) struct Judged<M> {
    pub moves: Vec<Vec<(M, f64)>>,
    /// They are the solver's scores, and not the expert's.
    pub is_exact: bool,
}

impl<G: Game> Judge<'_, G> {
    pub(crate) fn side(&self) -> usize {
        self.side
    }

    pub(crate) fn weigh(&self, positions: &[G::Position]) -> Result<Judged<G::Move>> {
        let Self { seated, side, limits, driver } = *self;
        let (game, mut moves, mut afters) = (&seated.game, Vec::new(), Vec::new());
        for position in positions {
            let mut legal = Vec::new();
            game.moves(position, &mut legal);
            afters.extend(legal.iter().map(|chosen| super::after(game, position, *chosen)));
            moves.push(legal);
        }
        let settled = seated.settle(side, &afters, limits, driver)?;
        let scores: Vec<f64> = if let Some(worths) = &settled {
            worths.iter().map(|worth| worth.score(side)[0]).collect()
        } else {
            let expert = seated.expert_from(&afters, side, driver)?;
            let mut thinker = Thinker::new(game, &expert);
            afters.iter_mut().map(|after| thinker.worth(after, side, Depth::CLOSE).into()).collect()
        };
        let mut scores = scores.into_iter();
        let moves = moves.into_iter().map(|legal| legal.into_iter().zip(&mut scores).collect()).collect();
        Ok(Judged { moves, is_exact: settled.is_some() })
    }
}

/// A side's concede-or-raise chart, its script, and how that script does on the bench. It is empty where the rule
/// system has no such choice, or the side is denied it. `matchup` is the bench's scenario, checked.
pub(crate) fn sections(bench: &Bench, matchup: &Matchup, side: usize, limits: Limits) -> Result<Vec<Section>> {
    let Some(Guide { section: mut chart, drafts }) = matchup.game.guide(side, limits, &bench.driver)? else {
        return Ok(Vec::new());
    };
    let it = &matchup.outline().sides[side];
    let plays = |policy: &str| format!("{}={policy}", path_of(["sides", &it.key, "policy"]));
    let load = |draft: &Draft| {
        let lists = draft.lists.iter().map(|(list, lines)| format!("policies.{POLICY}.{list}={lines:?}"));
        bench.load(&lists.chain([plays(POLICY)]).collect::<Vec<_>>())
    };
    bench.plan(drafts.len() + 1);
    // The chart has only some positions, so its closest script need not win most. Other dice than the figures' choose.
    let trial = bench.fresh();
    let rates = drafts.iter().map(|draft| Ok((trial.tally(&load(draft)?)?.win_rate(side).value, draft)));
    let rates = rates.collect::<Result<Vec<_>>>()?;
    let Some((_, draft)) = rates.into_iter().reduce(|best, other| if other.0 > best.0 { other } else { best }) else {
        return Ok(vec![chart]);
    };
    chart.text(draft.fit.clone());
    let scripted = load(draft)?;
    let paired = bench.pair(&Base::once(bench.load(&[plays(DEFAULT_POLICY)])?), &scripted)?.paired;
    let (before, after, gain) = (paired.base(side), paired.variant(side), paired.difference(side, Z95));

    let mut section = Section::new(format!("A script for {}", it.name));
    let lists = draft.lists.iter().map(|(list, lines)| {
        format!("\n{list} = [\n{}]", lines.iter().map(|line| format!("  {line:?},\n")).collect::<String>())
    });
    section.verbatim(format!("[policies.{POLICY}]{}", lists.collect::<String>()));
    section.text(format!(
        "With it {} wins {}, and with `{DEFAULT_POLICY}` {}: that is {} points (95% interval {}). To use it, paste it \
         into the scenario and add {}",
        it.name,
        figure::rate(after),
        figure::rate(before),
        figure::points(gain),
        figure::points_interval(gain),
        pasteable("--set", &[plays(POLICY)])
    ));
    let columns = ["side", "measured", "script", "difference", "ci_low", "ci_high"];
    let mut data = Table::named(&format!("script_{}", side + 1), columns);
    data.push(row![&it.key, before.value, after.value, gain.value, gain.low, gain.high]);
    section.data(data);
    Ok(vec![chart, section])
}
