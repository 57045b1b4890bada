//! The calls that the page makes. Each takes and gives JSON, whose shapes become the page's TypeScript types.

mod catalogue;
mod draft;
mod edit;
mod export;
mod form;
mod host;
#[cfg(feature = "whole")]
mod import;
mod inspect;
mod live;
#[cfg(feature = "whole")]
mod parameter;
mod probe;
mod problem;
#[cfg(feature = "whole")]
mod question;
mod shape;
#[cfg(feature = "whole")]
mod strength;
mod table;
#[cfg(test)]
mod tests;
mod training;
#[cfg(feature = "whole")]
mod types;

use problem::Problem;
use retort_language::{Error, Result};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::json;
#[cfg(target_arch = "wasm32")]
use wasm_bindgen::prelude::wasm_bindgen;

macro_rules! calls {
    (core: $($module:ident::$name:ident),*; whole: $($whole_module:ident::$whole_name:ident),*;) => {
        /// Gives `{ gives }`, or `{ problem }`. So many `workers` make this call together, and this one is at `place`.
        #[cfg_attr(target_arch = "wasm32", wasm_bindgen)]
        pub fn call(name: &str, takes: &str, place: usize, workers: usize) -> String {
            host::report_panics();
            let given = host::peers(place, workers).share(|| match name {
                $(stringify!($name) => make($module::$name, takes),)*
                $(#[cfg(feature = "whole")] stringify!($whole_name) => make($whole_module::$whole_name, takes),)*
                _ => Err(Error::failure(format!("this build has no call `{name}`"))),
            });
            match given {
                Ok(given) => format!("{{\"gives\":{given}}}"),
                Err(error) => json!({ "problem": Problem::of(&error) }).to_string(),
            }
        }

        /// The JSON Schema of every call.
        #[cfg(feature = "whole")]
        #[cfg_attr(target_arch = "wasm32", wasm_bindgen)]
        pub fn shapes() -> String {
            let mut shapes = types::Shapes::new();
            $(shapes.add(stringify!($name), $module::$name);)*
            $(shapes.add(stringify!($whole_name), $whole_module::$whole_name);)*
            shapes.finish().to_string()
        }
    };
}

calls! {
    core:
        catalogue::catalogue,
        edit::edit,
        export::export,
        inspect::inspect,
        live::against_pinned,
        live::preview,
        probe::additions,
        probe::allowed,
        probe::choices,
        probe::complete,
        table::machine,
        table::outlook,
        table::table;
    whole:
        import::import,
        import::seat,
        question::ask,
        question::picture,
        strength::strength;
}

fn make<T: DeserializeOwned, G: Serialize>(call: fn(T) -> Result<G>, takes: &str) -> Result<String> {
    let takes = serde_json::from_str(takes).map_err(|cause| Error::bad_input(format!("cannot ask that: {cause}")))?;
    serde_json::to_string(&call(takes)?).map_err(|cause| Error::failure(cause.to_string()))
}
