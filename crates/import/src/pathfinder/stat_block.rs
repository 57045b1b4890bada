//! A stat block as text.

use super::classes::classes_in;
use super::printed::{Printed, hit_dice};
use super::{scores, skill_list};
use crate::character::{Ability, Character, blame};
use crate::text::{blocks, captured, lacks, name_at_end_of, pattern, start, unbroken};
use retort_language::Result;
use retort_verbal_duel::feats::letters;

pub(crate) fn is_one(text: &str) -> bool {
    pattern!(r"(?i)CM[BD]\s*:?\s*[+\-\d]").is_match(text) && !pattern!(r"\bKAC\b").is_match(text)
}

/// Each stat block in a text that is already plain.
pub(crate) fn read(text: &str) -> Result<Vec<Character>> {
    // Of a block's lines, the alignment, size and type are the first that are always there, and come only once.
    let kind = pattern!(
        r"(?i)(?:\b(?:[LNC][GNE]|N|TN)\s*|(?-i:[LNC][GNE])\s*)?(?:Fine|Diminutive|Tiny|Small|Medium|Large|Huge|Gargantuan|Colossal)\s*(?:aberration|animal|construct|dragon|fey|humanoid|magical\s+beast|monstrous\s+humanoid|ooze|outsider|plant|undead|vermin)[^.+\d]{0,150}?Init"
    );
    let mut starts: Vec<usize> = kind.find_iter(text).map(|found| found.start()).collect();
    if starts.is_empty() {
        let first = pattern!(r"(?i)\b(Init|AC|hp|Str)\b").find(text);
        starts.push(first.map_or(0, |found| found.start()));
    }
    let one = |(before, body): (&str, &str)| {
        let (name, line) = heading(before, text);
        printed(&name, &line, &unbroken(body)).and_then(Printed::into_character).map_err(|error| blame(&name, error))
    };
    blocks(text, &starts)?.into_iter().map(one).collect()
}

/// The name, and the line of race and classes, from what comes before the alignment.
fn heading(before: &str, whole: &str) -> (String, String) {
    let before = &before[before.ceil_char_boundary(before.len().saturating_sub(1500))..];
    // Copying from a table loses the space between the name and its CR.
    let ratings = pattern!(r"(?:CR|(?i:\bcr|challenge\s+rating))\s*:?\s*(?:\d+(?:\s*[/⁄]\s*\d+)?|-)").find_iter(before);
    // An earlier block's own text can mention a CR, but not so near to this one's alignment.
    let is_near = |end: usize| !pattern!(r"(?i)CMD|Treasure|Languages").is_match(&before[end..]);
    if let Some(rating) = ratings.last().filter(|rating| is_near(rating.end())) {
        return (name_at_end_of(&before[..rating.start()], whole), classes(&before[rating.end()..]));
    }
    let second_line = pattern!(r"XP:?\s*\d|\b(?:Male|Female)\b").find_iter(before).map(|found| found.start());
    let near: Vec<usize> = second_line.filter(|at| is_near(*at) && before.len() - at < 400).collect();
    let lines = before.trim_end();
    let last_line = || lines.rfind('\n').filter(|at| lines[*at..].contains(|c: char| c.is_ascii_digit()));
    // "Male" is part of a name if nothing comes before it.
    let at = near.into_iter().find(|at| !before[..*at].trim().is_empty()).or_else(last_line).unwrap_or(before.len());
    (name_at_end_of(&before[..at], whole), classes(&before[at..]))
}

/// The race and classes, out of lines that may also hold the XP, a source and a description.
fn classes(lines: &str) -> String {
    let lines = pattern!(r"(?i)\bXP:? ?[\d,]+").replace_all(&unbroken(lines), ". ").into_owned();
    let others = pattern!(r"(?i)Source.*pg\. ?\d+|[\d,]+ ?XP\b|\bMR ?\d+|\. ");
    let pieces = others.split(&lines).filter(|piece| piece.contains(|c: char| c.is_ascii_digit()));
    pieces.collect::<Vec<_>>().join("/").to_lowercase()
}

fn printed(name: &str, race_and_classes: &str, body: &str) -> Result<Printed> {
    let (scores, before, after) = scores::find(body)?;
    let creature_type = captured(
        pattern!(
            r"(?i)^.{0,20}?(aberration|animal|construct|dragon|fey|monstrous humanoid|humanoid|magical beast|ooze|outsider|plant|undead|vermin)"
        ),
        body,
    );
    let fields = Fields::of(after);
    let qualities =
        ["traits", "sq", "specialqualities", "gear", "combatgear", "othergear"].map(|label| fields.get(label));
    let mut printed = Printed {
        name: name.into(),
        scores,
        race_and_classes: race_and_classes.into(),
        creature_type: creature_type.unwrap_or_default().to_lowercase(),
        subtypes: captured(pattern!(r"^[^()\d]{0,40}\(([^()]*)\)"), body).unwrap_or_default().to_lowercase(),
        feats: fields.get("feats").unwrap_or_default().into(),
        qualities: qualities.into_iter().flatten().collect::<Vec<_>>().join(", ").to_lowercase(),
        domains: captured(pattern!(r"Domains (\w+(?: \([^()]*\))?, \w+)"), before).unwrap_or_default().to_lowercase(),
        // With a bracket, the conditional part is plainly not in it.
        initiative: captured(pattern!(r"Init:? ?([+-]\d{1,2}) ?[;,]"), before).and_then(|it| it.parse().ok()),
        ..Printed::default()
    };
    printed.hit_dice = level(before, &mut printed)?;
    let is_whole = fields.0.last().is_some_and(|(label, _)| !["feats", "traits", "skills"].contains(&label.as_str()));
    match fields.get("skills") {
        Some(list) if !is_whole && !pattern!(r"[\d)]\.?$|[\d)]\.? [A-Z]\w* \w+ \w").is_match(list) => {
            return Err(lacks("the end of its skills"));
        }
        Some(list) => skill_list::read(list, &mut printed)?,
        None if is_whole || scores.of(Ability::Int).is_none_or(|int| int < 3) => {
            printed.warnings.push("The stat block has no `Skills`.".into());
        }
        None => return Err(lacks("`Skills`")),
    }
    if let Some(list) = fields.get("racialmodifiers").or(fields.get("racialmodifier")) {
        skill_list::read_racial(list, &mut printed);
    }
    if !is_whole && fields.get("skills").is_some() {
        printed.warnings.push("The text ends with its skills. See that none was cut off.".into());
    }
    if pattern!(r"(?i)Base ?Statistics").is_match(before) {
        printed.notes.push("These are the numbers as printed, with spells or rage, not the Base Statistics.".into());
    }
    Ok(printed)
}

fn level(before: &str, printed: &mut Printed) -> Result<i32> {
    let brackets = captured(pattern!(r"(?i)(?:hp|hit points):? ?[\d,]+[^()]{0,30}((?:\([^()]*\) ?)+)"), before);
    if let Some(level) = hit_dice(brackets.unwrap_or_default())? {
        return Ok(level);
    }
    printed.warnings.push("No Hit Dice follow `hp`, so they are taken to be the class levels.".into());
    let levels = classes_in(&printed.race_and_classes).iter().map(|class| class.level).sum();
    if levels > 0 { Ok(levels) } else { Err(lacks("Hit Dice after `hp`, as in `hp 31 (5d8+5)`")) }
}

const LONGEST_FIELD: usize = 20_000;

/// What follows the scores, by its label's letters.
struct Fields<'a>(Vec<(String, &'a str)>);

impl<'a> Fields<'a> {
    fn of(text: &'a str) -> Self {
        let labels = pattern!(
            r"(?i)Additional Traits|Feats|Traits|Drawbacks?|Skills|Racial Modi ?f ?i ?ers?|Languages|SQ|Special Qualities|(?:Combat |Other )?Gear|Ecology|Environment|Organization|Treasure|Special Abilities|Hero Lab"
        );
        let has_capitals = text.contains(|c: char| c.is_ascii_uppercase());
        let (mut fields, mut open) = (Vec::<(String, &str)>::new(), None::<(String, usize)>);
        for found in labels.find_iter(text) {
            let (label, printed) = (letters(found.as_str()), found.as_str());
            // A label has a capital, though spaces get lost beside it, as in "Gearpotion". Or else its list has one:
            // a PDF's small capitals can come out as "feats".
            let (is_capital, rest) = (printed.starts_with(char::is_uppercase), &text[found.end()..]);
            let is_list =
                ["feats", "skills", "languages"].contains(&&*label) && pattern!("^:? [A-Z]").is_match(start(rest, 3));
            let is_label =
                if has_capitals { (is_capital && printed != "Sq") || is_list } else { rest.starts_with([' ', ':']) };
            let is_new = open.iter().map(|it| &it.0).chain(fields.iter().map(|it| &it.0)).all(|seen| *seen != label);
            // As in "Profession (Treasure hunter)".
            let is_bracketed = pattern!(r"^[^(),;\d]*\)").is_match(start(rest, 40));
            if !is_label || !is_new || is_bracketed || label == "additionaltraits" {
                continue;
            }
            let is_last = ["specialabilities", "herolab"].contains(&label.as_str());
            fields.extend(open.replace((label, found.end())).map(|(label, from)| (label, &text[from..found.start()])));
            if is_last {
                break;
            }
        }
        fields.extend(open.map(|(label, from)| (label, &text[from..])));
        Self(fields)
    }

    fn get(&self, label: &str) -> Option<&'a str> {
        let (_, text) = self.0.iter().find(|(it, _)| it == label)?;
        // The last field runs on into whatever follows the block.
        Some(start(text, LONGEST_FIELD).trim_start_matches([' ', ':']).trim_end_matches([' ', ';']))
    }
}
