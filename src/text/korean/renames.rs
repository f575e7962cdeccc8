//! The evidence that a noun was renamed, and not just reworded in one place.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::rewording::{EditedWord, Gain, OldAndNew, Rewording};
use super::split::Split;
use super::table::NAME_SUFFIX;

#[derive(PartialEq, Eq, Hash)]
struct Rename {
    old: String,
    new: String,
}

/// Holds what the edits show of one rename.
struct Sightings {
    /// The rename was first seen in the edit with this position, and before this ending.
    first_edit: usize,
    first_rest: String,
    has_other_edit: bool,
    has_other_rest: bool,
    /// Some ending that it was seen with is a noun's alone.
    shows_noun: bool,
}

/// Holds the changes of one word to another that the edits of a map make.
#[derive(Default)]
pub struct Renames {
    sightings: HashMap<Rename, Sightings>,
    /// For a Korean word, some foreign words that it has replaced.
    foreign_names: HashMap<String, Vec<String>>,
}

impl Renames {
    /// Looks for the renames to these `stems` in the edits.
    pub fn to<'a>(stems: &[&str], edits: impl Iterator<Item = OldAndNew<'a>>) -> Self {
        let mut renames = Self::default();
        if stems.is_empty() {
            return renames;
        }
        // A keystroke in the app waits for this, so an edit that cannot hold a stem is not read.
        let last_letters: BTreeSet<_> =
            stems.iter().filter_map(|it| it.chars().next_back()).collect();
        for (edit, OldAndNew { old, new }) in edits.enumerate() {
            if !new.contains(|letter| last_letters.contains(&letter)) {
                continue;
            }
            for Gain { new, replaced } in Rewording::new(old, new).gains() {
                for old in replaced {
                    renames.note_foreign_name(old, new);
                    renames.note_sightings(old, new, edit);
                }
            }
        }
        renames
    }

    fn note_foreign_name(&mut self, old: &EditedWord, new: &EditedWord) {
        /// More would only be chance neighbours in translated lines.
        const MOST_NAMES: usize = 8;
        if !old.is_foreign() {
            return;
        }
        let names = self.foreign_names.entry(new.text.clone()).or_default();
        if names.len() < MOST_NAMES && !names.contains(&old.text) {
            names.push(old.text.clone());
        }
    }

    /// Notes a rename for each way to read both words as stems with one ending.
    fn note_sightings(&mut self, old: &EditedWord, new: &EditedWord, edit: usize) {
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
    pub fn is_evident(&self, old: &str, new: &str) -> bool {
        let rename = Rename { old: old.to_owned(), new: new.to_owned() };
        let Some(seen) = self.sightings.get(&rename) else { return false };
        let may_be_rewording = old.chars().count() == 1 || seen.first_rest == NAME_SUFFIX;
        seen.shows_noun && (seen.has_other_rest || seen.has_other_edit && !may_be_rewording)
    }

    /// Whether the old text has a foreign name that this Korean one stands for elsewhere.
    pub fn has_foreign_name(&self, new: &str, old_words: &HashSet<String>) -> bool {
        let Some(names) = self.foreign_names.get(new) else { return false };
        names.iter().any(|name| old_words.contains(name))
    }
}
