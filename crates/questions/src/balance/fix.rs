//! Finding a change that clears a flag. Changes are screened cheaply, and then the match-up is judged again with the best, on fresh dice.

use super::baseline::{Baseline, Play, Purpose, Variant};
use super::even::Search;
use super::faults::{self, Fault, Kind};
use crate::expect::{self, Judgement};
use crate::trial::{Trial, Trials};
use retort_engine::stats::Estimate;
use retort_language::keys::Setting;
use retort_language::{Result, sort_by_key};
use retort_play::levers::Change;

/// A change that brings a fault down to this part of its threshold is preferred to a gentler one that barely clears it.
const WELL_CLEAR: f64 = 0.7;
/// A fault that is there already has become worse if it has grown by this part of its threshold.
const WORSE: f64 = 0.15;
/// So many promising changes are judged on fresh dice, for one flag.
const MOST_JUDGED: usize = 4;
const BONUS: &str = "bonus";
const TACTIC_BONUSES: [i64; 11] = [2, 3, 4, 6, 8, 9, 10, 12, 14, 16, 20];
const BONUSES: [i64; 11] = [2, 5, 10, 15, 20, 25, 30, 40, 60, 100, 300];

#[derive(Clone)]
pub struct Fix {
    pub steps: Vec<Step>,
    /// The flag's figure with the fix, on fresh dice.
    pub after: Fault,
    pub odds: Vec<Odds>,
    /// The lesser faults that it was seen to bring.
    pub brings: Vec<Fault>,
}

/// Each side's win rate under one play, without a fix and with it.
#[derive(Clone)]
pub struct Odds {
    pub play: Play,
    pub before: Vec<Estimate>,
    pub after: Vec<Estimate>,
}

/// A part of a fix: something to give a side, such as "+2 on checks"; or, with no side, something to do.
#[derive(Clone)]
pub struct Step {
    pub side: Option<usize>,
    pub change: Change,
}

type Steps = Vec<Step>;

#[derive(Clone, Copy, PartialEq)]
enum Adjust {
    Bonus,
    BonusForOnePlay,
    Standing,
}

/// Looks for fixes. `faults` are all that were measured of the match-up as it is, flagged or not.
pub(super) struct FixSearch<'a> {
    pub baseline: &'a Baseline,
    pub faults: &'a [Fault],
    pub denials: &'a Trials,
}

pub fn settings_of(steps: &[Step]) -> Vec<Setting> {
    steps.iter().flat_map(|step| step.change.to.iter().cloned()).collect()
}

fn is_own(flag: &Fault, (side, change): &Trial) -> bool {
    Some(*side) == flag.side && change.key == flag.subject
}

impl FixSearch<'_> {
    pub fn find(&self, flag: &Fault) -> Result<Option<Fix>> {
        match flag.kind {
            Kind::Lopsided => self.evened(flag, Play::Scenario),
            Kind::LopsidedSkilled => self.evened(flag, Play::Skilled),
            _ => self.first_that_holds(flag),
        }
    }

    /// Of the candidates that set the same keys, the last, which goes furthest.
    pub fn tried(&self, flag: &Fault) -> Result<Vec<Steps>> {
        let keys = |steps: &Steps| Vec::from_iter(settings_of(steps).into_iter().map(|setting| setting.path));
        let mut all = self.candidates(flag)?;
        all.retain(|steps| !steps.is_empty() && self.variant(steps).matchup().is_some());
        let is_last = |place: &usize| all[place + 1..].iter().all(|later| keys(later) != keys(&all[*place]));
        Ok((0..all.len()).filter(is_last).map(|place| all[place].clone()).collect())
    }

    fn variant(&self, steps: &[Step]) -> Variant<'_> {
        self.baseline.as_it_is().with(settings_of(steps)).to(Purpose::Screen)
    }

    fn sides(&self) -> std::ops::Range<usize> {
        0..self.baseline.levers.sides.len()
    }

    fn bonus(&self, side: usize, by: i64) -> Step {
        let levers = &self.baseline.levers;
        let label = if levers.bonus_is_dice { format!("{by:+}D on tests") } else { format!("{by:+} on checks") };
        Step { side: Some(side), change: Change::new(BONUS, label, [levers.sides[side].bonus.by(by)]) }
    }

    fn standing(&self, side: usize, by: i64) -> Step {
        let (own, standing) =
            (&self.baseline.levers.sides[side], self.baseline.outline.standing.trim_end_matches(" left"));
        let label = format!("{by:+} {standing}{}", if own.pools > 1 { " each" } else { "" });
        Step { side: Some(side), change: Change::new("", label, [own.standing.by(by)]) }
    }

    /// `steps`, and then the change in one of a side's numbers that makes the match most even.
    fn levelled(&self, steps: &[Step], side: usize, adjust: Adjust, play: Play) -> Result<Steps> {
        let own = &self.baseline.levers.sides[side];
        let lever = if adjust == Adjust::Standing { &own.standing } else { &own.bonus };
        let minds_others = adjust != Adjust::BonusForOnePlay;
        let by = Search { from: &self.variant(steps), side, lever, play, minds_others }.best()?;
        let step = if adjust == Adjust::Standing { self.standing(side, by) } else { self.bonus(side, by) };
        Ok(steps.iter().cloned().chain((by != 0).then_some(step)).collect())
    }

    /// Any one side's bonus, the flagged side's first; and then, where a point of that is too coarse, its standing too.
    fn evened(&self, flag: &Fault, play: Play) -> Result<Option<Fix>> {
        let mut sides = Vec::from_iter(self.sides());
        sort_by_key(&mut sides, |side| Some(*side) != flag.side);
        for (side, is_fine) in [false, true].into_iter().flat_map(|is_fine| sides.iter().map(move |it| (*it, is_fine)))
        {
            let mut steps = self.levelled(&[], side, Adjust::Bonus, play)?;
            if is_fine {
                steps = self.levelled(&steps, side, Adjust::Standing, play)?;
            }
            if !steps.is_empty()
                && self.size_in(flag, &self.variant(&steps))? < 1.0
                && let Some(fix) = self.judged(flag, steps)?
            {
                return Ok(Some(fix));
            }
        }
        Ok(None)
    }

    fn first_that_holds(&self, flag: &Fault) -> Result<Option<Fix>> {
        let (mut barely, mut judged) = (Vec::new(), 0);
        let mut judge = |steps: Steps| {
            judged += 1;
            let balanced = if judged > MOST_JUDGED { None } else { self.rebalanced(flag, steps)? };
            balanced.map_or(Ok(None), |steps| self.judged(flag, steps))
        };
        for steps in self.candidates(flag)? {
            let variant = self.variant(&steps);
            let size = variant.matchup().map_or(Ok(f64::INFINITY), |_| self.size_in(flag, &variant))?;
            if size > WELL_CLEAR {
                barely.extend((size < 1.0).then_some(steps));
            } else if let Some(fix) = judge(steps)? {
                return Ok(Some(fix));
            }
        }
        barely.into_iter().find_map(|steps| judge(steps).transpose()).transpose()
    }

    /// What might fix a flag, the gentlest first.
    fn candidates(&self, flag: &Fault) -> Result<Vec<Steps>> {
        let (levers, side) = (&self.baseline.levers, flag.side.unwrap_or(0));
        let other = |change: &Change| Step { side: None, change: change.clone() };
        let singly = |changes: &[Change]| Vec::from_iter(changes.iter().map(|change| vec![other(change)]));
        let tactic = |key: &str, by: i64| {
            let choice = levers.sides[side].tactics().find(|choice| choice.denial.key == key)?;
            let (label, settings) =
                (format!("{by:+} with {}", choice.denial.label), choice.strength.iter().map(|it| it.by(by)));
            Some(Step { side: Some(side), change: Change::new(key, label, settings) })
        };
        Ok(match flag.kind {
            Kind::Stall => {
                let mut all = singly(&levers.against_stalls);
                all.push(levers.against_stalls.iter().map(other).collect());
                all.extend(BONUSES.map(|by| self.sides().map(|side| self.bonus(side, by)).collect()));
                let bonuses = BONUSES.into_iter().flat_map(|by| [by, -by]);
                all.extend(bonuses.flat_map(|by| self.sides().map(move |side| vec![self.bonus(side, by)])));
                all
            }
            Kind::FirstMover => {
                // The longer it lasts, the less its first move matters. Past three times as long, it is another contest.
                let tally = self.baseline.as_it_is().tally(Play::Scenario)?;
                let start = |side| tally.curve(side).next().map_or(1, |start| start.mean() as i64);
                let longer = |side, times| self.standing(side, times * start(side) / levers.sides[side].pools);
                let longer = [1, 2].map(|times| self.sides().map(|side| longer(side, times)).collect());
                [singly(&levers.against_opening), longer.to_vec()].concat()
            }
            Kind::Silent | Kind::Sidelined => {
                let speaker = levers.sides[side].speakers.iter().find(|speaker| speaker.name == flag.subject);
                speaker.map_or(Vec::new(), |speaker| singly(&speaker.fixes))
            }
            Kind::Dominant => {
                let next = Vec::from_iter(faults::costliest(self.denials, side).into_iter().skip(1));
                let rivals = |by| next.iter().filter_map(|tried| tactic(&tried.change.key, by)).collect();
                let lower = TACTIC_BONUSES[..7].iter().map(|by| Vec::from_iter(tactic(&flag.subject, -by)));
                lower.chain([2, 4].map(rivals)).collect()
            }
            Kind::Dead => TACTIC_BONUSES.iter().map(|by| Vec::from_iter(tactic(&flag.subject, *by))).collect(),
            // The first two have a search of their own. The others are for the designer to know of, and to decide.
            Kind::Lopsided | Kind::LopsidedSkilled | Kind::Exploited | Kind::Ruling => Vec::new(),
        })
    }

    fn play(&self, flag: &Fault) -> Play {
        let is_of_skill = matches!(flag.kind, Kind::LopsidedSkilled | Kind::Dominant | Kind::Dead);
        self.baseline.skilled.filter(|_| is_of_skill).unwrap_or(Play::Scenario)
    }

    /// A flag's size in a variant, or that of whatever of its kind has taken its place, from as few duels as will do.
    fn size_in(&self, flag: &Fault, variant: &Variant) -> Result<f64> {
        let found = match flag.kind {
            Kind::FirstMover => Vec::from_iter(faults::first_mover(&variant.opening()?)),
            Kind::Dead if flag.share.is_some() => {
                // A player who has learnt only briefly does not find a tactic's few good uses.
                let tally = variant.to(Purpose::Measure).tally(self.play(flag))?;
                let share = self.baseline.share_of_use(flag.side.unwrap_or(0), &flag.subject, &tally);
                return Ok(faults::deadness(share.unwrap_or(0.0)));
            }
            Kind::Dominant | Kind::Dead => {
                let denials = variant.denials(|trial| is_own(flag, trial))?;
                let mut found = variant.faults_in_tactics(&denials)?;
                // Its rivals are not denied again yet: weakening it only makes them harder to lose.
                let bar = (-flag.found.value / flag.size).max(flag.threshold) / flag.threshold;
                found.iter_mut().filter(|it| it.kind == Kind::Dominant).for_each(|it| it.size /= bar);
                found
            }
            _ => variant.faults_in_run(self.play(flag))?,
        };
        let is_member = matches!(flag.kind, Kind::Silent | Kind::Sidelined);
        let alike =
            found.iter().filter(|it| it.kind == flag.kind && (!is_member || it.is_same(flag) || self.is_worse(it)));
        Ok(alike.map(|fault| fault.size).fold(0.0, f64::max))
    }

    fn is_worse(&self, after: &Fault) -> bool {
        let before = self.faults.iter().find(|before| before.is_same(after)).map_or(0.0, |before| before.size);
        after.size >= 1.0 && (before < 1.0 || after.size > before + WORSE)
    }

    /// A tactic that has been weakened until it is dead has not been fixed either.
    fn does_harm(&self, flag: &Fault, found: &[Fault]) -> bool {
        let is_killed = |it: &Fault| it.kind == Kind::Dead && (it.side, &it.subject) == (flag.side, &flag.subject);
        found.iter().any(|it| (it.kind <= flag.kind || is_killed(it)) && self.is_worse(it))
    }

    /// With a bonus that makes up for it, if a change makes the match lopsided. There is none if it then does harm or no good.
    fn rebalanced(&self, flag: &Fault, steps: Steps) -> Result<Option<Steps>> {
        let mut balanced = steps.clone();
        let has_bonus = steps.iter().any(|step| step.change.key == BONUS);
        for (play, adjust) in self.baseline.plays().filter(|_| !has_bonus).zip([Adjust::BonusForOnePlay, Adjust::Bonus])
        {
            let faults = self.variant(&balanced).faults_in_run(play)?;
            let is_lopsided = |fault: &&Fault| fault.kind.finding() == Kind::Lopsided;
            if let Some(imbalance) = faults.iter().filter(is_lopsided).find(|imbalance| self.is_worse(imbalance)) {
                let side = flag.side.filter(|_| self.sides().len() == 2).or(imbalance.side).unwrap_or(0);
                balanced = self.levelled(&steps, side, adjust, play)?;
            }
            if self.does_harm(flag, &self.variant(&balanced).faults_in_run(play)?) {
                return Ok(None);
            }
        }
        // What opening is worth turns on how even the match is.
        let still_clears = flag.kind != Kind::FirstMover || self.size_in(flag, &self.variant(&balanced))? < 1.0;
        Ok(still_clears.then_some(balanced))
    }

    /// Without the settings that change no count at all.
    fn pruned(&self, mut steps: Steps, play: Play) -> Result<Steps> {
        for step in 0..steps.len() {
            for setting in (0..steps[step].change.to.len()).rev() {
                let mut fewer = steps.clone();
                fewer[step].change.to.remove(setting);
                let [all, less] = [&steps, &fewer].map(|steps| self.variant(steps));
                if less.matchup().is_some() && all.tally(play)? == less.tally(play)? {
                    steps = fewer;
                }
            }
        }
        steps.retain(|step| !step.change.to.is_empty());
        Ok(steps)
    }

    /// The fix, if on fresh dice it clears the flag and makes nothing as bad or worse.
    fn judged(&self, flag: &Fault, steps: Steps) -> Result<Option<Fix>> {
        let steps = self.pruned(steps, self.play(flag))?;
        let (before, after) = (self.baseline.as_it_is(), self.variant(&steps).to(Purpose::Confirm));
        let Some(matchup) = after.matchup().filter(|_| !steps.is_empty()) else { return Ok(None) };
        let [was, is] =
            [&before, &after].map(|it| it.tally(Play::Scenario).map(|tally| expect::judge(&matchup, &tally)));
        let is_broken = |judgement| judgement == Judgement::NotMet;
        if was?.iter().zip(is?).any(|(was, is)| is_broken(is.judgement) && !is_broken(was.judgement)) {
            return Ok(None);
        }
        let (mut found, mut odds) = (Vec::new(), Vec::new());
        for play in self.baseline.plays() {
            found.extend(after.faults_in_run(play)?);
            if play == Play::Scenario && flag.kind >= Kind::FirstMover {
                let purpose = if flag.kind == Kind::FirstMover { Purpose::Confirm } else { Purpose::Screen };
                found.extend(faults::first_mover(&after.to(purpose).opening()?));
            }
            let is_there = |it: &Fault| it.is_same(flag) && it.size >= 1.0;
            if self.does_harm(flag, &found) || found.iter().any(is_there) {
                return Ok(None);
            }
            let rates =
                |it: &Variant| it.tally(play).map(|tally| self.sides().map(|side| tally.win_rate(side)).collect());
            odds.push(Odds { play, before: rates(&before)?, after: rates(&after)? });
        }
        if flag.kind >= Kind::Dominant {
            let is_own = |trial: &Trial| is_own(flag, trial);
            let denials = match flag.kind {
                Kind::Dead => after.denials(is_own)?,
                _ => after.suspect_denials(|trial, _| is_own(trial))?,
            };
            found.extend(after.faults_in_tactics(&denials)?);
        }
        let is_lopsided = flag.kind.finding() == Kind::Lopsided;
        let own = found.iter().find(|it| it.is_same(flag) || (is_lopsided && it.kind == flag.kind));
        let Some(own) = own.filter(|own| own.size < 1.0 && !self.does_harm(flag, &found)) else { return Ok(None) };
        let brings = found.iter().filter(|it| it.is_sure && self.is_worse(it)).cloned().collect();
        Ok(Some(Fix { steps, after: own.clone(), odds, brings }))
    }
}
