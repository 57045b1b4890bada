//! What a user may set about a chart's files.

use retort_engine::findings::{Chart, Plot};
use retort_language::{Error, Result};
use std::ops::RangeInclusive;
use std::str::FromStr;

const PIXELS: RangeInclusive<u32> = 300..=4000;

#[derive(Clone, Default)]
pub struct Look {
    pub title: Option<String>,
    pub caption: Option<String>,
    /// Of the axis or the colours that show what was measured.
    pub measure: Option<String>,
    pub size: Option<Size>,
}

impl Look {
    pub(crate) fn dressed(&self, chart: &Chart) -> Chart {
        let mut chart = chart.clone();
        chart.title = self.title.clone().unwrap_or(chart.title);
        chart.caption = self.caption.clone().unwrap_or(chart.caption);
        if let Some(label) = &self.measure {
            name_measure(&mut chart.plot, label);
        }
        chart
    }
}

fn name_measure(plot: &mut Plot, label: &str) {
    match plot {
        Plot::Bars { axis, .. }
        | Plot::Stacked { axis, .. }
        | Plot::Lines { y: axis, .. }
        | Plot::Columns { y: axis, .. }
        | Plot::Heat { scale: axis, .. } => axis.label = label.into(),
        Plot::Panels(panels) => panels.iter_mut().for_each(|(_, plot)| name_measure(plot, label)),
    }
}

/// In pixels, of both the SVG and the PNG file. Without a height, a chart is as tall as it needs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Size {
    pub(super) width: u32,
    pub(super) height: Option<u32>,
}

impl FromStr for Size {
    type Err = Error;

    /// Reads `1200x675` or `1200`.
    fn from_str(text: &str) -> Result<Self> {
        let pixels = |part: &str| {
            let pixels = part.trim().parse().ok().filter(|pixels| PIXELS.contains(pixels));
            pixels.ok_or_else(|| {
                let (least, most) = PIXELS.into_inner();
                Error::bad_input(format!("write a size as 1200x675, or a width as 1200, each from {least} to {most}"))
            })
        };
        Ok(match text.split_once(['x', 'X', '×']) {
            Some((width, height)) => Self { width: pixels(width)?, height: Some(pixels(height)?) },
            None => Self { width: pixels(text)?, height: None },
        })
    }
}
