//! Odd match-ups get plain and true words.

use crate::support::{Workdir, number};

const HOPELESS: &str = r#"
system = "verbal-duel"
sides.giant = { base_determination = 4, tactics = { logic = 70, wit = 70 } }
sides.mouse = { base_determination = 2, tactics = { logic = 0, wit = 0 } }
"#;
const STALEMATE: &str = r#"
system = "diplomatic-encounter"
sides.a = { level = 1, hp = 20, passive_insight = 50, skills.bluff = 1 }
sides.b = { level = 1, hp = 20, passive_insight = 50, skills.bluff = 1 }
"#;

#[test]
fn where_nothing_makes_a_difference_nothing_is_recommended() {
    let dir = Workdir::new();
    dir.write("it.toml", HOPELESS);
    for command in ["advise it.toml --at turn=mouse", "tournament it.toml", "concede it.toml --side mouse"] {
        let said = dir.ok(&format!("{command} --duels 100"));
        assert!(said.contains("It makes no difference"), "{said}");
        assert!(["best move", "equilibrium", "[policies"].iter().all(|advice| !said.contains(advice)), "{said}");
    }
}

#[test]
fn rounding_noise_and_wrong_plurals_are_not_printed() {
    let dir = Workdir::new();
    let said = dir.write("it.toml", STALEMATE).ok("solve it.toml");
    assert!(said.contains("a measured 0% b measured 0%") && said.contains("In 100% it is a tie"), "{said}");
    for command in ["run novices", "compare novices --with sides.clerk.bonus=1", "assign dinner-party"] {
        let said = dir.ok(&format!("{command} --duels 1"));
        assert!(!said.contains(" 1 duels"), "{said}");
    }
    assert!(dir.ok("solve nobles --set sides.lem.bonus=-60 --states 20k").contains("From 0.0 to 100.0 points"));
}

#[test]
fn a_key_with_both_kinds_of_quote_can_be_asked_about() {
    let dir = Workdir::new();
    dir.write("it.toml", HOPELESS.replace("sides.mouse", r#"sides."\"Wee\" d'Arc, Jr.""#));
    for command in ["tournament it.toml --policies measured,random", "ablate it.toml", "run it.toml --play random"] {
        let said = dir.ok(&format!("{command} --duels 20"));
        assert!(!said.contains("left out"), "{said}");
    }
}

#[test]
fn a_scenarios_copy_escapes_control_characters_and_reads_back_the_same() {
    let dir = Workdir::new();
    dir.write("it.toml", format!("title = \"a\\u009b2J \\\"b\\\" \\u001b\"\n{HOPELESS}"));
    dir.ok("report it.toml --duels 20 --no-expert --no-skilled --play measured --out out");
    let copy = dir.read("out/scenario.toml");
    assert!(!copy.contains(|c: char| c.is_control() && c != '\n'), "{copy:?}");
    assert_eq!(copy.parse::<toml::Table>().unwrap()["title"].as_str(), Some("a\u{9b}2J \"b\" \u{1b}"));
}

#[test]
fn a_large_teams_members_are_priced_up_to_a_limit_unless_named() {
    let member = |number| format!("m{number:02} = {{ level = 1, hp = 5, passive_insight = 10, skills.bluff = 3 }}\n");
    let dir = Workdir::new();
    let team: String = (0..18).map(member).collect();
    dir.write("it.toml", format!("system = 'diplomatic-encounter'\n[sides]\n{}[sides.a.members]\n{team}", member(0)));
    let proofs = |more: &str| {
        dir.ok(&format!("worth it.toml --duels 1 --side a --out out {more}"));
        dir.csv("out/worth.csv").iter().filter(|row| row["thing"].starts_with("proof.")).count()
    };
    assert_eq!([proofs(""), proofs("--only proof")], [16, 18]);
}

const PITCHING: &str = r#"
sides.envoy.policy = "measured"
sides.rival = { name = "The rival", policy = "measured" }
[system]
sides = 2
words = { contest = "match", step = "pitch", standing = "nerve" }
state.side.nerve = 2
rules.the_mark_that_a_pitch_must_meet = 4
play.standing = "nerve"
play.script = """
repeat:
    step
    for each side:
        choose turn:
            die: nerve -= 1 if d2 == 1
            press: their.nerve -= 1 if d6 + bonus >= the_mark_that_a_pitch_must_meet
        win if their.nerve == 0
        lose if nerve == 0
"""
"#;

#[test]
fn a_designers_own_words_get_their_plurals_and_capitals() {
    let (dir, key) = (Workdir::new(), "rules.the_mark_that_a_pitch_must_meet");
    dir.write("it.toml", PITCHING);
    for (command, words) in [
        ("run it.toml --duels 200", "200 matches"),
        ("replay it.toml --index 0", "Envoy: die."),
        ("solve it.toml", "choosing \"die\" costs"),
        ("worth it.toml --duels 2000 --play random", "Envoy gains most"),
        ("ablate it.toml --duels 200", "For the rival"),
        ("compare it.toml --duels 200 --with sides.envoy.bonus=1", "pitches on average"),
        (&format!("tune it.toml --duels 200 --vary sides.envoy.bonus=0..1 --across {key}=3,4 --target envoy=50%"), key),
    ] {
        let said = dir.ok(command);
        assert!(said.contains(words), "{said}");
        assert!(["pitchs", "matchs", ". envoy", "000000"].iter().all(|wrong| !said.contains(wrong)), "{said}");
    }
}

#[test]
fn what_changes_nothing_is_like_a_bonus_of_nothing() {
    // Only a 1 fails, as it would with one less.
    let script = "let die = d20\nwin if die > 1 and die + 14 + bonus >= 15\nlose";
    let dir = Workdir::new();
    dir.write(
        "it.toml",
        format!("sides.pc.policy = 'measured'\nsystem.sides = 1\nsystem.play.script = '''{script}'''"),
    );
    dir.ok("worth it.toml --duels 2000 --out out");
    assert_eq!(number(&dir.csv("out/worth.csv")[0], "bonus"), 0.0);
}

#[test]
fn without_sheets_assign_says_where_a_better_skill_helps_most() {
    let dir = Workdir::new();
    let said = dir.ok("assign novices --duels 20000 --out out");
    assert!(said.contains("A better skill helps clerk most") && said.contains("--set sides.clerk.tactics."), "{said}");
    let row = &dir.csv("out/tactic_bonuses.csv")[0];
    dir.ok("run novices --set sides.clerk.tactics.logic=9 --duels 20000 --out run");
    assert!(row["tactic"] == "logic" && number(row, "variant") == number(&dir.csv("run/summary.csv")[0], "win_rate"));
}

#[test]
fn a_report_has_keys_and_flags_only_where_the_web_page_leaves_them_out() {
    let dir = Workdir::new();
    for arguments in ["nobles --with sides.lem.bonus=1", "embassy", "petition", "patrol", "influence"] {
        dir.ok(&format!("report {arguments} --duels 2000 --no-expert --out out"));
        let page = dir.read("out/report.html");
        let page = format!("</div>{}", &page[page.find("<main>").unwrap()..]);
        let parts = page.split("<div class=\"command-line\">");
        let shown = String::from_iter(parts.map(|part| part.split_once("</div>").unwrap().1));
        for jargon in ["--set", "--index", "--with", "sides.", "rules.", "policies.", "audience."] {
            let is_key = |(at, _): &(usize, &str)| {
                !shown[at + jargon.len()..].starts_with([' ', '<', '\n']) || jargon.starts_with('-')
            };
            let found =
                shown.match_indices(jargon).find(is_key).map(|(at, _)| String::from_iter(shown[at..].chars().take(80)));
            assert_eq!(found, None, "{arguments}");
        }
    }
}

#[cfg(feature = "slow")]
mod slow {
    use super::*;

    #[test]
    fn a_duel_too_large_to_solve_leads_with_an_estimate_and_what_skill_would_gain() {
        let said = Workdir::new().ok("solve nobles --states 20k");
        // tests/expected.csv has 14.6%.
        assert!(said.contains("Lem wins about 14.") && said.contains("Lem would win about"), "{said}");
        assert!(said.contains("--set sides.lem.policy=skilled"), "{said}");
    }

    #[test]
    fn the_plan_of_concede_has_at_most_eight_sentences_and_wins_what_it_says_when_pasted() {
        let dir = Workdir::new();
        let said = dir.run("concede novices --side clerk --duels 2000 --out out").stdout;
        let rows = dir.csv("out/rule_1.csv");
        let (whole, sentences) = rows.split_last().unwrap();
        assert!((1..=8).contains(&sentences.len()) && sentences.iter().all(|row| row["says"].ends_with('.')));
        let policy = &said[said.find("[policies.plan]").unwrap()..said.rfind("To use it").unwrap()];
        dir.write("it.toml", format!("{}\n{policy}", dir.run("scenarios novices").stdout));
        for (policy, column) in [("plan", "variant"), ("measured", "base")] {
            dir.ok(&format!("run it.toml --set sides.clerk.policy={policy} --duels 2000 --out run"));
            assert_eq!(number(&dir.csv("run/summary.csv")[0], "win_rate"), number(whole, column));
        }
    }
}
