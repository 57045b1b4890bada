//! The built-in rule systems, compiled for play.
//!
//! Generic and `#[inline]` code is compiled in the crate that uses it. So naming the systems here puts their rules, their
//! kernels and the solver for each in this crate, which is optimised in full, and leaves what reads and describes them in
//! `retort-systems`, which need not be.
//!
//! This crate is a layer of `retort`, and promises nothing: any release may change it.

pub static ALL: &[&dyn retort_play::System] = retort_systems::ALL;
