//! Values to places, and to words.

use super::font::Face;
use super::picture::Picture;
use crate::text::decimal;
use retort_engine::stats::Estimate;
use retort_findings::{Axis, Unit};

/// The values that an axis covers, and the pixels that its ends are at.
#[derive(Clone, Copy)]
pub struct Scale {
    pub low: f64,
    pub high: f64,
    pub ends: (f64, f64),
}

pub struct Tick {
    pub value: f64,
    pub text: String,
}

/// The least and the greatest of the finite values; zeros if there is none.
pub fn extent(values: impl IntoIterator<Item = f64>) -> (f64, f64) {
    let finite = values.into_iter().filter(|value| value.is_finite()).map(|value| (value, value));
    finite.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or((0.0, 0.0))
}

impl Scale {
    /// Just covers `values`, or gives them some room if they are all alike.
    pub fn around(values: impl IntoIterator<Item = f64>, unit: Unit) -> Self {
        let (low, high) = extent(values);
        let (low, high) = match unit {
            _ if high - low > 1e-9 * high.abs().max(1.0) => (low, high),
            Unit::Share => (low.min(0.0), high.max(1.0)),
            Unit::Points => (low - 0.01, high + 0.01),
            _ if low == 0.0 => (0.0, 1.0),
            _ => (low - (low.abs() / 100.0).max(1.0), high + (high.abs() / 100.0).max(1.0)),
        };
        Self { low, high, ends: (0.0, 1.0) }
    }

    /// Holds zero, and ends on round values.
    pub fn from_zero(values: impl IntoIterator<Item = f64>, unit: Unit) -> Self {
        let mut scale = Self::around(values.into_iter().chain([0.0]), unit);
        if let [first, second, ..] = &scale.ticks(unit, 11)[..] {
            let step = second.value - first.value;
            scale.low = (scale.low / step + 1e-6).floor() * step;
            scale.high = (scale.high / step - 1e-6).ceil() * step;
        }
        if unit == Unit::Share && scale.high > 0.7 {
            scale.high = scale.high.max(1.0);
        }
        scale
    }

    pub fn between(self, from: f64, to: f64) -> Self {
        Self { ends: (from, to), ..self }
    }

    pub fn place(&self, value: f64) -> f64 {
        let along = ((value - self.low) / (self.high - self.low)).clamp(0.0, 1.0);
        self.ends.0 + along * (self.ends.1 - self.ends.0)
    }

    /// The pixels from one whole value to the next.
    pub fn slot(&self) -> f64 {
        (self.ends.1 - self.ends.0).abs() / (self.high - self.low)
    }

    /// Round values, at most `most` gaps apart. They are found among whole numbers, so that none is lost to rounding.
    pub fn ticks(&self, unit: Unit, most: usize) -> Vec<Tick> {
        let mut grain = 1.0;
        while (self.high - self.low) / grain > 1e4 {
            grain *= 10.0;
        }
        while (self.high - self.low) / grain < 1e2 && unit != Unit::Whole {
            grain /= 10.0;
        }
        let (first, last) = ((self.low / grain - 1e-6).ceil() as i64, (self.high / grain + 1e-6).floor() as i64);
        let step = every((last - first) as f64, most.max(2) as f64) as i64;
        let tick = |value: f64| Tick { value, text: words(value, unit, 9, true) };
        let round = (first + (-first).rem_euclid(step)..=last).step_by(step as usize);
        round.map(|grains| tick(grains as f64 * grain)).collect()
    }

    /// As many ticks as can be written side by side.
    pub fn ticks_across(&self, unit: Unit) -> Vec<Tick> {
        let apart = |ticks: &Vec<Tick>| {
            let needed = Face::SMALL.widest(ticks.iter().map(|tick| &tick.text)) + 14.0;
            ticks.windows(2).all(|pair| self.place(pair[1].value) - self.place(pair[0].value) >= needed)
        };
        let fewest = || self.ticks(unit, 2).into_iter().take(1).collect();
        (2..=12).rev().map(|most| self.ticks(unit, most)).find(apart).unwrap_or_else(fewest)
    }
}

/// Of labels that each need `needed` pixels and are `slot` apart, one in how many can be written: a round number.
pub fn every(needed: f64, slot: f64) -> usize {
    let mut round = (0..9).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_usize.pow(power)));
    round.find(|&step| step as f64 * slot >= needed).unwrap_or(1)
}

/// An axis's own names, or else the numbers from 0, for `count` places.
pub fn names(picture: &Picture, axis: &Axis, count: usize) -> Vec<String> {
    (0..count).map(|at| axis.names.get(at).map_or_else(|| at.to_string(), |name| picture.spell(name))).collect()
}

/// A value with the digits that its interval supports.
pub fn estimate_words(Estimate { value, low, high }: Estimate, unit: Unit) -> String {
    let places = match unit {
        Unit::Share | Unit::Points if high > low && high - low < 0.001 => 2,
        Unit::Share | Unit::Points if high - low > 0.1 => 0,
        Unit::Share | Unit::Points => 1,
        _ if value.abs() >= 100.0 => 0,
        _ if value.abs() >= 10.0 => 1,
        _ if value.abs() >= 0.1 || value == 0.0 => 2,
        _ => 4,
    };
    words(value, unit, places, unit == Unit::Whole)
}

/// `value` to so many decimal places, or to more if a share would otherwise pass for none or all.
pub fn words(value: f64, unit: Unit, places: usize, drop_zeros: bool) -> String {
    if !value.is_finite() {
        return "–".into();
    }
    let shown = if matches!(unit, Unit::Share | Unit::Points) { value * 100.0 } else { value };
    let rounded = |places: usize| format!("{shown:.places$}").parse().unwrap_or(shown) + 0.0;
    // A sum of shares may miss 1 by its last bits.
    let misleads = |places: &usize| {
        unit == Unit::Share && [0.0, 100.0].iter().any(|&end| rounded(*places) == end && (shown - end).abs() > 1e-11)
    };
    let Some(places) = (places..=places.max(3)).find(|places| !misleads(places)) else {
        return if value < 0.5 { "<0.001%" } else { ">99.999%" }.into();
    };
    let number = rounded(places);
    let exact = unit == Unit::Share && (number == 0.0 || number == 100.0);
    let digits = if drop_zeros || exact { decimal(number) } else { format!("{number:.places$}") }.replace('-', "−");
    match unit {
        Unit::Share => digits + "%",
        Unit::Points if number > 0.0 => format!("+{digits}"),
        _ => digits,
    }
}
