//! Scenarios: loading, `--set`, variables, and errors that point at the line.

mod files;
mod schema;
mod variants;

pub use files::{File, FileStore};
pub use schema::schema;

use crate::expect;
use crate::levers::Levers;
use crate::matchup::Matchup;
use crate::system::{RULE_FILE, System};
use retort_language::error::{Place, choices_at_blank};
use retort_language::keys::{BUILT_IN, Keys, Name, Node, Setting, Value, Vars, is_mentioned};
use retort_language::script::{DEFAULT_POLICY_KEY, MEASURED};
use retort_language::{Error, Result, limits};
use serde::Deserialize;

/// The newest scenario format that this release reads.
const FORMAT: i64 = 1;
const TITLE_LENGTH: usize = 3 * limits::NAME_LENGTH;

/// A scenario as it was written, not yet checked.
#[derive(Clone)]
pub struct Scenario {
    file: File,
    tree: Node,
    /// Variables that only `--set` gave: one that nothing uses is a slip of the pen.
    new_vars: Vec<Name>,
    systems: Vec<&'static dyn System>,
    pub stored_run: Option<StoredRun>,
    /// Shared with the scenario that this is a variant of.
    family: Option<std::sync::Arc<variants::Family>>,
}

/// The seed and count in the manifest that a scenario came from.
#[derive(Clone, Copy, Deserialize)]
pub struct StoredRun {
    pub seed: u64,
    pub duels: u64,
    policies: Option<serde::de::IgnoredAny>,
}

impl StoredRun {
    /// Whether `skilled` and `expert` have been replaced since it was stored.
    pub fn is_from_old_learners(&self) -> bool {
        self.policies.is_none()
    }
}

impl Scenario {
    /// Opens a TOML file, or the scenario in a run's `manifest.json`. It may name any of `systems`.
    pub fn open(file: File, systems: &[&'static dyn System]) -> Result<Self> {
        let text = file.text()?;
        if file.path.extension().is_none_or(|ending| ending != "json") {
            return Self::new(file, &text, systems);
        }
        let refuse =
            |cause: String| Error::bad_input(format!("{} is not a run's manifest: {cause}", file.path.display()));
        let manifest: serde_json::Value = serde_json::from_str(&text).map_err(|cause| refuse(cause.to_string()))?;
        let stored_run = StoredRun::deserialize(&manifest).map_err(|cause| refuse(cause.to_string()))?;
        if manifest["format"] != FORMAT || stored_run.duels > limits::DUELS {
            return Err(refuse(format!("this release reads format {FORMAT}, of up to {} duels", limits::DUELS)));
        }
        let mut scenario = manifest["scenario"].clone();
        // A manifest that does not say who played is from when a side that named no policy played `measured`.
        if let Some(keys) = scenario.as_object_mut().filter(|_| stored_run.is_from_old_learners()) {
            keys.insert(DEFAULT_POLICY_KEY.into(), MEASURED.into());
        }
        let text = toml::to_string(&scenario).map_err(|cause| refuse(cause.to_string()))?;
        Ok(Self { stored_run: Some(stored_run), ..Self::new(file, &text, systems)? })
    }

    /// A scenario with this text, which stands where `file` does.
    pub fn new(file: File, text: &str, systems: &[&'static dyn System]) -> Result<Self> {
        let tree = file.parse(text.into(), false)?;
        Ok(Self { file, tree, new_vars: Vec::new(), systems: systems.to_vec(), stored_run: None, family: None })
    }

    /// Changes one key, as `--set` does.
    pub fn set(mut self, setting: &Setting) -> Result<Self> {
        if let [table, name] = &setting.path[..]
            && Name::from(table.as_str()).is("vars")
            && self.tree.get("vars").and_then(|vars| vars.get(name)).is_none()
        {
            self.new_vars.push(name.as_str().into());
        }
        setting.apply(&mut self.tree)?;
        Ok(self)
    }

    /// A copy with all these settings.
    pub fn with(&self, settings: &[Setting]) -> Result<Self> {
        settings.iter().try_fold(self.clone(), Self::set)
    }

    /// Lets `system = "..."` name a rule system from outside this crate.
    pub fn with_system(mut self, system: &'static dyn System) -> Self {
        self.systems.retain(|known| known.name() != system.name());
        self.systems.push(system);
        self
    }

    /// Checks every key and policy, and gives what can be played.
    pub fn matchup(&self) -> Result<Matchup> {
        self.read(|system, keys| {
            let mut matchup = system.load(keys)?;
            matchup.title = keys.key("title").read_if_there()?.unwrap_or_else(|| self.name());
            if matchup.title.chars().count() > TITLE_LENGTH {
                return Err(keys.key("title").error(format!("the limit for a title is {TITLE_LENGTH} characters")));
            }
            let players: Vec<String> = keys.key("players").read_if_there()?.unwrap_or_default();
            matchup.players = matchup.outline().sides_called(&players).map_err(|it| keys.key("players").blame(it))?;
            matchup.expectations = expect::read(keys.key("expect"), matchup.outline())?;
            self.training().map(|training| matchup.seated.training.set(training));
            Ok(matchup)
        })
    }

    /// The words that may be the value at a path; or, if the path ends in a blank, the keys that may stand there.
    pub fn choices(&self, path: &[&str]) -> Vec<String> {
        let (mut asked, path) = (self.clone(), Vec::from_iter(path.iter().map(|key| Name::from(*key))));
        let nowhere = Place::of("", String::new());
        let mut value = Node { cursor: Some(0), ..Node::new(Value::Text(String::new()), &nowhere) };
        // Most tables whose keys are looked up hold numbers, and those are read first.
        if path.last().is_some_and(|key| key.is("")) {
            value = Node::new(Value::Number(1.into()), &nowhere);
        }
        choices_at_blank(asked.tree.insert(&path, value).and_then(|()| asked.matchup().map(drop)))
    }

    pub fn levers(&self) -> Result<Levers> {
        self.read(|system, keys| system.load(keys)?.game.levers(keys))
    }

    /// Takes the variables that `--set` gave as checked, for a lever may overwrite the only number that uses one.
    pub fn settle(&mut self) {
        self.new_vars.clear();
    }

    /// Hands over the scenario's system, and its keys with sheets, rules and built-in policies filled in.
    pub fn read<T>(&self, read: impl FnOnce(&'static dyn System, Keys) -> Result<T>) -> Result<T> {
        let mut tree = self.with_sheets()?;
        let vars = Vars::of(&tree)?;
        if let Some(unused) = self.new_vars.iter().find(|name| !is_mentioned(name, &tree)) {
            return Err(Error::unknown("variable", unused.as_str(), vars.names().filter(|name| !unused.is(name))));
        }
        let system = self.system_of(tree.keys(&vars))?;
        for (key, depth) in [("rules", limits::NESTING), ("policies", 2)] {
            let Some(under) = tree.get("system").and_then(|file| file.get(key)).cloned() else { continue };
            tree.lay_over(Node::new(Value::Table([(key.into(), under)].into()), &tree.place), depth);
        }
        tree.lay_over(Node::parse(BUILT_IN, system.rules())?, limits::NESTING);
        // Two deep only: a scenario's own policy hides a built-in one whole.
        tree.lay_over(Node::parse(BUILT_IN, system.policies())?, 2);
        read(system, tree.keys(&vars))
    }

    /// Hands over the keys that some settings make on their own, where the scenario's variables are known.
    pub fn read_apart<T>(&self, settings: &[Setting], read: impl FnOnce(Keys) -> Result<T>) -> Result<T> {
        let (mut tree, vars) = (Node::parse("the command line", "")?, Vars::of(&self.with_sheets()?)?);
        for setting in settings {
            let mut setting = setting.clone();
            // One level down, the keys that every scenario has are not passed over.
            setting.path.insert(0, "apart".into());
            setting.apply(&mut tree)?;
        }
        read(tree.keys(&vars).key("apart"))
    }

    /// The same with its sheets and its rule file copied in, so that a setting can change the rules.
    pub(crate) fn whole(&self) -> Result<Self> {
        Ok(Self { tree: self.with_sheets()?, ..self.clone() })
    }

    fn with_sheets(&self) -> Result<Node> {
        let mut tree = self.tree.clone();
        self.copy_rule_file_into(&mut tree)?;
        self.file.copy_sheets_into(&mut tree)?;
        Ok(tree)
    }

    /// Puts the rule file that `system` names in its place, so that a manifest keeps the rules that were played.
    fn copy_rule_file_into(&self, tree: &mut Node) -> Result<()> {
        let Some(system) = tree.table_mut().and_then(|table| table.get_mut(&"system".into())) else { return Ok(()) };
        let Value::Text(name) = &system.value else { return Ok(()) };
        let built_in = self.systems.iter().find(|known| Name::from(name.as_str()).is(known.name()));
        let file = if let Some(text) = built_in.and_then(|known| known.file()) {
            Node::parse(&format!("{name}.toml"), text)
        } else if name.to_lowercase().ends_with(".toml") {
            let file = self.file.beside(name);
            file.text().and_then(|text| file.keys(text))
        } else {
            return Ok(());
        };
        *system = file.map_err(|error| system.place.blame(error))?;
        Ok(())
    }

    fn system_of(&self, keys: Keys) -> Result<&'static dyn System> {
        if keys.key("format").read_if_there()?.is_some_and(|format: i64| format != FORMAT) {
            let error = keys.key("format").error(format!("this release of retort reads format {FORMAT} only"));
            return Err(error.help("a newer format needs a newer release"));
        }
        let names: Vec<_> = self.systems.iter().map(|system| system.name()).collect();
        let is_file = matches!(keys.key("system").value(), Some(Value::Table(_)));
        let name = if is_file { Some(RULE_FILE.into()) } else { keys.key("system").read_if_there::<Name>()? };
        let Some(name) = name else {
            let help = format!(
                "start the file with a line such as system = \"{}\"; the systems are: {}",
                names[0],
                names.join(", ")
            );
            return Err(keys.error("the key `system` is missing").help(help));
        };
        Ok(self.systems[name.among("system", names).map_err(|error| keys.key("system").blame(error))?])
    }

    /// Where its file is.
    pub fn path(&self) -> &std::path::Path {
        &self.file.path
    }

    /// The file's name, without its ending.
    pub fn name(&self) -> String {
        self.file.path.file_stem().unwrap_or_default().to_string_lossy().into()
    }

    /// The same with its title stated: one that comes from the file's name would be lost in a copy.
    pub fn titled(&self, title: &str) -> Result<Self> {
        let mut titled = self.with(&[crate::levers::setting(&["title"], toml::Value::from(title))])?;
        titled.settle();
        Ok(titled)
    }

    /// The same as [`Self::to_json`], as the text of a scenario file.
    pub fn to_toml(&self) -> Result<String> {
        let table = self.to_json()?;
        let toml =
            toml::to_string(&table).map_err(|cause| Error::failure(format!("cannot write the scenario: {cause}")))?;
        Ok(retort_language::keys::without_controls(toml, &table))
    }

    /// What a manifest keeps: the scenario after `--set`, with its sheets copied in.
    pub fn to_json(&self) -> Result<serde_json::Value> {
        Ok(self.with_sheets()?.value.to_json())
    }
}
