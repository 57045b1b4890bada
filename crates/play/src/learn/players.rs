//! The learners at one table, and one thread's working space for them.

use super::expert::{Expert, Thinker};
use super::skilled::Skilled;
use super::{Learnable, Seats};
use retort_engine::weights::Mind;
use std::sync::Arc;

/// One preparation of whichever learners a match-up seats.
#[derive(Clone, Default)]
pub struct Learnt {
    pub(super) expert: Option<Arc<Expert>>,
    pub(super) skilled: Option<Arc<Skilled>>,
}

pub struct Players<'a, G: Learnable> {
    game: &'a G,
    expert: Option<Thinker<'a, G>>,
    skilled_seats: Seats,
    pub(super) mind: Option<Box<Mind>>,
    glancer: Option<Thinker<'a, G>>,
}

impl Learnt {
    pub fn thinker<'a, G: Learnable>(&'a self, game: &'a G) -> Option<Thinker<'a, G>> {
        self.expert.as_deref().map(|expert| Thinker::new(game, expert))
    }
}

impl<'a, G: Learnable> Players<'a, G> {
    pub fn new(game: &'a G, learnt: &'a Learnt) -> Self {
        Self { expert: learnt.thinker(game), ..Self::skilled(game, learnt.skilled.as_deref()) }
    }

    pub(super) fn skilled(game: &'a G, skilled: Option<&'a Skilled>) -> Self {
        let (mind, glancer) = match skilled {
            Some(Skilled::Weights(weighing)) => (Some(weighing.mind()), None),
            Some(Skilled::Glance(expert, _)) => (None, Some(Thinker::new(game, expert))),
            None => (None, None),
        };
        Self {
            game,
            expert: None,
            skilled_seats: Seats::of(&game.outline().sides, |side| side.is_skilled),
            mind,
            glancer,
        }
    }

    /// The move of the side that is to decide, if a learner has that seat.
    #[inline]
    pub fn choose(&mut self, position: &G::Position, side: usize) -> Option<G::Move> {
        if let Some(chosen) = self.expert.as_mut().and_then(|expert| expert.choose(position, side)) {
            return Some(chosen);
        }
        match (&mut self.mind, &mut self.glancer) {
            _ if !self.skilled_seats.has(side) => None,
            (Some(mind), _) => self.game.weigh(position, mind),
            (_, glancer) => glancer.as_mut()?.choose_at_a_glance(position, side),
        }
    }

    /// Why `skilled` chooses as it does here, if there is anything to say.
    pub fn reason(&mut self, position: &G::Position, side: usize) -> Option<String> {
        let Some(mind) = &mut self.mind else { return self.glancer.as_mut()?.reason(position, side) };
        mind.reason = Some(String::new());
        self.game.weigh(position, mind);
        mind.reason.take().filter(|reason| !reason.is_empty())
    }

    /// Whether a decision by this side takes about as long as several steps of the rules.
    pub fn is_slow(&self, side: usize) -> bool {
        self.mind.is_none() || !self.skilled_seats.has(side)
    }
}
