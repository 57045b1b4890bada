//! The positions searched so far, the ways between them, and what that shows each to be worth.

use super::EXACT;
use super::value::ValueBounds;
use super::walk::Walker;
use crate::numbering::Numbering;
use crate::state::{Move, Position};
use retort_engine::driver::Driver;
use retort_engine::game::Next;
use retort_language::Result;

/// How many times values are carried round the cycles of a graph.
const SWEEPS: i32 = 200;

/// A position's number, and whether a step ends on the way to it.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Link(u32);

impl Link {
    pub fn number(self) -> usize {
        (self.0 >> 1) as usize
    }

    fn ends_step(self) -> bool {
        self.0 & 1 == 1
    }
}

/// One fall of the dice, or one move. Where a fall leads to a choice of two moves, as a roll to a reroll, both are
/// here: such choices are too many to keep as positions. Otherwise the links are equal.
#[derive(Clone, Copy)]
pub(super) struct Way {
    pub links: [Link; 2],
    /// Negative if the choice between the links is the second side's.
    pub chance: f64,
}

impl Way {
    fn chooser(&self) -> usize {
        usize::from(self.chance < 0.0)
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Node {
    /// Its ways, of which it has none until it is searched.
    pub first: u32,
    pub end: u32,
    /// The side that picks one of them, if chance does not.
    pub chooser: Option<u8>,
    /// How many ways each of its moves has: one for each move that its rival may have made in secret.
    pub width: u32,
    /// The rival plays its best too. Otherwise those ways have the chances that its policy gives them.
    pub is_matrix: bool,
}

pub(super) struct Graph {
    pub table: Numbering,
    pub nodes: Vec<Node>,
    pub ways: Vec<Way>,
    pub worths: Vec<ValueBounds>,
    /// How many of the first positions are ways to end.
    ends: usize,
}

impl Graph {
    /// The first positions are the ways to end, under keys that no position packs to.
    /// If there are any `graded`, ends are worth those: one for no grade, and then one for each grade.
    pub fn new(graded: &[ValueBounds]) -> Self {
        let (mut table, worths) = (Numbering::default(), [&ValueBounds::ENDS, graded].concat());
        (1..=worths.len()).for_each(|length| _ = table.number(&vec![0x80; length]));
        Self { table, nodes: vec![Node::default(); worths.len()], ways: Vec::new(), ends: worths.len(), worths }
    }

    /// The same ends, and nothing searched.
    pub fn afresh(&self) -> Self {
        Self::new(&self.worths[ValueBounds::ENDS.len()..self.ends])
    }

    pub fn link(&mut self, walker: &mut Walker, to: &Position, ends_step: bool) -> Link {
        let number = match to.next() {
            Next::End(_) if self.ends > ValueBounds::ENDS.len() => {
                ValueBounds::ENDS.len() + to.grade().map_or(0, |it| it + 1)
            }
            Next::End(outcome) => ValueBounds::end(outcome, to.outline().sides.len()),
            _ => self.table.number(walker.pack(to)),
        };
        if number == self.nodes.len() {
            self.nodes.push(Node::default());
            self.worths.push(ValueBounds::UNKNOWN);
        }
        Link((number as u32) << 1 | u32::from(ends_step))
    }

    /// The link to where a move leads, which is worked out on `after`.
    pub fn link_after(&mut self, walker: &mut Walker, at: &Position, chosen: Move, after: &mut Position) -> Link {
        let noted = after.follow_move(&**at, chosen);
        let noted = walker.skip_forced(after, noted);
        self.link(walker, after, noted.has_stepped)
    }

    pub fn merge_ways(&mut self, first: usize) {
        let mut ways = self.ways.split_off(first);
        let place = |way: &Way| (way.links.map(|link| link.0), way.chooser());
        ways.sort_by_key(place);
        let merged = |alike: &[Way]| Way { chance: alike.iter().map(|way| way.chance).sum(), ..alike[0] };
        self.ways.extend(ways.chunk_by(|one, other| place(one) == place(other)).map(merged));
    }

    fn ways_of(&self, number: usize) -> &[Way] {
        &self.ways[self.nodes[number].first as usize..self.nodes[number].end as usize]
    }

    /// The links out of a position that are unsettled, and that best play could take.
    pub fn each_open_link(&self, number: usize, mut each: impl FnMut(Link, f64)) {
        let worth = |link: Link| &self.worths[link.number()];
        for way in self.ways_of(number) {
            let [one, other] = way.links;
            for (link, rival) in [(one, other), (other, one)] {
                let (rival, side) = match self.nodes[number].chooser {
                    // What follows one secret move says little of whether it is worth making.
                    Some(_) if self.nodes[number].width > 1 => (&ValueBounds::UNKNOWN, 0),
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
    pub fn value(&mut self, roots: &[Link], steps_left: Option<i32>, driver: &Driver) -> Result<()> {
        let (mut order, has_cycle) = self.in_order(roots, steps_left.is_some());
        let mut a_step_on = Vec::new();
        if steps_left.is_some() {
            self.worths[self.ends..].fill(ValueBounds::UNKNOWN);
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
            driver.go_on()?;
            // What is left of the doubt is the unsearched positions', if no sweep to come could make much of a dent.
            let is_stalled = sweep > 0 && learnt < doubt / 1000.0 && before - doubt < doubt / 1000.0;
            if doubt <= EXACT || is_stalled {
                break;
            }
        }
        Ok(())
    }

    /// The way to every position that is not an end.
    pub fn all_links(&self) -> Vec<Link> {
        (self.ends as u32..self.nodes.len() as u32).map(|number| Link(number << 1)).collect()
    }

    /// By position, the fewest moves and rolls in which best play can come to an end.
    pub fn distances(&self) -> Vec<u16> {
        const FAR: u16 = 1_000;
        let mut distances = vec![FAR; self.nodes.len()];
        distances[..self.ends].fill(0);
        let worth = |link: Link| self.worths[link.number()];
        let is_as_good = |link, rival: ValueBounds, side| worth(link).score(side)[0] >= rival.score(side)[0] - EXACT;
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for number in (self.ends..self.nodes.len()).rev() {
                for way in self.ways_of(number) {
                    let [one, other] = way.links;
                    for (link, rival) in [(one, other), (other, one)] {
                        let is_taken = || match self.nodes[number].chooser {
                            Some(side) => is_as_good(link, self.worths[number], side.into()),
                            None => is_as_good(link, worth(rival), way.chooser()),
                        };
                        if distances[link.number()] + 1 < distances[number] && is_taken() {
                            (distances[number], has_changed) = (distances[link.number()] + 1, true);
                        }
                    }
                }
            }
        }
        distances
    }

    fn worth_of(&self, number: usize, a_step_on: &[ValueBounds]) -> ValueBounds {
        let worth = |link: Link| &(if link.ends_step() { a_step_on } else { &self.worths })[link.number()];
        let (Node { chooser, width, is_matrix, .. }, ways) = (self.nodes[number], self.ways_of(number));
        let (cells, width) = (ways.iter().map(|way| *worth(way.links[0])), width as usize);
        if let Some(side) = chooser.map(usize::from) {
            let better = |best: ValueBounds, other: ValueBounds| best.or(&other, side);
            let best = match width {
                _ if is_matrix => Some(ValueBounds::at_once(&Vec::from_iter(cells), width, side).0),
                1 => cells.reduce(better),
                _ => ways.chunks(width).map(|row| mean(row, worth)).reduce(better),
            };
            return best.unwrap_or(ValueBounds::UNKNOWN);
        }
        let mut sum = ValueBounds::NOTHING;
        for way in ways {
            match way.links {
                [one, other] if one == other => sum.add(worth(one), way.chance.abs()),
                [one, other] => sum.add(&worth(one).or(worth(other), way.chooser()), way.chance.abs()),
            }
        }
        sum
    }

    /// The chance with which `side` is to make each of its moves, at a secret choice that has been searched.
    pub fn mix(&self, number: usize, side: usize) -> Vec<f64> {
        let (Node { chooser, width, is_matrix, .. }, ways) = (self.nodes[number], self.ways_of(number));
        let (worth, rows) = (|link: Link| &self.worths[link.number()], chooser.map_or(side, usize::from));
        if is_matrix {
            let cells = Vec::from_iter(ways.iter().map(|way| *worth(way.links[0])));
            let (_, [by_row, by_column]) = ValueBounds::at_once(&cells, width as usize, rows);
            return if side == rows { by_row } else { by_column };
        }
        let least = Vec::from_iter(ways.chunks(width as usize).map(|row| mean(row, worth).score(side)[0]));
        let best = (0..least.len()).fold(0, |best, it| if least[it] > least[best] + EXACT / 1e3 { it } else { best });
        (0..least.len()).map(|it| f64::from(u8::from(it == best))).collect()
    }
}

fn mean<'a>(ways: &[Way], worth: impl Fn(Link) -> &'a ValueBounds) -> ValueBounds {
    let mut sum = ValueBounds::NOTHING;
    ways.iter().for_each(|way| sum.add(worth(way.links[0]), way.chance));
    sum
}
