//! What the driver, the statistics and the writers may know about a match-up.

use super::Outcome;
use retort_language::keys::{Keys, Name};
use retort_language::script::{EXPERT, PolicyReader, SKILLED, ScriptLine};
use retort_language::{Result, limits};

/// The sides of a match-up, and its rule system's words for things.
#[derive(Clone, Debug, Default)]
pub struct Outline {
    #[doc(hidden)]
    pub sides: Vec<Side>,
    /// One whole contest, such as "duel".
    #[doc(hidden)]
    pub contest: &'static str,
    #[doc(hidden)]
    pub step: &'static str,
    #[doc(hidden)]
    pub standing: &'static str,
    /// From the cheapest to the dearest.
    #[doc(hidden)]
    pub compromises: &'static [&'static str],
    /// The ways in which an end may be graded, the lowest numbers first.
    #[doc(hidden)]
    pub grades: Vec<Grade>,
    /// What the rules say of an outcome, with this place among the grades or with none.
    #[doc(hidden)]
    pub sentences: Vec<(Outcome, Option<usize>, String)>,
    /// How many counters the rules keep through `Watcher::count`.
    #[doc(hidden)]
    pub counters: usize,
    /// The starting standings are rolled, so the rules report step 0 themselves.
    #[doc(hidden)]
    pub start_is_rolled: bool,
    /// Some of its choices are made in secret, by both sides at once.
    #[doc(hidden)]
    pub hides_choices: bool,
    #[doc(hidden)]
    pub warnings: Vec<String>,
    /// What to say if contests go unfinished.
    #[doc(hidden)]
    pub why_unfinished: String,
}

/// An outcome with a grade.
#[derive(Clone, Debug)]
pub struct Grade {
    pub outcome: Outcome,
    pub label: String,
    /// The label as a number, if it is one.
    pub value: Option<i32>,
    /// The counter that counts it.
    pub counter: usize,
}

/// One seat in a match-up.
#[derive(Clone, Debug, Default)]
pub struct Side {
    #[doc(hidden)]
    pub key: String,
    #[doc(hidden)]
    pub name: String,
    #[doc(hidden)]
    pub policy: String,
    /// `expert` decides for it, in place of `Game::choose`.
    #[doc(hidden)]
    pub is_expert: bool,
    /// `skilled` decides for it, wherever none of its own lines does.
    #[doc(hidden)]
    pub is_skilled: bool,
    #[doc(hidden)]
    pub lines: Vec<ScriptLine>,
    /// The lists that it has written without `skilled` at the end.
    #[doc(hidden)]
    pub whole_lists: Vec<&'static str>,
}

impl Outline {
    /// `step` is what lengths are counted in, such as "round"; `standing` is what a side loses by, such as "hit points".
    pub fn new(mut sides: Vec<Side>, step: &'static str, standing: &'static str) -> Self {
        let warnings = tell_apart(&mut sides);
        Self { sides, contest: "duel", step, standing, warnings, ..Self::default() }
    }
}

#[doc(hidden)]
impl Outline {
    /// The side that a user means by `name`, which is its key or else its name.
    pub fn side_called(&self, name: &str) -> Result<usize> {
        let name = Name::from(name);
        let by_key = name.among("side", self.sides.iter().map(|side| &side.key));
        by_key.or_else(|error| self.sides.iter().position(|side| name.is(&side.name)).ok_or(error))
    }

    /// The same for several, in order and each once.
    pub fn sides_called(&self, names: &[String]) -> Result<Vec<usize>> {
        let named = names.iter().map(|name| self.side_called(name)).collect::<Result<Vec<_>>>()?;
        Ok((0..self.sides.len()).filter(|side| named.contains(side)).collect())
    }

    pub fn has_learners(&self) -> bool {
        self.sides.iter().any(|side| side.is_expert || side.is_skilled)
    }

    /// The lowest grade and the highest, if there are grades and all are numbers.
    pub fn grade_range(&self) -> Option<[i32; 2]> {
        Some([self.grades.first()?.value?, self.grades.last()?.value?])
    }

    /// "1 exchange", "3 exchanges".
    pub fn steps(&self, count: usize) -> String {
        crate::stats::figure::counted(count as u64, self.step)
    }

    /// The rules' own sentence for an ending, if they have one.
    pub fn sentence(&self, outcome: Outcome, grade: Option<usize>) -> Option<&str> {
        self.sentences.iter().find(|it| (it.0, it.1) == (outcome, grade)).map(|it| it.2.as_str())
    }

    /// "Lem wins", "a tie".
    pub fn tell(&self, outcome: Outcome) -> String {
        match outcome {
            Outcome::Win { side, compromise } => {
                let name = &self.sides[usize::from(side)].name;
                match self.compromises.get(usize::from(compromise)) {
                    Some(tier) => format!("{name} wins (compromise: {tier})"),
                    None => format!("{name} wins"),
                }
            }
            Outcome::Tie => "a tie".into(),
            Outcome::Failure => format!("{} fails", self.sides[0].name),
            Outcome::Unfinished => "unfinished".into(),
        }
    }
}

/// Adds its key to the name of each side that shares one, and gives a warning for each such name.
fn tell_apart(sides: &mut [Side]) -> Vec<String> {
    let names: Vec<Name> = sides.iter().map(|side| side.name.as_str().into()).collect();
    let mut warnings = Vec::new();
    for (place, (side, name)) in sides.iter_mut().zip(&names).enumerate() {
        let count = names.iter().filter(|other| *other == name).count();
        if count > 1 {
            let warning = format!("{count} sides have the name {name}, so each is shown with its key.");
            warnings.extend((!names[..place].contains(name)).then_some(warning));
            side.name = format!("{} ({})", side.name, side.key);
        }
    }
    warnings
}

impl Side {
    /// A side with this key in the scenario and in the CSV files.
    pub fn new(key: impl Into<String>) -> Self {
        let key = key.into();
        Self { name: key.clone(), key, ..Self::default() }
    }
}

#[doc(hidden)]
impl Side {
    /// The side at `keys`, with its key and its `name` checked.
    pub fn read(key: &Name, keys: Keys) -> Result<Self> {
        key.check_free("a side").map_err(|error| keys.blame(error))?;
        Ok(Self { name: Self::name_at(key, keys)?, ..Self::new(key.as_str()) })
    }

    /// The same side, playing the policy that was read.
    pub fn playing(self, policy: PolicyReader) -> Self {
        let lines = if policy.learner.is_some() { Vec::new() } else { policy.lines };
        let [is_expert, is_skilled] = [EXPERT, SKILLED].map(|name| policy.learner == Some(name));
        let is_skilled = is_skilled || policy.ends_in_skilled;
        Self { policy: policy.name, is_expert, is_skilled, lines, whole_lists: policy.whole_lists, ..self }
    }

    /// Whether it is `skilled` but for some lines of its own.
    pub fn has_lines_and_skill(&self) -> bool {
        self.is_skilled && !self.lines.is_empty()
    }

    /// What a side or a member is called: its checked `name`, or else its key.
    pub fn name_at(key: &Name, keys: Keys) -> Result<String> {
        let name: String = keys.key("name").read_if_there()?.unwrap_or_else(|| key.to_string());
        if name.trim().is_empty() || name.chars().count() > limits::NAME_LENGTH {
            let message = format!("a name must have a word in it, and the limit is {} characters", limits::NAME_LENGTH);
            return Err(keys.key("name").error(message));
        }
        Ok(name)
    }
}

/// Refuses a match-up whose curve could outgrow its memory. `standings` are the most that each side can have.
pub fn check_size(scenario: Keys, standing: &str, standings: &[i64], steps: i32) -> Result<()> {
    let sides = scenario.key("sides");
    if let Some(most) = standings.iter().find(|most| **most > limits::STANDING.into()) {
        return Err(sides.error(format!("a side's {standing} comes to {most}, past the limit of {}", limits::STANDING)));
    }
    let (all, limit) = (standings.iter().sum::<i64>(), limits::CURVE_CELLS);
    if (all * i64::from(steps)) as u64 > limit {
        let message = format!("{all} {standing} in all, times the {steps} steps allowed, is past the limit of {limit}");
        return Err(sides.error(message).help("allow fewer steps in [rules]"));
    }
    Ok(())
}
