use super::{Context, Definition, Finding, Mark, Subject};
use crate::document::Entry;
use crate::lang::Lang;
use crate::text::{Slip, notation};

pub const RULE: Definition = Definition::new(Subject::Strings, title, check);

/// More than this in one string are one slip, made again and again.
const MOST_IN_A_STRING: usize = 10;

fn check(cx: &Context) -> Option<Finding> {
    let marks = cx.marks_in_edits(|entry, change| {
        let (old, new) = (change.old.as_str(), entry.as_str());
        let mut marks = marked(entry, Slip::all_in(&change.new.typed), old, cx.lang);
        let is_known = |it: &Mark| {
            marks
                .iter()
                .any(|known| it.range.start < known.range.end && known.range.start < it.range.end)
        };
        let remains: Vec<_> = marked(entry, Slip::remains(old, new), old, cx.lang)
            .into_iter()
            .filter(|it| !is_known(it))
            .collect();
        marks.extend(remains);
        marks
    });
    let finding = Finding::about(marks, cx.lang, message, help(cx.lang))?;
    Some(Finding { help_in_text: Some(String::new()), ..finding })
}

fn marked(entry: &Entry, slips: impl Iterator<Item = Slip>, old: &str, lang: Lang) -> Vec<Mark> {
    let mut end = 0;
    let mark = |slip: Slip| {
        let start = end + entry.as_str()[end..].find(&slip.typed)?;
        end = start + slip.typed.len();
        let mark = Mark::at(entry.id, start..end).note(slip.words(lang));
        Some(match slip.meant {
            Some(code) => mark.fix(write_as(lang, notation::escape(&code)), start..end, code),
            None => mark,
        })
    };
    // What the string held before was meant.
    slips
        .take(MOST_IN_A_STRING)
        .filter(|slip| !old.contains(&slip.typed))
        .filter_map(mark)
        .collect()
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
