//! The rule systems, a folder each.

use crate::game::System;

pub(crate) static ALL: &[&dyn System] = &[];
