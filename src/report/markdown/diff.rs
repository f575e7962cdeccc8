//! A diff as Markdown, with each string's old and new text in the colours of a patch.

use anstream::adapter::strip_str;

use super::layout::Section;
use super::{code, layout};
use crate::budget::Diff;
use crate::document::{Entry, place};
use crate::error::Error;
use crate::lang::{Lang, Num};
use crate::lint::{Report, Severity};
use crate::report::versions::{Compared, Versions};
use crate::report::view::View;
use crate::report::{human, prose};
use crate::text::clip;
use crate::words::{git as say, reports};

/// A reviewer reads the lines themselves, so more is shown than in a terminal.
const ROWS: usize = 50;
const TEXT_COLUMNS: usize = 400;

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
        reports::added(lang),
        reports::removed(lang),
        reports::changed(lang),
        say::findings(lang),
    ];
    let sections = maps.iter().map(|&map| match map {
        Ok(versions) => section(versions, view),
        Err((name, error)) => unreadable(name, error, lang),
    });
    layout::page(&title, &columns, "diff", sections.collect(), lang)
}

fn section(versions: &Versions, view: &View) -> Section {
    let (report, diff, lang) = (versions.latest(), versions.diff(), view.lang);
    let (name, [room, _]) = (code::span(&report.name), prose::room_and_size(report));
    let (change, room, (gravity, findings)) = match versions.change(&diff) {
        Some(change) => (prose::change(change, lang), room, layout::findings(report)),
        None => (say::deleted(lang).to_owned(), String::new(), Default::default()),
    };
    let [added, removed, changed] =
        [diff.added.len(), diff.removed.len(), diff.changed.len()].map(|it| Num(it).to_string());
    Section {
        gravity,
        heading: format!("#### {name}\n\n"),
        cells: vec![name, change, room, added, removed, changed, findings],
        details: patch(versions, &diff, view),
    }
}

fn unreadable(name: &str, error: &Error, lang: Lang) -> Section {
    Section {
        gravity: Some(Severity::Error),
        cells: vec![code::span(name), say::unreadable(lang).to_owned()],
        heading: String::new(),
        details: strip_str(&human::error(name, error, lang)).to_string(),
    }
}

/// Changes come first, since a long list is cut from its end.
fn patch(versions: &Versions, diff: &Diff, view: &View) -> String {
    let (old, new, lang) = (versions.earliest(), versions.latest(), view.lang);
    let heading = |side: &Report, entry: &Entry, bytes: i64| {
        let place = place::uses_of_string(side.document(), entry.id, lang);
        format!("@@ {place}: {} @@\n", lang.bytes_more(bytes))
    };
    let whole = |side: &Report, entry: &Entry, sign: char, factor: i64| {
        let heading = heading(side, entry, factor * side.budget.cost(entry) as i64);
        format!("{heading}{sign} {}\n", clip::head(entry.as_str(), TEXT_COLUMNS))
    };
    let changed = diff.changed.iter().map(|it| {
        let [before, after] = clip::difference(it.old.as_str(), it.new.as_str(), TEXT_COLUMNS);
        format!("{}- {before}\n+ {after}\n", heading(new, it.new, it.delta))
    });
    let remarks = prose::diff_remarks(old, new, diff).into_iter().map(|it| format!("# {it}\n"));
    remarks.collect::<String>()
        + &first_rows(changed, view)
        + &first_rows(diff.added.iter().map(|entry| whole(new, entry, '+', 1)), view)
        + &first_rows(diff.removed.iter().map(|entry| whole(old, entry, '-', -1)), view)
}

fn first_rows(rows: impl ExactSizeIterator<Item = String>, view: &View) -> String {
    let shown = view.rows_or(ROWS);
    let more = match rows.len().saturating_sub(shown) {
        0 => String::new(),
        count => format!("# {}\n", reports::more_rows(view.lang, Num(count))),
    };
    rows.take(shown).collect::<String>() + &more
}
