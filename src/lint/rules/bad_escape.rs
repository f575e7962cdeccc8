use super::{Context, Definition, Finding, Mark, Subject};
use crate::text::notation::{self, NearMiss};

pub const RULE: Definition = Definition::new(Subject::Strings, title, check);

/// More than this in one string are one slip, made again and again.
const MOST_IN_A_STRING: usize = 10;

fn check(cx: &Context) -> Option<Finding> {
    let marks = cx.marks_in_edits(|entry, change| {
        let mut end = 0;
        let misses = NearMiss::all_in(&change.new.typed).take(MOST_IN_A_STRING);
        // What the string held before was meant.
        misses.filter(|miss| !change.old.as_str().contains(&miss.typed)).filter_map(move |miss| {
            let start = end + entry.as_str()[end..].find(&miss.typed)?;
            end = start + miss.typed.len();
            let mark = Mark::at(entry.id, start..end).note(miss.words(cx.lang));
            Some(match miss.meant.map(String::from) {
                Some(code) => {
                    mark.fix(write_as(cx.lang, notation::escape(&code)), start..end, code)
                }
                None => mark,
            })
        })
    });
    let finding = Finding::about(marks, cx.lang, message, help(cx.lang))?;
    Some(Finding { help_in_text: Some(String::new()), ..finding })
}

messages! {
    title: "mistyped code", "잘못 쓴 코드";
    message(strings):
        "A code seems to be mistyped in {strings} that you edited.",
        "고친 {strings}에 코드를 잘못 쓴 곳이 있는 것 같습니다.";
    help:
        "Mend it in your file, and import that again.",
        "파일에서 고친 다음 다시 넣으세요.";
    write_as(code): "Write it as {code}", "{code} 코드로 바꾸기";
}
