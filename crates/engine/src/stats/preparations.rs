//! Which preparation of a learnt policy plays which duels, and what their differences add to an interval.

use super::Estimate;
use crate::game::PREPARATIONS;
use std::ops::Range;

/// The preparations take turns, in stripes that double in length as a run goes on. So a short run has them all, and a
/// long one plays in long blocks.
const STRIPES: Range<u64> = 32..1 << 14;

/// The preparation that plays a duel, out of [`PREPARATIONS`], and the first duel after its stripe.
pub fn stripe_of(duel: u64) -> (usize, u64) {
    let length = (1 << (duel / PREPARATIONS as u64).max(1).ilog2()).clamp(STRIPES.start, STRIPES.end);
    ((duel / length) as usize % PREPARATIONS, (duel / length + 1) * length)
}

/// Some duels, cut into the stripes of `count` preparations.
pub fn stripes(mut duels: Range<u64>, count: usize) -> impl Iterator<Item = (usize, Range<u64>)> {
    std::iter::from_fn(move || {
        let (preparation, end) = if count > 1 { stripe_of(duels.start) } else { (0, duels.end) };
        let stripe = duels.start..end.min(duels.end);
        duels.start = stripe.end;
        (!stripe.is_empty()).then_some((preparation % count, stripe))
    })
}

/// Now and then a preparation is poor, and most runs of eight miss how far it pulls a win rate. So their spread is trusted
/// no more than that of four. In a paired difference it pulls either way, and all eight count.
const SKEWED_FREEDOM: f64 = 3.0;

pub(super) fn widen_difference(
    found: Estimate,
    z: f64,
    variance: f64,
    parts: impl Iterator<Item = (u64, f64)>,
) -> Estimate {
    widen(found, z, variance, f64::INFINITY, parts).within(-1.0, 1.0)
}

pub(super) fn widen_score(found: Estimate, z: f64, variance: f64, parts: impl Iterator<Item = (u64, f64)>) -> Estimate {
    widen(found, z, variance, SKEWED_FREEDOM, parts).within(0.0, 1.0)
}

pub(super) fn widen_rate(found: Estimate, z: f64, parts: impl Iterator<Item = (u64, f64)>) -> Estimate {
    widen_score(found, z, found.value * (1.0 - found.value), parts)
}

/// Widens the interval of a mean by what its preparations differ beyond the luck of the dice. `parts` has each one's
/// count of duels and sum; `variance` is that of one duel's value.
fn widen(
    found: Estimate,
    z: f64,
    variance: f64,
    most_freedom: f64,
    parts: impl Iterator<Item = (u64, f64)>,
) -> Estimate {
    let (mut count, mut duels, mut squares) = (0.0, 0.0, 0.0);
    for (played, sum) in parts.filter(|(played, _)| *played > 0) {
        let off = sum - played as f64 * found.value;
        (count, duels, squares) = (count + 1.0, duels + played as f64, squares + off * off);
    }
    let beyond = count / (count - 1.0) * squares / (duels * duels) - variance / duels;
    if count < 2.0 || beyond <= 0.0 {
        return found;
    }
    let t = student(z, most_freedom.min(count - 1.0));
    let reach = |bound: f64| ((found.value - bound) * (found.value - bound) + t * t * beyond).sqrt();
    Estimate { value: found.value, low: found.value - reach(found.low), high: found.value + reach(found.high) }
}

impl Estimate {
    pub(super) fn within(self, least: f64, most: f64) -> Self {
        Self { low: self.low.max(least), high: self.high.min(most), ..self }
    }
}

/// The point of Student's t that has the tail of the normal's `z` (Wallace, Annals of Mathematical Statistics 30, 1959).
fn student(z: f64, freedom: f64) -> f64 {
    let shrunk = z * (8.0 * freedom + 3.0) / (8.0 * freedom + 1.0);
    // By squaring, so that it does not depend on a machine's last bit of `exp`.
    let grown = (0..24).fold(1.0 + shrunk * shrunk / freedom / f64::from(1 << 24), |power, _| power * power);
    (freedom * (grown - 1.0)).sqrt()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn students_points_are_near_the_tables() {
        for (z, freedom, table) in [(1.96, 3.0, 3.182), (1.96, 7.0, 2.365), (2.576, 7.0, 3.499), (3.291, 7.0, 5.408)] {
            assert!((student(z, freedom) / table - 1.0).abs() < 0.04, "{} for {table}", student(z, freedom));
        }
    }

    #[test]
    fn no_preparation_plays_more_than_twice_anothers_share() {
        for duels in [256, 1_000, 4_097, 20_000, 1_000_000] {
            let mut shares = [0; PREPARATIONS];
            stripes(0..duels, PREPARATIONS).for_each(|(which, stripe)| shares[which] += stripe.end - stripe.start);
            assert_eq!(shares.iter().sum::<u64>(), duels);
            assert!(*shares.iter().max().unwrap() <= 2 * shares.iter().min().unwrap(), "{shares:?}");
        }
    }

    #[test]
    fn where_the_dice_count_for_nothing_it_is_students_interval_of_the_preparations_means() {
        let parts = [40.0, 60.0].repeat(4).into_iter().map(|sum| (100, sum));
        let score = widen_score(Estimate::exact(0.5), 1.96, 0.0, parts.clone());
        assert!((score.high - 0.5 - 3.182 * 0.1 / 7_f64.sqrt()).abs() < 0.004, "{score:?}");
        let found = widen_difference(Estimate::exact(0.5), 1.96, 0.0, parts);
        assert!((found.high - 0.5 - 2.365 * 0.1 / 7_f64.sqrt()).abs() < 0.002, "{found:?}");
    }
}
