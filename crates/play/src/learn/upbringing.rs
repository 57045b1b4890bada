//! Learning the weights that `skilled` starts from: it practises many match-ups briefly, and keeps the mean of where
//! they take it (Reptile: Nichol, Achiam and Schulman, 2018).

use super::Practises;
use super::coach::Course;
use super::skilled::{Skilled, Weighing, brought_up, numbers_of};
use rayon::prelude::*;
use retort_engine::driver::Driver;
use retort_engine::weights::{MOODS, Upbringing};
use std::collections::BTreeMap;

#[derive(Default)]
pub struct Nursery(BTreeMap<Upbringing, Vec<f32>>);

impl Nursery {
    /// Moves this `share` of the way to the mean of what some match-ups teach.
    pub fn practise(&mut self, games: &[&dyn Practises], share: f32, driver: &Driver) {
        let pupil = |game: &&dyn Practises| {
            let menus = game.menus();
            let start = |menu: &retort_engine::weights::Menu| {
                brought_up(menu, self.0.entry(menu.upbringing).or_insert_with(|| numbers_of(menu.upbringing)))
            };
            let (weights, prospects) = menus.iter().map(start).unzip();
            Skilled::Weights(Weighing { menus: menus.into(), weights, prospects })
        };
        let pupils = Vec::from_iter(games.iter().map(pupil));
        let practise = |(game, pupil): (&&dyn Practises, _)| game.practise(Some(pupil), Course::PRACTICE, 0, driver);
        let mut taught: BTreeMap<Upbringing, Vec<Vec<f32>>> = BTreeMap::new();
        for skilled in games.par_iter().zip(&pupils).filter_map(practise).collect::<Vec<_>>() {
            let Skilled::Weights(Weighing { menus, weights, prospects }) = skilled else { continue };
            for ((menu, weights), prospects) in menus.iter().zip(weights).zip(prospects) {
                let numbers = [weights.shared.as_flattened(), &prospects].concat();
                // A menu that never came up has taught nothing.
                if numbers != self.0[&menu.upbringing] {
                    taught.entry(menu.upbringing).or_default().push(numbers);
                }
            }
        }
        for (upbringing, all) in taught {
            for (place, number) in self.0.entry(upbringing).or_default().iter_mut().enumerate() {
                *number += share * (all.iter().map(|numbers| numbers[place]).sum::<f32>() / all.len() as f32 - *number);
            }
        }
    }

    /// Each upbringing's name and new text.
    pub fn texts(&self) -> impl Iterator<Item = (&'static str, String)> {
        let line = |numbers: &[f32]| numbers.iter().map(|number| format!(" {number:6.2}")).collect::<String>() + "\n";
        self.0.iter().map(move |(upbringing, numbers)| (upbringing.name, numbers.chunks(MOODS).map(line).collect()))
    }
}
