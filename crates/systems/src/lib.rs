//! The rule systems, a folder each.
//!
//! This crate is a layer of `retort`, and promises nothing: any release may change it.

mod diplomatic_encounter;
mod house;
mod scripted_argument;
mod skill_challenge;
#[cfg(test)]
mod twins;
mod words;

use retort_play::System;

pub mod verbal_duel;

/// Each crate that names this compiles the systems again: use that of `retort-built-in`.
pub const ALL: &[&dyn System] = &[
    &verbal_duel::VerbalDuel,
    &diplomatic_encounter::DiplomaticEncounter,
    &skill_challenge::SkillChallenge,
    &scripted_argument::ScriptedArgument,
];
