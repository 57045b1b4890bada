//! Practice duels, and the examples that they give: temporal-difference learning, with each roll's target averaged
//! over the ways in which it can fall.

use super::fit::Examples;
use super::player::{Depth, Player};
use super::score;
use crate::state::{Move, Position};
use retort_engine::dice::{Dice, Seed, Seeded};
use retort_engine::game::Next;

/// How much of a later position's error is carried back to the one before.
const CARRY: f64 = 0.8;
/// It tries moves that look up to this much worse than the best, and at this share of decisions any move.
const NOISE: f64 = 0.03;
const RANDOM_SHARE: f64 = 0.05;
/// Nothing is carried back past a move that looks this much worse than the best.
const BLUNDER: f64 = 0.05;
/// At this share of decisions, a side starts to repeat one move, up to so many times: some pay off only then.
const REPEAT_SHARE: f64 = 0.005;
const MOST_REPEATS: usize = 12;
/// The falls of a roll are grouped until each has this chance.
const GRAIN: f64 = 1.0 / 6.0;

/// One of the duels that are in hand, each of which is played a little further in every round.
pub(super) struct Practice {
    at: Position,
    to: Position,
    dice: Seeded,
    /// Whose score it learns. Among three sides or more, they take turns.
    side: usize,
    /// A side, the move that it is repeating, and how many more times.
    repeat: Option<(usize, Move, usize)>,
    /// Since the last end: each example's value, and the error that one look ahead shows. With none, nothing is carried.
    path: Vec<Option<(f64, f64)>>,
    pub examples: Examples,
    pub duels: u64,
    /// The sum of the errors' squares.
    pub squares: f64,
}

impl Practice {
    pub fn new(starts: &[Position], seed: Seed, number: u64) -> Self {
        let mut dice = Seeded::new(seed, number);
        let at = starts[dice.pick(0, starts.len())].clone();
        let (path, examples) = Default::default();
        Self { to: at.clone(), at, dice, side: 0, repeat: None, path, examples, duels: 0, squares: 0.0 }
    }

    fn share(&mut self) -> f64 {
        self.dice.pick(0, 1 << 24) as f64 / f64::from(1 << 24)
    }

    /// Plays on for so many moves and rolls, or until the player has done so much work, and replaces `examples`.
    pub fn play_on(&mut self, player: &mut Player, starts: &[Position], steps: usize, work: u64) {
        let sides = player.sides;
        self.examples.values.clear();
        self.examples.each.clear();
        player.luck = Some(self.dice.pick(0, 1 << 30) as u64);
        for _ in 0..steps {
            let next = self.at.next();
            if let Next::End(_) = next {
                self.set_targets();
                self.at.clone_from(&starts[self.dice.pick(0, starts.len())]);
                (self.duels, self.repeat) = (self.duels + 1, None);
                self.side = if sides > 2 { self.dice.pick(0, sides) } else { 0 };
                continue;
            }
            let value = (!self.at.is_minor()).then(|| {
                let value = player.evaluate(&self.at, self.side);
                self.examples.values.extend_from_slice(player.features.values());
                self.examples.each.push((self.examples.values.len(), self.side, 0.0));
                value
            });
            let (ahead, is_blunder) = self.step(player, next);
            std::mem::swap(&mut self.at, &mut self.to);
            self.path.extend(value.map(|value| Some((value, ahead - value))));
            self.path.extend(is_blunder.then_some(None));
            if player.work > work {
                break;
            }
        }
        self.set_targets();
        player.features.is_category.clone_into(&mut self.examples.categories);
    }

    fn set_targets(&mut self) {
        let (mut carried, mut examples) = (0.0, self.examples.each.iter_mut().rev());
        for step in self.path.drain(..).rev() {
            carried = step.map_or(0.0, |(_, error)| error + CARRY * carried);
            if let Some(((value, error), example)) = step.and_then(|step| Some((step, examples.next()?))) {
                example.2 = (value + carried).clamp(0.0, 1.0) as f32;
                self.squares += error * error;
            }
        }
    }

    /// Puts the next position in `to`. Gives what this one is worth by one look ahead, and whether the way taken was
    /// far from best play.
    fn step(&mut self, player: &mut Player, next: Next) -> (f64, bool) {
        let (side, depth) = (self.side, Depth::through(0).with_grain(GRAIN));
        let (ahead, is_blunder, moves) = match next {
            Next::Decision(first) if self.at.secret().is_some() => {
                let (matrix, is_random) = (player.matrix(&self.at, depth), self.share() < RANDOM_SHARE);
                let moves = [0, 1].map(|turn| {
                    let (moves, mut left) = (&matrix.moves[turn], self.share());
                    let mix =
                        matrix.mixes[turn].iter().map(|it| if is_random { 1.0 / moves.len() as f64 } else { *it });
                    let passed = mix.take_while(|chance| {
                        left -= chance;
                        left >= 0.0
                    });
                    Some(moves[passed.count().min(moves.len() - 1)])
                });
                (matrix.value(usize::from(first != side)), is_random, moves)
            }
            Next::Decision(decider) if player.is_open(&self.at, decider) => {
                let (best, chosen, is_blunder) = self.explore(player, decider);
                let ahead = match player.sides {
                    _ if decider == side => best.1,
                    2 => 1.0 - best.1,
                    _ => player.value_after(&self.at, best.0, &mut self.to, side, depth),
                };
                (ahead, is_blunder, [Some(chosen), None])
            }
            Next::Decision(decider) if player.is_rivals(&self.at, decider) => {
                let (rival, _) = player.rival.as_mut().expect("it is the rival's decision");
                let chosen = rival.choose(&self.at, decider, &mut self.dice);
                player.work += std::mem::take(&mut rival.work);
                (player.value_after(&self.at, chosen, &mut self.to, side, depth), false, [Some(chosen), None])
            }
            Next::End(outcome) => return (score(outcome, side, player.sides), false),
            _ => {
                let (mut left, to) = (self.share(), &mut self.to);
                let take = |after: &Position, chance: f64, _| {
                    // The slack is for rounding, so that some way is always taken.
                    if (0.0..chance + 1e-9).contains(&left) {
                        to.clone_from(after);
                    }
                    left -= chance;
                };
                return (player.mean(&self.at, side, depth, take), false);
            }
        };
        self.to.clone_from(&self.at);
        moves.into_iter().flatten().for_each(|chosen| _ = self.to.apply(chosen));
        (ahead, is_blunder)
    }

    /// Gives the best move with its price, the move to try, and whether that one is a blunder.
    fn explore(&mut self, player: &mut Player, side: usize) -> ((Move, f64), Move, bool) {
        player.price_moves(&self.at, side, 0);
        let priced = &player.priced;
        let best = priced.iter().fold(priced[0], |best, it| if it.1 > best.1 { *it } else { best });
        let (draw, doubt) = (self.share(), (4.0 * best.1 * (1.0 - best.1)).max(0.05));
        let mut chosen = (best, f64::MIN);
        for it in priced {
            let noise = if draw < RANDOM_SHARE { 2.0 } else { NOISE * doubt };
            if it.1 + noise > chosen.1 {
                let blurred = it.1 + noise * self.share();
                chosen = if blurred > chosen.1 { (*it, blurred) } else { chosen };
            }
        }
        let mut chosen = chosen.0;
        if !self.at.is_minor() {
            if self.repeat.is_none() && draw > 1.0 - REPEAT_SHARE {
                let repeated = priced[self.dice.pick(0, priced.len())].0;
                self.repeat = Some((side, repeated, 1 + self.dice.pick(0, MOST_REPEATS)));
            }
            if let Some((whose, repeated, left)) = self.repeat.filter(|repeat| repeat.0 == side) {
                chosen = priced.iter().copied().find(|it| it.0 == repeated).unwrap_or(chosen);
                self.repeat = (left > 0).then(|| (whose, repeated, left - 1));
            }
        }
        let is_blunder = best.1 - chosen.1 > BLUNDER;
        // The highest of several noisy prices is too high, so the target leans towards the move that was made.
        let best = if is_blunder { best } else { (best.0, best.1.midpoint(chosen.1)) };
        (best, chosen.0, is_blunder)
    }
}
