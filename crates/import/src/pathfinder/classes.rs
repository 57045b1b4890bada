//! Which of a duel's skills are class skills, by class and by creature type.

use super::printed::Printed;
use crate::character::tidy;
use crate::text::pattern;
use retort_verbal_duel::feats::letters;

/// Names, and their class skills. A kind of Knowledge or Perform stands for itself. `+` marks one that chooses more.
const CLASSES: &[(&str, &str)] = &[
    ("bard investigator aristocrat", "all"),
    ("adept", "knowledge profession"),
    ("alchemist", "appraise arcana nature profession"),
    ("antipaladin", "bluff intimidate religion profession sensemotive"),
    ("arcanetrickster", "appraise bluff diplomacy knowledge sensemotive"),
    ("arcanearcher", ""),
    ("assassin", "bluff diplomacy intimidate linguistics sensemotive"),
    ("barbarian", "intimidate nature"),
    ("bloodrager", "intimidate arcana"),
    ("brawler", "intimidate dungeoneering local profession sensemotive"),
    ("cavalier samurai", "bluff diplomacy intimidate profession sensemotive +"),
    ("cleric", "appraise diplomacy arcana history nobility planes religion linguistics profession sensemotive"),
    ("commoner", "profession"),
    ("dragondisciple", "diplomacy knowledge"),
    ("druid", "geography nature profession"),
    ("duelist", "bluff perform sensemotive"),
    ("eldritchknight", "arcana nobility linguistics sensemotive"),
    ("expert", "all"),
    ("fighter", "intimidate dungeoneering engineering profession"),
    ("gunslinger", "bluff intimidate engineering local profession"),
    ("inquisitor", "bluff diplomacy intimidate arcana dungeoneering nature planes religion profession sensemotive"),
    ("kineticist", "intimidate profession +"),
    ("loremaster", "appraise diplomacy knowledge linguistics perform"),
    ("magus", "intimidate arcana dungeoneering planes profession"),
    ("medium", "bluff diplomacy intimidate arcana planes religion linguistics perform profession sensemotive"),
    (
        "mesmerist",
        "appraise bluff diplomacy intimidate arcana dungeoneering history local nobility religion linguistics perform \
         profession sensemotive",
    ),
    ("monk", "intimidate history religion perform profession sensemotive"),
    ("mystictheurge", "arcana religion sensemotive"),
    ("ninja", "appraise bluff diplomacy intimidate local nobility linguistics perform profession sensemotive"),
    ("occultist", "appraise diplomacy arcana engineering history planes religion linguistics profession sensemotive"),
    ("oracle", "diplomacy history planes religion profession sensemotive +"),
    ("paladin", "diplomacy nobility religion profession sensemotive"),
    ("pathfinderchronicler", "appraise bluff diplomacy intimidate knowledge linguistics perform sensemotive"),
    ("psychic", "bluff diplomacy intimidate knowledge linguistics profession sensemotive"),
    ("ranger hunter", "intimidate dungeoneering geography nature profession"),
    ("rogue", "appraise bluff diplomacy intimidate dungeoneering local linguistics perform profession sensemotive"),
    ("shadowdancer", "bluff diplomacy perform"),
    ("shaman", "diplomacy nature planes religion profession"),
    ("shifter", "nature profession"),
    (
        "skald",
        "appraise bluff diplomacy intimidate knowledge linguistics oratory percussion sing string wind profession \
         sensemotive",
    ),
    ("slayer", "bluff intimidate dungeoneering geography local profession sensemotive"),
    ("sorcerer", "appraise bluff intimidate arcana profession +"),
    ("spiritualist", "bluff intimidate knowledge linguistics profession sensemotive"),
    ("summoner", "knowledge linguistics profession"),
    ("swashbuckler", "bluff diplomacy intimidate local nobility perform profession sensemotive"),
    (
        "vigilante",
        "appraise bluff diplomacy intimidate dungeoneering engineering local nobility perform profession sensemotive",
    ),
    ("warpriest", "diplomacy intimidate engineering religion profession sensemotive"),
    ("warrior", "intimidate profession"),
    ("witch", "intimidate arcana history nature planes profession"),
    (
        "wizard arcanist abjurer conjurer diviner enchanter evoker illusionist necromancer transmuter universalist",
        "appraise knowledge linguistics profession",
    ),
];
/// The same for racial Hit Dice. The other types have none of a duel's skills.
const TYPES: [(&str, &str); 7] = [
    ("aberration", "intimidate +"),
    ("dragon", "appraise bluff diplomacy intimidate knowledge linguistics sensemotive"),
    ("fey", "bluff diplomacy geography local nature perform sensemotive"),
    ("humanoid", "profession"),
    ("monstrous humanoid", "intimidate"),
    ("outsider", "bluff planes sensemotive +"),
    ("undead", "intimidate arcana religion sensemotive"),
];
/// Domains, and the class skills that they add.
const DOMAINS: [(&str, &str); 2] = [("knowledge", "knowledge"), ("trickery", "bluff")];

pub(super) struct Class {
    /// As it is printed, if it is not a known one.
    pub name: String,
    pub level: i32,
    skills: Option<&'static str>,
    pub has_archetype: bool,
}

/// The classes in "male human cleric of the dawn 3/rogue (spy) 2".
pub(super) fn classes_in(line: &str) -> Vec<Class> {
    let mut classes = Vec::new();
    // A bracket holds an archetype, a subrace or a book's page.
    let line = pattern!(r"\([^()]*\)").replace_all(line, " ~ ");
    for found in pattern!(r"([^\d/]*[a-z~][^\d/]*?)\s*(\d{1,2})\b").captures_iter(&line).take(20) {
        let words: Vec<&str> = found[1].split([' ', ',', '-']).filter(|word| !word.is_empty()).collect();
        let own = &words[..words.iter().position(|word| *word == "of").unwrap_or(words.len())];
        let names = (0..own.len()).rev().flat_map(|at| [own[at.saturating_sub(1)..=at].concat(), own[at].into()]);
        // Sites that may not print the word Pathfinder leave it out of the class's name.
        let whole = |name: String| if name == "chronicler" { "pathfinderchronicler".into() } else { name };
        let known = names.map(|name| whole(letters(&name))).find_map(|name| {
            let (_, skills) = CLASSES.iter().find(|(names, _)| names.split(' ').any(|it| it == name))?;
            Some((name, *skills))
        });
        let (name, skills) = known.unzip();
        let name = name.unwrap_or_else(|| tidy(&found[1].replace(['~', ','], "")));
        let level = found[2].parse().unwrap_or(0);
        classes.push(Class { name, level, skills, has_archetype: words.last() == Some(&"~") });
    }
    classes
}

/// What can be told of her class skills.
pub(super) struct ClassSkills {
    /// Words, as in `CLASSES`.
    pub words: String,
    /// Where they come from, for a note.
    pub sources: Vec<String>,
    pub unknown: Vec<String>,
}

impl ClassSkills {
    pub fn of(printed: &Printed, classes: &[Class]) -> Self {
        let (mut words, mut sources, mut unknown) = (Vec::new(), Vec::new(), Vec::new());
        for class in classes {
            words.push(class.skills.unwrap_or("+"));
            words.extend(class.has_archetype.then_some("+"));
            match (class.skills, class.name.as_str()) {
                (None, _) => unknown.push(class.name.clone()),
                (_, "expert") => sources.push("expert (any that is printed)".into()),
                _ => sources.push(class.name.clone()),
            }
        }
        if printed.hit_dice > classes.iter().map(|class| class.level).sum() && !printed.creature_type.is_empty() {
            words.extend(TYPES.iter().filter(|(name, _)| *name == printed.creature_type).map(|(_, skills)| skills));
            sources.push(format!("{} Hit Dice", printed.creature_type));
        }
        if printed.subtypes.split(',').any(|subtype| subtype.trim() == "giant") {
            words.push("intimidate");
            sources.push("the giant subtype".into());
        }
        for (domain, skills) in DOMAINS.iter().filter(|(domain, _)| printed.domains.contains(domain)) {
            words.push(skills);
            sources.push(format!("the {domain} domain"));
        }
        Self { words: words.join(" "), sources, unknown }
    }

    /// Whether she has class skills of her own choice, which a stat block does not name.
    pub fn may_have_more(&self) -> bool {
        self.words.contains('+') || self.sources.is_empty()
    }
}
