//! What the solver relies on in every game, checked on each built-in scenario and template.

use retort_engine::dice::{Dice, Seed, Seeded};
use retort_engine::game::{Game, Next};

fn packed<G: Game>(game: &G, position: &G::Position) -> Vec<i32> {
    let mut numbers = Vec::new();
    game.pack(position, &mut |number| numbers.push(number));
    numbers
}

/// Plays some duels, half of them on random moves, beside a twin that is unpacked afresh before every move and roll.
pub fn check<G: Game>(game: &G) {
    let starts = game.starts();
    let mut twin = starts[0].clone();
    for duel in 0..40 {
        let (mut position, mut dice) = (starts[duel % starts.len()].clone(), Seeded::new(Seed::new(7), duel as u64));
        loop {
            let numbers = packed(game, &position);
            let mut rest = numbers.iter();
            game.unpack(&mut twin, &mut || *rest.next().expect("unpack reads no more than pack wrote"));
            assert_eq!((rest.len(), packed(game, &twin)), (0, numbers));
            assert_eq!(game.next(&twin), game.next(&position));
            let mut same_dice = dice.clone();
            match game.next(&position) {
                Next::End(_) => break,
                Next::Roll => {
                    game.roll(&mut position, &mut dice, &mut ());
                    game.roll(&mut twin, &mut same_dice, &mut ());
                }
                Next::Decision(side) => {
                    let mut moves = Vec::new();
                    game.moves(&position, &mut moves);
                    assert!(
                        (0..moves.len()).all(|place| !moves[..place].contains(&moves[place])),
                        "a move is listed twice"
                    );
                    let chosen = game.choose(&position, &mut dice, &mut ());
                    assert!(moves.contains(&chosen), "{} is not listed", game.name_move(&position, chosen));
                    assert!(chosen == game.choose(&twin, &mut same_dice, &mut ()), "the twin chooses otherwise");
                    let chosen = if duel < 20 { chosen } else { moves[dice.pick(side, moves.len())] };
                    game.make(&mut position, chosen, &mut ());
                    game.make(&mut twin, chosen, &mut ());
                }
            }
            assert_eq!(packed(game, &twin), packed(game, &position), "{}", game.describe(&position));
        }
    }
}
