//! A plotters backend with smooth edges. plotters' own has none on wide lines, and sets letters on whole pixels.

use super::font::Face;
use super::paint::EMS;
use ab_glyph_rasterizer::{Point, Rasterizer, point};
use plotters_backend::text_anchor::HPos;
use plotters_backend::{
    BackendColor, BackendCoord, BackendStyle, BackendTextStyle, DrawingBackend, DrawingErrorKind, FontStyle,
    FontTransform,
};
use std::convert::Infallible;
use ttf_parser::OutlineBuilder;

type Drawn = Result<(), DrawingErrorKind<Infallible>>;

/// A line is drawn so many segments at a time, which skips most of the paper above and below it.
const STRIP: usize = 8;
/// From the middle of a line of text down to its baseline, in ems: half an x, as in plotters' SVG.
const BASELINE: f64 = 0.273;

pub struct Bitmap<'a> {
    /// Red, green and blue, row after row.
    pixels: &'a mut [u8],
    width: usize,
    height: usize,
    /// In plotters' units.
    size: (u32, u32),
    /// Pixels to one of those.
    scale: f32,
    coverage: Rasterizer,
}

impl<'a> Bitmap<'a> {
    pub fn new(pixels: &'a mut [u8], width: u32, size: (u32, u32), scale: f64) -> Self {
        let (width, height) = (width as usize, pixels.len() / 3 / width as usize);
        Self { pixels, width, height, size, scale: scale as f32, coverage: Rasterizer::new(0, 0) }
    }

    fn point(&self, (x, y): BackendCoord) -> Point {
        point(x as f32 * self.scale, y as f32 * self.scale)
    }

    /// Fills whole pixels only, so that the edges are sharp.
    fn block(&mut self, from: Point, to: Point, BackendColor { rgb: (r, g, b), .. }: BackendColor) {
        let span = |a: f32, b: f32, end: usize| (a.round() as usize).min(end)..(b.round() as usize).min(end);
        let across = span(from.x, to.x, self.width);
        for y in span(from.y, to.y, self.height) {
            let row = &mut self.pixels[(y * self.width + across.start) * 3..][..across.len() * 3];
            row.as_chunks_mut().0.fill([r, g, b]);
        }
    }

    /// Fills the outline that `trace` draws within `corners`. It is given the corner to measure from.
    fn fill(&mut self, corners: &[Point], colour: BackendColor, trace: impl FnOnce(&mut Rasterizer, Point)) {
        let bounds = |of: fn(&Point) -> f32| {
            let (low, high) = corners.iter().map(of).fold((f32::MAX, f32::MIN), |(l, h), v| (l.min(v), h.max(v)));
            (low.floor() - 1.0, (high - low) as usize + 4)
        };
        let ((left, width), (top, height)) = (bounds(|p| p.x), bounds(|p| p.y));
        self.coverage.reset(width, height);
        trace(&mut self.coverage, point(left, top));
        let (strength, (r, g, b)) = (colour.alpha as f32 * 256.0, colour.rgb);
        let (mut column, mut y) = (0, top as isize);
        self.coverage.for_each_pixel(|_, covered| {
            let x = left as isize + column as isize;
            if covered > 0.004 && (x as usize) < self.width && (y as usize) < self.height {
                let alpha = (covered.min(1.0) * strength + 0.5) as u32;
                let pixel = &mut self.pixels[(y as usize * self.width + x as usize) * 3..][..3];
                for (old, new) in pixel.iter_mut().zip([r, g, b]) {
                    *old = ((u32::from(*old) * (256 - alpha) + u32::from(new) * alpha + 128) >> 8) as u8;
                }
            }
            column += 1;
            if column == width {
                (column, y) = (0, y + 1);
            }
        });
    }

    /// Fills polygons of `sides` corners each, as one shape.
    fn polygons(&mut self, corners: &[Point], sides: usize, colour: BackendColor) {
        self.fill(corners, colour, |coverage, origin| {
            for polygon in corners.chunks(sides) {
                for (from, to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
                    coverage.draw_line(*from - origin, *to - origin);
                }
            }
        });
    }
}

impl DrawingBackend for Bitmap<'_> {
    type ErrorType = Infallible;

    fn get_size(&self) -> (u32, u32) {
        self.size
    }

    fn ensure_prepared(&mut self) -> Drawn {
        Ok(())
    }

    fn present(&mut self) -> Drawn {
        Ok(())
    }

    fn draw_pixel(&mut self, (x, y): BackendCoord, colour: BackendColor) -> Drawn {
        self.draw_rect((x, y), (x + 1, y + 1), &colour, true)
    }

    fn draw_rect<S: BackendStyle>(&mut self, from: BackendCoord, to: BackendCoord, style: &S, _: bool) -> Drawn {
        self.block(self.point(from), self.point(to), style.color());
        Ok(())
    }

    fn draw_path<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(&mut self, path: I, style: &S) -> Drawn {
        let mut path: Vec<Point> = path.into_iter().map(|at| self.point(at)).collect();
        path.dedup();
        let half = style.stroke_width() as f32 * self.scale / 2.0;
        if let [a, b] = path[..]
            && half < 1.0
            && (a.x == b.x || a.y == b.y)
        {
            let (from, to) = (point(a.x.min(b.x), a.y.min(b.y)), point(a.x.max(b.x), a.y.max(b.y)));
            self.block(from - point(0.5, 0.5), to + point(0.5, 0.5), style.color());
            return Ok(());
        }
        // A rectangle for each segment, a little long at both ends to close the joins.
        let mut corners = Vec::new();
        for (&a, &b) in path.iter().zip(path.iter().skip(1)) {
            let run = b - a;
            let stretch = half / (run.x * run.x + run.y * run.y).sqrt();
            let (side, more) =
                (point(-run.y * stretch, run.x * stretch), point(run.x * stretch / 4.0, run.y * stretch / 4.0));
            corners.extend([a - more + side, b + more + side, b + more - side, a - more - side]);
        }
        corners.chunks(4 * STRIP).for_each(|strip| self.polygons(strip, 4, style.color()));
        Ok(())
    }

    fn fill_polygon<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(&mut self, corners: I, style: &S) -> Drawn {
        let corners: Vec<Point> = corners.into_iter().map(|at| self.point(at)).collect();
        if !corners.is_empty() {
            self.polygons(&corners, corners.len(), style.color());
        }
        Ok(())
    }

    fn draw_text<S: BackendTextStyle>(&mut self, text: &str, style: &S, at: BackendCoord) -> Drawn {
        let size = style.size() / EMS * f64::from(self.scale);
        let face = Face { size, bold: matches!(style.style(), FontStyle::Bold) };
        let (at, scale, baseline) = (self.point(at), face.scale() as f32, (size * BASELINE) as f32);
        let upright = matches!(style.transform(), FontTransform::Rotate270);
        let mut along = match style.anchor().h_pos {
            HPos::Left => 0.0,
            HPos::Center => -face.width(text) / 2.0,
            HPos::Right => -face.width(text),
        };
        for c in text.chars() {
            // The baseline is on a whole pixel, which keeps letters crisp.
            let place = |p: Point| match (along as f32 + p.x * scale, p.y * scale) {
                (on, up) if upright => point((at.x + baseline).round() - up, at.y - on),
                (on, up) => point(at.x + on, (at.y + baseline).round() - up),
            };
            if let Some(bounds) = face.font().glyph_bounding_box(face.glyph(c)) {
                let corners = [(bounds.x_min, bounds.y_max), (bounds.x_max, bounds.y_min)];
                let corners = corners.map(|(x, y)| place(point(x.into(), y.into())));
                self.fill(&corners, style.color(), |coverage, origin| {
                    let place = &|x, y| place(point(x, y)) - origin;
                    face.font().outline_glyph(face.glyph(c), &mut Tracer { coverage, place, at: origin });
                });
            }
            along += face.advance(c);
        }
        Ok(())
    }
}

/// Traces a letter's outline. A TrueType font ends every contour where it began.
struct Tracer<'a> {
    coverage: &'a mut Rasterizer,
    place: &'a dyn Fn(f32, f32) -> Point,
    at: Point,
}

impl Tracer<'_> {
    /// Moves on, and gives both ends of the move.
    fn reach(&mut self, x: f32, y: f32) -> (Point, Point) {
        (std::mem::replace(&mut self.at, (self.place)(x, y)), self.at)
    }
}

impl OutlineBuilder for Tracer<'_> {
    fn move_to(&mut self, x: f32, y: f32) {
        self.reach(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let (from, to) = self.reach(x, y);
        self.coverage.draw_line(from, to);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        let (from, to) = self.reach(x, y);
        self.coverage.draw_quad(from, (self.place)(x1, y1), to);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        let (from, to) = self.reach(x, y);
        self.coverage.draw_cubic(from, (self.place)(x1, y1), (self.place)(x2, y2), to);
    }

    fn close(&mut self) {}
}
