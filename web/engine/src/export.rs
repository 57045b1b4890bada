//! A scenario's files, made ready to be saved side by side: a browser cannot make folders.

use crate::draft::{Draft, TextFile};
use retort_language::Result;
use retort_language::keys::fold;
use std::path::Path;
use toml_edit::visit_mut::{VisitMut, visit_table_like_kv_mut};
use toml_edit::{DocumentMut, Item, KeyMut, Value};

/// Each file loses its folder, and so does each mention of it.
pub fn export(draft: Draft) -> Result<Vec<TextFile>> {
    let mut names = Vec::<String>::new();
    for file in &draft.files {
        let mut name = file.name.rsplit('/').next().unwrap_or_default().to_owned();
        while names.iter().any(|taken| taken.eq_ignore_ascii_case(&name)) {
            name.insert_str(0, "other-");
        }
        names.push(name);
    }
    let flatten = |(file, name): (&TextFile, &String)| {
        // A text with a mistake in it is saved as it is.
        let Ok(mut document) = file.text.parse::<DocumentMut>() else {
            return TextFile { name: name.clone(), text: file.text.clone() };
        };
        let folder = Path::new(&file.name).parent().unwrap_or(Path::new(""));
        Mentions { draft: &draft, names: &names, folder }.visit_document_mut(&mut document);
        TextFile { name: name.clone(), text: document.to_string() }
    };
    Ok(draft.files.iter().zip(&names).map(flatten).collect())
}

struct Mentions<'a> {
    draft: &'a Draft,
    names: &'a [String],
    folder: &'a Path,
}

impl VisitMut for Mentions<'_> {
    fn visit_table_like_kv_mut(&mut self, key: KeyMut<'_>, item: &mut Item) {
        if let Some(value) = item.as_value_mut().filter(|_| ["sheet", "system"].contains(&&*fold(key.get())))
            && let Some(file) = value.as_str().and_then(|it| self.draft.find(&self.folder.join(it.replace('\\', "/"))))
        {
            let decor = value.decor().clone();
            *value = Value::from(&self.names[file]);
            *value.decor_mut() = decor;
        }
        visit_table_like_kv_mut(self, key, item);
    }
}
