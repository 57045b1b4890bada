//! The expert, advice and the concede-or-raise chart, against the solver.

use crate::support::{Row, Workdir, number};

fn advice(dir: &Workdir, arguments: &str) -> Vec<Row> {
    dir.ok(&format!("advise {arguments} --out advice"));
    dir.csv("advice/advice.csv")
}

#[test]
fn advice_on_a_last_roll_is_what_can_be_worked_by_hand() {
    // Her logic, 7 less 2 of penalty and 2 against mockery, needs a 20 to pass 22. Rhetoric, at 6, needs 17.
    let at = "--at turn=clerk --at against=mockery --at dc=22 --at ante=1 --at sides.clerk.penalties.logic=2 \
              --at sides.clerk.determination=1 --at sides.heckler.determination=1 --at sides.clerk.edges.any=1";
    // The heckler is left with no answer, so one success in her two rolls wins the duel.
    let rows = advice(
        &Workdir::new(),
        &format!(
            "novices {at} --at sides.heckler.penalties.emotional_appeal=30 --set sides.heckler.deny=[\\\"reroll\\\"] --set rules.tactics.mockery.to_counter=-30"
        ),
    );
    let found: Vec<_> = rows.iter().map(|row| (&*row["move"], (number(row, "win_rate") * 1e6).round() / 1e6)).collect();
    assert_eq!(found, [("raise with rhetoric", 0.36), ("raise with logic", 0.0975), ("concede", 0.0)]);
}

#[test]
fn the_best_opening_is_worth_what_the_best_reply_wins_whether_typed_or_replayed() {
    let dir = Workdir::new();
    for position in ["--at turn=clerk", "--index 3 --move 1"] {
        assert!((number(&advice(&dir, &format!("novices {position}"))[0], "win_rate") - 0.293_364_517).abs() < 1e-7);
    }
    assert!(dir.ok("advise novices --index 3").contains("1 clerk open with logic"));
}

#[test]
fn played_out_advice_agrees_with_exact_advice() {
    let (dir, at) = (Workdir::new(), "novices --at turn=clerk --at against=mockery --at dc=21 --at ante=2");
    let exact = advice(&dir, at);
    for row in advice(&dir, &format!("{at} --states 0 --duels 4000")) {
        let truth = number(exact.iter().find(|it| it["move"] == row["move"]).unwrap(), "win_rate");
        let reach = number(&row, "ci_high") - number(&row, "ci_low");
        assert!(reach > 0.0 && (number(&row, "win_rate") - truth).abs() < reach, "{row:?} is not {truth}");
    }
}

#[test]
fn the_other_systems_take_typed_positions() {
    let dir = Workdir::new();
    // One success from the end, with no failure to spare, the fighter's Intimidate needs 12 and the others 15.
    let rows = advice(&dir, "petition --at successes=5 --at failures=2 --at member=fighter");
    assert_eq!(rows.iter().map(|row| (number(row, "win_rate") * 20.0).round()).collect::<Vec<_>>(), [9.0, 6.0, 6.0]);
    // Any hit ends it. She hits on 12 of the 20 faces, and he on 14.
    let rows = advice(
        &dir,
        "cleric-and-cultist --at turn=cleric --at round=5 --at sides.cleric.hp=1 --at sides.cultist.hp=1 --at sides.cleric.surges=0",
    );
    assert!((number(&rows[0], "win_rate") - 0.6 / (1.0 - 0.4 * 0.3)).abs() < 1e-7, "{rows:?}");
}

#[test]
fn an_impossible_position_is_refused_with_what_is_possible() {
    let (dir, facing) = (Workdir::new(), "advise novices --at turn=clerk --at ante=1 --at");
    dir.refuses(&format!("{facing} against=mockery --at dc=40"), &["can only come to between 7 and 28"]);
    dir.refuses(&format!("{facing} against=wit --at dc=20"), &["does not use wit", "emotional_appeal, mockery"]);
    dir.refuses(&format!("{facing} dc=20"), &["`against`, `dc` and `ante`"]);
    dir.refuses("advise novices --at turn=clerk --at sides.clerk.determination=9", &["starts with 4"]);
    dir.refuses("advise novices --at turn=clerk --at sides.clerk.edges.wit=1", &["no way to come by"]);
    dir.refuses("advise novices --at turn=clerk --at tactic=logic --at roll=3", &["no edge"]);
    dir.refuses("advise novices --at turn=clerk --at title=x", &["title"]);
    dir.refuses("advise novices --index 0 --move 99", &["no move 99"]);
    dir.refuses("advise embassy --at turn=party", &["which member", "bard"]);
    dir.refuses("advise petition --at failures=3", &["over at 3 failures"]);
    dir.refuses("concede embassy", &["no chart"]);
}

#[cfg(feature = "slow")]
mod slow {
    use super::*;
    use crate::solving::solve;

    #[test]
    fn on_novices_the_chart_makes_the_solvers_choices() {
        let dir = Workdir::new();
        let said = dir.ok("concede novices --side clerk --duels 1000 --out chart");
        assert!(said.contains("They are exact"));
        let tactic = said.split_once("faces heckler's ").unwrap().1.split_once(',').unwrap().0.replace(' ', "_");
        let chart = dir.csv("chart/concede_1.csv");
        assert!(["raise", "concede"].iter().all(|choice| chart.iter().any(|cell| cell["choice"] == *choice)));
        // The chart's DC is that which her rhetoric, at 6, needs this roll to pass.
        for cell in chart.iter().filter(|cell| number(cell, "needed") > 3.0).step_by(13) {
            let (left, ante, dc) = (&cell["determination"], &cell["ante"], number(cell, "needed") + 5.0);
            let sides = format!("--at sides.clerk.determination={left} --at sides.heckler.determination={left}");
            let rows = advice(
                &dir,
                &format!("novices --at turn=clerk --at against={tactic} --at dc={dc} --at ante={ante} {sides}"),
            );
            let concede = rows.iter().find(|row| row["move"] == "concede").unwrap();
            assert!((number(concede, "score") - number(cell, "concede")).abs() < 1e-8, "{cell:?} {rows:?}");
            assert!(rows[0]["move"].starts_with(&cell["choice"]) || number(cell, "cost") < 1e-8, "{cell:?} {rows:?}");
        }
    }

    #[test]
    fn the_expert_gains_most_of_what_the_best_reply_does_on_novices() {
        let [low, high] = solve(&Workdir::new(), "novices --set sides.clerk.policy=expert")[0];
        let (scripted, best) = (0.207_039_227, 0.293_364_517);
        assert!(low > scripted + 0.9 * (best - scripted) && high < best + 1e-8, "{low} to {high}");
    }
}
