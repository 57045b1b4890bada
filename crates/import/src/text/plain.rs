//! Text without its markup and typography.

use super::pattern;
use crate::limits;
use regex_lite::Captures;
use retort_language::{Error, Result};
use unicode_normalization::UnicodeNormalization;

/// The words of Markdown, HTML, forum code or plain text, with LF line ends, and `-` for every dash and minus.
pub(crate) fn plain(raw: &str) -> Result<String> {
    if raw.len() > limits::TEXT_BYTES {
        return Err(Error::bad_input(format!("it is larger than the limit for text, {} bytes", limits::TEXT_BYTES))
            .help("copy only the stat blocks that you need"));
    }
    let mut text = raw.replace("\r\n", "\n").replace(['\r', '\u{2028}', '\u{2029}', '\u{c}', '\u{b}'], "\n");
    text = text.replace(|c: char| c.is_whitespace() && c != '\n', " ");
    let markup = [
        ("\u{1b}", pattern!(r"\x1b\[[\d;]*m"), ""),
        ("<", pattern!(r"(?is)<script\b.*?</script>|<style\b.*?</style>|<head\b.*?</head>|<!--.*?-->"), ""),
        ("<", pattern!(r"(?i)<sup\b[^<>]*>[^<>]*</sup>"), ""),
        ("<", pattern!(r"(?i)</?(br|p|div|h\d|tr|li|hr|table)\b[^<>]*>"), "\n"),
        ("<", pattern!(r"(?i)</?t[dh]\b[^<>]*>"), " "),
        ("<", pattern!(r"</?[A-Za-z!?][^<>]*>"), ""),
        ("[", pattern!(r"(?i)\[/?(b|i|u|s|size|color|url|spoiler|center|font|quote|sup|hr|ooc|code)(=[^\]]*)?\]"), ""),
        ("[[", pattern!(r"\[\[(?:[^\[\]|]*\|)?([^\[\]]*)\]\]"), "$1"),
        ("](", pattern!(r"!?\[((?:[^\[\]]|\[[^\[\]]*\])*)\]\((?:[^()]|\([^()]*\))*\)"), "$1"),
        (">", pattern!(r"(?m)^[ >]*>"), ""),
        ("#", pattern!(r"(?m)^ *#+ "), "\n"),
        ("", pattern!(r"(?m)^ *[-•] +([^\d\s])"), "$1"),
        ("://", pattern!(r"https?://(\S*-\n)*\S+"), "\n"),
    ];
    for (sign, pattern, replacement) in markup {
        if text.contains(sign) {
            text = pattern.replace_all(&text, replacement).into_owned();
        }
    }
    let text = pattern!(r"&#?\w{1,8};").replace_all(&text, |found: &Captures| entity(&found[0]));
    let text = text.nfkc().filter_map(|c| match c {
        '‐'..='―' | '−' | '\u{96}' | '\u{97}' => Some('-'),
        '*' | '_' | '`' | '\\' | '^' | '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{feff}' => {
            None
        }
        '\n' => Some(c),
        _ => Some(if c == '|' || c.is_control() || c.is_whitespace() { ' ' } else { c }),
    });
    // A rule, such as "-----" or "=====", ends a paragraph.
    Ok(pattern!(r":?-{3,}:?|={3,}").replace_all(&text.collect::<String>(), "\n\n").into_owned())
}

/// Those that stat blocks use. Any other stays as it is.
fn entity(entity: &str) -> String {
    match entity {
        "&nbsp;" | "&thinsp;" | "&ensp;" | "&emsp;" => " ".into(),
        "&ndash;" | "&mdash;" | "&minus;" => "-".into(),
        "&lsquo;" | "&rsquo;" => "’".into(),
        "&plus;" => "+".into(),
        _ => quick_xml::escape::unescape(entity).unwrap_or(entity.into()).into(),
    }
}
