//! Files out of a zip, within the limits.

use crate::{limits, text};
use rawzip::{CompressionMethod, ZipArchive, ZipArchiveEntryWayfinder, ZipSliceArchive};
use retort_language::{Error, Result};
use std::io::Read;

pub(crate) struct Zipped<'a> {
    archive: ZipSliceArchive<&'a [u8]>,
    files: Vec<(String, ZipArchiveEntryWayfinder, CompressionMethod)>,
    bytes_left: u64,
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::bad_input(format!("this zip file is damaged ({cause})")).help("save or download it again")
}

impl<'a> Zipped<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self> {
        let archive = ZipArchive::from_slice(bytes).map_err(damaged)?;
        let mut files = Vec::new();
        for (count, entry) in archive.entries().enumerate() {
            retort_language::limits::check(count + 1, limits::ZIP_ENTRIES, "it holds more files")?;
            let entry = entry.map_err(damaged)?;
            files.push((comparable(entry.file_path().as_ref()), entry.wayfinder(), entry.compression_method()));
        }
        Ok(Self { archive, files, bytes_left: limits::UNPACKED_BYTES })
    }

    pub fn has(&self, name: &str) -> bool {
        let wanted = comparable(name.as_bytes());
        self.files.iter().any(|(its, ..)| *its == wanted)
    }

    pub fn text(&mut self, name: &str) -> Result<String> {
        let wanted = comparable(name.as_bytes());
        let found = self.files.iter().rfind(|(its, ..)| *its == wanted);
        let (_, place, method) = *found.ok_or_else(|| damaged(format!("it lacks {name}")))?;
        let size = place.uncompressed_size_hint();
        self.bytes_left = self.bytes_left.checked_sub(size).ok_or_else(|| {
            Error::bad_input(format!("unpacked, it is larger than the limit of {} bytes", limits::UNPACKED_BYTES))
        })?;
        let entry = self.archive.get_entry(place).map_err(damaged)?;
        let unpacked: Box<dyn Read> = match method {
            CompressionMethod::STORE => Box::new(entry.data()),
            CompressionMethod::DEFLATE => Box::new(flate2::bufread::DeflateDecoder::new(entry.data())),
            _ => return Err(damaged("it is packed in a way that Hero Lab does not use")),
        };
        // A file that runs past its stated size fails the check.
        let mut bytes = Vec::new();
        entry.verifying_reader(unpacked.take(size + 1)).read_to_end(&mut bytes).map_err(damaged)?;
        text::decode(&bytes)
    }
}

/// A name's ASCII letters and digits: a zip need not say how the others are encoded.
fn comparable(name: &[u8]) -> String {
    name.iter().filter(|byte| byte.is_ascii_alphanumeric()).map(|byte| char::from(byte.to_ascii_lowercase())).collect()
}
