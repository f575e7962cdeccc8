//! `strlint fix` and `import` as JSON.

use serde::Serialize;

use super::next_step::NextStep;
use super::report::{Compatibility, Diagnostic, Saving};
use super::{Envelope, to_string};
use crate::error::Error;
use crate::lang::Lang;
use crate::report::fix_run::FixRun;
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
struct Body<'a> {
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
    pub code: &'static str,
    pub message: String,
}

pub fn fix(result: &FixResult, lang: Lang) -> String {
    let mut output = Envelope::new(result.run.map(body), lang);
    output.body.add_verdict(result);
    to_string(&output) + "\n"
}

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Import<'a> {
    #[serde(flatten)]
    fix: Body<'a>,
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
    pub fn new(it: &edits::Conflict, lang: Lang) -> Self {
        let (id, now) = it.now.clone().map(|(id, text)| (id.0, text)).unzip();
        Self {
            reason: it.reason.into_str(),
            place: it.spot.name(lang),
            message: it.why(lang).to_owned(),
            then: it.then.clone(),
            id,
            now,
            new_text: it.new_text.clone(),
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

pub fn import(result: &FixResult, lang: Lang) -> String {
    let import = result.run.map(|run| {
        let map = run.map();
        let edited = map.edits.iter().map(|(&id, new)| Edited {
            id: id.0,
            old: map.original.document().text(id),
            new: &new.text,
            delta: map.growth(id),
        });
        let forecast = forecast::Forecast::of(map).map(|it| Forecast {
            edited: it.edited,
            total: it.total,
            used: it.size.used,
        });
        Import { fix: body(run), edited: edited.collect(), conflicts: Vec::new(), forecast }
    });
    let mut output = Envelope::new(import, lang);
    output.body.fix.add_verdict(result);
    if let Some(copy) = result.verdict.and_then(Verdict::copy) {
        output.body.conflicts = copy.conflicts.iter().map(|it| Conflict::new(it, lang)).collect();
    }
    to_string(&output) + "\n"
}

fn body<'a>(run: &FixRun<'a>) -> Body<'a> {
    let (map, ([before, after], _)) = (run.map(), run.sizes());
    let (removed, unconverted) = (map.removed().into_iter(), map.unconverted().into_iter());
    Body {
        path: Some(&run.site.map),
        output: run.output,
        fits: run.new.is_some(),
        written: run.new.is_some() && !run.is_dry && !run.is_held_back,
        before: Some(before.used),
        after: Some(after.used),
        left: Some(after.left()),
        syllables_left: Some(after.syllables_left()),
        steps: map.plan().savings.iter().map(Saving::new).collect(),
        removed: removed
            .map(|(step, it)| Removed { id: it.id.0, step: step.id(), text: it.as_str() })
            .collect(),
        not_converted: unconverted
            .map(|(id, why)| NotConverted { id: id.0, reason: why.into_str() })
            .collect(),
        compatibility: run.new.map(|_| Compatibility::new(&map.readers())),
        remembered_in: run.remembered_in,
        table: map.table().map(|table| table.name()),
        warnings: run
            .warnings()
            .into_iter()
            .map(|(code, message)| Warning { code, message })
            .collect(),
        ..Body::default()
    }
}

impl Body<'_> {
    fn add_verdict(&mut self, result: &FixResult) {
        let Some(verdict) = result.verdict else { return };
        if result.run.is_ok() {
            self.diagnostics = Diagnostic::all(verdict);
        }
        if let Some(step) = verdict.next_step().filter(|_| !verdict.passes()) {
            self.command = next_step::sole_command(step, &verdict.site);
            self.help = Some(next_step::help(step, &verdict.site).in_one_line());
        }
        self.next = NextStep::of(verdict);
    }
}

#[cfg(test)]
mod tests {
    use crate::report::json::{Envelope, assert_schema_is_published};

    #[test]
    fn the_published_schema_is_that_of_these_types() {
        assert_schema_is_published::<Envelope<super::Import>>("fix");
    }
}
