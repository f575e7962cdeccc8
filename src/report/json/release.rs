//! A release as JSON: in a map's report, and from `build`.

use serde::Serialize;

use super::diagnostic::Diagnostic;
use super::fix::{Conflict, Warning};
use super::next_step::NextStep;
use super::{Failure, command_result};
use crate::error::Error;
use crate::lang::Lang;
use crate::lint::{ReleaseSummary, Report};
use crate::report::{Built, Delivery};
use crate::verdict::Verdict;

/// A release is a copy that is made from the map by a `[[release]]` of `strlint.toml`.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Release {
    output: String,
    /// The edits of this file go into the release. It is null for a release without one.
    text: Option<String>,
    /// The release's table uses this many bytes. It is null if `error` is set.
    used: Option<usize>,
    /// This many bytes are left of STR's limit. It is negative if the release is over.
    left: Option<i64>,
    /// The list has the edits in `text` that have no certain string in the map.
    conflicts: Vec<Conflict>,
    /// This many edits in `text` are marked for review, and so are not in the release.
    for_review: usize,
    /// The error says why the release cannot be made.
    error: Option<Failure>,
}

impl Release {
    pub fn all(report: &Report) -> Vec<Self> {
        report.releases.iter().map(|it| Self::new(it, report.settings.lang)).collect()
    }

    pub fn new(summary: &ReleaseSummary, lang: Lang) -> Self {
        let ReleaseSummary { order, measured, conflicts, for_review } = summary;
        let size = measured.as_ref().ok().map(|it| it.size);
        Self {
            output: order.output.clone(),
            text: order.text.clone(),
            used: size.map(|it| it.used),
            left: size.map(|it| it.left()),
            conflicts: conflicts.iter().map(|it| Conflict::new(it, lang)).collect(),
            for_review: *for_review,
            error: measured.as_ref().err().map(|it| Failure::new(&it.error, lang)),
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct BuiltRelease {
    /// The release is made from this source.
    map: String,
    #[serde(flatten)]
    release: Release,
    /// The value is true if this run wrote the output.
    written: bool,
    /// The value is true if the output was right already, and so was not touched.
    up_to_date: bool,
    /// The warnings are those that `fix` gives.
    warnings: Vec<Warning>,
    /// The list has what the rules say of the release.
    diagnostics: Vec<Diagnostic>,
    /// The next step is that of the release's map, as a lint gives it.
    next: Option<NextStep>,
}

impl BuiltRelease {
    /// An unreadable map has no verdict.
    pub fn new(map: &str, built: &Built, verdict: Option<&Verdict>, lang: Lang) -> Self {
        let warnings = match &built.run {
            Some(run) => Warning::all(run.cautions()),
            None => Vec::new(),
        };
        let mut diagnostics = Vec::new();
        if let Some(verdict) = verdict {
            for diagnostic in verdict.report().diagnostics_about(Some(&built.summary.order)) {
                diagnostics.push(Diagnostic::new(verdict, diagnostic));
            }
        }
        Self {
            map: map.to_owned(),
            release: Release::new(&built.summary, lang),
            written: built.delivery == Delivery::Written,
            up_to_date: built.delivery == Delivery::UpToDate,
            warnings,
            diagnostics,
            next: verdict.and_then(NextStep::of),
        }
    }
}

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct BuildBody<'a> {
    /// Each source's releases stand together, in the order of `strlint.toml`.
    releases: &'a [BuiltRelease],
}

pub fn build(result: Result<&[BuiltRelease], (&str, &Error)>, lang: Lang) -> String {
    command_result(result.map(|releases| BuildBody { releases }), lang)
}

#[cfg(test)]
mod tests {
    use crate::report::json::{Envelope, assert_schema_is_published};

    #[test]
    fn the_published_schema_is_that_of_these_types() {
        assert_schema_is_published::<Envelope<super::BuildBody>>("build");
    }
}
