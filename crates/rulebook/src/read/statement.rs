//! One line of a script.

use retort_language::error::Place;
use retort_language::parse::{Change, Parser, Term};
use retort_language::{Error, Result};

/// Stands for the text in quotes while the rest of its line is parsed.
const QUOTED: &str = "_quoted_";
const OPENERS: [&str; 8] = ["if", "else", "for", "while", "repeat", "choose", "as", "to"];
const SECRET: &str = "write `both choose LIST in secret:`, or `both choose LIST in secret, 3 at a time:`";
pub const STATEMENTS: [&str; 10] = ["let", "step", "say", "win", "lose", "tie", "break", "continue", "return", "pass"];

pub struct SourceLine {
    pub statement: Statement,
    pub place: Place,
    /// No other statement has the same.
    pub number: usize,
    /// What its dice are for.
    pub purpose: Option<Vec<Phrase>>,
}

pub enum Statement {
    Let(String, Term),
    Change(Term, Change, Term),
    /// The first branch whose condition holds.
    If(Vec<(Term, Place, Vec<SourceLine>)>),
    Block(Block, Vec<SourceLine>),
    /// With a term, both sides choose at once, so many moves at a time.
    Choose(String, Option<Term>, Vec<Move>),
    Step,
    Say(Vec<Phrase>),
    /// With its grade, if it has one.
    End(Verdict, Option<Vec<Phrase>>),
    Leave(Exit),
    Pass,
    Do(String, Vec<Term>),
}

pub enum Block {
    While(Term),
    For(String, Among),
    EachSide,
    EachMember,
    As(Term),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Exit {
    Break,
    Continue,
    Return,
}

pub enum Verdict {
    /// The side that is named, or `me`.
    Win(String),
    Lose,
    Tie,
}

/// Part of a text such as "{hero.victories} so far".
pub enum Phrase {
    Text(String),
    Value(Term),
}

pub struct Move {
    pub name: String,
    /// It is one move for each thing in a collection, which goes by this name.
    pub each: Option<(String, Among)>,
    pub condition: Term,
    pub rating: Option<Term>,
    pub rated_by: Option<String>,
    pub body: Vec<SourceLine>,
    pub place: Place,
}

pub enum Among {
    Things(Term),
    /// From one number to another.
    Numbers(Term, Term),
}

pub struct Definition {
    pub takes: Vec<String>,
    pub term: Term,
    pub length: usize,
    pub place: Place,
}

pub struct Procedure {
    pub takes: Vec<String>,
    pub body: Vec<SourceLine>,
}

/// What stands before a colon.
pub enum Header {
    If(Term),
    Else(Term),
    Block(Block),
    /// With the length of a script, if it is in secret.
    Choose(String, Option<Term>),
    To(String, Vec<String>),
}

pub fn always() -> Term {
    Term::Name("true".into())
}

pub fn term(text: &str) -> Result<Term> {
    Parser::with_dice(text, &[])?.whole()
}

pub fn phrases(text: &str) -> Result<Vec<Phrase>> {
    let (mut phrases, mut rest) = (Vec::new(), text);
    while let Some((before, after)) = rest.split_once('{') {
        let (inside, after) = after.split_once('}').ok_or_else(|| Error::bad_input("this text has a { with no }"))?;
        phrases.extend([Phrase::Text(before.into()), Phrase::Value(term(inside)?)]);
        rest = after;
    }
    phrases.push(Phrase::Text(rest.into()));
    Ok(phrases)
}

/// A name that the line gives to something.
fn new_name(parser: &mut Parser) -> Result<String> {
    let name = parser.name()?;
    if name.contains('.') || OPENERS.contains(&&*name) || ["my", "me", "their", "true", "false", "d"].contains(&&*name)
    {
        return Err(Error::bad_input(format!("`{name}` cannot be a new name")).help("choose another word"));
    }
    Ok(name)
}

/// `name`, or `name(one, other)`.
fn signature(parser: &mut Parser) -> Result<(String, Vec<String>)> {
    let (name, mut takes) = (new_name(parser)?, Vec::new());
    if parser.take("(") {
        while takes.is_empty() || parser.take(",") {
            takes.push(new_name(parser)?);
        }
        parser.expect(")")?;
    }
    Ok((name, takes))
}

pub fn definition(text: &str, place: &Place, is_blank: bool) -> Result<Option<(String, Definition)>> {
    if text.split_whitespace().next().is_none_or(|word| !word.eq_ignore_ascii_case("define")) {
        return Ok(None);
    }
    let mut parser = Parser::with_dice(text, &[])?;
    parser.expect("define")?;
    let (name, takes) = signature(&mut parser)?;
    parser.expect("=")?;
    let term = if is_blank { Term::Name(String::new()) } else { parser.whole()? };
    Ok(Some((name, Definition { takes, term, length: text.len(), place: place.clone() })))
}

pub fn header(text: &str) -> Result<Header> {
    let mut parser = Parser::with_dice(text, &[])?;
    let header = match &*parser.name()? {
        "if" => Header::If(parser.expression()?),
        "else" => Header::Else(parser.guard()?.unwrap_or_else(always)),
        "while" => Header::Block(Block::While(parser.expression()?)),
        "repeat" if parser.is_done() => Header::Block(Block::While(always())),
        "repeat" => {
            let to = parser.expression()?;
            parser.expect("times")?;
            // No script can spell this name, but a position shows it.
            Header::Block(Block::For("lap number".into(), Among::Numbers(Term::Number(1.into()), to)))
        }
        "for" => Header::Block(for_loop(&mut parser)?),
        "as" => Header::Block(Block::As(parser.expression()?)),
        "choose" if parser.sees(1, "in") => {
            return Err(Error::bad_input("a secret choice starts with `both`").help(SECRET));
        }
        "choose" => Header::Choose(new_name(&mut parser)?, None),
        "both" => secret_choice(&mut parser).map_err(|error| error.help(SECRET))?,
        "to" => signature(&mut parser).map(|(name, takes)| Header::To(name, takes))?,
        other => return Err(unknown_block(other)),
    };
    if parser.is_done() { Ok(header) } else { Err(parser.unexpected("the colon")) }
}

pub fn unknown_block(word: &str) -> Error {
    Error::unknown("kind of block", word, OPENERS.iter().chain(&["both"]))
}

fn secret_choice(parser: &mut Parser) -> Result<Header> {
    let list = parser.expect("choose").and_then(|()| new_name(parser))?;
    ["in", "secret"].into_iter().try_for_each(|word| parser.expect(word))?;
    if !parser.take(",") && parser.is_done() {
        return Ok(Header::Choose(list, Some(Term::Number(1.into()))));
    }
    let length = parser.expression()?;
    ["at", "a", "time"].into_iter().try_for_each(|word| parser.expect(word))?;
    Ok(Header::Choose(list, Some(length)))
}

/// `in THINGS` or `from 1 to 5`, if that is next.
fn among(parser: &mut Parser) -> Result<Option<Among>> {
    if !parser.take("from") {
        return parser.take("in").then(|| parser.expression().map(Among::Things)).transpose();
    }
    let from = parser.expression()?;
    parser.expect("to")?;
    Ok(Some(Among::Numbers(from, parser.expression()?)))
}

fn for_loop(parser: &mut Parser) -> Result<Block> {
    parser.take("each");
    let help = "write `for each side`, `for each member`, `for each NAME in THINGS` or `for NAME from 1 to 5`";
    match (new_name(parser)?, among(parser)?) {
        (name, Some(among)) => Ok(Block::For(name, among)),
        (name, None) if name == "side" => Ok(Block::EachSide),
        (name, None) if name == "member" => Ok(Block::EachMember),
        _ => Err(parser.unexpected("`in` or `from`").help(help)),
    }
}

pub fn move_header(text: &str, place: &Place) -> Result<Move> {
    let (mut parser, mut words, mut each) = (Parser::with_dice(text, &[])?, Vec::new(), None);
    let help = "a move is written NAME [THING in THINGS] [if CONDITION] [by RATING]:";
    while each.is_none() && !(parser.is_done() || parser.sees(0, "if") || parser.sees(0, "by")) {
        if parser.sees(1, "in") || (parser.sees(1, "from") && (3..40).any(|ahead| parser.sees(ahead, "to"))) {
            each = Some(new_name(&mut parser)?).zip(among(&mut parser)?);
        } else {
            words.push(parser.name().map_err(|error| error.help(help))?);
        }
    }
    let condition = parser.guard()?.unwrap_or_else(always);
    let rating = parser.take("by").then(|| parser.expression()).transpose()?;
    parser.finish().map_err(|error| error.help(help))?;
    let name = words.join(" ").replace('_', " ");
    if ["", "any", "best"].contains(&name.trim()) {
        return Err(Error::bad_input("this move needs a name, other than `any` and `best`").help(help));
    }
    let rated_by = text.rsplit_once(" by ").filter(|_| rating.is_some()).map(|(_, by)| by.trim().to_owned());
    Ok(Move { name, each, condition, rating, rated_by, body: Vec::new(), place: place.clone() })
}

/// A statement without the `for "TEXT"` at its end, and that text.
pub fn purpose(text: &str) -> Result<(&str, Option<Vec<Phrase>>)> {
    let quoted = text.strip_suffix('"').and_then(|text| text.rsplit_once('"'));
    let words = quoted.and_then(|(before, quoted)| Some((before.trim_end().rsplit_once(char::is_whitespace)?, quoted)));
    match words {
        Some(((before, word), quoted)) if word.eq_ignore_ascii_case("for") => Ok((before, Some(phrases(quoted)?))),
        _ => Ok((text, None)),
    }
}

/// A statement that has no block, and the condition after its `if`.
pub fn simple(text: &str) -> Result<(Statement, Option<Term>)> {
    let (text, quoted) = match text.split('"').collect::<Vec<_>>()[..] {
        [plain] => (plain.into(), ""),
        [before, quoted, after] => (format!("{before} {QUOTED} {after}"), quoted),
        _ => return Err(Error::bad_input("a statement may have one text, with a quote at each end")),
    };
    let mut parser = Parser::with_dice(&text, &[])?;
    let grade = |parser: &mut Parser| -> Result<Option<Vec<Phrase>>> {
        if !parser.take("with") {
            return Ok(None);
        }
        parser.expect("grade")?;
        Ok(Some(if parser.take(QUOTED) { phrases(quoted)? } else { vec![Phrase::Value(parser.expression()?)] }))
    };
    let statement = if let Some((target, how, amount)) = parser.change()? {
        Statement::Change(target, how, amount)
    } else if parser.sees(1, "(") && !["let", "win", "lose", "tie"].iter().chain(&OPENERS).any(|it| parser.sees(0, it))
    {
        let Term::Call(name, terms) = parser.expression()? else { return Err(parser.unexpected("one statement")) };
        Statement::Do(name, terms)
    } else {
        match &*parser.name()? {
            who if parser.take("wins") => Statement::End(Verdict::Win(who.into()), grade(&mut parser)?),
            "let" => {
                let name = new_name(&mut parser)?;
                parser.expect("=")?;
                return Ok((Statement::Let(name, parser.whole()?), None));
            }
            "step" => Statement::Step,
            "say" if parser.take(QUOTED) => Statement::Say(phrases(quoted)?),
            "say" => return Err(parser.unexpected("a text in double quotes")),
            "win" => Statement::End(Verdict::Win("me".into()), grade(&mut parser)?),
            "lose" => Statement::End(Verdict::Lose, grade(&mut parser)?),
            "tie" => Statement::End(Verdict::Tie, grade(&mut parser)?),
            "break" => Statement::Leave(Exit::Break),
            "continue" => Statement::Leave(Exit::Continue),
            "return" => Statement::Leave(Exit::Return),
            "pass" => Statement::Pass,
            opener if OPENERS.contains(&opener) || (opener == "both" && parser.sees(0, "choose")) => {
                let message = format!("`{opener}` starts a line of its own, which needs a colon after its heading");
                return Err(Error::bad_input(message));
            }
            name => Statement::Do(name.into(), Vec::new()),
        }
    };
    let guard = parser.guard()?;
    if !parser.is_done() {
        let help = "a change is written as in `points += 1`, and may be followed by `if` and a condition";
        return Err(parser.unexpected("the end of the statement").help(help));
    }
    Ok((statement, guard))
}
