//! Two match-ups played on the same dice, compared duel by duel.

use super::learnt::Adjusted;
use super::{Luck, PlayError, Z95, clopper_pearson};
use crate::game::Outcome;
use crate::stats::Estimate;
use serde::{Deserialize, Serialize};

/// How often each winner of the base met each winner of the variant. The last place stands for nobody.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Paired {
    places: usize,
    /// By the base's winner, and then the variant's.
    counts: Vec<u64>,
    /// Where learners play in either. By side, with the luck off: its results in the base, in the variant, and the
    /// difference.
    adjusted: Vec<[Adjusted; 3]>,
    /// The same of [`Self::score_from_both_seats`].
    both_seats: Adjusted,
    /// In the base, and in the variant.
    errors: [PlayError; 2],
}

/// How some duels ended, and each side's luck in each if it was measured.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Endings {
    pub outcomes: Vec<Outcome>,
    /// By duel, and then side.
    pub lucks: Vec<Luck>,
    pub error: PlayError,
}

/// A variant's learners start from its base's, so their errors are alike, and only a part is left in a difference: the
/// first of these for the least change, and the second for one of ten points or more.
const UNSHARED: [f64; 2] = [0.3, 0.8];

/// What an interval for a difference allows us to say.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    Better,
    Worse,
    Equal,
    Unresolved,
}

impl Paired {
    pub fn new(sides: usize) -> Self {
        Self { places: sides + 1, counts: vec![0; (sides + 1).pow(2)], ..Self::default() }
    }

    #[inline]
    pub fn add(&mut self, base: Option<usize>, variant: Option<usize>) {
        let nobody = self.places - 1;
        self.counts[base.unwrap_or(nobody) * self.places + variant.unwrap_or(nobody)] += 1;
    }

    /// The variant's duels, which are the base's from its `first` on.
    pub fn add_all(&mut self, base: &Endings, first: usize, variant: &Endings) {
        let (sides, has_luck) = (self.places - 1, !base.lucks.is_empty() || !variant.lucks.is_empty());
        self.errors = [self.errors[0].max(base.error), self.errors[1].max(variant.error)];
        for (duel, (before, after)) in base.outcomes[first..].iter().zip(&variant.outcomes).enumerate() {
            self.add(before.winner(), after.winner());
            if !has_luck {
                continue;
            }
            let (base, variant) = ((base, first + duel), (variant, duel));
            let luck = |(of, duel): (&Endings, usize), side: usize| {
                of.lucks.get(duel * sides + side).copied().unwrap_or_default()
            };
            self.adjusted.resize(sides, Default::default());
            for (side, sums) in self.adjusted.iter_mut().enumerate() {
                let wins = |outcome: &Outcome| 2 * u8::from(outcome.winner() == Some(side));
                let (before, after) = (luck(base, side).off(wins(before)), luck(variant, side).off(wins(after)));
                sums.iter_mut().zip([before, after, after - before]).for_each(|(sum, result)| sum.add(result));
            }
            let score = |of, outcome: &Outcome, seat| luck(of, seat).off(halves(outcome.winner().unwrap_or(2), seat));
            if sides == 2 {
                self.both_seats.add((score(base, before, 1) + score(variant, after, 0)) / 2);
            }
        }
    }

    pub fn merge(&mut self, other: &Self) {
        self.counts.iter_mut().zip(&other.counts).for_each(|(mine, theirs)| *mine += theirs);
        self.adjusted.resize(self.adjusted.len().max(other.adjusted.len()), Default::default());
        let sums = self.adjusted.as_flattened_mut().iter_mut().zip(other.adjusted.as_flattened());
        sums.chain([(&mut self.both_seats, &other.both_seats)]).for_each(|(mine, theirs)| mine.merge(theirs));
        self.errors = [0, 1].map(|which| self.errors[which].max(other.errors[which]));
    }

    fn count(&self, wanted: impl Fn(usize, usize) -> bool) -> u64 {
        let all = self.counts.iter().enumerate();
        all.filter(|(place, _)| wanted(place / self.places, place % self.places)).map(|(_, count)| count).sum()
    }

    /// A side's win rate in the base (0) or the variant (1).
    fn rate(&self, which: usize, side: usize) -> Estimate {
        match self.adjusted.get(side) {
            Some(sums) => sums[which].mean(self.duels(), Z95).widened(Z95 * self.errors[which].rate).within(0.0, 1.0),
            None => clopper_pearson(self.count(|base, variant| [base, variant][which] == side), self.duels(), Z95),
        }
    }

    pub fn duels(&self) -> u64 {
        self.counts.iter().sum()
    }

    pub fn base(&self, side: usize) -> Estimate {
        self.rate(0, side)
    }

    pub fn variant(&self, side: usize) -> Estimate {
        self.rate(1, side)
    }

    /// The duels that a side wins only in the variant, and only in the base.
    pub fn gained_and_lost(&self, side: usize) -> (u64, u64) {
        let gained = self.count(|base, variant| base != side && variant == side);
        (gained, self.count(|base, variant| base == side && variant != side))
    }

    /// A side's win rate in the variant less that in the base.
    pub fn difference(&self, side: usize, z: f64) -> Estimate {
        let is_same = self.adjusted.get(side).is_none_or(|[_, _, difference]| *difference == Adjusted::default());
        let (found, [base, variant]) = (self.sampled_difference(side, z), self.errors.map(|error| error.rate));
        let unshared = UNSHARED[0] + (UNSHARED[1] - UNSHARED[0]) * (10.0 * found.value.abs()).min(1.0);
        let error = (unshared * (base * base + variant * variant).sqrt()).max((base - variant).abs());
        found.widened(if is_same { 0.0 } else { z * error }).within(-1.0, 1.0)
    }

    /// The same with the dice's error alone.
    pub fn sampled_difference(&self, side: usize, z: f64) -> Estimate {
        let (gained, lost) = self.gained_and_lost(side);
        if let Some([_, _, difference]) = self.adjusted.get(side) {
            return difference.mean(self.duels(), z);
        }
        let (mut found, n) = (tango(gained, lost, self.duels(), z), self.duels() as f64);
        // Near either end it rests on the few pairs that fall short of that end, where a score interval is too narrow.
        let same = (self.duels() - gained - lost) as f64 / n;
        let short = |opposite: u64| least_of_few([(1.0, same), (2.0, opposite as f64 / n)].into_iter(), n, z);
        if found.value > 0.5 {
            found.high = found.high.max(1.0 - short(lost));
        } else if found.value < -0.5 {
            found.low = found.low.min(short(gained) - 1.0);
        }
        found
    }

    /// The score of a player who has the first seat in the variant and the second in the base. No winner counts half.
    pub fn score_from_both_seats(&self, z: f64) -> Estimate {
        if !self.adjusted.is_empty() {
            let error = self.errors[0].rate.midpoint(self.errors[1].rate);
            return self.both_seats.mean(self.duels(), z).widened(z * error).within(0.0, 1.0);
        }
        let n = self.duels() as f64;
        let shares = (0..=4).map(|quarters| {
            let count = self.count(|base, variant| halves(base, 1) + halves(variant, 0) == quarters);
            (f64::from(quarters) / 4.0, count as f64 / n)
        });
        let value: f64 = shares.clone().map(|(score, share)| score * share).sum();
        let variance: f64 = shares.clone().map(|(score, share)| (score - value) * (score - value) * share).sum();
        // Wilson's interval with the scores' own variance, which is his where every score is 0 or 1.
        let shrink = 1.0 + z * z / n;
        let centre = (value + z * z / (2.0 * n)) / shrink;
        let reach = z * (variance / n + z * z / (4.0 * n * n)).sqrt() / shrink;
        let low = (centre - reach).min(least_of_few(shares.clone(), n, z));
        let high = (centre + reach).max(1.0 - least_of_few(shares.map(|(score, share)| (1.0 - score, share)), n, z));
        Estimate { value, low: low.clamp(0.0, value), high: high.clamp(value, 1.0) }
    }
}

/// A seat's score, in halves, in a duel of two with this winner.
fn halves(winner: usize, seat: usize) -> u8 {
    if winner > 1 { 1 } else { 2 * u8::from(winner == seat) }
}

/// The low bound on a mean score that rests on few scoring pairs, where Wilson's is too high: the gamma bound of Fay and
/// Feuer (Statistics in Medicine 16, 1997), by Wilson and Hilferty's cube. With many such pairs it says nothing.
fn least_of_few(shares: impl Iterator<Item = (f64, f64)>, pairs: f64, z: f64) -> f64 {
    let (mean, square) = shares.fold((0.0, 0.0), |sums, (it, share)| (sums.0 + it * share, sums.1 + it * it * share));
    let events = pairs * mean * mean / square;
    if mean == 0.0 || events >= 100.0 {
        return mean;
    }
    let root = (1.0 - 1.0 / (9.0 * events) - z / (3.0 * events.sqrt())).max(0.0);
    mean * root * root * root
}

/// Tango's score interval for a difference of paired shares (Statistics in Medicine 17, 1998).
pub(super) fn tango(gained: u64, lost: u64, pairs: u64, z: f64) -> Estimate {
    let (gained, lost, n) = (gained as f64, lost as f64, pairs as f64);
    let value = (gained - lost) / n;
    let is_plausible = |difference: f64| {
        let linear = (2.0 * n - gained + lost) * difference - gained - lost;
        let root = (linear * linear + 8.0 * n * lost * difference * (1.0 - difference)).max(0.0).sqrt();
        // Twice the likeliest share of losses, were this the true difference.
        let losses = (root - linear) / (2.0 * n);
        n * (value - difference) * (value - difference) <= z * z * (losses + difference * (1.0 - difference))
    };
    let bound = |end: f64| {
        let halve = |(inside, outside): (f64, f64), _| {
            let middle = inside.midpoint(outside);
            if is_plausible(middle) { (middle, outside) } else { (inside, middle) }
        };
        (0..64).fold((value, end), halve).0
    };
    Estimate { value, low: bound(-1.0), high: bound(1.0) }
}

impl Verdict {
    /// A difference that is surely within `margin` either way is too small to matter, even if it is surely not 0.
    pub fn of(difference: Estimate, margin: f64) -> Self {
        match difference {
            Estimate { low, high, .. } if -margin <= low && high <= margin => Self::Equal,
            Estimate { low, .. } if low > 0.0 => Self::Better,
            Estimate { high, .. } if high < 0.0 => Self::Worse,
            _ => Self::Unresolved,
        }
    }

    pub fn word(self) -> &'static str {
        match self {
            Self::Better => "better",
            Self::Worse => "worse",
            Self::Equal => "equal",
            Self::Unresolved => "unresolved",
        }
    }
}
