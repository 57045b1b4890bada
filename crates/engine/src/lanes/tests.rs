use super::{Facts, Lanes, Mask, Row, Streams};
use crate::dice::Seed;
use fearless_simd::{Level, Simd, dispatch, i8x64, i16x32};
use rand::Rng;
use rand_pcg::Pcg32;
use retort_language::parse::Operator;
use retort_language::script::{Condition, Expr};

#[test]
fn an_unfair_word_is_thrown_away() {
    dispatch!(Level::new(), simd => roll_from_the_state_0(simd));
}

fn roll_from_the_state_0<S: Simd>(simd: S) {
    // The state 0 gives the word 0, which would favour a d20's 1 but is fair on a d8.
    let (mut streams, mut generator) = (Streams::default(), Pcg32::from_state(0, Seed::SEQUENCE));
    let mut faces = Row::<i16x32<S>, 1>::splat(simd, 0);
    faces.set(3, 20);
    faces.set(4, 8);
    let [first, second, third] = [(); 3].map(|()| u64::from(generator.next_u32()));
    let shown = [(); 2].map(|()| streams.roll(simd, &faces)).map(|shown| [2, 3, 4].map(|lane| shown.get(lane)));
    let face = |word: u64, faces: u64| ((word * faces) >> 32) as i32 + 1;
    assert_eq!((first, shown), (0, [[0, face(second, 20), 1], [0, face(third, 20), face(second, 8)]]));
}

#[test]
fn conditions_hold_as_for_one_duel_however_large_or_long_their_arithmetic() {
    dispatch!(Level::new(), simd => compare_with_one_duel(simd));
}

fn compare_with_one_duel<S: Simd>(simd: S) {
    use Operator::{Add, Divide, Less, Multiply, Subtract};
    let value = |fact: usize, lane: usize| (lane as i32 * [7, 11][fact]) % 199 - 99;
    let mut facts = Facts::<Row<i8x64<S>, 1>>::new(simd, 0);
    (0..64).for_each(|lane| (0..2).for_each(|fact| facts[fact].set(lane, value(fact, lane))));
    let (x, y, number) = (|| Expr::Fact(0), || Expr::Fact(1), Expr::Constant);
    let power = |times: usize| (0..times).fold(x(), |product, _| product.with(Multiply, y()));
    let long = (0..400).fold(x(), |sum, term| sum.with([Add, Subtract][term % 2], y()));
    let lefts = [
        x().with(Divide, number(7)),
        x().with(Divide, number(300)),
        x().with(Less, y()).negated().choose(power(2), number(-5)),
        // The second is past what doubles hold exactly.
        power(3).with(Add, y()).with(Subtract, power(3)).with(Add, x()),
        power(11).with(Add, y()).with(Subtract, power(11)).with(Add, x()),
        long,
    ];
    for left in lefts {
        let (condition, mut found) = (Condition::new(left.with(Less, y())), Vec::new());
        facts.holds(&condition, !Row::<i8x64<S>, 1>::nowhere(simd)).for_each(|lane| found.push(lane));
        assert_eq!(found, Vec::from_iter((0..64).filter(|lane| condition.holds(|fact| value(fact, *lane)))));
        assert!((1..64).contains(&found.len()));
    }
}
