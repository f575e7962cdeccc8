//! An inventory lists every member of an archive, named or not. It exists only if the archive is
//! plain enough to be rewritten whole.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::ops::Range;

use md5::{Digest, Md5};

use super::archive::{Block, HEADER_BYTES, HashEntry, MOST_ENTRIES, SCENARIO};
use super::member::Member;
use super::{Archive, crypt};
use crate::bytes::{ByteSource, MapFile, u32_at};
use crate::error::{Cause, Error, Protection, Result};

/// A second scenario of at most two section headers is a decoy that can hold no text.
const LARGEST_DECOY: u32 = 16;

pub struct Inventory<'a> {
    pub(super) archive: Archive<'a>,
    scenario_index: usize,
    /// The members in file order, with the scenario among them.
    pub(super) members: Vec<OldMember<'a>>,
    pub(super) attributes: Option<Attributes>,
}

pub(super) struct OldMember<'a> {
    pub index: usize,
    pub block: Block,
    file: &'a dyn MapFile,
    pub span: Range<usize>,
    /// The key is known only if the member is encrypted, and a sector table gives it away.
    key: Option<u32>,
    /// The sector table, which is empty if the member has none.
    sectors: Vec<u32>,
}

impl<'a> Inventory<'a> {
    pub fn of(archive: Archive<'a>) -> Result<Self> {
        let tables = [archive.hash_table, archive.block_table];
        if !tables.iter().all(|table| table.is_whole() && table.declared <= MOST_ENTRIES)
            || !archive.hash_table.declared.is_power_of_two()
        {
            return Err(protected(Protection::FalseTables));
        }
        let scenario_index = archive.block_index(SCENARIO).ok_or(Cause::Damaged)?;
        let blocks: Vec<_> = archive.blocks().collect();
        let scenario_name = HashEntry::name_of(SCENARIO);
        let mut named = BTreeSet::new();
        for entry in archive.hash_entries() {
            let Some(index) = entry.block_index() else { continue };
            let block = blocks.get(index).ok_or_else(false_member)?;
            let is_second_scenario = entry.name == scenario_name
                && index != scenario_index
                && block.size > LARGEST_DECOY;
            if is_second_scenario || entry.name != scenario_name && index == scenario_index {
                return Err(protected(Protection::SeveralScenarios));
            }
            if block.has(Block::EXISTS) {
                named.insert((block.position, block.stored_size, index));
            }
        }

        let mut members = Vec::new();
        let mut end = archive.base + HEADER_BYTES;
        for (position, stored_size, index) in named {
            let mut span = 0..0;
            if stored_size > 0 {
                let start = (archive.base.checked_add_signed(position as isize))
                    .filter(|&start| start >= end)
                    .ok_or_else(false_member)?;
                end = start.saturating_add(stored_size as usize);
                span = start..end;
            }
            if end > archive.file.size() {
                return Err(false_member());
            }
            let member = OldMember::new(&archive, index, blocks[index], span);
            members.push(member.ok_or_else(false_member)?);
        }
        let mut inventory = Self { archive, scenario_index, members, attributes: None };
        inventory.attributes = inventory.read_attributes()?;
        Ok(inventory)
    }

    fn read_attributes(&self) -> Result<Option<Attributes>> {
        let Some(member) = self.named(ATTRIBUTES) else {
            return Ok(None);
        };
        let blocks = self.archive.block_table.declared;
        let read = Member::open(&self.archive, member.block, ATTRIBUTES)
            .ok()
            .and_then(|mut source| Attributes::read(&mut source, blocks, self.scenario_index));
        read.map(Some).ok_or_else(|| protected(Protection::MalformedAttributes))
    }

    pub(super) fn named(&self, name: &str) -> Option<&OldMember<'a>> {
        let index = self.archive.block_index(name)?;
        self.members.iter().find(|member| member.index == index)
    }

    /// No changed copy can keep a signature.
    pub fn is_signed(&self) -> bool {
        // A weak signature is a member, and a strong one starts right behind the archive.
        const WEAK: &str = "(signature)";
        const STRONG: &[u8] = b"NGIS";
        const ARCHIVE_SIZE_AT: usize = 8;
        let archive = &self.archive;
        let word = |at: usize| archive.file.part(at..at.saturating_add(4));
        // The game ignores the declared size, so it may be junk.
        let declared_end = u32_at(&word(archive.base + ARCHIVE_SIZE_AT), 0)
            .and_then(|size| archive.base.checked_add(size as usize));
        let tables = [archive.hash_table, archive.block_table].map(|table| table.span().end);
        let real_end = self.members.iter().map(|member| member.span.end).chain(tables).max();
        self.named(WEAK).is_some()
            || declared_end.into_iter().chain(real_end).any(|end| *word(end) == *STRONG)
    }

    /// Tells whether `other` holds the same members, apart from the scenario and its checksums.
    pub fn same_members(&self, other: &Inventory) -> bool {
        let attributes_index = self.archive.block_index(ATTRIBUTES);
        let is_same = |(old, new): (&OldMember, &OldMember)| {
            let is_rewritten =
                old.index == self.scenario_index || Some(old.index) == attributes_index;
            old.index == new.index && (is_rewritten || old.is_same_as(new))
        };
        self.archive.sector_shift == other.archive.sector_shift
            && self.archive.hash_table_bytes() == other.archive.hash_table_bytes()
            && self.members.len() == other.members.len()
            && self.by_index().into_iter().zip(other.by_index()).all(is_same)
    }

    fn by_index(&self) -> Vec<&OldMember<'a>> {
        let mut members: Vec<_> = self.members.iter().collect();
        members.sort_by_key(|member| member.index);
        members
    }
}

impl<'a> OldMember<'a> {
    /// Gives `None` if the game would read past the stated size, since a move would break that.
    fn new(archive: &Archive<'a>, index: usize, block: Block, span: Range<usize>) -> Option<Self> {
        let (file, Range { start, end }) = (archive.file, span.clone());
        let mut member = Self { index, block, file, span, key: None, sectors: Vec::new() };
        if block.size == 0 || !block.has_sector_table() {
            return (block.size <= block.stored_size).then_some(member);
        }
        let words = (block.size as usize).div_ceil(archive.sector_size())
            + 1
            + usize::from(block.has(Block::SECTOR_CHECKSUMS));
        let stored_table = file.part(start..end.min(start.saturating_add(4 * words)));
        let sectors_under = |key: Option<u32>| {
            let mut table = stored_table.get(..4 * words)?.to_vec();
            if let Some(key) = key {
                crypt::decrypt(&mut table, key.wrapping_sub(1));
            }
            let offsets: Vec<_> =
                table.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect();
            let is_sound = offsets[0] as usize == table.len()
                && offsets.is_sorted()
                && offsets[words - 1] <= block.stored_size;
            is_sound.then_some((key, offsets))
        };
        let found = if block.has(Block::ENCRYPTED) {
            let keys = u32_at(&stored_table, 0)
                .into_iter()
                .flat_map(|first| crypt::keys_matching(first, 4 * words as u32));
            keys.map(|key| Some(key.wrapping_add(1))).find_map(sectors_under)
        } else {
            sectors_under(None)
        };
        match found {
            Some(found) => (member.key, member.sectors) = found,
            None if block.has(Block::SINGLE_UNIT) => {}
            None => return None,
        }
        Some(member)
    }

    pub fn bytes(&self) -> Cow<'a, [u8]> {
        self.file.part(self.span.clone())
    }

    /// Gives its bytes as they must be at another position, if that can be worked out.
    pub fn moved_to(&self, position: i32) -> Option<Vec<u8>> {
        let mut bytes = self.bytes().into_owned();
        if !self.block.key_depends_on_position()
            || position == self.block.position
            || bytes.is_empty()
        {
            return Some(bytes);
        }
        let old_key = self.key.filter(|_| !self.block.has(Block::SECTOR_CHECKSUMS))?;
        let name_key =
            (old_key ^ self.block.size).wrapping_sub(self.block.position.cast_unsigned());
        let new_key = Block { position, ..self.block }.key_from(name_key);
        crypt::each_sector(&mut bytes, &self.sectors, old_key, crypt::decrypt);
        crypt::each_sector(&mut bytes, &self.sectors, new_key, crypt::encrypt);
        Some(bytes)
    }

    fn is_same_as(&self, other: &OldMember) -> bool {
        Block { position: self.block.position, ..other.block } == self.block
            && other.moved_to(self.block.position).is_some_and(|bytes| bytes == *self.bytes())
    }
}

fn false_member() -> Error {
    protected(Protection::FalseMember)
}

fn protected(how: Protection) -> Error {
    Cause::Protected(how).into()
}

pub const ATTRIBUTES: &str = "(attributes)";

/// Some editors keep a checksum, a time and a digest for each block in this member.
pub struct Attributes {
    bytes: Vec<u8>,
    /// The cells of one block. A column that is left out has an empty one.
    crc: Range<usize>,
    md5: Range<usize>,
}

impl Attributes {
    /// Gives `None` if the layout is not the known one, or has no row for block `index`.
    fn read(source: &mut dyn ByteSource, blocks: usize, index: usize) -> Option<Self> {
        const VERSION: u32 = 100;
        const HEADER_BYTES: usize = 8;
        // Each column has a flag, and cells of so many bytes.
        const CRC32: (u32, usize) = (1, 4);
        const TIME: (u32, usize) = (2, 8);
        const MD5: (u32, usize) = (4, 16);
        // This leaves room for columns that we do not know.
        let largest = HEADER_BYTES + 2 * (CRC32.1 + TIME.1 + MD5.1) * blocks;
        let len = Some(source.len()).filter(|&len| len <= largest)?;
        let bytes = source.read(0..len).ok()?;
        let flags = u32_at(&bytes, 4).filter(|_| u32_at(&bytes, 0) == Some(VERSION))?;
        let cell_bytes = |(flag, bytes): (u32, usize)| if flags & flag == 0 { 0 } else { bytes };
        let [crc, time, md5] = [CRC32, TIME, MD5].map(cell_bytes);
        // Some writers leave out the last row, which is that of the attributes themselves.
        let rows = (len - HEADER_BYTES).checked_div(crc + time + md5).unwrap_or(blocks).min(blocks);
        let cell = |column: usize, size: usize| column + index * size..column + (index + 1) * size;
        (index < rows).then(|| Self {
            bytes,
            crc: cell(HEADER_BYTES, crc),
            md5: cell(HEADER_BYTES + rows * (crc + time), md5),
        })
    }

    /// Gives the bytes as they must be once the block holds `content`.
    pub fn updated(&self, content: &[u8]) -> Vec<u8> {
        let mut bytes = self.bytes.clone();
        let crc = crc32fast::hash(content).to_le_bytes();
        bytes[self.crc.clone()].copy_from_slice(&crc[..self.crc.len()]);
        bytes[self.md5.clone()].copy_from_slice(&Md5::digest(content)[..self.md5.len()]);
        bytes
    }
}
