//! The folder of imported sheets. Unlike results, they gather there, and people edit them.

use super::disk::{self, SCRATCH};
use super::lock::Lock;
use super::manifest::{hash, hash_of_file};
use retort_language::{Error, Result};
use std::collections::BTreeMap;
use std::path::Path;
use std::{fs, io};

/// Holds the hash of each file as it was imported.
const LEDGER: &str = ".retort-imported";

#[derive(Default)]
pub struct Imported {
    /// In the order given.
    pub names: Vec<String>,
    pub notices: Vec<String>,
}

/// Writes each text as STEM.ENDING, over nothing but an earlier import that is untouched. Where that name is taken,
/// it is STEM-2.ENDING, and so on.
pub fn write_imported(folder: &Path, files: &[(String, &str, String)]) -> Result<Imported> {
    let context = format!("cannot write to `{}`", folder.display());
    let _lock = Lock::take(&folder.join(SCRATCH)).map_err(|error| error.within(&context))?;
    write(folder, files).map_err(|cause| Error::failure(format!("{context}: {cause}")))
}

fn write(folder: &Path, files: &[(String, &str, String)]) -> io::Result<Imported> {
    // Without a ledger, every file counts as edited.
    let ledger = fs::read(folder.join(LEDGER)).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok());
    let mut ledger: BTreeMap<String, String> = ledger.unwrap_or_default();
    let mut imported = Imported::default();
    for (stem, ending, text) in files {
        let (new, mut kept) = (hash(text.as_bytes()), None);
        for name in disk::numbered(&format!("{stem}.{ending}")).filter(|name| !imported.names.contains(name)) {
            let (path, found) = (folder.join(&name), hash_of_file(&folder.join(&name)));
            let is_untouched = found.is_some() && ledger.get(&name) == found.as_ref();
            if disk::exists(folder, &name) && !is_untouched && found.as_ref() != Some(&new) {
                kept.get_or_insert((path, "has been edited, or is not an import"));
                continue;
            }
            match replace(folder, &name, text.as_bytes()) {
                Err(_) if found.is_some() => {
                    kept.get_or_insert((path, "cannot be replaced, and may be open in another program"));
                    continue;
                }
                replaced => replaced?,
            }
            let notice =
                kept.map(|(kept, why)| format!("{} {why}. It is kept, and the new one is {name}.", kept.display()));
            let is_changed = is_untouched && *ending == "toml" && found.as_ref() != Some(&new);
            let change = is_changed.then(|| format!("{} held a different import, and is replaced.", path.display()));
            imported.notices.extend(notice.into_iter().chain(change));
            ledger.insert(name.clone(), new);
            imported.names.push(name);
            break;
        }
    }
    replace(folder, LEDGER, &serde_json::to_vec_pretty(&ledger)?)?;
    disk::sync_folder(folder)?;
    Ok(imported)
}

/// The file is whole, old or new, at every moment.
fn replace(folder: &Path, name: &str, bytes: &[u8]) -> io::Result<()> {
    let draft = folder.join(SCRATCH).join("draft");
    let _ = fs::remove_file(&draft);
    let replaced = disk::write_new(&draft, bytes).and_then(|()| fs::rename(&draft, folder.join(name)));
    replaced.inspect_err(|_| drop(fs::remove_file(&draft)))
}
