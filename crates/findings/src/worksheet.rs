//! Pages to take to the table.

use super::Section;

pub struct Worksheet {
    /// Every number with how it was reached, and the data tables. It is not printed.
    pub workings: Vec<Section>,
    pub gm: Vec<Panel>,
    /// It holds nothing that the players' characters would not know.
    pub players: Vec<Panel>,
}

/// A section, with things to mark in pencil under its heading.
#[derive(Clone)]
pub struct Panel {
    pub place: Place,
    pub tracks: Vec<Track>,
    pub section: Section,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    /// Beside its neighbours of the same kind.
    Abreast,
    Across,
    /// In columns that it shares with its neighbours of the same kind.
    Flowing,
}

#[derive(Clone)]
pub struct Track {
    pub label: String,
    pub boxes: Boxes,
}

#[derive(Clone, Copy)]
pub enum Boxes {
    /// A number that falls.
    Countdown(i32),
    /// So many things to spend, and room for more.
    Tokens(i32),
    /// Room to write in.
    Blanks,
}

impl Panel {
    pub fn new(place: Place, section: Section) -> Self {
        Self { place, tracks: Vec::new(), section }
    }

    pub fn track(mut self, label: impl Into<String>, boxes: Boxes) -> Self {
        self.tracks.push(Track { label: label.into(), boxes });
        self
    }
}

/// Boxes to tick in a table's cell, or their number if there are many.
pub fn ticks(count: i32) -> String {
    if count > 6 { count.to_string() } else { "☐".repeat(count.max(0) as usize) }
}
