//! A scenario's keys, laid out as forms. They follow from the schema, so a new key needs no work here.

use crate::shape::Shape;
use retort_language::Result;
use retort_language::english::capital;
use retort_language::keys::{Keys, Name, Node, Share, fold};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;

/// These are edited in the text alone.
const TEXT_ONLY: &[&str] = &["format", "system", "sheet", "policies", "triggers"];
/// These come first, in this order.
const FIRST: &[&str] = &[
    "title",
    "name",
    "opener",
    "policy",
    "advantage",
    "bonus",
    "extra_determination",
    "extra_hp",
    "tactics",
    "skills",
];
/// These are shown even if they are not written: of the scenario, and of a side.
const ALWAYS: &[&str] = &["title", "opener", "biases"];
const ALWAYS_OF_A_SIDE: &[&str] = &["policy", "advantage", "bonus", "extra_determination", "extra_hp"];
/// Tables that have a page to themselves. The rest of the scenario is the scene.
const PAGES: [&str; 3] = ["sides", "audience", "rules"];

#[derive(Serialize, JsonSchema)]
pub struct Group {
    pub path: Vec<String>,
    label: String,
    help: String,
    /// The scenario's own file has it, and so can lose it.
    is_own: bool,
    is_folded: bool,
    /// Its place among the sides, if it is one.
    side: Option<usize>,
    pub fields: Vec<Field>,
    pub groups: Vec<Group>,
    /// The keys that it could have as well.
    pub spare: Vec<String>,
    takes_any: bool,
}

#[derive(Serialize, JsonSchema)]
pub struct Field {
    pub path: Vec<String>,
    label: String,
    help: String,
    is_own: bool,
    pub input: Input,
}

#[derive(Serialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Input {
    Number { value: f64, min: f64, max: f64, step: f64 },
    Flag { value: bool },
    Word { value: String },
    Words { values: Vec<String> },
}

/// One key: what is in force there, what the scenario's own file says, and what may be said.
struct KeyAt<'a> {
    path: Vec<String>,
    top: Keys<'a>,
    keys: Keys<'a>,
    own: Option<&'a Node>,
    shape: Shape,
}

pub fn pages(system: &str, keys: Keys, own: &Node) -> Vec<Group> {
    let top = KeyAt { path: Vec::new(), top: keys, keys, own: Some(own), shape: Shape::of_system(system) };
    let has = |page: &&str| keys.key(page).is_there() || top.shape.keys().any(|key| key == *page);
    let mut pages: Vec<Group> = PAGES.into_iter().filter(has).map(|page| top.key(page).group()).collect();
    let before_rules = pages.iter().take_while(|page| page.path != ["rules"]).count();
    pages.insert(before_rules, Group { label: "Scene".into(), ..top.group() });
    pages
}

impl KeyAt<'_> {
    fn key(&self, key: &str) -> Self {
        let path = [&self.path[..], &[key.to_owned()]].concat();
        let own = self.own.and_then(|own| own.get(key));
        Self { path, top: self.top, keys: self.keys.key(key), own, shape: self.shape.key(key) }
    }

    fn is_side(&self) -> bool {
        matches!(&self.path[..], [sides, _] if sides == "sides")
    }

    fn group(&self) -> Group {
        let is_shown = |key: &&str| {
            let key = &&*fold(key);
            !(TEXT_ONLY.contains(key) && !self.shape.takes_any() || self.path.is_empty() && PAGES.contains(key))
        };
        let written = self.keys.names();
        let always = if self.is_side() { ALWAYS_OF_A_SIDE } else { ALWAYS };
        let unwritten = self.shape.keys().filter(|key| !self.keys.key(key).is_there()).filter(is_shown);
        let (always, spare): (Vec<&str>, Vec<&str>) = unwritten.partition(|key| always.contains(key));
        let mut shown: Vec<&str> = written.iter().map(Name::as_str).filter(is_shown).chain(always).collect();
        let is_list_of_names = self.shape.takes_any() || self.path == ["sides"];
        if !is_list_of_names {
            shown.sort_by_key(|key| FIRST.iter().position(|first| *first == fold(key)).unwrap_or(FIRST.len()));
        }

        let (mut fields, mut groups) = (Vec::new(), Vec::<Group>::new());
        for at in shown.into_iter().map(|key| self.key(key)) {
            match at.keys.read_if_there::<Value>().ok().flatten() {
                Some(Value::Object(_)) => {
                    groups.push(Group { side: at.is_side().then_some(groups.len()), ..at.group() })
                }
                None if at.shape.is("object") => groups.push(at.group()),
                value => {
                    let Ok(Some(input)) = at.input(value) else { continue };
                    let (label, help, is_own) = (at.label(), at.shape.help(), at.own.is_some());
                    fields.push(Field { path: at.path, label, help, is_own, input });
                }
            }
        }
        let is_crowded = groups.len() > 2 && is_list_of_names;
        groups.iter_mut().skip(1).for_each(|group| group.is_folded |= is_crowded);
        let name = self.keys.key("name").read::<String>().ok().filter(|_| !is_list_of_names);
        let is_main = self.path.last().is_some_and(|key| ["tactics", "skills", "members"].contains(&&*fold(key)));
        let is_in = |page: &str| self.path.first().is_some_and(|first| first == page);
        Group {
            path: self.path.clone(),
            label: name.unwrap_or_else(|| self.label()),
            help: self.shape.help(),
            is_own: self.own.is_some(),
            is_folded: is_in("rules") || is_in("sides") && self.path.len() % 2 == 1 && !is_main,
            side: None,
            fields,
            groups,
            spare: spare.into_iter().map(String::from).collect(),
            takes_any: is_list_of_names,
        }
    }

    fn label(&self) -> String {
        let key = self.path.last().map_or("", String::as_str);
        let words = match key {
            "policy" => "plays".into(),
            "hp" => "hit points".into(),
            "extra_hp" => "extra hit points".into(),
            "dcs" => "DCs".into(),
            "vars" => "variables".into(),
            "expect" => "expectations".into(),
            _ => key.replace(['_', '-'], " ").replace(" dc", " DC"),
        };
        capital(&words)
    }

    /// A bias is limited by a rule, which the schema cannot know.
    fn bounds(&self) -> [f64; 2] {
        let max = self.top.key("rules").key("max_bias").read::<f64>().ok();
        let is_bias = matches!(&self.path[..], [_, biases, _] if biases == "biases");
        max.filter(|_| is_bias).map_or(self.shape.bounds(), |max| [-max, max])
    }

    /// A list of tables has none.
    fn input(&self, value: Option<Value>) -> Result<Option<Input>> {
        let number = |value: f64| {
            let [min, max] = self.bounds();
            let is_whole = self.shape.is("integer") || value.fract() == 0.0 && (!self.shape.is("number") || min < 0.0);
            Input::Number { value, min, max, step: if is_whole { 1.0 } else { 0.05 } }
        };
        let word = |value: &Value| value.as_str().map_or_else(|| value.to_string(), String::from);
        Ok(Some(match value {
            None if self.shape.is_number() => number(0.0),
            None => Input::Word { value: String::new() },
            Some(Value::Bool(value)) => Input::Flag { value },
            Some(Value::Number(_)) => number(self.keys.read()?),
            Some(Value::String(text)) if self.shape.is_number() => match (text.parse(), self.keys.read()) {
                (Ok(value), _) => number(value),
                (_, Ok(Share(value))) if text.ends_with('%') => number(value),
                _ => Input::Word { value: text },
            },
            Some(Value::Array(items)) if items.iter().any(|item| item.is_object() || item.is_array()) => {
                return Ok(None);
            }
            Some(Value::Array(items)) => Input::Words { values: items.iter().map(word).collect() },
            Some(other) if self.shape.is("array") => Input::Words { values: vec![word(&other)] },
            Some(other) => Input::Word { value: word(&other) },
        }))
    }
}
