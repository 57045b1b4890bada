//! The legal moves in one position, ranked.

use retort_engine::game::Outline;
use retort_engine::stats::figure;
use retort_findings::{Cell, Section, Table, row};
use retort_play::solve::{Advice, EXACT, Mixture, Ranked, Ranking};

pub fn section(outline: &Outline, advice: &Advice) -> Section {
    let mut section = Section::new("");
    match advice {
        Advice::Listed(met) => {
            let mut table = Table::named("moves", ["move", "side", "chosen"]);
            for (number, (side, chosen)) in (1_usize..).zip(met) {
                table.push(row![number, &outline.sides[*side].name, chosen]);
            }
            section.shown(table.clone()).data(table).hint("Add --move and one of these numbers for advice on it.");
        }
        Advice::Mixed(Mixture { side, position, moves, is_exact }) => {
            let (mut data, mut shown) =
                (Table::named("mix", ["move", "share", "score"]), Table::new(["move", "how often", "scores"]));
            for (name, share, score) in moves {
                data.push(row![name, *share, *score]);
                let [share, score] =
                    [share, score].map(|it| Cell::Figure(figure::percent(*it, if *is_exact { 2 } else { 0 })));
                shown.push(row![name, share, score]);
            }
            let name = &outline.sides[*side].name;
            section.story(position).text(match &moves[..] {
                [(best, 0.999.., _), ..] => format!("The best move for {name} is \"{best}\"."),
                _ => format!("The choice is secret, so {name} does best to draw it at random, with these chances."),
            });
            let source = if *is_exact { "These are exact." } else { "These are the strong player's estimates." };
            section.shown(shown).data(data).text(format!("{source} A score counts a tie as half a win."));
        }
        Advice::Ranked(Ranking { side, position, moves, playouts, .. }) => {
            let name = &outline.sides[*side].name;
            section.story(position).text(verdict(name, moves));
            tabulate(moves, &mut section);
            section.text(match playouts {
                None => format!("These are exact, with best play by {name} from then on and others on their policies."),
                Some(each) => format!(
                    "It is too large to solve, so each move was played out {} on the same dice, with the luck taken off: \
                     {name} as the strong player from then on, and others on their policies. The intervals are 95% ones; those for the points off \
                     the best hold all together.",
                    figure::counted(*each, "time")
                ),
            });
        }
    }
    section
}

fn verdict(name: &str, moves: &[Ranked]) -> String {
    let (equal, rest): (Vec<_>, Vec<_>) = moves.iter().partition(|it| (moves[0].score - it.score).abs() <= 2.0 * EXACT);
    let rivals = rest.iter().filter(|it| it.behind.high >= -2.0 * EXACT && it.behind.low <= 0.0);
    let rivals = Vec::from_iter(rivals.map(|it| &*it.name)).join("; ");
    let doubt = if rivals.is_empty() { rivals } else { format!(" These may be as good: {rivals}.") };
    match equal[..] {
        [best] => format!("The best move for {name} is \"{}\".{doubt}", best.name),
        _ if rest.is_empty() => format!("It makes no difference what {name} does: every move comes to the same."),
        _ => {
            let equal = Vec::from_iter(equal.iter().map(|it| &*it.name)).join("; ");
            format!("These do best for {name}, and it makes no difference which: {equal}.{doubt}")
        }
    }
}

fn tabulate(ranked: &[Ranked], section: &mut Section) {
    let columns = ["move", "win_rate", "ci_low", "ci_high", "score", "behind", "behind_low", "behind_high"];
    let (mut data, is_exact) = (Table::named("advice", columns), ranked.iter().all(|it| it.wins.low == it.wins.high));
    let mut shown = Table::new(["move", "wins", "interval", "points off the best", "interval"]);
    for Ranked { name, wins, score, behind } in ranked {
        data.push(row![name, *wins, *score, *behind]);
        let mut figures = if is_exact {
            [figure::percent(wins.value, 2), "exact".into(), format!("{:.2}", behind.value * 100.0), "exact".into()]
        } else {
            [figure::rate(*wins), figure::interval(*wins), figure::points(*behind), figure::points_interval(*behind)]
        };
        if shown.rows.is_empty() {
            figures[2..].fill(String::new());
        }
        shown.push(row![name, figures.map(Cell::Figure).to_vec()]);
    }
    section.shown(shown).data(data);
    if ranked.iter().any(|it| it.score - it.wins.value > 0.001) {
        section.text("The order counts a tie or an unfinished end as half a win.");
    }
}
