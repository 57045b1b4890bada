//! The words of a verbal duel's policies.

use super::tactics::Tactics;
use retort_language::keys::Name;
use retort_language::script::{Kind, Line, PolicyReader, Vocabulary};
use retort_language::{Error, Result};

/// `chance_with_edges` is held out of this many, which is exact up to four rolls.
pub(crate) const CERTAIN: i32 = 16_000_000;

macro_rules! facts {
    ($($place:literal $constant:ident $name:literal $kind:expr,)*) => {
        /// Where each name's value stands among the facts of a decision.
        pub(crate) mod fact {
            $(pub const $constant: usize = $place;)*
        }
        pub(crate) const FACTS: &[(&str, Kind)] = &[$(($name, $kind)),*];
    };
}

facts! {
    0 EXCHANGE "exchange" Kind::Number,
    1 MY_DETERMINATION "my.determination" Kind::Number,
    2 MY_START "my.start" Kind::Number,
    3 MY_EDGES "my.edges" Kind::Number,
    4 THEIR_DETERMINATION "their.determination" Kind::Number,
    5 THEIR_START "their.start" Kind::Number,
    6 THEIR_EDGES "their.edges" Kind::Number,
    7 ANTE "ante" Kind::Number,
    8 DC "dc" Kind::Number,
    9 CONCEDE_COST "concede_cost" Kind::Number,
    10 FATAL "fatal" Kind::Flag,
    11 AGAINST "against" Kind::Word,
    12 OPENING "opening" Kind::Flag,
    13 TACTIC "tactic" Kind::Word,
    14 CHANCE "chance" Kind::Chance { per: 20 },
    15 CHANCE_WITH_EDGES "chance_with_edges" Kind::Chance { per: CERTAIN as i64 },
    16 FAIL_COST "fail_cost" Kind::Number,
    17 USABLE_EDGES "usable_edges" Kind::Number,
    18 ROLL "roll" Kind::Number,
    19 FAILED "failed" Kind::Flag,
}

#[derive(Default)]
pub(crate) struct Policy {
    pub open: Vec<Line<Action>>,
    pub respond: Vec<Line<Action>>,
    /// `None` is a toss of a coin.
    pub reroll: Vec<Line<Option<bool>>>,
    pub target: Vec<Line<Aim>>,
    pub tie: Vec<Line<bool>>,
    pub reads_roll: bool,
}

/// An action of `open` or `respond`.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Action {
    Best,
    Tactic {
        tactic: usize,
        boosted: bool,
    },
    /// The usable tactic with the highest bias above 0.
    Favoured,
    Any,
    /// `concede`, or for an opener `resign`.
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
    pub fn read(reader: &mut PolicyReader, tactics: &Tactics, sides: &[&Name]) -> Result<Self> {
        let vocabulary = |list, absent| Vocabulary { list, facts: FACTS, absent, words: &tactics.names };
        let before_the_roll = [fact::ROLL, fact::FAILED];
        let between_exchanges: Vec<usize> = (fact::ANTE..FACTS.len()).collect();
        let one_of = |words: &[&str], known: &[&str]| Name::from(words.join(" ")).among("action", known);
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
        let respond = reader.list(&vocabulary("respond", &before_the_roll), |words| match words {
            ["raise", rest @ ..] if !rest.is_empty() => check(rest, tactics, &[]),
            _ => Ok([Action::GiveUp, Action::Any][one_of(words, &["concede", "any"]).map_err(|error| {
                error.help(
                    "the actions are: concede, raise best, raise TACTIC, raise TACTIC boosted, raise favoured, any",
                )
            })?]),
        })?;
        let reroll = reader.list(&vocabulary("reroll", &[]), |words| {
            Ok([Some(true), Some(false), None][one_of(words, &["reroll", "keep", "any"])?])
        })?;
        let aims: Vec<&str> =
            ["weakest", "strongest", "any"].into_iter().chain(sides.iter().map(|side| side.as_str())).collect();
        let target = reader.list(&vocabulary("target", &between_exchanges), |words| {
            let place = one_of(words, &aims)?;
            Ok([Aim::Weakest, Aim::Strongest, Aim::Any].get(place).copied().unwrap_or_else(|| Aim::Side(place - 3)))
        })?;
        let tie = reader
            .list(&vocabulary("tie", &between_exchanges), |words| Ok(one_of(words, &["agree", "refuse"])? == 0))?;
        let reads_roll = reroll.iter().any(|line| line.condition.reads(fact::ROLL));
        Ok(Self { open, respond, reroll, target, tie, reads_roll })
    }

    pub fn picks_at_random(&self) -> bool {
        self.open.iter().chain(&self.respond).any(|line| line.action == Action::Any)
            || self.reroll.iter().any(|line| line.action.is_none())
    }

    /// The tactics that its lines name.
    pub fn tactics(&self) -> impl Iterator<Item = usize> {
        self.open.iter().chain(&self.respond).filter_map(|line| match line.action {
            Action::Tactic { tactic, .. } => Some(tactic),
            _ => None,
        })
    }
}

/// `best`, `favoured`, or a tactic that may be `boosted`. `others` are offered too, if it is none of them.
fn check(words: &[&str], tactics: &Tactics, others: &[&str]) -> Result<Action> {
    let (words, boosted) = match words {
        [rest @ .., "boosted"] if !rest.is_empty() => (rest, true),
        _ => (words, false),
    };
    let known = tactics.names.iter().map(String::as_str).chain(["best", "favoured"]).chain(others.iter().copied());
    let tactic = Name::from(words.join(" ").replace("favored", "favoured")).among("tactic", known)?;
    if boosted && (tactic >= tactics.names.len() || tactics.rules[tactic].boost.is_none()) {
        let with_boosts: Vec<_> =
            tactics.all().filter(|it| tactics.rules[*it].boost.is_some()).map(|it| &*tactics.names[it]).collect();
        let error = Error::bad_input(format!("`{}` cannot be boosted", words.join(" ")));
        return Err(error.help(format!("these can: {}", with_boosts.join(", "))));
    }
    Ok(match tactic.checked_sub(tactics.names.len()) {
        None => Action::Tactic { tactic, boosted },
        Some(0) => Action::Best,
        Some(1) => Action::Favoured,
        Some(_) => return Err(Error::bad_input(format!("write `{}` alone", words.join(" ")))),
    })
}
