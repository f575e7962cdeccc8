//! `strlint diff` shows the change in the budget, and then tables of the strings that differ.

use super::Align::{Left, Right, Text};
use super::{Align, BOLD, Page, lint, paint};
use crate::document::{Document, Entry, whereabouts};
use crate::lang::{Lang, Num, printable};
use crate::lint::Report;
use crate::report::{Compared, Versions, View, prose, words as say};
use crate::text::clip;

pub fn diff(versions: &Versions, view: &View) -> String {
    let (mut page, lang, diff) = (Page::default(), view.lang, versions.diff());
    let (old, new) = (versions.earliest(), versions.latest());
    if let Versions::Both(..) = versions {
        page.line(lint::one_line(old, None));
        lint::releases(&mut page, old);
    }
    page.line(match versions.change(&diff) {
        None => format!("{}: {}", paint(BOLD, printable(&old.name)), say::deleted(lang)),
        change => lint::one_line(new, change),
    });
    if !matches!(versions, Versions::Deleted(_)) {
        lint::releases(&mut page, new);
    }
    let cost = |side: &Report, entry: &Entry| side.budget.cost(entry) as i64;
    prose::diff_remarks(old, new, &diff).iter().for_each(|remark| page.paragraph(remark));
    if diff.added.len() + diff.removed.len() + diff.changed.len() == 0 {
        page.line(say::no_difference(lang));
    }

    let added = diff.added.iter().map(|&entry| (entry, cost(new, entry)));
    list(&mut page, say::added(lang), new.document(), added, view);
    let removed = diff.removed.iter().map(|&entry| (entry, -cost(old, entry)));
    list(&mut page, say::removed(lang), old.document(), removed, view);
    let changed =
        diff.changed.iter().map(|it| (it.new, [it.old.as_str(), it.new.as_str()], it.delta));
    changes(&mut page, say::changed(lang), new.document(), changed, view);
    page.finish()
}

/// An unreadable map is left to standard error.
pub fn diff_all(maps: &[Compared], base: &str, view: &View) -> String {
    if maps.is_empty() {
        return say::maps_differ(view.lang, 0, printable(base)) + "\n";
    }
    maps.iter().flatten().map(|versions| diff(versions, view)).collect::<Vec<_>>().join("\n")
}

pub fn list<'a>(
    page: &mut Page,
    title: &str,
    document: &Document,
    strings: impl ExactSizeIterator<Item = (&'a Entry, i64)>,
    view: &View,
) {
    let count = strings.len();
    let rows = strings
        .take(view.rows())
        .map(|(entry, bytes)| row(document, entry, bytes, entry.as_str(), view.lang));
    section(page, title, count, view, |page| page.table(columns(Text, view.lang), rows));
}

/// Shows each string's old and new text, from where they differ.
pub fn changes<'a>(
    page: &mut Page,
    title: &str,
    document: &Document,
    changes: impl ExactSizeIterator<Item = (&'a Entry, [&'a str; 2], i64)>,
    view: &View,
) {
    let (count, lang) = (changes.len(), view.lang);
    let (mut rows, texts): (Vec<_>, Vec<_>) = changes
        .take(view.rows())
        .map(|(entry, texts, bytes)| (row(document, entry, bytes, "", lang), texts))
        .unzip();
    let room = Page::room_for_text(columns(Text, lang), &rows) - "- ".len();
    let rows = rows.iter_mut().zip(texts).flat_map(|(row, [old, new])| {
        let [old, new] = clip::difference(old, new, room);
        row[3] = format!("- {old}");
        [std::mem::take(row), [String::new(), String::new(), String::new(), format!("+ {new}")]]
    });
    section(page, title, count, view, |page| page.table(columns(Left, lang), rows));
}

fn section(page: &mut Page, title: &str, count: usize, view: &View, table: impl FnOnce(&mut Page)) {
    if count > 0 {
        page.heading(format!("{title}: {}", view.lang.strings(count)));
        table(page);
        page.remainder("  ", count, view.rows(), view.lang);
    }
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
