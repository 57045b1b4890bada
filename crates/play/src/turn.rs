//! What a game says at the table: whose turn it is, and the steps in which a move is chosen.

use retort_engine::game::{Next, Outcome, Outline};
use retort_language::english::{capital, plural};

/// The top of the screen at a decision or at the end. A roll is described by its [`retort_engine::dice::Call`].
#[derive(Default)]
pub struct Turn {
    /// Who acts and against whom, or who has won.
    pub heading: String,
    /// What is at stake, or what the end means.
    pub detail: String,
    /// What each step of the choice asks for.
    pub asks: Vec<String>,
    /// What the usual variant of each move is called, such as "Best skill".
    pub usual: &'static str,
    /// The sides may stop here and agree to a tie.
    pub may_tie: bool,
}

/// How a move is chosen.
#[derive(Default)]
pub struct Steps {
    /// A tap each, such as the action and then the target. With none, the move is not offered.
    pub steps: Vec<String>,
    /// What tells apart moves with the same steps, such as a skill. The one with the highest bonus is picked already.
    pub variant: Option<String>,
    /// It leaves things as they are, as keeping a roll does, so it is made unless someone asks for another move.
    pub stands: bool,
}

impl Turn {
    pub fn new(heading: impl AsRef<str>, detail: impl AsRef<str>) -> Self {
        Self { heading: capital(heading.as_ref()), detail: capital(detail.as_ref()), ..Self::default() }
    }

    /// For a game with no words of its own.
    pub fn plain(outline: &Outline, next: Next) -> Self {
        let name = |side: usize| the(&outline.sides[side].name);
        let heading = match next {
            Next::Decision(side) => format!("{} chooses", name(side)),
            Next::Roll => String::new(),
            Next::End(Outcome::Win { side, .. }) => format!("{} wins", name(side.into())),
            Next::End(Outcome::Failure) => format!("{} fails", name(0)),
            Next::End(Outcome::Tie) => "It is a tie".into(),
            Next::End(_) => {
                format!("The {} reaches its limit of {}, with no winner", outline.contest, plural(outline.step))
            }
        };
        Self::new(heading, "")
    }
}

impl Steps {
    pub fn of<S: AsRef<str>>(steps: impl IntoIterator<Item = S>) -> Self {
        Self { steps: steps.into_iter().map(|step| capital(step.as_ref())).collect(), ..Self::default() }
    }
}

/// A name as it stands in a sentence: "the duke", but "Lem", "courtier 2" and "b".
pub fn the(name: &str) -> String {
    let is_common = name.starts_with(char::is_lowercase) && name.ends_with(char::is_alphabetic) && name.len() > 2;
    match name.strip_prefix("The ").or(name.strip_prefix("the ")) {
        Some(rest) => format!("the {rest}"),
        None if is_common => format!("the {}", name.replace('_', " ")),
        None => name.into(),
    }
}
