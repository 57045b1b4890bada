//! The output folder: one run at a time, all of its files or none, and never a file that is someone else's.

mod disk;
mod lock;
mod manifest;
mod sheets;
mod swap;
#[cfg(test)]
mod tests;

use disk::SCRATCH;
pub use disk::unless_harmless;
use lock::{ANOTHER, Lock};
use manifest::Listing;
pub use manifest::Manifest;
use retort_language::{Error, Result};
pub use sheets::write_imported;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{fs, io};
use swap::Swap;

/// The folder within, for results that cannot take their place.
const SPARE: &str = "new-results";

/// A folder that this run alone may write to.
pub struct Folder {
    path: PathBuf,
    /// What the last run wrote.
    earlier: Listing,
    /// The name of the command's input, if that is in this folder.
    input: Option<String>,
    _lock: Lock,
}

impl Folder {
    /// Makes and locks the folder, and puts right whatever a killed run left there.
    pub fn claim(path: &Path) -> Result<Self> {
        let refusal = |error: Error| error.within(format!("cannot write results to `{}`", path.display()));
        let lock = Lock::take(&path.join(SCRATCH)).map_err(refusal)?;
        Swap::new(path).settle().map_err(|cause| refusal(Error::bad_input(cause.to_string())))?;
        let unusable = |cause| Error::bad_input(format!("its {} {cause}", manifest::NAME));
        let earlier = manifest::listing(&path.join(manifest::NAME))
            .map_err(|cause| refusal(unusable(cause).help(format!("move it away, {ANOTHER}"))))?;
        Ok(Self { path: path.into(), earlier, input: None, _lock: lock })
    }

    /// Leaves the file that the command reads where it is, should it be in this folder.
    pub fn sparing(self, input: &Path) -> Self {
        let (folder, input) = (self.path.canonicalize().ok(), input.canonicalize().ok());
        let inside = input.filter(|input| input.parent() == folder.as_deref());
        Self { input: inside.and_then(|input| Some(input.file_name()?.to_str()?.into())), ..self }
    }

    /// Fails if one of `names` is taken by something that the last run did not write.
    pub fn refuse_strangers(&self, names: &[&str]) -> Result<()> {
        let taken = |name: &&&str| !self.is_ours(name) && !self.is_input(name) && disk::exists(&self.path, name);
        let Some(name) = names.iter().find(taken) else { return Ok(()) };
        let message = format!("`{}` is in the way, and retort did not write it", self.path.join(name).display());
        Err(Error::bad_input(message).help(format!("move it away, {ANOTHER}")))
    }

    /// Replaces the last run's files with these, and writes the manifest last. It says what else it had to do.
    pub fn write(self, mut files: Vec<(String, Vec<u8>)>, manifest: &Manifest) -> Result<Vec<String>> {
        let failure = |cause: String| Error::failure(format!("cannot write to `{}`: {cause}", self.path.display()));
        if let Some((name, _)) = files.iter().find(|(name, _)| !manifest::is_plain(name)) {
            return Err(failure(format!("`{name}` cannot name a result file")));
        }
        self.refuse_strangers(&names(&files))?;
        let mut notices = Vec::from_iter(self.make_way_for_input(&mut files));
        let Err(cause) = self.replace(&files, manifest, &mut notices) else { return Ok(notices) };
        notices.push(match self.write_spare(&files, manifest) {
            Some(spare) => format!(
                "This run's files are in `{}`. If a file is open in another program, close it.",
                spare.display()
            ),
            None => "Make room, or choose another folder with --out.".into(),
        });
        Err(failure(cause.to_string()).help(notices.join(" ")))
    }

    /// Saves finished work when an old file cannot be replaced, as when Excel has it open on Windows.
    fn write_spare(&self, files: &[(String, Vec<u8>)], manifest: &Manifest) -> Option<PathBuf> {
        let spare = self.path.join(disk::numbered(SPARE).find(|name| !disk::exists(&self.path, name))?);
        Self::claim(&spare).ok()?.replace(files, manifest, &mut Vec::new()).ok().map(|()| spare)
    }

    /// All of the files, or none.
    fn replace(&self, files: &[(String, Vec<u8>)], manifest: &Manifest, notices: &mut Vec<String>) -> io::Result<()> {
        let written = self.exchange(files, manifest, notices);
        // If this fails too, the next claim tries again.
        let earlier = match Swap::new(&self.path).settle() {
            Ok(()) => "Any earlier results there are as they were.",
            Err(_) => "The next run into this folder will first put any earlier results back.",
        };
        written.inspect_err(|_| notices.push(earlier.into()))
    }

    /// A result that has the input's name takes another.
    fn make_way_for_input(&self, files: &mut [(String, Vec<u8>)]) -> Option<String> {
        let place = files.iter().position(|(name, _)| self.is_input(name))?;
        let (name, bytes) = &files[place];
        if self.is_untouched(name) && fs::read(self.path.join(name)).is_ok_and(|found| found == *bytes) {
            return None;
        }
        let is_free = |other: &String| !disk::exists(&self.path, other) || self.is_untouched(other);
        let other = disk::numbered(name).filter(|other| !names(files).contains(&other.as_str())).find(is_free)?;
        let notice = format!("{name} is this command's input, and stays as it is. The result of that name is {other}.");
        files[place].0 = other;
        Some(notice)
    }

    fn exchange(&self, files: &[(String, Vec<u8>)], manifest: &Manifest, notices: &mut Vec<String>) -> io::Result<()> {
        let swap = Swap::new(&self.path);
        let (new, mut replaced, mut edited, mut kept) = (names(files), Vec::new(), Vec::new(), BTreeSet::new());
        for name in self.earlier.files.union(&self.earlier.kept).filter(|name| self.is_ours(name)) {
            if !new.contains(&name.as_str()) && (self.is_input(name) || self.earlier.kept.contains(name)) {
                kept.insert(name.clone());
            } else if self.is_untouched(name) {
                replaced.push(name.as_str());
            } else {
                edited.push(name);
            }
        }
        swap.stage(files, &manifest.render(files, &kept))?;
        let free = |name: &str, mark: &str| {
            let mut all = disk::numbered(&disk::marked(name, mark));
            all.find(|name| !disk::exists(&self.path, name) && !new.contains(&name.as_str())).unwrap_or_default()
        };
        for name in edited {
            let aside = free(name, "edited");
            fs::rename(self.path.join(name), self.path.join(&aside))?;
            notices.push(format!("{name} has been edited since it was written, and is kept as {aside}."));
        }
        // The manifest's place cannot be given up, so one that is worth keeping is copied.
        if disk::exists(&self.path, manifest::NAME) {
            let bytes = fs::read(self.path.join(manifest::NAME))?;
            let is_input = self.is_input(manifest::NAME) && !manifest.is_same_run(&bytes);
            if is_input || self.earlier.is_edited(&bytes) {
                let why = if is_input { "is this command's input" } else { "has been edited since it was written" };
                let mark = if is_input { "input" } else { "edited" };
                let aside = free(manifest::NAME, mark);
                disk::write_new(&self.path.join(&aside), &bytes)?;
                notices.push(format!("{} {why}, and is kept as {aside}.", manifest::NAME));
            }
        }
        swap.commit(&replaced, &new)
    }

    fn is_input(&self, name: &str) -> bool {
        self.input.as_deref() == Some(name)
    }

    /// A folder or a link that has taken the place of one of our files is not ours.
    fn is_ours(&self, name: &str) -> bool {
        (self.earlier.files.contains(name) || self.earlier.kept.contains(name))
            && fs::symlink_metadata(self.path.join(name)).is_ok_and(|found| found.is_file())
    }

    /// Whether the last run wrote it and, as far as its manifest can tell, nobody has changed it since.
    fn is_untouched(&self, name: &str) -> bool {
        let is_as_written = |hash: &String| manifest::hash_of_file(&self.path.join(name)).as_ref() == Some(hash);
        self.earlier.files.contains(name)
            && self.is_ours(name)
            && self.earlier.hashes.get(name).is_none_or(is_as_written)
    }
}

fn names(files: &[(String, Vec<u8>)]) -> Vec<&str> {
    files.iter().map(|(name, _)| name.as_str()).collect()
}
