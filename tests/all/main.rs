//! Every test that goes through the command or the public API, in one binary so that it links once.

mod argument;
mod balance_report;
mod challenge;
mod conformance;
mod encounter;
mod expert;
mod questions;
mod solving;
mod support;
mod verbal_cases;
mod verbal_chances;
mod verbal_policies;
mod verbal_rules;
mod verbal_sheets;
