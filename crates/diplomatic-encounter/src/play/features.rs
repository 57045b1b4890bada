//! What a learner may choose among, and what its network sees of an encounter.

use crate::read::{Fact, Whom};
use crate::rules::{Deed, Encounter, Move, NOBODY, Phase, Position};
use retort_play::{Features, Learnable};
use std::ops::Range;

/// How many numbers describe a member, beside those for her powers and counters.
const OF_A_MEMBER: usize = 24;
/// In a larger cast than this, a learner weighs moves against only a few members.
const SMALL_CAST: usize = 16;

/// The check in hand: its chance in twentieths, and its mean damage or healing allowing for that.
#[derive(Clone, Copy, Default)]
struct Pending {
    deed: Deed,
    target: usize,
    chance: i32,
    effect: i32,
}

impl Learnable for Encounter {
    const CODES: Option<retort_play::Codes<Move>> = Some((Move::code, Move::of_code));

    fn sensible_moves(&self, position: &Position, moves: &mut Vec<Move>) {
        let targets = self.likely_targets(position);
        self.each_move(position, &mut |legal| {
            let is_aimed_well = !legal.deed.is_basic() || targets.is_none_or(|it| it.contains(&legal.target.into()));
            moves.extend((is_aimed_well && self.has_a_fit_skill(position, legal)).then_some(legal));
        });
    }

    fn is_minor(&self, position: &Position) -> bool {
        matches!(position.now.phase, Phase::Missed | Phase::Hit)
    }

    fn features(&self, position: &Position, features: &mut Features) {
        let (now, pending) = (&position.now, self.pending(position));
        let moment = match (now.phase, pending.deed) {
            (Phase::Turn, _) => 0,
            (Phase::Initiative | Phase::Save | Phase::Over, _) => 1,
            (_, Deed::Feint) => 2,
            (_, Deed::Defend) => 3,
            (Phase::Damage, _) => 4,
            _ => 5,
        };
        features.moment(6 * now.side + moment);
        (0..self.members.len()).for_each(|member| self.put_member(position, member, &pending, features));
        for side in 0..2 {
            let Pending { deed, target, chance, effect } = if side == now.side { pending } else { Pending::default() };
            let left = if chance > 0 { position.states[target].hp + position.states[target].temporary_hp } else { 0 };
            let (is_attack, is_defence) =
                (i32::from(!matches!(deed, Deed::Feint | Deed::Defend)), i32::from(deed == Deed::Defend));
            let is_lie = deed == Deed::Attack && now.check.skill == self.skills.bluff && self.members[now.actor].lies;
            let is_boosted = i32::from(now.check.boosted);
            features.put([now.teams[side].hp, now.teams[side].standing, chance]);
            features.put([effect * is_attack, effect * is_defence, left * is_attack, left * is_defence]);
            features.put([chance * i32::from(is_lie && now.phase != Phase::Damage), chance * is_boosted * is_defence]);
            features.put_category(if chance > 0 { (now.check.held + 1) as usize } else { 0 });
        }
        // Few rounds are allowed only by a house rule.
        features.put([(now.round + 12 - self.rules.max_rounds.0).max(0)]);
    }

    fn alike_steps(&self) -> Option<Range<i32>> {
        if self.triggers.use_fact(Fact::Round as usize) {
            return None;
        }
        let orders = self.members.iter().flat_map(|it| it.script.on_turn.iter().chain(&it.script.after_roll));
        let mut conditions = orders.flat_map(|order| [&order.of_herself, &order.of_target]);
        let first = conditions.try_fold(1, |first, it| Some(it.blind_from(Fact::Round as usize)?.max(first)))?;
        Some(first..self.rules.max_rounds.0)
    }
}

impl Encounter {
    /// In a large cast, the members who are worth aiming at.
    fn likely_targets(&self, position: &Position) -> Option<[usize; 5]> {
        (self.members.len() > SMALL_CAST).then(|| {
            let (now, foe) = (&position.now, |whom| self.foe(position, &whom));
            let neediest = self.neediest(position, self.teams[now.side].clone());
            [foe(Whom::Weakest), foe(Whom::Easiest), foe(Whom::Strongest), neediest, None]
                .map(|it| it.unwrap_or(now.actor))
        })
    }

    fn pending(&self, position: &Position) -> Pending {
        let (now, check) = (&position.now, &position.now.check);
        let (actor, target) = (&self.members[now.actor], usize::from(check.target));
        let with = |more| self.rules.dice.share(self.needed(check, more));
        let success = match now.phase {
            Phase::Check => with(0) + actor.roleplay as f32 * (with(self.rules.in_character.0) - with(0)),
            Phase::Reroll => with(self.in_character(check)),
            Phase::Damage => 1.0,
            _ => return Pending::default(),
        };
        let (member, state) = (&self.members[target], &position.states[target]);
        let size = match check.deed {
            Deed::Feint => 0.0,
            Deed::Defend => member.surge_value.min(member.start.hp - state.hp) as f32,
            _ => {
                let damage = self.damage(position);
                let mean = damage.plus as f32 + (damage.dice * (damage.faces + 1)) as f32 / 2.0;
                mean.min((state.hp + state.temporary_hp) as f32)
            }
        };
        let [chance, effect] = [success * 20.0, success * size * 2.0].map(|it| (it + 0.5) as i32);
        Pending { deed: check.deed, target, chance, effect }
    }

    fn put_member(&self, position: &Position, place: usize, pending: &Pending, features: &mut Features) {
        let (now, member, state) = (&position.now, &self.members[place], &position.states[place]);
        self.triggers.put_features(place, &position.counters, state.bonus, features);
        let inputs = features.take(OF_A_MEMBER + 3 * member.powers.len());
        let Some((own, powers)) = inputs.split_first_chunk_mut::<OF_A_MEMBER>() else { return };
        if place == pending.target && pending.chance > 0 {
            let first = match pending.deed {
                Deed::Feint => 0,
                Deed::Defend => 1,
                _ => 3,
            };
            (own[first + 1], own[first]) = (Features::narrow(pending.effect), pending.chance as i16);
        }
        if state.hp == 0 {
            own[5] = 1;
            return;
        }
        let (start, count) = (&member.start, self.members.len() as i32);
        let waits = state.seat - position.states[now.actor].seat - i32::from(now.phase != Phase::Turn);
        let waits = waits + if waits < 0 { count } else { 0 };
        let waits = if now.phase == Phase::Initiative { state.initiative / 4 } else { waits };
        let first = [state.hp, waits, (place == now.actor).into(), state.surges];
        own[6..10].copy_from_slice(&first.map(|it| it.min(30_000) as i16));
        let rest = [
            state.temporary_hp,
            (state.feinted_until - now.clock).max(0),
            (now.clock < state.open_until).into(),
            (state.lied_to != NOBODY).into(),
            (state.prepared != NOBODY).into(),
            if start.talking_points == i32::MAX { 0 } else { start.talking_points - state.talking_points },
            (state.talking_points == 0).into(),
            state.shaken,
            state.proofs,
            state.promises,
            state.fame,
            state.utilities,
            state.import,
            0,
        ];
        own[10..].copy_from_slice(&rest.map(|it| it as i16));
        let held = self.powers_of(member).iter().zip(&position.powers[member.powers.clone()]);
        for ((held, power), inputs) in held.zip(powers.as_chunks_mut().0) {
            let lasts = usize::try_from(power.hit).is_ok_and(|target| position.states[target].hp > 0);
            *inputs = [power.is_spent == 0, lasts && held.power.proof, lasts && now.clock < power.advantage_until]
                .map(i16::from);
        }
    }
}
