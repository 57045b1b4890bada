//! From bytes to text.

use super::pattern;
use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};
use retort_language::{Error, Result};

/// Stands for a character that cannot be known.
pub(crate) const UNKNOWN: char = char::REPLACEMENT_CHARACTER;
pub(crate) const SAVE_AS_UTF8: &str = "retype that character, and save the file as plain text with the encoding UTF-8";

/// The encoding is the one that a byte-order mark or an XML declaration states, or else UTF-8.
pub(crate) fn decode(bytes: &[u8]) -> Result<String> {
    let stated = Encoding::for_bom(bytes).map(|(encoding, _)| encoding).or(crate::xml::declared_encoding(bytes));
    let (text, encoding, is_malformed) = stated.unwrap_or(UTF_8).decode(bytes);
    let (text, lost) = match stated {
        // Before a number, an unknown character may be its minus.
        None if is_malformed => (without_letters(bytes), pattern!(r"\x00|\B\u{FFFD} ?\d")),
        _ => (text.into_owned(), pattern!(r"\x00|\u{FFFD}")),
    };
    let Some(found) = lost.find(&text) else { return Ok(text) };
    let line = text[..found.start()].matches('\n').count() + 1;
    Err(Error::bad_input(format!("line {line} has a character that is lost, or is not {}", encoding.name()))
        .help(SAVE_AS_UTF8))
}

/// Text in an older encoding. Nothing says which, and they differ in every letter outside ASCII: the dash of
/// Windows-1252 is the ñ of Mac Roman. So only Windows' spaces, and its marks outside words, are read.
fn without_letters(bytes: &[u8]) -> String {
    let is_letter = |at: usize| bytes.get(at).is_some_and(u8::is_ascii_alphabetic);
    let read = |(at, c): (usize, char)| {
        let ends_word = is_letter(at.wrapping_sub(1)) && !bytes.get(at + 1).is_some_and(u8::is_ascii_digit);
        let is_in_word = c.is_alphabetic() || is_letter(at + 1) || ends_word;
        if c.is_ascii() || c.is_whitespace() || !is_in_word { c } else { UNKNOWN }
    };
    WINDOWS_1252.decode_without_bom_handling(bytes).0.chars().enumerate().map(read).collect()
}
