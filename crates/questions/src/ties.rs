//! Whether a script's result hangs on what things happen to be called.

use crate::trial::Tried;
use retort_engine::game::Outline;
use retort_language::Result;
use retort_language::keys::to_inline;
use retort_play::experiment::{Experiment, each};
use retort_play::levers::{Change, setting};

/// A tie-break matters if another moves a win rate by this much.
pub const MATTERS: f64 = 0.02;
/// The key of the change that reverses the members of teams.
pub const MEMBERS: &str = "members";
/// Each order is looked at on so many duels. The one that moves most gets a hundredth of the count, within bounds.
const LOOK: u64 = 4_000;
const MEASURE: [u64; 2] = [10_000, 50_000];

/// The other order that moves a win rate most, if it matters. No variant gets more than `duels`.
pub fn tie_break(experiment: &Experiment, outline: &Outline, duels: u64) -> Result<Option<Tried>> {
    let mut orders = experiment.scenario.levers()?.tie_breaks;
    orders.extend(members_reversed(experiment, outline)?);
    if orders.is_empty() {
        return Ok(None);
    }
    let look = experiment.of(duels.min(LOOK)).light();
    look.plan(orders.len() + 1);
    let before = look.tally(&look.load(&[])?)?;
    let moves = each(orders, |order| {
        // A script that names a member does not survive her renaming.
        let Ok(matchup) = look.load(&order.to) else { return Ok(None) };
        let after = look.tally(&matchup)?;
        let moved = (0..outline.sides.len()).rev().map(|side| (after.wins(side).abs_diff(before.wins(side)), side));
        Ok(moved.max_by_key(|(moved, _)| *moved).map(|(moved, side)| (moved, side, order)))
    })?;
    let is_large = |(moved, ..): &(u64, _, _)| *moved as f64 >= MATTERS / 2.0 * before.duels() as f64;
    let most = moves.into_iter().flatten().max_by_key(|(moved, ..)| *moved);
    let Some((_, side, order)) = most.filter(is_large) else { return Ok(None) };
    let tried =
        Tried::play(&experiment.fresh().of(duels.min((duels / 100).clamp(MEASURE[0], MEASURE[1]))), side, order)?;
    let is_sure = tried.difference.low > 0.0 || tried.difference.high < 0.0;
    Ok((is_sure && tried.difference.value.abs() >= MATTERS).then_some(tried))
}

/// Every team with its members renamed, so that they come in the opposite order.
fn members_reversed(experiment: &Experiment, outline: &Outline) -> Result<Option<Change>> {
    experiment.scenario.read(|_, keys| {
        let reversed = outline.sides.iter().filter_map(|side| {
            let members = keys.key("sides").key(&side.key).key("members");
            let names = members.names();
            let renamed = |(name, place)| format!("m{place} = {}", to_inline(members.key(name)));
            let renamed = names.iter().rev().zip(1000..).map(renamed);
            let table = format!("{{ {} }}", Vec::from_iter(renamed).join(", "));
            (names.len() > 1).then(|| setting(&["sides", &side.key, "members"], table))
        });
        Ok(Some(Change::new(MEMBERS, MEMBERS, reversed)).filter(|change| !change.to.is_empty()))
    })
}
