//! The expert's strength.

use crate::solving::slow::{small_duel, small_encounter};
use crate::solving::solve;
use crate::support::{Workdir, number};

/// A side's win rate under a policy, and how far its interval reaches. A learner's has the luck taken off.
fn rate(dir: &Workdir, arguments: &str, side: &str, policy: &str, duels: u32) -> (f64, f64) {
    dir.ok(&format!("sweep {arguments} --vary sides.{side}.policy={policy} --duels {duels} --out swept"));
    let cell = dir.csv("swept/sweep.csv").into_iter().find(|row| row["side"] == side).unwrap();
    (number(&cell, "win_rate"), number(&cell, "ci_high") - number(&cell, "win_rate"))
}

#[test]
fn over_small_scenarios_the_expert_gains_four_fifths_of_what_the_best_reply_does() {
    let (dir, mut gains, mut gaps, mut solved) = (Workdir::new(), 0.0, 0.0, 0);
    for text in (100..120).map(|seed| small_duel(seed, 4)).chain((100..104).map(small_encounter)) {
        dir.write("it.toml", &text);
        let [low, best] = solve(&dir, "it.toml --optimal a --states 1500k")[0];
        // Where the best reply is not settled, its upper bound is the harder mark.
        if best - low < 0.002 {
            let scripted = rate(&dir, "it.toml", "a", "measured", 2_000_000).0;
            let expert = rate(&dir, "it.toml", "a", "expert", 4_000).0;
            println!("measured {scripted:.4}, expert {expert:.4}, best {best:.4}");
            (gains, gaps, solved) = (gains + expert - scripted, gaps + best - scripted, solved + 1);
        }
    }
    println!("{:.1}% over {solved} scenarios", 100.0 * gains / gaps);
    assert!(solved >= 20 && gains >= 0.8 * gaps);
}

#[test]
fn on_the_large_cases_the_expert_beats_every_script_but_draws_level_as_the_cultist() {
    let (dir, mut level) = (Workdir::new(), Vec::new());
    // The cultist's script is within 0.3 points of her best reply.
    for case in ["nobles", "tavern", "mob", "council", "cleric-and-cultist", "embassy"] {
        dir.ok(&format!("run {case} --duels 1 --out run"));
        let listed: serde_json::Value =
            serde_json::from_str(&dir.run(&format!("policies {case} --json")).stdout).unwrap();
        let policies = listed["policies"].as_array().unwrap().iter().map(|it| it["policy"].as_str().unwrap());
        let mut rivals: Vec<_> =
            policies.filter(|name| !["expert", "skilled"].contains(name)).map(|name| (name, String::new())).collect();
        for percent in (5..=100).step_by(5).filter(|_| ["nobles", "tavern"].contains(&case)) {
            let lists = format!(
                "policies.it = {{ respond = [\"concede if chance < {percent}% and not fatal\"], reroll = [\"reroll if failed and chance >= 25%\"] }}"
            );
            rivals.push(("it", format!("--set '{lists}'")));
        }
        for side in dir.csv("run/summary.csv").iter().map(|row| &row["side"]) {
            let plays = |name: &str, more: &str, duels| rate(&dir, &format!("{case} {more}"), side, name, duels);
            let best = rivals.iter().map(|(name, more)| plays(name, more, 2_000_000).0).fold(0.0, f64::max);
            let (expert, error) = plays("expert", "", 4_000);
            println!("{case}, {side}: the best script {best:.4}, expert {expert:.4} give or take {:.4}", error);
            assert!(expert + error > best);
            if expert - error <= best {
                level.push(side.clone());
            }
        }
    }
    assert!(level.iter().all(|side| side == "cultist"), "{level:?}");
}

#[test]
fn the_expert_gains_little_over_skilled_and_is_never_surely_worse() {
    let dir = Workdir::new();
    let cases = [
        ("nobles", ["lem", "meligaster"]),
        ("tavern", ["jester", "priest"]),
        ("mob", ["mob", "party"]),
        ("embassy", ["court", "party"]),
    ];
    for (case, sides) in cases {
        for (place, side) in sides.into_iter().enumerate() {
            dir.ok(&format!("compare {case} --play skilled --with sides.{side}.policy=expert --out out"));
            let [gain, high] =
                ["difference", "ci_high"].map(|column| number(&dir.csv("out/compare.csv")[place], column));
            println!("{case}, {side}: {:.1} points", 100.0 * gain);
            assert!(gain <= 0.025 && high >= 0.0);
        }
    }
}

#[test]
fn experts_on_both_sides_give_the_same_bytes_on_any_threads() {
    let (dir, both) = (Workdir::new(), "--set sides.cleric.policy=expert --set sides.cultist.policy=expert");
    for threads in [1, 3] {
        dir.ok(&format!("run cleric-and-cultist {both} --duels 300 --threads {threads} --out {threads}"));
    }
    assert_eq!(dir.files("1"), dir.files("3"));
}

#[test]
fn on_nobles_the_charts_script_beats_measured() {
    let dir = Workdir::new();
    dir.ok("concede nobles --states 0 --duels 50000 --out chart");
    for side in [1, 2] {
        assert!(number(&dir.csv(&format!("chart/script_{side}.csv"))[0], "ci_low") > 0.0, "side {side}");
    }
}
