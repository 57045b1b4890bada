//! Assessing and seeding the audience, in the lanes that have just taken a duel. The twin of `audience`.

use super::state::LaneState;
use crate::rules::Counter;
use retort_engine::dice::Stream;
use retort_engine::game::Watcher;
use retort_engine::lanes::{Lanes, Mask, vectorized};

impl<V: Lanes> LaneState<'_, '_, V> {
    pub fn work_audience(&mut self, me: usize, lanes: V::Mask) {
        vectorized!(self.simd, {
            let (rules, plan, one) = (&self.duel.rules, &self.duel.sides[me].preparation, self.splat(1));
            self.biases.clear();
            for (tactic, _) in &plan.wishes {
                let [known, seeded] = [plan.known, plan.seeded].map(|bits| i32::from(bits >> tactic & 1));
                self.biases.push((self.splat(known).is(one), self.splat(seeded)));
            }
            for attempt in &plan.attempts {
                let needed = if attempt.is_seeding { rules.seed_dc.0 } else { rules.assess_dc.0 } - attempt.bonus;
                let mut working = lanes;
                loop {
                    let wished = self.wish(me, attempt.is_seeding);
                    working = working & self.splat(0).at_most(wished);
                    if !working.any() {
                        break;
                    }
                    let d20 = self.splat(20).only_where(working);
                    let roll = self.dice[Stream::preparation(me)].roll(self.simd, &d20);
                    let succeeds = working & self.splat(needed.clamp(0, 21)).at_most(roll);
                    let spoils = working & roll.at_most(self.splat((needed - rules.seed_spoil_margin.0).clamp(0, 21)));
                    for place in 0..plan.wishes.len() {
                        let is_it = wished.is(self.splat(place as i32));
                        if attempt.is_seeding {
                            self.gain_seeded_edges(me, place, is_it & succeeds);
                            self.biases[place].1.add_where(is_it & (succeeds | spoils), one);
                        } else {
                            self.biases[place].0 = self.biases[place].0 | (is_it & succeeds);
                        }
                    }
                    // A seeder goes on until she fails.
                    working = succeeds;
                    if !attempt.is_seeding {
                        break;
                    }
                }
            }
        })
    }

    /// The place among her wishes of the bias that an attempt is for, or -1.
    #[inline(always)]
    fn wish(&self, me: usize, is_seeding: bool) -> V {
        let (mut wished, mut fewest) = (self.splat(-1), self.splat(V::MAX));
        for ((place, (_, members)), (known, closed)) in
            (0..).zip(&self.duel.sides[me].preparation.wishes).zip(&self.biases)
        {
            let is_open = fewest.min(self.splat(members.len() as i32)).above(*closed);
            let is_it = is_open & if is_seeding { *known } else { !*known };
            wished.set_where(is_it, self.splat(place));
            fewest.set_where(is_it, *closed);
        }
        wished
    }

    #[inline(always)]
    fn gain_seeded_edges(&mut self, me: usize, wish: usize, lanes: V::Mask) {
        let ((tactic, members), one) = (&self.duel.sides[me].preparation.wishes[wish], self.splat(1));
        let side = &mut self.sides[me];
        let columns = if self.duel.tactics.biases[*tactic] > 0 { &mut side.edges } else { &mut side.edges_against };
        for edges in columns.iter_mut().filter(|edges| edges.tactic == *tactic) {
            if let Some(turn) = members.iter().position(|member| *member == edges.member) {
                edges.count.add_where(lanes & self.biases[wish].1.is(V::splat(self.simd, turn as i32)), one);
            }
        }
        side.all_edges.add_where(lanes, one);
        self.block.tally.count(Counter::EdgesSeeded.of(me), lanes.count());
    }
}
