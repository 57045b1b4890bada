//! Assessing and seeding the audience's biases, before the first exchange.

use super::counters;
use super::duel::Duel;
use super::position::{Phase, Position};
use crate::verbal_duel::words::term;
use retort_engine::dice::{Dice, Stream};
use retort_engine::game::Watcher;

/// How one side works the audience.
#[derive(Default)]
pub(crate) struct Preparation {
    /// Every assessment, and then the seeders, the best first.
    pub attempts: Vec<Attempt>,
    /// The biases, the one that it would most like to seed first, each with the member who would get the edge.
    pub wishes: Vec<(usize, usize)>,
    /// A bit for each tactic whose bias it knows from the start, and for each that it has seeded already.
    pub known: u16,
    pub seeded: u16,
}

impl Preparation {
    /// The most edges that seeding can give.
    pub fn seeds(&self) -> i32 {
        self.wishes.len() as i32
    }
}

pub(crate) struct Attempt {
    pub who: String,
    pub bonus: i32,
    pub is_seeding: bool,
}

/// How far a side has got.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Working {
    pub side: usize,
    pub attempt: usize,
    pub known: u16,
    /// Seeded, or spoiled.
    pub closed: u16,
}

impl Duel {
    /// Starts on the audience from this side on, or else starts the duel.
    pub(crate) fn work_audience(&self, at: &mut Position, side: usize) {
        match self.sides.get(side).map(|side| &side.preparation) {
            Some(plan) => self.next_attempt(at, Working { side, attempt: 0, known: plan.known, closed: plan.seeded }),
            None => self.find_opponent(at),
        }
    }

    fn next_attempt(&self, at: &mut Position, from: Working) {
        let attempts = from.attempt..self.sides[from.side].preparation.attempts.len();
        match attempts.map(|attempt| Working { attempt, ..from }).find(|working| self.wish(working).is_some()) {
            Some(working) => at.now.phase = Phase::Audience(working),
            None => self.work_audience(at, from.side + 1),
        }
    }

    /// The bias that this attempt is for, and the member who would gain from it.
    fn wish(&self, working: &Working) -> Option<(usize, usize)> {
        let plan = &self.sides[working.side].preparation;
        let open =
            if plan.attempts[working.attempt].is_seeding { working.known & !working.closed } else { !working.known };
        plan.wishes.iter().copied().find(|(tactic, _)| open >> tactic & 1 == 1)
    }

    #[inline(never)]
    pub(crate) fn roll_attempt(
        &self,
        at: &mut Position,
        mut working: Working,
        dice: &mut impl Dice,
        watcher: &mut impl Watcher,
    ) {
        let Attempt { who, bonus, is_seeding } = &self.sides[working.side].preparation.attempts[working.attempt];
        let (tactic, member) = self.wish(&working).expect("an attempt is made only with a bias in view");
        let dc = if *is_seeding { self.rules.seed_dc.0 } else { self.rules.assess_dc.0 };
        let (needed, margin) = (dc - bonus, self.rules.seed_spoil_margin.0);
        let roll = dice.check(Stream::preparation(working.side), &[needed - margin + 1, needed]);
        let outcome = match (is_seeding, needed - roll) {
            (false, ..=0) => {
                working.known |= 1 << tactic;
                "learns of it"
            }
            (true, ..=0) => {
                working.closed |= 1 << tactic;
                self.gain_seeded_edge(at, working.side, tactic, member);
                watcher.count(counters::edges_seeded(working.side), 1);
                "gains an edge"
            }
            (true, short) if short >= margin => {
                working.closed |= 1 << tactic;
                "fails, and spoils it"
            }
            _ => "fails",
        };
        watcher.tell(|| {
            let (verb, tactic) = (if *is_seeding { "seeds" } else { "assesses" }, self.tactics.spoken(tactic));
            format!(
                "\nThe audience\n  {who} {verb} the bias on {tactic}: rolls {roll}{} = {} against DC {dc}, and {outcome}.",
                term(*bonus, "bonus"),
                roll + bonus
            )
        });
        // A seeder goes on until she fails.
        working.attempt += usize::from(!is_seeding || roll < needed);
        self.next_attempt(at, working);
    }

    /// The edge is for using a favoured tactic, or for countering a disfavoured one.
    pub(crate) fn gain_seeded_edge(&self, at: &mut Position, side: usize, tactic: usize, member: usize) {
        let member = &mut at.members[member];
        let edges = if self.tactics.biases[tactic] > 0 { &mut member.edges } else { &mut member.edges_against };
        edges[tactic] += 1;
        at.sides[side].all_edges += 1;
    }

    /// Orders the biases by how strong the tactic is in the hands of whoever would use it: the likelier it is to come
    /// up, the more its edge is worth.
    pub(crate) fn wishes(&self, side: usize) -> Vec<(usize, usize)> {
        let bonus = |member: usize, tactic: usize| self.start.members[member].bonus[tactic];
        let best_at = |side: usize, tactic: usize| {
            self.sides[side].speakers[tactic].iter().rev().copied().max_by_key(|member| bonus(*member, tactic))
        };
        let wish = |tactic: usize| {
            let strength = |member| bonus(member, tactic) + self.tactics.biases[tactic];
            if self.tactics.biases[tactic] > 0 {
                return (best_at(side, tactic).map(strength), best_at(side, tactic));
            }
            let opponents = (0..self.sides.len()).filter(|other| *other != side);
            let counter = |member: &usize| {
                self.members[*member]
                    .tactics
                    .iter()
                    .map(|used| bonus(*member, *used) + self.tactics.clashes[tactic][*used].modifier)
                    .max()
            };
            (
                opponents.filter_map(|other| best_at(other, tactic)).map(strength).max(),
                self.sides[side].members.clone().rev().max_by_key(counter),
            )
        };
        let mut biased: Vec<usize> = self.tactics.all().filter(|tactic| self.tactics.biases[*tactic] != 0).collect();
        biased.sort_by_key(|tactic| std::cmp::Reverse(wish(*tactic).0));
        biased.into_iter().map(|tactic| (tactic, wish(tactic).1.unwrap_or(self.sides[side].members.start))).collect()
    }
}
