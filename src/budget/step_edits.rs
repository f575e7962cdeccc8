//! Each step of a plan turns into edits of the document.

use foldhash::{HashMap, HashMapExt};

use super::Step;
use crate::chk::{UseKind, UseKinds};
use crate::document::{Document, Edit, Entry};
use crate::text::Encoding;

/// `judged` is the encoding in which two strings count as equal.
pub fn of(step: Step, document: &Document, judged: Encoding) -> Vec<Edit> {
    match step {
        Step::Gaps => vec![Edit::CloseGaps],
        Step::Unused | Step::Comments | Step::Locations | Step::Switches => {
            removals(document, step.dropped_kind())
        }
        Step::Duplicates => merges(document, judged),
        Step::SpareSlots => vec![Edit::DropSpareSlots],
        Step::Cp949 => conversions(document, Encoding::Cp949),
        Step::Utf8 => conversions(document, Encoding::Utf8),
        Step::CarriageReturns => shorter_line_breaks(document),
    }
}

/// Removes the strings whose only kind of use is `dropped`, and takes that use off all others.
/// Without a kind, it removes the strings that have no use.
fn removals(document: &Document, dropped: Option<UseKind>) -> Vec<Edit> {
    let kinds = dropped.map(UseKinds::of).unwrap_or_default();
    let mut edits = Vec::new();
    for entry in document.entries() {
        if entry.kinds == kinds && !entry.is_pinned {
            edits.push(Edit::Remove(entry.id));
        }
    }
    if let Some(kind) = dropped {
        edits.push(Edit::DropUses(kind));
    }
    edits
}

fn conversions(document: &Document, encoding: Encoding) -> Vec<Edit> {
    let mut edits = Vec::new();
    for entry in document.entries() {
        if let Ok(Some(converted)) = document.converted(entry, encoding) {
            edits.push(Edit::Replace(entry.id, converted.clone()));
        }
    }
    edits
}

fn shorter_line_breaks(document: &Document) -> Vec<Edit> {
    let mut edits = Vec::new();
    for entry in document.entries() {
        // Code may count the bytes of a string that it reads by its number.
        if entry.is_pinned || entry.is_file_name() {
            continue;
        }
        if let Some(shorter) = entry.text.without_carriage_returns() {
            edits.push(Edit::Replace(entry.id, shorter.clone()));
        }
    }
    edits
}

/// The lowest id stays, which fits every field that held a higher one.
fn merges(document: &Document, judged: Encoding) -> Vec<Edit> {
    #[expect(clippy::mutable_key_type, reason = "a text only caches what its bytes determine")]
    let mut keepers = HashMap::with_capacity(document.entries().len());
    let mut edits = Vec::new();
    for entry in document.entries() {
        let Some(class) = MergeClass::of(entry) else { continue };
        let text = match document.converted(entry, judged) {
            Ok(Some(converted)) => converted,
            Ok(None) | Err(_) => &entry.text,
        };
        let keeper = *keepers.entry((class, text)).or_insert(entry.id);
        if keeper != entry.id {
            edits.push(Edit::Merge { from: entry.id, into: keeper });
        }
    }
    edits
}

/// Equal strings merge only within their class.
#[derive(PartialEq, Eq, Hash)]
enum MergeClass {
    Text,
    /// eudplib blanks a location's or switch's name even where a trigger shares its id.
    Name,
    /// Text merged with a path could never be converted.
    FileName,
}

impl MergeClass {
    /// Gives `None` for a string that must not be merged at all.
    fn of(entry: &Entry) -> Option<Self> {
        if entry.is_pinned {
            return None;
        }
        if entry.kinds.overlaps(UseKinds::NAMES) {
            let is_editor_only = entry.kinds.without(UseKinds::EDITOR_ONLY).is_empty();
            return is_editor_only.then_some(Self::Name);
        }
        Some(if entry.is_file_name() { Self::FileName } else { Self::Text })
    }
}
