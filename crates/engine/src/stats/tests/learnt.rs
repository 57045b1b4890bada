use crate::stats::Estimate;
use crate::stats::learnt::*;

#[test]
fn results_that_are_all_luck_have_their_mean_left_and_almost_no_spread() {
    let mut all = Adjusted::default();
    // A game of one roll that wins 30%: a win's luck is 0.7, and a loss's -0.3. Here 5 in 10 happened to win.
    (0..1000).for_each(|duel| all.add([Luck::new(0.7).off(2), Luck::new(-0.3).off(0)][duel % 2]));
    let found = all.mean(1000, 2.0);
    assert!((found.value - 0.3).abs() < 1e-6 && (found.high - 0.301).abs() < 1e-6, "{found:?}");
}

#[test]
fn independent_errors_add_in_squares() {
    let found = Estimate { value: 0.5, low: 0.47, high: 0.53 }.widened(0.04);
    assert!((found.low - 0.45).abs() < 1e-12 && (found.high - 0.55).abs() < 1e-12, "{found:?}");
}
