//! What a scenario can start from.

use crate::draft::{Draft, TextFile};
use crate::edit::rewrite;
use include_dir::{Dir, include_dir};
use retort_language::Result;
use retort_language::keys::Node;
use schemars::JsonSchema;
use serde::Serialize;

static EXAMPLES: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../scenarios");

#[derive(Serialize, JsonSchema)]
pub struct Catalogue {
    pub examples: Vec<Example>,
    pub templates: Vec<Example>,
}

#[derive(Serialize, JsonSchema)]
pub struct Example {
    name: String,
    title: String,
    /// The comment that its file opens with, up to any mention of a command.
    about: String,
    system: String,
    pub draft: Draft,
}

pub fn catalogue((): ()) -> Result<Catalogue> {
    let templates = retort_built_in::ALL.iter().flat_map(|system| system.templates());
    let templates = templates.map(|(name, text)| TextFile { name: format!("{name}.toml"), text: (*text).into() });
    let mut examples = files_of(&EXAMPLES).map(example).collect::<Result<Vec<_>>>()?;
    let systems = retort_built_in::ALL;
    examples.sort_by_key(|it| systems.iter().position(|system| system.name() == it.system).unwrap_or(systems.len()));
    Ok(Catalogue { examples, templates: templates.map(example).collect::<Result<_>>()? })
}

fn files_of(folder: &Dir) -> impl Iterator<Item = TextFile> {
    folder.files().filter_map(|file| {
        Some(TextFile { name: file.path().to_str()?.replace('\\', "/"), text: file.contents_utf8()?.into() })
    })
}

/// A built-in system that is written in a file comes as that file, to be edited.
fn with_its_rules(mut draft: Draft) -> Result<Draft> {
    let named = Node::parse("", &draft.main()?.text)?.get("system").map(|it| it.value.to_json()).unwrap_or_default();
    let system = retort_built_in::ALL.iter().find(|it| named == it.name());
    let Some((name, text)) = system.and_then(|it| Some((it.name(), it.file()?))) else { return Ok(draft) };
    let name = format!("{name}-rules.toml");
    draft.files.push(TextFile { name: name.clone(), text: text.into() });
    rewrite(&draft, &["system".into()], Some(&name.into()))
}

fn example(file: TextFile) -> Result<Example> {
    let about = Vec::from_iter(file.text.lines().map_while(|line| Some(line.strip_prefix('#')?.trim()))).join(" ");
    let about = about.split_inclusive(". ").take_while(|sentence| !sentence.contains("`retort")).collect();
    let named = EXAMPLES.dirs().flat_map(files_of).filter(|it| file.text.contains(&format!("\"{}\"", it.name)));
    let draft = with_its_rules(Draft { files: [file.clone()].into_iter().chain(named).collect() })?;
    let scenario = draft.scenario()?;
    let (system, title) = scenario.read(|system, keys| Ok((system.name().into(), keys.key("title").read()?)))?;
    Ok(Example { name: scenario.name(), title, about, system, draft })
}
