//! The numbers of a position, as a GM would keep them on paper.

use schemars::JsonSchema;
use serde::Serialize;

/// A number that a GM keeps track of, and may correct within its bounds.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Track {
    /// There is none for what is at stake now, such as the ante.
    pub side: Option<usize>,
    /// Empty, unless it belongs to one of a team.
    pub member: String,
    pub label: String,
    pub kind: TrackKind,
    pub value: i32,
    pub least: i32,
    pub most: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum TrackKind {
    /// What is left of `most`.
    Meter,
    Count,
    /// It is told with its sign.
    Bonus,
}

/// Takes a game through its tracks, to read them or to change one.
pub struct Keeper<'a> {
    each: &'a mut dyn FnMut(Track) -> i32,
    side: Option<usize>,
    member: String,
}

impl<'a> Keeper<'a> {
    /// The most that a GM may give of a count, or either way of a bonus.
    const MOST: i32 = 999;

    /// `each` gives back the value that a track is to have.
    pub(crate) fn new(each: &'a mut dyn FnMut(Track) -> i32) -> Self {
        Self { each, side: None, member: String::new() }
    }

    /// Whose the tracks after this are.
    pub fn of(&mut self, side: Option<usize>, member: &str) {
        (self.side, self.member) = (side, member.into());
    }

    /// Going out is left to the rules: one who stands keeps at least 1, and one who is out stays out.
    pub fn meter(&mut self, label: &str, value: &mut i32, full: i32) {
        let least = if *value > 0 { 1 } else { full };
        self.track(label, TrackKind::Meter, value, [least, full]);
    }

    pub fn count(&mut self, label: &str, value: &mut i32) {
        self.count_from(0, label, value);
    }

    pub fn count_from(&mut self, least: i32, label: &str, value: &mut i32) {
        self.track(label, TrackKind::Count, value, [least, Self::MOST.max(*value)]);
    }

    /// The track is how far `value` is from `usual`.
    pub fn bonus(&mut self, label: &str, value: &mut i32, usual: i32) {
        let mut bonus = *value - usual;
        let most = Self::MOST.max(bonus.abs());
        self.track(label, TrackKind::Bonus, &mut bonus, [-most, most]);
        *value = usual + bonus;
    }

    /// With `least` and `most` equal, it cannot be corrected.
    pub fn track(&mut self, label: &str, kind: TrackKind, value: &mut i32, [least, most]: [i32; 2]) {
        let (side, member, label) = (self.side, self.member.clone(), label.into());
        *value = (self.each)(Track { side, member, label, kind, value: *value, least, most });
    }
}
