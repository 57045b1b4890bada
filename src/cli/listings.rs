//! The commands that print what there is: scenarios, rules and policies.

use super::options::{Input, Systems};
use super::print;
use crate::stores::{built_in, example_sheets, examples};
use retort_findings::{Findings, Section, Table, row};
use retort_language::keys::{Name, to_toml, to_toml_at};
use retort_language::script::{EXPERT, SKILLED};
use retort_language::{Error, Result};

/// The policies that no script defines.
const LEARNT: [(&str, &str); 2] = [
    (SKILLED, "Learns the match-up by playing itself, and comes close to best play. It is not a script."),
    (EXPERT, "The same player, trained against whoever is seated, and looking a roll deeper."),
];

fn list(title: &str, table: Table, next: &str, as_json: bool) -> Result<()> {
    let mut section = Section::new("");
    section.shown(table.clone()).data(table).text(next);
    print::findings(&Findings::new(title, [section]), as_json)
}

pub(super) fn scenarios(as_json: bool) -> Result<()> {
    let mut table = Table::named("scenarios", ["name", "system", "title"]);
    for (name, _) in examples() {
        let title = built_in(name)?.read(|system, keys| Ok(row![system.name(), keys.key("title").read::<String>()?]));
        table.push(row![name, title?]);
    }
    list("Built-in scenarios", table, "`retort run NAME` plays one, and `retort scenarios NAME` prints it.", as_json)
}

pub(super) fn scenario(name: &str) -> Result<()> {
    let (all, name) = ([examples(), example_sheets()].concat(), name.strip_suffix(".toml").unwrap_or(name));
    let (_, text) = all[Name::from(name).among("scenario", all.iter().map(|(name, _)| name))?];
    print::text(text)?;
    for (sheet, _) in all.iter().filter(|(sheet, _)| text.contains(&format!("sheet = \"{sheet}.toml\""))) {
        print::aside(&format!("A copy needs {sheet}.toml beside it: `retort scenarios {sheet}` prints that."));
    }
    Ok(())
}

pub(super) fn rules(input: &Input, systems: Systems) -> Result<()> {
    match input.system(systems) {
        Some(system) if input.set.is_empty() => print::text(system.file().unwrap_or(system.rules())),
        Some(system) if system.file().is_none() => {
            Err(Error::bad_input("--set changes a scenario, and this is a rule system").help("name a scenario"))
        }
        _ => print::text(&input.open_or_system(systems)?.read(|_, keys| Ok(to_toml(keys, &["vars", "rules"])))?),
    }
}

/// Prints the policies that are `wanted`, or else lists them all.
pub(super) fn policies(input: &Input, systems: Systems, wanted: &[String], as_json: bool) -> Result<()> {
    input.open_or_system(systems)?.read(|system, keys| {
        let (policies, mut names) = (keys.key("policies"), keys.key("policies").names());
        names.extend(LEARNT.iter().map(|(name, _)| Name::from(*name)).filter(|name| !policies.key(name).is_there()));
        let about_learnt = |name: &Name| LEARNT.iter().find(|(learnt, _)| name.is(learnt)).map_or("", |it| it.1);
        if !wanted.is_empty() {
            return wanted.iter().try_for_each(|wanted| {
                let name = &names[Name::from(wanted.as_str()).among("policy", &names)?];
                match policies.key(name).is_there() {
                    true => print::text(&to_toml_at(policies.key(name), &["policies", name.as_str()])),
                    false => print::text(&format!("# {}", about_learnt(name))),
                }
            });
        }
        let mut table = Table::named("policies", ["policy", "from", "about"]);
        for name in &names {
            let (policy, filed) = (policies.key(name), keys.key("system").key("policies").key(name));
            let is_filed = filed.is_there() && to_toml_at(filed, &["it"]) == to_toml_at(policy, &["it"]);
            let from = match policy.is_built_in() {
                _ if is_filed => "the rule file",
                true => "built in",
                false => "the scenario",
            };
            table.push(match policy.is_there() {
                true => row![name.as_str(), from, policy.key("about").read_if_there::<String>()?],
                false => row![name.as_str(), "built in", about_learnt(name)],
            });
        }
        let title = keys.key("system").key("title").read_if_there::<String>()?;
        let title = format!("Policies for {}", title.as_deref().unwrap_or(system.name()));
        list(&title, table, "Add a policy's name to this command to print its script.", as_json)
    })
}
