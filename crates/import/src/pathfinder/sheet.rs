//! A verbal duel's sheet, with its sums and what was assumed.

use super::bonuses::versatile_performances;
use super::breakdown::{Breakdown, Build};
use super::classes::{ClassSkills, classes_in};
use super::printed::Printed;
use super::skill::{Skill, UNTRAINED};
use crate::character::{Ability, Character, Game, Scores, list, tidy};
use retort_language::{Result, limits, sort_by};
use retort_verbal_duel::feats::{self, Feat};
use toml_writer::ToTomlKey;

impl Printed {
    pub fn into_character(mut self) -> Result<Character> {
        let mut character = Character::new(&self.name, Game::Pathfinder, self.hit_dice, self.scores)?;
        character.notes.append(&mut self.notes);
        character.warnings.append(&mut self.warnings);
        let feats = Feat::list(&self.feats);
        limits::check(feats.len(), feats::MOST, "there are more feats")?;
        sort_by(&mut self.skills, |a, b| a.skill.cmp(&b.skill));
        let (classes, performances) = (classes_in(&self.race_and_classes), versatile_performances(&self));
        let class_skills = ClassSkills::of(&self, &classes);
        let build = Build { printed: &self, classes, class_skills, feats, performances };
        let Build { class_skills, feats, performances, .. } = &build;
        character.set("hit_dice", &self.hit_dice.to_string(), "");
        character.set("scores", &self.scores.table(Scores::of), "");
        if self.scores.of(Ability::Int).is_none() {
            character.warnings.push("A creature with no Int cannot argue. Its Int counts as +0 here.".into());
        }
        let breakdowns = write_ranks(&build, &mut character);
        write_bonuses(&breakdowns, &mut character);
        if !performances.is_empty() {
            let kinds: Vec<&str> = performances.iter().map(|skill| skill.kind.as_str()).collect();
            character.set("versatile_performance", &list(&kinds), "");
        } else if self.qualities.contains("versatile performance") {
            character.warnings.push("The versatile performance names no kind. Add `versatile_performance`.".into());
        }
        write_feats(feats, &mut character);
        if self.skills.iter().any(|total| total.stated.is_none()) {
            note_class_skills(class_skills, &breakdowns, &mut character);
        }
        Ok(character)
    }
}

fn write_ranks(build: &Build, character: &mut Character) -> Vec<Breakdown> {
    let mut all = Vec::new();
    for total in &build.printed.skills {
        let (breakdown, name) = (build.break_down(total), total.skill.name());
        let is_performed = build.performances.iter().any(|it| it.stands_for(&total.skill));
        let is_shown = total.stated.is_none_or(|stated| stated.ranks > 0 || is_performed);
        if !is_shown && !UNTRAINED.contains(&total.skill.family) {
            // A builder lists every skill. Of those without ranks, only a bonus is worth keeping.
            all.extend((breakdown.unexplained != 0).then_some(breakdown));
            continue;
        }
        let sum = match &breakdown.performed_by {
            Some(perform) => format!("{name} {:+} = {}, by versatile performance", total.total, perform.name()),
            None => breakdown.sum(),
        };
        character.set(&format!("ranks.{}", name.to_toml_key()), &breakdown.parts.ranks.to_string(), &sum);
        character.sums.push(sum);
        let row = (total.chosen_for.as_ref().unwrap_or(&name).to_lowercase(), total.total);
        if is_shown && total.skill.is_on_a_tactic() && !character.skills.contains(&row) {
            character.skills.push(row);
        }
        all.push(breakdown);
    }
    let is_missing = |family: &&str| build.printed.skills.iter().all(|it| it.skill.family != *family);
    let missing: Vec<_> = UNTRAINED.into_iter().filter(is_missing).collect();
    for family in &missing {
        character.set(&format!("ranks.{}", family.to_toml_key()), "0", "not printed");
        all.push(build.untrained(&Skill::plain(family)));
    }
    if !missing.is_empty() {
        character.notes.push(format!("Not printed, and so used without ranks: {}.", missing.join(", ")));
    }
    all
}

fn write_bonuses(breakdowns: &[Breakdown], character: &mut Character) {
    let with_bonus = breakdowns.iter().filter(|it| it.parts.is_class_skill && it.parts.ranks > 0);
    character.set("class_skills", &list(&with_bonus.map(|it| it.skill.name()).collect::<Vec<_>>()), "");
    let kept = "It is kept as an other bonus.";
    for breakdown in breakdowns {
        let (name, unexplained, other) = (breakdown.skill.name(), breakdown.unexplained, breakdown.other_bonuses());
        if other != 0 {
            let terms = breakdown.other_terms();
            let terms = terms.trim_start_matches(" + ").trim();
            character.set(&format!("skill_bonuses.{}", name.to_toml_key()), &other.to_string(), terms);
        }
        if unexplained != 0 {
            character.warnings.push(format!("{name} has {unexplained:+} that nothing here explains. {kept}"));
        }
        if let Some((_, amount)) = breakdown.bonuses.iter().find(|(source, _)| *source == "terrain") {
            let taken = format!("{name} is taken to include its {amount:+} for terrain");
            character.warnings.push(format!("{taken}, as the initiative does. {kept}"));
        }
        if breakdown.parts.ability != breakdown.skill.ability() {
            let ability = breakdown.parts.ability.word();
            character.notes.push(format!("{name} uses {ability} in this file. In a duel it uses Cha, like any skill."));
        }
    }
}

fn write_feats(feats: &[Feat], character: &mut Character) {
    let title =
        |feat: &Feat| if feat.is_known() { feat.title().replace(char::is_control, " ") } else { tidy(&feat.title()) };
    character.set("feats", &list(&feats.iter().map(title).collect::<Vec<_>>()), "");
    let idle: Vec<String> = feats.iter().filter(|feat| !feat.is_known()).map(title).collect();
    if !idle.is_empty() {
        character.notes.push(format!("Feats with no effect on a duel: {}.", idle.join(", ")));
    }
    character.warnings.extend(feats.iter().filter_map(|feat| Some(format!("`{}` {}", title(feat), feat.doubt()?))));
}

fn note_class_skills(class_skills: &ClassSkills, breakdowns: &[Breakdown], character: &mut Character) {
    let sources = match &class_skills.sources[..] {
        [] => String::new(),
        sources => format!(", with the class skills of: {}", sources.join(", ")),
    };
    let note = format!(
        "Ranks are worked out from the totals{sources}. A bonus that the stat block does not show may be counted as ranks."
    );
    character.notes.insert(0, note);
    for class in &class_skills.unknown {
        character.notes.push(format!("The class skills of `{class}` are not known."));
    }
    let assumed: Vec<_> = breakdowns.iter().filter(|it| it.is_class_skill_assumed).map(|it| it.skill.name()).collect();
    if !assumed.is_empty() {
        let note = format!("Assumed to be class skills, since ranks alone fall short: {}.", assumed.join(", "));
        character.notes.push(note);
    }
}
