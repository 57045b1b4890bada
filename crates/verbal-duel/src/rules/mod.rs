//! The rules of play: a position, and what each move and roll does to it.

mod audience;
mod duel;
mod exchange;
mod facts;
mod house;
mod narrate;
mod position;
mod speakers;

pub(crate) use duel::{
    Attempt, Counter, Duel, End, LOSSES, Member, MemberCounter, Only, PER_MEMBER, PER_SIDE, Preparation, Side, TOP_ANTE,
};
pub(crate) use exchange::Move;
pub(crate) use facts::{About, chance_in};
pub(crate) use position::{Check, MemberState, Now, Phase, Position, Progress, Rank, SideState, Standing};
