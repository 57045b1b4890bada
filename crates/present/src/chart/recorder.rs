//! A plotters back end that only records what is drawn, and then plays it on the SVG or the bitmap back end.
//!
//! Those must be given their size first, but a chart's height follows from its words. Recording also means that the
//! charts' code is compiled for one back end, and that any size is the usual chart magnified.

use super::font::{Face, Label};
use plotters::prelude::{Color, DrawingBackend, RGBAColor};
use plotters_backend::{BackendColor, BackendCoord, BackendStyle, BackendTextStyle, DrawingErrorKind, FontStyle};
use std::convert::Infallible;

pub enum Mark {
    Rectangle([BackendCoord; 2], BackendColor),
    Circle(BackendCoord, u32, BackendColor),
    Polygon(Vec<BackendCoord>, BackendColor),
    /// With its width.
    Path(Vec<BackendCoord>, u32, BackendColor),
    Text(Label),
}

#[derive(Default)]
pub struct Recorder(pub Vec<Mark>);

type Recorded = Result<(), DrawingErrorKind<Infallible>>;

impl Recorder {
    fn add(&mut self, mark: Mark) -> Recorded {
        self.0.push(mark);
        Ok(())
    }

    pub fn play<B: DrawingBackend>(&self, on: &mut B, zoom: f64) -> Result<(), DrawingErrorKind<B::ErrorType>> {
        let at = |&(x, y): &BackendCoord| ((f64::from(x) * zoom).round() as i32, (f64::from(y) * zoom).round() as i32);
        let length = |length: &u32| (f64::from(*length) * zoom).round().max(1.0) as u32;
        for mark in &self.0 {
            match mark {
                Mark::Rectangle([from, to], colour) => on.draw_rect(at(from), at(to), colour, true),
                Mark::Circle(centre, radius, colour) => on.draw_circle(at(centre), length(radius), colour, true),
                Mark::Polygon(corners, colour) => on.fill_polygon(corners.iter().map(at), colour),
                Mark::Path(path, width, colour) => {
                    let BackendColor { rgb: (r, g, b), alpha } = *colour;
                    on.draw_path(path.iter().map(at), &Color::stroke_width(&RGBAColor(r, g, b, alpha), length(width)))
                }
                Mark::Text(label) => {
                    let face = Face { size: label.face.size * zoom, ..label.face };
                    on.draw_text(&label.text, &Label { face, ..label.clone() }, at(&label.at))
                }
            }?;
        }
        on.present()
    }
}

/// Every shape is taken to be filled.
impl DrawingBackend for Recorder {
    type ErrorType = Infallible;

    fn get_size(&self) -> (u32, u32) {
        (1 << 30, 1 << 30)
    }

    fn ensure_prepared(&mut self) -> Recorded {
        Ok(())
    }

    fn present(&mut self) -> Recorded {
        Ok(())
    }

    fn draw_pixel(&mut self, (x, y): BackendCoord, colour: BackendColor) -> Recorded {
        self.add(Mark::Rectangle([(x, y), (x + 1, y + 1)], colour))
    }

    fn draw_line<S: BackendStyle>(&mut self, from: BackendCoord, to: BackendCoord, style: &S) -> Recorded {
        self.draw_path([from, to], style)
    }

    fn draw_rect<S: BackendStyle>(&mut self, from: BackendCoord, to: BackendCoord, style: &S, _: bool) -> Recorded {
        self.add(Mark::Rectangle([from, to], style.color()))
    }

    fn draw_circle<S: BackendStyle>(&mut self, centre: BackendCoord, radius: u32, style: &S, _: bool) -> Recorded {
        self.add(Mark::Circle(centre, radius, style.color()))
    }

    fn draw_path<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(&mut self, path: I, style: &S) -> Recorded {
        self.add(Mark::Path(Vec::from_iter(path), style.stroke_width(), style.color()))
    }

    fn fill_polygon<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(&mut self, path: I, style: &S) -> Recorded {
        self.add(Mark::Polygon(Vec::from_iter(path), style.color()))
    }

    fn draw_text<S: BackendTextStyle>(&mut self, text: &str, style: &S, at: BackendCoord) -> Recorded {
        let face = Face { size: style.size(), bold: matches!(style.style(), FontStyle::Bold) };
        let (colour, anchor, turn) = (style.color(), style.anchor(), style.transform());
        self.add(Mark::Text(Label { text: text.into(), at, face, colour, anchor, turn }))
    }
}
