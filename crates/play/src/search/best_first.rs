//! Best play, for one side or both: a graph of positions, grown likeliest first and valued from its far edge back.
//!
//! A position not yet searched may be worth anything, so every value is a pair of true bounds. A move that these show
//! to be worse than another is searched no further.

use super::graph::{Graph, Link, Node, Way};
use super::value::ValueBounds;
use super::walk::Walker;
use super::{EXACT, Limits, Rates};
use crate::learn::{Exact, Learnt, Seats};
use crate::learnable::Secret;
use crate::state::{Move, Position};
use retort_engine::driver::Driver;
use retort_engine::game::{Next, Outline};
use retort_language::Result;
use std::collections::VecDeque;
use std::ops::Range;

/// The graph is valued after this many states, and again each time that it has grown so many times over.
const FIRST_ROUND: u64 = 20_000;
const GROWTH: u64 = 4;
/// Of a roll with more ways than this, those that lead to the same place are merged.
const MANY_WAYS: usize = 40;
/// A secret choice counts as one more state for each so many pairs of moves.
const PAIRS_A_STATE: usize = 4;
/// What a position takes beside its key and its ways: its node, two worths, and its places in the lists of work.
const NODE_BYTES: usize = size_of::<Node>() + 2 * size_of::<ValueBounds>() + 24;

/// A game is solved whole only within so many states, positions and ways: about a third of a second.
const WHOLE: Limits = Limits { states: 150_000, bytes: 16_000_000 };

/// The value of every position that can come of these, with the `optimal` sides at their best, if that is quick.
pub(crate) fn solve_whole(starts: &[Position], optimal: Seats, others: &Learnt, driver: &Driver) -> Option<Exact> {
    let Outline { sides, hides_choices, .. } = starts[0].outline();
    if sides.len() > 2 || (*hides_choices && sides.iter().any(|side| side.has_lines_and_skill())) {
        return None;
    }
    let mut search = Search::new(starts, others, optimal, WHOLE, driver);
    search.walker.keeps_lines = true;
    while !search.settle_all()? {
        // The limit on steps itself must matter.
        search.alike.as_ref()?;
        search.unfold();
    }
    let (last_step, distances, Graph { table, worths, .. }) =
        (search.walker.last_step, search.graph.distances(), search.graph);
    Some(Exact { positions: table, worths: worths.iter().map(|worth| worth.low).zip(distances).collect(), last_step })
}

pub(crate) struct Search<'a> {
    starts: &'a [Position],
    pub walker: Walker<'a>,
    graph: Graph,
    limits: Limits,
    pub driver: &'a Driver,
    /// Steps that are searched as one, since they all play alike.
    alike: Option<Range<i32>>,
}

impl<'a> Search<'a> {
    pub fn new(starts: &'a [Position], learnt: &'a Learnt, optimal: Seats, limits: Limits, driver: &'a Driver) -> Self {
        let (alike, mut walker) = (starts[0].alike_steps(), Walker::new(starts[0].outline(), learnt, optimal));
        walker.last_step = alike.as_ref().map_or(i32::MAX, |steps| steps.start);
        Self { starts, walker, graph: Graph::new(&[]), limits, driver, alike }
    }

    /// Makes the score of `side` its grade, from 0 at the lowest to 1 at the highest.
    pub fn for_grades(self, side: usize, [lowest, highest]: [i32; 2]) -> Self {
        let values = self.starts[0].outline().grades.iter().map(|grade| grade.value);
        let worth = |value: Option<i32>| {
            let score = f64::from(value.unwrap_or(lowest) - lowest) / f64::from((highest - lowest).max(1));
            let first = if side == 0 { score } else { 1.0 - score };
            ValueBounds { low: first, high: first, ends: [first, 1.0 - first, 0.0] }
        };
        Self { graph: Graph::new(&Vec::from_iter([None].into_iter().chain(values).map(worth))), ..self }
    }

    /// The moves of best play as the search so far shows it, each with its chance. Only a secret choice has several.
    pub fn best_mix(&mut self, position: &Position, side: usize) -> Vec<(Move, f64)> {
        let before = match position.secret() {
            Some(Secret::Second(before)) => before,
            Some(Secret::First) if self.walker.optimal.has(side ^ 1) => position.clone(),
            _ => return vec![(self.best_move(position, side), 1.0)],
        };
        let number = self.graph.link(&mut self.walker, &before, false).number();
        if self.graph.nodes[number].end == 0 {
            self.expand(number, &mut [before.clone(), before.clone(), before]);
        }
        position.moves().into_iter().zip(self.graph.mix(number, side)).filter(|(_, chance)| *chance > 0.0).collect()
    }

    /// The positions that the deciding side cannot tell from this one, each with its chance under the rival's policy.
    pub fn lookalikes(&mut self, position: &Position) -> Vec<(Position, f64)> {
        match position.secret() {
            Some(Secret::Second(before)) => self.after_first_choice(&before),
            _ => vec![(position.clone(), 1.0)],
        }
    }

    /// Where the first of two secret choices may leave things. At its best, a side may make any move.
    fn after_first_choice(&mut self, before: &Position) -> Vec<(Position, f64)> {
        let mut all = Vec::new();
        if matches!(before.next(), Next::Decision(first) if self.walker.optimal.has(first)) {
            all.extend(before.moves().into_iter().map(|chosen| (before.after(chosen), 1.0)));
        } else {
            self.walker.each_way(before, &mut before.clone(), |_, to, chance, _| all.push((to.clone(), chance)));
        }
        all
    }

    /// The first of the moves that the search so far shows to be surely as good as any.
    fn best_move(&mut self, position: &Position, side: usize) -> Move {
        let (moves, mut after) = (position.moves(), position.clone());
        let mut best = (moves[0], f64::MIN);
        for chosen in moves {
            let link = self.graph.link_after(&mut self.walker, position, chosen, &mut after);
            let [least, _] = self.graph.worths[link.number()].score(side);
            best = if least > best.1 + EXACT / 1e3 { (chosen, least) } else { best };
        }
        best.0
    }

    /// What each position is worth, as nearly as the limits allow. Later calls build on the earlier ones' work.
    pub fn worths(&mut self, positions: &[Position]) -> Result<Vec<ValueBounds>> {
        let steps = positions.iter().filter(|_| self.alike.is_some()).map(|at| self.walker.step_of(at));
        let latest_step = steps.max().unwrap_or(0);
        if latest_step >= 100 {
            self.unfold();
        }
        let roots: Vec<Link> = positions.iter().map(|at| self.graph.link(&mut self.walker, at, false)).collect();
        let (mut is_valued, mut goal) = (false, self.walker.states + FIRST_ROUND);
        while !roots.iter().all(|root| self.graph.worths[root.number()].doubt() <= EXACT) {
            let has_grown = self.grow(&roots, &positions[0], goal.min(self.limits.states))?;
            if !has_grown && is_valued {
                if self.alike.is_some() && self.has_room(self.limits.states) {
                    // The limit on steps itself must matter.
                    self.unfold();
                    return self.worths(positions);
                }
                break;
            }
            self.graph.value(&roots, self.alike.as_ref().map(|steps| steps.end - latest_step), self.driver)?;
            (is_valued, goal) = (true, goal * GROWTH);
        }
        Ok(roots.iter().map(|root| self.graph.worths[root.number()]).collect())
    }

    /// How the sides do from the start.
    pub fn rates(&mut self) -> Result<Rates> {
        let (starts, sides) = (self.starts, 0..self.starts[0].outline().sides.len());
        let mut mean = ValueBounds::NOTHING;
        self.worths(starts)?.iter().for_each(|worth| mean.add(worth, 1.0 / starts.len() as f64));
        if mean.doubt() > EXACT && self.graph.nodes.iter().any(|node| node.is_matrix) {
            // Other mixes may yet prove better, and tie more often or less.
            mean.ends = [0.0; 3];
        }
        let (wins, scores) = sides.map(|side| (mean.wins(side), mean.score(side))).unzip();
        Ok(Rates { wins, scores, states: self.walker.states })
    }

    /// Searches everything, with no move left out, and says whether all of it is settled. It is `None` past the limits.
    fn settle_all(&mut self) -> Option<bool> {
        let (starts, mut number) = (self.starts, self.graph.nodes.len());
        starts.iter().for_each(|at| _ = self.graph.link(&mut self.walker, at, false));
        let mut spare = std::array::from_fn(|_| starts[0].clone());
        while number < self.graph.nodes.len() {
            // Each position that is waiting will take a state at the least.
            let waiting = (self.graph.nodes.len() - number) as u64;
            self.has_room(self.limits.states.saturating_sub(waiting)).then_some(())?;
            self.expand(number, &mut spare);
            number += 1;
        }
        let all = self.graph.all_links();
        self.graph.value(&all, self.alike.as_ref().map(|steps| steps.end), self.driver).ok()?;
        Some(self.graph.worths.iter().all(|worth| worth.doubt() <= EXACT))
    }

    fn unfold(&mut self) {
        (self.alike, self.walker.last_step, self.graph) = (None, i32::MAX, self.graph.afresh());
    }

    fn has_room(&self, goal: u64) -> bool {
        let bytes = self.graph.table.bytes(NODE_BYTES) + size_of_val(&self.graph.ways[..]);
        self.walker.states < goal && bytes < self.limits.bytes && self.graph.ways.len() < 1 << 30
    }

    /// Searches the unsettled positions that best play could reach, in order of their likeliest path.
    fn grow(&mut self, roots: &[Link], any: &Position, goal: u64) -> Result<bool> {
        let (before, mut spare) = (self.walker.states, [any.clone(), any.clone(), any.clone()]);
        let mut is_queued = Vec::new();
        // Each queue holds paths about half as likely as the one before.
        let mut queues = VecDeque::from([Vec::from_iter(roots.iter().map(|root| root.number() as u32))]);
        while let Some(queue) = queues.pop_front().filter(|_| self.has_room(goal)) {
            for number in queue.into_iter().map(|number| number as usize) {
                if self.graph.nodes[number].end == 0 && !self.graph.worths[number].is_settled() {
                    self.driver.go_on()?;
                    if !self.has_room(goal) {
                        break;
                    }
                    self.expand(number, &mut spare);
                }
                is_queued.resize(self.graph.nodes.len(), false);
                self.graph.each_open_link(number, |link, chance| {
                    if !std::mem::replace(&mut is_queued[link.number()], true) {
                        let halvings = ((1.0 / chance) as u64).max(1).ilog2() as usize;
                        queues.resize(queues.len().max(halvings + 1), Vec::new());
                        queues[halvings].push(link.number() as u32);
                    }
                });
            }
        }
        self.driver.progress.did(self.walker.states - before);
        Ok(self.walker.states > before)
    }

    /// Adds a position's ways: a row for each move at a secret choice, a way for each move at an open one, and else a
    /// way for each fall of the dice.
    fn expand(&mut self, number: usize, [from, to, after]: &mut [Position; 3]) {
        let first = self.graph.ways.len() as u32;
        from.unpack(self.graph.table.key(number));
        let secret = self.walker.second_in_secret(from).map(|second| (second, self.after_first_choice(from)));
        let Self { walker, graph, .. } = self;
        let mut node = Node { first, width: 1, ..Node::default() };
        if let Some((second, unseen)) = secret {
            let (chooser, moves) = walker.open_choice(&unseen[0].0);
            (node.chooser, node.width, node.is_matrix) = (chooser, unseen.len() as u32, walker.optimal.has(second ^ 1));
            walker.states += (1 + moves.len() * unseen.len() / PAIRS_A_STATE) as u64;
            for (chosen, (at, chance)) in moves.iter().flat_map(|it| unseen.iter().map(move |at| (it, at))) {
                let link = graph.link_after(walker, at, *chosen, after);
                graph.ways.push(Way { links: [link; 2], chance: *chance });
            }
        } else if let (Some(side), moves) = walker.open_choice(from) {
            (node.chooser, walker.states) = (Some(side), walker.states + 1);
            for chosen in moves {
                let link = graph.link_after(walker, from, chosen, after);
                graph.ways.push(Way { links: [link; 2], chance: 1.0 });
            }
        } else {
            walker.each_way(from, to, |walker, to, chance, noted| {
                let (chooser, moves) = if noted.has_stepped { (None, Vec::new()) } else { walker.open_choice(to) };
                let way = match (chooser, &moves[..]) {
                    (Some(side), &[one, other]) => Way {
                        links: [one, other].map(|chosen| graph.link_after(walker, to, chosen, after)),
                        chance: if side == 0 { chance } else { -chance },
                    },
                    _ => Way { links: [graph.link(walker, to, noted.has_stepped); 2], chance },
                };
                graph.ways.push(way);
            });
        }
        if node.chooser.is_none() && graph.ways.len() - first as usize > MANY_WAYS {
            graph.merge_ways(first as usize);
        }
        graph.nodes[number] = Node { end: graph.ways.len() as u32, ..node };
    }
}
