//! Finding text as players read it. A colour code may stand between any two letters of a word, so
//! codes do not count, and nor do letter case, decomposed Hangul or the kind of white space.

use std::ops::Range;

use unicode_normalization::char::{compose, decompose_canonical};

use super::{codes, notation};

pub struct Search {
    wanted: String,
    /// Something that holds a code is looked for with the codes.
    has_codes: bool,
    /// What was typed, if it spells out white space that `wanted` has lost.
    spacing: Option<String>,
}

impl Search {
    /// What is typed is in the notation.
    pub fn new(typed: &str) -> Self {
        let text = notation::unescape(typed);
        let has_codes = text.contains(codes::is_invisible);
        let wanted = folded(&text, has_codes).trim().to_owned();
        let is_plain = text.split(' ').all(|it| !it.is_empty() && !it.contains(is_space));
        Self { wanted, has_codes, spacing: (!is_plain && !text.is_empty()).then_some(text) }
    }

    pub fn is_empty(&self) -> bool {
        self.wanted.is_empty()
    }

    pub fn matches(&self, text: &str) -> bool {
        folded(text, self.has_codes).contains(&self.wanted)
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

    /// Puts `new` in place of each match, and keeps the codes and line breaks that stood inside it.
    /// Whoever spells out white space means just that, so it is replaced only as it was typed.
    pub fn replace(&self, text: &str, new: &str) -> String {
        if let Some(typed) = &self.spacing {
            return text.replace(typed, new);
        }
        let (mut replaced, mut done) = (String::new(), 0);
        for found in self.places(text) {
            // One letter can fold to two, which two matches may share.
            let Some(before) = text.get(done..found.start) else { continue };
            replaced += before;
            replaced += &if self.has_codes {
                new.to_owned()
            } else {
                with_codes_of(&text[found.clone()], new)
            };
            done = found.end;
        }
        replaced + &text[done..]
    }

    fn places(&self, text: &str) -> Vec<Range<usize>> {
        let (mut folded, mut sources) = (String::new(), Vec::new());
        for (letter, source) in letters(text, self.has_codes) {
            folded.extend(letter.to_lowercase());
            sources.resize(folded.len(), source);
        }
        let found = folded.match_indices(&self.wanted).filter(|_| !self.is_empty());
        found.map(|(at, it)| sources[at].start..sources[at + it.len() - 1].end).collect()
    }
}

fn is_space(character: char) -> bool {
    character.is_whitespace() && !codes::is_invisible(character)
}

/// Gives the composed letters, with one space for any white space, and the bytes of each.
fn letters(text: &str, keeps_codes: bool) -> impl Iterator<Item = (char, Range<usize>)> {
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
    }
    let (mut usual, mut parts) = (character, 0);
    decompose_canonical(character, |part| (usual, parts) = (part, parts + 1));
    if parts == 1 { usual } else { character }
}

fn joined(letter: char, next: char) -> Option<char> {
    if [letter, next] == [' '; 2] { Some(' ') } else { compose(letter, next) }
}

fn folded(text: &str, keeps_codes: bool) -> String {
    letters(text, keeps_codes).flat_map(|(letter, _)| letter.to_lowercase()).collect()
}

/// Each code of `old` stays behind as many letters as before, and its white space takes the place
/// of the spaces of `new`, in order.
fn with_codes_of(old: &str, new: &str) -> String {
    let (mut merged, mut new, mut done) = (String::new(), new.chars(), 0);
    let letters: Vec<_> = letters(old, false).collect();
    let mut gaps = letters.iter().filter(|(letter, _)| *letter == ' ').map(|it| &old[it.1.clone()]);
    let mut push = |merged: &mut String, letter: char| match (letter == ' ').then(|| gaps.next()) {
        Some(Some(gap)) => merged.extend(gap.chars().filter(|&it| is_space(it))),
        _ => merged.push(letter),
    };
    for (_, source) in &letters {
        let passed = old.get(done..source.end).unwrap_or_default();
        merged.extend(passed.chars().filter(|&it| codes::is_invisible(it)));
        new.next().into_iter().for_each(|letter| push(&mut merged, letter));
        done = source.end;
    }
    new.for_each(|letter| push(&mut merged, letter));
    merged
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
    fn replacing_reaches_what_is_found_and_keeps_the_codes() {
        for (text, typed, new, replaced) in [
            ("\x04컴\x07퓨터\x03 컴퓨터", "컴퓨터", "인공지능", "\x04인\x07공지능\x03 인공지능"),
            ("컴퓨\x07터!", "컴퓨터", "", "\x07!"),
            ("BOSS \u{1112}\u{1161}\u{11AB}", "boss 한", "왕 둘", "왕 둘"),
            ("달빛\r\n등대", "달빛 등대", "별빛 항구", "별빛\r\n항구"),
            ("가\x07나 가나", "<07>나", "다", "가다 가나"),
            ("가  나 다", "  ", " ", "가 나 다"),
            ("가나", "", "다", "가나"),
        ] {
            assert_eq!(Search::new(typed).replace(text, new), replaced, "{typed}");
        }
    }

    #[test]
    fn an_excerpt_starts_shortly_before_the_match() {
        assert_eq!(Search::new("등대").excerpt("0123456789abc등\x04대로"), "56789abc등\x04대로");
        assert_eq!(Search::new("등대").excerpt("저 등대"), "저 등대");
    }
}
