use super::{Context, Definition, Finding, Mark, Subject};
use crate::text::{Charset, Doubt, Encoding, Unconverted, clip};

pub const RULE: Definition = Definition::new(Subject::Strings, title, check);

const COLUMNS: usize = 28;

fn check(cx: &Context) -> Option<Finding> {
    let marks = cx.marks_in_edits(|entry, change| {
        if entry.text.doubt == Some(Doubt::AlsoUtf8) {
            return Some(
                Mark::whole(entry).note(misread(cx.lang, clip::head(entry.as_str(), COLUMNS))),
            );
        }
        let reason = change.unconverted.filter(|_| entry.text.charset == Charset::Utf8)?;
        // Where CP949 is judged, `not-in-cp949` says it.
        if cx.budget.encoding == Encoding::Cp949 && matches!(reason, Unconverted::NotInCp949(_)) {
            return None;
        }
        let missing = reason.missing().and_then(|missing| Mark::character(entry, missing));
        let note = reason.words_for(entry.as_str(), cx.origin.codepage.as_ref(), cx.lang);
        Some(missing.unwrap_or(Mark::whole(entry)).note(note))
    });
    Finding::about(marks, cx.lang, message, help(cx.lang))
}

messages! {
    title: "saved as UTF-8", "UTF-8로 저장됨";
    message(strings):
        "The new text of {strings} is saved as UTF-8, which only Remastered shows.",
        "고친 {strings}를 UTF-8로 저장합니다. 리마스터에서만 제대로 보입니다.";
    help:
        "If the map must suit 1.16.1, write it with other characters.",
        "1.16.1에서도 보여야 한다면 다른 글자로 바꿔 쓰세요.";
    misread(reading):
        "Remastered shows it as typed, but in this CP949 map strlint will read it back as \"{reading}\"",
        "리마스터에서는 입력한 대로 보이지만, CP949 맵이라 strlint는 이렇게 읽습니다: \"{reading}\"";
}
