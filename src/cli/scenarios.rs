use super::{Status, print};
use crate::stores::{example_sheets, examples};
use retort_findings::{Findings, Section, Table, row};
use retort_language::Result;
use retort_language::keys::Name;

/// List the built-in scenarios, or print one to copy and edit
#[derive(clap::Args)]
pub(super) struct Scenarios {
    /// The one to print, or a sheet that one uses
    name: Option<String>,

    /// Print the list as JSON, for scripts
    #[arg(long, conflicts_with = "name")]
    json: bool,
}

impl Scenarios {
    pub fn execute(self) -> Result<Status> {
        let examples = examples();
        if let Some(name) = self.name {
            let (all, name) = ([examples, example_sheets()].concat(), name.strip_suffix(".toml").unwrap_or(&name));
            let text = all[Name::from(name).among("scenario", all.iter().map(|(name, _)| name))?].1;
            print::text(text)?;
            for (sheet, _) in all.iter().filter(|(sheet, _)| text.contains(&format!("sheet = \"{sheet}.toml\""))) {
                print::aside(&format!("A copy needs {sheet}.toml beside it: `retort scenarios {sheet}` prints that."));
            }
            return Ok(Status::Done);
        }
        let mut table = Table::named("scenarios", ["name", "system", "title"]);
        for (name, _) in examples {
            let about = crate::stores::built_in(name)?
                .read(|system, keys| Ok(row![name, system.name(), keys.key("title").read::<String>()?]));
            table.push(about?);
        }
        let mut section = Section::new("");
        section
            .shown(table.clone())
            .data(table)
            .text("`retort run NAME` plays one, and `retort scenarios NAME` prints it.");
        print::findings(&Findings::new("Built-in scenarios", [section]), self.json)?;
        Ok(Status::Done)
    }
}
