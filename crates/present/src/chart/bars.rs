//! Charts with a horizontal bar for each row.

use super::font::Face;
use super::frame::{OVERHANG, numbers_across};
use super::palette::{self, FAINT, INK, RULE};
use super::picture::{Align, Picture, SYMBOL};
use super::scale::{Scale, estimate_words, words};
use retort_engine::stats::Estimate;
use retort_findings::{Axis, Bar, Unit};

/// Rows with their names, grid and axis drawn, ready for their bars.
struct Rows {
    scale: Scale,
    middles: Vec<f64>,
    /// Half a bar's thickness.
    half: f64,
}

impl Rows {
    /// `reserved` is kept free on the right.
    fn new(picture: &mut Picture, axis: &Axis, scale: Scale, names: Vec<&String>, reserved: f64) -> Self {
        let (face, line) = (Face::LABEL, Face::LABEL.line_height());
        let names: Vec<String> = names.into_iter().map(|name| picture.spell(name)).collect();
        let widest = face.widest(&names);
        // Long names go above their bars, where they have the whole width.
        let beside = widest <= picture.room() * 0.36;
        let left = picture.left + if beside { widest.ceil() + 10.0 } else { 8.0 };
        let scale = scale.between(left, picture.right - reserved.max(OVERHANG));
        let ticks = scale.ticks_across(axis.unit);
        let half = if names.len() <= 8 { 12.0 } else { 8.0 };
        let pitch = (half * 2.75_f64).round();
        let grid = |picture: &mut Picture, top: f64| {
            for tick in &ticks {
                let x = scale.place(tick.value);
                picture.rule((x, top), (x, picture.y), if tick.value == 0.0 { FAINT } else { RULE });
            }
        };
        picture.y += 4.0;
        let (top, mut middles) = (picture.y, Vec::new());
        for name in &names {
            if beside {
                picture.text(name, (left - 10.0, picture.y + pitch / 2.0), Align::Right, face, INK);
            } else {
                let lines = face.wrap(name, picture.right - left);
                picture.lines(&lines, (left, picture.y + 5.0), Align::Left, face, INK);
                picture.y += 6.0 + line * lines.len() as f64;
            }
            middles.push(picture.y + pitch / 2.0);
            picture.y += pitch;
            if !beside {
                grid(picture, picture.y - pitch);
            }
        }
        if beside {
            grid(picture, top);
        }
        numbers_across(picture, &scale, &ticks);
        picture.footing(&axis.label, scale.ends);
        Self { scale, middles, half }
    }
}

pub fn bars(picture: &mut Picture, axis: &Axis, bars: &[Bar]) {
    let values = bars.iter().flat_map(|bar| [bar.estimate.low, bar.estimate.value, bar.estimate.high]);
    let figures: Vec<String> = bars.iter().map(|bar| estimate_words(bar.estimate, axis.unit)).collect();
    let names = bars.iter().map(|bar| &bar.label).collect();
    let reserved = Face::LABEL.widest(&figures) + 12.0;
    let Rows { scale, middles, half } = Rows::new(picture, axis, Scale::from_zero(values, axis.unit), names, reserved);
    for ((bar, figure), y) in bars.iter().zip(&figures).zip(middles) {
        let Estimate { value, low, high } = bar.estimate;
        if value.is_finite() {
            picture.fill((scale.place(0.0), y - half), (scale.place(value), y + half), palette::series(bar.colour));
        }
        if low < high {
            picture.whisker((scale.place(low), y), (scale.place(high), y), INK);
        }
        picture.text(figure, (scale.place(value.max(high).max(0.0)) + 7.0, y), Align::Left, Face::LABEL, INK);
    }
}

pub fn stacked(picture: &mut Picture, axis: &Axis, parts: &[String], rows: &[(String, Vec<f64>)]) {
    picture.legend(parts.iter(), |picture, nth, at| picture.swatch(nth, at, palette::series(nth)));
    let totals = rows.iter().map(|(_, shares)| shares.iter().filter(|share| **share > 0.0).sum());
    let names = rows.iter().map(|(name, _)| name).collect();
    let Rows { scale, middles, half } = Rows::new(picture, axis, Scale::from_zero(totals, axis.unit), names, 0.0);
    for ((_, shares), y) in rows.iter().zip(middles) {
        let mut total = 0.0;
        for (nth, &share) in shares.iter().enumerate().filter(|(_, share)| **share > 0.0) {
            let (from, to, colour) = (scale.place(total), scale.place(total + share), palette::series(nth));
            total += share;
            // A sliver of paper parts it from the next.
            picture.fill((from, y - half), (if to - from > 3.0 { to - 1.0 } else { to }, y + half), colour);
            let figure = words(share, axis.unit, usize::from(axis.unit != Unit::Share), true);
            let (middle, width) = ((from + to) / 2.0, Face::SMALL.width(&figure));
            if to - from >= SYMBOL + width + 8.0 {
                picture.symbol(nth, (middle - width / 2.0 - 2.0, y), palette::on(colour), colour);
                picture.text(&figure, (middle + SYMBOL / 2.0, y), Align::Centre, Face::SMALL, palette::on(colour));
            } else if to - from >= SYMBOL {
                picture.symbol(nth, (middle - 0.5, y), palette::on(colour), colour);
            }
        }
    }
}
