//! Skills, read as a stat block or a class's list prints them.

use super::Rules;
use retort_house::Ability;
use retort_language::keys::{Keys, Name, fold, holds_blank};
use retort_language::{Error, Result};

pub(crate) struct Skill {
    /// As the rules spell it.
    pub name: Name,
    pub ability: Ability,
}

/// One skill, a whole family such as Knowledge, or every skill of one ability.
#[derive(PartialEq)]
pub(crate) struct Group(String);

impl Group {
    pub fn covers(&self, skill: &Skill) -> bool {
        self.0 == skill.name.folded() || self.0 == fold(family(&skill.name)) || self.0 == fold(skill.ability.word())
    }
}

/// "Knowledge", of "Knowledge (history)".
fn family(name: &Name) -> &str {
    name.as_str().split('(').next().unwrap_or_default().trim()
}

/// The entries of a list such as "Bluff (Cha), Knowledge (history, religion), and Perform (all)".
fn entries(list: &str) -> Vec<String> {
    let (mut family, mut entries) = ("", Vec::new());
    for piece in list.split(',').filter(|piece| !piece.trim().is_empty()) {
        entries.push(format!("{family}{}", piece.trim()));
        if piece.rfind(')') > piece.rfind('(') {
            family = "";
        } else if let Some(bracket) = piece.find('(') {
            family = piece[..=bracket].trim();
        }
    }
    entries
}

/// An entry without the words that the books put round a skill's name.
fn bare(entry: &str) -> String {
    let folded = fold(entry.trim_end_matches('.'));
    let endings = Ability::ALL.map(Ability::word).into_iter().chain(["instruments", "all", "any"]);
    let name = folded.strip_prefix("and_").unwrap_or(&folded);
    endings.fold(name, |name, ending| name.strip_suffix(&format!("_{}", fold(ending))).unwrap_or(name)).into()
}

impl Rules {
    fn find_skill(&self, bare: &str) -> Option<Skill> {
        let listed = self.skills.iter().find(|(name, _)| name.is(bare));
        listed.map(|(name, ability)| Skill { name: name.clone(), ability: *ability }).or_else(|| {
            self.skills.iter().find_map(|(name, ability)| {
                let name = match bare.strip_prefix(name.folded().strip_suffix("_any")?)? {
                    "" => family(name).into(),
                    kind => format!("{} ({})", family(name), kind.strip_prefix('_')?.replace('_', " ")),
                };
                Some(Skill { name: name.into(), ability: *ability })
            })
        })
    }

    fn unknown_skill(&self, entry: &str) -> Error {
        let kinds: Vec<&Name> = self.skills.keys().filter(|name| fold(family(name)) == bare(entry)).collect();
        match kinds.first() {
            Some(kind) => Error::bad_input(format!("`{entry}` is several skills, and one is needed here"))
                .help(format!("say which, as in \"{kind}\"")),
            None => Error::unknown("skill", entry, self.skills.keys()),
        }
    }

    /// Stops with the skills, if an editor asks what may stand in this list or table of them.
    pub fn offer_skills(&self, keys: Keys) -> Result<()> {
        if holds_blank(keys) { Err(self.unknown_skill("")) } else { Ok(()) }
    }

    pub fn skill(&self, entry: &str) -> Result<Skill> {
        self.find_skill(&bare(entry)).ok_or_else(|| self.unknown_skill(entry))
    }

    pub fn skills_in(&self, list: &Name) -> Result<Vec<Skill>> {
        entries(list.as_str()).iter().map(|entry| self.skill(entry)).collect()
    }

    pub fn groups_in(&self, lists: &[Name]) -> Result<Vec<Group>> {
        let group = |entry: String| {
            let bare = bare(&entry);
            let mut wholes = self.skills.keys().map(family).chain(Ability::ALL.map(Ability::word));
            let is_known = self.find_skill(&bare).is_some() || wholes.any(|whole| fold(whole) == bare);
            if is_known { Ok(Group(bare)) } else { Err(self.unknown_skill(&entry)) }
        };
        lists.iter().flat_map(|list| entries(list.as_str())).map(group).collect()
    }

    /// A versatile performance, named as "comedy" or "Perform (comedy)": its Perform skill and those it stands for.
    pub fn performance(&self, name: &Name) -> Result<(Skill, Vec<Skill>)> {
        let bare = bare(name.as_str());
        let kind = Name::from(bare.strip_prefix("perform_").unwrap_or(&bare));
        kind.among("versatile performance", self.versatile_performance.keys())?;
        let others = self.versatile_performance[&kind].iter().map(|other| self.skill(other.as_str()));
        Ok((self.skill(&format!("Perform ({kind})"))?, others.collect::<Result<_>>()?))
    }
}
