//! Every test that goes through the command or the public API, in one binary so that it links once.

mod support;
mod verbal_cases;
