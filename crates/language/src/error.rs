//! What can go wrong, and how it is shown.

use annotate_snippets::{AnnotationKind, Level, Origin, Renderer, Snippet};
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

/// The result of anything in this crate that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A failure. Printing it shows the cause, the place in the scenario and, where one is known, the cure.
#[derive(Clone)]
pub struct Error(Box<Details>);

/// The parts of an [`Error`], for whoever shows it in another way.
#[derive(Clone)]
pub struct Details {
    exit_status: u8,
    message: String,
    pub help: Option<String>,
    pub place: Option<Place>,
    /// If a word is not known, those that would do in its place.
    pub choices: Vec<String>,
    /// That word is a blank, at which an editor asks what may stand.
    is_blank: bool,
}

/// A file or a command-line argument, kept so that an error can quote it.
pub struct Source {
    pub name: String,
    pub text: String,
    /// An error gives only the number of its line, since the file may be none of the scenario's business.
    pub is_private: bool,
    /// The byte at which an editor asks what may stand.
    pub cursor: Option<usize>,
}

/// Some bytes of a [`Source`].
#[derive(Clone)]
pub struct Place {
    pub source: Arc<Source>,
    pub span: Range<usize>,
}

impl Place {
    /// The whole of some text that is no file's.
    pub fn of(name: &str, text: String) -> Self {
        Self {
            span: 0..text.len(),
            source: Arc::new(Source { name: name.into(), text, is_private: false, cursor: None }),
        }
    }

    /// The number of the line that it starts on.
    pub fn line(&self) -> usize {
        self.source.text.bytes().take(self.span.start).filter(|byte| *byte == b'\n').count() + 1
    }

    /// Makes `error` point here, unless a narrower place is already known.
    #[cold]
    pub fn blame(&self, mut error: Error) -> Error {
        error.0.place.get_or_insert_with(|| self.clone());
        error
    }

    pub fn error(&self, message: impl Into<String>) -> Error {
        self.blame(Error::bad_input(message))
    }
}

// Errors are made in thousands of places. Each generic function here only converts, and calls one that is compiled once.
impl Error {
    #[cold]
    fn new(exit_status: u8, message: String) -> Self {
        Self(Box::new(Details { exit_status, message, help: None, place: None, choices: Vec::new(), is_blank: false }))
    }

    /// Something that the user wrote is wrong.
    pub fn bad_input(message: impl Into<String>) -> Self {
        Self::new(2, message.into())
    }

    /// The input was good, and the machine failed.
    pub fn failure(message: impl Into<String>) -> Self {
        Self::new(3, message.into())
    }

    /// The user stopped the work.
    pub fn interrupted() -> Self {
        Self::new(130, "interrupted before there was an answer; nothing was written".into())
    }

    /// A word that is none of `known`, with the nearest offered. `what` is its kind, such as "tactic".
    #[cold]
    pub fn unknown<S: AsRef<str>>(what: &str, word: &str, known: impl IntoIterator<Item = S>) -> Self {
        let mut known = known.into_iter();
        Self::none_of(what, word, &mut || Some(known.next()?.as_ref().to_owned()))
    }

    fn none_of(what: &str, word: &str, next_known: &mut dyn FnMut() -> Option<String>) -> Self {
        let known = Vec::from_iter(std::iter::from_fn(next_known));
        let typed: String = word.to_lowercase().chars().take(64).collect();
        let likeness = |name: &&String| strsim::jaro_winkler(&typed, &name.to_lowercase());
        let nearest = known.iter().rev().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
        let choices = known.join(", ");
        let message = match word {
            "" if what.starts_with(['a', 'e', 'i', 'o']) => format!("expected an {what}, found nothing"),
            "" => format!("expected a {what}, found nothing"),
            _ => format!("unknown {what} `{word}`"),
        };
        let mut error = Self::bad_input(message).help(match nearest {
            Some(name) if likeness(&name) > 0.75 => format!("did you mean `{name}`? The choices are: {choices}"),
            Some(_) => format!("the choices are: {choices}"),
            None => "there is none to choose from here".into(),
        });
        (error.0.choices, error.0.is_blank) = (known, word.is_empty());
        error
    }

    /// Adds the cure.
    #[must_use]
    #[cold]
    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.0.help = Some(help.into());
        self
    }

    /// Puts `context` in front of the message, as in "in the cell level=3: ...".
    #[must_use]
    #[cold]
    pub fn within(mut self, context: impl fmt::Display) -> Self {
        self.0.message = format!("{context}: {}", self.0.message);
        self
    }

    /// The cause alone, without its place or its cure.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The command's exit status: 2 for bad input, 130 for an interruption, 3 for anything else.
    pub fn exit_status(&self) -> u8 {
        self.0.exit_status
    }
}

/// What may fill the blank at which a check stopped. If it came to none, there is nothing.
pub fn choices_at_blank(check: Result<()>) -> Vec<String> {
    check.err().filter(|error| error.0.is_blank).map(|error| error.0.choices).unwrap_or_default()
}

impl Details {
    pub fn of(error: &Error) -> &Self {
        &error.0
    }

    /// The whole message. The renderer also makes control characters harmless.
    pub fn render(&self, renderer: &Renderer) -> String {
        let (private, quoted): (Vec<_>, Vec<_>) = self.place.iter().partition(|it| it.source.is_private);
        let origin = private.iter().map(|place| Origin::path(place.source.name.as_str()).line(place.line()));
        let snippet = quoted.iter().map(|Place { source, span }| {
            let marked = AnnotationKind::Primary.span(span.clone());
            Snippet::source(source.text.as_str()).path(source.name.as_str()).annotation(marked)
        });
        let help = self.help.as_ref().map(|help| Level::HELP.message(help.replace(char::is_control, " ")));
        let title = Level::ERROR.primary_title(self.message.as_str());
        renderer.render(&[title.elements(origin).elements(snippet).elements(help)])
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0.render(&Renderer::plain()))
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}
