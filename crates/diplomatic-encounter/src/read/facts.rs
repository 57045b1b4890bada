//! The names that conditions may use, the events that triggers wait for, and which names go with which.

use retort_house::{Reach, Word, words};
use retort_language::script::{Kind, facts};

// Conditions are tested in this order, so the cheap ones come first.
facts! {
    Round = "round": Kind::Number,
    Me = "me": Kind::Word,
    MyHp = "my.hp": Kind::Number,
    MyMaxHp = "my.max_hp": Kind::Number,
    MyTemporaryHp = "my.temporary_hp": Kind::Number,
    MyBonus = "my.bonus": Kind::Number,
    MyBloodied = "my.bloodied": Kind::Flag,
    MyFeinted = "my.feinted": Kind::Flag,
    MySurges = "my.surges": Kind::Number,
    MyProofs = "my.proofs": Kind::Number,
    MyPromises = "my.promises": Kind::Number,
    MyFame = "my.fame": Kind::Number,
    MyUtilities = "my.utilities": Kind::Number,
    MyRepeating = "my.repeating": Kind::Flag,
    MyPrepared = "my.prepared": Kind::Flag,
    Allies = "allies": Kind::Number,
    Foes = "foes": Kind::Number,
    Target = "target": Kind::Word,
    TargetHp = "target.hp": Kind::Number,
    TargetMaxHp = "target.max_hp": Kind::Number,
    TargetBonus = "target.bonus": Kind::Number,
    TargetBloodied = "target.bloodied": Kind::Flag,
    TargetFeinted = "target.feinted": Kind::Flag,
    TargetOpen = "target.open": Kind::Flag,
    TargetProven = "target.proven": Kind::Flag,
    Attacking = "attacking": Kind::Flag,
    Defending = "defending": Kind::Flag,
    Feinting = "feinting": Kind::Flag,
    Boosted = "boosted": Kind::Flag,
    Preparing = "preparing": Kind::Flag,
    Chance = "chance": Kind::Chance { per: 20 },
    PlainChance = "plain_chance": Kind::Chance { per: 20 },
    Skill = "skill": Kind::Word,
    Roll = "roll": Kind::Number,
    Failed = "failed": Kind::Flag,
    Bonus = "bonus": Kind::Number,
    Damage = "damage": Kind::Number,
}

words! {
    enum Event: "event" {
        /// She has chosen her check, and is about to roll it.
        Check = "check",
        /// Her dice have fallen, and she has yet to spend anything on them.
        Roll = "roll",
        /// Her check has succeeded, and has yet to do anything.
        Success = "success",
        /// Her check has failed, and she lets it stand.
        Miss = "miss",
        /// Her damage is rolled, and is yet to be dealt.
        Hit = "hit",
        /// The same, for the one who takes it. Her target is the attacker.
        Hurt = "hurt",
        /// A round is over, and she stands.
        Round = "round",
    }
}

impl Fact {
    /// This and the later ones depend on the line's move.
    pub const FIRST_OF_TARGET: usize = Self::Target as usize;
    /// Only triggers know this and the later ones.
    pub const FIRST_OF_TRIGGERS: usize = Self::Skill as usize;
}

impl retort_house::Event for Event {
    const ROLL: usize = Fact::Roll as usize;
    const ON_ROLL: Self = Self::Roll;
    const WITH_DICE: &[Self] = &[Self::Check, Self::Roll, Self::Hit, Self::Hurt];
    const ALONE: &[Self] = &[Self::Round];

    fn reach(fact: usize) -> Reach<Self> {
        use Event::{Check, Hit, Hurt, Miss, Roll, Success};
        const OF_A_CHECK: &[Event] = &[Check, Roll, Success, Miss, Hit, Hurt];
        let (read_on, changed_on): (&[Self], &[Self]) = match Fact::ALL[fact] {
            Fact::MyHp | Fact::MyTemporaryHp | Fact::MyBonus => (Self::ALL, Self::ALL),
            Fact::TargetHp | Fact::TargetBonus => (OF_A_CHECK, OF_A_CHECK),
            Fact::Preparing | Fact::Chance | Fact::PlainChance => (&[], &[]),
            Fact::Roll => (&[Roll, Success, Miss, Hit, Hurt], &[Roll]),
            Fact::Failed => (&[Roll], &[]),
            Fact::Bonus => (&[Check], &[Check]),
            Fact::Damage => (&[Hit, Hurt], &[Hit, Hurt]),
            _ => (if fact < Fact::FIRST_OF_TARGET { Self::ALL } else { OF_A_CHECK }, &[]),
        };
        Reach { read_on, changed_on }
    }
}
