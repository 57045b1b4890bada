//! A challenge as the questions and the table see it: its results, its plans, what can be changed, and typed positions.

use crate::challenge::{Action as LineAction, Challenge, Fact as FactName, Member, Position, UNLIMITED};
use retort_engine::game::{Game, Next};
use retort_engine::stats::{Tally, figure};
use retort_findings::{Cell, Section, Table, row};
use retort_house::Count;
use retort_language::Result;
use retort_language::keys::{ByName, Keys, Name, fold};
use retort_play::introduction::{Introduction, SideIntro};
use retort_play::levers::{Change, Lever, Levers, SideLevers, Speaker, TurnCount, setting};
use retort_play::plan::{Action, Choice, Fact, Phrase};
use retort_play::tracks::Tracker;
use retort_play::turn::{Turn, the};
use retort_play::{Described, Explained};
use serde::Deserialize;

impl Described for Challenge {
    fn details(&self, tally: &Tally) -> Vec<Section> {
        let mut data = Table::named("skills", ["skill", "dc", "checks", "successes"]);
        let mut shown = Table::new(["skill", "DC", "checks per challenge", "success rate"]);
        for (place, skill) in self.skills.iter().enumerate() {
            let successes = tally.counter(2 * place + 1);
            let checks = tally.counter(2 * place) + successes;
            let mean = |count: u64| count as f64 / tally.duels() as f64;
            data.push(row![skill.name.as_str(), skill.dc, mean(checks), mean(successes)]);
            let figures = [format!("{:.1}", mean(checks)), figure::percent_of(successes, checks)].map(Cell::Figure);
            shown.push(row![skill.name.as_str(), skill.dc].into_iter().chain(figures).collect());
        }
        let mut section = Section::new("");
        section.shown(shown).data(data);
        vec![section]
    }

    fn levers(&self, keys: Keys) -> Result<Levers> {
        let Challenge { outline, successes, skills, members, lines, .. } = self;
        let key = &outline.sides[0].key;
        let mut side = SideLevers::read(keys, key, "extra_failures", ["+1 on checks", "one more failure allowed"])?;
        if *successes > 1 {
            let fewer = setting(&["successes"], successes - 1);
            side.prices.push(Change::new("success", "one success fewer to get", [fewer]));
        }
        for (place, skill) in skills.iter().enumerate() {
            if members.iter().any(|member| member.modifiers[place].is_some()) {
                let ease = Lever::read(keys, &["dcs", skill.name.as_str()])?.reversed();
                side.offer(keys, key, skill.name.as_str(), vec![ease])?;
            } else if lines.iter().any(|line| matches!(line.action, LineAction::Skill(named) if named == place)) {
                side.lacks.push(skill.name.to_string());
            }
        }
        for place in (1..members.len()).filter(|place| members[place - 1].word != members[*place].word) {
            // It lasts until her turn if neither the successes nor the failures can all come first.
            let enough = (place + 1) as i32;
            let longer = [
                setting(&["successes"], enough.max(*successes)),
                side.standing.by((enough - self.failures).max(0).into()),
            ];
            let fixes = vec![
                Change::fix(format!("ask for {enough} successes"), longer[..1].to_vec()),
                Change::fix(format!("let neither successes nor failures end it before check {enough}"), longer),
            ];
            side.speakers.push(Speaker { name: members[place].name.clone(), turns: TurnCount::Step(place + 1), fixes });
        }
        Ok(Levers { sides: vec![side], ..Levers::default() })
    }

    fn introduction(&self) -> Introduction {
        let member = |copies: &[Member]| {
            let skills = self.skills.iter().zip(&copies[0].modifiers);
            let skills = skills.filter_map(|(skill, bonus)| Some(format!("{} {:+}", skill.name, (*bonus)?)));
            let name = if self.members.len() > 1 { copies[0].name.clone() } else { String::new() };
            (name, Vec::from_iter(skills).join(", "))
        };
        let uses = self.skills.iter().enumerate().map(|(at, skill)| (skill.name.to_string(), vec![2 * at, 2 * at + 1]));
        let intro = SideIntro {
            numbers: format!("{} successes before {} failures", self.successes, self.failures),
            members: self.members.chunk_by(|a, b| a.word == b.word).map(member).collect(),
            uses: uses.collect(),
            ..SideIntro::default()
        };
        let dcs = Vec::from_iter(self.skills.iter().map(|skill| format!("{} {}", skill.name, skill.dc)));
        Introduction { scene: format!("The DCs: {}.", dcs.join(", ")), sides: vec![intro] }
    }
}

impl Explained for Challenge {
    fn tracks(&self, Position { now, uses_left }: &mut Position, tracker: &mut Tracker) {
        tracker.show("successes", now.successes, self.successes);
        tracker.show("failures", now.checks - now.successes, self.failures);
        for (skill, left) in self.skills.iter().zip(uses_left).filter(|(_, left)| **left != UNLIMITED) {
            tracker.chip(format!("{} can give {left} more", skill.name));
        }
    }

    fn turn(&self, position: &Position) -> Turn {
        let (now, next) = (&position.now, self.next(position));
        let Next::End(outcome) = next else {
            let name = the(&self.members[now.member].name);
            return Turn::new(format!("{name} picks a skill"), format!("Check {}", now.checks + 1));
        };
        let meaning = if outcome.winner().is_some() { "gets what it came for" } else { "has run out of chances" };
        let detail = format!("With {}, it {meaning}.", self.score(now).replace(", ", " and "));
        Turn { detail, ..Turn::plain(&self.outline, next) }
    }

    fn choices(&self, _: usize) -> Vec<Choice<'_, Self>> {
        let mut actions =
            vec![Action::new("best", "use the skill that needs the lowest roll", |at| Some(self.best(at)))];
        for (place, skill) in self.skills.iter().enumerate() {
            let named = move |at: &Position| self.usable(at).find(|usable| *usable == place);
            actions.push(Action::new(skill.name.as_str(), format!("use {}", skill.name), named));
        }
        let mut members = vec![Phrase::new("", ""); self.members.len()];
        for member in self.members.iter().filter(|member| member.word >= 0) {
            members[member.word as usize] = Phrase::new(fold(&member.name), &member.name);
        }
        let (dice, reading) =
            (&self.dice, |name: FactName| move |at: &Position, skill| self.fact(at, skill, name as usize));
        let facts = vec![
            Fact::word("me", "you are", members, reading(FactName::Me)),
            Fact::needed(dice.min..=dice.max, (|roll| dice.chance(roll), dice.ways), reading(FactName::Chance)),
            Fact::number("successes", "the successes so far are", reading(FactName::Successes)),
            Fact::number("failures", "the failures so far are", reading(FactName::Failures)),
        ];
        vec![Choice { list: "turn", actions, facts }]
    }

    fn typed_position(&self, keys: Keys) -> Result<Position> {
        let (typed, mut position): (PositionKeys, _) = (keys.read()?, self.starts().remove(0));
        for (key, typed, ends) in
            [("successes", typed.successes.0, self.successes), ("failures", typed.failures.0, self.failures)]
        {
            if typed >= ends {
                return Err(keys.key(key).error(format!("the challenge is over at {ends} {key}")));
            }
        }
        let mut used = 0;
        for (name, left) in &typed.uses_left {
            let (here, limited) =
                (keys.key("uses_left").key(name), self.skills.iter().filter(|it| it.limit != UNLIMITED));
            name.among("skill with a limit", limited.map(|skill| &skill.name)).map_err(|error| here.blame(error))?;
            let skill = name.among("skill", self.skills.iter().map(|skill| &skill.name))?;
            let limit = self.skills[skill].limit;
            (position.uses_left[skill], used) = (left.0, used + limit - left.0);
            if left.0 > limit || used > typed.successes.0 {
                return Err(here.error(format!("it starts with {limit}, and only a success uses one up")));
            }
        }
        (position.now.successes, position.now.checks) = (typed.successes.0, typed.successes.0 + typed.failures.0);
        position.now.member = position.now.checks as usize % self.members.len();
        if let Some(name) = &typed.member {
            let member = name.among("member", self.members.iter().map(|member| &member.name));
            position.now.member = member.map_err(|error| keys.key("member").blame(error))?;
        }
        self.pass_over_the_spent(&mut position);
        Ok(position)
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct PositionKeys {
    member: Option<Name>,
    successes: Count,
    failures: Count,
    /// The successes that each limited skill can still give.
    uses_left: ByName<Count>,
}
