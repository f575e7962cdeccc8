//! An unused string has no use to be found by. But no player sees it, so any equal one will do.

use foldhash::HashMap;

use super::exported::{ExportedSave, ExportedString, ExportedStringId};
use crate::chk::StringId;
use crate::edits::anchor::Anchors;

/// Gives each exported string that counts as unused an unused string with its text, in their
/// order and as far as those go.
pub fn equals(save: &ExportedSave, anchors: &Anchors) -> HashMap<ExportedStringId, StringId> {
    let mut remaining = HashMap::default();
    let mut equals = HashMap::default();
    for (id, string) in save.strings.iter_enumerated() {
        if !counts_as_unused(string, anchors) {
            continue;
        }
        let with_text = || anchors.with_text(string.original);
        let entries = remaining.entry(string.original).or_insert_with(with_text);
        if let Some(entry) = entries.find(|entry| anchors.document.is_unused(entry)) {
            equals.insert(id, entry.id);
        }
    }
    equals
}

/// A row that does not tell its kind may be an unused string's, if no string in use has its text.
/// An edit is never taken for that, since it would vanish with the string.
pub fn counts_as_unused(string: &ExportedString, anchors: &Anchors) -> bool {
    if string.anchor.is_unused() {
        return true;
    }
    !string.tells_kinds() && !string.is_edited() && anchors.twin_count(string.original) == 0
}
