//! Values to places, and to words.

use crate::text::decimal;
use plotters::coord::ranged1d::{KeyPointHint, NoDefaultFormatting, Ranged, ValueFormatter};
use plotters::coord::types::{RangedCoordf64, RangedCoordi64};
use retort_engine::stats::Estimate;
use retort_findings::Unit;
use std::ops::Range;

/// The values that an axis covers, and those that it marks.
#[derive(Clone)]
pub struct Scale {
    pub low: f64,
    pub high: f64,
    pub unit: Unit,
    pub ticks: Vec<f64>,
}

/// The least and the greatest of the finite values; zeros if there is none.
pub fn extent(values: &[f64]) -> (f64, f64) {
    let finite = values.iter().filter(|value| value.is_finite()).map(|value| (*value, *value));
    finite.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or((0.0, 0.0))
}

impl Scale {
    /// Just covers `values`, or gives them some room if they are all alike.
    pub fn around(values: &[f64], unit: Unit) -> Self {
        let (low, high) = extent(values);
        let (low, high) = match unit {
            _ if high - low > 1e-9 * high.abs().max(1.0) => (low, high),
            Unit::Share => (low.min(0.0), high.max(1.0)),
            Unit::Points => (low - 0.01, high + 0.01),
            _ if low == 0.0 => (0.0, 1.0),
            _ => (low - (low.abs() / 100.0).max(1.0), high + (high.abs() / 100.0).max(1.0)),
        };
        Self { low, high, unit, ticks: Vec::new() }
    }

    /// Holds zero, and ends on round values.
    pub fn from_zero(values: &[f64], unit: Unit) -> Self {
        let mut scale = Self::around(&[values, &[0.0]].concat(), unit);
        if let [first, second, ..] = scale.round_values(11)[..] {
            let step = second - first;
            scale.low = (scale.low / step + 1e-6).floor() * step;
            scale.high = (scale.high / step - 1e-6).ceil() * step;
        }
        if unit == Unit::Share && scale.high > 0.7 {
            scale.high = scale.high.max(1.0);
        }
        scale
    }

    /// Whole places, each with half a slot on either side.
    pub fn slots((first, last): (f64, f64)) -> Self {
        Self::around(&[first - 0.5, last + 0.5], Unit::Whole)
    }

    /// At most `gaps` gaps apart. They are found among whole numbers, so that none is lost to rounding.
    pub fn round_values(&self, gaps: usize) -> Vec<f64> {
        let mut grain = 1.0;
        while (self.high - self.low) / grain > 1e4 {
            grain *= 10.0;
        }
        while (self.high - self.low) / grain < 1e2 && self.unit != Unit::Whole {
            grain /= 10.0;
        }
        let grains = (self.low / grain - 1e-6).ceil() as i64..(self.high / grain + 1e-6).floor() as i64;
        RangedCoordi64::from(grains).key_points(gaps + 1).into_iter().map(|grains| grains as f64 * grain).collect()
    }

    pub fn labels(&self, values: &[f64]) -> Vec<String> {
        values.iter().map(|value| self.format_ext(value)).collect()
    }
}

impl Ranged for Scale {
    type FormatOption = NoDefaultFormatting;
    type ValueType = f64;

    fn map(&self, value: &f64, pixels: (i32, i32)) -> i32 {
        RangedCoordf64::from(self.range()).map(value, pixels)
    }

    fn key_points<Hint: KeyPointHint>(&self, hint: Hint) -> Vec<f64> {
        if hint.weight().allow_light_points() { Vec::new() } else { self.ticks.clone() }
    }

    fn range(&self) -> Range<f64> {
        self.low..self.high
    }
}

impl ValueFormatter<f64> for Scale {
    fn format_ext(&self, value: &f64) -> String {
        words(*value, self.unit, 9, true)
    }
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
