//! A member is read a sector at a time, and only where it is asked for.

use std::borrow::Cow;
use std::collections::VecDeque;

use super::compression::{Meter, Unpacked, Unpacker};
use super::tables::{Block, SECTOR_OFFSET_BYTES};
use super::{Archive, crypt};
use crate::bytes::{ByteSource, MapFile, u32_at};
use crate::error::{Cause, Result};

/// With this many, the section walk and the reads after it share a map's few huge sectors.
const SECTORS_KEPT: usize = 4;
/// A disk reads whole pages, so a jump costs up to one, however little is read after it.
const PAGE: usize = 4096;
/// The sector table is keyed as the sector before the first.
const SECTOR_TABLE: u32 = u32::MAX;

/// A sector's bytes lie here, as they are stored.
struct StoredSector {
    /// The offset counts from the member's start, and protectors make it negative.
    offset: i64,
    len: usize,
}

pub struct Member<'a> {
    file: &'a dyn MapFile,
    start: i64,
    block: Block,
    key: Option<u32>,
    sector_size: usize,
    /// The table is decrypted, and ends early if the file does.
    sector_table: Cow<'a, [u8]>,
    len: usize,
    /// The sectors that were unpacked last are kept with their indexes, the newest first.
    recent: VecDeque<(usize, Unpacked)>,
    unpacker: Unpacker,
    meter: Meter,
    last_read_end: usize,
}

impl<'a> Member<'a> {
    pub(super) fn open(archive: &Archive<'a>, block: Block, name: &str) -> Result<Self> {
        let mut member = Self::with_sector_table(archive, block, name)?;
        // A short last sector is not padded: the member ends with it.
        if block.has_sector_table()
            && let Some(index) = member.sectors().checked_sub(1)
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
        let listed = member.sectors().min(member.sector_table.len() / SECTOR_OFFSET_BYTES);
        let Some(first) = (0..listed).find(|&index| member.is_compressed_sector(index)) else {
            return Ok(0);
        };
        let mut mask = member.mask_of_sector(first)?;
        if let Some(last) = (first + 1..listed).rfind(|&index| member.is_compressed_sector(index)) {
            mask |= member.mask_of_sector(last)?;
        }
        Ok(mask)
    }

    fn mask_of_sector(&mut self, index: usize) -> Result<u8> {
        let sector = self.locate(index)?;
        // The mask is one byte, but only a whole word can be decrypted.
        let start =
            self.read_stored(sector.offset, sector.len.min(crypt::WORD_BYTES), index as u32)?;
        Ok(start.first().copied().unwrap_or(0))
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
            let len = SECTOR_OFFSET_BYTES * (self.sectors() + 1);
            self.sector_table = self.read_stored(0, len, SECTOR_TABLE)?;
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

    /// Reads and decrypts up to `len` bytes, with the key of this sector.
    fn read_stored(&mut self, offset: i64, len: usize, sector: u32) -> Result<Cow<'a, [u8]>> {
        let start = u64::try_from(self.start + offset).map_err(|_| Cause::Damaged)?;
        let start = usize::try_from(start).map_err(|_| Cause::CutShort)?;
        let len = len.min(self.file.size().checked_sub(start).ok_or(Cause::CutShort)?);

        let jump = start.abs_diff(self.last_read_end);
        self.meter.charge(len + jump.min(PAGE))?;
        self.last_read_end = start + len;

        let mut bytes = self.file.part(start..start + len);
        if let Some(key) = self.key {
            crypt::decrypt(bytes.to_mut(), key.wrapping_add(sector));
        }
        Ok(bytes)
    }

    fn sector(&mut self, index: usize) -> Result<&Unpacked> {
        let position = match self.recent.iter().position(|(kept, _)| *kept == index) {
            Some(position) => position,
            None => {
                let unpacked = self.unpack(index)?;
                self.recent.truncate(SECTORS_KEPT - 1);
                self.recent.push_front((index, unpacked));
                0
            }
        };
        let (_, unpacked) = &self.recent[position];
        Ok(unpacked)
    }

    fn unpack(&mut self, index: usize) -> Result<Unpacked> {
        let size = self.size_of(index);
        let sector = if self.block.has_sector_table() {
            self.locate(index)?
        } else {
            StoredSector { offset: (index * self.sector_size) as i64, len: size }
        };
        let needed = sector.len.min(size.next_multiple_of(crypt::WORD_BYTES));
        let stored = self.read_stored(sector.offset, needed, index as u32)?;

        // A sector is compressed only if that made it smaller.
        if sector.len >= size {
            let mut bytes = stored.into_owned();
            bytes.truncate(size);
            return Ok(Unpacked { complete: bytes.len() == size, bytes });
        }
        if self.is_empty_sector(index) {
            return Ok(Unpacked { bytes: Vec::new(), complete: true });
        }

        let unpacked = self.unpacker.unpack(&self.block, &stored, size, &mut self.meter)?;
        let is_cut_off = stored.len() < sector.len;
        if !unpacked.complete && !is_cut_off {
            return Err(Cause::Damaged.into());
        }
        Ok(unpacked)
    }

    fn is_compressed_sector(&self, index: usize) -> bool {
        self.locate(index).is_ok_and(|sector| (1..self.size_of(index)).contains(&sector.len))
    }

    /// An empty sector stands for zeros. Two offsets that are zero themselves mean a wiped table.
    fn is_empty_sector(&self, index: usize) -> bool {
        self.locate(index).is_ok_and(|sector| sector.len == 0 && sector.offset != 0)
    }

    fn locate(&self, index: usize) -> Result<StoredSector> {
        let offset = self.sector_offset(index)?;
        let end = self.sector_offset(index + 1)?;
        let len = usize::try_from(end - offset).map_err(|_| Cause::Damaged)?;
        Ok(StoredSector { offset, len })
    }

    fn sector_offset(&self, index: usize) -> Result<i64, Cause> {
        let word =
            u32_at(&self.sector_table, SECTOR_OFFSET_BYTES * index).ok_or(Cause::CutShort)?;
        Ok(word.cast_signed().into())
    }
}

impl ByteSource for Member<'_> {
    fn len(&self) -> usize {
        self.len
    }

    fn chunk(&mut self, at: usize) -> Result<&[u8]> {
        static ZEROS: [u8; 512] = [0; 512];
        let index = at / self.sector_size;
        let within = at % self.sector_size;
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
