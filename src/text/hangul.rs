//! Hangul is counted, and its loose jamo are found and composed into syllables.

use std::ops::Range;

use unicode_normalization::char::compose;

/// Counts syllables and jamo.
pub fn hangul_count(text: &str) -> usize {
    // This search for their first bytes in UTF-8 has no early exit, so that it is vectorised. It
    // spares Western text the decoding.
    let may_have_hangul =
        text.bytes().fold(false, |any, byte| any | matches!(byte, 0xE1 | 0xE3 | 0xEA..=0xED));
    if !may_have_hangul {
        return 0;
    }
    text.chars().filter(|&it| is_hangul(it)).count()
}

fn is_hangul(character: char) -> bool {
    matches!(character, '가'..='힣' | '\u{1100}'..='\u{11FF}' | 'ㄱ'..='ㆎ')
}

/// Finds the first two conjoining jamo that would compose, as macOS writes file names.
pub fn first_loose_syllable(text: &str) -> Option<Range<usize>> {
    /// Every conjoining jamo starts with this byte, which ordinary text lacks.
    const JAMO_LEAD: u8 = 0xE1;
    let may_have_jamo = memchr::memchr(JAMO_LEAD, text.as_bytes()).is_some();
    if !may_have_jamo {
        return None;
    }
    for ((at, first), second) in text.char_indices().zip(text.chars().skip(1)) {
        if syllable(first, second).is_some() {
            return Some(at..at + first.len_utf8() + second.len_utf8());
        }
    }
    None
}

/// Joins loose jamo. Unlike NFC it changes nothing else, such as the Hanja that CP949 has twice.
pub fn compose_hangul(text: &str) -> String {
    let mut composed = String::with_capacity(text.len());
    for next in text.chars() {
        if let Some(last) = composed.chars().next_back()
            && let Some(joined) = syllable(last, next)
        {
            composed.pop();
            composed.push(joined);
        } else {
            composed.push(next);
        }
    }
    composed
}

fn syllable(first: char, second: char) -> Option<char> {
    let is_vowel_or_final = matches!(second, '\u{1161}'..='\u{11C2}');
    if is_vowel_or_final { compose(first, second) } else { None }
}
