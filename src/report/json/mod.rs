//! The JSON output. Its types are its own, so that the code behind them is free to change.

mod diff;
mod fit;
mod fix;
mod map;

pub use diff::diff;
pub use fit::fit;
pub use fix::fix;
pub use map::MapReport;

use schemars::JsonSchema;
use serde::Serialize;

use super::{Checked, View};
use crate::error::Error;
use crate::lang::Lang;
use crate::text::escape;

const SCHEMA_VERSION: u32 = 1;

/// The report is written a map at a time, between this and [`CLOSING`].
pub fn opening() -> String {
    format!("{{\"schema_version\":{SCHEMA_VERSION},\"maps\":[\n")
}

pub const CLOSING: &str = "\n]}\n";

pub fn map(checked: &Checked, view: &View) -> String {
    to_string(&MapReport::new(checked, view.budget, view.lang))
}

/// Why an input could not be read, or a request was refused.
#[derive(Serialize, JsonSchema)]
struct Failure {
    /// A stable name, such as `cut-short`.
    code: &'static str,
    message: String,
}

impl Failure {
    fn new(error: &Error, lang: Lang) -> Self {
        Self { code: error.code(), message: error.message(lang) }
    }
}

/// The object that `diff`, `fit` or `fix` prints. After a failure the body is its default.
fn command_result<T: Serialize + Default>(result: Result<T, (&str, &Error)>, lang: Lang) -> String {
    #[derive(Serialize)]
    struct Envelope<'a, T> {
        schema_version: u32,
        error: Option<Located<'a>>,
        #[serde(flatten)]
        body: T,
    }
    #[derive(Serialize)]
    struct Located<'a> {
        path: &'a str,
        #[serde(flatten)]
        failure: Failure,
    }
    let error = result
        .as_ref()
        .err()
        .map(|&(path, error)| Located { path, failure: Failure::new(error, lang) });
    to_string(&Envelope { schema_version: SCHEMA_VERSION, error, body: result.unwrap_or_default() })
        + "\n"
}

/// JSON allows DEL, C1 controls and direction marks as they are, but a terminal acts on them.
pub fn to_string(value: &impl Serialize) -> String {
    let json = serde_json::to_string(value).expect("these types have only string keys");
    if !json.contains(escape::is_unprintable) {
        return json;
    }
    let mut safe = String::with_capacity(json.len());
    for character in json.chars() {
        if escape::is_unprintable(character) {
            safe += &format!("\\u{:04x}", u32::from(character));
        } else {
            safe.push(character);
        }
    }
    safe
}

#[cfg(test)]
mod tests {
    use super::*;

    /// strlint's report on one or more maps.
    #[derive(Serialize, JsonSchema)]
    #[schemars(title = "strlint report")]
    struct Document<'a> {
        /// Later releases add fields without changing it.
        schema_version: u32,
        maps: Vec<MapReport<'a>>,
    }

    #[test]
    fn the_published_schema_is_that_of_these_types() {
        let settings = schemars::generate::SchemaSettings::draft07().for_serialize();
        let schema = settings.into_generator().into_root_schema_for::<Document>();
        let published = snapbox::file!["../../../docs/schemas/report.json": Text].raw();
        snapbox::assert_data_eq!(format!("{:#}\n", schema.as_value()), published);
    }
}
