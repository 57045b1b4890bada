//! Random systems, played on lanes and one by one, sampled and solved.

use super::load;
use retort_engine::driver::{Amount, Driver};
use retort_play::solve::Limits;
use retort_test_support::{Random, assert_equal_to_scalar, has_lanes};

pub const NOBLES: &str = include_str!("../../../../tests/cases/nobles-rules.toml");
pub const SYSTEMS: u64 = if cfg!(feature = "slow") { 400 } else { 16 };
const NUMBERS: &[&str] = &[
    "hp",
    "heat",
    "their.heat",
    "clock",
    "skill",
    "1",
    "2",
    "-3",
    "sum(members.hp)",
    "step",
    "edge[mood]",
    "uses[mood]",
    "luck",
];
const MOODS: &[&str] = &["calm", "cross", "sly"];
const DICE: &[&str] = &[
    "d6",
    "2d4",
    "4dF",
    "2d8kh1",
    "d4!!",
    "count(3d6! >= 5)",
    "matches(3d4)",
    "(heat)d4",
    "count(2d6 <= clock)",
    "d[0, 1, 1]",
];

fn number(random: &mut Random, depth: u32, may_roll: bool) -> String {
    let part = |random: &mut Random| number(random, depth - 1, may_roll);
    match random.number(0..if depth == 0 { 3 } else { 9 }) {
        0 if may_roll => random.word(DICE).into(),
        0..3 => random.word(NUMBERS).into(),
        3 | 4 => format!("({} {} {})", part(random), random.word(&["+", "-", "+", "*"]), part(random)),
        5 => format!("{}({}, {})", random.word(&["min", "max", "reached"]), part(random), part(random)),
        6 => format!("{}({} / {})", random.word(&["floor", "ceil", "abs"]), part(random), random.number(1..8)),
        7 => format!("marks[{}]", part(random)),
        _ => format!("({} if {} else {})", part(random), condition(random, false), part(random)),
    }
}

fn condition(random: &mut Random, may_roll: bool) -> String {
    let comparison = random.word(&["<", "<=", "==", "!=", ">=", ">"]);
    match random.number(0..8) {
        0 => random.word(&["alert", "mood == cross", "mood != sly"]).into(),
        1 => format!(
            "not ({} {} {})",
            condition(random, may_roll),
            random.word(&["and", "or"]),
            condition(random, false)
        ),
        2 => "chance(d6 + heat > clock) >= 50%".into(),
        depth => {
            format!("{} {comparison} {}", number(random, u32::from(depth > 5), may_roll), number(random, 0, false))
        }
    }
}

fn block(random: &mut Random, depth: usize) -> String {
    let indent = "  ".repeat(depth);
    let statement = |random: &mut Random| match random.number(0..if depth > 5 { 7 } else { 12 }) {
        0..4 => {
            let (target, how) = (
                random.word(&["hp", "heat", "their.heat", "clock", "uses[mood]", "luck"]),
                random.word(&["+=", "-=", "-=", "*="]),
            );
            format!("{target} {how} {}\n", number(random, 2, true))
        }
        4 if random.number(0..2) == 0 => {
            format!("mood = {} if {} else mood\n", random.word(MOODS), condition(random, true))
        }
        4 => format!("alert = {}\n", condition(random, true)),
        5 => format!(
            "{} if d8 == 1 and {}\n",
            random.word(&["win", "lose", "tie", "win with grade heat"]),
            condition(random, true)
        ),
        6 => format!("{} if {}\n", random.word(&["break", "continue", "step"]), condition(random, true)),
        7 => format!(
            "if {}:\n{}{indent}else:\n{}",
            condition(random, true),
            block(random, depth + 1),
            block(random, depth + 1)
        ),
        8 => format!(
            "{}:\n{}",
            random.word(&["repeat heat times", "while d4 == 1", "for each n in marks"]),
            block(random, depth + 1)
        ),
        _ => {
            let (legal, rating) = (condition(random, false), number(random, 1, false));
            let (dare, wait) = (block(random, depth + 2), block(random, depth + 2));
            let hit =
                format!("hit foe in their.members if foe.hp > 0 by foe.hp: foe.hp -= {}", number(random, 1, true));
            let sway = format!("sway it in edge if uses[it] > 0 by edge[it] - {}: mood = it", number(random, 0, false));
            if random.one_in(3) {
                let (length, amount) = (random.number(1..4), random.word(&["1", "d4", "their.heat"]));
                return format!(
                    "repeat {length} times:\n{indent}  both choose bid in secret, {length} at a time:\n\
                     {indent}    offer n from 0 to heat by n: clock += n\n\
                     {indent}    dare if alert: heat += {amount}\n{indent}    wait\n"
                );
            }
            format!(
                "choose turn:\n{indent}  dare if {legal} by {rating}:\n{dare}{indent}  {hit}\n{indent}  {sway}\n{indent}  wait:\n{wait}"
            )
        }
    };
    (0..random.number(1..4)).map(|_| format!("{indent}{}", statement(random))).collect()
}

pub fn system(random: &mut Random, steps: i32) -> String {
    let line = |random: &mut Random| {
        if random.number(0..4) == 0 {
            return format!("'{} if foe.hp > {}'", random.word(&["hit any", "hit"]), number(random, 0, false));
        }
        if random.number(0..4) == 0 {
            return format!("'sway best if rating {} {}'", random.word(&["<", ">="]), number(random, 1, false));
        }
        format!(
            "'{} if {}'",
            random.word(&["best", "any", "hit any", "hit", "dare", "wait", "mix hit any = 3, dare = 1, wait = 2"]),
            condition(random, false)
        )
    };
    let lines = Vec::from_iter((0..random.number(0..4)).map(|_| line(random))).join(", ");
    let (body, count, policy) = (block(random, 3), random.number(1..3), random.word(&["mine", "random", "measured"]));
    let bid =
        random.word(&["mix offer any = 3, dare = 2", "wait, any", "mix dare, wait = 1; offer 1 = 7", "offer if n < 2"]);
    let bids =
        if body.contains("both choose") { format!("\npolicies.mine.bid = ['{bid}', 'any']") } else { String::new() };
    format!(
        "rules.max_steps = {steps}
        sides.a = {{ policy = 'mine', skill = 2 }}
        sides.b = {{ policy = '{policy}', members.x = {{ count = {count} }} }}
        policies.mine.turn = [{lines}]{bids}
        [system]
        sides = 2
        rules.marks = [1, 4]
        rules.edge = {{ calm = 2, cross = -1, sly = 3 }}
        member.skill = 1
        state.clock.max = 6
        state.alert = false
        state.mood.one_of = 'edge'
        state.luck = {{ min = -4, start = 9, max = 22 }}
        state.side = {{ heat = {{ start = 1, max = 3 }}, uses = {{ each = 'edge', start = 1, max = 4 }} }}
        state.member.hp = 4
        play.standing = 'sum(members.hp)'
        play.script = '''
repeat:
  step
  for each side:
    for each member:
      win with grade \"{{clock}} {{alert}}\" if d6 == 1
      choose turn:
        dare
        hit foe in their.members: foe.hp -= 1
        sway it in edge by edge[it] * heat - uses[it]: mood = it; uses[it] += 1
        wait
{body}'''"
    )
}

#[test]
fn lanes_and_the_scalar_engine_agree_on_random_systems() {
    let (mut played, mut on_lanes) = (0, 0);
    for seed in 0..SYSTEMS {
        let random = &mut Random::new(seed);
        let (text, first) = (system(random, 6), random.number(0..1000) as u64);
        match load(&text) {
            Ok(matchup) => {
                let engines =
                    assert_equal_to_scalar(&matchup, &text, seed, first..first + [1, 33, 129, 400][seed as usize % 4]);
                (played, on_lanes) = (played + 1, on_lanes + u64::from(!engines.contains(&"scalar")));
                retort_test_support::check_conformance(&matchup);
            }
            Err(error) => assert!(error.message().contains("limit") || error.message().contains("no end"), "{error}"),
        }
    }
    assert!(
        played >= SYSTEMS * 3 / 4 && (on_lanes >= played * 3 / 4 || !has_lanes()),
        "{played} played, {on_lanes} on lanes"
    );
}

/// The solver keeps only the slots that it takes to be live, and sampling keeps them all.
#[test]
fn sampling_and_the_solver_agree_on_random_systems() {
    let mut solved = 0;
    for seed in 0..SYSTEMS / 2 {
        let Ok(matchup) = load(&system(&mut Random::new(seed), 2)) else { continue };
        let limits = Limits { states: 20_000, ..Limits::QUICK };
        let Some(shares) = matchup.seated.shares(limits, &Driver::new(1)).unwrap() else { continue };
        let tally = Driver::new(seed).run(&matchup, Amount::Duels(4_000)).tally;
        for outcome in tally.outcomes() {
            let (exact, found) = (shares.of(|it| it == outcome), tally.ended_in(outcome) as f64 / 4_000.0);
            assert!(
                (found - exact).abs() <= 4.5 * (exact * (1.0 - exact) / 4_000.0).sqrt() + 1e-3,
                "seed {seed}: {outcome:?}"
            );
        }
        solved += 1;
    }
    assert!(solved >= SYSTEMS / 6, "{solved}");
}

#[test]
fn whole_systems_run_on_lanes() {
    for text in [
        NOBLES,
        "system = 'influence'\nrules.dcs.lore = 15\nsides.party = { policy = 'random', skills.lore = 4 }",
        "system = 'negotiation'\nsides.heroes.bonus = 4",
        "system = 'contest'\nsides.hero = { fate_points = 3, aspects = 2, policy = 'eager' }\nsides.rival.skill = 1",
    ] {
        let engines = assert_equal_to_scalar(&load(text).unwrap(), text, 7, 0..3_000);
        assert!(!has_lanes() || !engines.contains(&"scalar"));
    }
}

/// Each of these passes what its lanes were fitted for in only some contests, so a block is begun and then given up.
#[test]
fn a_slot_that_outgrows_its_lanes_moves_play_to_wider_ones() {
    for (gain, expected) in [("1", "narrow"), ("9", "wide-lane"), ("-9", "wide-lane"), ("3000", "scalar")] {
        let script = format!("while d3 > 1:\n  step\n  choose turn:\n    push: heap += {gain}\nwin if heap != 0\nlose");
        let text = super::alone(&script, "system.state.heap = { min = -90000, start = 0, max = 90000 }");
        let [engine, _] = assert_equal_to_scalar(&load(&text).unwrap(), &text, 1, 0..5_000);
        let kind = ["wide-lane", "scalar"].into_iter().find(|kind| engine.starts_with(kind)).unwrap_or("narrow");
        assert!(kind == expected || !has_lanes(), "{gain}: {engine}");
    }
}
