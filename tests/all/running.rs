//! The `run` command's promises: the same bytes, stopping rules, stored results and bad days.

use crate::support::{Workdir, in_repository, number};
use std::process::Stdio;

#[test]
fn the_files_are_the_same_bytes_on_any_threads_and_engine() {
    let dir = Workdir::new();
    dir.ok("run tavern --duels 30001 --threads 1 --engine scalar --out first");
    for options in ["--threads 2", "--threads 7 --engine avx2", "--threads 7 --engine scalar"] {
        dir.ok(&format!("run tavern --duels 30_001 {options} --out other"));
        assert!(dir.files("other") == dir.files("first"), "{options}");
    }
}

/// If this changes, stored results can no longer be had again. Only a corrected rule or a new scenario may change it.
#[test]
fn the_signature_of_every_scenarios_results_is_unchanged() {
    let dir = Workdir::new();
    let listed: serde_json::Value = serde_json::from_str(&dir.run("scenarios --json").stdout).unwrap();
    let mut signature: u64 = 0xCBF2_9CE4_8422_2325;
    for name in listed["scenarios"].as_array().unwrap().iter().map(|row| row["name"].as_str().unwrap()) {
        let said = dir.ok(&format!("run {name} --duels 5000 --out out"));
        assert!(!said.contains("Warning"), "a built-in example gives no warning: {said}");
        for byte in ["summary", "outcomes", "curve"]
            .into_iter()
            .flat_map(|file| dir.read(&format!("out/{file}.csv")).into_bytes())
        {
            signature = (signature ^ u64::from(byte)).wrapping_mul(0x0100_0000_01B3);
        }
    }
    assert_eq!(format!("{signature:016x}"), "46c990619f98b9eb");
}

#[test]
fn precision_stops_at_the_first_fixed_count_that_is_enough() {
    let dir = Workdir::new();
    dir.ok("run novices --precision 0.3 --out out");
    let row = &dir.csv("out/summary.csv")[0];
    // At 20.7%, 0.3 points needs about 70,000 duels, and the counts are at most a tenth apart.
    assert!(
        number(row, "ci_high") - number(row, "win_rate") <= 0.003 && (68e3..80e3).contains(&number(row, "duels")),
        "{row:?}"
    );
}

#[test]
fn a_stored_run_gives_its_own_files_again() {
    let dir = Workdir::new();
    dir.ok("run trial --duels 2k --seed 9 --set 'sides.defence.bonus=1 + 1' --out first");
    dir.ok("run first/manifest.json --out again");
    assert!(dir.files("again") == dir.files("first"));

    let stored = |file: &str| std::fs::read_to_string(in_repository("tests/stored/format-1").join(file)).unwrap();
    dir.write("old/manifest.json", stored("manifest.json")).ok("run old/manifest.json --out old");
    assert_eq!(dir.read("old/summary.csv"), stored("summary.csv"));
}

#[test]
fn the_printed_rules_can_be_pasted_into_a_scenario() {
    let dir = Workdir::new();
    for (name, system) in [
        ("novices", "verbal-duel"),
        ("embassy", "diplomatic-encounter"),
        ("petition", "skill-challenge"),
        ("patrol", "scripted-argument"),
    ] {
        dir.ok(&format!("run {name} --duels 500 --out plain"));
        for of in [name, system] {
            dir.write(
                "pasted.toml",
                dir.run(&format!("scenarios {name}")).stdout + &dir.run(&format!("rules {of}")).stdout,
            );
            dir.ok("run pasted.toml --duels 500 --out pasted");
            assert_eq!(dir.read("pasted/summary.csv"), dir.read("plain/summary.csv"));
        }
    }
}

#[test]
fn a_bad_out_is_refused_before_a_run_that_would_never_end() {
    let dir = Workdir::new();
    dir.write("taken", "mine").refuses("run nobles --duels 1e12 --out taken", &["taken"]);
    dir.write("mine/summary.csv", "mine").refuses("run nobles --duels 1e12 --out mine", &["summary.csv"]);
    assert_eq!(dir.read("mine/summary.csv"), "mine");
}

#[test]
fn a_closed_pipe_is_no_failure() {
    let dir = Workdir::new();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output =
        dir.command("run nobles --duels 100 --out out").stdout(writer).stderr(Stdio::piped()).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty() && dir.path("out/manifest.json").exists());
}

#[cfg(unix)]
#[test]
fn ctrl_c_reports_what_finished_as_partial_and_keeps_earlier_results() {
    let dir = Workdir::new();
    let interrupt = |out: &str| {
        let child =
            dir.command(&format!("run nobles --duels 1e12 --out {out}")).stdout(Stdio::piped()).spawn().unwrap();
        // The folder is claimed once Ctrl-C is listened for, and before the first duel.
        while !dir.path(out).join(".retort-writing").exists() {
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
        std::thread::sleep(std::time::Duration::from_secs(1));
        dir.refuses(&format!("run nobles --out {out}"), &["nother run"]);
        assert!(
            std::process::Command::new("sh")
                .args(["-c", &format!("kill -INT {}", child.id())])
                .status()
                .unwrap()
                .success()
        );
        let output = child.wait_with_output().unwrap();
        assert!(output.status.code() == Some(130) && String::from_utf8_lossy(&output.stdout).contains("partial"));
    };
    interrupt("new");
    let manifest: serde_json::Value = serde_json::from_str(&dir.read("new/manifest.json")).unwrap();
    assert!(manifest["partial"] == true && manifest["duels"] == number(&dir.csv("new/summary.csv")[0], "duels"));

    dir.ok("run nobles --duels 100 --out old");
    let before = dir.files("old");
    interrupt("old");
    assert!(dir.files("old") == before);
}

#[test]
fn a_run_into_its_own_folder_keeps_its_input_and_what_was_edited() {
    let dir = Workdir::new();
    dir.ok("run novices --duels 100 --out r");
    let first = dir.files("r");
    assert!(!dir.ok("run r/manifest.json --out r").contains("kept") && dir.files("r") == first);

    dir.write("r/summary.csv", "my notes");
    let told = dir.ok("run ./r/../r/manifest.json --seed 2 --out r");
    assert!(told.contains("kept as summary-edited.csv") && told.contains("kept as manifest-input.json"), "{told}");
    assert_eq!(dir.read("r/summary-edited.csv"), "my notes");
    assert!(dir.files("r")["manifest-input.json"] == first["manifest.json"]);

    // A report lists its copy of the scenario among its files.
    dir.ok("new duel r/scenario.toml");
    dir.script("r/scenario.toml");
    dir.write("r/manifest.json", dir.read("r/manifest.json").replace("\"files\": [", "\"files\": [\"scenario.toml\","));
    let scenario = dir.read("r/scenario.toml");
    dir.ok("run r/scenario --duels 100 --out r");
    assert_eq!(dir.read("r/scenario.toml"), scenario);
}

#[test]
fn colour_goes_only_where_it_is_wanted() {
    let has_colour = |variable| {
        let dir = Workdir::new();
        let mut command = dir.command("check nobles");
        command
            .env_remove("NO_COLOR")
            .env("CLICOLOR_FORCE", "1")
            .env(variable, "1")
            .output()
            .unwrap()
            .stdout
            .contains(&0x1B)
    };
    assert!(has_colour("UNRELATED") && !has_colour("NO_COLOR"));
}

#[test]
fn completions_and_the_schema_know_the_commands_and_keys() {
    let dir = Workdir::new();
    assert!(dir.ok("completions powershell").contains("tournament"));
    let schema: serde_json::Value = serde_json::from_str(&dir.run("schema").stdout).unwrap();
    let side = &schema["anyOf"][0]["properties"]["sides"]["additionalProperties"];
    assert!(
        ["advantage", "tactics", "sheet"].iter().all(|key| side["properties"][key].is_object())
            && side["additionalProperties"] == false
    );
}
