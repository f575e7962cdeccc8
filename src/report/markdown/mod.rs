//! Markdown goes into a pull request's comment or a job's summary. A table of the maps comes first,
//! and then their details.

mod code;
mod layout;
mod patch;

use anstream::adapter::strip_str;
pub use layout::MarkdownSection;

use super::view::grave_diagnostics;
use super::{Checked, Compared, RoomAndSize, Summary, Versions, View, human, prose, words as say};
use crate::error::Error;
use crate::lang::{Lang, Num};
use crate::lint::{Report, Severity};

/// Gives a lint's section for one map, or `None` for a healthy map under `--quiet`.
pub fn map(checked: &Checked, view: &View) -> Option<MarkdownSection> {
    let report = match checked.result {
        Ok(verdict) => verdict.report(),
        Err(error) => {
            // The map has no size, and the error's code stands for its findings.
            let mut section = unreadable(checked.name, error, view.lang);
            section.cells.extend([String::new(), code::span(error.code())]);
            return Some(section);
        }
    };
    let gravity = gravity(report);
    if view.quiet && gravity.is_none() {
        return None;
    }

    let RoomAndSize { room, mut size } = RoomAndSize::of(report);
    // The size of a map with releases starts with a file's name.
    if !report.releases.is_empty() {
        size = code::span(&size);
    }
    if let Some(change) = checked.change {
        size += &format!(" ({})", prose::change(change, view.lang));
    }
    let cells = vec![code::span(checked.name), room, size, finding_titles(report)];

    let mut details = strip_str(&human::map(checked, view)).to_string();
    // A single line says no more than the row does.
    if details.lines().count() <= 1 {
        details.clear();
    }
    Some(MarkdownSection { gravity, cells, heading: String::new(), details })
}

pub fn report(sections: Vec<MarkdownSection>, summary: &Summary, view: &View) -> String {
    let lang = view.lang;
    let columns = [say::map(lang), say::room(lang), say::size_column(lang), say::findings(lang)];
    layout::comment(&summary.words(lang), &columns, "text", sections, lang)
}

pub fn diff(maps: &[Compared], base: Option<&str>, view: &View) -> String {
    let lang = view.lang;
    let title = match base {
        Some(base) => say::maps_differ(lang, maps.len(), code::span(base)),
        None => say::text_changes(lang).to_owned(),
    };
    let columns = [
        say::map(lang),
        say::change_column(lang),
        say::room(lang),
        say::added(lang),
        say::removed(lang),
        say::changed(lang),
        say::findings(lang),
    ];
    let sections = maps.iter().map(|&map| match map {
        Ok(versions) => diff_section(versions, view),
        Err((name, error)) => unreadable(name, error, lang),
    });
    layout::comment(&title, &columns, "diff", sections.collect(), lang)
}

fn diff_section(versions: &Versions, view: &View) -> MarkdownSection {
    let diff = versions.diff();
    let name = code::span(&versions.latest().name);
    let change = match versions.change(&diff) {
        Some(change) => prose::change(change, view.lang),
        None => say::deleted(view.lang).to_owned(),
    };
    // A deleted map has neither room nor findings.
    let new = versions.after();
    MarkdownSection {
        gravity: new.and_then(gravity),
        heading: format!("#### {name}\n\n"),
        cells: vec![
            name,
            change,
            new.map(|report| RoomAndSize::of(report).room).unwrap_or_default(),
            Num(diff.added.len()).to_string(),
            Num(diff.removed.len()).to_string(),
            Num(diff.changed.len()).to_string(),
            new.map(finding_titles).unwrap_or_default(),
        ],
        details: patch::of(versions, &diff, view),
    }
}

fn unreadable(name: &str, error: &Error, lang: Lang) -> MarkdownSection {
    MarkdownSection {
        gravity: Some(Severity::Error),
        cells: vec![code::span(name), say::unreadable(lang).to_owned()],
        heading: String::new(),
        details: strip_str(&human::error(name, error, lang)).to_string(),
    }
}

/// Gives the gravest severity above a note. A report has its gravest finding first.
fn gravity(report: &Report) -> Option<Severity> {
    grave_diagnostics(report).next().map(|diagnostic| diagnostic.severity)
}

fn finding_titles(report: &Report) -> String {
    let lang = report.settings.lang;
    let titles: Vec<_> = grave_diagnostics(report).map(|it| it.rule.title(lang)).collect();
    titles.join(", ")
}
