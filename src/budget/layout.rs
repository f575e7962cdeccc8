//! A layout places a document in a STR section in one encoding, and keeps its order and gaps. Every
//! size in strlint comes from here.

use std::ops::Range;

use crate::chk::{STR_LIMIT, StringId, TableKind};
use crate::document::{Document, Entry, Piece};
use crate::lang::ByteAmount;
use crate::text::{Charset, Encoding};

/// A table is measured as STR, and a `stat_txt` also as it is padded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub used: usize,
    pub limit: usize,
    /// A Korean syllable that is added or cut takes this many bytes.
    pub bytes_per_syllable: usize,
    /// A map without Korean has no syllables to cut.
    pub has_korean: bool,
}

impl Size {
    pub(super) fn new(used: usize, writing: Encoding, document: &Document) -> Self {
        let bytes_per_syllable = if writing == Encoding::Cp949 { 2 } else { 3 };
        Self {
            used,
            limit: STR_LIMIT,
            bytes_per_syllable,
            has_korean: document.origin.usual.korean.is_some(),
        }
    }

    pub fn left(self) -> i64 {
        self.limit as i64 - self.used as i64
    }

    pub fn fits(self) -> bool {
        self.used <= self.limit
    }

    pub fn over(self) -> usize {
        self.used.saturating_sub(self.limit)
    }

    pub fn percent(self) -> u64 {
        100 * self.used as u64 / self.limit as u64
    }

    pub fn syllables_left(self) -> usize {
        self.below(self.limit).bytes / self.bytes_per_syllable
    }

    /// Gives what must go for the table to be no larger than `goal`.
    pub fn above(self, goal: usize) -> ByteAmount {
        let bytes = self.used.saturating_sub(goal);
        let syllables = bytes.div_ceil(self.bytes_per_syllable);
        ByteAmount { bytes, syllables: self.has_korean.then_some(syllables) }
    }

    pub fn excess(self) -> ByteAmount {
        self.above(self.limit)
    }

    /// Gives what may be added before the table is larger than `goal`.
    pub fn below(self, goal: usize) -> ByteAmount {
        let bytes = goal.saturating_sub(self.used);
        let syllables = bytes / self.bytes_per_syllable;
        ByteAmount { bytes, syllables: self.has_korean.then_some(syllables) }
    }
}

#[derive(Clone)]
pub struct Layout {
    pub encoding: Encoding,
    pub size: Size,
    /// The size of the offset table, without any part that text overlaps.
    pub offsets_len: usize,
    pub gaps: usize,
    /// There is one for each of the document's pieces.
    texts: Vec<PlacedText>,
}

#[derive(Clone, Default)]
struct PlacedText {
    owner: StringId,
    start: usize,
    len: usize,
    /// The cost includes the NUL.
    cost: usize,
    /// Converting it would change the bytes of a sound path.
    stays_stored: bool,
}

impl Layout {
    pub const SLOT_BYTES: usize = TableKind::Str.word_bytes();

    pub fn new(document: &Document, encoding: Encoding) -> Self {
        let pieces = document.pieces().all();
        let mut texts = vec![PlacedText::default(); pieces.len()];
        for path in document.entries().iter().filter(|entry| entry.is_sound_path()) {
            texts[path.piece.0].stays_stored |= path.text.charset != Charset::Ascii;
        }

        let mut offsets_len = 0;
        let mut gaps = 0;
        let mut used = 0;
        for ((&piece, owner), text) in pieces.iter().zip(document.owners()).zip(&mut texts) {
            match piece {
                Piece::Offsets(bytes) => {
                    offsets_len += bytes;
                    used += bytes;
                }
                Piece::Gap(bytes) => {
                    gaps += bytes;
                    used += bytes;
                }
                Piece::Text { overhead } => {
                    let Some(owner) = owner else { continue };
                    text.owner = owner.id;
                    text.start = used;
                    text.len = text.len_of(owner, encoding);
                    text.cost = text.len.saturating_add_signed(overhead);
                    used += text.cost;
                }
            }
        }

        let size = Size::new(used, document.korean_encoding(encoding), document);
        Self { encoding, size, offsets_len, gaps, texts }
    }

    /// Gives the range from the entry's first byte to its NUL.
    pub fn span(&self, entry: &Entry) -> Range<usize> {
        // Entries that share a piece are endings of its owner.
        let text = self.text_of(entry);
        let len = text.len_of(entry, self.encoding).min(text.len);
        text.nul_at() - len..text.nul_at()
    }

    fn text_of(&self, entry: &Entry) -> &PlacedText {
        &self.texts[entry.piece.0]
    }

    /// The cost includes the NUL. Shared text is charged to its owner alone.
    pub fn cost(&self, entry: &Entry) -> usize {
        let text = self.text_of(entry);
        if text.owner == entry.id { text.cost } else { 0 }
    }

    /// Gives the size once an editor saves each string in use on its own.
    pub fn unshared(&self, document: &Document) -> usize {
        let in_use = document.entries().iter().filter(|entry| !entry.kinds.is_empty());
        let sharers = in_use.filter(|entry| self.text_of(entry).owner != entry.id);
        let shared_text: usize = sharers.map(|entry| self.span(entry).len() + 1).sum();
        self.size.used + shared_text + document.origin.shared_empty_strings
    }

    /// An editor refuses or damages a table with an entry whose NUL lies beyond the 65,535th byte.
    pub fn forces_strx(&self, entry: &Entry) -> bool {
        self.text_of(entry).nul_at() >= STR_LIMIT
    }

    /// The game cannot read an entry whose first byte no 16-bit offset reaches.
    pub fn starts_past_limit(&self, entry: &Entry) -> bool {
        self.span(entry).start > STR_LIMIT
    }

    /// Lists the entries that force STRx, in file order.
    pub fn past_limit<'a>(&self, document: &'a Document) -> Vec<&'a Entry> {
        let mut past: Vec<_> =
            document.entries().iter().filter(|it| self.forces_strx(it)).collect();
        past.sort_by_cached_key(|entry| self.span(entry).start);
        past
    }

    /// Says where in the entry's text the limit falls: at the first character with a byte beyond
    /// it, or at the end if only the NUL is.
    pub fn limit_in_text(&self, document: &Document, entry: &Entry) -> usize {
        let place = self.span(entry);
        let encoding =
            if place.len() == entry.stored_len() { Encoding::Stored } else { self.encoding };
        document.text_within(entry, encoding, STR_LIMIT.saturating_sub(place.start))
    }
}

impl PlacedText {
    fn nul_at(&self) -> usize {
        self.start + self.len
    }

    /// Text that the encoding cannot hold stays as stored.
    fn len_of(&self, entry: &Entry, encoding: Encoding) -> usize {
        let encoding = if self.stays_stored { Encoding::Stored } else { encoding };
        entry.len_in(encoding).unwrap_or(entry.stored_len())
    }
}
