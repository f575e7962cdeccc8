use super::{Context, Definition, Finding, Mark, Subject};
use crate::document::Entry;
use crate::lang::Lang;
use crate::text::{Doubt, Encoding, Unconverted};

pub const RULE: Definition = Definition::new(Subject::Strings, title, check);

fn check(cx: &Context) -> Option<Finding> {
    if cx.budget.encoding != Encoding::Cp949 {
        return None;
    }
    let marks = cx.marks(|entry| mark(entry, cx.lang));
    let finding = Finding::about(marks, cx.lang, message, help(cx.lang))?;
    Some(Finding { help_in_text: Some(replace(cx.lang).to_owned()), ..finding })
}

fn mark(entry: &Entry, lang: Lang) -> Option<Mark> {
    let Err(missing) = entry.len_in(Encoding::Cp949) else { return None };
    // This character only stands for one that was cut, which `broken-text` reports.
    if entry.text.doubt == Some(Doubt::Cut) && missing == char::REPLACEMENT_CHARACTER {
        return None;
    }
    let mark = Mark::character(entry, missing)?;
    Some(mark.note(Unconverted::NotInCp949(missing).words_for(entry.as_str(), None, lang)))
}

messages! {
    title: "not in CP949", "CP949에 없는 글자";
    message(strings):
        "CP949 lacks a character of {strings}. Such text is counted as it is stored.",
        "CP949에 없는 글자가 든 {strings}가 있습니다. 이런 스트링은 지금 저장된 크기로 계산했습니다.";
    help:
        "Replace the character in the editor, or leave the string as it is: Remastered reads each string by itself, but 1.16.1 will garble it.",
        "에디터에서 그 글자를 다른 글자로 바꾸세요. 그대로 두면 리마스터에서는 잘 나오지만 1.16.1에서는 깨집니다.";
    replace:
        "Replace it, or 1.16.1 will garble this string.",
        "다른 글자로 바꾸지 않으면 1.16.1에서 이 스트링이 깨집니다.";
}
