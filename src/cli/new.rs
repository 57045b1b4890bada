use super::options::Systems;
use super::{import, print};
use retort_findings::{Findings, Section};
use retort_import::{Entrant, Game};
use retort_language::keys::Name;
use retort_language::{Error, Result};
use retort_play::RULE_FILE;
use std::collections::BTreeMap;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

/// Write a commented starting scenario, which runs as it is
#[derive(clap::Args)]
#[command(after_help = "Examples:
  retort new                      List the formats
  retort new duel my-duel.toml
  retort new duel my-duel.toml --from bard.por --from succubus.txt
  retort new encounter my.toml --from party=ann.dnd4e --from party=bo.dnd4e --from reeve.txt
  retort new system my-rules.toml --from nobles")]
pub(super) struct New {
    /// Which kind of scenario, or a rule system's name; leave it out to list them
    format: Option<String>,

    /// The file to write, which must not be there yet [default: FORMAT.toml]
    file: Option<PathBuf>,

    /// Make a side of a sheet, or of any file that `retort import` reads; the same SIDE again makes a party.
    /// For `system`: the verbal duel to write as a rule file
    #[arg(long, value_name = "[SIDE=]FILE", requires = "format")]
    from: Vec<String>,
}

impl New {
    pub fn execute(self, systems: Systems) -> Result<()> {
        let all = systems.iter().flat_map(|it| it.templates().iter().map(|(name, text)| (*name, *text, it.name())));
        let Some(format) = self.format.as_deref().map(Name::from) else {
            let about = |text: &'static str| text.lines().next().unwrap_or("").trim_start_matches("# ");
            let lines: Vec<_> = all.map(|(name, text, _)| format!("  {name:<18}{}", about(text))).collect();
            return print::text(&format!("`retort new FORMAT [FILE]` writes one of these:\n{}", lines.join("\n")));
        };
        let found = all.clone().find(|(name, _, system)| format.is(name) || format.is(system));
        let (name, text, system) =
            found.ok_or_else(|| Error::unknown("format", format.as_str(), all.map(|(name, ..)| name)))?;
        let file = self.file.unwrap_or_else(|| format!("{name}.toml").into());
        if self.from.is_empty() {
            write_new(&file, text)?;
        } else if system == RULE_FILE {
            let (text, left_out) = as_rule_file(&self.from, &file)?;
            write_new(&file, &text)?;
            left_out.iter().for_each(|sentence| print::aside(sentence));
        } else {
            let (text, notes) = cast(&self.from, system, &file)?;
            write_new(&file, &text)?;
            if !notes.is_empty() {
                print::findings(&Findings::new("The characters", notes), false)?;
            }
        }
        let file = file.to_string_lossy();
        let quoted = shlex::try_quote(&file).unwrap_or(file.clone());
        print::text(&format!("Wrote {file}. Edit it, and then:\n  retort run {quoted}"))
    }
}

/// The one scenario in `from` as a rule file, to be saved as `file`, and what that leaves out.
fn as_rule_file(from: &[String], file: &Path) -> Result<(String, Vec<String>)> {
    let [from] = from else { return Err(Error::bad_input("`retort new system` takes one --from, a scenario")) };
    let (text, left_out) = crate::stores::open(Path::new(from), None)?.read(|system, keys| {
        let message = format!("only a verbal duel can be written as a rule file, and {from} is not one");
        let help = "`retort rules SCENARIO` prints a system that is a rule file already";
        system.as_rule_file(keys).ok_or(Error::bad_input(message).help(help))?
    })?;
    crate::stores::standing_at(file, &text)?.matchup()?;
    Ok((text, left_out))
}

/// The scenario that `--from` makes, to be saved as `file`, and what to say of each character.
fn cast(from: &[String], system: &str, file: &Path) -> Result<(String, Vec<Section>)> {
    let game = Game::ALL.into_iter().find(|game| game.system() == system).ok_or_else(|| {
        Error::bad_input(format!("--from cannot make a {system}"))
            .help("it makes a `duel`, an `encounter` or a `system`")
    })?;
    let (mut sides, mut notes) = (Vec::<(String, Vec<Entrant>)>::new(), Vec::new());
    let mut parties = BTreeMap::new();
    for given in from {
        let (party, path) = match given.split_once('=').filter(|_| !Path::new(given).exists()) {
            Some((party, path)) => (Some(party.trim()), Path::new(path)),
            None => (None, Path::new(given)),
        };
        let (name, bytes) = import::bytes_of(path)?;
        let stem = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let entrants = if path == "-" || retort_import::is_character_file(&name, &bytes) {
            let characters = retort_import::read(&name, &bytes)?;
            notes.extend(characters.iter().map(import::section));
            characters.into_iter().map(Entrant::Imported).collect()
        } else {
            let keys = String::from_utf8_lossy(&bytes).parse::<toml::Table>().unwrap_or_default();
            let name = keys.get("name").and_then(toml::Value::as_str).unwrap_or(&stem).into();
            vec![Entrant::Sheet { name, path: seen_from(file, path)? }]
        };
        if from.len() == 1 && party.is_none() {
            sides.extend(entrants.into_iter().map(|entrant| (entrant.name().into(), vec![entrant])));
            break;
        }
        let place = party.map_or(sides.len(), |party| *parties.entry(Name::from(party)).or_insert(sides.len()));
        if place == sides.len() {
            let own = if let [alone] = &entrants[..] { alone.name() } else { &stem };
            sides.push((party.unwrap_or(own).into(), Vec::new()));
        }
        sides[place].1.extend(entrants);
    }
    let text = retort_import::scenario(game, &sides)?;
    crate::stores::standing_at(file, &text)?.matchup()?;
    Ok((text, notes))
}

/// The path to a sheet from the folder of a scenario.
fn seen_from(scenario: &Path, sheet: &Path) -> Result<String> {
    let whole = |path: &Path| {
        path.canonicalize().map_err(|cause| Error::bad_input(format!("cannot find {}: {cause}", path.display())))
    };
    let (folder, sheet) = (whole(&Path::new(".").join(scenario).with_file_name(""))?, whole(sheet)?);
    let mut ups = folder.ancestors().enumerate();
    let path = ups.find_map(|(up, above)| Some(Path::new(&"../".repeat(up)).join(sheet.strip_prefix(above).ok()?)));
    Ok(path.unwrap_or(sheet).to_string_lossy().replace('\\', "/"))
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
    file.write_all(text.as_bytes()).and_then(|()| crate::folder::unless_harmless(file.sync_all())).map_err(|cause| {
        let _ = std::fs::remove_file(path);
        Error::failure(say(&cause))
    })
}
