//! A position as the network sees it: where play waits, the slots that the rest of play may read, and the best rating.

use super::{Position, Scene};
use crate::code::Formulas;
use crate::program::{Decision, LAPS, Op, Program, STEP, Slot};
use retort_language::script::Type;
use retort_play::{Features, Learnable, Secret};
use rustc_hash::FxHashMap;

/// With more places to wait at than this, the network cannot learn what each roll to come will do.
const MAX_STOPS: usize = 100;

/// In a larger team than this, members are not told apart. The network sees totals of each thing that they keep.
const SMALL_TEAM: usize = 8;
/// A decision among more moves than this has no rating worked out.
const MAX_RATED: usize = 24;

/// Which input each slot goes to.
pub struct Inputs {
    /// By op where play waits.
    stops: Vec<Option<Stop>>,
    count: usize,
    /// So many of the first inputs hold words.
    words: usize,
    step: usize,
    moments: usize,
}

struct Stop {
    moment: usize,
    /// Each live slot with its input; and those that go into three totals, with the first of them.
    slots: Vec<(usize, usize)>,
    pooled: Vec<(usize, usize)>,
    /// Whether each move is legal and then its rating, and the input for the best of those.
    ratings: Option<(Formulas, usize)>,
}

impl Inputs {
    /// Gives each slot an input, with those that hold words first. A slot that is nobody's has one for each side to act,
    /// and the members of a large team share three for each thing that they keep.
    pub fn new(program: &Program, team_sizes: &[usize]) -> Self {
        let pool_of = |slot: &Slot| {
            let (state, owner) = slot.state.as_ref().and_then(|state| Some((state, state.owner?)))?;
            (owner.member.is_some() && team_sizes[owner.side] > SMALL_TEAM)
                .then(|| format!("{} {}", owner.side, state.name))
        };
        // What is nobody's, such as a DC, means one thing when one side is to act and the opposite for another.
        let is_shared = |slot: &Slot| slot.state.as_ref().is_none_or(|state| state.owner.is_none());
        let (mut firsts, mut pools, mut count, mut words) = (vec![0; program.slots.len()], FxHashMap::default(), 0, 0);
        let mut take = |width: usize| {
            count += width;
            count - width
        };
        for wants_words in [true, false] {
            let slots = program.slots.iter().enumerate();
            for (place, slot) in slots.filter(|(_, it)| wants_words == (it.of == Type::Word && pool_of(it).is_none())) {
                firsts[place] = match pool_of(slot) {
                    Some(pool) => *pools.entry(pool).or_insert_with(|| take(3)),
                    None => take(if is_shared(slot) { team_sizes.len() } else { 1 }),
                };
            }
            words = if wants_words { take(0) } else { words };
        }
        let (rated, mut moments) = (take(team_sizes.len()), 0..);
        let stop = |(op, live): (&Op, &Vec<u16>)| {
            let (side, moves) = match op {
                Op::Choose(decision) => (decision.who.side, &decision.moves[..]),
                Op::Roll(roll) => (roll.side(), &[][..]),
                Op::Begin => (0, &[][..]),
                _ => return None,
            };
            let live = live.iter().map(|slot| usize::from(*slot)).filter(|slot| *slot != LAPS);
            let inputs = live.map(|slot| (slot, firsts[slot] + side * usize::from(is_shared(&program.slots[slot]))));
            let (pooled, slots) = inputs.partition(|(slot, _)| pool_of(&program.slots[*slot]).is_some());
            let is_rated = moves.len() <= MAX_RATED && moves.iter().any(|it| it.rating != moves[0].rating);
            let formulas = || Formulas::new(&program.slots, moves.iter().flat_map(|it| [&it.is_legal, &it.rating]));
            Some(Stop { moment: moments.next()?, slots, pooled, ratings: is_rated.then(|| (formulas(), rated + side)) })
        };
        let stops = program.ops.iter().zip(&program.live).map(stop).collect();
        Self { stops, count, words, step: firsts[STEP], moments: moments.start }
    }
}

impl Learnable for Scene {
    const CODES: Option<retort_play::Codes<usize>> = Some((|it| it as u64, |it| it as usize));

    #[inline]
    fn features(&self, position: &Position, features: &mut Features) {
        let (inputs, step) = (&self.inputs, position.slots[STEP]);
        let Some(stop) = &inputs.stops[position.at] else { return };
        features.moment(stop.moment);
        let values = features.take_with_categories(inputs.count, inputs.words);
        stop.slots.iter().for_each(|&(slot, input)| values[input] = Features::narrow(position.slots[slot]));
        for &(slot, first) in &stop.pooled {
            let value = position.slots[slot];
            let parts = [value, (value != 0).into(), (4.0 * (value.abs() as f32).sqrt()) as i32];
            for (sum, part) in values[first..].iter_mut().zip(parts) {
                *sum = sum.saturating_add(Features::narrow(part));
            }
        }
        if let Some((formulas, input)) = &stop.ratings {
            let (mut is_legal, mut best) = (false, None);
            formulas.each(&position.slots, |place, value| match place % 2 {
                0 => is_legal = value != 0,
                _ => best = best.max(is_legal.then_some(value)),
            });
            values[*input] = Features::narrow(best.unwrap_or(0));
        }
        let near_the_end = (step + 12 - self.program.max_steps).max(0);
        values[inputs.step] = Features::narrow(if self.program.reads_step { step } else { near_the_end });
    }

    fn rolls_to_look_through(&self) -> u8 {
        u8::from(self.inputs.moments > MAX_STOPS)
    }

    fn list(&self, position: &Position) -> Option<&'static str> {
        Some(self.decision(position).list)
    }

    #[inline]
    fn secret(&self, position: &Position) -> Option<Secret<Position>> {
        let Op::Choose(Decision { secret_from: Some(first), .. }) = *self.op(position) else { return None };
        let before = || Position { at: first, ..position.clone() };
        Some(if position.at == first { Secret::First } else { Secret::Second(before()) })
    }

    fn alike_steps(&self) -> Option<std::ops::Range<i32>> {
        (!self.program.reads_step).then_some(1..self.program.max_steps)
    }

    fn grade(&self, position: &Position) -> Option<usize> {
        self.counter(position).and_then(|counter| self.outline.grades.iter().position(|grade| grade.counter == counter))
    }
}
