//! Characters from stat blocks and character builders' files, as sheets that a scenario takes.
//!
//! [`read`] recognises the bytes of a file and gives its [`Character`]s. `text` and `xml` are the two ways that a
//! file is written; `pathfinder` and `fourth` each read one game's formats and work out its sheet.

mod character;
mod formats;
mod fourth;
pub mod limits;
mod pathfinder;
mod scenario;
mod tables;
mod text;
mod xml;
mod zipped;

pub use character::{Character, Game};
pub use formats::{as_sheet, is_character_file, read};
pub use scenario::{Entrant, scenario};
pub use tables::{characters_csv, skills_csv};
