//! One turn, as the page is to draw it.

use super::dice::{Missing, Shown};
use super::menu::{Menu, menus, note};
use super::score::SideScore;
use super::session::{Grant, Session};
use super::sitting::Sitting;
use crate::seated::Seated;
use crate::tracks::{Track, TrackKind};
use crate::turn::{Turn, the};
use retort_engine::dice::{Dice, Seed, Seeded, Stream};
use retort_engine::game::Next;
use retort_language::Result;
use retort_language::english::capital;
use schemars::JsonSchema;
use serde::Serialize;

#[derive(Debug, Serialize, JsonSchema)]
pub struct View {
    /// Who acts and against whom, or who has won.
    pub heading: String,
    /// What is asked or at stake, or what the end means.
    pub detail: String,
    pub waiting: Waiting,
    /// There is one if the roll in hand takes a bonus, or one that a move would call for.
    pub bonus: Option<Bonus>,
    /// Moves that needed nobody, which the view takes as made. They go into the log before the next entry.
    pub assumed: Vec<String>,
    pub offers: Vec<Offer>,
    pub scores: Vec<SideScore>,
    /// The story since a person last chose a move.
    pub recent: Vec<Paragraph>,
    pub story: Vec<String>,
    /// Those that can be corrected.
    pub tracks: Vec<Track>,
}

#[derive(Debug, PartialEq, Serialize, JsonSchema)]
#[serde(tag = "for", rename_all = "snake_case")]
pub enum Waiting {
    Move {
        side: usize,
        moves: Vec<String>,
        menus: Vec<Menu>,
        /// What each step asks for.
        asks: Vec<String>,
        may_tie: bool,
        /// The machine would have to learn the scenario before it made this move.
        is_learnt: bool,
    },
    /// One die at a time, since one may call for another; or else their total.
    Dice {
        side: usize,
        faces: Vec<i32>,
        so_far: Vec<i32>,
        /// It is empty if only a face will do.
        totals: Vec<i32>,
        /// What a total is of, such as "Successes".
        reading: String,
        /// The least face or total that succeeds.
        needs: Option<i32>,
        /// The machine's faces, for all that this side has left to roll.
        rolled: Vec<i32>,
    },
    Nothing,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Bonus {
    pub granted: i32,
    /// What a GM usually gives.
    pub usual: i32,
    /// "D" if it is counted in dice.
    pub unit: &'static str,
}

/// What a person may still do about a roll that was left to stand. It takes the place of the log from `entry` on.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Offer {
    pub name: String,
    pub label: String,
    pub note: String,
    pub entry: usize,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Paragraph {
    pub text: String,
    pub is_heading: bool,
    pub grant: Option<Grant>,
}

impl Seated {
    /// A contest that people are playing.
    pub fn table(&self, sitting: &Sitting) -> Result<View> {
        let table = Session::replay(self, sitting)?;
        let (position, (mut tracks, holders)) = (&table.position, table.tracks());
        let mut story = Vec::from_iter(table.lines(0).map(|(_, line)| line.to_owned()));
        tracks.retain(|track| track.least < track.most && track.kind != TrackKind::Retired);
        let (turn, waiting, check) = match table.next() {
            Next::Decision(side) => {
                let (turn, legal) = (position.turn(), table.legal(position));
                let (moves, menus) =
                    (table.moves(position).into_iter().map(|it| it.0).collect(), menus(&legal, turn.usual));
                let is_learnt = table.outline.sides[side].is_skilled || table.outline.sides[side].is_expert;
                let waiting =
                    Waiting::Move { side, moves, menus, asks: turn.asks.clone(), may_tie: turn.may_tie, is_learnt };
                (turn, waiting, legal.into_iter().filter_map(|it| it.check).find(|it| it.call.usual_bonus != 0))
            }
            Next::Roll => {
                let missing = table
                    .attempt(position, &table.shown)?
                    .missing
                    .expect("a roll that lacked nothing would have been made");
                (table.heading(&missing), table.dice_asked(&missing, Seed::new(sitting.fresh))?, Some(missing))
            }
            Next::End(_) => {
                let turn =
                    if table.is_tied { Turn::new("They agree to a tie", "Nobody has won.") } else { position.turn() };
                let is_repeated = story.last().is_some_and(|last| last.trim() == turn.detail);
                story.push(
                    format!("{}. {}", turn.heading, if is_repeated { "" } else { &turn.detail }).trim_end().into(),
                );
                // A rule file's own sentence may say it all.
                let says_all = turn.detail.starts_with(&turn.heading);
                let turn = if says_all { Turn::new(turn.detail.trim_end_matches('.'), "") } else { turn };
                tracks.clear();
                (turn, Waiting::Nothing, None)
            }
        };
        let bonus = check.filter(|check| check.call.usual_bonus != 0).map(|Missing { call, bonus, .. }| Bonus {
            granted: table.bonuses.get(bonus).copied().unwrap_or(0),
            usual: call.usual_bonus,
            unit: if call.adds_dice { "D" } else { "" },
        });
        let (offers, scores, recent) = (table.offers(), table.scores(holders), table.paragraphs());
        let (Turn { heading, detail, .. }, assumed) = (turn, table.assumed);
        Ok(View { heading, detail, waiting, bonus, assumed, offers, scores, recent, story, tracks })
    }
}

impl Session<'_> {
    fn heading(&self, missing: &Missing) -> Turn {
        let detail = Vec::from_iter([missing.formula()].into_iter().chain(missing.need_in_words())).join(", ");
        let what = match &*missing.call.what {
            "" => format!("{} rolls", the(&self.outline.sides[self.side_of(missing)].name)),
            what => what.into(),
        };
        Turn { detail, ..Turn::new(what, "") }
    }

    /// A game may keep a stream of dice that is no side's.
    fn side_of(&self, missing: &Missing) -> usize {
        missing.side.min(self.outline.sides.len() - 1)
    }

    fn dice_asked(&self, missing: &Missing, fresh: Seed) -> Result<Waiting> {
        let (mut shown, mut rolled, mut dice) = (self.shown.clone(), Vec::new(), Seeded::new(fresh, 0));
        while let Some(Missing { faces, .. }) =
            self.attempt(&self.position, &shown)?.missing.filter(|next| next.side == missing.side)
        {
            rolled.push(faces[dice.die(Stream::of(0), faces.len() as i32) as usize - 1]);
            shown.extend(rolled.last().copied().map(Shown::Face));
        }
        let (mut faces, so_far) = (missing.faces.clone(), missing.so_far.clone());
        faces.dedup();
        let totals = if so_far.is_empty() { missing.totals.clone() } else { Vec::new() };
        let needs = missing.needs().filter(|_| so_far.is_empty());
        Ok(Waiting::Dice {
            side: self.side_of(missing),
            faces,
            so_far,
            totals,
            reading: capital(missing.call.reading),
            needs,
            rolled,
        })
    }

    fn offers(&self) -> Vec<Offer> {
        let Some(stood) = &self.stood else { return Vec::new() };
        let named = self.moves(&stood.position).into_iter().zip(self.legal(&stood.position));
        let offer = |((name, _), it): (_, super::menu::Legal)| {
            let (label, note) = (it.steps.steps.join(" "), note(&[&it]).unwrap_or_default());
            (!it.steps.stands).then_some(Offer { name, label, note, entry: stood.entry })
        };
        named.filter_map(offer).collect()
    }

    /// Each line from a place in the story on, with its place.
    fn lines(&self, from: usize) -> impl Iterator<Item = (usize, &str)> {
        let text = self.narrator.lines.iter().enumerate().skip(from);
        text.flat_map(|(place, text)| text.lines().map(move |line| (place, line))).filter(|(_, line)| !line.is_empty())
    }

    /// A line that is indented twice goes on from the one before it.
    fn paragraphs(&self) -> Vec<Paragraph> {
        let mut paragraphs: Vec<Paragraph> = Vec::new();
        for (place, line) in self.lines(self.recent) {
            match paragraphs.last_mut().filter(|last| line.starts_with("    ") && !last.is_heading) {
                Some(last) => last.text += &format!(" {}", capital(line.trim())),
                None => {
                    let is_heading = !line.starts_with(' ') && !line.ends_with('.');
                    paragraphs.push(Paragraph { text: capital(line.trim()), is_heading, grant: None });
                }
            }
            if let Some(last) = paragraphs.last_mut().filter(|last| !last.is_heading) {
                last.grant =
                    self.checks.iter().find(|(line, _)| *line == place).map(|(_, grant)| *grant).or(last.grant);
            }
        }
        paragraphs
    }
}
