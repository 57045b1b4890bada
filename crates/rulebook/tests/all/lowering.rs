//! Both engines run the same instructions, so those are held to the program itself, walked one op at a time.

use super::scenario;
use super::twins::{NOBLES, SYSTEMS, system};
use retort_engine::dice::{Dice, Seed, Seeded, Stream, any_of};
use retort_engine::game::{Game, Next};
use retort_language::script::Expr;
use retort_rulebook::Scene;
use retort_rulebook::limits;
use retort_rulebook::program::{Decision, LAPS, Op, Pick, Program, STEP};
use retort_test_support::Random;

fn value(expr: &Expr, slots: &[i32]) -> i32 {
    expr.value(&|slot| slots[slot]) as i32
}

fn legal(decision: &Decision, slots: &[i32]) -> Vec<usize> {
    (0..decision.moves.len()).filter(|place| value(&decision.moves[*place].is_legal, slots) != 0).collect()
}

fn choose(decision: &Decision, slots: &[i32], dice: &mut Seeded) -> usize {
    let legal = legal(decision, slots);
    let taken = decision.script.iter().find_map(|line| {
        let passes = |condition: &Expr| !line.is_filter || value(condition, slots) != 0;
        let is_open = |(place, condition): &&(usize, Expr)| legal.contains(place) && passes(condition);
        let mut open = line.moves.iter().filter(is_open);
        let meant = match line.pick {
            Pick::First => open.next(),
            Pick::Best => open.rev().max_by_key(|(place, _)| value(&decision.moves[*place].rating, slots)),
            Pick::Any => any_of(dice, decision.who.side, |each| {
                let weights = line.weights.iter().copied().chain(std::iter::repeat(1));
                for (it, weight) in line.moves.iter().zip(weights).filter(|(it, _)| is_open(it)) {
                    (0..weight).for_each(|_| each(it));
                }
            }),
        };
        meant.filter(|(_, condition)| value(condition, slots) != 0)
    });
    taken.unwrap().0
}

/// Does one op that is not a stop, and gives the next.
fn walk(program: &Program, at: usize, slots: &mut [i32]) -> usize {
    match &program.ops[at] {
        Op::Set { slot, value: expr } => slots[*slot] = value(expr, slots),
        Op::Branch { condition, to } if value(condition, slots) != 0 => return *to,
        Op::Jump(to) => return *to,
        Op::Lap(to) => {
            slots[LAPS] += 1;
            return if slots[LAPS] <= limits::LAPS { *to } else { at + 1 };
        }
        Op::Step { .. } if slots[STEP] < program.max_steps => {
            (slots[STEP], slots[LAPS]) = (slots[STEP] + 1, 0);
            return at + 2;
        }
        _ => {}
    }
    at + 1
}

/// Plays one duel both ways, and compares them at every stop.
fn compare(scene: &Scene, duel: u64, text: &str) {
    let (program, starts) = (&scene.program, scene.starts());
    let (mut position, mut at) =
        (starts[duel as usize % starts.len()].clone(), program.starts[duel as usize % starts.len()]);
    let mut slots = Vec::from_iter(program.slots.iter().map(|slot| slot.start));
    let [mut ours, mut theirs] = [(); 2].map(|()| Seeded::new(Seed::new(1), duel));
    loop {
        while !program.ops[at].is_stop() {
            at = walk(program, at, &mut slots);
        }
        assert_eq!((position.at, &position.slots[..slots.len()]), (at, &slots[..]), "duel {duel} of\n{text}");
        for (side, standing) in program.standings.iter().enumerate() {
            assert_eq!(scene.standing(&position, side), value(standing, &slots), "{text}");
        }
        if let Op::Choose(decision) = &program.ops[at] {
            let (mut moves, chosen) = (Vec::new(), choose(decision, &slots, &mut ours));
            scene.moves(&position, &mut moves);
            assert_eq!(
                (moves, scene.choose(&position, &mut theirs, &mut ())),
                (legal(decision, &slots), chosen),
                "{text}"
            );
            scene.make(&mut position, chosen, &mut ());
            at = decision.moves[chosen].to;
            continue;
        } else if let Next::End(_) = scene.next(&position) {
            return;
        } else if let Op::Roll(roll) = &program.ops[at] {
            let falls = &roll.falls[value(&roll.which, &slots) as usize];
            let row = falls.row(ours.fall(Stream::of(roll.side()), falls).unwrap());
            roll.readings.iter().zip(row).for_each(|((_, slot), value)| slots[*slot] = *value);
        }
        scene.roll(&mut position, &mut theirs, &mut ());
        at += 1;
    }
}

#[test]
fn instructions_do_what_the_program_says() {
    let random = (0..SYSTEMS * 2).map(|seed| system(&mut Random::new(1_000 + seed), 6));
    let mut compared = 0;
    for text in random.chain([NOBLES.into()]) {
        let Ok(scene) = scenario(&text).and_then(|it| it.read(|_, keys| retort_rulebook::scene(keys))) else {
            continue;
        };
        (0..40).for_each(|duel| compare(&scene, duel, &text));
        compared += 1;
    }
    assert!(compared > SYSTEMS * 3 / 2, "{compared}");
}
