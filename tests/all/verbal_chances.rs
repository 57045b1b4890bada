//! Sampled verbal duels against closed forms and symmetry.

use crate::support::{expected, number};
use crate::verbal_rules::Bout;
use retort::{Run, Scenario};

/// Holds the edges that `a` seeds a duel to their closed form. No more than two can be seeded.
#[track_caller]
fn seeds(biases: &str, settings: &[&str], mean: f64) {
    const DUELS: f64 = 200_000.0;
    let bout = Bout::new().set(format!("audience.biases={{ {biases} }}")).set("rules.max_exchanges=1");
    let (dir, bout) = settings.iter().fold(bout, |bout, it| bout.set(format!("sides.a.{it}"))).laid_out();
    dir.ok(&format!("run {bout} --duels {DUELS} --out out"));
    let found = number(&dir.csv("out/decisions.csv")[0], "edges_seeded") / DUELS;
    assert!((found - mean).abs() <= 4.0 * (mean * (2.0 - mean) / DUELS).sqrt(), "{found} for {mean}: {settings:?}");
}

#[test]
fn assessing_and_seeding_match_their_closed_forms() {
    // Against DC 15, +4 makes it half the time, fails by less than 5 a fifth of the time, and +9 makes it 75%.
    let (one, two, knows) = ("wit = 2", "wit = 2, logic = -2", "knows=['wit', 'logic']");
    seeds(one, &["seed_bonus=9"], 0.0);
    seeds(one, &["assess_bonus=4", "seed_bonus=9"], 0.5 * 0.75);
    // One assessment reveals one bias, and an ally's a second. A seeder goes on until she fails.
    seeds(two, &["assess_bonus=30", "seed_bonus=9"], 0.75);
    seeds(
        two,
        &["assess_bonus=4", "allies.x.assess_bonus=4", "seed_bonus=9"],
        0.5 * 0.75 + 0.25 * (0.75 + 0.75 * 0.75),
    );
    seeds(two, &[knows, "seed_bonus=4"], 0.5 + 0.25);
    // An ally may try again after a near miss, but not after a failure by 5.
    seeds(one, &["knows=wit", "seed_bonus=4", "allies.x.seed_bonus=4"], 0.5 + 0.2 * 0.5);
    seeds(two, &[knows, "seeded=wit", "seed_bonus=4"], 0.5);
}

#[test]
fn a_seeded_edge_is_for_using_a_favoured_tactic_or_countering_a_disfavoured_one() {
    let bout = || Bout::new().set("audience.biases={ wit = 2, logic = -2 }");
    let edges = "edges for wit 1, edges against logic 1";
    bout().set("sides.a.knows=['wit', 'logic']").set("sides.a.seed_bonus=0").on("15,15").leaves("a", 10, 0, edges);
    bout().set("sides.b.seeded=['wit', 'logic']").on("1").leaves("b", 9, 0, edges);
    bout().set("sides.a.knows=rhetoric").is_refused(&["no bias on `rhetoric`"]);
}

#[test]
fn over_2000_seeds_the_interval_holds_the_exact_value_95_times_in_100() {
    let is_it =
        |row: &&crate::support::Row| [&row["case"], &row["set"], &row["measure"]] == ["novices", "", "win_rate clerk"];
    let exact = number(expected().iter().find(is_it).unwrap(), "value");
    let matchup = Scenario::open("novices").unwrap().matchup().unwrap();
    let holds = |seed: &u64| {
        let clerk = &Run::new().duels(2_000).seed(*seed).play(&matchup).unwrap().sides[0];
        (clerk.ci_low..=clerk.ci_high).contains(&exact)
    };
    let held = (0..2_000).filter(holds).count();
    println!("held in {held} of 2,000");
    assert!((1_860..=1_940).contains(&held), "{held}");
}

fn assert_identical_sides_win_equally_often(policy: &str, duels: u64) {
    let lone = "base_determination = 8\ntactics = { logic = 7, wit = 8, flattery = 8 }\nedges.any = 1";
    let team = "members.x = { count = 2, hit_dice = 6, tactics.wit = 5 }";
    for (side, count) in [(lone, 2), (lone, 3), (team, 2), (team, 3)] {
        let sides = String::from_iter((0..count).map(|key| format!("[sides.s{key}]\n{side}\n")));
        let text = format!("system = 'verbal-duel'\ndefault_policy = '{policy}'\n{sides}");
        for side in Run::new().duels(duels).play(&Scenario::from_toml(&text).unwrap().matchup().unwrap()).unwrap().sides
        {
            // Twice the 95% interval, since twenty rates are looked at.
            let miss = (side.win_rate - 1.0 / f64::from(count)).abs();
            assert!(miss < side.ci_high - side.ci_low, "{policy}: {side:?} of {count}");
        }
    }
}

#[test]
fn identical_sides_win_equally_often_when_the_opener_alternates() {
    assert_identical_sides_win_equally_often("measured", 300_000);
}

#[cfg(feature = "slow")]
mod slow {
    #[test]
    fn identical_skilled_sides_win_equally_often_when_the_opener_alternates() {
        super::assert_identical_sides_win_equally_often("skilled", 30_000);
    }
}
