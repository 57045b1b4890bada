//! The slow tier: `cargo test --features slow`.

mod balance_report;
mod expert;
mod second_opinion;
