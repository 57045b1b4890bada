//! `skilled`: how near it comes to best play, its bytes, and its intervals.

use crate::solving::slow::{small_duel, small_encounter};
use crate::support::{Workdir, in_repository, number, rows};
use retort_engine::driver::{Amount, Driver};
use retort_engine::stats::Estimate;
use retort_play::solve::{Limits, Seats};

/// Holds some answers to the values of best play, each of which may itself be off by its doubt.
fn assert_true_to_best_play(answers: &[(Estimate, f64, f64)]) {
    let misses =
        Vec::from_iter(answers.iter().map(|(found, best, doubt)| ((found.value - best).abs() - doubt).max(0.0)));
    let (mean, worst) = (misses.iter().sum::<f64>() / misses.len() as f64, misses.iter().copied().fold(0.0, f64::max));
    let held = answers.iter().filter(|(it, best, doubt)| (it.low - doubt..=it.high + doubt).contains(best)).count();
    let widest = answers.iter().map(|(it, ..)| (it.high - it.low) / 2.0).fold(0.0, f64::max);
    println!("mean miss {mean:.4}, worst {worst:.4}; {held} of {} hold; the widest is {widest:.4}", answers.len());
    assert!(mean <= 0.004 && worst <= 0.01 && 10 * held >= 9 * answers.len() && widest <= 0.012);
}

#[test]
fn skilled_gives_the_known_values_of_best_play() {
    let dir = Workdir::as_written();
    let answers = rows(include_str!("../../cases/best-play.csv")).into_iter().map(|row| {
        let case = if row["case"].ends_with(".toml") {
            in_repository("tests/cases").join(&row["case"])
        } else {
            (&row["case"]).into()
        };
        let set = if row["set"].is_empty() { String::new() } else { format!("--set {}", row["set"]) };
        dir.ok(&format!("run '{}' --play skilled {set} --out out", case.display()));
        let summary = dir.csv("out/summary.csv").into_iter().find(|it| it["side"] == row["side"]).unwrap();
        let [value, low, high] = ["win_rate", "ci_low", "ci_high"].map(|column| number(&summary, column));
        (Estimate { value, low, high }, number(&row, "value"), number(&row, "doubt"))
    });
    assert_true_to_best_play(&Vec::from_iter(answers));
}

/// Nothing was tuned on these seeds.
#[test]
fn with_the_solver_turned_off_it_is_true_to_the_solver_and_the_best_reply_gains_little() {
    let (driver, limits) =
        (Driver { is_unsolved: true, ..Driver::new(1) }, Limits { states: 1_000_000, ..Limits::DEFAULT });
    let (mut answers, mut gains, first) = (Vec::new(), Vec::new(), Seats::NONE.with(0));
    let texts = (1_000..1_100).map(|seed| if seed % 4 == 0 { small_encounter(seed) } else { small_duel(seed, 4) });
    let matchups = texts.map(|text| retort::Scenario::from_toml(&text).unwrap().matchup().unwrap());
    let solved = matchups.map(|it| (it.seated.at_best(first.with(1), limits, &driver).unwrap().0.wins[0], it));
    for ([low, high], matchup) in solved.filter(|([low, high], _)| high - low < 0.001).take(20) {
        answers.push((
            driver.tally(&matchup, Amount::USUAL).unwrap().win_rate(0),
            low.midpoint(high),
            (high - low) / 2.0,
        ));
        // Where the best reply is not settled, its upper bound is the harder mark.
        let [least, most] = matchup.seated.at_best(first, limits, &driver).unwrap().0.wins[0];
        gains.extend((most - least < 0.002).then_some(most - low));
    }
    let mean = gains.iter().sum::<f64>() / gains.len() as f64;
    println!("the best reply gains {:.2} points over {} scenarios", 100.0 * mean, gains.len());
    assert!(answers.len() == 20 && gains.len() >= 15 && mean <= 0.005);
    assert_true_to_best_play(&answers);
}

#[test]
fn a_cell_of_a_sweep_is_as_good_as_its_own_run() {
    let (dir, case) = (Workdir::as_written(), in_repository("tests/cases/marathon.toml"));
    dir.ok(&format!("sweep '{}' --vary vars.level=1,8 --out swept", case.display()));
    for cell in dir.csv("swept/sweep.csv").iter().filter(|cell| cell["side"] == "hero") {
        dir.ok(&format!("run '{}' --set vars.level={} --out run", case.display(), cell["vars.level"]));
        assert!(
            (number(cell, "win_rate") - number(&dir.csv("run/summary.csv")[0], "win_rate")).abs() < 0.015,
            "{cell:?}"
        );
    }
}

#[test]
fn every_template_runs_as_it_is_between_skilled_players() {
    let dir = Workdir::as_written();
    for (name, _) in retort_built_in::ALL.iter().flat_map(|system| system.templates()) {
        dir.ok(&format!("new {name}"));
        let said = dir.ok(&format!("run {name}.toml --duels 2000"));
        assert!(said.contains("skilled") && !said.contains("measured"), "{said}");
    }
}

#[test]
fn skilled_gives_the_same_bytes_on_any_threads_and_engine() {
    let dir = Workdir::new();
    for case in [
        "tavern --play skilled",
        "embassy --set sides.court.policy=skilled",
        "petition --play skilled",
        "mob --play skilled --set rules.team_turns=everyone",
        "contest --set sides.hero.policy=skilled",
        "negotiation --play skilled",
    ] {
        for (out, how) in [("a", "--threads 1 --engine scalar"), ("b", "--threads 3 --engine avx2")] {
            dir.ok(&format!("run {case} --duels 3000 {how} --out {out}"));
        }
        assert!(dir.files("a") == dir.files("b"), "{case}");
    }
}

/// A name changes the network's first weights as a seed does, so the two agree within their intervals.
#[test]
fn skilled_wins_as_often_whatever_a_tactic_is_called() {
    let dir = Workdir::new();
    let [one, other] = ["aaa", "zzz"].map(|name| {
        let tactic = format!("--set 'rules.tactics.{name}={{skills=[\"bluff\"],ante_on_win=1}}'");
        dir.ok(&format!("run nobles --play skilled {tactic} --set sides.lem.tactics.{name}=14 --out out"));
        ["win_rate", "ci_low", "ci_high"].map(|column| number(&dir.csv("out/summary.csv")[0], column))
    });
    assert!((other[1]..=other[2]).contains(&one[0]) && (one[1]..=one[2]).contains(&other[0]), "{one:?} {other:?}");
}

#[test]
fn a_change_that_does_nothing_gives_no_difference_and_one_point_is_resolved() {
    let dir = Workdir::new();
    let compare = |with: &str| {
        dir.ok(&format!("compare nobles --play skilled --with {with} --out out"));
        ["difference", "ci_low", "ci_high"].map(|column| number(&dir.csv("out/compare.csv")[0], column))
    };
    assert_eq!(compare("rules.tactics.zzz.skills=bluff")[0], 0.0);
    for small in ["sides.lem.tactics.allegory=12", "sides.lem.edges.logic=2"] {
        let [difference, low, high] = compare(small);
        // An interval this narrow tells a change of one point from none.
        assert!(high - low < 0.015 && low > 0.0, "{small}: {difference}, from {low} to {high}");
    }
}

#[test]
fn intervals_hold_best_play_over_seeds() {
    let dir = Workdir::new();
    let found = Vec::from_iter((0..20).map(|seed| {
        dir.ok(&format!("run novices --play skilled --seed {seed} --duels 100k --out out"));
        ["ci_low", "ci_high"].map(|column| number(&dir.csv("out/summary.csv")[0], column))
    }));
    assert!(found.iter().filter(|[low, high]| !(*low..=*high).contains(&0.228_114)).count() <= 3, "{found:?}");
}
