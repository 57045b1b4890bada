//! The slow tier: `cargo test --features slow`.

mod expert;
mod second_opinion;
