//! The formats that give one line a finding, for editors and for CI.

use super::{Checked, View};
use crate::lang::tr;
use crate::lint::{Finding, Item, Report, Severity};
use crate::text::escape;
use crate::words::place;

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
        Ok(report) => (view.findings(report))
            .map(|(rule, severity, finding)| {
                line(*severity, rule.id, format!("{} {}", message(report, finding), help(finding)))
            })
            .collect(),
    }
}

/// The message with its first place, for a format that lists no places under it.
pub fn message(report: &Report, finding: &Finding) -> String {
    let (lang, message) = (report.settings.lang, &finding.message);
    let Some(first) = finding.items.first() else { return message.clone() };
    let first = item(report, first);
    tr!(lang, "{message} See {first}.", "{message} 위치: {first}.")
}

pub fn item(report: &Report, item: &Item) -> String {
    let place = place::of_string(report.map(), item.id, report.settings.lang);
    item.note.iter().fold(place, |place, note| format!("{place}: {note}"))
}

pub fn help(finding: &Finding) -> String {
    finding.command.iter().fold(finding.help.clone(), |help, command| format!("{help} → {command}"))
}

/// The text has no line breaks. The runner also obeys `##[` anywhere in a line that it rejects.
fn data(text: &str) -> String {
    text.replace('%', "%25").replace("##[", "## [")
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}
