//! The legal moves, laid out in steps, each with its bonus and the roll that it needs.

use super::dice::{Missing, Shown};
use super::session::Session;
use crate::state::{Move, Narrator, Observer, Position};
use crate::turn::Steps;
use retort_engine::game::Next;
use retort_language::english::capital;
use schemars::JsonSchema;
use serde::Serialize;

/// A look for a move's check passes so many dice in one roll at most: some explode.
const MOST_DICE: usize = 100;

/// The moves of one variant, such as a skill. The first menu has the usual variant of each move.
#[derive(Debug, PartialEq, Serialize, JsonSchema)]
pub struct Menu {
    pub variant: String,
    pub choices: Vec<Choice>,
}

#[derive(Debug, PartialEq, Serialize, JsonSchema)]
pub struct Choice {
    pub label: String,
    /// "+7, needs 11".
    pub note: String,
    /// The places of the moves that it can lead to.
    pub moves: Vec<usize>,
    /// The next step. If there is none, it makes its one move.
    pub then: Vec<Choice>,
}

/// A legal move, and the check that it calls for.
pub(super) struct Legal {
    pub place: usize,
    pub steps: Steps,
    pub check: Option<Missing>,
}

impl Session<'_> {
    /// A secret move shows no check, for that may depend on the other side's choice.
    pub(super) fn legal(&self, position: &Position) -> Vec<Legal> {
        let legal = |(place, (_, chosen))| {
            let check = position.secret().is_none().then(|| self.check_of(position, chosen)).flatten();
            Legal { place, steps: position.steps(chosen), check }
        };
        self.moves(position).into_iter().enumerate().map(legal).collect()
    }

    /// The first dice that a move calls for that take a bonus, or else its first. Others may come before the check, such
    /// as a house rule's. It looks no further than the side's own rolls in this step.
    fn check_of(&self, position: &Position, chosen: Move) -> Option<Missing> {
        let (mut at, mut story) = (position.clone(), Narrator::new(self.outline));
        at.make(chosen, &mut Observer::Story(&mut story));
        let (mut shown, mut first) = (Vec::new(), None);
        while at.next() == Next::Roll && !story.lines.iter().skip(1).any(|line| line.starts_with('\n')) {
            match self.attempt(&at, &shown).ok()?.missing {
                Some(missing) if position.next() != Next::Decision(missing.side) => break,
                Some(missing) if missing.call.usual_bonus != 0 => return Some(missing),
                Some(missing) => {
                    shown.push(Shown::Face(missing.faces[missing.faces.len() / 2]));
                    first.get_or_insert(missing);
                }
                None => at.roll(&mut self.dice(&std::mem::take(&mut shown), &[]), &mut Observer::Story(&mut story)),
            }
            if shown.len() > MOST_DICE {
                break;
            }
        }
        first
    }
}

pub(super) fn menus(moves: &[Legal], usual: &str) -> Vec<Menu> {
    let moves = Vec::from_iter(moves.iter().filter(|it| !it.steps.steps.is_empty()));
    let bonus = |it: &Legal| it.check.as_ref().map_or(0, |check| check.call.bonus);
    let mut best: Vec<&Legal> = Vec::new();
    let mut variants: Vec<&String> = Vec::new();
    for &it in &moves {
        match best.iter_mut().find(|known| it.steps.variant.is_some() && known.steps.steps == it.steps.steps) {
            Some(known) if bonus(it) > bonus(known) => *known = it,
            Some(_) => {}
            None => best.push(it),
        }
        variants.extend(it.steps.variant.as_ref().filter(|variant| !variants.contains(variant)));
    }
    let mut menus = vec![Menu { variant: usual.into(), choices: choices(&best, 0, variants.len() > 1) }];
    for variant in variants.iter().filter(|_| best.len() < moves.len()) {
        let own = Vec::from_iter(
            moves.iter().copied().filter(|it| it.steps.variant.as_ref().is_none_or(|its| its == *variant)),
        );
        menus.push(Menu { variant: capital(variant), choices: choices(&own, 0, false) });
    }
    menus
}

/// In the rules' order. A step with one answer is taken together with the step before it.
fn choices(moves: &[&Legal], depth: usize, names_variant: bool) -> Vec<Choice> {
    let mut groups: Vec<Vec<&Legal>> = Vec::new();
    for it in moves {
        let goes_on = |it: &Legal| it.steps.steps.len() > depth + 1;
        let is_alike =
            |other: &Legal| goes_on(other) && goes_on(it) && other.steps.steps[depth] == it.steps.steps[depth];
        match groups.iter_mut().find(|group| is_alike(group[0])) {
            Some(group) => group.push(it),
            None => groups.push(vec![it]),
        }
    }
    let choice = |group: Vec<&Legal>| {
        let Steps { steps, variant, .. } = &group[0].steps;
        let (label, then) = match group[..] {
            [_] => (steps[depth..].join(" › "), Vec::new()),
            _ => (steps[depth].clone(), choices(&group, depth + 1, names_variant)),
        };
        let variant = variant.as_ref().filter(|_| names_variant && group.iter().all(|it| it.steps.variant == *variant));
        let note = Vec::from_iter(variant.map(|it| capital(it)).into_iter().chain(note(&group))).join(": ");
        Choice { label, note, moves: group.iter().map(|it| it.place).collect(), then }
    };
    groups.into_iter().map(choice).collect()
}

/// "+7, needs 11", or "+7, needs 7–11" for several targets.
pub(super) fn note(moves: &[&Legal]) -> Option<String> {
    let checks: Vec<&Missing> = moves.iter().map(|it| it.check.as_ref()).collect::<Option<_>>()?;
    let span = |of: fn(&Missing) -> Option<i32>| {
        let values = || checks.iter().filter_map(|check| of(check));
        values().min().zip(values().max())
    };
    let bonus = match span(|check| Some(check.call.bonus))? {
        _ if checks[0].call.dice != "d20" && checks.len() == 1 => checks[0].formula(),
        (least, most) if least == most => format!("{least:+}"),
        (least, most) => format!("{least:+} to {most:+}"),
    };
    Some(match span(Missing::needs) {
        Some((least, most)) if least < most => format!("{bonus}, needs {least}–{most}"),
        Some(_) => format!("{bonus}, {}", checks[0].need_in_words()?),
        None => bonus,
    })
}
