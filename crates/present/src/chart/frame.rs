//! A plot's place on the page, with its axes, grid and labels.

use super::font::Face;
use super::page::{Drawn, Page};
use super::palette::{FAINT, INK, RULE};
use super::recorder::Recorder;
use super::scale::Scale;
use plotters::prelude::{Cartesian2d, ChartBuilder, ChartContext, FontTransform, PathElement};
use plotters::style::text_anchor::HPos;
use retort_findings::Axis;

pub type Frame = ChartContext<'static, Recorder, Cartesian2d<Scale, Scale>>;

/// Between a plot and its labels.
const GAP: i32 = 12;
/// The least room at each end of the x axis, for half of a label.
const OVERHANG: i32 = 30;

/// The longest that an upright name runs.
const UPRIGHT: i32 = 300;

/// The y axis, with the room that it takes.
pub struct Vertical {
    scale: Scale,
    width: i32,
    pub height: i32,
    /// Rows by their places from the top, each with the lines of its name.
    rows: Vec<(usize, Vec<String>)>,
}

impl Vertical {
    pub fn numbers(page: &Page, scale: Scale) -> Self {
        let ticks = scale.round_values(7);
        let width = Face::SMALL.widest(&scale.labels(&ticks)) + GAP;
        let height = (f64::from(page.room()) * 0.4).clamp(315.0, 420.0) * page.stretch;
        Self { scale: Scale { ticks, ..scale }, width, height: height as i32, rows: Vec::new() }
    }

    /// Rows at 0, 1, 2 and so on, of which one in `step` is named. They are `pitch` apart, or more if their names need it.
    pub fn rows(page: &Page, names: &[&String], step: usize, pitch: f64) -> Self {
        let wrapped = |name| Face::SMALL.wrap(&(page.spell)(name), page.room() * 2 / 5);
        let rows = Vec::from_iter(names.iter().map(|name| wrapped(name)).enumerate().step_by(step));
        let width = rows.iter().map(|(_, lines)| Face::SMALL.widest(lines)).max().unwrap_or(0) + GAP;
        let depth = rows.iter().map(|(_, lines)| lines.len() as i32).max().unwrap_or(0) * Face::SMALL.line_height();
        let (count, pitch) = (names.len() as f64, pitch.max(f64::from(depth + 2) / step as f64));
        let scale = Scale { low: count - 0.5, high: -0.5, ..Scale::slots((0.0, 0.0)) };
        Self { scale, width, height: (count * pitch).ceil() as i32, rows }
    }
}

/// The pixels from one whole x to the next.
pub fn slot(frame: &Frame) -> f64 {
    f64::from(frame.plotting_area().dim_in_pixel().0) / (frame.x_range().end - frame.x_range().start)
}

/// Of labels that each need `needed` pixels and are `slot` apart, one in how many can be written: a round number.
pub fn every(needed: i32, slot: f64) -> usize {
    let mut round = (0..9).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_usize.pow(power)));
    round.find(|&step| step as f64 * slot >= f64::from(needed)).unwrap_or(1)
}

/// Draws all that goes round a plot, keeping `reserved` free on its right, and moves the page on past it.
pub fn frame(page: &mut Page, x: &Axis, mut across: Scale, up: Vertical, reserved: i32) -> Drawn<Frame> {
    let widest = Face::SMALL.widest(&across.labels(&across.round_values(12)));
    let [left, right] = [up.width, reserved].map(|room| room.max(OVERHANG).max(widest / 2));
    let width = page.room() - left - right;
    if x.names.is_empty() {
        let pixels = f64::from(width) / (across.high - across.low);
        let are_apart =
            |ticks: &Vec<f64>| ticks.windows(2).all(|it| (it[1] - it[0]) * pixels >= f64::from(widest + 21));
        across.ticks = (1..=12).rev().map(|gaps| across.round_values(gaps)).find(are_apart).unwrap_or_default();
    }
    // The line at zero runs along the rows, or else across the numbers.
    let (has_rows, (low, high)) = (!up.rows.is_empty(), (up.scale.low, up.scale.high));
    let zero = if has_rows { [(0.0, low), (0.0, high)] } else { [(across.low, 0.0), (across.high, 0.0)] };
    let has_zero = if has_rows { x.names.is_empty() } else { (low..=high).contains(&0.0) };

    page.y += GAP;
    let area = page.area.clone().shrink((page.left, page.y), (left + width, up.height + 1));
    let mut builder = ChartBuilder::on(&area);
    let mut frame = builder.y_label_area_size(left).x_label_area_size(1).build_cartesian_2d(across, up.scale)?;
    let mut mesh = frame.configure_mesh();
    mesh.bold_line_style(RULE).axis_style(RULE).set_all_tick_mark_size(GAP / 2);
    _ = if has_rows { mesh.disable_y_axis() } else { mesh.disable_x_mesh() };
    mesh.label_style(Face::SMALL.style(FAINT, HPos::Center)).draw()?;
    frame.draw_series(has_zero.then(|| PathElement::new(zero, FAINT)))?;
    for (row, lines) in &up.rows {
        let top = frame.backend_coord(&(0.0, *row as f64)).1 - lines.len() as i32 * Face::SMALL.line_height() / 2;
        page.lines(lines, (page.left + left - GAP, top), &Face::SMALL.style(INK, HPos::Right))?;
    }

    page.y += up.height + GAP;
    page.y += names_across(page, &frame, x)?.max(Face::SMALL.line_height()) + 6;
    let label = Face::LABEL.wrap(&(page.spell)(&x.label), width + 2 * OVERHANG);
    page.y += page.lines(&label, (page.left + left + width / 2, page.y), &Face::LABEL.style(FAINT, HPos::Center))? + 9;
    Ok(frame)
}

/// Names at 0, 1, 2 and so on: level if they fit, and else upright. Of short numbers, only some may be written. Gives
/// their height.
fn names_across(page: &Page, frame: &Frame, x: &Axis) -> Drawn<i32> {
    let (face, slot) = (Face::SMALL, slot(frame));
    let names = Vec::from_iter(x.names.iter().map(|name| (page.spell)(name)));
    let is_number = |name: &String| name.trim_end_matches(['%', '+']).parse::<f64>().is_ok();
    let may_skip = names.iter().all(is_number) && face.widest(&names) <= 2 * OVERHANG;
    let step = if may_skip { every(face.widest(&names) + 9, slot) } else { 1 };
    let room = (slot * step as f64) as i32 - 9;
    let is_level = |name: &String| name.split(' ').all(|it| face.width(it) <= room) && face.wrap(name, room).len() <= 8;
    let (are_level, mut height) = (names.iter().all(is_level), 0);
    for (place, name) in names.iter().enumerate().step_by(if are_level { step } else { every(18, slot) }) {
        let at = (frame.backend_coord(&(place as f64, 0.0)).0, page.y);
        height = height.max(if are_level {
            page.lines(&face.wrap(name, room), at, &face.style(INK, HPos::Center))?
        } else {
            let lines = face.wrap(name, UPRIGHT);
            let name = &if lines.len() > 1 { format!("{}…", lines[0]) } else { name.clone() };
            page.area.draw_text(name, &face.style(INK, HPos::Right).transform(FontTransform::Rotate270), at)?;
            face.width(name)
        });
    }
    Ok(height)
}
