//! A string's bytes are read as text, and text goes back to bytes, to a file or to the screen.

pub mod amounts;
mod article;
mod charset;
pub mod clip;
pub mod codes;
pub mod korean;
pub mod notation;
pub mod numbers;
mod reader;
pub mod replace;
mod restyle;
pub mod search;
mod signs;
mod slips;
pub mod splice;
mod string;

use std::borrow::Cow;
use std::ops::Range;

pub use charset::{Charset, Codepage, Encoding, Unconverted, spellings};
pub use reader::{Reader, Usual};
pub use search::Search;
pub use slips::Slip;
pub use string::{Doubt, Text};
use unicode_normalization::char::compose;

/// Takes UTF-8, or UTF-16 behind its BOM, and nothing else.
pub fn decode_file(file: &[u8]) -> Option<Cow<'_, str>> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(file);
    (!is_malformed).then_some(text)
}

/// Lists the lines that are not blank, each with its number, however they end.
pub fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = text.lines().flat_map(|line| line.split('\r'));
    (1..).zip(lines).filter(|(_, line)| !line.trim().is_empty())
}

/// Drops every CR in front of a LF, however many there are, so that a second pass finds none.
pub fn with_bare_breaks(text: &str) -> String {
    String::from_utf8_lossy(&without_carriage_returns(text.as_bytes())).into_owned()
}

fn without_carriage_returns(bytes: &[u8]) -> Vec<u8> {
    let mut kept = Vec::with_capacity(bytes.len());
    for &byte in bytes {
        while byte == b'\n' && kept.pop_if(|last| *last == b'\r').is_some() {}
        kept.push(byte);
    }
    kept
}

/// Counts syllables and jamo.
pub fn hangul_count(text: &str) -> usize {
    // The search for their first bytes in UTF-8 is vectorised, and spares Western text the decoding.
    if !text.bytes().fold(false, |any, byte| any | matches!(byte, 0xE1 | 0xE3 | 0xEA..=0xED)) {
        return 0;
    }
    text.chars()
        .filter(|c| matches!(c, '가'..='힣' | '\u{1100}'..='\u{11FF}' | 'ㄱ'..='ㆎ'))
        .count()
}

/// Finds the first two conjoining jamo that would compose, as macOS writes file names.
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
