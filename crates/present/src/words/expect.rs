use super::charts::shares;
use retort_engine::game::Outline;
use retort_engine::stats::{Estimate, figure};
use retort_findings::{Bar, Cell, Chart, Plot, Section, Table, row};
use retort_language::english::plural;
use retort_play::{Expectation, Measure};
use retort_questions::expect::{Judged, Judgement};

/// "Lem wins 45% to 55%".
pub fn in_words(outline: &Outline, Expectation { measure, min, max }: Expectation) -> String {
    let amount = |bound: f64| match measure {
        Measure::Length => bound.to_string(),
        _ => super::exact_percent(bound),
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
        Measure::Length => format!("it lasts {bounds} {} on average", plural(outline.step)),
    }
}

fn figures(&Judged { expectation, found, .. }: &Judged) -> [String; 2] {
    let Estimate { value, low, high } = found;
    match expectation.measure {
        Measure::Length if high.is_infinite() => [format!("{value:.2}"), "too few to say".into()],
        Measure::Length => [format!("{value:.2}"), format!("{low:.2} to {high:.2}")],
        _ => [figure::rate(found), figure::interval(found)],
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
        let (Expectation { measure, min, max }, found) = (one.expectation, one.found);
        let verdict = match one.judgement {
            Judgement::Met => "met",
            Judgement::NotMet => "not met",
            Judgement::Unresolved => "unresolved",
        };
        let (word, side) = match measure {
            Measure::Wins(side) => ("wins", Some(side)),
            Measure::Ties => ("ties", None),
            Measure::Unfinished => ("unfinished", None),
            Measure::Length => ("length", None),
        };
        let key = side.map(|side| &outline.sides[side].key);
        table.push(row![word, key, min, max, found, verdict]);
        let ([value, interval], what) = (figures(one), in_words(outline, one.expectation));
        shown.push(row![&what, Cell::Figure(value), interval, verdict]);
        let (label, colour) = (format!("{what} ({verdict})"), side.unwrap_or(outline.sides.len()));
        bars.extend((measure != Measure::Length).then_some(Bar { label, estimate: found, colour }));
    }
    section.shown(shown).data(table);
    for one in judged.iter().filter(|one| one.judgement == Judgement::Unresolved) {
        let (what, contests) = (in_words(outline, one.expectation), plural(outline.contest));
        section.warning(format!(
            "It is unresolved whether {what}: the interval crosses a bound. More {contests} may tell."
        ));
    }
    if !bars.is_empty() {
        let caption = "Each bar is the share found. It is met if its whole whisker is within what was expected.";
        let plot = Plot::Bars { axis: shares(outline), bars };
        section.chart(Chart::new("expectations", "What was expected, and what was found", caption, plot));
    }
    section
}
