use crate::stats::paired::*;
use crate::stats::{Estimate, Z95};

#[test]
fn with_no_discordant_pair_tangos_interval_has_its_closed_form() {
    let (found, reach) = (tango(0, 0, 50, Z95), Z95 * Z95 / (50.0 + Z95 * Z95));
    assert_eq!(found.value, 0.0);
    assert!((found.low + reach).abs() < 1e-12 && (found.high - reach).abs() < 1e-12, "{found:?}");
}

#[test]
fn tangos_bounds_are_where_a_searched_likelihood_puts_the_score_at_z() {
    for (gained, lost, pairs) in [(1, 7, 21), (40, 3, 100), (12, 12, 30), (250, 190, 5000)] {
        let found = tango(gained, lost, pairs, Z95);
        let (gained, lost, n) = (gained as f64, lost as f64, pairs as f64);
        for bound in [found.low, found.high] {
            let likelihood = |q: &f64| {
                gained * (q + bound).ln() + lost * q.ln() + (n - gained - lost) * (1.0 - 2.0 * q - bound).ln()
            };
            let tried = (1..100_000).map(|q| f64::from(q) / 1e5).filter(|q| likelihood(q).is_finite());
            let q = tried.max_by(|a, b| likelihood(a).total_cmp(&likelihood(b))).unwrap();
            let score = (gained - lost - n * bound) / (n * (2.0 * q + bound * (1.0 - bound))).sqrt();
            assert!((score.abs() - Z95).abs() < 1e-3, "{score} at {bound}");
        }
    }
}

#[test]
fn a_change_that_wins_every_duel_has_an_interval_that_ends_at_one() {
    let found = tango(10, 0, 10, Z95);
    assert!(found.high == 1.0 && (0.4..0.5).contains(&found.low), "{found:?}");
}

#[test]
fn nothing_found_is_called_equal_only_within_the_margin() {
    let verdict = |low, high| Verdict::of(Estimate { value: f64::midpoint(low, high), low, high }, 0.01).word();
    let found = [verdict(-0.005, 0.005), verdict(-0.02, 0.005), verdict(0.005, 0.02), verdict(-0.02, -0.005)];
    assert_eq!(found, ["equal", "unresolved", "better", "worse"]);
}
