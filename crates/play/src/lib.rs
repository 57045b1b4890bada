//! Scenarios checked into match-ups, and what plays them: scripts, the learners and the solver. It knows no system.

mod expect;
pub mod experiment;
mod explained;
mod features;
pub mod introduction;
mod learn;
mod learnable;
pub mod levers;
mod matchup;
mod numbering;
mod plain;
pub mod plan;
mod replay;
mod scenario;
mod search;
mod seated;
pub mod solve;
pub mod state;
mod system;
pub mod table;
pub mod tracks;
pub mod turn;
mod typed;

pub use expect::{Expectation, Measure};
pub use explained::{Described, Explained, Proposal, Slot, Variants};
pub use features::Features;
pub use learnable::{Codes, Learnable, Secret};
pub use matchup::Matchup;
pub use replay::{Duel, Story};
pub use scenario::{File, FileStore, Scenario, schema};
pub use seated::Seated;
pub use solve::Judge;
pub use system::{RULE_FILE, Schemas, System};
