//! Every command that the README and the docs show must work as shown.

use crate::support::{Workdir, in_repository};

#[test]
fn every_link_between_pages_leads_somewhere() {
    let docs = std::fs::read_dir(in_repository("docs")).unwrap().map(|entry| entry.unwrap().path());
    for page in docs.chain(["README.md", "results/study/README.md"].map(in_repository)) {
        let text = std::fs::read_to_string(&page).unwrap_or_default();
        for link in text.split("](").skip(1).map(|rest| rest.split([')', '#']).next().unwrap()) {
            assert!(link.contains("://") || page.with_file_name(link).exists(), "{} links to {link}", page.display());
        }
    }
}

#[test]
fn the_program_carries_the_games_licences_and_each_rule_file_its_notice() {
    let words = |text: &str| Vec::from_iter(text.split_whitespace().filter(|word| *word != "#")).join(" ");
    let (printed, read) =
        (Workdir::new().ok("licences"), |file: &str| words(&std::fs::read_to_string(in_repository(file)).unwrap()));
    assert!(printed.contains("OPEN GAME LICENSE Version 1.0a") && printed.contains("Ultimate Intrigue © 2016"));
    for (system, from, to) in [
        ("negotiation", "retort is an independent product", "© 2024 MCDM Productions, LLC."),
        ("contest", "This work is based on Fate Core", "(http://creativecommons.org/licenses/by/3.0/)."),
    ] {
        let notice = &printed[printed.find(from).unwrap()..printed.find(to).unwrap() + to.len()];
        for file in ["README.md", &format!("crates/rulebook/systems/{system}.toml")] {
            assert!(read(file).contains(notice), "{file}");
        }
    }
}

#[cfg(feature = "slow")]
mod slow {
    use super::*;

    /// What makes a long command short, unless the page gives that option itself.
    fn shortening(command: &str) -> &'static [&'static str] {
        match command {
            "run" | "sweep" | "compare" | "tournament" | "tune" | "worth" | "ablate" | "assign" => &["--duels 2000"],
            "report" => &["--duels 1000", "--no-expert"],
            "advise" | "concede" | "plan" => &["--duels 200"],
            "solve" => &["--states 200000"],
            _ => &[],
        }
    }

    /// The arguments of each `retort` line in a page's `sh` blocks.
    fn commands(page: &str) -> Vec<String> {
        let blocks = page.split("```sh\n").skip(1).map(|block| block.split("```").next().unwrap().replace("\\\n", " "));
        blocks
            .flat_map(|block| {
                Vec::from_iter(block.lines().filter_map(|line| Some(line.strip_prefix("retort ")?.to_owned())))
            })
            .collect()
    }

    #[test]
    fn every_command_in_the_docs_works() {
        let docs = std::fs::read_dir(in_repository("docs")).unwrap().map(|entry| entry.unwrap().path());
        let mut tried = 0;
        for page in docs
            .chain([in_repository("README.md")])
            .filter(|path| path.extension().is_some_and(|ending| ending == "md"))
        {
            // A page's commands may build on each other.
            let dir = Workdir::new();
            // A block that is marked `text NAME` or `toml NAME` is a file for the commands after it to read.
            let text = std::fs::read_to_string(&page).unwrap().replace("```toml ", "```text ");
            let parts = text.split("```text ").enumerate().inspect(|(place, part)| {
                if let Some((name, rest)) = part.split_once('\n').filter(|_| *place > 0) {
                    dir.write(name, rest.split("```").next().unwrap());
                }
            });
            for line in parts.flat_map(|(_, part)| commands(part)) {
                let line = line.split(" #").next().unwrap().split(" > ").next().unwrap();
                let is_given = |option: &str| {
                    line.contains(option.split(' ').next().unwrap())
                        || (option.contains("duels") && line.contains("--precision"))
                };
                let more = shortening(line.split(' ').next().unwrap()).iter().filter(|option| !is_given(option));
                let said = dir.ok(&more.fold(line.to_owned(), |line, option| format!("{line} {option}")));
                // The slow tier runs the templates as they are.
                if let Some((file, _)) = said.strip_prefix("Wrote ").and_then(|rest| rest.split_once(". Edit")) {
                    dir.script(file);
                }
                tried += 1;
            }
        }
        assert!(tried > 40, "only {tried} commands were found");
    }
}
