//! A character's feats, read as a stat block prints them, and what those that bear on a duel give.

use retort_language::sort_by_key;

/// On one sheet.
pub const MOST: usize = 200;

/// One entry of a feat list.
pub struct Feat {
    known: Option<&'static (&'static str, Gives)>,
    /// As it was written, less the marks that books put on a name.
    written: String,
    /// The skills in its brackets, such as "Knowledge (history)".
    pub chosen: Vec<String>,
}

enum Gives {
    /// A bonus to these skills or families, and what it becomes with 10 ranks.
    To(&'static [&'static str], [i32; 2]),
    /// The same, to the skills in its brackets.
    ToChosen([i32; 2]),
    /// Her Strength modifier, to Intimidate.
    Strength,
    IroncladLogic,
    PersuasiveInsight,
}

static KNOWN: [(&str, Gives); 13] = [
    ("Alertness", Gives::To(&["Perception", "Sense Motive"], [2, 4])),
    ("Breadth of Experience", Gives::To(&["Knowledge", "Profession"], [2, 2])),
    ("Deceitful", Gives::To(&["Bluff", "Disguise"], [2, 4])),
    ("Intimidating Prowess", Gives::Strength),
    ("Ironclad Logic", Gives::IroncladLogic),
    ("Master Craftsman", Gives::ToChosen([2, 2])),
    ("Persuasive", Gives::To(&["Diplomacy", "Intimidate"], [2, 4])),
    ("Persuasive Insight", Gives::PersuasiveInsight),
    ("Prodigy", Gives::ToChosen([2, 4])),
    ("Scholar", Gives::ToChosen([2, 4])),
    ("Skill Focus", Gives::ToChosen([3, 6])),
    ("Street Smarts", Gives::To(&["Knowledge (local)", "Sense Motive"], [2, 4])),
    ("Voice of the Sibyl", Gives::To(&["Bluff", "Diplomacy", "Perform (oratory)"], [1, 3])),
];

/// Real feats that are within a slip of the pen of a known one.
const LOOKALIKES: [&str; 2] = ["spellfocus", "shieldfocus"];

/// What a feat's bonus to one skill depends on.
#[derive(Clone, Copy)]
pub struct Holder {
    /// In that skill.
    pub ranks: i32,
    pub str_modifier: i32,
    pub int_score: i32,
}

/// Letters and digits alone, in lower case: what is left of a name however it is spaced, broken or bracketed.
pub fn letters(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// The pieces between the commas and semicolons that are outside brackets.
pub fn split_list(list: &str) -> Vec<&str> {
    let mut depth = 0_usize;
    let is_divider = |c: char| {
        match c {
            '(' | '[' => depth += 1,
            ')' | ']' => depth = depth.saturating_sub(1),
            _ => {}
        }
        depth == 0 && matches!(c, ',' | ';')
    };
    list.split(is_divider).map(str::trim).filter(|piece| !piece.is_empty()).collect()
}

/// Without a superscript that has joined it, as in "AlertnessB", "Prodigy[UM]" or "Scholar ISWG".
fn unmarked(name: &str) -> &str {
    let is_mark = |c: char| c.is_ascii_uppercase() || "[]*†ᴮ,. ".contains(c);
    let bare = name.trim_end_matches(is_mark);
    let is_numeral = name[bare.len()..].trim().chars().all(|c| "IVX".contains(c));
    if bare.ends_with(|c: char| c.is_lowercase() || c == ')') && !is_numeral { bare } else { name }
}

/// The skills in "Bluff and Knowledge [arcana, planes]".
fn skills_in(choice: &str) -> Vec<String> {
    let choice = choice.replace(" and ", ", ").replace(" & ", ", ");
    let mut skills = Vec::new();
    for piece in split_list(&choice) {
        match piece.split_once(['(', '[', ':']) {
            Some((family, kinds)) => {
                let kinds = split_list(kinds.trim_end_matches([')', ']'])).into_iter();
                skills.extend(kinds.map(|kind| format!("{} ({})", family.trim(), kind.to_lowercase())));
            }
            None => skills.push(piece.into()),
        }
    }
    skills
}

impl Feat {
    /// The feats of a list such as "AlertnessB, Skill Focus (Bluff, Perform [act])".
    pub fn list(list: &str) -> Vec<Self> {
        let list = list.split_whitespace().collect::<Vec<_>>().join(" ");
        split_list(&list).into_iter().map(Self::read).collect()
    }

    fn read(entry: &str) -> Self {
        let written = unmarked(entry.trim_end_matches('.'));
        let at = written.find(['(', ':']).unwrap_or(written.len());
        let (name, choice) = (letters(unmarked(written[..at].trim())), &written[at..]);
        let known = KNOWN.iter().find(|(known, _)| letters(known) == name);
        let choice = choice.strip_prefix(':').unwrap_or_else(|| {
            let inside = choice.trim_start_matches('(');
            inside.strip_suffix(')').unwrap_or(inside)
        });
        let mut feat = Self { known, written: written.into(), chosen: Vec::new() };
        if feat.needs_a_choice() {
            // A Scholar's brackets may leave out the word Knowledge.
            let whole = |skill: String| match name == "scholar" && !letters(&skill).starts_with("knowledge") {
                true => format!("Knowledge ({skill})"),
                false => skill,
            };
            feat.chosen = skills_in(choice).into_iter().map(whole).collect();
        }
        feat
    }

    /// The name to show and to write, with its choices.
    pub fn title(&self) -> String {
        match self.known {
            Some(&(name, _)) if self.chosen.is_empty() => name.into(),
            Some((name, _)) => format!("{name} ({})", self.chosen.join(", ").replace('(', "[").replace(')', "]")),
            None => self.written.clone(),
        }
    }

    /// Whether it changes some skill that a duel may use.
    pub fn is_known(&self) -> bool {
        self.known.is_some()
    }

    fn needs_a_choice(&self) -> bool {
        matches!(self.known, Some((_, Gives::ToChosen(_))))
    }

    pub fn is_ironclad_logic(&self) -> bool {
        matches!(self.known, Some((_, Gives::IroncladLogic)))
    }

    pub fn is_persuasive_insight(&self) -> bool {
        matches!(self.known, Some((_, Gives::PersuasiveInsight)))
    }

    /// Why it does nothing though it looks as if it should: the end of a sentence that starts with its title.
    pub fn doubt(&self) -> Option<String> {
        if self.known.is_some() {
            let cure = "names no skill, so it has no effect. Write it as in \"Skill Focus (Bluff)\".";
            return (self.needs_a_choice() && self.chosen.is_empty()).then(|| cure.into());
        }
        let name = letters(self.written.split(['(', ':']).next().unwrap_or_default());
        let is_near = |(known, _): &&(&str, Gives)| {
            let known = letters(known);
            let slips = if known.len() < 9 { 1 } else { 2 };
            let is_run_on = known == "skillfocus" && name.starts_with(&known);
            is_run_on || (name.len() < 40 && strsim::damerau_levenshtein(&name, &known) <= slips)
        };
        let (near, _) = KNOWN.iter().find(is_near).filter(|_| !LOOKALIKES.contains(&name.as_str()))?;
        Some(format!("is not a feat that retort knows, so it has no effect. Did you mean `{near}`?"))
    }

    fn bonus(&self, skill: &str, holder: Holder) -> Option<(&'static str, i32)> {
        let ((name, gives), is_master) = (self.known?, holder.ranks >= 10);
        let (skill, family) = (letters(skill), letters(skill.split('(').next().unwrap_or_default()));
        let is_it = |name: &str| letters(name).trim_end_matches("instruments") == skill;
        let bonus = match *gives {
            Gives::To(skills, bonus) if skills.iter().any(|it| is_it(it) || letters(it) == family) => {
                bonus[usize::from(is_master)]
            }
            Gives::ToChosen(bonus) if self.chosen.iter().any(|it| is_it(it)) => bonus[usize::from(is_master)],
            Gives::Strength if is_it("Intimidate") => holder.str_modifier,
            Gives::IroncladLogic if is_it("Diplomacy") => [4, 8][usize::from(is_master && holder.int_score >= 27)],
            _ => return None,
        };
        Some((name, bonus))
    }
}

/// What each feat adds to a skill, by the feat's name. One that is listed twice counts once.
pub fn bonuses(feats: &[Feat], skill: &str, holder: Holder) -> Vec<(&'static str, i32)> {
    let mut bonuses: Vec<_> = feats.iter().filter_map(|feat| feat.bonus(skill, holder)).collect();
    sort_by_key(&mut bonuses, |it| *it);
    bonuses.dedup();
    bonuses
}
