//! Questions that can be asked of any rule system.
//!
//! This crate is a layer of `retort`, and promises nothing: any release may change it.

pub mod ablate;
pub mod balance;
pub mod cells;
pub mod compare;
pub mod concede;
pub mod expect;
pub mod grid;
pub mod replay;
pub mod run;
pub mod solve;
pub mod sweep;
pub mod tournament;
pub mod trial;
pub mod tune;
pub mod worth;

/// "a, b and c".
fn listed<S: AsRef<str>>(words: &[S]) -> String {
    match &words.iter().map(AsRef::as_ref).collect::<Vec<_>>()[..] {
        [first @ .., last] if !first.is_empty() => format!("{} and {last}", first.join(", ")),
        one => one.concat(),
    }
}
