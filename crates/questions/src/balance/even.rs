//! Finding how much to change one of a side's numbers for an even match.

use super::baseline::{Play, Variant};
use super::faults::Imbalance;
use retort_language::Result;
use retort_play::levers::Lever;

/// About what a point of bonus does to the log of a side's odds, for the first guess.
const USUAL_SLOPE: f64 = 0.6;
/// The search stops this near to even, in the log of the odds: about 3 points.
const NEAR: f64 = 0.12;
/// It is not worth a further variant once every play is within this part of what is allowed.
const GOOD_ENOUGH: f64 = 0.6;
/// Below this lead, hardly a duel is won.
const HOPELESS: f64 = -7.0;
const MOST_TRIES: usize = 24;

/// One side's number, and the play that must come out even.
pub(super) struct Search<'a> {
    pub from: &'a Variant<'a>,
    pub side: usize,
    pub lever: &'a Lever,
    pub play: Play,
    /// Makes any other play as even as that leaves room for.
    pub minds_others: bool,
}

impl Search<'_> {
    fn plays(&self) -> impl Iterator<Item = Play> {
        self.from.baseline.plays().filter(|play| self.minds_others || *play == self.play)
    }

    /// The best change, which may be 0, and may not be enough.
    pub fn best(&self) -> Result<i64> {
        let mut best = self.nearest_even()?;
        let mut cost = self.cost(best, f64::INFINITY)?;
        for way in [1, -1] {
            for _ in 0..MOST_TRIES {
                if cost <= GOOD_ENOUGH || !self.may_help(best, way)? {
                    break;
                }
                let next = self.cost(best + way, cost)?;
                if next >= cost {
                    break;
                }
                (best, cost) = (best + way, next);
            }
        }
        Ok(best)
    }

    fn changed(&self, by: i64) -> Variant<'_> {
        self.from.with((by != 0).then(|| self.lever.by(by)))
    }

    fn sides(&self) -> usize {
        self.from.baseline.outline.sides.len()
    }

    /// The log of the side's odds, less that of even ones. There is none if the change is not allowed, or nobody wins.
    fn lead(&self, by: i64, play: Play) -> Result<Option<f64>> {
        let variant = self.changed(by);
        let Some(tally) = variant.matchup().map(|_| variant.tally(play)).transpose()? else { return Ok(None) };
        let all = Imbalance::decided(&tally, self.sides()) as f64;
        let wins = (tally.win_rate(self.side).value * tally.duels() as f64).min(all);
        let rivals = (self.sides().max(2) - 1) as f64;
        Ok((all > 0.0).then(|| (rivals * (wins + 0.5) / (all - wins + 0.5)).ln()))
    }

    /// Doubles the change until it passes even, and then closes in from both ends.
    fn nearest_even(&self) -> Result<i64> {
        let Some(start) = self.lead(0, self.play)? else { return Ok(0) };
        let way = if start < 0.0 { 1 } else { -1 };
        let (mut short, mut past) = ((0, -start.abs()), None);
        let mut next = (start.abs() / USUAL_SLOPE).round().max(1.0) as i64;
        for _ in 0..MOST_TRIES {
            match self.lead(way * next, self.play)?.map(|lead| lead * way as f64) {
                Some(lead) if lead.abs() <= NEAR => return Ok(way * next),
                // It wins some, and on the same dice no more than before: the number has done all that it can.
                Some(lead) if past.is_none() && lead == short.1 && lead > HOPELESS && short.0 > 0 => break,
                Some(lead) if lead < 0.0 => short = (next, lead),
                lead => past = Some((next, lead)),
            }
            next = match past {
                None => 2 * short.0,
                Some((end, _)) if end - short.0 <= 1 => break,
                Some((end, lead)) => {
                    let along = lead.map_or(0.5, |lead| short.1 / (short.1 - lead));
                    (short.0 + ((end - short.0) as f64 * along).round() as i64).clamp(short.0 + 1, end - 1)
                }
            };
        }
        Ok(way * past.filter(|(_, lead)| lead.is_some_and(|lead| lead < -short.1)).map_or(short.0, |(end, _)| end))
    }

    /// Of two sides, a change can only help if it is the way that some play leans from.
    fn may_help(&self, from: i64, way: i64) -> Result<bool> {
        let leads = self.plays().map(|play| self.lead(from, play)).collect::<Result<Vec<_>>>()?;
        Ok(self.sides() > 2 || leads.into_iter().flatten().any(|lead| lead * (way as f64) < 0.0))
    }

    /// The worst play's imbalance, and far more if the one that must be even is not. It is left unfinished past `to_beat`.
    fn cost(&self, by: i64, to_beat: f64) -> Result<f64> {
        if self.lead(by, self.play)?.is_none() {
            return Ok(f64::INFINITY);
        }
        let size = |play| self.changed(by).tally(play).map(|tally| Imbalance::of(&tally, self.sides()).size());
        let own = size(self.play)?;
        let mut cost = if own < 0.95 { own } else { 100.0 * own };
        for play in self.plays() {
            if cost < to_beat.min(95.0) {
                cost = cost.max(size(play)?);
            }
        }
        Ok(cost)
    }
}
