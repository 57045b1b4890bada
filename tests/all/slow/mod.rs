//! The slow tier: `cargo test --features slow`.

mod argument;
mod balance_report;
mod expert;
mod house_rules;
mod skilled;
