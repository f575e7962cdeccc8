//! The string table: a count, an offset for each id, and NUL-terminated text.

use std::ops::Range;

use super::sections::{Name, Section, Sections};
use super::uses::Use;
use super::wrapped;
use crate::bytes::{Source, u16_at, u32_at};
use crate::error::{Error, Result};
use crate::limits;

/// The most bytes that editors save in a STR section, and the largest offset that it can hold.
pub const STR_LIMIT: usize = 65_535;

/// One trigger's size. Editors leave a few dozen stray bytes at most.
const SMALLEST_PAYLOAD: usize = 2400;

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

    fn word_bytes(self) -> usize {
        match self {
            Self::Str => 2,
            Self::StrX => 4,
        }
    }

    fn word(self, bytes: &[u8], index: usize) -> Option<u32> {
        match self {
            Self::Str => u16_at(bytes, 2 * index).map(u32::from),
            Self::StrX => u32_at(bytes, 4 * index),
        }
    }
}

/// An id's text in the section, without its NUL.
#[derive(Clone, Debug)]
pub struct Stored {
    pub id: u32,
    pub span: Range<usize>,
}

pub struct Table {
    pub kind: TableKind,
    /// Where the section's body lies in the scenario.
    pub section: Range<usize>,
    /// The declared count. Protectors declare more than the section holds.
    pub slots: u32,
    /// The size of the count and the offsets that the section holds.
    pub offsets_len: usize,
    pub is_regular: bool,
    pub payload_len: usize,
    /// The entries, in id order.
    pub strings: Vec<Stored>,
    /// The ids whose offsets were cut to 16 bits. [`Self::strings`] has their true places.
    pub wrapped: Vec<u32>,
    /// Whether some offsets seem to have wrapped that could not be recovered.
    pub has_stranded_text: bool,
    starts: Vec<u32>,
    bytes: Vec<u8>,
}

impl Table {
    /// `uses` is sorted by id. `None` if the scenario has no table.
    pub(super) fn read(
        source: &mut dyn Source,
        sections: &Sections,
        uses: &[Use],
    ) -> Result<Option<Self>> {
        let Some((kind, section)) = choose(sections) else { return Ok(None) };
        if !section.is_whole() {
            return Err(Error::cut_short());
        }
        let len = section.body.len();
        let mut body = Body { source, section: section.body.clone(), bytes: Vec::new() };
        body.load(kind.word_bytes())?;
        let slots = kind.word(&body.bytes, 0).unwrap_or(0);
        let held = (len / kind.word_bytes() - 1).min(slots as usize);
        let offsets_len = kind.word_bytes() * (held + 1);
        body.load(offsets_len)?;
        let mut starts: Vec<u32> = (1..=held).filter_map(|id| kind.word(&body.bytes, id)).collect();

        let is_referenced = |id: u32| uses.binary_search_by_key(&id, |found| found.id).is_ok();
        let wrapped = if kind == TableKind::Str && len > STR_LIMIT {
            wrapped::recover(&mut starts, len, is_referenced, |start| body.end_of(start))?
        } else {
            Vec::new()
        };

        let slots_and_starts = || (1..).zip(starts.iter().map(|&start| start as usize));
        let is_regular = held == slots as usize
            && !slots_and_starts().any(|(id, start)| {
                start < offsets_len && body.bytes[start] != 0 && is_referenced(id)
            });
        let candidates = slots_and_starts().filter(|&(id, start)| {
            start < len && (is_regular && start >= offsets_len || is_referenced(id))
        });
        let strings = body.strings_at(candidates)?;

        let text_end =
            strings.iter().map(|string| string.span.end + 1).fold(offsets_len, usize::max);
        let tail = len.saturating_sub(text_end);
        let payload_len = if is_regular && tail >= SMALLEST_PAYLOAD { tail } else { 0 };
        let has_stranded_text =
            kind == TableKind::Str && len > STR_LIMIT && payload_len == 0 && is_regular && {
                body.load(len)?;
                wrapped::is_incomplete(&body.bytes, &strings, &wrapped, is_referenced)
            };
        let Body { section, bytes, .. } = body;
        Ok(Some(Self {
            kind,
            section,
            slots,
            offsets_len,
            is_regular,
            payload_len,
            strings,
            wrapped,
            has_stranded_text,
            starts,
            bytes,
        }))
    }

    pub fn bytes_of(&self, span: &Range<usize>) -> &[u8] {
        &self.bytes[span.clone()]
    }

    /// Whether the game finds a string for this id, be it an empty one.
    pub fn has_id(&self, id: u32) -> bool {
        let start = id.checked_sub(1).and_then(|index| self.starts.get(index as usize));
        start.is_some_and(|&start| (start as usize) < self.section.len())
    }

    /// Whether the last string runs to the end of the section without its NUL.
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

/// The section's body, loaded only as far as text reaches, which leaves a payload packed.
struct Body<'a> {
    source: &'a mut dyn Source,
    section: Range<usize>,
    bytes: Vec<u8>,
}

impl Body<'_> {
    const STEP: usize = 256;

    fn load(&mut self, len: usize) -> Result<()> {
        if len > self.bytes.len() {
            limits::TEXT.check(len)?;
            let end = self.section.len().min(len.next_multiple_of(Self::STEP));
            let Range { start, .. } = self.section;
            self.source.append(start + self.bytes.len()..start + end, &mut self.bytes)?;
        }
        Ok(())
    }

    /// The position of the first NUL from `from` on, or the end of the section.
    fn end_of(&mut self, mut from: usize) -> Result<usize> {
        while from < self.section.len() {
            self.load(from + 1)?;
            if let Some(distance) = memchr::memchr(0, &self.bytes[from..]) {
                return Ok(from + distance);
            }
            from = self.bytes.len();
        }
        Ok(self.section.len())
    }

    /// The strings with text among these ids and starts, in id order.
    fn strings_at(
        &mut self,
        candidates: impl Iterator<Item = (u32, usize)>,
    ) -> Result<Vec<Stored>> {
        let mut strings = Vec::new();
        for (id, start) in candidates {
            self.load(start + 1)?;
            if self.bytes[start] != 0 {
                strings.push(Stored { id, span: start..start });
                limits::STRINGS.check(strings.len())?;
            }
        }
        // In file order each byte is searched once, however many ids point into one string.
        strings.sort_unstable_by_key(|string| string.span.start);
        let (mut end, mut text_len) = (0, 0);
        for string in &mut strings {
            if string.span.start >= end {
                end = self.end_of(string.span.start)?;
            }
            string.span.end = end;
            text_len += string.span.len();
            limits::TEXT.check(text_len)?;
        }
        strings.sort_unstable_by_key(|string| string.id);
        Ok(strings)
    }
}
