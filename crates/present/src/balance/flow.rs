//! How duels unfold: standings by who went on to win, comebacks and changes of lead. These need each duel whole.

use retort_engine::findings::{Axis, Chart, Plot, Point, Section, Series, Table, Unit, row};
use retort_engine::game::{Outcome, Outline};
use retort_engine::stats::{Estimate, Histogram, Z95, figure, wilson};
use retort_language::Result;
use retort_play::Matchup;
use retort_play::bench::Bench;

/// Deficits are counted in tenths of a side's start.
const TENTHS: usize = 10;
/// A winner who was so many tenths behind has come back.
const COMEBACK: usize = 3;
/// A chart leaves out a rate of fewer duels than this.
const FEW: u64 = 30;

pub(super) struct Flow {
    sides: Vec<[Group; 2]>,
    lead_changes: Histogram,
    lengths: Histogram,
}

/// The duels that one side did not win, or those that it won.
#[derive(Clone, Default)]
struct Group {
    duels: u64,
    /// By step, the sum of the changes in its standing, so that a duel that has ended keeps its last value.
    changes: Vec<i64>,
    /// By the furthest that it fell behind.
    behind: [u64; TENTHS + 1],
}

impl Group {
    fn merge(&mut self, other: &Self) {
        self.duels += other.duels;
        self.changes.resize(self.changes.len().max(other.changes.len()), 0);
        self.changes.iter_mut().zip(&other.changes).for_each(|(mine, theirs)| *mine += theirs);
        self.behind.iter_mut().zip(other.behind).for_each(|(mine, theirs)| *mine += theirs);
    }

    fn at_least_behind(&self, tenths: usize) -> u64 {
        self.behind[tenths..].iter().sum()
    }
}

impl Flow {
    fn none(sides: usize) -> Self {
        Self {
            sides: vec![Default::default(); sides],
            lead_changes: Histogram::default(),
            lengths: Histogram::default(),
        }
    }

    pub fn play(bench: &Bench, matchup: &Matchup) -> Result<Self> {
        let (driver, none) = (&bench.driver, || Self::none(matchup.outline().sides.len()));
        bench.plan(1);
        let parts = driver.in_blocks(0..bench.amount.most_needed(), none, |flow, duels| {
            matchup.game.trace(driver, duels, &mut |standings, outcome| flow.add(standings, outcome));
        });
        let mut flow = none();
        for part in parts {
            let theirs = part.sides.iter().flatten();
            flow.sides.iter_mut().flatten().zip(theirs).for_each(|(mine, theirs)| mine.merge(theirs));
            flow.lead_changes.merge(&part.lead_changes);
            flow.lengths.merge(&part.lengths);
        }
        driver.go_on().map(|()| flow)
    }

    /// `standings` are by step, then side. The lead goes by the share of its start that a side has left.
    fn add(&mut self, standings: &[i32], outcome: Outcome) {
        let sides = self.sides.len();
        let (steps, start) = (standings.len() / sides, |side: usize| i64::from(standings[side].max(1)));
        let left = |step: usize, side: usize| i64::from(standings[step * sides + side]);
        let lead = |step, one, other| left(step, one) * start(other) - left(step, other) * start(one);
        // What the last step leaves is the result, and no longer a lead.
        let playing = 0..steps - 1;
        for (side, groups) in self.sides.iter_mut().enumerate() {
            let group = &mut groups[usize::from(outcome.winner() == Some(side))];
            group.duels += 1;
            group.changes.resize(group.changes.len().max(steps), 0);
            for step in 0..steps {
                group.changes[step] += left(step, side) - step.checked_sub(1).map_or(0, |before| left(before, side));
            }
            let tenths = |step, other| TENTHS as i64 * lead(step, other, side) / (start(side) * start(other));
            let deficits = playing.clone().flat_map(|step| (0..sides).map(move |other| tenths(step, other)));
            group.behind[deficits.max().unwrap_or(0).clamp(0, TENTHS as i64) as usize] += 1;
        }
        let is_ahead = |step, side| (0..sides).all(|other| other == side || lead(step, side, other) > 0);
        let leaders = playing.filter_map(|step| (0..sides).find(|side| is_ahead(step, *side))).chain(outcome.winner());
        let (mut last, mut changes) = (None, 0);
        leaders.for_each(|leader| changes += i32::from(last.replace(leader).is_some_and(|last| last != leader)));
        self.lead_changes.add(changes, 1);
        self.lengths.add(steps as i32 - 1, 1);
    }

    pub fn curves(&self, outline: &Outline) -> Section {
        let Outline { contest, step, standing, .. } = outline;
        let (mut table, mut series) =
            (Table::named("curve_by_result", ["step", "side", "won", "duels", "mean"]), vec![]);
        let [charted, longest] = [99, 100].map(|percent| self.lengths.percentile(percent) as usize);
        for (colour, (side, groups)) in outline.sides.iter().zip(&self.sides).enumerate() {
            for (won, group) in groups.iter().enumerate().rev().filter(|(_, group)| group.duels > 0) {
                let (mut sum, mut points) = (0, Vec::new());
                for step in 0..=longest {
                    sum += group.changes.get(step).unwrap_or(&0);
                    let mean = sum as f64 / group.duels as f64;
                    table.push(row![step, &side.key, won, group.duels, mean]);
                    points.extend((step <= charted).then(|| Point { x: step as f64, y: Estimate::exact(mean) }));
                }
                let label = format!("{}, {}", side.name, ["not winning", "winning"][won]);
                series.push(Series { label, colour, points });
            }
        }
        let mut section = Section::new("");
        section.data(table).chart(Chart {
            name: "curve_by_result".into(),
            title: "The same, by who won".into(),
            caption: format!(
                "Each line is a side's mean {standing} in the {contest}s that it wins, or in the rest. The sooner its two \
                 lines part, the sooner the result is settled."
            ),
            plot: Plot::Lines {
                x: Axis::new(format!("{step}s played"), Unit::Whole),
                y: Axis::new(*standing, Unit::Number),
                series,
                level: None,
            },
        });
        section
    }

    /// It is empty for a lone side, which has nobody to lead.
    pub fn swings(&self, outline: &Outline) -> Section {
        let mut section = Section::new("");
        if self.sides.len() < 2 {
            return section;
        }
        let Outline { contest, standing, .. } = outline;
        let won = |tenths| self.sides.iter().map(|[_, won]| won.at_least_behind(tenths)).sum::<u64>();
        let (duels, changes) = (self.lead_changes.total(), &self.lead_changes);
        section.text(format!(
            "The lead, by the share of its starting {standing} that a side has left, changes {:.1} times on average.",
            changes.mean()
        ));
        if won(0) > 0 {
            let (share, behind) = (figure::percent_of(won(COMEBACK), won(0)), COMEBACK * 100 / TENTHS);
            section.text(format!("Of the winners, {share} came back from {behind}% or more behind."));
        }
        self.comebacks(&mut section, outline);
        let mut table = Table::named("lead_changes", ["changes", "count", "share"]);
        let share = |count: u64| count as f64 / duels as f64;
        changes.iter().for_each(|(changes, count)| table.push(row![changes, count, share(count)]));
        let points = changes.iter().map(|(x, count)| Point { x: x.into(), y: Estimate::exact(share(count)) }).collect();
        section.data(table).chart(Chart {
            name: "lead_changes".into(),
            title: "How often the lead changes".into(),
            caption: format!("Each column is the share of {contest}s in which it changed hands that many times."),
            plot: Plot::Columns {
                x: Axis::new("changes of lead", Unit::Whole),
                y: Axis::new(format!("share of {contest}s"), Unit::Share),
                series: vec![Series { label: format!("{contest}s"), colour: self.sides.len(), points }],
            },
        });
        section
    }

    fn comebacks(&self, section: &mut Section, outline: &Outline) {
        let mut table =
            Table::named("comebacks", ["side", "behind_by", "duels", "wins", "win_rate", "ci_low", "ci_high"]);
        let mut series = Vec::new();
        for (colour, (side, [lost, won])) in outline.sides.iter().zip(&self.sides).enumerate() {
            let mut points = Vec::new();
            for tenths in 0..TENTHS {
                let (x, wins) = (tenths as f64 / TENTHS as f64, won.at_least_behind(tenths));
                let duels = wins + lost.at_least_behind(tenths);
                let y = wilson(wins, duels, Z95);
                table.rows.extend((duels > 0).then(|| row![&side.key, x, duels, wins, y.value, y.low, y.high]));
                points.extend((duels >= FEW).then_some(Point { x, y }));
            }
            series.push(Series { label: side.name.clone(), colour, points });
        }
        section.data(table);
        if series.iter().any(|series| series.points.len() > 1 && series.points[0].y.value > 0.0) {
            section.chart(Chart {
                name: "comebacks".into(),
                title: "Coming back".into(),
                caption: "Each line is how often a side still wins, having been at least that far behind the leader. \
                          Bands are 95% intervals."
                    .into(),
                plot: Plot::Lines {
                    x: Axis::new(format!("behind by, in starting {}", outline.standing), Unit::Share),
                    y: Axis::new("still wins", Unit::Share),
                    series,
                    level: None,
                },
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hand_worked_duel_has_its_deficits_and_its_changes_of_lead() {
        let mut flow = Flow::none(2);
        // Of 10 and 20, the shares left are 100-100, 60-100, 60-50, 50-50, 20-50 and 20-0.
        flow.add(&[10, 20, 6, 20, 6, 10, 5, 10, 2, 10, 2, 0], Outcome::win(0));
        assert_eq!(Vec::from_iter(flow.lead_changes.iter()), [(3, 1)]);
        let (winner, loser) = (&flow.sides[0][1], &flow.sides[1][0]);
        assert_eq!((winner.behind[4], loser.behind[1]), (1, 1));
        assert_eq!(winner.changes, [10, -4, 0, -1, -3, 0]);
    }
}
