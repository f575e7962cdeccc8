//! Finds the endings that a rename has left behind. Many right words look like a noun with a wrong
//! particle (가까이, 진입로, 늙는), so the edits must show that the noun was renamed.

use std::collections::{HashMap, HashSet};

use super::agreement::{Agreement, agree};
use super::link::Link;
use super::rewording::{Gain, Rewording, Token};
use super::sound::{Sound, is_syllable};
use super::table::{self, Kind, LISTS, NAME_SUFFIX};
use super::word::Word;
use crate::text::hangul_count;

/// One way to read a word as a stem and an ending, which may be empty.
#[derive(Clone, Copy)]
struct Split<'a> {
    stem: &'a str,
    rest: &'a str,
}

impl<'a> Split<'a> {
    fn all_of(token: &'a Token) -> Vec<Self> {
        let mut splits = vec![Self { stem: &token.text, rest: "" }];
        for (at, letter) in token.text.char_indices().rev() {
            if at == 0 || !is_syllable(letter) {
                break;
            }
            let (stem, rest) = token.text.split_at(at);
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

    fn agrees(self) -> bool {
        let sounds = Sound::at_end_of(self.stem);
        self.rest.is_empty()
            || !table::after(sounds, self.rest).is_empty()
            || sounds != [Sound::Vowel] && self.has_name_suffix()
    }

    /// Whether both have one ending, in the same form or not.
    fn ends_like(self, other: Self) -> bool {
        self.rest == other.rest || table::are_forms_of_one_ending(self.rest, other.rest)
    }

    /// Verbs share 은, 는, 을 and much of the copula with nouns: 싸우는, 죽는, 싸우다, 죽다.
    fn shows_noun(self) -> bool {
        if LISTS.on_verbs_too.has(self.rest) {
            return false;
        }
        let endings = table::spelled(self.rest);
        let is_shared = |kind| matches!(kind, Kind::Copula | Kind::Suffix);
        endings.is_empty() || !endings.iter().all(|it| is_shared(it.kind))
    }

    /// Whether a form that disagrees is part of no word at all, as in 검객를, 기사으로 and 2을.
    fn is_wrong_in_any_word(self) -> bool {
        let is_number = self.stem.ends_with(|it: char| it.is_ascii_digit());
        LISTS.never_in_words.has_start_of(self.rest)
            || is_number && LISTS.never_in_numbers.has(self.rest)
    }
}

#[derive(PartialEq, Eq, Hash)]
struct Rename {
    old: String,
    new: String,
}

/// Holds what the edits show of one rename.
struct Sightings {
    first_edit: usize,
    first_rest: String,
    has_other_edit: bool,
    has_other_rest: bool,
    shows_noun: bool,
}

/// Holds each change of one word to another that the edits of a map make.
#[derive(Default)]
pub struct Renames {
    sightings: HashMap<Rename, Sightings>,
    /// For a Korean word, some foreign words that it has replaced.
    foreign_names: HashMap<String, Vec<String>>,
}

impl Renames {
    /// Takes each edit as its old and its new text.
    pub fn among<'a>(edits: impl Iterator<Item = [&'a str; 2]>) -> Self {
        let mut renames = Self::default();
        for (edit, [old, new]) in edits.enumerate() {
            for Gain { new, replaced } in Rewording::new(old, new).gains() {
                for old in replaced {
                    renames.note(old, new, edit);
                }
            }
        }
        renames
    }

    fn note(&mut self, old: &Token, new: &Token, edit: usize) {
        /// More would only be chance neighbours in translated lines.
        const MOST_NAMES: usize = 8;
        if old.text.starts_with(is_foreign) {
            let names = self.foreign_names.entry(new.text.clone()).or_default();
            if names.len() < MOST_NAMES && !names.contains(&old.text) {
                names.push(old.text.clone());
            }
        }
        let new_splits = Split::all_of(new);
        for old in Split::all_of(old).into_iter().filter(|it| it.agrees()) {
            for &new in new_splits.iter().filter(|it| it.ends_like(old)) {
                let rename = Rename { old: old.stem.to_owned(), new: new.stem.to_owned() };
                let seen = self.sightings.entry(rename).or_insert_with(|| Sightings {
                    first_edit: edit,
                    first_rest: old.rest.to_owned(),
                    has_other_edit: false,
                    has_other_rest: false,
                    shows_noun: false,
                });
                seen.has_other_edit |= seen.first_edit != edit;
                seen.has_other_rest |= seen.first_rest != old.rest;
                seen.shows_noun |= old.shows_noun();
            }
        }
    }

    /// Whether one noun became the other in two places. With one ending in both, that could be one
    /// rewording made twice, which is likeliest for a short word or an 이: 많이 to 기꺼이.
    fn is_evident(&self, old: &str, new: &str) -> bool {
        let rename = Rename { old: old.to_owned(), new: new.to_owned() };
        let Some(seen) = self.sightings.get(&rename) else { return false };
        let may_be_rewording = old.chars().count() == 1 || seen.first_rest == NAME_SUFFIX;
        seen.shows_noun && (seen.has_other_rest || seen.has_other_edit && !may_be_rewording)
    }

    /// Whether the old text has a foreign name that this Korean one stands for elsewhere.
    fn has_foreign_name(&self, new: &str, old_words: &HashSet<&str>) -> bool {
        let Some(names) = self.foreign_names.get(new) else { return false };
        names.iter().any(|name| old_words.contains(name.as_str()))
    }
}

/// A word whose ending does not agree with it.
pub struct Mismatch {
    pub word: Word,
    /// The forms that could take the place of the rest.
    pub forms: Vec<String>,
    pub is_certain: bool,
}

/// Lists those of one edit. It asks for the map's `renames` only if it has a suspect.
pub fn mismatches<'a>(old: &str, new: &str, renames: impl Fn() -> &'a Renames) -> Vec<Mismatch> {
    if hangul_count(new) == 0 {
        return Vec::new();
    }
    let rewording = Rewording::new(old, new);
    let old_words = rewording.old.iter().map(|token| token.text.as_str());
    let foreign_words = old_words.filter(|word| word.starts_with(is_foreign)).collect();
    let mut found = Vec::new();
    for gain in rewording.gains() {
        for split in Split::all_of(gain.new).into_iter().filter(|it| !it.agrees()) {
            let Some(evidence) = evidence(split, &gain, &foreign_words, &renames) else { continue };
            let word = word_at(new, &rewording, gain.new, split);
            if let Some(mismatch) = mismatch(word, evidence) {
                found.push(mismatch);
                break;
            }
        }
    }
    found
}

/// Says why a word that seems to have a wrong ending really has one.
enum Evidence<'a> {
    WrongInAnyWord,
    /// The ending was made for this stem, which has been renamed.
    Renamed(&'a str),
    /// The line is a translation, and the word stands for a foreign name in its original.
    Translated,
}

fn evidence<'a, 'b>(
    split: Split,
    gain: &Gain<'a>,
    foreign_words: &HashSet<&str>,
    renames: &impl Fn() -> &'b Renames,
) -> Option<Evidence<'a>> {
    if table::starts_with_lookalike(split.stem, split.rest) {
        return None;
    }
    if split.is_wrong_in_any_word() {
        return Some(Evidence::WrongInAnyWord);
    }
    for old in &gain.replaced {
        let Some(stem) = old.text.strip_suffix(split.rest) else { continue };
        let has_agreed = !stem.is_empty() && Split { stem, ..split }.agrees();
        if has_agreed && renames().is_evident(stem, split.stem) {
            return Some(Evidence::Renamed(stem));
        }
    }
    // A translation had no ending to go by, so only a form that makes few words counts: not 보급로.
    let is_plain = table::spelled(split.rest).iter().any(|it| it.kind == Kind::Plain);
    let is_telling = is_plain && split.rest != "로" && split.stem.chars().count() > 1;
    if is_telling
        && !foreign_words.is_empty()
        && renames().has_foreign_name(split.stem, foreign_words)
    {
        return Some(Evidence::Translated);
    }
    None
}

fn word_at(text: &str, rewording: &Rewording, token: &Token, split: Split) -> Word {
    let mut own = token.letters.clone().filter(|&at| rewording.letters[at].0.is_alphanumeric());
    let last_of_stem = own.nth_back(split.rest.chars().count()).unwrap_or(token.letters.start);
    Word::ending_at(text, &rewording.letters, last_of_stem + 1)
}

fn mismatch(word: Word, evidence: Evidence) -> Option<Mismatch> {
    let has_known_sound = Sound::at_end_of(&word.stem).len() == 1;
    if matches!(word.link, Link::Gap | Link::BothForms) || !has_known_sound {
        return None;
    }
    // A price or a profession stands alone, or before a figure: 구입가 100.
    let is_translated = matches!(evidence, Evidence::Translated);
    if is_translated && !word.next.starts_with(is_syllable) {
        return None;
    }
    let old_stem = if let Evidence::Renamed(stem) = evidence { stem } else { "" };
    let before = Word { stem: old_stem.to_owned(), ..word.clone() };
    let (mut forms, is_certain) = match agree(&before, &word.stem, false) {
        Agreement::Certain(form) => (vec![form], !is_translated),
        Agreement::Choice(forms) => (forms.into_iter().map(|form| form.rest).collect(), false),
        Agreement::Unknown { .. } => return None,
    };
    forms.retain(|form| *form != word.rest);
    if forms.is_empty() {
        return None;
    }
    Some(Mismatch { word, forms, is_certain })
}

fn is_foreign(letter: char) -> bool {
    letter.is_alphabetic() && !is_syllable(letter)
}
