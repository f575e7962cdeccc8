//! The string table holds a count, an offset for each id and NUL-terminated text. In a compiled
//! map, code follows.

use std::collections::HashSet;
use std::ops::Range;

use super::lazy_section::LazySection;
use super::references::References;
use super::sections::{Section, SectionName, Sections};
use super::{StringId, Wrapped, payload, wrapped};
use crate::bytes::{ByteSource, u16_at, u32_at};
use crate::error::{Cause, Result};
use crate::limits::Limit;

/// An id's text lies at this span of the section, without its NUL.
#[derive(Clone, Debug)]
pub struct StoredString {
    pub id: StringId,
    pub span: Range<usize>,
}

pub struct Table {
    pub kind: TableKind,
    /// The section's body lies here in the scenario.
    pub section: Range<usize>,
    /// The table declares this count. Protectors make it larger than the section holds.
    pub slots: u32,
    /// The count and the offsets take this many bytes of the section.
    pub offsets_len: usize,
    /// The section holds all of its offsets, and no string in use lies among them.
    pub is_regular: bool,
    /// So many bytes at the end of the section are compiled code.
    pub payload_len: usize,
    /// The strings are in id order, and at their true places even where an offset wrapped.
    pub strings: Vec<StoredString>,
    pub wrapped: Wrapped,
    /// Every slot has a start, whether or not it has text.
    pub starts: Vec<u32>,
    /// The section is loaded only as far as text reaches.
    pub bytes: Vec<u8>,
}

impl Table {
    /// Gives `None` if the scenario has no table.
    pub(super) fn read(
        scenario: &mut dyn ByteSource,
        sections: &Sections,
        references: &References,
    ) -> Result<Option<Self>> {
        let Some((kind, section)) = choose(sections) else { return Ok(None) };
        if !section.is_whole() {
            return Err(Cause::CutShort.into());
        }
        let section = section.body.clone();
        let len = section.len();
        let mut body = LazySection::new(scenario, section.clone());

        body.load(kind.word_bytes())?;
        let slots = kind.word(&body.loaded, 0).unwrap_or(0);
        let held_slots = (len / kind.word_bytes() - 1).min(slots as usize);
        let offsets_len = kind.offsets_len(held_slots);
        body.load(offsets_len)?;
        let mut starts: Vec<u32> =
            (1..=held_slots).filter_map(|id| kind.word(&body.loaded, id)).collect();

        let mut wrapped = Wrapped::default();
        if kind == TableKind::Str && len > STR_LIMIT {
            wrapped =
                wrapped::recover(&mut starts, offsets_len, &mut body, |id| references.has(id))?;
        }

        let has_text_among_offsets = |start: usize| start < offsets_len && body.loaded[start] != 0;
        let is_regular = held_slots == slots as usize
            && !with_ids(&starts)
                .any(|(id, start)| has_text_among_offsets(start) && references.has(id));
        // In an irregular table, an offset that nothing uses may be another string's text.
        let candidates = with_ids(&starts).filter(|&(id, start)| {
            start < len && ((is_regular && start >= offsets_len) || references.has(id))
        });
        let strings = strings_at(&mut body, candidates)?;

        let mut table = Self {
            kind,
            section,
            slots,
            offsets_len,
            is_regular,
            payload_len: 0,
            strings,
            wrapped,
            starts,
            bytes: body.loaded,
        };
        let tail = table.behind_text();
        if is_regular && references.has_eud_triggers && payload::is_code(scenario, tail.clone())? {
            table.payload_len = tail.len();
        }
        Ok(Some(table))
    }

    /// Says where in the scenario the section goes on behind its last string.
    fn behind_text(&self) -> Range<usize> {
        let string_ends = self.strings.iter().map(|string| string.span.end + 1);
        let text_end = string_ends.fold(self.offsets_len, usize::max);
        self.section.start + text_end.min(self.section.len())..self.section.end
    }

    pub fn bytes_of(&self, span: &Range<usize>) -> &[u8] {
        &self.bytes[span.clone()]
    }

    pub fn text_of(&self, id: StringId) -> &[u8] {
        match self.strings.binary_search_by_key(&id, |string| string.id) {
            Ok(position) => self.bytes_of(&self.strings[position].span),
            Err(_) => &[],
        }
    }

    /// Says whether the game finds a string for this id, be it an empty one.
    pub fn has_id(&self, id: StringId) -> bool {
        self.start_of(id).is_some()
    }

    /// Gives `None` if the id has no slot, or if that points beyond the section.
    fn start_of(&self, id: StringId) -> Option<usize> {
        let slot = id.0.checked_sub(1)? as usize;
        let start = *self.starts.get(slot)? as usize;
        (start < self.section.len()).then_some(start)
    }

    /// Counts the NULs that an editor adds when it gives each of these empty strings its own. The
    /// one behind the offsets is for the slots that nothing uses.
    pub fn nuls_to_add(&self, empty_ids: &[StringId]) -> usize {
        let mut empty_strings = 0;
        let mut own_nuls = HashSet::new();
        for &id in empty_ids {
            let Some(start) = self.start_of(id) else { continue };
            empty_strings += 1;
            if start > self.offsets_len {
                own_nuls.insert(start);
            }
        }
        // Nearly always they all point behind the offsets, and no other string need be looked at.
        if !own_nuls.is_empty() {
            for string in &self.strings {
                own_nuls.remove(&string.span.end);
            }
        }
        empty_strings - own_nuls.len()
    }

    /// Says whether the last string runs to the end of the section without its NUL.
    pub fn is_unterminated(&self) -> bool {
        self.strings.iter().any(|string| string.span.end == self.section.len())
    }
}

/// STRx wins. Protectors add copies too short to hold a count, which the game passes over.
fn choose(sections: &Sections) -> Option<(TableKind, &Section)> {
    for kind in [TableKind::StrX, TableKind::Str] {
        if let Some(copy) = sections.last_holding(kind.section(), kind.word_bytes()) {
            return Some((kind, copy));
        }
    }
    None
}

fn with_ids(starts: &[u32]) -> impl Iterator<Item = (StringId, usize)> {
    (1..).zip(starts).map(|(id, &start)| (StringId(id), start as usize))
}

/// Lists the strings with text among these ids and starts, in id order.
fn strings_at(
    body: &mut LazySection,
    candidates: impl Iterator<Item = (StringId, usize)>,
) -> Result<Vec<StoredString>> {
    let mut strings = Vec::new();
    for (id, start) in candidates {
        if body.has_text_at(start)? {
            strings.push(StoredString { id, span: start..start });
            Limit::Strings.check(strings.len())?;
        }
    }

    // In file order each byte is searched once, however many ids point into one string.
    strings.sort_unstable_by_key(|string| string.span.start);
    let mut end = 0;
    let mut text_len = 0;
    for string in &mut strings {
        if string.span.start >= end {
            end = body.end_of(string.span.start)?;
        }
        string.span.end = end;
        text_len += string.span.len();
        Limit::Text.check(text_len)?;
    }
    strings.sort_unstable_by_key(|string| string.id);
    Ok(strings)
}

/// A STR section can hold no larger offset. Past this size, editors refuse a map or damage it.
pub const STR_LIMIT: usize = 65_535;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TableKind {
    Str,
    StrX,
}

impl TableKind {
    pub fn section(self) -> &'static SectionName {
        match self {
            Self::Str => b"STR ",
            Self::StrX => b"STRx",
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Str => "STR",
            Self::StrX => "STRx",
        }
    }

    pub const fn word_bytes(self) -> usize {
        match self {
            Self::Str => 2,
            Self::StrX => 4,
        }
    }

    /// Gives the size of the count and of so many offsets.
    pub fn offsets_len(self, slots: usize) -> usize {
        self.word_bytes() * (1 + slots)
    }

    fn word(self, bytes: &[u8], index: usize) -> Option<u32> {
        match self {
            Self::Str => u16_at(bytes, 2 * index).map(u32::from),
            Self::StrX => u32_at(bytes, 4 * index),
        }
    }
}
