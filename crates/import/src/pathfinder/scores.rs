//! Which line of ability scores is a stat block's own.

use crate::character::{Ability, Scores, full_name, number};
use crate::limits;
use crate::text::{lacks, pattern, start};
use regex_lite::Captures;
use retort_language::{Error, Result};
use std::ops::Range;

/// The field after the scores starts within this many bytes, even across the end of a page.
const NEAR: usize = 200;

/// The scores in force, and the text before and after them. Others may stand under Base Statistics, in the prose that
/// follows, or at the head of the next creature: what follows a line tells which it is.
pub(super) fn find(body: &str) -> Result<(Scores, &str, &str)> {
    const ONE: &str = r" ?:? ?((?:\d+ ?/ ?)?\d+|-+)(?: ?\([^()]*\))?[,; ]*";
    let all = pattern!(&Ability::ALL.map(|it| format!("(?i:{}|{}){ONE}", full_name(it), it.word())).concat());
    let (mut lines, mut from) = (Vec::<(Captures, Range<usize>, &str)>::new(), 0);
    for line in all.captures_iter(body) {
        let place = line.get(0).map_or(0..0, |whole| whole.range());
        let after = pattern!(r"(?i)Str\w*:? ?\d+[,;] ?Dex").split(&body[place.end..]).next().unwrap_or_default();
        let is_base = pattern!(r"(?i)Base ?Statistics").is_match(&body[from..place.start])
            && !pattern!(r"(?i)Feats|Languages").is_match(after);
        from = place.end;
        lines.extend((!is_base).then_some((line, place, after)));
    }
    for next_field in [pattern!(r"(?i)Base ?At|BAB"), pattern!(r"(?i)CM[BD]|Feats|Skills")] {
        match Vec::from_iter(lines.iter().filter(|(.., after)| next_field.is_match(start(after, NEAR))))[..] {
            [] => {}
            [(line, place, after)] => return Ok((read(line)?, &body[..place.start], after)),
            _ => {
                return Err(Error::bad_input("there are several lines of ability scores under one heading")
                    .help("give each stat block its own name, alignment, size and type, or import one at a time"));
            }
        }
    }
    Err(lacks("the six ability scores, from Str to Cha, with `Base Atk` after them"))
}

fn read(line: &Captures) -> Result<Scores> {
    let mut scores = Scores::default();
    for ability in Ability::ALL {
        // Older Hero Lab prints "22/28", and the second is in force.
        let score = line[ability as usize + 1].rsplit('/').next().unwrap_or_default();
        if score.contains(|c: char| c.is_ascii_digit()) {
            scores.0[ability as usize] = Some(number(score, ability.word(), limits::NUMBER)?);
        }
    }
    Ok(scores)
}
