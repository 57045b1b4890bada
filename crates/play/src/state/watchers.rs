//! The two watchers that every game's rules are compiled for, besides the tally.

use retort_engine::game::{Outline, Watcher};
use retort_engine::stats::Tally;

/// The little that looking ahead needs to know of a move or a roll.
#[derive(Clone, Copy, Default)]
pub struct Noted {
    /// Whether a step has ended, and how many have, not counting step 0.
    pub has_stepped: bool,
    pub steps: u32,
    /// A line of a script made the decision.
    pub has_fired: bool,
}

/// Whoever watches a duel that is really played.
pub enum Observer<'a> {
    Nobody,
    Tally(&'a mut Tally),
    /// Keeps the standings, by step and then side.
    Standings(&'a mut Vec<i32>),
    Story(&'a mut Narrator),
}

pub struct Narrator {
    pub lines: Vec<String>,
    pub standings: Vec<Vec<i32>>,
    /// The policy line behind the decision in hand.
    pub reason: Option<String>,
    /// By side, the lines of its policy.
    scripts: Vec<Vec<String>>,
    /// The last that was told.
    heading: Option<String>,
}

impl Watcher for Noted {
    #[inline]
    fn step_ended(&mut self, step: usize, _: impl Iterator<Item = i32>) {
        (self.has_stepped, self.steps) = (true, self.steps + u32::from(step > 0));
    }

    #[inline]
    fn line_fired(&mut self, _: usize, _: usize) {
        self.has_fired = true;
    }
}

impl Watcher for Observer<'_> {
    fn step_ended(&mut self, step: usize, standings: impl Iterator<Item = i32>) {
        match self {
            Self::Nobody => {}
            Self::Tally(tally) => tally.step_ended(step, standings),
            Self::Standings(all) => {
                all.truncate(if step == 0 { 0 } else { usize::MAX });
                all.extend(standings);
            }
            Self::Story(narrator) => narrator.standings.push(standings.collect()),
        }
    }

    #[inline]
    fn tell(&mut self, line: impl FnOnce() -> String) {
        if let Self::Story(narrator) = self {
            narrator.tell(&line());
        }
    }

    #[inline]
    fn count(&mut self, counter: usize, by: u64) {
        if let Self::Tally(tally) = self {
            tally.count(counter, by);
        }
    }

    fn line_fired(&mut self, side: usize, line: usize) {
        match self {
            Self::Story(narrator) => narrator.reason = narrator.scripts[side].get(line).cloned(),
            Self::Tally(tally) => tally.line_fired(side, line),
            Self::Nobody | Self::Standings(_) => {}
        }
    }
}

impl Narrator {
    pub fn new(outline: &Outline) -> Self {
        let scripts = outline.sides.iter().map(|side| side.lines.iter().map(|it| it.text.clone()).collect()).collect();
        Self { lines: Vec::new(), standings: Vec::new(), reason: None, scripts, heading: None }
    }

    /// A line may start with a blank line and a heading. One that is still in force is not told again.
    pub fn tell(&mut self, line: &str) {
        let reason = self.reason.take().map(|reason| format!("  [{reason}]"));
        let line = match line.strip_prefix('\n').and_then(|line| line.split_once('\n')) {
            Some((heading, rest)) if self.heading.replace(heading.into()).is_some_and(|last| last == heading) => rest,
            _ => line,
        };
        self.lines.extend((!line.is_empty()).then(|| format!("{line}{}", reason.unwrap_or_default())));
    }
}
