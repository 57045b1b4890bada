//! The sides as their rule system would introduce them to a designer or a GM.

use retort_engine::stats::Tally;

#[derive(Clone, Default)]
pub struct Introduction {
    /// What holds for every side, such as the audience's biases.
    pub scene: String,
    /// One for each side, or none.
    pub sides: Vec<SideIntro>,
}

#[derive(Clone, Default)]
pub struct SideIntro {
    /// The numbers that the whole side shares: "Determination 9, 2 general edges".
    pub numbers: String,
    /// Each member's name and her own numbers. One who stands alone has no name here.
    pub members: Vec<(String, String)>,
    /// Each tactic's key, with the counters of its use.
    pub uses: Vec<(String, Vec<usize>)>,
    pub habits: Vec<Habit>,
}

/// How often a side takes one way out of a kind of decision, by the system's counters.
#[derive(Clone)]
pub struct Habit {
    /// What goes before and after the share: "concedes", and "of the exchanges put to it".
    pub words: [&'static str; 2],
    pub taken: Vec<usize>,
    pub not_taken: Vec<usize>,
}

fn counted(tally: &Tally, counters: &[usize]) -> u64 {
    counters.iter().map(|counter| tally.counter(*counter)).sum()
}

fn share(part: u64, whole: u64) -> Option<f64> {
    (whole > 0).then(|| part as f64 / whole as f64)
}

impl SideIntro {
    /// A tactic's share of the side's choices, if the system counts them.
    pub fn share_of_use(&self, tactic: &str, tally: &Tally) -> Option<f64> {
        let (_, own) = self.uses.iter().find(|(key, _)| key == tactic)?;
        share(counted(tally, own), self.uses.iter().map(|(_, counters)| counted(tally, counters)).sum())
    }
}

impl Habit {
    /// There is none if the decision never came up.
    pub fn share(&self, tally: &Tally) -> Option<f64> {
        let taken = counted(tally, &self.taken);
        share(taken, taken + counted(tally, &self.not_taken))
    }
}
