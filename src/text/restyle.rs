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
    let (before, word) = word.split_at(word.find(char::is_alphabetic).unwrap_or(0));
    let mut letters = word.chars();
    let first = letters.next().map(char::to_uppercase).into_iter().flatten();
    before.chars().chain(first).chain(letters).collect()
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
    let is_gap = |(letter, _): &Letter| *letter == ' ';
    let mut old_gaps = letters.iter().filter(|it| is_gap(it)).map(|(_, bytes)| bytes.clone());
    let mut old_words = letters.split(is_gap);
    let mut merged = String::new();
    let mut done = 0;
    for (gap, word) in words_behind_gaps(new) {
        let old_gap = if gap.is_empty() { None } else { old_gaps.next() };
        match old_gap {
            Some(bytes) => {
                merged += &codes::only(&old[done..bytes.start]);
                merged += &in_place_of(&old[bytes.clone()], gap, gaps);
                done = bytes.end;
            }
            None => merged += gap,
        }
        let mut word = word.chars();
        for (_, bytes) in old_words.next().unwrap_or_default() {
            merged += &codes::only(&old[done..bytes.end]);
            merged.extend(word.next());
            done = bytes.end;
        }
        merged.extend(word);
    }
    merged + &codes::only(&old[done..])
}

/// Gives each word with the white space before it. The first has none, and so may be empty.
fn words_behind_gaps(mut text: &str) -> Vec<(&str, &str)> {
    let mut words = Vec::new();
    let mut gap = "";
    loop {
        let (word, rest) = text.split_at(text.find(search::is_space).unwrap_or(text.len()));
        words.push((gap, word));
        if rest.is_empty() {
            return words;
        }
        (gap, text) = rest.split_at(rest.len() - rest.trim_start_matches(search::is_space).len());
    }
}

fn in_place_of(old_gap: &str, new_gap: &str, gaps: Gaps) -> String {
    let is_same = codes::without(old_gap) == new_gap;
    if is_same || gaps == Gaps::Kept && new_gap == " " {
        return old_gap.to_owned();
    }
    new_gap.to_owned() + &codes::only(old_gap)
}
