//! A program, played as a game.

mod explained;
mod features;
mod lanes;
mod levers;
mod plan;
mod rules;
mod story;
mod table;
mod typed;
mod verify;

use crate::code::{Code, Fitted, Formulas};
use crate::program::{Counted, Op, Program, Who};
use crate::read::cast::{Cast, Holder, Parameter};
use crate::read::{Book, Seats};
use retort_engine::game::{Grade, Outcome, Outline};
use retort_language::keys::path_of;
use retort_language::{Result, sort_by_key};
use std::sync::OnceLock;

/// One scenario under one rule file.
pub struct Scene {
    outline: Outline,
    pub program: Program,
    code: Code,
    /// By op, whether each of its moves is legal.
    legal: Vec<Option<Formulas>>,
    /// By side.
    standings: Vec<Formulas>,
    /// By side.
    members: Vec<Vec<Member>>,
    parameters: Vec<Parameter>,
    /// The parameters that add to a side's checks and to its standing, by side.
    named_levers: Vec<[levers::Named; 2]>,
    has_opener: bool,
    inputs: features::Inputs,
    /// For lanes of one byte and of two. Each is made when it is first wanted.
    fittings: [OnceLock<Option<Fitted>>; 2],
}

struct Member {
    key: String,
    name: String,
}

/// It is always at an op where play stops.
pub struct Position {
    pub at: usize,
    /// The slots, and after them the code's other registers.
    pub slots: Vec<i32>,
}

impl Clone for Position {
    fn clone(&self) -> Self {
        Self { at: self.at, slots: self.slots.clone() }
    }

    #[inline]
    fn clone_from(&mut self, other: &Self) {
        self.at = other.at;
        self.slots.clone_from(&other.slots);
    }
}

impl Scene {
    pub(crate) fn new(book: &Book, cast: Cast, program: Program) -> Result<Self> {
        let grade = |counted: &Counted| if let Counted::Grade(grade) = counted { Some(grade.clone()) } else { None };
        let mut grades = Vec::from_iter(program.counted.iter().filter_map(grade));
        sort_by_key(&mut grades, |grade| grade.value.map_or(i128::MIN, i128::from));
        let unused = cast.parameters.iter().filter(|it| it.is_given && !it.is_used && it.value != 0);
        let mut plain =
            Outline::new(cast.teams.iter().map(|team| team.side.clone()).collect(), book.step, book.standing);
        plain.warnings.extend(unused.map(|it| format!("Nothing in these rules uses `{}`.", path_of(&it.path))));
        let labels = Vec::from_iter(grades.iter().map(|grade| grade.label.as_str()));
        let unused = book.endings.unused(&labels);
        let warning = |key| format!("Under [endings], `{key}` is not `win`, `lose`, `tie` or a grade.");
        plain.warnings.extend(unused.map(warning));
        let limit = plain.steps(program.max_steps as usize);
        let outline = Outline {
            sentences: sentences(book, &plain, &grades),
            hides_choices: program.decisions().any(|(_, it)| it.secret_from.is_some()),
            contest: book.contest,
            counters: program.counted.len(),
            grades,
            start_is_rolled: true,
            why_unfinished: format!("The limit is {limit}; `rules.max_steps` sets it."),
            ..plain
        };
        let member = |it: &Holder| Member { key: cast.words[it.word].clone(), name: it.name.clone() };
        let legal = |op: &Op| match op {
            Op::Choose(decision) => Some(Formulas::new(&program.slots, decision.moves.iter().map(|it| &it.is_legal))),
            _ => None,
        };
        let scene = Self {
            members: cast.teams.iter().map(|team| team.members.iter().map(member).collect()).collect(),
            named_levers: levers::named_levers(book, &cast)?,
            has_opener: cast.teams.len() > 1 && matches!(book.seats, Seats::Count(..)),
            parameters: cast.parameters,
            inputs: features::Inputs::new(&program, &Vec::from_iter(cast.teams.iter().map(|team| team.members.len()))),
            fittings: Default::default(),
            legal: program.ops.iter().map(legal).collect(),
            standings: program.standings.iter().map(|standing| Formulas::new(&program.slots, [standing])).collect(),
            code: Code::new(&program, None),
            outline,
            program,
        };
        scene.verify().map(|()| scene)
    }

    fn name(&self, who: Who) -> &str {
        who.member.map_or(&self.outline.sides[who.side].name, |member| &self.members[who.side][member].name)
    }
}

/// What `[endings]` says of each outcome without a grade, and of each grade.
fn sentences(book: &Book, outline: &Outline, grades: &[Grade]) -> Vec<(Outcome, Option<usize>, String)> {
    let sides = Vec::from_iter(outline.sides.iter().map(|side| side.name.as_str()));
    let plain = (0..sides.len()).map(Outcome::win).chain([Outcome::Failure, Outcome::Tie]).map(|it| (it, None));
    let graded = grades.iter().enumerate().map(|(place, grade)| (grade.outcome, Some(place)));
    let text = |(outcome, grade): (Outcome, Option<usize>)| {
        Some((outcome, grade, book.endings.sentence(outcome, grade.map(|it| grades[it].label.as_str()), &sides)?))
    };
    plain.chain(graded).filter_map(text).collect()
}
