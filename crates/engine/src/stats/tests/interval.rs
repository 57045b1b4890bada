use crate::stats::interval::*;

#[test]
fn simultaneous_intervals_use_the_normal_tables_points_rounded_up() {
    assert_eq!([1, 5, 50, 500].map(z_for_all), [Z95, 2.58, 3.30, 3.90]);
}

#[test]
fn the_bounds_are_within_a_hundredth_of_the_width_of_newcombes_exact_examples() {
    for (hits, trials, low, high) in [(81, 263, 0.2527, 0.3676), (15, 148, 0.0578, 0.1617), (0, 20, 0.0, 0.1684)] {
        let (found, slack) = (clopper_pearson(hits, trials, Z95), (high - low) / 100.0);
        assert!((found.low - low).abs() < slack && (found.high - high).abs() < slack, "{found:?}");
    }
}

#[test]
fn none_and_all_reach_their_ends_exactly() {
    assert_eq!(clopper_pearson(0, 0, Z95), Estimate { value: 0.0, low: 0.0, high: 1.0 });
    for trials in [1, 1_000, 1_000_000_000_000] {
        assert_eq!((clopper_pearson(0, trials, Z95).low, clopper_pearson(trials, trials, Z95).high), (0.0, 1.0));
    }
}
