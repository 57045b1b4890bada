//! A challenge as a player types it in.

use crate::challenge::{Challenge, Position, UNLIMITED};
use retort_engine::game::Game;
use retort_language::Result;
use retort_language::keys::{Keys, Name, Whole};
use retort_language::limits::BONUS;
use serde::Deserialize;
use std::collections::BTreeMap;

type Count = Whole<0, BONUS>;

#[derive(Default, Deserialize)]
#[serde(default)]
struct PositionKeys {
    member: Option<Name>,
    successes: Count,
    failures: Count,
    /// The successes that each limited skill can still give.
    uses_left: BTreeMap<Name, Count>,
}

impl Challenge {
    pub fn read_typed(&self, keys: Keys) -> Result<Position> {
        let (typed, mut position): (PositionKeys, _) = (keys.read()?, self.starts().remove(0));
        for (key, typed, ends) in
            [("successes", typed.successes.0, self.successes), ("failures", typed.failures.0, self.failures)]
        {
            if typed >= ends {
                return Err(keys.key(key).error(format!("the challenge is over at {ends} {key}")));
            }
        }
        let mut used = 0;
        for (name, left) in &typed.uses_left {
            let (here, limited) =
                (keys.key("uses_left").key(name), self.skills.iter().filter(|it| it.limit != UNLIMITED));
            name.among("skill with a limit", limited.map(|skill| &skill.name)).map_err(|error| here.blame(error))?;
            let skill = name.among("skill", self.skills.iter().map(|skill| &skill.name))?;
            let limit = self.skills[skill].limit;
            (position.uses_left[skill], used) = (left.0, used + limit - left.0);
            if left.0 > limit || used > typed.successes.0 {
                return Err(here.error(format!("it starts with {limit}, and only a success uses one up")));
            }
        }
        (position.now.successes, position.now.checks) = (typed.successes.0, typed.successes.0 + typed.failures.0);
        position.now.member = position.now.checks as usize % self.members.len();
        if let Some(name) = &typed.member {
            let member = name.among("member", self.members.iter().map(|member| &member.name));
            position.now.member = member.map_err(|error| keys.key("member").blame(error))?;
        }
        self.pass_over_the_spent(&mut position);
        Ok(position)
    }
}
