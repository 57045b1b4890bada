use super::options::Input;
use super::{Status, Systems, print};
use retort_findings::{Findings, Section, Table, row};
use retort_language::Result;
use retort_language::keys::{Name, to_toml_at};
use retort_language::script::{EXPERT, SKILLED};

/// The policies that no script defines.
const LEARNT: [(&str, &str); 2] = [
    (SKILLED, "Learns the match-up by playing itself, and comes close to best play. It is not a script."),
    (EXPERT, "The same player, trained against whoever is seated, and looking a roll deeper."),
];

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
            names.extend(
                LEARNT.iter().filter(|(name, _)| !policies.key(name).is_there()).map(|(name, _)| Name::from(*name)),
            );
            let about_learnt = |name: &Name| LEARNT.iter().find(|(learnt, _)| name.is(learnt)).map_or("", |it| it.1);
            for wanted in &self.names {
                let name = &names[Name::from(wanted.as_str()).among("policy", &names)?];
                let is_script = policies.key(name).is_there();
                print::text(&if is_script {
                    to_toml_at(policies.key(name), &["policies", name.as_str()])
                } else {
                    format!("# {}", about_learnt(name))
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
                    Some(about_learnt(name).into())
                };
                let is_own = policy.is_there() && !policy.is_built_in();
                let filed = keys.key("system").key("policies").key(name);
                let is_filed = filed.is_there() && to_toml_at(filed, &["it"]) == to_toml_at(policy, &["it"]);
                let from = if is_filed {
                    "the rule file"
                } else if is_own {
                    "the scenario"
                } else {
                    "built in"
                };
                table.push(row![name.as_str(), from, about]);
            }
            let mut section = Section::new("");
            section.shown(table.clone()).data(table).text("Add a policy's name to this command to print its script.");
            let title = keys.key("system").key("title").read_if_there::<String>()?;
            let title = format!("Policies for {}", title.as_deref().unwrap_or(system.name()));
            print::findings(&Findings::new(title, [section]), self.json)?;
            Ok(Status::Done)
        })
    }
}
