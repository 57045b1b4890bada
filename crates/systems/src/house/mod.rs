//! House rules, as far as they are the same in every built-in system: other dice, counters and triggers.
//!
//! A system says what its events are ([`Event`]) and what a trigger can see and change ([`Scene`], [`LaneScene`]).

mod counters;
mod dice;
mod fire;
mod keys;
mod lanes;
mod told;
mod triggers;
#[cfg(test)]
pub(crate) mod whims;

pub(crate) use counters::Counters;
pub(crate) use dice::HouseDice;
pub(crate) use fire::{Scene, Verdict};
pub(crate) use keys::{CounterKeys, TriggerKeys};
pub(crate) use lanes::{LaneScene, Scratch, Verdicts};
pub(crate) use triggers::{Event, Trigger, TriggerReader, Triggers, Verb};
