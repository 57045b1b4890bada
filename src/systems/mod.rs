//! The rule systems, a folder each.

use crate::game::System;

mod verbal_duel;

pub(crate) static ALL: &[&dyn System] = &[&verbal_duel::VerbalDuel];
