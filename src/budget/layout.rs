//! The table as it would lie in a STR section in one encoding, keeping the file's order and gaps.

use std::ops::Range;

use crate::chk::{STR_LIMIT, Table, TableKind};
use crate::text::{Charset, Encoding, Entry, Map};

pub struct Layout {
    pub encoding: Encoding,
    pub used: usize,
    /// The part of the offset table that no text overlaps.
    pub offsets_len: usize,
    pub gaps: usize,
    /// Where each of the map's copies lies, its NUL included.
    pub copies: Vec<Range<usize>>,
    /// Where each of the map's entries starts, and where its NUL lies.
    entries: Vec<Range<usize>>,
}

impl Layout {
    pub fn new(map: &Map, encoding: Encoding) -> Self {
        let table = map.table();
        let end = in_str(table, table.section.len() - table.payload_len);
        let offsets_end = in_str(table, table.offsets_len);
        let mut layout = Self {
            encoding,
            used: 0,
            offsets_len: 0,
            gaps: 0,
            copies: Vec::new(),
            entries: Vec::new(),
        };
        let len_of = |entry: &Entry| {
            let converts = !map.copies[entry.copy].holds_sound_path;
            converts.then(|| entry.len_in(encoding)).flatten().unwrap_or(entry.span.len())
        };

        let mut passed = 0;
        let mut text_lens = Vec::with_capacity(map.copies.len());
        for owner in map.owners() {
            let start = in_str(table, owner.span.start);
            layout.pass_over(passed..start, offsets_end);
            passed = in_str(table, owner.span.end + 1).min(end);
            let text_len = len_of(owner);
            let size = (passed - start + text_len).saturating_sub(owner.span.len());
            layout.copies.push(layout.used..layout.used + size);
            layout.used += size;
            text_lens.push(text_len);
        }
        layout.pass_over(passed..end, offsets_end);

        let place = |entry: &Entry| {
            let (start, shared_len) = (layout.copies[entry.copy].start, text_lens[entry.copy]);
            let is_owner = map.copies[entry.copy].owner == entry.index;
            let len = if is_owner { shared_len } else { len_of(entry).min(shared_len) };
            start + shared_len - len..start + shared_len
        };
        layout.entries = map.entries.iter().map(place).collect();
        layout
    }

    /// Accounts for bytes that hold no text.
    fn pass_over(&mut self, bytes: Range<usize>, offsets_end: usize) {
        let in_offsets = (bytes.start..bytes.end.min(offsets_end)).len();
        self.offsets_len += in_offsets;
        self.gaps += bytes.len() - in_offsets;
        self.used += bytes.len();
    }

    pub fn left(&self) -> i64 {
        STR_LIMIT as i64 - self.used as i64
    }

    pub fn fits(&self) -> bool {
        self.used <= STR_LIMIT
    }

    pub fn over(&self) -> usize {
        self.used.saturating_sub(STR_LIMIT)
    }

    /// From the entry's first byte to its NUL.
    pub fn place(&self, entry: &Entry) -> &Range<usize> {
        &self.entries[entry.index]
    }

    /// The editors' line: the entry's NUL lies beyond the 65,535th byte.
    pub fn forces_strx(&self, entry: &Entry) -> bool {
        self.place(entry).end >= STR_LIMIT
    }

    /// The game's line: no 16-bit offset reaches the entry's first byte.
    pub fn starts_past_limit(&self, entry: &Entry) -> bool {
        self.place(entry).start > STR_LIMIT
    }

    /// The bytes that the entry is charged, NUL included. Shared text is charged to its owner.
    pub fn cost(&self, map: &Map, entry: &Entry) -> usize {
        if map.copies[entry.copy].owner == entry.index { self.copies[entry.copy].len() } else { 0 }
    }

    /// Where in the entry's text the limit falls: at the first character with a byte beyond it,
    /// or at the end if only the NUL is.
    pub fn limit_in_text(&self, map: &Map, entry: &Entry) -> usize {
        let place = self.place(entry);
        let charset = match self.encoding {
            _ if place.len() == entry.span.len() => entry.charset,
            Encoding::Cp949 => Charset::Cp949,
            _ => Charset::Utf8,
        };
        let mut end = place.start;
        let crossing = entry.text.char_indices().find(|&(_, character)| {
            end = place.end.min(end + charset.len_of(character, map.codepage.as_ref()));
            end > STR_LIMIT
        });
        crossing.map_or(entry.text.len(), |(at, _)| at)
    }

    /// The entries that force STRx, in file order.
    pub fn past_limit<'a>(&self, map: &'a Map) -> Vec<&'a Entry> {
        let mut past: Vec<_> = map.entries.iter().filter(|entry| self.forces_strx(entry)).collect();
        past.sort_by_key(|entry| entry.span.start);
        past
    }
}

/// Where a position of the section would be if its offsets were 16 bits wide.
fn in_str(table: &Table, position: usize) -> usize {
    match table.kind {
        TableKind::Str => position,
        TableKind::StrX => position - position.min(table.offsets_len) / 2,
    }
}
