//! The duels in hand, a lane each, and how a lane takes a new one.

use super::super::duel::{Duel, NONE};
use super::super::policy::FACTS;
use super::super::position::{Phase, Position};
use super::plan::{Plan, Room};
use super::record::{Record, SideRecord};
use crate::dice::{Seeded, Stream};
use crate::game::{Block, Game, Outcome};
use crate::lanes::{Hands, Lanes, Mask, each};

/// In place of a speaker, a lane whose duel is over holds how it ended. A win by side n is `WIN - n`.
pub(super) const UNFINISHED: i32 = -1;
pub(super) const TIE: i32 = -2;
pub(super) const WIN: i32 = -3;

pub(super) struct Floor<'a, V: Lanes> {
    pub simd: V::Simd,
    pub duel: &'a Duel,
    pub plans: &'a [Plan<'a, V>],
    pub room: Room<V>,
    pub now: Now<V>,
    pub sides: Vec<SideState<V>>,
    pub facts: [V; FACTS.len()],
    pub stack: Vec<V>,
    /// The lowest bonus and the highest count so far.
    pub lowest_bonus: V,
    pub highest_count: V,
    /// Each lane's duel, and a bit for each lane that has one.
    duels: [u64; 64],
    seated: u64,
    /// Each lane's streams other than its hands, if any side draws on them.
    pub luck: Vec<Seeded>,
    /// The scalar rules work the audience, from these starts.
    audience: Option<(Vec<Position>, Position)>,
    pub record: Record<V>,
}

/// As `position::Now`.
pub(super) struct Now<V: Lanes> {
    pub exchanges: V,
    pub speaker: V,
    pub listener: V,
    pub ante: V,
    pub dc: V,
    /// The standing check's voice, whose low bits are its tactic; that tactic alone; and its member, in a team.
    pub voice: V,
    pub tactic: V,
    pub member: V,
    pub is_opening: V::Mask,
    pub ante_on_win: V,
    /// The side that rolled last, with more than two.
    pub last_to_roll: V,
}

pub(super) struct SideState<V: Lanes> {
    pub determination: V,
    pub general_edges: V,
    pub all_edges: V,
    pub is_out: V::Mask,
    /// One for each of the plan's voices.
    pub bonuses: Vec<Column<V>>,
    /// Only the edges that can be there have a column.
    pub edges: Vec<Edges<V>>,
    pub edges_against: Vec<Edges<V>>,
    pub hands: Hands<V>,
    /// Where its hand has been drawn from.
    pub hand_is_used: V::Mask,
    /// The next duel that it opens.
    next_duel: u64,
    pub record: SideRecord<V>,
}

pub(super) struct Column<V> {
    pub value: V,
    start: V,
}

pub(super) struct Edges<V> {
    pub count: Column<V>,
    pub member: V,
    pub tactic: V,
    of: (usize, usize),
}

impl<V: Lanes> Column<V> {
    fn new(simd: V::Simd, start: i32) -> Self {
        Self { value: V::all(simd, start), start: V::all(simd, start) }
    }
}

impl<V: Lanes> Edges<V> {
    #[inline(always)]
    pub fn are_for(&self, member: V, tactic: V) -> V::Mask {
        self.member.is(member) & self.tactic.is(tactic)
    }
}

impl<V: Lanes> SideState<V> {
    fn new(simd: V::Simd, duel: &Duel, place: usize, plan: &Plan<V>, block: &Block) -> Self {
        let (zero, nowhere, start) = (V::all(simd, 0), V::mask(simd, 0), &duel.start.members);
        let (mut edges, mut edges_against) = (Vec::new(), Vec::new());
        for member in duel.sides[place].members.clone() {
            let column = |tactic: usize, count| Edges {
                count: Column::new(simd, count),
                member: V::all(simd, if duel.sides[place].is_team { member as i32 } else { 0 }),
                tactic: V::all(simd, tactic as i32),
                of: (member, tactic),
            };
            let (own, against) = (duel.members[member].edges_may_change, duel.members[member].edges_against_may_change);
            edges.extend(each(own.into()).map(|tactic| column(tactic, start[member].edges[tactic])));
            edges_against
                .extend(each(against.into()).map(|tactic| column(tactic, start[member].edges_against[tactic])));
        }
        let opens = |duel_index: &u64| duel.openers[(duel_index % duel.openers.len() as u64) as usize] == place;
        Self {
            determination: zero,
            general_edges: zero,
            all_edges: zero,
            is_out: nowhere,
            bonuses: plan
                .voices
                .iter()
                .map(|voice| Column::new(simd, start[voice.member].bonus[voice.tactic]))
                .collect(),
            edges,
            edges_against,
            hands: Hands::new(simd),
            hand_is_used: nowhere,
            next_duel: block.duels.clone().take(duel.openers.len()).find(opens).unwrap_or(block.duels.end),
            record: SideRecord::new(duel, place, plan.voices.len()),
        }
    }
}

impl<'a, V: Lanes> Floor<'a, V> {
    pub fn new(simd: V::Simd, duel: &'a Duel, plans: &'a [Plan<'a, V>], room: Room<V>, block: &Block) -> Self {
        let (zero, none) = (V::all(simd, 0), V::all(simd, NONE as i32));
        let starts = duel.starts();
        let works_audience = matches!(starts[0].now.phase, Phase::Audience(_));
        let draws = |side: &super::super::duel::Side| side.roleplay > 0.0 || side.policy.picks_at_random();
        let needs_luck = works_audience || duel.is_multidirectional() || duel.sides.iter().any(draws);
        Self {
            simd,
            duel,
            plans,
            now: Now {
                exchanges: zero,
                speaker: V::all(simd, UNFINISHED),
                listener: zero,
                ante: zero,
                dc: zero,
                voice: none,
                tactic: none,
                member: zero,
                is_opening: V::mask(simd, 0),
                ante_on_win: zero,
                last_to_roll: zero,
            },
            sides: plans
                .iter()
                .enumerate()
                .map(|(place, plan)| SideState::new(simd, duel, place, plan, block))
                .collect(),
            facts: [zero; FACTS.len()],
            stack: Vec::new(),
            lowest_bonus: room.lowest_bonus,
            highest_count: zero,
            room,
            duels: [0; 64],
            seated: 0,
            luck: vec![Seeded::new(block.seed, 0); if needs_luck { V::LEN } else { 0 }],
            audience: works_audience.then(|| (starts, duel.start.clone())),
            record: Record::new(duel),
        }
    }

    #[inline(always)]
    pub fn all(&self, value: i32) -> V {
        V::all(self.simd, value)
    }

    #[inline(always)]
    pub fn nowhere(&self) -> V::Mask {
        V::mask(self.simd, 0)
    }

    #[inline(always)]
    pub fn has_outgrown_lanes(&self) -> bool {
        (self.room.lowest_bonus.above(self.lowest_bonus) | self.highest_count.above(self.room.highest_count)).any()
    }

    /// Gives the lanes that are free the next duels that `opener` opens. It is false once the whole block is played.
    #[inline(always)]
    pub fn seat_new_duels(&mut self, opener: usize, block: &mut Block) -> bool {
        let free = self.all(0).above(self.now.speaker).bits();
        let (mut next, end, stride) = (self.sides[opener].next_duel, block.duels.end, self.duel.openers.len() as u64);
        if next >= end {
            if free.count_ones() < V::LEN as u32 || self.sides.iter().any(|side| side.next_duel < end) {
                return true;
            }
            each(self.seated).for_each(|lane| self.retire(lane, block));
            return false;
        }
        let mut taken = 0;
        for lane in each(free) {
            if next >= end {
                break;
            }
            if self.seated >> lane & 1 == 1 {
                self.retire(lane, block);
            }
            for (place, side) in self.sides.iter_mut().enumerate() {
                side.hands.start(lane, block.seed.state(next, Stream::of(place)));
            }
            if let Some(luck) = self.luck.get_mut(lane) {
                luck.start(next);
            }
            (self.duels[lane % 64], taken, next) = (next, taken | 1 << lane, next + stride);
        }
        (self.sides[opener].next_duel, self.seated) = (next, self.seated | taken);
        self.reset(V::mask(self.simd, taken), opener);
        if self.audience.is_some() {
            each(taken).for_each(|lane| self.work_audience(lane));
        }
        true
    }

    #[inline(always)]
    fn retire(&mut self, lane: usize, block: &mut Block) {
        let outcome = match self.now.speaker.get(lane) {
            UNFINISHED => Outcome::Unfinished,
            TIE => Outcome::Tie,
            win => Outcome::win((WIN - win) as usize),
        };
        let (duel, steps) = (self.duels[lane % 64], self.now.exchanges.get(lane) as usize);
        self.record.duel_ended(duel, steps, outcome, self.sides.iter().map(|side| side.determination.get(lane)));
        if let Some(outcomes) = &mut block.outcomes {
            outcomes[(duel - block.duels.start) as usize] = outcome;
        }
    }

    #[inline(always)]
    fn reset(&mut self, lanes: V::Mask, opener: usize) {
        let (simd, zero, opener) = (self.simd, self.all(0), self.all(opener as i32));
        self.clear_exchange(lanes);
        self.now.exchanges.put(lanes, zero);
        self.now.speaker.put(lanes, opener);
        self.now.listener.put(lanes, opener);
        self.now.last_to_roll.put(lanes, V::all(simd, -1));
        for (side, start) in self.sides.iter_mut().zip(&self.duel.start.sides) {
            side.determination.put(lanes, V::all(simd, start.determination));
            side.general_edges.put(lanes, V::all(simd, start.general_edges));
            side.all_edges.put(lanes, V::all(simd, start.all_edges));
            (side.is_out, side.hand_is_used) = (side.is_out & !lanes, side.hand_is_used | lanes);
            side.record.forget_speakers(lanes.bits());
            for column in &mut side.bonuses {
                column.value.put(lanes, column.start);
            }
            for edges in side.edges.iter_mut().chain(&mut side.edges_against) {
                edges.count.value.put(lanes, edges.count.start);
            }
        }
    }

    #[inline(always)]
    pub fn clear_exchange(&mut self, lanes: V::Mask) {
        let (zero, none) = (self.all(0), self.all(NONE as i32));
        self.now.tactic.put(lanes, none);
        self.now.ante.put(lanes, zero);
        self.now.dc.put(lanes, zero);
    }

    #[inline(never)]
    fn work_audience(&mut self, lane: usize) {
        let Some((starts, at)) = &mut self.audience else { return };
        at.clone_from(&starts[0]);
        while let Phase::Audience(working) = at.now.phase {
            self.duel.roll_attempt(at, working, &mut self.luck[lane], &mut self.record.tally);
        }
        for (side, state) in self.sides.iter_mut().zip(&at.sides) {
            side.all_edges.set(lane, state.all_edges);
            for Edges { count, of: (member, tactic), .. } in &mut side.edges {
                count.value.set(lane, at.members[*member].edges[*tactic]);
            }
            for Edges { count, of: (member, tactic), .. } in &mut side.edges_against {
                count.value.set(lane, at.members[*member].edges_against[*tactic]);
            }
        }
    }
}
