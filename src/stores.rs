//! Where the command and the library find scenarios: on disk, or built in.

use include_dir::{Dir, include_dir};
use retort_import::Character;
use retort_language::{Error, Result};
use retort_play::{File, FileStore, Scenario};
use std::collections::BTreeMap;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

static EXAMPLES: Dir = include_dir!("$CARGO_MANIFEST_DIR/scenarios");

/// Tells the user something that is no part of the answer.
type Aside = fn(&str);

struct Disk {
    /// The file that the user named. All others are named by it, and it may be a stranger's.
    scenario: PathBuf,
    aside: Option<Aside>,
    /// A sweep reads each sheet again for every cell.
    imported: Mutex<BTreeMap<PathBuf, Option<Character>>>,
}

struct BuiltIn;

fn disk_file(scenario: &Path, aside: Option<Aside>) -> File {
    File::new(Arc::new(Disk { scenario: scenario.into(), aside, imported: Mutex::default() }), scenario)
}

impl FileStore for Disk {
    fn bytes(&self, path: &Path, most: u64) -> io::Result<Vec<u8>> {
        // Reading a pipe or a terminal would wait for ever.
        if path != self.scenario && !path.metadata()?.is_file() {
            return Err(io::Error::other("it is a folder, a pipe or a device, and not a plain file"));
        }
        let mut bytes = Vec::new();
        std::fs::File::open(path)?.take(most).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn imported(&self, path: &Path, system: &str) -> Result<Option<String>> {
        let mut imported = self.imported.lock().unwrap_or_else(PoisonError::into_inner);
        if !imported.contains_key(path) {
            // A file that cannot be read is refused when it is read as TOML.
            let bytes = self.bytes(path, retort_import::limits::FILE_BYTES + 1).unwrap_or_default();
            let character = retort_import::as_sheet(&path.to_string_lossy(), &bytes)?;
            if let Some((character, aside)) = character.as_ref().zip(self.aside) {
                let (name, path) = (&character.name, path.display());
                aside(&format!("{name} is read from {path}. `retort import` shows the sums and what was assumed."));
                character.warnings.iter().for_each(|warning| aside(&format!("  Check: {warning}")));
            }
            imported.insert(path.into(), character);
        }
        imported[path].as_ref().map(|character| character.sheet_for(system)).transpose()
    }

    /// Only TOML files in the scenario's own folder, or below it.
    fn may_quote(&self, path: &Path) -> bool {
        let folder = Path::new(".").join(&self.scenario).with_file_name("").canonicalize();
        let (Ok(folder), Ok(path)) = (folder, path.canonicalize()) else { return false };
        path.starts_with(folder) && path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml"))
    }

    fn is_same(&self, one: &Path, other: &Path) -> bool {
        one == other || one.canonicalize().is_ok_and(|one| other.canonicalize().is_ok_and(|other| one == other))
    }
}

impl FileStore for BuiltIn {
    fn bytes(&self, path: &Path, _: u64) -> io::Result<Vec<u8>> {
        let file = EXAMPLES.get_file(path).ok_or_else(|| io::Error::other("it is not built in"))?;
        Ok(file.contents().to_vec())
    }
}

/// A built-in scenario, even if a file has its name.
pub fn built_in(name: &str) -> Result<Scenario> {
    Scenario::open(File::new(Arc::new(BuiltIn), format!("{name}.toml")), retort_built_in::ALL)
}

/// A scenario whose sheets are looked for in the current folder.
pub fn from_toml(text: &str) -> Result<Scenario> {
    standing_at(Path::new("scenario.toml"), text)
}

/// The scenario that this text would be if it were saved at `path`.
pub fn standing_at(path: &Path, text: &str) -> Result<Scenario> {
    Scenario::new(disk_file(path, None), text, retort_built_in::ALL)
}

/// A TOML file, a run's manifest, or a built-in scenario by its name, which a file on disk hides. `aside` is told what
/// there is to check in a sheet that is another program's file.
pub fn open(path: &Path, aside: Option<Aside>) -> Result<Scenario> {
    let with_ending = path.with_added_extension("toml");
    let on_disk = [path, &with_ending].into_iter().find(|path| path.exists() && !path.is_dir());
    let built_in = [path, &with_ending].into_iter().find(|path| EXAMPLES.get_file(path).is_some());
    match (on_disk, built_in) {
        (Some(path), _) => Scenario::open(disk_file(path, aside), retort_built_in::ALL),
        (None, Some(path)) => Scenario::open(File::new(Arc::new(BuiltIn), path), retort_built_in::ALL),
        _ if path.is_dir() => Err(Error::bad_input(format!("`{}` is a folder, not a scenario", path.display()))),
        _ => Err(Error::unknown("scenario", &path.to_string_lossy(), examples().iter().map(|(name, _)| name))
            .within("there is no such file, and none is built in")),
    }
}

/// The names and texts of the built-in scenarios.
pub fn examples() -> Vec<(&'static str, &'static str)> {
    named(EXAMPLES.files())
}

/// The same of the sheets that they use, such as `sheets/advocate`.
pub fn example_sheets() -> Vec<(&'static str, &'static str)> {
    named(EXAMPLES.dirs().flat_map(Dir::files))
}

fn named(files: impl Iterator<Item = &'static include_dir::File<'static>>) -> Vec<(&'static str, &'static str)> {
    let named = files.filter_map(|file| Some((file.path().to_str()?.strip_suffix(".toml")?, file.contents_utf8()?)));
    let mut examples: Vec<_> = named.collect();
    examples.sort_unstable();
    examples
}
