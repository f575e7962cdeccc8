//! A run's output is an opening, a piece for each map and a closing, so that no format needs every
//! map in memory at once. Only Markdown, which is ranked and cut to a size, waits for the closing.

use super::markdown::MarkdownSection;
use super::{Checked, Format, Help, Summary, View, html, human, json, markdown, prose, sarif};
use crate::lang::printable;
use crate::lint::{Order, Severity};

pub fn opening(view: &View) -> String {
    match view.format {
        Format::Json => json::opening(),
        Format::Html => html::opening(view.lang),
        Format::Sarif => sarif::opening(view.lang),
        _ => String::new(),
    }
}

pub fn map(checked: &Checked, view: &View) -> String {
    match view.format {
        Format::Human => human::map(checked, view),
        Format::Concise => concise(checked, view),
        Format::Github => github(checked, view),
        Format::Json => json::map(checked, view),
        Format::Html => html::map(checked, view),
        Format::Sarif => sarif::map(checked, view),
        Format::Markdown => String::new(),
    }
}

/// Gives what the closing needs of a map.
pub fn section(checked: &Checked, view: &View) -> Option<MarkdownSection> {
    (view.format == Format::Markdown).then(|| markdown::map(checked, view)).flatten()
}

/// Gives what stands between two maps' pieces.
pub fn separator(previous: &str, next: &str, view: &View) -> &'static str {
    let is_block = |piece: &str| piece.trim_end().contains('\n');
    match view.format {
        Format::Json | Format::Sarif => ",\n",
        Format::Human if is_block(previous) || is_block(next) => "\n",
        _ => "",
    }
}

pub fn closing(summary: &Summary, sections: Vec<MarkdownSection>, view: &View) -> String {
    match view.format {
        Format::Human if summary.maps > 1 && !view.quiet => human::summary(summary, view.lang),
        Format::Json => json::CLOSING.to_owned(),
        Format::Html => html::closing(),
        Format::Sarif => sarif::closing(summary),
        Format::Markdown => markdown::report(sections, summary, view),
        _ => String::new(),
    }
}

/// Gives the whole output for one input.
pub fn alone(checked: &Checked, view: &View) -> String {
    let sections = Vec::from_iter(section(checked, view));
    opening(view) + &map(checked, view) + &closing(&Summary::of(checked), sections, view)
}

/// Writes `path: severity[rule]: message`, with English severities for problem matchers.
pub fn concise(checked: &Checked, view: &View) -> String {
    let path = printable(checked.name);
    each(checked, view, |severity, id, _, text| {
        format!("{path}: {}[{id}]: {text}\n", severity.into_str())
    })
    .concat()
}

/// A job's log shows only the message, so that starts with the path too.
pub fn github(checked: &Checked, view: &View) -> String {
    let path = printable(checked.name);
    let (file, start) = (property(&path), if path.is_empty() { path } else { path + ": " });
    each(checked, view, |severity, id, _, text| {
        let command = if severity == Severity::Note { "notice" } else { severity.into_str() };
        format!("::{command} file={file},title=strlint {id}::{}\n", data(&format!("{start}{text}")))
    })
    .concat()
}

/// Makes a line of each finding, or of the error, from its severity, its id, the release that
/// it is about and its words.
pub fn each(
    checked: &Checked,
    view: &View,
    line: impl Fn(Severity, &str, Option<&Order>, String) -> String,
) -> Vec<String> {
    match checked.result {
        Err(error) => vec![line(Severity::Error, error.code(), None, error.message(view.lang))],
        Ok(verdict) => (view.diagnostics(verdict.report()))
            .map(|it| {
                let message = prose::message(verdict.report(), &it.finding);
                let help = Help::of(verdict, it);
                line(
                    it.severity,
                    it.rule.id(),
                    it.release.as_deref(),
                    format!("{message} {}", help.in_one_line()),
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
