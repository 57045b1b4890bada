//! Writing to the terminal.

use annotate_snippets::Renderer;
use retort_findings::Findings;
use retort_language::error::Details;
use retort_language::{Error, Result};
use retort_present::{json, terminal};
use std::io::{ErrorKind, Write};

const WIDTH: usize = 100;

/// Prints text that may hold users' words.
pub(super) fn text(text: &str) -> Result<()> {
    write(&terminal::harmless(text))
}

pub(super) fn findings(findings: &Findings, as_json: bool) -> Result<()> {
    write(&if as_json { json::render(findings) } else { terminal::render(findings, WIDTH) })
}

fn write(text: &str) -> Result<()> {
    let mut out = anstream::stdout().lock();
    match writeln!(out, "{}", text.trim_end()).and_then(|()| out.flush()) {
        // A reader such as `head` has seen all that it wants.
        Err(cause) if cause.kind() != ErrorKind::BrokenPipe => Err(Error::failure(format!("cannot print: {cause}"))),
        _ => Ok(()),
    }
}

/// Tells the user something that is no part of the answer, such as why it will take a while.
pub(super) fn aside(text: &str) {
    // There is nowhere left to report a failure to write here.
    let _ = writeln!(anstream::stderr(), "{}", terminal::harmless(text));
}

pub(super) fn error(error: &Error) {
    let _ = writeln!(anstream::stderr(), "{}", Details::of(error).render(&Renderer::styled()));
}
