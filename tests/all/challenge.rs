//! Skill challenges.

use crate::support::{Workdir, assert_meets_expected};
use retort::{Run, Scenario};

#[test]
fn the_petition_meets_its_expected_values() {
    assert_meets_expected("petition");
}

#[test]
fn one_chance_for_every_check_gives_the_closed_form() {
    let (p, q) = (0.6_f64, 0.4);
    for (complexity, n) in [(1, 4.0), (3, 8.0), (5, 12.0)] {
        let text =
            format!("system = 'skill-challenge'\ncomplexity = {complexity}\ndcs.bluff = 9\nsides.a.skills.bluff = 0");
        let results = Run::new().duels(200_000).play(&Scenario::from_toml(&text).unwrap().matchup().unwrap()).unwrap();
        let exact = p.powf(n) * (1.0 + n * q + n * (n + 1.0) * q * q / 2.0);
        assert!((results.sides[0].win_rate - exact).abs() < 4.0 * (exact * (1.0 - exact) / 2e5).sqrt());
    }
}

#[test]
fn as_first_printed_the_failures_are_half_the_successes() {
    let story = Workdir::new().ok("replay petition --set complexity=1 --set rules.printing=first --dice 5,11");
    assert!(story.contains("After 2 checks: party fails"), "{story}");
}

#[test]
fn a_skill_at_its_limit_is_not_used_and_a_member_with_none_left_is_passed_over() {
    let story = Workdir::new().ok("replay petition --set limits.intimidate=1 --set limits.bluff=1 --dice 6,12,8,1,1");
    for phrase in
        ["1: bard uses bluff", "2: fighter uses intimidate", "3: rogue uses diplomacy", "5: fighter uses diplomacy"]
    {
        assert!(story.contains(phrase), "{story}");
    }
    let story = Workdir::new()
        .ok("replay petition --set limits.bluff=1 --set 'sides.party.members.cad.skills.bluff=0' --dice 6,1");
    assert!(story.contains("2: fighter"), "{story}");
}

#[test]
fn bad_input_is_refused_by_name() {
    for (setting, word) in [
        ("complexity=6", "complexity `6`"),
        ("sides.party.members.mute.skills.stealth=9", "`mute` has no allowed skill"),
        ("limits={ bluff = 2, diplomacy = 2, intimidate = 1 }", "make success impossible"),
        ("limits.blurf=2", "did you mean `bluff`"),
        ("sides.duke.skills.bluff=1", "one side"),
        ("sides.party.extra_failures=-3", "at least 1"),
        ("policies.p.turn=attack weakest", "unknown skill"),
    ] {
        Workdir::new().refuses(&format!("check petition --set '{setting}'"), &[word]);
    }
}
