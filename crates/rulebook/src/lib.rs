//! Rule systems that are written in a file: read, written out as a program for one scenario, checked, and played.

mod code;
mod compile;
pub mod limits;
mod play;
pub mod program;
mod read;

pub use play::Scene;

use retort_language::Result;
use retort_language::keys::Keys;
use retort_play::{Matchup, RULE_FILE, System};

/// The reader of rule files, and the files that come with it.
pub const ALL: &[&dyn System] = &[
    &RuleFile { name: RULE_FILE, text: None },
    &RuleFile { name: "influence", text: Some(include_str!("../systems/influence.toml")) },
    &RuleFile { name: "negotiation", text: Some(include_str!("../systems/negotiation.toml")) },
    &RuleFile { name: "contest", text: Some(include_str!("../systems/contest.toml")) },
];

const POLICIES: &str = r#"
[policies.measured]
about = "Takes the best legal move: the highest rated, or else the first that is written."

[policies.random]
about = "Takes any legal move, all equally likely."
otherwise = ["any"]
"#;

struct RuleFile {
    name: &'static str,
    text: Option<&'static str>,
}

impl System for RuleFile {
    fn name(&self) -> &'static str {
        self.name
    }

    fn policies(&self) -> &'static str {
        POLICIES
    }

    fn file(&self) -> Option<&'static str> {
        self.text
    }

    fn load(&self, keys: Keys) -> Result<Matchup> {
        scene(keys).map(Matchup::of)
    }

    fn templates(&self) -> &'static [(&'static str, &'static str)] {
        if self.text.is_none() { &[("system", include_str!("../systems/template.toml"))] } else { &[] }
    }
}

pub fn scene(keys: Keys) -> Result<Scene> {
    let book = read::Book::read(keys.key("system"))?;
    let mut cast = read::cast::Cast::read(&book, keys)?;
    let program = compile::compile(&book, keys, &mut cast)?;
    Scene::new(&book, cast, program)
}
