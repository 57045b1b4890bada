//! A check that a member is making.

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Deed {
    #[default]
    Attack,
    Feint,
    Defend,
    /// A power. As a check, it is a power's own roll.
    Use,
    Fame,
    Import,
    Utility,
    /// Spends nothing on the roll just made; on her turn, does nothing because she cannot attack.
    Pass,
}

impl Deed {
    pub const ALL: [Self; 8] =
        [Self::Attack, Self::Feint, Self::Defend, Self::Use, Self::Fame, Self::Import, Self::Utility, Self::Pass];
    /// What may be spent on a check that has missed.
    pub const SECOND_CHANCES: [Self; 3] = [Self::Import, Self::Fame, Self::Utility];

    /// Whether it is one of the three actions that anyone has.
    #[inline(always)]
    pub fn is_basic(self) -> bool {
        matches!(self, Self::Attack | Self::Feint | Self::Defend)
    }
}

/// A roll to be made, and what hangs on it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Check {
    pub deed: Deed,
    pub target: u16,
    pub skill: u8,
    pub boosted: bool,
    pub in_character: bool,
    /// It missed by no more than her Import would add.
    pub is_close: bool,
    /// The held power that rides on it, or `NOBODY`.
    pub held: i32,
    pub modifier: i32,
    pub dc: i32,
    /// What the dice show, once they are rolled.
    pub roll: i32,
}

impl Check {
    #[inline(always)]
    pub fn held(&self) -> Option<usize> {
        self.held.try_into().ok()
    }
}
