//! Questions that can be asked of any rule system.

pub(crate) mod replay;
pub(crate) mod run;
