//! An import is a three-way merge of the file and the work. Its base is what the earlier version of
//! the file held, and is empty for another file.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::incoming::{Fate, Incoming};
use super::known_file::Contents;
use super::work::{Unsettled, hash};
use super::workspace::Workspace;
use crate::chk::StringId;
use crate::edits::{Hash, Key, Landing, NewText};

/// What a file would change in the work.
#[derive(PartialEq)]
pub struct Merge {
    pub changes: Vec<Change>,
    /// The file's conflicts that the base did not have.
    pub new_conflicts: Vec<Unsettled>,
    /// The work's conflicts that the base had, and that the file no longer has.
    pub outdated_conflicts: Vec<Unsettled>,
}

#[derive(PartialEq)]
pub struct Change {
    pub id: StringId,
    /// The new text, or `None` to take an edit back.
    pub new: Option<NewText>,
    /// The work has changed the string since the base too.
    pub is_on_both_sides: bool,
}

/// A file, beside the work that it is to be merged into.
pub struct Merger<'a> {
    now: &'a Workspace<'a>,
    incoming: &'a Incoming,
    /// The strings that an edit without a certain place may be meant for. The file has not
    /// withdrawn their edits, though no row of it lands there.
    in_doubt: HashSet<StringId>,
}

impl<'a> Merger<'a> {
    pub fn new(now: &'a Workspace, incoming: &'a Incoming) -> Self {
        Self { now, incoming, in_doubt: strings_in_doubt(now, incoming) }
    }

    pub fn against(&self, base: &Contents) -> Merge {
        Merge {
            changes: self.changes(base),
            new_conflicts: self.new_conflicts(base),
            outdated_conflicts: self.outdated_conflicts(base),
        }
    }

    /// Gives the base of the file's next version.
    pub fn contents(&self, base: &Contents) -> Contents {
        let mut contents = Contents::default();
        for (&id, &edit) in &base.edits {
            if self.in_doubt.contains(&id) {
                contents.edits.insert(id, edit);
            }
        }
        for (&id, new) in &self.incoming.text.placed.edits {
            contents.edits.insert(id, hash(&new.text));
        }
        contents.conflicts = self.conflicts().map(|it| hash(&it.yours)).collect();
        contents
    }

    fn changes(&self, base: &Contents) -> Vec<Change> {
        let edits = &self.incoming.text.placed.edits;
        let ids: BTreeSet<StringId> = edits.keys().chain(base.edits.keys()).copied().collect();
        let mut changes = Vec::new();
        for id in ids {
            let new = edits.get(&id);
            if new.is_none() && self.in_doubt.contains(&id) {
                continue;
            }
            let original = self.now.document().text(id);
            let in_base = base.edits.get(&id).copied().unwrap_or(hash(original));
            let in_file = hash(new.map_or(original, |new| &new.text));
            let in_work = hash(&self.now.wanted_text(id));
            if in_file != in_base && in_file != in_work {
                changes.push(Change {
                    id,
                    new: new.cloned(),
                    is_on_both_sides: in_work != in_base,
                });
            }
        }
        changes
    }

    fn conflicts(&self) -> impl Iterator<Item = &Unsettled> {
        self.incoming.fates.iter().filter_map(|fate| match fate {
            Fate::Unsettled(conflict) => Some(conflict),
            _ => None,
        })
    }

    /// A conflict is known by its text. Where the file has a text more often than the base had it,
    /// nothing tells which is the new one, and all count as new.
    fn new_conflicts(&self, base: &Contents) -> Vec<Unsettled> {
        let mut gained: HashMap<u32, i64> = HashMap::new();
        for conflict in self.conflicts() {
            *gained.entry(hash(&conflict.yours)).or_default() += 1;
        }
        let doubted = base.edits.iter().filter(|(id, _)| self.in_doubt.contains(id));
        for &text in base.conflicts.iter().chain(doubted.map(|(_, text)| text)) {
            *gained.entry(text).or_default() -= 1;
        }
        let mut listed: HashSet<_> = self.now.work.conflicts.iter().map(Unsettled::key).collect();
        let mut new = Vec::new();
        for conflict in self.conflicts() {
            if gained[&hash(&conflict.yours)] > 0 && listed.insert(conflict.key()) {
                new.push(conflict.clone());
            }
        }
        new
    }

    fn outdated_conflicts(&self, base: &Contents) -> Vec<Unsettled> {
        let mut outdated: HashSet<u32> = base.conflicts.iter().copied().collect();
        for conflict in self.conflicts() {
            outdated.remove(&hash(&conflict.yours));
        }
        let conflicts = self.now.work.conflicts.iter();
        conflicts.filter(|it| outdated.contains(&hash(&it.yours))).cloned().collect()
    }
}

/// A row in conflict may be meant for any string that has its original, unless another row is.
fn strings_in_doubt(now: &Workspace, incoming: &Incoming) -> HashSet<StringId> {
    let mut in_doubt = HashSet::new();
    let mut originals = HashSet::new();
    let mut certain = HashSet::new();
    for (row, landing, fate) in incoming.rows() {
        if let Landing::Sure(id) = landing {
            certain.insert(id);
        } else if matches!(fate, Fate::Unsettled(_)) && !row.is_for_review {
            in_doubt.extend(landing.id());
            if let Key::Anchor(anchor) = &row.key {
                originals.insert(anchor.text);
            }
        }
    }
    if !originals.is_empty() {
        for entry in now.document().entries() {
            if originals.contains(&Hash::of(entry.as_str())) {
                in_doubt.insert(entry.id);
            }
        }
    }
    in_doubt.retain(|id| !certain.contains(id));
    in_doubt
}
