//! The stated limits of an import. `docs/importing.md` lists them.

/// Of any file. A portfolio holds pictures.
pub const FILE_BYTES: u64 = 32 << 20;
/// Of plain text, Markdown or HTML.
pub const TEXT_BYTES: usize = 1 << 20;
/// Of all that is read out of one zip.
pub const UNPACKED_BYTES: u64 = 32 << 20;
pub const ZIP_ENTRIES: usize = 10_000;
/// Of XML elements within each other.
pub const NESTING: usize = 64;
/// In one XML document.
pub const ELEMENTS: usize = 500_000;
/// In one file.
pub const CHARACTERS: usize = 250;
/// Of Hit Dice, an ability score, or a skill's total either way.
pub const NUMBER: i32 = 200;
