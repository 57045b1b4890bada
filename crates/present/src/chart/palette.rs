//! Colours that the colour-blind can tell apart.

use plotters::style::RGBColor;

pub const PAPER: RGBColor = RGBColor(0xFF, 0xFF, 0xFF);
pub const INK: RGBColor = RGBColor(0x1F, 0x24, 0x30);
pub const FAINT: RGBColor = RGBColor(0x59, 0x61, 0x6E);
pub const RULE: RGBColor = RGBColor(0xE1, 0xE4, 0xE9);

/// Okabe and Ito's, with grey and wine in place of their black and yellow, which vanish on dark and on white.
const SERIES: [RGBColor; 8] = [
    RGBColor(0x00, 0x72, 0xB2),
    RGBColor(0xE6, 0x9F, 0x00),
    RGBColor(0x00, 0x9E, 0x73),
    RGBColor(0xD5, 0x5E, 0x00),
    RGBColor(0x56, 0xB4, 0xE9),
    RGBColor(0xCC, 0x79, 0xA7),
    RGBColor(0x8C, 0x8C, 0x8C),
    RGBColor(0xA0, 0x32, 0x64),
];

/// How many shades a heat map has on each side of its middle.
pub const SHADES: i32 = 16;

pub fn series(place: usize) -> RGBColor {
    SERIES[place % SERIES.len()]
}

pub fn in_css(RGBColor(r, g, b): RGBColor) -> String {
    format!("#{r:02X}{g:02X}{b:02X}")
}

/// From rust at `-SHADES` through near white to blue at `SHADES`.
pub fn shade(step: i32) -> RGBColor {
    let RGBColor(r, g, b) = if step < 0 { RGBColor(0xC4, 0x52, 0x00) } else { RGBColor(0x00, 0x62, 0xA3) };
    let mix = |end: u8| (0xF0 + (i32::from(end) - 0xF0) * step.abs() / SHADES) as u8;
    RGBColor(mix(r), mix(g), mix(b))
}

/// What can be read on `fill`. Neither colour is one that a dark page changes.
pub fn on(RGBColor(r, g, b): RGBColor) -> RGBColor {
    let brightness = 299 * u32::from(r) + 587 * u32::from(g) + 114 * u32::from(b);
    if brightness > 130_000 { RGBColor(0, 0, 0) } else { RGBColor(0xFE, 0xFE, 0xFE) }
}

/// CSS that hands a chart's paper and ink over to the page, for dark mode.
pub fn page_colours() -> String {
    let mut css = String::new();
    for (colour, name) in [(PAPER, "paper"), (INK, "ink"), (FAINT, "faint"), (RULE, "rule")] {
        for property in ["fill", "stroke"] {
            css += &format!("svg [{property}=\"{}\"] {{ {property}: var(--{name}); }}\n", in_css(colour));
        }
    }
    css
}
