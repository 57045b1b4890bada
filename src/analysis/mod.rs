//! Questions that can be asked of any rule system.

pub(crate) mod ablate;
pub(crate) mod balance;
pub(crate) mod bench;
pub(crate) mod compare;
pub(crate) mod expect;
pub(crate) mod grid;
pub(crate) mod replay;
pub(crate) mod run;
pub(crate) mod sweep;
pub(crate) mod tournament;
pub(crate) mod trial;
pub(crate) mod tune;
pub(crate) mod worth;

/// "a, b and c".
fn listed<S: AsRef<str>>(words: &[S]) -> String {
    match &words.iter().map(AsRef::as_ref).collect::<Vec<_>>()[..] {
        [first @ .., last] if !first.is_empty() => format!("{} and {last}", first.join(", ")),
        one => one.concat(),
    }
}
