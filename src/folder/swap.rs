//! Exchanging one run's files for the next one's, so that it can be undone from any point.
//!
//! The new files are written whole in `new/`. Then only renames follow: the old manifest and its files go to `old/`,
//! the new files come in, and the new manifest comes last. So a folder with a manifest holds exactly that run.

use super::disk::{SCRATCH, exists, sync_folder, write_new};
use super::manifest;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

pub struct Swap {
    folder: PathBuf,
    new: PathBuf,
    old: PathBuf,
}

impl Swap {
    pub fn new(folder: &Path) -> Self {
        let scratch = folder.join(SCRATCH);
        Self { folder: folder.into(), new: scratch.join("new"), old: scratch.join("old") }
    }

    /// Everything that needs room on the disk.
    pub fn stage(&self, files: &[(String, Vec<u8>)], manifest: &str) -> io::Result<()> {
        fs::create_dir(&self.new)?;
        fs::create_dir(&self.old)?;
        for (name, bytes) in files {
            write_new(&self.new.join(name), bytes).map_err(about(name))?;
        }
        // `settle` trusts this manifest, so it appears whole or not at all.
        let draft = self.new.join(SCRATCH);
        write_new(&draft, manifest.as_bytes())?;
        fs::rename(draft, self.new.join(manifest::NAME))?;
        [&self.new, &self.folder.join(SCRATCH), &self.folder].into_iter().try_for_each(|folder| sync_folder(folder))
    }

    pub fn commit(&self, earlier: &[&str], names: &[&str]) -> io::Result<()> {
        for (name, from, to) in self.moves(earlier, names) {
            // A disk may reorder renames, but none may pass a manifest's.
            let fence = || if name == manifest::NAME { sync_folder(from).and(sync_folder(to)) } else { Ok(()) };
            fence().and_then(|()| shift(name, from, to)).and_then(|()| fence())?;
        }
        Ok(())
    }

    /// Each file's name, and the folders that it goes from and to, in order.
    pub fn moves<'a>(&'a self, earlier: &[&'a str], names: &[&'a str]) -> Vec<(&'a str, &'a Path, &'a Path)> {
        let old_manifest = exists(&self.folder, manifest::NAME).then_some(&manifest::NAME);
        let out = old_manifest.into_iter().chain(earlier).map(|&name| (name, &*self.folder, &*self.old));
        out.chain(names.iter().chain([&manifest::NAME]).map(|&name| (name, &*self.new, &*self.folder))).collect()
    }

    /// Undoes a swap that did not finish, and clears up. It may itself be killed and run again.
    pub fn settle(&self) -> io::Result<()> {
        let listed = |folder: &Path| {
            let unreadable = |cause| io::Error::other(format!("the manifest in `{}` {cause}", folder.display()));
            manifest::listing(&folder.join(manifest::NAME)).map(|listing| listing.files).map_err(unreadable)
        };
        let unfinished = !exists(&self.folder, manifest::NAME);
        if unfinished {
            for name in listed(&self.new)? {
                if !exists(&self.new, &name) && self.folder.join(&name).is_file() {
                    shift(&name, &self.folder, &self.new)?;
                }
            }
        }
        discard(&self.new)?;
        if unfinished {
            for name in listed(&self.old)?.iter().map(String::as_str).chain([manifest::NAME]) {
                if exists(&self.old, name) {
                    shift(name, &self.old, &self.folder)?;
                }
            }
        }
        discard(&self.old)
    }
}

/// A rename that replaces nothing.
pub fn shift(name: &str, from: &Path, to: &Path) -> io::Result<()> {
    if exists(to, name) {
        return Err(io::Error::other(format!("`{name}` is in the way, and retort did not write it")));
    }
    fs::rename(from.join(name), to.join(name)).map_err(about(name))
}

/// The manifest goes first, so that a half-cleared folder is never taken for a half-done swap.
fn discard(folder: &Path) -> io::Result<()> {
    let unless_gone = |cause: io::Error| if cause.kind() == ErrorKind::NotFound { Ok(()) } else { Err(cause) };
    fs::remove_file(folder.join(manifest::NAME)).or_else(unless_gone)?;
    fs::remove_dir_all(folder).or_else(unless_gone)
}

fn about(name: &str) -> impl Fn(io::Error) -> io::Error {
    move |cause| io::Error::new(cause.kind(), format!("{name}: {cause}"))
}
