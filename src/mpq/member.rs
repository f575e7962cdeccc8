//! A member is read a sector at a time, and only where it is asked for.

use std::borrow::Cow;
use std::collections::VecDeque;

use super::archive::Block;
use super::compression::{Meter, Unpacked, Unpacker};
use super::{Archive, crypt};
use crate::bytes::{ByteSource, MapFile, u32_at};
use crate::error::{Cause, Result};

/// With this many, the section walk and the reads after it share a map's few huge sectors.
const SECTORS_KEPT: usize = 4;
/// A disk reads whole pages, so a jump costs up to one, however little is read after it.
const PAGE: usize = 4096;

pub struct Member<'a> {
    file: &'a dyn MapFile,
    start: i64,
    block: Block,
    key: Option<u32>,
    sector_size: usize,
    /// The table is decrypted, and ends early if the file does.
    sector_table: Cow<'a, [u8]>,
    len: usize,
    recent: VecDeque<(usize, Unpacked)>,
    unpacker: Unpacker,
    meter: Meter,
    last_read_end: usize,
}

impl<'a> Member<'a> {
    pub(super) fn open(archive: &Archive<'a>, block: Block, name: &str) -> Result<Self> {
        let mut member = Self::with_sector_table(archive, block, name)?;
        // A short last sector is not padded: the member ends with it.
        if let Some(index) = member.sectors().checked_sub(1).filter(|_| block.has_sector_table())
            && !member.is_empty_sector(index)
            && let Ok(last @ Unpacked { complete: true, .. }) = member.sector(index)
        {
            member.len = last.bytes.len() + index * member.sector_size;
        }
        Ok(member)
    }

    /// Gives the methods that the sectors name, and unpacks nothing. A writer keeps to the same
    /// ones, so only the first and the last compressed sector are asked.
    pub(super) fn method_mask(archive: &Archive<'a>, block: Block, name: &str) -> Result<u8> {
        if !block.has(Block::COMPRESSED) {
            return Ok(0);
        }
        let mut member = Self::with_sector_table(archive, block, name)?;
        let listed = member.sectors().min(member.sector_table.len() / 4);
        let mut compressed = (0..listed).filter_map(|index| {
            let (offset, stored_size) = member.locate(index).ok()?;
            let is_compressed = (1..member.size_of(index)).contains(&stored_size);
            is_compressed.then_some((index, offset, stored_size))
        });
        let mut mask = 0;
        for (index, offset, stored_size) in
            [compressed.next(), compressed.next_back()].into_iter().flatten()
        {
            // Only whole words are encrypted.
            let start = member.stored(offset, stored_size.min(4), index as u32)?;
            mask |= start.first().unwrap_or(&0);
        }
        Ok(mask)
    }

    /// Unpacks only the member's first sector, at the cost of this meter.
    pub(super) fn first_bytes(
        archive: &Archive<'a>,
        block: Block,
        name: &[u8],
        len: usize,
        meter: &mut Meter,
    ) -> Result<Vec<u8>> {
        let mut member = Self::unread(archive, block, name, std::mem::take(meter));
        let bytes = member.read_sector_table().and_then(|()| member.read(0..len));
        *meter = member.meter;
        bytes
    }

    fn with_sector_table(archive: &Archive<'a>, block: Block, name: &str) -> Result<Self> {
        let meter = Meter::starting_at(archive.file.size());
        let mut member = Self::unread(archive, block, name.as_bytes(), meter);
        member.read_sector_table()?;
        Ok(member)
    }

    fn unread(archive: &Archive<'a>, block: Block, name: &[u8], meter: Meter) -> Self {
        Self {
            file: archive.file,
            start: archive.base as i64 + i64::from(block.position),
            block,
            key: block.key(name),
            sector_size: archive.sector_size(),
            sector_table: Cow::default(),
            len: block.size as usize,
            recent: VecDeque::new(),
            unpacker: Unpacker::default(),
            meter,
            last_read_end: 0,
        }
    }

    fn read_sector_table(&mut self) -> Result<()> {
        if self.block.has_sector_table() && self.block.size > 0 {
            self.sector_table = self.stored(0, 4 * (self.sectors() + 1), u32::MAX)?;
        }
        Ok(())
    }

    fn sectors(&self) -> usize {
        (self.block.size as usize).div_ceil(self.sector_size)
    }

    /// Gives the size that a sector has once it is unpacked.
    fn size_of(&self, index: usize) -> usize {
        self.sector_size.min(self.block.size as usize - index * self.sector_size)
    }

    /// Reads and decrypts up to `len` bytes. The sector table is keyed as sector -1.
    fn stored(&mut self, offset: i64, len: usize, sector: u32) -> Result<Cow<'a, [u8]>> {
        let start = u64::try_from(self.start + offset).map_err(|_| Cause::Damaged)?;
        let start = usize::try_from(start).map_err(|_| Cause::CutShort)?;
        let len = len.min(self.file.size().checked_sub(start).ok_or(Cause::CutShort)?);
        self.meter.charge(len + start.abs_diff(self.last_read_end).min(PAGE))?;
        self.last_read_end = start + len;
        let mut bytes = self.file.part(start..start + len);
        if let Some(key) = self.key {
            crypt::decrypt(bytes.to_mut(), key.wrapping_add(sector));
        }
        Ok(bytes)
    }

    fn sector(&mut self, index: usize) -> Result<&Unpacked> {
        if let Some(slot) = self.recent.iter().position(|(kept, _)| *kept == index) {
            return Ok(&self.recent[slot].1);
        }
        let unpacked = self.unpack(index)?;
        self.recent.truncate(SECTORS_KEPT - 1);
        self.recent.push_front((index, unpacked));
        Ok(&self.recent[0].1)
    }

    fn unpack(&mut self, index: usize) -> Result<Unpacked> {
        let size = self.size_of(index);
        let (offset, stored_size) = if self.block.has_sector_table() {
            self.locate(index)?
        } else {
            ((index * self.sector_size) as i64, size)
        };
        let stored =
            self.stored(offset, stored_size.min(size.next_multiple_of(4)), index as u32)?;
        if stored_size >= size {
            let mut bytes = stored.into_owned();
            bytes.truncate(size);
            return Ok(Unpacked { complete: bytes.len() == size, bytes });
        }
        if self.is_empty_sector(index) {
            return Ok(Unpacked { bytes: Vec::new(), complete: true });
        }
        match self.unpacker.unpack(&self.block, &stored, size, &mut self.meter) {
            Ok(Unpacked { complete: false, .. }) if stored.len() == stored_size => {
                Err(Cause::Damaged.into())
            }
            unpacked => unpacked,
        }
    }

    /// An empty sector stands for zeros. Two offsets that are zero themselves mean a wiped table.
    fn is_empty_sector(&self, index: usize) -> bool {
        self.locate(index).is_ok_and(|(offset, stored_size)| stored_size == 0 && offset != 0)
    }

    /// Gives a sector's offset, which protectors make negative, and its stored size.
    fn locate(&self, index: usize) -> Result<(i64, usize)> {
        let offset = |index| {
            let word = u32_at(&self.sector_table, 4 * index).ok_or(Cause::CutShort);
            word.map(|word| i64::from(word.cast_signed()))
        };
        let (start, end) = (offset(index)?, offset(index + 1)?);
        Ok((start, usize::try_from(end - start).map_err(|_| Cause::Damaged)?))
    }
}

impl ByteSource for Member<'_> {
    fn len(&self) -> usize {
        self.len
    }

    fn chunk(&mut self, at: usize) -> Result<&[u8]> {
        static ZEROS: [u8; 512] = [0; 512];
        let (index, within) = (at / self.sector_size, at % self.sector_size);
        let to_sector_end = self.sector_size - within;
        let sector = self.sector(index)?;
        if within < sector.bytes.len() {
            Ok(&sector.bytes[within..])
        } else if sector.complete {
            // Protectors leave out a sector's trailing zeros, which the game's buffer supplies.
            Ok(&ZEROS[..to_sector_end.min(ZEROS.len())])
        } else {
            Err(Cause::CutShort.into())
        }
    }
}
