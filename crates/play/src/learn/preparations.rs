//! A learner's independent preparations, each made once, when first needed.

use retort_engine::dice::Seed;
use retort_engine::driver::Driver;
use retort_engine::game::PREPARATIONS;
use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

/// The preparations of so many seeds are kept.
const SEEDS: usize = 4;

type Slots<T> = [Mutex<Option<Arc<T>>>; PREPARATIONS];

pub(super) struct Preparations<T>(Mutex<Vec<(Seed, Arc<Slots<T>>)>>);

impl<T> Default for Preparations<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T> Preparations<T> {
    /// Sees that all of `wanted` are made, and gives the last; or `None` if it is stopped. Each is made on one thread,
    /// so the threads that ask share the work, and may safely wait for each other. `make` reports `work` as it goes.
    pub fn get(
        &self,
        wanted: Range<usize>,
        work: u64,
        driver: &Driver,
        make: &dyn Fn(usize) -> Option<T>,
    ) -> Option<Arc<T>> {
        let slots = self.of(driver, work * wanted.len() as u64);
        let fill = |slot: &mut Option<Arc<T>>, place| {
            if slot.is_none() {
                *slot = make(place).map(Arc::new);
            }
            slot.clone()
        };
        for place in wanted.clone() {
            if let Ok(mut slot) = slots[place].try_lock() {
                fill(&mut slot, place)?;
            }
        }
        let waited = |place: usize| fill(&mut slots[place].lock().unwrap_or_else(PoisonError::into_inner), place);
        wanted.map(waited).collect::<Option<Vec<_>>>()?.pop()
    }

    fn of(&self, driver: &Driver, work: u64) -> Arc<Slots<T>> {
        let (seed, mut all) = (driver.seed.for_learning(0), self.0.lock().unwrap_or_else(PoisonError::into_inner));
        if let Some((_, slots)) = all.iter().find(|(its, _)| *its == seed) {
            return slots.clone();
        }
        driver.progress.expect_more(work);
        all.truncate(SEEDS - 1);
        all.insert(0, (seed, Arc::default()));
        all[0].1.clone()
    }
}
