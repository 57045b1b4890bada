//! Keys written back as TOML.

use super::{Keys, Value};

/// Those of `names` that are here.
pub fn to_toml(keys: Keys, names: &[&str]) -> String {
    as_toml(&names.iter().filter_map(|name| Some((*name, keys.key(name).value()?.to_json()))).collect())
}

/// What is here, under `path`.
pub fn to_toml_at(keys: Keys, path: &[&str]) -> String {
    let here = keys.value().map(Value::to_json).unwrap_or_default();
    as_toml(&path.iter().rev().fold(here, |inner, key| serde_json::json!({ *key: inner })))
}

/// What is here, as a setting's value.
pub fn to_inline(keys: Keys) -> String {
    inline(&keys.value().map(Value::to_json).unwrap_or_default())
}

fn as_toml(table: &serde_json::Value) -> String {
    without_controls(toml::to_string_pretty(table).expect("what was read from TOML can be written as TOML"), table)
}

/// `toml`, unless it holds control characters, which TOML allows and terminals obey: then `table` is written escaped.
pub fn without_controls(toml: String, table: &serde_json::Value) -> String {
    if !toml.contains(|c: char| c != '\n' && c.is_control()) {
        return toml;
    }
    entries(table).into_iter().map(|entry| entry + "\n").collect()
}

fn entries(table: &serde_json::Value) -> Vec<String> {
    let entries = table.as_object().into_iter().flatten();
    entries.map(|(key, value)| format!("{} = {}", inline(&key.as_str().into()), inline(value))).collect()
}

/// A value as one line of TOML.
fn inline(value: &serde_json::Value) -> String {
    match value {
        serde_json::Value::Array(items) => format!("[{}]", Vec::from_iter(items.iter().map(inline)).join(", ")),
        serde_json::Value::Object(_) => format!("{{ {} }}", entries(value).join(", ")),
        plain => {
            let escape = |c: char| if c.is_control() { format!("\\u{:04X}", u32::from(c)) } else { c.into() };
            plain.to_string().chars().map(escape).collect()
        }
    }
}
