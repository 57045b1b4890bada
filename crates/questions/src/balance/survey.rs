//! The measurements that a report's flags rest on.

use super::baseline::{Baseline, Play};
use super::faults::{self, Fault};
use crate::players::skilled_in_each_seat;
use crate::trial::{Trial, Trials};
use retort_language::{Result, sort_by};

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
    pub(super) fn play(baseline: &Baseline) -> Result<Self> {
        let (it, outline) = (baseline.as_it_is(), &baseline.outline);
        let tally = it.tally(baseline.skilled.unwrap_or(Play::Scenario))?;
        let may_be_dead =
            |(side, change): &Trial, loss: Option<f64>| match baseline.share_of_use(*side, &change.key, &tally) {
                Some(share) => faults::deadness(share) > 1.0,
                None => loss.is_none_or(|loss| loss < faults::MAYBE_DEAD_LOSS),
            };
        let (opening, denials) = (it.opening()?, it.suspect_denials(may_be_dead)?);
        let readings = |side| baseline.levers.rulings.iter().map(move |ruling| (side, ruling.change.clone()));
        let rulings = it.trials(Play::Scenario, baseline.independent_sides().flat_map(readings))?;
        let scripts = match baseline.skilled {
            Some(Play::Skilled) => {
                let duels = baseline.experiment(Play::Skilled).amount.most_needed();
                Trials::play(&baseline.experiment(Play::Scenario).of(duels), skilled_in_each_seat(outline))?
            }
            _ => Trials::default(),
        };
        let mut faults = it.faults_in_tactics(&denials)?;
        for play in baseline.plays() {
            faults.extend(it.faults_in_run(play)?);
        }
        faults.extend(faults::first_mover(&opening));
        faults.extend(faults::rulings(baseline, &rulings));
        faults.extend(scripts.tried.iter().map(faults::exploited));
        sort_by(&mut faults, |a, b| a.kind.cmp(&b.kind).then(b.size.total_cmp(&a.size)));
        Ok(Self { faults, opening, denials, rulings, scripts })
    }

    pub fn flagged(&self) -> impl Iterator<Item = &Fault> {
        self.faults.iter().filter(|fault| fault.is_sure)
    }
}
