//! A document holds a map's strings and their uses apart from the file's bytes, so that edits can
//! change them.

mod edit;
mod load;
mod origin;
mod pieces;
pub mod whereabouts;

use std::sync::Arc;

pub use edit::Edit;
pub use load::SavedAs;
pub use origin::{Damage, Origin};
pub use pieces::Piece;

use self::pieces::{PieceIndex, Pieces};
use crate::chk::{StringId, Use, UseKind, UseKinds};
use crate::text::{Charset, Doubt, Encoding, Text, Unconverted};

/// A clone shares all text and uses, so a plan can try its edits on one.
#[derive(Clone)]
pub struct Document {
    pub origin: Arc<Origin>,
    /// The entries are the strings that have text, in id order.
    entries: Vec<Entry>,
    textless: Arc<[Use]>,
    /// These kinds of use were taken off their strings.
    dropped: UseKinds,
    slots: u32,
    pieces: Pieces,
}

impl Document {
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    pub fn entry(&self, id: StringId) -> Option<&Entry> {
        self.position(id).map(|position| &self.entries[position])
    }

    /// Gives an empty text for an id that has none.
    pub fn text(&self, id: StringId) -> &str {
        self.entry(id).map_or("", Entry::as_str)
    }

    /// Gives the entry's index in [`Self::entries`].
    pub fn position(&self, id: StringId) -> Option<usize> {
        self.entries.binary_search_by_key(&id, |entry| entry.id).ok()
    }

    pub fn with_only(&self, id: StringId) -> Self {
        Self {
            origin: self.origin.clone(),
            entries: Vec::from_iter(self.entry(id).cloned()),
            textless: self.textless.clone(),
            dropped: self.dropped,
            slots: self.slots,
            pieces: self.pieces.clone(),
        }
    }

    /// Says whether its text is plainly Korean, though another code page was given.
    pub fn reads_as_korean(&self) -> bool {
        self.entries.iter().any(|entry| entry.text.doubt == Some(Doubt::ReadsAsKorean))
    }

    pub fn slots(&self) -> u32 {
        self.slots
    }

    pub fn pieces(&self) -> &Pieces {
        &self.pieces
    }

    pub fn dropped(&self) -> UseKinds {
        self.dropped
    }

    /// Finds the entry that is charged for each piece: the longest, then the lowest id.
    pub fn owners(&self) -> Vec<Option<&Entry>> {
        let positions = self.owner_positions();
        positions.into_iter().map(|position| Some(&self.entries[position?])).collect()
    }

    /// Gives the position of each piece's owner among the entries.
    fn owner_positions(&self) -> Vec<Option<usize>> {
        let mut owners: Vec<Option<usize>> = vec![None; self.pieces.all().len()];
        for (position, entry) in self.entries.iter().enumerate() {
            let owner = &mut owners[entry.piece.0];
            if owner.is_none_or(|owner| entry.stored_len() > self.entries[owner].stored_len()) {
                *owner = Some(position);
            }
        }
        owners
    }

    pub fn uses_of(&self, id: StringId) -> &[Use] {
        if let Some(entry) = self.entry(id) {
            return &entry.uses;
        }
        let start = self.textless.partition_point(|usage| usage.id < id);
        let end = self.textless.partition_point(|usage| usage.id <= id);
        &self.textless[start..end]
    }

    /// Lists the uses whose string has no text, in id order.
    pub fn textless(&self) -> &[Use] {
        &self.textless
    }

    /// A file's name cannot be edited, since the game finds the file by it. Text that players see
    /// can, even if a stray Play WAV points at it too: no file has that name, so nothing breaks.
    pub fn is_editable(&self, entry: &Entry) -> bool {
        if !entry.is_file_name() {
            return true;
        }
        entry.is_shown()
            && !entry.kinds.contains(UseKind::NextScenario)
            && self.origin.missing_sounds.binary_search(&entry.id).is_ok()
    }

    /// Says whether it is certain that nothing reads this entry.
    pub fn is_unused(&self, entry: &Entry) -> bool {
        entry.kinds.is_empty() && !entry.is_pinned && self.origin.obstacle.is_none()
    }

    /// An id without text needs its slot too, if something refers to it.
    pub fn slots_needed(&self) -> u32 {
        let mut highest = 0;
        let mut need = |id: StringId| {
            // An id beyond the table is junk, and gets no slot.
            if id.0 <= self.slots {
                highest = highest.max(id.0);
            }
        };
        for usage in self.textless.iter() {
            if !self.dropped.contains(usage.kind) {
                need(usage.id);
            }
        }
        for &id in &self.origin.pinned {
            need(id);
        }
        if let Some(last) = self.entries.last() {
            need(last.id);
        }
        highest
    }

    /// Lists the ids that new strings would get: the free slots, and then new ones. In an irregular
    /// table a slot that looks free may be another string's text.
    pub fn free_ids(&self) -> impl Iterator<Item = StringId> {
        let first = if self.origin.is_regular { 1 } else { self.slots.saturating_add(1) };
        let is_free = |&id: &StringId| self.entry(id).is_none() && self.uses_of(id).is_empty();
        (first..=u32::MAX).map(StringId).filter(is_free)
    }

    /// Gives the entry's text in `encoding`, or `None` if it is in that encoding already.
    pub fn converted<'a>(
        &self,
        entry: &'a Entry,
        encoding: Encoding,
    ) -> Result<Option<&'a Arc<Text>>, Unconverted> {
        let text = &entry.text;
        if entry.is_file_name() && text.doubt.is_none() && !text.charset.is_in(encoding) {
            return Err(Unconverted::FileName);
        }
        text.converted(encoding, self.origin.codepage.as_ref())
    }

    /// Gives the encoding in which syllables are counted, for a map that is judged in `judged`.
    pub fn korean_encoding(&self, judged: Encoding) -> Encoding {
        match judged {
            Encoding::Stored => self.origin.usual.korean.unwrap_or(Encoding::Utf8),
            _ => judged,
        }
    }

    /// Gives the charset in which new text is saved, if the maker asks for this encoding.
    pub fn writing_charset(&self, asked: Encoding) -> Charset {
        match asked {
            Encoding::Stored => self.origin.usual.charset,
            Encoding::Utf8 => Charset::Utf8,
            Encoding::Cp949 => Charset::Cp949,
        }
    }

    /// Encodes new text as it is saved. Text that the writing charset cannot take is saved as
    /// UTF-8, and comes with the reason.
    pub fn typed(&self, string: &str, asked: Encoding) -> (Arc<Text>, Option<Unconverted>) {
        match Text::saved_as(string, self.writing_charset(asked), self.origin.codepage.as_ref()) {
            Ok(text) => (Arc::new(text), None),
            Err(reason) => (Arc::new(Text::utf8(string)), Some(reason)),
        }
    }

    /// Says where in the entry's text so many bytes end, if it is stored in `encoding`.
    pub fn text_within(&self, entry: &Entry, encoding: Encoding, bytes: usize) -> usize {
        let len = entry.len_in(encoding).unwrap_or(entry.stored_len());
        let keeps_bytes = len == entry.stored_len();
        let charset = if keeps_bytes { entry.text.charset } else { self.writing_charset(encoding) };
        let mut end = 0;
        for (at, character) in entry.as_str().char_indices() {
            end = len.min(end + charset.len_of(character, self.origin.codepage.as_ref()));
            if end > bytes {
                return at;
            }
        }
        entry.as_str().len()
    }

    pub fn charset_label(&self, charset: Charset) -> &str {
        match charset {
            Charset::Ascii => "ascii",
            Charset::Utf8 => "utf-8",
            Charset::Cp949 => "cp949",
            Charset::Legacy => match &self.origin.codepage {
                Some(codepage) => &codepage.label,
                None => "cp1252",
            },
        }
    }
}

#[derive(Clone)]
pub struct Entry {
    pub id: StringId,
    /// The text is never empty.
    pub text: Arc<Text>,
    /// The use that is charged for the string comes first.
    pub uses: Arc<[Use]>,
    pub kinds: UseKinds,
    /// Something may read the string by its number, so it keeps that number and its text.
    pub is_pinned: bool,
    pub piece: PieceIndex,
}

impl Entry {
    fn new(id: StringId, text: Arc<Text>, piece: PieceIndex) -> Self {
        Self { id, text, uses: Arc::default(), kinds: UseKinds::default(), is_pinned: false, piece }
    }

    fn set_uses(&mut self, uses: Arc<[Use]>) {
        self.kinds = uses.iter().map(|usage| usage.kind).collect();
        self.uses = uses;
    }

    pub fn as_str(&self) -> &str {
        self.text.as_str()
    }

    pub fn stored_len(&self) -> usize {
        self.text.bytes().len()
    }

    /// Gives its size without the NUL, or the first character that the encoding lacks. The archive
    /// finds a sound by the bytes of its path, so a path stays as it is.
    pub fn len_in(&self, encoding: Encoding) -> Result<usize, char> {
        self.text.len_in(if self.is_sound_path() { Encoding::Stored } else { encoding })
    }

    /// Lists its id and those that were merged into it. An id can come more than once.
    pub fn merged_ids(&self) -> impl Iterator<Item = StringId> {
        std::iter::once(self.id).chain(self.uses.iter().map(|usage| usage.id))
    }

    pub fn is_sound_path(&self) -> bool {
        self.kinds.contains(UseKind::SoundPath)
    }

    pub fn is_file_name(&self) -> bool {
        self.kinds.overlaps(UseKinds::FILE_NAMES)
    }

    pub fn is_shown(&self) -> bool {
        self.uses.iter().any(Use::is_shown)
    }
}
