//! A verbal duel as the driver and the solver see it.

use crate::rules::{Duel, Move, Phase, Position};
use retort_engine::block::{Block, Fast, OnLanes};
use retort_engine::dice::Dice;
use retort_engine::game::{Game, Next, Outline, Watcher};
use retort_engine::stats::Tally;
use retort_findings::{Section, Worksheet};
use retort_language::Result;
use retort_language::keys::Keys;
use retort_play::levers::Levers;
use retort_play::plan::Choice;
use retort_play::portrait::Introduction;
use retort_play::solve::ConcedeChart;
use retort_play::tracks::Keeper;
use retort_play::turn::{Steps, Turn};
use retort_play::{Explained, Judge, Proposal, Variants};

impl Game for Duel {
    type Position = Position;
    type Move = Move;

    fn outline(&self) -> &Outline {
        &self.outline
    }

    fn starts(&self) -> Vec<Position> {
        let start = |&opener: &usize| {
            let mut at = self.start.clone();
            (at.now.speaker, at.now.listener) = (opener, opener);
            self.work_audience(&mut at, 0);
            at
        };
        self.openers.iter().map(start).collect()
    }

    fn next(&self, at: &Position) -> Next {
        match at.now.phase {
            Phase::Audience(_) | Phase::Roll => Next::Roll,
            Phase::Target | Phase::Open | Phase::Respond | Phase::Reroll => Next::Decision(at.now.speaker),
            Phase::Truce(side) => Next::Decision(side),
            Phase::Over(outcome) => Next::End(outcome),
        }
    }

    fn roll(&self, at: &mut Position, dice: &mut impl Dice, watcher: &mut impl Watcher) {
        match at.now.phase {
            Phase::Audience(progress) => self.roll_attempt(at, progress, dice, watcher),
            _ => self.roll_check(at, dice, watcher),
        }
    }

    fn choose(&self, at: &Position, dice: &mut impl Dice, watcher: &mut impl Watcher) -> Move {
        match at.now.phase {
            Phase::Open | Phase::Respond => self.open_or_respond(at, dice, watcher),
            Phase::Reroll => self.reroll_or_keep(at, dice, watcher),
            Phase::Truce(side) => self.agree_or_refuse(at, side, watcher),
            _ => self.choose_target(at, dice, watcher),
        }
    }

    fn make(&self, at: &mut Position, chosen: Move, watcher: &mut impl Watcher) {
        self.play(at, chosen, watcher);
    }

    fn moves(&self, at: &Position, moves: &mut Vec<Move>) {
        match at.now.phase {
            Phase::Open | Phase::Respond => self.checks_and_giving_up(at, moves),
            Phase::Reroll => moves.extend([Move::Keep, Move::Reroll]),
            Phase::Target => moves.extend(self.targets(at).map(|side| Move::Target(side as u8))),
            Phase::Truce(_) => moves.extend([Move::Refuse, Move::Agree]),
            Phase::Audience(_) | Phase::Roll | Phase::Over(_) => {}
        }
    }

    fn standing(&self, at: &Position, side: usize) -> i32 {
        at.sides[side].determination
    }

    fn pack(&self, at: &Position, numbers: &mut impl FnMut(i32)) {
        self.pack_position(at, numbers);
    }

    fn unpack(&self, at: &mut Position, numbers: &mut impl FnMut() -> i32) {
        self.unpack_position(at, numbers);
    }

    fn name_move(&self, at: &Position, chosen: Move) -> String {
        self.move_in_words(at, chosen)
    }

    fn describe(&self, at: &Position) -> String {
        self.position_in_words(at)
    }
}

impl Fast for Duel {
    /// The same moves as the general loop makes, with each check's rolls in a loop of their own.
    #[inline(never)]
    fn play_on(&self, at: &mut Position, dice: &mut impl Dice, watcher: &mut impl Watcher) {
        while matches!(at.now.phase, Phase::Open | Phase::Respond) {
            let chosen = self.open_or_respond(at, dice, watcher);
            self.play(at, chosen, watcher);
            while matches!(at.now.phase, Phase::Roll) {
                self.roll_check(at, dice, watcher);
                if matches!(at.now.phase, Phase::Reroll) {
                    let chosen = self.reroll_or_keep(at, dice, watcher);
                    self.play(at, chosen, watcher);
                }
            }
        }
    }

    fn play_on_lanes(&self, block: &mut Block) -> OnLanes {
        retort_engine::kernel::play(self, block)
    }
}

impl Explained for Duel {
    fn details(&self, tally: &Tally) -> Vec<Section> {
        super::explain::details::sections(self, tally)
    }

    fn levers(&self, keys: Keys) -> Result<Levers> {
        super::levers::levers(self, keys)
    }

    fn turn(&self, at: &Position) -> Turn {
        self.turn_in_words(at)
    }

    fn steps(&self, at: &Position, chosen: Move) -> Steps {
        self.steps_of(at, chosen)
    }

    fn tracks(&self, at: &mut Position, keeper: &mut Keeper) {
        self.keep_tracks(at, keeper);
    }

    fn introduction(&self) -> Introduction {
        self.introduce()
    }

    fn worksheet(&self, players: &[usize]) -> Option<Worksheet> {
        Some(self.pages(players))
    }

    fn typed_position(&self, keys: Keys) -> Result<Position> {
        self.read_position(keys)
    }

    fn choices(&self, side: usize) -> Vec<Choice<'_, Self>> {
        self.plan_choices(side)
    }

    fn may_concede(&self, side: usize) -> bool {
        self.sides[side].may_concede
    }

    fn concede_chart(&self, judge: &Judge<Self>) -> Result<Option<ConcedeChart>> {
        self.draw_concede_chart(judge)
    }

    fn assign(&self, variants: &dyn Variants, side: Option<usize>) -> Option<Result<Vec<Proposal>>> {
        Some(self.search_assignments(variants, side))
    }
}
