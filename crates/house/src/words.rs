//! Enums whose cases designers write as words.

use retort_language::Result;
use retort_language::keys::Name;

/// A case of an enum that [`words!`](crate::words!) declares.
pub trait Word: Copy + PartialEq + 'static {
    /// Its kind, for an error.
    const KIND: &str;
    const ALL: &[Self];
    const WORDS: &[&str];

    fn place(self) -> usize;

    fn word(self) -> &'static str {
        Self::WORDS[self.place()]
    }

    fn read(name: &Name) -> Result<Self> {
        name.among(Self::KIND, Self::WORDS).map(|place| Self::ALL[place])
    }
}

/// Declares each case once, with its word.
#[macro_export]
macro_rules! words {
    ($(#[$doc:meta])* enum $name:ident: $what:literal { $($(#[$its_doc:meta])* $case:ident = $word:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum $name { $($(#[$its_doc])* $case),* }

        impl $crate::Word for $name {
            const KIND: &str = $what;
            const ALL: &[Self] = &[$(Self::$case),*];
            const WORDS: &[&str] = &[$($word),*];

            fn place(self) -> usize {
                self as usize
            }
        }
    };
}
