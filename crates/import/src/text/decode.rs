//! From bytes to text.

use crate::limits;
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;
use retort_language::{Error, Result};

/// A byte-order mark decides the encoding, then the one that an XML file declares, then the detector that Firefox uses.
pub(crate) fn decode(bytes: &[u8]) -> Result<String> {
    let encoding = crate::xml::declared_encoding(bytes).unwrap_or_else(|| detected(bytes));
    let (text, encoding, _) = encoding.decode(bytes);
    // The replacement character is a hole, whether this decoding left it or an earlier program's did.
    match text.find(['\0', char::REPLACEMENT_CHARACTER]) {
        None => Ok(text.into_owned()),
        Some(at) => {
            let line = text[..at].matches('\n').count() + 1;
            Err(Error::bad_input(format!("line {line} has a character that is lost, or is not {}", encoding.name()))
                .help("retype that character, and save the file as plain text with the encoding UTF-8"))
        }
    }
}

fn detected(bytes: &[u8]) -> &'static Encoding {
    let (mut detector, sample) = (EncodingDetector::new(Iso2022JpDetection::Deny), bytes.len().min(limits::TEXT_BYTES));
    detector.feed(&bytes[..sample], sample == bytes.len());
    detector.guess(None, Utf8Detection::Allow)
}
