//! The strong player, which is `skilled` and `expert`: it learns what positions are worth, and moves to the best.

mod appraise;
mod fit;
mod network;
mod player;
mod players;
mod practice;
mod quantised;
mod seats;
mod secret;
mod strategy;
mod train;
mod training;

pub use player::Player;
pub use players::{Learnt, Players};
pub use seats::{CHAIN, Seats, score};
pub use strategy::{Exact, Strategy};
pub use training::{BaseLearner, Task, Training};
