//! An edit, as the words that it has gained and the words that stood in their places.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::link::is_closing_mark;
use super::sound::is_syllable;
use super::word::{MOST_LETTERS, Word};
use crate::text::search::{self, Letter, Strictness};

/// The two texts of an edit.
#[derive(Clone, Copy)]
pub struct OldAndNew<'a> {
    pub old: &'a str,
    pub new: &'a str,
}

/// A run of letters and digits. A closing mark before an ending does not end it: [기사]가.
pub struct EditedWord {
    /// The text is in lower case, and has no marks.
    pub text: String,
    /// The positions of its letters among the text's.
    letters: Range<usize>,
}

impl EditedWord {
    pub fn is_foreign(&self) -> bool {
        self.text.starts_with(|it: char| it.is_alphabetic() && !is_syllable(it))
    }
}

pub struct Rewording {
    new_letters: Vec<Letter>,
    pub old: Vec<EditedWord>,
    new: Vec<EditedWord>,
}

/// A word that only the new text has.
pub struct Gain<'a> {
    pub new: &'a EditedWord,
    /// The words that only the old text has, and that stood where this one stands.
    pub replaced: Vec<&'a EditedWord>,
}

/// Two words stand in one place if they have one of these in common.
#[derive(PartialEq, Eq, Hash)]
enum Landmark<'a> {
    /// The word follows this one, or else starts the text.
    Behind(Option<&'a str>),
    /// This word follows it, or else it ends the text.
    Before(Option<&'a str>),
    /// The word has this position in a text of so many words.
    Position { index: usize, of: usize },
}

impl Rewording {
    pub fn new(old: &str, new: &str) -> Self {
        let old_letters: Vec<_> = search::letters(old, Strictness::NONE).collect();
        let new_letters: Vec<_> = search::letters(new, Strictness::NONE).collect();
        Self { old: words(&old_letters), new: words(&new_letters), new_letters }
    }

    pub fn gains(&self) -> Vec<Gain<'_>> {
        let mut first_lost_at = HashMap::new();
        for lost in positions_missing_from(&self.new, &self.old) {
            for landmark in landmarks(&self.old, lost) {
                first_lost_at.entry(landmark).or_insert(&self.old[lost]);
            }
        }

        let mut gains = Vec::new();
        for gained in positions_missing_from(&self.old, &self.new) {
            let mut replaced = Vec::new();
            for landmark in landmarks(&self.new, gained) {
                if let Some(&lost) = first_lost_at.get(&landmark) {
                    replaced.push(lost);
                }
            }
            replaced.sort_unstable_by_key(|word| word.letters.start);
            replaced.dedup_by_key(|word| word.letters.start);
            gains.push(Gain { new: &self.new[gained], replaced });
        }
        gains
    }

    /// Reads a word of the `new` text as one that ends in this rest.
    pub fn word_at(&self, new: &str, word: &EditedWord, rest: &str) -> Word {
        let mut without_marks = word
            .letters
            .clone()
            .filter(|&position| self.new_letters[position].character.is_alphanumeric());
        let last_of_stem =
            without_marks.nth_back(rest.chars().count()).unwrap_or(word.letters.start);
        let (before, behind) = self.new_letters.split_at(last_of_stem + 1);
        Word::between(new, before, behind)
    }
}

fn words(letters: &[Letter]) -> Vec<EditedWord> {
    let mut words: Vec<EditedWord> = Vec::new();
    let mut is_in_word = false;
    for (position, letter) in letters.iter().enumerate() {
        let letter = letter.character;
        if !letter.is_alphanumeric() {
            is_in_word = is_in_word && is_closing_mark(letter);
            continue;
        }

        // Behind a closing mark, only what may be an ending goes on with the word.
        if is_in_word
            && let Some(word) = words.last_mut()
            && (word.letters.end == position || !letter.is_ascii())
        {
            word.text.push(letter.to_ascii_lowercase());
            word.letters.end = position + 1;
        } else {
            let text = letter.to_ascii_lowercase().to_string();
            words.push(EditedWord { text, letters: position..position + 1 });
        }
        is_in_word = true;
    }

    // A longer run is no word, and would be compared with each of its neighbours.
    words.retain(|word| word.letters.len() <= MOST_LETTERS);
    words
}

/// Gives the positions of the `words` that the `other` text lacks.
fn positions_missing_from(other: &[EditedWord], words: &[EditedWord]) -> Vec<usize> {
    let known: HashSet<_> = other.iter().map(|word| &word.text).collect();
    (0..words.len()).filter(|&index| !known.contains(&words[index].text)).collect()
}

fn landmarks(words: &[EditedWord], index: usize) -> [Landmark<'_>; 3] {
    let previous = words[..index].last().map(|word| word.text.as_str());
    let next = words.get(index + 1).map(|word| word.text.as_str());
    [
        Landmark::Behind(previous),
        Landmark::Before(next),
        Landmark::Position { index, of: words.len() },
    ]
}
