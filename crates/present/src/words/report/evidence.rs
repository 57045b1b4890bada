//! What follows the brief. A part that does not apply is an empty section.

use super::{SCENARIO_FILE, flags, flow, moved};
use crate::words::{
    ablate, charts, concede, expect, listed, pasteable, replay, run, sweep, tie_warning, tournament, trial, worth,
};
use retort_engine::game::{Outline, Side};
use retort_engine::stats::figure;
use retort_findings::{Axis, Block, Cell, Chart, Section, Series, Table, Unit, row};
use retort_play::Story;
use retort_questions::ablate::Role;
use retort_questions::balance::{Evidence, FamilyRun, Kind, Play, Report};
use retort_questions::compare::MARGIN;
use retort_questions::run::Notable;
use retort_questions::trial::{Trials, Tried};

/// A long story keeps so many lines at each end.
const STORY_ENDS: usize = 60;

pub fn sections(report: &Report, seed: u64) -> Vec<Section> {
    let Report { outline, ran, survey, .. } = report;
    let mut sections = vec![flags::section(report)];
    let Some(evidence) = &report.evidence else { return sections };
    let (seated, headed) = (&evidence.outline, |heading: &str, section| Section { heading: heading.into(), ..section });
    sections.extend(report.moved.as_ref().map(|it| moved::section(report, it)));
    sections.extend([
        headed("Outcomes", run::outcomes(outline, ran)),
        report.tie_break.as_ref().map(|tried| tie_warning(outline, tried)).unwrap_or_default(),
        headed("How it runs", run::curve(outline, ran)),
        flow::curves(&evidence.flow, outline),
        headed("How long, and how close", run::lengths(outline, ran)),
        flow::swings(&evidence.flow, outline),
    ]);
    sections
        .extend(ran.details.iter().cloned().map(|it| if it.heading.is_empty() { headed("In play", it) } else { it }));
    sections.extend([choices(report, evidence), habits(evidence)]);
    sections.extend(evidence.family.as_ref().map(|it| family(seated, it)));
    sections.extend(evidence.guided.iter().flat_map(|guided| concede::sections(seated, guided)));
    let [resources, mut tiers] =
        worth::sections(["What each thing is worth", "Advantage tiers"], seated, &evidence.priced);
    if let Some((title, swept)) = &evidence.sweep {
        tiers.text(sweep::flat_steps(swept, 0).unwrap_or_default()).data(sweep::table(swept, "sweep"));
        tiers.chart(Chart { title: title.clone(), ..sweep::chart(seated, swept, "sweep", None) });
    }
    let mut policies = Section::new("Policies");
    match &evidence.tournament {
        Ok(played) if played.field.entrants.len() < 2 => {}
        Ok(played) => policies = tournament::section("Policies", seated, played),
        Err(cause) => drop(policies.text(format!("The policies are not compared: {cause}."))),
    }
    let scripts =
        "Each bar is what a side gains when `skilled` plays in place of its script, and the others keep theirs.";
    let rulings = "Each bar is what a win rate does under another reading of something that the sources leave open.";
    sections.extend([
        tiers,
        resources,
        policies,
        run::policy_lines(outline, ran),
        changes(outline, &survey.scripts, "policy", ["expert", "What the scripts give away", scripts]),
        changes(outline, &survey.rulings, "ruling", ["rulings", "What the rulings decide", rulings]),
        headed("Expectations", expect::section(outline, &ran.expectations)),
    ]);
    sections.extend(evidence.stories.iter().map(|(notable, it)| story(report, notable, it.clone(), seed)));
    sections.push(again(report, seed));
    sections
}

/// Each tactic between skilled players.
fn choices(Report { outline, survey, .. }: &Report, Evidence { choices, shares, .. }: &Evidence) -> Section {
    let mut section = Section::new("Each choice, between skilled players");
    let flag = |tried: &Tried| {
        let mut own = survey.flagged().filter(|it| it.side == Some(tried.side) && it.subject == tried.change.key);
        own.find(|it| matches!(it.kind, Kind::Dominant | Kind::Dead)).map(|it| flags::names(it.kind).word)
    };
    let tried = &choices.tried;
    if !tried.is_empty() {
        let mut table = trial::table(outline, choices, ["choices", "denied"], MARGIN);
        table.columns.extend(["share_of_use", "flag"].map(String::from));
        let all = || tried.iter().zip(shares);
        table.rows.iter_mut().zip(all()).for_each(|(cells, (tried, share))| cells.extend(row![*share, flag(tried)]));
        let rows = all().map(|(it, share)| (it, share.map_or(Cell::Empty, |it| Cell::Figure(figure::percent(it, 1)))));
        let caption = "Each bar is what a side's win rate does when it may never use that, and all have learnt anew.";
        section.shown(trial::shown(outline, ["without", "chosen"], rows.collect())).data(table);
        let words = ["choices", "What a skilled player loses without each choice", caption];
        section.chart(trial::chart(outline, words, tried));
    }
    section
}

/// The same under the scenario's play, where it tells of the policies and not of the rules.
fn habits(Evidence { outline, ablation, .. }: &Evidence) -> Section {
    let mut section = Section::new("What the scenario's own play leans on");
    let all = || ablation.trials.tried.iter().zip(&ablation.roles);
    for (place, Side { name, policy, .. }) in outline.sides.iter().enumerate() {
        let unused = all().filter(|(tried, role)| tried.side == place && **role == Role::Unused);
        let unused = listed(unused.map(|(tried, _)| &tried.change.label));
        if !unused.is_empty() {
            section.text(format!("Unused by {name}, playing `{policy}`: {unused}. That is a habit of the script."));
        }
    }
    let figures = ablate::section("", outline, ablation).blocks.into_iter();
    section.blocks.extend(figures.filter(|block| matches!(block, Block::Data(_) | Block::Chart(_))));
    section
}

fn family(outline: &Outline, family: &FamilyRun) -> Section {
    let mut table = Table::named("family", ["side", "family", "value", "duels", "win_rate", "ci_low", "ci_high"]);
    let mut series = Vec::new();
    for (colour, (side, rates)) in outline.sides.iter().zip(&family.rates).enumerate() {
        table.rows.extend(rates.iter().map(|(x, y)| row![&side.key, family.name, *x, family.duels, *y]));
        series.push(Series::new(&side.name, colour, rates.iter().copied()));
    }
    let mut section = Section::new(family.title);
    let caption = format!(
        "Each line is a side's win rate as it alone changes {}. The top of the line is its best rule; bands are 95% \
         intervals.",
        family.about
    );
    let x = Axis::new(format!("{}, in percent", family.name), Unit::Whole);
    let plot = charts::lines(x, Axis::new("the side's own win rate", Unit::Share), series);
    section.data(table).chart(Chart::new("family", &format!("{}, side by side", family.title), &caption, plot));
    section
}

fn changes(outline: &Outline, trials: &Trials, what: &str, words @ [name, title, _]: [&str; 3]) -> Section {
    let mut section = Section::new(title);
    if !trials.tried.is_empty() {
        section.shown(trial::with_rates(outline, what, trials)).chart(trial::chart(outline, words, &trials.tried));
        section.data(trial::table(outline, trials, [name, what], MARGIN));
    }
    trial::note_left_out(&mut section, outline, trials);
    section
}

fn story(Report { outline, asked, .. }: &Report, notable: &Notable, mut story: Story, seed: u64) -> Section {
    let heading = if notable.label == "upset" { "An upset".into() } else { format!("A typical {}", outline.contest) };
    if story.lines.len() > 3 * STORY_ENDS {
        let middle = STORY_ENDS..story.lines.len() - STORY_ENDS;
        story.lines.splice(middle.clone(), [format!("({} lines are left out here)", middle.len())]);
    }
    let mut section = replay::section(&heading, outline, &story);
    let command = format!("retort replay {SCENARIO_FILE} --seed {seed} --index {}", notable.duel);
    section.command(format!("{command} {}", pasteable("--set", &asked.with)).trim_end());
    section
}

fn again(report: &Report, seed: u64) -> Section {
    let Report { asked, outline, ran, .. } = report;
    let mut command = vec![format!("retort report {SCENARIO_FILE} --seed {seed} --duels {}", ran.duels)];
    command.extend((!asked.with.is_empty()).then(|| pasteable("--with", &asked.with)));
    command.extend(asked.no_expert.then(|| "--no-expert".into()));
    command.extend(asked.no_skilled.then(|| "--no-skilled".into()));
    let count =
        |(play, duels): &(Play, u64)| format!("{} {}", figure::count(*duels), flags::play_in_words(report, *play));
    let (main, each) = (figure::counted(ran.duels, outline.contest), listed(report.counts.iter().map(count)));
    let mut section = Section::new("The method");
    section.text(format!("The main run is {main}. Each variant is {each}, on the same dice."));
    if outline.sides.iter().any(|side| side.is_expert) {
        section.text("In every variant, and so in the flags, `skilled` stands in for `expert`, which is slow.");
    }
    section.hint(format!("To get this report again, save the scenario below as {SCENARIO_FILE}, and run:"));
    section.command(command.join(" ")).command(&report.scenario);
    section
}
