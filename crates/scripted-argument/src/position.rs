//! How an argument stands.

/// The bits of what maneuvers do to a side's next action.
pub(crate) const IMPEDED: u8 = 1;
pub(crate) const GAINED: u8 = 2;

#[derive(Clone, Copy, Default)]
pub(crate) struct Position {
    pub steps: i32,
    pub phase: Phase,
    /// The actions of this script that are still to come.
    pub to_come: i32,
    pub start: [i32; 2],
    pub disposition: [i32; 2],
    pub carry: [u8; 2],
    pub speakers: [usize; 2],
    pub plans: [Plan; 2],
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Phase {
    #[default]
    Opening,
    FirstScripts,
    SecondScripts,
    /// Mixes of whole scripts are drawn from.
    Draw,
    Reveal,
    Over,
}

/// What a side has bound itself to.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Plan {
    #[default]
    None,
    /// This case of its policy.
    Mix(u16),
    Expert,
    /// The actions that are still to come.
    Script(u16),
}

impl Plan {
    pub fn code(self) -> u64 {
        match self {
            Self::None => 0,
            Self::Expert => 1,
            Self::Mix(case) => 2 + 2 * u64::from(case),
            Self::Script(script) => 3 + 2 * u64::from(script),
        }
    }

    pub fn of_code(code: u64) -> Self {
        match code {
            0 => Self::None,
            1 => Self::Expert,
            _ if code.is_multiple_of(2) => Self::Mix((code / 2 - 1) as u16),
            _ => Self::Script((code / 2 - 1) as u16),
        }
    }
}

/// What a pair of actions does to each side.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Effect {
    /// To its disposition.
    pub change: [i32; 2],
    /// What maneuvers do to its next action.
    pub carry: [u8; 2],
}

impl Position {
    /// Goes through its numbers, and makes each what `visit` gives back for it.
    pub fn each_number(&mut self, mut visit: impl FnMut(i32) -> i32) {
        use Phase::{Draw, FirstScripts, Opening, Over, Reveal, SecondScripts};
        self.steps = visit(self.steps);
        self.phase = [Opening, FirstScripts, SecondScripts, Draw, Reveal, Over][visit(self.phase as i32) as usize];
        self.to_come = visit(self.to_come);
        for side in 0..2 {
            self.start[side] = visit(self.start[side]);
            self.disposition[side] = visit(self.disposition[side]);
            self.carry[side] = visit(self.carry[side].into()) as u8;
            self.speakers[side] = visit(self.speakers[side] as i32) as usize;
            self.plans[side] = Plan::of_code(visit(self.plans[side].code() as i32) as u64);
        }
    }
}
