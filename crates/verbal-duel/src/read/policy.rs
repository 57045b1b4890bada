//! The words of a verbal duel's policies.

use super::{Fact, Tactics};
use retort_language::keys::Name;
use retort_language::script::{Kind, Line, PolicyReader, Vocabulary};
use retort_language::{Error, Result};

pub(crate) struct Policy {
    pub open: Vec<Line<Action>>,
    pub respond: Vec<Line<Action>>,
    /// `None` is a toss of a coin.
    pub reroll: Vec<Line<Option<bool>>>,
    pub target: Vec<Line<Aim>>,
    pub tie: Vec<Line<bool>>,
    pub reads_roll: bool,
}

/// An action of `open` or `respond`. `Favoured` is the usable tactic with the highest bias above 0, and `GiveUp` is
/// `concede`, or for an opener `resign`.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Action {
    Best,
    Tactic { tactic: usize, boosted: bool },
    Favoured,
    Any,
    GiveUp,
}

#[derive(Clone, Copy)]
pub(crate) enum Aim {
    Weakest,
    Strongest,
    Any,
    Side(usize),
}

impl Policy {
    pub fn read(reader: &mut PolicyReader, tactics: &Tactics, sides: &[&Name], facts: &[(&str, Kind)]) -> Result<Self> {
        let vocabulary = |list, absent| Vocabulary { list, facts, absent, words: &tactics.names };
        // What each list may not read. The facts before the ante are about the sides, and not about an exchange.
        let (own_dice, rolled) = (Fact::ALL.len(), [Fact::Roll as usize, Fact::Failed as usize]);
        let after_the_roll = vec![Fact::Boosted as usize, Fact::Bonus as usize, Fact::Conceded as usize, own_dice];
        let before_the_roll = [&rolled[..], &after_the_roll].concat();
        let between_exchanges = Vec::from_iter(Fact::Ante as usize..=own_dice);
        let aims = [("weakest", Aim::Weakest), ("strongest", Aim::Strongest), ("any", Aim::Any)];
        let named = sides.iter().enumerate().map(|(place, side)| (side.as_str(), Aim::Side(place)));
        let aims: Vec<_> = aims.into_iter().chain(named).collect();
        let open = reader.list(&vocabulary("open", &before_the_roll), |words| match words {
            ["resign"] => Ok(Action::GiveUp),
            ["any"] => Ok(Action::Any),
            _ => match check(words, tactics, &["resign", "any"])? {
                Action::Tactic { tactic, .. } if !tactics.rules[tactic].can_open.0 => {
                    Err(Error::bad_input(format!("{} cannot open an exchange", tactics.spoken(tactic))))
                }
                action => Ok(action),
            },
        })?;
        let help = "the actions are: concede, raise best, raise TACTIC, raise TACTIC boosted, raise favoured, any";
        let respond = reader.list(&vocabulary("respond", &before_the_roll), |words| match words {
            ["raise", rest @ ..] if !rest.is_empty() => check(rest, tactics, &[]),
            _ => one_of(words, &[("concede", Action::GiveUp), ("any", Action::Any)]).map_err(|error| error.help(help)),
        })?;
        let reroll = reader.list(&vocabulary("reroll", &after_the_roll), |words| {
            one_of(words, &[("reroll", Some(true)), ("keep", Some(false)), ("any", None)])
        })?;
        let target = reader.list(&vocabulary("target", &between_exchanges), |words| one_of(words, &aims))?;
        let tie = reader.list(&vocabulary("tie", &between_exchanges), |words| {
            one_of(words, &[("agree", true), ("refuse", false)])
        })?;
        let reads_roll = reroll.iter().any(|line| line.condition.reads(Fact::Roll as usize));
        Ok(Self { open, respond, reroll, target, tie, reads_roll })
    }

    pub fn picks_at_random(&self) -> bool {
        self.open.iter().chain(&self.respond).any(|line| line.action == Action::Any)
            || self.reroll.iter().any(|line| line.action.is_none())
    }
}

/// The action that some words are the name of.
fn one_of<A: Copy>(words: &[&str], actions: &[(&str, A)]) -> Result<A> {
    Name::from(words.join(" ")).among("action", actions.iter().map(|(word, _)| word)).map(|place| actions[place].1)
}

/// The checks that name no tactic.
const PICKS: [(&str, Action); 2] = [("best", Action::Best), ("favoured", Action::Favoured)];

/// `best`, `favoured`, or a tactic that may be `boosted`. `others` are offered too, if it is none of them.
fn check(words: &[&str], tactics: &Tactics, others: &[&str]) -> Result<Action> {
    let (words, boosted) = match words {
        [rest @ .., "boosted"] if !rest.is_empty() => (rest, true),
        _ => (words, false),
    };
    let known =
        tactics.names.iter().map(String::as_str).chain(PICKS.map(|(word, _)| word)).chain(others.iter().copied());
    let tactic = Name::from(words.join(" ").replace("favored", "favoured")).among("tactic", known)?;
    if boosted && (tactic >= tactics.names.len() || tactics.rules[tactic].boost.is_none()) {
        let with_boosts: Vec<_> =
            tactics.all().filter(|it| tactics.rules[*it].boost.is_some()).map(|it| &*tactics.names[it]).collect();
        let error = Error::bad_input(format!("`{}` cannot be boosted", words.join(" ")));
        return Err(error.help(format!("these can: {}", with_boosts.join(", "))));
    }
    let Some(pick) = tactic.checked_sub(tactics.names.len()) else { return Ok(Action::Tactic { tactic, boosted }) };
    let (_, action) = PICKS.get(pick).ok_or_else(|| Error::bad_input(format!("write `{}` alone", words.join(" "))))?;
    Ok(*action)
}
