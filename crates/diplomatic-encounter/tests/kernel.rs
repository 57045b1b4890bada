//! The kernel against the scalar engine, on random scenarios and scripts.

use retort_diplomatic_encounter::{Event, NAMES};
use retort_house::Word;
use retort_test_support::{Random, Stock, Subject, dice_and_counters, has_lanes};
use std::fmt::Write;

const SYSTEM: Subject = Subject(&[&retort_diplomatic_encounter::SYSTEM]);

const NUMBERS: [&str; 12] = [
    "round",
    "my.hp",
    "my.max_hp",
    "my.surges",
    "my.proofs",
    "my.promises",
    "my.fame",
    "my.utilities",
    "allies",
    "foes",
    "target.hp",
    "target.max_hp",
];
const FLAGS: [&str; 15] = [
    "my.bloodied",
    "my.feinted",
    "my.repeating",
    "my.prepared",
    "target.bloodied",
    "target.feinted",
    "target.open",
    "target.proven",
    "attacking",
    "defending",
    "feinting",
    "boosted",
    "preparing",
    "me == a0",
    "target == b0",
];
const ACTIONS: [&str; 17] = [
    "attack FOE",
    "attack FOE proof",
    "attack FOE with SKILL",
    "attack FOE with arcana",
    "feint FOE",
    "feint FOE with SKILL",
    "defend ALLY",
    "defend ALLY promise",
    "defend ALLY with SKILL",
    "use any",
    "use any FOE",
    "use any FOE",
    "use p0 FOE",
    "fame",
    "fame",
    "import",
    "utility",
];
const SKILLS: [&str; 4] = ["bluff", "diplomacy", "intimidate", "arcana"];
const COMPARISONS: [&str; 6] = ["<", "<=", "==", "!=", ">=", ">"];
const DAMAGE: [&str; 6] = ["'1d4'", "'2d6+cha'", "'3d8+2'", "'1d10-5'", "'7'", "'1d1'"];

/// Some of these lines, each with its `N` made a small number.
fn some_of(random: &mut Random, one_in: u32, lines: &[&str]) -> String {
    let line = |line: &&str| random.one_in(one_in).then(|| line.replace('N', &random.number(0..5).to_string()) + "\n");
    lines.iter().filter_map(line).collect()
}

fn condition(random: &mut Random, depth: u32) -> String {
    let (number, comparison) = (random.word(&NUMBERS), random.word(&COMPARISONS));
    match random.number(0..if depth > 1 { 7 } else { 10 }) {
        0 | 1 => random.word(&FLAGS).into(),
        2 => format!("not {}", random.word(&FLAGS)),
        3 => format!("{} {comparison} {}%", random.word(&["chance", "plain_chance"]), random.number(0..21) * 5),
        4 => format!("chance {comparison} {} * plain_chance", random.number(1..3)),
        5 => format!("{number} {comparison} {}", random.number(0..8)),
        6 => format!("{number} * {} {comparison} {}", random.word(&["2", "3000"]), random.word(&NUMBERS)),
        _ => format!(
            "({} {} {})",
            condition(random, depth + 1),
            random.word(&["and", "or"]),
            condition(random, depth + 1)
        ),
    }
}

fn policy(random: &mut Random) -> String {
    let line = |_| {
        let action =
            random.word(&ACTIONS).replace("FOE", random.word(&["weakest", "strongest", "easiest", "a0", "b0"]));
        let action = action.replace("ALLY", random.word(&["weakest", "weakest", "self", "a0", "b0"]));
        let action = action.replace("SKILL", random.word(&SKILLS[..3]));
        if random.one_in(4) { format!("'{action}'") } else { format!("'{action} if {}'", condition(random, 0)) }
    };
    format!("turn = [{}]\n", (0..8).map(line).collect::<Vec<_>>().join(", "))
}

fn power(random: &mut Random) -> String {
    let costs = random.word(&["action", "nothing"]);
    let mut text = match random.word(&["next-attack", "again", "own"]) {
        "own" => format!(
            "roll = 'own'\ncosts = '{costs}'\nability = 'cha'\nagainst = '{}'\n",
            random.word(&["will", "insight"])
        ),
        "again" => "roll = 'again'\ncosts = 'nothing'\n".to_owned() + &some_of(random, 2, &["skill = 'bluff'"]),
        _ => format!("roll = 'next-attack'\ncosts = '{costs}'\n{}", some_of(random, 2, &["skill = 'arcana'"])),
    };
    let surge = random.word(&["surge = 'ally'", "surge = 'ally-or-self'"]);
    let shakes =
        random.word(&["insight_penalty = 2\nsave = 10", "insight_penalty = 3\nsave = 1N", "insight_penalty = N"]);
    let damage = format!("damage = {}", random.word(&DAMAGE));
    text += &some_of(random, 2, &["bonus = N", "proof = true", "advantage = N", surge, shakes, &damage]);
    text
}

fn member(random: &mut Random) -> String {
    let powers: Vec<_> = ["'p0'", "'p1'", "'p2'", "'p3'"].into_iter().filter(|_| random.one_in(3)).collect();
    let mut text = format!("level = {}\nhp = {}\n", random.number(1..6), random.number(1..60));
    write!(text, "passive_insight = {}\nwill = {}\n", random.number(8..24), random.number(5..30)).unwrap();
    write!(text, "modifiers.cha = {}\npowers = [{}]\n", random.number(-1..4), powers.join(", ")).unwrap();
    for skill in SKILLS {
        if matches!(skill, "bluff" | "arcana") || !random.one_in(4) {
            writeln!(text, "skills.{skill} = {}", random.number(3..8)).unwrap();
        }
    }
    let damage = format!("damage = {}", random.word(&DAMAGE));
    let stocks = ["surges = N", "proofs = N", "promises = N", "talking_points = N", "fame = N", "import = 1N"];
    text + &some_of(random, 2, &stocks)
        + &some_of(random, 4, &["utilities = N", "roleplay = 0.N", "role = 'leader'", "count = 3", &damage])
}

fn scenario(random: &mut Random) -> String {
    let opener = random.word(&["a", "b", "alternate", "initiative", "initiative"]);
    let mut text = format!("system = 'diplomatic-encounter'\nopener = '{opener}'\n[rules]\n");
    let readings = ["feints_add_up = true", "defence_against = 'highest'", "defence_revives = true"];
    text += &some_of(random, 2, &readings);
    text += &some_of(random, 4, &["feint = N", "deception = N", "repeating = N", "surge_value = 0.N"]);
    text += random.word(&["max_rounds = 1\n", "max_rounds = 5\n", "max_rounds = 30\n", "max_rounds = 30\n"]);
    for name in 0..4 {
        write!(text, "[rules.powers.p{name}]\n{}", power(random)).unwrap();
    }
    for side in ["a", "b"] {
        let name =
            random.word(&[side, side, side, side, side, "measured", "all-out", "feint-first", "heal-early", "random"]);
        write!(text, "[policies.{side}]\n{}[sides.{side}]\npolicy = '{name}'\n", policy(random)).unwrap();
        let denials = ["['attack']", "['feint', 'defend']", "['bluff', 'diplomacy', 'intimidate']", "['arcana']"];
        let deny = format!("deny = {}", random.word(&denials));
        text += &some_of(random, 5, &[&deny, "bonus = N"]);
        for number in 0..random.number(1..4) {
            write!(text, "[sides.{side}.members.{side}{number}]\n{}", member(random)).unwrap();
        }
    }
    text
}

#[test]
fn the_kernel_equals_the_scalar_engine_on_random_scenarios_and_scripts() {
    let ran = SYSTEM.assert_equal_on_random_scenarios(600, scenario);
    assert!(!has_lanes() || !ran.contains_key("scalar"), "{ran:?}");
}

/// A scenario with house rules in every place that can have them.
fn scenario_with_house_rules(random: &mut Random) -> String {
    let stock =
        Stock { events: Event::ALL, facts: &NAMES, other: "target", words: &["a0", "b0", "bluff", "diplomacy"] };
    let of_powers = Stock { events: &Event::ALL[..Event::Hurt as usize], ..stock };
    let mut text = String::new();
    for line in scenario(random).replace("my.fame", random.word(&["my.heat", "target.heat", "my.bonus"])).lines() {
        writeln!(text, "{line}").unwrap();
        if line == "[rules]" {
            text += &(dice_and_counters(random) + &stock.triggers(random, "", 3));
        } else if line.starts_with("[rules.powers.") && random.one_in(2) {
            text += &of_powers.triggers(random, "", 1);
        } else if line.starts_with("[sides.") && random.one_in(2) {
            text += &stock.triggers(random, "", 1);
        }
    }
    text
}

#[test]
fn the_kernel_equals_the_scalar_engine_under_random_house_rules() {
    let ran = SYSTEM.assert_equal_on_random_scenarios(200, scenario_with_house_rules);
    assert!(!has_lanes() || !ran.contains_key("scalar"), "{ran:?}");
}

#[test]
fn packing_loses_nothing_under_random_house_rules() {
    SYSTEM.assert_packing_loses_nothing(40, scenario_with_house_rules);
}

#[test]
fn every_built_in_encounter_runs_on_lanes_and_equals_the_scalar_engine() {
    for name in ["cleric-and-cultist", "embassy", "audience-heroic", "audience-paragon", "audience-epic"] {
        SYSTEM.assert_runs_on_lanes(name, 3_000);
    }
}

#[test]
fn what_lanes_cannot_hold_goes_to_the_scalar_engine() {
    let pair = "system = 'diplomatic-encounter'
        sides.a = { level = 1, hp = 20, passive_insight = 12, skills = { bluff = 5 } }
        [sides.b]\nlevel = 1\nskills.bluff = 5";
    let cases = [
        ("hp = 16000\npassive_insight = -1300\ndamage = '50d100+11000'", true),
        ("hp = 40000\npassive_insight = 12", false),
        ("hp = 20\npassive_insight = -40000", false),
        ("hp = 20\npassive_insight = 12\ndamage = '1d4+40000'", false),
        ("hp = 20\npassive_insight = 12\npolicy = 'random'", true),
        ("hp = 20\npassive_insight = 12\npolicy = 'it'\n[policies.it]\nturn = ['any if my.hp < 9', 'any']", true),
        ("hp = 20\npassive_insight = 12\npolicy = 'it'\n[policies.it]\nturn = ['any if chance > 50%']", false),
        ("hp = 20\npassive_insight = 12\n[rules]\nmax_rounds = 10000", false),
    ];
    for (keys, fits) in cases {
        for engine in SYSTEM.assert_equal_to_scalar(&format!("{pair}\n{keys}"), 1, 0..70) {
            assert_eq!(engine != "scalar", fits && has_lanes(), "{keys} ran on {engine}");
        }
    }
}
