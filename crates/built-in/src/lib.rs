//! The list of built-in rule systems.

use retort_play::System;

const IN_RUST: &[&dyn System] = &[
    &retort_verbal_duel::SYSTEM,
    &retort_diplomatic_encounter::SYSTEM,
    &retort_skill_challenge::SYSTEM,
    &retort_scripted_argument::SYSTEM,
];
const IN_FILES: &[&dyn System] = retort_rulebook::ALL;

pub static ALL: &[&dyn System] = &{
    let mut all = [IN_RUST[0]; IN_RUST.len() + IN_FILES.len()];
    let (in_rust, in_files) = all.split_at_mut(IN_RUST.len());
    in_rust.copy_from_slice(IN_RUST);
    in_files.copy_from_slice(IN_FILES);
    all
};
