//! What each member did, and what it cost her.

use crate::rules::{Counter, Encounter};
use retort_engine::stats::{Estimate, Tally, figure};
use retort_findings::{Axis, Bar, Cell, Chart, Plot, Section, Table, Unit, row};

pub(crate) fn members(encounter: &Encounter, tally: &Tally) -> Section {
    let mut data =
        Table::named("members", ["side", "member", "count", "damage", "healing", "knocked_out", "idle_rounds"]);
    let mut shown = Table::new(["member", "side", "damage dealt", "healing given", "knocked out", "rounds idle"]);
    let mut bars = Vec::new();
    for (member, name) in (0..2).flat_map(|side| encounter.types(side)) {
        let (copies, side) = (&member.copies, &encounter.outline.sides[member.side]);
        let total = |counter: Counter| copies.clone().map(|it| u128::from(tally.counter(counter.of(it)))).sum::<u128>();
        let idle = total(Counter::TurnsBeforeReturn) - total(Counter::TurnsBeforeFall);
        let [damage, healing, knocked_out, idle] =
            [total(Counter::Damage), total(Counter::Healing), total(Counter::KnockOuts), idle]
                .map(|total| total as f64 / (tally.duels() as f64 * copies.len() as f64));
        data.push(row![&side.key, member.key.as_str(), copies.len(), damage, healing, knocked_out, idle]);
        let mean = |mean: f64| Cell::Figure(format!("{mean:.1}"));
        let falls = if encounter.rules.defence_revives {
            format!("{knocked_out:.2} times")
        } else {
            figure::percent(knocked_out, 1)
        };
        shown.push(row![&name, &side.name, mean(damage), mean(healing), Cell::Figure(falls), mean(idle)]);
        bars.push(Bar { label: name, estimate: Estimate::exact(damage), colour: member.side });
    }
    let mut section = Section::new("");
    section.shown(shown).data(data).chart(Chart {
        name: "members".into(),
        title: "Who does the damage".into(),
        caption: "Each bar is the hit points that one member takes off her foes in an average encounter.".into(),
        plot: Plot::Bars { axis: Axis::new("damage dealt", Unit::Number), bars },
    });
    section
}
