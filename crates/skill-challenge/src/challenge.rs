//! A challenge and its rules: the members take turns, and each makes one check.

use retort_engine::dice::{Call, Dice, Stream, any_of};
use retort_engine::game::{Game, Next, Outcome, Outline, Watcher};
use retort_house::{HouseDice, clone_in_place};
use retort_language::english::capital;
use retort_language::keys::Name;
use retort_language::script::{Kind, Line, facts};
use retort_play::turn::the;
use retort_play::{Features, Learnable};

pub(crate) const UNLIMITED: i32 = i32::MAX;

facts! {
    Check = "check": Kind::Number,
    Me = "me": Kind::Word,
    Successes = "successes": Kind::Number,
    Failures = "failures": Kind::Number,
    SuccessesLeft = "successes_left": Kind::Number,
    FailuresLeft = "failures_left": Kind::Number,
    UsesLeft = "uses_left": Kind::Number,
    Chance = "chance": Kind::Chance { per: 20 },
}

pub(crate) struct Challenge {
    pub outline: Outline,
    pub dice: HouseDice,
    pub successes: i32,
    pub failures: i32,
    /// In alphabetical order.
    pub skills: Vec<Skill>,
    pub has_limits: bool,
    pub members: Vec<Member>,
    pub lines: Vec<Line<Action>>,
}

pub(crate) struct Skill {
    pub name: Name,
    pub dc: i32,
    pub limit: i32,
}

#[derive(Clone)]
pub(crate) struct Member {
    pub name: String,
    /// Her key's place among the words of conditions.
    pub word: i32,
    /// By skill, if she may use it.
    pub modifiers: Vec<Option<i32>>,
    /// By skill, the least roll that succeeds, or one past the highest.
    pub needed: Vec<i32>,
    /// Her skills, the likeliest first.
    pub ranked: Vec<usize>,
}

pub(crate) enum Action {
    Best,
    Any,
    Skill(usize),
}

pub(crate) struct Position {
    pub now: Now,
    /// By skill, the successes that it can still give. It is empty if no skill has a limit.
    pub uses_left: Vec<i32>,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Now {
    pub checks: i32,
    pub successes: i32,
    pub member: usize,
    /// The skill that she has chosen and not yet rolled.
    pub skill: Option<usize>,
}

clone_in_place!(Position { now, uses_left });

impl Position {
    pub fn uses_left(&self, skill: usize) -> i32 {
        self.uses_left.get(skill).copied().unwrap_or(UNLIMITED)
    }
}

/// What D&D 4th Edition suggests for a favourable circumstance.
const USUAL_BONUS: i32 = 2;

impl Challenge {
    /// The skills that the member whose turn it is can use, the likeliest first.
    pub fn usable(&self, position: &Position) -> impl Iterator<Item = usize> {
        self.members[position.now.member].ranked.iter().copied().filter(|skill| position.uses_left(*skill) > 0)
    }

    pub fn best(&self, position: &Position) -> usize {
        self.usable(position).next().expect("a member with no skill left is passed over")
    }

    /// Someone always has a skill left, for limits that make success impossible are refused.
    pub fn pass_over_the_spent(&self, position: &mut Position) {
        while position.now.successes < self.successes && self.usable(position).next().is_none() {
            position.now.member = (position.now.member + 1) % self.members.len();
        }
    }

    pub fn fact(&self, position: &Position, skill: usize, fact: usize) -> i32 {
        let Now { checks, successes, member, .. } = position.now;
        match Fact::ALL[fact] {
            Fact::Check => checks + 1,
            Fact::Me => self.members[member].word,
            Fact::Successes => successes,
            Fact::Failures => checks - successes,
            Fact::SuccessesLeft => self.successes - successes,
            Fact::FailuresLeft => self.standing(position, 0),
            Fact::UsesLeft => position.uses_left(skill).min(self.successes - successes),
            Fact::Chance => self.dice.chance(self.members[member].needed[skill]),
        }
    }

    fn needed(&self, member: &Member, skill: usize, granted: i32) -> i32 {
        self.dice.within(self.skills[skill].dc - member.modifiers[skill].unwrap_or(0) - granted)
    }

    fn call_for(&self, member: &Member, skill: usize, granted: i32) -> Call {
        let what = format!("{} uses {}", the(&member.name), self.skills[skill].name);
        let call = Call::new(what, &self.dice, member.modifiers[skill].unwrap_or(0) + granted);
        Call { needs: Some(self.needed(member, skill, granted)), usual_bonus: USUAL_BONUS, ..call }
    }

    pub fn score(&self, now: &Now) -> String {
        let (successes, failures) = (now.successes, now.checks - now.successes);
        format!("{successes} of {} successes, {failures} of {} failures", self.successes, self.failures)
    }
}

impl Game for Challenge {
    type Position = Position;
    /// A skill.
    type Move = usize;

    fn outline(&self) -> &Outline {
        &self.outline
    }

    fn starts(&self) -> Vec<Position> {
        let limits = self.skills.iter().map(|skill| skill.limit).filter(|_| self.has_limits);
        let mut position = Position { now: Now::default(), uses_left: limits.collect() };
        self.pass_over_the_spent(&mut position);
        vec![position]
    }

    fn next(&self, position: &Position) -> Next {
        let has_won = position.now.successes == self.successes;
        if position.now.skill.is_some() {
            Next::Roll
        } else if has_won | (self.standing(position, 0) == 0) {
            Next::End(if has_won { Outcome::win(0) } else { Outcome::Failure })
        } else {
            Next::Decision(0)
        }
    }

    fn roll(&self, position: &mut Position, dice: &mut impl Dice, watcher: &mut impl Watcher) {
        let now = &mut position.now;
        let skill = now.skill.take().unwrap_or_default();
        let member = &self.members[now.member];
        let granted = dice.call(&|granted| self.call_for(member, skill, granted));
        let needed = if granted == 0 { member.needed[skill] } else { self.needed(member, skill, granted) };
        let face = self.dice.check(dice, Stream::of(0), &[needed]);
        let succeeds = face >= needed;
        now.checks += 1;
        now.successes += i32::from(succeeds);
        now.member = if now.member + 1 == self.members.len() { 0 } else { now.member + 1 };
        watcher.count(2 * skill + usize::from(succeeds), 1);
        watcher.tell(|| {
            let (modifier, dc) = (member.modifiers[skill].unwrap_or(0) + granted, self.skills[skill].dc);
            let result = if succeeds { "success" } else { "failure" };
            format!("  Rolls {face}{modifier:+} = {} against DC {dc}: {result}. {}.", face + modifier, self.score(now))
        });
        watcher.step_ended(now.checks as usize, std::iter::once(self.failures - (now.checks - now.successes)));
        if self.has_limits {
            position.uses_left[skill] -= i32::from(succeeds && self.skills[skill].limit != UNLIMITED);
            self.pass_over_the_spent(position);
        }
    }

    fn choose(&self, position: &Position, dice: &mut impl Dice, watcher: &mut impl Watcher) -> usize {
        for line in &self.lines {
            let skill = match line.action {
                Action::Best => Some(self.best(position)),
                Action::Any => any_of(dice, 0, |each| self.usable(position).for_each(each)),
                Action::Skill(skill) => self.usable(position).find(|usable| *usable == skill),
            };
            if let Some(skill) = skill.filter(|skill| line.condition.holds(|fact| self.fact(position, *skill, fact))) {
                watcher.line_fired(0, line.number);
                return skill;
            }
        }
        self.best(position)
    }

    fn make(&self, position: &mut Position, skill: usize, watcher: &mut impl Watcher) {
        let now = &mut position.now;
        watcher.tell(|| {
            format!("Check {}: {} uses {}.", now.checks + 1, self.members[now.member].name, self.skills[skill].name)
        });
        now.skill = Some(skill);
    }

    fn moves(&self, position: &Position, moves: &mut Vec<usize>) {
        moves.extend(self.usable(position));
    }

    fn standing(&self, position: &Position, _: usize) -> i32 {
        self.failures - (position.now.checks - position.now.successes)
    }

    fn pack(&self, position: &Position, numbers: &mut impl FnMut(i32)) {
        let Now { checks, successes, member, skill } = position.now;
        let limited = self.skills.iter().zip(&position.uses_left).filter(|(skill, _)| skill.limit != UNLIMITED);
        let now = [checks, successes, checks - successes, member as i32, skill.map_or(0, |skill| skill as i32 + 1)];
        now.into_iter().chain(limited.map(|(_, left)| *left)).for_each(numbers);
    }

    fn unpack(&self, position: &mut Position, numbers: &mut impl FnMut() -> i32) {
        let [_, successes, failures, member, skill] = std::array::from_fn(|_| numbers());
        let skill = (skill as usize).checked_sub(1);
        position.now = Now { checks: successes + failures, successes, member: member as usize, skill };
        for (_, left) in self.skills.iter().zip(&mut position.uses_left).filter(|(skill, _)| skill.limit != UNLIMITED) {
            *left = numbers();
        }
    }

    fn name_move(&self, _: &Position, skill: usize) -> String {
        self.skills[skill].name.to_string()
    }

    fn describe(&self, position: &Position) -> String {
        let side = &self.outline.sides[0];
        let mut text = format!("{} ({}): {}.", side.name, side.policy, self.score(&position.now));
        for (skill, left) in self.skills.iter().zip(&position.uses_left).filter(|(_, left)| **left != UNLIMITED) {
            text += &format!(" {} can give {left} more.", capital(skill.name.as_ref()));
        }
        if !matches!(self.next(position), Next::End(_)) {
            text += &format!(" It is {}'s turn.", self.members[position.now.member].name);
        }
        text
    }
}

impl Learnable for Challenge {
    const CODES: Option<retort_play::Codes<usize>> = Some((|it| it as u64, |it| it as usize));

    fn features(&self, position: &Position, features: &mut Features) {
        let now = &position.now;
        let skill = now.skill.unwrap_or_else(|| self.best(position));
        let (chance, ways) = (self.dice.chance(self.members[now.member].needed[skill]), self.dice.ways);
        let twentieths = (40 * chance + ways) / (2 * ways);
        features.moment(now.skill.is_some().into());
        features.put([self.successes - now.successes, self.standing(position, 0), twentieths]);
        features.put_category(now.member);
        for place in (0..position.uses_left.len()).filter(|place| self.skills[*place].limit != UNLIMITED) {
            features.put([position.uses_left[place], twentieths * i32::from(place == skill)]);
        }
    }
}
