//! A challenge in the players' words: in results, in plans and at the table.

use crate::challenge::{Challenge, Fact as Name, Member, Position, UNLIMITED};
use retort_engine::game::{Game, Next};
use retort_engine::stats::{Tally, figure};
use retort_findings::{Cell, Section, Table, row};
use retort_language::Result;
use retort_language::keys::{Keys, fold};
use retort_play::Explained;
use retort_play::levers::Levers;
use retort_play::plan::{Action, Choice, Fact, Phrase};
use retort_play::portrait::{Introduction, Portrait};
use retort_play::tracks::Keeper;
use retort_play::turn::{Turn, the};

impl Explained for Challenge {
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

    fn introduction(&self) -> Introduction {
        let member = |copies: &[Member]| {
            let skills = self.skills.iter().zip(&copies[0].modifiers);
            let skills = skills.filter_map(|(skill, bonus)| Some(format!("{} {:+}", skill.name, (*bonus)?)));
            let name = if self.members.len() > 1 { copies[0].name.clone() } else { String::new() };
            (name, Vec::from_iter(skills).join(", "))
        };
        let uses = self.skills.iter().enumerate().map(|(at, skill)| (skill.name.to_string(), vec![2 * at, 2 * at + 1]));
        let portrait = Portrait {
            numbers: format!("{} successes before {} failures", self.successes, self.failures),
            members: self.members.chunk_by(|a, b| a.word == b.word).map(member).collect(),
            uses: uses.collect(),
            ..Portrait::default()
        };
        let dcs = Vec::from_iter(self.skills.iter().map(|skill| format!("{} {}", skill.name, skill.dc)));
        Introduction { scene: format!("The DCs: {}.", dcs.join(", ")), sides: vec![portrait] }
    }

    fn tracks(&self, Position { now, uses_left }: &mut Position, keeper: &mut Keeper) {
        keeper.show("successes", now.successes, self.successes);
        keeper.show("failures", now.checks - now.successes, self.failures);
        for (skill, left) in self.skills.iter().zip(uses_left).filter(|(_, left)| **left != UNLIMITED) {
            keeper.chip(format!("{} can give {left} more", skill.name));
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
            (&self.dice, |name: Name| move |at: &Position, skill| self.fact(at, skill, name as usize));
        let facts = vec![
            Fact::word("me", "you are", members, reading(Name::Me)),
            Fact::needed(dice.min..=dice.max, (|roll| dice.chance(roll), dice.ways), reading(Name::Chance)),
            Fact::number("successes", "the successes so far are", reading(Name::Successes)),
            Fact::number("failures", "the failures so far are", reading(Name::Failures)),
        ];
        vec![Choice { list: "turn", actions, facts }]
    }

    fn levers(&self, keys: Keys) -> Result<Levers> {
        crate::levers::levers(self, keys)
    }

    fn typed_position(&self, keys: Keys) -> Result<Position> {
        self.read_typed(keys)
    }
}
