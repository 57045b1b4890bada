//! The rules of `turn`, `moves`, `choose` and `facts` a second time, for dozens of encounters at once. A test holds the
//! two equal.
//!
//! The members are called in turn, and each acts in the lanes where it is her turn; so only one member's script and
//! numbers are in play at a time.

/// As `Position::argmin`. It gives `NOBODY` where nobody qualifies.
macro_rules! argmin {
    ($state:expr, $among:expr, $member:ident => ($qualifies:expr, $value:expr)) => {{
        let (mut found, mut least) = ($state.splat(NOBODY), $state.splat(V::MAX));
        for $member in $among {
            let value = $value;
            let is_less = $qualifies & least.above(value);
            found.set_where(is_less, $state.splat($member as i32));
            least.set_where(is_less, value);
        }
        found
    }};
}

mod choose;
mod facts;
mod house;
mod initiative;
mod moves;
mod state;
mod turn;

use crate::read::Verb;
use crate::rules::Encounter;
use retort_engine::block::Block;
use retort_engine::kernel::Kernel;
use retort_engine::lanes::Lanes;
use state::LaneState;

const MAX_MEMBERS: usize = 48;

impl Kernel for Encounter {
    const CAN_BE_NARROW: bool = false;

    fn play<V: Lanes>(&self, simd: V::Simd, block: &mut Block) -> bool {
        if !self.fits(V::MAX) {
            return false;
        }
        let scripts: Vec<_> = self.members.iter().map(|member| choose::Script::new(self, member)).collect();
        let mut state = LaneState::<V>::new(simd, self, block);
        while state.seat_new_encounters() {
            for seat in 0..scripts.len() {
                let me = state.calls[seat];
                state.take_turn(me, &scripts[me]);
            }
        }
        state.record.finish(block);
        true
    }
}

impl Encounter {
    /// Fails with the reason, if the kernel cannot play it on any lanes.
    pub fn suits_lanes(&self) -> Result<(), &'static str> {
        let mut orders = self.members.iter().flat_map(|member| &member.script.on_turn);
        if self.members.len() > MAX_MEMBERS {
            Err("the faster engine takes 48 members at most")
        } else if orders.any(|order| order.verb == Verb::Any && !order.of_target.is_empty()) {
            Err("a policy line with `any` has a condition about the move that it picks")
        } else {
            Ok(())
        }
    }

    /// Whether every value of any encounter stays under `max`.
    fn fits(&self, max: i32) -> bool {
        // A check's margin is the feints and no more than a dozen of these, or of the rules' numbers and triggers'.
        let mut terms: Vec<i32> = Vec::new();
        let mut totals =
            vec![(self.rules.max_rounds.0 + 2) * self.round_length(), self.rules.feint.0 * self.round_length()];
        for member in &self.members {
            let start = &member.start;
            terms.extend(member.skills.iter().flatten().chain(&member.will));
            terms.extend([member.insight, start.import, member.initiative]);
            totals.extend([start.surges, start.proofs, start.promises, start.fame, start.utilities, member.charisma]);
            totals.push(self.team_of(member.side).iter().map(|ally| ally.start.hp).sum());
        }
        terms.extend(self.held.iter().map(|held| &held.modifier));
        let damages = self.members.iter().flat_map(|member| member.damage);
        totals.extend(damages.chain(self.held.iter().flat_map(|held| held.damage)).flat_map(|it| [it.plus, it.most()]));
        let term = terms.iter().fold(retort_language::limits::RULE, |most, term| most.max(term.abs()));
        12 * term < max / 2 && totals.iter().all(|total| total.abs() < max / 2)
    }
}
