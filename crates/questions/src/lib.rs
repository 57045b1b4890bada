//! The questions that can be asked of any rule system: a typed question in, a typed answer out.

pub mod ablate;
mod answer;
pub mod balance;
pub mod cells;
pub mod coaching;
pub mod compare;
pub mod concede;
pub mod expect;
pub mod grid;
pub mod plan;
mod players;
mod question;
pub mod run;
pub mod solve;
pub mod sweep;
pub mod ties;
pub mod tournament;
pub mod trial;
pub mod tune;
mod values;
pub mod worksheet;
pub mod worth;

pub use answer::{Answer, Assigned, Found, ask};
pub use players::{scripted_by_default, seat_all};
pub use question::{Question, Trying};
pub use tournament::FamilyEntry;
