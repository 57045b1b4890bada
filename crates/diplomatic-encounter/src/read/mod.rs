//! What a designer writes, read and checked.

mod damage;
mod facts;
mod keys;
mod policy;
mod rules;

pub(crate) use damage::{Damage, DamageTable, modifier};
pub use facts::{Event, Fact, NAMES};
pub(crate) use keys::{MemberKeys, ScenarioKeys, SideKeys};
pub(crate) use policy::{Order, Script, Verb, Whom};
pub(crate) use rules::{Against, Cost, DefenceAgainst, Power, Roll, Rules, SurgeFor, part_of};
