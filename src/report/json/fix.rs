//! `strlint fix` and `import` as JSON.

use serde::Serialize;

use super::Envelope;
use super::diagnostic::Diagnostic;
use super::next_step::NextStep;
use super::report::{Compatibility, Saving};
use crate::edited::EditedMap;
use crate::error::Error;
use crate::lang::Lang;
use crate::report::fix_run::{BeforeAndAfter, FixRun, RunWarning};
use crate::report::next_step;
use crate::verdict::Verdict;
use crate::{edits, forecast};

/// A run that is refused before its map has been read has no verdict.
pub struct FixResult<'a> {
    pub run: Result<&'a FixRun<'a>, (&'a str, &'a Error)>,
    pub verdict: Option<&'a Verdict>,
}

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct FixBody<'a> {
    path: Option<&'a str>,
    output: Option<&'a str>,
    /// The result fits if a table that the target allows can hold it.
    fits: bool,
    written: bool,
    /// The bytes are counted as a lint counts them. A copy that does not fit is never counted as smaller than it is stored.
    before: Option<usize>,
    after: Option<usize>,
    left: Option<i64>,
    syllables_left: Option<usize>,
    /// Each step counts only what the earlier ones left.
    steps: Vec<Saving>,
    removed: Vec<Removed<'a>>,
    not_converted: Vec<NotConverted>,
    compatibility: Option<Compatibility>,
    /// `--remember` has added the run to this configuration file.
    remembered_in: Option<&'a str>,
    /// If the copy does not pass, this command is all that it takes.
    command: Option<String>,
    /// The help says what to do if the copy does not pass.
    help: Option<String>,
    /// The next step is null if nothing is left to do for the copy or its source. It is given beside an error too, as are `command` and `help`.
    next: Option<NextStep>,
    /// The copy's table is `STR` or `STRx`, or null if it does not fit.
    table: Option<&'static str>,
    warnings: Vec<Warning>,
    /// The list has what a lint of the copy finds, and what the rules say of the edits.
    diagnostics: Vec<Diagnostic>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Removed<'a> {
    id: u32,
    step: &'static str,
    text: &'a str,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct NotConverted {
    id: u32,
    reason: &'static str,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Warning {
    code: &'static str,
    message: String,
}

impl Warning {
    pub fn all(warnings: Vec<RunWarning>) -> Vec<Self> {
        warnings.into_iter().map(|(code, message)| Self { code, message }).collect()
    }
}

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct ImportBody<'a> {
    #[serde(flatten)]
    fix: FixBody<'a>,
    /// `import` lists the strings that the file changed, in id order.
    #[cfg_attr(test, schemars(skip_serializing_if = "Vec::is_empty"))]
    edited: Vec<Edited<'a>>,
    /// `import` lists the edits that have no certain string in the map, also when it refuses.
    #[cfg_attr(test, schemars(skip_serializing_if = "Vec::is_empty"))]
    conflicts: Vec<Conflict>,
    /// `import` gives a forecast once 20 or more, but not all, of the strings that players see are edited.
    #[cfg_attr(test, schemars(skip_serializing_if = "Option::is_none"))]
    forecast: Option<Forecast>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Conflict {
    /// The reason is `changed`, `ambiguous` or `gone`.
    reason: &'static str,
    /// The edit's line or cell in the file is named here, in the report's language.
    place: String,
    /// The message says why the edit has no certain string, and names the strings and triggers in question.
    message: String,
    /// The edit was made for this text. It is null if the file does not tell.
    then: Option<String>,
    /// The likeliest string is given with its present text.
    id: Option<u32>,
    now: Option<String>,
    new_text: String,
}

impl Conflict {
    pub fn new(conflict: &edits::Conflict, lang: Lang) -> Self {
        let likeliest = conflict.now.as_ref();
        Self {
            reason: conflict.reason.into_str(),
            place: conflict.spot.name(lang),
            message: conflict.why(lang).to_owned(),
            then: conflict.then.clone(),
            id: likeliest.map(|(id, _)| id.0),
            now: likeliest.map(|(_, text)| text.clone()),
            new_text: conflict.new_text.clone(),
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Forecast {
    edited: usize,
    total: usize,
    /// The table would use this many bytes if the rest grew in the same proportion.
    used: usize,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Edited<'a> {
    id: u32,
    old: &'a str,
    new: &'a str,
    delta: i64,
}

pub fn fix(result: &FixResult, lang: Lang) -> String {
    Envelope::new(FixBody::new(result), result.run.err(), lang).to_line()
}

pub fn import(result: &FixResult, lang: Lang) -> String {
    let mut body = ImportBody { fix: FixBody::new(result), ..ImportBody::default() };
    if let Ok(run) = result.run {
        body.edited = Edited::all(run.map());
        body.forecast = Forecast::of(run.map());
    }
    if let Some(copy) = result.verdict.and_then(Verdict::copy) {
        body.conflicts = copy.conflicts.iter().map(|it| Conflict::new(it, lang)).collect();
    }
    Envelope::new(body, result.run.err(), lang).to_line()
}

impl<'a> FixBody<'a> {
    fn new(result: &FixResult<'a>) -> Self {
        let mut body = match result.run {
            Ok(run) => Self::of_run(run),
            Err(_) => Self::default(),
        };
        let Some(verdict) = result.verdict else { return body };

        if result.run.is_ok() {
            body.diagnostics = Diagnostic::all(verdict);
        }
        if let Some(step) = verdict.next_step()
            && !verdict.passes()
        {
            body.command = next_step::sole_command(step, &verdict.site);
            body.help = Some(next_step::help(step, &verdict.site).in_one_line());
        }
        body.next = NextStep::of(verdict);
        body
    }

    /// Fills in the fields that need no verdict.
    fn of_run(run: &FixRun<'a>) -> Self {
        let map = run.map();
        let fits = run.new.is_some();
        let BeforeAndAfter { before, after } = run.sizes();

        let mut removed = Vec::new();
        for (step, entry) in map.removed() {
            removed.push(Removed { id: entry.id.0, step: step.id(), text: entry.as_str() });
        }
        let mut not_converted = Vec::new();
        for (id, reason) in map.unconverted() {
            not_converted.push(NotConverted { id: id.0, reason: reason.into_str() });
        }

        Self {
            path: Some(&run.site.map),
            output: run.output,
            fits,
            written: run.is_written(),
            before: Some(before.used),
            after: Some(after.used),
            left: Some(after.left()),
            syllables_left: Some(after.syllables_left()),
            steps: map.plan().savings.iter().map(Saving::new).collect(),
            removed,
            not_converted,
            compatibility: if fits { Some(Compatibility::new(&map.readers())) } else { None },
            remembered_in: run.remembered_in,
            table: map.table().map(|table| table.name()),
            warnings: Warning::all(run.warnings()),
            ..Self::default()
        }
    }
}

impl<'a> Edited<'a> {
    fn all(map: &'a EditedMap) -> Vec<Self> {
        let edited = map.edits.iter().map(|(&id, new)| Self {
            id: id.0,
            old: map.original.document().text(id),
            new: &new.text,
            delta: map.growth(id),
        });
        edited.collect()
    }
}

impl Forecast {
    fn of(map: &EditedMap) -> Option<Self> {
        let forecast = forecast::Forecast::of(map)?;
        Some(Self { edited: forecast.edited, total: forecast.total, used: forecast.size.used })
    }
}

#[cfg(test)]
mod tests {
    use crate::report::json::{Envelope, assert_schema_is_published};

    #[test]
    fn the_published_schema_is_that_of_these_types() {
        assert_schema_is_published::<Envelope<super::ImportBody>>("fix");
    }
}
