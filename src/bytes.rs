//! Access to bytes is checked, whether they lie in memory or are read and unpacked on demand.

use std::borrow::Cow;
use std::ops::Range;

use md5::{Digest, Md5};

use crate::error::{Cause, Result};

pub fn u16_at(bytes: &[u8], at: usize) -> Option<u16> {
    bytes.get(at..)?.first_chunk().copied().map(u16::from_le_bytes)
}

pub fn u32_at(bytes: &[u8], at: usize) -> Option<u32> {
    bytes.get(at..)?.first_chunk().copied().map(u32::from_le_bytes)
}

/// A map's file is read only where it is asked for, since most of a large map is sounds.
pub trait MapFile {
    fn size(&self) -> usize;

    /// Gives as much of the range as the file holds.
    fn part(&self, range: Range<usize>) -> Cow<'_, [u8]>;
}

impl dyn MapFile + '_ {
    pub fn whole(&self) -> Cow<'_, [u8]> {
        self.part(0..self.size())
    }

    /// Reads the range a part at a time, each with its position, so that a search can stop early.
    pub fn parts(&self, range: Range<usize>) -> impl Iterator<Item = (usize, Cow<'_, [u8]>)> {
        // No header and no table entry lies across two parts.
        const PART_BYTES: usize = 8192;
        let end = range.end;
        range
            .step_by(PART_BYTES)
            .map(move |start| (start, self.part(start..end.min(start + PART_BYTES))))
    }
}

impl MapFile for &[u8] {
    fn size(&self) -> usize {
        self.len()
    }

    fn part(&self, range: Range<usize>) -> Cow<'_, [u8]> {
        self.get(range.start..range.end.min(self.len())).unwrap_or_default().into()
    }
}

/// A member or a scenario is asked for its bytes by range, so that what nobody asks for is never
/// inflated.
#[expect(clippy::len_without_is_empty, reason = "an empty member is no special case")]
pub trait ByteSource {
    fn len(&self) -> usize;

    /// Gives at least one byte from `at` on, and as many more as come without further work. `at` is
    /// below [`Self::len`].
    fn chunk(&mut self, at: usize) -> Result<&[u8]>;

    fn append(&mut self, mut range: Range<usize>, out: &mut Vec<u8>) -> Result<()> {
        if range.end > self.len() {
            return Err(Cause::CutShort.into());
        }
        while !range.is_empty() {
            let chunk = self.chunk(range.start)?;
            let taken = chunk.len().min(range.len());
            out.extend_from_slice(&chunk[..taken]);
            range.start += taken;
        }
        Ok(())
    }

    fn read(&mut self, range: Range<usize>) -> Result<Vec<u8>> {
        let mut out = Vec::new();
        self.append(range, &mut out)?;
        Ok(out)
    }
}

impl ByteSource for Cow<'_, [u8]> {
    fn len(&self) -> usize {
        <[u8]>::len(self)
    }

    fn chunk(&mut self, at: usize) -> Result<&[u8]> {
        Ok(&self[at..])
    }
}

/// Gives the checksum by which a file is known again. Stored work and notes on releases hold these.
pub fn fingerprint(file: &[u8]) -> String {
    Md5::digest(file).into_iter().map(|byte| format!("{byte:02x}")).collect()
}
