//! A character sheet: what each of its skills is worth in a duel, and the ways to put them on tactics.

use super::feats::{self, Feat, Holder};
use super::skills::{Group, Skill};
use super::{ByTactic, MemberKeys, NONE, Rules, Tactics, by_tactic};
use crate::words::{counted, listed, term};
use retort_house::{Ability, check_count};
use retort_language::keys::{Keys, Name};
use retort_language::{Result, limits, sort_by_key};

/// For each tactic, a place among the sheet's skills.
pub(crate) type Assignment = ByTactic<Option<usize>>;

/// Any of these makes a duelist a sheet.
pub(crate) const SHEET_KEYS: [&str; 8] = [
    "ranks",
    "class_skills",
    "skill_bonuses",
    "versatile_performance",
    "feats",
    "tactic_bonuses",
    "extra_skills",
    "assign",
];
/// Under `assign`, it takes back what a sheet's own file assigns.
pub(crate) const NO_SKILL: &str = "none";

pub(crate) struct Sheet {
    pub skills: Vec<SkillBonus>,
    pub tactic_bonuses: ByTactic<i32>,
    /// What `assign` says, if it is there.
    pub by_hand: Option<Assignment>,
    /// Her ordinary Sense Motive modifier, and the best of Bluff, Diplomacy and Intimidate.
    pub assess_bonus: i32,
    pub seed_bonus: i32,
    /// Her feats that have no effect on a duel.
    pub idle_feats: Vec<String>,
    /// What is amiss with her feats. Each follows her name.
    pub warnings: Vec<String>,
}

/// What a skill gives the tactic that it is assigned to.
pub(crate) struct SkillBonus {
    pub name: Name,
    pub bonus: i32,
    pub edges: i32,
    pub other_bonuses: i32,
    /// The bonus's arithmetic, in words.
    pub how: String,
    /// The tactics that it may go to.
    pub tactics: Vec<usize>,
    /// The sheet lists ranks for it, or for a performance that stands for it.
    pub is_listed: bool,
}

/// A sheet's keys, with every skill's name checked.
struct Character<'a> {
    rules: &'a Rules,
    modifiers: [i32; 6],
    int_score: i32,
    feats: Vec<Feat>,
    ranks: Vec<(Skill, i32)>,
    class_skills: Vec<Group>,
    bonuses: Vec<(Group, i32)>,
    performances: Vec<(Skill, Vec<Skill>)>,
}

/// A tactic that is this far behind her best counts for next to nothing.
const REACH: i64 = 20;

impl Sheet {
    pub fn read(written: &MemberKeys, keys: Keys, rules: &Rules, tactics: &Tactics) -> Result<Self> {
        let character = Character::read(written, keys, rules)?;
        let usual = |it: usize| rules.groups_in(tactics.rules[it].skills.as_deref().unwrap_or_default());
        let mut allowed: Vec<_> = tactics.all().map(usual).collect::<Result<_>>()?;
        for (name, skills) in &written.extra_skills {
            let here = keys.key("extra_skills").key(name);
            let tactic = name.among("tactic", &tactics.names).map_err(|error| here.blame(error))?;
            rules.offer_skills(here)?;
            allowed[tactic].extend(rules.groups_in(skills).map_err(|error| here.blame(error))?);
        }
        let fitting = |skill: &Skill| -> Vec<usize> {
            tactics.all().filter(|tactic| allowed[*tactic].iter().any(|group| group.covers(skill))).collect()
        };
        let mut skills: Vec<SkillBonus> =
            character.listed().into_iter().map(|skill| character.skill_bonus(skill, fitting(skill), true)).collect();

        let mut by_hand = Assignment::default();
        for (name, skill) in written.assign.iter().flatten() {
            let here = keys.key("assign").key(name);
            let tactic = name.among("tactic", &tactics.names).map_err(|error| here.blame(error))?;
            if skill.is(NO_SKILL) {
                continue;
            }
            let skill = rules.skill(skill.as_str()).map_err(|error| here.blame(error))?;
            let place = skills.iter().position(|it| it.name == skill.name).unwrap_or_else(|| {
                skills.push(character.skill_bonus(&skill, fitting(&skill), false));
                skills.len() - 1
            });
            let (skill, spoken) = (&skill.name, tactics.spoken(tactic));
            if !skills[place].tactics.contains(&tactic) {
                let listed = listed(tactics.rules[tactic].skills.iter().flatten().map(ToString::to_string));
                let key = &tactics.names[tactic];
                return Err(here
                    .error(format!("{spoken} does not list {skill}: its skills are {listed}"))
                    .help(format!("if a feat, a trait or the GM allows it, add extra_skills.{key} = [\"{skill}\"]")));
            }
            if let Some(first) = by_hand.iter().position(|taken| *taken == Some(place)) {
                let first = tactics.spoken(first);
                let message = format!("{skill} is on both {first} and {spoken}: a skill goes to at most one tactic");
                return Err(here.error(message).help(format!("give one of them another skill, or \"{NO_SKILL}\"")));
            }
            by_hand[tactic] = Some(place);
        }
        let tactic_bonuses = by_tactic(&written.tactic_bonuses, &tactics.names, None, keys.key("tactic_bonuses"))?;
        let ordinary = |name| rules.skill(name).map(|skill| character.ordinary_modifier(&skill));
        Ok(Self {
            skills,
            tactic_bonuses: tactic_bonuses.map(Option::unwrap_or_default),
            by_hand: written.assign.is_some().then_some(by_hand),
            assess_bonus: ordinary("Sense Motive")?,
            seed_bonus: ordinary("Bluff")?.max(ordinary("Diplomacy")?).max(ordinary("Intimidate")?),
            idle_feats: character.feats.iter().filter(|feat| !feat.is_known()).map(Feat::title).collect(),
            warnings: character.feat_warnings(),
        })
    }

    /// Every skill with every tactic that it may go to.
    fn pairings(&self) -> impl Iterator<Item = (usize, usize)> {
        self.skills.iter().enumerate().flat_map(|(skill, it)| it.tactics.iter().map(move |tactic| (skill, *tactic)))
    }

    /// Every assignment, unless there are more than `most`.
    pub fn all_assignments(&self, most: usize) -> Option<Vec<Assignment>> {
        let mut all = vec![Assignment::default()];
        for (skill, tactic) in self.pairings() {
            let open = all.iter().filter(|it| it[tactic].is_none() && !it.contains(&Some(skill)));
            let more: Vec<Assignment> = open.map(|it| moved(it, skill, tactic)).collect();
            all.extend(more);
            if all.len() > most {
                return None;
            }
        }
        Some(all)
    }

    /// Those one change away: a skill is dropped, or it moves, and then a spare skill may fill a gap that it leaves.
    pub fn neighbours(&self, from: &Assignment) -> Vec<Assignment> {
        let mut near = Vec::new();
        for (skill, tactic) in self.pairings() {
            let mut next = moved(from, skill, tactic);
            if next == *from {
                next[tactic] = None;
                near.push(next);
                continue;
            }
            near.push(next);
            let follows = |&(other, gap): &(usize, usize)| {
                let is_touched = from[tactic] == Some(other) || from[gap] == Some(skill);
                is_touched && next[gap].is_none() && !next.contains(&Some(other))
            };
            near.extend(self.pairings().filter(follows).map(|(other, gap)| moved(&next, other, gap)));
        }
        near
    }

    /// The bonus and edges that an assignment gives each tactic. Two that give the same play the same.
    pub fn numbers(&self, assignment: &Assignment) -> ByTactic<Option<(i32, i32)>> {
        std::array::from_fn(|tactic| {
            let skill = &self.skills[assignment[tactic]?];
            Some((skill.bonus + self.tactic_bonuses[tactic], skill.edges))
        })
    }

    /// Makes her strongest tactics as strong as they can be before this audience, and then has as many as it can.
    pub fn by_rule_of_thumb(&self, tactics: &Tactics) -> Assignment {
        // A tactic's strength is summed over all that it can face. Where it may not be used, it counts as 10 worse.
        let faced = tactics.all().len() as i64 + 1;
        let modifiers: ByTactic<i64> = std::array::from_fn(|used| {
            let clashes = tactics.all().chain([NONE]).map(|standing| tactics.clashes[standing][used]);
            clashes.map(|clash| i64::from(clash.modifier - if clash.is_legal { 0 } else { 10 })).sum()
        });
        let strength = |skill: usize, tactic: usize| {
            faced * i64::from(self.skills[skill].bonus + self.tactic_bonuses[tactic]) + modifiers[tactic]
        };
        let floor = self.pairings().map(|(skill, tactic)| strength(skill, tactic)).max().unwrap_or(0) - faced * REACH;
        let worth = |assignment: &Assignment| -> (i64, i32) {
            let held = || tactics.all().filter_map(|tactic| Some((assignment[tactic]?, tactic)));
            let weights = held().map(|(skill, tactic)| (strength(skill, tactic) - floor).max(1).pow(4));
            (weights.sum(), held().map(|(skill, _)| self.skills[skill].edges).sum())
        };
        let better = |from: &Assignment| {
            self.neighbours(from).into_iter().rev().max_by_key(worth).filter(|next| worth(next) > worth(from))
        };
        std::iter::successors(Some(Assignment::default()), better).last().unwrap_or_default()
    }
}

impl<'a> Character<'a> {
    fn read(written: &'a MemberKeys, keys: Keys, rules: &'a Rules) -> Result<Self> {
        let Some(hit_dice) = written.hit_dice.map(|it| it.0) else {
            return Err(keys.error("a sheet needs `hit_dice`").help("add her level, as in hit_dice = 6"));
        };
        let (mut ranks, mut bonuses) = (Vec::<(Skill, i32)>::new(), Vec::<(Group, i32)>::new());
        for (list, count) in &written.ranks {
            let (here, count) = (keys.key("ranks").key(list), count.0);
            if count > hit_dice {
                let message = format!("{count} ranks in {list} is more than the {hit_dice} that Hit Dice allow");
                return Err(here.error(message).help("give the ranks alone, not the skill's total modifier"));
            }
            for skill in rules.skills_in(list).map_err(|error| here.blame(error))? {
                if let Some((twin, _)) = ranks.iter().find(|(earlier, _)| earlier.name == skill.name) {
                    return Err(here.error(format!("the ranks of {} are given twice", twin.name)));
                }
                ranks.push((skill, count));
            }
        }
        check_count(keys.key("ranks"), ranks.len(), limits::SKILLS, "skills")?;
        ["ranks", "skill_bonuses", "class_skills"].iter().try_for_each(|key| rules.offer_skills(keys.key(key)))?;
        for (list, bonus) in &written.skill_bonuses {
            let here = keys.key("skill_bonuses").key(list);
            for group in rules.groups_in(std::slice::from_ref(list)).map_err(|error| here.blame(error))? {
                if bonuses.iter().any(|(earlier, _)| *earlier == group) {
                    return Err(here.error("this skill's bonus is given twice").help("give their sum once"));
                }
                bonuses.push((group, bonus.0));
            }
        }
        let class_skills =
            rules.groups_in(&written.class_skills).map_err(|error| keys.key("class_skills").blame(error))?;
        let performances: Result<_> = written.versatile_performance.iter().map(|it| rules.performance(it)).collect();
        let performances = performances.map_err(|error| keys.key("versatile_performance").blame(error))?;
        let feats: Vec<Feat> = written.feats.iter().flat_map(|list| Feat::list(list)).collect();
        check_count(keys.key("feats"), feats.len(), feats::MOST, "feats")?;
        let modifiers = written.all_modifiers();
        // A modifier stands for two scores, and she has the benefit of the doubt.
        let int_score =
            written.scores.get(&Ability::Int).map_or(11 + 2 * modifiers[Ability::Int as usize], |score| score.0);
        Ok(Self { rules, modifiers, int_score, feats, ranks, class_skills, bonuses, performances })
    }

    fn feat_warnings(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        for feat in &self.feats {
            let title = feat.title();
            warnings.extend(feat.doubt().map(|doubt| format!("has `{title}`, which {doubt}")));
            for skill in feat.chosen.iter().filter(|skill| self.rules.skill(skill).is_err()) {
                warnings
                    .push(format!("has `{title}`, but `{skill}` is not one of the rules' skills, and gains nothing."));
            }
        }
        let diplomacy = self.ranks_in(&"Diplomacy".into()).unwrap_or(0);
        if self.feats.iter().any(Feat::is_ironclad_logic) && (self.int_score < 19 || diplomacy < 3) {
            warnings.push(
                "has Ironclad Logic without its Int 19 and 3 ranks in Diplomacy. It is applied all the same.".into(),
            );
        }
        warnings
    }

    fn ranks_in(&self, name: &Name) -> Option<i32> {
        self.ranks.iter().find(|(skill, _)| skill.name == *name).map(|(_, ranks)| *ranks)
    }

    fn listed(&self) -> Vec<&Skill> {
        let mut skills = Vec::from_iter(self.ranks.iter().map(|(skill, _)| skill));
        for (_, others) in self.performances.iter().filter(|(perform, _)| self.ranks_in(&perform.name).is_some()) {
            skills.extend(others);
        }
        sort_by_key(&mut skills, |skill| &skill.name);
        skills.dedup_by_key(|skill| &skill.name);
        skills
    }

    /// The skills whose numbers she may use for this one: each performance that stands for it, and last itself.
    fn sources<'s>(&'s self, skill: &'s Skill) -> impl Iterator<Item = &'s Skill> {
        let stands_in = |others: &[Skill]| others.iter().any(|other| other.name == skill.name);
        self.performances.iter().filter(move |(_, others)| stands_in(others)).map(|(perform, _)| perform).chain([skill])
    }

    /// Ranks, the bonus for a class skill, and all other bonuses.
    fn parts(&self, skill: &Skill) -> [i32; 3] {
        let ranks = self.ranks_in(&skill.name).unwrap_or(0);
        let is_class_skill = ranks > 0 && self.class_skills.iter().any(|group| group.covers(skill));
        let holder = Holder { ranks, str_modifier: self.modifiers[Ability::Str as usize], int_score: self.int_score };
        let from_feats = feats::bonuses(&self.feats, skill.name.as_str(), holder).into_iter().map(|(_, bonus)| bonus);
        let given = self.bonuses.iter().filter(|(group, _)| group.covers(skill)).map(|(_, bonus)| *bonus);
        let other = given.chain(from_feats).sum();
        [ranks, if is_class_skill { self.rules.class_skill_bonus.0 } else { 0 }, other]
    }

    /// Outside a duel, a skill has its usual ability and all its bonuses.
    fn ordinary_modifier(&self, skill: &Skill) -> i32 {
        let total = |source: &Skill| self.parts(source).iter().sum::<i32>() + self.modifiers[source.ability as usize];
        self.sources(skill).map(total).fold(i32::MIN, i32::max)
    }

    /// Charisma, unless a feat allows an ability that is higher.
    fn ability_in_a_duel(&self, skill: &Skill) -> Ability {
        let allowed = self.feats.iter().filter_map(|feat| match skill.ability {
            Ability::Int => feat.is_ironclad_logic().then_some(Ability::Int),
            ability if ability == Ability::Wis || skill.name.is("diplomacy") => {
                feat.is_persuasive_insight().then_some(Ability::Wis)
            }
            _ => None,
        });
        allowed.chain([Ability::Cha]).max_by_key(|ability| self.modifiers[*ability as usize]).unwrap_or(Ability::Cha)
    }

    fn skill_bonus(&self, skill: &Skill, tactics: Vec<usize>, is_listed: bool) -> SkillBonus {
        let worth = |source: &Skill| {
            let ([ranks, class, other], ability) = (self.parts(source), self.ability_in_a_duel(source));
            let modifier = self.modifiers[ability as usize];
            let mut how = skill.name.to_string();
            if source.name != skill.name {
                how += &format!(" by {}", source.name);
            }
            how += &format!(": {}", counted(ranks, "rank"));
            how += &(term(class, "class") + &term(modifier, ability.word()));
            (ranks + class + modifier, other, how)
        };
        let best = self.sources(skill).map(worth).max_by_key(|(bonus, other, _)| (*bonus, *other));
        let (bonus, other_bonuses, how) = best.expect("a skill is among its own sources");
        let edges = other_bonuses.max(0) / self.rules.bonus_per_edge.0;
        SkillBonus { name: skill.name.clone(), bonus, edges, other_bonuses, how, tactics, is_listed }
    }
}

/// With this skill on this tactic, and no other.
fn moved(from: &Assignment, skill: usize, tactic: usize) -> Assignment {
    let mut next = from.map(|held| held.filter(|held| *held != skill));
    next[tactic] = Some(skill);
    next
}
