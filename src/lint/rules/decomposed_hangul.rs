use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::compose;

use crate::chk::UseKinds;
use crate::lang::tr;
use crate::lint::{Caret, Context, Finding};
use crate::text::{Charset, Entry};

pub fn check(cx: &Context) -> Option<Finding> {
    let lang = cx.lang;
    let faults = cx.faults(first_loose_syllable);
    let &(_, at) = faults.first()?;
    let waste =
        |entry: &Entry| entry.text.len().saturating_sub(entry.text.nfc().map(char::len_utf8).sum());
    let wasted = lang.bytes(faults.iter().map(|(entry, _)| waste(entry)).sum());
    let strings = lang.strings(faults.len());
    Some(Finding {
        message: tr!(
            lang,
            "Hangul is stored as separate jamo in {strings}, which wastes {wasted} and has no CP949 form.",
            "{strings}에 자모가 분리된 한글이 있습니다. {wasted}가 낭비되고 CP949로 바꿀 수도 없습니다.",
        ),
        help: tr!(
            lang,
            "Type the text again in the editor. It usually comes from pasting a macOS file name.",
            "에디터에서 그 글을 직접 다시 입력하세요. 주로 macOS의 파일 이름을 붙여 넣을 때 생깁니다.",
        ),
        items: faults.iter().map(|(entry, _)| entry.id.into()).collect(),
        caret: Some(Caret {
            at,
            label: tr!(lang, "stored as separate jamo", "자모가 분리되어 있습니다"),
        }),
        ..Finding::default()
    })
}

/// A file name must keep the bytes that its file has.
fn first_loose_syllable(entry: &Entry) -> Option<usize> {
    if entry.charset != Charset::Utf8 || entry.kinds.overlaps(UseKinds::FILE_NAMES) {
        return None;
    }
    // Every conjoining jamo starts with this byte, which ordinary text lacks.
    memchr::memchr(0xE1, entry.text.as_bytes())?;
    let mut pairs = entry.text.char_indices().zip(entry.text.chars().skip(1));
    let composes = |first, second| {
        matches!(second, '\u{1161}'..='\u{11C2}') && compose(first, second).is_some()
    };
    pairs.find(|&((_, first), second)| composes(first, second)).map(|((at, _), _)| at)
}
