//! The JSON of `strlint log`. The comments on its types are the descriptions in its schema.

use serde::Serialize;
use strlint::error::Error;
use strlint::lang::Lang;
use strlint::report::json;

use super::history::{Revision, SizeLog};

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct LogJson<'a> {
    /// The newest commit comes first.
    commits: Vec<CommitJson<'a>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "Commit"))]
struct CommitJson<'a> {
    /// The commit's id is given in full.
    commit: &'a str,
    /// The date and time are the author's, in ISO 8601.
    date: &'a str,
    subject: &'a str,
    /// The map had this name at the commit, as seen from the current folder.
    path: &'a str,
    /// The size is null if the commit deleted the map, or left it unreadable.
    used: Option<usize>,
    left: Option<i64>,
    /// `used` has changed by so much since the first parent or, if that is unreadable, the last
    /// readable version. The delta is null if there is none, or no `used`.
    delta: Option<i64>,
    /// The error says why this version could not be read.
    #[cfg_attr(test, schemars(with = "Option<tests::FailureStub>"))]
    error: Option<json::Failure>,
    /// Today's recipes and texts would make these releases of this version. The other figures are the source's.
    #[cfg_attr(test, schemars(with = "Vec<tests::ReleaseStub>"))]
    releases: Vec<json::Release>,
}

impl<'a> LogJson<'a> {
    fn new(log: &'a SizeLog, lang: Lang) -> Self {
        let commits = log.revisions.iter().map(|revision| CommitJson::new(revision, lang));
        Self { commits: commits.collect() }
    }
}

impl<'a> CommitJson<'a> {
    fn new(revision: &'a Revision, lang: Lang) -> Self {
        let measure = revision.readable();
        let outcomes = match measure {
            Some(measure) => measure.releases.as_slice(),
            None => &[],
        };
        Self {
            commit: &revision.commit.id,
            date: &revision.commit.date,
            subject: &revision.commit.subject,
            path: &revision.path,
            used: measure.map(|measure| measure.size.used),
            left: measure.map(|measure| measure.size.left()),
            delta: revision.growth.map(|growth| growth.of_source),
            error: revision.error().map(|error| json::Failure::new(error, lang)),
            releases: outcomes.iter().map(|outcome| json::Release::new(outcome, lang)).collect(),
        }
    }
}

pub fn to_json(result: Result<&SizeLog, (&str, &Error)>, lang: Lang) -> String {
    json::command_result(result.map(|log| LogJson::new(log, lang)), lang)
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    #[derive(schemars::JsonSchema)]
    #[schemars(rename = "Failure")]
    pub struct FailureStub {}

    #[derive(schemars::JsonSchema)]
    #[schemars(rename = "Release")]
    pub struct ReleaseStub {}

    /// The engine's types have a schema only in its own tests, so those come from its other pages.
    #[test]
    fn the_published_schema_is_that_of_these_types() {
        let fit: Value = include_str!("../../../../docs/schemas/fit.json").parse().unwrap();
        let report: Value = include_str!("../../../../docs/schemas/report.json").parse().unwrap();
        let settings = schemars::generate::SchemaSettings::draft07().for_serialize();
        let mut schema =
            settings.into_generator().into_root_schema_for::<super::LogJson>().to_value();
        for name in ["Failure", "Release", "Conflict"] {
            schema["definitions"][name] = report["definitions"][name].clone();
        }
        schema["definitions"]["Located"] = fit["definitions"]["Located"].clone();
        schema["properties"]["error"] = fit["properties"]["error"].clone();
        schema["properties"]["schema_version"] = fit["properties"]["schema_version"].clone();
        schema["title"] = "strlint log".into();
        schema["required"] = json!(["schema_version", "error", "commits"]);
        let published = snapbox::file!["../../../../docs/schemas/log.json": Text];
        snapbox::assert_data_eq!(format!("{schema:#}\n"), published.raw());
    }
}
