//! Policies against each other, from both seats.

mod field;
mod matrix;

pub use field::{Entrant, FamilyEntry, Field, Misfit};

use crate::cells::Summary;
use crate::trial::Trials;
use matrix::Matrix;
use retort_engine::game::Outline;
use retort_engine::stats::{Estimate, Verdict, Z95, z_for_all};
use retort_language::{Result, sort_by};
use retort_play::experiment::{Base, Experiment, each};
use retort_play::levers::Change;

pub struct Tournament {
    pub field: Field,
    pub margin: f64,
    pub format: Format,
}

pub enum Format {
    /// There are no two policies to set against each other.
    Unplayed,
    /// With one side or many there is no matrix, so each policy is tried in each seat while the others keep theirs.
    SeatBySeat(Trials),
    AllPlayAll(League),
}

/// Policies are places in the field.
pub struct League {
    /// The best first.
    pub ranking: Vec<Placed>,
    /// By policy, then its rival. No policy meets itself.
    pub meetings: Vec<Vec<Option<Meeting>>>,
    /// Rings in which each surely beats the next.
    pub cycles: Vec<Vec<usize>>,
    /// The most that any policy may score against the equilibrium.
    pub most_against_mix: f64,
}

pub struct Placed {
    pub policy: usize,
    pub rank: usize,
    /// Its mean score against the others.
    pub score: Estimate,
    pub dominator: Option<usize>,
    /// Its share of the equilibrium.
    pub share: f64,
}

#[derive(Clone)]
pub struct Meeting {
    /// Over both seats, with its own 95% interval; and with one that holds together with all the others.
    pub score: Estimate,
    pub together: Estimate,
    pub verdict: Verdict,
    /// The run in which it has the first seat.
    pub first: Summary,
}

impl Tournament {
    pub fn play(experiment: &Experiment, outline: &Outline, field: Field, margin: f64) -> Result<Self> {
        let entrants = &field.entrants;
        let seated =
            |side| entrants.iter().map(move |it| (side, Change::new(&it.name, &it.name, it.seated(outline, side))));
        let format = match outline.sides.len() {
            _ if entrants.len() < 2 => Format::Unplayed,
            2 => Format::AllPlayAll(League::play(experiment, outline, entrants, margin)?),
            sides => Format::SeatBySeat(Trials::play(experiment, (0..sides).flat_map(seated).collect())?),
        };
        Ok(Self { field, margin, format })
    }
}

/// The meeting as each of the two saw it. `z` is for the intervals that hold together.
fn meet(experiment: &Experiment, outline: &Outline, both: [&Entrant; 2], z: f64, margin: f64) -> Result<[Meeting; 2]> {
    experiment.driver.go_on()?;
    let load =
        |first: usize| experiment.load(&[both[first].seated(outline, 0), both[1 - first].seated(outline, 1)].concat());
    let pair = experiment.pair(&Base::once(load(1)?), &load(0)?)?;
    let meeting = |[score, together]: [Estimate; 2], tally| {
        let lead = Estimate { value: together.value - 0.5, low: together.low - 0.5, high: together.high - 0.5 };
        Meeting { score, together, verdict: Verdict::of(lead, margin), first: Summary::of(outline, tally) }
    };
    let own = [Z95, z].map(|z| pair.paired.score_from_both_seats(z));
    let theirs =
        own.map(|Estimate { value, low, high }| Estimate { value: 1.0 - value, low: 1.0 - high, high: 1.0 - low });
    Ok([meeting(own, &pair.variant.tally), meeting(theirs, &pair.base.tally)])
}

impl League {
    fn play(experiment: &Experiment, outline: &Outline, entrants: &[Entrant], margin: f64) -> Result<Self> {
        let size = entrants.len();
        let pairs: Vec<_> = (0..size).flat_map(|one| (one + 1..size).map(move |other| (one, other))).collect();
        let z = z_for_all(pairs.len());
        experiment.plan(pairs.len());
        let played = each(pairs.clone(), |(one, other)| {
            meet(experiment, outline, [&entrants[one], &entrants[other]], z, margin)
        })?;
        let mut meetings = vec![vec![None; size]; size];
        for ((one, other), both) in pairs.into_iter().zip(played) {
            [meetings[one][other], meetings[other][one]] = both.map(Some);
        }
        let together = |meeting: &Option<Meeting>| meeting.as_ref().map_or(Estimate::exact(0.5), |it| it.together);
        let matrix = Matrix(meetings.iter().map(|row| row.iter().map(together).collect()).collect());
        let mix = matrix.equilibrium();
        let placed = |policy: usize| {
            let (rank, score, dominator) = (matrix.rank(policy), matrix.mean(policy), matrix.dominator(policy, margin));
            Placed { policy, rank, score, dominator, share: mix[policy] }
        };
        let mut ranking: Vec<Placed> = (0..size).map(placed).collect();
        sort_by(&mut ranking, |a, b| b.score.value.total_cmp(&a.score.value));
        let most_against_mix = (0..size).map(|policy| matrix.against(policy, &mix).high).fold(0.5, f64::max);
        Ok(Self { ranking, meetings, cycles: matrix.cycles(), most_against_mix })
    }

    /// Whether every meeting was dead even, or surely within the margin of it.
    pub fn makes_no_difference(&self) -> bool {
        self.meetings.iter().flatten().flatten().all(|it| it.verdict == Verdict::Equal || it.score.value == 0.5)
    }
}
