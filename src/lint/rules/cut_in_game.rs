use super::{Context, Definition, Finding, Mark, Subject};
use crate::chk::UseKind;
use crate::document::Entry;
use crate::text::{Doubt, Encoding, notation};

pub const RULE: Definition = Definition::new(Subject::Strings, title, check);

/// Remastered counts a title as UTF-8, whatever the map stores.
const TITLE_BYTES: usize = 31;
const FORCE_BYTES: usize = 29;

fn check(cx: &Context) -> Option<Finding> {
    let marks = cx.marks(|entry| mark(cx, entry));
    Finding::about(marks, cx.lang, message, help(cx.lang))
}

fn mark(cx: &Context, entry: &Entry) -> Option<Mark> {
    let text = entry.as_str();
    let mut kept = text.len();
    if entry.kinds.contains(UseKind::MapTitle) {
        // Without its code page, the size of foreign text as UTF-8 is not known.
        let is_foreign = entry.text.doubt == Some(Doubt::ForeignCodepage);
        let encoding = if is_foreign { Encoding::Stored } else { Encoding::Utf8 };
        kept = kept.min(cx.document.text_within(entry, encoding, TITLE_BYTES));
    }
    if entry.kinds.contains(UseKind::ForceName) {
        kept = kept.min(cx.document.text_within(entry, cx.budget.encoding, FORCE_BYTES));
    }

    if kept == text.len() {
        return None;
    }
    let note = keeps(cx.lang, notation::escape(&text[..kept]));
    Some(Mark::at(entry.id, kept..text.len()).note(note))
}

messages! {
    title: "cut in the game", "게임에서 잘림";
    message(strings):
        "The lobby cuts off the end of {strings}.",
        "대기실에서 {strings}의 뒷부분이 잘립니다.";
    keeps(start): "the lobby keeps \"{start}\"", "대기실에 보이는 부분: \"{start}\"";
    help:
        "A title keeps 31 bytes as UTF-8, which is 10 syllables. A force name keeps 29 bytes: 14 syllables as CP949, 9 as UTF-8. Each colour code takes one.",
        "맵 제목은 UTF-8로 31바이트(한글 10자)까지, 세력 이름은 29바이트(CP949로 14자, UTF-8로 9자)까지 보입니다. 색상 코드도 1바이트씩 차지합니다.";
}
