//! The JSON output has types of its own, so that the code behind them is free to change. This
//! file has what all of it shares: its version, its errors, and that it is safe to print.

mod diagnostic;
mod diff;
mod entry;
mod find;
mod fit;
mod fix;
mod next_step;
mod release;
mod report;

pub use diff::{diff, diff_all};
pub use find::find;
pub use fit::fit;
pub use fix::{FixResult, fix, import};
pub use release::{BuiltRelease, Release, build};
pub use report::{CLOSING, map, opening};
use serde::Serialize;

use crate::error::Error;
use crate::lang::{Lang, is_unprintable};

const SCHEMA_VERSION: u32 = 1;

/// An error says why an input could not be read, or a request was refused.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Failure {
    /// The code is a stable name, such as `cut-short`.
    code: &'static str,
    message: String,
}

impl Failure {
    pub fn new(error: &Error, lang: Lang) -> Self {
        Self { code: error.code(), message: error.message(lang) }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "{T}Output"))]
struct Envelope<'a, T> {
    /// Later releases add fields without changing the version.
    schema_version: u32,
    /// If there is an error, the other fields are null, false or empty, unless they say otherwise.
    error: Option<Located<'a>>,
    #[serde(flatten)]
    body: T,
}

/// An error says why an input could not be read, or a request was refused.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Located<'a> {
    /// The path is empty for an error that belongs to no file.
    path: &'a str,
    #[serde(flatten)]
    failure: Failure,
}

impl<'a, T> Envelope<'a, T> {
    /// `failure` has the path that an error belongs to, and the error.
    fn new(body: T, failure: Option<(&'a str, &Error)>, lang: Lang) -> Self {
        let error =
            failure.map(|(path, error)| Located { path, failure: Failure::new(error, lang) });
        Self { schema_version: SCHEMA_VERSION, error, body }
    }

    /// After a failure the body is its default.
    fn of_result(result: Result<T, (&'a str, &Error)>, lang: Lang) -> Self
    where
        T: Default,
    {
        match result {
            Ok(body) => Self::new(body, None, lang),
            Err(failure) => Self::new(T::default(), Some(failure), lang),
        }
    }

    fn to_line(&self) -> String
    where
        T: Serialize,
    {
        to_string(self) + "\n"
    }
}

/// Gives the object that a command prints.
pub fn command_result<T: Serialize + Default>(
    result: Result<T, (&str, &Error)>,
    lang: Lang,
) -> String {
    Envelope::of_result(result, lang).to_line()
}

/// JSON allows DEL, C1 controls and direction marks as they are, but a terminal acts on them.
pub fn to_string(value: &impl Serialize) -> String {
    let json = serde_json::to_string(value).expect("these types have only string keys");
    if !json.contains(is_unprintable) {
        return json;
    }
    let mut safe = String::with_capacity(json.len());
    for character in json.chars() {
        if is_unprintable(character) {
            safe += &format!("\\u{:04x}", u32::from(character));
        } else {
            safe.push(character);
        }
    }
    safe
}

#[cfg(test)]
fn assert_schema_is_published<T: schemars::JsonSchema>(name: &str) {
    let settings = schemars::generate::SchemaSettings::draft07().for_serialize();
    let mut schema = settings.into_generator().into_root_schema_for::<T>();
    schema.insert("title".to_owned(), format!("strlint {name}").into());
    let file = format!("{}/docs/schemas/{name}.json", env!("CARGO_MANIFEST_DIR"));
    let published = snapbox::Data::read_from(file.as_ref(), Some(snapbox::data::DataFormat::Text));
    snapbox::assert_data_eq!(format!("{:#}\n", schema.as_value()), published.raw());
}

#[cfg(test)]
mod tests {
    #![expect(dead_code, reason = "these types are only described")]

    use super::*;

    /// strlint prints this report on one or more maps.
    #[derive(schemars::JsonSchema)]
    struct Report<'a> {
        /// Later releases add fields without changing the version.
        schema_version: u32,
        maps: Vec<report::MapReport<'a>>,
    }

    #[derive(schemars::JsonSchema)]
    #[schemars(untagged)]
    enum Diff<'a> {
        /// `strlint diff OLD NEW` prints this form.
        One(Box<Envelope<'a, diff::OneMap<'a>>>),
        /// `strlint diff --base REV` prints this form.
        Every(Envelope<'a, diff::EveryMap<'a>>),
    }

    #[test]
    fn the_published_schemas_are_those_of_these_types() {
        assert_schema_is_published::<Report>("report");
        assert_schema_is_published::<Diff>("diff");
        assert_schema_is_published::<Envelope<fit::FitBody>>("fit");
    }
}
