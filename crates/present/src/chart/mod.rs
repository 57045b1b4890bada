//! Charts. One is first laid out as a [`Picture`], whose height follows from its words; plotters then draws that.

mod bars;
mod bitmap;
mod font;
mod frame;
mod heat;
mod paint;
mod palette;
mod picture;
mod plots;
mod scale;
#[cfg(test)]
mod tests;

use super::text::one_line;
use font::{Face, Lettering};
use maud::{PreEscaped, html};
pub use palette::page_colours;
use picture::Picture;
use retort_engine::findings::{Chart, Plot, Point, Series};
use retort_language::{Error, Result};

/// The widths that charts are laid out for, in CSS pixels.
pub const DESK: f64 = 768.0;
pub const PHONE: f64 = 343.0;
/// Around a chart that has a file to itself.
const MARGIN: f64 = 18.0;

pub fn svg(chart: &Chart) -> Result<String> {
    to_svg(chart, &whole(chart, Lettering::AsTyped))
}

pub fn png(chart: &Chart) -> Result<Vec<u8>> {
    paint::png(&whole(chart, Lettering::OwnFontOnly)).map_err(failure(chart))
}

/// The plot alone, for a page that sets the title and the caption itself.
pub fn inline(chart: &Chart, width: f64) -> Result<String> {
    let mut picture = Picture::new(width, 1.0, Lettering::AsTyped);
    plot(&mut picture, &chart.plot);
    to_svg(chart, &picture)
}

fn whole(chart: &Chart, lettering: Lettering) -> Picture {
    let mut picture = Picture::new(DESK, MARGIN, lettering);
    picture.paragraph(&chart.title, Face::TITLE, palette::INK);
    picture.y += 6.0;
    plot(&mut picture, &chart.plot);
    picture.y += 8.0;
    picture.paragraph(&chart.caption, Face::LABEL, palette::FAINT);
    picture
}

fn plot(picture: &mut Picture, plot: &Plot) {
    let any = |series: &[Series], test: fn(&Point) -> bool| series.iter().flat_map(|series| &series.points).any(test);
    match plot {
        Plot::Bars { axis, bars } if !bars.is_empty() => bars::bars(picture, axis, bars),
        Plot::Stacked { axis, parts, rows } if !rows.is_empty() => bars::stacked(picture, axis, parts, rows),
        Plot::Lines { x, y, series, level } if any(series, |_| true) => plots::lines(picture, x, y, series, *level),
        Plot::Columns { x, y, series } if any(series, |point| point.y.value > 0.0) => {
            plots::columns(picture, x, y, series)
        }
        Plot::Heat { x, y, scale, middle, cells } if cells.iter().flatten().any(Option::is_some) => {
            heat::heat(picture, x, y, scale, *middle, cells);
        }
        _ => picture.paragraph("There is nothing to show here.", Face::LABEL, palette::INK),
    }
}

fn to_svg(chart: &Chart, picture: &Picture) -> Result<String> {
    let marks = paint::svg_marks(picture).map_err(failure(chart))?;
    let (across, down) = paint::size(picture);
    let svg = html! {
        svg xmlns="http://www.w3.org/2000/svg" width=(picture.width) height=(picture.height())
            viewBox={ "0 0 " (across) " " (down) } role="img" aria-label=(one_line(&chart.title))
            font-family="'DejaVu Sans', Verdana, sans-serif" stroke-linejoin="round" { (PreEscaped(marks)) }
    };
    Ok(svg.into_string() + "\n")
}

fn failure(chart: &Chart) -> impl Fn(paint::Fault) -> Error {
    move |cause| Error::failure(format!("cannot draw the chart {}: {cause}", chart.name))
}
