//! The `Skills` of a stat block, and their `Racial Modifiers`.

use super::printed::{Printed, Total};
use super::skill::{NAMES, Skill};
use crate::character::tidy;
use crate::text::{Entry, captured, outside_brackets, pattern, quoting};
use retort_language::Result;
use retort_verbal_duel::feats::{letters, split_list};

/// The kinds in "history, local, and nobility". Older books' "nobility and royalty" is one.
fn kinds_in(kinds: &str) -> Vec<&str> {
    let pieces = pattern!(r"(?i)[,;&/]|\band\b").split(kinds).map(str::trim);
    pieces.filter(|kind| !["", "royalty"].contains(&letters(kind).as_str())).collect()
}

/// Adds the skills of a duel to `printed`.
pub(super) fn read(list: &str, printed: &mut Printed) -> Result<()> {
    let entries = NAMES.read(list, &mut printed.notes, &mut printed.warnings)?;
    let (mut open, mut narrowed) = (Vec::new(), Vec::new());
    for Entry { label, total, condition, printed: words } in entries {
        let (family, kinds) = (label.skill, label.kinds);
        if !Skill::has_kinds(family) {
            // The brackets of Linguistics hold the languages that its ranks bought.
            match label.is_narrowed() && family != "Linguistics" {
                true => narrowed.push(words),
                false => add(Skill::plain(family), total, None, printed)?,
            }
            continue;
        }
        let in_terrain = captured(pattern!(r"(?i)\+ ?(\d{1,3}) in [a-z -]*terrain"), condition);
        if family == "Profession" {
            for kind in if kinds.is_empty() { vec![""] } else { split_list(kinds) } {
                let skill = Skill::of_kind(family, kind.trim_start_matches("and "));
                skill.into_iter().try_for_each(|skill| add(skill, total, None, printed))?;
            }
            continue;
        }
        for kind in if kinds.is_empty() { vec!["any"] } else { kinds_in(kinds) } {
            match Skill::of_kind(family, kind) {
                Some(skill) => add(skill, total, in_terrain.and_then(|it| it.parse().ok()), printed)?,
                None => open.push((family, kind, total)),
            }
        }
    }
    printed.warnings.extend(quoting("A total for only one use of a skill is left out", &narrowed));
    open.into_iter().try_for_each(|(family, kind, total)| choose(family, kind, total, printed))
}

fn add(skill: Skill, total: i32, in_terrain: Option<i32>, printed: &mut Printed) -> Result<()> {
    printed.add(Total { skill, total, in_terrain, chosen_for: None, stated: None })
}

/// A Knowledge or a Perform whose kind is "all", "any two" or the like.
fn choose(family: &'static str, kind: &str, total: i32, printed: &mut Printed) -> Result<()> {
    let (words, label) = (kind.to_lowercase(), format!("{family} ({}) {total:+}", tidy(kind)));
    let has = |word: &str| words.split(' ').any(|it| it == word);
    let counts = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
    let count = match (1..).zip(counts).find(|(count, word)| has(word) || has(&count.to_string())) {
        Some((count, _)) => count,
        None if has("all") => usize::MAX,
        None if has("any") => 1,
        None => {
            printed.warnings.push(format!("{label} is not one of the rules' kinds of {family}, and is left out."));
            return Ok(());
        }
    };
    let is_free = |skill: &Skill| printed.skills.iter().all(|it| it.skill != *skill);
    let chosen: Vec<Skill> = Skill::all_of(family).into_iter().filter(is_free).take(count).collect();
    if count != usize::MAX {
        let kinds = chosen.iter().map(|skill| skill.kind.as_str()).collect::<Vec<_>>().join(", ");
        printed.warnings.push(format!("{label} is taken as {family} ({kinds}). Other kinds may serve other tactics."));
    }
    let chosen_for = (count != usize::MAX).then(|| format!("{family} ({})", tidy(kind)));
    let of = |skill| Total { skill, total, in_terrain: None, chosen_for: chosen_for.clone(), stated: None };
    chosen.into_iter().try_for_each(|skill| printed.add(of(skill)))
}

/// The `Racial Modifiers` that end the skills. They are in the totals already, unless they are conditional.
/// It reads a list such as "+8 Bluff, +4 Diplomacy and Intimidate, +4 Stealth in forests".
pub(super) fn read_racial(list: &str, printed: &mut Printed) {
    let (mut modifiers, mut conditional, mut unread) = (Vec::new(), Vec::new(), Vec::new());
    for group in groups(list) {
        let words = group.join(", ");
        let outside = outside_brackets(&words);
        if pattern!(r"(?i)\b(in|when|while|vs|versus|against|with|for|at|made)\b").is_match(&outside) {
            conditional.push(words);
            continue;
        }
        let amount =
            pattern!(r"[+-] ?\d{1,2}\b").find(&outside).and_then(|it| it.as_str().replace(' ', "").parse().ok());
        for piece in group {
            // A second bonus in brackets is conditional, and leaves the first as it is.
            let filler =
                pattern!(r"(?i)\( ?[+-][^()]*\)|[+-] ?\d+|\b(racial|bonus|penalty|on|to|checks?|skills?|all)\b");
            let name = filler.replace_all(piece, " ");
            match (amount, skills_in(&name)) {
                (Some(amount), Some(skills)) => modifiers.extend(skills.into_iter().map(|skill| (skill, amount))),
                (Some(_), None) if NAMES.starting(&name).is_some() => conditional.push(piece.into()),
                _ => unread.push(piece),
            }
        }
    }
    printed.racial_modifiers = Some(modifiers);
    printed.notes.extend(quoting("Racial modifiers that do not always apply are left out", &conditional));
    printed.warnings.extend(quoting("Among the racial modifiers, this is not understood and is left out", &unread));
}

/// The pieces between commas and "and"s, with those that share a number together.
fn groups(list: &str) -> Vec<Vec<&str>> {
    let (outside, mut groups) = (outside_brackets(list), Vec::<Vec<&str>>::new());
    let dividers = pattern!(r"[,;]| and ").find_iter(&outside).map(|divider| divider.range());
    let (mut from, mut has_number) = (0, false);
    for divider in dividers.chain(std::iter::once(list.len()..list.len())) {
        let (piece, is_numbered) =
            (list[from..divider.start].trim(), pattern!(r"\d").is_match(&outside[from..divider.start]));
        from = divider.end;
        match groups.last_mut() {
            _ if letters(piece).is_empty() => {}
            Some(group) if !(is_numbered && has_number) => group.push(piece),
            _ => groups.push(vec![piece]),
        }
        has_number |= is_numbered;
    }
    groups
}

/// The skills of a duel that these words name, if they name a skill and no more. One without a kind stands for all kinds.
fn skills_in(words: &str) -> Option<Vec<Skill>> {
    let label = NAMES.label(words).filter(|label| label.is_clean)?;
    match label.skill {
        skill if !NAMES.used.contains(&skill) => Some(Vec::new()),
        skill if Skill::has_kinds(skill) && !label.kinds.is_empty() => {
            kinds_in(label.kinds).iter().map(|kind| Skill::of_kind(skill, kind)).collect()
        }
        skill if !label.is_narrowed() => Some(vec![Skill::plain(skill)]),
        _ => None,
    }
}
