use super::{listed, plan};
use crate::{Files, html};
use retort_engine::game::Outline;
use retort_engine::stats::figure::percent;
use retort_findings::{Findings, Panel, Place, Section};
use retort_language::Result;
use retort_questions::coaching::{Coaching, Odds};
use retort_questions::worksheet::LaidOut;

pub const GM_PAGE: &str = "worksheet.html";
pub const PLAYERS_PAGE: &str = "players.html";

fn names(outline: &Outline, sides: &[usize]) -> String {
    listed(sides.iter().map(|side| &outline.sides[*side].name))
}

pub fn sections(outline: &Outline, laid: &LaidOut) -> Vec<Section> {
    let mut last = Section::new("");
    last.warnings(&outline.warnings);
    if laid.players.is_empty() {
        let keys = Vec::from_iter(outline.sides.iter().map(|side| format!("players = \"{}\"", side.key)));
        last.text("Nothing says which side is the players', so their page holds nobody's numbers.");
        last.hint(format!(
            "For their numbers, and advice on playing the NPC, write {} at the top of the scenario, or give --players.",
            keys.join(" or ")
        ));
    }
    laid.pages.workings.iter().cloned().chain(coaching(outline, laid)).chain([last]).collect()
}

fn coaching(outline: &Outline, laid: &LaidOut) -> Option<Section> {
    let (Coaching { strength, fair, is_expected, plans, bonus, bonus_is_dice, standing, .. }, odds) =
        laid.coaching.as_ref()?;
    let strength = format!("{strength:?}").to_lowercase();
    let mut section = Section::new(format!("Playing {}: {strength}", names(outline, &laid.npcs)));
    let dice = if *bonus_is_dice { "D" } else { "" };
    let mut changes = Vec::from_iter((*bonus != 0).then(|| format!("{bonus:+}{dice} on every check")));
    changes.extend((*standing != 0).then(|| format!("{standing:+} {} at the start", outline.standing)));
    if !changes.is_empty() {
        section.text(format!("Beyond the numbers on this page, take {}.", listed(&changes)));
    }
    for it in plans {
        let whose = if plans.len() > 1 { format!("{}: ", outline.sides[it.side].name) } else { String::new() };
        let card = Vec::from_iter(plan::card(it).iter().map(|sentences| sentences.join(" "))).join("\n");
        section.text(format!("{whose}{}\n{card}", plan::FIRST_APPLIES));
    }
    let (Odds { own, skilled, by_plan }, about) = (odds, |rate: &f64| percent(*rate, 0));
    let mut wins = Vec::from_iter(own.iter().map(|(policy, rate)| format!("{} by the policy `{policy}`", about(rate))));
    wins.push(format!("{} with skilled play", about(skilled)));
    wins.extend(by_plan.iter().map(|rate| format!("{} by their own plan", about(rate))));
    let source = if *is_expected { "the scenario expects" } else { "the scenario's own policies give" };
    let players = names(outline, &laid.players);
    section.text(format!("Then {players} wins about {}. Fair is the {} that {source}.", listed(&wins), about(fair)));
    Some(section)
}

pub fn files(title: &str, outline: &Outline, laid: &LaidOut) -> Result<Files> {
    let (pages, mut gm) = (&laid.pages, laid.pages.gm.clone());
    let rules = gm.iter().position(|panel| panel.place == Place::Flowing).unwrap_or(gm.len());
    gm.splice(rules..rules, coaching(outline, laid).map(|section| Panel::new(Place::Flowing, section)));
    let mut files = crate::files(&Findings::new(title, pages.workings.iter().cloned()))?;
    files.push((GM_PAGE.into(), html::handout(title, "The GM's page", &gm, &pages.workings).into_bytes()));
    files.push((PLAYERS_PAGE.into(), html::handout(title, "The players' page", &pages.players, &[]).into_bytes()));
    Ok(files)
}
