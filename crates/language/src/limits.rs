//! The stated limits, all well above real use. `docs/scenarios.md` lists them.

use crate::{Error, Result};

/// Refuses a count past its limit. `excess` starts the message, as "this script has more lines" does.
pub fn check(count: usize, limit: usize, excess: &str) -> Result<()> {
    if count > limit { Err(Error::bad_input(format!("{excess} than the limit of {limit}"))) } else { Ok(()) }
}

pub const FILE_BYTES: u64 = 1 << 20;
/// Of tables and lists in a file, of sheets within sheets, and of brackets in an expression.
pub const NESTING: usize = 32;
pub const SHEETS: usize = 512;
pub const NAME_LENGTH: usize = 100;
pub const EXPRESSION_LENGTH: usize = 1_000;
/// The numbers, names and operators of one expression, with its lists and functions written out.
pub const EXPRESSION_PARTS: usize = 2_000;
pub const VARIABLES: usize = 200;
/// In all the lists of one policy.
pub const SCRIPT_LINES: usize = 500;
/// That apply to one side of a verbal duel, or to one member of an encounter.
pub const TRIGGERS: usize = 100;
/// The same, of counters and of triggers with `times` together.
pub const COUNTERS: usize = 8;
/// The same, of the totals that triggers' own dice can show, multiplied together.
pub const TRIGGER_FALLS: usize = 10_000;
/// In one exchange, where triggers could make it endless.
pub const ROLLS: i32 = 100;
pub const SIDES: usize = 16;
/// On one side, copies included.
pub const MEMBERS: usize = 250;
/// What one side loses by: determination, hit points, disposition.
pub const STANDING: i32 = 100_000;
pub const STEPS: i32 = 10_000;
/// The steps allowed times all sides' standing. This bounds the curve's memory.
pub const CURVE_CELLS: u64 = 25_000_000;
/// Of a bonus, or a count of edges, proofs and the like.
pub const BONUS: i32 = 100_000;
/// Of a number in `[rules]` that can apply at every step. Times `STEPS`, it must fit 32 bits with room over.
pub const RULE: i32 = 1_000;
/// In one damage roll.
pub const DAMAGE_DICE: i32 = 50;
pub const DIE_FACES: i32 = 100;
/// In `[rules]` of a diplomatic encounter.
pub const POWERS: usize = 100;
/// Of each thing that adds dice to a pool in a scripted argument.
pub const POOL: i32 = 40;
/// With a DC in a skill challenge, or with ranks on a character sheet.
pub const SKILLS: usize = 100;
pub const DUELS: u64 = 1_000_000_000_000;
/// In the grid of a sweep or a tune.
pub const CELLS: usize = 10_000;
/// In one tournament.
pub const POLICIES: usize = 64;
/// For advice: the legal moves, times how often each is played out.
pub const PLAYOUTS: u64 = 100_000_000;
/// What the solver may be given.
pub const MEMORY_MB: std::ops::RangeInclusive<i64> = 50..=64_000;
pub const THREADS: usize = 1_024;
