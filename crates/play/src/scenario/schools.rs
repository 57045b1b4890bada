//! Which scenarios share a preparation of `skilled`, and which start from another's.

use super::Scenario;
use crate::learn::School;
use crate::levers::setting;
use retort_engine::game::Outline;
use retort_language::Result;
use retort_language::script::SKILLED;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

/// So many variants' schools are kept, in case the same rules come up again under other policies.
const KEPT: usize = 32;

pub(super) struct Schools {
    base: Scenario,
    of_base: OnceLock<Option<Arc<School>>>,
    /// By the text of what is practised, the latest first.
    kept: Mutex<Vec<(String, Arc<School>)>>,
}

impl Scenario {
    /// Makes this the scenario that a question is about. In its variants, `skilled` starts from what it has learnt here.
    #[must_use]
    pub fn as_base(mut self) -> Self {
        if self.schools.is_none() {
            self.schools =
                Some(Arc::new(Schools { base: self.clone(), of_base: OnceLock::new(), kept: Mutex::default() }));
        }
        self
    }

    pub(super) fn school(&self, outline: &Outline) -> Result<Arc<School>> {
        let practice = self.between_skilled(outline)?;
        let Some(schools) = &self.schools else { return practice.new_school(None) };
        let (text, kept) =
            (practice.to_json()?.to_string(), || schools.kept.lock().unwrap_or_else(PoisonError::into_inner));
        if let Some((_, school)) = kept().iter().find(|(its, _)| *its == text) {
            return Ok(school.clone());
        }
        let base = schools.of_base.get_or_init(|| {
            let outline = schools.base.read(|system, keys| Ok(system.load(keys)?.outline().clone())).ok()?;
            schools.base.between_skilled(&outline).and_then(|base| base.new_school(None)).ok()
        });
        let (school, mut kept) = (practice.new_school(base.clone())?, kept());
        kept.truncate(KEPT - 1);
        kept.insert(0, (text, school.clone()));
        Ok(school)
    }

    /// The same rules and numbers, with no script for it to learn from.
    fn between_skilled(&self, outline: &Outline) -> Result<Self> {
        let mut scenario = Self { new_vars: Vec::new(), schools: None, ..self.clone() };
        scenario.tree.table_mut().and_then(|table| table.remove(&"policies".into()));
        let seat = |key: &str| setting(&["sides", key, "policy"], SKILLED);
        outline.sides.iter().try_fold(scenario, |scenario, side| scenario.set(&seat(&side.key)))
    }

    fn new_school(&self, base: Option<Arc<School>>) -> Result<Arc<School>> {
        self.read(|system, keys| Ok(Arc::new(School::new(system.load(keys)?.game, base))))
    }
}
