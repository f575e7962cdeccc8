//! `strlint diff` shows the change in the budget, and then tables of the strings that differ.

use super::Align::{Left, Right, Text};
use super::page::{COLUMN_GAP, Grid};
use super::{Align, BOLD, Page, lint, paint};
use crate::document::{Document, Entry, whereabouts};
use crate::lang::{Lang, Num, printable};
use crate::report::versions::{StringDelta, TextChange, text_changes};
use crate::report::{Compared, Versions, View, prose, words as say};
use crate::text::clip;

pub fn diff(versions: &Versions, view: &View) -> String {
    let lang = view.lang;
    let old = versions.earliest();
    let new = versions.latest();
    let diff = versions.diff();

    let mut page = Page::default();
    if let Versions::Both(..) = versions {
        page.line(lint::first_line(old, None));
        lint::releases(&mut page, old);
    }
    if let Versions::Deleted(_) = versions {
        page.line(format!("{}: {}", paint(BOLD, printable(&old.name)), say::deleted(lang)));
    } else {
        page.line(lint::first_line(new, versions.change(&diff)));
        lint::releases(&mut page, new);
    }
    for remark in prose::diff_remarks(old, new, &diff) {
        page.paragraph(&remark);
    }
    if diff.added.is_empty() && diff.removed.is_empty() && diff.changed.is_empty() {
        page.line(say::no_difference(lang));
    }

    strings(&mut page, say::added(lang), new.document(), &versions.added(&diff), view);
    strings(&mut page, say::removed(lang), old.document(), &versions.removed(&diff), view);
    changes(&mut page, say::changed(lang), new.document(), &text_changes(&diff), view);
    page.finish()
}

/// An unreadable map is left to standard error.
pub fn diff_all(maps: &[Compared], base: &str, view: &View) -> String {
    if maps.is_empty() {
        return say::maps_differ(view.lang, 0, printable(base)) + "\n";
    }
    let readable = maps.iter().filter_map(|map| map.ok());
    let diffs: Vec<_> = readable.map(|versions| diff(versions, view)).collect();
    diffs.join("\n")
}

/// Shows strings that are added or removed, if there are any.
pub fn strings(
    page: &mut Page,
    title: &str,
    document: &Document,
    strings: &[StringDelta],
    view: &View,
) {
    if strings.is_empty() {
        return;
    }
    let lang = view.lang;
    let shown = strings.iter().take(view.rows());
    let rows = shown.map(|it| row(document, it.entry, it.bytes, it.entry.as_str(), lang));

    page.heading(format!("{title}: {}", lang.strings(strings.len())));
    page.table(columns(Text, lang), rows);
    page.remainder(COLUMN_GAP, strings.len(), view.rows(), lang);
}

/// Shows each string's old and new text from where they differ, if there are any.
pub fn changes(
    page: &mut Page,
    title: &str,
    document: &Document,
    changes: &[TextChange],
    view: &View,
) {
    if changes.is_empty() {
        return;
    }
    let lang = view.lang;

    // The other columns decide how much of the two texts there is room for.
    let shown = changes.iter().take(view.rows());
    let without_text: Vec<_> =
        shown.map(|it| row(document, it.entry, it.bytes, "", lang)).collect();
    let room = Grid::new(columns(Text, lang), &without_text).room_for_text() - "- ".len();

    let mut rows = Vec::new();
    for (change, [bytes, id, used_by, _]) in changes.iter().zip(without_text) {
        let clipped = clip::difference(change.old, change.new, room);
        rows.push([bytes, id, used_by, format!("- {}", clipped.old)]);
        rows.push([String::new(), String::new(), String::new(), format!("+ {}", clipped.new)]);
    }

    page.heading(format!("{title}: {}", lang.strings(changes.len())));
    // The texts are escaped and clipped already.
    page.table(columns(Left, lang), rows);
    page.remainder(COLUMN_GAP, changes.len(), view.rows(), lang);
}

fn columns(text: Align, lang: Lang) -> [(&'static str, Align); 4] {
    [
        (say::bytes(lang), Right),
        (say::id(lang), Right),
        (say::used_by(lang), Left),
        (say::text(lang), text),
    ]
}

fn row(document: &Document, entry: &Entry, bytes: i64, text: &str, lang: Lang) -> [String; 4] {
    let used_by = whereabouts::used_by(document, entry, lang);
    [format!("{:+}", Num(bytes)), entry.id.to_string(), used_by, text.to_owned()]
}
