use super::run::{SUMMARY_COLUMNS, summary_row};
use super::{listed, trial};
use retort_engine::game::Outline;
use retort_engine::stats::{Verdict, figure};
use retort_findings::{Axis, Cell, Chart, HeatCell, Plot, Section, Table, Unit, row};
use retort_language::english::{plural, sentence};
use retort_questions::tournament::{Format, League, Meeting, Misfit, Placed, Tournament};
use retort_questions::trial::Trials;

/// Past so many policies, the matrix is left to the chart and the CSV file.
const SHOWN_POLICIES: usize = 12;

pub fn section(heading: &str, outline: &Outline, Tournament { field, margin, format }: &Tournament) -> Section {
    let (mut section, names) = (Section::new(heading), Vec::from_iter(field.entrants.iter().map(|it| &*it.name)));
    match format {
        Format::Unplayed => drop(section.text("This rule system has no two policies to set against each other.")),
        Format::SeatBySeat(trials) => seat_by_seat(&mut section, outline, trials, *margin),
        Format::AllPlayAll(league) => {
            rank(&mut section, &names, league);
            show_matrix(&mut section, outline, &names, league);
            add_tables(&mut section, &names, league);
        }
    }
    for misfit in &field.misfits {
        section.warning(match misfit {
            Misfit::LeftOut { policy, cause } => format!("`{policy}` is left out: {cause}."),
            Misfit::Lacks { policy, side, things } => format!(
                "`{policy}` names {}, which {} lacks: in that seat, those lines are passed over.",
                listed(things),
                outline.sides[*side].name
            ),
        });
    }
    section
}

fn seat_by_seat(section: &mut Section, outline: &Outline, trials: &Trials, margin: f64) {
    let verdicts = outline.sides.iter().enumerate().map(|(place, side)| {
        let better = trials.of_side(place).filter(|tried| Verdict::of(tried.together, margin) == Verdict::Better);
        let found = match &*listed(better.map(|tried| &tried.change.key)) {
            "" => "no other policy is surely better".into(),
            better => format!("is sure to do better with {better}"),
        };
        sentence(&format!("{} plays `{}`, and {found}.", side.name, side.policy))
    });
    section.text(Vec::from_iter(verdicts).join(" "));
    section.text(match outline.sides.len() {
        1 => "There is one side only, so policies cannot meet. Each is measured against the side's own instead.".into(),
        sides => format!(
            "With {sides} sides there is no matrix of one policy against another. Each is measured against a side's own \
             instead, while the other sides keep theirs."
        ),
    });
    let rows = trials.tried.iter().map(|tried| (tried, Verdict::of(tried.together, margin).word().into()));
    let words =
        ["tournament", "Other policies in each seat", "Each bar is what a side gains by changing to that policy."];
    section.shown(trial::shown(outline, ["policy", "verdict"], rows.collect()));
    section.chart(trial::chart(outline, words, &trials.tried));
    section.data(trial::table(outline, trials, ["policy_changes", "policy"], margin));
    trial::note_left_out(section, outline, trials);
}

fn rank(section: &mut Section, names: &[&str], league: &League) {
    let columns = ["rank", "policy", "score", "all_low", "all_high", "dominated_by", "equilibrium"];
    let (mut table, mut cycles) =
        (Table::named("ranking", columns), Table::named("cycles", ["cycle", "policy", "beats"]));
    let mut shown = Table::new(["policy", "rank", "mean score", "interval", "dominated by"]);
    let ranked = |rank: usize| league.ranking.iter().filter(move |placed| placed.rank == rank);
    for &Placed { policy, rank, score, dominator, share } in &league.ranking {
        let (name, dominator) = (names[policy], dominator.map(|other| names[other]));
        table.push(row![rank, name, score, dominator, share]);
        let tied = if ranked(rank).count() > 1 { "=" } else { "" };
        let [rank, mean] = [format!("{tied}{rank}"), figure::rate(score)].map(Cell::Figure);
        shown.push(row![name, rank, mean, figure::interval(score), dominator]);
    }
    let (best, score) = (Vec::from_iter(ranked(1).map(|it| names[it.policy])), figure::rate(league.ranking[0].score));
    let makes_no_difference = league.makes_no_difference();
    section.text(match best[..] {
        _ if makes_no_difference => {
            "It makes no difference which of these policies a side plays: every meeting comes out even.".into()
        }
        [best] => format!("The best policy is {best}: it scores {score} against the others, over both seats."),
        _ => format!(
            "The policies {} share first place, at about {score}: these dice do not tell them apart.",
            listed(best)
        ),
    });
    section.shown(shown).data(table);
    if makes_no_difference {
        section.data(cycles);
        return;
    }
    if league.cycles.is_empty() {
        section.text("No cycle was found, in which each policy beats the next.");
    }
    for (number, cycle) in league.cycles.iter().enumerate() {
        let ring: Vec<&str> = cycle.iter().chain(&cycle[..1]).map(|policy| names[*policy]).collect();
        ring.windows(2).for_each(|pair| cycles.push(row![number + 1, pair[0], pair[1]]));
        section.text(format!("There is a cycle: {} beats {}.", ring[0], ring[1..].join(", which beats ")));
    }
    let drawn = league.ranking.iter().filter(|placed| placed.share > 0.0);
    let mix = listed(drawn.map(|it| format!("{} {}", names[it.policy], figure::percent(it.share, 0))));
    let most = figure::percent((league.most_against_mix * 1e3).ceil() / 1e3, 1);
    section.data(cycles).text(format!(
        "The equilibrium mix, for a player who does not know her seat, is {mix}. No policy here scores more than \
         {most} against it."
    ));
}

fn show_matrix(section: &mut Section, outline: &Outline, names: &[&str], league: &League) {
    let order: Vec<usize> = league.ranking.iter().map(|placed| placed.policy).collect();
    let names: Vec<String> = order.iter().map(|policy| names[*policy].into()).collect();
    let cell = |one: usize, other: usize| {
        let value = league.meetings[one][other].as_ref()?.score.value;
        Some(HeatCell { value, text: figure::percent(value, 0) })
    };
    let cells: Vec<Vec<_>> = order.iter().map(|one| order.iter().map(|other| cell(*one, *other)).collect()).collect();
    if order.len() <= SHOWN_POLICIES {
        let numbers = (1..=order.len()).map(|it| format!("({it})"));
        let mut shown = Table::new(["the row's score against".into()].into_iter().chain(numbers));
        for (place, (name, cells)) in names.iter().zip(&cells).enumerate() {
            let figures = cells.iter().map(|cell| cell.as_ref().map(|cell| Cell::Figure(cell.text.clone())).into());
            shown.push(row![format!("({}) {name}", place + 1)].into_iter().chain(figures).collect());
        }
        section.shown(shown);
    }
    let caption = format!(
        "Each cell is the share of {} that the row's policy takes from the column's, over both seats; one that nobody \
         wins counts half.",
        plural(outline.contest)
    );
    let [x, y] = ["against", "policy"].map(|label| Axis::of_names(label, names.clone()));
    let plot = Plot::Heat { x, y, scale: Axis::new("the row's score", Unit::Share), middle: 0.5, cells };
    section.chart(Chart::new("tournament", "Each policy against each", &caption, plot));
}

fn add_tables(section: &mut Section, names: &[&str], League { meetings, .. }: &League) {
    let columns = ["policy", "against", "duels", "score", "ci_low", "ci_high", "all_low", "all_high", "verdict"];
    let mut scores = Table::named("tournament", columns);
    let mut seats = Table::named("seats", ["policy", "against"].into_iter().chain(SUMMARY_COLUMNS));
    for (one, name) in names.iter().enumerate() {
        for (other, rival) in names.iter().enumerate() {
            let (Some(meeting), Some(back)) = (&meetings[one][other], &meetings[other][one]) else { continue };
            let Meeting { score: own, together: all, verdict, first } = meeting;
            let figures = row![2 * first.0[0].duels, *own, all.low, all.high, verdict.word()];
            scores.push(row![*name, *rival, figures]);
            for side in [&first.0[0], &back.first.0[1]] {
                seats.push(row![*name, *rival, summary_row(side)]);
            }
        }
    }
    section.data(scores).data(seats);
}
