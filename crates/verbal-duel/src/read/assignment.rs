//! Ways to put a sheet's skills on tactics, and a rule of thumb for choosing one.

use super::{Assignment, ByTactic, NONE, Sheet, Tactics};

/// A tactic that is this far behind her best counts for next to nothing.
const REACH: i64 = 20;

impl Sheet {
    /// Every skill with every tactic that it may go to.
    fn pairings(&self) -> impl Iterator<Item = (usize, usize)> {
        self.skills.iter().enumerate().flat_map(|(skill, it)| it.tactics.iter().map(move |tactic| (skill, *tactic)))
    }

    /// Every assignment, unless there are more than `most`.
    pub fn all_assignments(&self, most: usize) -> Option<Vec<Assignment>> {
        let mut all = vec![Assignment::default()];
        for (skill, tactic) in self.pairings() {
            let open = all.iter().filter(|it| it[tactic].is_none() && !it.contains(&Some(skill)));
            let more: Vec<Assignment> = open.map(|it| moved(it, skill, tactic)).collect();
            all.extend(more);
            if all.len() > most {
                return None;
            }
        }
        Some(all)
    }

    /// Those one change away: a skill is dropped, or it moves, and then a spare skill may fill a gap that it leaves.
    pub fn neighbours(&self, from: &Assignment) -> Vec<Assignment> {
        let mut near = Vec::new();
        for (skill, tactic) in self.pairings() {
            let mut next = moved(from, skill, tactic);
            if next == *from {
                next[tactic] = None;
                near.push(next);
                continue;
            }
            near.push(next);
            let follows = |&(other, gap): &(usize, usize)| {
                let is_touched = from[tactic] == Some(other) || from[gap] == Some(skill);
                is_touched && next[gap].is_none() && !next.contains(&Some(other))
            };
            near.extend(self.pairings().filter(follows).map(|(other, gap)| moved(&next, other, gap)));
        }
        near
    }

    /// The bonus and edges that an assignment gives each tactic. Two that give the same play the same.
    pub fn numbers(&self, assignment: &Assignment) -> ByTactic<Option<(i32, i32)>> {
        std::array::from_fn(|tactic| {
            let skill = &self.skills[assignment[tactic]?];
            Some((skill.bonus + self.tactic_bonuses[tactic], skill.edges))
        })
    }

    /// Makes her strongest tactics as strong as they can be before this audience, and then has as many as it can.
    pub fn by_rule_of_thumb(&self, tactics: &Tactics) -> Assignment {
        // A tactic's strength is summed over all that it can face. Where it may not be used, it counts as 10 worse.
        let faced = tactics.all().len() as i64 + 1;
        let modifiers: ByTactic<i64> = std::array::from_fn(|used| {
            let clashes = tactics.all().chain([NONE]).map(|standing| tactics.clashes[standing][used]);
            clashes.map(|clash| i64::from(clash.modifier - if clash.is_legal { 0 } else { 10 })).sum()
        });
        let strength = |skill: usize, tactic: usize| {
            faced * i64::from(self.skills[skill].bonus + self.tactic_bonuses[tactic]) + modifiers[tactic]
        };
        let floor = self.pairings().map(|(skill, tactic)| strength(skill, tactic)).max().unwrap_or(0) - faced * REACH;
        let worth = |assignment: &Assignment| -> (i64, i32) {
            let held = || tactics.all().filter_map(|tactic| Some((assignment[tactic]?, tactic)));
            let weights = held().map(|(skill, tactic)| (strength(skill, tactic) - floor).max(1).pow(4));
            (weights.sum(), held().map(|(skill, _)| self.skills[skill].edges).sum())
        };
        let better = |from: &Assignment| {
            self.neighbours(from).into_iter().rev().max_by_key(worth).filter(|next| worth(next) > worth(from))
        };
        std::iter::successors(Some(Assignment::default()), better).last().unwrap_or_default()
    }
}

/// With this skill on this tactic, and no other.
fn moved(from: &Assignment, skill: usize, tactic: usize) -> Assignment {
    let mut next = from.map(|held| held.filter(|held| *held != skill));
    next[tactic] = Some(skill);
    next
}
