//! Where `skilled` is prepared for one set of rules and numbers, whatever the policies at the table.
//!
//! It first studies a question's own scenario at length, and then practises each variant briefly. The scenario itself
//! gets the same practice, on the same dice, so a variant that changes nothing is played in the very same way.

use super::coach::Course;
use super::preparations::Preparations;
use super::skilled::Skilled;
use retort_engine::driver::Driver;
use retort_engine::weights::Menu;
use std::ops::Range;
use std::sync::Arc;

/// A match-up with `skilled` in every seat.
pub trait Practises: Send + Sync {
    /// With any, it plays by weights, which can be carried over from another match-up.
    fn menus(&self) -> Vec<Menu>;
    /// It is `None` if it is stopped.
    fn practise(&self, from: Option<&Skilled>, course: Course, preparation: usize, driver: &Driver) -> Option<Skilled>;
}

pub struct School {
    game: Arc<dyn Practises>,
    /// That of the scenario which this is a variant of.
    base: Option<Arc<School>>,
    has_menus: bool,
    studied: Preparations<Skilled>,
    practised: Preparations<Skilled>,
}

impl School {
    pub fn new(game: Arc<dyn Practises>, base: Option<Arc<Self>>) -> Self {
        Self {
            has_menus: !game.menus().is_empty(),
            game,
            base,
            studied: Preparations::default(),
            practised: Preparations::default(),
        }
    }

    pub(super) fn prepare(&self, wanted: Range<usize>, driver: &Driver) -> Option<Arc<Skilled>> {
        let base = self.base.as_deref().unwrap_or(self);
        let studied = |wanted| {
            let study = |place| base.game.practise(None, Course::STUDY, place, driver);
            base.studied.get(wanted, Course::STUDY.duels(), driver, &study)
        };
        let is_carried_over = self.has_menus && base.has_menus;
        if is_carried_over {
            studied(wanted.clone())?;
        }
        self.practised.get(wanted, Course::PRACTICE.duels(), driver, &|place| {
            let from = if is_carried_over { Some(studied(place..place + 1)?) } else { None };
            self.game.practise(from.as_deref(), Course::PRACTICE, place, driver)
        })
    }
}
