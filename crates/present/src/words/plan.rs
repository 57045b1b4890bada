use super::{listed, pasteable};
use retort_engine::game::Outline;
use retort_engine::stats::figure;
use retort_findings::{Block, Cell, Section, Table, row};
use retort_language::english::capital;
use retort_language::script::{MEASURED, SKILLED};
use retort_language::sort_by;
use retort_play::levers::{setting, word};
use retort_play::plan::PlanLine;
use retort_questions::plan::{Plan, Planned};
use retort_questions::trial::Tried;
use std::collections::BTreeSet;

pub const FILE: &str = "plan.toml";
/// Said wherever two lines could both apply.
pub const FIRST_APPLIES: &str = "Take the first that you can and that applies.";

pub fn sentence(line: &PlanLine) -> String {
    format!("{}.", capital(&line.says))
}

/// For each kind of decision, its sentences in the order in which they are tried.
pub fn card(plan: &Plan) -> Vec<Vec<String>> {
    if let Some(usual) = &plan.usual {
        let how = usual.about.as_ref().unwrap_or(&usual.policy);
        return vec![vec![format!("Keep to `{MEASURED}`, which no short plan that was found beats: {how}")]];
    }
    let parts = plan.parts.iter().map(|part| {
        let lead = if part.lines.is_empty() { "Always" } else { "Otherwise" };
        part.lines.iter().map(sentence).chain(part.otherwise.iter().map(|says| format!("{lead} {says}."))).collect()
    });
    parts.collect()
}

/// "against `skilled`", with a space before it; or nothing, for a side that is alone.
pub fn against(planned: &Planned) -> String {
    let policies = BTreeSet::from_iter(planned.against.iter().map(|policy| format!("`{policy}`")));
    if policies.is_empty() { String::new() } else { format!(" against {}", listed(policies)) }
}

pub fn wins(outline: &Outline, planned: &Planned) -> String {
    let &Tried { side, base, variant, difference, .. } = &planned.from_measured;
    let skilled = planned.from_skilled.as_ref().map(|it| format!(" `{SKILLED}` wins {}.", figure::rate(it.base)));
    let (name, against, [by_plan, by_script]) =
        (&outline.sides[side].name, against(planned), [variant, base].map(figure::rate));
    let (gain, interval) = (figure::points(difference), figure::points_interval(difference));
    format!(
        "By the plan {name} wins {by_plan}{against}, and by `{MEASURED}` {by_script}: that is {gain} points \
         (95% interval {interval}).{}",
        skilled.unwrap_or_default(),
    )
}

/// A row for each sentence, one for the whole against `measured`, and one against `skilled`.
pub fn table(name: &str, outline: &Outline, planned: &Planned) -> Table {
    let columns = ["side", "part", "says", "duels", "base", "variant", "difference", "ci_low", "ci_high", "line"];
    let (mut data, key) = (Table::named(name, columns), &outline.sides[planned.plan.side].key);
    let lines = planned.plan.lines().zip(&planned.worths).map(|(line, it)| ("sentence", Some(line), it));
    let wholes = [("whole", Some(&planned.from_measured)), ("against skilled", planned.from_skilled.as_ref())];
    for (part, line, it) in lines.chain(wholes.into_iter().filter_map(|(part, it)| Some((part, None, it?)))) {
        let figures = row![it.duels, it.base.value, it.variant.value, it.difference];
        data.push(row![key, part, line.map(sentence), figures, line.map(|line| &line.text)]);
    }
    data
}

/// The sentences, the most valuable first; then the script, and `data`.
pub fn section(outline: &Outline, planned: &Planned, data: impl IntoIterator<Item = Table>) -> Section {
    let (plan, side) = (&planned.plan, &outline.sides[planned.plan.side]);
    let mut section = Section::new(format!("A plan for {}", side.name));
    section.text(wins(outline, planned));
    if planned.worths.is_empty() {
        section.text(card(plan).concat().join("\n"));
    } else {
        let mut ranked = Vec::from_iter((1..).zip(plan.lines()).zip(&planned.worths));
        sort_by(&mut ranked, |(_, one), (_, other)| other.difference.value.total_cmp(&one.difference.value));
        let mut shown = Table::new(["line", "the plan", "points", "95% interval"]);
        for ((number, line), &Tried { difference, .. }) in ranked {
            let worth = line.gain.map(|_| difference);
            let points = Cell::Figure(worth.map(figure::points).unwrap_or_default());
            shown.push(row![number, sentence(line), points, worth.map(figure::points_interval)]);
        }
        section.shown(shown);
        let mut rest = Vec::from_iter(plan.parts.iter().filter_map(|part| part.otherwise.as_ref()));
        rest.dedup();
        if !rest.is_empty() {
            section.text(format!(
                "Where two apply, the lower number goes first. Where none does: {}. The points are what the plan loses \
                 without that line.",
                listed(rest)
            ));
        }
    }
    let seat = setting(&["sides", &side.key, "policy"], word(&planned.name));
    section.command(planned.toml.trim_end());
    section.hint(format!("To use it, add that to the end of the scenario, and give {}", pasteable("--set", &[seat])));
    section.blocks.extend(data.into_iter().map(Block::Data));
    section
}
