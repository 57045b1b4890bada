//! `retort report` as the scenario plays it: its flags, its fixes and its bytes. What needs `skilled` is in the slow tier.

use crate::questions::{TWINS, find};
use crate::support::{Row, Workdir, number};

const QUICK: &str = "--no-expert --out out";
const STALEMATE: &str = "system = 'diplomatic-encounter'
sides.a = { level = 1, hp = 20, passive_insight = 50, skills = { bluff = 1 } }
sides.b = { level = 1, hp = 20, passive_insight = 50, skills = { bluff = 1 } }";

pub fn fair() -> String {
    TWINS.replace("TACTICS", "rhetoric = 10, wit = 10")
}

/// The flags of a brief.
pub fn flags(dir: &Workdir, arguments: &str) -> Vec<Row> {
    dir.ok(&format!("report {arguments} --brief --out out"));
    dir.csv("out/flags.csv")
}

/// A flag's fix, to go after a command.
pub fn line(flag: &Row) -> String {
    let settings = shlex::split(&flag["mend"]).unwrap();
    settings.iter().map(|setting| format!(" --set {}", shlex::try_quote(setting).unwrap())).collect()
}

pub fn has(flags: &[Row], flag: &Row) -> bool {
    flags.iter().any(|row| row["flag"] == flag["flag"] && row["subject"] == flag["subject"])
}

#[test]
fn the_brief_of_a_fair_scenario_is_one_file_that_names_the_sides_and_no_flag() {
    let dir = Workdir::new();
    dir.write("it.toml", fair());
    assert!(flags(&dir, "it.toml --duels 4000").is_empty());
    assert_eq!(Vec::from_iter(dir.files("out").into_keys()), ["flags.csv", "manifest.json", "report.html"]);
    let page = dir.read("out/report.html");
    assert!(page.contains("rhetoric +10, wit +10") && page.contains("No flag is raised"));
    assert!(page.matches("<svg").count() == 1 && !page.contains("<details") && !page.contains('`'));
}

#[test]
fn each_planted_fault_raises_its_flag_and_its_pasted_fix_clears_it() {
    let team = "{ members = { eve = { base_determination = 10, tactics = { rhetoric = 11, wit = 11 } }, \
                mute = { tactics = { wit = -30 } } } }";
    for (flag, settings) in [
        ("lopsided", "--set sides.ann.bonus=4".to_owned()),
        ("stall", "--set sides.ann.tactics={flattery=9} --set sides.bob.tactics={flattery=9} --set rules.max_exchanges=12".into()),
        ("first-mover", "--set rules.tactics.wit.to_open=2 --set sides.ann.base_determination=2 --set sides.bob.base_determination=2".into()),
        ("silent", format!("--set 'sides.ann={team}'")),
    ] {
        let dir = Workdir::new();
        dir.write("it.toml", fair());
        let raised = flags(&dir, &format!("it.toml --duels 2000 {settings}"));
        let found = find(&raised, &[("flag", flag), ("clears", "1")]);
        assert!(!dir.read("out/report.html").contains("--set"), "commands belong in the evidence");
        let fixed = flags(&dir, &format!("it.toml --duels 2000 --seed 9 {settings} {}", line(found)));
        assert!(!has(&fixed, found), "{fixed:?}");
        if flag == "silent" {
            let ruling = |flags: &[Row]| flags.iter().any(|row| row["subject"] == "team_turns");
            assert!(ruling(&raised) && !ruling(&fixed), "a ruling is flagged until the scenario states it");
        }
    }
}

#[test]
fn a_bonus_is_found_far_out_and_says_what_it_does_to_the_win_rate() {
    let dir = Workdir::new();
    let raised = flags(&dir, "novices --set sides.heckler.bonus=14 --duels 4000");
    let found = find(&raised, &[("flag", "lopsided")]);
    dir.ok(&format!("solve novices --set sides.heckler.bonus=14 {} --out exact", line(found)));
    let exact = number(find(&dir.csv("exact/solve.csv"), &[("side", "clerk")]), "win_low");
    assert!((exact - 0.5).abs() < 0.08 && (number(found, "win_after") - exact).abs() < 0.03, "{exact}: {found:?}");
    assert!(dir.read("out/report.html").contains("Give clerk +18 on checks. Then clerk wins"));
}

#[test]
fn a_stalemate_is_not_fixed_by_the_limit_that_is_in_force() {
    let dir = Workdir::new();
    dir.write("it.toml", STALEMATE);
    let fix = line(find(&flags(&dir, "it.toml --duels 300"), &[("flag", "stall")]));
    dir.ok(&format!("run it.toml {fix} --duels 500 --out fixed"));
    assert!(!fix.contains("max_rounds") && number(&dir.csv("fixed/summary.csv")[0], "unfinished") < 5.0, "{fix}");
}

#[test]
fn a_member_who_is_out_for_most_of_an_encounter_is_flagged_with_her_idle_share() {
    let dir = Workdir::new();
    dir.write(
        "it.toml",
        "system = 'diplomatic-encounter'
        sides.duke = { level = 1, hp = 90, passive_insight = 11, skills = { bluff = 30 } }
        sides.party.members.page = { level = 1, hp = 1, passive_insight = 11, skills = { bluff = 5 } }
        sides.party.members.knight = { level = 1, hp = 110, passive_insight = 11, skills = { bluff = 5 } }",
    );
    let raised = flags(&dir, "it.toml --duels 300");
    dir.ok("run it.toml --duels 300 --out run");
    let idle = number(find(&dir.csv("run/members.csv"), &[("member", "page")]), "idle_rounds");
    let share = idle / number(&dir.csv("run/summary.csv")[0], "mean_length");
    let found = find(&raised, &[("flag", "sidelined")]);
    assert!(found["subject"] == "page" && (number(found, "value") - share).abs() < 0.005, "{share}: {raised:?}");
}

#[test]
fn what_a_script_never_tries_is_unused_and_no_flag_and_an_unmet_expectation_sets_the_status() {
    let dir = Workdir::new();
    dir.write("it.toml", fair());
    let settings = "--set sides.ann.tactics.presence=-20 --set expect.wins.ann.min=90%";
    let ran = dir.run(&format!("report it.toml {settings} --duels 1000 {QUICK}"));
    assert!(ran.status == 1 && ran.stdout.contains("is not met"), "{}{}", ran.stdout, ran.stderr);
    assert_eq!(find(&dir.csv("out/ablation.csv"), &[("denied", "presence")])["role"], "unused");
    assert!(dir.csv("out/flags.csv").is_empty());
}

#[test]
fn the_command_in_a_report_gives_the_same_bytes_and_shows_what_moved() {
    let dir = Workdir::new();
    dir.write("some/folder/it.toml", fair());
    let first = "report some/folder/it.toml --set sides.ann.bonus=4 --with sides.bob.bonus=4 --duels 1000 --seed 5";
    let said = dir.ok(&format!("{first} --threads 3 {QUICK}"));
    assert!(said.contains("better for bob") && said.contains("It clears these flags: lopsided"), "{said}");
    let page = dir.read("out/report.md");
    let command = page.lines().find_map(|line| line.strip_prefix("retort report ")).unwrap();
    dir.write("scenario.toml", dir.read("out/scenario.toml"));
    dir.ok(&format!("report {command} --threads 1 --engine scalar --out again"));
    assert!(dir.files("out") == dir.files("again"));
    assert!(!page.contains("folder"));
}

#[test]
fn every_system_and_every_hopeless_match_gives_a_whole_page() {
    let dir = Workdir::new();
    dir.write("it.toml", fair());
    for arguments in [
        "council",
        "embassy",
        "petition",
        "patrol",
        "it.toml --set sides.ann.bonus=500 --set 'sides.ann.name==<blink>\"Zoë\" & 李' --set 'title=<script>'",
        "it.toml --set rules.opening_ante=0 --set rules.raise_ante=0 --set rules.max_exchanges=30",
    ] {
        dir.ok(&format!("report {arguments} --duels 100 {QUICK}"));
        let page = dir.read("out/report.html");
        for word in ["NaN", "inf ", "nothing to show", "<script>", "<blink>"] {
            assert!(!page.contains(word), "{arguments}: {word}");
        }
        assert!(page.matches("<figure>").count() >= 7, "{arguments}");
        // Each chart is there twice, and only its class hides the one that does not fit the screen.
        let (style, body) = page.split_once("</style>").unwrap();
        let classes = body.split("<div class=\"").skip(1).flat_map(|rest| rest.split('"').next().unwrap().split(' '));
        for class in classes.filter(|class| *class != "command-line") {
            assert!(style.contains(&format!(".{class}")), "{arguments}: nothing styles `{class}`");
        }
    }
}
