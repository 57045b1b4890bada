//! The built-in rule systems, compiled for play.
//!
//! Generic and `#[inline]` code is compiled in the crate that uses it. So naming the systems here puts their rules, their
//! kernels and the solver for each in this crate, which is optimised in full, and leaves what reads and describes them in
//! `retort-systems` and `retort-rulebook`, which need not be.
//!
//! This crate is a layer of `retort`, and promises nothing: any release may change it.

use retort_play::System;

const IN_RUST: &[&dyn System] = retort_systems::ALL;
const IN_FILES: &[&dyn System] = retort_rulebook::ALL;

pub static ALL: &[&dyn System] = &{
    let mut all = [IN_RUST[0]; IN_RUST.len() + IN_FILES.len()];
    let (in_rust, in_files) = all.split_at_mut(IN_RUST.len());
    in_rust.copy_from_slice(IN_RUST);
    in_files.copy_from_slice(IN_FILES);
    all
};
