//! The built-in font: which letters it has, how wide they are, and their pixels.
//!
//! plotters' own fonts are not used. In WebAssembly they need a web page's document, which a worker lacks, and cannot
//! draw on a bitmap at all.

use ab_glyph::{Font, FontRef, ScaleFont, point};
use plotters::style::text_anchor::{HPos, Pos, VPos};
use plotters::style::{FontDesc, RGBColor, TextStyle};
use plotters_backend::{BackendColor, BackendCoord, BackendTextStyle, FontFamily, FontStyle, FontTransform};
use std::convert::Infallible;
use std::sync::LazyLock;
use unicode_normalization::UnicodeNormalization;
use unicode_width::UnicodeWidthChar;

static FONTS: LazyLock<[FontRef; 2]> = LazyLock::new(|| {
    [dejavu::sans::regular(), dejavu::sans::bold()].map(|bytes| FontRef::try_from_slice(bytes).expect("a real font"))
});
const FAMILY: FontFamily = FontFamily::Name("DejaVu Sans, Verdana, sans-serif");
/// From the top of a line of text to its baseline, in ems, as plotters sets text in SVG.
const BASELINE: f64 = 0.77;
/// plotters' sizes are so many times the em.
const SIZE_PER_EM: f64 = 1.24;

#[derive(Clone, Copy)]
pub struct Face {
    /// Pixels to the em.
    pub size: f64,
    pub bold: bool,
}

#[derive(Clone)]
pub struct Label {
    pub text: String,
    pub at: BackendCoord,
    pub face: Face,
    pub colour: BackendColor,
    pub anchor: Pos,
    pub turn: FontTransform,
}

/// For a PNG file. What the font lacks, or would have to join and reverse, is spelt in Latin letters and not as boxes.
pub fn in_own_letters(text: &str) -> String {
    let right_to_left = |c| matches!(c, '\u{590}'..='\u{8FF}' | '\u{FB1D}'..='\u{FDFF}' | '\u{FE70}'..='\u{FEFC}');
    let spelt = text.nfc().map(|c| match FONTS.iter().all(|font| font.glyph_id(c).0 != 0) && !right_to_left(c) {
        true => c.to_string(),
        false => deunicode::deunicode_char(c).unwrap_or("\u{FFFD}").into(),
    });
    Vec::from_iter(String::from_iter(spelt).split_whitespace()).join(" ")
}

impl Face {
    pub const TITLE: Self = Self { size: 24.0, bold: true };
    pub const LABEL: Self = Self { size: 18.75, bold: false };
    pub const SMALL: Self = Self { size: 16.5, bold: false };

    fn font(self) -> impl ScaleFont<&'static FontRef<'static>> {
        let font = &FONTS[usize::from(self.bold)];
        font.as_scaled(self.size as f32 * font.height_unscaled() / font.units_per_em().unwrap_or(1.0))
    }

    /// For text whose line has its middle at the point given.
    pub fn style(self, colour: RGBColor, align: HPos) -> TextStyle<'static> {
        let style = if self.bold { FontStyle::Bold } else { FontStyle::Normal };
        FontDesc::new(FAMILY, self.size, style).color(&colour).pos(Pos::new(align, VPos::Center))
    }

    pub fn line_height(self) -> i32 {
        (self.size * 1.3).round() as i32
    }

    fn advance(self, c: char) -> f64 {
        match self.font().glyph_id(c) {
            // The viewer will show it in another font: allow plenty.
            ab_glyph::GlyphId(0) => self.size * [0.0, 0.9, 1.25][c.width().unwrap_or(1).min(2)],
            glyph => self.font().h_advance(glyph).into(),
        }
    }

    pub fn width(self, text: &str) -> i32 {
        text.chars().map(|c| self.advance(c)).sum::<f64>().ceil() as i32
    }

    pub fn widest(self, texts: &[String]) -> i32 {
        texts.iter().map(|text| self.width(text)).max().unwrap_or(0)
    }

    /// Breaks between words, and inside a word only if it is longer than a line.
    pub fn wrap(self, text: &str, width: i32) -> Vec<String> {
        let mut lines = vec![String::new()];
        for word in text.split_inclusive(' ') {
            let is_whole = self.width(word.trim_end()) <= width;
            for piece in word.split_inclusive(|_| !is_whole) {
                match lines.last_mut() {
                    Some(line) if self.width(format!("{line}{piece}").trim_end()) <= width => *line += piece,
                    _ => lines.push(piece.into()),
                }
            }
        }
        lines.iter().map(|line| line.trim().to_owned()).filter(|line| !line.is_empty()).collect()
    }
}

impl BackendTextStyle for Label {
    type FontError = Infallible;

    fn color(&self) -> BackendColor {
        self.colour
    }

    fn size(&self) -> f64 {
        self.face.size * SIZE_PER_EM
    }

    fn transform(&self) -> FontTransform {
        self.turn.clone()
    }

    fn style(&self) -> FontStyle {
        if self.face.bold { FontStyle::Bold } else { FontStyle::Normal }
    }

    fn anchor(&self) -> Pos {
        self.anchor
    }

    fn family(&self) -> FontFamily<'_> {
        FAMILY
    }

    fn layout_box(&self, text: &str) -> Result<(BackendCoord, BackendCoord), Infallible> {
        Ok(((0, 0), (self.face.width(text), self.face.size as i32)))
    }

    fn draw<E, F>(&self, text: &str, (left, top): BackendCoord, mut draw: F) -> Result<Result<(), E>, Infallible>
    where
        F: FnMut(i32, i32, BackendColor) -> Result<(), E>,
    {
        let (font, mut drawn) = (self.face.font(), Ok(()));
        let mut pen = point(left as f32, top as f32 + (self.face.size * BASELINE).round() as f32);
        for c in text.chars() {
            if let Some(outline) = font.outline_glyph(font.glyph_id(c).with_scale_and_position(font.scale(), pen)) {
                let corner = outline.px_bounds().min;
                outline.draw(|x, y, cover| {
                    let colour = BackendColor { alpha: cover.min(1.0).into(), ..self.colour };
                    if drawn.is_ok() {
                        drawn = draw(corner.x as i32 + x as i32, corner.y as i32 + y as i32, colour);
                    }
                });
            }
            pen.x += self.face.advance(c) as f32;
        }
        Ok(drawn)
    }
}
