//! Finds which map was renamed to which.
//!
//! A map that was renamed and edited shares few bytes with its old version once it is compressed,
//! and unrelated maps may share many. So strings decide, and git's own guess only where they do not.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};

use strlint::error::Result;
use strlint::lint::{self, Settings};

use super::changes::Filter;
use super::listing::NewVersion;
use super::{Blob, FileDiff, Repository, Store};
use crate::host::files;

/// A map that has a new name, and may be the next version of a deleted one.
struct AddedMap {
    /// The map has this position in the list of changes.
    position: usize,
    /// Git takes this for its old version.
    guess: Option<Blob>,
}

struct PossibleRename<'a> {
    old: &'a Blob,
    /// The position of the added map in the list of changes.
    position: usize,
    likeness: usize,
    is_guess_of_git: bool,
}

impl Repository {
    /// `states` are the arguments with which `git diff` has listed these changes.
    pub(super) fn pair_renamed_maps(
        &self,
        states: &[&str],
        mut changes: Vec<FileDiff>,
        is_wanted: Filter,
    ) -> Result<Vec<FileDiff>> {
        let added = take_back_guesses(&mut changes, is_wanted);
        if added.is_empty() {
            return Ok(changes);
        }
        let deleted = self.unpaired_deleted_maps(states, &changes, is_wanted)?;

        // Each map takes part in one rename at most.
        let mut old_names = HashSet::new();
        for rename in self.possible_renames(&deleted, &added, &changes)? {
            let change = &mut changes[rename.position];
            if change.old.is_none() && old_names.insert(&rename.old.path) {
                change.old = Some(rename.old.clone());
            }
        }

        // A map of git's guess counts as deleted, unless it has found a partner.
        for old in added.into_iter().filter_map(|map| map.guess) {
            changes.push(FileDiff { path: old.path.clone(), old: Some(old), new: None });
        }
        changes.retain(|change| change.new.is_some() || !old_names.contains(&change.path));
        changes.sort_by(|one, other| one.path.cmp(&other.path));
        Ok(changes)
    }

    /// Asks git again, since an old name may lie outside the paths that `changes` were limited to.
    fn unpaired_deleted_maps(
        &self,
        states: &[&str],
        changes: &[FileDiff],
        is_wanted: Filter,
    ) -> Result<Vec<Blob>> {
        let mut options = vec!["--no-renames", "--diff-filter=D"];
        options.extend(states);
        let deletions = self.diff(&options, &[])?;

        let mut paired = HashSet::new();
        for change in changes {
            if change.new.is_some()
                && is_wanted(&change.path)
                && let Some(old) = &change.old
            {
                paired.insert(&old.path);
            }
        }

        let mut deleted: Vec<_> = deletions.into_iter().filter_map(|change| change.old).collect();
        deleted.retain(|old| files::has_map_extension(&old.path) && !paired.contains(&old.path));
        Ok(deleted)
    }

    /// The likeliest come first.
    fn possible_renames<'a>(
        &self,
        deleted: &'a [Blob],
        added: &[AddedMap],
        changes: &[FileDiff],
    ) -> Result<Vec<PossibleRename<'a>>> {
        if deleted.is_empty() {
            return Ok(Vec::new());
        }
        let mut hasher = StringHasher { store: Store::open(self)?, state: RandomState::new() };
        let strings_of_deleted: Vec<_> =
            deleted.iter().map(|old| hasher.stored_strings(old).unwrap_or_default()).collect();

        let mut renames = Vec::new();
        for map in added {
            let new_strings = hasher.new_strings(&changes[map.position]).unwrap_or_default();
            for (old, old_strings) in deleted.iter().zip(&strings_of_deleted) {
                let likeness = likeness(old_strings, &new_strings);
                let is_guess_of_git = map.guess.as_ref().is_some_and(|it| it.path == old.path);
                if likeness > 0 || is_guess_of_git {
                    let position = map.position;
                    renames.push(PossibleRename { old, position, likeness, is_guess_of_git });
                }
            }
        }
        renames.sort_by_key(|rename| Reverse((rename.likeness, rename.is_guess_of_git)));
        Ok(renames)
    }
}

/// Lists the maps that are new or that git takes for renamed and edited, and leaves each without an
/// old version.
fn take_back_guesses(changes: &mut [FileDiff], is_wanted: Filter) -> Vec<AddedMap> {
    let mut added = Vec::new();
    for (position, change) in changes.iter_mut().enumerate() {
        let has_new_name = match &change.old {
            Some(old) => old.path != change.path && files::has_map_extension(&old.path),
            None => true,
        };
        if has_new_name
            && files::has_map_extension(&change.path)
            && !change.is_same_content()
            && is_wanted(&change.path)
        {
            added.push(AddedMap { position, guess: change.old.take() });
        }
    }
    added
}

/// Only hashes are kept, since many maps may be compared at once.
struct StringHasher {
    store: Store,
    state: RandomState,
}

impl StringHasher {
    fn new_strings(&mut self, change: &FileDiff) -> Result<HashSet<u64>> {
        match &change.new {
            Some(NewVersion::Listed(blob)) => self.stored_strings(blob),
            Some(NewVersion::OnDisk) => self.own_strings(&files::read_map(&change.path)?),
            None => Ok(HashSet::new()),
        }
    }

    fn stored_strings(&mut self, map: &Blob) -> Result<HashSet<u64>> {
        let bytes = self.store.read(map)?;
        self.own_strings(&bytes)
    }

    /// Hashes the map's texts, but for those that an editor puts into every map.
    fn own_strings(&self, map: &[u8]) -> Result<HashSet<u64>> {
        let report = lint::check("", map, &Settings::default())?;

        let mut hashes = HashSet::new();
        for entry in report.document().entries() {
            if !is_stock(entry.as_str()) {
                hashes.insert(self.state.hash_one(entry.as_str()));
            }
        }
        Ok(hashes)
    }
}

fn is_stock(text: &str) -> bool {
    const STOCK: [&str; 6] = [
        "Untitled Scenario",
        "Destroy all enemy buildings.",
        "Anywhere",
        "Force",
        "Location",
        "Switch",
    ];
    let without_number = text.trim_end_matches(|it: char| it.is_ascii_digit()).trim_end();
    STOCK.contains(&without_number)
}

/// Two maps are alike if they share half of the smaller one's strings. They must share a tenth of
/// the larger one's too, since a nearly empty map would be like any other. Others score 0.
fn likeness(old: &HashSet<u64>, new: &HashSet<u64>) -> usize {
    const FULL_SCORE: usize = 10_000;

    let shared = old.intersection(new).count();
    let smaller = old.len().min(new.len());
    let larger = old.len().max(new.len());
    if shared == 0 || 2 * shared < smaller || 10 * shared < larger {
        return 0;
    }
    FULL_SCORE * shared / larger
}
