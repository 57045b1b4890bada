//! Keeping a second run out, and leaving nothing behind. The system frees the lock of a run that is killed.

use retort_language::{Error, Result};
use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

/// A run that is just leaving can remove the file or its folders under us; then we start over.
const ATTEMPTS: usize = 8;
const MARKER: &str = "in-use";
pub const ANOTHER: &str = "or choose another folder with --out";

pub struct Lock {
    path: PathBuf,
    file: Option<File>,
    /// Where the filesystem has no locks, whoever makes this folder holds the lock.
    marker: Option<PathBuf>,
    /// The folders to remove if they are left empty, deepest first.
    made: Vec<PathBuf>,
}

impl Lock {
    pub fn take(scratch: &Path) -> Result<Self> {
        Self::take_with(scratch, File::try_lock)
    }

    pub(super) fn take_with(scratch: &Path, try_lock: fn(&File) -> Result<(), TryLockError>) -> Result<Self> {
        let missing = scratch.ancestors().skip(1).take_while(|folder| fs::symlink_metadata(folder).is_err());
        let made = [scratch].into_iter().chain(missing).map(Into::into).collect();
        let mut lock = Self { path: scratch.join("lock"), file: None, marker: None, made };
        let mut attempts = 1..ATTEMPTS;
        let cause = loop {
            match lock.hold(scratch, try_lock) {
                Ok(()) => return Ok(lock),
                Err(cause) if cause.kind() == ErrorKind::NotFound && attempts.next().is_some() => {}
                Err(cause) => break cause,
            }
        };
        let (cause, cure) = match cause.kind() {
            ErrorKind::WouldBlock => ("another run is using it".into(), "wait for that run to end"),
            ErrorKind::ResourceBusy => {
                let message =
                    "another run is using it, or was killed while it did: its filesystem has no locks to tell by";
                let help = format!("if none is running, delete `{}`", scratch.join(MARKER).display());
                return Err(Error::bad_input(message).help(help));
            }
            ErrorKind::NotADirectory | ErrorKind::AlreadyExists => ("a file is in the way".into(), "move the file"),
            _ => (cause.to_string(), "make it writable"),
        };
        Err(Error::bad_input(cause).help(format!("{cure}, {ANOTHER}")))
    }

    fn hold(&mut self, scratch: &Path, try_lock: fn(&File) -> Result<(), TryLockError>) -> io::Result<()> {
        fs::create_dir_all(scratch)?;
        if scratch.is_symlink() || self.path.is_symlink() {
            return Err(ErrorKind::AlreadyExists.into());
        }
        let file = File::options().write(true).create(true).truncate(false).open(&self.path)?;
        match try_lock(&file) {
            // See `drop`: this file was removed after we opened it, so its lock keeps nobody out.
            Ok(()) if file.metadata()?.len() > 0 => return Err(ErrorKind::NotFound.into()),
            Ok(()) => self.file = Some(file),
            Err(TryLockError::WouldBlock) => return Err(ErrorKind::WouldBlock.into()),
            Err(TryLockError::Error(_)) => {
                drop(file);
                let _ = fs::remove_file(&self.path);
                let marker = scratch.join(MARKER);
                let is_held = |cause: &io::Error| cause.kind() == ErrorKind::AlreadyExists;
                fs::create_dir(&marker)
                    .map_err(|cause| if is_held(&cause) { ErrorKind::ResourceBusy.into() } else { cause })?;
                self.marker = Some(marker);
            }
        }
        Ok(())
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // Whatever cannot be tidied does no harm to the next run.
        if let Some(file) = self.file.take()
            && fs::remove_file(&self.path).is_ok()
        {
            let _ = file.set_len(1);
        }
        for folder in self.marker.iter().chain(&self.made) {
            let _ = fs::remove_dir(folder);
        }
    }
}
