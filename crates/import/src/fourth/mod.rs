//! D&D 4e. `builder`, `summary` and `monster` each give what is `Printed`, and `sheet` writes it down.

pub(crate) mod builder;
pub(crate) mod monster;
mod sheet;
pub(crate) mod summary;
