//! A script's text into statements. What is indented under a line that ends in a colon belongs to it.

use super::statement::{self, Definition, Header, Move, Procedure, SourceLine, Statement};
use crate::limits::LINES;
use retort_language::error::Place;
use retort_language::keys::{Keys, around_cursor, place_of_part};
use retort_language::parse::Term;
use retort_language::{Error, Result, limits};
use std::collections::{BTreeMap, BTreeSet};
use std::iter::Peekable;

#[derive(Default)]
pub struct Script {
    pub body: Vec<SourceLine>,
    pub definitions: BTreeMap<String, Definition>,
    pub procedures: BTreeMap<String, Procedure>,
    /// The names that follow `choose`.
    pub lists: BTreeSet<String>,
    /// The names that some line changes.
    pub changed: BTreeSet<String>,
}

/// A line without its comment.
struct Raw<'a> {
    indent: usize,
    text: &'a str,
    place: Place,
    /// What stands before the cursor, if this line has that.
    before_cursor: Option<&'a str>,
}

struct Reader<'a> {
    raw: Peekable<std::vec::IntoIter<Raw<'a>>>,
    script: Script,
    statements: usize,
}

/// The text before and after the first `mark` that is not in quotes.
fn split(text: &str, mark: char) -> (&str, Option<&str>) {
    let mut is_quoted = false;
    let found = text.char_indices().find(|(_, c)| {
        is_quoted ^= *c == '"';
        *c == mark && !is_quoted
    });
    found.map_or((text.trim(), None), |(at, _)| (text[..at].trim(), Some(text[at + 1..].trim())))
}

pub fn read(keys: Keys) -> Result<Script> {
    let cursor = around_cursor(keys);
    let text = cursor.map_or_else(|| keys.read(), |(before, after)| Ok([before, after].concat()))?;
    let cursor = cursor.and_then(|(before, _)| before.split('\n').enumerate().last());
    let (mut raw, mut from) = (Vec::new(), 0);
    limits::check(text.lines().count(), LINES, "this script has more lines").map_err(|error| keys.blame(error))?;
    for (number, line) in text.split('\n').enumerate() {
        // A comment is looked for too, so that a later line is not found inside it.
        let (whole, text) = (place_of_part(keys, line.trim(), from), split(line, '#').0);
        let has_comment = text.len() < line.trim().len();
        let place = if has_comment { place_of_part(keys, text, from.max(whole.span.start)) } else { whole.clone() };
        from = from.max(whole.span.end);
        let before_cursor = cursor.filter(|(its, before)| *its == number && !before.contains('#')).map(|it| it.1);
        let spaces = before_cursor.unwrap_or(line).chars().take_while(|c| c.is_whitespace());
        let indent = spaces.map(|c| if c == '\t' { 4 } else { 1 }).sum();
        raw.extend((!text.is_empty() || before_cursor.is_some()).then_some(Raw { indent, text, place, before_cursor }));
    }
    let indent = raw.first().map_or(0, |first| first.indent);
    let mut reader = Reader { raw: raw.into_iter().peekable(), script: Script::default(), statements: 0 };
    let body = reader.block(indent, 0)?;
    reader.raw.next().map_or(Ok(Script { body, ..reader.script }), |left| Err(out_of_line(&left)))
}

fn out_of_line(raw: &Raw) -> Error {
    let help = "the lines of one block start in one column, and only a line that ends in a colon has a block under it";
    raw.place.error("this line's indent fits no block above it").help(help)
}

impl<'a> Reader<'a> {
    fn next_at(&mut self, indent: usize) -> Result<Option<Raw<'a>>> {
        match self.raw.next_if(|raw| raw.indent >= indent) {
            Some(raw) if raw.indent > indent => Err(out_of_line(&raw)),
            raw => Ok(raw),
        }
    }

    fn block(&mut self, indent: usize, depth: usize) -> Result<Vec<SourceLine>> {
        let mut lines = Vec::new();
        while let Some(raw) = self.next_at(indent)? {
            self.add(&raw, depth, &mut lines).map_err(|error| raw.place.blame(error))?;
        }
        Ok(lines)
    }

    fn line(&mut self, statement: Statement, place: &Place) -> SourceLine {
        if let Statement::Change(Term::Name(name), ..) = &statement {
            self.script.changed.insert(name.clone());
        }
        self.statements += 1;
        SourceLine { statement, place: place.clone(), number: self.statements, purpose: None }
    }

    /// Statements on one line, parted by `;`.
    fn in_a_row(&mut self, text: &str, place: &Place) -> Result<Vec<SourceLine>> {
        let (mut lines, mut rest) = (Vec::new(), Some(text));
        while let Some((text, after)) = rest.filter(|rest| !rest.is_empty()).map(|rest| split(rest, ';')) {
            let (text, purpose) = statement::purpose(text)?;
            let (statement, guard) = statement::simple(text)?;
            let mut line = self.line(statement, place);
            if let Some(guard) = guard {
                line = self.line(Statement::If(vec![(guard, place.clone(), vec![line])]), place);
            }
            lines.push(SourceLine { purpose, ..line });
            rest = after;
        }
        Ok(lines)
    }

    fn indent_under(&mut self, raw: &Raw, depth: usize) -> Result<usize> {
        if depth >= limits::NESTING {
            return Err(Error::bad_input(format!("this is nested past the limit of {}", limits::NESTING)));
        }
        let indent = self.raw.peek().map(|next| next.indent).filter(|indent| *indent > raw.indent);
        indent.ok_or_else(|| Error::bad_input("nothing is indented under this line"))
    }

    fn body(&mut self, raw: &Raw, after_colon: &str, depth: usize) -> Result<Vec<SourceLine>> {
        if !after_colon.is_empty() {
            return self.in_a_row(after_colon, &raw.place);
        }
        let indent = self.indent_under(raw, depth)?;
        self.block(indent, depth + 1)
    }

    fn add(&mut self, raw: &Raw, depth: usize, lines: &mut Vec<SourceLine>) -> Result<()> {
        let place = raw.place.clone();
        if let Some((name, definition)) = statement::definition(raw.text, &place, raw.before_cursor.is_some())? {
            self.check_new(&name, depth)?;
            self.script.definitions.insert(name, definition);
            return Ok(());
        } else if let Some(before) = raw.before_cursor {
            return self.blank(raw, before.trim().is_empty()).map(|line| lines.push(line));
        }
        let (head, Some(rest)) = split(raw.text, ':') else {
            return self.in_a_row(raw.text, &place).map(|row| lines.extend(row));
        };
        if statement::purpose(head)?.1.is_some() {
            let help = "roll the dice on a line above, as in let roll = d20 for \"a bluff\"";
            return Err(Error::bad_input("a heading cannot say what its dice are for").help(help));
        }
        let statement = match statement::header(head)? {
            Header::If(condition) => Statement::If(vec![(condition, place, self.body(raw, rest, depth)?)]),
            Header::Else(condition) => {
                let Some(SourceLine { statement: Statement::If(branches), .. }) = lines.last_mut() else {
                    return Err(Error::bad_input("this `else` has no `if` just above it"));
                };
                if branches.last().is_some_and(|(condition, ..)| *condition == statement::always()) {
                    return Err(Error::bad_input("this `if` has had its `else` already"));
                }
                branches.push((condition, place, self.body(raw, rest, depth)?));
                return Ok(());
            }
            Header::Block(kind) => Statement::Block(kind, self.body(raw, rest, depth)?),
            Header::Choose(..) if !rest.is_empty() => {
                return Err(Error::bad_input("each move goes on a line of its own, indented under `choose`"));
            }
            Header::Choose(list, length) => {
                self.script.lists.insert(list.clone());
                Statement::Choose(list, length, self.moves(raw, depth)?)
            }
            Header::To(name, takes) => {
                self.check_new(&name, depth)?;
                let body = self.body(raw, rest, depth)?;
                self.script.procedures.insert(name, Procedure { takes, body });
                return Ok(());
            }
        };
        lines.push(self.line(statement, &raw.place));
        Ok(())
    }

    /// A line that has the cursor is read as a blank, without its block. At its start that is a statement or a kind of
    /// block, and anywhere else a name.
    fn blank(&mut self, raw: &Raw, is_at_start: bool) -> Result<SourceLine> {
        let block = std::iter::from_fn(|| self.raw.next_if(|next| next.indent > raw.indent));
        // Policies are checked first, and may name the decisions that are passed over.
        for text in block.map(|raw| raw.text).chain([raw.text]) {
            let list = text.split_once("choose ").and_then(|(_, rest)| rest.split([' ', ':']).next());
            self.script.lists.extend(list.map(str::to_lowercase));
        }
        let is_first = is_at_start && !raw.text.starts_with(['=', '+', '-', '*', '.', '[']);
        if is_first && split(raw.text, ':').1.is_some() {
            return Err(statement::unknown_block(""));
        }
        // A name stands in an `if`, since an `else` may follow.
        let name = Statement::If(vec![(Term::Name(String::new()), raw.place.clone(), Vec::new())]);
        Ok(self.line(if is_first { Statement::Do(String::new(), Vec::new()) } else { name }, &raw.place))
    }

    fn check_new(&self, name: &str, depth: usize) -> Result<()> {
        if depth > 0 {
            return Err(Error::bad_input("`define` and `to` stand at the left edge, outside every block"));
        } else if self.script.definitions.contains_key(name) || self.script.procedures.contains_key(name) {
            return Err(Error::bad_input(format!("`{name}` is defined twice")));
        }
        Ok(())
    }

    fn moves(&mut self, choose: &Raw, depth: usize) -> Result<Vec<Move>> {
        let (indent, mut moves) = (self.indent_under(choose, depth)?, Vec::<Move>::new());
        while let Some(raw) = self.next_at(indent)? {
            moves.push(self.one_move(&raw, depth, &moves).map_err(|error| raw.place.blame(error))?);
        }
        Ok(moves)
    }

    fn one_move(&mut self, raw: &Raw, depth: usize, earlier: &[Move]) -> Result<Move> {
        if let Some(before) = raw.before_cursor {
            // The blank may be the name that the heading gives.
            let head = [":", " if ", " by "].iter().fold(before, |head, end| head.split(end).next().unwrap_or(head));
            let it = statement::move_header(head, &raw.place).or_else(|_| statement::move_header("it", &raw.place))?;
            return Ok(Move { body: vec![self.blank(raw, false)?], ..it });
        }
        let (head, rest) = split(raw.text, ':');
        let it = statement::move_header(head, &raw.place)?;
        if earlier.iter().any(|other| other.name == it.name) {
            return Err(Error::bad_input(format!("there are two moves called `{}` here", it.name)));
        }
        Ok(Move { body: rest.map_or(Ok(Vec::new()), |rest| self.body(raw, rest, depth + 1))?, ..it })
    }
}
