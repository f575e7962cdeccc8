//! The English "a" or "an" before a word, which may have to change with it.

use super::restyle::{self, Gaps};
use super::search::{self, Letter};
use super::splice::Splice;

pub struct Article {
    pub old: String,
    /// The other of the two.
    pub other: String,
    /// Writes the other in the place of the old.
    pub splice: Splice,
}

impl Article {
    /// Finds the article that the letters `before` end in, if the new word may need the other one.
    /// Only the sound decides that, and spelling does not show it: an hour, a unit.
    pub fn in_doubt(text: &str, before: &[Letter], [old, new]: [&str; 2]) -> Option<Self> {
        let starts_with_vowel = |word: &str| word.starts_with(|it| "aeiouAEIOU".contains(it));
        let is_english = new.starts_with(|it: char| it.is_ascii_alphabetic());
        if !is_english || starts_with_vowel(old) == starts_with_vowel(new) {
            return None;
        }
        let ((' ', _), before) = before.split_last()? else { return None };
        let len = before.iter().rev().take(3).take_while(|(it, _)| it.is_alphanumeric()).count();
        let letters = &before[before.len() - len..];
        let old = search::spelled(letters);
        let other = match old.as_str() {
            "a" | "A" => format!("{old}n"),
            "an" | "An" | "AN" => old[..1].to_owned(),
            _ => return None,
        };
        let bytes = search::bytes_of(letters);
        let text = restyle::with_codes_of(&text[bytes.clone()], &other, Gaps::Kept);
        Some(Self { old, other, splice: Splice { bytes, text } })
    }
}
