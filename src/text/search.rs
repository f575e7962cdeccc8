//! Finding text as players read it. A colour code may stand between any two letters of a word, so
//! codes do not count, and nor do letter case, decomposed Hangul or the kind of white space.

use std::ops::Range;

use unicode_normalization::char::{compose, decompose_canonical};

use super::{codes, korean, notation};

/// Says what counts in a search, though players would not notice it or not mind.
#[derive(Clone, Copy)]
pub struct Strictness {
    pub codes: bool,
    pub spaces: Spaces,
    pub case: bool,
}

impl Strictness {
    pub const NONE: Self = Self { codes: false, spaces: Spaces::Alike, case: false };
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Spaces {
    /// Any run of white space is one space.
    Alike,
    /// Each space is itself, but CR LF and LF are one line break.
    Spelled,
    /// A CR is a letter too.
    Raw,
}

impl Spaces {
    /// Whoever spells out a line break or several spaces means just that.
    pub fn meant_by(typed: &str) -> Self {
        if typed.replace("\r\n", "\n").contains('\r') {
            Self::Raw
        } else if typed.contains("  ") || typed.contains(|it| it != ' ' && is_space(it)) {
            Self::Spelled
        } else {
            Self::Alike
        }
    }
}

pub struct Search {
    wanted: String,
    strictness: Strictness,
}

impl Search {
    /// What is typed is in the notation. Something that holds a code is looked for with the codes.
    pub fn new(typed: &str) -> Self {
        let text = notation::unescape(typed);
        let strictness =
            Strictness { codes: text.contains(codes::is_invisible), ..Strictness::NONE };
        Self { wanted: folded(&text, strictness).trim().to_owned(), strictness }
    }

    pub fn is_empty(&self) -> bool {
        self.wanted.is_empty()
    }

    pub fn matches(&self, text: &str) -> bool {
        folded(text, self.strictness).contains(&self.wanted)
    }

    /// Gives the bytes of each match.
    pub fn spans(&self, text: &str) -> Vec<Range<usize>> {
        let letters: Vec<_> = letters(text, self.strictness).collect();
        hits(&letters, &self.wanted, self.strictness).into_iter().map(Hit::bytes).collect()
    }

    /// Gives the text from shortly before the first match on.
    pub fn excerpt<'a>(&self, text: &'a str) -> &'a str {
        const CHARACTERS_BEFORE: usize = 8;
        let boundaries: Vec<_> = text.char_indices().map(|(byte, _)| byte).collect();

        // The first match ends where the shortest start of the text that matches does.
        let characters_to_end = boundaries.partition_point(|&end| !self.matches(&text[..end]));
        let end = boundaries.get(characters_to_end).copied().unwrap_or(text.len());

        // It starts at the last boundary from which the text up to there still matches.
        let matching_starts = boundaries[..characters_to_end]
            .partition_point(|&start| self.matches(&text[start..end]));
        let characters_skipped = matching_starts.saturating_sub(CHARACTERS_BEFORE + 1);
        let start = boundaries.get(characters_skipped).copied().unwrap_or(0);
        &text[start..]
    }
}

/// A letter as players read it.
#[derive(Clone)]
pub struct Letter {
    pub character: char,
    /// The bytes of the text that make it.
    pub bytes: Range<usize>,
}

pub(super) fn spelled(letters: &[Letter]) -> String {
    letters.iter().map(|letter| letter.character).collect()
}

/// Gives the bytes from the first letter to the last.
pub(super) fn bytes_of(letters: &[Letter]) -> Range<usize> {
    match (letters.first(), letters.last()) {
        (Some(first), Some(last)) => first.bytes.start..last.bytes.end,
        _ => 0..0,
    }
}

/// A hit is the run of a text's letters that a search has found. It hands out letters and bytes, and
/// keeps its positions among the letters to itself, so that they cannot be taken for bytes.
#[derive(Clone, Copy)]
pub(super) struct Hit<'a> {
    letters: &'a [Letter],
    start: usize,
    end: usize,
}

impl<'a> Hit<'a> {
    pub fn before(self) -> &'a [Letter] {
        &self.letters[..self.start]
    }

    pub fn own(self) -> &'a [Letter] {
        &self.letters[self.start..self.end]
    }

    pub fn before_and_own(self) -> &'a [Letter] {
        &self.letters[..self.end]
    }

    pub fn behind(self) -> &'a [Letter] {
        &self.letters[self.end..]
    }

    pub fn bytes(self) -> Range<usize> {
        bytes_of(self.own())
    }

    /// Leaves off the white space at its end. Gives `None` if it has nothing else.
    pub fn trim_end(self) -> Option<Self> {
        let last = self.own().iter().rposition(|letter| !is_space(letter.character))?;
        Some(Self { end: self.start + last + 1, ..self })
    }
}

/// Finds each place where the letters spell `wanted`, which must be [`folded`].
pub(super) fn hits<'a>(
    letters: &'a [Letter],
    wanted: &str,
    strictness: Strictness,
) -> Vec<Hit<'a>> {
    if wanted.is_empty() {
        return Vec::new();
    }

    let mut folded = String::new();
    let mut letter_at_byte = Vec::new();
    for (position, letter) in letters.iter().enumerate() {
        push_folded(&mut folded, letter.character, strictness);
        letter_at_byte.resize(folded.len(), position);
    }

    let mut hits = Vec::new();
    for (first_byte, _) in folded.match_indices(wanted) {
        let last_byte = first_byte + wanted.len() - 1;
        hits.push(Hit {
            letters,
            start: letter_at_byte[first_byte],
            end: letter_at_byte[last_byte] + 1,
        });
    }
    hits
}

pub(super) fn is_space(character: char) -> bool {
    character.is_whitespace() && !codes::is_invisible(character)
}

/// Gives the composed letters, and the bytes of each.
pub fn letters(text: &str, strictness: Strictness) -> impl Iterator<Item = Letter> {
    let Strictness { codes: keeps_codes, spaces, .. } = strictness;
    let kept = text.char_indices().filter(move |&(_, it)| keeps_codes || !codes::is_invisible(it));
    let mut rest = kept
        .map(move |(at, it)| Letter { character: plain(it, spaces), bytes: at..at + it.len_utf8() })
        .peekable();
    std::iter::from_fn(move || {
        let mut letter = rest.next()?;
        while let Some(next) = rest.peek()
            && let Some(both) = joined(letter.character, next.character, spaces)
        {
            letter.character = both;
            letter.bytes.end = next.bytes.end;
            rest.next();
        }
        Some(letter)
    })
}

/// Gives the one character that stands for all that look like this one.
fn plain(character: char, spaces: Spaces) -> char {
    if is_space(character) && spaces == Spaces::Alike {
        return ' ';
    }
    if character.is_ascii() || korean::is_syllable(character) {
        return character;
    }

    // CP949 has some Hanja twice. Unicode decomposes the rarer of each two into the usual one.
    let mut last_part = character;
    let mut parts = 0;
    decompose_canonical(character, |part| {
        last_part = part;
        parts += 1;
    });
    if parts == 1 { last_part } else { character }
}

/// Gives the one letter that two neighbours make, if they make one.
fn joined(letter: char, next: char, spaces: Spaces) -> Option<char> {
    match (letter, next, spaces) {
        (' ', ' ', Spaces::Alike) | ('\r', '\n', Spaces::Spelled) => Some(next),
        _ => compose(letter, next),
    }
}

/// Gives the text without all that does not count in a search.
pub(super) fn folded(text: &str, strictness: Strictness) -> String {
    let mut folded = String::with_capacity(text.len());
    for letter in letters(text, strictness) {
        push_folded(&mut folded, letter.character, strictness);
    }
    folded
}

fn push_folded(folded: &mut String, letter: char, strictness: Strictness) {
    if strictness.case {
        folded.push(letter);
    } else {
        folded.extend(letter.to_lowercase());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_players_read_counts_unless_a_code_is_asked_for() {
        let text = "\x13\x04컴\x07퓨터\x0B  Boss\r\n\u{1112}\u{1161}\u{11AB}";
        for typed in ["컴퓨터", "퓨터 boss 한", " BOSS\\n", "<07>퓨터", "<0B>"] {
            assert!(Search::new(typed).matches(text), "{typed}");
        }
        for typed in ["컴 퓨터", "<04>퓨터", "<06>", "04"] {
            assert!(!Search::new(typed).matches(text), "{typed}");
        }
    }

    #[test]
    fn an_excerpt_starts_shortly_before_the_match() {
        assert_eq!(Search::new("등대").excerpt("0123456789abc등\x04대로"), "56789abc등\x04대로");
        assert_eq!(Search::new("등대").excerpt("저 등대"), "저 등대");
    }
}
