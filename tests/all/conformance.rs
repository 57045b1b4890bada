//! What every rule system must do. It finds each built-in scenario and template by itself.

use crate::support::{Workdir, in_repository, number};
use retort::{Run, Scenario};
use serde_json::Value;
use std::collections::BTreeSet;
use std::sync::LazyLock;

const DUELS: u64 = 2_000;

/// A scenario that has been run once, on one thread, into `out`.
struct Subject {
    name: String,
    dir: Workdir,
    /// Its keys, with any sheets copied in.
    keys: Value,
}

static SUBJECTS: LazyLock<Vec<Subject>> = LazyLock::new(|| {
    let templates = Workdir::new().run("new").stdout;
    let templates = templates.lines().skip(1).filter_map(|line| line.split_whitespace().next());
    let subject = |name: &str, is_template: bool| {
        let dir = Workdir::new();
        if is_template {
            dir.new_scripted(name);
        }
        run(&dir, &format!("{name} --threads 1 --out out"));
        let keys = serde_json::from_str::<Value>(&dir.read("out/manifest.json")).unwrap()["scenario"].take();
        Subject { name: name.into(), dir, keys }
    };
    let built_in = stems("scenarios", "toml").into_iter().map(|name| subject(&name, false));
    built_in.chain(templates.map(|name| subject(name, true))).collect()
});

fn stems(folder: &str, ending: &str) -> Vec<String> {
    let paths = std::fs::read_dir(in_repository(folder)).unwrap().map(|entry| entry.unwrap().path());
    let wanted = paths.filter(|path| path.extension().is_some_and(|found| found == ending));
    wanted.map(|path| path.file_stem().unwrap().to_str().unwrap().into()).collect()
}

/// So few duels may leave an expectation not met, which is no fault here.
fn run(dir: &Workdir, arguments: &str) {
    let ran = dir.run(&format!("run {arguments} --duels {DUELS}"));
    assert!(matches!(ran.status, 0 | 1), "{arguments}: {}", ran.stderr);
}

/// TOML with the keys of every table in reverse order.
fn backwards(keys: &Value, between: &str) -> String {
    fn inline(value: &Value) -> String {
        match value {
            Value::Object(_) => format!("{{ {} }}", backwards(value, ", ")),
            Value::Array(items) => format!("[{}]", items.iter().map(inline).collect::<Vec<_>>().join(", ")),
            plain => plain.to_string(),
        }
    }
    let pairs = keys
        .as_object()
        .unwrap()
        .iter()
        .rev()
        .map(|(key, value)| format!("{} = {}", Value::from(&**key), inline(value)));
    pairs.collect::<Vec<_>>().join(between)
}

#[test]
fn every_duel_ends_or_is_counted_unfinished_and_the_outcomes_add_up() {
    for Subject { name, dir, .. } in &*SUBJECTS {
        let sum =
            |file: &str, column| dir.csv(&format!("out/{file}.csv")).iter().map(|row| number(row, column)).sum::<f64>();
        let first = &dir.csv("out/summary.csv")[0];
        let failures = dir
            .csv("out/outcomes.csv")
            .iter()
            .filter(|row| row["outcome"] == "failure")
            .map(|row| number(row, "count"))
            .sum::<f64>();
        let in_summary = sum("summary", "wins") + number(first, "ties") + number(first, "unfinished") + failures;
        assert_eq!([sum("outcomes", "count"), sum("lengths", "count"), in_summary], [DUELS as f64; 3], "{name}");
        assert_eq!(number(dir.csv("out/curve.csv").last().unwrap(), "running"), 0.0, "{name}");
    }
}

#[test]
fn neither_the_thread_count_nor_the_order_of_keys_changes_a_byte() {
    for Subject { name, dir, keys } in &*SUBJECTS {
        dir.write(&format!("backwards/{name}.toml"), backwards(keys, "\n"));
        run(dir, &format!("backwards/{name}.toml --threads 3 --out again"));
        let (before, after) = (dir.files("out"), dir.files("again"));
        assert!(before.keys().eq(after.keys()), "{name}");
        before.iter().for_each(|(file, bytes)| assert!(after[file] == *bytes, "{name}: {file} differs"));
    }
}

#[test]
fn a_replay_agrees_with_the_run() {
    for Subject { name, dir, keys } in &*SUBJECTS {
        for duel in dir.csv("out/notable.csv") {
            let story = dir.ok(&format!("replay {name} --index {}", duel["index"]));
            let ending =
                story.rsplit_once(&format!("After {} ", duel["length"])).and_then(|(_, rest)| rest.split_once(": "));
            let expected = match &*duel["outcome"] {
                "win" => format!("{} wins", keys["sides"][&duel["side"]]["name"].as_str().unwrap_or(&duel["side"])),
                "failure" => "fails".into(),
                other => other.into(),
            };
            // A rule file may have its own sentence for each grade of that outcome.
            let grades = dir.csv("out/outcomes.csv").into_iter().filter(|row| row["outcome"] == duel["outcome"]);
            let own = |grade: &str| {
                let endings = &keys["system"]["endings"];
                let of_outcome = &endings[duel["outcome"].replace("failure", "lose")];
                let sentence = endings[grade].as_str().or(of_outcome.as_str())?.replace("{grade}", grade);
                (!sentence.contains('{')).then_some(sentence)
            };
            let mut expected = grades.map(|row| own(&row["grade"]).unwrap_or(expected.clone()));
            let is_told = |(_, ending): (_, &str)| expected.any(|it| ending.contains(&it));
            assert!(ending.is_some_and(is_told), "{name}, {duel:?}: {story}");
        }
    }
}

#[test]
fn renaming_the_sides_favours_nobody() {
    const MORE_DUELS: u64 = 20_000;
    let rates = |keys: &Value| {
        let matchup = Scenario::from_toml(&backwards(keys, "\n")).unwrap().matchup().unwrap();
        Run::new().duels(MORE_DUELS).play(&matchup).unwrap().sides
    };
    for Subject { name, keys, .. } in &*SUBJECTS {
        // The new keys sort the other way round.
        let (mut renamed, before) = (keys.clone(), rates(keys));
        let new_keys: Vec<_> =
            before.iter().zip(('a'..='z').rev()).map(|(side, letter)| format!("{letter}{}", side.key)).collect();
        renamed.as_object_mut().unwrap().remove("expect");
        for (side, new_key) in before.iter().zip(&new_keys) {
            let sides = renamed["sides"].as_object_mut().unwrap();
            let moved = sides.remove(&side.key).unwrap();
            sides.insert(new_key.clone(), moved);
            for naming in ["opener", "players"].into_iter().filter(|naming| keys[naming] == side.key) {
                renamed[naming] = new_key.as_str().into();
            }
            // A rule file may give a side a part to play, by its key.
            if keys["system"]["sides"].is_array() {
                renamed["system"] =
                    serde_json::from_str(&renamed["system"].to_string().replace(&side.key, new_key)).unwrap();
            }
            // A policy may aim at a side by its key.
            let policies = renamed.get_mut("policies").and_then(Value::as_object_mut);
            for policy in policies.into_iter().flat_map(|policies| policies.values_mut()) {
                let aimed = policy.to_string().replace(&format!("\"{}\"", side.key), &format!("\"{new_key}\""));
                *policy = serde_json::from_str(&aimed).unwrap();
            }
        }
        for (before, after) in before.iter().zip(rates(&renamed).iter().rev()) {
            let mean = f64::midpoint(before.win_rate, after.win_rate);
            let error = (2.0 * mean * (1.0 - mean) / MORE_DUELS as f64).sqrt();
            assert!((before.win_rate - after.win_rate).abs() <= 4.0 * error, "{name}: {before:?} became {after:?}");
        }
    }
}

/// A playthrough is what `retort replay NAME --index 0` prints, kept as `tests/playthroughs/NAME.txt`.
#[test]
fn every_system_has_a_committed_playthrough_that_still_reads_the_same() {
    let system = |keys: &Value| keys["system"].as_str().unwrap_or("a rule file").to_owned();
    let mut untold: BTreeSet<_> = SUBJECTS.iter().map(|subject| system(&subject.keys)).collect();
    for name in stems("tests/playthroughs", "txt") {
        let Subject { dir, keys, .. } = SUBJECTS.iter().find(|subject| subject.name == name).unwrap();
        let committed = std::fs::read_to_string(in_repository(&format!("tests/playthroughs/{name}.txt"))).unwrap();
        assert_eq!(dir.run(&format!("replay {name} --index 0")).stdout, committed);
        untold.remove(&system(keys));
    }
    assert!(untold.is_empty(), "no playthrough for {untold:?}");
}
