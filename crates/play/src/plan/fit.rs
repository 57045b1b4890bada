//! Fits priority lists to priced decisions, a line at a time.

use super::{Rule, Rules, Test};
use retort_language::{sort_by, sort_by_key};
use std::ops::Range;

/// What a line must gain in a duel to be worth its place, with no clause, one, two or three.
const COSTS: [f64; 4] = [0.0008, 0.0014, 0.0022, 0.0042];
/// A fact has at most so many thresholds.
const LEVELS: usize = 64;
/// A line's first clause is tried with its losses counted in full, and at this part, since a second may avoid them.
const LOSS_DISCOUNT: f32 = 0.25;

/// The stored decisions of one kind of choice.
#[derive(Clone)]
pub(super) struct Sample {
    pub duels: u64,
    /// By fact, whether it has thresholds.
    pub is_ordered: Vec<bool>,
    /// By action, whether a line can name it, and where it was legal. The first was legal everywhere.
    pub actions: Vec<(bool, Rows)>,
    /// The choice came up, even if all its actions were priced alike.
    pub came_up: bool,
}

#[derive(Clone, Default)]
pub(super) struct Rows {
    pub decisions: Vec<u32>,
    pub prices: Vec<f32>,
    /// By row and then fact.
    pub facts: Vec<i16>,
}

/// A line, where in its list it goes, and what it gains there in a duel, less its cost.
#[derive(Clone, Default)]
struct Candidate {
    rule: Rule,
    place: usize,
    worth: f64,
}

/// The search for one action's best line.
struct LineSearch<'a> {
    sample: &'a Sample,
    /// By fact, its least value and its greatest.
    spans: &'a [Range<i32>],
    action: usize,
    places: usize,
    /// Each row's facts, the place of the line that is taken there now, and what the action would gain on that.
    rows: Vec<(&'a [i16], usize, f32)>,
}

pub(super) fn cost(rule: &Rule) -> f64 {
    COSTS[rule.clauses.len()]
}

fn passes(clauses: &[(usize, Test)], facts: &[i16]) -> bool {
    clauses.iter().all(|(fact, test)| test.holds(facts[*fact].into()))
}

impl Sample {
    pub fn size(&self) -> usize {
        self.actions.iter().map(|(_, rows)| rows.facts.len() + rows.prices.len()).sum()
    }

    pub fn decisions(&self) -> usize {
        self.actions[0].1.prices.len()
    }

    /// Several batches of the same choices as one.
    pub fn joined(batches: &[Vec<Self>]) -> Vec<Self> {
        let mut all = batches[0].clone();
        for (place, sample) in all.iter_mut().enumerate() {
            for more in batches[1..].iter().map(|batch| &batch[place]) {
                let before = sample.decisions() as u32;
                (sample.duels, sample.came_up) = (sample.duels + more.duels, sample.came_up || more.came_up);
                for ((_, rows), (_, more)) in sample.actions.iter_mut().zip(&more.actions) {
                    rows.decisions.extend(more.decisions.iter().map(|decision| before + decision));
                    rows.prices.extend(&more.prices);
                    rows.facts.extend(&more.facts);
                }
            }
        }
        all
    }

    /// Each decision at which an action was legal, with its price and its facts.
    fn rows(&self, action: usize) -> impl Iterator<Item = (usize, f32, &[i16])> {
        let (Rows { decisions, prices, facts }, width) = (&self.actions[action].1, self.is_ordered.len());
        (0..prices.len()).map(move |row| (decisions[row] as usize, prices[row], &facts[row * width..][..width]))
    }

    /// What a list does at each decision: the place of the line that is taken, and its price.
    fn taken(&self, list: &[Rule]) -> Vec<(u8, f32)> {
        let mut taken = Vec::from_iter(self.actions[0].1.prices.iter().map(|price| (list.len() as u8, *price)));
        for (place, rule) in list.iter().enumerate().rev() {
            for (decision, price, _) in self.rows(rule.action).filter(|(.., facts)| passes(&rule.clauses, facts)) {
                taken[decision] = (place as u8, price);
            }
        }
        taken
    }

    /// What one line of a list gains in a duel.
    pub fn gain(&self, list: &[Rule], place: usize) -> f64 {
        let without = [&list[..place], &list[place + 1..]].concat();
        let pairs = self.taken(list).into_iter().zip(self.taken(&without));
        pairs.map(|(with, without)| f64::from(with.1 - without.1)).sum::<f64>() / self.duels as f64
    }

    /// Takes from one line of a list the clause that it would miss least.
    pub fn simplify(&self, list: &mut [Rule], place: usize) {
        let whole = list[place].clone();
        let without = |clause: usize| {
            list[place] = whole.clone();
            list[place].clauses.remove(clause);
            (self.gain(list, place), list[place].clone())
        };
        let best = (0..whole.clauses.len()).map(without).max_by(|one, other| one.0.total_cmp(&other.0));
        list[place] = best.map_or(whole, |(_, rule)| rule);
    }

    fn spans(&self) -> Vec<Range<i32>> {
        let mut ends = vec![(i16::MAX, i16::MIN); self.is_ordered.len()];
        for (.., facts) in (0..self.actions.len()).flat_map(|action| self.rows(action)) {
            ends.iter_mut().zip(facts).for_each(|(ends, value)| *ends = (ends.0.min(*value), ends.1.max(*value)));
        }
        ends.into_iter().map(|(least, most)| least.into()..most.into()).collect()
    }

    /// The best line to add to a list, if any is worth more than `to_beat`.
    fn best_line(&self, spans: &[Range<i32>], list: &[Rule], to_beat: f64) -> Option<Candidate> {
        let (taken, mut best) = (self.taken(list), None::<Candidate>);
        let most_gain = |action: usize| {
            let gains = self.rows(action).map(|(decision, price, _)| (price - taken[decision].1).max(0.0));
            (f64::from(gains.sum::<f32>()) / self.duels as f64 - COSTS[0], action)
        };
        let mut actions = Vec::from_iter((0..self.actions.len()).filter(|it| self.actions[*it].0).map(most_gain));
        sort_by(&mut actions, |a, b| b.0.total_cmp(&a.0));
        for (most_gain, action) in actions {
            let to_beat = best.as_ref().map_or(to_beat, |best| best.worth);
            if most_gain <= to_beat {
                break;
            }
            let row = |(decision, price, facts): (usize, f32, _)| {
                (facts, usize::from(taken[decision].0), price - taken[decision].1)
            };
            let rows = self.rows(action).map(row).filter(|(.., gain)| *gain != 0.0).collect();
            let grown = LineSearch { sample: self, spans, action, places: list.len() + 1, rows }.grow();
            best = if grown.worth > to_beat { Some(grown) } else { best };
        }
        best
    }
}

impl LineSearch<'_> {
    fn grow(&self) -> Candidate {
        let better = |one: Candidate, other: Candidate| if other.worth > one.worth { other } else { one };
        let (plain, discounted) = (self.extended(&[], 1.0), self.extended(&[], LOSS_DISCOUNT).rule.clauses);
        let starts = [&plain.rule.clauses, &discounted];
        let mut best = plain.clone();
        for start in starts.into_iter().take(if discounted == plain.rule.clauses { 1 } else { 2 }) {
            let mut grown = self.extended(start, 1.0);
            // The oldest clause is chosen again to suit the others, and then a third is tried.
            for kept in [1, 0, 1] {
                let clauses = grown.rule.clauses.get(kept..).filter(|it| (1..COSTS.len() - 1).contains(&it.len()));
                grown = clauses.map(|it| self.extended(it, 1.0)).into_iter().fold(grown, better);
            }
            best = better(best, grown);
        }
        sort_by_key(&mut best.rule.clauses, |(fact, _)| *fact);
        best
    }

    /// The best line with these clauses and at most one more, where losses count for this part of their size.
    fn extended(&self, clauses: &[(usize, Test)], losses: f32) -> Candidate {
        let step = |span: &Range<i32>| (span.len() / LEVELS + 1).next_power_of_two().ilog2();
        let scales = Vec::from_iter(self.spans.iter().map(|span| (span.start, step(span))));
        // By place, fact and level: the gain, and whether any row is there.
        let mut cells = vec![vec![[(0.0_f32, false); LEVELS]; scales.len()]; self.places];
        let mut wholes = vec![0.0_f32; self.places];
        for (facts, place, gain) in self.rows.iter().filter(|(facts, ..)| passes(clauses, facts)) {
            let gain = if *gain < 0.0 { gain * losses } else { *gain };
            wholes[*place] += gain;
            for ((cells, value), (least, shift)) in cells[*place].iter_mut().zip(*facts).zip(&scales) {
                let cell = &mut cells[((i32::from(*value) - least) >> shift) as usize % LEVELS];
                *cell = (cell.0 + gain, true);
            }
        }
        let (mut best, mut whole) = ((f64::MIN, 0, None), 0.0);
        let mut sums = vec![[(0.0_f32, false); LEVELS]; scales.len()];
        // A line takes what reaches its place: the decisions of the lines from there on.
        for place in (0..self.places).rev() {
            whole += wholes[place];
            let mut offer = |gain: f32, clause: Option<(usize, Test)>| {
                let cost = COSTS[clauses.len() + usize::from(clause.is_some())];
                let worth = f64::from(gain) / self.sample.duels as f64 - cost;
                // The margin keeps rounding from choosing between lines that do the same.
                best = if worth > best.0 + 1e-6 { (worth, place, clause) } else { best };
            };
            offer(whole, None);
            for (fact, (sums, &(least, shift))) in sums.iter_mut().zip(&scales).enumerate() {
                sums.iter_mut().zip(cells[place][fact]).for_each(|(sum, it)| *sum = (sum.0 + it.0, sum.1 || it.1));
                let mut below = None;
                for (level, (gain, _)) in (0..).zip(*sums).filter(|(_, (_, is_there))| *is_there) {
                    let value = least + (level << shift);
                    match below {
                        Some((top, lower)) if self.sample.is_ordered[fact] => {
                            offer(lower, Some((fact, Test::AtMost(top))));
                            offer(whole - lower, Some((fact, Test::AtLeast(value))));
                        }
                        _ if !self.sample.is_ordered[fact] && shift == 0 && value >= 0 => {
                            offer(gain + 1e-5 * self.sample.duels as f32, Some((fact, Test::Is(value))));
                            offer(whole - gain, Some((fact, Test::IsNot(value))));
                        }
                        _ => {}
                    }
                    below = Some((value + (1 << shift) - 1, below.map_or(0.0, |(_, lower)| lower) + gain));
                }
            }
        }
        let (worth, place, clause) = best;
        let clauses = clauses.iter().copied().chain(clause).collect();
        Candidate { rule: Rule { action: self.action, clauses }, place, worth }
    }
}

/// Takes each line out in turn and puts the best in its stead, and then adds lines while any is worth its place.
pub(super) fn fit(samples: &[Sample], from: Option<Rules>, most_lines: usize) -> Rules {
    let Rules(mut lists) = from.unwrap_or_else(|| Rules(vec![Vec::new(); samples.len()]));
    let spans = Vec::from_iter(samples.iter().map(Sample::spans));
    // By choice, the best line to add to its list as that stands, once it has been sought.
    let mut additions: Vec<Option<Option<Candidate>>> = vec![None; samples.len()];
    let best_addition = |lists: &[Vec<Rule>], additions: &mut [Option<Option<Candidate>>], but: Option<usize>| {
        let found = additions.iter_mut().enumerate().filter(|(it, _)| Some(*it) != but).filter_map(|(it, known)| {
            Some((it, known.get_or_insert_with(|| samples[it].best_line(&spans[it], &lists[it], 0.0)).clone()?))
        });
        found.max_by(|(_, one), (_, other)| one.worth.total_cmp(&other.worth))
    };
    let old = lists.iter().enumerate().flat_map(|(choice, list)| list.iter().map(move |it| (choice, it.clone())));
    for (choice, rule) in Vec::from_iter(old) {
        let Some(place) = lists[choice].iter().position(|it| *it == rule) else { continue };
        let worth = samples[choice].gain(&lists[choice], place) - cost(&rule);
        let is_full = lists.iter().flatten().count() >= most_lines;
        lists[choice].remove(place);
        let again = samples[choice].best_line(&spans[choice], &lists[choice], worth.max(0.0) + 1e-4);
        let elsewhere = is_full.then(|| best_addition(&lists, &mut additions, Some(choice))).flatten();
        let kept = (worth > 0.0).then_some(Candidate { rule: rule.clone(), place, worth });
        let options = again.or(kept).map(|it| (choice, it)).into_iter().chain(elsewhere);
        let best = options.max_by(|(_, one), (_, other)| one.worth.total_cmp(&other.worth));
        if best.as_ref().is_none_or(|(to, it)| (*to, &it.rule, it.place) != (choice, &rule, place)) {
            additions[choice] = None;
            best.iter().for_each(|(to, _)| additions[*to] = None);
        }
        best.into_iter().for_each(|(to, it)| lists[to].insert(it.place, it.rule));
    }
    while lists.iter().flatten().count() < most_lines {
        let Some((to, Candidate { rule, place, .. })) = best_addition(&lists, &mut additions, None) else { break };
        lists[to].insert(place, rule);
        additions[to] = None;
    }
    Rules(lists)
}

/// The rules with the best line of an action that has not been proposed yet. `samples` remember which have.
pub(super) fn with_one_more(samples: &mut [Sample], Rules(lists): &Rules) -> Option<Rules> {
    let found = samples.iter().zip(lists).map(|(sample, list)| sample.best_line(&sample.spans(), list, 0.0));
    let found = found.enumerate().filter_map(|(choice, it)| Some((choice, it?)));
    let (choice, Candidate { rule, place, .. }) =
        found.max_by(|(_, one), (_, other)| one.worth.total_cmp(&other.worth))?;
    let mut lists = lists.clone();
    samples[choice].actions[rule.action].0 = false;
    lists[choice].insert(place, rule);
    Some(Rules(lists))
}
