//! Scripted arguments.

use crate::support::{Workdir, assert_meets_expected};

const SCENARIO: &str = r#"
system = "scripted-argument"
sides.a = { skill = 4, will = 10, policy = "a" }
sides.b = { skill = 4, will = 10, policy = "b" }
"#;

/// Each side starts on 10. `pools` are the tests in order, each as its dice and how many of them succeed.
fn story(scripts: [&str; 2], settings: &str, pools: &[(usize, usize)]) -> String {
    let dir = Workdir::new();
    let [a, b] = scripts;
    dir.write("s.toml", format!("{SCENARIO}policies.a.scripts.'{a}' = 1\npolicies.b.scripts.'{b}' = 1"));
    let faces = |(dice, successes): &(usize, usize)| [vec!["4"; *successes], vec!["3"; dice - successes]].concat();
    let dice: Vec<_> = [(4, 0), (4, 0)].iter().chain(pools).flat_map(faces).collect();
    dir.ok(&format!("replay s.toml {settings} --dice {}", dice.join(",")))
}

#[test]
fn the_patrol_meets_its_expected_values() {
    assert_meets_expected("patrol");
}

#[test]
fn each_cell_of_the_action_table_does_what_it_says() {
    // Both are first brought to 6. Then a, if it tests, has 4 successes, and b has 1.
    let cells = [
        ("attack", "attack", "a 5 of 10, b 2 of 10"),
        ("attack", "defend", "a 6 of 10, b 3 of 10"),
        ("attack", "feint", "a 6 of 10, b 2 of 10"),
        ("attack", "maneuver", "a 6 of 10, b 3 of 10"),
        ("defend", "attack", "a 9 of 10, b 6 of 10"),
        ("defend", "defend", "a 7 of 10, b 6 of 10"),
        ("defend", "feint", "a 5 of 10, b 6 of 10"),
        ("defend", "maneuver", "a 9 of 10, b 6 of 10"),
        ("feint", "attack", "a 5 of 10, b 6 of 10"),
        ("feint", "defend", "a 6 of 10, b 2 of 10"),
        ("feint", "feint", "a 6 of 10, b 3 of 10"),
        ("feint", "maneuver", "a 6 of 10 (-1d6 next), b 2 of 10"),
        ("maneuver", "attack", "a 6 of 10 (+2d6 next), b 6 of 10 (-1d6 next)"),
        ("maneuver", "defend", "a 6 of 10 (+2d6 next), b 6 of 10 (-1d6 next)"),
        ("maneuver", "feint", "a 5 of 10 (+2d6 next), b 6 of 10 (-1d6 next)"),
        ("maneuver", "maneuver", "a 6 of 10 (+1d6 next), b 6 of 10 (-1d6 next)"),
    ];
    for (mine, theirs, after) in cells {
        let tests = |one, other| !matches!((one, other), ("defend", "feint") | ("feint", "attack"));
        let pools =
            [Some((4, 4)), Some((4, 4)), tests(mine, theirs).then_some((4, 4)), tests(theirs, mine).then_some((4, 1))];
        let scripts = [mine, theirs].map(|action| format!("attack {action} attack"));
        let story = story([&scripts[0], &scripts[1]], "", &pools.into_iter().flatten().collect::<Vec<_>>());
        assert!(story.split_once("Action 2").unwrap().1.contains(&format!("Disposition: {after}.")), "{story}");
    }
}

#[test]
fn a_maneuver_carries_into_the_next_script_and_lapses_without_a_test() {
    let pools = [(4, 0), (4, 0), (4, 0), (4, 0), (4, 2), (4, 0), (6, 0), (4, 0)];
    let carried = story(["attack attack maneuver", "attack attack attack"], "", &pools);
    assert!(carried.contains("Action 4 A: attack, on 6d6 (+2 position)"), "{carried}");
    let lapsed =
        story(["maneuver feint attack", "attack attack attack"], "", &[(4, 2), (4, 0), (4, 0), (4, 0), (4, 0)]);
    assert!(lapsed.contains("Action 3 A: attack, on 4d6."), "{lapsed}");
}

#[test]
fn evidence_promises_roleplay_and_repeating_change_the_tests() {
    let settings =
        "--set sides.a.evidence=true --set sides.a.roleplay=1 --set sides.b.promises=true --set sides.b.repeating=1";
    let told = story(["attack attack attack", "defend defend attack"], settings, &[(5, 2), (4, 2), (5, 2), (4, 1)]);
    assert!(
        told.contains("b 10 of 10. Action 2") && told.contains("margin of 2. Disposition: a 10 of 10, b 8 of 10"),
        "{told}"
    );
}

#[test]
fn the_winner_owes_by_what_it_lost_and_both_at_zero_is_a_tie() {
    let short = "--set sides.a.will=4 --set sides.b.will=4";
    for (lost, ending) in [
        (0, "compromise: none"),
        (1, "compromise: small"),
        (2, "compromise: middling"),
        (3, "compromise: large"),
        (4, "a tie"),
    ] {
        let told = story(["attack attack attack"; 2], short, &[(4, 4), (4, lost)]);
        assert!(told.contains(ending), "{told}");
    }
}

#[test]
fn bad_input_is_refused_by_name() {
    for (setting, word) in [
        ("policies.p.mix={ attack = 0 }", "no weight"),
        ("policies.p.mix={}", "no weight"),
        ("policies.p.mix={ attack = -1 }", "out of range"),
        ("policies.p.mix={ atack = 1 }", "did you mean `attack`"),
        ("policies.p.scripts={ \"attack feint\" = 1 }", "a script is 3 actions"),
        ("policies.varied.when=[{ if = \"my.hp < 3\", mix = { attack = 1 } }]", "unknown name `my.hp`"),
        ("policies.p.turn=attack", "unknown key `turn`"),
        ("sides.patrol.will=0", "1 or more"),
    ] {
        Workdir::new().refuses(&format!("check patrol --set '{setting}'"), &[word]);
    }
}

#[test]
fn evidence_can_count_on_a_tie_and_a_tie_can_go_to_a_roll_of_will() {
    let (scripts, tie) = (["attack attack attack", "defend defend defend"], [(4, 2), (4, 2)]);
    let with_tiebreaker = [(4, 2), (4, 2), (10, 5), (10, 2)];
    for (settings, pools, left) in [
        ("--set sides.a.evidence=true", &tie[..], 10),
        ("--set sides.a.evidence=true --set rules.evidence_on_tie=true", &tie, 9),
        ("--set rules.evidence_on_tie=true", &tie, 10),
        ("--set rules.tiebreaker=will", &with_tiebreaker, 7),
        ("--set rules.tiebreaker=will --set sides.a.evidence=true", &with_tiebreaker, 6),
        ("--set rules.tiebreaker=will --set sides.a.evidence=true --set rules.evidence_on_tie=true", &tie, 9),
    ] {
        let story = story(scripts, settings, pools);
        assert!(story.contains(&format!("a 10 of 10, b {left} of 10")), "{settings}: {story}");
    }
}

#[test]
fn intimidation_or_deception_adds_a_success_to_a_feint_or_maneuver_that_succeeds() {
    let both = "--set sides.a.intimidation=true --set sides.a.deception=true";
    let told = |action: &str, pools| story([&[action; 3].join(" "), "defend defend defend"], both, pools);
    assert!(told("feint", &[(4, 2)]).contains("b 7 of 10"));
    assert!(told("feint", &[(4, 0)]).contains("a 10 of 10, b 10 of 10"));
    assert!(told("maneuver", &[(4, 2), (4, 1)]).contains("a 10 of 10 (+2d6 next)"));
    assert!(told("attack", &[(4, 2), (4, 1)]).contains("b 9 of 10"));
}
