//! Charts. One is first laid out as a [`Picture`], whose height follows from its words, and then
//! written as SVG or drawn as PNG.

mod bars;
mod bitmap;
mod font;
mod frame;
mod heat;
mod look;
mod palette;
mod panels;
mod picture;
mod plots;
mod scale;
mod svg;
#[cfg(test)]
mod tests;

use font::{Face, Lettering};
pub use look::{Look, Size};
pub use palette::{page_colours, side_colour};
use picture::Picture;
use retort_findings::{Chart, Plot, Point, Series};
use retort_language::{Error, Result};

/// The widths that charts are laid out for, in CSS pixels.
pub const DESK: f64 = 768.0;
pub const PHONE: f64 = 343.0;
/// Around a chart that has a file to itself.
const MARGIN: f64 = 18.0;
/// A PNG file's pixels to a CSS pixel, unless a size is asked for.
const DENSITY: f64 = 1.5;
/// The least and the most that a plot's height is stretched by, to fill a size.
const STRETCH: (f64, f64) = (0.6, 12.0);

pub fn svg(chart: &Chart, size: Option<Size>) -> String {
    let picture = whole(chart, Lettering::AsTyped, size);
    svg::render(&picture, &chart.title, pixels(&picture, size, 1.0))
}

pub fn png(chart: &Chart, size: Option<Size>) -> Result<Vec<u8>> {
    let picture = whole(chart, Lettering::OwnFontOnly, size);
    bitmap::render(&picture, pixels(&picture, size, DENSITY))
        .map_err(|cause| Error::failure(format!("cannot draw the chart {}: {cause}", chart.name)))
}

/// The plot alone, for a page that sets the title and the caption itself. It is `stretch` times its usual height.
pub fn inline(chart: &Chart, width: f64, stretch: f64) -> String {
    let mut picture = Picture { stretch, ..Picture::new(width, 1.0, Lettering::AsTyped) };
    plot(&mut picture, &chart.plot);
    svg::render(&picture, &chart.title, pixels(&picture, None, 1.0))
}

fn pixels(picture: &Picture, size: Option<Size>, usual_density: f64) -> (u32, u32) {
    let density = size.map_or(usual_density, |size| f64::from(size.width) / picture.width);
    let height = size.and_then(|size| size.height).unwrap_or((picture.height() * density) as u32);
    ((picture.width * density).round() as u32, height)
}

/// A large chart is the usual one magnified, so that its words can be read when a page shrinks it again.
fn whole(chart: &Chart, lettering: Lettering, size: Option<Size>) -> Picture {
    let laid_out = |width: f64, stretch: f64| {
        let mut picture = Picture { stretch, ..Picture::new(width, MARGIN, lettering) };
        picture.paragraph(&chart.title, Face::TITLE, palette::INK);
        picture.y += 6.0;
        plot(&mut picture, &chart.plot);
        picture.y += 8.0;
        picture.paragraph(&chart.caption, Face::LABEL, palette::FAINT);
        picture
    };
    let mut width = size.map_or(DESK, |size| f64::from(size.width).clamp(PHONE + 2.0 * MARGIN, DESK));
    let Some(Size { width: across, height: Some(down) }) = size else { return laid_out(width, 1.0) };
    let height = |width: f64| (width * f64::from(down) / f64::from(across)).round();
    let fits = |width: f64, stretch: f64| laid_out(width, stretch).height() <= height(width);
    // What is too tall even when squeezed gets smaller words.
    while !fits(width, STRETCH.0) {
        width = (width * 1.1).round();
    }
    let halve = |(low, high): (f64, f64), _| {
        let middle = low.midpoint(high);
        if fits(width, middle) { (middle, high) } else { (low, middle) }
    };
    Picture { y: height(width) - MARGIN, ..laid_out(width, (0..12).fold(STRETCH, halve).0) }
}

fn plot(picture: &mut Picture, plot: &Plot) {
    let any = |series: &[Series], test: fn(&Point) -> bool| series.iter().flat_map(|series| &series.points).any(test);
    match plot {
        Plot::Bars { axis, bars } if !bars.is_empty() => bars::bars(picture, axis, bars),
        Plot::Stacked { axis, parts, rows } if !rows.is_empty() => bars::stacked(picture, axis, parts, rows),
        Plot::Lines { x, y, series, level } if any(series, |_| true) => {
            plots::key(picture, series);
            plots::lines(picture, x, y, series, *level, &[]);
        }
        Plot::Columns { x, y, series } if any(series, |point| point.y.value > 0.0) => {
            plots::columns(picture, x, y, series)
        }
        Plot::Heat { x, y, scale, middle, cells } if cells.iter().flatten().any(Option::is_some) => {
            let shading = heat::Shading::new(heat::values(cells), scale, *middle);
            let left = heat::map(picture, x, y, cells, &shading);
            shading.key(picture, left);
        }
        Plot::Panels(all) if !all.is_empty() => panels::panels(picture, all),
        _ => picture.paragraph("There is nothing to show here.", Face::LABEL, palette::INK),
    }
}
