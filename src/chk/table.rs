//! The string table holds a count, an offset for each id and NUL-terminated text. In a compiled
//! map, code follows.

use std::collections::HashSet;
use std::ops::Range;

use super::record::RECORD_BYTES;
use super::sections::{Name, Section, Sections};
use super::uses::References;
use super::{StringId, Wrapped, wrapped};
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
    /// The count that the table declares, which protectors make larger than the section holds.
    pub slots: u32,
    /// The count and the offsets take this many bytes of the section.
    pub offsets_len: usize,
    pub is_regular: bool,
    pub payload_len: usize,
    /// The entries are in id order, and at their true places even where an offset wrapped.
    pub strings: Vec<StoredString>,
    pub wrapped: Wrapped,
    /// Every slot has one, whether or not it has text.
    pub starts: Vec<u32>,
    /// The section is loaded only as far as text reaches.
    pub bytes: Vec<u8>,
}

impl Table {
    /// Gives `None` if the scenario has no table.
    pub(super) fn read(
        source: &mut dyn ByteSource,
        sections: &Sections,
        references: &References,
    ) -> Result<Option<Self>> {
        let Some((kind, section)) = choose(sections) else { return Ok(None) };
        if !section.is_whole() {
            return Err(Cause::CutShort.into());
        }
        let (section, len) = (section.body.clone(), section.body.len());
        let mut body = Body::new(source, section.clone());
        body.load(kind.word_bytes())?;
        let slots = kind.word(&body.loaded, 0).unwrap_or(0);
        let held = (len / kind.word_bytes() - 1).min(slots as usize);
        let offsets_len = kind.word_bytes() * (held + 1);
        body.load(offsets_len)?;
        let mut starts: Vec<u32> =
            (1..=held).filter_map(|id| kind.word(&body.loaded, id)).collect();

        let is_referenced = |id| references.has(id);
        let wrapped = if kind == TableKind::Str && len > STR_LIMIT {
            wrapped::recover(&mut starts, offsets_len, &mut body, is_referenced)?
        } else {
            Wrapped::default()
        };

        let slots_and_starts =
            || (1..).map(StringId).zip(starts.iter().map(|&start| start as usize));
        let is_regular = held == slots as usize
            && !slots_and_starts().any(|(id, start)| {
                start < offsets_len && body.loaded[start] != 0 && is_referenced(id)
            });
        let candidates = slots_and_starts().filter(|&(id, start)| {
            start < len && (is_regular && start >= offsets_len || is_referenced(id))
        });
        let strings = strings_at(&mut body, candidates)?;
        let bytes = body.loaded;

        let text_end =
            strings.iter().map(|string| string.span.end + 1).fold(offsets_len, usize::max);
        let tail = section.start + text_end.min(len)..section.end;
        let is_compiled =
            is_regular && references.has_eud_triggers && is_code(source, tail.clone())?;
        Ok(Some(Self {
            kind,
            section,
            slots,
            offsets_len,
            is_regular,
            payload_len: if is_compiled { tail.len() } else { 0 },
            strings,
            wrapped,
            starts,
            bytes,
        }))
    }

    pub fn bytes_of(&self, span: &Range<usize>) -> &[u8] {
        &self.bytes[span.clone()]
    }

    pub fn text_of(&self, id: StringId) -> &[u8] {
        let position = self.strings.binary_search_by_key(&id, |string| string.id);
        position.map_or(&[], |position| self.bytes_of(&self.strings[position].span))
    }

    /// Says whether the game finds a string for this id, be it an empty one.
    pub fn has_id(&self, id: StringId) -> bool {
        let start = id.0.checked_sub(1).and_then(|index| self.starts.get(index as usize));
        start.is_some_and(|&start| (start as usize) < self.section.len())
    }

    /// Counts the NULs that an editor adds when it gives each of these empty strings its own. The
    /// one behind the offsets is for the slots that nothing uses.
    pub fn nuls_to_add(&self, empty_ids: &[StringId]) -> usize {
        let (mut empty_strings, mut own_nuls) = (0, HashSet::new());
        for &id in empty_ids.iter().filter(|&&id| self.has_id(id)) {
            empty_strings += 1;
            let start = self.starts[id.0 as usize - 1] as usize;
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
    [TableKind::StrX, TableKind::Str].into_iter().find_map(|kind| {
        let copy =
            sections.named(kind.section()).rfind(|copy| copy.body.len() >= kind.word_bytes());
        Some((kind, copy?))
    })
}

/// Lists the strings with text among these ids and starts, in id order.
fn strings_at(
    body: &mut Body,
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
    let (mut end, mut text_len) = (0, 0);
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
    pub fn section(self) -> &'static Name {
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

    pub(super) fn word(self, bytes: &[u8], index: usize) -> Option<u32> {
        match self {
            Self::Str => u16_at(bytes, 2 * index).map(u32::from),
            Self::StrX => u32_at(bytes, 4 * index),
        }
    }
}

pub struct Body<'a> {
    source: &'a mut dyn ByteSource,
    section: Range<usize>,
    pub loaded: Vec<u8>,
}

impl<'a> Body<'a> {
    const STEP: usize = 256;

    pub fn new(source: &'a mut dyn ByteSource, section: Range<usize>) -> Self {
        Self { source, section, loaded: Vec::new() }
    }

    pub fn len(&self) -> usize {
        self.section.len()
    }

    pub fn load(&mut self, len: usize) -> Result<()> {
        if len > self.loaded.len() {
            Limit::Text.check(len)?;
            let end = self.len().min(len.next_multiple_of(Self::STEP));
            let Range { start, .. } = self.section;
            self.source.append(start + self.loaded.len()..start + end, &mut self.loaded)?;
        }
        Ok(())
    }

    /// Says whether a byte other than NUL lies here.
    pub fn has_text_at(&mut self, at: usize) -> Result<bool> {
        if at < self.len() {
            self.load(at + 1)?;
        }
        Ok(self.loaded.get(at).is_some_and(|&byte| byte != 0))
    }

    /// Gives the position of the first NUL from `from` on, or the end of the section.
    pub fn end_of(&mut self, mut from: usize) -> Result<usize> {
        while from < self.len() {
            self.load(from + 1)?;
            if let Some(distance) = memchr::memchr(0, &self.loaded[from..]) {
                return Ok(from + distance);
            }
            from = self.loaded.len();
        }
        Ok(self.len())
    }
}

const FIELD_BYTES: usize = 4;

/// Reads only as far as the first stretch of code, so that a real payload stays packed.
pub fn is_code(source: &mut dyn ByteSource, tail: Range<usize>) -> Result<bool> {
    if tail.len() < RECORD_BYTES {
        return Ok(false);
    }
    let mut stretch = Vec::new();
    for start in tail.clone().step_by(RECORD_BYTES) {
        stretch.clear();
        source.append(start..tail.end.min(start.saturating_add(RECORD_BYTES)), &mut stretch)?;
        if stretch.iter().fold(0, |bits, byte| bits | byte) != 0 && has_numbers(&stretch) {
            return Ok(true);
        }
    }
    Ok(false)
}

/// A few bytes prove nothing: a real string is now and then one colour code alone.
fn has_numbers(stretch: &[u8]) -> bool {
    let runs = || stretch.split(|&byte| byte == 0);
    let numbers: usize = runs().filter(|run| !is_readable(run)).map(<[u8]>::len).sum();
    numbers >= FIELD_BYTES && 4 * numbers >= runs().map(<[u8]>::len).sum()
}

/// Code is triggers, whose fields are small numbers and addresses with zeros between them.
fn is_readable(run: &[u8]) -> bool {
    let is_field = run.len() <= FIELD_BYTES && run.iter().any(u8::is_ascii_control);
    !is_field && !run.iter().any(|byte| matches!(byte, 0x7F | 0xFF))
}
