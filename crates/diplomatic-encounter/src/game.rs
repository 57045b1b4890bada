//! An encounter as the driver and the solver see it.

use crate::rules::{Encounter, Move, Phase, Position};
use retort_engine::block::{Block, Fast, OnLanes};
use retort_engine::dice::Dice;
use retort_engine::game::{Game, Next, Outline, Watcher};
use retort_engine::stats::Tally;
use retort_findings::{Section, Worksheet};
use retort_language::Result;
use retort_language::keys::Keys;
use retort_play::Explained;
use retort_play::levers::Levers;
use retort_play::portrait::Introduction;
use retort_play::tracks::Keeper;
use retort_play::turn::{Steps, Turn};

impl Game for Encounter {
    type Position = Position;
    type Move = Move;

    fn outline(&self) -> &Outline {
        &self.outline
    }

    fn starts(&self) -> Vec<Position> {
        self.openers.iter().map(|opener| self.start(*opener)).collect()
    }

    fn next(&self, position: &Position) -> Next {
        match position.now.phase {
            Phase::Turn | Phase::Missed | Phase::Hit => Next::Decision(position.now.side),
            Phase::Initiative | Phase::Check | Phase::Reroll | Phase::Damage | Phase::Save => Next::Roll,
            Phase::Over => Next::End(self.outcome(&position.now.teams)),
        }
    }

    fn roll(&self, position: &mut Position, dice: &mut impl Dice, watcher: &mut impl Watcher) {
        match position.now.phase {
            Phase::Check | Phase::Reroll => self.roll_check(position, dice, watcher),
            Phase::Damage => self.roll_damage(position, dice, watcher),
            Phase::Initiative => self.roll_initiative(position, dice, watcher),
            _ => self.roll_save(position, dice, watcher),
        }
    }

    fn choose(&self, position: &Position, dice: &mut impl Dice, watcher: &mut impl Watcher) -> Move {
        self.follow_policy(position, dice, watcher)
    }

    fn make(&self, position: &mut Position, chosen: Move, watcher: &mut impl Watcher) {
        self.act(position, chosen, watcher);
    }

    fn moves(&self, position: &Position, moves: &mut Vec<Move>) {
        self.each_move(position, &mut |legal| moves.push(legal));
    }

    fn standing(&self, position: &Position, side: usize) -> i32 {
        position.now.teams[side].hp
    }

    fn pack(&self, position: &Position, numbers: &mut impl FnMut(i32)) {
        self.write_position(position, numbers);
    }

    fn unpack(&self, position: &mut Position, numbers: &mut impl FnMut() -> i32) {
        self.read_position(position, numbers);
    }

    fn name_move(&self, position: &Position, chosen: Move) -> String {
        self.move_in_words(position, chosen)
    }

    fn describe(&self, position: &Position) -> String {
        self.position_in_words(position)
    }
}

impl Fast for Encounter {
    /// An ordinary turn is a choice, a check and perhaps damage, in that order.
    #[inline(never)]
    fn play_on(&self, position: &mut Position, dice: &mut impl Dice, watcher: &mut impl Watcher) {
        while position.now.phase == Phase::Turn {
            let chosen = self.follow_policy(position, dice, watcher);
            self.act(position, chosen, watcher);
            if position.now.phase == Phase::Check {
                self.roll_check(position, dice, watcher);
            }
            if position.now.phase == Phase::Damage {
                self.roll_damage(position, dice, watcher);
            }
        }
    }

    fn play_on_lanes(&self, block: &mut Block) -> OnLanes {
        self.suits_lanes()?;
        retort_engine::kernel::play(self, block)
    }
}

impl Explained for Encounter {
    fn details(&self, tally: &Tally) -> Vec<Section> {
        [super::explain::details::members(self, tally)]
            .into_iter()
            .chain(self.triggers.section(tally, &self.outline))
            .collect()
    }

    fn levers(&self, keys: Keys) -> Result<Levers> {
        super::levers::levers(self, keys)
    }

    fn turn(&self, position: &Position) -> Turn {
        self.turn_in_words(position)
    }

    fn steps(&self, position: &Position, chosen: Move) -> Steps {
        self.steps_of(position, chosen)
    }

    fn tracks(&self, position: &mut Position, keeper: &mut Keeper) {
        self.keep_tracks(position, keeper);
    }

    fn introduction(&self) -> Introduction {
        self.introduce()
    }

    fn choices(&self, side: usize) -> Vec<retort_play::plan::Choice<'_, Self>> {
        self.plan_choices(side)
    }

    fn worksheet(&self, players: &[usize]) -> Option<Worksheet> {
        Some(self.pages(players))
    }

    fn typed_position(&self, keys: Keys) -> Result<Position> {
        self.read_typed(keys)
    }
}
