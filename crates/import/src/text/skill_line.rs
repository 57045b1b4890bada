//! The `Skills` line of a stat block, in either game. All that is on it is either read or named.

use super::{lacks, pattern};
use crate::character::{ability_named, number, tidy};
use crate::limits;
use retort_language::Result;
use retort_verbal_duel::feats::{letters, split_list};

/// A last field runs on into whatever follows the block, so only this many of its pieces are quoted.
const MAX_QUOTED: usize = 12;

/// All of a game's skills.
pub(crate) struct SkillNames {
    /// Those that an argument can use.
    pub used: &'static [&'static str],
    /// The others, between commas.
    pub unused: &'static str,
}

/// A skill as it is printed, without its total.
pub(crate) struct Label<'a> {
    pub skill: &'static str,
    /// What follows it in brackets or after a colon, as in "Knowledge (history, local)".
    pub kinds: &'a str,
    /// It holds nothing else, such as a page's heading.
    pub is_clean: bool,
}

pub(crate) struct Entry<'a> {
    pub label: Label<'a>,
    pub total: i32,
    /// The brackets after the total, as in "(+21 to lie)".
    pub condition: &'a str,
    pub printed: &'a str,
}

/// The same text with all that is inside brackets blanked, so that a search finds only what is outside them.
pub(crate) fn outside_brackets(text: &str) -> String {
    let mut depth = 0_usize;
    let blanked = text.chars().map(|c| {
        let was_inside = depth > 0;
        match c {
            '(' | '[' => depth += 1,
            ')' | ']' => depth = depth.saturating_sub(1),
            _ => {}
        }
        if was_inside && depth > 0 { "~".repeat(c.len_utf8()) } else { c.into() }
    });
    blanked.collect()
}

/// A sentence that quotes some pieces of a line, if there are any.
pub(crate) fn quoting(lead: &str, pieces: &[impl AsRef<str>]) -> Option<String> {
    let mut quoted = Vec::from_iter(pieces.iter().take(MAX_QUOTED).map(|it| format!("`{}`", tidy(it.as_ref()))));
    quoted.extend((pieces.len() > MAX_QUOTED).then(|| format!("and {} more", pieces.len() - MAX_QUOTED)));
    (!pieces.is_empty()).then(|| format!("{lead}: {}.", quoted.join(", ")))
}

/// Without the bullet or the "and" that sets it off from the one before.
fn unjoined(piece: &str) -> &str {
    let piece = piece.trim_start_matches(|c: char| !c.is_alphanumeric() && !"(+-".contains(c));
    ["- ", "and ", "AND "].iter().find_map(|joint| piece.strip_prefix(joint)).unwrap_or(piece).trim()
}

impl Label<'_> {
    /// Whether its brackets narrow it, as in "Bluff (feint)" and unlike "Bluff (Cha)".
    pub fn is_narrowed(&self) -> bool {
        self.kinds.len() > 3 && ability_named(self.kinds).is_none() && !self.kinds.eq_ignore_ascii_case("trained")
    }
}

impl SkillNames {
    fn all(&self) -> impl Iterator<Item = &'static str> {
        self.used.iter().copied().chain(self.unused.split(", "))
    }

    /// The skill whose name ends these words however they are spaced, or that they are short for, as "Know." is.
    pub fn label<'a>(&self, text: &'a str) -> Option<Label<'a>> {
        let text = unjoined(text);
        let (head, rest) = text.split_once(['(', '[', ':']).unwrap_or((text, ""));
        let (kinds, after) = rest.split_once([')', ']']).unwrap_or((rest, ""));
        // A page may have ended between the name and its total.
        let name = pattern!(r"\d[^a-z]*$").replace(head, "");
        let words = letters(&name).replace("intimidation", "intimidate").replace("performance", "perform");
        let whole = self.all().filter(|skill| words.ends_with(&letters(skill))).max_by_key(|skill| skill.len());
        let longer = Vec::from_iter(self.all().filter(|skill| letters(skill).starts_with(&words)));
        let is_short = longer.len() == 1 && (words.len() >= 4 || name.contains('.'));
        let skill = whole.or(longer.first().copied().filter(|_| is_short))?;
        let is_alone = words.len() <= letters(skill).len() && name.len() == head.len();
        let is_last = letters(after).is_empty() || ability_named(&letters(after)).is_some();
        Some(Label { skill, kinds: kinds.trim(), is_clean: is_alone && is_last })
    }

    /// The skill whose whole name starts these words.
    pub fn starting(&self, text: &str) -> Option<&'static str> {
        let words = letters(unjoined(text));
        self.all().find(|skill| words.starts_with(&letters(skill)))
    }

    /// Notes are of what was assumed or left out, and warnings of what the GM should look at.
    pub fn read<'a>(
        &self,
        list: &'a str,
        notes: &mut Vec<String>,
        warnings: &mut Vec<String>,
    ) -> Result<Vec<Entry<'a>>> {
        let outside = outside_brackets(list);
        if outside.trim_end().ends_with(['~', '(', '[']) {
            return Err(lacks("a closing bracket among its skills"));
        }
        let has_signs = pattern!(r"\+ ?\d").is_match(&outside);
        let (mut entries, mut unused, mut unread, mut from) = (Vec::new(), Vec::new(), Vec::new(), 0);
        for found in pattern!(r"((?:[+-] ?)?\d+)((?: ?\(~*\))*)").captures_iter(&outside) {
            let (Some(total), Some(brackets)) = (found.get(1), found.get(2)) else { continue };
            let is_signed = total.as_str().starts_with(['+', '-']);
            // Among signed totals, a bare number that does not end its entry is a page's.
            let ends_entry = outside[brackets.end()..].trim_start().chars().next().is_none_or(|c| ",;.".contains(c));
            if has_signs && !is_signed && !ends_entry {
                continue;
            }
            let mut pieces = split_list(&list[from..brackets.end()]);
            let printed = pieces.pop().unwrap_or_default();
            from = brackets.end();
            unread.extend(self.without_totals(pieces)?);
            let text = printed[..printed.len() - (brackets.end() - total.start())].trim_end();
            // Any other mark before a bare number may be a minus that was garbled.
            let is_plain = is_signed || text.ends_with(|c: char| c.is_ascii_alphabetic() || ":=.)]".contains(c));
            let Some(label) = self.label(text).filter(|_| is_plain) else {
                warnings.extend(self.doubt(text));
                unread.push(unjoined(printed));
                continue;
            };
            if !label.is_clean {
                warnings.push(format!("Of `{}`, only {} and its total are read.", tidy(printed), label.skill));
            }
            if self.used.contains(&label.skill) {
                let total = number(total.as_str(), &tidy(text), limits::NUMBER)?;
                entries.push(Entry { label, total, condition: &list[brackets.range()], printed: unjoined(printed) });
            } else if !unused.contains(&label.skill) {
                unused.push(label.skill);
            }
        }
        // What follows the last total may be prose, in which only the first piece can be a skill that was cut off.
        let mut rest = split_list(&list[from..]).into_iter();
        unread.extend(self.without_totals(Vec::from_iter(rest.next()))?);
        unread.extend(rest.filter(|piece| !letters(piece).is_empty()));

        let conditional = entries.iter().filter(|entry| !entry.condition.is_empty());
        let conditional = conditional.map(|entry| format!("{} {}", entry.label.skill, entry.condition));
        notes.extend(quoting("What is in brackets after a total is left out", &Vec::from_iter(conditional)));
        notes.extend((!unused.is_empty()).then(|| format!("Skills of no use here: {}.", unused.join(", "))));
        warnings.extend(quoting("Among the skills, this is not understood and is left out", &unread));
        Ok(entries)
    }

    /// Those of these pieces that hold something. One that is a skill that an argument uses is damage.
    fn without_totals<'a>(&self, mut pieces: Vec<&'a str>) -> Result<Vec<&'a str>> {
        let is_used = |piece: &str| self.label(piece).is_some_and(|it| it.is_clean && self.used.contains(&it.skill));
        if let Some(piece) = pieces.iter().find(|piece| is_used(piece)) {
            return Err(lacks(&format!("a total for {}", tidy(unjoined(piece)))));
        }
        pieces.retain(|piece| !letters(unjoined(piece)).is_empty());
        Ok(pieces)
    }

    /// Points out a name that is nearly a skill's.
    fn doubt(&self, text: &str) -> Option<String> {
        let words = letters(unjoined(text).split(['(', '[', ':']).next().unwrap_or_default());
        let is_near = |skill: &&&str| (1..=2).contains(&strsim::damerau_levenshtein(&words, &letters(skill)));
        let skill = self.used.iter().filter(|_| words.len() < 20).find(is_near)?;
        Some(format!("`{}` is not a skill. Did you mean {skill}?", tidy(unjoined(text))))
    }
}
