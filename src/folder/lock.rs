//! Keeping a second run out, and leaving nothing behind. The system frees the lock of a run that is killed.

use super::ANOTHER;
use retort_language::{Error, Result};
use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

/// A run that is just leaving can remove the file or its folders under us; then we start over.
const ATTEMPTS: usize = 8;

pub struct Lock {
    path: PathBuf,
    file: Option<File>,
    /// The folders to remove if they are left empty, deepest first.
    made: Vec<PathBuf>,
}

impl Lock {
    pub fn take(workshop: &Path) -> Result<Self> {
        let missing = workshop.ancestors().skip(1).take_while(|folder| fs::symlink_metadata(folder).is_err());
        let made = [workshop].into_iter().chain(missing).map(Into::into).collect();
        let mut lock = Self { path: workshop.join("lock"), file: None, made };
        let mut attempts = 1..ATTEMPTS;
        let cause = loop {
            match open_locked(workshop, &lock.path) {
                Ok(file) => {
                    lock.file = Some(file);
                    return Ok(lock);
                }
                Err(cause) if cause.kind() == ErrorKind::NotFound && attempts.next().is_some() => {}
                Err(cause) => break cause,
            }
        };
        let (cause, cure) = match cause.kind() {
            ErrorKind::WouldBlock => ("another run is using it".into(), "wait for that run to end"),
            ErrorKind::NotADirectory | ErrorKind::AlreadyExists => ("a file is in the way".into(), "move the file"),
            _ => (cause.to_string(), "make it writable"),
        };
        Err(Error::bad_input(cause).help(format!("{cure}, {ANOTHER}")))
    }
}

fn open_locked(workshop: &Path, path: &Path) -> io::Result<File> {
    fs::create_dir_all(workshop)?;
    if workshop.is_symlink() || path.is_symlink() {
        return Err(ErrorKind::AlreadyExists.into());
    }
    let file = File::options().write(true).create(true).truncate(false).open(path)?;
    file.try_lock().map_err(|cause| match cause {
        TryLockError::WouldBlock => ErrorKind::WouldBlock.into(),
        TryLockError::Error(cause) => cause,
    })?;
    // See `drop`: this file was removed after we opened it, so its lock keeps nobody out.
    if file.metadata()?.len() > 0 { Err(ErrorKind::NotFound.into()) } else { Ok(file) }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // Whatever cannot be tidied does no harm to the next run.
        if let Some(file) = self.file.take()
            && fs::remove_file(&self.path).is_ok()
        {
            let _ = file.set_len(1);
        }
        for folder in &self.made {
            let _ = fs::remove_dir(folder);
        }
    }
}
