//! Changes from the forms, made in the text so that its comments and layout survive.

use crate::draft::Draft;
use crate::shape::Shape;
use retort_language::keys::{Name, Setting, fold};
use retort_language::{Error, Result};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value as Json, json};
use toml_edit::{DocumentMut, InlineTable, Item, Table, Value};

#[derive(Deserialize, JsonSchema)]
pub struct EditRequest {
    draft: Draft,
    /// They are made together, or not at all.
    edits: Vec<Edit>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(tag = "do", rename_all = "snake_case")]
pub enum Edit {
    Set {
        path: Vec<String>,
        value: Json,
    },
    /// What an answer suggests.
    Apply(Setting),
    /// Gives a new key a value to start from.
    Add {
        path: Vec<String>,
    },
    Remove {
        path: Vec<String>,
    },
}

pub fn edit(EditRequest { draft, edits }: EditRequest) -> Result<Draft> {
    edits.into_iter().try_fold(draft, |draft, edit| match edit {
        Edit::Apply(Setting { path, value }) => {
            rewrite(&draft, &path, Some(&value.parse::<toml::Value>().map_or(json!(value), |value| json!(value))))
        }
        Edit::Set { path, value } => rewrite(&draft, &path, Some(&value)),
        Edit::Add { path } => add(&draft, &path),
        Edit::Remove { path } => rewrite(&draft, &path, None),
    })
}

pub fn add(draft: &Draft, path: &[String]) -> Result<Draft> {
    rewrite(draft, path, Some(&starting_value(draft, path)?))
}

/// Sets or removes one key of the scenario's own file. What a sheet or the rules say there is thereby overridden.
pub fn rewrite(draft: &Draft, path: &[String], value: Option<&Json>) -> Result<Draft> {
    let unreadable = |_| Error::bad_input("the text has a mistake in it, which must be mended first");
    let mut document: DocumentMut = draft.main()?.text.parse().map_err(unreadable)?;
    set_key(document.as_item_mut(), path, value, true)?;
    Ok(draft.with_text(0, with_comments_of(&draft.main()?.text, &document.to_string())))
}

/// A key that is removed or replaced takes the comments above it along. They go back where the texts first differ.
fn with_comments_of(before: &str, after: &str) -> String {
    let mut lines = Vec::from_iter(after.lines());
    let (mut kept, mut lost) = (lines.clone(), Vec::new());
    for comment in before.lines().filter(|line| line.trim_start().starts_with('#')) {
        match kept.iter().position(|line| *line == comment) {
            Some(place) => drop(kept.swap_remove(place)),
            None => lost.push(comment),
        }
    }
    if lost.is_empty() {
        return after.into();
    }
    let alike = before.lines().zip(&lines).take_while(|(old, new)| old == *new).count();
    lines.splice(alike..alike, lost);
    lines.join("\n") + "\n"
}

fn set_key(item: &mut Item, path: &[String], value: Option<&Json>, is_top: bool) -> Result<()> {
    let no_table = || Error::bad_input("that key is not in a table");
    let (key, rest) = path.split_first().ok_or_else(no_table)?;
    let takes_headers = item.as_table().is_some_and(|table| !table.is_dotted());
    let has_header = !is_top && item.as_table().is_some_and(|table| !table.is_implicit());
    let table = item.as_table_like_mut().ok_or_else(no_table)?;
    let as_written = table.iter().map(|(written, _)| written).find(|written| fold(written) == fold(key));
    let (key, count) = (as_written.unwrap_or(key).to_owned(), table.len());
    match (table.get_mut(&key), value) {
        (Some(inner), _) if !rest.is_empty() => set_key(inner, rest, value, false)?,
        (_, None) => drop(table.remove(&key)),
        (Some(Item::Value(old)), Some(value)) => {
            let decor = old.decor().clone();
            *old = inline(value);
            *old.decor_mut() = decor;
        }
        (old, Some(value)) => {
            let value = rest.iter().rev().fold(value.clone(), |inner, key| json!({ key: inner }));
            // A few numbers fit on a line. A character, or anything deeper, gets a header.
            let is_small = has_header && rest.len() <= 1 && depth(&value) <= 1;
            let mut new = if takes_headers && !is_small { headed(&value, rest.len()) } else { inline(&value).into() };
            if let (Some(Item::Table(old)), Item::Table(new)) = (old, &mut new) {
                *new.decor_mut() = old.decor().clone();
                new.set_position(old.position());
            }
            table.insert(&key, new);
        }
    }
    if let Some(table) = item.as_inline_table_mut().filter(|table| table.len() != count)
        && !table.to_string().trim().contains('\n')
    {
        table.fmt();
    }
    Ok(())
}

fn depth(value: &Json) -> usize {
    value.as_object().map_or(0, |table| 1 + table.values().map(depth).max().unwrap_or(0))
}

/// A table under a header, as are the first `levels` tables inside it.
fn headed(value: &Json, levels: usize) -> Item {
    let Json::Object(entries) = value else { return inline(value).into() };
    let mut table = Table::new();
    table.set_implicit(!entries.is_empty());
    for (key, value) in entries {
        let is_headed = levels > 0 || depth(value) > 1;
        table.insert(key, if is_headed { headed(value, levels.saturating_sub(1)) } else { inline(value).into() });
    }
    table.into()
}

fn inline(value: &Json) -> Value {
    match value {
        Json::Null => "".into(),
        Json::Bool(flag) => (*flag).into(),
        Json::Number(number) => number.as_i64().map_or_else(|| number.as_f64().unwrap_or(0.0).into(), Value::from),
        Json::String(text) => text.into(),
        Json::Array(items) => {
            // A form cannot tell which of a list's items are numbers.
            let item =
                |item: &Json| item.as_str().and_then(|text| text.parse::<i64>().ok()).map_or(inline(item), Value::from);
            items.iter().map(item).collect()
        }
        Json::Object(entries) => InlineTable::from_iter(entries.iter().map(|(key, value)| (key, inline(value)))).into(),
    }
}

/// A new side, member or tactic starts as a copy of its neighbour, so that the scenario still plays.
fn starting_value(draft: &Draft, path: &[String]) -> Result<Json> {
    let (key, holder) = path.split_last().ok_or_else(|| Error::bad_input("a new key needs a name"))?;
    Name::from(key.as_str()).check_length()?;
    let scenario = draft.scenario()?;
    scenario.read(|system, keys| {
        let keys = holder.iter().fold(keys, |keys, key| keys.key(key));
        let shape = holder.iter().fold(Shape::of_system(system.name()), |shape, key| shape.key(key));
        if keys.key(key).is_there() {
            return Err(Error::bad_input(format!("there is a `{key}` here already")));
        }
        let neighbour = keys.names().pop().filter(|_| !shape.keys().any(|known| known == key));
        if let Some(mut copy) = neighbour.map(|name| keys.key(name).read::<Json>()).transpose()? {
            copy.as_object_mut().map(|keys| keys.remove("name"));
            return Ok(copy);
        }
        let (shape, path) = (shape.key(key), Vec::from_iter(path.iter().map(String::as_str)));
        let [min, max] = shape.bounds();
        Ok(match () {
            () if shape.is_number() => json!(if max <= 1.0 { 0 } else { 1.0_f64.max(min) as i64 }),
            () if shape.is("boolean") => json!(true),
            () if shape.is("array") => json!([]),
            () if shape.is("object") => json!({}),
            () => json!(scenario.choices(&path).first().or(holder.last()).unwrap_or(key)),
        })
    })
}
