//! From a string's bytes to text, and from text back to bytes, to a file or to the screen.

mod charset;
pub mod clip;
pub mod codes;
mod korean;
pub mod notation;
mod reader;
mod search;
mod signs;
mod string;

use std::borrow::Cow;

pub use charset::{Charset, Codepage, Encoding, Unconverted};
pub use korean::{compose_hangul, first_loose_syllable};
pub use reader::{Reader, Usual};
pub use search::Search;
pub use string::{Doubt, Text, TextMap};

/// UTF-8, or UTF-16 behind its BOM. `None` for anything else.
pub fn decode_file(file: &[u8]) -> Option<Cow<'_, str>> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(file);
    (!is_malformed).then_some(text)
}

/// The lines that are not blank, each with its number, however they end.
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
