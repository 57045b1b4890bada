//! Which skill to put on which tactic.

use super::{keys, trial};
use retort_engine::game::Outline;
use retort_engine::stats::figure::{count, counted, points, points_interval, rate};
use retort_findings::{Cell, Section, Table, row};
use retort_play::Slot;
use retort_questions::Assigned;
use retort_questions::compare::MARGIN;
use retort_questions::trial::{Trials, Tried};

pub fn sections(outline: &Outline, all: &[Assigned]) -> Vec<Section> {
    let mut skills = Table::named("assignment", ["side", "member", "tactic", "skill", "bonus", "edges"]);
    let mut rates = Table::named("assign", ["side", "duels", "now", "found", "difference", "ci_low", "ci_high"]);
    let mut sections = Vec::new();
    for Assigned { proposal, gain } in all {
        let (side, Tried { duels, base, variant, difference, .. }) = (&outline.sides[proposal.side], gain);
        rates.push(row![&side.key, *duels, base.value, variant.value, *difference]);
        let (mut shown, mut above) = (Table::new(["duelist", "tactic", "skill", "bonus", "with", "skill now"]), None);
        for Slot { member, name, tactic, found, now } in &proposal.slots {
            let name = (above.replace(member) != Some(member)).then_some(name);
            let (spoken, now) = (tactic.replace('_', " "), now.as_deref().unwrap_or("none"));
            let Some((skill, bonus, edges)) = found else {
                shown.push(row![name, spoken, "none", Cell::Empty, Cell::Empty, now]);
                continue;
            };
            let with = (*edges > 0).then(|| counted(edges.unsigned_abs().into(), "edge"));
            shown.push(row![name, spoken, skill, Cell::Figure(format!("{bonus:+}")), with, now]);
            skills.push(row![&side.key, member, tactic, skill, *bonus, *edges]);
        }
        let (raced, duels) = (count(proposal.raced as u64), counted(*duels, "duel"));
        let mut section = Section::new(&side.name);
        section.text(verdict(&side.name, proposal.is_changed, gain));
        section.text(format!("Assignments tried: {raced}. The rates are from {duels} on fresh dice.")).shown(shown);
        section.hint("To keep it, paste these lines in place of any `assign` there:").command(&proposal.toml);
        if proposal.is_changed {
            section.hint("To try it in one command:").add(keys::change(outline, &proposal.settings));
        }
        sections.push(section);
    }
    let mut files = Section::new("");
    files.data(rates).data(skills);
    sections.push(files);
    sections
}

/// Where nobody has skills to move: on which tactic a better one would do most.
pub fn without_sheets(outline: &Outline, trials: &Trials) -> Section {
    let mut section = Section::new("");
    for (place, side) in outline.sides.iter().enumerate() {
        let best = trials.of_side(place).max_by(|a, b| a.difference.value.total_cmp(&b.difference.value));
        let Some(Tried { change, base, variant, .. }) = best.filter(|tried| tried.together.low > 0.0) else {
            section.text(format!("No tactic of {}'s is sure to gain from a better skill.", side.name));
            continue;
        };
        let (name, label, [now, then]) = (&side.name, &change.label, [*base, *variant].map(rate));
        section.text(format!("A better skill helps {name} most here: {label} wins {then}, against {now} now."));
        section.add(keys::change(outline, &change.to));
    }
    section.text("Each tactic's bonus is simply given here. With a character sheet, its skills are assigned instead.");
    section.hint("Give a duelist `ranks` in place of `tactics`; `retort new sheets` writes an example.");
    let words = ["assign", "Where a better skill helps most", "Each bar is what that bonus gives its side."];
    section.shown(trial::with_rates(outline, "bonus", trials)).chart(trial::chart(outline, words, &trials.tried));
    section.data(trial::table(outline, trials, ["tactic_bonuses", "tactic"], MARGIN));
    section
}

fn verdict(name: &str, is_changed: bool, &Tried { base, variant, difference, .. }: &Tried) -> String {
    if !is_changed {
        return format!("Nothing was found that beats the present assignment, with which {name} wins {}.", rate(base));
    }
    let (found, now, gain, interval) = (rate(variant), rate(base), points(difference), points_interval(difference));
    let confirmed = if difference.low > 0.0 { "confirmed" } else { "not confirmed" };
    format!(
        "With the assignment below {name} wins {found}, against {now} now: {gain} points (95% interval {interval}). \
         The gain is {confirmed}."
    )
}
