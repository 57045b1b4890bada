//! The values that bring a side nearest to a win rate. Every cell is played, so nothing need be monotone.

use super::grid::Grid;
use super::sweep::Swept;
use crate::cells::Summary;
use retort_engine::findings::{Axis, Bar, Cell, Chart, Plot, Point, Section, Series, Table, Unit, row};
use retort_engine::game::Outline;
use retort_engine::stats::{Estimate, figure};
use retort_language::{Error, Result};
use retort_play::bench::{Bench, named, pasteable};
use rust_decimal::Decimal;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

/// A win rate that is surely within this of the target is on it.
pub const MARGIN: f64 = 0.01;
const NAMED_OTHERS: usize = 5;

#[derive(Clone, Copy)]
pub struct Target {
    pub side: usize,
    pub rate: f64,
    pub margin: f64,
}

/// A grid that has been played. Its first keys are those of `--across`, whose every combination is a level.
pub struct Tuning<'a> {
    pub outline: &'a Outline,
    pub grid: &'a Grid,
    pub across: usize,
    pub cells: &'a [Summary],
    pub target: Target,
}

/// One level's answer.
struct Choice {
    nearest: usize,
    /// A cell on the other side of the target: a step away from the nearest, if there is one.
    beyond: Option<usize>,
}

#[derive(Clone, Copy, PartialEq)]
enum Fit {
    OnTarget,
    Unresolved,
    BetweenSteps,
    OutOfReach,
}

/// The cells that were chosen, played again on fresh dice.
type Confirmed = BTreeMap<usize, Summary>;

impl Target {
    /// Reads `SIDE=50%`.
    pub fn parse(text: &str, outline: &Outline, margin: f64) -> Result<Self> {
        let refuse = || {
            Error::bad_input(format!("`{text}` is not a side and a win rate from 0% to 100%"))
                .help(format!("write, for example, --target {}=50%", outline.sides[0].key))
        };
        let (side, rate) = text.rsplit_once('=').ok_or_else(refuse)?;
        let (digits, whole) = rate.trim().strip_suffix('%').map_or((rate, 1), |digits| (digits, 100));
        let rate = digits.trim().parse::<Decimal>().map(|rate| (rate / Decimal::from(whole)).as_f64());
        let rate = rate.ok().filter(|rate| (0.0..=1.0).contains(rate)).ok_or_else(refuse)?;
        Ok(Self { side: outline.side_called(side.trim())?, rate, margin })
    }

    fn fit(self, found: Estimate, is_passed: bool) -> Fit {
        let (low, high) = (self.rate - self.margin, self.rate + self.margin);
        match found {
            _ if low <= found.low && found.high <= high => Fit::OnTarget,
            _ if low <= found.high && found.low <= high => Fit::Unresolved,
            _ if is_passed => Fit::BetweenSteps,
            _ => Fit::OutOfReach,
        }
    }

    fn percent(self) -> String {
        format!("{}%", (self.rate * 1e11).round() / 1e9)
    }
}

impl Fit {
    fn words(self) -> &'static str {
        match self {
            Self::OnTarget => "on target",
            Self::Unresolved => "unresolved",
            Self::BetweenSteps => "between steps",
            Self::OutOfReach => "out of reach",
        }
    }
}

impl Tuning<'_> {
    fn rate(&self, summary: &Summary) -> Estimate {
        summary.rate(&self.outline.sides[self.target.side].key)
    }

    fn miss(&self, cell: usize) -> f64 {
        self.rate(&self.cells[cell]).value - self.target.rate
    }

    fn per_level(&self) -> usize {
        self.across.checked_sub(1).map_or(self.grid.len(), |last| self.grid.stride(last))
    }

    fn levels(&self) -> impl Iterator<Item = Range<usize>> {
        (0..self.grid.len()).step_by(self.per_level()).map(|first| first..first + self.per_level())
    }

    fn tuned(&self, cell: usize) -> Vec<String> {
        self.grid.settings(cell).split_off(self.across)
    }

    fn steps_between(&self, a: usize, b: usize) -> usize {
        (0..self.grid.0.len()).map(|key| self.grid.place(a, key).abs_diff(self.grid.place(b, key))).sum()
    }

    fn choose(&self, level: Range<usize>) -> Choice {
        let by_miss = |a: &usize, b: &usize| self.miss(*a).abs().total_cmp(&self.miss(*b).abs());
        let nearest = level.clone().min_by(by_miss).unwrap_or(level.start);
        let is_far = |cell: &usize| self.steps_between(*cell, nearest) > 1;
        let others = level.filter(|cell| self.miss(*cell) * self.miss(nearest) < 0.0);
        Choice { nearest, beyond: others.min_by(|a, b| is_far(a).cmp(&is_far(b)).then(by_miss(a, b))) }
    }

    /// The cells, one a level, of the one setting whose worst miss is least.
    fn for_all_levels(&self) -> Vec<usize> {
        let cells = |place: usize| self.levels().map(move |level| level.start + place);
        let worst = |place: &usize| cells(*place).map(|cell| self.miss(cell).abs()).fold(0.0, f64::max);
        cells((0..self.per_level()).min_by(|a, b| worst(a).total_cmp(&worst(b))).unwrap_or(0)).collect()
    }

    /// Chooses, plays what it chose on fresh dice, and reports those figures alone.
    pub fn confirm(&self, bench: &Bench) -> Result<Section> {
        let choices: Vec<Choice> = self.levels().map(|level| self.choose(level)).collect();
        let for_all = if self.across > 0 { self.for_all_levels() } else { Vec::new() };
        let chosen = choices.iter().flat_map(|it| it.beyond.into_iter().chain([it.nearest]));
        let chosen: BTreeSet<usize> = chosen.chain(for_all.iter().copied()).collect();
        let played =
            crate::cells::summaries(&bench.fresh(), chosen.iter().map(|cell| self.grid.settings(*cell)).collect())?;
        let fresh: Confirmed = chosen.into_iter().zip(played).collect();

        let swept = Swept { outline: self.outline, grid: self.grid, cells: self.cells, side: self.target.side };
        let mut section = Section::new("");
        if self.across == 0 {
            self.tell_one(&mut section, &choices[0], &fresh);
            section.chart(swept.chart("tune", Some(self.target.rate)));
        } else {
            self.tell_levels(&mut section, &choices, &for_all, &fresh);
            section.chart(swept.chart("tune_cells", Some(self.target.rate)));
        }
        section.data(self.table(&choices, &for_all, &fresh)).data(swept.table("tune_cells"));
        Ok(section)
    }

    fn fit(&self, choice: &Choice, fresh: &Confirmed) -> Fit {
        self.target.fit(self.rate(&fresh[&choice.nearest]), choice.beyond.is_some())
    }

    fn table(&self, choices: &[Choice], for_all: &[usize], fresh: &Confirmed) -> Table {
        let columns = ["choice", "side", "target", "duels", "win_rate", "ci_low", "ci_high", "verdict"];
        let mut table = Table::named("tune", self.grid.paths().chain(columns));
        for (level, choice) in choices.iter().enumerate() {
            let cells = [Some(choice.nearest), choice.beyond, for_all.get(level).copied()];
            for (cell, kind) in cells.into_iter().zip(["nearest", "beyond", "for all"]) {
                let Some(cell) = cell else { continue };
                let (rate, duels) = (self.rate(&fresh[&cell]), fresh[&cell].0[0].duels);
                let verdict = (kind == "nearest").then(|| self.fit(choice, fresh).words());
                let side = &self.outline.sides[self.target.side].key;
                let figures = row![kind, side, self.target.rate, duels, rate.value, rate.low, rate.high, verdict];
                table.push([self.grid.row(cell), figures].concat());
            }
        }
        table
    }

    fn tell_one(&self, section: &mut Section, choice: &Choice, fresh: &Confirmed) {
        let (name, target) = (&self.outline.sides[self.target.side].name, self.target.percent());
        let gives = |cell: usize| {
            let (rate, settings) = (self.rate(&fresh[&cell]), named(&self.tuned(cell)));
            format!("with {settings}, {name} wins {} ({})", figure::rate(rate), figure::interval(rate))
        };
        let (nearest, margin) = (gives(choice.nearest), figure::margin(self.target.margin));
        section.text(match (self.fit(choice, fresh), choice.beyond) {
            (Fit::OnTarget, _) => format!("On target: {nearest}, which is within {margin} of {target}."),
            (Fit::Unresolved, _) => format!(
                "Unresolved: {nearest}. That is the nearest, and more {}s would tell if it is within {margin} of {target}.",
                self.outline.contest
            ),
            (_, Some(beyond)) => {
                format!("{target} lies between two steps. The nearest is this: {nearest}; {}.", gives(beyond))
            }
            (_, None) => format!("{target} is out of reach of these values. The nearest is this: {nearest}."),
        });
        section.verbatim(pasteable("--set", &self.tuned(choice.nearest)));
        section.text(format!("It was chosen from {} cells, and then played again on fresh dice.", self.cells.len()));
        let is_near = |cell: &usize| *cell != choice.nearest && self.miss(*cell).abs() <= self.target.margin;
        let others: Vec<String> = (0..self.cells.len()).filter(is_near).map(|it| named(&self.tuned(it))).collect();
        if !others.is_empty() {
            let more = if others.len() > NAMED_OTHERS { "; and more in tune_cells.csv" } else { "" };
            let named = others[..others.len().min(NAMED_OTHERS)].join("; ");
            section.text(format!("Also within {margin} on the first dice: {named}{more}."));
        }
    }

    fn tell_levels(&self, section: &mut Section, choices: &[Choice], for_all: &[usize], fresh: &Confirmed) {
        let (name, target) = (&self.outline.sides[self.target.side].name, self.target.percent());
        let (levels, rate) = (Grid(self.grid.0[..self.across].to_vec()), |cell: usize| self.rate(&fresh[&cell]));
        let mut rates: Vec<Estimate> = for_all.iter().map(|cell| rate(*cell)).collect();
        rates.sort_by(|a, b| a.value.total_cmp(&b.value));
        let does_it = rates.iter().all(|rate| self.target.fit(*rate, true) == Fit::OnTarget);
        section.text(format!(
            "{} setting is sure to keep {name} within {} of {target} across {}. With the nearest, {name} wins from {} to {}:",
            if does_it { "One" } else { "No one" },
            figure::margin(self.target.margin),
            levels.paths().collect::<Vec<_>>().join(" and "),
            figure::rate(rates[0]),
            figure::rate(rates[rates.len() - 1]),
        ));
        section.verbatim(pasteable("--set", &self.tuned(for_all[0])));
        section.text("The nearest for each, played again on fresh dice:");
        let wins = format!("{name} wins");
        let mut shown = Table::new(self.grid.paths().chain([&wins, "95% interval", "verdict"]));
        for choice in choices {
            let (rate, fit) = (rate(choice.nearest), self.fit(choice, fresh));
            let figures = row![Cell::Figure(figure::rate(rate)), figure::interval(rate), fit.words()];
            shown.push([self.grid.row(choice.nearest), figures].concat());
        }
        let nearest: Vec<usize> = choices.iter().map(|choice| choice.nearest).collect();
        let y = Axis::new(format!("{name}'s win rate"), Unit::Share);
        let plot = if let [key] = &levels.0[..] {
            let (x, places) = key.axis();
            let lines = [("the nearest for each".into(), &nearest[..]), (named(&self.tuned(for_all[0])), for_all)];
            let series = lines.into_iter().enumerate().map(|(colour, (label, cells))| {
                let points = places.iter().zip(cells).map(|(&x, cell)| Point { x, y: rate(*cell) }).collect();
                Series { label, colour, points }
            });
            Plot::Lines { x, y, series: series.collect(), level: Some(self.target.rate) }
        } else {
            let bar = |cell| Bar { label: named(&self.grid.settings(cell)), estimate: rate(cell), colour: 0 };
            Plot::Bars { axis: y, bars: nearest.into_iter().map(bar).collect() }
        };
        let caption =
            format!("The target is {target}. All are played on fresh dice, and shown with their 95% intervals.");
        section.shown(shown).chart(Chart { name: "tune".into(), title: "How near it comes".into(), caption, plot });
    }
}
