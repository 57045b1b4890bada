//! The names that conditions may use, the events that triggers wait for, and which names go with which.

use retort_house::{Reach, Word, words};
use retort_language::script::{Kind, facts};

/// `chance_with_edges` is held out of this many, which is exact up to four rolls of a d20.
pub(crate) const CERTAIN: i32 = 16_000_000;

facts! {
    Exchange = "exchange": Kind::Number,
    MyDetermination = "my.determination": Kind::Number,
    MyStart = "my.start": Kind::Number,
    MyEdges = "my.edges": Kind::Number,
    MyBonus = "my.bonus": Kind::Number,
    TheirDetermination = "their.determination": Kind::Number,
    TheirStart = "their.start": Kind::Number,
    TheirEdges = "their.edges": Kind::Number,
    TheirBonus = "their.bonus": Kind::Number,
    Ante = "ante": Kind::Number,
    Dc = "dc": Kind::Number,
    ConcedeCost = "concede_cost": Kind::Number,
    Fatal = "fatal": Kind::Flag,
    Against = "against": Kind::Word,
    Opening = "opening": Kind::Flag,
    Tactic = "tactic": Kind::Word,
    Boosted = "boosted": Kind::Flag,
    Chance = "chance": Kind::Chance { per: 20 },
    ChanceWithEdges = "chance_with_edges": Kind::Chance { per: CERTAIN as i64 },
    FailCost = "fail_cost": Kind::Number,
    UsableEdges = "usable_edges": Kind::Number,
    Roll = "roll": Kind::Number,
    Failed = "failed": Kind::Flag,
    Bonus = "bonus": Kind::Number,
    Conceded = "conceded": Kind::Flag,
}

words! {
    enum Event: "event" {
        /// She has chosen her check, and is about to roll it.
        Check = "check",
        /// Her dice have fallen, and she has yet to think of an edge.
        Roll = "roll",
        /// Her opening check stands.
        Open = "open",
        /// Her raise has countered, and has not won at once.
        Counter = "counter",
        /// Her raise has failed, and the ante is yet to be paid.
        Fail = "fail",
        /// She concedes, and the ante is yet to be paid.
        Concede = "concede",
        /// The exchange is paid for, and nobody is out yet.
        Win = "win",
        Lose = "lose",
    }
}

impl Fact {
    pub const fn bit(self) -> u64 {
        1 << self as usize
    }
}

impl Event {
    pub fn ends_exchange(self) -> bool {
        matches!(self, Self::Win | Self::Lose)
    }
}

impl retort_house::Event for Event {
    const ROLL: usize = Fact::Roll as usize;
    const ON_ROLL: Self = Self::Roll;
    const WITH_DICE: &[Self] = &[Self::Check, Self::Roll];
    const WINNING: &[Self] = &[Self::Open, Self::Counter];

    fn reach(fact: usize) -> Reach<Self> {
        use Event::{Check, Concede, Counter, Fail, Lose, Open, Roll, Win};
        const UNPAID: &[Event] = &[Check, Roll, Open, Counter, Fail, Concede];
        let (read_on, changed_on): (&[Self], &[Self]) = match Fact::ALL[fact] {
            Fact::Exchange | Fact::MyStart | Fact::TheirStart | Fact::Opening => (Self::ALL, &[]),
            Fact::MyDetermination | Fact::MyEdges | Fact::MyBonus => (Self::ALL, Self::ALL),
            Fact::TheirDetermination | Fact::TheirEdges | Fact::TheirBonus => (Self::ALL, Self::ALL),
            Fact::Ante => (Self::ALL, UNPAID),
            Fact::Dc => (UNPAID, &[Open, Counter]),
            Fact::Against => (&[Check, Roll, Counter, Fail, Concede, Lose], &[]),
            Fact::Tactic => (&[Check, Roll, Open, Counter, Fail, Win], &[]),
            Fact::Boosted => (&[Check, Roll, Open, Counter, Fail], &[]),
            Fact::ConcedeCost | Fact::Fatal | Fact::FailCost => (&[], &[]),
            Fact::Chance | Fact::ChanceWithEdges | Fact::UsableEdges => (&[], &[]),
            Fact::Roll => (&[Roll, Open, Counter, Fail], &[Roll]),
            Fact::Failed => (&[Roll], &[]),
            Fact::Bonus => (&[Check], &[Check]),
            Fact::Conceded => (&[Win, Lose], &[]),
        };
        Reach { read_on, changed_on }
    }
}
