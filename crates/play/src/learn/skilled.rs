//! What `skilled` has learnt of one match-up.

use super::expert::Expert;
use retort_engine::block::Known;
use retort_engine::weights::{MOODS, Menu, Mind, OWN, SIGNS, TRAITS, Upbringing, Weights};
use std::sync::{Arc, Mutex};

pub enum Skilled {
    /// In a game that has menus.
    Weights(Weighing),
    /// In any other, it is an expert who has had less time, and takes the move that looks best at a glance.
    Glance(Expert, Mutex<Known>),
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
        let each =
            |(place, menu)| carried((place, menu)).unwrap_or_else(|| brought_up(menu, &numbers_of(menu.upbringing)));
        let (weights, prospects) = menus.iter().enumerate().map(each).unzip();
        Self { menus: menus.into(), weights, prospects }
    }

    pub fn mind(&self) -> Box<Mind> {
        Box::new(Mind::new(self.menus.clone(), self.weights.clone()))
    }
}

pub(super) fn numbers_of(upbringing: Upbringing) -> Vec<f32> {
    upbringing.text.split_whitespace().map(|number| number.parse().expect("an upbringing is all numbers")).collect()
}

/// A menu's weights and prospects before it has met its match-up.
pub(super) fn brought_up(menu: &Menu, numbers: &[f32]) -> (Weights, [f32; SIGNS]) {
    let shared = std::array::from_fn(|each| std::array::from_fn(|mood| numbers[each * MOODS + mood]));
    let prospects = std::array::from_fn(|sign| numbers[TRAITS * MOODS + sign]);
    (Weights { shared, own: vec![[0.0; OWN]; menu.moves.len()] }, prospects)
}
