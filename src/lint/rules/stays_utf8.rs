use super::{Context, Definition, Finding, Mark, Subject};
use crate::document::Entry;
use crate::lint::AppliedEdit;
use crate::text::{Charset, Doubt, Encoding, Unconverted, clip};

pub const RULE: Definition = Definition::new(Subject::Strings, title, check);

const COLUMNS: usize = 28;

fn check(cx: &Context) -> Option<Finding> {
    let marks = cx.marks_in_edits(|entry, edit| mark(cx, entry, edit));
    Finding::about(marks, cx.lang, message, help(cx.lang))
}

fn mark(cx: &Context, entry: &Entry, edit: &AppliedEdit) -> Option<Mark> {
    if entry.text.doubt == Some(Doubt::AlsoUtf8) {
        let reading = clip::head(entry.as_str(), COLUMNS);
        return Some(Mark::whole(entry).note(misread(cx.lang, reading)));
    }
    if entry.text.charset != Charset::Utf8 {
        return None;
    }

    let why = edit.unconverted?;
    // Where CP949 is judged, `not-in-cp949` says it.
    if cx.budget.encoding == Encoding::Cp949 && matches!(why, Unconverted::NotInCp949(_)) {
        return None;
    }
    let note = why.words_for(entry.as_str(), cx.origin.codepage.as_ref(), cx.lang);
    Some(Mark::unconverted(entry, why).note(note))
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
