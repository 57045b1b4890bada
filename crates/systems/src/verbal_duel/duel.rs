//! A checked match-up: everything about a duel that does not change while it is played.

use super::audience::Preparation;
use super::duelist::Duelist;
use super::keys::Reward;
use super::policy::Policy;
use super::position::{Position, Rank};
use super::rules::{Rules, Tactic};
use retort_engine::game::Outline;
use std::ops::Range;
use std::sync::Arc;

/// Tactics are numbered alphabetically. The last place stands for none: what an opener faces.
pub(super) const SLOTS: usize = 16;
pub(super) const NONE: usize = SLOTS - 1;

pub(super) type ByTactic<T> = [T; SLOTS];

pub(super) struct Duel {
    pub outline: Outline,
    pub rules: Rules,
    pub tactics: Tactics,
    pub sides: Vec<Side>,
    pub members: Vec<Member>,
    /// The sides that open, in turn from duel to duel.
    pub openers: Vec<usize>,
    /// Before the audience is worked and anyone has been asked to open.
    pub start: Position,
    /// See `find_ante_headroom`.
    pub ante_headroom: Option<i32>,
}

/// The tactics in force, before this audience.
pub(super) struct Tactics {
    /// Folded, as policies and CSV files spell them.
    pub names: Vec<String>,
    pub rules: ByTactic<Tactic>,
    pub biases: ByTactic<i32>,
    /// By the standing tactic, then the one used on it.
    pub clashes: Box<ByTactic<ByTactic<Clash>>>,
    /// The same modifiers, ready to add to a rank.
    pub steps: Box<ByTactic<ByTactic<Rank>>>,
}

/// What follows from using one tactic on another.
#[derive(Clone, Copy, Default)]
pub(super) struct Clash {
    /// All the modifiers, the bias among them.
    pub modifier: i32,
    pub is_legal: bool,
    pub ante_on_success: i32,
    pub ante_on_win: i32,
}

pub(super) struct Side {
    pub start: i32,
    /// Its places in `Duel::members`.
    pub members: Range<usize>,
    pub is_team: bool,
    /// The tactics that any member has, and for each tactic the members who have it.
    pub tactics: Vec<usize>,
    pub speakers: ByTactic<Vec<usize>>,
    /// `tactics` again, a bit for each.
    pub tactic_bits: u64,
    pub policy: Policy,
    pub may_concede: bool,
    pub may_reroll: bool,
    pub may_boost: bool,
    pub roleplay: f64,
    pub reward: Reward,
    pub preparation: Preparation,
    pub origin: Origin,
}

/// Where a side's starting numbers came from, for the worksheet.
pub(super) struct Origin {
    pub determination: String,
    /// Its tier in words, and the edges that it gives.
    pub advantage: (String, i32),
    pub bonus: i32,
}

#[derive(Clone, Default)]
pub(super) struct Member {
    pub key: String,
    pub name: String,
    /// Which copy of a member with `count` she is, from 1.
    pub copy: i32,
    pub tactics: Vec<usize>,
    /// A bit for each tactic for which she has such edges, or can come to.
    pub edges_may_change: u16,
    pub edges_against_may_change: u16,
    /// What was written of her.
    pub duelist: Arc<Duelist>,
}

impl Tactics {
    pub fn new(rules: &Rules, biases: ByTactic<i32>) -> Self {
        let mut each = rules.tactics.values().cloned();
        let mut tactics = Self {
            names: rules.tactics.keys().map(|name| name.folded().into()).collect(),
            rules: std::array::from_fn(|_| each.next().unwrap_or_default()),
            biases,
            clashes: Box::default(),
            steps: Box::default(),
        };
        for standing in tactics.all().chain([NONE]) {
            for used in tactics.all() {
                let (tactic, bias) = (&tactics.rules[used], biases[standing]);
                let only_if = |holds: bool, value: i32| if holds { value } else { 0 };
                tactics.clashes[standing][used] = Clash {
                    modifier: tactics.modifiers(rules, standing, used).iter().map(|(value, _)| value).sum(),
                    is_legal: standing != NONE || tactic.can_open.0,
                    ante_on_success: only_if(standing != NONE, tactic.ante_on_success.0)
                        + only_if(bias > 0, tactic.ante_on_countering_favoured.0),
                    ante_on_win: tactic.ante_on_win.0 + only_if(bias < 0, tactic.ante_on_win_against_disfavoured.0),
                };
            }
        }
        *tactics.steps = tactics.clashes.map(|row| row.map(|clash| Rank::step(clash.modifier, clash.is_legal)));
        tactics
    }

    pub fn all(&self) -> Range<usize> {
        0..self.names.len()
    }

    /// Each modifier for using one tactic on another, with its reason.
    pub fn modifiers(&self, rules: &Rules, standing: usize, used: usize) -> Vec<(i32, &'static str)> {
        let (tactic, countered) = (&self.rules[used], &self.rules[standing]);
        let mut modifiers = vec![(self.biases[used], "bias")];
        if standing == NONE {
            modifiers.push((tactic.to_open.0, "to open"));
        } else {
            let listed = tactic.against.iter().find(|(name, _)| name.folded() == self.names[standing]);
            modifiers.push((tactic.to_counter.0, "as a counter"));
            modifiers.extend(listed.map(|(_, modifier)| (modifier.0, "against that tactic")));
            if !countered.countered_freely_by.iter().any(|name| name.folded() == self.names[used]) {
                modifiers.push((countered.countered_at.0, "to counter that tactic"));
            }
            match self.biases[standing] {
                1.. => modifiers.push((tactic.against_favoured.0, "against a favoured tactic")),
                ..0 => modifiers.push((tactic.against_disfavoured.0, "against a disfavoured tactic")),
                0 => {}
            }
            if standing == used {
                modifiers.push((-rules.last_tactic_penalty.0, "same tactic"));
            }
        }
        modifiers.retain(|(value, _)| *value != 0);
        modifiers
    }

    /// "red herring".
    pub fn spoken(&self, tactic: usize) -> String {
        self.names[tactic].replace('_', " ")
    }
}

impl Duel {
    pub fn is_multidirectional(&self) -> bool {
        self.sides.len() > 2
    }

    pub fn name(&self, side: usize) -> &str {
        &self.outline.sides[side].name
    }

    /// A side's members, with only the first of each set of copies, and a name for the set.
    pub fn duelists(&self, side: usize) -> impl Iterator<Item = (usize, String)> {
        self.sides[side].members.clone().filter(|member| self.members[*member].copy == 1).map(|first| {
            let (name, copies) = (&self.members[first].duelist.name, self.copies_of(first));
            (first, if copies > 1 { format!("{name} (each of {copies})") } else { name.clone() })
        })
    }

    pub fn copies_of(&self, first: usize) -> usize {
        1 + self.members[first + 1..].iter().take_while(|member| member.copy > 1).count()
    }

    pub fn can_boost(&self, side: usize, tactic: usize) -> bool {
        self.sides[side].may_boost && self.tactics.rules[tactic].boost.is_some()
    }
}
