//! Text as designers write it: keys with their places, errors, expressions and scripts. It knows no game.

pub mod dice;
pub mod english;
pub mod error;
pub mod keys;
pub mod limits;
pub mod parse;
pub mod script;
mod sort;

pub use error::{Error, Result};
pub use sort::{sort_by, sort_by_key};
