//! Heat maps.

use super::font::Face;
use super::frame::{names_across, numbers_across};
use super::palette::{self, FAINT, INK, SHADES};
use super::picture::{Align, Picture};
use super::scale::{Scale, every, names};
use retort_findings::{Axis, HeatCell, Unit};

/// With no more rows than this, each is tall enough for its whole name and its cells' text.
const FEW_ROWS: usize = 24;
/// With no more than this, each still has its name.
const NAMED_ROWS: usize = 100;

type Cells = [Vec<Option<HeatCell>>];

/// Values to colours.
pub struct Shading<'a> {
    axis: &'a Axis,
    range: Scale,
    middle: f64,
    /// From the middle to the further end.
    reach: f64,
}

pub fn values(cells: &Cells) -> impl Iterator<Item = f64> {
    cells.iter().flatten().flatten().map(|cell| cell.value)
}

impl<'a> Shading<'a> {
    pub fn new(values: impl IntoIterator<Item = f64>, axis: &'a Axis, middle: f64) -> Self {
        let range = Scale::around(
            axis.range.map_or_else(|| values.into_iter().collect(), Vec::from).into_iter().chain([middle]),
            axis.unit,
        );
        Self { axis, range, middle, reach: (range.high - middle).max(middle - range.low) }
    }

    fn of(&self, value: f64) -> i32 {
        ((value.clamp(self.range.low, self.range.high) - self.middle) / self.reach * f64::from(SHADES)).round() as i32
    }

    /// The key to the colours, centred under what lies right of `left`.
    pub fn key(&self, picture: &mut Picture, left: f64) {
        let half = (picture.room() / 2.0 - 24.0).min(170.0);
        let centre = ((left + picture.right) / 2.0).min(picture.right - 24.0 - half);
        let key = self.range.between(centre - half, centre + half);
        picture.y += 10.0;
        let step = self.reach / f64::from(SHADES);
        for nth in self.of(key.low)..=self.of(key.high) {
            let value = self.middle + f64::from(nth) * step;
            let (from, to) = (key.place(value - step / 2.0), key.place(value + step / 2.0));
            picture.fill((from, picture.y), (to, picture.y + 10.0), palette::shade(nth));
        }
        picture.y += 10.0;
        numbers_across(picture, &key, &key.ticks_across(self.axis.unit));
        picture.footing(&self.axis.label, key.ends);
    }
}

/// Draws the cells and their axes, and gives the cells' left edge.
pub fn map(picture: &mut Picture, x: &Axis, y: &Axis, cells: &Cells, shading: &Shading) -> f64 {
    let (face, shade) = (Face::SMALL, |value| shading.of(value));
    picture.paragraph(&y.label, Face::LABEL, FAINT);
    let (top, widest) = (picture.y + 8.0, picture.room() * 0.32);
    let few = cells.len() <= FEW_ROWS;
    let fit = |name: &String| if few { face.wrap(name, widest) } else { vec![face.shorten(name, widest)] };
    let labels: Vec<Vec<String>> = names(picture, y, cells.len()).iter().map(fit).collect();
    let deepest = labels.iter().map(Vec::len).max().unwrap_or(1) as f64 * face.line_height();
    let rows = cells.len() as f64;
    let height = match cells.len() {
        _ if few => ((300.0 / rows).clamp(20.0, 40.0) * picture.stretch).max(deepest + 4.0),
        ..=NAMED_ROWS => (480.0 / rows * picture.stretch).max(deepest),
        _ => (480.0 / rows * picture.stretch).max(1.0),
    };
    let left = picture.left + face.widest(labels.iter().flatten()).ceil() + 8.0;
    for (row, lines) in labels.iter().enumerate().step_by(every(deepest, height)) {
        let top = top + (row as f64 + 0.5) * height - lines.len() as f64 * face.line_height() / 2.0;
        picture.lines(lines, (left - 8.0, top), Align::Right, face, INK);
    }

    let columns = cells.iter().map(Vec::len).max().unwrap_or(0);
    let right = picture.right - face.size / 2.0;
    let across = Scale::around([-0.5, columns as f64 - 0.5], Unit::Whole).between(left, right);
    let gap = if across.slot().min(height) >= 14.0 { 1.0 } else { 0.0 };
    let texts = cells.iter().flatten().flatten().map(|cell| picture.spell(&cell.text));
    let needed = face.widest(texts) + 3.0;
    let lettered = [face, Face { size: 9.0, ..face }]
        .into_iter()
        .find(|smaller| needed * smaller.size / face.size <= across.slot() && smaller.line_height() <= height);
    for (row, cells) in cells.iter().enumerate() {
        let (y, mut column) = (top + row as f64 * height, 0.0);
        let shade_of = |cell: &Option<HeatCell>| cell.as_ref().filter(|c| c.value.is_finite()).map(|c| shade(c.value));
        // Small neighbours of one shade are one box, which keeps a big map's file small.
        for run in cells.chunk_by(|a, b| gap == 0.0 && lettered.is_none() && shade_of(a) == shade_of(b)) {
            let from = across.place(column - 0.5);
            column += run.len() as f64;
            let to = across.place(column - 0.5) - gap;
            let (Some(cell), Some(colour)) = (&run[0], shade_of(&run[0]).map(palette::shade)) else { continue };
            picture.fill((from, y), (to, y + height - gap), colour);
            if let Some(face) = lettered {
                let at = ((from + to) / 2.0, y + (height - gap) / 2.0);
                picture.text(&picture.spell(&cell.text), at, Align::Centre, face, palette::on(colour));
            }
        }
    }
    picture.y = top + rows * height;
    names_across(picture, &across, &names(picture, x, columns));
    picture.footing(&x.label, across.ends);
    left
}
