use super::font::Face;
use super::frame::{Vertical, every, frame, slot};
use super::page::{Drawn, Page};
use super::palette::{self, FAINT, SHADES};
use super::scale::Scale;
use plotters::prelude::{Color, Rectangle};
use plotters::style::text_anchor::HPos;
use retort_findings::{Axis, HeatCell};

/// With more rows than this, only some have their names.
const NAMED_ROWS: usize = 100;

/// Values to colours.
pub struct Shading<'a> {
    axis: &'a Axis,
    range: Scale,
    middle: f64,
    /// From one shade to the next.
    step: f64,
}

impl<'a> Shading<'a> {
    pub fn new(values: &[f64], axis: &'a Axis, middle: f64) -> Self {
        let range = Scale::around(&[axis.range.as_ref().map_or(values, |range| range), &[middle]].concat(), axis.unit);
        Self { axis, middle, step: (range.high - middle).max(middle - range.low) / f64::from(SHADES), range }
    }

    fn of(&self, value: f64) -> i32 {
        ((value.clamp(self.range.low, self.range.high) - self.middle) / self.step).round() as i32
    }

    pub fn key(&self, page: &mut Page) -> Drawn {
        let inset = (page.room() - 600).max(0) / 2;
        (page.left, page.right) = (page.left + inset, page.right - inset);
        let mut frame =
            frame(page, self.axis, self.range.clone(), Vertical::rows(page, &[&String::new()], 1, 15.0), 0)?;
        frame.draw_series((self.of(self.range.low)..=self.of(self.range.high)).map(|nth| {
            let corner = |way: f64| (self.middle + (f64::from(nth) + way) * self.step, way);
            Rectangle::new([corner(-0.5), corner(0.5)], palette::shade(nth).filled())
        }))?;
        (page.left, page.right) = (page.left - inset, page.right + inset);
        Ok(())
    }
}

pub fn map(page: &mut Page, [x, y]: [&Axis; 2], cells: &[Vec<Option<HeatCell>>], shading: &Shading) -> Drawn {
    page.paragraph(&y.label, Face::LABEL, FAINT)?;
    let rows = cells.len() as f64;
    let pitch = page.stretch * (450.0 / rows).clamp((720.0 / rows).min(30.0), 60.0);
    let step = if cells.len() > NAMED_ROWS { every(Face::SMALL.line_height(), pitch) } else { 1 };
    let up = Vertical::rows(page, &Vec::from_iter(&y.names), step, pitch);
    let height = f64::from(up.height) / rows;
    let frame = frame(page, x, Scale::slots((0.0, cells[0].len() as f64 - 1.0)), up, 0)?;

    let texts = Vec::from_iter(cells.iter().flatten().flatten().map(|cell| (page.spell)(&cell.text)));
    let fits =
        |face: &Face| f64::from(face.widest(&texts) + 4) <= slot(&frame) && f64::from(face.line_height()) <= height;
    let face = [Face::SMALL, Face { size: 13.5, bold: false }].into_iter().find(fits);
    let gap = u32::from(slot(&frame).min(height) >= 21.0);
    let shade =
        |cell: &Option<HeatCell>| cell.as_ref().filter(|it| it.value.is_finite()).map(|it| shading.of(it.value));
    for (cells, row) in cells.iter().zip((0..).map(f64::from)) {
        let mut end = -0.5;
        // Small neighbours of one shade are one box, which keeps a big map's file small.
        for run in cells.chunk_by(|a, b| gap == 0 && face.is_none() && shade(a) == shade(b)) {
            let start = end;
            end += run.len() as f64;
            let (Some(cell), Some(colour)) = (&run[0], shade(&run[0]).map(palette::shade)) else { continue };
            let mut shape = Rectangle::new([(start, row - 0.5), (end, row + 0.5)], colour.filled());
            frame.plotting_area().draw(shape.set_margin(0, gap, 0, gap))?;
            if let Some(face) = face.filter(|_| !cell.text.is_empty()) {
                let (style, at) =
                    (face.style(palette::on(colour), HPos::Center), frame.backend_coord(&(start + 0.5, row)));
                page.area.draw_text(&(page.spell)(&cell.text), &style, at)?;
            }
        }
    }
    Ok(())
}
