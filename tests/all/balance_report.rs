//! `retort report`: its flags, its mends and its bytes.

use crate::questions::{TWINS, find};
use crate::support::{Desk, Row};

const QUICK: &str = "--no-expert --out out";

fn fair() -> String {
    TWINS.replace("TACTICS", "rhetoric = 10, wit = 10")
}

fn flags(desk: &Desk, arguments: &str) -> Vec<Row> {
    desk.ok(&format!("report {arguments} {QUICK}"));
    desk.csv("out/flags.csv")
}

#[test]
fn a_fair_scenario_raises_no_flag() {
    let desk = Desk::new();
    desk.write("it.toml", fair());
    let said = desk.ok("report it.toml --duels 4000 --out out");
    assert!(said.contains("No flag is raised") && desk.csv("out/expert.csv").len() == 2, "{said}");
}

#[test]
fn each_planted_fault_raises_its_flag_and_its_pasted_mend_clears_it() {
    let team = "{ members = { eve = { base_determination = 10, tactics = { rhetoric = 11, wit = 11 } }, \
                mute = { tactics = { wit = -30 } } } }";
    for (flag, settings) in [
        ("lopsided", "--set sides.ann.bonus=4".to_owned()),
        ("dominant", "--set 'sides.ann.tactics={ logic = 15, rhetoric = 6 }'".into()),
        ("dead", "--set sides.ann.tactics.presence=0".into()),
        ("stall", "--set sides.ann.tactics={flattery=9} --set sides.bob.tactics={flattery=9} --set rules.max_exchanges=12".into()),
        ("first-mover", "--set rules.tactics.wit.to_open=2 --set sides.ann.base_determination=2 --set sides.bob.base_determination=2".into()),
        ("silent", format!("--set 'sides.ann={team}'")),
    ] {
        let desk = Desk::new();
        desk.write("it.toml", fair());
        let raised = flags(&desk, &format!("it.toml --duels 2000 {settings}"));
        let found = find(&raised, &[("flag", flag), ("clears", "1")]);
        let line = format!("--set {}", found["mend"].replace(' ', " --set "));
        assert!(desk.read("out/report.md").contains(&line));
        let mended = flags(&desk, &format!("it.toml --duels 2000 {settings} {line}"));
        assert!(!mended.iter().any(|row| row["flag"] == flag && row["subject"] == found["subject"]), "{mended:?}");
        if flag == "silent" {
            let ruling = |flags: &[Row]| flags.iter().any(|row| row["subject"] == "team_turns");
            assert!(ruling(&raised) && !ruling(&mended), "a ruling is flagged until the scenario states it");
        }
    }
}

#[test]
fn a_script_that_throws_duels_away_is_flagged_and_an_unmet_expectation_sets_the_status() {
    let desk = Desk::new();
    let settings =
        "--set policies.wary.open=resign --set policies.wary.respond=concede --set expect.wins.heckler.min=90%";
    let ran = desk.run(&format!("report novices --duels 2000 --out out {settings}"));
    assert!(ran.status == 1 && ran.stdout.contains("is not met"), "{}{}", ran.stdout, ran.stderr);
    assert_eq!(find(&desk.csv("out/flags.csv"), &[("flag", "exploited"), ("side", "heckler")])["subject"], "expert");
}

#[test]
fn the_command_in_a_report_gives_the_same_bytes_and_shows_what_moved() {
    let desk = Desk::new();
    desk.write("some/folder/it.toml", fair());
    let first = "report some/folder/it.toml --set sides.ann.bonus=4 --with sides.bob.bonus=4 --duels 1000 --seed 5";
    let said = desk.ok(&format!("{first} --threads 3 {QUICK}"));
    assert!(said.contains("better for bob") && said.contains("It clears these flags: lopsided"), "{said}");
    let page = desk.read("out/report.md");
    let command = page.lines().find_map(|line| line.strip_prefix("retort report ")).unwrap();
    desk.write("scenario.toml", desk.read("out/scenario.toml"));
    desk.ok(&format!("report {command} --threads 1 --engine scalar --out again"));
    assert!(desk.files("out") == desk.files("again"));
    assert!(!page.contains("folder"));
}

#[test]
fn every_system_and_every_hopeless_match_gives_a_whole_page() {
    let desk = Desk::new();
    desk.write("it.toml", fair());
    for arguments in [
        "council",
        "embassy",
        "petition",
        "patrol",
        "it.toml --set sides.ann.bonus=500 --set 'sides.ann.name==<b>\"Zoë\" & 李' --set 'title=<script>'",
        "it.toml --set rules.opening_ante=0 --set rules.raise_ante=0 --set rules.max_exchanges=30",
    ] {
        desk.ok(&format!("report {arguments} --duels 100 {QUICK}"));
        let page = desk.read("out/report.html");
        for word in ["NaN", "inf ", "nothing to show", "<script>", "<b>"] {
            assert!(!page.contains(word), "{arguments}: {word}");
        }
        assert!(page.matches("<figure>").count() >= 7, "{arguments}");
    }
}
