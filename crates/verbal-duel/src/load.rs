//! From a scenario's keys to a [`Duel`], with every cross-check that types alone cannot make.

use super::words::term;
use crate::read::{
    ByTactic, Derived, Duelist, Event, Fact, LonePenalty, MemberKeys, NAMES, NONE, Policy, Rounding, SHEET_KEYS,
    ScenarioKeys, SideKeys, Tactics, ability_share, by_tactic,
};
use crate::rules::{
    Attempt, Duel, Member, MemberState, Only, PER_MEMBER, PER_SIDE, Position, Preparation, Rank, Side, SideState,
};
use retort_engine::game::{self, Outline, check_size};
use retort_house::{Counters, Event as _, Holder, Trigger, Triggers, Verb, Word, check_count};
use retort_language::keys::{Both, Keys, Name};
use retort_language::script::PolicyReader;
use retort_language::{Error, Result, limits, sort_by_key};
use rust_decimal::prelude::ToPrimitive;
use rust_decimal::{Decimal, RoundingStrategy};
use std::sync::Arc;

/// The keys of a duelist that a whole team may have too.
const TEAM_KEYS: [&str; 4] = ["name", "base_determination", "triggers", "edges"];
const MEMBER_KEYS: [&str; 8] =
    ["hit_dice", "modifiers", "scores", "works_audience", "tactics", "edges_against", "assess_bonus", "seed_bonus"];

pub(crate) fn duel(keys: Keys) -> Result<Duel> {
    let written: ScenarioKeys = keys.read()?;
    let tactics = tactics(&written, keys)?;
    let side_keys: Vec<&Name> = written.sides.keys().collect();
    if !(2..=limits::SIDES).contains(&side_keys.len()) {
        let message = format!("a verbal duel needs two sides or more, and the limit is {}", limits::SIDES);
        return Err(keys.key("sides").error(message));
    }
    let names = Counters::read(&written.rules.counters, &NAMES, "their", keys.key("rules").key("counters"))?;
    let triggers = Triggers::new(names.clone());
    let facts = names.facts(&[Fact::Chance as usize], written.rules.dice.ways);
    for name in written.policies.keys().filter(|name| !keys.key("policies").key(name).is_built_in()) {
        Policy::read(&mut PolicyReader::new(keys, name), &tactics, &side_keys, &facts)?;
    }
    let openers = match written.opener.as_ref().filter(|opener| !opener.is("alternate")) {
        None => (0..side_keys.len()).collect(),
        Some(opener) => {
            let known = side_keys.iter().map(|side| side.as_str()).chain(["alternate"]);
            vec![opener.among("opener", known).map_err(|error| keys.key("opener").blame(error))?]
        }
    };
    let seats = side_keys.iter().map(|key| game::Side::read(key, keys.key("sides").key(key)));
    let outline = Outline::new(seats.collect::<Result<_>>()?, "exchange", "determination");
    let mut duel = Duel {
        outline,
        rules: written.rules.clone(),
        steps: Box::new(tactics.clashes.map(|row| row.map(|clash| Rank::step(clash.modifier, clash.is_legal)))),
        tactics,
        sides: Vec::new(),
        members: Vec::new(),
        openers,
        start: Position::default(),
        ante_headroom: None,
        triggers,
        can_stall: false,
    };
    let shared_triggers = duel.shared_triggers(keys.key("rules"))?;
    for (key, side) in &written.sides {
        let here = keys.key("sides").key(key);
        let mut reader = PolicyReader::of_side(keys, here, written.policies.keys())?;
        let policy = Policy::read(&mut reader, &duel.tactics, &side_keys, &facts).map_err(|error| here.blame(error))?;
        let seat = &mut duel.outline.sides[duel.sides.len()];
        *seat = seat.clone().playing(reader);
        if !["tactics", "ranks", "hit_dice", "base_determination", "members"].iter().any(|it| here.key(it).is_there()) {
            let others = side_keys.iter().filter(|other| **other != key);
            return Err(here.blame(Error::unknown("side", key.as_str(), others).within("this side has no duelist")));
        }
        duel.seat(side, policy, &shared_triggers, here)?;
    }
    let starts: Vec<i64> = duel.sides.iter().map(|side| side.start.into()).collect();
    check_size(keys, "determination", &starts, duel.rules.max_exchanges.0)?;
    duel.finish();
    Ok(duel)
}

fn tactics(written: &ScenarioKeys, keys: Keys) -> Result<Tactics> {
    let (rules, here) = (&written.rules, keys.key("rules").key("tactics"));
    ability_share(&rules.determination, [0; 3]).map_err(|error| keys.key("rules").key("determination").blame(error))?;
    check_count(here, rules.tactics.len(), NONE, "tactics")?;
    let whole = rules.tactics_in_order().into_iter().filter(|(_, it)| it.skills.is_some());
    let names: Vec<String> = whole.map(|(name, _)| name.folded().into()).collect();
    for name in &rules.prefer {
        name.among("tactic", &names).map_err(|error| keys.key("rules").key("prefer").blame(error))?;
    }
    for (name, tactic) in &rules.tactics {
        let here = here.key(name);
        name.check_free("a tactic").map_err(|error| here.blame(error))?;
        name.among("tactic", &names).map_err(|error| here.blame(error.within("a new tactic needs `skills`")))?;
        by_tactic(&tactic.against, &names, None, here.key("against"))?;
        rules.offer_skills(here.key("skills"))?;
        let skills = tactic.skills.as_deref().unwrap_or_default();
        rules.groups_in(skills).map_err(|error| here.key("skills").blame(error))?;
        for free in &tactic.countered_freely_by {
            free.among("tactic", &names).map_err(|error| here.key("countered_freely_by").blame(error))?;
        }
    }
    for kind in rules.versatile_performance.keys() {
        let here = keys.key("rules").key("versatile_performance").key(kind);
        rules.performance(kind).map_err(|error| here.blame(error))?;
    }
    let (here, most) = (keys.key("audience").key("biases"), rules.max_bias.0);
    if let Some((name, bias)) = written.audience.biases.iter().find(|(_, bias)| bias.0.abs() > most) {
        let error =
            here.key(name).error(format!("a bias of {} is out of range: it is at most {most} either way", bias.0));
        return Err(error.help("the rule `max_bias` changes that"));
    }
    Ok(Tactics::new(rules, by_tactic(&written.audience.biases, &names, None, here)?.map(Option::unwrap_or_default)))
}

type Gathered = Vec<(Arc<Trigger<Event>>, Only)>;

impl Duel {
    /// A side's members, its base determination and its general edges.
    fn roster(&self, side: &SideKeys, alone: Option<&MemberKeys>, keys: Keys) -> Result<(Vec<Member>, Derived, i32)> {
        let (nothing, outline) = (MemberKeys::default(), &self.outline.sides[self.sides.len()]);
        let whole = alone.unwrap_or(&nothing);
        if whole.count.is_some() {
            let error = keys.key("count").error("`count` is for a member of a team");
            return Err(error.help("put this duelist under `members`"));
        }
        let (mut members, mut general_edges) = (Vec::new(), 0);
        let mut enrol = |key: &Name, written: &MemberKeys, keys: Keys| -> Result<()> {
            let duelist = Arc::new(Duelist::read(key, written, keys, &self.rules, &self.tactics)?);
            let copies = written.count.map_or(1, |count| count.0);
            members.extend((1..=copies).map(|copy| {
                let numbered = |text: &str| if copies > 1 { format!("{text} {copy}") } else { text.into() };
                let (key, name) = (numbered(&duelist.key), numbered(&duelist.name));
                Member { key, name, copy, duelist: duelist.clone(), ..Member::default() }
            }));
            Ok(())
        };
        if let Some(team) = &side.members {
            let narrow_edges = whole.edges.keys().any(|name| !name.is("any")).then_some("edges");
            let mut own_keys = MEMBER_KEYS.into_iter().chain(SHEET_KEYS);
            if let Some(key) = own_keys.find(|key| keys.key(key).is_there()).or(narrow_edges) {
                let help = format!("of a duelist's keys, a team itself has only {} (`any`)", TEAM_KEYS.join(", "));
                return Err(keys.key(key).error(format!("in a team, `{key}` belongs to a member")).help(help));
            }
            let size: i32 = team.values().map(|member| member.count.map_or(1, |count| count.0)).sum();
            if !(1..=limits::MEMBERS).contains(&(size as usize)) {
                let message =
                    format!("a team needs at least one member, and the limit is {}; this has {size}", limits::MEMBERS);
                return Err(keys.key("members").error(message));
            }
            general_edges = whole.edges.values().map(|edges| edges.0).sum();
            team.iter().try_for_each(|(key, member)| enrol(key, member, keys.key("members").key(key)))?;
        } else {
            enrol(&outline.key.as_str().into(), whole, keys)?;
        }
        let each = members.iter().rev().filter_map(|member| {
            let Derived { value, how } = member.duelist.base_determination.clone()?;
            let whose = if side.members.is_some() { format!("{}'s: ", member.duelist.name) } else { String::new() };
            Some(Derived { value, how: whose + &how })
        });
        let given = whole.base_determination.map(|it| Derived::given(it.0));
        let base_determination = given.or(each.max_by_key(|base| base.value)).ok_or_else(|| {
            keys.error("this side has no determination")
                .help("give `hit_dice` and `modifiers`, or `base_determination`")
        })?;
        general_edges += members.iter().map(|member| member.duelist.general_edges).sum::<i32>();
        Ok((members, base_determination, general_edges))
    }

    fn seat(&mut self, both: &Both<SideKeys, MemberKeys>, policy: Policy, shared: &Gathered, keys: Keys) -> Result<()> {
        let (side, alone) = (&both.0, both.1.as_ref());
        let mut triggers = [shared.clone(), self.own_triggers(side, alone, keys)?].concat();
        let (members, base, general_edges) = self.roster(side, alone, keys)?;
        let (advantage, tiers) = (side.advantage.clone().unwrap_or_else(|| "none".into()), &self.rules.advantage);
        advantage.among("advantage", tiers.keys()).map_err(|error| keys.key("advantage").blame(error))?;
        let (tier, resolve) = (&tiers[&advantage], side.resolve.map_or(Decimal::ONE, |it| it.0));
        // It is worked out in decimal, and rounded once.
        let exact = Decimal::from(base.value) * tier.multiplier.0 * resolve;
        let rounded = match self.rules.rounding {
            Rounding::Down => exact.floor(),
            Rounding::Nearest => exact.round_dp_with_strategy(0, RoundingStrategy::MidpointAwayFromZero),
            Rounding::Up => exact.ceil(),
        };
        let start = rounded.to_i64().unwrap_or(i64::MAX).max(1) + i64::from(side.extra_determination.0);
        if !(1..=limits::STANDING.into()).contains(&start) {
            let message =
                format!("this side's determination comes to {start}: the limits are 1 and {}", limits::STANDING);
            return Err(keys.error(message));
        }
        let advantage = advantage.folded().replace('_', " ");
        let times = |by: Decimal, why: &str| if by == Decimal::ONE { String::new() } else { format!(" x {by} {why}") };
        let steps = times(tier.multiplier.0, &format!("for {advantage}"))
            + &times(resolve, "for resolve")
            + &term(side.extra_determination.0, "extra");
        let options = ["concede", "reroll", "boost"].into_iter().chain(triggers.iter().map(|(it, _)| it.name.as_str()));
        let deniable: Vec<&str> = self.tactics.names.iter().map(String::as_str).chain(options).collect();
        for denied in &side.deny {
            denied.among("tactic or option", &deniable).map_err(|error| keys.key("deny").blame(error))?;
        }
        let may = |word: &str| !side.deny.iter().any(|denied| denied.is(word));
        triggers.retain(|(trigger, _)| may(trigger.name.folded()));
        let holder = Holder { name: self.name(self.sides.len()).into(), side: self.sides.len() };
        self.triggers.hand_out(holder, triggers, keys)?;

        let (first, mut speakers) = (self.members.len(), ByTactic::<Vec<usize>>::default());
        let preparation = self.preparation(side, &members, keys)?;
        for member in members {
            let duelist = member.duelist.clone();
            let tactics: Vec<usize> =
                self.tactics.all().filter(|it| duelist.bonus[*it].is_some() && may(&self.tactics.names[*it])).collect();
            tactics.iter().for_each(|tactic| speakers[*tactic].push(self.members.len()));
            self.members.push(Member { tactics, ..member });
            self.start.members.push(MemberState {
                bonus: duelist.bonus.map(|bonus| bonus.map_or(0, |bonus| bonus + side.bonus.0)),
                edges: duelist.edges,
                edges_against: duelist.edges_against,
                ..MemberState::default()
            });
        }
        let general_edges = general_edges + tier.edges.0.max(0);
        let mut state = SideState { determination: start as i32, general_edges, ..SideState::default() };
        lose_edges(-tier.edges.0, &mut state, &mut self.start.members[first..]);
        self.start.sides.push(state);
        self.sides.push(Side {
            start: start as i32,
            members: first..self.members.len(),
            is_team: side.members.is_some(),
            tactics: self.tactics.all().filter(|tactic| !speakers[*tactic].is_empty()).collect(),
            tactic_bits: self.tactics.all().map(|tactic| u64::from(!speakers[tactic].is_empty()) << tactic).sum(),
            speakers,
            policy,
            usual: 0,
            may_concede: may("concede"),
            may_reroll: may("reroll"),
            may_boost: may("boost"),
            roleplay: side.roleplay.0,
            reward: side.roleplay_reward,
            preparation,
            start_in_words: if steps.is_empty() { base.how } else { format!("{} ({}){steps}", base.value, base.how) },
            advantage: (advantage, tier.edges.0),
            bonus: side.bonus.0,
        });
        Ok(())
    }

    fn preparation(&self, side: &SideKeys, members: &[Member], keys: Keys) -> Result<Preparation> {
        check_count(keys.key("allies"), side.allies.len(), limits::MEMBERS, "allies")?;
        let biases = |names: &[Name], key: &str| -> Result<u16> {
            names.iter().try_fold(0, |mask, name| {
                let tactic = name.among("tactic", &self.tactics.names).map_err(|error| keys.key(key).blame(error))?;
                if self.tactics.biases[tactic] == 0 {
                    return Err(keys.key(key).error(format!("the audience has no bias on `{name}`")));
                }
                Ok(mask | 1 << tactic)
            })
        };
        let ally = |(key, written): &(_, _)| {
            Duelist::ally(key, written, keys.key("allies").key(key), &self.rules, &self.tactics)
        };
        let allies: Vec<Duelist> = side.allies.iter().map(ally).collect::<Result<_>>()?;
        let own = members.iter().map(|member| (&member.name, &*member.duelist));
        let mut attempts = Vec::new();
        for (who, worker) in own.chain(allies.iter().map(|ally| (&ally.name, ally))) {
            for (bonus, is_seeding) in [(worker.assess_bonus, false), (worker.seed_bonus, true)] {
                attempts.extend(bonus.map(|bonus| Attempt { who: who.clone(), bonus, is_seeding }));
            }
        }
        sort_by_key(&mut attempts, |attempt| (attempt.is_seeding, -attempt.bonus));
        let seeded = biases(&side.seeded, "seeded")?;
        Ok(Preparation { attempts, wishes: Vec::new(), known: biases(&side.knows, "knows")? | seeded, seeded })
    }

    /// Does what needs every side to be seated.
    fn finish(&mut self) {
        let mut start = Position { counters: self.triggers.counters.start(self.sides.len()), ..self.start.clone() };
        self.can_stall = self.triggers_can_stall();
        for side in 0..self.sides.len() {
            let (wishes, seeded) = (self.wishes(side), self.sides[side].preparation.seeded);
            for (tactic, members) in wishes.iter().filter(|(tactic, _)| seeded >> tactic & 1 == 1) {
                self.gain_seeded_edge(&mut start, side, *tactic, members[0]);
            }
            self.sides[side].preparation.wishes = wishes;
        }
        self.recompute(&mut start);
        for (side, state) in self.sides.iter_mut().zip(&start.sides) {
            side.usual = side.tactics.iter().map(|tactic| state.best[*tactic].bonus()).max().unwrap_or(0);
        }
        self.start = start;
        self.mark_changing_edges();
        self.ante_headroom = self.find_ante_headroom();
        self.outline.counters =
            self.triggers.take_tally_counters(self.sides.len() * PER_SIDE + self.members.len() * PER_MEMBER);
        let warnings = self.warnings();
        self.outline.warnings.extend(warnings);
        self.outline.why_unfinished = format!(
            "They were still going after {} exchanges (rules.max_exchanges): flattery and red herring can win exchanges that cost nothing.",
            self.rules.max_exchanges.0
        );
        if self.can_stall {
            self.outline.why_unfinished +=
                &format!(" Or triggers kept one exchange going for {} rolls.", limits::ROLLS);
        }
    }

    fn warnings(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        for (place, side) in self.sides.iter().enumerate() {
            let name = self.name(place);
            if !side.tactics.iter().any(|tactic| self.tactics.rules[*tactic].can_open.0) {
                warnings.push(format!("{name} has no tactic that can open, and so resigns when it is their turn to."));
            }
            if !side.is_team && self.sides.iter().any(|other| other.is_team) {
                let (reach, other) = match self.rules.lone_penalty {
                    LonePenalty::AllTactics => ("all tactics", "one-tactic"),
                    LonePenalty::OneTactic => ("the winning tactic only", "all-tactics"),
                };
                warnings.push(format!(
                    "{name} faces a team alone, and takes the repetition penalty on {reach}. That is a ruling, and can \
                     move a win rate by 30 points: try `lone_penalty = \"{other}\"` among the rules"
                ));
            }
        }
        for duelist in self.members.iter().filter(|member| member.copy == 1).map(|member| &member.duelist) {
            for skill in self.tactics.all().filter_map(|tactic| duelist.skill_on(tactic)).filter(|it| !it.is_listed) {
                let (name, skill) = (&duelist.name, &skill.name);
                warnings.push(format!("{name} assigns {skill} untrained. If that is meant, list it with 0 ranks."));
            }
            let of_feats = duelist.sheet.iter().flat_map(|sheet| &sheet.warnings);
            warnings.extend(of_feats.map(|warning| format!("{} {warning}", duelist.name)));
        }
        warnings
    }

    /// Those that every side has. `keys` are the rules'.
    fn shared_triggers(&self, keys: Keys) -> Result<Gathered> {
        let read = |table, keys| self.triggers.read(table, &self.tactics.names, keys);
        let mut all = Gathered::from_iter(read(&self.rules.triggers, keys)?.into_iter().map(|it| (it, Only::Anyone)));
        for (place, (name, tactic)) in self.rules.tactics_in_order().into_iter().enumerate() {
            let keys = keys.key("tactics").key(name);
            for trigger in read(&tactic.triggers, keys)? {
                if !trigger.on.knows(Fact::Tactic as usize) {
                    let message = format!("a side uses no tactic of its own on `{}`", trigger.on.word());
                    let help =
                        format!("use `win` with `if = \"conceded\"`, or put it in the rules with `against == {name}`");
                    return Err(keys.key("triggers").key(&trigger.name).key("on").error(message).help(help));
                }
                all.push((trigger, Only::Tactic(place)));
            }
        }
        Ok(all)
    }

    /// Those of the side that is to be seated next, and of its members.
    fn own_triggers(&self, side: &SideKeys, whole: Option<&MemberKeys>, keys: Keys) -> Result<Gathered> {
        let read = |table, keys| self.triggers.read(table, &self.tactics.names, keys);
        let (mut all, mut first) = (Gathered::new(), self.members.len());
        if let Some(whole) = whole {
            all.extend(read(&whole.triggers, keys)?.into_iter().map(|it| (it, Only::Anyone)));
        }
        for (key, member) in side.members.iter().flatten() {
            let copies = first..first + member.count.map_or(1, |count| count.0 as usize);
            let own = read(&member.triggers, keys.key("members").key(key))?;
            all.extend(own.into_iter().map(|it| (it, Only::Members(copies.clone()))));
            first = copies.end;
        }
        Ok(all)
    }

    /// By the book each result must pass the last, and each reroll costs an edge. These triggers can undo that.
    fn triggers_can_stall(&self) -> bool {
        use Fact::{Bonus, Dc, MyBonus, MyEdges, Roll, TheirBonus};
        self.triggers.all().any(|it| {
            let is_early = matches!(it.on, Event::Check | Event::Roll | Event::Open | Event::Counter);
            let raises = [Bonus, Dc, MyBonus, TheirBonus, Roll].iter().any(|fact| it.changes(*fact as usize));
            let is_free = it.says(Verb::Succeed) || (it.on == Event::Roll && it.changes(MyEdges as usize));
            is_early && (raises || is_free) && it.times.is_none()
        })
    }
}

/// Edges that are lost go narrowest first, and within a kind in the order in which tactics win ties.
fn lose_edges(mut to_lose: i32, side: &mut SideState, members: &mut [MemberState]) {
    let mut take_from = |edges: &mut i32| {
        let lost = to_lose.clamp(0, *edges);
        (*edges, to_lose) = (*edges - lost, to_lose - lost);
    };
    (0..NONE).for_each(|tactic| members.iter_mut().for_each(|member| take_from(&mut member.edges_against[tactic])));
    (0..NONE).for_each(|tactic| members.iter_mut().for_each(|member| take_from(&mut member.edges[tactic])));
    take_from(&mut side.general_edges);
}
