//! The decisions in which a policy gives most away.
//!
//! What a policy gives away is the sum, over the decisions that it meets, of what each costs if the rest is played
//! at best. The costs are the solver's; how often each comes up is counted in a sample of duels.

use super::{EXACT, Rates, Seats};
use crate::learn::Players;
use crate::numbering::Numbering;
use crate::search::{Search, ValueBounds};
use crate::seated::Seated;
use crate::state::{Move, Observer, Position};
use retort_engine::dice::Seeded;
use retort_engine::driver::Driver;
use retort_engine::game::Next;
use retort_language::{Result, sort_by};

/// Duels are played until a side has met this many decisions, or this many have been played.
const SAMPLE: usize = 20_000;
/// About so many positions are valued at once.
const BATCH: usize = 1 << 16;

/// Taking one move where another is better.
#[derive(Default)]
pub struct Mistake {
    pub taken: String,
    pub better: String,
    /// How often it is made in a duel, and the score that it costs in a duel.
    pub often: f64,
    pub cost: f64,
    /// The one position in which it costs most in all, and what it costs there each time.
    pub example: String,
    pub example_cost: f64,
}

/// A decision that came up.
struct Met {
    position: Position,
    /// The legal moves, and how often each was taken.
    moves: Vec<(Move, u32)>,
}

impl Seated {
    /// Those of the one side that is at its best, if the rates are exact.
    pub(super) fn mistakes(&self, search: &mut Search, rates: &Rates) -> Result<Vec<Mistake>> {
        let Some(side) = search.walker.optimal.only().filter(|_| rates.is_exact()) else { return Ok(Vec::new()) };
        let (decisions, duels) = sample(self, side, search.driver)?;
        let (mut mistakes, mut heaviest) = (Vec::<Mistake>::new(), Vec::new());
        let mut decisions = decisions.iter().peekable();
        while decisions.peek().is_some() {
            let (mut batch, mut afters) = (Vec::new(), Vec::new());
            while let Some(met) = decisions.next_if(|_| afters.len() < BATCH) {
                let (positions, chances): (Vec<_>, Vec<f64>) = search.lookalikes(&met.position).into_iter().unzip();
                for (chosen, _) in &met.moves {
                    afters.extend(positions.iter().map(|position| position.after(*chosen)));
                }
                batch.push((met, chances));
            }
            let mut worths = search.worths(&afters)?.into_iter();
            for (Met { position, moves }, chances) in batch {
                let score = |_| {
                    let mut mean = ValueBounds::NOTHING;
                    chances.iter().zip(&mut worths).for_each(|(chance, worth)| mean.add(&worth, *chance));
                    mean.score(side)
                };
                let scores: Vec<_> = moves.iter().map(score).collect();
                let best = (0..moves.len())
                    .fold(0, |best, it| if scores[it][0] > scores[best][0] + EXACT { it } else { best });
                for (&(chosen, times), [_, at_most]) in moves.iter().zip(&scores) {
                    let (cost, often) = (scores[best][0] - at_most, f64::from(times) / duels as f64);
                    if times == 0 || cost <= EXACT {
                        continue;
                    }
                    let [taken, better] = [chosen, moves[best].0].map(|chosen| position.name_move(chosen));
                    let place =
                        mistakes.iter().position(|it| it.taken == taken && it.better == better).unwrap_or_else(|| {
                            mistakes.push(Mistake { taken, better, ..Mistake::default() });
                            heaviest.push(0.0);
                            mistakes.len() - 1
                        });
                    let mistake = &mut mistakes[place];
                    (mistake.often, mistake.cost) = (mistake.often + often, mistake.cost + often * cost);
                    if often * cost > heaviest[place] {
                        (heaviest[place], mistake.example_cost) = (often * cost, cost);
                        mistake.example = position.describe();
                    }
                }
            }
        }
        sort_by(&mut mistakes, |one, other| other.cost.total_cmp(&one.cost));
        Ok(mistakes)
    }
}

/// The decisions that a side meets when it follows its script and the others their policies, and how many duels were played.
fn sample(seated: &Seated, side: usize, driver: &Driver) -> Result<(Vec<Met>, u64)> {
    let learnt = seated.learnt(Seats::NONE.with(side), driver)?;
    let mut players = Players::new(seated.outline(), &learnt);
    let (mut decisions, mut table, mut key) = (Vec::<Met>::new(), Numbering::default(), Vec::new());
    let (mut duels, mut met) = (0, 0);
    while met < SAMPLE && duels < SAMPLE as u64 {
        driver.go_on()?;
        let (mut position, mut dice) = (seated.start(duels).clone(), Seeded::new(driver.seed, duels));
        loop {
            if position.next() == Next::Decision(side) {
                position.unseen().as_ref().map_or(&position, |(_, before)| before).pack(i32::MAX, &mut key);
                let number = table.number(&key);
                if number == decisions.len() {
                    let moves = position.moves().into_iter().map(|legal| (legal, 0)).collect();
                    decisions.push(Met { position: position.clone(), moves });
                }
                let chosen = players.decide(&position, side, &mut dice, &mut Observer::Nobody);
                decisions[number].moves.iter_mut().for_each(|(legal, times)| *times += u32::from(*legal == chosen));
                position.apply(chosen);
                met += 1;
            } else if players.advance(&mut position, &mut dice, &mut Observer::Nobody).is_some() {
                break;
            }
        }
        duels += 1;
    }
    decisions.retain(|met| met.moves.len() > 1);
    Ok((decisions, duels))
}
