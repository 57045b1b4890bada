//! The actions and facts that a duelist's plan may be written with.

use crate::read::Fact::{self as Name, *};
use crate::rules::{About, Duel, Move, Phase, Position};
use retort_play::plan::{Action, Choice, Fact, Phrase, Test};

impl Duel {
    pub fn plan_choices(&self, side: usize) -> Vec<Choice<'_, Self>> {
        let mut facts = vec![self.edges_fact("usable_edges", UsableEdges, "you have", "for it")];
        facts.extend(self.standing_facts());
        let actions = self.checks(side, Phase::Open, ["", "open"], Move::Resign);
        let mut choices = vec![Choice { list: "open", actions, facts }, self.responding(side)];
        choices.extend(self.sides[side].may_reroll.then(|| self.rerolling()));
        choices.extend(self.is_multidirectional().then(|| self.aiming(side)));
        choices
    }

    /// A fact of the line that would make a move.
    fn reading(&self, name: Name) -> impl Fn(&Position, Move) -> i32 + Copy + Sync + '_ {
        move |at, chosen| {
            let (check, them) = match chosen {
                Move::Check { tactic, boosted, .. } => (self.check_with(at, tactic.into(), boosted), at.now.listener),
                Move::Reroll | Move::Keep => (Some(at.now.check), at.now.listener),
                Move::Target(them) => (None, them.into()),
                _ => (self.best_check(at), at.now.listener),
            };
            self.fact(at, &About { me: at.now.speaker, them, check: check.as_ref() }, name as usize)
        }
    }

    /// Her best check, which is what she makes if no line is taken, and then each tactic, plain and boosted.
    fn checks(&self, side: usize, phase: Phase, [text, says]: [&str; 2], give_up: Move) -> Vec<Action<'_, Self>> {
        let best =
            move |at: &Position| (at.now.phase == phase).then(|| self.best_check(at).map_or(give_up, Move::from));
        let mut actions = vec![Action::new(format!("{text}best"), format!("{says} with your highest total"), best)];
        for &tactic in &self.sides[side].tactics {
            let (name, spoken) = (&self.tactics.names[tactic], self.tactics.spoken(tactic));
            let check = |boosted| move |at: &Position| self.check_with(at, tactic, boosted).map(Move::from);
            actions.push(Action::new(format!("{text}{name}"), format!("{says} with {spoken}"), check(false)));
            let (text, says) = (format!("{text}{name} boosted"), format!("{says} with boosted {spoken}"));
            actions.extend(self.can_boost(side, tactic).then(|| Action::new(text, says, check(true))));
        }
        actions
    }

    fn tactic_fact(&self, name: &str, subject: &str, fact: Name) -> Fact<'_, Self> {
        let words = self.tactics.all().map(|it| Phrase::new(&self.tactics.names[it], self.tactics.spoken(it)));
        Fact::word(name, subject, words.collect(), self.reading(fact))
    }

    fn edges_fact(&self, name: &str, fact: Name, owner: &'static str, whose: &'static str) -> Fact<'_, Self> {
        Fact::number(name, "", self.reading(fact)).saying(move |test| {
            Some(match test {
                Test::AtMost(0) => format!("{owner} no edge {whose}"),
                Test::AtLeast(1) => format!("{owner} an edge {whose}"),
                Test::AtMost(most) => format!("{owner} fewer than {} edges {whose}", most + 1),
                _ => format!("{owner} {} or more edges {whose}", test.value()),
            })
        })
    }

    /// What is known between exchanges.
    fn standing_facts(&self) -> Vec<Fact<'_, Self>> {
        let exchange = Fact::number("exchange", "", self.reading(Exchange)).saying(|test| {
            Some(match test {
                Test::AtMost(1) => "it is the first exchange".into(),
                Test::AtMost(last) => format!("it is one of the first {last} exchanges"),
                _ => format!("it is exchange {} or later", test.value()),
            })
        });
        vec![
            Fact::number("my.determination", "your determination is", self.reading(MyDetermination)),
            Fact::number("their.determination", "their determination is", self.reading(TheirDetermination)),
            self.edges_fact("my.edges", MyEdges, "you have", "left"),
            exchange,
        ]
    }

    /// What is known of a check that is to counter, and then `more`.
    fn check_facts<'a>(&'a self, more: [Fact<'a, Self>; 2]) -> Vec<Fact<'a, Self>> {
        let dice = &self.rules.dice;
        let over_ante = |name: &str, fact: Name, owner: &'static str| {
            let over = move |at: &Position, chosen| self.reading(fact)(at, chosen) - at.now.ante;
            Fact::number(&format!("{name}.determination - ante"), "", over).saying(move |test| {
                let way = if matches!(test, Test::AtMost(_)) { "most" } else { "least" };
                let by = if test.value() == 0 { String::new() } else { format!(" {:+}", test.value()) };
                Some(format!("{owner} determination is at {way} the ante{by}"))
            })
        };
        let mut facts = Vec::from(more);
        facts.extend([
            Fact::needed(dice.min..=dice.max, (|roll| dice.chance(roll), dice.ways), self.reading(Chance)),
            Fact::number("ante", "the ante is", self.reading(Ante)),
            self.edges_fact("usable_edges", UsableEdges, "you have", "for it"),
        ]);
        facts.extend(self.standing_facts());
        facts.extend([over_ante("my", MyDetermination, "your"), over_ante("their", TheirDetermination, "their")]);
        facts
    }

    fn responding(&self, side: usize) -> Choice<'_, Self> {
        let mut actions = self.checks(side, Phase::Respond, ["raise ", "counter"], Move::Concede);
        let concede = Action::new("concede", "concede instead of trying your highest total", |_| Some(Move::Concede));
        actions.extend(self.sides[side].may_concede.then_some(concede));
        let fatal = ["conceding would not finish you", "conceding would finish you"];
        let facts = self.check_facts([
            self.tactic_fact("against", "their tactic is", Against),
            Fact::flag("fatal", fatal, self.reading(Fatal)),
        ]);
        Choice { list: "respond", actions, facts }
    }

    fn rerolling(&self) -> Choice<'_, Self> {
        let keep = |at: &Position| (at.now.phase == Phase::Reroll).then_some(Move::Keep);
        let reroll_if =
            |fact: Name| move |at: &Position| Some(Move::Reroll).filter(|it| self.reading(fact)(at, *it) == 1);
        let actions = vec![
            Action::new("keep", "keep your roll", keep),
            Action::new("reroll if failed", "spend an edge on a failed counter", reroll_if(Failed)),
            Action::new("reroll if opening", "spend an edge on an opening", reroll_if(Opening)),
            Action::new("reroll", "spend an edge on any roll", |_| Some(Move::Reroll)),
        ];
        let facts = self.check_facts([
            Fact::number("roll", "you rolled", self.reading(Roll)),
            self.tactic_fact("tactic", "your tactic is", Tactic),
        ]);
        Choice { list: "reroll", actions, facts }
    }

    fn aiming(&self, side: usize) -> Choice<'_, Self> {
        let by = |way: i32| {
            move |at: &Position| {
                let target = self.targets(at).min_by_key(|them| way * at.sides[*them].determination);
                target.filter(|_| at.now.phase == Phase::Target).map(|them| Move::Target(them as u8))
            }
        };
        let mut actions = vec![
            Action::new("weakest", "take on whoever has the least determination", by(1)),
            Action::new("strongest", "take on whoever has the most determination", by(-1)),
        ];
        for (them, rival) in self.outline.sides.iter().enumerate().filter(|(them, _)| *them != side) {
            let named = move |at: &Position| self.targets(at).any(|it| it == them).then_some(Move::Target(them as u8));
            actions.push(Action::new(&rival.key, format!("take on {}", rival.name), named));
        }
        Choice { list: "target", actions, facts: self.standing_facts() }
    }
}
