//! What each thing is worth to a side: in points of win rate, and as the bonus on checks that would do as much.

use super::trial::{self, Trial, Trials, Tried};
use retort_engine::findings::{Cell, Section, row};
use retort_engine::game::Outline;
use retort_engine::stats::{Estimate, figure};
use retort_language::Result;
use retort_play::bench::{Bench, each};
use retort_play::levers::{Change, Dial, Levers, setting, word};
use std::collections::BTreeMap;

/// The bonuses that are played, either way, for as long as some change is worth more.
const BONUSES: [i64; 8] = [1, 2, 3, 4, 6, 8, 12, 20];
pub const OPENING: &str = "opening";

pub struct Worth {
    pub trials: Trials,
    /// For each change tried, the bonus at its difference and at the ends of that one's interval, where there is one.
    bonuses: Vec<[Option<f64>; 3]>,
}

/// A side's win rate by its bonus, rising.
struct Curve {
    points: Vec<(f64, f64)>,
    duels: f64,
}

/// Everything that can be priced.
pub fn trials(outline: &Outline, levers: &Levers) -> Vec<Trial> {
    let of_sides = levers.sides.iter().enumerate().flat_map(|(side, own)| {
        let opening = levers.has_opener.then(|| opening(outline, side));
        own.prices.iter().cloned().chain(opening).chain(own.tiers.iter().cloned()).map(move |change| (side, change))
    });
    of_sides.collect()
}

/// A side opening, against the next side opening.
pub fn opening(outline: &Outline, side: usize) -> Change {
    let opens = |side: usize| vec![setting(&["opener"], word(&outline.sides[side % outline.sides.len()].key))];
    Change { from: opens(side + 1), ..Change::new(OPENING, "opening first", opens(side)) }
}

fn rates(tried: &Tried) -> [f64; 3] {
    let (base, Estimate { low, high, .. }) = (tried.paired.base(tried.side).value, tried.difference);
    [tried.paired.variant(tried.side).value, base + low, base + high]
}

impl Worth {
    pub fn play(bench: &Bench, outline: &Outline, levers: &Levers, trials: Vec<Trial>) -> Result<Self> {
        // The curves take about as much again.
        bench.plan(2 * trials.len());
        let trials = Trials::play(bench, outline, trials)?;
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        trials.tried.iter().for_each(|it| groups.entry((it.side, &it.change.from)).or_default().push(it));
        let curves = each(groups.into_iter().collect(), |(key, group)| {
            Ok((key, Curve::play(bench, &levers.sides[key.0].bonus, &group)?))
        })?;
        let curves = BTreeMap::from_iter(curves);
        let bonuses = |tried: &Tried| rates(tried).map(|rate| curves[&(tried.side, &tried.change.from)].bonus_at(rate));
        Ok(Self { bonuses: trials.tried.iter().map(bonuses).collect(), trials })
    }

    /// The resources, and then the tiers if there are any. `headings` are for these two.
    pub fn sections(&self, headings: [&str; 2], outline: &Outline, levers: &Levers, margin: f64) -> [Section; 2] {
        let is_tier = |tried: &Tried| levers.sides[tried.side].tiers.iter().any(|tier| tier.key == tried.change.key);
        let all = self.trials.tried.iter().zip(&self.bonuses);
        let (tiers, prices): (Vec<_>, Vec<_>) = all.partition(|(tried, _)| is_tier(tried));
        let [mut first, mut second] = headings.map(Section::new);
        let words = ["worth", "What each thing is worth", "Each bar is what one more of that thing gives its side."];
        describe(&mut first, outline, &prices, words);
        let caption = "Each bar is what a tier gives its side, against having none; then each of its two parts alone.";
        describe(&mut second, outline, &tiers, ["tiers", "What each tier is worth", caption]);
        let mut table = self.trials.table("worth", "thing", outline, margin);
        table.columns.extend(["bonus", "bonus_low", "bonus_high"].map(String::from));
        for (cells, [bonus, low, high]) in table.rows.iter_mut().zip(&self.bonuses) {
            cells.extend(row![*bonus, *low, *high]);
        }
        self.trials.note_left_out(first.data(table));
        [first, second]
    }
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
        format!(
            "{name} gains most from {}{hedge}: {} points{bonus}.",
            best.change.label,
            figure::points(best.difference)
        )
    };
    let verdicts: Vec<String> = rows.chunk_by(|a, b| a.0.side == b.0.side).map(verdict).collect();
    let bonus = |bonus: f64| Cell::Figure(format!("{:+.1}", (bonus * 10.0).round() / 10.0 + 0.0));
    let shown = rows.iter().map(|(tried, [found, ..])| (*tried, found.map_or(Cell::Empty, bonus)));
    section.text(verdicts.join(" ")).shown(trial::shown(outline, ["thing", "like a bonus of"], shown));
    section.chart(trial::chart(outline, words, rows.iter().map(|(tried, _)| *tried)));
}

impl Curve {
    /// Plays outwards from the group's base, until it has passed all of their rates.
    fn play(bench: &Bench, bonus: &Dial, group: &[&Tried]) -> Result<Self> {
        let Tried { side, change, paired, .. } = group[0];
        let base = paired.base(*side).value;
        let wanted = || group.iter().flat_map(|tried| rates(tried)).filter(|rate| 0.0 < *rate && *rate < 1.0);
        let arms = each(vec![-1, 1], |way: i64| {
            let (mut points, mut reached) = (Vec::new(), base);
            for steps in BONUSES.map(|steps| steps * way) {
                let is_short = wanted().any(|rate| (rate - reached) * way as f64 > 0.0);
                let settings = [change.from.clone(), vec![bonus.by(steps)]].concat();
                let Some(matchup) = is_short.then(|| bench.load(&settings).ok()).flatten() else { break };
                bench.plan(1);
                reached = bench.tally(&matchup)?.win_rate(*side).value;
                points.push((steps as f64, reached));
            }
            Ok(points)
        })?;
        let points = arms[0].iter().rev().chain([&(0.0, base)]).chain(&arms[1]).copied().collect();
        Ok(Self { points, duels: paired.duels() as f64 })
    }

    /// The bonus nearest 0 that gives this rate. Between two that were played, the log of the odds is taken as straight.
    fn bonus_at(&self, rate: f64) -> Option<f64> {
        let odds = |rate: f64| ((rate * self.duels + 0.5) / ((1.0 - rate) * self.duels + 0.5)).ln();
        let between = self.points.windows(2).filter(|pair| pair[0].1 < pair[1].1);
        let found = between.filter(|pair| (pair[0].1..=pair[1].1).contains(&rate)).map(|pair| {
            let along = (odds(rate) - odds(pair[0].1)) / (odds(pair[1].1) - odds(pair[0].1));
            pair[0].0 + along * (pair[1].0 - pair[0].0)
        });
        let nearest = found.min_by(|a, b| a.abs().total_cmp(&b.abs())).filter(|_| 0.0 < rate && rate < 1.0);
        nearest.map(|bonus| (bonus * 100.0).round() / 100.0)
    }
}
