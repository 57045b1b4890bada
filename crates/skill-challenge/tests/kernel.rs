//! The kernel against the scalar rules.

use retort_test_support::{Random, Subject, has_lanes};

const SYSTEM: Subject = Subject(&[&retort_skill_challenge::SYSTEM]);

fn scenario(random: &mut Random) -> String {
    let (complexity, dice) = (random.number(1..6), random.word(&["d20", "d20", "2d10", "3d6"]));
    let mut text = format!("system = 'skill-challenge'\ncomplexity = {complexity}\nrules.dice = '{dice}'\n");
    text += "dcs = { bluff = 14, history = 10, insight = 18 }\n";
    if random.one_in(2) {
        text += &format!("limits = {{ history = {}, insight = {} }}\n", random.number(0..3), random.number(1..4));
    }
    let facts = ["check", "successes", "failures", "successes_left", "failures_left", "uses_left"];
    let lines = [(); 3].map(|()| {
        let (fact, other) = (random.word(&facts), random.word(&facts));
        let conditions = [format!("{fact} > 1"), format!("chance * {fact} < 40% * {other}"), "me == m0".into()];
        let action = random.word(&["best", "any", "bluff", "history", "insight"]);
        format!("'{action} if {}'", conditions[random.number(0..3) as usize])
    });
    text += &format!("policies.it.turn = [{}]\nsides.a.policy = 'it'\n", lines.join(", "));
    text += "sides.a.members.m0.skills = { bluff = 5, history = 0 }\n";
    for member in 1..random.number(1..5) {
        let skills = random.word(&["history = 3", "insight = 9, bluff = 5", "history = -2, insight = 6, bluff = 1"]);
        text += &format!("sides.a.members.m{member}.skills = {{ {skills} }}\n");
    }
    text
}

#[test]
fn the_kernel_equals_the_scalar_engine_on_random_scenarios_and_scripts() {
    let ran = SYSTEM.assert_equal_on_random_scenarios(200, scenario);
    assert!(!has_lanes() || !ran.contains_key("scalar"), "{ran:?}");
    SYSTEM.assert_runs_on_lanes("petition", 20_000);
}
