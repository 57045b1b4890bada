//! Looking ahead on a strategy's values: what a position is worth, what each move is, and which to make.

use super::quantised::Evaluator;
use super::strategy::{Exact, Strategy, Values};
use super::{CHAIN, Seats, score};
use crate::features::Features;
use crate::state::{Move, Position};
use retort_engine::dice::{Dice, Enumerated};
use retort_engine::game::{Next, Outcome, Outline};

/// A move that rolls no dice is brought this much nearer to an unfinished game's score, so that nobody marks time
/// while she is ahead.
const STALL_PENALTY: f64 = 0.002;
/// How many moves get a deeper look, and how near the best they must be without it.
const FINALISTS: usize = 3;
const CLOSE: f64 = 0.03;
/// In a deeper look, the falls of the dice are grouped until each has this chance.
const DEEPER_GRAIN: f64 = 1.0 / 24.0;
/// A roll that would have to be grouped more coarsely than this is better judged by the network.
const COARSEST: f64 = 0.25;
/// The work of judging one position: exactly, and by the network, to which each two inputs add 1.
const EXACT_WORK: u64 = 60;
const NETWORK_WORK: u64 = 45;

/// How far to look.
#[derive(Clone, Copy)]
pub(super) struct Depth {
    /// Rolls in a row, as a check and its damage, count as one.
    rolls: u8,
    /// How many more moves and rolls may be passed through.
    links: u8,
    /// Falls of the dice are grouped until each has this chance. It grows along an unlikely path.
    grain: f64,
}

enum Source<'a> {
    Exact(&'a Exact, Vec<u8>),
    Network(Evaluator<'a>),
}

/// One thread's working space.
pub struct Player<'a> {
    pub(super) strategy: &'a Strategy,
    pub(super) rival: Option<(Box<Self>, Seats)>,
    source: Source<'a>,
    pub(super) features: Features,
    /// What it has done, counted so that it is the same on every machine. A unit is about 2 ns of one core.
    pub(super) work: u64,
    /// With one, a group of falls is stood for by one drawn at random, which is unbiased; and else by its middle.
    pub(super) luck: Option<u64>,
    /// The skilled sides that have lines to keep to.
    bound: Seats,
    pub(super) sides: usize,
    /// The moves that were last weighed, each with the deciding side's score after it.
    pub(super) priced: Vec<(Move, f64)>,
    spare_moves: Vec<Vec<Move>>,
    spare_positions: Vec<Position>,
    #[allow(clippy::vec_box, reason = "they are taken and put back for every roll")]
    spare_dice: Vec<Box<Enumerated>>,
}

impl Depth {
    pub fn through(rolls: u8) -> Self {
        Self { rolls, links: CHAIN as u8, grain: DEEPER_GRAIN }
    }

    pub fn with_grain(self, grain: f64) -> Self {
        Self { grain, ..self }
    }
}

impl<'a> Player<'a> {
    pub fn new(outline: &Outline, strategy: &'a Strategy) -> Self {
        let sides = &outline.sides;
        Self {
            strategy,
            rival: strategy.rival.as_ref().map(|(rival, seats)| (Box::new(Self::new(outline, rival)), *seats)),
            source: match &strategy.values {
                Values::Exact(exact) => Source::Exact(exact, Vec::new()),
                Values::Network(network) => Source::Network(Evaluator::new(network)),
            },
            features: Features::default(),
            work: 0,
            luck: None,
            bound: Seats::of(sides, |side| side.has_lines_and_skill()),
            sides: sides.len(),
            priced: Vec::new(),
            spare_moves: Vec::new(),
            spare_positions: Vec::new(),
            spare_dice: Vec::new(),
        }
    }

    /// Its move, for a side whose decision it is.
    pub fn choose(&mut self, at: &Position, side: usize, dice: &mut dyn Dice) -> Move {
        match at.unseen() {
            Some((turn, before)) => at.moves()[dice.pick_weighted(side, &self.mixes(&before).totals[turn])],
            None => self.best_move(at, side, self.strategy.rolls),
        }
    }

    /// Each move worth weighing, with the deciding side's score after it. A secret one is priced against the rival's mix.
    pub fn prices(&mut self, at: &Position, side: usize) -> &[(Move, f64)] {
        match at.unseen() {
            Some((turn, before)) => self.priced = self.secret_prices(turn, &before),
            None => self.price_moves(at, side, self.strategy.rolls),
        }
        &self.priced
    }

    /// The deciding side's score after any one legal move.
    pub fn price(&mut self, at: &Position, chosen: Move, side: usize) -> f64 {
        let (mut after, depth) = (self.spare(at), Depth::through(at.rolls_to_look_through()));
        let price = self.value_after(at, chosen, &mut after, side, depth);
        self.spare_positions.push(after);
        price
    }

    /// A side's score in a position: its chance of winning, and half that of a tie unless it is alone.
    pub fn score(&mut self, at: &Position, side: usize) -> f64 {
        match at.next() {
            Next::End(outcome) => score(outcome, side, self.sides),
            _ => self.backed_up(at, side, Depth::through(self.strategy.rolls)),
        }
    }

    /// Whether the position is one that it can judge. Exact values are only for what can come up from the start.
    pub fn knows(&mut self, at: &Position) -> bool {
        !self.score(at, 0).is_nan()
    }

    /// Whether the decision is its to make at its best.
    pub(super) fn is_open(&self, at: &Position, side: usize) -> bool {
        self.strategy.seats.has(side) && !(self.bound.has(side) && at.keeps_to_a_line(side))
    }

    pub(super) fn best_move(&mut self, at: &Position, side: usize, rolls: u8) -> Move {
        let moves = self.moves_at(at);
        let only = (moves.len() == 1).then(|| moves[0]);
        if only.is_none() {
            self.price_these(at, &moves, side, rolls);
        }
        self.spare_moves.push(moves);
        only.unwrap_or_else(|| self.pick(at))
    }

    /// The best of the priced moves, or the default script's if that is about as good.
    pub(super) fn pick(&self, at: &Position) -> Move {
        let (mut best, mut second) = (self.priced[0], f64::MIN);
        for &(chosen, price) in &self.priced[1..] {
            second = second.max(price.min(best.1));
            best = std::hint::select_unpredictable(price > best.1, (chosen, price), best);
        }
        let least = best.1 - self.strategy.margin;
        let is_as_good = |usual: &Move| self.priced.iter().any(|(it, price)| it == usual && *price >= least);
        (second >= least).then(|| at.sure_move().filter(is_as_good)).flatten().unwrap_or(best.0)
    }

    /// What a look one roll deeper gains over the move that is best without it.
    pub(super) fn regret(&mut self, at: &Position, side: usize) -> f64 {
        if let Some((turn, before)) = at.unseen() {
            return self.secret_regret(turn, &before);
        }
        self.price_moves(at, side, 0);
        let chosen = self.pick(at);
        self.price_moves(at, side, 1);
        let best = self.priced.iter().fold(f64::MIN, |best, (_, price)| best.max(*price));
        self.priced.iter().find(|(it, _)| *it == chosen).map_or(0.0, |(_, price)| best - price)
    }

    pub(super) fn price_moves(&mut self, at: &Position, side: usize, rolls: u8) {
        let moves = self.moves_at(at);
        self.price_these(at, &moves, side, rolls);
        self.spare_moves.push(moves);
    }

    /// Prices every move at its game's usual depth, and then looks through `rolls` more at the few that are close.
    fn price_these(&mut self, at: &Position, moves: &[Move], side: usize, rolls: u8) {
        let (mut priced, usual) = (std::mem::take(&mut self.priced), at.rolls_to_look_through());
        priced.clear();
        let mut after = self.spare(at);
        for &chosen in moves {
            priced.push((chosen, self.value_after(at, chosen, &mut after, side, Depth::through(usual))));
        }
        if rolls > 0 && moves.len() > 1 {
            priced.sort_by(|(_, one), (_, other)| other.total_cmp(one));
            let finalists = priced.partition_point(|(_, price)| *price >= priced[0].1 - CLOSE).min(FINALISTS);
            let (close, rest) = priced.split_at_mut(finalists);
            if finalists > 1 {
                for (chosen, price) in &mut *close {
                    *price = self.value_after(at, *chosen, &mut after, side, Depth::through(usual + rolls));
                }
                let floor = close.iter().fold(f64::MAX, |floor, (_, price)| floor.min(*price));
                rest.iter_mut().for_each(|(_, price)| *price = price.min(floor));
            }
        }
        self.spare_positions.push(after);
        self.priced = priced;
    }

    /// A side's score after a move, which is made on `after`.
    pub(super) fn value_after(
        &mut self,
        at: &Position,
        chosen: Move,
        after: &mut Position,
        side: usize,
        depth: Depth,
    ) -> f64 {
        after.follow_move(&**at, chosen);
        let next = after.next();
        let value = self.value_at(after, next, side, depth);
        let marks_time = matches!(next, Next::Decision(_)) && !at.is_minor();
        if marks_time && !self.strategy.is_exact() {
            return value + STALL_PENALTY * (score(Outcome::Unfinished, side, self.sides) - value);
        }
        value
    }

    /// A side's score, from the strategy's values for this position or for those just beyond it.
    pub(super) fn value(&mut self, at: &Position, side: usize, depth: Depth) -> f64 {
        self.value_at(at, at.next(), side, depth)
    }

    fn value_at(&mut self, at: &Position, next: Next, side: usize, depth: Depth) -> f64 {
        let is_passed = match next {
            Next::End(outcome) => return score(outcome, side, self.sides),
            _ if self.strategy.is_exact() => return self.exact_value(at, side, depth),
            Next::Roll => depth.rolls > 0 && depth.grain <= COARSEST,
            Next::Decision(decider) => at.is_minor() || (depth.grain < 1.0 && self.is_scripted(at, decider)),
        };
        if is_passed && depth.links > 0 { self.backed_up(at, side, depth) } else { self.evaluate(at, side) }
    }

    fn is_scripted(&self, at: &Position, side: usize) -> bool {
        let is_rival = self.rival.as_ref().is_some_and(|(_, seats)| seats.has(side));
        !self.strategy.seats.has(side) && !is_rival && at.secret().is_none()
    }

    /// The solver keeps no position for a plain choice of two, or for a script's sure move. Off its map, it is NaN.
    fn exact_value(&mut self, at: &Position, side: usize, depth: Depth) -> f64 {
        let Source::Exact(exact, key) = &mut self.source else { unreachable!("the strategy is exact") };
        self.work += EXACT_WORK;
        match (exact.value(at, side, key), at.next()) {
            (Some(value), _) => value,
            (None, Next::Decision(_)) if depth.links > 0 && depth.grain < 1.0 => self.backed_up(at, side, depth),
            (None, _) => f64::NAN,
        }
    }

    /// A side's score as the network has it. It leaves the position's inputs in `features`.
    pub(super) fn evaluate(&mut self, at: &Position, side: usize) -> f64 {
        let Source::Network(evaluator) = &mut self.source else { unreachable!("the strategy is a network") };
        self.features.clear(evaluator.width());
        at.features(&mut self.features);
        self.work += NETWORK_WORK + self.features.values().len() as u64 / 2;
        match (self.sides, side) {
            (2, 1) => 1.0 - evaluator.value(&self.features, 0),
            _ => evaluator.value(&self.features, side),
        }
    }

    /// A side's score, from the positions that come next: the best move's, or the mean over the dice.
    pub(super) fn backed_up(&mut self, at: &Position, side: usize, depth: Depth) -> f64 {
        let depth = Depth { links: depth.links - 1, ..depth };
        match at.next() {
            // It is the same whether or not the first has chosen, so it gives nothing away.
            Next::Decision(_) if let Some((_, before)) = at.unseen() => {
                self.matrix(&before, depth).value(usize::from(before.next() != Next::Decision(side)))
            }
            Next::Decision(decider) if self.is_open(at, decider) || self.is_rivals(at, decider) => {
                self.value_of_best(at, decider, side, depth)
            }
            _ => self.mean(at, side, depth, |_, _, _| ()),
        }
    }

    pub(super) fn is_rivals(&self, at: &Position, side: usize) -> bool {
        self.rival.as_ref().is_some_and(|(rival, seats)| seats.has(side) && rival.is_open(at, side))
    }

    fn value_of_best(&mut self, at: &Position, decider: usize, side: usize, depth: Depth) -> f64 {
        let (moves, mut after) = (self.moves_at(at), self.spare(at));
        // Without this, positions that exact values do not cover would be searched far and wide.
        let depth = if self.strategy.is_exact() { depth.with_grain(depth.grain * moves.len() as f64) } else { depth };
        let mut best = (moves[0], f64::NAN);
        for &chosen in &moves {
            let value = self.value_after(at, chosen, &mut after, decider, depth);
            best = if value > best.1 || best.1.is_nan() { (chosen, value) } else { best };
        }
        let value = match self.sides {
            _ if side == decider => best.1,
            2 => 1.0 - best.1,
            _ => self.value_after(at, best.0, &mut after, side, depth),
        };
        self.spare_moves.push(moves);
        self.spare_positions.push(after);
        value
    }

    /// The mean of a side's score over a roll, or over a script's choice. `each` is shown every way, with its chance
    /// and its value.
    pub(super) fn mean(
        &mut self,
        at: &Position,
        side: usize,
        depth: Depth,
        mut each: impl FnMut(&Position, f64, f64),
    ) -> f64 {
        let (mut after, mut dice, mut sum) = (self.spare(at), self.spare_dice.pop().unwrap_or_default(), 0.0);
        let is_roll = at.next() == Next::Roll;
        dice.group(if self.strategy.is_exact() { 0.0 } else { depth.grain }, self.luck.as_mut());
        loop {
            after.follow_chance(&**at, &mut dice);
            let (chance, next) = (dice.chance(), after.next());
            let depth = match (!is_roll || next == Next::Roll, depth.rolls.saturating_sub(1)) {
                (true, _) => depth.with_grain(depth.grain / chance),
                (false, rolls) => Depth { rolls, ..depth },
            };
            let value = self.value_at(&after, next, side, depth);
            each(&after, chance, value);
            sum += chance * value;
            if !dice.next_way() {
                break;
            }
        }
        self.spare_positions.push(after);
        self.spare_dice.push(dice);
        sum
    }

    fn moves_at(&mut self, at: &Position) -> Vec<Move> {
        let mut moves = self.spare_moves.pop().unwrap_or_default();
        moves.clear();
        at.sensible_moves(&mut moves);
        moves
    }

    /// A position of the same game, to be overwritten.
    fn spare(&mut self, like: &Position) -> Position {
        self.spare_positions.pop().unwrap_or_else(|| like.clone())
    }
}
