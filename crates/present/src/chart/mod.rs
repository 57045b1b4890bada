//! Charts, drawn with plotters. One is laid out on a [`Page`], whose height follows from its words, and then written
//! as SVG or as PNG.

mod bars;
mod font;
mod frame;
mod heat;
mod look;
mod page;
mod palette;
mod panels;
mod plots;
mod recorder;
mod scale;
#[cfg(test)]
mod tests;

use crate::text::one_line;
use font::Face;
pub use look::{Look, Size};
use page::{Drawn, Page};
pub use palette::{in_css, page_colours, series};
use plotters::prelude::{BitMapBackend, DrawingBackend, SVGBackend};
use retort_findings::Chart;
use retort_language::{Error, Result};

/// The widths that charts are laid out for. A web page shows them at two thirds of that.
pub const WIDE: i32 = 1152;
pub const PHONE: i32 = 515;
/// Around a chart that has a file to itself.
const MARGIN: i32 = 27;
/// The least and the most that a plot's height is stretched by, to fill a size.
const STRETCH: (f64, f64) = (0.6, 12.0);
const IN_MEMORY: &str = "drawing in memory cannot fail";

pub fn svg(chart: &Chart, size: Option<Size>) -> String {
    as_svg(&whole(chart, one_line, size).expect(IN_MEMORY), size)
}

/// The plot alone, for a web page that sets the title and the caption itself. It is `stretch` times its usual height.
pub fn inline(chart: &Chart, width: i32, stretch: f64) -> String {
    let mut page = Page::new(width, 1, stretch, one_line);
    panels::draw(&mut page, &chart.plot).expect(IN_MEMORY);
    as_svg(&page, None)
}

pub fn png(chart: &Chart, size: Option<Size>) -> Result<Vec<u8>> {
    let page = whole(chart, |text| font::in_own_letters(&one_line(text)), size).expect(IN_MEMORY);
    let ((width, height), zoom) = pixels(&page, size);
    let (mut pixels, mut bytes) = (vec![0xFF; 3 * width as usize * height as usize], Vec::new());
    page.recorder.borrow().play(&mut BitMapBackend::with_buffer(&mut pixels, (width, height)), zoom).expect(IN_MEMORY);
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Rgb);
    // The usual settings take longer than the duels.
    encoder.set_compression(png::Compression::Fast);
    encoder.set_filter(png::Filter::Up);
    let written = encoder.write_header().and_then(|mut writer| writer.write_image_data(&pixels));
    written.map(|()| bytes).map_err(|cause| Error::failure(format!("cannot draw the chart {}: {cause}", chart.name)))
}

fn as_svg(page: &Page, size: Option<Size>) -> String {
    let (((width, height), zoom), mut svg) = (pixels(page, size), String::new());
    let mut backend = SVGBackend::with_string(&mut svg, (width, height));
    let paper = backend.draw_rect((0, 0), (width as i32, height as i32), &palette::PAPER, true);
    paper.and_then(|()| page.recorder.borrow().play(&mut backend, zoom)).expect(IN_MEMORY);
    drop(backend);
    svg
}

/// The file's size, and how many times the page is magnified to fill it.
fn pixels(page: &Page, size: Option<Size>) -> ((u32, u32), f64) {
    let width = size.map_or(page.width as u32, |size| size.width);
    let zoom = f64::from(width) / f64::from(page.width);
    ((width, size.and_then(|size| size.height).unwrap_or((f64::from(page.height()) * zoom) as u32)), zoom)
}

/// A large chart is the usual one magnified, so that its words can be read when a web page shrinks it again.
fn whole(chart: &Chart, spell: fn(&str) -> String, size: Option<Size>) -> Drawn<Page> {
    let laid_out = |width: i32, stretch: f64| -> Drawn<Page> {
        let mut page = Page::new(width, MARGIN, stretch, spell);
        page.paragraph(&chart.title, Face::TITLE, palette::INK)?;
        page.y += 9;
        panels::draw(&mut page, &chart.plot)?;
        page.paragraph(&chart.caption, Face::LABEL, palette::FAINT)?;
        Ok(page)
    };
    let mut width = size.map_or(WIDE, |size| (size.width as i32 * 3 / 2).clamp(PHONE + 2 * MARGIN, WIDE));
    let Some(Size { width: across, height: Some(down) }) = size else { return laid_out(width, 1.0) };
    let fits = |page: Page| i64::from(page.height()) * i64::from(across) <= i64::from(page.width) * i64::from(down);
    // What is too tall even when squeezed gets smaller words.
    while !fits(laid_out(width, STRETCH.0)?) {
        width += width / 10;
    }
    let (mut low, mut high) = STRETCH;
    for _ in 0..12 {
        let middle = low.midpoint(high);
        *if fits(laid_out(width, middle)?) { &mut low } else { &mut high } = middle;
    }
    laid_out(width, low)
}
