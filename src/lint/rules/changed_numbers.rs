use std::collections::HashSet;
use std::ops::Range;

use super::{Context, Definition, Finding, Mark, Subject};
use crate::document::Entry;
use crate::text::amounts::{self, Amount};
use crate::text::codes;

pub const RULE: Definition = Definition::new(Subject::Strings, title, check);

fn check(cx: &Context) -> Option<Finding> {
    let marks = cx.marks_in_edits(|entry, edit| mark(entry, edit.old.as_str()));
    Finding::about(marks, cx.lang, message, help(cx.lang))
}

/// Marks the new text only if it has both lost a number and gained one.
fn mark(entry: &Entry, old: &str) -> Option<Mark> {
    let new = entry.as_str();
    let before = amounts::all_in(old);
    let after = amounts::all_in(new);
    let lost = first_lacking(&before, &after)?;
    let gained = first_lacking(&after, &before)?;

    let note = format!("{} → {}", codes::without(&old[lost]), codes::without(&new[gained.clone()]));
    Some(Mark::at(entry.id, gained).note(note))
}

/// Finds the first amount that the others have neither in its digits nor in its value.
fn first_lacking(amounts: &[Amount], others: &[Amount]) -> Option<Range<usize>> {
    let digits: HashSet<_> = others.iter().map(|other| &other.digits).collect();
    let values: HashSet<_> =
        others.iter().flat_map(|other| [other.value, other.value_of_whole]).collect();
    for amount in amounts {
        let has_value = values.contains(&amount.value) || values.contains(&amount.value_of_whole);
        if !digits.contains(&amount.digits) && !has_value {
            return Some(amount.bytes.clone());
        }
    }
    None
}

messages! {
    title: "changed number", "숫자가 달라짐";
    message(strings):
        "The new text of {strings} has another number than the original.",
        "고친 {strings}의 숫자가 원문과 다릅니다.";
    help:
        "Check the number. The triggers still use the old one.",
        "숫자가 맞는지 확인하세요. 텍스트를 고쳐도 트리거의 수치는 그대로입니다.";
}
