use super::{Context, Definition, Finding, Mark, Subject};
use crate::document::Entry;
use crate::lang::Lang;
use crate::lint::AppliedEdit;
use crate::text::{Slip, notation};

pub const RULE: Definition = Definition::new(Subject::Strings, title, check);

/// More than this in one string are one slip, made again and again.
const MOST_IN_A_STRING: usize = 10;

fn check(cx: &Context) -> Option<Finding> {
    let marks = cx.marks_in_edits(|entry, edit| marks_in(entry, edit, cx.lang));
    let finding = Finding::about(marks, cx.lang, message, help(cx.lang))?;
    Some(Finding { help_in_text: Some(String::new()), ..finding })
}

/// Some slips show in the typed text alone, and others only beside the original. No place is
/// marked by both.
fn marks_in(entry: &Entry, edit: &AppliedEdit, lang: Lang) -> Vec<Mark> {
    let old = edit.old.as_str();
    let mut marks = mark_slips(entry, Slip::all_in(&edit.new.typed), old, lang);
    let mut remains = mark_slips(entry, Slip::remains(old, entry.as_str()), old, lang);
    remains.retain(|remain| !marks.iter().any(|mark| overlap(mark, remain)));
    marks.extend(remains);
    marks
}

fn overlap(a: &Mark, b: &Mark) -> bool {
    a.range.start < b.range.end && b.range.start < a.range.end
}

/// Finds each slip in the string's text, behind the one before it.
fn mark_slips(
    entry: &Entry,
    slips: impl Iterator<Item = Slip>,
    old: &str,
    lang: Lang,
) -> Vec<Mark> {
    let mut marks = Vec::new();
    let mut end = 0;
    for slip in slips.take(MOST_IN_A_STRING) {
        // What the original has too is no slip of this edit.
        if old.contains(&slip.typed) {
            continue;
        }
        let Some(distance) = entry.as_str()[end..].find(&slip.typed) else { continue };
        let start = end + distance;
        end = start + slip.typed.len();

        let mut mark = Mark::at(entry.id, start..end).note(slip.words(lang));
        if let Some(code) = slip.meant {
            mark = mark.fix(write_as(lang, notation::escape(&code)), start..end, code);
        }
        marks.push(mark);
    }
    marks
}

messages! {
    title: "mistyped code", "잘못 쓴 코드";
    message(strings):
        "A code seems to be mistyped in {strings} that you edited.",
        "고친 {strings}에 코드를 잘못 쓴 곳이 있는 것 같습니다.";
    help:
        "Mend it in your file, and import that again.",
        "파일에서 고친 다음 다시 넣으세요.";
    write_as(code): "Write it as {code}", "이렇게 바꾸기: {code}";
}
