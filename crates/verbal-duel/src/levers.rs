//! What can be changed about a verbal duel: what to price, to deny, to read another way, and to fix it with.

use crate::read::{Action, Tier};
use crate::rules::{Duel, MemberCounter};
use retort_language::keys::{Keys, Name, Setting};
use retort_language::{Result, sort_by_key};
use retort_play::levers::{
    Change, Family, Lever, Levers, SideLevers, Speaker, Sweep, TurnCount, free_key, setting, word,
};

const CONCEDE: Family = Family {
    name: "concede",
    title: "When to concede",
    about: "the chance, in percent, below which she concedes an exchange that she can survive",
    values: "0..100:10",
    policy: r#"{ respond = ["concede if chance < NUMBER% and not fatal", "raise best"], reroll = ["reroll if failed and chance >= 25%"] }"#,
    among_skilled: Some(r#"{ respond = ["concede if chance < NUMBER% and not fatal", "skilled"] }"#),
};
const REROLL: Family = Family {
    name: "reroll",
    title: "When to reroll",
    about: "the chance, in percent, from which she spends an edge on a failed check",
    values: "0..100:10",
    policy: r#"{ respond = ["concede if chance < 25% and not fatal", "raise best"], reroll = ["reroll if failed and chance >= NUMBER%"] }"#,
    among_skilled: Some(r#"{ reroll = ["reroll if failed and chance >= NUMBER%", "keep if failed", "skilled"] }"#),
};

pub(crate) fn levers(duel: &Duel, keys: Keys) -> Result<Levers> {
    let rule = |(words, text): &(&str, &str)| Ok(Change::fix(*words, [Setting::parse(&format!("rules.{text}"))?]));
    let each = |fixes: &[(&str, &str)]| fixes.iter().map(rule).collect::<Result<Vec<_>>>();
    let mut levers = Levers {
        sides: (0..duel.sides.len()).map(|side| duel.side_levers(side, keys)).collect::<Result<_>>()?,
        has_opener: true,
        tie_breaks: tie_breaks(duel),
        families: vec![CONCEDE, REROLL],
        against_stalls: each(&[
            ("open every exchange at ante 1", "opening_ante=1"),
            ("let flattery leave the ante alone", "tactics.flattery.ante_on_win=0"),
            ("let a boosted red herring win at ante 1", "tactics.red_herring.boost.ante=1"),
            ("let presence regain nothing", "tactics.presence.regain_on_win=0"),
            ("open every exchange at ante 3", "opening_ante=3"),
            ("allow 200 exchanges", "max_exchanges=200"),
            ("allow 2,000 exchanges", "max_exchanges=2000"),
        ])?,
        against_opening: each(&[
            ("let a check that equals the DC counter", "counter_on_equal=true"),
            ("drop the penalty for answering a tactic with itself", "last_tactic_penalty=0"),
            ("drop logic's bonus for opening", "tactics.logic.to_open=0"),
        ])?,
        ..Levers::default()
    };
    levers.ruling(keys, "rounding", &["down", "nearest", "up"])?;
    levers.ruling(keys, "unprepared", &["unusable", "cha"])?;
    levers.ruling(keys, "reroll", &["new", "better"])?;
    levers.ruling(keys, "counter_on_equal", &["false", "true"])?;
    if duel.sides.iter().any(|side| side.is_team) {
        levers.ruling(keys, "team_turns", &["any", "everyone"])?;
        if duel.sides.iter().any(|side| side.is_team && side.preparation.attempts.iter().any(|it| it.is_seeding)) {
            levers.ruling(keys, "team_seeding", &["each-duelist", "one-duelist"])?;
        }
        if duel.sides.iter().any(|side| !side.is_team) {
            levers.ruling(keys, "lone_penalty", &["all-tactics", "one-tactic"])?;
        }
    }
    Ok(levers)
}

/// The tactics backwards, and from three other starting points. An order that the scenario states is its own.
fn tie_breaks(duel: &Duel) -> Vec<Change> {
    let mut names = duel.tactics.names.clone();
    names.retain(|name| duel.sides.iter().flat_map(|side| &side.tactics).any(|it| duel.tactics.names[*it] == *name));
    let from = |first: usize| [&names[first..], &names[..first]].concat();
    let mut orders = Vec::from([names.len().min(1), names.len() / 3, 2 * names.len() / 3].map(from));
    orders.push(names.iter().rev().cloned().collect());
    orders.dedup();
    orders.retain(|order| *order != names && duel.rules.prefer.is_empty());
    let prefer = |order: Vec<String>| setting(&["rules", "prefer"], toml::Value::from(order));
    orders.into_iter().map(|order| Change::new("tactics", "tactics", [prefer(order)])).collect()
}

impl Duel {
    fn side_levers(&self, place: usize, keys: Keys) -> Result<SideLevers> {
        let (side, key) = (&self.sides[place], self.outline.sides[place].key.as_str());
        let mut levers = SideLevers::read(keys, key, "extra_determination", ["+1 on checks", "+1 determination"])?;
        let edges = Lever::read(keys, &["sides", key, "edges", "any"])?;
        levers.prices.push(Change::new("edge", "one general edge", [edges.by(1)]));
        for &tactic in &side.tactics {
            levers.prices.push(self.point_of_bias(tactic, keys)?);
            levers.offer(keys, key, &self.tactics.names[tactic], self.strength(place, tactic, keys)?)?;
        }
        let boosts = side.tactics.iter().any(|tactic| self.can_boost(place, *tactic));
        for option in ["concede", "reroll"].into_iter().chain(boosts.then_some("boost")) {
            levers.offer(keys, key, option, Vec::new())?;
        }
        self.add_tiers(&mut levers, place, keys)?;
        let lines = || side.policy.open.iter().chain(&side.policy.respond);
        let is_named =
            |it: usize| lines().any(|line| matches!(line.action, Action::Tactic { tactic, .. } if tactic == it));
        let lacks = |tactic: &usize| !side.tactics.contains(tactic) && is_named(*tactic);
        levers.lacks = self.tactics.all().filter(lacks).map(|tactic| self.tactics.spoken(tactic)).collect();
        for (member, _) in self.duelists(place).filter(|_| side.is_team) {
            let everyone = setting(&["rules", "team_turns"], "everyone");
            levers.speakers.push(Speaker {
                name: self.members[member].duelist.name.clone(),
                turns: TurnCount::Counter(self.counter(member, MemberCounter::DuelsSpokenIn)),
                fixes: vec![Change::fix("make everyone in a team take a turn", [everyone])],
            });
        }
        Ok(levers)
    }

    /// The point above the present bias, or the one below where that would pass the limit or undo a known bias.
    fn point_of_bias(&self, tactic: usize, keys: Keys) -> Result<Change> {
        let name = &self.tactics.names[tactic];
        let bias = Lever::read(keys, &["audience", "biases", name])?;
        let label = format!("a point of bias for {}", self.tactics.spoken(tactic));
        let change = Change::new(format!("bias.{name}"), label, [bias.by(1)]);
        let is_stuck = [-1, self.rules.max_bias.0].contains(&self.tactics.biases[tactic]);
        Ok(if is_stuck { Change { from: vec![bias.by(-1)], to: vec![bias.by(0)], ..change } } else { change })
    }

    /// The bonus of each member who has a tactic: on her sheet, if she has one.
    fn strength(&self, place: usize, tactic: usize, keys: Keys) -> Result<Vec<Lever>> {
        let (side, name) = (&self.sides[place], self.tactics.names[tactic].as_str());
        let lever = |member: &usize| {
            let duelist = &self.members[*member].duelist;
            let (key, absent) =
                if duelist.sheet.is_some() { ("tactic_bonuses", None) } else { ("tactics", duelist.bonus[tactic]) };
            Lever::read_or(
                keys,
                &[&self.path_of(place, duelist)[..], &[key, name]].concat(),
                absent.unwrap_or(0).into(),
            )
        };
        side.speakers[tactic].iter().filter(|member| self.members[**member].copy == 1).map(lever).collect()
    }

    /// A part of a tier is a new tier that this side alone has, so that the other sides' stay as they are.
    fn add_tiers(&self, levers: &mut SideLevers, place: usize, keys: Keys) -> Result<()> {
        let side = self.outline.sides[place].key.as_str();
        let (trial, none) =
            (free_key(keys.key("rules").key("advantage"), "trial"), &self.rules.advantage[&"none".into()]);
        let has = |tier: &str| setting(&["sides", side, "advantage"], word(tier));
        let mixed = |multiplier: &Tier, edges: &Tier| {
            let tier = format!("{{ multiplier = {}, edges = {} }}", multiplier.multiplier.0, edges.edges.0);
            vec![setting(&["rules", "advantage", &trial], tier), has(&trial)]
        };
        let mut tiers: Vec<_> = self.rules.advantage.iter().filter(|(name, _)| !name.is("none")).collect();
        sort_by_key(&mut tiers, |(_, tier)| std::cmp::Reverse((tier.multiplier.0, tier.edges.0)));
        for (name, tier) in tiers {
            let (spoken, multiplier, edges) = (name.folded().replace('_', " "), tier.multiplier.0, tier.edges.0);
            let only_multiplier = format!("only its x{multiplier} determination");
            let changes = [
                Change::new(name.as_str(), &spoken, [has(name.as_str())]),
                Change::new(format!("{name}.multiplier"), only_multiplier, mixed(tier, none)),
                Change::new(format!("{name}.edges"), format!("only its {edges:+} edges"), mixed(none, tier)),
            ];
            levers.tiers.extend(changes.map(|change| Change { from: vec![has("none")], ..change }));
        }
        let own: Option<Name> = keys.key("sides").key(side).key("advantage").read_if_there()?;
        let own = own.map_or(none, |own| &self.rules.advantage[&own]);
        levers.sweep = Some(Sweep {
            title: format!("Win rate by {}'s multiplier (now x{})", self.name(place), own.multiplier.0),
            label: "multiplier",
            settings: mixed(own, own),
            vary: setting(&["rules", "advantage", &trial, "multiplier"], "0.5..2.5:0.1"),
        });
        Ok(())
    }
}
