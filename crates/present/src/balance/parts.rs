//! The parts of a report that ask a question of their own. One that does not apply is an empty section.

use super::checks::Checks;
use super::flags::Tilt;
use super::{Request, SCENARIO_FILE};
use crate::words::{self, concede, pasteable, replay, sweep, trial};
use retort_engine::dice::Rolls;
use retort_engine::findings::{Axis, Cell, Chart, Plot, Point, Section, Series, Table, Unit, row};
use retort_engine::stats::figure;
use retort_language::Result;
use retort_play::bench::each;
use retort_play::solve::Limits;
use retort_questions::cells::summaries;
use retort_questions::compare::MARGIN;
use retort_questions::concede::Guided;
use retort_questions::grid::{self, Grid, Varied};
use retort_questions::run::Ran;
use retort_questions::sweep::Swept;
use retort_questions::tournament::{Entrant, Field, Tournament};
use retort_questions::trial::Trials;
use retort_questions::worth::{self, Priced};

/// A long story keeps so many lines at each end.
const STORY_ENDS: usize = 60;

/// Each side playing each policy of the system's first family, while the others keep theirs.
pub(super) fn family(Checks { bench, scripted: outline, levers, .. }: &Checks) -> Result<Section> {
    let Some(family) = levers.families.first() else { return Ok(Section::default()) };
    let values = grid::values(family.values)?;
    let entrants = Entrant::of_family(&bench.scenario, family, &values)?;
    let mut table = Table::named("family", ["side", "family", "value", "duels", "win_rate", "ci_low", "ci_high"]);
    let mut series = Vec::new();
    for (place, side) in outline.sides.iter().enumerate() {
        let mut points = Vec::new();
        for (value, cell) in
            values.iter().zip(summaries(bench, entrants.iter().map(|it| it.seated(outline, place)).collect())?)
        {
            let (x, y) = (value.parse().unwrap_or(f64::NAN), cell.rate(&side.key));
            table.push(row![&side.key, family.name, x, cell.0[0].duels, y.value, y.low, y.high]);
            points.push(Point { x, y });
        }
        series.push(Series { label: side.name.clone(), colour: place, points });
    }
    let mut section = Section::new(family.title);
    section.data(table).chart(Chart {
        name: "family".into(),
        title: format!("{}, side by side", family.title),
        caption: format!(
            "Each line is a side's win rate as it alone changes {}. The top of the line is its best rule; bands are 95% \
             intervals.",
            family.about
        ),
        plot: Plot::Lines {
            x: Axis::new(format!("{}, in percent", family.name), Unit::Whole),
            y: Axis::new("the side's own win rate", Unit::Share),
            series,
            level: None,
        },
    });
    Ok(section)
}

/// The solver's concede-or-raise chart and script for each of two sides. More sides would take too long.
pub(super) fn guides(Checks { bench, scripted, .. }: &Checks) -> Result<Vec<Section>> {
    let sides = (0..scripted.sides.len()).filter(|_| scripted.sides.len() == 2).collect();
    let guided = each(sides, |side| Guided::play(bench, &bench.load(&[])?, side, Limits::QUICK, false))?;
    Ok(guided.iter().flatten().flat_map(|guided| concede::sections(scripted, guided)).collect())
}

/// The tiers with a sweep of the underdog's number behind them, and then the resources.
pub(super) fn worth(checks: &Checks) -> Result<[Section; 2]> {
    let Checks { bench, scripted: outline, levers, .. } = checks;
    let worth = Priced::play(bench, levers, worth::trials(outline, levers), MARGIN, false)?;
    let [resources, mut tiers] =
        words::worth::sections(["What each thing is worth", "Advantage tiers"], outline, &worth);
    let side = Tilt::of(&checks.tally, outline.sides.len()).side;
    if let Some(sweep) = levers.sides.get(side).and_then(|own| own.sweep.as_ref()) {
        let (bench, mut grid) =
            (bench.with(&sweep.settings)?, Grid::new(vec![Varied::parse(&sweep.vary.to_string())?])?);
        let allowed = (0..grid.len()).filter(|cell| bench.load(&grid.settings(*cell)).is_ok());
        grid.0[0].values = allowed.map(|cell| grid.0[0].values[cell].clone()).collect();
        let cells = summaries(&bench, grid.all_settings())?;
        grid.0[0].path = vec![sweep.label.into()];
        let swept = Swept { grid, cells, side, key: outline.sides[side].key.clone() };
        tiers.text(sweep::flat_steps(&swept, 0).unwrap_or_default()).data(sweep::table(&swept, "sweep"));
        tiers.chart(Chart { title: sweep.title.clone(), ..sweep::chart(outline, &swept, "sweep", None) });
    }
    Ok([tiers, resources])
}

pub(super) fn tournament(Checks { bench, scripted: outline, .. }: &Checks) -> Result<Section> {
    let mut section = Section::new("Policies");
    match Field::gather(&bench.scenario, outline, &[], None) {
        Ok(field) if field.entrants.len() < 2 => {}
        Ok(field) => {
            // Half as many from each seat.
            let bench = bench.of(bench.amount.most_needed().div_ceil(2));
            section =
                words::tournament::section("Policies", outline, &Tournament::play(&bench, outline, field, MARGIN)?);
        }
        Err(error) => drop(section.text(format!("The policies are not compared: {}.", error.message()))),
    }
    Ok(section)
}

pub(super) fn expert(checks: &Checks) -> Section {
    let caption =
        "Each bar is what a side gains when `expert` plays in place of its script, and the others keep theirs.";
    changes(checks, &checks.expert, "Against expert play", "policy", ["expert", "What the scripts give away", caption])
}

pub(super) fn rulings(checks: &Checks) -> Section {
    let caption = "Each bar is what a win rate does under another reading of something that the sources leave open.";
    changes(checks, &checks.rulings, "Rulings", "ruling", ["rulings", "What the rulings decide", caption])
}

fn changes(checks: &Checks, trials: &Trials, heading: &str, what: &str, chart: [&str; 3]) -> Section {
    let (mut section, outline) = (Section::new(heading), checks.outline());
    if !trials.tried.is_empty() {
        let rows = trials.tried.iter().map(|it| (it, Cell::Figure(figure::rate(it.variant))));
        section.shown(trial::shown(outline, [what, "then wins"], rows)).chart(trial::chart(
            outline,
            chart,
            &trials.tried,
        ));
        section.data(trial::table(outline, trials, [chart[0], what], MARGIN));
    }
    trial::note_left_out(&mut section, outline, trials);
    section
}

/// A typical duel and an upset.
pub(super) fn stories(Checks { matchup, bench, .. }: &Checks, ran: &Ran, request: &Request) -> Result<Vec<Section>> {
    let outline = matchup.outline();
    let mut sections = Vec::new();
    for notable in &ran.notable {
        let heading = match notable.label {
            "typical" => format!("A typical {}", outline.contest),
            "upset" => "An upset".into(),
            _ => continue,
        };
        let mut story = matchup.game.replay(&bench.driver, Rolls::OfDuel(notable.duel))?;
        if story.lines.len() > 3 * STORY_ENDS {
            let middle = STORY_ENDS..story.lines.len() - STORY_ENDS;
            story.lines.splice(middle.clone(), [format!("({} lines are left out here)", middle.len())]);
        }
        let mut section = replay::section(&heading, outline, &story);
        let command = format!("retort replay {SCENARIO_FILE} --seed {} --index {}", request.seed, notable.duel);
        section.verbatim(format!("{command} {}", pasteable("--set", request.with)).trim_end());
        sections.push(section);
    }
    Ok(sections)
}
