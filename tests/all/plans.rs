//! `retort plan`, the advice that comes from it, and policies that end in `skilled`.

use crate::support::{Row, Workdir};

/// Push your luck to 10, and then roll a d10 at or under your total. At 5, going on wins 40/60 and stopping 30/60; at
/// 6, going on wins 34/60 and stopping 36/60.
const PRESSING: &str = r#"
sides.gambler = {}

[system]
sides = 1
state.total = { max = 16 }
policies.measured.turn = ["stop"]

[system.play]
standing = "total"
script = """
repeat:
    step
    choose turn:
        stop: break
        press: total += d6
    lose if total > 10
win if d10 <= total
lose
"""
"#;

/// Makes a plan, and adds it to a copy of the scenario, `planned.toml`. It gives the rows of `plan.csv`.
fn plan(dir: &Workdir, scenario: &str, more: &str) -> Vec<Row> {
    dir.ok(&format!("plan {scenario} {more} --out plan"));
    let text =
        if scenario.ends_with(".toml") { dir.read(scenario) } else { dir.run(&format!("scenarios {scenario}")).stdout };
    dir.write("planned.toml", text.trim_end().to_owned() + &dir.read("plan/plan.toml"));
    dir.csv("plan/plan.csv")
}

#[test]
fn a_plan_finds_a_threshold_that_was_worked_by_hand() {
    let dir = Workdir::new();
    let rows = plan(dir.write("it.toml", PRESSING), "it.toml", "--duels 2000");
    let lines =
        Vec::from_iter(rows.iter().filter(|row| row["part"] == "sentence").map(|row| [&row["line"], &row["says"]]));
    assert_eq!(lines, [["press if total <= 5", "Press if total is 5 or less."]]);
}

#[cfg(feature = "slow")]
mod slow {
    use super::*;
    use crate::support::number;

    /// The first side's exact chance of winning.
    fn solved(dir: &Workdir, arguments: &str) -> f64 {
        dir.ok(&format!("solve {arguments} --out solved"));
        number(&dir.csv("solved/solve.csv")[0], "win_low")
    }

    #[test]
    fn plans_close_most_of_the_exact_gap_to_best_play() {
        let dir = Workdir::new();
        for (scenario, side) in [("influence", "party"), ("negotiation", "heroes"), ("novices", "clerk")] {
            plan(&dir, scenario, &format!("--side {side} --set default_policy=measured --duels 200"));
            let [measured, planned] =
                ["measured", "plan"].map(|it| solved(&dir, &format!("planned.toml --set sides.{side}.policy={it}")));
            let best = solved(&dir, &format!("planned.toml --optimal {side}"));
            assert!(planned - measured >= 0.55 * (best - measured), "{scenario}: {measured} {planned} {best}");
        }
    }

    #[test]
    fn in_every_system_a_pasted_plan_wins_what_it_says() {
        let dir = Workdir::new();
        for scenario in ["novices", "cleric-and-cultist", "petition", "patrol", "contest", "volleys"] {
            let rows = plan(&dir, scenario, "--set default_policy=measured --duels 3000");
            let whole = rows.iter().find(|row| row["part"] == "whole").unwrap();
            assert!(rows.iter().filter(|row| row["part"] == "sentence").count() <= 8, "{scenario}");
            // The contest's `measured` never rerolls, so a plan must do better.
            assert!(number(whole, if scenario == "contest" { "ci_low" } else { "ci_high" }) > 0.0, "{scenario}");
            for (policy, column) in [("plan", "variant"), ("measured", "base")] {
                dir.ok(&format!(
                    "run planned.toml --set sides.{}.policy={policy} --duels 3000 --out run",
                    whole["side"]
                ));
                let summary = dir.csv("run/summary.csv");
                let own = summary.iter().find(|row| row["side"] == whole["side"]).unwrap();
                assert_eq!(number(own, "win_rate"), number(whole, column), "{scenario}");
            }
        }
    }

    #[test]
    fn every_question_gives_the_same_plan_on_any_number_of_threads() {
        let dir = Workdir::as_written();
        let says = |rows: Vec<Row>| {
            Vec::from_iter(rows.into_iter().map(|row| row["says"].clone()).filter(|it| !it.is_empty()))
        };
        let planned = says(plan(&dir, "novices", "--side clerk --duels 500 --threads 1"));
        assert!(!planned.is_empty());
        dir.ok("concede novices --side clerk --duels 300 --threads 3 --out concede");
        assert_eq!(says(dir.csv("concede/rule_1.csv")), planned);
        dir.ok("report novices --brief --duels 500 --out brief");
        dir.ok("worksheet novices --players heckler --strength tough --out pages");
        for page in ["brief/report.html", "pages/worksheet.html"] {
            assert!(planned.iter().all(|sentence| dir.read(page).contains(sentence)), "{page}");
        }
    }

    #[test]
    fn a_fair_npc_leaves_the_players_the_odds_that_are_expected() {
        let dir = Workdir::new();
        for aim in [30.0, 75.0] {
            let expect =
                format!("--set expect.wins.heckler.min={}% --set expect.wins.heckler.max={}%", aim - 5.0, aim + 5.0);
            let said = dir.ok(&format!("worksheet novices --play measured --players heckler {expect}"));
            let wins: f64 =
                said.split_once("heckler wins about ").unwrap().1.split_once('%').unwrap().0.parse().unwrap();
            assert!((wins - aim).abs() <= 3.0, "{said}");
        }
    }

    #[test]
    fn in_every_system_with_lists_skilled_keeps_to_the_lines_above_it_and_plays_the_rest() {
        let dir = Workdir::new();
        for (scenario, side, list, line) in [
            ("novices", "clerk", "respond", "concede if not fatal"),
            ("cleric-and-cultist", "cleric", "turn", "feint weakest if round <= 2"),
            ("petition", "party", "turn", "any if check <= 3"),
            ("negotiation", "heroes", "turn", "argue if step == 0"),
        ] {
            let wins = |lines: &str| {
                let policy = format!("--set 'policies.it.{list}=[{lines}]' --set sides.{side}.policy=it");
                dir.ok(&format!("run {scenario} {policy} --duels 20000 --out run"));
                number(dir.csv("run/summary.csv").iter().find(|row| row["side"] == side).unwrap(), "win_rate")
            };
            let [scripted, bound, free] =
                [format!("{line:?}"), format!("{line:?},\"skilled\""), "\"skilled\"".into()].map(|it| wins(&it));
            // Each line is a poor one, so it must cost her; and the script leaves the rest to its defaults.
            assert!(scripted - 0.01 < bound && bound < free - 0.01, "{scenario}: {scripted} {bound} {free}");
        }
    }
}
