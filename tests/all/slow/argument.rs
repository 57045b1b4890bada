//! A scripted argument's expert, against a search that shares nothing with it but the rules.

use retort::{Matchup, Scenario};
use retort_engine::dice::Enumerated;
use retort_engine::game::Next;
use retort_play::state::Position;
use std::collections::BTreeMap;

/// Where a position leads: to one of its moves, or by chance.
#[derive(Default)]
struct Node {
    is_choice: bool,
    score: f64,
    ways: Vec<(usize, f64)>,
}

/// The second side's score, a tie being half a win, when it knows the first's policy and scripts as well as can be.
fn best_reply(matchup: &Matchup) -> f64 {
    let (mut positions, mut numbers, mut nodes) =
        (matchup.seated.starts.clone(), std::collections::HashMap::new(), Vec::new());
    while let Some(position) = positions.get(nodes.len()).cloned() {
        let (mut node, mut dice, mut ways) = (Node::default(), Enumerated::default(), BTreeMap::new());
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
            "system = 'scripted-argument'\ndefault_policy = 'measured'\nsides.a = {{ {side}, policy = '{policy}' }}\nsides.b = {{ {side} }}"
        );
        best_reply(&Scenario::from_toml(&text).unwrap().matchup().unwrap())
    };
    let [expert, attack, measured, random] = ["expert", "always-attack", "measured", "random"].map(against);
    println!("best replies: expert {expert:.4}, always-attack {attack:.4}, measured {measured:.4}, random {random:.4}");
    // The game is symmetric, so its value is a half.
    assert!((0.499..0.51).contains(&expert));
    assert!(expert < attack && attack < random && expert < measured);
}
