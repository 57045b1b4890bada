//! What becomes of an answer between skilled players.

use super::{exact_percent, in_one_cell, listed};
use retort_engine::findings::{Cell, Section, Table, row};
use retort_engine::game::Outline;
use retort_engine::stats::{Estimate, figure};
use retort_play::bench::named;
use retort_questions::second::{Claim, SecondOpinion, Subject};

/// Past so many, disagreements are only marked in the table.
const WARNINGS: usize = 3;

pub fn section(outline: &Outline, SecondOpinion { seated, duels, claims, untried }: &SecondOpinion) -> Section {
    let columns = ["side", "measure", "subject", "scripted", "skilled", "ci_low", "ci_high", "duels", "disagrees"];
    let mut data = Table::named("skilled", columns);
    let mut shown = Table::new(["side", "what", "scripted", "skilled", "95% interval", "verdict"]);
    for Claim { side, subject, scripted, skilled, disagrees } in claims {
        let (measure, key, label) = match subject {
            Subject::Rate { with, .. } if with.is_empty() => ("win_rate", String::new(), "wins".into()),
            Subject::Rate { with, .. } => ("win_rate", in_one_cell(with), format!("wins with {}", named(with))),
            Subject::Gain { change } => ("difference", change.key.clone(), format!("{}, in points", change.label)),
            Subject::Score { policy } => ("score", policy.clone(), format!("{policy} scores")),
            Subject::Move { advised, .. } => ("move", advised.clone(), format!("wins if it is to {advised}")),
        };
        let (side, Estimate { value, low, high }) = (side.map(|side| &outline.sides[side]), *skilled);
        let figures = row![scripted.value, value, low, high, *duels, u32::from(*disagrees)];
        data.push([row![side.map(|side| &side.key), measure, key], figures].concat());
        let [before, after, interval] = match subject {
            Subject::Gain { .. } => {
                [figure::points(*scripted), figure::points(*skilled), figure::points_interval(*skilled)]
            }
            _ if low == high => [rate(*scripted), rate(*skilled), "solved".into()],
            _ => [rate(*scripted), figure::rate(*skilled), figure::interval(*skilled)],
        };
        let (name, verdict) = (side.map(|side| &side.name), disagrees.then_some("disagrees"));
        shown.push(row![name, label, Cell::Figure(before), Cell::Figure(after), interval, verdict]);
    }
    let names: Vec<&str> = seated.iter().map(|side| &*outline.sides[*side].name).collect();
    let mut section = Section::new("Between skilled players");
    let (verb, more) = (if names.len() == 1 { "names" } else { "name" }, if *untried > 0 { " in part" } else { "" });
    section.text(format!(
        "{} {verb} no policy, so the answer above rests on a script. Here it is again{more}, with `skilled` in its place.",
        listed(&names)
    ));
    section.shown(shown).data(data);
    let mut against: Vec<&Claim> = claims.iter().filter(|claim| claim.disagrees).collect();
    // Of two sides' win rates, one tells the story.
    against.dedup_by(|a, b| outline.sides.len() == 2 && [a, b].iter().all(|it| is_plain(&it.subject)));
    against.sort_by(|a, b| apart(b).total_cmp(&apart(a)));
    for claim in against.iter().take(WARNINGS) {
        section.warning(format!("Skilled play disagrees: {}.", disagreement(outline, claim)));
    }
    let lead = if against.is_empty() { "These dice show no disagreement that matters. " } else { "" };
    section.text(format!("{lead}--play skilled gives the whole answer for such players, and --no-skilled skips this."));
    section
}

fn is_plain(subject: &Subject) -> bool {
    matches!(subject, Subject::Rate { with, .. } if with.is_empty())
}

fn apart(claim: &Claim) -> f64 {
    (claim.scripted.value - claim.skilled.value).abs()
}

/// The solver's figures are exact, or are bounds too wide to have a middle.
fn rate(found: Estimate) -> String {
    match found.high - found.low {
        width if width < 1e-6 => figure::percent(found.value, 2),
        width if width > 0.1 => figure::interval(found),
        _ => figure::rate(found),
    }
}

fn disagreement(outline: &Outline, &Claim { side, ref subject, scripted, skilled, .. }: &Claim) -> String {
    let (name, before, after) =
        (side.map_or("", |side| &outline.sides[side].name), rate(scripted), figure::rate(skilled));
    match subject {
        Subject::Rate { with, target } => {
            let with = if with.is_empty() { String::new() } else { format!("with {}, ", named(with)) };
            let target = target.map_or(String::new(), |it| format!(". The target was {}", exact_percent(it.rate)));
            format!("{with}{name} wins {after} between skilled players, and not {before}{target}")
        }
        Subject::Gain { change } => format!(
            "for {name}, \"{}\" comes to {} points between skilled players, and not {}",
            change.label,
            figure::points(skilled),
            figure::points(scripted)
        ),
        Subject::Score { policy } => {
            format!("{policy} is the best of these scripts, but scores only {after} against `skilled`")
        }
        Subject::Move { advised, best } => {
            format!("against skilled players, it is better for {name} to {best} than to {advised}")
        }
    }
}
