//! Numbers in words for people.

use crate::stats::Estimate;
use retort_language::english::plural;

/// A share as a percentage, with more decimals than asked for if it would otherwise pass for 0% or 100%.
pub fn percent(share: f64, decimals: usize) -> String {
    let shows = |decimals: &usize| share.min(1.0 - share) * 100.0 > 0.5 / 10_f64.powi(*decimals as i32);
    // Less than one duel in the most that can be played is only the rounding of sums.
    let decimals = (decimals..12).find(shows).unwrap_or(0);
    format!("{:.decimals$}%", share.clamp(0.0, 1.0) * 100.0)
}

/// `part` of `whole` as a percentage, or a dash if there is no whole.
pub fn percent_of(part: u64, whole: u64) -> String {
    if whole == 0 { "-".into() } else { percent(part as f64 / whole as f64, 0) }
}

/// The decimals of a percentage that its interval supports: down to the first digit of its half-width.
pub fn decimals(estimate: Estimate) -> usize {
    let half_width = (estimate.high - estimate.low) * 50.0;
    (0..6).find(|decimals| half_width * 10_f64.powi(*decimals as i32) >= 1.0).unwrap_or(6)
}

/// "14.65%".
pub fn rate(estimate: Estimate) -> String {
    percent(estimate.value, decimals(estimate))
}

/// "14.58% to 14.72%".
pub fn interval(estimate: Estimate) -> String {
    format!("{} to {}", percent(estimate.low, decimals(estimate)), percent(estimate.high, decimals(estimate)))
}

/// A difference of shares in points, to the digits that its interval supports: "+2.31".
pub fn points(estimate: Estimate) -> String {
    signed(estimate.value, decimals(estimate))
}

/// The same, whichever way: "2.31".
pub fn size(estimate: Estimate) -> String {
    points(estimate).trim_start_matches(['+', '-']).into()
}

/// "+2.24 to +2.38".
pub fn points_interval(estimate: Estimate) -> String {
    format!("{} to {}", signed(estimate.low, decimals(estimate)), signed(estimate.high, decimals(estimate)))
}

fn signed(difference: f64, decimals: usize) -> String {
    let decimals = decimals.min(3);
    let digits = format!("{:+.decimals$}", difference * 100.0);
    if digits.contains(|digit| matches!(digit, '1'..='9')) { digits } else { "0".into() }
}

/// A margin or a threshold as it was given: "0.5 points".
pub fn margin(share: f64) -> String {
    let points = (share * 1e11).round() / 1e9;
    format!("{points} point{}", if points == 1.0 { "" } else { "s" })
}

/// "1,000,000".
pub fn count(count: u64) -> String {
    thousands::Separable::separate_with_commas(&count)
}

/// "1 duel", "1,000 duels".
pub fn counted(number: u64, thing: &str) -> String {
    format!("{} {}", count(number), if number == 1 { thing.into() } else { plural(thing) })
}

/// To so many decimals at most: "2.19", "100".
pub fn rounded(number: f64, decimals: i32) -> String {
    let scale = 10_f64.powi(decimals);
    ((number * scale).round() / scale + 0.0).to_string()
}

/// A mean of things: "8.4 exchanges", "1 step".
pub fn mean(number: f64, decimals: i32, thing: &str) -> String {
    let digits = rounded(number, decimals);
    format!("{digits} {}", if digits == "1" { thing.into() } else { plural(thing) })
}
