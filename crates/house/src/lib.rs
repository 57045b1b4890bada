//! House rules, as far as they are the same in every built-in system: other dice, counters and triggers.
//!
//! A system says what its events are ([`Event`]) and what a trigger can see and change ([`Scene`], [`LaneScene`]).

mod ability;
mod counters;
mod dice;
mod explain;
mod fire;
mod keys;
mod lanes;
mod triggers;
mod words;

pub use ability::Ability;
pub use counters::Counters;
pub use dice::HouseDice;
pub use fire::{Scene, Verdict};
pub use keys::{CounterKeys, TriggerKeys, check_count};
pub use lanes::{LaneScene, Verdicts};
pub use triggers::{Event, Holder, Reach, Trigger, TriggerReader, Triggers, Verb};
pub use words::Word;
