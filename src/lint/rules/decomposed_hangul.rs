use super::{Context, Definition, Finding, Mark, Subject};
use crate::document::Entry;
use crate::lang::Lang;
use crate::lint::AppliedEdit;
use crate::text::{Charset, compose_hangul, first_loose_syllable};

pub const RULE: Definition = Definition::new(Subject::Strings, title, check);

fn check(cx: &Context) -> Option<Finding> {
    in_map(cx).or_else(|| in_edits(cx))
}

fn in_map(cx: &Context) -> Option<Finding> {
    let marks = cx.marks(|entry| mark_stored(entry, cx.lang));
    let mut wasted_bytes = 0;
    for mark in &marks {
        let text = cx.document.text(mark.id);
        wasted_bytes += text.len() - compose_hangul(text).len();
    }

    let message = |lang: Lang, strings| message(lang, strings, lang.bytes(wasted_bytes));
    let finding = Finding::about(marks, cx.lang, message, help(cx.lang))?;
    Some(Finding { help_in_text: Some(retype(cx.lang).to_owned()), ..finding })
}

fn mark_stored(entry: &Entry, lang: Lang) -> Option<Mark> {
    // A file name must keep the bytes that its file has.
    if entry.text.charset != Charset::Utf8 || entry.is_file_name() {
        return None;
    }
    let text = entry.as_str();
    let mark = Mark::at(entry.id, first_loose_syllable(text)?).label(label(lang));
    Some(mark.fix(compose(lang), 0..text.len(), compose_hangul(text)))
}

/// An import composes new text by itself, so there it does no harm.
fn in_edits(cx: &Context) -> Option<Finding> {
    let marks = cx.marks_in_edits(|entry, edit| mark_typed(entry, edit, cx.lang));
    let finding = Finding::about(marks, cx.lang, was_composed, "")?;
    Some(Finding { is_only_a_note: true, ..finding })
}

fn mark_typed(entry: &Entry, edit: &AppliedEdit, lang: Lang) -> Option<Mark> {
    let is_composed = first_loose_syllable(&edit.new.typed).is_none();
    if is_composed {
        return None;
    }
    Some(Mark::whole(entry).fix(compose(lang), 0..entry.as_str().len(), &edit.new.text))
}

messages! {
    title: "decomposed Hangul", "자모 분리";
    message(strings, wasted):
        "Hangul is stored as separate jamo in {strings}, which wastes {wasted} and has no CP949 form.",
        "{strings}에 자모가 분리된 한글이 있습니다. {wasted}가 낭비되고 CP949로 바꿀 수도 없습니다.";
    help:
        "Type the text again in the editor. It usually comes from pasting a macOS file name.",
        "에디터에서 텍스트를 직접 다시 입력하세요. 주로 macOS의 파일 이름을 붙여 넣을 때 생깁니다.";
    retype: "Type its text again.", "텍스트를 다시 입력하세요.";
    label: "stored as separate jamo", "자모가 분리되어 있습니다";
    compose: "Compose the Hangul", "자모 합치기";
    was_composed(strings):
        "The Hangul of {strings} was typed as separate jamo. The new map gets whole syllables.",
        "고친 {strings}의 한글 자모가 분리되어 있습니다. 새 맵에는 합쳐서 넣습니다.";
}
