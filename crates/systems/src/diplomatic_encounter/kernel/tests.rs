//! The kernel against the scalar engine, on random scenarios and scripts.

use crate::diplomatic_encounter::read::facts::{Event, NAMES};
use crate::house::whims::{Stock, dice_and_counters};
use crate::twins::{Whim, assert_equal_on_random_scenarios, assert_equal_to_scalar, assert_runs_on_lanes, has_lanes};
use std::fmt::Write;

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
fn some_of(whim: &mut Whim, one_in: u32, lines: &[&str]) -> String {
    let line = |line: &&str| whim.one_in(one_in).then(|| line.replace('N', &whim.number(0..5).to_string()) + "\n");
    lines.iter().filter_map(line).collect()
}

fn condition(whim: &mut Whim, depth: u32) -> String {
    let (number, comparison) = (whim.word(&NUMBERS), whim.word(&COMPARISONS));
    match whim.number(0..if depth > 1 { 7 } else { 10 }) {
        0 | 1 => whim.word(&FLAGS).into(),
        2 => format!("not {}", whim.word(&FLAGS)),
        3 => format!("{} {comparison} {}%", whim.word(&["chance", "plain_chance"]), whim.number(0..21) * 5),
        4 => format!("chance {comparison} {} * plain_chance", whim.number(1..3)),
        5 => format!("{number} {comparison} {}", whim.number(0..8)),
        6 => format!("{number} * {} {comparison} {}", whim.word(&["2", "3000"]), whim.word(&NUMBERS)),
        _ => format!("({} {} {})", condition(whim, depth + 1), whim.word(&["and", "or"]), condition(whim, depth + 1)),
    }
}

fn policy(whim: &mut Whim) -> String {
    let line = |_| {
        let action = whim.word(&ACTIONS).replace("FOE", whim.word(&["weakest", "strongest", "easiest", "a0", "b0"]));
        let action = action.replace("ALLY", whim.word(&["weakest", "weakest", "self", "a0", "b0"]));
        let action = action.replace("SKILL", whim.word(&SKILLS[..3]));
        if whim.one_in(4) { format!("'{action}'") } else { format!("'{action} if {}'", condition(whim, 0)) }
    };
    format!("turn = [{}]\n", (0..8).map(line).collect::<Vec<_>>().join(", "))
}

fn power(whim: &mut Whim) -> String {
    let costs = whim.word(&["action", "nothing"]);
    let mut text = match whim.word(&["next-attack", "again", "own"]) {
        "own" => format!(
            "roll = 'own'\ncosts = '{costs}'\nability = 'cha'\nagainst = '{}'\n",
            whim.word(&["will", "insight"])
        ),
        "again" => "roll = 'again'\ncosts = 'nothing'\n".to_owned() + &some_of(whim, 2, &["skill = 'bluff'"]),
        _ => format!("roll = 'next-attack'\ncosts = '{costs}'\n{}", some_of(whim, 2, &["skill = 'arcana'"])),
    };
    let surge = whim.word(&["surge = 'ally'", "surge = 'ally-or-self'"]);
    let shakes =
        whim.word(&["insight_penalty = 2\nsave = 10", "insight_penalty = 3\nsave = 1N", "insight_penalty = N"]);
    let damage = format!("damage = {}", whim.word(&DAMAGE));
    text += &some_of(whim, 2, &["bonus = N", "proof = true", "advantage = N", surge, shakes, &damage]);
    text
}

fn member(whim: &mut Whim) -> String {
    let powers: Vec<_> = ["'p0'", "'p1'", "'p2'", "'p3'"].into_iter().filter(|_| whim.one_in(3)).collect();
    let mut text = format!("level = {}\nhp = {}\n", whim.number(1..6), whim.number(1..60));
    write!(text, "passive_insight = {}\nwill = {}\n", whim.number(8..24), whim.number(5..30)).unwrap();
    write!(text, "modifiers.cha = {}\npowers = [{}]\n", whim.number(-1..4), powers.join(", ")).unwrap();
    for skill in SKILLS {
        if matches!(skill, "bluff" | "arcana") || !whim.one_in(4) {
            writeln!(text, "skills.{skill} = {}", whim.number(3..8)).unwrap();
        }
    }
    let damage = format!("damage = {}", whim.word(&DAMAGE));
    let stocks = ["surges = N", "proofs = N", "promises = N", "talking_points = N", "fame = N", "import = 1N"];
    text + &some_of(whim, 2, &stocks)
        + &some_of(whim, 4, &["utilities = N", "roleplay = 0.N", "role = 'leader'", "count = 3", &damage])
}

fn scenario(whim: &mut Whim) -> String {
    let opener = whim.word(&["a", "b", "alternate", "initiative", "initiative"]);
    let mut text = format!("system = 'diplomatic-encounter'\nopener = '{opener}'\n[rules]\n");
    let readings = ["feints_add_up = true", "defence_against = 'highest'", "defence_revives = true"];
    text += &some_of(whim, 2, &readings);
    text += &some_of(whim, 4, &["feint = N", "deception = N", "repeating = N", "surge_value = 0.N"]);
    text += whim.word(&["max_rounds = 1\n", "max_rounds = 5\n", "max_rounds = 30\n", "max_rounds = 30\n"]);
    for name in 0..4 {
        write!(text, "[rules.powers.p{name}]\n{}", power(whim)).unwrap();
    }
    for side in ["a", "b"] {
        let name =
            whim.word(&[side, side, side, side, side, "measured", "all-out", "feint-first", "heal-early", "random"]);
        write!(text, "[policies.{side}]\n{}[sides.{side}]\npolicy = '{name}'\n", policy(whim)).unwrap();
        let denials = ["['attack']", "['feint', 'defend']", "['bluff', 'diplomacy', 'intimidate']", "['arcana']"];
        let deny = format!("deny = {}", whim.word(&denials));
        text += &some_of(whim, 5, &[&deny, "bonus = N"]);
        for number in 0..whim.number(1..4) {
            write!(text, "[sides.{side}.members.{side}{number}]\n{}", member(whim)).unwrap();
        }
    }
    text
}

#[test]
fn the_kernel_equals_the_scalar_engine_on_random_scenarios_and_scripts() {
    let ran = assert_equal_on_random_scenarios(600, scenario);
    assert!(!has_lanes() || !ran.contains_key("scalar"), "{ran:?}");
}

/// A scenario with house rules in every place that can have them.
fn scenario_with_house_rules(whim: &mut Whim) -> String {
    let stock =
        Stock { events: Event::ALL, facts: &NAMES, other: "target", words: &["a0", "b0", "bluff", "diplomacy"] };
    let of_powers = Stock { events: &Event::ALL[..Event::Hurt as usize], ..stock };
    let mut text = String::new();
    for line in scenario(whim).replace("my.fame", whim.word(&["my.heat", "target.heat", "my.bonus"])).lines() {
        writeln!(text, "{line}").unwrap();
        if line == "[rules]" {
            text += &(dice_and_counters(whim) + &stock.triggers(whim, "", 3));
        } else if line.starts_with("[rules.powers.") && whim.one_in(2) {
            text += &of_powers.triggers(whim, "", 1);
        } else if line.starts_with("[sides.") && whim.one_in(2) {
            text += &stock.triggers(whim, "", 1);
        }
    }
    text
}

#[test]
fn the_kernel_equals_the_scalar_engine_under_random_house_rules() {
    let ran = assert_equal_on_random_scenarios(200, scenario_with_house_rules);
    assert!(!has_lanes() || !ran.contains_key("scalar"), "{ran:?}");
}

#[test]
fn packing_loses_nothing_under_random_house_rules() {
    crate::twins::assert_packing_loses_nothing(40, scenario_with_house_rules);
}

#[test]
fn every_built_in_encounter_runs_on_lanes_and_equals_the_scalar_engine() {
    for name in ["cleric-and-cultist", "embassy", "audience-heroic", "audience-paragon", "audience-epic"] {
        assert_runs_on_lanes(name, 3_000);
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
        for engine in assert_equal_to_scalar(&format!("{pair}\n{keys}"), 1, 0..70) {
            assert_eq!(engine != "scalar", fits && has_lanes(), "{keys} ran on {engine}");
        }
    }
}
