//! How often each kind of interval holds the truth where events are rare, summed exactly over the binomial.

use crate::stats::{Estimate, Histogram, Paired, Z95, clopper_pearson};

const DUELS: u64 = 1_000;

/// The least and the mean coverage, as the events expected run from 0.05 to 20. `found` is the interval for so many
/// events, and `truth` the value for an event's chance.
fn coverage(found: impl Fn(u64) -> Estimate, truth: impl Fn(f64) -> f64) -> (f64, f64) {
    let (intervals, n) = (Vec::from_iter((0..80).map(found)), DUELS as f64);
    let held = (1..=400).map(|step| {
        let chance = f64::from(step) * 0.05 / n;
        let (mut likelihood, mut held) = ((1.0 - chance).powf(n), 0.0);
        for (events, interval) in (0..).map(f64::from).zip(&intervals) {
            held += if (interval.low..=interval.high).contains(&truth(chance)) { likelihood } else { 0.0 };
            likelihood *= (n - events) / (events + 1.0) * chance / (1.0 - chance);
        }
        held
    });
    let (least, sum) = held.fold((1.0_f64, 0.0), |(least, sum), held| (least.min(held), sum + held));
    println!("least {least:.3}, mean {:.3}", sum / 400.0);
    (least, sum / 400.0)
}

/// The winners of the base and the variant are `rare` so many times, and else `usual`.
fn paired(events: u64, rare: [Option<usize>; 2], usual: [usize; 2]) -> Paired {
    let mut paired = Paired::new(2);
    (0..DUELS).map(|duel| if duel < events { rare } else { usual.map(Some) }).for_each(|[a, b]| paired.add(a, b));
    paired
}

#[test]
fn a_tournament_score_near_nothing_all_or_a_half() {
    // The player has the second seat in the base, and the first in the variant.
    let cases = [
        ([Some(1), Some(1)], [0, 1], 0.0, 0.5),
        ([Some(1), Some(0)], [0, 1], 0.0, 1.0),
        ([None, Some(1)], [0, 1], 0.0, 0.25),
        ([Some(0), Some(0)], [1, 0], 1.0, -0.5),
        ([Some(1), Some(0)], [0, 0], 0.5, 0.5),
    ];
    for (rare, usual, from, step) in cases {
        let score = |events| paired(events, rare, usual).score_from_both_seats(Z95);
        let (least, mean) = coverage(score, |chance| from + step * chance);
        assert!(least >= 0.92 && mean >= 0.95, "{rare:?} among {usual:?}");
    }
}

#[test]
fn a_difference_near_none_or_all() {
    let (least, mean) =
        coverage(|events| paired(events, [Some(1), Some(0)], [1, 1]).difference(0, Z95), |chance| chance);
    assert!(least >= 0.92 && mean >= 0.95);
    let nearly_all = |events| paired(events, [Some(1), Some(1)], [1, 0]).difference(0, Z95);
    let (least, mean) = coverage(nearly_all, |chance| 1.0 - chance);
    assert!(least >= 0.95 && mean >= 0.95);
}

#[test]
fn a_rate_near_nothing() {
    assert!(coverage(|events| clopper_pearson(events, DUELS, Z95), |chance| chance).0 >= 0.95);
}

/// Coverage is least just outside some interval's bound, so those are all the rates that need trying.
#[test]
fn a_rate_is_held_as_often_as_promised_at_every_true_value() {
    for (z, promised) in [(Z95, 0.95), (2.575_829_3, 0.99), (3.890_591_9, 0.9999)] {
        for trials in (1..=60).chain([100, 250, 1_000]) {
            let intervals = Vec::from_iter((0..=trials).map(|hits| clopper_pearson(hits, trials, z)));
            let rates = intervals.iter().flat_map(|it| [it.low * (1.0 - 1e-9), it.high + (1.0 - it.high) * 1e-9]);
            for rate in rates.filter(|rate| 0.0 < *rate && *rate < 1.0) {
                let (n, odds) = (trials as f64, rate / (1.0 - rate));
                let (mut logarithm, mut held) = (n * (-rate).ln_1p(), 0.0);
                for (hits, interval) in (0..).map(f64::from).zip(&intervals) {
                    held += if (interval.low..=interval.high).contains(&rate) { logarithm.exp() } else { 0.0 };
                    logarithm += ((n - hits) / (hits + 1.0) * odds).ln();
                }
                assert!(held >= promised, "{held} at {rate} of {trials}");
            }
        }
    }
}

#[test]
fn a_mean_length_that_is_nearly_always_the_same() {
    let mean_of = |events| Histogram::from_iter([(2, DUELS - events), (3, events)]).mean_with_interval();
    let (least, mean) = coverage(mean_of, |chance| 2.0 + chance);
    assert!(least >= 0.95 && mean >= 0.95);
}
