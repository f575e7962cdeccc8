//! A string's bytes are read as text, and text goes back to bytes, to a file or to the screen.

pub mod amounts;
mod article;
mod charset;
pub mod clip;
pub mod codes;
mod hangul;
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
mod usual;

use std::borrow::Cow;

pub use charset::{Charset, Codepage, Encoding, Unconverted, spellings};
pub use hangul::{compose_hangul, first_loose_syllable, hangul_count};
pub use reader::Reader;
pub use search::Search;
pub use slips::Slip;
pub use string::{Doubt, KoreanReadings, LegacyReadings, Text};
pub use usual::Usual;

/// Takes UTF-8, or UTF-16 behind its BOM, and nothing else.
pub fn decode_file(file: &[u8]) -> Option<Cow<'_, str>> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(file);
    if is_malformed { None } else { Some(text) }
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
        while byte == b'\n' && kept.last() == Some(&b'\r') {
            kept.pop();
        }
        kept.push(byte);
    }
    kept
}
