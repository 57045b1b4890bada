//! The measurements that a report's flags rest on.

use super::faults::{self, Fault};
use super::stage::{Play, Stage};
use crate::tournament::Entrant;
use crate::trial::Trials;
use retort_language::Result;
use retort_language::script::SKILLED;
use retort_play::levers::Change;

pub struct Survey {
    /// All that was measured, flagged or not, the most important first.
    pub faults: Vec<Fault>,
    pub opening: Trials,
    /// Of the tactics that might be dominant or dead, between skilled players.
    pub denials: Trials,
    pub rulings: Trials,
    /// `skilled` in place of each script, while the others keep theirs.
    pub scripts: Trials,
}

impl Survey {
    pub(super) fn play(stage: &Stage) -> Result<Self> {
        let (it, outline) = (stage.as_it_is(), &stage.outline);
        let (opening, denials) = (it.opening()?, it.telling_denials(|_, share| faults::deadness(share) > 1.0)?);
        let readings = |side| stage.levers.rulings.iter().map(move |ruling| (side, ruling.change.clone()));
        let rulings = it.trials(Play::Scenario, stage.telling_sides().flat_map(readings))?;
        let scripts = match stage.skilled {
            Some(Play::Skilled) => {
                let sides = (0..outline.sides.len()).filter(|side| outline.sides[*side].policy != SKILLED);
                let seated =
                    |side| (side, Change::new(SKILLED, SKILLED, Entrant::named(SKILLED).seated(outline, side)));
                let duels = stage.experiment(Play::Skilled).amount.most_needed();
                Trials::play(&stage.experiment(Play::Scenario).of(duels), sides.map(seated).collect())?
            }
            _ => Trials::default(),
        };
        let mut faults = it.faults_in_tactics(&denials)?;
        for play in stage.plays() {
            faults.extend(it.faults_in_run(play)?);
        }
        faults.extend(faults::first_mover(&opening));
        faults.extend(faults::rulings(stage, &rulings));
        faults.extend(scripts.tried.iter().map(faults::exploited));
        faults.sort_by(|a, b| a.kind.cmp(&b.kind).then(b.size.total_cmp(&a.size)));
        Ok(Self { faults, opening, denials, rulings, scripts })
    }

    pub fn flagged(&self) -> impl Iterator<Item = &Fault> {
        self.faults.iter().filter(|fault| fault.is_sure)
    }
}
