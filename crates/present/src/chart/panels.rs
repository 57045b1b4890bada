//! Any plot: alone, or as small multiples that share a scale and a key.

use super::font::Face;
use super::heat::{self, Shading};
use super::page::{Drawn, Page};
use super::palette::INK;
use super::{bars, plots};
use retort_findings::{Plot, Series};

const GUTTER: i32 = 24;
const NARROWEST: i32 = 330;

pub fn draw(page: &mut Page, plot: &Plot) -> Drawn {
    let panels = match plot {
        Plot::Panels(panels) if !panels.is_empty() => Vec::from_iter(panels.iter().map(|(name, it)| (&**name, it))),
        alone => vec![("", alone)],
    };
    let values = Vec::from_iter(panels.iter().flat_map(|(_, plot)| values(plot)));
    let needed = panels.iter().map(|(_, plot)| least_width(plot)).fold(NARROWEST, i32::max);
    let most = ((page.room() + GUTTER) / (needed + GUTTER)).max(1) as usize;
    // Four stand two and two, not three and one.
    let abreast = panels.len().div_ceil(panels.len().div_ceil(most));
    let (left, right, pitch) = (page.left, page.right, (page.room() + GUTTER) / abreast as i32);
    if let Plot::Lines { series, .. } = panels[0].1 {
        plots::key(page, series)?;
    }
    for row in panels.chunks(abreast) {
        // All the names and then all the plots, so that the plots start level.
        for is_name in [true, false] {
            let (top, mut bottom) = (page.y, page.y);
            for (nth, (name, plot)) in (0..).zip(row) {
                (page.left, page.right, page.y) = (left + nth * pitch, left + (nth + 1) * pitch - GUTTER, top);
                match is_name {
                    true => page.paragraph(name, Face { bold: true, ..Face::LABEL }, INK)?,
                    false => panel(page, plot, &values)?,
                }
                bottom = bottom.max(page.y);
            }
            page.y = bottom;
        }
    }
    (page.left, page.right) = (left, right);
    match panels[0].1 {
        Plot::Heat { scale, middle, .. } if !values.is_empty() => Shading::new(&values, scale, *middle).key(page),
        _ => Ok(()),
    }
}

/// Its scale covers `shared`.
fn panel(page: &mut Page, plot: &Plot, shared: &[f64]) -> Drawn {
    let has_height = |series: &[Series]| plots::heights(series, None).iter().any(|height| *height > 0.0);
    match plot {
        Plot::Bars { axis, bars } if !bars.is_empty() => bars::bars(page, axis, bars),
        Plot::Stacked { axis, parts, rows } if !rows.is_empty() => bars::stacked(page, axis, parts, rows),
        Plot::Lines { x, y, series, level } if series.iter().any(|series| !series.points.is_empty()) => {
            plots::lines(page, [x, y], series, *level, shared)
        }
        Plot::Columns { x, y, series } if has_height(series) => plots::columns(page, [x, y], series),
        Plot::Heat { x, y, scale, middle, cells } if !values(plot).is_empty() => {
            heat::map(page, [x, y], cells, &Shading::new(shared, scale, *middle))
        }
        _ => page.paragraph("There is nothing to show here.", Face::LABEL, INK),
    }
}

/// The narrowest that a heat map can still be read at.
fn least_width(plot: &Plot) -> i32 {
    let Plot::Heat { x, y, .. } = plot else { return 0 };
    (Face::SMALL.widest(&y.names) * 3).max(x.names.len() as i32 * 45 + 90)
}

fn values(plot: &Plot) -> Vec<f64> {
    match plot {
        Plot::Lines { series, level, .. } => plots::heights(series, *level),
        Plot::Heat { cells, .. } => cells.iter().flatten().flatten().map(|cell| cell.value).collect(),
        _ => Vec::new(),
    }
}
