//! Small multiples.

use super::font::Face;
use super::heat::Shading;
use super::palette::INK;
use super::picture::Picture;
use super::{heat, plots};
use retort_findings::Plot;

const GUTTER: f64 = 16.0;
const NAME: Face = Face { bold: true, ..Face::LABEL };

/// The narrowest that a plot can still be read at.
fn least_width(plot: &Plot) -> f64 {
    match plot {
        Plot::Heat { y, cells, .. } => {
            let columns = cells.iter().map(Vec::len).max().unwrap_or(0) as f64;
            (Face::SMALL.widest(&y.names) * 3.2).max(columns * 30.0 + 50.0).max(220.0)
        }
        _ => 220.0,
    }
}

fn values(plot: &Plot) -> Vec<f64> {
    match plot {
        Plot::Lines { series, level, .. } => plots::heights(series, *level).collect(),
        Plot::Heat { cells, .. } => heat::values(cells).collect(),
        _ => Vec::new(),
    }
}

pub fn panels(picture: &mut Picture, panels: &[(String, Plot)]) {
    let all: Vec<f64> = panels.iter().flat_map(|(_, plot)| values(plot)).collect();
    let needed = panels.iter().map(|(_, plot)| least_width(plot)).fold(0.0, f64::max);
    let most = (((picture.room() + GUTTER) / (needed + GUTTER)) as usize).max(1);
    // Four stand two and two, not three and one.
    let abreast = panels.len().div_ceil(panels.len().div_ceil(most));
    let (left, right, pitch) = (picture.left, picture.right, (picture.room() + GUTTER) / abreast as f64);
    let column = |picture: &mut Picture, nth: usize, top: f64| {
        picture.left = left + nth as f64 * pitch;
        (picture.right, picture.y) = (picture.left + pitch - GUTTER, top);
    };
    if let Plot::Lines { series, .. } = &panels[0].1 {
        plots::key(picture, series);
    }
    for row in panels.chunks(abreast) {
        let (top, mut named) = (picture.y + 4.0, 0.0_f64);
        for (nth, (name, _)) in row.iter().enumerate() {
            column(picture, nth, top);
            picture.paragraph(name, NAME, INK);
            named = named.max(picture.y);
        }
        let mut bottom = named;
        for (nth, (_, plot)) in row.iter().enumerate() {
            column(picture, nth, named);
            match plot {
                Plot::Lines { x, y, series, level } => plots::lines(picture, x, y, series, *level, &all),
                Plot::Heat { x, y, scale, middle, cells } => {
                    heat::map(picture, x, y, cells, &Shading::new(all.iter().copied(), scale, *middle));
                }
                other => super::plot(picture, other),
            }
            bottom = bottom.max(picture.y);
        }
        picture.y = bottom + 6.0;
    }
    (picture.left, picture.right) = (left, right);
    if let Plot::Heat { scale, middle, .. } = &panels[0].1 {
        Shading::new(all, scale, *middle).key(picture, left);
    }
}
