//! Every legal move in one position, ranked by its chance of winning.

use super::{Limits, Seats};
use crate::learn::{Learnt, Players, score};
use crate::replay::Duel;
use crate::search::ValueBounds;
use crate::seated::Seated;
use crate::state::{Observer, Position};
use retort_engine::dice::Seeded;
use retort_engine::driver::Driver;
use retort_engine::game::{Next, Outcome};
use retort_engine::peers;
use retort_engine::stats::{Endings, Estimate, Paired, figure, z_for_all};
use retort_language::keys::Keys;
use retort_language::{Error, Result, limits, sort_by, sort_by_key};

/// Unless a count is given, each move is played out at most this many times, and all within about so much work.
const PLAYOUTS: u64 = 10_000;
const WORK: u64 = 500_000_000;

/// Where a position comes from.
#[derive(Clone, Copy)]
pub enum Source<'a> {
    Typed(Keys<'a>),
    /// This decision of a duel, counting from 1. Without one, it is the first after the last of the given dice; and
    /// for a duel of a run, the decisions are only listed.
    Replay(&'a Duel, Option<usize>),
}

pub enum Advice {
    /// A duel's decisions: whose each was, and the move that was chosen.
    Listed(Vec<(usize, String)>),
    Ranked(Ranking),
    /// No one move is best, for the sides choose in secret and at once.
    Mixed(Mixture),
}

pub struct Mixture {
    pub side: usize,
    pub position: String,
    /// Each move, with the chance that it should be given, and its score against the rival's mix. The likeliest is first.
    pub moves: Vec<(String, f64, f64)>,
    pub is_exact: bool,
}

pub struct Ranking {
    pub side: usize,
    /// In the players' words.
    pub position: String,
    /// The best first.
    pub moves: Vec<Ranked>,
    /// How often each move was played out, unless the figures are exact.
    pub playouts: Option<u64>,
}

/// How a move does.
pub struct Ranked {
    pub name: String,
    pub wins: Estimate,
    /// With ties and unfinished duels as a half, unless the side is alone.
    pub score: f64,
    /// Its chance of winning less the best move's.
    pub behind: Estimate,
}

impl Seated {
    /// `playouts` is for each move, if the solver cannot settle them within `limits`.
    pub fn advise(&self, source: Source, playouts: Option<u64>, limits: Limits, driver: &Driver) -> Result<Advice> {
        let outline = self.outline();
        let position = match source {
            Source::Typed(keys) => self.start(0).typed_position(keys)?,
            Source::Replay(duel, number) => {
                let (_, mut met) = self.play_through(driver, duel)?;
                if met.is_empty() && matches!(duel, Duel::Dice(_)) {
                    return Err(Error::bad_input("these dice run out before anyone has a decision to make"));
                }
                let after_dice = met.iter().position(|decision| decision.is_past_dice).map(|place| place + 1);
                let Some(number) = number.or(after_dice) else {
                    let listed = met.iter().map(|it| (it.side, it.position.name_move(it.chosen)));
                    return Ok(Advice::Listed(listed.collect()));
                };
                if !(1..=met.len()).contains(&number) {
                    let message = format!("there is no move {number}: this {} has {}", outline.contest, met.len());
                    return Err(Error::bad_input(message).help("with --index and no --move, they are listed"));
                }
                met.swap_remove(number - 1).position
            }
        };
        let Next::Decision(side) = position.next() else {
            return Err(Error::bad_input("nobody has a decision to make in this position"));
        };
        let (moves, here) = (position.moves(), std::slice::from_ref(&position));
        let names: Vec<String> = moves.iter().map(|chosen| position.name_move(*chosen)).collect();
        // In a duel that it played itself, a learner advises on the very values that it went by.
        let seated_ones = match source {
            Source::Typed(_) => self.learnt_from(here, Seats::NONE, driver)?,
            Source::Replay(..) => self.learnt(Seats::NONE, driver)?,
        };
        let with_an_adviser = || match Players::new(outline, &seated_ones).of(side) {
            Some(_) => Ok(seated_ones.clone()),
            None => self.learnt_from(here, Seats::NONE.with(side), driver),
        };
        if position.secret().is_some() {
            return Ok(Advice::Mixed(mixture(&position, side, names, &with_an_adviser()?)));
        }
        let afters: Vec<Position> = moves.iter().map(|chosen| position.after(*chosen)).collect();
        let (moves, playouts) = if let Some(worths) = self.settle(side, &afters, &seated_ones, limits, driver)? {
            (solved(side, &names, &worths), None)
        } else {
            let learnt = with_an_adviser()?;
            let each =
                playouts.unwrap_or((WORK / learnt.duel_work / moves.len() as u64 / 100 * 100).clamp(100, PLAYOUTS));
            (played_out(&position, side, &learnt, each, driver)?, Some(each))
        };
        Ok(Advice::Ranked(Ranking { side, position: position.describe(), moves, playouts }))
    }
}

fn mixture(at: &Position, side: usize, names: Vec<String>, learnt: &Learnt) -> Mixture {
    let mut players = Players::new(at.outline(), learnt);
    let player = players.of(side).expect("a learner was given this seat");
    let chances = player.mix(at).unwrap_or_default();
    let priced = names.into_iter().zip(chances).zip(player.prices(at, side));
    let mut moves = Vec::from_iter(priced.map(|((name, chance), (_, price))| (name, chance, *price)));
    sort_by(&mut moves, |one, other| other.1.total_cmp(&one.1).then(other.2.total_cmp(&one.2)));
    Mixture { side, position: at.describe(), moves, is_exact: learnt.is_exact() }
}

fn solved(side: usize, names: &[String], worths: &[ValueBounds]) -> Vec<Ranked> {
    let rank = |(name, worth): (&String, &ValueBounds)| {
        let wins = Estimate::exact(worth.wins(side)[0]);
        Ranked { name: name.clone(), wins, score: worth.score(side)[0], behind: wins }
    };
    let mut ranked: Vec<Ranked> = names.iter().zip(worths).map(rank).collect();
    sort_by(&mut ranked, |one, other| other.score.total_cmp(&one.score));
    let best = ranked[0].wins.value;
    ranked.iter_mut().for_each(|it| it.behind = Estimate::exact(it.wins.value - best));
    ranked
}

/// Plays each move out on the same dice, with the luck taken off. The learner's own move comes first, unless another
/// is surely better.
fn played_out(at: &Position, side: usize, learnt: &Learnt, each: u64, driver: &Driver) -> Result<Vec<Ranked>> {
    let (outline, legal) = (at.outline(), at.moves());
    let (mut players, mut dice) = (Players::new(outline, learnt), Seeded::new(driver.seed, 0));
    let own = players.deciding(at, side).map(|player| player.choose(at, side, &mut dice));
    let (own, moves) = (legal.iter().position(|it| Some(*it) == own), legal.len());
    if each.saturating_mul(moves as u64) > limits::PLAYOUTS {
        let limit = figure::count(limits::PLAYOUTS);
        return Err(Error::bad_input(format!("{each} playouts of each of {moves} moves is past the limit of {limit}")));
    }
    // The position may have come from the run's own dice.
    let seed = driver.fresh(2).seed;
    driver.progress.expect(each);
    let (sides, none) = (outline.sides.len(), || vec![Endings { error: learnt.error, ..Endings::default() }; moves]);
    let play = |by_move: &mut Vec<Endings>, duels: std::ops::Range<u64>| {
        let mut players = Players::new(outline, learnt);
        for duel in duels.take_while(|_| !driver.is_stopped()) {
            for (chosen, Endings { outcomes, lucks, .. }) in legal.iter().zip(&mut *by_move) {
                let dice = &mut Seeded::new(seed, duel);
                let (outcome, luck) = players.finish_for_luck(&mut at.after(*chosen), dice, &mut Observer::Nobody);
                outcomes.push(outcome);
                lucks.extend(luck);
            }
        }
    };
    let parts = peers::split(0..each, &|duels| driver.in_blocks(duels, none, play));
    driver.go_on()?;
    let pair = |base: usize, variant: usize| {
        let mut paired = Paired::new(sides);
        parts.iter().for_each(|part| paired.add_all(&part[base], 0, &part[variant]));
        paired
    };
    let mean = |place: usize| {
        let drawn = parts
            .iter()
            .flat_map(|part| &part[place].outcomes)
            .filter(|it| matches!(it, Outcome::Tie | Outcome::Unfinished));
        pair(place, place).base(side).value + score(Outcome::Tie, side, sides) * drawn.count() as f64 / each as f64
    };
    let mut scores: Vec<(usize, f64)> = (0..moves).map(|place| (place, mean(place))).collect();
    sort_by(&mut scores, |(_, one), (_, other)| other.total_cmp(one));
    let z = z_for_all((moves * (moves - 1) / 2).max(1));
    let own = own.filter(|own| pair(scores[0].0, *own).difference(side, z).high >= 0.0);
    sort_by_key(&mut scores, |(place, _)| Some(*place) != own);
    let rank = |&(place, score): &(usize, f64)| {
        let paired = pair(scores[0].0, place);
        let behind = if place == scores[0].0 { Estimate::exact(0.0) } else { paired.difference(side, z) };
        Ranked { name: at.name_move(legal[place]), wins: paired.variant(side), score, behind }
    };
    Ok(scores.iter().map(rank).collect())
}
