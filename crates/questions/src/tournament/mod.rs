//! Policies against each other, from both seats.

mod field;
mod matrix;

pub use field::{Entrant, Field};

use super::listed;
use super::run::SUMMARY_COLUMNS;
use super::trial::{self, Trials};
use crate::cells::Summary;
use matrix::Matrix;
use retort_engine::findings::{Axis, Cell, Chart, HeatCell, Plot, Section, Table, Unit, row};
use retort_engine::game::Outline;
use retort_engine::stats::{Estimate, Verdict, Z95, figure, z_for_all};
use retort_language::Result;
use retort_play::bench::{Base, Bench, each};
use retort_play::levers::Change;

/// Past so many policies, the matrix is left to the chart and the CSV file.
const SHOWN_POLICIES: usize = 12;

struct Tournament<'a> {
    names: Vec<&'a str>,
    /// The scores with their own 95% intervals.
    scores: Vec<Vec<Estimate>>,
    matrix: Matrix,
    /// By the first seat's policy, then the second's. No policy meets itself.
    seats: Vec<Vec<Option<Summary>>>,
}

pub fn section(heading: &str, bench: &Bench, outline: &Outline, field: &Field, margin: f64) -> Result<Section> {
    let mut section = Section::new(heading);
    if field.entrants.len() < 2 {
        section.text("This rule system has no two policies to set against each other.");
    } else if outline.sides.len() == 2 {
        Tournament::play(bench, outline, field)?.describe(&mut section, outline, margin)?;
    } else {
        seat_by_seat(&mut section, bench, outline, field, margin)?;
    }
    for warning in &field.warnings {
        section.warning(warning);
    }
    Ok(section)
}

/// With one side or many there is no matrix, so each policy is tried in each seat while the other sides keep theirs.
fn seat_by_seat(section: &mut Section, bench: &Bench, outline: &Outline, field: &Field, margin: f64) -> Result<()> {
    let seated =
        |side| field.entrants.iter().map(move |it| (side, Change::new(&it.name, &it.name, it.seated(outline, side))));
    let trials = Trials::play(bench, outline, (0..outline.sides.len()).flat_map(seated).collect())?;
    section.text(match outline.sides.len() {
        1 => "There is one side only, so policies cannot meet. Each is measured against the side's own instead.".into(),
        sides => format!(
            "With {sides} sides there is no matrix of one policy against another. Each is measured against a side's own \
             instead, while the other sides keep theirs."
        ),
    });
    for (place, side) in outline.sides.iter().enumerate() {
        let better = trials.of_side(place).filter(|tried| Verdict::of(tried.together, margin) == Verdict::Better);
        let better: Vec<&str> = better.map(|tried| tried.change.key.as_str()).collect();
        let found = if better.is_empty() {
            "no other policy is surely better".into()
        } else {
            format!("is sure to do better with {}", listed(&better))
        };
        section.text(format!("{} plays `{}`, and {found}.", side.name, side.policy));
    }
    let rows = trials.tried.iter().map(|tried| (tried, Verdict::of(tried.together, margin).word().into()));
    let words =
        ["tournament", "Other policies in each seat", "Each bar is what a side gains by changing to that policy."];
    section.shown(trial::shown(outline, ["policy", "verdict"], rows)).chart(trial::chart(
        outline,
        words,
        &trials.tried,
    ));
    trials.note_left_out(section.data(trials.table("policy_changes", "policy", outline, margin)));
    Ok(())
}

impl<'a> Tournament<'a> {
    fn play(bench: &Bench, outline: &Outline, field: &'a Field) -> Result<Self> {
        let (entrants, size) = (&field.entrants, field.entrants.len());
        let pairs: Vec<_> = (0..size).flat_map(|one| (one + 1..size).map(move |other| (one, other))).collect();
        let z = z_for_all(pairs.len());
        bench.plan(pairs.len());
        let load = |first: usize, second: usize| {
            bench.load(&[entrants[first].seated(outline, 0), entrants[second].seated(outline, 1)].concat())
        };
        let played = each(pairs, |(one, other)| {
            let pair = bench.pair(&Base::once(load(other, one)?), &load(one, other)?)?;
            let summaries = [&pair.variant, &pair.base].map(|played| Summary::of(outline, &played.tally));
            Ok((one, other, [Z95, z].map(|z| pair.paired.score_from_both_seats(z)), summaries))
        })?;
        let even = vec![vec![Estimate::exact(0.5); size]; size];
        let (mut scores, mut seats) = ([even.clone(), even], vec![vec![None; size]; size]);
        for (one, other, found, summaries) in played {
            for (scores, Estimate { value, low, high }) in scores.iter_mut().zip(found) {
                scores[one][other] = Estimate { value, low, high };
                scores[other][one] = Estimate { value: 1.0 - value, low: 1.0 - high, high: 1.0 - low };
            }
            [seats[one][other], seats[other][one]] = summaries.map(Some);
        }
        let [scores, together] = scores;
        Ok(Self {
            names: entrants.iter().map(|it| it.name.as_str()).collect(),
            scores,
            matrix: Matrix(together),
            seats,
        })
    }

    fn describe(&self, section: &mut Section, outline: &Outline, margin: f64) -> Result<()> {
        let Self { names, matrix, .. } = self;
        let mut order: Vec<usize> = (0..names.len()).collect();
        order.sort_by(|a, b| matrix.mean(*b).value.total_cmp(&matrix.mean(*a).value));
        let (mix, ranks) = (matrix.equilibrium()?, Vec::from_iter((0..names.len()).map(|it| matrix.rank(it))));
        let columns = ["rank", "policy", "score", "all_low", "all_high", "dominated_by", "equilibrium"];
        let mut ranking = Table::named("ranking", columns);
        let mut shown = Table::new(["policy", "rank", "mean score", "interval", "dominated by"]);
        for &policy in &order {
            let (name, rank, mean) = (names[policy], ranks[policy], matrix.mean(policy));
            let dominator = matrix.dominator(policy, margin).map(|other| names[other]);
            ranking.push(row![rank, name, mean.value, mean.low, mean.high, dominator, mix[policy]]);
            let tied = if ranks.iter().filter(|other| **other == rank).count() > 1 { "=" } else { "" };
            let [rank, score] = [format!("{tied}{rank}"), figure::rate(mean)].map(Cell::Figure);
            shown.push(row![name, rank, score, figure::interval(mean), dominator]);
        }
        let best: Vec<&str> = order.iter().filter(|policy| ranks[**policy] == 1).map(|policy| names[*policy]).collect();
        let score = figure::rate(matrix.mean(order[0]));
        section.text(match best[..] {
            [best] => format!("The best policy is {best}: it scores {score} against the others, over both seats."),
            _ => format!("{} share first place, at about {score}: these dice do not tell them apart.", listed(&best)),
        });
        section.shown(shown).data(ranking);
        self.tell_cycles(section);
        let drawn = order.iter().filter(|policy| mix[**policy] > 0.0);
        let drawn: Vec<String> = drawn.map(|it| format!("{} {}", names[*it], figure::percent(mix[*it], 0))).collect();
        let most = order.iter().map(|policy| matrix.against(*policy, &mix).high).fold(0.5, f64::max);
        section.text(format!(
            "The equilibrium mix, for a player who does not know her seat, is {}. No policy here scores more than {} \
             against it.",
            listed(&drawn),
            figure::percent((most * 1e3).ceil() / 1e3, 1)
        ));
        self.show_matrix(section, &order, outline);
        self.add_tables(section, margin);
        Ok(())
    }

    fn tell_cycles(&self, section: &mut Section) {
        let (cycles, mut table) = (self.matrix.cycles(), Table::named("cycles", ["cycle", "policy", "beats"]));
        if cycles.is_empty() {
            section.text("No cycle was found.");
        }
        for (number, cycle) in cycles.iter().enumerate() {
            let ring: Vec<&str> = cycle.iter().chain(&cycle[..1]).map(|policy| self.names[*policy]).collect();
            ring.windows(2).for_each(|pair| table.push(row![number + 1, pair[0], pair[1]]));
            section.text(format!("There is a cycle: {} beats {}.", ring[0], ring[1..].join(", which beats ")));
        }
        section.data(table);
    }

    fn show_matrix(&self, section: &mut Section, order: &[usize], outline: &Outline) {
        let names: Vec<String> = order.iter().map(|policy| self.names[*policy].into()).collect();
        let cell = |one: usize, other: usize| {
            let value = self.scores[one][other].value;
            (one != other).then(|| HeatCell { value, text: figure::percent(value, 0) })
        };
        let cells: Vec<Vec<_>> =
            order.iter().map(|one| order.iter().map(|other| cell(*one, *other)).collect()).collect();
        if order.len() <= SHOWN_POLICIES {
            let mut shown =
                Table::new(["scores, against".into()].into_iter().chain((1..=order.len()).map(|it| format!("({it})"))));
            for (place, (name, cells)) in names.iter().zip(&cells).enumerate() {
                let figures = cells.iter().map(|cell| cell.as_ref().map(|cell| Cell::Figure(cell.text.clone())).into());
                shown.push(row![format!("({}) {name}", place + 1)].into_iter().chain(figures).collect());
            }
            section.shown(shown);
        }
        section.chart(Chart {
            name: "tournament".into(),
            title: "Each policy against each".into(),
            caption: format!(
                "Each cell is the share of {}s that the row's policy takes from the column's, over both seats; one that \
                 nobody wins counts half.",
                outline.contest
            ),
            plot: Plot::Heat {
                x: Axis::of_names("against", names.clone()),
                y: Axis::of_names("policy", names),
                scale: Axis::new("the row's score", Unit::Share),
                middle: 0.5,
                cells,
            },
        });
    }

    fn add_tables(&self, section: &mut Section, margin: f64) {
        let columns = ["policy", "against", "duels", "score", "ci_low", "ci_high", "all_low", "all_high", "verdict"];
        let mut scores = Table::named("tournament", columns);
        let mut seats = Table::named("seats", ["policy", "against"].into_iter().chain(SUMMARY_COLUMNS));
        for (one, name) in self.names.iter().enumerate() {
            for (other, rival) in self.names.iter().enumerate() {
                let (Some(first), Some(second)) = (&self.seats[one][other], &self.seats[other][one]) else { continue };
                let (pair, own, all) = (row![*name, *rival], self.scores[one][other], self.matrix.0[one][other]);
                let lead = Estimate { value: all.value - 0.5, low: all.low - 0.5, high: all.high - 0.5 };
                let verdict = Verdict::of(lead, margin).word();
                let figures = row![2 * first.0[0].duels, own.value, own.low, own.high, all.low, all.high, verdict];
                scores.push([pair.clone(), figures].concat());
                for side in [&first.0[0], &second.0[1]] {
                    seats.push([pair.clone(), side.row.clone()].concat());
                }
            }
        }
        section.data(scores).data(seats);
    }
}
