//! Edits change a document. A maker's new text and a step of the savings plan are both edits.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Document, Entry};
use crate::chk::{StringId, Use, UseKind, UseKinds};
use crate::text::Text;

pub enum Edit {
    /// Reaches every use of the id and no other id, even one that shared its bytes.
    Replace(StringId, Arc<Text>),
    /// Gives a free id text, and the table the slots that this needs.
    Add(StringId, Arc<Text>),
    /// The string must have no use left.
    Remove(StringId),
    /// Points the uses of a string at another, and removes it.
    Merge {
        from: StringId,
        into: StringId,
    },
    /// Leaves every use of this kind without a string.
    DropUses(UseKind),
    /// Leaves one NUL for the empty slots to point at.
    CloseGaps,
    DropSpareSlots,
}

impl Edit {
    /// Gives the string that it changes or removes.
    pub fn id(&self) -> Option<StringId> {
        match *self {
            Self::Replace(id, _) | Self::Add(id, _) | Self::Remove(id) => Some(id),
            Self::Merge { from, .. } => Some(from),
            Self::DropUses(_) | Self::CloseGaps | Self::DropSpareSlots => None,
        }
    }
}

/// A batch gathers edits by their strings' positions among the entries, so that any number of edits
/// need one pass.
#[derive(Default)]
struct Batch {
    replaced: Vec<(usize, Arc<Text>)>,
    gained_uses: BTreeMap<usize, Vec<Use>>,
    removed: Vec<usize>,
    added: Vec<(StringId, Arc<Text>)>,
}

impl Document {
    /// An edit to an id without text does nothing, unless it adds that.
    pub fn apply(&mut self, edits: impl IntoIterator<Item = Edit>) {
        let mut batch = Batch::default();
        for edit in edits {
            match edit {
                Edit::Replace(id, text) => {
                    let Some(position) = self.position(id) else { continue };
                    batch.replaced.push((position, text));
                }
                Edit::Add(id, text) => {
                    if self.position(id).is_none() {
                        batch.added.push((id, text));
                    }
                }
                Edit::Remove(id) => {
                    let Some(position) = self.position(id) else { continue };
                    batch.removed.push(position);
                }
                Edit::Merge { from, into } => {
                    let Some(position) = self.position(from) else { continue };
                    let Some(keeper) = self.position(into) else { continue };
                    let uses = self.entries[position].uses.iter();
                    batch.gained_uses.entry(keeper).or_default().extend(uses);
                    batch.removed.push(position);
                }
                Edit::DropUses(kind) => self.drop_uses(kind),
                Edit::CloseGaps => self.pieces.set_gap_bytes(self.pieces.gap_bytes().min(1)),
                Edit::DropSpareSlots => self.set_slots(self.slots_needed()),
            }
        }

        // Positions hold until entries are removed or added, so those two come last.
        let emptied = self.replace(batch.replaced);
        batch.removed.extend(emptied);
        self.gain_uses(batch.gained_uses);
        self.remove(batch.removed);
        self.add(batch.added);
    }

    fn set_slots(&mut self, slots: u32) {
        self.pieces.add_slots((i64::from(slots) - i64::from(self.slots)) as isize);
        self.slots = slots;
    }

    fn drop_uses(&mut self, kind: UseKind) {
        self.dropped = self.dropped.with(UseKinds::of(kind));
        for entry in self.entries.iter_mut().filter(|entry| entry.kinds.contains(kind)) {
            entry.set_uses(entry.uses.iter().filter(|usage| usage.kind != kind).copied().collect());
        }
    }

    /// Returns the positions that are left without text.
    fn replace(&mut self, replaced: Vec<(usize, Arc<Text>)>) -> Vec<usize> {
        if replaced.is_empty() {
            return Vec::new();
        }
        let old_owners = self.owner_positions();
        let mut is_replaced = vec![false; self.entries.len()];
        let mut emptied = Vec::new();
        let mut orphaned = Vec::new();
        for (position, text) in replaced {
            is_replaced[position] = true;
            let entry = &mut self.entries[position];
            if text.bytes().is_empty() {
                emptied.push(position);
                orphaned.extend(entry.uses.iter().map(|&usage| Use { id: entry.id, ..usage }));
            }
            entry.text = text;
        }
        self.keep_without_text(orphaned);
        self.part_former_endings(&old_owners, &is_replaced);
        emptied
    }

    /// Gives a new piece to each entry that has stopped being an ending of its piece's owner.
    fn part_former_endings(&mut self, old_owners: &[Option<usize>], is_replaced: &[bool]) {
        // The sharers that stay as they were are still endings of each other, and move together.
        let mut left_behind = BTreeMap::new();
        for position in 0..self.entries.len() {
            let entry = &self.entries[position];
            let old_piece = entry.piece.0;
            let Some(owner) = old_owners[old_piece] else { continue };
            let is_untouched = !is_replaced[position] && !is_replaced[owner];
            if is_untouched || self.entries[owner].text.bytes().ends_with(entry.text.bytes()) {
                continue;
            }
            self.entries[position].piece = if is_replaced[position] {
                self.pieces.add_text()
            } else {
                *left_behind.entry(old_piece).or_insert_with(|| self.pieces.add_text())
            };
        }
    }

    fn keep_without_text(&mut self, mut uses: Vec<Use>) {
        if !uses.is_empty() {
            uses.extend(self.textless.iter());
            uses.sort_by_key(|usage| usage.id);
            self.textless = uses.into();
        }
    }

    fn gain_uses(&mut self, gained: BTreeMap<usize, Vec<Use>>) {
        for (position, mut uses) in gained {
            uses.extend(self.entries[position].uses.iter());
            uses.sort_by_key(Use::claim_order);
            self.entries[position].set_uses(uses.into());
        }
    }

    fn remove(&mut self, positions: Vec<usize>) {
        if positions.is_empty() {
            return;
        }
        let mut stays = vec![true; self.entries.len()];
        for position in positions {
            stays[position] = false;
        }
        let mut stays = stays.into_iter();
        self.entries.retain(|_| stays.next() == Some(true));
        // Empty slots need a NUL to point at. With no string left, only a gap can give them one.
        if self.entries.is_empty() {
            self.pieces.set_gap_bytes(self.pieces.gap_bytes().max(1));
        }
    }

    fn add(&mut self, added: Vec<(StringId, Arc<Text>)>) {
        let Some(highest) = added.iter().map(|(id, _)| id.0).max() else { return };
        self.set_slots(self.slots.max(highest));
        for (id, text) in added {
            self.entries.push(Entry::new(id, text, self.pieces.add_text()));
        }
        self.entries.sort_by_key(|entry| entry.id);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Ids 1, 2 and 3 are `moonlight`, `light` and `ght`, and share their bytes.
    const SCENARIO: &[u8] = b"STR \x12\0\0\0\x03\0\x08\0\x0C\0\x0E\0moonlight\0";

    #[test]
    fn an_ending_stays_shared_while_it_still_is_one() {
        let replace = |id, text: &str| Edit::Replace(StringId(id), Text::utf8(text).into());
        for (edits, texts, stored) in [
            (vec![], "moonlight light ght", "moonlight"),
            (vec![replace(1, "sunlight")], "sunlight light ght", "sunlight"),
            (vec![replace(1, "night")], "night light ght", "night light"),
            (vec![replace(1, "dawn")], "dawn light ght", "dawn light"),
            (vec![replace(1, "")], "light ght", "light"),
            (vec![replace(2, "nlight")], "moonlight nlight ght", "moonlight"),
            (vec![replace(2, "dark")], "moonlight dark ght", "moonlight dark"),
            (vec![replace(1, "dawn"), replace(2, "awn")], "dawn awn ght", "dawn ght"),
            (vec![Edit::Remove(StringId(1))], "light ght", "light"),
        ] {
            let (container, scenario) = crate::input::open(&SCENARIO).unwrap();
            let mut document = Document::new(container, &scenario, None);
            document.apply(edits);
            let owners = document.owners().into_iter().flatten();
            assert_eq!(Vec::from_iter(document.entries.iter().map(Entry::as_str)).join(" "), texts);
            assert_eq!(Vec::from_iter(owners.map(Entry::as_str)).join(" "), stored, "{texts}");
        }
    }
}
