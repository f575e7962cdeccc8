//! Counting and composing Hangul.

use std::ops::Range;

use unicode_normalization::char::compose;

/// Syllables and jamo.
pub fn hangul_count(text: &str) -> usize {
    // Their first bytes in UTF-8. This loop is vectorised, and spares Western text the decoding.
    if !text.bytes().fold(false, |any, byte| any | matches!(byte, 0xE1 | 0xE3 | 0xEA..=0xED)) {
        return 0;
    }
    text.chars()
        .filter(|c| matches!(c, '가'..='힣' | '\u{1100}'..='\u{11FF}' | 'ㄱ'..='ㆎ'))
        .count()
}

/// The first two conjoining jamo that would compose, as macOS writes file names.
pub fn first_loose_syllable(text: &str) -> Option<Range<usize>> {
    // Every conjoining jamo starts with this byte, which ordinary text lacks.
    memchr::memchr(0xE1, text.as_bytes())?;
    let mut pairs = text.char_indices().zip(text.chars().skip(1));
    let ((at, first), second) =
        pairs.find(|&((_, first), second)| syllable(first, second).is_some())?;
    Some(at..at + first.len_utf8() + second.len_utf8())
}

/// Unlike NFC it changes nothing else, such as the Hanja that CP949 has twice.
pub fn compose_hangul(text: &str) -> String {
    let mut composed = String::with_capacity(text.len());
    for next in text.chars() {
        let joined = composed.chars().next_back().and_then(|last| syllable(last, next));
        if joined.is_some() {
            composed.pop();
        }
        composed.push(joined.unwrap_or(next));
    }
    composed
}

fn syllable(first: char, second: char) -> Option<char> {
    matches!(second, '\u{1161}'..='\u{11C2}').then(|| compose(first, second))?
}
