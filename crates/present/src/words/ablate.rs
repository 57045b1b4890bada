use super::{listed, trial};
use retort_engine::game::Outline;
use retort_findings::{Cell, Section};
use retort_questions::ablate::{Ablated, Role};
use retort_questions::trial::Tried;

fn word(role: Role) -> String {
    format!("{role:?}").to_lowercase()
}

pub fn section(heading: &str, outline: &Outline, Ablated { trials, roles, margin }: &Ablated) -> Section {
    let (mut section, all) = (Section::new(heading), Vec::from_iter(trials.tried.iter().zip(roles.iter().copied())));
    let verdict = |own: &[(&Tried, Role)]| {
        let kinds = [Role::Dominant, Role::Unused, Role::Dead, Role::Harmful].into_iter().filter_map(|kind| {
            let labels: Vec<_> = own.iter().filter(|it| it.1 == kind).map(|it| it.0.change.label.as_str()).collect();
            let verb = if labels.len() == 1 { "is" } else { "are" };
            (!labels.is_empty()).then(|| format!("{} {verb} {}", listed(labels), word(kind)))
        });
        let (found, side) = (kinds.collect::<Vec<_>>().join("; "), &outline.sides[own[0].0.side]);
        let found = if found.is_empty() { "nothing is shown to be dominant or dead" } else { &found };
        format!("For {}, playing `{}`, {found}.", side.name, side.policy)
    };
    let mut table = trial::table(outline, trials, ["ablation", "denied"], *margin);
    table.columns.push("role".into());
    table.rows.iter_mut().zip(roles).for_each(|(cells, role)| cells.push(word(*role).into()));
    if !trials.tried.is_empty() {
        let verdicts: Vec<String> = all.chunk_by(|a, b| a.0.side == b.0.side).map(verdict).collect();
        let rows = all.iter().map(|(tried, role)| (*tried, Cell::from(word(*role))));
        section.text(verdicts.join(" ")).shown(trial::shown(outline, ["without", "verdict"], rows.collect()));
        if roles.iter().any(|role| matches!(role, Role::Dominant | Role::Dead)) {
            section.text(
                "Dominant means that losing it costs far more than losing any other tactic; dead, that it costs next to nothing.",
            );
        }
        let caption = "Each bar is what a side's win rate does when it may never use that. One far to the left is \
                       dominant, and one at zero is dead, or never tried.";
        let words = ["ablation", "What a side loses without each option", caption];
        section.chart(trial::chart(outline, words, &trials.tried));
    }
    trial::note_left_out(section.data(table), outline, trials);
    section
}
