//! The output folder: one run at a time, all of its files or none, and never a file that is someone else's.

mod disk;
mod lock;
mod manifest;
mod sheets;
mod swap;
#[cfg(test)]
mod tests;

use lock::Lock;
pub use manifest::Manifest;
use retort_language::{Error, Result};
pub use sheets::write_imported;
use std::fs;
use std::path::{Path, PathBuf};
use swap::Swap;

/// Where a run keeps its lock and its unfinished files. It is gone when the run ends.
const WORKSHOP: &str = ".retort-writing";
const ANOTHER: &str = "or choose another folder with --out";

/// A folder that this run alone may write to.
pub struct Folder {
    path: PathBuf,
    /// The files that the last run wrote.
    earlier: Vec<String>,
    _lock: Lock,
}

impl Folder {
    /// Makes and locks the folder, and puts right whatever a killed run left there.
    pub fn claim(path: &Path) -> Result<Self> {
        let refusal = |error: Error| error.within(format!("cannot write results to `{}`", path.display()));
        let lock = Lock::take(&path.join(WORKSHOP)).map_err(refusal)?;
        Swap::new(path).settle().map_err(|cause| refusal(Error::bad_input(cause.to_string())))?;
        let earlier = manifest::files_listed(&path.join(manifest::NAME)).map_err(|cause| {
            refusal(
                Error::bad_input(format!("its {} {cause}", manifest::NAME)).help(format!("move it away, {ANOTHER}")),
            )
        })?;
        Ok(Self { path: path.into(), earlier, _lock: lock })
    }

    /// Fails if one of `names` is taken by something that the last run did not write.
    pub fn refuse_strangers(&self, names: &[&str]) -> Result<()> {
        let taken = |name: &&&str| !self.is_ours(name) && fs::symlink_metadata(self.path.join(name)).is_ok();
        let Some(name) = names.iter().find(taken) else { return Ok(()) };
        let message = format!("`{}` is in the way, and retort did not write it", self.path.join(name).display());
        Err(Error::bad_input(message).help(format!("move it away, {ANOTHER}")))
    }

    /// Replaces the last run's files with these, and writes the manifest last.
    pub fn write(self, files: Vec<(String, Vec<u8>)>, manifest: &Manifest) -> Result<()> {
        let failure = |cause: String| Error::failure(format!("cannot write to `{}`: {cause}", self.path.display()));
        let names: Vec<&str> = files.iter().map(|(name, _)| name.as_str()).collect();
        if let Some(name) = names.iter().find(|name| !manifest::is_plain(name)) {
            return Err(failure(format!("`{name}` cannot name a result file")));
        }
        self.refuse_strangers(&names)?;
        let earlier: Vec<&str> = self.earlier.iter().map(String::as_str).filter(|name| self.is_ours(name)).collect();
        let swap = Swap::new(&self.path);
        let written = swap.stage(&files, &manifest.render(&names)).and_then(|()| swap.commit(&earlier, &names));
        // If this fails too, the next claim tries again.
        let help = match swap.settle() {
            Ok(()) => "any earlier results there are as they were",
            Err(_) => "the next run into this folder will first put any earlier results back",
        };
        written.map_err(|cause| failure(cause.to_string()).help(help))
    }

    /// A folder or a link that has taken the place of one of our files is not ours.
    fn is_ours(&self, name: &str) -> bool {
        self.earlier.iter().any(|earlier| earlier == name)
            && fs::symlink_metadata(self.path.join(name)).is_ok_and(|found| found.is_file())
    }
}
