//! The rules of play: a position, and what each move and roll does to it.

pub(super) mod cast;
pub(super) mod counters;
pub(super) mod encounter;
pub(super) mod initiative;
pub(super) mod moves;
pub(super) mod narrate;
pub(super) mod position;
pub(super) mod turn;
