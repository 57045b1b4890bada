//! The skill challenge of D&D 4th Edition (Wizards of the Coast, 2008): so many successes before so many failures.

mod advice;
mod challenge;
mod details;
mod kernel;
mod keys;
mod levers;
mod load;
mod plan;
mod position;
mod rules;
mod table;

use challenge::Challenge;
use position::Position;
use retort_engine::block::{Block, Fast, OnLanes};
use retort_engine::stats::Tally;
use retort_findings::Section;
use retort_language::Result;
use retort_language::keys::Keys;
use retort_play::levers::Levers;
use retort_play::tracks::Keeper;
use retort_play::turn::Turn;
use retort_play::{Explained, Features, Learnable, Matchup, Schemas, System};

pub struct SkillChallenge;

impl System for SkillChallenge {
    fn name(&self) -> &'static str {
        "skill-challenge"
    }

    fn rules(&self) -> &'static str {
        include_str!("rules.toml")
    }

    fn policies(&self) -> &'static str {
        include_str!("policies.toml")
    }

    fn load(&self, keys: Keys) -> Result<Matchup> {
        load::challenge(keys).map(Matchup::of)
    }

    fn templates(&self) -> &'static [(&'static str, &'static str)] {
        &[("challenge", include_str!("challenge.toml"))]
    }

    fn schema(&self, schemas: &mut Schemas) -> Option<schemars::Schema> {
        Some(schemas.0.subschema_for::<keys::ScenarioKeys>())
    }
}

impl Fast for Challenge {
    #[inline]
    fn play_on_lanes(&self, block: &mut Block) -> OnLanes {
        retort_engine::kernel::play(self, block)
    }
}

impl Learnable for Challenge {
    const CODES: Option<retort_play::Codes<usize>> = Some((|it| it as u64, |it| it as usize));

    #[inline]
    fn features(&self, position: &Position, features: &mut Features) {
        self.put_features(position, features);
    }
}

impl Explained for Challenge {
    fn details(&self, tally: &Tally) -> Vec<Section> {
        vec![self.skills_used(tally)]
    }

    #[inline]
    fn introduction(&self) -> retort_play::portrait::Introduction {
        self.introduce()
    }

    fn levers(&self, keys: Keys) -> Result<Levers> {
        levers::levers(self, keys)
    }

    fn tracks(&self, position: &mut Position, keeper: &mut Keeper) {
        self.show_tracks(position, keeper);
    }

    fn turn(&self, position: &Position) -> Turn {
        self.turn_in_words(position)
    }

    fn choices(&self, _: usize) -> Vec<retort_play::plan::Choice<'_, Self>> {
        vec![self.plan_choice()]
    }

    fn typed_position(&self, keys: Keys) -> Result<Position> {
        self.read_typed(keys)
    }
}
