//! The members of the two sides, checked and worked out from their keys.

use super::{NOBODY, State};
use crate::read::{Damage, DamageTable, MemberKeys, Power, Rules, Script, SideKeys, Whom, modifier, part_of};
use retort_engine::game::Side;
use retort_house::{Ability, Entry, check_denied, members_of};
use retort_language::keys::{Both, Keys, Name, holds_blank};
use retort_language::{Error, Result, sort_by_key};
use std::ops::Range;

const ROLES: &str = "artillery brute controller defender elite leader lurker minion skirmisher soldier solo striker";

/// The three skills of an argument and those that powers bring in, in alphabetical order.
pub(crate) struct Skills {
    pub names: Vec<Name>,
    /// Bluff, Diplomacy and Intimidate.
    pub usual: [u8; 3],
    pub bluff: u8,
    pub diplomacy: u8,
    /// Each one's place among the words of triggers.
    pub words: Vec<i32>,
}

impl Skills {
    pub fn find(&self, name: &Name) -> Result<u8> {
        name.among("skill", &self.names).map(|skill| skill as u8)
    }
}

/// What `deny` may name, beside skills and powers.
const OPTIONS: [&str; 10] =
    ["attack", "defend", "feint", "proof", "promise", "fame", "import", "utility", "deception", "roleplay"];

#[derive(Clone, Default)]
pub(crate) struct Member {
    pub key: Name,
    pub name: String,
    /// Her key's place among the words of conditions.
    pub word: i32,
    pub side: usize,
    /// She and the other copies of her type.
    pub copies: Range<usize>,
    pub initiative: i32,
    pub bloodied: i32,
    pub surge_value: i32,
    /// Left alone on these hit points or fewer, she wins only a deadlock.
    pub deadlock: i32,
    pub insight: i32,
    pub will: Option<i32>,
    pub charisma: i32,
    /// By skill, with her side's bonus.
    pub skills: Vec<Option<i32>>,
    /// The best of the usual three, with its modifier.
    pub best: Option<(u8, i32)>,
    /// Without proof, and with.
    pub damage: [Damage; 2],
    pub roleplay: f64,
    pub may_attack: bool,
    pub may_feint: bool,
    pub may_defend: bool,
    /// A lie could ever do her any good.
    pub lies: bool,
    /// She has something to spend on a miss.
    pub has_second_chances: bool,
    /// Places in `Encounter::held`.
    pub powers: Range<usize>,
    pub start: State,
    pub script: Script,
}

/// A power in one member's hands.
#[derive(Clone)]
pub(crate) struct Held {
    pub name: Name,
    pub power: Power,
    pub skill: Option<u8>,
    /// What it adds to an attack, or the whole modifier of its own roll.
    pub modifier: i32,
    pub damage: Option<Damage>,
}

pub(crate) struct Cast<'a> {
    pub rules: &'a Rules,
    pub skills: &'a Skills,
    pub table: DamageTable<'a>,
    pub members: Vec<Member>,
    pub held: Vec<Held>,
    pub warnings: Vec<String>,
}

impl Cast<'_> {
    /// Adds a side's members, and gives their places.
    pub fn add_side(&mut self, key: &Name, written: &Both<SideKeys, MemberKeys>, keys: Keys) -> Result<Range<usize>> {
        let (side, alone) = (&written.0, written.1.as_ref());
        let mut deniable = Vec::from(OPTIONS);
        deniable.extend(self.skills.names.iter().chain(self.rules.powers.keys()).map(Name::as_str));
        let mut triggers = vec![&self.rules.triggers, &side.triggers];
        triggers.extend(side.members.iter().flatten().map(|(_, member)| &member.triggers));
        triggers.extend(self.rules.powers.values().map(|power| &power.triggers));
        triggers.iter().for_each(|table| deniable.extend(table.keys().map(Name::as_str)));
        check_denied(keys, &side.deny, "action, skill, power or option", &deniable)?;
        let (first, needs) = (self.members.len(), "one member's keys: `level`, `hp`, `passive_insight` and `skills`");
        for Entry { key, given, keys, count } in members_of((key, keys), side.members.as_ref(), alone, needs)? {
            let copies = self.members.len()..self.members.len() + count;
            let member = Member { side: usize::from(first > 0), copies, ..self.member(key, given, side, keys)? };
            let powers = self.powers(given, side, keys)?;
            for Held { name, power, .. } in &powers {
                let usual = power.usual_level.map(|level| level.0).filter(|level| *level > given.level.0);
                self.warnings.extend(usual.map(|usual| {
                    format!("{} is level {}, and `{name}` is a power of level {usual}.", member.name, given.level.0)
                }));
            }
            for copy in 1..=count {
                let name = if count == 1 { member.name.clone() } else { format!("{} {copy}", member.name) };
                let held = self.held.len()..self.held.len() + powers.len();
                self.held.extend(powers.iter().cloned());
                self.members.push(Member { name, powers: held, ..member.clone() });
            }
        }
        Ok(first..self.members.len())
    }

    fn member(&self, key: &Name, given: &MemberKeys, side: &SideKeys, keys: Keys) -> Result<Member> {
        if Whom::PICKS.iter().map(|(word, _)| word).chain(&["with", "proof", "promise", "if"]).any(|it| key.is(it)) {
            let error = keys.error(format!("`{key}` cannot name a member: policies use the word"));
            return Err(error.help("choose another key"));
        }
        let allows = |word: &str| !side.deny.iter().any(|denied| denied.is(word));
        let unless_denied = |word, amount| if allows(word) { amount } else { 0 };
        let (rules, level, hp) = (self.rules, given.level.0, given.hp.0 + side.extra_hp.0);
        if hp < 1 {
            let message = format!("with `extra_hp`, `{key}` has {hp} hit points and needs at least 1");
            return Err(keys.key("hp").error(message));
        }
        let mut skills = vec![None; self.skills.names.len()];
        for (name, modifier) in &given.skills {
            let skill = self.skills.find(name).map_err(|error| keys.key("skills").key(name).blame(error))?;
            skills[usize::from(skill)] = allows(name.as_str()).then_some(modifier.0 + side.bonus.0);
        }
        let usual = self.skills.usual.iter().filter_map(|skill| Some((*skill, skills[usize::from(*skill)]?)));
        let is_leader =
            is_leader(given.role.as_ref(), keys.key("role")).map_err(|error| keys.key("role").blame(error))?;
        let damage = [(given.damage, false), (given.proof_damage, true)]
            .map(|(own, has_proof)| own.unwrap_or(self.table.at(level, is_leader, has_proof)).of(&given.modifiers));
        let by_tier = [rules.surges.heroic, rules.surges.paragon, rules.surges.epic][(level as usize - 1) / 10];
        let start = State {
            hp,
            surges: given.surges.map_or(by_tier.0, |surges| surges.0),
            proofs: unless_denied("proof", given.proofs.0),
            promises: unless_denied("promise", given.promises.0),
            talking_points: given.talking_points.map_or(i32::MAX, |points| points.0),
            fame: unless_denied("fame", given.fame.0),
            import: unless_denied("import", part_of(rules.import_bonus, given.import.0)),
            utilities: unless_denied("utility", given.utilities.0),
            lied_to: NOBODY,
            feinting: NOBODY,
            prepared: NOBODY,
            ..State::default()
        };
        let charisma = modifier(&given.modifiers, Ability::Cha);
        let knows = |skill: u8| skills[usize::from(skill)].is_some();
        Ok(Member {
            key: key.clone(),
            name: Side::name_at(key, keys)?,
            initiative: level / 2 + charisma + given.initiative.0,
            bloodied: part_of(rules.bloodied, hp),
            surge_value: part_of(rules.surge_value, hp),
            insight: given.passive_insight.0,
            will: given.will.map(|will| will.0),
            charisma,
            best: usual.min_by_key(|(_, modifier)| -modifier),
            damage,
            roleplay: if allows("roleplay") { given.roleplay.0 } else { 0.0 },
            may_attack: allows("attack"),
            may_feint: allows("feint"),
            may_defend: allows("defend"),
            lies: allows("deception") && knows(self.skills.bluff) && knows(self.skills.diplomacy),
            has_second_chances: start.fame + start.import + start.utilities > 0,
            start,
            skills,
            ..Member::default()
        })
    }

    /// Her powers, in alphabetical order, less those denied.
    fn powers(&self, given: &MemberKeys, side: &SideKeys, keys: Keys) -> Result<Vec<Held>> {
        for (index, skill) in given.trained.iter().enumerate() {
            self.skills.find(skill).map_err(|error| keys.key("trained").item(index).blame(error))?;
        }
        let mut held = Vec::new();
        for (index, name) in given.powers.iter().enumerate() {
            let keys = keys.key("powers").item(index);
            name.among("power", self.rules.powers.keys()).map_err(|error| keys.blame(error))?;
            let power = &self.rules.powers[name];
            if given.powers[..index].contains(name) {
                return Err(keys.error(format!("`{name}` is listed twice, and a power is usable once an encounter")));
            }
            qualifies(given, name, power).map_err(|error| keys.blame(error))?;
            let own = |ability: Ability| given.level.0 / 2 + modifier(&given.modifiers, ability) + given.implement.0;
            held.push(Held {
                name: name.clone(),
                power: power.clone(),
                skill: power.skill.as_ref().map(|skill| self.skills.find(skill)).transpose()?,
                modifier: power.bonus.0 + power.ability.map_or(0, own),
                damage: power.damage.map(|formula| formula.of(&given.modifiers)),
            });
        }
        held.retain(|held| !side.deny.contains(&held.name));
        sort_by_key(&mut held, |held| held.name.clone());
        Ok(held)
    }
}

fn is_leader(role: Option<&Name>, keys: Keys) -> Result<bool> {
    // An empty role is none, unless an editor asks what may stand there.
    let is_asked = holds_blank(keys);
    let words = role.map_or("", Name::folded).split(['_', ',', '/']).filter(|word| is_asked || !word.is_empty());
    let mut roles = words.map(Name::from);
    roles
        .try_fold(false, |is_leader, role| role.among("role", ROLES.split(' ')).map(|_| is_leader || role.is("leader")))
}

fn qualifies(given: &MemberKeys, name: &Name, power: &Power) -> Result<()> {
    let needs = |what: String| Error::bad_input(format!("the power `{name}` needs {what}"));
    if let Some(skill) = power.training.as_ref().filter(|skill| !given.trained.contains(skill)) {
        return Err(needs(format!("training in {skill}")).help(format!("give her trained = [\"{skill}\"]")));
    }
    if let Some(skill) = power.skill.as_ref().filter(|skill| given.skills.get(skill).is_none()) {
        return Err(needs(format!("a modifier for {skill}")).help("add it to her `skills`"));
    }
    if let Some(class) = power.class.as_ref().filter(|class| given.class.as_ref() != Some(class)) {
        return Err(needs(format!("the class {class}")).help(format!("give her class = \"{class}\"")));
    }
    match power.level {
        Some(level) if level.0 > given.level.0 => Err(needs(format!("level {}", level.0))),
        _ => Ok(()),
    }
}
