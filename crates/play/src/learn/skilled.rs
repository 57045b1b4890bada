//! What `skilled` has learnt of one match-up.

use super::expert::Expert;
use retort_engine::weights::{Menu, Mind, SIGNS, Weights};
use std::sync::Arc;

pub enum Skilled {
    /// In a game that has menus.
    Weights(Weighing),
    /// In any other, it is an expert who has had less time, and takes the move that looks best at a glance.
    Glance(Expert),
}

/// Everything is by menu.
#[derive(Clone)]
pub struct Weighing {
    pub menus: Arc<[Menu]>,
    pub weights: Vec<Weights>,
    /// The weights by which it judges how it stands, which it needs only to go on learning.
    pub prospects: Vec<[f32; SIGNS]>,
}

impl Weighing {
    /// It keeps whatever `from` knows of menus and moves of the same names.
    pub fn new(menus: Vec<Menu>, from: Option<&Self>) -> Self {
        let carried = |(place, menu): (usize, &Menu)| {
            let from = from?;
            // It is nearly always in the same place.
            let place =
                (place..from.menus.len()).chain(0..from.menus.len()).find(|it| from.menus[*it].name == menu.name)?;
            let (known, weights) = (&from.menus[place].moves, &from.weights[place]);
            let own = |name| known.iter().position(|it| it == name).map(|it| weights.own[it]).unwrap_or_default();
            Some((Weights { shared: weights.shared, own: menu.moves.iter().map(own).collect() }, from.prospects[place]))
        };
        let each = |(place, menu)| carried((place, menu)).unwrap_or_else(|| (Weights::first(menu), [0.0; SIGNS]));
        let (weights, prospects) = menus.iter().enumerate().map(each).unzip();
        Self { menus: menus.into(), weights, prospects }
    }

    pub fn mind(&self) -> Box<Mind> {
        Box::new(Mind::new(self.menus.clone(), self.weights.clone()))
    }
}
