//! The rules of play: a position, and what each move and roll does to it.
//!
//! In the order of play: `initiative`, `checks`, `hits` and `turn`.

mod cast;
mod checks;
mod encounter;
mod facts;
mod hits;
mod house;
mod initiative;
mod moves;
mod narrate;
mod position;
mod turn;

pub(crate) use cast::{Cast, Held, Member, Skills};
pub(crate) use encounter::{COUNTERS, Counter, Encounter};
pub(crate) use facts::About;
pub(crate) use house::MAX_AMOUNT;
pub(crate) use moves::Move;
pub(crate) use position::{Check, Deed, NOBODY, Now, Phase, Position, PowerState, State, Team};
