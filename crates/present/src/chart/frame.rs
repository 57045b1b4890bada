//! Axes: their ticks, names and grid.

use super::font::Face;
use super::palette::{FAINT, INK, RULE};
use super::picture::{Align, Label, Mark, Picture};
use super::scale::{self, Scale, Tick, every};
use retort_findings::Axis;

/// The room on the right for half of the last tick's label.
pub const OVERHANG: f64 = 18.0;
/// The longest that a name is let run, when it has to stand upright.
const UPRIGHT: f64 = 150.0;

/// Draws both axes and the grid, and gives the scales with their places in the picture.
pub fn frame(picture: &mut Picture, (x, across): (&Axis, Scale), (y, up): (&Axis, Scale)) -> (Scale, Scale) {
    picture.paragraph(&y.label, Face::LABEL, FAINT);
    let top = picture.y + 12.0;
    let bottom = top + ((picture.room() * 0.4).clamp(210.0, 280.0) * picture.stretch).round();
    let up = up.between(bottom, top);
    let mut ticks = up.ticks(y.unit, 7);
    if !y.names.is_empty() {
        ticks.retain(|tick| (0.0..y.names.len() as f64).contains(&tick.value));
        for tick in &mut ticks {
            tick.text = Face::SMALL.shorten(&picture.spell(&y.names[tick.value as usize]), picture.room() * 0.3);
        }
    }
    let left = picture.left + Face::SMALL.widest(ticks.iter().map(|tick| &tick.text)).ceil() + 8.0;
    let across = across.between(left, picture.right - OVERHANG);
    for Tick { value, text } in &ticks {
        let at = up.place(*value);
        picture.rule((left, at), (across.ends.1, at), if *value == 0.0 { FAINT } else { RULE });
        picture.text(text, (left - 8.0, at), Align::Right, Face::SMALL, FAINT);
    }
    picture.y = bottom;
    if x.names.is_empty() {
        numbers_across(picture, &across, &across.ticks_across(x.unit));
    } else {
        names_across(picture, &across, &scale::names(picture, x, x.names.len()));
    }
    picture.footing(&x.label, across.ends);
    (across, up)
}

pub fn numbers_across(picture: &mut Picture, scale: &Scale, ticks: &[Tick]) {
    let mut free_from = f64::MIN;
    for Tick { value, text } in ticks {
        let (x, half) = (scale.place(*value), Face::SMALL.width(text) / 2.0);
        picture.rule((x, picture.y), (x, picture.y + 4.0), FAINT);
        let x = x.min(picture.width - half).max(half);
        if x - half >= free_from {
            picture.text(text, (x, picture.y + 14.0), Align::Centre, Face::SMALL, FAINT);
            free_from = x + half + 3.0;
        }
    }
    picture.y += 23.0;
}

/// Names at 0, 1, 2 and so on: level if they fit, every so many if they are short and many, or else upright.
pub fn names_across(picture: &mut Picture, scale: &Scale, names: &[String]) {
    let (face, slot, top) = (Face::SMALL, scale.slot(), picture.y + 6.0);
    let longest_word = face.widest(names.iter().flat_map(|name| name.split(' ')));
    let wrapped: Vec<_> = names.iter().map(|name| face.wrap(name, longest_word.max(slot - 6.0))).collect();
    let depth = wrapped.iter().map(Vec::len).max().unwrap_or(0);
    let widest = face.widest(names);
    let is_number = |name: &String| name.trim_end_matches('%').parse::<f64>().is_ok();
    if longest_word <= slot - 6.0 && depth <= 8 {
        for (at, lines) in wrapped.iter().enumerate() {
            picture.lines(lines, (scale.place(at as f64), top), Align::Centre, face, INK);
        }
        picture.y = top + depth as f64 * face.line_height() + 3.0;
    } else if names.iter().all(is_number) && widest < UPRIGHT {
        let some = names.iter().enumerate().step_by(every(widest + 10.0, slot));
        let ticks: Vec<_> = some.map(|(at, name)| Tick { value: at as f64, text: name.clone() }).collect();
        numbers_across(picture, scale, &ticks);
    } else {
        for (at, name) in names.iter().enumerate().step_by(every(face.size + 1.0, slot)) {
            let (text, at) = (face.shorten(name, UPRIGHT), (scale.place(at as f64), top));
            picture.marks.push(Mark::Text(Label { text, at, align: Align::Right, face, colour: INK, upright: true }));
        }
        picture.y = top + widest.min(UPRIGHT).ceil() + 5.0;
    }
}
