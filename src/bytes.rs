//! Checked access to bytes, whether they lie in memory or are unpacked on demand.

use std::ops::Range;

use crate::error::{Error, Result};

pub fn u16_at(bytes: &[u8], at: usize) -> Option<u16> {
    bytes.get(at..)?.first_chunk().copied().map(u16::from_le_bytes)
}

pub fn u32_at(bytes: &[u8], at: usize) -> Option<u32> {
    bytes.get(at..)?.first_chunk().copied().map(u32::from_le_bytes)
}

/// Bytes that are asked for by range, so that what nobody asks for is never inflated.
pub trait Source {
    fn len(&self) -> usize;

    /// At least one byte from `at` on, and as many more as come without further work.
    /// `at` is below [`Self::len`].
    fn chunk(&mut self, at: usize) -> Result<&[u8]>;

    fn append(&mut self, mut range: Range<usize>, out: &mut Vec<u8>) -> Result<()> {
        if range.end > self.len() {
            return Err(Error::cut_short());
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

impl Source for &[u8] {
    fn len(&self) -> usize {
        <[u8]>::len(self)
    }

    fn chunk(&mut self, at: usize) -> Result<&[u8]> {
        Ok(&self[at..])
    }
}
