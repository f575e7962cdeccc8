//! The formats that give one line a finding, for editors and for CI.

use super::{Checked, View, prose};
use crate::lint::{Diagnostic, Severity};
use crate::text::escape;

/// `path: severity[rule]: message`, with English severities for problem matchers.
pub fn concise(checked: &Checked, view: &View) -> String {
    let path = escape::visible(checked.name);
    each(checked, view, |severity, id, text| format!("{path}: {}[{id}]: {text}\n", severity.id()))
}

pub fn github(checked: &Checked, view: &View) -> String {
    let path = property(&escape::visible(checked.name));
    each(checked, view, |severity, id, text| {
        let command = if severity == Severity::Note { "notice" } else { severity.id() };
        format!("::{command} file={path},title=strlint {id}::{}\n", data(&text))
    })
}

fn each(checked: &Checked, view: &View, line: impl Fn(Severity, &str, String) -> String) -> String {
    match checked.result {
        Err(error) => line(Severity::Error, error.code(), error.message(view.lang)),
        Ok(report) => (view.diagnostics(report))
            .map(|Diagnostic { rule, severity, finding }| {
                line(
                    *severity,
                    rule.id,
                    format!("{} {}", prose::message(report, finding), prose::help(finding)),
                )
            })
            .collect(),
    }
}

/// The text has no line breaks. The runner also obeys `##[` anywhere in a line that it rejects.
fn data(text: &str) -> String {
    text.replace('%', "%25").replace("##[", "## [")
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}
