//! `strlint diff`: the change in the budget, then the strings that differ.

use unicode_segmentation::UnicodeSegmentation;

use super::budget::used_by;
use super::page::Align::{Left, Right, Text};
use super::page::Page;
use super::verdict;
use crate::budget::Diff;
use crate::lang::Num;
use crate::lint::Report;
use crate::report::{Change, View};
use crate::text::Entry;

pub fn diff(old: &Report, new: &Report, diff: &Diff, view: &View) -> String {
    let (mut page, lang) = (Page::default(), view.lang);
    page.line(verdict::one_line(old, None));
    page.line(verdict::one_line(new, Some(Change::Bytes(diff.delta))));
    if diff.added.len() + diff.removed.len() + diff.changed.len() == 0 {
        page.line(lang.pick(
            "No string was added, removed or changed.",
            "추가되거나 지워지거나 바뀐 스트링이 없습니다.",
        ));
    }

    let row = |report: &Report, entry: &Entry, bytes: i64, text: String| {
        [
            format!("{:+}", Num(bytes)),
            entry.id.to_string(),
            used_by(report.map(), entry, lang),
            text,
        ]
    };
    let whole = |report: &Report, entries: &[&Entry], sign: i64| -> Vec<_> {
        let cost = |entry| sign * report.budget.cost(entry) as i64;
        entries
            .iter()
            .take(view.rows())
            .map(|&entry| row(report, entry, cost(entry), entry.text.clone()))
            .collect()
    };
    let changed = diff.changed.iter().take(view.rows()).flat_map(|change| {
        let [before, after] = from_first_difference(&change.old.text, &change.new.text);
        let mut rows = [
            row(old, change.old, 0, format!("- {before}")),
            row(new, change.new, change.delta, format!("+ {after}")),
        ];
        rows[0][0].clear();
        rows
    });
    let lists = [
        (lang.pick("Added", "추가됨"), diff.added.len(), whole(new, &diff.added, 1)),
        (lang.pick("Removed", "지워짐"), diff.removed.len(), whole(old, &diff.removed, -1)),
        (lang.pick("Changed", "바뀜"), diff.changed.len(), changed.collect()),
    ];
    for (title, count, rows) in lists.into_iter().filter(|(_, count, _)| *count > 0) {
        let strings = lang.strings(count);
        page.heading(format!("{title}: {strings}"));
        let columns = [
            (lang.pick("bytes", "바이트"), Right),
            (lang.pick("id", "번호"), Right),
            (lang.pick("used by", "쓰이는 곳"), Left),
            (lang.pick("text", "내용"), Text),
        ];
        page.table(columns, rows);
        page.remainder("  ", count, view.rows(), lang);
    }
    page.finish()
}

/// Skips most of what two texts start with alike, so that clipping leaves the difference in view.
fn from_first_difference(old: &str, new: &str) -> [String; 2] {
    const CONTEXT: usize = 6;
    let alike = old.graphemes(true).zip(new.graphemes(true)).take_while(|(a, b)| a == b).count();
    let skipped: usize =
        old.graphemes(true).take(alike.saturating_sub(CONTEXT)).map(str::len).sum();
    let mark = if skipped > 0 && old != new { "…" } else { "" };
    [old, new].map(|text| {
        if mark.is_empty() { text.to_owned() } else { format!("{mark}{}", &text[skipped..]) }
    })
}
