//! What a designer writes, read and checked.

mod duelist;
mod facts;
pub mod feats;
mod keys;
mod policy;
mod rules;
mod sheet;
mod skills;
mod tactics;

pub(crate) use duelist::{Derived, Duelist, ability_share};
pub(crate) use facts::CERTAIN;
pub use facts::{Event, Fact, NAMES};
pub(crate) use keys::{MemberKeys, Reward, ScenarioKeys, SideKeys};
pub(crate) use policy::{Action, Aim, Policy};
pub(crate) use rules::{Boost, Change, LonePenalty, Reroll, Rounding, Rules, Tactic, TeamSeeding, TeamTurns, Tier};
pub(crate) use sheet::{Assignment, NO_SKILL, SHEET_KEYS, Sheet};
pub(crate) use tactics::{ByTactic, Clash, NONE, SLOTS, Tactics, by_tactic};
