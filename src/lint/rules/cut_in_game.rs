use super::{Context, Definition, Finding, Mark, Subject};
use crate::chk::UseKind;
use crate::text::{Doubt, Encoding, notation};

pub const RULE: Definition = Definition::new(Subject::Strings, title, check);

/// Remastered counts a title as UTF-8, whatever the map stores.
const TITLE_BYTES: usize = 31;
const FORCE_BYTES: usize = 29;

fn check(cx: &Context) -> Option<Finding> {
    let marks = cx.marks(|entry| {
        let kept_as = |kind, encoding, bytes| {
            entry.kinds.contains(kind).then(|| cx.document.text_within(entry, encoding, bytes))
        };
        // Without its code page, the size of foreign text as UTF-8 is not known.
        let is_known = entry.text.doubt != Some(Doubt::ForeignCodepage);
        let counted_as = if is_known { Encoding::Utf8 } else { Encoding::Stored };
        let title = kept_as(UseKind::MapTitle, counted_as, TITLE_BYTES);
        let force = kept_as(UseKind::ForceName, cx.budget.encoding, FORCE_BYTES);
        let (text, end) = (entry.as_str(), title.into_iter().chain(force).min()?);
        let mark = (end < text.len()).then(|| Mark::at(entry.id, end..text.len()))?;
        Some(mark.note(keeps(cx.lang, notation::escape(&text[..end]))))
    });
    Finding::about(marks, cx.lang, message, help(cx.lang))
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
