//! What can be changed about an argument: what to price, to deny, and to mend it with.

use super::argument::Argument;
use super::keys::Action;
use retort_engine::game::Side;
use retort_language::keys::Keys;
use retort_language::{Result, limits};
use retort_play::levers::{Change, Dial, Family, Levers, SideLevers, Speaker, TurnCount, setting};

const ATTACK: Family = Family {
    name: "attack",
    title: "How often to attack",
    about: "the share of its actions, in percent, that are attacks; the other three share the rest",
    values: "0..100:10",
    policy: r#"{ mix = { attack = "3 * NUMBER", defend = "100 - NUMBER", feint = "100 - NUMBER", maneuver = "100 - NUMBER" } }"#,
    among_skilled: None,
};

pub(crate) fn levers(argument: &Argument, keys: Keys) -> Result<Levers> {
    let sides = vec![argument.side_levers(0, keys)?, argument.side_levers(1, keys)?];
    let longer = |most| Change::mend(format!("allow {most} steps"), [setting(&["rules", "max_steps"], most)]);
    let mixing = argument.outline.sides.iter().map(|side| setting(&["sides", &side.key, "policy"], "measured"));
    let against_stalls = vec![longer(200), longer(2000), Change::mend("have both sides mix their actions", mixing)];
    let mut levers = Levers { sides, families: vec![ATTACK], bonus_is_dice: true, against_stalls, ..Levers::default() };
    if argument.teams.iter().any(|team| team.extra[Action::Attack as usize] > 0) {
        levers.ruling(keys, "evidence_on_tie", &["false", "true"])?;
    }
    if argument.teams.iter().all(|team| team.tiebreaker_pool <= limits::POOL) {
        levers.ruling(keys, "tiebreaker", &["none", "will"])?;
    }
    Ok(levers)
}

impl Argument {
    fn side_levers(&self, place: usize, keys: Keys) -> Result<SideLevers> {
        let (team, key) = (&self.teams[place], self.outline.sides[place].key.as_str());
        let own = keys.key("sides").key(key);
        let mut levers = SideLevers::read(keys, key, "extra_disposition", ["+1 die on tests", "+1 disposition"])?;
        let helpers = Dial::read(keys, &["sides", key, "helpers"])?;
        levers.prices.push(Change::new("helper", "one helper", [helpers.by(1)]));
        for asset in ["evidence", "promises"] {
            let [without, with] = [false, true].map(|has| vec![setting(&["sides", key, asset], has)]);
            let from = if own.key(asset).read_if_there()? == Some(true) { without } else { Vec::new() };
            levers.prices.push(Change { from, ..Change::new(asset, asset, with) });
        }
        let members = own.key("members").names();
        let mut holders: Vec<_> =
            members.iter().map(|it| (vec!["sides", key, "members", it.as_str()], own.key("members").key(it))).collect();
        holders.extend(members.is_empty().then(|| (vec!["sides", key], own)));
        for action in team.actions.iter().map(|action| Action::WORDS[*action as usize]) {
            let dice = holders.iter().map(|(path, holder)| {
                Dial::read_or(keys, &[&path[..], &["skills", action]].concat(), holder.key("skill").read()?)
            });
            levers.offer(keys, key, action, dice.collect::<Result<_>>()?)?;
        }
        for (turn, pair) in team.members.windows(2).enumerate().filter(|(_, pair)| pair[0].0 != pair[1].0) {
            let longer = |by| {
                let more = |side: &Side| Ok(Dial::read(keys, &["sides", &side.key, "extra_disposition"])?.by(by));
                let settings = self.outline.sides.iter().map(more).collect::<Result<Vec<_>>>()?;
                Ok(Change::mend(format!("give both sides {by:+} disposition"), settings))
            };
            let mends = [5, 10, 20, 50].into_iter().map(longer).collect::<Result<_>>()?;
            levers.speakers.push(Speaker { name: pair[1].0.clone(), turns: TurnCount::Step(turn + 2), mends });
        }
        Ok(levers)
    }
}
