//! The English "a" or "an" before a word, which may have to change with it.

use super::restyle::{self, Gaps};
use super::search::{self, Letter};
use super::splice::Splice;

pub struct Article {
    pub old: String,
    /// The other of the two.
    pub other: &'static str,
    /// Writes the other in the place of the old.
    pub splice: Splice,
}

impl Article {
    /// Whether the new word may need the other article than the old word. Only the sound decides
    /// that, and spelling does not show it for sure: an hour, a unit.
    pub fn may_differ(old_word: &str, new_word: &str) -> bool {
        let is_english = new_word.starts_with(|it: char| it.is_ascii_alphabetic());
        is_english && starts_with_vowel(old_word) != starts_with_vowel(new_word)
    }

    /// Finds the article that these letters of the text end in, with a space behind it.
    pub fn at_end_of(text: &str, letters: &[Letter]) -> Option<Self> {
        /// One letter more than "an" has shows that a word is longer.
        const MOST_LETTERS: usize = 3;
        let [before_space @ .., Letter { character: ' ', .. }] = letters else { return None };
        let backwards = before_space.iter().rev().take(MOST_LETTERS);
        let len = backwards.take_while(|letter| letter.character.is_alphanumeric()).count();
        let word = &before_space[before_space.len() - len..];

        let old = search::spelled(word);
        let other = match old.as_str() {
            "a" => "an",
            "A" => "An",
            "an" => "a",
            "An" | "AN" => "A",
            _ => return None,
        };

        let bytes = search::bytes_of(word);
        let text = restyle::with_codes_of(&text[bytes.clone()], other, Gaps::Kept);
        Some(Self { old, other, splice: Splice { bytes, text } })
    }
}

fn starts_with_vowel(word: &str) -> bool {
    word.starts_with(|it| "aeiouAEIOU".contains(it))
}
