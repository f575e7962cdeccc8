//! An import is a three-way merge of the file and the work. Its base is what the earlier version of
//! the file held, and is empty for another file.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::incoming::{Fate, Incoming, IncomingRow};
use super::known_file::{Contents, RowKey, Unplaced};
use super::work::{Unsettled, hash};
use super::workspace::Workspace;
use crate::chk::StringId;
use crate::edits::{Hash, Key, Landing, NewText};

/// What a file would change in the work.
#[derive(PartialEq)]
pub struct Merge {
    pub changes: Vec<MergedEdit>,
    /// The file's conflicts that the base did not have.
    pub new_conflicts: Vec<Unsettled>,
    /// The positions of the work's conflicts that the base had, and that the file no longer has.
    pub outdated_conflicts: Vec<usize>,
    /// The anchors of the adopted edits of which the same is true.
    pub outdated_adopted: Vec<String>,
}

#[derive(PartialEq)]
pub struct MergedEdit {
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
    unplaced: Vec<Unplaced>,
}

impl<'a> Merger<'a> {
    pub fn new(now: &'a Workspace, incoming: &'a Incoming) -> Self {
        Self {
            now,
            incoming,
            in_doubt: strings_in_doubt(now, incoming),
            unplaced: unplaced_rows(incoming),
        }
    }

    pub fn against(&self, base: &Contents) -> Merge {
        let mut gains = self.gains(base);
        let mut merge = Merge {
            changes: self.changes(base),
            new_conflicts: Vec::new(),
            outdated_conflicts: Vec::new(),
            outdated_adopted: Vec::new(),
        };
        let mut listed = HashSet::new();
        for (position, conflict) in self.now.work.conflicts.iter().enumerate() {
            if take_loss(&mut gains, conflict.row_key()) {
                merge.outdated_conflicts.push(position);
            } else {
                listed.insert(conflict.key());
            }
        }
        for (anchor, edit) in self.now.adopted() {
            if take_loss(&mut gains, RowKey::new(Some(anchor), None, &edit.yours)) {
                merge.outdated_adopted.push(anchor.clone());
            }
        }
        // Of equal rows, nothing tells which is the one that was gained, so all count as new.
        for fate in &self.incoming.fates {
            if let Fate::Unsettled(conflict) = fate
                && gains[&conflict.row_key()] > 0
                && listed.insert(conflict.key())
            {
                merge.new_conflicts.push(conflict.clone());
            }
        }
        merge
    }

    /// Gives the base of the file's next version.
    pub fn contents(&self, base: &Contents) -> Contents {
        let mut contents = Contents::default();
        for (&id, &edit) in &base.edits {
            if self.in_doubt.contains(&id) {
                contents.edits.insert(id, edit);
            }
        }
        for (&id, new) in &self.incoming.placed.edits {
            contents.edits.insert(id, hash(&new.text));
        }
        contents.unplaced = self.unplaced.clone();
        contents
    }

    fn changes(&self, base: &Contents) -> Vec<MergedEdit> {
        let edits = &self.incoming.placed.edits;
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
                changes.push(MergedEdit {
                    id,
                    new: new.cloned(),
                    is_on_both_sides: in_work != in_base,
                });
            }
        }
        changes
    }

    /// Says of each kind of unplaced row how many more the file has than the base had.
    fn gains(&self, base: &Contents) -> HashMap<RowKey, i64> {
        let mut gains = HashMap::new();
        for row in &self.unplaced {
            *gains.entry(row.key).or_default() += 1;
        }
        for row in &base.unplaced {
            *gains.entry(row.key).or_default() -= 1;
        }
        // A row that had a string, and is unplaced now with the same texts, has not changed.
        for (&id, &new) in base.edits.iter().filter(|(id, _)| self.in_doubt.contains(id)) {
            let key = RowKey { original: Some(Hash::of(self.now.document().text(id))), new };
            if let Some(gain) = gains.get_mut(&key)
                && *gain > 0
            {
                *gain -= 1;
            }
        }
        gains
    }
}

/// Says whether the file has lost such a row. One lost row ends one edit, and not its equals too.
fn take_loss(gains: &mut HashMap<RowKey, i64>, key: RowKey) -> bool {
    match gains.get_mut(&key) {
        Some(gain) if *gain < 0 => {
            *gain += 1;
            true
        }
        _ => false,
    }
}

fn unplaced_rows(incoming: &Incoming) -> Vec<Unplaced> {
    let mut rows = Vec::new();
    for fate in &incoming.fates {
        match fate {
            Fate::Unsettled(conflict) => rows.push(Unplaced {
                key: conflict.row_key(),
                anchor: conflict.anchor_to_try().map(str::to_owned),
            }),
            Fate::Adopted { anchor, edit } => rows.push(Unplaced {
                key: RowKey::new(Some(anchor), None, &edit.yours),
                anchor: Some(anchor.clone()),
            }),
            Fate::Landed(_) | Fate::Unedited => {}
        }
    }
    rows
}

/// A row in conflict may be meant for any string that has its original, unless another row is.
fn strings_in_doubt(now: &Workspace, incoming: &Incoming) -> HashSet<StringId> {
    let mut in_doubt = HashSet::new();
    let mut originals = HashSet::new();
    let mut certain = HashSet::new();
    for IncomingRow { row, landing, fate } in incoming.rows() {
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
