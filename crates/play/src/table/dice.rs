//! The dice of one roll at the table: what has been entered for it, and what must be asked for next.

use retort_engine::dice::{Call, Dice, Seeded, Stream};
use retort_language::Error;
use retort_language::dice::Falls;

#[derive(Clone, Copy)]
pub(super) enum Shown {
    Face(i32),
    Total(i32),
}

/// The first dice that a roll lacks.
#[derive(Clone, Default)]
pub(super) struct Missing {
    pub side: usize,
    pub call: Call,
    /// What the dice that are rolled together can come to, if they are several.
    pub totals: Vec<i32>,
    /// Those of them that have been entered one by one, and the faces of the next.
    pub so_far: Vec<i32>,
    pub faces: Vec<i32>,
    /// The place of the bonus that these dice, or the next that take one, would get.
    pub bonus: usize,
}

pub(super) struct Entered<'a> {
    shown: &'a [Shown],
    /// The GM's, for each of the roll's calls that takes one.
    bonuses: &'a [i32],
    /// Stands in for what is chance but not a die.
    luck: Seeded,
    is_version_1: bool,
    in_hand: Missing,
    pub misfit: Option<Error>,
    pub used: usize,
    pub missing: Option<Missing>,
    /// The calls so far that take a bonus.
    pub checks: Vec<Call>,
}

impl<'a> Entered<'a> {
    pub fn new(shown: &'a [Shown], bonuses: &'a [i32], luck: Seeded, is_version_1: bool) -> Self {
        let in_hand = Missing::default();
        Self { shown, bonuses, luck, is_version_1, in_hand, misfit: None, used: 0, missing: None, checks: Vec::new() }
    }

    /// The place of a value among those that there can be.
    fn place(&mut self, value: i32, among: &[i32], refusal: &str) -> usize {
        self.used += 1;
        among.iter().position(|it| *it == value).unwrap_or_else(|| {
            self.misfit.get_or_insert(Error::bad_input(format!("{refusal} {value}")));
            0
        })
    }

    /// Starts on dice that are rolled together, and gives the place of their total if that was entered.
    fn together(&mut self, totals: Vec<i32>) -> Option<usize> {
        let place = match self.shown.get(self.used) {
            Some(Shown::Total(total)) => Some(self.place(*total, &totals, "those dice cannot come to")),
            _ => None,
        };
        (self.in_hand.totals, self.in_hand.so_far) = (totals, Vec::new());
        place
    }
}

impl Dice for Entered<'_> {
    fn call(&mut self, call: &dyn Fn(i32) -> Call) -> i32 {
        let (place, takes_bonus) = (self.checks.len(), call(0).usual_bonus != 0);
        let granted = self.bonuses.get(place).copied().filter(|_| takes_bonus).unwrap_or(0);
        self.in_hand = Missing { call: call(granted), bonus: place, ..Missing::default() };
        self.checks.extend(takes_bonus.then(|| self.in_hand.call.clone()));
        granted
    }

    fn die(&mut self, stream: Stream, faces: i32) -> i32 {
        self.die_marked(stream, &Vec::from_iter(1..=faces))
    }

    fn die_marked(&mut self, stream: Stream, faces: &[i32]) -> i32 {
        let place = match self.shown.get(self.used) {
            Some(Shown::Face(face)) => self.place(*face, faces, "the die has no such face as"),
            Some(Shown::Total(total)) => self.place(*total, &[], "one die is called for, and not a total of"),
            None if self.is_version_1 && !faces.iter().copied().eq(1..=faces.len() as i32) => 0,
            None => {
                self.missing.get_or_insert_with(|| Missing {
                    side: stream.side(),
                    faces: faces.into(),
                    ..self.in_hand.clone()
                });
                0
            }
        };
        self.in_hand.so_far.push(faces[place]);
        place as i32 + 1
    }

    fn sum(&mut self, stream: Stream, count: i32, faces: i32) -> i32 {
        let total = (count > 1).then(|| self.together(Vec::from_iter(count..=count * faces))).flatten();
        total.map_or_else(|| (0..count).map(|_| self.die(stream, faces)).sum(), |place| count + place as i32)
    }

    fn pool(&mut self, stream: Stream, count: i32, faces: i32, needed: i32) -> i32 {
        let total = (count > 0).then(|| self.together(Vec::from_iter(0..=count))).flatten();
        total.unwrap_or_else(|| (0..count).filter(|_| self.die(stream, faces) >= needed).count()) as i32
    }

    fn fall(&mut self, _: Stream, falls: &Falls) -> Option<usize> {
        let is_one_number = falls.row(0).len() == 1 && falls.len() > 1 && !self.in_hand.call.reading.is_empty();
        is_one_number.then(|| self.together((0..falls.len()).map(|row| falls.row(row)[0]).collect())).flatten()
    }

    fn is_real(&self) -> bool {
        true
    }

    fn pick(&mut self, side: usize, count: usize) -> usize {
        self.luck.pick(side, count)
    }

    fn pick_weighted(&mut self, side: usize, totals: &[u32]) -> usize {
        self.luck.pick_weighted(side, totals)
    }

    /// What a GM would judge, such as a reward for roleplaying, is left to her.
    fn happens(&mut self, _: usize, _: f64) -> bool {
        false
    }
}

impl Missing {
    /// "d20 + 7".
    pub fn formula(&self) -> String {
        let Call { dice, bonus, .. } = &self.call;
        let dice = if dice.is_empty() { format!("d{}", self.faces.len()) } else { dice.clone() };
        if *bonus == 0 { dice } else { format!("{dice} {} {}", if *bonus < 0 { '-' } else { '+' }, bonus.abs()) }
    }

    /// The least roll that succeeds, or one past the highest.
    pub fn needs(&self) -> Option<i32> {
        let [least, most] = self.range();
        self.call.needs.map(|needs| needs.clamp(least, most + 1))
    }

    fn range(&self) -> [i32; 2] {
        let values = if self.totals.is_empty() { &self.faces } else { &self.totals };
        [values[0], values[values.len() - 1]]
    }

    /// "needs 11".
    pub fn need_in_words(&self) -> Option<String> {
        let [least, most] = self.range();
        self.needs().map(|needs| match needs {
            _ if needs == least => "cannot fail".into(),
            _ if needs > most => "out of reach".into(),
            _ => format!("needs {needs}"),
        })
    }
}
