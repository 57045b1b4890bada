//! What the solver relies on in every game.

use retort_engine::dice::{Dice, Seed, Seeded};
use retort_engine::game::Next;
use retort_play::Matchup;
use retort_play::state::{Observer, Position};

fn packed(position: &Position) -> Vec<u8> {
    let mut key = Vec::new();
    position.pack(i32::MAX, &mut key);
    key
}

/// Plays some duels, half of them on random moves, beside a twin that is unpacked afresh before every move and roll.
pub fn check_conformance(matchup: &Matchup) {
    let (mut twin, nobody) = (matchup.seated.start(0).clone(), &mut Observer::Nobody);
    for duel in 0..40 {
        let (mut position, mut dice) = (matchup.seated.start(duel).clone(), Seeded::new(Seed::new(7), duel));
        loop {
            let key = packed(&position);
            assert_eq!(twin.unpack(&key), key.len(), "unpack reads just what pack wrote");
            assert_eq!((packed(&twin), twin.next()), (key, position.next()));
            let mut same_dice = dice.clone();
            match position.next() {
                Next::End(_) => break,
                Next::Roll => {
                    position.roll(&mut dice, nobody);
                    twin.roll(&mut same_dice, nobody);
                }
                Next::Decision(side) => {
                    let moves = position.moves();
                    let is_new = |place: usize| !moves[..place].contains(&moves[place]);
                    assert!((0..moves.len()).all(is_new), "a move is listed twice");
                    let chosen = position.choose(&mut dice, nobody);
                    assert!(moves.contains(&chosen), "{} is not listed", position.name_move(chosen));
                    assert!(chosen == twin.choose(&mut same_dice, nobody), "the twin chooses otherwise");
                    let chosen = if duel < 20 { chosen } else { moves[dice.pick(side, moves.len())] };
                    position.apply(chosen);
                    twin.apply(chosen);
                }
            }
            assert_eq!(packed(&twin), packed(&position), "{}", position.describe());
        }
    }
}
