//! What the page shows of a scenario before any duel is played.

use crate::draft::Draft;
use crate::form::{self, Group};
use crate::problem::Problem;
use retort_engine::game::Side;
use retort_language::Result;
use retort_language::english::plural;
use retort_language::keys::{Node, Setting};
use schemars::JsonSchema;
use serde::Serialize;

#[derive(Serialize, JsonSchema)]
pub struct Inspection {
    /// There is one wherever the text can be read, so that a form can mend what it broke.
    pub form: Option<Vec<Group>>,
    pub setup: Option<Setup>,
    pub problem: Option<Problem>,
}

#[derive(Serialize, JsonSchema)]
pub struct Setup {
    title: String,
    system: String,
    /// Such as "duel", and "duels".
    contest: String,
    contests: String,
    sides: Vec<SideSetup>,
    /// The keys of the sides that the scenario says are the players'.
    players: Vec<String>,
    /// What adds to the checks of their first side, or else of the first, as it is now.
    bonus: Option<Setting>,
    policies: Vec<String>,
    families: Vec<Family>,
}

#[derive(Serialize, JsonSchema)]
struct SideSetup {
    key: String,
    name: String,
    policy: String,
    is_team: bool,
}

#[derive(Serialize, JsonSchema)]
struct Family {
    name: String,
    title: String,
}

pub fn inspect(draft: Draft) -> Result<Inspection> {
    let form = draft.scenario().and_then(|scenario| {
        let own = Node::parse("", &draft.main()?.text)?;
        scenario.read(|system, keys| Ok(form::pages(system.name(), keys, &own)))
    });
    let setup = setup(&draft);
    Ok(Inspection { form: form.ok(), problem: setup.as_ref().err().map(Problem::of), setup: setup.ok() })
}

fn setup(draft: &Draft) -> Result<Setup> {
    let scenario = draft.scenario()?;
    let matchup = scenario.matchup()?;
    let outline = matchup.outline();
    let (system, sides) = scenario.read(|system, keys| {
        let side = |side: &Side| SideSetup {
            key: side.key.clone(),
            name: side.name.clone(),
            policy: side.policy.clone(),
            is_team: keys.key("sides").key(&side.key).key("members").is_there(),
        };
        Ok((system.name().into(), outline.sides.iter().map(side).collect()))
    })?;
    let levers = scenario.levers()?;
    let families = levers.families.iter();
    Ok(Setup {
        title: matchup.title.clone(),
        system,
        contest: outline.contest.into(),
        contests: plural(outline.contest),
        sides,
        players: matchup.players.iter().map(|side| outline.sides[*side].key.clone()).collect(),
        bonus: levers.sides.get(matchup.players.first().copied().unwrap_or(0)).map(|side| side.bonus.by(0)),
        policies: scenario.choices(&["sides", &outline.sides[0].key, "policy"]),
        families: families.map(|it| Family { name: it.name.to_string(), title: it.title.to_string() }).collect(),
    })
}
