//! An edit, as the words that it has gained and the words that stood in their places.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::link::is_closing_mark;
use super::sound::is_syllable;
use super::word::{MOST_LETTERS, Word};
use crate::text::search::{self, Letter, Strictness};

/// A run of letters and digits. A closing mark before an ending does not end it: [기사]가.
pub struct Token {
    /// It is in lower case, and has no marks.
    pub text: String,
    /// The positions of its letters among the text's.
    letters: Range<usize>,
}

impl Token {
    pub fn is_foreign(&self) -> bool {
        self.text.starts_with(|it: char| it.is_alphabetic() && !is_syllable(it))
    }
}

pub struct Rewording {
    /// The letters of the new text.
    letters: Vec<Letter>,
    pub old: Vec<Token>,
    new: Vec<Token>,
}

/// A word that only the new text has.
pub struct Gain<'a> {
    pub new: &'a Token,
    /// The words that only the old text has, and that stood where this one stands.
    pub replaced: Vec<&'a Token>,
}

/// Two words stand in one place if they have one of these in common.
#[derive(PartialEq, Eq, Hash)]
enum Place<'a> {
    Behind(Option<&'a str>),
    Before(Option<&'a str>),
    Number { index: usize, of: usize },
}

impl Rewording {
    pub fn new(old: &str, new: &str) -> Self {
        let old_letters: Vec<_> = search::letters(old, Strictness::NONE).collect();
        let letters: Vec<_> = search::letters(new, Strictness::NONE).collect();
        Self { old: tokens(&old_letters), new: tokens(&letters), letters }
    }

    pub fn gains(&self) -> Vec<Gain<'_>> {
        let mut lost = HashMap::new();
        for index in missing_from(&self.new, &self.old) {
            for place in places(&self.old, index) {
                lost.entry(place).or_insert(index);
            }
        }
        let mut gains = Vec::new();
        for index in missing_from(&self.old, &self.new) {
            let places = places(&self.new, index);
            let mut replaced: Vec<usize> =
                places.iter().filter_map(|it| lost.get(it)).copied().collect();
            replaced.sort_unstable();
            replaced.dedup();
            let replaced = replaced.into_iter().map(|index| &self.old[index]).collect();
            gains.push(Gain { new: &self.new[index], replaced });
        }
        gains
    }

    /// Reads a token of the `new` text as a word that ends in this rest.
    pub fn word_at(&self, new: &str, token: &Token, rest: &str) -> Word {
        let mut own = token.letters.clone().filter(|&at| self.letters[at].0.is_alphanumeric());
        let last_of_stem = own.nth_back(rest.chars().count()).unwrap_or(token.letters.start);
        Word::ending_at(new, &self.letters, last_of_stem + 1)
    }
}

fn tokens(letters: &[Letter]) -> Vec<Token> {
    let mut tokens = Vec::<Token>::new();
    let mut is_open = false;
    for (at, &(letter, _)) in letters.iter().enumerate() {
        if !letter.is_alphanumeric() {
            is_open &= is_closing_mark(letter);
            continue;
        }
        match tokens.last_mut() {
            Some(token) if is_open && (token.letters.end == at || !letter.is_ascii()) => {
                token.text.push(letter.to_ascii_lowercase());
                token.letters.end = at + 1;
            }
            _ => {
                let text = letter.to_ascii_lowercase().to_string();
                tokens.push(Token { text, letters: at..at + 1 });
            }
        }
        is_open = true;
    }
    // A longer run is no word, and would be compared with each of its neighbours.
    tokens.retain(|token| token.letters.len() <= MOST_LETTERS);
    tokens
}

/// Gives the positions of the `tokens` that the `other` text lacks.
fn missing_from(other: &[Token], tokens: &[Token]) -> Vec<usize> {
    let known: HashSet<_> = other.iter().map(|token| &token.text).collect();
    (0..tokens.len()).filter(|&index| !known.contains(&tokens[index].text)).collect()
}

fn places(tokens: &[Token], index: usize) -> [Place<'_>; 3] {
    let previous = tokens[..index].last().map(|token| token.text.as_str());
    let next = tokens.get(index + 1).map(|token| token.text.as_str());
    [Place::Behind(previous), Place::Before(next), Place::Number { index, of: tokens.len() }]
}
