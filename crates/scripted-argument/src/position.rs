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

impl Position {
    pub fn pack(&self, numbers: &mut impl FnMut(i32)) {
        [self.steps, self.phase as i32, self.to_come].into_iter().for_each(&mut *numbers);
        for side in 0..2 {
            let plan = self.plans[side].code() as i32;
            let Self { start, disposition, carry, speakers, .. } = self;
            [start[side], disposition[side], carry[side].into(), speakers[side] as i32, plan]
                .into_iter()
                .for_each(&mut *numbers);
        }
    }

    pub fn unpack(&mut self, numbers: &mut impl FnMut() -> i32) {
        use Phase::{Draw, FirstScripts, Opening, Over, Reveal, SecondScripts};
        self.steps = numbers();
        self.phase = [Opening, FirstScripts, SecondScripts, Draw, Reveal, Over][numbers() as usize];
        self.to_come = numbers();
        for side in 0..2 {
            (self.start[side], self.disposition[side]) = (numbers(), numbers());
            (self.carry[side], self.speakers[side]) = (numbers() as u8, numbers() as usize);
            self.plans[side] = Plan::of_code(numbers() as u64);
        }
    }
}
