//! The save that a file was exported from, as far as its anchors tell.

use std::ops::Range;

use foldhash::HashMap;
use index_vec::IndexVec;

use super::batches::MovedRow;
use crate::chk::{UseKind, UseKinds};
use crate::edits::anchor::{Anchor, AnchoredUse, Anchors, Hash, KINDS, Surroundings, TwinsOfKind};
use crate::edits::{NewText, Spot};
use crate::text::with_bare_breaks;

index_vec::define_index_type! {
    /// A position in [`ExportedSave::strings`].
    pub struct ExportedStringId = u32;
}

index_vec::define_index_type! {
    /// A position in [`ExportedSave::uses`].
    pub struct ExportedUseId = u32;
}

pub struct ExportedSave<'a> {
    pub strings: IndexVec<ExportedStringId, ExportedString<'a>>,
    /// The uses of each string in turn.
    pub uses: IndexVec<ExportedUseId, ExportedUse>,
    /// The edited strings, by their new text.
    by_new_text: HashMap<TextOfKind, ExportedStringId>,
}

pub struct ExportedString<'a> {
    pub anchor: &'a Anchor,
    pub spot: &'a Spot,
    pub original: Hash,
    /// The text that the file wants the string to have, which is the original if it is not edited.
    pub wanted: Hash,
    /// The wanted text as an earlier import into this map would have left it.
    pub imported: Hash,
    /// The kinds of its uses. The set is empty if the row does not tell.
    kinds: UseKinds,
    uses: Range<ExportedUseId>,
}

/// What a row asks for, whichever string it is about.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Wish {
    original: Hash,
    wanted: Hash,
}

pub struct ExportedUse {
    pub string: ExportedStringId,
    pub kind: UseKind,
    /// The surroundings as they are compared.
    pub surroundings: Surroundings,
    pub twins: Option<TwinsOfKind>,
}

/// A kind of use, as far as a row tells it. One without an anchor may have had any kind.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum ToldKind {
    Is(UseKind),
    Untold,
}

impl ToldKind {
    /// Lists every kind, and then `Untold`.
    pub fn all() -> impl Iterator<Item = Self> {
        KINDS.into_iter().map(Self::Is).chain([Self::Untold])
    }

    /// Lists what the row of a string with this kind of use may tell.
    pub fn rivals(self) -> impl Iterator<Item = Self> {
        Self::all()
            .filter(move |&other| other == self || other == Self::Untold || self == Self::Untold)
    }
}

/// Equal text only counts within one kind of use.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct TextOfKind(pub Hash, pub ToldKind);

impl<'a> ExportedSave<'a> {
    /// Takes one row for each string.
    pub fn new(rows: impl Iterator<Item = MovedRow<'a>>, anchors: &Anchors) -> Self {
        let mut save = Self {
            strings: IndexVec::new(),
            uses: IndexVec::new(),
            by_new_text: HashMap::default(),
        };
        for row in rows {
            save.add(row, anchors);
        }
        save
    }

    fn add(&mut self, MovedRow { row, anchor, .. }: MovedRow<'a>, anchors: &Anchors) {
        let id = self.strings.next_idx();
        let first_use = self.uses.next_idx();
        for &AnchoredUse { surroundings, kind, twins } in &anchor.uses {
            let surroundings = surroundings.to_compare(kind);
            self.uses.push(ExportedUse { string: id, kind, surroundings, twins });
        }

        let mut string = ExportedString {
            anchor,
            spot: &row.spot,
            original: anchor.text,
            wanted: anchor.text,
            imported: anchor.text,
            kinds: anchor.kinds(),
            uses: first_use..self.uses.next_idx(),
        };
        if let Some(new) = row.edit() {
            string.wanted = Hash::of(&new.text);
            string.imported = without_returns(new, anchors).unwrap_or(string.wanted);
        }
        if string.is_edited() {
            for kind in string.kinds() {
                self.by_new_text.insert(TextOfKind(string.imported, kind), id);
            }
        }
        self.strings.push(string);
    }

    pub fn string_of(&self, usage: ExportedUseId) -> &ExportedString<'a> {
        &self.strings[self.uses[usage].string]
    }

    /// Finds an edited string of the same kind whose new text is this string's original.
    pub fn writer_of_original(&self, string: &ExportedString) -> Option<&ExportedString<'a>> {
        for kind in string.kinds().flat_map(ToldKind::rivals) {
            if let Some(&id) = self.by_new_text.get(&TextOfKind(string.original, kind)) {
                return Some(&self.strings[id]);
            }
        }
        None
    }
}

impl ExportedString<'_> {
    pub fn is_edited(&self) -> bool {
        self.wanted != self.original
    }

    pub fn uses(&self) -> impl ExactSizeIterator<Item = ExportedUseId> + use<> {
        (self.uses.start.index()..self.uses.end.index()).map(ExportedUseId::new)
    }

    pub fn has_unlisted_uses(&self) -> bool {
        self.anchor.uses.is_empty() || self.anchor.has_more_uses
    }

    pub fn was_editor_only(&self) -> bool {
        self.anchor.is_dropped_with(UseKinds::EDITOR_ONLY)
    }

    pub fn wish(&self) -> Wish {
        Wish { original: self.original, wanted: self.wanted }
    }

    pub fn tells_kinds(&self) -> bool {
        !self.kinds.is_empty()
    }

    /// Lists its kinds of use, or gives `Untold` alone.
    pub fn kinds(&self) -> impl Iterator<Item = ToldKind> + use<> {
        let kinds = self.kinds;
        ToldKind::all().filter(move |&told| match told {
            ToldKind::Is(kind) => kinds.contains(kind),
            ToldKind::Untold => kinds.is_empty(),
        })
    }
}

/// An import may have dropped the carriage returns of the new text. Gives the hash of the text
/// without them, if the map has it only so.
fn without_returns(new: &NewText, anchors: &Anchors) -> Option<Hash> {
    if !new.text.contains('\r') || anchors.has_text(Hash::of(&new.text)) {
        return None;
    }
    let bare = Hash::of(with_bare_breaks(&new.text));
    if anchors.has_text(bare) { Some(bare) } else { None }
}
