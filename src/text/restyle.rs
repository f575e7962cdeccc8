//! New words take over the capitals and the colours of the words that they replace.

use super::codes;
use super::search::{self, Letter, Strictness};

pub fn with_capitals_of(old: &str, new: &str) -> String {
    let upper = old.matches(char::is_uppercase).count();
    let lower = old.matches(char::is_lowercase).count();
    let words: Vec<_> = old.split_whitespace().collect();
    if upper > 1 && lower == 0 {
        new.to_uppercase()
    } else if upper == 0 && lower > 0 {
        new.to_lowercase()
    } else if words.len() > 1 && words.iter().all(|word| starts_with_capital(word)) {
        new.split_inclusive(char::is_whitespace).map(capitalised).collect()
    } else if starts_with_capital(old) {
        capitalised(new)
    } else {
        new.to_owned()
    }
}

fn starts_with_capital(word: &str) -> bool {
    word.chars().find(|it| it.is_alphabetic()).is_some_and(char::is_uppercase)
}

fn capitalised(word: &str) -> String {
    let (signs, word) = word.split_at(word.find(char::is_alphabetic).unwrap_or(0));
    let mut letters = word.chars();
    match letters.next() {
        Some(first) => format!("{signs}{}{}", first.to_uppercase(), letters.as_str()),
        None => signs.to_owned(),
    }
}

/// Says whose white space stands between the new words.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Gaps {
    /// A space in the new text stands for whatever was there, such as a line break.
    Kept,
    AsTyped,
}

/// Each new word takes the codes of the old word in its position, behind as many letters as before.
/// No code is lost, so what follows keeps its colour.
pub fn with_codes_of(old: &str, new: &str, gaps: Gaps) -> String {
    let letters: Vec<_> = search::letters(old, Strictness::NONE).collect();
    let is_gap = |letter: &Letter| letter.character == ' ';
    let mut old_gaps = letters.iter().filter(|it| is_gap(it));
    let mut old_words = letters.split(is_gap);

    let mut merged = String::new();
    // The codes before this byte of the old text are in `merged`.
    let mut done = 0;
    for SpacedWord { gap, word } in spaced_words(new) {
        if !gap.is_empty()
            && let Some(old_gap) = old_gaps.next()
        {
            merged += &codes::only(&old[done..old_gap.bytes.start]);
            merged += &in_place_of(&old[old_gap.bytes.clone()], gap, gaps);
            done = old_gap.bytes.end;
        } else {
            merged += gap;
        }

        let mut new_letters = word.chars();
        for old_letter in old_words.next().unwrap_or_default() {
            merged += &codes::only(&old[done..old_letter.bytes.end]);
            if let Some(letter) = new_letters.next() {
                merged.push(letter);
            }
            done = old_letter.bytes.end;
        }
        merged += new_letters.as_str();
    }
    merged + &codes::only(&old[done..])
}

/// A word with the white space before it.
struct SpacedWord<'a> {
    gap: &'a str,
    word: &'a str,
}

/// The first word has no gap, so it is empty if the text starts with white space.
fn spaced_words(mut text: &str) -> Vec<SpacedWord<'_>> {
    let mut words = Vec::new();
    let mut gap = "";
    loop {
        let (word, rest) = text.split_at(text.find(search::is_space).unwrap_or(text.len()));
        words.push(SpacedWord { gap, word });
        if rest.is_empty() {
            return words;
        }
        text = rest.trim_start_matches(search::is_space);
        gap = &rest[..rest.len() - text.len()];
    }
}

/// Gives the gap to write where the old one stood, with the old one's codes.
fn in_place_of(old_gap: &str, new_gap: &str, gaps: Gaps) -> String {
    let is_same = codes::without(old_gap) == new_gap;
    if is_same || gaps == Gaps::Kept && new_gap == " " {
        return old_gap.to_owned();
    }
    new_gap.to_owned() + &codes::only(old_gap)
}
