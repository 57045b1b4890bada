//! Writing so that it lasts through a power cut, and finding a name that is free.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::Path;

/// Where a run keeps its lock and its unfinished files. It is gone when the run ends.
pub const SCRATCH: &str = ".retort-writing";

pub fn exists(folder: &Path, name: &str) -> bool {
    fs::symlink_metadata(folder.join(name)).is_ok()
}

/// "a.csv", "a-2.csv", "a-3.csv" and so on.
pub fn numbered(name: &str) -> impl Iterator<Item = String> + use<> {
    let name = name.to_owned();
    (1..).map(move |number: u64| if number == 1 { name.clone() } else { marked(&name, &number.to_string()) })
}

/// "a-MARK.csv".
pub fn marked(name: &str, mark: &str) -> String {
    let (stem, ending) = name.split_at(name.rfind('.').unwrap_or(name.len()));
    format!("{stem}-{mark}{ending}")
}

pub fn write_new(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = File::create_new(path)?;
    file.write_all(bytes)?;
    unless_harmless(file.sync_all())
}

/// Forces a folder's names to disk. Windows cannot open a folder, and keeps a journal of them.
pub fn sync_folder(folder: &Path) -> io::Result<()> {
    let sync = || File::open(Path::new(".").join(folder))?.sync_all();
    if cfg!(unix) { unless_harmless(sync()) } else { Ok(()) }
}

/// A sync that fails matters only if it says that the bytes were not written. Network and virtual filesystems that have
/// no way to sync each say so differently: an SMB share on macOS with ENOTSUP, which Rust has no name for.
pub fn unless_harmless(synced: io::Result<()>) -> io::Result<()> {
    const EIO: i32 = 5;
    let is_lost = |cause: &io::Error| {
        matches!(cause.kind(), ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::StaleNetworkFileHandle)
            || (cfg!(unix) && cause.raw_os_error() == Some(EIO))
    };
    synced.or_else(|cause| if is_lost(&cause) { Err(cause) } else { Ok(()) })
}
