//! A scenario's dotted keys in plain words.

use retort_engine::game::Outline;
use retort_findings::Block;
use retort_language::keys::Setting;

/// Settings that an answer suggests.
pub fn change(outline: &Outline, settings: &[Setting]) -> Block {
    Block::Change { says: each(outline, settings, ": ").join("; "), settings: settings.into() }
}

/// "Lem's bonus on checks at 2", to follow "with".
pub fn phrase(outline: &Outline, settings: &[Setting]) -> String {
    super::listed(each(outline, settings, " at "))
}

fn each(outline: &Outline, settings: &[Setting], link: &str) -> Vec<String> {
    let plain = |value: &str| value.replace(['"', '[', ']', '{', '}'], "").replace(" = ", ": ").replace('_', " ");
    settings.iter().map(|it| format!("{}{link}{}", in_words(outline, &it.path), plain(&it.value).trim())).collect()
}

/// "Lem's bonus" for `sides.lem.bonus`.
pub fn in_words(outline: &Outline, path: &[String]) -> String {
    let plain = |key: &str| match key {
        "hp" => "hit points".into(),
        "extra_hp" => "extra hit points".into(),
        "hit_dice" => "Hit Dice".into(),
        key => key.replace(['_', '-'], " "),
    };
    let own = |path: &[&str]| match path {
        ["bonus"] => "bonus on checks".into(),
        ["edges", "any"] => "general edges".into(),
        ["edges", tactic] => format!("edges for {}", plain(tactic)),
        ["tactics" | "tactic_bonuses" | "skills", thing] => format!("bonus with {}", plain(thing)),
        ["assign"] => "skills".into(),
        ["ranks", skill] => format!("ranks in {skill}"),
        [kind @ ("scores" | "modifiers"), ability] => format!("{ability} {}", kind.trim_end_matches('s')),
        path => Vec::from_iter(path.iter().map(|key| plain(key))).join(" "),
    };
    match &Vec::from_iter(path.iter().map(String::as_str))[..] {
        ["sides", _, "members", member, rest @ ..] if !rest.is_empty() => format!("{}'s {}", plain(member), own(rest)),
        ["sides", side, rest @ ..] if !rest.is_empty() => {
            let name = outline.side_called(side).map_or_else(|_| plain(side), |side| outline.sides[side].name.clone());
            format!("{name}'s {}", own(rest))
        }
        ["audience", "biases", tactic] => format!("the audience's bias on {}", plain(tactic)),
        ["rules", "advantage", tier, key] => format!("{} for {}", plain(key), plain(tier)),
        ["rules", "tactics" | "powers", thing, rest @ ..] if !rest.is_empty() => {
            format!("{}'s {}", plain(thing), own(rest))
        }
        ["rules" | "vars", rest @ ..] if !rest.is_empty() => own(rest),
        path => own(path),
    }
}
