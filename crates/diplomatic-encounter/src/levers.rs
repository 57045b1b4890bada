//! What can be changed about an encounter: what to price, to deny, to read another way, and to fix it with.

use crate::read::Whom;
use crate::rules::{Counter, Encounter, Member};
use retort_language::Result;
use retort_language::keys::{Keys, Name, Setting};
use retort_play::levers::{Change, Family, Lever, Levers, SideLevers, Speaker, TurnCount, setting};

/// Spreads its attacks, spends what it has, and defends only someone about to fall.
const SPREADING: &str = concat!(
    r#"{ turn = ["import", "fame", "utility", "defend weakest promise if target.hp <= 20% * target.max_hp", "#,
    r#""defend weakest if target.hp <= 20% * target.max_hp", "use any strongest if not preparing", "#,
    r#""attack strongest proof", "attack strongest"] }"#,
);
const DEFEND: Family = Family {
    name: "defend",
    title: "When to defend",
    about: "the share of her hit points, in percent, at or below which an ally is defended",
    values: "0..100:10",
    policy: r#"{ turn = ["import", "fame", "utility",
        "defend weakest promise if target.hp <= NUMBER% * target.max_hp",
        "defend weakest if target.hp <= NUMBER% * target.max_hp",
        "use any weakest if not preparing", "attack weakest proof", "attack weakest"] }"#,
    among_skilled: None,
};
const FEINT: Family = Family {
    name: "feint",
    title: "When to feint",
    about: "the chance to hit, in percent, below which she feints first",
    values: "0..100:10",
    policy: r#"{ turn = ["import", "fame", "utility", "feint weakest if chance < NUMBER% and not target.feinted",
        "use any weakest if not preparing", "attack weakest proof", "attack weakest"] }"#,
    among_skilled: None,
};

pub(crate) fn levers(encounter: &Encounter, keys: Keys) -> Result<Levers> {
    let sides = vec![encounter.side_levers(0, keys)?, encounter.side_levers(1, keys)?];
    let longer = |most| Change::fix(format!("allow {most} rounds"), [setting(&["rules", "max_rounds"], most)]);
    let against_stalls = Vec::from([100, 1000].map(longer));
    let mut levers =
        Levers { sides, has_opener: true, families: vec![DEFEND, FEINT], against_stalls, ..Levers::default() };
    levers.ruling(keys, "defence_against", &["lowest", "highest"])?;
    levers.ruling(keys, "defence_revives", &["false", "true"])?;
    levers.ruling(keys, "feints_add_up", &["false", "true"])?;
    Ok(levers)
}

impl Encounter {
    fn speaker(&self, member: &Member, keys: Keys) -> Result<Speaker> {
        let [own, foes] = [member.side, 1 - member.side].map(|side| &self.outline.sides[side]);
        let spread =
            [setting(&["policies", "spreading"], SPREADING), setting(&["sides", &foes.key, "policy"], "spreading")];
        let mut fixes = vec![
            Change::fix(format!("have {} attack whoever has the most hit points", foes.name), spread),
            Change::fix("let a defence bring back someone who is out", [setting(&["rules", "defence_revives"], true)]),
        ];
        for (key, thing, turns) in [("hp", "hit points", [10, 20, 40]), ("passive_insight", "Insight", [2, 4, 8])] {
            let lever = Lever::read(keys, &["sides", &own.key, "members", member.key.as_str(), key])?;
            fixes.extend(turns.map(|by| Change::fix(format!("give {} {by:+} {thing}", member.name), [lever.by(by)])));
        }
        let [falls, before_falls, before_returns] =
            [Counter::KnockOuts, Counter::TurnsBeforeFall, Counter::TurnsBeforeReturn]
                .map(|it| it.of(member.copies.start));
        let turns = TurnCount::Absent { falls, before_falls, before_returns };
        Ok(Speaker { name: member.name.clone(), turns, fixes })
    }

    fn side_levers(&self, place: usize, keys: Keys) -> Result<SideLevers> {
        let (side, members) = (&self.outline.sides[place], self.team_of(place));
        let hit_point = if members.len() > 1 { "+1 hit point each" } else { "+1 hit point" };
        let mut levers = SideLevers::read(keys, &side.key, "extra_hp", ["+1 on checks", hit_point])?;
        levers.pools = members.len() as i64;
        for (member, _) in self.types(place) {
            levers.prices.extend(member_prices(&side.key, member, keys)?);
            // Copies are a crowd, and nobody's character.
            if member.copies.len() == 1 && members.len() > 1 {
                levers.speakers.push(self.speaker(member, keys)?);
            }
        }
        let any = |has: fn(&Member) -> bool| members.iter().any(has);
        let options = [
            ("feint", true),
            ("defend", true),
            ("proof", any(|it| it.start.proofs > 0)),
            ("promise", any(|it| it.start.promises > 0)),
            ("fame", any(|it| it.start.fame > 0)),
            ("import", any(|it| it.start.import > 0)),
            ("utility", any(|it| it.start.utilities > 0)),
            ("deception", any(|it| it.lies)),
            ("roleplay", any(|it| it.roleplay > 0.0)),
        ];
        let skills = self.skills.names.iter().enumerate();
        let skills = skills.map(|(skill, name)| (name.as_str(), members.iter().any(|it| it.skills[skill].is_some())));
        for (option, _) in options.into_iter().chain(skills).filter(|(_, has)| *has) {
            levers.offer(keys, &side.key, option, Vec::new())?;
        }
        let holds = |power: &&Name| members.iter().flat_map(|it| self.powers_of(it)).any(|it| it.name == **power);
        for power in self.rules.powers.keys().filter(holds) {
            let strength = Lever::read(keys, &["rules", "powers", power.as_str(), "bonus"])?;
            levers.offer(keys, &side.key, power.as_str(), vec![strength])?;
        }
        // The built-in policies offer to spend everything, and are meant for those who have less.
        let orders = || members.iter().flat_map(|it| it.script.on_turn.iter().chain(&it.script.after_roll));
        let can_use = |line: usize| orders().any(|order| order.number == line && order.whom != Whom::Among(0..0));
        let idle = side.lines.iter().enumerate().filter(|(number, line)| !line.is_built_in && !can_use(*number));
        levers.lacks = idle.map(|(_, line)| format!("something in \"{}\"", line.text)).collect();
        Ok(levers)
    }
}

/// For a member with copies, each copy gets one.
fn member_prices(side: &str, member: &Member, keys: Keys) -> Result<Vec<Change>> {
    let own = keys.key("sides").key(side);
    let is_team = own.key("members").is_there();
    let within = if is_team { vec!["members", member.key.as_str()] } else { vec![] };
    let own = within.iter().fold(own, Keys::key);
    let path = |key| [&["sides", side], &within[..], &[key]].concat();
    let change = |thing: &str, label: &str, to: Setting| match (is_team, member.copies.len()) {
        (false, _) => Change::new(thing, label, [to]),
        (true, 1) => Change::new(format!("{thing}.{}", member.key), format!("{label} for {}", member.name), [to]),
        (true, _) => Change::new(format!("{thing}.{}", member.key), format!("{label} for each {}", member.key), [to]),
    };
    let is_leader = own.key("role").read_if_there::<Name>()?.is_some_and(|role| role.folded().contains("leader"));
    let from = Vec::from_iter(is_leader.then(|| setting(&path("role"), "soldier")));
    Ok(vec![
        change("proof", "one proof", Lever::read(keys, &path("proofs"))?.by(1)),
        change("surge", "one surge", Lever::read_or(keys, &path("surges"), member.start.surges.into())?.by(1)),
        Change { from, ..change("leader", "a leader's damage", setting(&path("role"), "leader")) },
    ])
}
