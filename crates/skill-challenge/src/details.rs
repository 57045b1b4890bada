//! What a run shows of each skill.

use crate::challenge::Challenge;
use retort_engine::stats::{Tally, figure};
use retort_findings::{Cell, Section, Table, row};

impl Challenge {
    pub(crate) fn skills_used(&self, tally: &Tally) -> Section {
        let mut data = Table::named("skills", ["skill", "dc", "checks", "successes"]);
        let mut shown = Table::new(["skill", "DC", "checks per challenge", "success rate"]);
        for (place, skill) in self.skills.iter().enumerate() {
            let successes = tally.counter(2 * place + 1);
            let checks = tally.counter(2 * place) + successes;
            let mean = |count: u64| count as f64 / tally.duels() as f64;
            data.push(row![skill.name.as_str(), skill.dc, mean(checks), mean(successes)]);
            let figures = [format!("{:.1}", mean(checks)), figure::percent_of(successes, checks)].map(Cell::Figure);
            shown.push(row![skill.name.as_str(), skill.dc].into_iter().chain(figures).collect());
        }
        let mut section = Section::new("");
        section.shown(shown).data(data);
        section
    }
}
