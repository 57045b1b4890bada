//! Plays duels in which one side follows rules that have not been written as a script, and prices her choices.

use super::fit::{Rows, Sample};
use super::{Choice, Erased, Rules};
use crate::experiment::each_group;
use crate::learn::{Learnt, Players, Seats, score};
use crate::seated::Seated;
use crate::state::{Move, Observer, Position};
use retort_engine::dice::Seeded;
use retort_engine::driver::Driver;
use retort_engine::game::Next;
use retort_engine::peers;
use retort_language::Result;
use std::ops::Range;

/// Duels are played in batches of this size and put together in order, so that threads change nothing.
const BATCH: u64 = 50;
/// Exact values leave out moves that are plainly bad. Such a one is priced this far under the worst that is known.
const UNKNOWN: f32 = 0.02;

/// A match-up in which a learner has the side's seat.
pub struct Playouts<'a> {
    seated: &'a Seated,
    side: usize,
    pub(super) choices: Vec<Choice<'a, Erased>>,
    pub(super) learnt: Learnt,
    driver: &'a Driver,
}

impl<'a> Playouts<'a> {
    pub(crate) fn new(
        seated: &'a Seated,
        side: usize,
        choices: Vec<Choice<'a, Erased>>,
        driver: &'a Driver,
    ) -> Result<Self> {
        let learnt = if choices.is_empty() { Learnt::default() } else { seated.learnt(Seats::NONE, driver)? };
        Ok(Self { seated, side, choices, learnt, driver })
    }

    /// The kind of choice that the side has, and the move that she makes if no line is taken.
    fn choice(&self, at: &Position) -> Option<(usize, Move)> {
        self.choices.iter().enumerate().find_map(|(place, choice)| Some((place, (choice.actions[0].makes)(at)?)))
    }

    /// The move that the rules make at one of the side's decisions, unless they have no list for it.
    pub fn follow(&self, rules: &Rules, at: &Position) -> Option<Move> {
        let (place, otherwise) = self.choice(at)?;
        let Choice { actions, facts, .. } = &self.choices[place];
        let taken = rules.0.get(place)?.iter().find_map(|rule| {
            let chosen = (actions[rule.action].makes)(at)?;
            rule.clauses.iter().all(|(fact, test)| test.holds((facts[*fact].reads)(at, chosen))).then_some(chosen)
        });
        Some(taken.unwrap_or(otherwise))
    }

    fn store(&self, at: &Position, players: &mut Players, samples: &mut [Sample]) {
        let (Some((place, _)), Some(player)) = (self.choice(at), players.of(self.side)) else { return };
        let (Choice { actions, facts, .. }, sample) = (&self.choices[place], &mut samples[place]);
        let mut priced = Vec::<(usize, Move, f32)>::with_capacity(actions.len());
        for (action, chosen) in actions.iter().enumerate().filter_map(|(place, it)| Some((place, (it.makes)(at)?))) {
            let known = priced.iter().find(|(_, other, _)| *other == chosen).map(|(.., price)| *price);
            priced.push((action, chosen, known.unwrap_or_else(|| player.price(at, chosen, self.side) as f32)));
        }
        sample.came_up |= priced.iter().any(|(_, chosen, _)| *chosen != priced[0].1);
        let worst = priced.iter().fold(f32::NAN, |worst, (.., price)| worst.min(*price));
        if worst.is_nan() || priced.iter().all(|(.., price)| *price == worst) {
            return;
        }
        let decision = sample.decisions() as u32;
        for (action, chosen, price) in priced {
            let rows = &mut sample.actions[action].1;
            rows.decisions.push(decision);
            rows.prices.push(if price.is_nan() { worst - UNKNOWN } else { price });
            rows.facts.extend(facts.iter().map(|fact| (fact.reads)(at, chosen).clamp(-9_999, 9_999) as i16));
        }
    }

    /// Her score in one duel. Her decisions are stored if there are samples; and if not, the luck is taken off.
    fn play(&self, rules: Option<&Rules>, duel: u64, players: &mut Players, samples: &mut [Sample]) -> f64 {
        let (mut at, nobody) = (self.seated.start(duel).clone(), &mut Observer::Nobody);
        let (mut dice, mut luck) = (Seeded::new(self.driver.seed, duel), vec![0.0; at.outline().sides.len()]);
        players.start_duel(&dice);
        loop {
            let mut planned = None;
            match at.next() {
                Next::End(outcome) => {
                    let own = Some(luck[self.side]).filter(|luck: &f64| !luck.is_nan());
                    return score(outcome, self.side, luck.len()) - own.unwrap_or(0.0);
                }
                Next::Roll if samples.is_empty() => {
                    players.roll_for_luck(&mut at, &mut luck, &mut dice, nobody);
                    continue;
                }
                Next::Decision(side) if side == self.side => {
                    if !samples.is_empty() {
                        self.store(&at, players, samples);
                    }
                    planned = rules.and_then(|rules| self.follow(rules, &at));
                }
                Next::Roll | Next::Decision(_) => {}
            }
            match planned {
                Some(chosen) => _ = at.apply(chosen),
                None => _ = players.advance(&mut at, &mut dice, nobody),
            }
        }
    }

    /// Each batch's total score, and its decisions if they are kept.
    fn batches(&self, rules: Option<&Rules>, duels: Range<u64>, keeps: bool) -> Result<Vec<(f64, Vec<Sample>)>> {
        let batch = |first: u64| {
            self.driver.go_on()?;
            let duels = first..duels.end.min(first + BATCH);
            let empty = |choice: &Choice<Erased>| Sample {
                duels: duels.end - first,
                is_ordered: choice.facts.iter().map(|fact| fact.is_ordered).collect(),
                actions: choice.actions.iter().map(|it| (!it.phrase.text.is_empty(), Rows::default())).collect(),
                came_up: false,
            };
            let mut samples = Vec::from_iter(self.choices.iter().filter(|_| keeps).map(empty));
            let mut players = Players::new(self.seated.outline(), &self.learnt);
            Ok((duels.map(|duel| self.play(rules, duel, &mut players, &mut samples)).sum(), samples))
        };
        each_group(Vec::from_iter(duels.clone().step_by(BATCH as usize)), batch)
    }

    /// Her decisions, for each kind of choice. With no rules, she plays her best.
    pub(super) fn record(&self, rules: Option<&Rules>, duels: Range<u64>) -> Result<Vec<Sample>> {
        Ok(Sample::joined(&Vec::from_iter(self.batches(rules, duels, true)?.into_iter().map(|(_, samples)| samples))))
    }

    /// Her mean score, with the luck taken off.
    pub(super) fn score(&self, rules: &Rules, duels: Range<u64>) -> Result<f64> {
        let scores = peers::split(0..(duels.end - duels.start).div_ceil(BATCH), &|batches| {
            let part = duels.start + batches.start * BATCH..duels.end.min(duels.start + batches.end * BATCH);
            Vec::from_iter(self.batches(Some(rules), part, false).into_iter().flatten().map(|(score, _)| score))
        });
        self.driver.go_on().map(|()| scores.iter().sum::<f64>() / (duels.end - duels.start) as f64)
    }
}
