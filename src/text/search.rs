//! Finding text as players read it. A colour code may stand between any two letters of a word, so
//! codes do not count, and nor do letter case, decomposed Hangul or the kind of white space.

use std::ops::Range;

use unicode_normalization::char::{compose, decompose_canonical};

use super::{codes, notation, particle};

pub struct Search {
    wanted: String,
    /// Something that holds a code is looked for with the codes.
    has_codes: bool,
}

impl Search {
    /// What is typed is in the notation.
    pub fn new(typed: &str) -> Self {
        let text = notation::unescape(typed);
        let has_codes = text.contains(codes::is_invisible);
        let wanted = folded(&text, has_codes).trim().to_owned();
        Self { wanted, has_codes }
    }

    pub fn is_empty(&self) -> bool {
        self.wanted.is_empty()
    }

    pub fn matches(&self, text: &str) -> bool {
        folded(text, self.has_codes).contains(&self.wanted)
    }

    /// Gives the bytes of each match.
    pub fn spans(&self, text: &str) -> Vec<Range<usize>> {
        let letters: Vec<_> = letters(text, self.has_codes).collect();
        let span = |found: Range<usize>| letters[found.start].1.start..letters[found.end - 1].1.end;
        among(&letters, &self.wanted).into_iter().map(span).collect()
    }

    /// Gives the text from shortly before the first match on.
    pub fn excerpt<'a>(&self, text: &'a str) -> &'a str {
        const CHARACTERS_BEFORE: usize = 8;
        let starts: Vec<_> = text.char_indices().map(|(at, _)| at).collect();
        let end = starts.partition_point(|&end| !self.matches(&text[..end]));
        let end_at = starts.get(end).copied().unwrap_or(text.len());
        let start = starts[..end].partition_point(|&start| self.matches(&text[start..end_at]));
        &text[starts.get(start.saturating_sub(CHARACTERS_BEFORE + 1)).copied().unwrap_or(0)..]
    }
}

/// A letter as players read it, with its bytes in the text.
pub type Letter = (char, Range<usize>);

/// Gives each match of a folded text as a range of the letters.
pub(super) fn among(letters: &[Letter], wanted: &str) -> Vec<Range<usize>> {
    let (mut folded, mut sources) = (String::new(), Vec::new());
    for (index, (letter, _)) in letters.iter().enumerate() {
        folded.extend(letter.to_lowercase());
        sources.resize(folded.len(), index);
    }
    let found = folded.match_indices(wanted).filter(|_| !wanted.is_empty());
    found.map(|(at, it)| sources[at]..sources[at + it.len() - 1] + 1).collect()
}

pub(super) fn is_space(character: char) -> bool {
    character.is_whitespace() && !codes::is_invisible(character)
}

/// Gives the composed letters, with one space for any white space, and the bytes of each.
pub fn letters(text: &str, keeps_codes: bool) -> impl Iterator<Item = Letter> {
    let kept = text.char_indices().filter(move |&(_, it)| keeps_codes || !codes::is_invisible(it));
    let mut rest = kept.map(|(at, it)| (plain(it), at..at + it.len_utf8())).peekable();
    std::iter::from_fn(move || {
        let (mut letter, mut source) = rest.next()?;
        while let Some(joined) = rest.peek().and_then(|&(next, _)| joined(letter, next)) {
            (letter, source.end) = (joined, rest.next()?.1.end);
        }
        Some((letter, source))
    })
}

/// CP949 has some Hanja twice, and Unicode says which of each two is the usual one.
fn plain(character: char) -> char {
    if is_space(character) {
        return ' ';
    } else if character.is_ascii() || particle::is_syllable(character) {
        return character;
    }
    let (mut usual, mut parts) = (character, 0);
    decompose_canonical(character, |part| (usual, parts) = (part, parts + 1));
    if parts == 1 { usual } else { character }
}

fn joined(letter: char, next: char) -> Option<char> {
    if [letter, next] == [' '; 2] { Some(' ') } else { compose(letter, next) }
}

pub(super) fn folded(text: &str, keeps_codes: bool) -> String {
    letters(text, keeps_codes).flat_map(|(letter, _)| letter.to_lowercase()).collect()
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
