//! The names that conditions may use, and their values.

use crate::diplomatic_encounter::read::rules::Roll;
use crate::diplomatic_encounter::rules::encounter::Encounter;
use crate::diplomatic_encounter::rules::moves::{Deed, Move};
use crate::diplomatic_encounter::rules::position::{NOBODY, Phase, Position};
use retort_language::script::{Kind, facts};

const CHANCE: Kind = Kind::Chance { per: 20 };

// Conditions are tested in this order, so the cheap ones come first.
facts! {
    Round = "round": Kind::Number,
    Me = "me": Kind::Word,
    MyHp = "my.hp": Kind::Number,
    MyMaxHp = "my.max_hp": Kind::Number,
    MyBloodied = "my.bloodied": Kind::Flag,
    MyFeinted = "my.feinted": Kind::Flag,
    MySurges = "my.surges": Kind::Number,
    MyProofs = "my.proofs": Kind::Number,
    MyPromises = "my.promises": Kind::Number,
    MyFame = "my.fame": Kind::Number,
    MyUtilities = "my.utilities": Kind::Number,
    MyRepeating = "my.repeating": Kind::Flag,
    MyPrepared = "my.prepared": Kind::Flag,
    Allies = "allies": Kind::Number,
    Foes = "foes": Kind::Number,
    Target = "target": Kind::Word,
    TargetHp = "target.hp": Kind::Number,
    TargetMaxHp = "target.max_hp": Kind::Number,
    TargetBloodied = "target.bloodied": Kind::Flag,
    TargetFeinted = "target.feinted": Kind::Flag,
    TargetOpen = "target.open": Kind::Flag,
    TargetProven = "target.proven": Kind::Flag,
    Attacking = "attacking": Kind::Flag,
    Defending = "defending": Kind::Flag,
    Feinting = "feinting": Kind::Flag,
    Boosted = "boosted": Kind::Flag,
    Preparing = "preparing": Kind::Flag,
    Chance = "chance": CHANCE,
    PlainChance = "plain_chance": CHANCE,
}

impl Fact {
    /// This and the later ones depend on the line's move.
    pub const FIRST_OF_TARGET: usize = Self::Target as usize;
}

impl Encounter {
    /// A fact about the member whose turn it is.
    #[inline(always)]
    pub(crate) fn own_fact(&self, position: &Position, fact: usize) -> i32 {
        let now = &position.now;
        let (member, state) = (&self.members[now.actor], &position.states[now.actor]);
        match Fact::ALL[fact] {
            Fact::Round => now.round,
            Fact::Me => member.word,
            Fact::MyHp => state.hp,
            Fact::MyMaxHp => member.start.hp,
            Fact::MyBloodied => (state.hp <= member.bloodied).into(),
            Fact::MyFeinted => (now.clock < state.feinted_until).into(),
            Fact::MySurges => state.surges,
            Fact::MyProofs => state.proofs,
            Fact::MyPromises => state.promises,
            Fact::MyFame => state.fame,
            Fact::MyUtilities => state.utilities,
            Fact::MyRepeating => (state.talking_points == 0).into(),
            Fact::MyPrepared => (state.prepared != NOBODY).into(),
            Fact::Allies => now.teams[now.side].standing - 1,
            _ => now.teams[1 - now.side].standing,
        }
    }

    /// Any fact, for a line that would make this move.
    #[inline(always)]
    pub(crate) fn fact(&self, position: &Position, line: Move, fact: usize) -> i32 {
        let target = usize::from(line.target);
        let (member, state, clock) = (&self.members[target], &position.states[target], position.now.clock);
        match Fact::ALL[fact] {
            Fact::TargetHp => state.hp,
            Fact::TargetMaxHp => member.start.hp,
            Fact::TargetBloodied => (state.hp <= member.bloodied).into(),
            Fact::TargetFeinted => (clock < state.feinted_until).into(),
            Fact::Chance if line.deed <= Deed::Defend => self.check_for(position, line).chance(),
            _ => self.rare_fact(position, line, fact),
        }
    }

    #[inline(never)]
    fn rare_fact(&self, position: &Position, line: Move, fact: usize) -> i32 {
        let (target, now) = (usize::from(line.target), &position.now);
        // After a miss, a line is about the check that has just been rolled.
        let check = if now.phase == Phase::Missed { now.check } else { self.check_for(position, line) };
        match Fact::ALL[fact] {
            Fact::Target => self.members[target].word,
            Fact::TargetOpen => (now.clock < position.states[target].open_until).into(),
            Fact::TargetProven => self.is_proven(position, target).into(),
            Fact::Attacking => matches!(check.deed, Deed::Attack | Deed::Use).into(),
            Fact::Defending => (check.deed == Deed::Defend).into(),
            Fact::Feinting => (check.deed == Deed::Feint).into(),
            Fact::Boosted => check.boosted.into(),
            Fact::Preparing => (line.deed == Deed::Use
                && self.held[self.held_for(position, line)].power.roll == Roll::NextAttack)
                .into(),
            Fact::Chance => check.chance(),
            Fact::PlainChance => self.members[now.actor]
                .best
                .map_or(0, |(_, modifier)| (21 + modifier - self.insight(position, target)).clamp(0, 20)),
            _ => self.own_fact(position, fact),
        }
    }
}
