//! Pathfinder 1e. `stat_block` and `hero_lab` each give what is `Printed`; `breakdown` finds the ranks and bonuses
//! behind its totals, and `sheet` writes them down.

mod bonuses;
mod breakdown;
mod classes;
pub(crate) mod hero_lab;
mod printed;
mod scores;
mod sheet;
mod skill;
mod skill_list;
pub(crate) mod stat_block;
