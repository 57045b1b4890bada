use super::options::Input;
use super::{Status, Systems, print};
use retort_engine::findings::{Findings, Section, Table, row};
use retort_language::Result;
use retort_language::keys::Name;
use retort_language::script::EXPERT;

const ABOUT_EXPERT: &str = "Plays to win, without seeing the coming dice. It is not a script.";

/// List the policies that a side can use, and print their scripts
#[derive(clap::Args)]
#[command(after_help = "SCENARIO may also be a rule system's name, for its built-in policies.

Examples:
  retort policies verbal-duel
  retort policies nobles measured")]
pub(super) struct Policies {
    #[command(flatten)]
    input: Input,

    /// The policies to print, in the form in which a scenario writes its own
    names: Vec<String>,

    /// Print the list as JSON, for scripts
    #[arg(long, conflicts_with = "names")]
    json: bool,
}

impl Policies {
    pub fn execute(self, systems: Systems) -> Result<Status> {
        let (scenario, is_system) = self.input.open_or_system(systems)?;
        if !is_system {
            scenario.matchup()?;
        }
        scenario.read(|system, keys| {
            let (policies, mut names) = (keys.key("policies"), keys.key("policies").names());
            if !names.iter().any(|name| name.is(EXPERT)) {
                names.push(EXPERT.into());
            }
            for wanted in &self.names {
                let name = &names[Name::from(wanted.as_str()).among("policy", &names)?];
                let is_script = policies.key(name).is_there();
                print::text(&if is_script {
                    policies.key(name).to_toml_at(&["policies", name.as_str()])
                } else {
                    format!("# {ABOUT_EXPERT}")
                })?;
            }
            if !self.names.is_empty() {
                return Ok(Status::Done);
            }
            let mut table = Table::named("policies", ["policy", "from", "about"]);
            for name in &names {
                let policy = policies.key(name);
                let about = if policy.is_there() {
                    policy.key("about").read_if_there::<String>()?
                } else {
                    Some(ABOUT_EXPERT.into())
                };
                let is_own = policy.is_there() && !policy.is_built_in();
                table.push(row![name.as_str(), if is_own { "the scenario" } else { "built in" }, about]);
            }
            let mut section = Section::new("");
            section.shown(table.clone()).data(table).text("Add a policy's name to this command to print its script.");
            print::findings(&Findings::new(format!("Policies for {}", system.name()), [section]), self.json)?;
            Ok(Status::Done)
        })
    }
}
