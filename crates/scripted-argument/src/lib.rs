//! The scripted argument of Mouse Guard (Luke Crane and David Petersen), restated from players' summaries.

mod argument;
mod clash;
mod expert;
mod game;
mod kernel;
mod keys;
mod levers;
mod load;
mod policy;
mod position;
mod table;
#[cfg(test)]
mod tests;
mod words;

use argument::{Argument, Team};
use position::{GAINED, IMPEDED, Phase, Plan, Position};
use retort_engine::block::{Block, Fast, OnLanes};
use retort_engine::dice::Seeded;
use retort_engine::stats::Tally;
use retort_findings::Section;
use retort_language::Result;
use retort_language::keys::Keys;
use retort_play::levers::Levers;
use retort_play::tracks::Keeper;
use retort_play::turn::{Steps, Turn};
use retort_play::{Explained, Learnable, Matchup, Schemas, Secret, System};

pub struct ScriptedArgument;

impl System for ScriptedArgument {
    fn name(&self) -> &'static str {
        "scripted-argument"
    }

    fn rules(&self) -> &'static str {
        include_str!("rules.toml")
    }

    fn policies(&self) -> &'static str {
        include_str!("policies.toml")
    }

    fn load(&self, keys: Keys) -> Result<Matchup> {
        load::argument(keys).map(Matchup::of)
    }

    fn templates(&self) -> &'static [(&'static str, &'static str)] {
        &[("argument", include_str!("argument.toml"))]
    }

    fn schema(&self, schemas: &mut Schemas) -> Option<schemars::Schema> {
        Some(schemas.0.subschema_for::<keys::ScenarioKeys>())
    }
}

impl Fast for Argument {
    #[inline]
    fn play_on_lanes(&self, block: &mut Block) -> OnLanes {
        retort_engine::kernel::play(self, block)
    }
}

impl Learnable for Argument {
    const CODES: Option<retort_play::Codes<Plan>> = Some((Plan::code, Plan::of_code));

    #[inline]
    fn secret(&self, position: &Position) -> Option<Secret<Position>> {
        let before = Position { phase: Phase::FirstScripts, to_come: 0, plans: [Plan::None; 2], ..*position };
        match position.phase {
            Phase::FirstScripts => Some(Secret::First),
            Phase::SecondScripts => Some(Secret::Second(before)),
            _ => None,
        }
    }

    fn alike_steps(&self) -> Option<std::ops::Range<i32>> {
        let mut cases = self.teams.iter().flat_map(|team| &team.policy);
        let first =
            cases.try_fold(1, |first, it| Some(it.condition.blind_from(policy::Fact::Step as usize)?.max(first)))?;
        Some(first..self.rules.max_steps.0 - 1)
    }
}

impl Explained for Argument {
    fn details(&self, tally: &Tally) -> Vec<Section> {
        vec![self.actions_used(tally)]
    }

    #[inline]
    fn introduction(&self) -> retort_play::portrait::Introduction {
        self.introduce()
    }

    fn tracks(&self, position: &mut Position, keeper: &mut Keeper) {
        self.keep_tracks(position, keeper);
    }

    fn turn(&self, position: &Position) -> Turn {
        self.turn_in_words(position)
    }

    fn steps(&self, position: &Position, plan: Plan) -> Steps {
        self.steps_of(position, plan)
    }

    fn drawn(&self, position: &Position, plan: Plan, dice: &mut Seeded) -> Plan {
        Plan::Script(self.script_for(position, plan, dice))
    }

    fn own_advice(&self, position: &Position, dice: &mut Seeded) -> Option<(f64, Option<Plan>)> {
        Some(self.advice(position, dice))
    }

    fn mixes(&self, side: usize) -> Vec<retort_play::plan::Mix> {
        vec![retort_play::plan::Mix { list: None, actions: self.introduce().sides.swap_remove(side).uses }]
    }

    fn levers(&self, keys: Keys) -> Result<Levers> {
        levers::levers(self, keys)
    }
}
