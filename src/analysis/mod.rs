//! Questions that can be asked of any rule system.

pub(crate) mod bench;
pub(crate) mod compare;
pub(crate) mod grid;
pub(crate) mod replay;
pub(crate) mod run;
pub(crate) mod sweep;
