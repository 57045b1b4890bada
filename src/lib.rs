//! A balance simulator for arguments fought with dice.

mod error;
mod findings;
mod report;

pub use error::{Error, Result};
