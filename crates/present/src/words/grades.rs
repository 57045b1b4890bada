//! How often each ending and each grade comes up.

use super::{charts::shares, trial};
use retort_engine::game::{Outcome, Outline};
use retort_engine::stats::figure;
use retort_findings::{Bar, Cell, Chart, Plot, Section, Table, row};
use retort_language::english::plural;
use retort_language::sort_by_key;
use retort_play::solve::Shares;
use retort_questions::run::Ran;

pub const COLUMNS: [&str; 6] = ["outcome", "side", "compromise", "count", "share", "grade"];

/// `grade` is a place among the outline's, and `figures` are the count and the share.
pub fn outcome_row(outline: &Outline, outcome: Outcome, grade: Option<usize>, figures: Vec<Cell>) -> Vec<Cell> {
    let compromise = match outcome {
        Outcome::Win { compromise, .. } => outline.compromises.get(usize::from(compromise)).copied(),
        _ => None,
    };
    let grade =
        grade.map(|grade| &outline.grades[grade]).map(|it| it.value.map_or_else(|| (&it.label).into(), Cell::from));
    row![outcome.word(), outcome.winner().map(|side| &outline.sides[side].key), compromise, figures, grade]
}

/// A table of endings with these figures. Beside the rules' own sentences, it says who counts as the winner.
fn endings_table(outline: &Outline, figures: &[&str]) -> Table {
    let won_by = (!outline.sentences.is_empty()).then_some(&"won by");
    Table::new(["grade", "outcome"].iter().chain(won_by).chain(figures).copied())
}

fn ending_row(outline: &Outline, outcome: Outcome, grade: Option<usize>, figures: Vec<Cell>) -> Vec<Cell> {
    let words = outline.sentence(outcome, grade).map_or_else(|| outline.tell(outcome), String::from);
    let winner = outcome.winner().map(|side| &outline.sides[side].name);
    let won_by = if outline.sentences.is_empty() { Vec::new() } else { row![winner] };
    row![grade.map(|grade| &outline.grades[grade].label), words, won_by, figures]
}

pub fn sampled(outline: &Outline, ran: &Ran, section: &mut Section) {
    if ran.grades.is_empty() {
        return;
    }
    let (mut shown, mut bars) = (endings_table(outline, &["share", "95% interval"]), Vec::new());
    for (place, it) in &ran.grades {
        let label = &outline.grades[*place].label;
        shown.push(ending_row(outline, it.outcome, Some(*place), trial::rate_cells(it.share)));
        let is_shared = ran.grades.iter().filter(|(other, _)| outline.grades[*other].label == *label).count() > 1;
        let label = if is_shared { format!("{label} ({})", outline.tell(it.outcome)) } else { label.clone() };
        bars.push(Bar { label, estimate: it.share, colour: colour_of(outline, it.outcome) });
    }
    let contests = plural(outline.contest);
    let caption =
        format!("Each bar is the share of {contests} that end with that grade, in the colour of the outcome.");
    let plot = Plot::Bars { axis: shares(outline), bars };
    section.shown(shown).chart(Chart::new("grades", "How well it ends", &caption, plot));
    if let Some(mean) = ran.mean_grade.filter(|mean| mean.high.is_finite()) {
        let digits = (1..6).find(|digits| (mean.high - mean.low) * 10_f64.powi(*digits as i32) >= 1.0).unwrap_or(6);
        let (value, low, high) = (mean.value, mean.low, mean.high);
        section.text(format!("The mean grade is {value:.digits$} (95% interval {low:.digits$} to {high:.digits$})."));
    }
}

pub fn exact(outline: &Outline, shares: &Shares, section: &mut Section) {
    let (mut endings, mut data) = (shares.endings.clone(), Table::named("outcomes", COLUMNS));
    let order = |outcome| match outcome {
        Outcome::Win { side, compromise } => (0, side, compromise),
        other => (1 + u8::from(other != Outcome::Tie) + u8::from(other == Outcome::Unfinished), 0, 0),
    };
    sort_by_key(&mut endings, |it| (order(it.outcome), it.grade));
    endings.iter().for_each(|it| data.push(outcome_row(outline, it.outcome, it.grade, row![Cell::Empty, it.share])));
    if !outline.grades.is_empty() {
        let mut shown = endings_table(outline, &["share"]);
        sort_by_key(&mut endings, |it| it.grade.unwrap_or(usize::MAX));
        for it in &endings {
            shown.push(ending_row(outline, it.outcome, it.grade, row![Cell::Figure(figure::percent(it.share, 4))]));
        }
        section.shown(shown);
    }
    let grade = shares.mean_grade(outline).map(|mean| format!(", and the mean grade is {}", figure::rounded(mean, 4)));
    let length = figure::mean(shares.mean_length, 2, outline.step);
    section.data(data).text(format!("It lasts {length} on average{}.", grade.unwrap_or_default()));
}

pub fn colour_of(outline: &Outline, outcome: Outcome) -> usize {
    outcome.winner().unwrap_or(outline.sides.len() + usize::from(outcome == Outcome::Unfinished))
}
