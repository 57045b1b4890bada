use super::print;
use crate::folder;
use retort_findings::{Findings, Section};
use retort_import::{Character, characters_csv, limits, skills_csv};
use retort_language::{Error, Result};
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

/// Make sheets of stat blocks and character builders' files
#[derive(clap::Args)]
#[command(after_help = "It reads:
  Pathfinder 1e   A stat block as text or Markdown; Hero Lab's .xml and .por
  D&D 4e          The Character Builder's .dnd4e and its summary; a monster's stat block

Examples:
  retort import succubus.txt party.por
  retort import -                 Paste a stat block")]
pub(super) struct Import {
    /// The files, or - for text that is pasted or piped in
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,

    /// The folder for the sheets, characters.csv and skills.csv
    #[arg(long, value_name = "DIR", default_value = "sheets")]
    out: PathBuf,
}

impl Import {
    pub fn execute(self) -> Result<()> {
        let mut characters = Vec::new();
        for path in &self.files {
            let (name, bytes) = bytes_of(path)?;
            characters.extend(retort_import::read(&name, &bytes)?);
        }
        let sheets = characters.iter().map(|character| (character.slug(), "toml", character.sheet()));
        let tables = [("characters", characters_csv(&characters)), ("skills", skills_csv(&characters))];
        let files: Vec<_> = sheets.chain(tables.map(|(stem, text)| (stem.into(), "csv", text))).collect();
        let written = folder::write_imported(&self.out, &files)?;

        let mut sections: Vec<Section> = characters.iter().map(section).collect();
        let mut last = Section::new("");
        last.warnings(&written.notices);
        let paths = written.names.iter().map(|name| self.out.join(name).display().to_string());
        last.text("Wrote these. A scenario takes a sheet with sheet = \"FILE\", and `retort new` with --from FILE.");
        last.verbatim(paths.collect::<Vec<_>>().join("\n"));
        sections.push(last);
        print::findings(&Findings::new("The characters", sections), false)
    }
}

/// What to call a file, and its bytes, as far as just past the limit.
pub(super) fn bytes_of(path: &Path) -> Result<(String, Vec<u8>)> {
    let (name, source): (String, io::Result<Box<dyn Read>>) = if path == "-" {
        if io::stdin().is_terminal() {
            let end = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
            print::aside(&format!("Paste the stat block, and then press {end} on a line of its own."));
        }
        ("the pasted text".into(), Ok(Box::new(io::stdin())))
    } else {
        (path.display().to_string(), std::fs::File::open(path).map(|file| Box::new(file) as _))
    };
    let mut bytes = Vec::new();
    let read = source.and_then(|source| source.take(limits::FILE_BYTES + 1).read_to_end(&mut bytes));
    read.map_err(|cause| Error::bad_input(format!("cannot read {name}: {cause}")))?;
    Ok((name, bytes))
}

/// Her sums, what was assumed, and what to check.
pub(super) fn section(character: &Character) -> Section {
    let mut section = Section::new(format!("{} ({})", character.name, character.about()));
    if !character.sums.is_empty() {
        section.verbatim(character.sums.join("\n"));
    }
    if !character.notes.is_empty() {
        section.text(character.notes.join(" "));
    }
    section.warnings(&character.warnings);
    section
}
