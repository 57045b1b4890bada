//! Best play, for one side or both: a graph of positions, grown likeliest first and valued from its far edge back.
//!
//! A position not yet searched may be worth anything, so every value is a pair of true bounds. A move that these show
//! to be worse than another is searched no further.

use super::expert::Expert;
use super::table::{Table, unpack};
use super::walk::{Stepped, Walker};
use super::worth::Worth;
use super::{EXACT, Limits, Seats};
use crate::driver::Driver;
use crate::game::{Game, Next};
use crate::{Error, Result};
use std::ops::Range;

/// The graph is valued after this many states, and again each time that it has grown so many times over.
const FIRST_ROUND: u64 = 20_000;
const GROWTH: u64 = 4;
/// How many times values are carried round the cycles of a graph.
const SWEEPS: i32 = 200;
/// What a position takes beside its key and its ways: its node, two worths, and its places in the lists of work.
const NODE_BYTES: usize = size_of::<Node>() + 2 * size_of::<Worth>() + 24;

/// A position's number, and whether a step ends on the way to it.
#[derive(Clone, Copy, PartialEq)]
struct Link(u32);

impl Link {
    fn number(self) -> usize {
        (self.0 >> 1) as usize
    }

    fn ends_step(self) -> bool {
        self.0 & 1 == 1
    }
}

/// One fall of the dice, or one move. Where a fall leads to a choice of two moves, as a roll to a reroll, both are
/// here: such choices are too many to keep as positions. Otherwise the links are equal.
#[derive(Clone, Copy)]
struct Way {
    links: [Link; 2],
    /// Negative if the choice between the links is the second side's.
    chance: f64,
}

impl Way {
    fn chooser(&self) -> usize {
        usize::from(self.chance < 0.0)
    }
}

#[derive(Clone, Copy, Default)]
struct Node {
    /// Its ways, of which it has none until it is searched.
    first: u32,
    end: u32,
    /// The side that picks one of them, if chance does not.
    chooser: Option<u8>,
}

pub(super) struct Search<'a, G: Game> {
    walker: Walker<'a, G>,
    graph: Graph,
    limits: Limits,
    driver: &'a Driver,
    /// Steps that are searched as one, since they all play alike.
    alike: Option<Range<i32>>,
}

struct Graph {
    table: Table,
    nodes: Vec<Node>,
    ways: Vec<Way>,
    worths: Vec<Worth>,
}

impl<'a, G: Game> Search<'a, G> {
    pub fn new(game: &'a G, expert: Option<&'a Expert>, optimal: Seats, limits: Limits, driver: &'a Driver) -> Self {
        let alike = game.alike_steps().filter(|steps| steps.start < 100 && steps.len() > 20);
        Self { walker: Walker::new(game, expert, optimal), graph: Graph::new(), limits, driver, alike }
    }

    pub fn states(&self) -> u64 {
        self.walker.states
    }

    /// What each position is worth, as nearly as the limits allow. Later calls build on the earlier ones' work.
    pub fn worths(&mut self, positions: &[G::Position]) -> Result<Vec<Worth>> {
        let (game, mut latest_step) = (self.walker.game, 0);
        for position in positions.iter().filter(|_| self.alike.is_some()) {
            let mut step = None;
            game.pack(position, &mut |number| latest_step = latest_step.max(*step.get_or_insert(number)));
        }
        if latest_step >= 100 {
            self.unfold();
        }
        let last_step = self.last_step();
        let roots: Vec<Link> =
            positions.iter().map(|at| self.graph.link(&mut self.walker, at, last_step, Stepped(false))).collect();
        let (mut is_valued, mut goal) = (false, self.states() + FIRST_ROUND);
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

    fn unfold(&mut self) {
        (self.alike, self.graph) = (None, Graph::new());
    }

    fn last_step(&self) -> i32 {
        self.alike.as_ref().map_or(i32::MAX, |steps| steps.start)
    }

    fn has_room(&self, goal: u64) -> bool {
        let bytes = self.graph.table.bytes(NODE_BYTES) + size_of_val(&self.graph.ways[..]);
        self.states() < goal && bytes < self.limits.bytes && self.graph.ways.len() < 1 << 30
    }

    /// Searches the unsettled positions that best play could reach, in order of their likeliest path.
    fn grow(&mut self, roots: &[Link], any: &G::Position, goal: u64) -> Result<bool> {
        let (before, mut spare) = (self.states(), [any.clone(), any.clone(), any.clone()]);
        let (mut moves, mut is_queued) = (Vec::new(), Vec::new());
        // Each queue holds paths about half as likely as the one before.
        let mut queues = std::collections::VecDeque::from([roots.iter().map(|root| root.number() as u32).collect()]);
        while let Some(queue) = queues.pop_front().filter(|_| self.has_room(goal)) {
            let queue: Vec<u32> = queue;
            for number in queue.into_iter().map(|number| number as usize) {
                if self.graph.nodes[number].end == 0 && !self.graph.worths[number].is_settled() {
                    if self.driver.is_stopped() {
                        return Err(Error::interrupted());
                    } else if !self.has_room(goal) {
                        break;
                    }
                    self.expand(number, &mut spare, &mut moves);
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
        self.driver.progress.inc(self.states() - before);
        Ok(self.states() > before)
    }

    fn expand(&mut self, number: usize, [from, to, after]: &mut [G::Position; 3], moves: &mut Vec<G::Move>) {
        let (last_step, Self { walker, graph, .. }) = (self.last_step(), self);
        let (game, first) = (walker.game, graph.ways.len() as u32);
        let chooser = |walker: &Walker<G>, at: &G::Position, moves: &mut Vec<G::Move>| match game.next(at) {
            Next::Decision(side) if walker.optimal.has(side) => {
                moves.clear();
                game.moves(at, moves);
                Some(side as u8)
            }
            _ => None,
        };
        let mut follow = |graph: &mut Graph, walker: &mut Walker<G>, at: &G::Position, chosen| {
            let mut stepped = Stepped::default();
            after.clone_from(at);
            game.make(after, chosen, &mut stepped);
            walker.glide(after, &mut stepped);
            graph.link(walker, after, last_step, stepped)
        };
        unpack(game, graph.table.key(number), from);
        let side = chooser(walker, from, moves);
        if side.is_some() {
            walker.states += 1;
            for chosen in moves {
                let link = follow(graph, walker, from, *chosen);
                graph.ways.push(Way { links: [link; 2], chance: 1.0 });
            }
        } else {
            walker.each_way(from, to, |walker, to, chance, stepped| {
                let way = match (chooser(walker, to, moves), &moves[..]) {
                    (Some(side), &[one, other]) if !stepped.0 => Way {
                        links: [one, other].map(|chosen| follow(graph, walker, to, chosen)),
                        chance: if side == 0 { chance } else { -chance },
                    },
                    _ => Way { links: [graph.link(walker, to, last_step, stepped); 2], chance },
                };
                graph.ways.push(way);
            });
        }
        graph.nodes[number] = Node { first, end: graph.ways.len() as u32, chooser: side };
    }
}

impl Graph {
    /// The first positions are the ways to end, under keys that no position packs to.
    fn new() -> Self {
        let mut table = Table::default();
        (1..=Worth::ENDS.len()).for_each(|length| _ = table.number(&vec![0x80; length]));
        Self { table, nodes: vec![Node::default(); Worth::ENDS.len()], ways: Vec::new(), worths: Worth::ENDS.into() }
    }

    #[inline]
    fn link<G: Game>(&mut self, walker: &mut Walker<G>, to: &G::Position, last_step: i32, stepped: Stepped) -> Link {
        let number = match walker.game.next(to) {
            Next::End(outcome) => Worth::end(outcome),
            _ => self.table.number(walker.pack(to, last_step)),
        };
        if number == self.nodes.len() {
            self.nodes.push(Node::default());
            self.worths.push(Worth::UNKNOWN);
        }
        Link((number as u32) << 1 | u32::from(stepped.0))
    }

    fn ways_of(&self, number: usize) -> &[Way] {
        &self.ways[self.nodes[number].first as usize..self.nodes[number].end as usize]
    }

    /// The links out of a position that are unsettled, and that best play could take.
    fn each_open_link(&self, number: usize, mut each: impl FnMut(Link, f64)) {
        let worth = |link: Link| &self.worths[link.number()];
        for way in self.ways_of(number) {
            let [one, other] = way.links;
            for (link, rival) in [(one, other), (other, one)] {
                let (rival, side) = match self.nodes[number].chooser {
                    Some(side) => (&self.worths[number], side.into()),
                    None => (worth(rival), way.chooser()),
                };
                let is_worse = worth(link).score(side)[1] < rival.score(side)[0];
                if !worth(link).is_settled() && !is_worse {
                    each(link, way.chance.abs());
                }
            }
        }
    }

    /// The unsettled positions under `roots`, each after those that it leads to, and whether that left out a cycle.
    /// With `by_steps`, only the order within a step is kept.
    fn in_order(&self, roots: &[Link], by_steps: bool) -> (Vec<u32>, bool) {
        #[derive(Clone, Copy, PartialEq)]
        enum Mark {
            New,
            Later,
            Entered,
            Left,
        }
        let (mut marks, mut order, mut has_cycle) = (vec![Mark::New; self.nodes.len()], Vec::new(), false);
        let mut later: Vec<usize> = roots.iter().map(|root| root.number()).collect();
        let mut path: Vec<(usize, usize)> = Vec::new();
        while let Some((number, taken)) = path.pop().or_else(|| later.pop().map(|number| (number, 0))) {
            if taken == 0 && (marks[number] == Mark::Left || self.nodes[number].end == 0) {
                continue;
            }
            marks[number] = Mark::Entered;
            let links = self.ways_of(number)[taken / 2..].iter().flat_map(|way| way.links).skip(taken % 2);
            let deeper = (taken + 1..).zip(links).find(|(_, link)| {
                let mark = &mut marks[link.number()];
                has_cycle |= *mark == Mark::Entered;
                if matches!(mark, Mark::Entered | Mark::Left) {
                    return false;
                } else if !by_steps {
                    return !self.worths[link.number()].is_settled();
                } else if link.ends_step() && std::mem::replace(mark, Mark::Later) == Mark::New {
                    later.push(link.number());
                }
                !link.ends_step()
            });
            if let Some((taken, link)) = deeper {
                path.extend([(number, taken), (link.number(), 0)]);
            } else {
                marks[number] = Mark::Left;
                order.push(number as u32);
            }
        }
        (order, has_cycle)
    }

    /// Works out every worth under `roots`. Where steps are merged, each sweep looks one step further ahead, and
    /// there are no more sweeps than `steps_left`: so the bounds hold although the graph knows of no last step.
    fn value(&mut self, roots: &[Link], steps_left: Option<i32>, driver: &Driver) -> Result<()> {
        let (mut order, has_cycle) = self.in_order(roots, steps_left.is_some());
        let mut a_step_on = Vec::new();
        if steps_left.is_some() {
            self.worths[Worth::ENDS.len()..].fill(Worth::UNKNOWN);
            a_step_on.clone_from(&self.worths);
        }
        let mut doubt = f64::MAX;
        for sweep in 0..steps_left.unwrap_or(if has_cycle { SWEEPS } else { 1 }) {
            let mut learnt: f64 = 0.0;
            for &number in &order {
                let later = if steps_left.is_some() { &a_step_on } else { &self.worths };
                let worth = self.worth_of(number as usize, later);
                let old = std::mem::replace(&mut self.worths[number as usize], worth);
                learnt = learnt.max(old.high - worth.high + worth.low - old.low).max(old.doubt() - worth.doubt());
            }
            if steps_left.is_some() {
                order.iter().for_each(|number| a_step_on[*number as usize] = self.worths[*number as usize]);
            }
            order.retain(|number| !self.worths[*number as usize].is_settled());
            let before = doubt;
            doubt = roots.iter().map(|root| self.worths[root.number()].doubt()).fold(0.0, f64::max);
            if driver.is_stopped() {
                return Err(Error::interrupted());
            }
            // What is left of the doubt is the unsearched positions', if no sweep to come could make much of a dent.
            let is_stalled = sweep > 0 && learnt < doubt / 1000.0 && before - doubt < doubt / 1000.0;
            if doubt <= EXACT || is_stalled {
                break;
            }
        }
        Ok(())
    }

    #[inline]
    fn worth_of(&self, number: usize, a_step_on: &[Worth]) -> Worth {
        let worth = |link: Link| &(if link.ends_step() { a_step_on } else { &self.worths })[link.number()];
        let ways = self.ways_of(number).iter();
        if let Some(side) = self.nodes[number].chooser {
            let best = ways.map(|way| *worth(way.links[0])).reduce(|best, other| best.or(&other, side.into()));
            return best.unwrap_or(Worth::UNKNOWN);
        }
        let mut sum = Worth::NOTHING;
        for way in ways {
            match way.links {
                [one, other] if one == other => sum.add(worth(one), way.chance.abs()),
                [one, other] => sum.add(&worth(one).or(worth(other), way.chooser()), way.chance.abs()),
            }
        }
        sum
    }
}
