//! Charts with a horizontal bar for each row.

use super::font::Face;
use super::frame::{Frame, Vertical, frame};
use super::page::{Drawn, Page, SYMBOL};
use super::palette::{self, INK};
use super::scale::{Scale, estimate_words, words};
use plotters::prelude::{Color, PathElement, RGBColor, Rectangle};
use plotters::style::text_anchor::HPos;
use retort_engine::stats::Estimate;
use retort_findings::{Axis, Bar, Unit};

/// Half a bar's thickness, and half a whisker's cap, in rows.
const HALF_BAR: f64 = 0.36;
const HALF_CAP: f64 = 0.14;

fn rows(page: &mut Page, axis: &Axis, values: &[f64], names: &[&String], reserved: i32) -> Drawn<Frame> {
    let up = Vertical::rows(page, names, 1, if names.len() <= 8 { 50.0 } else { 33.0 });
    frame(page, axis, Scale::from_zero(values, axis.unit), up, reserved)
}

fn bar(from: f64, to: f64, row: f64, colour: RGBColor) -> Rectangle<(f64, f64)> {
    Rectangle::new([(from, row - HALF_BAR), (to, row + HALF_BAR)], colour.filled())
}

pub fn bars(page: &mut Page, axis: &Axis, bars: &[Bar]) -> Drawn {
    let values = Vec::from_iter(bars.iter().flat_map(|it| [it.estimate.low, it.estimate.value, it.estimate.high]));
    let figures = Vec::from_iter(bars.iter().map(|bar| estimate_words(bar.estimate, axis.unit)));
    let names = Vec::from_iter(bars.iter().map(|bar| &bar.label));
    let frame = rows(page, axis, &values, &names, Face::LABEL.widest(&figures) + 12)?;
    for ((it, figure), row) in bars.iter().zip(&figures).zip((0..).map(f64::from)) {
        let Estimate { value, low, high } = it.estimate;
        if value.is_finite() {
            frame.plotting_area().draw(&bar(0.0, value, row, palette::series(it.colour)))?;
        }
        if low < high {
            let [from, to] =
                [low, high].map(|end| [(end, row), (end, row - HALF_CAP), (end, row + HALF_CAP), (end, row)]);
            frame.plotting_area().draw(&PathElement::new([from, to].concat(), INK))?;
        }
        let (x, y) = frame.backend_coord(&(value.max(high).max(0.0).min(frame.x_range().end), row));
        page.area.draw_text(figure, &Face::LABEL.style(INK, HPos::Left), (x + 10, y))?;
    }
    Ok(())
}

pub fn stacked(page: &mut Page, axis: &Axis, parts: &[String], all: &[(String, Vec<f64>)]) -> Drawn {
    page.legend(&Vec::from_iter(parts), &|page, nth, at| page.swatch(nth, at, palette::series(nth)))?;
    let totals = Vec::from_iter(all.iter().map(|(_, shares)| shares.iter().filter(|share| **share > 0.0).sum()));
    let frame = rows(page, axis, &totals, &Vec::from_iter(all.iter().map(|(name, _)| name)), 0)?;
    for ((_, shares), row) in all.iter().zip((0..).map(f64::from)) {
        let mut total = 0.0;
        for (nth, &share) in shares.iter().enumerate().filter(|(_, share)| **share > 0.0) {
            let (colour, [(from, y), (to, _)]) =
                (palette::series(nth), [total, total + share].map(|end| frame.backend_coord(&(end, row))));
            let gap = u32::from(to - from > 4);
            frame.plotting_area().draw(bar(total, total + share, row, colour).set_margin(0, 0, 0, gap))?;
            total += share;
            let figure = words(share, axis.unit, usize::from(axis.unit != Unit::Share), true);
            let width = Some(Face::SMALL.width(&figure)).filter(|width| SYMBOL + width + 12 <= to - from);
            let start = (from + to - width.unwrap_or(0)) / 2;
            if to - from >= SYMBOL {
                page.symbol(nth, (start, y), palette::on(colour), colour)?;
            }
            if width.is_some() {
                page.area.draw_text(&figure, &Face::SMALL.style(palette::on(colour), HPos::Left), (start + 11, y))?;
            }
        }
    }
    Ok(())
}
