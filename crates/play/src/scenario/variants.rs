//! What a scenario and its variants share of their training.

use super::Scenario;
use crate::learn::{BaseLearner, Training};
use retort_engine::driver::Driver;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

/// What was learnt of so many variants is kept, in case they are loaded again.
const KEPT: usize = 32;

pub(super) struct Family {
    base: Scenario,
    text: String,
    training: Arc<Training>,
    base_learner: OnceLock<Option<Arc<BaseLearner>>>,
    /// By each variant's text, the latest first.
    kept: Mutex<Vec<(String, Arc<Training>)>>,
}

impl Scenario {
    /// Makes this the scenario that a question is about. In its variants, `skilled` starts from what it has learnt here.
    pub fn as_base(mut self) -> Self {
        if self.family.is_none() {
            let (training, base_learner, kept) = Default::default();
            self.family =
                Some(Arc::new(Family { base: self.clone(), text: self.text(), training, base_learner, kept }));
        }
        self
    }

    /// The same as a variant of another's base, as when a slider has moved one of its numbers.
    pub fn as_variant_of(self, other: &Self) -> Self {
        Self { family: other.family.clone(), ..self }
    }

    /// With its sheets, in which alone two versions on the page may differ.
    fn text(&self) -> String {
        self.to_json().unwrap_or_default().to_string()
    }

    /// The base's match-up.
    pub(crate) fn base_learner(&self) -> Option<Arc<BaseLearner>> {
        let family = self.family.as_deref()?;
        let load = || {
            let seated = family.base.read(|system, keys| Ok(system.load(keys)?.seated)).ok()?;
            seated.training.get_or_init(|| family.training.clone());
            Some(Arc::new(move |driver: &Driver| seated.skilled(driver).ok()) as Arc<BaseLearner>)
        };
        family.base_learner.get_or_init(load).clone()
    }

    pub(super) fn training(&self) -> Option<Arc<Training>> {
        let (family, text) = (self.family.as_deref()?, self.text());
        if text == family.text {
            return Some(family.training.clone());
        }
        let base_learner = self.base_learner();
        let mut kept = family.kept.lock().unwrap_or_else(PoisonError::into_inner);
        let found = kept.iter().position(|(its, _)| *its == text).map(|place| kept.remove(place).1);
        let training = found.unwrap_or_else(|| Arc::new(Training::of_variant(base_learner)));
        kept.truncate(KEPT - 1);
        kept.insert(0, (text, training.clone()));
        Some(training)
    }
}
