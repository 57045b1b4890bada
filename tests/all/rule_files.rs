//! Systems that are written in a file, through the command.

use crate::support::{Row, Workdir, number};

/// The arguments, each grade with its share, and the mean length. They come from a separate implementation.
type Case = (&'static str, &'static [(&'static str, f64)], f64);

#[rustfmt::skip]
const CASES: [Case; 6] = [
    ("influence --play direct", &[("0", 0.418320), ("1", 0.377688), ("2", 0.154928), ("3", 0.049064)], 7.942224),
    ("influence --play studious", &[("0", 0.183403), ("1", 0.352496), ("2", 0.317682), ("3", 0.146420)], 7.913327),
    ("negotiation --play blunt",
        &[("0", 0.035088), ("1", 0.159222), ("2", 0.293627), ("3", 0.287940), ("4", 0.144837), ("5", 0.079286)], 3.377547),
    ("negotiation --play curious",
        &[("0", 0.004321), ("1", 0.063743), ("2", 0.222476), ("3", 0.274591), ("4", 0.434869)], 5.079564),
    ("contest --set sides.hero.policy=thrifty",
        &[("3-0", 0.049924), ("3-1", 0.049403), ("3-2", 0.089837), ("2-3", 0.164598), ("1-3", 0.232904), ("0-3", 0.413334)], 3.074981),
    ("contest --set sides.hero.policy=eager",
        &[("3-0", 0.094939), ("3-1", 0.086744), ("3-2", 0.124918), ("2-3", 0.214987), ("1-3", 0.293350), ("0-3", 0.185062)], 3.828763),
];

const CHALLENGE: &str = r#"
sides = 1
words = { contest = "challenge", step = "check", standing = "failures left" }

[rules]
to_win = 4
dcs = {}

[member]
skills = {}

[state]
successes = { max = "to_win" }
failures = { max = 3 }

[play]
standing = "3 - failures"
script = """
repeat:
    for each member:
        step
        choose turn:
            use skill in dcs if has(skills[skill]) by chance(d20 + skills[skill] + bonus >= dcs[skill]):
                if d20 + skills[skill] + bonus >= dcs[skill]: successes += 1
                else: failures += 1
        win if successes == to_win
        lose if failures == 3
"""
"#;

const PETITION: &str = r#"
system = "rules/challenge.toml"
rules = { to_win = 6, dcs = { bluff = 17, diplomacy = 17, intimidate = 19 } }

[sides.party.members]
bard.skills = { bluff = 11, diplomacy = 11, intimidate = 6 }
fighter.skills = { bluff = 2, diplomacy = 2, intimidate = 7 }
rogue.skills = { bluff = 10, diplomacy = 9, intimidate = 5 }
"#;

fn share(rows: &[Row], grade: &str) -> f64 {
    rows.iter().filter(|row| row["grade"] == grade).map(|row| number(row, "share")).sum()
}

#[track_caller]
fn assert_to_six_decimals(found: f64, expected: f64) {
    assert_eq!(format!("{found:.6}"), format!("{expected:.6}"));
}

#[test]
fn the_solver_gives_every_share_and_length_of_the_three_systems() {
    let dir = Workdir::new();
    for (case, shares, length) in CASES {
        dir.ok(&format!("solve {case} --out out"));
        let rows = dir.csv("out/outcomes.csv");
        assert_eq!(rows.len(), shares.len(), "{case}");
        shares.iter().for_each(|(grade, expected)| assert_to_six_decimals(share(&rows, grade), *expected));
        assert_to_six_decimals(number(&dir.csv("out/solve.csv")[0], "mean_length"), length);
    }
}

#[test]
fn the_solver_finds_the_best_chance_and_the_best_mean_grade() {
    let dir = Workdir::new();
    for (case, column, expected) in [
        ("influence --optimal party", "win_low", 0.535216),
        ("influence --optimal party --goal grade", "mean_grade", 1.569367),
        ("negotiation --optimal heroes", "win_low", 0.589347),
        ("negotiation --goal grade", "mean_grade", 3.551520),
        ("contest --set sides.hero.policy=eager", "win_low", 0.306601),
        ("contest", "win_low", 0.189164),
        ("contest --optimal hero", "win_low", 0.715391),
    ] {
        dir.ok(&format!("solve {case} --out out"));
        assert_to_six_decimals(number(&dir.csv("out/solve.csv")[0], column), expected);
        assert_to_six_decimals(dir.csv("out/outcomes.csv").iter().map(|row| number(row, "share")).sum(), 1.0);
    }
    dir.refuses("solve contest --optimal hero --goal grade", &["grades that are numbers"]);
}

#[test]
fn runs_are_within_four_standard_errors() {
    const DUELS: f64 = 200_000.0;
    let dir = Workdir::new();
    for (case, shares, length) in CASES {
        dir.ok(&format!("run {case} --duels {DUELS} --out out"));
        for (grade, expected) in shares {
            let error = (expected * (1.0 - expected) / DUELS).sqrt();
            assert!((share(&dir.csv("out/outcomes.csv"), grade) - expected).abs() < 4.0 * error, "{case}: {grade}");
        }
        let spread = |row: &Row| number(row, "share") * (number(row, "length") - length).powi(2);
        let error = (dir.csv("out/lengths.csv").iter().map(spread).sum::<f64>() / DUELS).sqrt();
        assert!((number(&dir.csv("out/summary.csv")[0], "mean_length") - length).abs() < 4.0 * error, "{case}");
    }
}

#[test]
fn a_skill_challenge_in_a_file_has_the_exact_values_of_the_built_in_one() {
    let dir = Workdir::new();
    dir.write("rules/challenge.toml", CHALLENGE).write("mine.toml", PETITION);
    let [mine, built_in] = ["mine.toml", "petition"].map(|name| {
        dir.ok(&format!("solve {name} --out out"));
        ["win_low", "mean_length"].map(|column| number(&dir.csv("out/solve.csv")[0], column))
    });
    assert!((mine[0] - built_in[0]).abs() < 1e-9 && (mine[1] - built_in[1]).abs() < 1e-9, "{mine:?} {built_in:?}");
}

#[test]
fn the_solver_gives_the_mean_lengths_of_the_built_in_systems() {
    let dir = Workdir::new();
    let is_exact = |row: &Row| row["measure"] == "mean_length" && row["set"].is_empty() && row["standard_error"] == "0";
    let rows = Vec::from_iter(crate::support::expected().into_iter().filter(is_exact));
    assert!(rows.len() >= 2);
    for row in rows.iter().filter(|row| ["novices", "petition"].contains(&&*row["case"])) {
        dir.ok(&format!("solve {} --out out", row["case"]));
        assert_to_six_decimals(number(&dir.csv("out/solve.csv")[0], "mean_length"), number(row, "value"));
    }
}

#[test]
fn a_manifest_keeps_the_rules_that_were_played() {
    let dir = Workdir::new();
    dir.write("rules/challenge.toml", CHALLENGE).write("mine.toml", PETITION);
    dir.ok("run mine.toml --duels 500 --play measured --out first");
    dir.write("rules/challenge.toml", CHALLENGE.replace("d20", "d4"));
    dir.ok("run first/manifest.json --out again");
    assert_eq!(dir.read("first/outcomes.csv"), dir.read("again/outcomes.csv"));
    dir.write("rules/challenge.toml", CHALLENGE.replace("failures += 1", "falures += 1"));
    dir.refuses("check mine.toml", &["challenge.toml:25", "did you mean `failures`"]);
}

#[test]
fn a_replay_takes_dice_as_their_faces_show() {
    let story = Workdir::new().ok("replay contest --dice -1,0,1,1,-1,-1,-1,-1");
    assert!(
        story.contains("4dF for the exchange: -1, 0, 1, 1, for a total of 1.") && story.contains("It is 3 against -1:"),
        "{story}"
    );
    Workdir::new().refuses("replay contest --dice 2,0,0,0", &["has the faces [-1, 0, 1], and not 2"]);
}

#[test]
fn advice_is_exact_for_a_position_that_is_typed_in() {
    // Only the last check is left, and one point is needed: Society at +9 against DC 17 + 2 succeeds on a 10.
    let dir = Workdir::new();
    dir.ok("advise influence --at member=bram --at round=4 --at points=3 --at facts=1 --out out");
    let best = &dir.csv("out/advice.csv")[0];
    assert_eq!(best["move"], "influence society");
    assert_to_six_decimals(number(best, "win_rate"), 0.55);
    // The pool was rolled outside the procedure that asks, and its highest die has no name.
    let script = "to ask:\n  choose turn:\n    go\n    stop: lose\nlet dice = 2d6\nlet edge = d4\nask\n\
                  win if edge > 3 and (highest(dice))d2 > 0\nlose";
    dir.write("asks.toml", format!("sides.pc = {{}}\nsystem.sides = 1\nsystem.play.script = '''{script}'''"));
    dir.ok("advise asks.toml --at edge=4 --out out");
    assert_to_six_decimals(number(&dir.csv("out/advice.csv")[0], "win_rate"), 1.0);
    dir.refuses("advise influence --at points=7", &["`points` is from 0 to 6"]);
}

#[test]
fn the_questions_work_with_no_more_written() {
    let dir = Workdir::new();
    for (question, answer) in [
        ("worth contest --play thrifty", "+1 fate points"),
        ("ablate influence --play studious", "discover"),
        ("sweep negotiation --play blunt --vary rules.patience=1..5", "rules.patience"),
        ("tournament contest --policies thrifty,eager,random", "eager"),
    ] {
        let said = dir.ok(&format!("{question} --duels 2000"));
        assert!(said.contains(answer), "{said}");
    }
}

#[test]
fn a_rule_file_is_told_in_its_own_words() {
    let dir = Workdir::new();
    let story = dir.ok("replay negotiation --play blunt --set rules.patience=1 --dice 4,5");
    let expected = "The party rolls 2d10 + 4 for an appeal to a motivation: 4, 5, for a total of 13. That is tier 2. \
                    Interest: 3, up from 2. Patience: 0, down from 1. After 1 turn: The listener agrees, at an extra price.";
    assert!(story.contains(expected) && !story.contains("argued") && !story.contains("fails"), "{story}");
    assert!(dir.ok("run negotiation --duels 2000").contains("3 The listener agrees, at an extra price. 2"));

    assert!(dir.ok("report negotiation --brief --duels 2000").contains("The listener agrees, at an extra price 2"));

    let rules = "sides = { ann = { policy = 'measured' }, bo = { policy = 'measured' } }\nopener = 'ann'\n[system]\nsides = 2\n\
                 endings = { win = '{winner} beats {loser}.', minus_1 = 'A rout.', 1 = 'Close.' }\n\
                 play.script = '''as ann:\n let lead = d6 - 2 - (d4 + 1)\n win if lead > 0\n lose with grade -1'''";
    dir.write("mine.toml", rules);
    let story = dir.ok("replay mine.toml --dice 6,1");
    assert!(
        story.contains("d6 - 2: 6, for a total of 4. Ann rolls d4 + 1: 1,") && story.contains(": ann beats bo."),
        "{story}"
    );
    assert!(dir.ok("replay mine.toml --dice 1,1").contains(": A rout."));
    dir.write("mine.toml", rules.replace("{loser}", "{lead}")).refuses("check mine.toml", &["{winner}, {loser} and"]);
}
