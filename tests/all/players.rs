//! Who plays: `--play`, the default, stored runs, and the warning of a tie-break.

use crate::support::{Workdir, in_repository, number};

/// Her two tactics tie, and `measured` takes the first by name. The other wins at once, as nobody can counter it.
const TIED: &str = r#"
system = "verbal-duel"
opener = "ann"
[rules.tactics.FIRST]
skills = ["Diplomacy"]
[rules.tactics.NEXT]
skills = ["Bluff"]
countered_at = -30
[sides.ann]
base_determination = 3
tactics = { FIRST = 10, NEXT = 10 }
[sides.bob]
base_determination = 3
tactics = { rhetoric = 10, flattery = 9 }
"#;

fn tied(first: &str, next: &str) -> String {
    TIED.replace("FIRST", first).replace("NEXT", next)
}

#[test]
fn play_seats_everyone_and_a_set_wins_over_it() {
    let dir = Workdir::new();
    let sets = "--set sides.clerk.policy=gambler --set sides.heckler.policy=random";
    dir.ok(&format!("run novices --duels 500 {sets} --out set"));
    dir.ok("run novices --duels 500 --set sides.Clerk.policy=gambler --play random --out play");
    assert_eq!(dir.read("set/summary.csv"), dir.read("play/summary.csv"));
    assert_eq!(
        dir.ok(&format!("replay novices --index 3 {sets}")),
        dir.ok("replay novices --index 3 --play random --set sides.clerk.policy=gambler")
    );
    dir.refuses("check novices --play skiled", &["did you mean `skilled`"]);
}

#[test]
fn a_manifest_from_before_skilled_was_the_default_gives_its_scripted_counts_again() {
    let stored = |file: &str| std::fs::read_to_string(in_repository("tests/stored/no-policy").join(file)).unwrap();
    let dir = Workdir::as_written();
    dir.write("old.json", stored("manifest.json"));
    let ran = dir.run("run old.json --out out");
    assert_eq!((ran.status, &*ran.stderr), (0, ""));
    for file in ["outcomes.csv", "lengths.csv"] {
        assert_eq!(dir.read(&format!("out/{file}")), stored(file));
    }
    assert!(dir.run("run old.json --play skilled --out out").stderr.contains("its figures will differ"));
}

/// A side that is alone, and the lines of its one turn.
fn alone(steps: &str, moves: &str) -> String {
    let state = "[system.state]\npoints = { max = 3 }\nnerve = 2";
    format!(
        "[sides.hero]\n[system]\nsides = 1\n{state}\n[system.play]\nscript = '''\n{steps}\n  step\n  choose turn:\n{moves}\n'''\n"
    )
}

#[test]
fn a_lone_side_plays_to_win_and_gets_on_with_it() {
    let dir = Workdir::as_written();
    let hedge = "    hedge:\n      win if d10 <= 4\n      tie\n    dare:\n      win if d10 <= 6\n      lose";
    let press = "    wait\n    press:\n      if d20 >= 8: points += 1\n      else: nerve -= 1\n  win if points == 3\n  lose if nerve == 0";
    // Three successes before two failures.
    let pressing = 0.65_f64.powi(3) * (1.0 + 3.0 * 0.35);
    for (text, best) in [(alone("repeat 1 times:", hedge), 0.6), (alone("repeat:", press), pressing)] {
        dir.write("it.toml", text);
        for how in ["", "--optimal hero"] {
            dir.ok(&format!("solve it.toml {how} --out solved"));
            assert!((number(&dir.csv("solved/solve.csv")[0], "win_low") - best).abs() < 1e-8, "{how}");
        }
        dir.ok("run it.toml --duels 2000 --out run");
        assert!(number(&dir.csv("run/summary.csv")[0], "mean_length") < 4.0);
    }
    assert!(dir.ok("solve it.toml").contains("What `measured` gives away"));
}

#[test]
fn a_question_takes_the_luck_off_its_rates_and_its_counts_stay_counts() {
    let dir = Workdir::as_written();
    dir.ok("solve petition --optimal party --out solved");
    dir.ok("sweep petition --vary sides.party.bonus=0,1 --duels 1000 --out swept");
    let (best, cell) = (number(&dir.csv("solved/solve.csv")[0], "win_low"), &dir.csv("swept/sweep.csv")[0]);
    assert!((number(cell, "win_rate") - best).abs() < 1e-5, "{cell:?}");
    dir.ok("run petition --duels 1000 --out run");
    let run = &dir.csv("run/summary.csv")[0];
    assert_eq!((&run["wins"], number(run, "win_rate")), (&cell["wins"], number(run, "wins") / 1000.0));
}

#[test]
fn a_tie_break_among_tactics_is_warned_of_and_prefer_does_what_renaming_does() {
    let dir = Workdir::new();
    dir.write("tied.toml", tied("aaa", "bbb")).write("renamed.toml", tied("ccc", "bbb"));
    assert!(dir.ok("run tied.toml --duels 2000 --out tied").contains("alphabetical tie-break among the tactics"));
    let stated = dir.ok("run tied.toml --duels 2000 --set rules.prefer=bbb --out stated");
    assert!(!stated.contains("tie-break"), "{stated}");
    dir.ok("run renamed.toml --duels 2000 --out renamed");
    assert_eq!(dir.read("stated/summary.csv"), dir.read("renamed/summary.csv"));
    assert_ne!(dir.read("stated/summary.csv"), dir.read("tied/summary.csv"));
    assert!(!dir.ok("run tied.toml --duels 2000 --set sides.ann.tactics.bbb=11").contains("tie-break"));
    dir.refuses("check tied.toml --set rules.prefer=bbc", &["unknown tactic `bbc`"]);
}

#[test]
fn an_order_of_members_that_decides_the_result_is_warned_of() {
    // One check settles it, and the first by name makes it.
    let challenge = "system = 'skill-challenge'\nsuccesses = 1\nfailures = 1\ndcs.bluff = 11\n\
                     [sides.party.members]\nann.skills.bluff = 0\nbob.skills.bluff = 0\n";
    let dir = Workdir::new();
    assert!(!dir.write("one.toml", challenge).ok("run one.toml --duels 2000").contains("tie-break"));
    let said = dir.ok("run one.toml --duels 2000 --set sides.party.members.bob.skills.bluff=20");
    assert!(
        said.contains("among the members") && said.contains("points more with their keys in the opposite"),
        "{said}"
    );
}

#[cfg(feature = "slow")]
mod slow {
    use super::*;

    #[test]
    fn a_side_that_names_no_policy_is_skilled_and_finds_what_a_script_misses() {
        let dir = Workdir::as_written();
        dir.write("tied.toml", tied("aaa", "bbb"));
        for scripted in ["--no-skilled", "--play measured", "--set default_policy=measured"] {
            let said = dir.ok(&format!("run tied.toml --duels 2000 {scripted} --out scripted"));
            assert!(said.contains("measured") && !said.contains("skilled"), "{said}");
            assert!(number(&dir.csv("scripted/summary.csv")[0], "win_rate") < 0.8);
        }
        assert!(dir.ok("run tied.toml --duels 2000 --out usual").contains("ann skilled"));
        assert!(number(&dir.csv("usual/summary.csv")[0], "win_rate") > 0.9);
        let manifest: serde_json::Value = serde_json::from_str(&dir.read("usual/manifest.json")).unwrap();
        assert_eq!(manifest["policies"], serde_json::json!({ "ann": "skilled", "bob": "skilled" }));
        dir.ok("run usual/manifest.json --out again");
        assert!(dir.files("again") == dir.files("usual"));
        assert!(
            dir.ok("check tied.toml --set sides.bob.policy=gambler")
                .contains("`skilled` for ann and `gambler` for bob")
        );
    }
}
