//! A picture through plotters, to SVG or PNG.

use super::bitmap::Bitmap;
use super::palette::PAPER;
use super::picture::{Label, Mark, Picture, Spot};
use plotters::coord::Shift;
use plotters::element::DashedPathElement;
use plotters::prelude::*;
use plotters::style::text_anchor::{Pos, VPos};

pub type Fault = Box<dyn std::error::Error>;

/// plotters takes whole coordinates. It is given tenths of a pixel, so that curves come out smooth.
const FINE: f64 = 10.0;
/// plotters' font sizes are this many ems.
pub const EMS: f64 = 1.24;

pub fn size(picture: &Picture) -> (u32, u32) {
    ((picture.width * FINE) as u32, (picture.height() * FINE) as u32)
}

/// What goes inside the `svg` element.
pub fn svg_marks(picture: &Picture) -> Result<String, Fault> {
    let mut svg = String::new();
    {
        let area = SVGBackend::with_string(&mut svg, size(picture)).into_drawing_area();
        area.fill(&PAPER)?;
        paint(picture, &area)?;
    }
    let marks = svg.split_once('\n').and_then(|(_, rest)| rest.strip_suffix("</svg>\n")).ok_or("no svg element")?;
    // Defaults are a fifth of the bytes. Boxes that touch show seams unless they keep to whole pixels.
    let marks = marks.replace(" opacity=\"1\"", "").replace(" font-family=\"\"", "");
    Ok(marks.replace(" stroke=\"none\"", " shape-rendering=\"crispEdges\""))
}

pub fn png(picture: &Picture, (width, height): (u32, u32)) -> Result<Vec<u8>, Fault> {
    let density = f64::from(width) / picture.width;
    let mut pixels = vec![0xFF; width as usize * height as usize * 3];
    paint(picture, &Bitmap::new(&mut pixels, width, size(picture), density / FINE).into_drawing_area())?;
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::Fast);
    encoder.set_filter(png::Filter::Up);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&pixels)?;
    writer.finish()?;
    Ok(bytes)
}

fn paint<B: DrawingBackend<ErrorType: 'static>>(picture: &Picture, area: &DrawingArea<B, Shift>) -> Result<(), Fault> {
    let fine = |length: f64| (length * FINE).round() as i32;
    let spot = |&(x, y): &Spot| (fine(x), fine(y));
    let spots = |spots: &[Spot]| spots.iter().map(spot).collect::<Vec<_>>();
    for mark in &picture.marks {
        match mark {
            Mark::Box(from, to, colour) => area.draw(&Rectangle::new([spot(from), spot(to)], colour.filled())),
            Mark::Shape(corners, colour) => area.draw(&Polygon::new(spots(corners), colour)),
            Mark::Line(path, pen) => {
                let style = pen.colour.stroke_width(fine(pen.width) as u32);
                match fine(pen.dash) {
                    0 => area.draw(&PathElement::new(spots(path), style)),
                    dash => area.draw(&DashedPathElement::new(spots(path), dash, fine(4.0), style)),
                }
            }
            Mark::Text(Label { text, at, align, face, colour, upright }) => {
                let weight = if face.bold { FontStyle::Bold } else { FontStyle::Normal };
                let turn = if *upright { FontTransform::Rotate270 } else { FontTransform::None };
                // The family is named once, on the `svg` element.
                let font = FontDesc::new(FontFamily::Name(""), face.size * FINE * EMS, weight).transform(turn);
                area.draw_text(text, &font.color(colour).pos(Pos::new(*align, VPos::Center)), spot(at))
            }
        }?;
    }
    Ok(area.present()?)
}
