use super::{exact_percent, keys, sweep, trial};
use retort_engine::game::Outline;
use retort_engine::stats::{Estimate, figure};
use retort_findings::{Axis, Bar, Chart, Plot, Section, Series, Table, Unit, row};
use retort_language::english::plural;
use retort_language::sort_by;
use retort_questions::expect::Judgement;
use retort_questions::tune::{Confirmed, Level, Tuned};

const NAMED_OTHERS: usize = 5;

pub fn section(outline: &Outline, tuned: &Tuned) -> Section {
    let (mut section, target) = (Section::new(""), Some(tuned.target.rate));
    let describe = if tuned.across == 0 { describe_one } else { describe_levels };
    describe(&mut section, outline, tuned);
    section.chart(sweep::chart(outline, &tuned.swept, if tuned.across == 0 { "tune" } else { "tune_cells" }, target));
    section.data(table(tuned)).data(sweep::table(&tuned.swept, "tune_cells"));
    section
}

fn named(tuned: &Tuned, cell: usize) -> String {
    tuned.swept.grid.named(cell, tuned.across)
}

fn verdict(level: &Level) -> &'static str {
    match level.fit {
        Judgement::Met => "on target",
        Judgement::Unresolved => "unresolved",
        Judgement::NotMet if level.beyond.is_some() => "between steps",
        Judgement::NotMet => "out of reach",
    }
}

fn table(Tuned { swept, target, levels, .. }: &Tuned) -> Table {
    let columns = ["choice", "side", "target", "duels", "win_rate", "ci_low", "ci_high", "verdict"];
    let mut table = Table::named("tune", swept.grid.keys().chain(columns.map(String::from)));
    for level in levels {
        for (chosen, kind) in [(Some(level.nearest), "nearest"), (level.beyond, "beyond"), (level.for_all, "for all")] {
            let Some(Confirmed { cell, duels, rate }) = chosen else { continue };
            let verdict = (kind == "nearest").then(|| verdict(level));
            table.push(row![sweep::values(&swept.grid, cell), kind, &swept.key, target.rate, duels, rate, verdict]);
        }
    }
    table
}

fn describe_one(section: &mut Section, outline: &Outline, tuned: &Tuned) {
    let (name, target) = (&outline.sides[tuned.swept.side].name, exact_percent(tuned.target.rate));
    let gives = |Confirmed { cell, rate, .. }| {
        format!("with {}, {name} wins {} ({})", named(tuned, cell), figure::rate(rate), figure::interval(rate))
    };
    let (Level { nearest: chosen, fit, beyond, .. }, cells) = (&tuned.levels[0], tuned.swept.cells.len());
    let (nearest, margin) = (gives(*chosen), figure::margin(tuned.target.margin));
    section.text(match (fit, beyond.map(gives)) {
        (Judgement::Met, _) => format!("On target: {nearest}, which is within {margin} of {target}."),
        (Judgement::Unresolved, _) => format!(
            "Unresolved: {nearest}. That is the nearest, and more {} would tell if it is within {margin} of {target}.",
            plural(outline.contest)
        ),
        (_, Some(beyond)) => {
            format!("{target} lies between two steps. The nearest is this: {nearest}. On the other side, {beyond}.")
        }
        (_, None) => format!("{target} is out of reach of these values. The nearest is this: {nearest}."),
    });
    section.add(keys::change(outline, &tuned.settings(chosen.cell)));
    let from = figure::counted(cells as u64, "setting");
    section.text(format!("It was chosen from {from}, and then played again on fresh dice."));
    let is_near = |cell: &usize| *cell != chosen.cell && tuned.miss(*cell).abs() <= tuned.target.margin;
    let others: Vec<String> = (0..cells).filter(is_near).map(|it| named(tuned, it)).collect();
    if !others.is_empty() {
        let more = if others.len() > NAMED_OTHERS { "; and more in tune_cells.csv" } else { "" };
        let named = others[..others.len().min(NAMED_OTHERS)].join("; ");
        section.text(format!("Also within {margin} on the first dice: {named}{more}."));
    }
}

fn describe_levels(section: &mut Section, outline: &Outline, tuned: &Tuned) {
    let name = &outline.sides[tuned.swept.side].name;
    let (grid, target) = (&tuned.swept.grid, exact_percent(tuned.target.rate));
    let nearest: Vec<Confirmed> = tuned.levels.iter().map(|level| level.nearest).collect();
    let for_all: Vec<Confirmed> = tuned.levels.iter().filter_map(|level| level.for_all).collect();
    let mut rates: Vec<Estimate> = for_all.iter().map(|it| it.rate).collect();
    sort_by(&mut rates, |a, b| a.value.total_cmp(&b.value));
    let does_it = rates.iter().all(|rate| tuned.target.fit(*rate) == Judgement::Met);
    section.text(format!(
        "{} setting is sure to keep {name} within {} of {target} across {}. With the nearest, {name} wins from {} to {}:",
        if does_it { "One" } else { "No single" },
        figure::margin(tuned.target.margin),
        Vec::from_iter(grid.names().take(tuned.across)).join(" and "),
        figure::rate(rates[0]),
        figure::rate(rates[rates.len() - 1]),
    ));
    section.add(keys::change(outline, &tuned.settings(for_all[0].cell)));
    section.text("The nearest for each, played again on fresh dice:");
    let mut shown = Table::new(grid.names().chain([format!("{name} wins"), "95% interval".into(), "verdict".into()]));
    for level in &tuned.levels {
        let Confirmed { cell, rate, .. } = level.nearest;
        shown.push(row![sweep::values(grid, cell), trial::rate_cells(rate), verdict(level)]);
    }
    let y = Axis::new(format!("{name}'s win rate"), Unit::Share);
    let plot = if tuned.across == 1 {
        let (x, places) = sweep::axis(outline, &grid.0[0]);
        let lines = [("the nearest for each".into(), &nearest), (named(tuned, for_all[0].cell), &for_all)];
        let series = lines.into_iter().enumerate().map(|(colour, (label, cells))| {
            Series::new(label, colour, places.iter().map(|&(place, x)| (x, cells[place].rate)))
        });
        Plot::Lines { x, y, series: series.collect(), level: Some(tuned.target.rate) }
    } else {
        let bar = |it: &Confirmed| Bar { label: grid.named(it.cell, 0), estimate: it.rate, colour: 0 };
        Plot::Bars { axis: y, bars: nearest.iter().map(bar).collect() }
    };
    let caption = format!("The target is {target}. All are played on fresh dice, and shown with their 95% intervals.");
    section.shown(shown).chart(Chart::new("tune", "How near it comes", &caption, plot));
}
