//! Dice, vector lanes, what a game is, the driver that plays blocks of duels, tallies and intervals.

pub mod block;
pub mod dice;
pub mod driver;
pub mod game;
pub mod kernel;
pub mod lanes;
pub mod matrix_game;
pub mod peers;
pub mod progress;
pub mod stats;
