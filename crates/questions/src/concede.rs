//! When to concede: a rule system's chart, and how a script drawn from it plays.

use retort_engine::findings::{Section, Table, row};
use retort_engine::stats::{Z95, figure};
use retort_language::Result;
use retort_language::keys::path_of;
use retort_language::script::DEFAULT_POLICY;
use retort_play::bench::{Base, Bench, pasteable};
use retort_play::solve::Limits;
use retort_play::{Draft, Guide, Matchup};

/// What the guide's script is called.
const POLICY: &str = "by-the-chart";

/// A side's concede-or-raise chart, its script, and how that script does on the bench. It is empty where the rule
/// system has no such choice, or the side is denied it. `matchup` is the bench's scenario, checked.
pub fn sections(bench: &Bench, matchup: &Matchup, side: usize, limits: Limits) -> Result<Vec<Section>> {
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
