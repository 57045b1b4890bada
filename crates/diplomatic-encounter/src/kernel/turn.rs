//! One member's turn, in every lane where it is hers. The twin of `turn`.

use super::choose::{Chosen, Script};
use super::state::{Check, LaneState, Moment};
use crate::read::{Cost, Event, SurgeFor};
use crate::rules::{Counter, Deed, NOBODY};
use retort_engine::dice::Stream;
use retort_engine::lanes::{Lanes, Mask, gather, vectorized};

impl<V: Lanes> LaneState<'_, '_, V> {
    /// Plays one member's whole turn in the lanes where she is next, so that her script and numbers are read once.
    pub fn take_turn(&mut self, me: usize, script: &Script) {
        vectorized!(self.simd, {
            let lanes = self.names(self.actor, me);
            if !lanes.any() {
                return;
            }
            let (mut acts, mut follows_up, mut hit) = (lanes, self.nowhere(), None);
            while (acts | follows_up).any() {
                // Where there is a hit to follow up, that comes before any further action.
                let (lines, asked) =
                    if hit.is_some() { (&script.after_hit, follows_up) } else { (&script.on_turn, acts) };
                let Chosen { check, rolls, acts_again } = self.follow(me, lines, hit.as_ref(), asked);
                if hit.is_none() {
                    self.pay_for(me, &check, rolls);
                    acts = acts_again | (rolls & self.costs_nothing(me, &check));
                }
                let hits = self.roll_check(me, script, &check, rolls);
                (follows_up, hit) = (self.nowhere(), None);
                if !self.encounter.members[me].powers.is_empty() {
                    acts = acts & self.has(self.hit_points(1 - self.encounter.members[me].side));
                    if !script.after_hit.is_empty() {
                        let stands =
                            self.has(gather!(self.simd, check.target, foe in self.foes(me) => self.states[foe].hp));
                        follows_up = hits & stands & self.is(&check, Deed::Attack);
                        hit = follows_up.any().then_some(check);
                    }
                }
            }
            self.end_turn(me, lanes);
        })
    }

    #[inline(always)]
    pub fn hit_points(&self, side: usize) -> V {
        let mut total = self.splat(0);
        for state in &self.states[self.encounter.teams[side].clone()] {
            total = total + state.hp;
        }
        total
    }

    #[inline(always)]
    fn after_next_turn(&self) -> V {
        self.clock + self.splat(self.encounter.round_length() + 1)
    }

    #[inline(always)]
    fn turns_so_far(&self, me: usize, member: usize) -> V {
        self.round - self.splat(1).only_where(self.states[member].seat.above(self.states[me].seat))
    }

    /// Where the check is a power's own, and leaves her her action.
    #[inline(always)]
    fn costs_nothing(&self, me: usize, check: &Check<V>) -> V::Mask {
        let mut is_free = self.nowhere();
        for held in self.encounter.members[me].powers.clone() {
            if self.encounter.held[held].power.costs == Cost::Nothing {
                is_free = is_free | self.names(check.held, held);
            }
        }
        is_free & self.is(check, Deed::Use)
    }

    /// Uses up what the action on her turn takes.
    #[inline(always)]
    fn pay_for(&mut self, me: usize, check: &Check<V>, lanes: V::Mask) {
        let (member, one, nobody) = (&self.encounter.members[me], self.splat(1), self.splat(NOBODY));
        let attacks = lanes & self.is(check, Deed::Attack);
        if member.lies {
            let is_diplomacy = self.names(check.skill, self.encounter.skills.diplomacy.into());
            let uses_lie = attacks & is_diplomacy & self.lie_helps(me, check.target);
            self.states[me].lied_to.set_where(uses_lie, nobody);
        }
        if member.start.talking_points < i32::MAX {
            let talks = attacks | (lanes & self.is(check, Deed::Use));
            let has_points = self.has(self.states[me].talking_points);
            let (next_turn, state) = (self.after_next_turn() - one, &mut self.states[me]);
            state.talking_points.sub_where(talks & has_points, one);
            state.open_until.set_where(talks, next_turn.only_where(!has_points));
        }
        let state = &mut self.states[me];
        if member.start.proofs + member.start.promises > 0 {
            state.proofs.sub_where(attacks & check.boosted, one);
            state.promises.sub_where(lanes & !attacks & check.boosted, one);
        }
        if !member.powers.is_empty() {
            state.prepared.set_where(attacks, nobody);
        }
    }

    /// Rolls the checks, and plays out what comes of them. Gives the lanes where one has dealt damage.
    #[inline(always)]
    fn roll_check(&mut self, me: usize, script: &Script, check: &Check<V>, lanes: V::Mask) -> V::Mask {
        let (member, mut more) = (&self.encounter.members[me], self.splat(0));
        if member.roleplay > 0.0 {
            let in_character =
                self.dice[Stream::luck(member.side)].happens::<V>(self.simd, member.roleplay, &{ lanes });
            more.set_where(in_character, self.splat(self.encounter.rules.in_character.0));
        }
        let has_triggers = self.encounter.triggers.are_any();
        let (roll, succeeds) = if has_triggers || member.has_second_chances {
            self.roll_until_it_stands(me, script, check, more, lanes)
        } else {
            let roll = self.roll_dice(me, lanes);
            (roll, lanes & self.needed(check, more).at_most(roll))
        };
        let is_critical = succeeds & roll.is(self.splat(self.encounter.rules.dice.max)) & self.is(check, Deed::Use);
        let supports = succeeds & (self.is(check, Deed::Feint) | self.is(check, Deed::Defend));
        if supports.any() {
            self.support(me, check, supports);
        }
        let hits = succeeds & !supports;
        if hits.any() {
            if member.lies {
                let is_bluff = self.names(check.skill, self.encounter.skills.bluff.into());
                let is_lie = hits & is_bluff & self.is(check, Deed::Attack);
                self.states[me].lied_to.set_where(is_lie, check.target);
            }
            let mut damage = self.roll_damage(me, check, hits, is_critical);
            if has_triggers {
                damage = self.on_damage(me, damage, hits);
            }
            self.deal(me, check.target, damage, hits);
            if !member.powers.is_empty() {
                self.finish_hit(me, check, hits);
            }
        }
        hits
    }

    /// The roll and where it succeeds, after triggers and second chances. `more` is added to it.
    fn roll_until_it_stands(
        &mut self,
        me: usize,
        script: &Script,
        check: &Check<V>,
        more: V,
        lanes: V::Mask,
    ) -> (V, V::Mask) {
        vectorized!(self.simd, {
            let (dice, mut moment) = (&self.encounter.rules.dice, Moment::of(check, self.splat(0)));
            self.on(Event::Check, me, &mut moment, lanes);
            (moment.check.margin, moment.bonus) = (check.margin - moment.bonus, self.splat(0));
            moment.needed = self.needed(&moment.check, more);
            let (mut rolls, mut succeeds) = (lanes, self.nowhere());
            while rolls.any() {
                moment.roll.set_where(rolls, self.roll_dice(me, rolls));
                let verdicts = self.on(Event::Roll, me, &mut moment, rolls);
                let missed = rolls & !verdicts.succeed(moment.needed.at_most(moment.roll));
                (succeeds, rolls) = (succeeds | (rolls & !missed), self.nowhere());
                if self.encounter.members[me].has_second_chances && missed.any() {
                    // Import cannot save what a trigger has failed.
                    let face = V::select(verdicts.fails, self.splat(dice.min - 1), moment.roll);
                    let rescue = self.rescue(me, &script.after_miss, &moment.check, [face, more], missed);
                    (succeeds, rolls) = (succeeds | rescue.succeeds, rescue.rerolls);
                }
            }
            let roll = moment.roll;
            self.on(Event::Miss, me, &mut moment, lanes & !succeeds);
            self.on(Event::Success, me, &mut moment, succeeds);
            if self.encounter.triggers.are_any() {
                self.rolled = Some(moment);
            }
            (roll, succeeds)
        })
    }

    /// A check's dice. The other lanes' values mean nothing.
    #[inline(always)]
    pub fn roll_dice(&mut self, me: usize, lanes: V::Mask) -> V {
        let streams = &mut self.dice[Stream::of(self.encounter.members[me].side)];
        self.encounter.rules.dice.check_on_lanes(self.simd, streams, lanes)
    }

    fn support(&mut self, me: usize, check: &Check<V>, lanes: V::Mask) {
        vectorized!(self.simd, {
            let (feints, defends) = (lanes & self.is(check, Deed::Feint), lanes & self.is(check, Deed::Defend));
            if feints.any() {
                let until = self.after_next_turn();
                for foe in self.foes(me) {
                    let is_on = feints & self.names(check.target, foe);
                    self.states[foe].feinted_until.set_where(is_on, until);
                }
                self.states[me].feinting.set_where(feints, check.target);
                self.states[me].feinting_until.set_where(feints, until);
            }
            for ally in self.team(me) {
                let helped = defends & self.names(check.target, ally);
                if helped.any() {
                    self.spend_surge(me, ally, helped);
                    let promised = self.splat(self.encounter.members[me].charisma);
                    let temporary = &mut self.states[ally].temporary_hp;
                    temporary.set_where(helped & check.boosted, promised.max(*temporary));
                }
            }
        })
    }

    #[inline(always)]
    fn spend_surge(&mut self, me: usize, ally: usize, lanes: V::Mask) {
        let (member, one, was_out) = (&self.encounter.members[ally], self.splat(1), !self.stands(ally));
        let regained = self.splat(member.surge_value).min(self.splat(member.start.hp) - self.states[ally].hp);
        self.states[ally].hp.add_where(lanes, regained);
        self.states[ally].surges.sub_where(lanes, one);
        self.count(Counter::Healing.of(me), regained.only_where(lanes));
        if self.encounter.rules.defence_revives {
            let turns = self.turns_so_far(me, ally).only_where(was_out & self.stands(ally));
            self.count(Counter::TurnsBeforeReturn.of(ally), turns);
        }
    }

    #[inline(always)]
    fn roll_damage(&mut self, me: usize, check: &Check<V>, lanes: V::Mask, is_critical: V::Mask) -> V {
        let (member, zero) = (&self.encounter.members[me], self.splat(0));
        let (mut dice, mut faces, mut total) = (zero, zero, zero);
        for kind in 0..2 + member.powers.len() {
            let (damage, lanes) = match kind {
                0 => (member.damage[0], lanes),
                1 => (member.damage[1], lanes & (check.boosted | self.is_proven(me, check.target))),
                _ => {
                    let held = member.powers.start + kind - 2;
                    let Some(own) = self.encounter.held[held].damage else { continue };
                    (own, lanes & self.names(check.held, held))
                }
            };
            dice.set_where(lanes, self.splat(damage.dice));
            faces.set_where(lanes, self.splat(damage.faces));
            total.set_where(lanes, self.splat(damage.plus));
        }
        if is_critical.any() {
            total.add_where(is_critical, dice.saturating_mul(faces));
            dice.set_where(is_critical, zero);
        }
        while self.has(dice).any() {
            let faces = faces.only_where(self.has(dice));
            total = total + self.dice[Stream::of(member.side)].roll(self.simd, &faces);
            dice = dice - self.splat(1);
        }
        total.max(zero)
    }

    /// The damage must be 0 outside `lanes`.
    #[inline(always)]
    fn deal(&mut self, me: usize, target: V, damage: V, lanes: V::Mask) {
        let mut dealt = self.splat(0);
        for foe in self.foes(me) {
            let is_hit = lanes & self.names(target, foe);
            let (state, damage) = (&mut self.states[foe], damage.only_where(is_hit));
            let absorbed = damage.min(state.temporary_hp);
            let lost = (damage - absorbed).min(state.hp);
            (state.temporary_hp, state.hp, dealt) = (state.temporary_hp - absorbed, state.hp - lost, dealt + lost);
            let falls = is_hit & !self.stands(foe);
            if !self.block.is_light && falls.any() {
                self.count(Counter::KnockOuts.of(foe), self.splat(1).only_where(falls));
                self.count(Counter::TurnsBeforeFall.of(foe), self.turns_so_far(me, foe).only_where(falls));
            }
        }
        self.count(Counter::Damage.of(me), dealt);
    }

    /// Gives what a power's hit gives, unless it has ended the encounter.
    fn finish_hit(&mut self, me: usize, check: &Check<V>, hits: V::Mask) {
        vectorized!(self.simd, {
            let member = &self.encounter.members[me];
            let hits = hits & self.has(self.hit_points(1 - member.side));
            for held in member.powers.clone() {
                let (power, lanes) = (&self.encounter.held[held].power, hits & self.names(check.held, held));
                if !lanes.any() {
                    continue;
                }
                let until = self.after_next_turn().only_where(self.wherever(power.advantage.0 > 0));
                self.powers[held].hit.set_where(lanes, check.target);
                self.powers[held].advantage_until.set_where(lanes, until);
                let (penalty, save) = (self.splat(power.insight_penalty.0), self.splat(power.save_needed()));
                for foe in self.foes(me) {
                    let is_worse = lanes & self.names(check.target, foe) & penalty.above(self.states[foe].shaken);
                    self.states[foe].shaken.set_where(is_worse, penalty);
                    self.states[foe].save.set_where(is_worse, save);
                }
                let Some(whom) = power.surge else { continue };
                let allies = self.team(me).filter(|ally| *ally != me || whom == SurgeFor::AllyOrSelf);
                let neediest = argmin!(self, allies, it => (self.stands(it) & self.can_surge(it), self.states[it].hp));
                for ally in self.team(me) {
                    self.spend_surge(me, ally, lanes & self.names(neediest, ally));
                }
            }
        })
    }

    #[inline(always)]
    fn end_turn(&mut self, me: usize, mut lanes: V::Mask) {
        let (side, seats) = (self.encounter.members[me].side, self.splat(self.encounter.round_length()));
        let mut hit_points = [self.hit_points(0), self.hit_points(1)];
        let mut is_over = lanes & !self.has(hit_points[1 - side]);
        let saves = lanes & !is_over & self.has(self.states[me].save);
        if saves.any() {
            let d20 = self.splat(20).only_where(saves);
            let (face, state) = (self.dice[Stream::of(side)].roll(self.simd, &d20), &mut self.states[me]);
            let lasts = !saves | state.save.above(face);
            (state.shaken, state.save) = (state.shaken.only_where(lasts), state.save.only_where(lasts));
        }
        // Seats at or before hers are counted as the next round's.
        let (seat, mut next, mut next_seat) = (self.states[me].seat, self.splat(NOBODY), self.splat(V::MAX));
        for (member, state) in self.states.iter().enumerate() {
            let hers = state.seat + seats.only_where(state.seat.at_most(seat));
            let is_sooner = self.stands(member) & next_seat.above(hers);
            next.set_where(is_sooner, self.splat(member as i32));
            next_seat.set_where(is_sooner, hers);
        }
        let ends_round = lanes & seats.at_most(next_seat);
        is_over = is_over | (ends_round & self.round.is(self.splat(self.encounter.rules.max_rounds.0)));
        self.is_over = self.is_over | is_over;
        self.last_seat.set_where(is_over, seat);
        self.actor.set_where(lanes, V::select(is_over, self.splat(NOBODY), next));
        lanes = lanes & !is_over;
        if self.encounter.triggers.are_on(Event::Round) {
            self.on_round(lanes & ends_round);
            hit_points = [self.hit_points(0), self.hit_points(1)];
        }
        if !self.block.is_light && (lanes & ends_round).any() {
            self.record.steps_ended(lanes & ends_round, &self.round, &{ hit_points }, self.block);
        }
        self.round.add_where(lanes & ends_round, self.splat(1));
        self.clock.add_where(lanes, next_seat - seat);
    }
}
