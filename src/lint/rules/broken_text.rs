use super::{Context, Definition, Finding, Mark, Subject};
use crate::document::Entry;
use crate::lang::Lang;
use crate::text::Doubt;

pub const RULE: Definition = Definition::new(Subject::Strings, title, check);

fn check(cx: &Context) -> Option<Finding> {
    let marks = cx.marks(|entry| mark(entry, cx.lang));
    let finding = Finding::about(marks, cx.lang, message, help(cx.lang))?;
    Some(Finding { help_in_text: Some(retype(cx.lang).to_owned()), ..finding })
}

fn mark(entry: &Entry, lang: Lang) -> Option<Mark> {
    if !entry.is_shown() {
        return None;
    }
    let mark = Mark::character(entry, char::REPLACEMENT_CHARACTER)?;
    let label = if entry.text.doubt == Some(Doubt::Cut) { cut(lang) } else { lost(lang) };
    Some(mark.label(label))
}

messages! {
    title: "broken text", "깨진 글자";
    message(strings):
        "Players will see broken text in {strings}.",
        "게임에 나오는 {strings}의 글자가 깨져 있습니다.";
    help:
        "Type the text again in the editor. If the editor cuts it off, make it shorter.",
        "에디터에서 텍스트를 다시 입력하세요. 입력 칸이 짧아서 잘린 것이라면 더 짧게 쓰세요.";
    retype: "Type its text again.", "텍스트를 다시 입력하세요.";
    cut: "cut inside a character", "글자 중간에서 잘렸습니다";
    lost: "a character was lost here", "여기서 글자가 깨졌습니다";
}
