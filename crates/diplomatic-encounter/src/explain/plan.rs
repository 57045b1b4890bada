//! The actions and facts that a side's plan may be written with.

use crate::read::Fact::{self as Name, *};
use crate::read::Roll as Rolls;
use crate::rules::{Encounter, Move, Phase, Position};
use retort_language::sort_by_key;
use retort_play::plan::{Action, Choice, Fact, Phrase, Test};

const PICKS: [(&str, &str); 3] = [
    ("weakest", "the foe with the fewest hit points"),
    ("easiest", "the foe with the lowest Insight"),
    ("strongest", "the foe with the most hit points"),
];

impl Encounter {
    pub fn plan_choices(&self, side: usize) -> Vec<Choice<'_, Self>> {
        let otherwise = |is_turn: bool| {
            move |at: &Position| ((at.now.phase == Phase::Turn) == is_turn).then(|| self.default_move(at))
        };
        let (foes, mut turn) = (self.whom(1 - side, &PICKS), Vec::new());
        let mut after_roll = vec![Action::new("", "let a roll stand", otherwise(false))];
        turn.push(Action::new("attack weakest", format!("attack {}", foes[0].says), otherwise(true)));
        let mut powers = Vec::from_iter(self.team_of(side).iter().flat_map(|it| self.powers_of(it)));
        sort_by_key(&mut powers, |held| &held.name);
        powers.dedup_by_key(|held| &held.name);
        let mut add = |is_turn: bool, text: String, says: String| {
            (if is_turn { &mut turn } else { &mut after_roll }).extend(self.line(side, is_turn, text, says));
        };
        for Phrase { text, says } in &foes {
            add(true, format!("attack {text}"), format!("attack {says}"));
            add(true, format!("attack {text} proof"), format!("spend a proof to attack {says}"));
            add(true, format!("feint {text}"), format!("feint at {says}"));
            add(true, format!("use any {text} if not preparing"), format!("use any power that attacks, on {says}"));
        }
        for held in powers {
            let (name, spoken) = (held.name.folded(), held.name.folded().replace('_', " "));
            match held.power.roll {
                Rolls::Own => {
                    for Phrase { text, says } in &foes {
                        add(true, format!("use {name} {text}"), format!("use {spoken} on {says}"));
                    }
                }
                Rolls::NextAttack => add(true, format!("use {name}"), format!("use {spoken}")),
                Rolls::Again => add(false, format!("use {name}"), format!("use {spoken} after a hit")),
            }
        }
        let allies = [("self", "yourself"), ("weakest", "whoever on your side is hurt and has the fewest hit points")];
        for Phrase { text, says } in self.whom(side, &allies) {
            add(true, format!("defend {text}"), format!("defend {says}"));
            add(true, format!("defend {text} promise"), format!("spend a promise to defend {says}"));
        }
        for (text, thing) in [("import", "your Import"), ("fame", "a point of fame"), ("utility", "a utility power")] {
            add(false, text.into(), format!("spend {thing} on a miss that it could save"));
        }
        [turn, after_roll].map(|actions| Choice { list: "turn", actions, facts: self.plan_facts() }).into()
    }

    /// The ways to pick one of a side's members. One who is alone needs only the first.
    fn whom(&self, side: usize, picks: &[(&str, &str)]) -> Vec<Phrase> {
        let team = self.team_of(side);
        if let [alone] = team {
            return vec![Phrase::new(picks[0].0, if picks[0].0 == "self" { picks[0].1 } else { &alone.name })];
        }
        let named = self.types(side).map(|(member, _)| match member.copies.len() {
            1 => Phrase::new(member.key.as_str(), &member.name),
            _ => Phrase::new(member.key.as_str(), format!("the {} with the fewest hit points", member.key)),
        });
        picks.iter().map(|(text, says)| Phrase::new(*text, *says)).chain(named).collect()
    }

    /// An action as the side's members would read it, unless none of them could ever take it.
    fn line(&self, side: usize, is_turn: bool, text: String, says: String) -> Option<Action<'_, Self>> {
        let (action, condition) = text.split_once(" if ").unwrap_or((&text, ""));
        let (team, only_attacks) = (self.teams[side].clone(), !condition.is_empty());
        let scripts = self.scripts_of_one_line(side, action)?;
        let orders = Vec::from_iter(scripts.into_iter().map(|it| if is_turn { it.on_turn } else { it.after_roll }));
        let is_ever_taken = orders.iter().any(|orders| !orders.is_empty());
        let makes = move |at: &Position| {
            let mut legal = orders[at.now.actor - team.start].iter().filter_map(|order| self.sure_move(at, order));
            legal.find(|it| !(only_attacks && self.is_preparation(at, *it)))
        };
        is_ever_taken.then(|| Action::new(text, says, makes))
    }

    fn plan_facts(&self) -> Vec<Fact<'_, Self>> {
        let reading = |name: Name| move |at: &Position, it: Move| self.fact(at, self.about(at, it), name as usize);
        let mut members = vec![Phrase::new("", ""); self.members.len()];
        for member in self.members.iter().filter(|member| member.word >= 0) {
            let says = if member.copies.len() > 1 { format!("a {}", member.key) } else { member.name.clone() };
            members[member.word as usize] = Phrase::new(member.key.folded(), says);
        }
        let standing = |name: &str, fact: Name| {
            let who = name.to_owned();
            Fact::number(name, "", reading(fact)).saying(move |test| {
                let way = if matches!(test, Test::AtMost(_)) { "most" } else { "least" };
                Some(format!("at {way} {} of your {who} can still act", test.value()))
            })
        };
        let proven = ["no power gives you proof against it", "a power gives you proof against it"];
        let (dice, flag) = (&self.rules.dice, |name, says, fact| Fact::flag(name, says, reading(fact)));
        vec![
            Fact::word("me", "you are", members.clone(), reading(Me)),
            Fact::word("target", "the target is", members, reading(Target)),
            flag("target.bloodied", ["the target is not bloodied", "the target is bloodied"], TargetBloodied),
            Fact::number("target.hp", "the target's hit points are", reading(TargetHp)),
            Fact::needed(dice.min..=dice.max, (|roll| dice.chance(roll), dice.ways), reading(Chance)),
            flag("target.feinted", ["no feint is on the target", "a feint is on the target"], TargetFeinted),
            flag("target.open", ["the target has not repeated itself", "the target has repeated itself"], TargetOpen),
            flag("target.proven", proven, TargetProven),
            flag("my.repeating", ["you have a talking point left", "you are out of talking points"], MyRepeating),
            Fact::number("my.hp", "your hit points are", reading(MyHp)),
            Fact::number("round", "the round is", reading(Round)),
            standing("foes", Foes),
            standing("allies", Allies),
        ]
    }
}
