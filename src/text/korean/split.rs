//! The ways to read a word of an edit, of which nobody has said where its stem ends.

use super::rewording::EditedWord;
use super::sound::{Sound, is_syllable};
use super::table::{self, EndingKind, LISTS};

/// One way to read a word as a stem and an ending, which may be empty.
#[derive(Clone, Copy)]
pub struct Split<'a> {
    pub stem: &'a str,
    pub rest: &'a str,
}

impl<'a> Split<'a> {
    pub fn all_of(word: &'a EditedWord) -> Vec<Self> {
        let mut splits = vec![Self { stem: &word.text, rest: "" }];
        for (at, letter) in word.text.char_indices().rev() {
            if at == 0 || !is_syllable(letter) {
                break;
            }
            let (stem, rest) = word.text.split_at(at);
            let split = Self { stem, rest };
            if !table::spelled(rest).is_empty() || split.has_name_suffix() {
                splits.push(split);
            }
        }
        splits
    }

    fn has_name_suffix(self) -> bool {
        !table::after_name_suffix(self.rest).is_empty()
    }

    /// Whether the ending has a form that is right behind the stem.
    pub fn agrees(self) -> bool {
        let sounds = Sound::at_end_of(self.stem);
        self.rest.is_empty()
            || !table::after(sounds, self.rest).is_empty()
            || sounds != [Sound::Vowel] && self.has_name_suffix()
    }

    /// Whether both have one ending, in the same form or not.
    pub fn ends_like(self, other: Self) -> bool {
        self.rest == other.rest || table::are_forms_of_one_ending(self.rest, other.rest)
    }

    /// Whether only a noun has this ending. Verbs share 은, 는, 을 and much of the copula with
    /// nouns: 싸우는, 죽는, 싸우다, 죽다.
    pub fn shows_noun(self) -> bool {
        if LISTS.on_verbs_too.has(self.rest) {
            return false;
        }
        let endings = table::spelled(self.rest);
        let is_shared = |kind| matches!(kind, EndingKind::Copula | EndingKind::Suffix);
        endings.is_empty() || !endings.iter().all(|it| is_shared(it.kind))
    }

    /// Whether a form that disagrees is part of no word at all, as in 검객를, 기사으로 and 2을.
    pub fn is_wrong_in_any_word(self) -> bool {
        let is_number = self.stem.ends_with(|it: char| it.is_ascii_digit());
        LISTS.never_in_words.has_start_of(self.rest)
            || is_number && LISTS.never_in_numbers.has(self.rest)
    }
}
