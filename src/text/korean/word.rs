//! A word in a text, with the place where its ending would stand.

use std::ops::Range;

use super::link::{Behind, Link, is_closing_mark};
use super::sound::is_syllable;
use crate::text::codes;
use crate::text::restyle::{self, Gaps};
use crate::text::search::{self, Letter};
use crate::text::splice::Splice;

/// No ending is longer, and no more of a word or a bracket is looked at, so the work stays linear.
pub const MOST_LETTERS: usize = 40;

#[derive(Clone)]
pub struct Word {
    /// The word up to its ending.
    pub stem: String,
    /// The syllables that may be its ending.
    pub rest: String,
    /// The bytes of the text that hold the rest.
    pub rest_bytes: Range<usize>,
    pub link: Link,
    /// The word behind the rest, if only white space lies between.
    pub next: String,
}

impl Word {
    /// Reads the word whose stem ends the letters `before`, and whose rest is among those `behind`.
    pub fn between(text: &str, before: &[Letter], behind: &[Letter]) -> Self {
        let mut letters_before = visible(text, before.iter().rev());
        letters_before.reverse();
        let letters_behind = visible(text, behind.iter());

        let before = search::spelled(&letters_before);
        let behind = search::spelled(&letters_behind);
        let Behind { gap, rest, next, link } = Behind::read(&before, &behind);
        let letters_of_rest = &letters_behind[gap.chars().count()..][..rest.chars().count()];
        Self {
            stem: last_word(&before).to_owned(),
            rest: rest.to_owned(),
            rest_bytes: search::bytes_of(letters_of_rest),
            link,
            next: next.to_owned(),
        }
    }

    /// Puts another form in the place of the rest. What both end in keeps its colour.
    pub fn with_rest(&self, text: &str, form: &str) -> Splice {
        let old = &text[self.rest_bytes.clone()];
        let mut changed = old;
        let mut new = form;
        while let Some(last) = new.chars().next_back() {
            let letters = changed.trim_end_matches(codes::is_invisible);
            let Some(shorter) = letters.strip_suffix(last) else { break };
            changed = shorter;
            new = &new[..new.len() - last.len_utf8()];
        }
        let text = restyle::with_codes_of(changed, new, Gaps::Kept) + &old[changed.len()..];
        Splice { bytes: self.rest_bytes.clone(), text }
    }

    pub fn is_hangul(&self) -> bool {
        self.stem.ends_with(is_syllable)
    }

    pub fn is_number(&self) -> bool {
        self.stem.ends_with(|it: char| it.is_numeric())
    }
}

/// Gives the letters and digits that a text ends in before any closing marks, or else its last sign.
/// A denominator comes with its slash.
pub fn last_word(text: &str) -> &str {
    let text = text.trim_end_matches(is_closing_mark).trim_end_matches(' ');
    let mut start = text.trim_end_matches(char::is_alphanumeric).len();
    let is_denominator =
        text[..start].ends_with('/') && text[start..].bytes().all(|it| it.is_ascii_digit());
    let ends_in_sign = start == text.len();
    if (ends_in_sign || is_denominator)
        && let Some(sign) = text[..start].chars().next_back()
    {
        start -= sign.len_utf8();
    }
    &text[start..]
}

/// Gives the first letters that are no codes. White space with a line break in it is a line break.
fn visible<'a>(text: &str, letters: impl Iterator<Item = &'a Letter>) -> Vec<Letter> {
    let mut visible = Vec::new();
    for letter in letters.take(MOST_LETTERS) {
        if search::is_space(letter.character) && text[letter.bytes.clone()].contains('\n') {
            visible.push(Letter { character: '\n', bytes: letter.bytes.clone() });
        } else if !codes::is_invisible(letter.character) {
            visible.push(letter.clone());
        }
    }
    visible
}
