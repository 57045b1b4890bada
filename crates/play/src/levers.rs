//! What only a rule system knows about changing one of its match-ups. Every change is a list of settings.

use retort_language::Result;
use retort_language::keys::{Keys, Name, Setting};

/// The ways to change a match-up that are worth asking about. A question that finds none is left out.
#[derive(Default)]
pub struct Levers {
    /// One for each side, or none.
    pub sides: Vec<SideLevers>,
    /// `opener` may name a side.
    pub has_opener: bool,
    /// The other readings of what the sources leave open.
    pub rulings: Vec<Ruling>,
    pub families: Vec<Family>,
    /// Other orders for what scripts choose among alphabetically. The label names the things.
    pub tie_breaks: Vec<Change>,
    /// A side's `bonus` is so many more dice.
    pub bonus_is_dice: bool,
    /// What might stop contests going unfinished, the gentlest first. Bonuses are tried after these.
    pub against_stalls: Vec<Change>,
    /// What might make opening matter less, short of a longer contest.
    pub against_opening: Vec<Change>,
}

pub struct SideLevers {
    /// Adds to its checks.
    pub bonus: Lever,
    /// Adds to what it loses by.
    pub standing: Lever,
    /// How many times over `standing` is added: once, unless each member has a pool of her own.
    pub pools: i64,
    /// The things to price. Opening is added to them.
    pub prices: Vec<Change>,
    /// Each tier, and then its parts, against having none.
    pub tiers: Vec<Change>,
    /// The number behind the tiers, if there are any.
    pub sweep: Option<Sweep>,
    pub choices: Vec<Choice>,
    /// What its policy names and it cannot use.
    pub lacks: Vec<String>,
    pub speakers: Vec<Speaker>,
}

/// A whole number in the scenario, with its value now, however that was written.
pub struct Lever {
    path: Vec<String>,
    now: i64,
    /// 1, or -1 where less is stronger.
    way: i64,
}

/// Something to measure: the scenario with `to`, against the scenario with `from`.
#[derive(Clone, PartialEq)]
pub struct Change {
    /// For CSV files and `--only`. What follows a dot is a part of the thing before it.
    pub key: String,
    pub label: String,
    pub from: Vec<Setting>,
    pub to: Vec<Setting>,
}

/// Something that a side can be denied.
pub struct Choice {
    pub denial: Change,
    /// For a tactic or the like, which is one of several and may be dominant or dead: the numbers that make it strong.
    pub strength: Vec<Lever>,
}

pub struct Ruling {
    pub change: Change,
    /// The scenario gives the present reading itself.
    pub is_stated: bool,
}

/// Policies that differ in one number.
pub struct Family {
    pub name: &'static str,
    /// The question that it answers.
    pub title: &'static str,
    /// What the number is.
    pub about: &'static str,
    /// Its usual values, as `--vary` takes them.
    pub values: &'static str,
    /// An inline table, with `NUMBER` where the value goes.
    pub policy: &'static str,
    /// The same where the sides are skilled: its one line, and `skilled` for all the rest.
    pub among_skilled: Option<&'static str>,
}

pub struct Sweep {
    pub title: String,
    pub label: &'static str,
    /// What is set in every cell.
    pub settings: Vec<Setting>,
    /// The key to vary, with its values as `--vary` takes them.
    pub vary: Setting,
}

/// A member of a team, who might get too few turns.
pub struct Speaker {
    pub name: String,
    /// Hers, or that of the first of her copies.
    pub turns: TurnCount,
    /// What might give her more.
    pub fixes: Vec<Change>,
}

/// How a tally shows that a member has had a turn.
#[derive(Clone, Copy)]
pub enum TurnCount {
    /// One of the system's own counts those contests.
    Counter(usize),
    /// Her first turn is this step.
    Step(usize),
    /// She has a turn each step unless she is out. These count her falls, and her turns before each fall and return.
    Absent { falls: usize, before_falls: usize, before_returns: usize },
}

/// A setting, of a value that prints as TOML.
pub fn setting(path: &[&str], value: impl std::fmt::Display) -> Setting {
    Setting { path: path.iter().map(|key| (*key).into()).collect(), value: value.to_string() }
}

/// Text as a setting's value: bare, where that cannot be taken for anything else.
pub fn word(text: &str) -> String {
    let is_bare = text.chars().all(|c| c.is_alphanumeric() || "-_".contains(c)) && text.parse::<toml::Value>().is_err();
    if is_bare { text.into() } else { toml::Value::from(text).to_string() }
}

/// `name`, or something like it, that is not yet a key of this table.
pub fn free_key(table: Keys, name: &str) -> String {
    let mut name = name.to_owned();
    while table.key(&name).is_there() {
        name.push_str("-2");
    }
    name
}

fn at<'a>(scenario: Keys<'a>, path: &[&str]) -> Keys<'a> {
    path.iter().fold(scenario, Keys::key)
}

impl Lever {
    /// The number at `path`, which is 0 if it is not there.
    pub fn read(scenario: Keys, path: &[&str]) -> Result<Self> {
        Self::read_or(scenario, path, 0)
    }

    pub fn read_or(scenario: Keys, path: &[&str], absent: i64) -> Result<Self> {
        Ok(Self { path: setting(path, "").path, now: at(scenario, path).read_if_there()?.unwrap_or(absent), way: 1 })
    }

    /// For a number of which less is stronger, such as a DC.
    pub fn reversed(self) -> Self {
        Self { way: -self.way, ..self }
    }

    /// The setting that turns it up by so much.
    pub fn by(&self, steps: i64) -> Setting {
        Setting { path: self.path.clone(), value: (self.now + self.way * steps).to_string() }
    }
}

impl Change {
    /// A change to the scenario as it is.
    pub fn new(key: impl Into<String>, label: impl Into<String>, to: impl IntoIterator<Item = Setting>) -> Self {
        Self { key: key.into(), label: label.into(), from: Vec::new(), to: to.into_iter().collect() }
    }

    /// A change that might fix something. `words` tell a designer to make it: "open every exchange at ante 1".
    pub fn fix(words: impl Into<String>, to: impl IntoIterator<Item = Setting>) -> Self {
        Self::new("", words, to)
    }

    /// Its key, less any part.
    pub fn thing(&self) -> &str {
        self.key.split('.').next().unwrap_or_default()
    }
}

impl SideLevers {
    /// A side with `bonus`, and `extra` for adding to its standing. `labels` say what one more of each is.
    pub fn read(scenario: Keys, side: &str, extra: &str, labels: [&str; 2]) -> Result<Self> {
        let bonus = Lever::read(scenario, &["sides", side, "bonus"])?;
        let standing = Lever::read(scenario, &["sides", side, extra])?;
        let prices = vec![
            Change::new("bonus", labels[0], [bonus.by(1)]),
            Change::new(extra.trim_start_matches("extra_"), labels[1], [standing.by(1)]),
        ];
        let (tiers, choices, lacks, speakers) = Default::default();
        Ok(Self { bonus, standing, pools: 1, prices, tiers, sweep: None, choices, lacks, speakers })
    }

    /// The choices that are one of several, and so may be dominant or dead.
    pub fn tactics(&self) -> impl Iterator<Item = &Choice> {
        self.choices.iter().filter(|choice| !choice.strength.is_empty())
    }

    /// Offers `name` to be added to the side's `deny`, unless it is there already.
    pub fn offer(&mut self, scenario: Keys, side: &str, name: &str, strength: Vec<Lever>) -> Result<()> {
        let path = ["sides", side, "deny"];
        let denied: Vec<Name> = at(scenario, &path).read_if_there()?.unwrap_or_default();
        if !denied.iter().any(|denied| denied.is(name)) {
            let all: Vec<&str> = denied.iter().map(Name::as_str).chain([name]).collect();
            let value = if denied.is_empty() { word(name) } else { toml::Value::from(all).to_string() };
            let denial = Change::new(name, name.replace('_', " "), [setting(&path, value)]);
            self.choices.push(Choice { denial, strength });
        }
        Ok(())
    }
}

impl Levers {
    /// Adds the readings of a key of `[rules]` that are not in force.
    pub fn ruling(&mut self, scenario: Keys, key: &str, readings: &[&str]) -> Result<()> {
        let (path, keys) = (["rules", key], scenario.key("rules").key(key));
        let now = keys.read::<bool>().map(|flag| flag.to_string().into()).or_else(|_| keys.read::<Name>())?;
        for other in readings.iter().filter(|reading| !now.is(reading)) {
            let change = Change::new(key, format!("{key}: {other}").replace('_', " "), [setting(&path, other)]);
            self.rulings.push(Ruling { change, is_stated: !keys.is_built_in() });
        }
        Ok(())
    }
}
