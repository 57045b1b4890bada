//! The kernel against the scalar rules; and the expert against a search that shares nothing with it but those rules.

use retort_engine::dice::Enumerated;
use retort_engine::game::Next;
use retort_play::Matchup;
use retort_play::state::Position;
use retort_test_support::{Random, Subject, has_lanes};
use rustc_hash::FxHashMap;

const SYSTEM: Subject = Subject(&[&retort_scripted_argument::SYSTEM]);

/// Where a position leads: to one of its moves, or by chance.
#[derive(Default)]
struct Node {
    is_choice: bool,
    score: f64,
    ways: Vec<(usize, f64)>,
}

/// The second side's score, a tie being half a win, when it knows the first's policy and scripts as well as can be.
fn best_reply(matchup: &Matchup) -> f64 {
    let (mut positions, mut numbers, mut nodes) = (matchup.seated.starts.clone(), FxHashMap::default(), Vec::new());
    while let Some(position) = positions.get(nodes.len()).cloned() {
        let (mut node, mut dice, mut ways) = (Node::default(), Enumerated::default(), FxHashMap::default());
        let mut reach = |mut after: Position, chance: f64| {
            // Every step is taken for the first.
            let mut key = Vec::new();
            after.pack(0, &mut key);
            after.unpack(&key);
            let number = *numbers.entry(key).or_insert_with(|| {
                positions.push(after);
                positions.len() - 1
            });
            *ways.entry(number).or_insert(0.0) += chance;
        };
        match position.next() {
            Next::End(outcome) => node.score = outcome.winner().map_or(0.5, |side| side as f64),
            Next::Decision(side) => {
                let mut moves = position.moves();
                // The last move is the side's own policy.
                let own = moves.split_off(moves.len() - 1);
                for plan in if side == 0 { own } else { moves } {
                    reach(position.after(plan), 1.0);
                }
                node.is_choice = true;
            }
            Next::Roll => loop {
                let mut after = position.clone();
                after.follow_chance(&*position, &mut dice);
                reach(after, dice.chance());
                if !dice.next_way() {
                    break;
                }
            },
        }
        nodes.push(Node { ways: ways.into_iter().collect(), ..node });
    }
    let mut scores = vec![0.5; nodes.len()];
    for _ in 0..40 {
        for (number, node) in nodes.iter().enumerate().rev() {
            let ways = node.ways.iter().map(|(next, chance)| chance * scores[*next]);
            scores[number] = if node.is_choice { ways.fold(0.0, f64::max) } else { node.score + ways.sum::<f64>() };
        }
    }
    scores[0]
}

#[test]
fn between_equals_the_best_reply_gains_least_on_the_expert() {
    let against = |policy: &str| {
        let side = "skill = 3, will = 2";
        let text = format!(
            "system = 'scripted-argument'\nsides.a = {{ {side}, policy = '{policy}' }}\nsides.b = {{ {side} }}"
        );
        best_reply(&SYSTEM.from_toml(&text).matchup().unwrap())
    };
    let [expert, attack, measured, random] = ["expert", "always-attack", "measured", "random"].map(against);
    println!("best replies: expert {expert:.4}, always-attack {attack:.4}, measured {measured:.4}, random {random:.4}");
    // The game is symmetric, so its value is a half.
    assert!((0.499..0.51).contains(&expert));
    assert!(expert < attack && attack < random && expert < measured);
}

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
