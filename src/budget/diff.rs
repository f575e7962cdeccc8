//! A diff shows which strings were added, removed or changed between two versions of a map.

use std::cmp::Reverse;

use super::Budget;
use super::partners::{Partners, TakenOver};
use crate::document::Entry;

pub struct ChangedString<'a> {
    pub old: &'a Entry,
    pub new: &'a Entry,
    /// The table grows by so many bytes through this change.
    pub delta: i64,
}

/// Each list is costliest first.
#[derive(Default)]
pub struct Diff<'a> {
    pub delta: i64,
    pub added: Vec<&'a Entry>,
    pub removed: Vec<&'a Entry>,
    pub changed: Vec<ChangedString<'a>>,
    /// The uses of these old strings show the same text from another string in the new map.
    pub merged: Vec<&'a Entry>,
    /// The uses of these new strings show the same text from another string in the old map.
    pub split: Vec<&'a Entry>,
}

impl<'a> Diff<'a> {
    pub fn new(old: &'a Budget, new: &'a Budget) -> Self {
        let partners = Partners::new(&old.document, &new.document);
        let only_old = partners.old.singles(&partners.new);
        let only_new = partners.new.singles(&partners.old);

        let mut changed = Vec::new();
        for pair in partners.old.pairs() {
            let delta = judged_len(new, pair.partner) - judged_len(old, pair.own);
            if delta != 0 || differ(pair.own, pair.partner) {
                changed.push(ChangedString { old: pair.own, new: pair.partner, delta });
            }
        }
        // The shared string is paid for in both maps, so only the single one's cost goes or comes.
        for TakenOver { single, shared } in only_old.taken_over {
            let delta = -(old.cost(single) as i64);
            changed.push(ChangedString { old: single, new: shared, delta });
        }
        for TakenOver { single, shared } in only_new.taken_over {
            let delta = new.cost(single) as i64;
            changed.push(ChangedString { old: shared, new: single, delta });
        }
        changed.sort_by_key(|change| Reverse(change.delta.abs()));

        Self {
            delta: old.size().left() - new.size().left(),
            added: new.by_cost(only_new.alone),
            removed: old.by_cost(only_old.alone),
            changed,
            merged: old.by_cost(only_old.duplicates),
            split: new.by_cost(only_new.duplicates),
        }
    }
}

fn judged_len(budget: &Budget, entry: &Entry) -> i64 {
    budget.judged().span(entry).len() as i64
}

/// Whether a string has other words, or has come into use or gone out of it.
fn differ(old: &Entry, new: &Entry) -> bool {
    // The rest of a map can change how the same bytes are read, so the bytes must differ too.
    let is_reworded = old.as_str() != new.as_str() && old.text != new.text;
    is_reworded || old.kinds.is_empty() != new.kinds.is_empty()
}
