//! `manifest.json`: how to get a run's files again, and which files are its own.

use super::disk::SCRATCH;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::{fs, io};

pub const NAME: &str = "manifest.json";
const FORMAT: u64 = 1;

/// What was run.
#[derive(Default, Serialize)]
pub struct Manifest {
    pub command: String,
    /// Only those that decide the results.
    pub arguments: Vec<String>,
    pub seed: u64,
    pub duels: u64,
    /// The run was interrupted, and `duels` is how many had finished.
    pub partial: bool,
    /// By side. A manifest without it is from when a side that named no policy played `measured`.
    pub policies: BTreeMap<String, String>,
    /// After `--set`.
    pub scenario: serde_json::Value,
}

#[derive(Serialize)]
struct Written<'a> {
    format: u64,
    version: &'a str,
    #[serde(flatten)]
    run: &'a Manifest,
    files: BTreeSet<&'a str>,
    hashes: BTreeMap<&'a str, String>,
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    kept: &'a BTreeSet<String>,
    /// Of this very text, with this value empty.
    checksum: String,
}

/// What a manifest says of its folder.
#[derive(Default, Deserialize)]
pub struct Listing {
    // `manifest.json` is a common name: one that lacks any of the first three is another program's.
    #[serde(rename = "version")]
    _version: String,
    #[serde(rename = "seed")]
    _seed: u64,
    pub files: BTreeSet<String>,
    /// The first release wrote none.
    #[serde(default)]
    pub hashes: BTreeMap<String, String>,
    /// Files of an earlier run that stayed because they were a command's input.
    #[serde(default)]
    pub kept: BTreeSet<String>,
    /// The first release wrote none.
    checksum: Option<String>,
}

impl Manifest {
    pub(super) fn render(&self, files: &[(String, Vec<u8>)], kept: &BTreeSet<String>) -> String {
        let hashes: BTreeMap<_, _> = files.iter().map(|(name, bytes)| (name.as_str(), hash(bytes))).collect();
        let (files, version) = (hashes.keys().copied().collect(), env!("CARGO_PKG_VERSION"));
        let mut written = Written { format: FORMAT, version, run: self, files, hashes, kept, checksum: String::new() };
        let text = |written: &Written| serde_json::to_string_pretty(written).expect("every key is a string") + "\n";
        written.checksum = hash(text(&written).as_bytes());
        text(&written)
    }

    /// Whether the manifest with these bytes is of this very run.
    pub(super) fn is_same_run(&self, bytes: &[u8]) -> bool {
        let (own, other) = (serde_json::json!(self), serde_json::from_slice(bytes).unwrap_or(serde_json::Value::Null));
        own.as_object().into_iter().flatten().all(|(key, value)| other[key] == *value)
    }
}

impl Listing {
    /// Whether the manifest with these bytes, which this was read from, has been changed since it was written.
    pub fn is_edited(&self, bytes: &[u8]) -> bool {
        let without = |checksum: &str| String::from_utf8_lossy(bytes).replace(&format!("\"{checksum}\""), "\"\"");
        self.checksum.as_ref().is_some_and(|checksum| hash(without(checksum).as_bytes()) != *checksum)
    }
}

/// The files of the manifest at `path`, if there is one. An error completes the sentence "the manifest ...".
pub fn listing(path: &Path) -> Result<Listing, String> {
    const FOREIGN: &str = "is damaged, or was not written by retort";
    let unreadable = |cause| format!("cannot be read: {cause}");
    match fs::symlink_metadata(path) {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => return Ok(Listing::default()),
        Err(cause) => return Err(unreadable(cause)),
        Ok(found) if !found.is_file() => return Err(FOREIGN.into()),
        Ok(_) => {}
    }
    let file = io::BufReader::new(fs::File::open(path).map_err(unreadable)?);
    let json: serde_json::Value = serde_json::from_reader(file).map_err(|_| FOREIGN)?;
    match json["format"].as_u64() {
        Some(FORMAT) => {}
        Some(newer) if newer > FORMAT => return Err(format!("has format {newer}, which needs a newer retort")),
        _ => return Err(FOREIGN.into()),
    }
    let listing = Listing::deserialize(json).map_err(|_| FOREIGN)?;
    match listing.files.union(&listing.kept).find(|name| !is_plain(name)).cloned() {
        Some(name) => Err(format!("lists `{name}`, which is not the name of a result file")),
        None => Ok(listing),
    }
}

/// Whether `name` is a file directly in the folder on every system, and none of the folder's own.
pub fn is_plain(name: &str) -> bool {
    !name.is_empty()
        && !name.contains(|c: char| c.is_control() || "/\\:".contains(c))
        && !name.ends_with(['.', ' '])
        && ![NAME, SCRATCH].iter().any(|own| own.eq_ignore_ascii_case(name))
}

/// The length and the CRC-32. It is to notice an edit, not a forgery.
pub fn hash(bytes: &[u8]) -> String {
    format!("{}:{:08x}", bytes.len(), crc32fast::hash(bytes))
}

/// `None` unless it is a plain file that can be read, and of a size that retort might have written.
pub fn hash_of_file(path: &Path) -> Option<String> {
    fs::symlink_metadata(path).ok().filter(|found| found.is_file() && found.len() < 1 << 29)?;
    Some(hash(&fs::read(path).ok()?))
}
