//! `skilled` and `expert`: a mix of scripts that no reply gains much against, a tie counting as half a win.
//!
//! Every state is valued once, as if the sides had the usual start and chose action by action. At scripting time it
//! plays an equilibrium of all scripts against all scripts, with those values at the end of them. It is all worked out
//! when first needed, from the rules and what both sides can see.
//!
//! It stands in for the general learner, which would look through every pair of scripts at each decision and cannot
//! play on lanes.

use super::keys::{Action, Rules};
use super::policy::{Mix, scripts_of};
use super::position::{Effect, Position};
use super::team::Team;
use num_integer::Integer;
use retort_engine::dice::Enumerated;
use retort_engine::matrix_game;
use std::array::from_fn;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::OnceLock;

/// A longer argument is played as one of this size in the same proportions.
const MAX_DISPOSITION: i32 = 20;
/// A side that has lost this much is taken to have room for all that one script can restore.
const AMPLE_ROOM: i32 = 4;
/// If the order of speakers takes longer to come round, it is averaged over.
const MAX_TURNS: usize = 6;
/// The pairs of what maneuvers can leave.
const CARRIES: usize = 16;
const MAX_SWEEPS: usize = 30;
const SETTLED: f32 = 0.002;

/// The rules: what a pair of actions does, given their speakers and what is carried.
pub(crate) type Clash<'a> = &'a dyn Fn([Action; 2], [usize; 2], [u8; 2], &mut Enumerated) -> Effect;

pub(crate) struct Expert {
    /// By side: the actions that it may script, and the disposition that it usually starts with.
    actions: [Vec<Action>; 2],
    usual_start: [i32; 2],
    /// The pairs of speakers, in the order in which they come round; or none, if that is averaged over.
    turns: Vec<[usize; 2]>,
    /// By moment, then pair of actions. It is empty for a carry that cannot come about.
    effects: Vec<Vec<Vec<(Effect, f32)>>>,
    /// The actions in a script.
    length: usize,
    /// The highest that each side can start.
    most: [i32; 2],
    /// The first side's score, by state.
    values: Vec<f32>,
    /// By starting dispositions.
    tables: Vec<OnceLock<Table>>,
}

#[derive(Clone, Copy)]
struct State {
    disposition: [i32; 2],
    /// The turn, then the carry.
    moment: usize,
}

/// What has been worked out for one pair of starting dispositions, by state.
struct Table {
    start: [i32; 2],
    /// By length less 1: what each script of that length gives against each.
    payoffs: Vec<Vec<OnceLock<Box<[f32]>>>>,
    mixes: Vec<OnceLock<Box<[Mix; 2]>>>,
}

fn carry_number(carry: [u8; 2]) -> usize {
    usize::from(4 * carry[0] + carry[1])
}

impl Expert {
    pub fn new(rules: &Rules, teams: &[Team; 2], clash: Clash) -> Self {
        let sizes = teams.each_ref().map(|team| team.members.len());
        let cycle = sizes[0].lcm(&sizes[1]);
        let order: Vec<[usize; 2]> = (0..cycle.min(4 * MAX_TURNS)).map(|turn| sizes.map(|size| turn % size)).collect();
        let groups: Vec<_> = order.chunks(if cycle <= MAX_TURNS { 1 } else { order.len() }).collect();
        let mut effects = vec![Vec::new(); groups.len() * CARRIES];
        let (mut seen, mut waiting) = (BTreeSet::from([[0, 0]]), vec![[0, 0]]);
        while let Some(carry) = waiting.pop() {
            for (turn, speakers) in groups.iter().enumerate() {
                let of_pair =
                    |pair: usize| spread(clash, [Action::ALL[pair / 4], Action::ALL[pair % 4]], speakers, carry);
                let all: Vec<_> = (0..16).map(of_pair).collect();
                waiting
                    .extend(all.iter().flatten().map(|(effect, _)| effect.carry).filter(|carry| seen.insert(*carry)));
                effects[turn * CARRIES + carry_number(carry)] = all;
            }
        }
        let (die, hits) = (rules.die.0, rules.die.0 + 1 - rules.success.0);
        let most = teams.each_ref().map(|team| (team.will + team.opening_pool).min(MAX_DISPOSITION));
        let mut model = Self {
            actions: teams.each_ref().map(|team| team.actions.clone()),
            usual_start: teams.each_ref().map(|team| team.will + (team.opening_pool * hits + die / 2) / die),
            turns: if cycle <= MAX_TURNS { order } else { Vec::new() },
            values: vec![0.5; (most[0] * most[1]) as usize * effects.len()],
            tables: (0..most[0] * most[1]).map(|_| OnceLock::new()).collect(),
            length: rules.script_length.0 as usize,
            effects,
            most,
        };
        model.value_states();
        model
    }

    /// A state's place among those whose dispositions are no higher than `most`.
    fn place(&self, most: [i32; 2], State { disposition, moment }: State) -> usize {
        ((disposition[0] - 1) * most[1] + disposition[1] - 1) as usize * self.effects.len() + moment
    }

    /// Value iteration: each state is solved as a matrix game of one action a side, until the values stop moving.
    fn value_states(&mut self) {
        let (usual, [mine, theirs]) = (self.usual_start, &self.actions);
        let pairs = Vec::from_iter(mine.iter().flat_map(|it| theirs.iter().map(|to| 4 * *it as usize + *to as usize)));
        let moments = Vec::from_iter((0..self.effects.len()).filter(|moment| !self.effects[*moment].is_empty()));
        let (most, mut payoffs) = (self.most, Vec::new());
        for _ in 0..MAX_SWEEPS {
            let mut moved = 0_f32;
            for disposition in (1..=most[0]).flat_map(|first| (1..=most[1]).map(move |second| [first, second])) {
                let start = from_fn(|side| usual[side].clamp(disposition[side], most[side]));
                for state in moments.iter().map(|moment| State { disposition, moment: *moment }) {
                    let all = self.one_action(start, state);
                    payoffs.clear();
                    payoffs.extend(pairs.iter().map(|pair| f64::from(all[*pair])));
                    let value = matrix_game::solve(mine.len(), theirs.len(), &payoffs).value as f32;
                    let place = self.place(most, state);
                    moved = moved.max((value - std::mem::replace(&mut self.values[place], value)).abs());
                }
            }
            if moved < SETTLED {
                break;
            }
        }
    }

    /// Everywhere that a pair of actions can lead, with its chance: a state, or the first side's final score.
    fn ways(&self, start: [i32; 2], state: State, pair: usize) -> impl Iterator<Item = (Result<State, f32>, f32)> {
        let turn = (state.moment / CARRIES + 1) % self.turns.len().max(1);
        self.effects[state.moment][pair].iter().map(move |(effect, chance)| {
            let after = match from_fn(|side| (state.disposition[side] + effect.change[side]).min(start[side])) {
                [..=0, ..=0] => Err(0.5),
                [..=0, _] => Err(0.0),
                [_, ..=0] => Err(1.0),
                disposition => Ok(State { disposition, moment: turn * CARRIES + carry_number(effect.carry) }),
            };
            (after, *chance)
        })
    }

    fn one_action(&self, start: [i32; 2], state: State) -> [f32; 16] {
        let value =
            |after: Result<State, f32>| after.map_or_else(|end| end, |it| self.values[self.place(self.most, it)]);
        from_fn(|pair| self.ways(start, state, pair).map(|(after, chance)| chance * value(after)).sum())
    }

    /// By the pair of first actions, then the pair of second ones, and so on.
    fn payoffs(&self, table: &Table, state: State, length: usize) -> Box<[f32]> {
        if length == 1 {
            return self.one_action(table.start, state).into();
        }
        let tails = 16_usize.pow(length as u32 - 1);
        let mut payoffs = vec![0.0; 16 * tails];
        for (pair, payoffs) in payoffs.chunks_mut(tails).enumerate() {
            let mut ended = 0.0;
            for (after, chance) in self.ways(table.start, state, pair) {
                match after {
                    Err(score) => ended += chance * score,
                    Ok(next) => {
                        let table = self.table(table.start, next);
                        let known = &table.payoffs[length - 2][self.place(table.start, next)];
                        let rest = known.get_or_init(|| self.payoffs(table, next, length - 1));
                        payoffs.iter_mut().zip(rest).for_each(|(payoff, rest)| *payoff += chance * rest);
                    }
                }
            }
            payoffs.iter_mut().for_each(|payoff| *payoff += ended);
        }
        payoffs.into()
    }

    fn state(&self, position: &Position) -> State {
        let larger = position.disposition[0].max(position.disposition[1]).max(MAX_DISPOSITION);
        let disposition = position.disposition.map(|left| Integer::div_ceil(&(left * MAX_DISPOSITION), &larger));
        let turn = self.turns.iter().position(|speakers| *speakers == position.speakers).unwrap_or(0);
        State { disposition, moment: turn * CARRIES + carry_number(position.carry) }
    }

    /// The first side's.
    pub fn score(&self, position: &Position) -> f64 {
        let disposition = if position.start == [0; 2] { self.usual_start } else { position.disposition };
        self.values[self.place(self.most, self.state(&Position { disposition, ..*position }))].into()
    }

    /// It is given the position for the dispositions and maneuvers, and never reads the plans.
    pub fn mix(&self, position: &Position, side: usize) -> &Mix {
        let state = self.state(position);
        let table = self.table(position.start, state);
        &table.mixes[self.place(table.start, state)].get_or_init(|| self.equilibrium(table, state).into())[side]
    }

    /// The table that holds a state, for sides that started so.
    fn table(&self, start: [i32; 2], State { disposition, .. }: State) -> &Table {
        let has_room = |side: usize| start[side] - disposition[side] >= AMPLE_ROOM;
        let start = from_fn(|side| if has_room(side) { self.most[side] } else { start[side].min(self.most[side]) });
        self.tables[((start[0] - 1) * self.most[1] + start[1] - 1) as usize].get_or_init(|| {
            let states = (start[0] * start[1]) as usize * self.effects.len();
            let payoffs = vec![vec![OnceLock::new(); states]; self.length - 1];
            Table { start, payoffs, mixes: vec![OnceLock::new(); states] }
        })
    }

    fn equilibrium(&self, table: &Table, state: State) -> [Mix; 2] {
        let length = self.length as i32;
        let by_pairs = self.payoffs(table, state, self.length);
        let scripts = self.actions.each_ref().map(|actions| scripts_of(actions, length).collect::<Vec<_>>());
        // A script's digits in base 4, read in base 16, leave room for the other's between them.
        let spaced =
            |script: &u16| (0..length).map(|place| usize::from(script >> (2 * place) & 3) << (4 * place)).sum();
        let [rows, columns]: [Vec<usize>; 2] = scripts.each_ref().map(|scripts| scripts.iter().map(spaced).collect());
        let mut payoffs = Vec::with_capacity(rows.len() * columns.len());
        for row in &rows {
            payoffs.extend(columns.iter().map(|column| f64::from(by_pairs[4 * row + column])));
        }
        let found = matrix_game::solve(rows.len(), columns.len(), &payoffs);
        from_fn(|side| {
            let weights = scripts[side].iter().zip(&found.mixes[side]).filter(|(_, chance)| **chance > 0.0);
            Mix::new(weights.map(|(script, chance)| (*script, (chance * 1e4).round())))
        })
    }
}

/// Everything that a pair of actions can do, with its chance, averaged over these speakers.
fn spread(clash: Clash, actions: [Action; 2], speakers: &[[usize; 2]], carry: [u8; 2]) -> Vec<(Effect, f32)> {
    let (mut chances, mut dice) = (BTreeMap::new(), Enumerated::default());
    for pair in speakers {
        loop {
            let effect = clash(actions, *pair, carry, &mut dice);
            let change = effect.change.map(|change| change.clamp(-MAX_DISPOSITION, MAX_DISPOSITION));
            *chances.entry(Effect { change, ..effect }).or_insert(0.0) += dice.chance() / speakers.len() as f64;
            if !dice.next_way() {
                break;
            }
        }
    }
    chances.into_iter().map(|(effect, chance)| (effect, chance as f32)).collect()
}
