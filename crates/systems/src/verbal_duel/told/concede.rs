//! The concede-or-raise chart, and a short script fitted to it.

use crate::verbal_duel::read::tactics::NONE;
use crate::verbal_duel::rules::duel::Duel;
use crate::verbal_duel::rules::exchange::Move;
use crate::verbal_duel::rules::position::{Now, Phase, Position, Standing};
use retort_engine::findings::{Axis, Cell, Chart, HeatCell, Plot, Section, Table, Unit, row};
use retort_language::Result;
use retort_play::{Draft, Guide, Judge};
use std::ops::RangeInclusive;

/// The chart's rows stop at this ante, or before one that would be the end of her, where there is no choice.
const ANTES: i32 = 5;
/// Its columns: the roll that her best check needs. 21 is out of reach.
const NEEDED: RangeInclusive<i32> = 2..=21;
const SHOWN: [i32; 7] = [3, 6, 9, 12, 15, 18, 21];
/// A script is drafted for each of these: the highest chance, in faces of the die, below which it may concede.
const CAUTIONS: [i32; 3] = [20, 10, 5];

/// One cell of the chart.
struct Dilemma {
    at: Position,
    needed: i32,
    /// Every legal move, with her score after it.
    moves: Vec<(Move, f64)>,
}

impl Dilemma {
    fn score(&self, chosen: Move) -> f64 {
        self.moves.iter().find(|(legal, _)| *legal == chosen).map_or(0.0, |(_, score)| *score)
    }

    fn best_raise(&self) -> (Move, f64) {
        let raises = self.moves.iter().copied().filter(|(chosen, _)| *chosen != Move::Concede);
        raises.reduce(|best, other| if other.1 > best.1 { other } else { best }).unwrap_or((Move::Concede, 0.0))
    }

    /// How much better it is to raise than to concede.
    fn lead(&self) -> f64 {
        self.best_raise().1 - self.score(Move::Concede)
    }

    fn choice(&self) -> &'static str {
        if self.lead() >= 0.0 { "raise" } else { "concede" }
    }
}

/// A script's numbers. Chances are in faces of the die.
#[derive(Clone)]
struct Script {
    /// Each tactic that she can boost, from what ante, and from what chance. A chance of 21 is never.
    boosts: Vec<(usize, i32, i32)>,
    /// She concedes below these chances at an ante of 1 or less, of 2, and of more.
    concedes: [i32; 3],
}

impl Duel {
    pub(crate) fn concede_guide(&self, judge: &Judge<Self>) -> Result<Option<Guide>> {
        let side = judge.side();
        let start = self.sides[side].start;
        let mut levels = vec![start, (2 * start + 2) / 3, (start + 2) / 3];
        levels.dedup();
        let cells = levels.iter().flat_map(|left| (1..=ANTES).map(move |ante| (*left, ante)));
        let cells = cells.flat_map(|(left, ante)| NEEDED.map(move |needed| (left, ante, needed)));
        let (positions, needs): (Vec<_>, Vec<_>) =
            cells.filter_map(|(left, ante, needed)| Some((self.dilemma(side, left, ante, needed)?, needed))).unzip();
        if positions.is_empty() || !self.sides[side].may_concede {
            return Ok(None);
        }
        let judged = judge.weigh(&positions)?;
        let cells = positions.into_iter().zip(needs).zip(judged.moves);
        let cells: Vec<Dilemma> = cells.map(|((at, needed), moves)| Dilemma { at, needed, moves }).collect();
        let mut drafts = Vec::from(CAUTIONS.map(|caution| self.draft(&self.fit_script(side, &cells, caution), &cells)));
        drafts.dedup();
        Ok(Some(Guide { section: self.concede_section(side, &cells, judged.is_exact), drafts }))
    }

    fn draft(&self, script: &Script, cells: &[Dilemma]) -> Draft {
        let agreeing = cells.iter().filter(|cell| (self.follow(script, cell) == Move::Concede) == (cell.lead() < 0.0));
        let reroll =
            vec!["reroll if failed and chance >= 25%".into(), "reroll if failed and fatal and chance > 0%".into()];
        Draft {
            lists: vec![("respond", self.lines_of(script)), ("reroll", reroll)],
            fit: format!(
                "The script below makes the same choice in {} of the {} cells.",
                agreeing.count(),
                cells.len()
            ),
        }
    }

    /// She faces the next side's strongest tactic, with all sides as far from their start in determination as she is.
    fn dilemma(&self, side: usize, left: i32, ante: i32, needed: i32) -> Option<Position> {
        let (mut at, rival) = (self.start.clone(), (side + 1) % self.sides.len());
        for (state, start) in at.sides.iter_mut().zip(self.sides.iter().map(|side| i64::from(side.start))) {
            state.determination = (start * i64::from(left) / i64::from(self.sides[side].start)).max(1) as i32;
        }
        (at.now.speaker, at.now.listener) = (rival, side);
        let theirs = self.best_check(&at)?;
        let (is_opening, ante_on_win) =
            (ante == self.rules.opening_ante.0, self.tactics.clashes[NONE][theirs.tactic].ante_on_win);
        let standing = Standing { member: theirs.member, tactic: theirs.tactic, is_opening, ante_on_win };
        at.now = Now { phase: Phase::Respond, speaker: side, listener: rival, ante, standing, ..Now::default() };
        at.now.dc = needed - self.needed(&at.now, self.best_check(&at)?.total);
        (self.concede_cost(&at.now) < left || ante == 1).then_some(at)
    }

    fn concede_section(&self, side: usize, cells: &[Dilemma], is_exact: bool) -> Section {
        let (name, first) = (self.name(side), &cells[0].at.now);
        let mut section = Section::new(format!("Concede or raise: {name}"));
        section.text(format!(
            "{name} faces {}'s {}, with starting edges and no penalties. By the roll that the best check needs, each \
             cell says what to do, and how many points of win rate the other choice costs. {}",
            self.name(first.listener),
            self.tactics.spoken(first.standing.tactic),
            if is_exact {
                "They are exact."
            } else {
                "The duel is too large to solve, so they are the expert's estimates."
            }
        ));
        let columns = ["side", "determination", "ante", "needed", "choice", "cost", "concede", "raise", "best_raise"];
        let mut data = Table::named(&format!("concede_{}", side + 1), columns);
        let column = |needed: i32| if needed > 20 { "over 20".into() } else { needed.to_string() };
        let mut shown = Table::new(
            ["left".into(), "ante".into()].into_iter().chain(SHOWN.map(|it| format!("needs {}", column(it)))),
        );
        let (mut labels, mut heat) = (Vec::new(), Vec::new());
        for row in cells.chunks(NEEDED.count()) {
            let (left, ante) = (row[0].at.sides[side].determination, row[0].at.now.ante);
            for cell in row {
                let ((raise, score), key) = (cell.best_raise(), &self.outline.sides[side].key);
                let scores =
                    row![cell.lead().abs(), cell.score(Move::Concede), score, self.move_in_words(&cell.at, raise)];
                data.push([row![key, left, ante, cell.needed, cell.choice()], scores].concat());
            }
            let cost = |cell: &Dilemma, decimals| format!("{:.decimals$}", cell.lead().abs() * 100.0);
            let told = row.iter().filter(|cell| SHOWN.contains(&cell.needed));
            let told = told.map(|cell| {
                Cell::Figure(format!("{} {}", cell.choice(), cost(cell, usize::from(cell.lead().abs() < 0.0095))))
            });
            shown.push(row![left, ante].into_iter().chain(told).collect());
            labels.push(format!("{left} left, ante {ante}"));
            let letter = |cell: &Dilemma| if cell.lead() >= 0.0 { 'R' } else { 'C' };
            let shade = |cell: &Dilemma| {
                Some(HeatCell { value: cell.lead(), text: format!("{}{}", letter(cell), cost(cell, 0)) })
            };
            heat.push(row.iter().map(shade).collect());
        }
        section.shown(shown).data(data).chart(Chart {
            name: format!("concede_{}", side + 1),
            title: format!("Should {name} concede or raise?"),
            caption: "R is raise and C is concede; the number is the points of win rate that the other choice costs."
                .into(),
            plot: Plot::Heat {
                x: Axis::of_names("The roll that the best check needs", NEEDED.map(|it| it.to_string()).collect()),
                y: Axis::of_names("Determination left, and the ante before raising", labels),
                scale: Axis::new("What raising gains over conceding, in points", Unit::Points),
                middle: 0.0,
                cells: heat,
            },
        });
        section
    }

    /// The move that a script takes in a cell.
    fn follow(&self, script: &Script, cell: &Dilemma) -> Move {
        let (at, now) = (&cell.at, &cell.at.now);
        let boost = script.boosts.iter().find_map(|&(tactic, ante, chance)| {
            let check = self.check_with(at, tactic, true)?;
            (now.ante >= ante && (21 - self.needed(now, check.total)).clamp(0, 20) >= chance).then_some(check)
        });
        let is_fatal = self.concede_cost(now) >= at.sides[now.speaker].determination;
        let concedes = !is_fatal && 21 - cell.needed < script.concedes[now.ante.clamp(1, 3) as usize - 1];
        boost.or(self.best_check(at).filter(|_| !concedes)).map_or(Move::Concede, Move::from)
    }

    /// Sets one line at a time to the numbers that score most over the chart, in which low antes count for more.
    fn fit_script(&self, side: usize, cells: &[Dilemma], caution: i32) -> Script {
        let mut boostable: Vec<usize> =
            self.sides[side].tactics.iter().copied().filter(|tactic| self.can_boost(side, *tactic)).collect();
        boostable.sort_by_key(|tactic| self.tactics.rules[*tactic].boost.is_some_and(|boost| !boost.wins_at_once));
        let mut best = Script { boosts: boostable.iter().map(|tactic| (*tactic, 1, 21)).collect(), concedes: [5; 3] };
        let total = |script: &Script| -> f64 {
            cells.iter().map(|cell| cell.score(self.follow(script, cell)) / f64::from(cell.at.now.ante)).sum()
        };
        let mut most = total(&best);
        let lines = 3 + boostable.len();
        for line in (0..lines).cycle().take(3 * lines) {
            for (ante, chance) in (1..=ANTES).flat_map(|ante| (0..=21).map(move |chance| (ante, chance))) {
                let mut trial = best.clone();
                match line.checked_sub(3) {
                    Some(boost) => trial.boosts[boost] = (boostable[boost], ante, chance),
                    None if ante == 1 => trial.concedes[line] = chance.min(caution),
                    None => break,
                }
                let its = total(&trial);
                if its > most + 1e-6 {
                    (best, most) = (trial, its);
                }
            }
        }
        best
    }

    fn lines_of(&self, script: &Script) -> Vec<String> {
        let boosts = script.boosts.iter().filter(|(.., chance)| *chance <= 20).map(|(tactic, ante, chance)| {
            let from = if *ante > 1 { format!("ante >= {ante} and ") } else { String::new() };
            format!("raise {} boosted if {from}chance >= {}%", self.tactics.names[*tactic], chance * 5)
        });
        let concedes = ["<= 1", "== 2", ">= 3"].into_iter().zip(script.concedes).filter(|(_, chance)| *chance > 0);
        let concedes = concedes
            .map(|(antes, chance)| format!("concede if ante {antes} and chance < {}% and not fatal", chance * 5));
        boosts.chain(concedes).chain(["raise best".into()]).collect()
    }
}
