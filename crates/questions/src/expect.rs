//! Whether a run gives what its scenario expects.

use retort_engine::findings::{Axis, Bar, Cell, Chart, Plot, Section, Table, Unit, row};
use retort_engine::game::{Outcome, Outline};
use retort_engine::stats::{Estimate, Tally, Z95, figure, wilson};
use retort_play::{Expectation, Matchup, Measure};

#[derive(Clone, Copy, PartialEq)]
pub enum Standing {
    Met,
    NotMet,
    Unresolved,
}

pub struct Judged {
    expectation: Expectation,
    found: Estimate,
    pub standing: Standing,
}

/// An expectation is met if its whole 95% interval is inside the bounds, and not met if all of it is outside.
pub fn judge(matchup: &Matchup, tally: &Tally) -> Vec<Judged> {
    let share = |outcome| wilson(tally.ended_in(outcome), tally.duels(), Z95);
    let judge = |&expectation: &Expectation| {
        let found = match expectation.measure {
            Measure::Wins(side) => tally.win_rate(side),
            Measure::Ties => share(Outcome::Tie),
            Measure::Unfinished => share(Outcome::Unfinished),
            Measure::Length => tally.lengths(|_| true).mean_with_interval(),
        };
        let (min, max) = (expectation.min.unwrap_or(0.0), expectation.max.unwrap_or(f64::INFINITY));
        let standing = match found {
            _ if min <= found.low && found.high <= max => Standing::Met,
            _ if found.high < min || max < found.low => Standing::NotMet,
            _ => Standing::Unresolved,
        };
        Judged { expectation, found, standing }
    };
    matchup.expectations.iter().map(judge).collect()
}

/// "Lem wins 45% to 55%".
pub fn in_words(outline: &Outline, Expectation { measure, min, max }: Expectation) -> String {
    let amount = |bound: f64| match measure {
        Measure::Length => bound.to_string(),
        _ => format!("{}%", (bound * 1e11).round() / 1e9),
    };
    let bounds = match (min.map(amount), max.map(amount)) {
        (Some(min), Some(max)) => format!("{min} to {max}"),
        (Some(min), None) => format!("at least {min}"),
        (None, max) => format!("at most {}", max.unwrap_or_default()),
    };
    match measure {
        Measure::Wins(side) => format!("{} wins {bounds}", outline.sides[side].name),
        Measure::Ties => format!("{bounds} are ties"),
        Measure::Unfinished => format!("{bounds} are unfinished"),
        Measure::Length => format!("it lasts {bounds} {}s on average", outline.step),
    }
}

impl Standing {
    fn words(self) -> &'static str {
        match self {
            Self::Met => "met",
            Self::NotMet => "not met",
            Self::Unresolved => "unresolved",
        }
    }
}

impl Judged {
    pub fn in_words(&self, outline: &Outline) -> String {
        in_words(outline, self.expectation)
    }

    /// What was found, and its interval.
    fn figures(&self) -> [String; 2] {
        let Estimate { value, low, high } = self.found;
        match self.expectation.measure {
            Measure::Length if high.is_infinite() => [format!("{value:.2}"), "too few to say".into()],
            Measure::Length => [format!("{value:.2}"), format!("{low:.2} to {high:.2}")],
            _ => [figure::rate(self.found), figure::interval(self.found)],
        }
    }
}

/// It is empty if the scenario expects nothing.
pub fn section(outline: &Outline, judged: &[Judged]) -> Section {
    let mut section = Section::new("Expectations");
    if judged.is_empty() {
        return section;
    }
    let mut table =
        Table::named("expectations", ["measure", "side", "min", "max", "value", "ci_low", "ci_high", "verdict"]);
    let (mut shown, mut bars) = (Table::new(["expected", "found", "95% interval", "verdict"]), Vec::new());
    for one in judged {
        let (Expectation { measure, min, max }, found, verdict) = (one.expectation, one.found, one.standing.words());
        let (word, side) = match measure {
            Measure::Wins(side) => ("wins", Some(side)),
            Measure::Ties => ("ties", None),
            Measure::Unfinished => ("unfinished", None),
            Measure::Length => ("length", None),
        };
        let key = side.map(|side| &outline.sides[side].key);
        table.push(row![word, key, min, max, found.value, found.low, found.high, verdict]);
        let [value, interval] = one.figures();
        shown.push(row![one.in_words(outline), Cell::Figure(value), interval, verdict]);
        let (label, colour) = (format!("{} ({verdict})", one.in_words(outline)), side.unwrap_or(outline.sides.len()));
        bars.extend((measure != Measure::Length).then_some(Bar { label, estimate: found, colour }));
    }
    section.shown(shown).data(table);
    for one in judged.iter().filter(|one| one.standing == Standing::Unresolved) {
        let (what, contest) = (one.in_words(outline), outline.contest);
        section.warning(format!(
            "It is unresolved whether {what}: the interval crosses a bound. More {contest}s may tell."
        ));
    }
    if !bars.is_empty() {
        section.chart(Chart {
            name: "expectations".into(),
            title: "What was expected, and what was found".into(),
            caption: "Each bar is the share found. It is met if its whole whisker is within what was expected.".into(),
            plot: Plot::Bars { axis: Axis::new(format!("share of {}s", outline.contest), Unit::Share), bars },
        });
    }
    section
}
