//! Tables of strings, each with the bytes that it adds or frees.

use super::page::Align::{Left, Right, Text};
use super::page::{Align, Page};
use crate::document::{Document, Entry, place};
use crate::lang::{Lang, Num};
use crate::report::view::View;
use crate::text::clip;
use crate::words::reports as say;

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

/// Each string with its old and its new text, from where they differ.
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
    [
        format!("{:+}", Num(bytes)),
        entry.id.to_string(),
        place::used_by(document, entry, lang),
        text.to_owned(),
    ]
}
