//! Replaying a log.

use super::dice::{Entered, Shown};
use super::sitting::{BONUS, Entry, Logged, Sitting, VERSION};
use crate::seated::Seated;
use crate::state::{Move, Narrator, Observer, Position};
use crate::tracks::{Holder, Track, Tracker};
use crate::turn::the;
use retort_engine::dice::{Seed, Seeded};
use retort_engine::game::{Next, Outcome, Outline};
use retort_language::{Error, Result};
use schemars::JsonSchema;
use serde::Serialize;

/// So many entries are replayed at most.
const ENTRIES: usize = 20_000;

pub(super) struct Session<'a> {
    pub outline: &'a Outline,
    pub position: Position,
    pub narrator: Narrator,
    /// The moves that needed nobody, made after the end of the log.
    pub assumed: Vec<String>,
    /// Where the story tells of the last move that a person chose.
    pub recent: usize,
    /// Since the last entry by hand: the checks that could still get a bonus, each by its first line in the story;
    /// and a roll that was left to stand.
    pub checks: Vec<(usize, Grant)>,
    pub stood: Option<Stood>,
    /// What has been entered for the roll in hand.
    pub shown: Vec<Shown>,
    pub bonuses: Vec<i32>,
    /// The place in the log of the first of its dice.
    first_die: Option<usize>,
    entries: usize,
    seed: Seed,
    rolls: u64,
    is_version_1: bool,
    pub is_tied: bool,
}

/// A bonus for a check already rolled. It goes into the log before the dice, `from..to`, and what follows them is dropped.
#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
pub struct Grant {
    pub by: i32,
    pub from: usize,
    pub to: usize,
}

pub(super) struct Stood {
    pub position: Position,
    /// The place in the log of the move that let it stand.
    pub entry: usize,
}

impl<'a> Session<'a> {
    pub fn replay(seated: &'a Seated, sitting: &Sitting) -> Result<Self> {
        if sitting.log.len() > ENTRIES {
            return Err(Error::bad_input(format!("the limit for a log is {ENTRIES} entries")));
        } else if sitting.log.iter().map(|it| it.version).chain([sitting.version]).max() > Some(Some(VERSION)) {
            return Err(Error::bad_input("a newer release of retort saved this").help("close every tab of the page"));
        }
        let mut table = Self {
            outline: seated.outline(),
            position: seated.start(sitting.seed).clone(),
            narrator: Narrator::new(seated.outline()),
            assumed: Vec::new(),
            recent: 0,
            checks: Vec::new(),
            stood: None,
            shown: Vec::new(),
            bonuses: Vec::new(),
            first_die: None,
            entries: 0,
            seed: Seed::new(sitting.seed),
            rolls: 0,
            is_version_1: sitting.version.is_none(),
            is_tied: false,
        };
        table.position.report_start(&mut Observer::Story(&mut table.narrator));
        table.roll_on()?;
        sitting.log.iter().try_for_each(|logged| table.enter(logged, sitting))?;
        while let Some(name) = table.needs_nobody(sitting).filter(|_| !table.is_version_1) {
            table.assumed.push(name.clone());
            table.enter(&Logged { entry: Entry::Move { name }, by_machine: true, version: Some(VERSION) }, sitting)?;
        }
        table.is_version_1 = false;
        Ok(table)
    }

    pub fn next(&self) -> Next {
        if self.is_tied { Next::End(Outcome::Tie) } else { self.position.next() }
    }

    /// The legal moves at a decision, by name.
    pub fn moves(&self, position: &Position) -> Vec<(String, Move)> {
        let moves =
            if matches!(position.next(), Next::Decision(_)) && !self.is_tied { position.moves() } else { Vec::new() };
        moves.into_iter().map(|legal| (position.name_move(legal), legal)).collect()
    }

    /// The only move, or the one that lets a person's roll stand.
    fn needs_nobody(&self, sitting: &Sitting) -> Option<String> {
        let (Next::Decision(side), moves) = (self.next(), self.moves(&self.position)) else { return None };
        let stands = |chosen| !sitting.is_machine(side) && self.position.steps(chosen).stands;
        moves.iter().find(|(_, chosen)| moves.len() == 1 || stands(*chosen)).map(|(name, _)| name.clone())
    }

    fn enter(&mut self, Logged { entry, by_machine, version }: &Logged, sitting: &Sitting) -> Result<()> {
        if !by_machine {
            (self.checks, self.stood) = (Vec::new(), None);
        }
        self.is_version_1 = version.is_none();
        match entry {
            Entry::Move { name } => self.make(name, *by_machine, sitting)?,
            Entry::Dice { faces } => self.show(faces.iter().copied().map(Shown::Face)),
            Entry::Total { total } => self.show([Shown::Total(*total)]),
            Entry::Bonus { by } => self.grant(*by)?,
            Entry::Correction { side, member, label, to } => self.correct((*side, member, label), *to)?,
            Entry::Tie if self.is_tied || !self.position.turn().may_tie => {
                return Err(Error::bad_input("a tie cannot be agreed there"));
            }
            Entry::Tie => (self.is_tied, self.recent) = (true, self.narrator.lines.len()),
        }
        self.entries += 1;
        self.roll_on()
    }

    fn make(&mut self, name: &str, by_machine: bool, sitting: &Sitting) -> Result<()> {
        let moves = self.moves(&self.position);
        let (Some((_, chosen)), Next::Decision(side)) = (moves.iter().find(|(legal, _)| legal == name), self.next())
        else {
            return Err(Error::bad_input(format!("`{name}` is not a legal move there")));
        };
        let stands = |chosen: &Move| self.position.steps(*chosen).stands;
        if by_machine && !sitting.is_machine(side) && stands(chosen) {
            self.stood = Some(Stood { position: self.position.clone(), entry: self.entries });
        } else if !by_machine && !moves.iter().any(|(_, other)| stands(other)) {
            self.recent = self.narrator.lines.len();
        }
        self.position.make(*chosen, &mut Observer::Story(&mut self.narrator));
        if self.next() != Next::Roll {
            self.bonuses.clear();
        }
        Ok(())
    }

    fn show(&mut self, shown: impl IntoIterator<Item = Shown>) {
        self.first_die.get_or_insert(self.entries);
        self.shown.extend(shown);
    }

    fn grant(&mut self, by: i32) -> Result<()> {
        let place = self.attempt(&self.position, &self.shown)?.missing.map_or(0, |missing| missing.bonus);
        self.bonuses.resize(self.bonuses.len().max(place + 1), 0);
        self.bonuses[place] = self.bonuses[place].saturating_add(by);
        if (-BONUS..=BONUS).contains(&self.bonuses[place]) {
            return Ok(());
        }
        Err(Error::bad_input(format!("the limit for a bonus is {BONUS} either way")))
    }

    pub fn dice<'d>(&self, shown: &'d [Shown], bonuses: &'d [i32]) -> Entered<'d> {
        Entered::new(shown, bonuses, Seeded::new(self.seed, self.rolls), self.is_version_1)
    }

    /// Tries the roll that a position waits for, on these dice.
    pub fn attempt<'d>(&'d self, position: &Position, shown: &'d [Shown]) -> Result<Entered<'d>> {
        let mut dice = self.dice(shown, &self.bonuses);
        if position.next() == Next::Roll {
            let mut position = position.clone();
            position.call(&mut dice);
            position.roll(&mut dice, &mut Observer::Nobody);
        }
        dice.misfit.take().map_or(Ok(dice), Err)
    }

    /// Makes each roll that it has the dice for.
    fn roll_on(&mut self) -> Result<()> {
        while self.next() == Next::Roll {
            let Entered { missing: None, used, checks, .. } = self.attempt(&self.position, &self.shown)? else {
                return Ok(());
            };
            let (shown, line) = (Vec::from_iter(self.shown.drain(..used)), self.narrator.lines.len());
            let bonuses = if checks.is_empty() { Vec::new() } else { std::mem::take(&mut self.bonuses) };
            for (by, call) in bonuses.iter().zip(&checks).filter(|(by, _)| **by != 0) {
                self.narrator.tell(&format!("    The GM grants {by:+}{}.", if call.adds_dice { "D" } else { "" }));
            }
            let mut dice = self.dice(&shown, &bonuses);
            self.position.call(&mut dice);
            self.position.roll(&mut dice, &mut Observer::Story(&mut self.narrator));
            self.rolls += 1;
            if let (Some(first), [call], []) = (self.first_die.take(), &checks[..], &self.shown[..])
                && !call.adds_dice
            {
                self.checks.push((line, Grant { by: call.usual_bonus, from: first, to: self.entries }));
            }
        }
        if self.shown.is_empty() { Ok(()) } else { Err(Error::bad_input("no die is called for there")) }
    }

    pub fn tracks(&self) -> (Vec<Track>, Vec<Holder>) {
        let mut tracks = Vec::new();
        let each = &mut |track: Track| {
            tracks.push(track.clone());
            track.value
        };
        let mut tracker = Tracker::new(each);
        self.position.clone().tracks(&mut tracker);
        let holders = tracker.holders;
        (tracks, holders)
    }

    fn correct(&mut self, named: (Option<usize>, &str, &str), to: i32) -> Result<()> {
        let (mut found, is_over, (side, member, label)) = (None, matches!(self.next(), Next::End(_)), named);
        let each = &mut |track: Track| {
            let may = !is_over && track.least < track.most && (track.least..=track.most).contains(&to);
            if (track.side, &*track.member, &*track.label) != named || !may || found.is_some() {
                return track.value;
            }
            found = Some(track);
            to
        };
        let mut tracker = Tracker::new(each);
        tracker.may_end = !self.is_version_1;
        self.position.tracks(&mut tracker);
        let text = tracker.story;
        let Track { title, value, .. } =
            found.ok_or_else(|| Error::bad_input(format!("the {label} cannot be {to} there")))?;
        let owner = side.map(|side| if member.is_empty() { &self.outline.sides[side].name } else { member });
        let whose = owner.map_or("the".into(), |owner| format!("{}'s", the(owner)));
        let title = if title.eq_ignore_ascii_case(label) { label.into() } else { title.to_lowercase() };
        self.narrator.tell(&format!("  The GM changes {whose} {title} from {value} to {to}."));
        self.narrator.lines.extend(text);
        if self.next() != Next::Roll {
            self.shown.clear();
        }
        Ok(())
    }
}
