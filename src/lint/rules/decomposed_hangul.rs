use super::{Context, Definition, Finding, Mark, Subject};
use crate::text::{Charset, compose_hangul, first_loose_syllable};

pub const RULE: Definition = Definition::new(Subject::Strings, title, check);

fn check(cx: &Context) -> Option<Finding> {
    stored(cx).or_else(|| typed(cx))
}

fn stored(cx: &Context) -> Option<Finding> {
    let marks = cx.marks(|entry| {
        // A file name must keep the bytes that its file has.
        let is_prose = entry.text.charset == Charset::Utf8 && !entry.is_file_name();
        let range = is_prose.then(|| first_loose_syllable(entry.as_str()))??;
        let mark = Mark::at(entry.id, range).label(label(cx.lang));
        Some(mark.fix(compose(cx.lang), 0..entry.as_str().len(), compose_hangul(entry.as_str())))
    });
    let texts = marks.iter().map(|mark| cx.document.text(mark.id));
    let wasted = cx.lang.bytes(texts.map(|text| text.len() - compose_hangul(text).len()).sum());
    let finding =
        Finding::about(marks, cx.lang, |lang, it| message(lang, it, wasted), help(cx.lang))?;
    Some(Finding { help_in_text: Some(retype(cx.lang).to_owned()), ..finding })
}

/// An import composes new text by itself, so there it does no harm.
fn typed(cx: &Context) -> Option<Finding> {
    let marks = cx.marks_in_edits(|entry, change| {
        first_loose_syllable(&change.new.typed)?;
        Some(Mark::whole(entry).fix(compose(cx.lang), 0..entry.as_str().len(), &change.new.text))
    });
    Some(Finding { is_only_a_note: true, ..Finding::about(marks, cx.lang, was_composed, "")? })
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
