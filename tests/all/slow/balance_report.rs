//! `retort report` between skilled players, and its fixes on random scenarios.

use crate::balance_report::{fair, flags, has, line};
use crate::questions::find;
use crate::support::{Row, Workdir, number};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

fn dir() -> Workdir {
    let dir = Workdir::as_written();
    dir.write("it.toml", fair());
    dir
}

#[test]
fn a_dominant_tactic_is_fixed_without_another_taking_its_place() {
    let (dir, planted) = (dir(), "it.toml --duels 20000 --set 'sides.ann.tactics={ logic = 15, rhetoric = 6 }'");
    let raised = flags(&dir, planted);
    let found = find(&raised, &[("flag", "dominant"), ("subject", "logic"), ("clears", "1")]);
    let fixed = flags(&dir, &format!("{planted} --seed 9 {}", line(found)));
    let is_bad = |row: &Row| row["flag"] == "dominant" || row["subject"] == "logic";
    assert!(!fixed.iter().any(is_bad), "{found:?} gives {fixed:?}");
}

#[test]
fn a_tactic_that_skill_has_no_use_for_is_dead_and_one_that_only_the_script_ignores_is_not() {
    let tactics = "'sides.ann.tactics={ allegory = 10, mockery = -5, rhetoric = 10, wit = 10 }'";
    let (dir, planted) = (dir(), format!("it.toml --duels 20000 --set default_policy=measured --set {tactics}"));
    dir.ok(&format!("report {planted} --no-expert --out out"));
    let raised = dir.csv("out/flags.csv");
    let dead = Vec::from_iter(raised.iter().filter(|row| row["flag"] == "dead"));
    assert!(dead.len() == 1 && dead[0]["subject"] == "mockery" && dead[0]["clears"] == "1", "{raised:?}");
    // The report quotes only what a shell needs quoted.
    let pasted = line(dead[0])[1..].replace('\'', "");
    assert!(dir.read("out/report.md").contains(&pasted) && dir.csv("out/expert.csv").len() == 2);
    assert!(!has(&flags(&dir, &format!("{planted} --seed 9 {}", line(dead[0]))), dead[0]));
}

#[test]
fn a_script_that_throws_duels_away_is_flagged() {
    let settings = "--set policies.wary.open=resign --set policies.wary.respond=concede";
    let raised = flags(&dir(), &format!("novices --duels 2000 {settings}"));
    assert_eq!(find(&raised, &[("flag", "exploited"), ("side", "heckler")])["subject"], "skilled");
}

#[test]
fn a_fix_turns_a_bonus_no_further_than_does_any_good() {
    let dir = Workdir::as_written();
    dir.write("duke.toml", include_str!("../../cases/duke.toml"));
    let raised = flags(&dir, "duke.toml --duels 20000 --no-skilled");
    let bonuses =
        raised.iter().flat_map(|flag| flag["mend"].split_whitespace()).filter_map(|it| it.split_once(".bonus="));
    let bonuses = Vec::from_iter(bonuses.map(|(_, bonus)| bonus.parse::<i32>().unwrap()));
    assert!(!bonuses.is_empty() && bonuses.iter().all(|bonus| bonus.abs() < 50), "{bonuses:?}");
}

/// A verbal duel of two or three sides, or an encounter.
fn random_scenario(seed: u64) -> String {
    let mut rng = Pcg32::seed_from_u64(seed);
    let mut roll = |low: u32, high: u32| low + rng.next_u32() % (high - low + 1);
    let is_duel = !seed.is_multiple_of(3);
    let mut text = format!("system = '{}'\n", if is_duel { "verbal-duel" } else { "diplomatic-encounter" });
    for key in ["a", "b", "c"].into_iter().take(if seed % 6 == 1 { 3 } else { 2 }) {
        let base = roll(2, 16);
        text += &if is_duel {
            let names = ["allegory", "flattery", "logic", "presence", "rhetoric", "wit"];
            let (first, count) = (roll(0, 3) as usize, roll(2, 3) as usize);
            let tactics =
                Vec::from_iter(names[first..first + count].iter().map(|it| format!("{it} = {}", base + roll(0, 5))));
            format!(
                "sides.{key} = {{ base_determination = {}, tactics = {{ {} }} }}\n",
                roll(3, 12),
                tactics.join(", ")
            )
        } else {
            let (hp, insight) = (roll(15, 60), roll(12, 30));
            format!("sides.{key} = {{ level = 3, hp = {hp}, passive_insight = {insight}, skills.bluff = {base} }}\n")
        };
    }
    text
}

/// Every offered fix must clear its flag on other dice, and each of its settings must change something.
fn check_fixes(dir: &Workdir, arguments: &str) -> Vec<Row> {
    let raised = flags(dir, &format!("it.toml {arguments}"));
    let played = |settings: &[String]| {
        let settings = String::from_iter(settings.iter().map(|it| format!(" --set {}", shlex::try_quote(it).unwrap())));
        let play = if arguments.contains("--no-skilled") { "--no-skilled" } else { "--play skilled" };
        dir.ok(&format!("run it.toml --duels 20000 {play} --out run {settings}"));
        dir.read("run/curve.csv") + &dir.read("run/summary.csv")
    };
    for flag in raised.iter().filter(|flag| !flag["mend"].is_empty()) {
        let (fixed, scenario) =
            (flags(dir, &format!("it.toml {arguments} --seed 9 {}", line(flag))), dir.read("it.toml"));
        assert!(!has(&fixed, flag), "{scenario}{flag:?} gives {fixed:?}");
        let settings = shlex::split(&flag["mend"]).unwrap();
        for left_out in 0..settings.len() {
            let fewer = [&settings[..left_out], &settings[left_out + 1..]].concat();
            assert!(played(&fewer) != played(&settings), "{scenario}{} does nothing", settings[left_out]);
        }
    }
    raised
}

#[test]
fn on_random_scenarios_every_fix_works_and_one_is_found_if_a_single_bonus_would_do() {
    let (dir, mut fixed) = (dir(), 0);
    for seed in 0..36 {
        dir.write("it.toml", random_scenario(seed));
        let raised = check_fixes(&dir, "--duels 20000 --no-skilled");
        fixed += raised.iter().filter(|flag| !flag["mend"].is_empty()).count();
        let sides = if seed % 6 == 1 { 3 } else { 2 };
        for flag in
            raised.iter().filter(|flag| flag["mend"].is_empty() && ["lopsided", "stall"].contains(&&*flag["flag"]))
        {
            for key in &["a", "b", "c"][..sides] {
                dir.ok(&format!("sweep it.toml --vary sides.{key}.bonus=-30..30 --duels 5000 --no-skilled --out all"));
                for cell in dir.csv("all/sweep.csv").chunks(sides) {
                    let decided: f64 = cell.iter().map(|side| number(side, "wins")).sum();
                    let is_even =
                        cell.iter().all(|side| (number(side, "wins") / decided - 1.0 / sides as f64).abs() < 0.12);
                    let would_do = number(&cell[0], "unfinished") < 25.0 && (is_even || flag["flag"] == "stall");
                    assert!(!would_do, "{}{flag:?} has no fix, but there is {cell:?}", dir.read("it.toml"));
                }
            }
        }
    }
    assert!(fixed >= 30, "only {fixed} fixes were tried");
}

#[test]
fn on_random_scenarios_fixes_hold_between_skilled_players_too() {
    let (dir, mut fixed) = (dir(), 0);
    for seed in 102..108 {
        dir.write("it.toml", random_scenario(seed));
        fixed += check_fixes(&dir, "--duels 20000").iter().filter(|flag| !flag["mend"].is_empty()).count();
    }
    assert!(fixed >= 6, "only {fixed} fixes were tried");
}
