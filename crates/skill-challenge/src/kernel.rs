//! The rules a second time, for dozens of challenges at once. A test holds the two equal.
//!
//! The members are called in turn. A lane that has ended takes the next challenge when the first one's turn comes round.

use crate::challenge::{Action, Challenge, Fact, Member, UNLIMITED};
use retort_engine::block::{Block, Fast, OnLanes};
use retort_engine::dice::Stream;
use retort_engine::game::{Outcome, Watcher};
use retort_engine::kernel::{Kernel, LaneDice, Record};
use retort_engine::lanes::{Facts, Lanes, Mask, gather, set_bits, vectorized};

struct LaneState<'a, 'b, V: Lanes> {
    simd: V::Simd,
    challenge: &'a Challenge,
    block: &'a mut Block<'b>,
    dice: LaneDice,
    record: Record<V>,
    facts: Facts<V>,
    is_playing: V::Mask,
    checks: V,
    failures_left: V,
    successes_left: V,
    /// By skill. It is empty if no skill has a limit.
    uses_left: Vec<V>,
}

impl Fast for Challenge {
    fn play_on_lanes(&self, block: &mut Block) -> OnLanes {
        retort_engine::kernel::play(self, block)
    }
}

impl Kernel for Challenge {
    const CAN_BE_NARROW: bool = false;

    fn play<V: Lanes>(&self, simd: V::Simd, block: &mut Block) -> bool {
        let (zero, mut next) = (V::splat(simd, 0), block.duels.start);
        let luck = self.lines.iter().any(|line| matches!(line.action, Action::Any)).then_some(Stream::luck(0));
        let mut state = LaneState::<V> {
            simd,
            challenge: self,
            dice: LaneDice::new(block, [Stream::of(0)].into_iter().chain(luck).collect()),
            record: Record::with_start(simd, &[self.failures], block),
            facts: Facts::new(simd, 0),
            is_playing: V::nowhere(simd),
            checks: zero,
            failures_left: zero,
            successes_left: zero,
            uses_left: vec![zero; if self.has_limits { self.skills.len() } else { 0 }],
            block,
        };
        while state.play_a_round(&mut next) {}
        state.record.finish(block);
        true
    }
}

impl<V: Lanes> LaneState<'_, '_, V> {
    #[inline(always)]
    fn splat(&self, value: i32) -> V {
        V::splat(self.simd, value)
    }

    /// Starts challenges in the free lanes, gives each member a turn in all lanes together, and counts those that end.
    /// It is false once the whole block is played.
    fn play_a_round(&mut self, next: &mut u64) -> bool {
        vectorized!(self.simd, {
            let (challenge, simd) = (self.challenge, self.simd);
            let seated = self.dice.seat::<V>(simd, &!self.is_playing, next, 1);
            self.checks.set_where(seated, V::splat(simd, 0));
            self.failures_left.set_where(seated, V::splat(simd, challenge.failures));
            self.successes_left.set_where(seated, V::splat(simd, challenge.successes));
            for (left, skill) in self.uses_left.iter_mut().zip(&challenge.skills) {
                left.set_where(seated, V::splat(simd, if skill.limit == UNLIMITED { V::MAX } else { skill.limit }));
            }
            self.is_playing = self.is_playing | seated;
            let began = self.is_playing;
            for member in &challenge.members {
                if self.is_playing.any() {
                    self.take_turn(member);
                }
            }
            let (ended, left) = ((began & !self.is_playing, &self.dice.places), [self.failures_left]);
            self.record.ended(ended, &self.checks, &left, self.block, |lane| {
                std::hint::select_unpredictable(left[0].get(lane) > 0, Outcome::win(0), Outcome::Failure)
            });
            began.any()
        })
    }

    #[inline(always)]
    fn is_usable(&self, skill: usize) -> V::Mask {
        match self.uses_left.get(skill) {
            Some(left) => self.is_playing & left.above(self.splat(0)),
            None => self.is_playing,
        }
    }

    /// Where she has no skill left, she is passed over.
    #[inline(always)]
    fn take_turn(&mut self, member: &Member) {
        let (challenge, zero, one, mut skill) = (self.challenge, self.splat(0), self.splat(1), self.splat(-1));
        // Without limits, she only ever needs her best unless a line names another.
        for &each in member.ranked[..if challenge.has_limits { member.ranked.len() } else { 1 }].iter().rev() {
            skill.set_where(self.is_usable(each), self.splat(each as i32));
        }
        let lanes = zero.at_most(skill);
        skill = self.choose(member, skill, lanes);
        let roll = challenge.dice.check_on_lanes::<V>(self.simd, &mut self.dice[Stream::of(0)], lanes);
        let (mut succeeds, mut unrolled) = (V::nowhere(self.simd), lanes);
        for &each in &member.ranked {
            let uses = unrolled & skill.is(self.splat(each as i32));
            let does = uses & self.splat(member.needed[each]).at_most(roll);
            self.block.tally.count(2 * each, (uses & !does).count());
            self.block.tally.count(2 * each + 1, does.count());
            if let Some(left) = self.uses_left.get_mut(each) {
                left.sub_where(does, one);
            }
            (succeeds, unrolled) = (succeeds | does, unrolled & !uses);
            if !unrolled.any() {
                break;
            }
        }
        self.checks.add_where(lanes, one);
        self.successes_left.sub_where(succeeds, one);
        self.failures_left.sub_where(lanes & !succeeds, one);
        self.record.steps_ended(lanes, &self.checks, &[self.failures_left], self.block);
        self.is_playing = self.is_playing & self.successes_left.min(self.failures_left).above(zero);
    }

    #[inline(always)]
    fn choose(&mut self, member: &Member, best: V, mut asked: V::Mask) -> V {
        let (one, mut chosen) = (self.splat(1), best);
        for line in &self.challenge.lines {
            let (mut skill, mut fired) = (best, asked);
            match line.action {
                Action::Best => {}
                Action::Skill(named) if member.ranked.contains(&named) => {
                    (skill, fired) = (self.splat(named as i32), asked & self.is_usable(named));
                }
                Action::Skill(_) => continue,
                Action::Any => {
                    let mut ways = self.splat(0);
                    for &each in &member.ranked {
                        ways.add_where(asked & self.is_usable(each), one);
                    }
                    let mut left = self.dice[Stream::luck(0)].roll(self.simd, &ways);
                    for &each in &member.ranked {
                        skill.set_where(self.is_usable(each) & left.is(one), self.splat(each as i32));
                        left.sub_where(self.is_usable(each), one);
                    }
                }
            }
            for fact in set_bits(line.condition.uses) {
                self.facts[fact] = self.fact(member, skill, fact);
            }
            fired = self.facts.holds(&line.condition, fired);
            self.block.tally.line_fired_often(0, line.number, fired.count());
            chosen.set_where(fired, skill);
            asked = asked & !fired;
        }
        chosen
    }

    #[inline(always)]
    fn fact(&self, member: &Member, skill: V, fact: usize) -> V {
        let (simd, challenge, skills) = (self.simd, self.challenge, member.ranked.iter().copied());
        match Fact::ALL[fact] {
            Fact::Check => self.checks + self.splat(1),
            Fact::Me => self.splat(member.word),
            Fact::Successes => self.splat(challenge.successes) - self.successes_left,
            Fact::Failures => self.splat(challenge.failures) - self.failures_left,
            Fact::UsesLeft if challenge.has_limits => {
                gather!(simd, skill, it in skills => self.uses_left[it]).min(self.successes_left)
            }
            Fact::UsesLeft | Fact::SuccessesLeft => self.successes_left,
            Fact::FailuresLeft => self.failures_left,
            Fact::Chance => gather!(simd, skill, it in skills => self.splat(challenge.dice.chance(member.needed[it]))),
        }
    }
}
