//! One duelist's numbers, worked out from her keys.

use super::rules::Unprepared;
use super::sheet::SkillBonus;
use super::{Assignment, ByTactic, MemberKeys, Rules, SHEET_KEYS, Sheet, Tactics, by_tactic};
use retort_engine::game;
use retort_house::Ability;
use retort_language::keys::{Keys, Name, fold};
use retort_language::{Error, Result};

/// A number, and how it was reached.
#[derive(Clone)]
pub(crate) struct Derived {
    pub value: i32,
    pub how: String,
}

impl Derived {
    pub fn given(value: i32) -> Self {
        Self { value, how: "as given".into() }
    }
}

/// The copies of a member with `count` share one.
#[derive(Default)]
pub(crate) struct Duelist {
    pub key: String,
    pub name: String,
    pub sheet: Option<Sheet>,
    pub assignment: Assignment,
    /// The tactics that she uses at Charisma alone.
    pub is_unprepared: ByTactic<bool>,
    /// `None` if neither Hit Dice nor a base determination is given.
    pub base_determination: Option<Derived>,
    pub bonus: ByTactic<Option<i32>>,
    pub general_edges: i32,
    pub edges: ByTactic<i32>,
    pub edges_against: ByTactic<i32>,
    pub assess_bonus: Option<i32>,
    pub seed_bonus: Option<i32>,
}

impl Duelist {
    /// One who speaks.
    pub fn read(key: &Name, written: &MemberKeys, keys: Keys, rules: &Rules, tactics: &Tactics) -> Result<Self> {
        let duelist = Self::new(key, written, false, keys, rules, tactics)?;
        if written.tactics.is_none() && duelist.sheet.is_none() {
            let error = keys.error("this duelist has no tactics");
            return Err(error
                .help("add finished bonuses, as in tactics = { logic = 7 }, or skills, as in ranks = { Bluff = 4 }"));
        }
        Ok(duelist)
    }

    /// One who only works the audience. Her sheet may serve a duelist elsewhere, so it may hold a duelist's keys.
    pub fn ally(key: &Name, written: &MemberKeys, keys: Keys, rules: &Rules, tactics: &Tactics) -> Result<Self> {
        let ally = Self::new(key, written, true, keys, rules, tactics)?;
        if written.count.is_some() {
            return Err(keys.key("count").error("`count` is for a member of a team").help("name each ally"));
        }
        if ally.sheet.is_none() && ally.assess_bonus.or(ally.seed_bonus).is_none() {
            return Err(keys.error("this ally can do nothing").help("add `assess_bonus`, `seed_bonus` or a sheet"));
        }
        Ok(ally)
    }

    fn new(
        key: &Name,
        written: &MemberKeys,
        is_ally: bool,
        keys: Keys,
        rules: &Rules,
        tactics: &Tactics,
    ) -> Result<Self> {
        if let Some(ability) = written.modifiers.keys().find(|it| written.scores.get(it).is_some()).map(|it| it.word())
        {
            let error = keys.key("modifiers").key(ability).error(format!("{ability} has both a score and a modifier"));
            return Err(error.help("give one or the other"));
        }
        let sheet = match SHEET_KEYS.into_iter().find(|key| keys.key(key).is_there()) {
            Some(key) if written.tactics.is_some() => {
                let message = format!("this duelist has both `tactics` and a sheet's `{key}`");
                let help =
                    "`tactics` are finished bonuses, and a sheet works them out from skills: keep one or the other";
                return Err(keys.key("tactics").error(message).help(help));
            }
            Some(_) => Some(Sheet::read(written, keys, rules, tactics)?),
            None if written.works_audience == Some(true) => {
                let error = keys.key("works_audience").error("`works_audience` needs a sheet's skills");
                return Err(error.help("without `ranks`, give `assess_bonus` and `seed_bonus`"));
            }
            None => None,
        };
        let mut general_edges = 0;
        let edges = by_tactic(&written.edges, &tactics.names, Some(&mut general_edges), keys.key("edges"))?;
        let edges_against = by_tactic(&written.edges_against, &tactics.names, None, keys.key("edges_against"))?;
        let worker = sheet.as_ref().filter(|_| written.works_audience.unwrap_or(is_ally));
        let mut duelist = Self {
            key: key.to_string(),
            name: game::Side::name_at(key, keys)?,
            base_determination: base_determination(written, rules)?,
            general_edges,
            edges: edges.map(Option::unwrap_or_default),
            edges_against: edges_against.map(Option::unwrap_or_default),
            assess_bonus: written.assess_bonus.map(|it| it.0).or(worker.map(|it| it.assess_bonus)),
            seed_bonus: written.seed_bonus.map(|it| it.0).or(worker.map(|it| it.seed_bonus)),
            ..Self::default()
        };
        if let Some(prepared) = &written.tactics {
            duelist.bonus = by_tactic(prepared, &tactics.names, None, keys.key("tactics"))?;
        }
        if let Some(sheet) = &sheet {
            duelist.assignment = sheet.by_hand.unwrap_or_else(|| sheet.by_rule_of_thumb(tactics));
            for (tactic, numbers) in sheet.numbers(&duelist.assignment).into_iter().enumerate() {
                duelist.bonus[tactic] = numbers.map(|(bonus, _)| bonus);
                duelist.edges[tactic] += numbers.map_or(0, |(_, edges)| edges);
            }
        }
        for tactic in tactics.all().filter(|_| rules.unprepared == Unprepared::Cha) {
            if duelist.bonus[tactic].is_none() {
                let own = sheet.as_ref().map_or(0, |sheet| sheet.tactic_bonuses[tactic]);
                duelist.bonus[tactic] = Some(written.all_modifiers()[Ability::Cha as usize] + own);
                duelist.is_unprepared[tactic] = true;
            }
        }
        Ok(Self { sheet, ..duelist })
    }

    pub fn skill_on(&self, tactic: usize) -> Option<&SkillBonus> {
        Some(&self.sheet.as_ref()?.skills[self.assignment[tactic]?])
    }
}

fn base_determination(written: &MemberKeys, rules: &Rules) -> Result<Option<Derived>> {
    if let Some(base) = written.base_determination {
        return Ok(Some(Derived::given(base.0)));
    }
    let [.., int, wis, cha] = written.all_modifiers();
    let (share, rule) = (ability_share(&rules.determination, [int, wis, cha])?, &rules.determination);
    Ok(written.hit_dice.map(|hit_dice| Derived {
        value: hit_dice.0 + share,
        how: format!("{} Hit Dice + {share}, the {rule} of Int {int:+}, Wis {wis:+}, Cha {cha:+}", hit_dice.0),
    }))
}

/// What the Int, Wis and Cha modifiers add to Hit Dice, under `rules.determination`.
pub(crate) fn ability_share(rule: &str, modifiers: [i32; 3]) -> Result<i32> {
    let share = match &*fold(rule) {
        "average" => modifiers.iter().sum::<i32>().div_euclid(3),
        "highest" => modifiers.into_iter().fold(i32::MIN, i32::max),
        _ => {
            let mut unused = modifiers.map(Some);
            let mut take = |ability: &str| {
                let place = Name::from(ability).among("ability", ["int", "wis", "cha", "average", "highest"])?;
                let modifier = unused.get_mut(place).and_then(Option::take);
                modifier.ok_or_else(|| Error::bad_input("a sum is of int, wis and cha, each at most once"))
            };
            rule.split('+').map(&mut take).sum::<Result<i32>>()?
        }
    };
    Ok(share.max(0))
}
