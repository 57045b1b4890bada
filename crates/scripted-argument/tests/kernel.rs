//! The kernel against the scalar rules.

use retort_test_support::{Random, Subject, has_lanes};

const SYSTEM: Subject = Subject(&[&retort_scripted_argument::SYSTEM]);

fn scenario(random: &mut Random) -> String {
    let some_of = |random: &mut Random, lines: &[&str]| -> String {
        let line = |line: &&str| random.one_in(4).then(|| line.replace('N', &random.number(1..5).to_string()) + "\n");
        lines.iter().filter_map(line).collect()
    };
    let (length, mut text) = (random.number(1..5), String::from("system = 'scripted-argument'\n[rules]\n"));
    let readings = ["tiebreaker = 'will'", "evidence_on_tie = true", "success = N", "max_steps = 1N", "obstacle = N"];
    text += &format!("script_length = {length}\n{}", some_of(random, &readings));
    text += &some_of(random, &["maneuver.gain_at = N", "maneuver.both_at = N", "table.feint.defend = 'versus'"]);
    for side in ["a", "b"] {
        let mut script =
            || Vec::from_iter((0..length).map(|_| random.word(&["attack", "defend", "feint", "maneuver"]))).join(" ");
        let scripts = format!("scripts = {{ '{}' = 2, '{}.' = 1 }}", script(), script());
        let facts = ["my.impeded", "their.gained", "step > 3", "my.disposition < 33% * their.start"];
        let weight = random.word(&["1", "0.123457"]);
        text += &format!("[policies.{side}]\nmix = {{ attack = 2, defend = {weight}, maneuver = 1 }}\n");
        text += &format!("when = [{{ if = '{}', mix = {{ feint = 1 }} }}, ", random.word(&facts));
        text += &format!("{{ if = '{}', {scripts} }}]\n", random.word(&facts));
        let policy = random.word(&[side, side, "measured", "random"]);
        text += &format!("[sides.{side}]\npolicy = '{policy}'\nwill = {}\n", random.number(1..9));
        text += &some_of(random, &["evidence = true", "intimidation = true", "promises = true", "helpers = N"]);
        text += &some_of(random, &["roleplay = 0.N", "repeating = 0.N", "bonus = 2N", "deny = ['defend']"]);
        for member in 0..random.number(1..4) {
            text += &format!("[sides.{side}.members.m{member}]\nskill = {}\n", random.number(0..7));
            text += &some_of(random, &["count = N", "skills.feint = N"]);
        }
    }
    text
}

#[test]
fn the_kernel_equals_the_scalar_engine_on_random_scenarios_and_policies() {
    let ran = SYSTEM.assert_equal_on_random_scenarios(300, scenario);
    assert!(!has_lanes() || !ran.contains_key("scalar"), "{ran:?}");
    SYSTEM.assert_runs_on_lanes("patrol", 20_000);
}

#[test]
fn the_kernel_draws_from_the_experts_mix_as_the_scalar_engine_does() {
    let sides = "sides.a = { skill = 3, will = 2, policy = 'expert' }\nsides.b = { skill = 2, will = 2 }";
    SYSTEM.assert_equal_to_scalar(&format!("system = 'scripted-argument'\n{sides}"), 1, 0..500);
}
