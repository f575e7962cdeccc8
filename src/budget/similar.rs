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
    /// The bytes saved if all strings become the costliest. Equal strings count once, since merging
    /// them is another step.
    pub saves: usize,
}

impl Budget {
    /// The one that would save most comes first.
    pub fn similar_groups(&self) -> Vec<SimilarGroup> {
        // Most strings differ early, which spares reading the rest of them.
        const FIRST_LETTERS: usize = 16;
        let shown = self.document.entries().iter().filter(|it| it.is_shown() && !it.is_file_name());
        let groups = alike(shown.collect(), FIRST_LETTERS)
            .flat_map(|candidates| alike(candidates, usize::MAX))
            .map(|entries| self.group(entries));
        let mut groups: Vec<_> = groups.filter(|group| group.saves > 0).collect();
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
        SimilarGroup { ids: entries.iter().map(|entry| entry.id).collect(), saves }
    }
}

/// Lists the groups of two or more whose first so many letters are equal.
fn alike(entries: Vec<&Entry>, letters: usize) -> impl Iterator<Item = Vec<&Entry>> {
    let mut by_letters: HashMap<String, Vec<&Entry>> = HashMap::with_capacity(entries.len());
    for entry in entries {
        let mut key = String::with_capacity(entry.as_str().len().min(letters));
        key.extend(entry.as_str().chars().filter(is_letter).take(letters));
        by_letters.entry(key).or_default().push(entry);
    }
    let is_group = |(key, entries): &(String, Vec<_>)| !key.is_empty() && entries.len() > 1;
    by_letters.into_iter().filter(is_group).map(|(_, entries)| entries)
}

/// Codes, spaces and digits do not count.
fn is_letter(character: &char) -> bool {
    !matches!(character, '\0'..=' ' | '0'..='9' | '\u{3000}')
}
