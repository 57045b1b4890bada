//! The rule systems, a folder each.

mod diplomatic_encounter;
mod scripted_argument;
mod skill_challenge;

use crate::game::System;

pub(crate) mod verbal_duel;

pub(crate) static ALL: &[&dyn System] = &[
    &verbal_duel::VerbalDuel,
    &diplomatic_encounter::DiplomaticEncounter,
    &skill_challenge::SkillChallenge,
    &scripted_argument::ScriptedArgument,
];
