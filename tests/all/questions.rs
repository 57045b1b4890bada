//! Sweep, compare, tournament, tune, worth, ablate and expectations, through the command.

use crate::support::{Row, Workdir, number};

/// Two alike, whose tactics `TACTICS` replaces.
pub const TWINS: &str = r#"
system = "verbal-duel"
[sides.ann]
base_determination = 10
tactics = { TACTICS }
[sides.bob]
base_determination = 10
tactics = { rhetoric = 10, wit = 10 }
"#;

fn rows(dir: &Workdir, command: &str, file: &str) -> Vec<Row> {
    dir.ok(&format!("{command} --out out"));
    dir.csv(&format!("out/{file}.csv"))
}

#[track_caller]
pub fn find<'a>(rows: &'a [Row], keys: &[(&str, &str)]) -> &'a Row {
    let found = rows.iter().find(|row| keys.iter().all(|(key, value)| row[*key] == *value));
    found.unwrap_or_else(|| panic!("no {keys:?} in {rows:#?}"))
}

#[test]
fn a_sweeps_cell_has_the_counts_of_a_run_with_its_settings() {
    let dir = Workdir::new();
    for amount in ["--duels 3000", "--precision 1"] {
        let command =
            format!("sweep novices --vary sides.clerk.bonus=-1..2 --vary opener=clerk,heckler --seed 9 {amount}");
        let swept = rows(&dir, &command, "sweep");
        let run = format!("run novices --set sides.clerk.bonus=2 --set opener=heckler --seed 9 {amount}");
        assert_eq!(swept.len(), 16);
        for side in rows(&dir, &run, "summary") {
            let cell = find(&swept, &[("sides.clerk.bonus", "2"), ("opener", "heckler"), ("side", &side["side"])]);
            assert!(side.iter().all(|(column, value)| cell[column] == *value), "{cell:?} {side:?}");
        }
    }
}

#[test]
fn a_sweep_names_the_multipliers_that_round_alike() {
    // Of 8 determination: 8, 8.8, 9.6, 10.4, 11.2, 12, 12.8, 13.6.
    let said = Workdir::new()
        .ok("sweep nobles --vary rules.advantage.significant-advantage.multiplier=1..1.7:0.1 --duels 500");
    assert!(said.contains("flat from 1 to 1.1, 1.5 to 1.6:"), "{said}");
}

#[test]
fn a_bad_grid_is_refused_before_any_duel_and_its_cell_is_named() {
    let dir = Workdir::new();
    for (vary, words) in [
        ("sides.clerk.bonsu=1..3", &["sides.clerk.bonsu=1", "bonus"][..]),
        ("sides.clerk.bonus=3..1", &["backward", "1..3"]),
        ("sides.clerk.bonus=", &["missing"]),
        ("sides.clerk.bonus=1..", &["lacks an end"]),
        ("sides.clerk.bonus=1..3:0", &["step"]),
        ("sides.clerk.bonus=1,2,1", &["twice"]),
        ("sides.clerk.bonus=1,2 --vary sides.Clerk.bonus=3", &["varied twice"]),
        ("sides.clerk.hit_dice=3,4,-1", &["sides.clerk.hit_dice=-1", "out of range"]),
        ("vars.a=1,a+1 --set vars.a=1 --set sides.clerk.bonus=a", &["vars.a=a+1", "circular"]),
        ("sides.clerk.bonus=1..99999999999999", &["limit of 10000"]),
        ("sides.clerk.bonus=0..100 --vary sides.heckler.bonus=0..100", &["limit of 10000"]),
    ] {
        dir.refuses(&format!("sweep novices --duels 1e12 --vary {vary}"), words);
        dir.refuses(&format!("tune novices --duels 1e12 --target clerk=50% --vary {vary}"), words);
    }
    dir.refuses("tune novices --vary opener=clerk --target clerk=50", &["0% to 100%"]);
    dir.refuses("tune novices --vary opener=clerk --target clark=50%", &["clerk"]);
    dir.refuses(
        "compare novices --with 'sides.zed={base_determination=3,tactics={wit=1}}'",
        &["sides must be the same"],
    );
    dir.refuses("tournament novices --policies wary,stuborn", &["stubborn"]);
    dir.refuses("tournament novices --policies wary", &["two policies"]);
    dir.refuses("tournament novices --family concede=90..110:10", &["110"]);
    dir.refuses("worth novices --only egde", &["edge"]);
}

#[test]
fn a_scenario_compared_with_itself_differs_by_exactly_nothing() {
    for row in rows(&Workdir::new(), "compare nobles --with opener=lem --duels 5000", "compare") {
        assert_eq!([&row["difference"], &row["gained"], &row["lost"], &row["verdict"]], ["0", "0", "0", "equal"]);
    }
}

#[test]
fn a_small_difference_on_few_duels_is_unresolved_and_not_equal() {
    let found = rows(&Workdir::new(), "compare nobles --with opener=meligaster --duels 200", "compare");
    assert_eq!(found[0]["verdict"], "unresolved");
}

#[test]
fn a_scenario_with_variables_gives_the_counts_of_one_written_out() {
    let dir = Workdir::new();
    let with_vars = TWINS.replace("TACTICS", "logic = 'level + 7'").replacen("= 10", "= 'floor(level * 1.5)'", 1);
    dir.write("vars.toml", with_vars + "[vars]\nlevel = 1");
    dir.write("plain.toml", TWINS.replace("TACTICS", "logic = 12").replacen("= 10", "= 7", 1));
    let swept = rows(&dir, "sweep vars.toml --vary vars.level=4..5 --duels 2000", "sweep");
    let (cell, plain) =
        (find(&swept, &[("vars.level", "5")]), &rows(&dir, "run plain.toml --duels 2000", "summary")[0]);
    assert!(plain.iter().all(|(column, value)| cell[column] == *value), "{cell:?} {plain:?}");
}

#[test]
fn worth_is_what_compare_finds_even_from_a_sheet_and_an_expression() {
    let dir = Workdir::new();
    dir.write("ann.toml", "bonus = 'x - 1'\nedges = { any = 'x' }\nadvantage = 'significant-advantage'");
    let scenario = TWINS.replace("TACTICS", "logic = 7").replace("[sides.ann]", "[sides.ann]\nsheet = 'ann.toml'");
    dir.write("it.toml", scenario + "[vars]\nx = 3");
    let worth = rows(&dir, "worth it.toml --duels 4000 --side ann", "worth");
    for (thing, arguments) in [
        ("bonus", "--with sides.ann.bonus=3"),
        ("edge", "--with sides.ann.edges.any=4"),
        ("opening", "--set opener=bob --with opener=ann"),
        ("significant-advantage.multiplier", "--set sides.ann.advantage=none --with sides.ann.base_determination=15"),
        ("significant-advantage.edges", "--set sides.ann.advantage=none --with sides.ann.edges.any=6"),
    ] {
        let compared = &rows(&dir, &format!("compare it.toml --duels 4000 {arguments}"), "compare")[0];
        for column in ["base", "variant", "difference", "ci_low", "ci_high"] {
            assert_eq!(find(&worth, &[("thing", thing)])[column], compared[column], "{column} of {thing}");
        }
    }
    assert_eq!(find(&worth, &[("thing", "bonus")])["bonus"], "1");
}

#[test]
fn ablation_finds_a_planted_dominant_tactic_and_a_planted_useless_one() {
    let dir = Workdir::new();
    dir.write("it.toml", TWINS.replace("TACTICS", "logic = 15, rhetoric = 6, flattery = -40"));
    let found = rows(&dir, "ablate it.toml --duels 10000 --side ann", "ablation");
    assert_eq!(find(&found, &[("denied", "logic")])["role"], "dominant");
    let useless = find(&found, &[("denied", "flattery")]);
    assert_eq!([&useless["role"], &useless["difference"]], ["unused", "0"]);
}

#[test]
fn each_verdict_on_an_expectation_has_its_exit_status() {
    // The clerk wins exactly 20.70%, in 2.194 exchanges.
    let dir = Workdir::new();
    for (expected, verdict, status) in [
        ("wins.clerk={min='15%',max=0.25}", "met", 0),
        ("wins.clerk.min=45%", "not met", 1),
        ("wins.clerk.min=20.7%", "unresolved", 0),
        ("unfinished.max=1%", "met", 0),
        ("length={min=2,max=2.5}", "met", 0),
        ("length={min=4,max=8}", "not met", 1),
    ] {
        let ran = dir.run(&format!("run novices --duels 5000 --out out --set \"expect.{expected}\""));
        assert_eq!((&*dir.csv("out/expectations.csv")[0]["verdict"], ran.status), (verdict, status), "{expected}");
        assert_eq!(ran.stdout.contains("Warning: It is unresolved"), verdict == "unresolved");
    }
    assert!(dir.ok("check novices --set expect.ties.max=2%").contains("expects that at most 2% are ties"));
    dir.refuses("check novices --set expect.wins.clark.min=0.1", &["clerk"]);
    dir.refuses("check novices --set expect.length={min=8,max=4}", &["never be met"]);
    dir.refuses("check novices --set expect.lenght.min=1", &["length"]);
}

#[test]
fn tune_finds_a_peak_that_both_ends_of_its_range_are_far_from() {
    let command = "tune novices --set vars.x=0 --set 'sides.clerk.bonus=8 - 2 * max(x - 6, 6 - x)' --vary vars.x=0..20";
    let found = rows(&Workdir::new(), &format!("{command} --target clerk=100% --duels 3000"), "tune");
    assert_eq!([&found[0]["vars.x"], &found[0]["verdict"]], ["6", "out of reach"]);
}

#[test]
fn tune_says_whether_its_target_is_hit_between_steps_or_out_of_reach() {
    // The two tiers give the clerk exactly 20.70% and 45.87%.
    let dir = Workdir::new();
    let tune = |target: &str| {
        let command = "tune novices --vary sides.clerk.advantage=none,significant-advantage --duels 20000 --margin 2";
        let found = rows(&dir, &format!("{command} --target clerk={target}"), "tune");
        (found[0]["sides.clerk.advantage"].clone(), found[0]["verdict"].clone(), found.len())
    };
    assert_eq!(tune("45%"), ("significant-advantage".into(), "on target".into(), 2));
    assert_eq!(tune("0.3"), ("none".into(), "between steps".into(), 2));
    assert_eq!(tune("90%"), ("significant-advantage".into(), "out of reach".into(), 1));
    let (chosen_on, confirmed) = (&dir.csv("out/tune_cells.csv")[2], &dir.csv("out/tune.csv")[0]);
    assert_ne!(chosen_on["win_rate"], confirmed["win_rate"], "the dice are fresh");
}

#[test]
fn tune_across_levels_finds_the_bonus_that_restores_a_mirror() {
    let dir = Workdir::new();
    dir.write("it.toml", TWINS.replace("TACTICS", "rhetoric = 10, wit = 10"));
    let command =
        "tune it.toml --vary sides.ann.bonus=-1..5 --across sides.bob.bonus=0..4:2 --target ann=50% --duels 2000";
    let found = rows(&dir, command, "tune");
    for level in ["0", "2", "4"] {
        assert_eq!(find(&found, &[("sides.bob.bonus", level), ("choice", "nearest")])["sides.ann.bonus"], level);
        assert_eq!(find(&found, &[("sides.bob.bonus", level), ("choice", "for all")])["sides.ann.bonus"], "2");
    }
}

#[test]
fn a_tournament_finds_rock_paper_scissors_and_its_even_mix() {
    let mut scenario = String::from("system = 'verbal-duel'\n");
    for side in ["ann", "bob"] {
        scenario +=
            &format!("[sides.{side}]\nbase_determination = 4\ntactics = {{ rock = 0, paper = 0, scissors = 0 }}\n");
    }
    for (tactic, beats) in [("rock", "scissors"), ("paper", "rock"), ("scissors", "paper")] {
        scenario += &format!("[rules.tactics.{tactic}]\nskills = ['bluff']\nagainst = {{ {beats} = 10 }}\n");
        scenario += &format!("[policies.{tactic}]\nopen = ['{tactic}']\nrespond = ['raise {tactic}']\n");
    }
    let dir = Workdir::new();
    dir.write("it.toml", scenario + "[policies.quitter]\nopen = ['resign']\nrespond = ['concede']");
    let said = dir.ok("tournament it.toml --policies rock,paper,scissors,quitter --duels 5000 --out out");
    assert!(said.contains("cycle: rock beats scissors, which beats paper, which beats rock."), "{said}");
    for row in dir.csv("out/ranking.csv") {
        let (rank, share) = if row["policy"] == "quitter" { ("4", 0.0) } else { ("1", 1.0 / 3.0) };
        assert!(row["rank"] == rank && (number(&row, "equilibrium") - share).abs() < 0.02, "{row:?}");
    }
}

#[test]
fn a_tournaments_score_is_the_mean_of_two_runs_and_a_missing_tactic_is_flagged() {
    let dir = Workdir::new();
    let said = dir.ok("tournament nobles --policies measured --family concede=40 --duels 2000 --out out");
    assert!(said.contains("`measured` names red herring, which Meligaster lacks"), "{said}");
    let score =
        number(&rows(&dir, "tournament novices --policies wary,stubborn --duels 2000", "tournament")[0], "score");
    let wary = |place: usize, settings| {
        number(&rows(&dir, &format!("run novices --duels 2000 {settings}"), "summary")[place], "win_rate")
    };
    let swapped = "--set sides.clerk.policy=wary --set sides.heckler.policy=stubborn";
    assert!((score - (wary(1, "") + wary(0, swapped)) / 2.0).abs() < 1e-9);
}

#[test]
fn every_question_answers_for_every_system_and_its_manifest_gives_the_same_bytes_on_other_threads() {
    for (scenario, side) in [("council", "bishop"), ("embassy", "party"), ("petition", "party"), ("patrol", "patrol")] {
        let (dir, bonus) = (Workdir::new(), format!("sides.{side}.bonus"));
        let tune = format!("tune --vary {bonus}=0..1 --target {side}=50%");
        let commands = [format!("sweep --vary {bonus}=0..1"), format!("compare --with {bonus}=1"), tune];
        for command in commands.iter().map(String::as_str).chain(["tournament", "worth", "ablate --margin 2"]) {
            let said = dir.ok(&format!("{command} {scenario} --duels 100 --seed 4 --threads 3 --out one"));
            assert!(!said.contains("left out") && !said.contains("nothing here"), "{said}");
            if scenario == "patrol" {
                let manifest: serde_json::Value = serde_json::from_str(&dir.read("one/manifest.json")).unwrap();
                let arguments = manifest["arguments"].as_array().unwrap().iter().map(|it| it.as_str().unwrap());
                let (command, arguments) = (manifest["command"].as_str().unwrap(), Vec::from_iter(arguments).join(" "));
                dir.ok(&format!("{command} one/manifest.json {arguments} --threads 1 --out two"));
                assert!(dir.files("one") == dir.files("two"), "{command}");
            }
        }
    }
}
