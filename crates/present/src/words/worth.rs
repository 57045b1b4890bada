use super::trial;
use retort_engine::game::Outline;
use retort_engine::stats::figure;
use retort_findings::{Cell, Section, row};
use retort_language::english::sentence;
use retort_questions::trial::Tried;
use retort_questions::worth::{MEMBERS_PRICED, Price, Priced};

/// The resources, and then the tiers if there are any. `headings` are for these two.
pub fn sections(headings: [&str; 2], outline: &Outline, priced: &Priced) -> [Section; 2] {
    let Priced { trials, prices: all, passed_over, margin } = priced;
    let [prices, tiers] = [false, true].map(|is_tier| {
        let alike = trials.tried.iter().zip(all).filter(|(_, price)| price.is_tier == is_tier);
        Vec::from_iter(alike.map(|(tried, price)| (tried, &price.bonuses)))
    });
    let [mut first, mut second] = headings.map(Section::new);
    let words = ["worth", "What each thing is worth", "Each bar is what one more of that thing gives its side."];
    describe(&mut first, outline, &prices, words);
    let caption = "Each bar is what a tier gives its side, against having none; then each of its two parts alone.";
    describe(&mut second, outline, &tiers, ["tiers", "What each tier is worth", caption]);
    let mut table = trial::table(outline, trials, ["worth", "thing"], *margin);
    table.columns.extend(["bonus", "bonus_low", "bonus_high"].map(String::from));
    for (cells, Price { bonuses: [bonus, low, high], .. }) in table.rows.iter_mut().zip(all) {
        cells.extend(row![*bonus, *low, *high]);
    }
    trial::note_left_out(first.data(table), outline, trials);
    if *passed_over > 0 {
        first.text(format!("Only the first {MEMBERS_PRICED} members of a side are priced."));
        first.hint("--only names others, or all.");
    }
    [first, second]
}

fn describe(section: &mut Section, outline: &Outline, rows: &[(&Tried, &[Option<f64>; 3])], words: [&str; 3]) {
    if rows.is_empty() {
        return;
    }
    let is_part = |part: &Tried| {
        part.change.key.split_once('.').is_some_and(|(whole, _)| rows.iter().any(|(it, _)| it.change.key == whole))
    };
    let verdict = |rows: &[(&Tried, &[Option<f64>; 3])]| {
        let name = &outline.sides[rows[0].0.side].name;
        let sure = rows.iter().filter(|(tried, _)| tried.together.low > 0.0 && !is_part(tried));
        let Some((best, [bonus, ..])) = sure.max_by(|a, b| a.0.difference.value.total_cmp(&b.0.difference.value))
        else {
            return format!("None of these is sure to help {name}.");
        };
        let rival = |it: &Tried| it.change.key != best.change.key && it.together.high >= best.together.low;
        let hedge = if rows.iter().any(|(it, _)| rival(it)) { ", though not surely more than the next" } else { "" };
        let bonus = bonus.filter(|_| best.change.key != "bonus");
        let bonus = bonus.map_or(String::new(), |bonus| format!(", like a bonus of {bonus:+.1}"));
        let points = figure::points(best.difference);
        sentence(&format!("{name} gains most from {}{hedge}: {points} points{bonus}.", best.change.label))
    };
    let verdicts: Vec<String> = rows.chunk_by(|a, b| a.0.side == b.0.side).map(verdict).collect();
    let bonus = |bonus: f64| Cell::Figure(if bonus.abs() < 0.05 { "0".into() } else { format!("{bonus:+.1}") });
    let shown = rows.iter().map(|(tried, [found, ..])| (*tried, found.map_or(Cell::Empty, bonus)));
    section.text(verdicts.join(" ")).shown(trial::shown(outline, ["thing", "like a bonus of"], shown.collect()));
    section.chart(trial::chart(outline, words, &Vec::from_iter(rows.iter().map(|&(tried, _)| tried.clone()))));
}
