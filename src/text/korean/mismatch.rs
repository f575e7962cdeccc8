//! Finds the endings that a rename has left behind. Many right words look like a noun with a wrong
//! particle (가까이, 진입로, 늙는), so such a word is only a suspect until the edits show the rename.

use std::collections::HashSet;

use super::agreement::{Agreement, StemKind, agree};
use super::link::Link;
use super::renames::Renames;
use super::rewording::{Gain, OldAndNew, Rewording};
use super::sound::{Sound, is_syllable};
use super::split::Split;
use super::table::{self, EndingKind};
use super::word::Word;
use crate::text::hangul_count;

/// A word whose ending does not agree with it.
pub struct Mismatch {
    pub word: Word,
    /// The forms that could take the place of the rest.
    pub forms: Vec<String>,
    pub is_certain: bool,
}

/// Lists the mismatches of each `judged` edit, and takes its evidence from `all`.
pub fn mismatches<'a>(
    judged: &[OldAndNew],
    all: impl Iterator<Item = OldAndNew<'a>>,
) -> Vec<Vec<Mismatch>> {
    let edits: Vec<_> = judged.iter().map(|edit| Suspects::of_edit(edit.old, edit.new)).collect();
    let suspects = edits.iter().flat_map(|edit| &edit.suspects);
    let stems: Vec<_> = suspects.map(|suspect| suspect.stem.as_str()).collect();
    let renames = Renames::to(&stems, all);
    edits.into_iter().map(|edit| edit.judge(&renames)).collect()
}

/// Holds the suspects of one edit.
#[derive(Default)]
struct Suspects {
    suspects: Vec<Suspect>,
    /// The words of the old text that are not Korean.
    foreign_words: HashSet<String>,
}

/// A word that the edit has gained, read as a stem and an ending that disagree.
struct Suspect {
    word: Word,
    /// The stem as renames know it: in lower case, and without marks.
    stem: String,
    is_wrong_in_any_word: bool,
    /// The stems that stood in its place, with this ending.
    old_stems: Vec<String>,
    /// It would be wrong if its stem stood for a foreign name, in a line that was translated.
    may_be_translated: bool,
}

impl Suspects {
    fn of_edit(old: &str, new: &str) -> Self {
        let mut found = Self::default();
        if hangul_count(new) == 0 {
            return found;
        }
        let rewording = Rewording::new(old, new);
        let is_translation = rewording.old.iter().any(|word| word.is_foreign());
        for gain in rewording.gains() {
            for split in Split::all_of(gain.new) {
                if split.agrees() || table::starts_with_lookalike(split.stem, split.rest) {
                    continue;
                }
                let word = rewording.word_at(new, gain.new, split.rest);
                if let Some(suspect) = Suspect::new(word, split, &gain, is_translation) {
                    found.suspects.push(suspect);
                }
            }
        }
        if !found.suspects.is_empty() {
            let foreign = rewording.old.into_iter().filter(|word| word.is_foreign());
            found.foreign_words = foreign.map(|word| word.text).collect();
        }
        found
    }

    fn judge(self, renames: &Renames) -> Vec<Mismatch> {
        let mut mismatches = Vec::new();
        for suspect in self.suspects {
            if let Some(mismatch) = suspect.judge(renames, &self.foreign_words) {
                mismatches.push(mismatch);
            }
        }
        // One word may be a suspect in several readings.
        mismatches.dedup_by_key(|mismatch| mismatch.word.rest_bytes.end);
        mismatches
    }
}

impl Suspect {
    /// Gives `None` if no evidence could show that the word is wrong.
    fn new(word: Word, split: Split, gain: &Gain, is_translation: bool) -> Option<Self> {
        let has_known_sound = Sound::at_end_of(&word.stem).len() == 1;
        if matches!(word.link, Link::Gap | Link::BothForms) || !has_known_sound {
            return None;
        }
        let mut old_stems = Vec::new();
        for old in &gain.replaced {
            let Some(stem) = old.text.strip_suffix(split.rest) else { continue };
            if !stem.is_empty() && (Split { stem, ..split }).agrees() {
                old_stems.push(stem.to_owned());
            }
        }
        let is_wrong_in_any_word = split.is_wrong_in_any_word();
        let may_be_translated = is_translation && looks_like_no_compound(&word);
        if !is_wrong_in_any_word && old_stems.is_empty() && !may_be_translated {
            return None;
        }
        let stem = split.stem.to_owned();
        Some(Self { word, stem, is_wrong_in_any_word, old_stems, may_be_translated })
    }

    fn judge(self, renames: &Renames, foreign_words: &HashSet<String>) -> Option<Mismatch> {
        if self.is_wrong_in_any_word {
            return Mismatch::new(self.word, None);
        }
        if let Some(old) = self.old_stems.iter().find(|old| renames.is_evident(old, &self.stem)) {
            return Mismatch::new(self.word, Some(old));
        }
        if self.may_be_translated && renames.has_foreign_name(&self.stem, foreign_words) {
            let mismatch = Mismatch::new(self.word, None)?;
            return Some(Mismatch { is_certain: false, ..mismatch });
        }
        None
    }
}

/// A translation had no ending to go by, so whatever may be a compound is passed over: 보급로, and
/// 구입가 before a figure.
fn looks_like_no_compound(word: &Word) -> bool {
    let is_plain = table::is_form_of(EndingKind::Plain, &word.rest);
    let is_long = word.stem.chars().count() > 1;
    is_plain && word.rest != "로" && is_long && word.next.starts_with(is_syllable)
}

impl Mismatch {
    /// The ending was made for the `old_stem`, if that is known.
    fn new(word: Word, old_stem: Option<&str>) -> Option<Self> {
        let before = Word { stem: old_stem.unwrap_or_default().to_owned(), ..word.clone() };
        let agreement = agree(&before, &word.stem, StemKind::Unknown);
        let is_certain = matches!(agreement, Agreement::Certain(_));
        let mut forms = match agreement {
            Agreement::Certain(form) => vec![form],
            Agreement::Choice(forms) => forms.into_iter().map(|it| it.rest).collect(),
            Agreement::Unknown { .. } => return None,
        };
        forms.retain(|form| *form != word.rest);
        if forms.is_empty() {
            return None;
        }
        Some(Self { word, forms, is_certain })
    }
}
