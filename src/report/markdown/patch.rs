//! The strings that differ, in the form that GitHub colours as a diff.

use crate::budget::Diff;
use crate::document::{Entry, whereabouts};
use crate::lang::{Lang, Num};
use crate::lint::Report;
use crate::report::versions::{StringDelta, TextChange, text_changes};
use crate::report::{Versions, View, prose, words as say};
use crate::text::clip;

/// A reviewer reads the lines themselves, so more is shown than in a terminal.
const ROWS: usize = 50;
const TEXT_COLUMNS: usize = 400;

/// Changes come first, since a long patch is cut from its end.
pub fn of(versions: &Versions, diff: &Diff, view: &View) -> String {
    let lang = view.lang;
    let old = versions.earliest();
    let new = versions.latest();

    let mut patch = String::new();
    for remark in prose::diff_remarks(old, new, diff) {
        patch += &format!("# {remark}\n");
    }
    patch += &first_hunks(&text_changes(diff), view, |change| reworded(new, change, lang));
    patch += &first_hunks(&versions.added(diff), view, |added| whole('+', new, added, lang));
    patch += &first_hunks(&versions.removed(diff), view, |removed| whole('-', old, removed, lang));
    patch
}

/// Writes a hunk for as many strings as the view shows, and says how many are left out.
fn first_hunks<T>(strings: &[T], view: &View, hunk: impl Fn(&T) -> String) -> String {
    let shown = view.rows_or(ROWS);
    let mut hunks: String = strings.iter().take(shown).map(hunk).collect();
    if strings.len() > shown {
        hunks += &format!("# {}\n", say::more_rows(view.lang, Num(strings.len() - shown)));
    }
    hunks
}

fn reworded(new: &Report, change: &TextChange, lang: Lang) -> String {
    let header = header(new, change.entry, change.bytes, lang);
    let clipped = clip::difference(change.old, change.new, TEXT_COLUMNS);
    format!("{header}\n- {}\n+ {}\n", clipped.old, clipped.new)
}

/// `version` is the one that has the string.
fn whole(sign: char, version: &Report, string: &StringDelta, lang: Lang) -> String {
    let header = header(version, string.entry, string.bytes, lang);
    format!("{header}\n{sign} {}\n", clip::head(string.entry.as_str(), TEXT_COLUMNS))
}

fn header(version: &Report, entry: &Entry, bytes: i64, lang: Lang) -> String {
    let place = whereabouts::uses_of_string(version.document(), entry.id, lang);
    format!("@@ {place}: {} @@", lang.bytes_more(bytes))
}
