use super::{Status, Systems, print};
use retort_language::keys::Name;
use retort_language::{Error, Result};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

/// Write a commented starting scenario, which runs as it is
#[derive(clap::Args)]
#[command(after_help = "Examples:
  retort new                      List the formats
  retort new duel my-duel.toml")]
pub(super) struct New {
    /// Which kind of scenario, or a rule system's name; leave it out to list them
    format: Option<String>,

    /// The file to write, which must not be there yet [default: FORMAT.toml]
    file: Option<PathBuf>,
}

impl New {
    pub fn execute(self, systems: Systems) -> Result<Status> {
        let all = systems
            .iter()
            .flat_map(|system| system.templates().iter().map(|(name, text)| (*name, *text, system.name())));
        let Some(format) = self.format.as_deref().map(Name::from) else {
            let about = |text: &'static str| text.lines().next().unwrap_or("").trim_start_matches("# ");
            let lines: Vec<_> = all.map(|(name, text, _)| format!("  {name:<18}{}", about(text))).collect();
            print::text(&format!("`retort new FORMAT [FILE]` writes one of these:\n{}", lines.join("\n")))?;
            return Ok(Status::Done);
        };
        let found = all.clone().find(|(name, _, system)| format.is(name) || format.is(system));
        let (name, text, _) =
            found.ok_or_else(|| Error::unknown("format", format.as_str(), all.map(|(name, ..)| name)))?;
        let file = self.file.unwrap_or_else(|| format!("{name}.toml").into());
        write_new(&file, text)?;
        let file = file.to_string_lossy();
        print::text(&format!(
            "Wrote {file}. Edit it, and then:\n  retort run {}",
            shlex::try_quote(&file).unwrap_or(file.clone())
        ))?;
        Ok(Status::Done)
    }
}

/// Writes a whole file or none, and never over another.
fn write_new(path: &Path, text: &str) -> Result<()> {
    let say = |cause: &std::io::Error| format!("cannot write {}: {cause}", path.display());
    let mut file = std::fs::File::create_new(path).map_err(|cause| match cause.kind() {
        ErrorKind::AlreadyExists => {
            Error::bad_input(format!("{} is there already", path.display())).help("give another name")
        }
        ErrorKind::StorageFull => Error::failure(say(&cause)),
        _ => Error::bad_input(say(&cause)),
    })?;
    file.write_all(text.as_bytes()).map_err(|cause| {
        let _ = std::fs::remove_file(path);
        Error::failure(say(&cause))
    })
}
