//! The size of a chart's files.

use retort_language::{Error, Result};
use std::ops::RangeInclusive;
use std::str::FromStr;

const PIXELS: RangeInclusive<u32> = 300..=4000;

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
