//! Whether a duel fits lanes of some width, and its tactics' effects as tables.

use crate::read::{Boost, Clash, Fact, SLOTS, Tactic};
use crate::rules::{Duel, Side, SideState};
use retort_engine::lanes::Lookup;

/// How far values may go before one more turn could carry them out of a lane, and the rules as tables by tactic.
pub(super) struct Bounds {
    pub lowest_bonus: i32,
    /// These two leave triggers some room to raise them.
    pub highest_bonus: i32,
    pub highest_total: i32,
    /// Of the ante, a side's edges and the exchanges played.
    pub highest_count: i32,
    pub effects: Effects,
}

/// Those effects of `Tactic` that do not reach the kernel through `Clash`, the plan or the triggers.
pub(super) struct Effects {
    pub ante_on_opening_conceded: Lookup,
    pub edge_on_opening_conceded: Lookup,
    pub penalty_when_conceded: Lookup,
    pub edges_on_win: Lookup,
    pub own_edges_on_win: Lookup,
    pub regain_on_win: Lookup,
    pub wins_at_once: Lookup,
    pub ante_at_once: Lookup,
    pub loss_on_failure: Lookup,
    pub penalty_on_failure: Lookup,
    pub penalty_margin: Lookup,
}

impl Effects {
    /// It is `None` if some number is too large for a table.
    fn of(tactics: &[Tactic; SLOTS]) -> Option<Self> {
        let table = |effect: &dyn Fn(&Tactic) -> i32| -> Option<Lookup> {
            tactics.iter().map(|tactic| i8::try_from(effect(tactic)).ok()).collect::<Option<Vec<_>>>()?.try_into().ok()
        };
        let of_boost = |effect: fn(Boost) -> i32| table(&|it| it.boost.map_or(0, effect));
        Some(Self {
            ante_on_opening_conceded: table(&|it| it.ante_on_opening_conceded.0)?,
            edge_on_opening_conceded: table(&|it| it.edge_on_opening_conceded.0.into())?,
            penalty_when_conceded: table(&|it| it.penalty_when_conceded.0.into())?,
            edges_on_win: table(&|it| it.edges_on_win.0)?,
            own_edges_on_win: table(&|it| it.own_edges_on_win.0)?,
            regain_on_win: table(&|it| it.regain_on_win.0)?,
            wins_at_once: of_boost(|it| it.wins_at_once.into())?,
            ante_at_once: of_boost(|it| it.ante.0)?,
            loss_on_failure: of_boost(|it| it.loss_on_failure.0)?,
            penalty_on_failure: of_boost(|it| it.penalty_on_failure.0)?,
            penalty_margin: of_boost(|it| it.penalty_margin.0)?,
        })
    }
}

impl Bounds {
    pub fn find(duel: &Duel, max: i32) -> Option<Self> {
        let (rules, tactics, effects) = (&duel.rules, &duel.tactics.rules, Effects::of(&duel.tactics.rules)?);
        let boost = |tactic: usize| tactics[tactic].boost.unwrap_or_default();
        let largest = |value: &dyn Fn(usize) -> i32| (0..SLOTS).map(|tactic| value(tactic).abs()).max().unwrap_or(0);
        let in_clashes = |value: fn(&Clash) -> i32| {
            largest(&|standing| largest(&|used| value(&duel.tactics.clashes[standing][used])))
        };
        let modifier = in_clashes(|clash| clash.modifier);
        let ante_effects = in_clashes(|clash| clash.ante_on_success)
            + in_clashes(|clash| clash.ante_on_win)
            + largest(&|it| tactics[it].ante_on_opening_conceded.0)
            + largest(&|it| boost(it).loss_on_failure.0 + boost(it).ante.0);
        let edge_effects = largest(&|it| tactics[it].edges_on_win.0 + tactics[it].own_edges_on_win.0);
        let backfire = largest(&|it| boost(it).penalty_on_failure.0);
        let totals = rules.dice.max + 2 - rules.dice.min;
        let tables_fit = [modifier, ante_effects, edge_effects, totals].iter().all(|value| *value <= i8::MAX.into());

        // A check's total lies within `swing` of a bonus; the roll needed is a difference of totals, give or take a roll.
        let swing = modifier + largest(&|it| boost(it).bonus.0) + rules.roleplay_bonus.0;
        let (roll, below_zero) = (rules.dice.max.max(-rules.dice.min), -rules.dice.min.min(0));
        let members = duel.members.iter().zip(&duel.start.members);
        let bonuses = members.flat_map(|(member, state)| member.tactics.iter().map(|it| state.bonus[*it]));
        let raised =
            [Fact::Bonus, Fact::MyBonus, Fact::TheirBonus, Fact::Dc].map(|it| duel.triggers.use_fact(it as usize));
        let headroom = if raised.contains(&true) { max / 4 } else { 0 };
        let (least, greatest) = (bonuses.clone().min().unwrap_or(0), bonuses.max().unwrap_or(0) + headroom);
        let lowest_bonus =
            (greatest + 2 * swing + roll + 3).max(swing + 2 + below_zero) - max + rules.repetition_penalty.0 + backfire;
        // A turn has a raise and an opening, each of which may be rewarded with an edge.
        let ante_growth = rules.opening_ante.0 + rules.raise_ante.0 + ante_effects;
        let highest_count = max - 3 - ante_growth.max(edge_effects + rules.concede_edges.0 + 2);
        let fits = |(side, state): (&Side, &SideState)| {
            let ids_fit = side.speakers.iter().all(|members| members.len() * SLOTS <= 2 * (max as usize + 1));
            let seeds: usize = side.preparation.wishes.iter().map(|(_, members)| members.len()).sum();
            ids_fit && side.start < max && state.all_edges + seeds as i32 <= highest_count
        };
        let bonuses_fit = lowest_bonus <= least && greatest + swing + roll < max && rules.repetition_penalty.0 < max;
        let all_fit = tables_fit
            && bonuses_fit
            && roll.max(duel.triggers.largest_number()) + 1 < max
            && duel.members.len() < max as usize
            && duel.sides.iter().zip(&duel.start.sides).all(fits);
        let (highest_bonus, highest_total) = (greatest, greatest + swing);
        all_fit.then_some(Self { lowest_bonus, highest_bonus, highest_total, highest_count, effects })
    }
}
