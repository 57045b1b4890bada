//! A scenario's keys with their places: the tree, settings, variables, and reading them into types.

mod by_name;
mod name;
mod number;
mod reader;
mod setting;
mod syntax;
#[cfg(test)]
mod tests;
mod tree;
mod vars;
mod view;
mod write;

pub use by_name::ByName;
pub use name::{Name, fold, path_of};
pub use number::{Exact, Share, Whole};
pub use reader::Both;
pub use setting::{Setting, names_of, split_setting};
pub use tree::{Node, Value};
pub use vars::{Vars, is_mentioned};
pub use view::{Keys, around_cursor, holds_blank, place_of, place_of_part, vars_of};
pub use write::{to_inline, to_toml, to_toml_at, without_controls};

/// The keys that mean the same in every rule system.
pub const COMMON_KEYS: &[&str] = &["format", "system", "title", "players", "vars", "expect", "default_policy"];
/// The name under which errors quote a system's own rules and policies.
pub const BUILT_IN: &str = "built in";
