//! What the built-in systems share: house rules (other dice, counters and triggers), and the checks on their sides.
//!
//! A system says what its events are ([`Event`]) and what a trigger can see and change ([`Scene`], [`LaneScene`]).

mod ability;
mod checks;
mod counters;
mod dice;
mod explain;
mod fire;
mod lanes;
mod position;
mod system;
mod triggers;
mod words;

pub use ability::Ability;
pub use checks::{Bonus, Count, Entry, check_count, check_denied, members_of};
pub use counters::{CounterKeys, Counters};
pub use dice::HouseDice;
pub use fire::{Scene, Verdict};
pub use lanes::{LaneScene, Verdicts};
pub use system::BuiltIn;
pub use triggers::{Event, Holder, Reach, Trigger, TriggerKeys, Triggers, Verb};
pub use words::Word;
