//! A document holds a map's strings and their uses apart from the file's bytes, so that edits can
//! change them.

mod edit;
mod load;
mod pieces;
pub mod whereabouts;

use std::sync::{Arc, OnceLock};

pub use edit::Edit;
pub use load::SavedAs;
pub use pieces::Piece;

use self::pieces::{PieceIndex, Pieces};
use crate::chk::{
    Obstacle, SectionFault, StringId, TableKind, Terrain, Triggers, Use, UseKind, UseKinds, Version,
};
use crate::error::{Cause, Error, Result, TOO_OLD_TO_LIFT};
use crate::input::InputKind;
use crate::mpq::Method;
use crate::text::{Charset, Codepage, Doubt, Encoding, Text, Unconverted, Usual};

/// A clone shares all text and uses, so a plan can try its edits on one.
#[derive(Clone)]
pub struct Document {
    pub origin: Arc<Origin>,
    /// The strings that have text, in id order.
    entries: Vec<Entry>,
    textless: Arc<[Use]>,
    /// The kinds of use that were taken off their strings.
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
        let (origin, textless, pieces) =
            (self.origin.clone(), self.textless.clone(), self.pieces.clone());
        Self { origin, entries: Vec::from_iter(self.entry(id).cloned()), textless, pieces, ..*self }
    }

    /// Whether its text is plainly Korean, though another code page was given.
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
        let mut owners = vec![None::<&Entry>; self.pieces.all().len()];
        for entry in &self.entries {
            let owner = &mut owners[entry.piece.0];
            if owner.is_none_or(|owner| entry.stored_len() > owner.stored_len()) {
                *owner = Some(entry);
            }
        }
        owners
    }

    pub fn uses_of(&self, id: StringId) -> &[Use] {
        let without_text = || {
            let start = self.textless.partition_point(|usage| usage.id < id);
            &self.textless[start..self.textless.partition_point(|usage| usage.id <= id)]
        };
        self.entry(id).map_or_else(without_text, |entry| &entry.uses)
    }

    /// The uses whose string has no text, in id order.
    pub fn textless(&self) -> &[Use] {
        &self.textless
    }

    /// A file's name cannot be edited, since the game finds the file by it. Text that players see
    /// can, even if a stray Play WAV points at it too: no file has that name, so nothing breaks.
    pub fn is_editable(&self, entry: &Entry) -> bool {
        let is_stray = || self.origin.missing_sounds.binary_search(&entry.id).is_ok();
        !entry.is_file_name()
            || entry.is_shown() && !entry.kinds.contains(UseKind::NextScenario) && is_stray()
    }

    /// Says whether it is certain that nothing reads this entry.
    pub fn is_unused(&self, entry: &Entry) -> bool {
        entry.kinds.is_empty() && !entry.is_pinned && self.origin.obstacle.is_none()
    }

    /// An id without text needs its slot too, if something refers to it.
    pub fn slots_needed(&self) -> u32 {
        let uses = self.textless.iter().filter(|usage| !self.dropped.contains(usage.kind));
        let ids = uses.map(|usage| usage.id).chain(self.origin.pinned.iter().copied());
        let ids = ids.chain(self.entries.last().map(|entry| entry.id));
        ids.map(|id| id.0).filter(|&id| id <= self.slots).max().unwrap_or(0)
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

    /// Gives the encoding in which syllables are counted, where this one is judged.
    pub fn korean_encoding(&self, judged: Encoding) -> Encoding {
        match judged {
            Encoding::Stored => self.origin.usual.korean.unwrap_or(Encoding::Utf8),
            _ => judged,
        }
    }

    /// Gives the charset that new text is saved in, where this encoding is asked for.
    pub fn writing_charset(&self, asked: Encoding) -> Charset {
        match asked {
            Encoding::Stored => self.origin.usual.charset,
            Encoding::Utf8 => Charset::Utf8,
            Encoding::Cp949 => Charset::Cp949,
        }
    }

    /// Encodes new text as it is saved, and says why if that is UTF-8 in place of the charset that
    /// was due.
    pub fn typed(&self, string: &str, asked: Encoding) -> (Arc<Text>, Option<Unconverted>) {
        match Text::saved_as(string, self.writing_charset(asked), self.origin.codepage.as_ref()) {
            Ok(text) => (Arc::new(text), None),
            Err(reason) => (Arc::new(Text::utf8(string)), Some(reason)),
        }
    }

    /// Says where in the entry's text so many bytes end, if it is stored in `encoding`.
    pub fn text_within(&self, entry: &Entry, encoding: Encoding, bytes: usize) -> usize {
        let keeps_bytes = entry.len_in(encoding).ok().is_none_or(|len| len == entry.stored_len());
        let charset = if keeps_bytes { entry.text.charset } else { self.writing_charset(encoding) };
        let (mut end, len) = (0, entry.len_in(encoding).unwrap_or(entry.stored_len()));
        let crossing = entry.as_str().char_indices().find(|&(_, character)| {
            end = len.min(end + charset.len_of(character, self.origin.codepage.as_ref()));
            end > bytes
        });
        crossing.map_or(entry.as_str().len(), |(at, _)| at)
    }

    pub fn charset_label(&self, charset: Charset) -> &str {
        match charset {
            Charset::Ascii => "ascii",
            Charset::Utf8 => "utf-8",
            Charset::Cp949 => "cp949",
            Charset::Legacy => self.origin.codepage.as_ref().map_or("cp1252", |it| &it.label),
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
    /// Something may read the string by its number, so it must keep both.
    pub is_pinned: bool,
    pub piece: PieceIndex,
}

impl Entry {
    fn new(id: StringId, text: Arc<Text>, piece: PieceIndex) -> Self {
        Self { id, text, uses: Arc::default(), kinds: UseKinds::default(), is_pinned: false, piece }
    }

    fn set_uses(&mut self, uses: Arc<[Use]>) {
        (self.kinds, self.uses) = (uses.iter().map(|usage| usage.kind).collect(), uses);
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
        [self.id].into_iter().chain(self.uses.iter().map(|usage| usage.id))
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

#[derive(Clone)]
pub struct Origin {
    pub kind: InputKind,
    pub version: Option<Version>,
    pub table_kind: TableKind,
    pub section_len: usize,
    pub payload_len: usize,
    pub is_regular: bool,
    pub wrapped: Vec<StringId>,
    /// The ids in use for which the game finds no string, not even an empty one.
    pub dangling: Vec<StringId>,
    /// So many empty strings are in use, and have no NUL of their own in the file.
    pub shared_empty_strings: usize,
    /// Something may read these ids by their number, with or without text.
    pub pinned: Vec<StringId>,
    /// The sound paths that name no file, in id order.
    pub missing_sounds: Vec<StringId>,
    /// The missing sounds whose file is there, with its name in another encoding.
    pub misnamed_sounds: Vec<StringId>,
    /// The scenario came without its archive.
    pub is_bare: bool,
    pub triggers: Triggers,
    pub section_faults: Vec<SectionFault>,
    /// The terrain is unpacked only where a report or a copy depends on it.
    pub terrain: OnceLock<Terrain>,
    pub obstacle: Option<Obstacle>,
    /// Why no copy of the map can be written.
    pub refusal: Option<Error>,
    pub compression: Vec<Method>,
    pub codepage: Option<Codepage>,
    pub usual: Usual,
    /// An entry of a `.tbl` takes all the bytes from its offset to the next.
    pub tbl_entry_lens: Option<Vec<usize>>,
}

/// An editor's next save would make damage worse, so it comes before all other advice.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Damage {
    Incomplete,
    Wrapped,
}

impl Origin {
    pub fn is_protected(&self) -> bool {
        let cause = self.refusal.as_ref().and_then(Error::reason);
        matches!(cause, Some(Cause::Protected(_) | Cause::IrregularTable | Cause::StackedSections))
    }

    pub fn table_name(&self) -> &'static str {
        self.kind.table_name(self.table_kind)
    }

    pub fn require_map(&self) -> Result<()> {
        if self.kind.is_editable() { Ok(()) } else { Err(Cause::IsTable.into()) }
    }

    /// Code or an unread section may show a string that seems to be the editor's alone.
    pub fn may_hide_uses(&self) -> bool {
        self.obstacle.is_some()
    }

    /// Whether the terrain was read, and has tiles that 1.16.1 lacks.
    pub fn has_new_tiles(&self) -> bool {
        self.terrain.get().is_some_and(|terrain| terrain.new_tiles > 0)
    }

    pub fn has_strx(&self) -> bool {
        self.table_kind == TableKind::StrX
    }

    pub fn is_compiled(&self) -> bool {
        self.payload_len > 0
    }

    /// Whether a copy with STRx can be written.
    pub fn can_have_strx(&self) -> bool {
        self.refusal.is_none() && self.version.and_then(Version::for_strx).is_some()
    }

    /// Whether an editor saves this map, and holds it to STR's limit when it does.
    pub fn is_edited_as_str(&self) -> bool {
        self.kind.is_editable() && self.table_kind == TableKind::Str && !self.is_compiled()
    }

    /// Refuses a map of which no copy with STRx can be made that an editor could go on with.
    pub fn check_liftable(&self) -> Result<()> {
        if let Some(refusal) = &self.refusal {
            return Err(refusal.clone());
        }
        if self.version.and_then(Version::for_strx) != Some(Version::REMASTERED) {
            return Err(Cause::OldVersion(TOO_OLD_TO_LIFT, self.has_strx()).into());
        }
        Ok(())
    }

    /// A compiler's STRx is never saved by an editor or turned into STR.
    pub fn has_limit(&self) -> bool {
        !(self.is_compiled() && self.has_strx())
    }

    pub fn damage(&self) -> Option<Damage> {
        match self.obstacle {
            Some(Obstacle::Incomplete(_)) => Some(Damage::Incomplete),
            _ => (!self.wrapped.is_empty()).then_some(Damage::Wrapped),
        }
    }
}
