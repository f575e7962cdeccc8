//! A maker could unify strings by hand if they differ only in codes, spaces or digits.

use std::cmp::Reverse;

use foldhash::{HashMap, HashMapExt};

use super::Budget;
use crate::chk::StringId;
use crate::document::Entry;

#[derive(Clone)]
pub struct SimilarGroup {
    /// The costliest comes first.
    pub ids: Vec<StringId>,
    /// The costliest's text is kept here, since a release's groups are shown beside its source.
    pub text: String,
    /// The bytes saved if all strings become the costliest. Equal strings count once, since merging
    /// them is another step.
    pub saves: usize,
}

impl Budget {
    /// Lists the groups that would save something, the one that would save most first.
    pub fn similar_groups(&self) -> Vec<SimilarGroup> {
        // Most strings differ early, which spares reading the rest of them.
        const FIRST_LETTERS: usize = 16;
        const ALL_LETTERS: usize = usize::MAX;
        let shown = self.document.entries().iter().filter(|it| it.is_shown() && !it.is_file_name());

        let mut groups = Vec::new();
        for starting_alike in alike(shown.collect(), FIRST_LETTERS) {
            for entries in alike(starting_alike, ALL_LETTERS) {
                let group = self.group(entries);
                if group.saves > 0 {
                    groups.push(group);
                }
            }
        }
        groups.sort_by_key(|group| (Reverse(group.saves), group.ids[0]));
        groups
    }

    fn group(&self, entries: Vec<&Entry>) -> SimilarGroup {
        let entries = self.by_cost(entries);
        let mut costs = HashMap::default();
        for entry in &entries {
            costs.entry(entry.as_str()).or_insert(self.cost(entry));
        }
        let saves = costs.values().sum::<usize>() - self.cost(entries[0]);
        let ids = entries.iter().map(|entry| entry.id).collect();
        SimilarGroup { ids, text: entries[0].as_str().to_owned(), saves }
    }
}

/// Lists the groups of two or more whose first so many letters are equal.
fn alike(entries: Vec<&Entry>, letters: usize) -> impl Iterator<Item = Vec<&Entry>> {
    let mut by_letters: HashMap<String, Vec<&Entry>> = HashMap::with_capacity(entries.len());
    for entry in entries {
        let mut key = String::with_capacity(entry.as_str().len().min(letters));
        key.extend(entry.as_str().chars().filter(is_letter).take(letters));
        if !key.is_empty() {
            by_letters.entry(key).or_default().push(entry);
        }
    }
    by_letters.into_values().filter(|entries| entries.len() > 1)
}

/// Codes, spaces and digits do not count.
fn is_letter(character: &char) -> bool {
    !matches!(character, '\0'..=' ' | '0'..='9' | '\u{3000}')
}
