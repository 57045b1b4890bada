//! What a chart is drawn on, from the top down: its words, its key and its symbols.

use super::font::Face;
use super::palette::{self, INK};
use super::recorder::Recorder;
use plotters::coord::Shift;
use plotters::prelude::{Circle, Color, DrawingArea, DrawingAreaErrorKind, Polygon, RGBColor, Rectangle, TextStyle};
use plotters::style::text_anchor::HPos;
use plotters_backend::BackendCoord;
use std::cell::RefCell;
use std::convert::Infallible;
use std::rc::Rc;

pub type Drawn<T = ()> = Result<T, DrawingAreaErrorKind<Infallible>>;

/// Lengths are in the pixels of a file of the usual size.
pub struct Page {
    pub recorder: Rc<RefCell<Recorder>>,
    pub area: DrawingArea<Recorder, Shift>,
    pub width: i32,
    /// The column that is being filled.
    pub left: i32,
    pub right: i32,
    /// Where the next thing goes.
    pub y: i32,
    /// How many times its usual height a plot is.
    pub stretch: f64,
    /// Users' text passes through this before it is measured.
    pub spell: fn(&str) -> String,
}

/// The room that a symbol takes, each way.
pub const SYMBOL: i32 = 18;

impl Page {
    pub fn new(width: i32, margin: i32, stretch: f64, spell: fn(&str) -> String) -> Self {
        let (recorder, left, right) = (Rc::new(RefCell::default()), margin, width - margin);
        Self { area: (&recorder).into(), recorder, width, left, right, y: margin, stretch, spell }
    }

    pub fn height(&self) -> i32 {
        self.y + self.left
    }

    pub fn room(&self) -> i32 {
        self.right - self.left
    }

    /// Lines of text, the first of which has its top at `top`. Gives their height.
    pub fn lines(&self, lines: &[String], (x, top): BackendCoord, style: &TextStyle) -> Drawn<i32> {
        let height = Face { size: style.font.get_size(), bold: false }.line_height();
        for (nth, line) in (0..).zip(lines) {
            self.area.draw_text(line, style, (x, top + nth * height + height / 2))?;
        }
        Ok(lines.len() as i32 * height)
    }

    pub fn paragraph(&mut self, text: &str, face: Face, colour: RGBColor) -> Drawn {
        let lines = face.wrap(&(self.spell)(text), self.room());
        self.y += self.lines(&lines, (self.left, self.y), &face.style(colour, HPos::Left))?;
        Ok(())
    }

    /// The sign of the `nth` series, for those who cannot go by colour. No two of the first 16 share both.
    pub fn symbol(&self, nth: usize, (x, y): BackendCoord, colour: RGBColor, behind: RGBColor) -> Drawn {
        let hollow = (nth / 4 % 2 == 1).then_some((3, behind));
        for (r, colour) in [(6, colour)].into_iter().chain(hollow) {
            let polygon = |corners: &[BackendCoord]| self.area.draw(&Polygon::new(corners, colour));
            match (nth + nth / 8) % 4 {
                0 => self.area.draw(&Circle::new((x, y), r, colour.filled())),
                1 => self.area.draw(&Rectangle::new([(x - r, y - r), (x + r, y + r)], colour.filled())),
                2 => polygon(&[(x, y - r - 1), (x + r + 1, y + r), (x - r - 1, y + r)]),
                _ => polygon(&[(x, y - r - 1), (x + r + 1, y), (x, y + r + 1), (x - r - 1, y)]),
            }?;
        }
        Ok(())
    }

    /// Names in as many rows as they need, each after a sample that `sample` draws around a point.
    pub fn legend(&mut self, names: &[&String], sample: &dyn Fn(&Self, usize, BackendCoord) -> Drawn) -> Drawn {
        const SAMPLE: i32 = 50;
        let (face, mut x, mut depth) = (Face::LABEL, self.left, 0);
        for (nth, name) in names.iter().enumerate().filter(|(_, name)| !name.is_empty()) {
            let lines = face.wrap(&(self.spell)(name), self.room() - SAMPLE);
            let width = SAMPLE + face.widest(&lines);
            if x + width > self.right {
                (x, self.y, depth) = (self.left, self.y + depth, 0);
            }
            sample(self, nth, (x + 21, self.y + 3 + face.line_height() / 2))?;
            depth = depth.max(6 + self.lines(&lines, (x + SAMPLE, self.y + 3), &face.style(INK, HPos::Left))?);
            x += width + 24;
        }
        self.y += depth + 9;
        Ok(())
    }

    /// The sample of a filled series.
    pub fn swatch(&self, nth: usize, (x, y): BackendCoord, colour: RGBColor) -> Drawn {
        self.area.draw(&Rectangle::new([(x - 18, y - 11), (x + 18, y + 11)], colour.filled()))?;
        self.symbol(nth, (x, y), palette::on(colour), colour)
    }
}
