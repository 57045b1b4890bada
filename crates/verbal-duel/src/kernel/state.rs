//! The duels in hand, a lane each, and how a lane takes a new one.

use super::bounds::Bounds;
use super::plan::{Plan, fine_facts};
use crate::read::NONE;
use crate::rules::{Duel, LOSSES};
use retort_engine::block::Block;
use retort_engine::dice::Stream;
use retort_engine::game::Outcome;
use retort_engine::kernel::{LaneDice, Record};
use retort_engine::lanes::{Facts, Hands, Lanes, Log, Mask, set_bits, vectorized};

/// In place of a speaker, a lane whose duel is over holds how it ended. A win by side n is `WIN - n`.
pub(super) const UNFINISHED: i32 = -1;
pub(super) const TIE: i32 = -2;
pub(super) const WIN: i32 = -3;

pub(super) struct LaneState<'a, 'b, V: Lanes> {
    pub simd: V::Simd,
    pub duel: &'a Duel,
    pub plans: &'a [Plan],
    pub bounds: Bounds,
    pub now: Now<V>,
    pub sides: Vec<SideState<V>>,
    pub facts: Facts<V>,
    /// Where each line of a `reroll` list held when it was last tested.
    pub held: Vec<V::Mask>,
    /// `chance_in` by rolls and then totals, or -1 until it is first needed.
    pub chances: Vec<i32>,
    /// As `Position::counters`.
    pub counters: Vec<V>,
    /// A trigger has gone past what lanes can hold.
    pub has_outgrown: bool,
    /// The lowest bonus so far.
    pub lowest_bonus: V,
    pub dice: LaneDice,
    /// For each bias that a side wishes for: where it is known, and for how many it is seeded or spoiled.
    pub biases: Vec<(V::Mask, V)>,
    /// The lanes whose duels are yet to be counted.
    is_seated: V::Mask,
    pub block: &'a mut Block<'b>,
    pub record: Record<V>,
}

/// As `position::Now`.
pub(super) struct Now<V: Lanes> {
    pub exchanges: V,
    pub speaker: V,
    /// Kept only with more than two sides.
    pub listener: V,
    /// Until an exchange is opened, these are left over from the last.
    pub ante: V,
    pub dc: V,
    /// The standing check's pairing, whose low bits are its tactic; that tactic alone; and its member, in a team.
    pub pairing: V,
    pub tactic: V,
    pub member: V,
    pub is_opening: V::Mask,
    pub ante_on_win: V,
    /// The side that rolled last, with more than two.
    pub last_to_roll: V,
    /// A trigger has won the exchange for the standing check, so the speaker has no answer.
    pub is_beaten: V::Mask,
    /// These are kept only for triggers: the rolls of this exchange, the last one to stand, and the last ante paid.
    pub rolls: V,
    pub roll: V,
    pub paid: V,
}

pub(super) struct SideState<V: Lanes> {
    pub determination: V,
    pub general_edges: V,
    pub all_edges: V,
    pub is_out: V::Mask,
    pub bonus: V,
    /// One for each of the plan's pairings.
    pub bonuses: Vec<V>,
    /// Only the edges that can be there have a column.
    pub edges: Vec<Edges<V>>,
    pub edges_against: Vec<Edges<V>>,
    pub hands: Hands<V>,
    /// Where its hand has been drawn from.
    pub hand_is_used: V::Mask,
    /// By member, where she must wait for her teammates. It is empty unless everyone takes a turn.
    pub waits: Vec<V::Mask>,
    /// The next duel that it opens.
    next_duel: u64,
    /// For each member of a team, the lanes in whose duels she has spoken.
    pub has_spoken: Vec<V::Mask>,
    /// How and at what ante it has lost exchanges, as places among its `Counter::Lost`.
    pub losses: Log<V>,
    /// The last column is for one that has no other to pair with.
    pub loss_pairs: Vec<[u32; LOSSES + 1]>,
    /// One for each of the plan's pairings.
    pub uses: Vec<Uses>,
}

#[derive(Clone, Default)]
pub(super) struct Uses {
    pub opened: u64,
    pub raised: u64,
    pub countered: u64,
    pub won: u64,
}

pub(super) struct Edges<V> {
    pub count: V,
    start: i32,
    is_team: bool,
    pub member: usize,
    pub tactic: usize,
}

impl<V: Lanes> Edges<V> {
    #[inline(always)]
    pub fn are_for(&self, simd: V::Simd, member: V, tactic: V) -> V::Mask {
        let fits = tactic.is(V::splat(simd, self.tactic as i32));
        if self.is_team { fits & member.is(V::splat(simd, self.member as i32)) } else { fits }
    }
}

impl<V: Lanes> SideState<V> {
    fn new(simd: V::Simd, duel: &Duel, place: usize, plan: &Plan, block: &Block) -> Self {
        let (zero, nowhere, start) = (V::splat(simd, 0), V::nowhere(simd), &duel.start.members);
        let (members, is_team) = (duel.sides[place].members.clone(), duel.sides[place].is_team);
        let (mut edges, mut edges_against) = (Vec::new(), Vec::new());
        for member in members.clone() {
            let column = |tactic, start| Edges { count: zero, start, is_team, member, tactic };
            let (own, against) = (duel.members[member].edges_may_change, duel.members[member].edges_against_may_change);
            edges.extend(set_bits(own.into()).map(|it| column(it, start[member].edges[it])));
            edges_against.extend(set_bits(against.into()).map(|it| column(it, start[member].edges_against[it])));
        }
        let opens = |duel_index: &u64| duel.openers[(duel_index % duel.openers.len() as u64) as usize] == place;
        Self {
            determination: zero,
            general_edges: zero,
            all_edges: zero,
            is_out: nowhere,
            bonus: zero,
            bonuses: plan.pairings.iter().map(|pairing| V::splat(simd, pairing.bonus)).collect(),
            edges,
            edges_against,
            hands: Hands::new(zero),
            hand_is_used: nowhere,
            waits: vec![nowhere; if duel.takes_turns(place) { members.len() } else { 0 }],
            next_duel: block.duels.clone().take(duel.openers.len()).find(opens).unwrap_or(block.duels.end),
            has_spoken: vec![nowhere; if is_team { members.len() } else { 0 }],
            losses: Log::default(),
            loss_pairs: vec![[0; LOSSES + 1]; LOSSES],
            uses: vec![Uses::default(); plan.pairings.len()],
        }
    }
}

impl<'a, 'b, V: Lanes> LaneState<'a, 'b, V> {
    pub fn new(simd: V::Simd, duel: &'a Duel, plans: &'a [Plan], bounds: Bounds, block: &'a mut Block<'b>) -> Self {
        let (zero, none) = (V::splat(simd, 0), V::splat(simd, NONE as i32));
        let sides = || 0..plans.len();
        let prepares = |side: &usize| duel.triggers.have_dice() || !duel.sides[*side].preparation.attempts.is_empty();
        let is_lucky = |side: &usize| duel.sides[*side].roleplay > 0.0 || duel.sides[*side].policy.picks_at_random();
        let luck = sides().filter(|side| duel.is_multidirectional() || is_lucky(side)).map(Stream::luck);
        let streams = sides().map(Stream::of).chain(sides().filter(prepares).map(Stream::preparation)).chain(luck);
        let starts = Vec::from_iter(duel.sides.iter().map(|side| side.start));
        Self {
            simd,
            duel,
            plans,
            now: Now {
                exchanges: zero,
                speaker: V::splat(simd, UNFINISHED),
                listener: zero,
                ante: zero,
                dc: zero,
                pairing: none,
                tactic: none,
                member: zero,
                is_opening: V::nowhere(simd),
                ante_on_win: zero,
                last_to_roll: zero,
                is_beaten: V::nowhere(simd),
                rolls: zero,
                roll: zero,
                paid: zero,
            },
            sides: sides().map(|side| SideState::new(simd, duel, side, &plans[side], block)).collect(),
            facts: Facts::new(simd, fine_facts(duel)),
            held: Vec::new(),
            chances: Vec::new(),
            counters: vec![zero; duel.start.counters.len()],
            has_outgrown: false,
            lowest_bonus: V::splat(simd, bounds.lowest_bonus),
            bounds,
            dice: LaneDice::new(block, streams.collect()),
            biases: Vec::new(),
            is_seated: V::nowhere(simd),
            record: Record::with_start(simd, &starts, block),
            block,
        }
    }

    #[inline(always)]
    pub fn splat(&self, value: i32) -> V {
        V::splat(self.simd, value)
    }

    #[inline(always)]
    pub fn nowhere(&self) -> V::Mask {
        V::nowhere(self.simd)
    }

    /// Counts the duels that are over, and gives their lanes the next that `opener` opens. It is false once the whole
    /// block is played. Until then, a side with none to open leaves both to the others.
    pub fn seat_new_duels(&mut self, opener: usize) -> bool {
        vectorized!(self.simd, {
            let (free, now) = (self.splat(0).above(self.now.speaker), &self.now);
            if self.sides[opener].next_duel >= self.block.duels.end && (!free).any() {
                return true;
            }
            let (ended, left) = (free & self.is_seated, self.sides.iter().map(|side| &side.determination));
            self.record.ended((ended, &self.dice.places), &now.exchanges, left, self.block, |lane| {
                match now.speaker.get(lane) {
                    UNFINISHED => Outcome::Unfinished,
                    TIE => Outcome::Tie,
                    win => Outcome::win((WIN - win) as usize),
                }
            });
            let (next, stride) = (&mut self.sides[opener].next_duel, self.duel.openers.len() as u64);
            let seated = self.dice.seat::<V>(self.simd, &free, next, stride);
            self.is_seated = !free | seated;
            self.reset(seated, opener);
            for (place, side) in self.duel.sides.iter().enumerate() {
                if !side.preparation.attempts.is_empty() {
                    self.work_audience(place, seated);
                }
            }
            self.is_seated.any() || self.sides.iter().any(|side| side.next_duel < self.block.duels.end)
        })
    }

    #[inline(always)]
    fn reset(&mut self, lanes: V::Mask, opener: usize) {
        let (simd, zero, opener) = (self.simd, self.splat(0), self.splat(opener as i32));
        self.now.tactic.set_where(lanes, self.splat(NONE as i32));
        self.now.exchanges.set_where(lanes, zero);
        self.now.speaker.set_where(lanes, opener);
        if self.duel.is_multidirectional() {
            self.now.listener.set_where(lanes, opener);
            self.now.last_to_roll.set_where(lanes, V::splat(simd, -1));
        }
        for (counter, start) in self.counters.iter_mut().zip(&self.duel.start.counters) {
            counter.set_where(lanes, V::splat(simd, *start));
        }
        for ((side, start), plan) in self.sides.iter_mut().zip(&self.duel.start.sides).zip(self.plans) {
            side.bonus.set_where(lanes, zero);
            side.determination.set_where(lanes, V::splat(simd, start.determination));
            side.general_edges.set_where(lanes, V::splat(simd, start.general_edges));
            side.all_edges.set_where(lanes, V::splat(simd, start.all_edges));
            (side.is_out, side.hand_is_used) = (side.is_out & !lanes, side.hand_is_used | lanes);
            for flag in side.waits.iter_mut().chain(&mut side.has_spoken) {
                *flag = *flag & !lanes;
            }
            for (bonus, pairing) in side.bonuses.iter_mut().zip(&plan.pairings) {
                bonus.set_where(lanes, V::splat(simd, pairing.bonus));
            }
            for edges in [&mut side.edges, &mut side.edges_against].into_iter().flatten() {
                edges.count.set_where(lanes, V::splat(simd, edges.start));
            }
        }
    }

    #[inline(always)]
    pub fn listener(&self, me: usize) -> V {
        if self.duel.is_multidirectional() { self.now.listener } else { self.splat(1 - me as i32) }
    }
}
