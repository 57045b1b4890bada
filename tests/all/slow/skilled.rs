//! `skilled`: its strength against the solver and the expert, its bytes, and its intervals.

use super::expert::score;
use crate::solving::{small_duel, small_encounter, solve};
use crate::support::{Desk, number};

/// Nothing was tuned on these seeds.
#[test]
fn where_the_script_is_weak_the_best_reply_gains_two_points_at_most_on_average() {
    let (desk, mut gains) = (Desk::new(), Vec::new());
    let texts = (1_000..).map(|seed| if seed % 4 == 0 { small_encounter(seed) } else { small_duel(seed, 4) });
    for text in texts.take(400) {
        desk.write("it.toml", &text);
        let against = "it.toml --set sides.b.policy=skilled";
        // Where the best reply is not settled, its upper bound is the harder mark.
        let [low, best] = solve(&desk, &format!("{against} --optimal a --states 1500k"))[0];
        if best - low < 0.002 && best - solve(&desk, &format!("{against} --states 1500k"))[0][0] >= 0.05 {
            let skilled = solve(&desk, "it.toml --play skilled --states 1500k")[0][0];
            println!("skilled {skilled:.4}, best {best:.4}");
            gains.push(best - skilled);
        }
        if gains.len() == 30 {
            break;
        }
    }
    let mean = gains.iter().sum::<f64>() / gains.len() as f64;
    println!("the best reply gains {:.2} points over {} scenarios", 100.0 * mean, gains.len());
    assert!(gains.len() == 30 && mean <= 0.02);
}

#[test]
fn skilled_gives_the_same_bytes_on_any_threads_and_engine() {
    let desk = Desk::new();
    for case in [
        "tavern --play skilled",
        "embassy --set sides.court.policy=skilled",
        "petition --play skilled",
        "mob --play skilled --set rules.team_turns=everyone",
        "contest --set sides.hero.policy=skilled",
        "negotiation --play skilled",
    ] {
        for (out, how) in [("a", "--threads 1"), ("b", "--threads 3 --engine avx2"), ("c", "--engine scalar")] {
            desk.ok(&format!("run {case} --duels 3000 {how} --out {out}"));
        }
        assert!(desk.files("a") == desk.files("b") && desk.files("a") == desk.files("c"), "{case}");
    }
}

#[test]
fn skilled_plays_alike_whatever_a_tactic_is_called() {
    let desk = Desk::new();
    let wins = ["aaa", "zzz"].map(|name| {
        let tactic = format!("--set 'rules.tactics.{name}={{skills=[\"bluff\"],ante_on_win=1}}'");
        score(&desk, &format!("nobles --play skilled {tactic} --set sides.lem.tactics.{name}=14"), "lem", 20_000).0
    });
    assert_eq!(wins[0], wins[1]);
}

#[test]
fn a_change_that_does_nothing_gives_no_difference_and_one_point_is_resolved() {
    let desk = Desk::new();
    let compare = |with: &str| {
        desk.ok(&format!("compare nobles --play skilled --with {with} --out out"));
        ["difference", "ci_low", "ci_high"].map(|column| number(&desk.csv("out/compare.csv")[0], column))
    };
    assert_eq!(compare("rules.tactics.zzz.skills=bluff")[0], 0.0);
    for small in ["sides.lem.tactics.allegory=12", "sides.lem.edges.logic=2"] {
        let [difference, low, high] = compare(small);
        assert!(difference < 0.015 && low > 0.0, "{small}: {difference}, from {low} to {high}");
    }
}

#[test]
fn intervals_hold_the_mean_over_seeds() {
    let desk = Desk::new();
    let found = Vec::from_iter((0..20).map(|seed| {
        desk.ok(&format!("run novices --play skilled --seed {seed} --out out"));
        ["win_rate", "ci_low", "ci_high"].map(|column| number(&desk.csv("out/summary.csv")[0], column))
    }));
    let mean = found.iter().map(|[rate, ..]| rate).sum::<f64>() / found.len() as f64;
    assert!(found.iter().filter(|[_, low, high]| !(*low..=*high).contains(&mean)).count() <= 3, "{found:?}");
}
