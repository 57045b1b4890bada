//! The numbers of a position, as a GM would keep them on paper.

use retort_language::english::capital;
use schemars::JsonSchema;
use serde::Serialize;

/// A number that a GM keeps track of, and may correct within its bounds. Saved logs name it by its first three fields.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Track {
    /// There is none for what is at stake now, such as the ante.
    pub side: Option<usize>,
    /// Empty, unless it belongs to one of a team.
    pub member: String,
    pub label: String,
    /// What the players call it.
    pub title: String,
    #[serde(skip)]
    pub kind: TrackKind,
    pub value: i32,
    pub least: i32,
    pub most: i32,
}

/// How a track is shown.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TrackKind {
    /// As a share of `most`.
    Meter,
    /// As a chip, unless it is 0.
    Count,
    /// As a chip without a number, unless it is 0.
    Flag,
    /// Only among the corrections.
    Quiet,
    /// Nowhere: only logs of version 1 name it.
    Retired,
}

/// What the score shows of a side, of a member or of the scene.
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
pub struct Holder {
    #[serde(skip)]
    pub side: Option<usize>,
    pub member: String,
    pub meters: Vec<Meter>,
    pub chips: Vec<String>,
    pub is_out: bool,
    /// It is her turn.
    pub is_up: bool,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Meter {
    pub label: String,
    pub value: i32,
    pub full: i32,
}

/// Takes a game through its tracks, to read them or to change one.
pub struct Tracker<'a> {
    each: &'a mut dyn FnMut(Track) -> i32,
    pub(crate) holders: Vec<Holder>,
    place: usize,
    /// Lines of the story, for what follows from a change.
    pub story: Vec<String>,
    /// A change may end the contest. In a log of version 1, play went on.
    pub may_end: bool,
}

impl<'a> Tracker<'a> {
    /// The most that a GM may give of a count, or either way of a bonus.
    const MOST: i32 = 999;

    /// `each` gives back the value that a track is to have.
    pub(crate) fn new(each: &'a mut dyn FnMut(Track) -> i32) -> Self {
        Self { each, holders: vec![Holder::default()], place: 0, story: Vec::new(), may_end: false }
    }

    /// Whose the tracks after this are.
    pub fn of(&mut self, side: Option<usize>, member: &str) -> &mut Holder {
        let known = self.holders.iter().position(|it| it.side == side && it.member == member);
        self.place = known.unwrap_or(self.holders.len());
        self.holders.extend(known.is_none().then(|| Holder { side, member: member.into(), ..Holder::default() }));
        &mut self.holders[self.place]
    }

    /// Going out is left to the rules: one who stands keeps at least 1, and one who is out stays out.
    pub fn meter(&mut self, label: &str, value: &mut i32, full: i32) {
        let least = if *value > 0 { 1 } else { full };
        self.track(label, TrackKind::Meter, value, [least, full]);
    }

    pub fn count(&mut self, label: &str, kind: TrackKind, value: &mut i32, least: i32) {
        self.track(label, kind, value, [least, Self::MOST.max(*value)]);
    }

    /// The track is how far `value` is from `usual`.
    pub fn bonus(&mut self, label: &str, kind: TrackKind, value: &mut i32, usual: i32) {
        let mut bonus = *value - usual;
        let most = Self::MOST.max(bonus.abs());
        self.track(label, kind, &mut bonus, [-most, most]);
        *value = usual + bonus;
    }

    /// With `least` and `most` equal, it cannot be corrected.
    pub fn track(&mut self, label: &str, kind: TrackKind, value: &mut i32, bounds: [i32; 2]) {
        self.titled(label, label, kind, value, bounds);
    }

    pub fn titled(&mut self, label: &str, title: &str, kind: TrackKind, value: &mut i32, [least, most]: [i32; 2]) {
        let (Holder { side, member, .. }, title) = (&self.holders[self.place], capital(title));
        let (side, member, label) = (*side, member.clone(), label.into());
        *value = (self.each)(Track { side, member, label, title: title.clone(), kind, value: *value, least, most });
        match kind {
            TrackKind::Meter => self.show(&title, *value, most),
            TrackKind::Count if *value != 0 && title.split(' ').count() > 2 => self.chip(format!("{title}: {value}")),
            TrackKind::Count if *value != 0 => self.chip(format!("{title} {value}")),
            TrackKind::Flag if *value != 0 => self.chip(title),
            _ => {}
        }
    }

    /// A meter that cannot be corrected.
    pub fn show(&mut self, label: &str, value: i32, full: i32) {
        self.holders[self.place].meters.push(Meter { label: capital(label), value, full });
    }

    pub fn chip(&mut self, text: impl AsRef<str>) {
        self.holders[self.place].chips.push(capital(text.as_ref()));
    }
}
