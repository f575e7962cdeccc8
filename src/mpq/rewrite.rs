//! An archive is written anew around a changed scenario. Only members are carried over, so no
//! stale bytes survive. The hash table and every block's index stay as they are.

use std::ops::Range;

use super::archive::SCENARIO;
use super::attributes::ATTRIBUTES;
use super::crypt::HashKind;
use super::header::{ArchiveHeader, HEADER_BYTES};
use super::old_member::OldMember;
use super::tables::{BLOCK_TABLE, Block, BlockIndex, SECTOR_OFFSET_BYTES};
use super::{Inventory, Method, crypt, dcl};
use crate::error::{Cause, Result};

/// Holes may add one byte to every so many bytes of the members.
const BYTES_PER_WASTED_BYTE: usize = 20;

impl Inventory<'_> {
    pub fn rewrite(&self, scenario: &[u8]) -> Result<Vec<u8>> {
        let repacked = self.repacked(scenario)?;
        let is_repacked = |member: &OldMember| repacked.iter().any(|new| new.index == member.index);
        let others: Vec<_> = self.members.iter().filter(|member| !is_repacked(member)).collect();

        // Members whose key depends on their position stay put, unless that wastes much room.
        let in_place =
            self.lay_out(&repacked, &others, |member| member.block.key_depends_on_position());
        let members_len = repacked.iter().map(|new| new.bytes.len()).sum::<usize>()
            + others.iter().map(|member| member.span.len()).sum::<usize>();
        let wastes_little = in_place.bytes.len()
            <= HEADER_BYTES + members_len + members_len / BYTES_PER_WASTED_BYTE;
        if wastes_little || self.finished_len(&in_place) <= self.archive.file.size() {
            return Ok(self.finish(in_place));
        }

        let compact = self.lay_out(&repacked, &others, |member| member.moved_to(0).is_none());
        Ok(self.finish(compact))
    }

    /// Packs the members that change: the scenario, and any attributes.
    fn repacked(&self, scenario: &[u8]) -> Result<Vec<NewMember>> {
        let sector_size = self.archive.sector_size();
        let old = self.named(SCENARIO).ok_or(Cause::Damaged)?;
        // The scenario is stored like the original, unless that had no compression.
        let mut flags = old.block.flags;
        if !old.block.has_sector_table() {
            flags |= Block::COMPRESSED;
        }
        let mut repacked = vec![NewMember::pack(old.index, SCENARIO, flags, scenario, sector_size)];

        if let Some(old) = self.named(ATTRIBUTES)
            && let Some(attributes) = &self.attributes
        {
            let content = attributes.updated(scenario);
            let flags = old.block.flags;
            repacked.push(NewMember::pack(old.index, ATTRIBUTES, flags, &content, sector_size));
        }
        Ok(repacked)
    }

    fn lay_out(
        &self,
        repacked: &[NewMember],
        others: &[&OldMember],
        stays: impl Fn(&OldMember) -> bool,
    ) -> MemberArea {
        let mut area = MemberArea::new(self.archive.block_table.declared);
        let mut moving = Vec::new();
        for &member in others {
            if !member.span.is_empty() && stays(member) {
                area.keep_in_place(member);
            } else {
                moving.push(member);
            }
        }

        for new in repacked {
            let block = Block { position: area.room_for(new.bytes.len()), ..new.block };
            area.put(new.index, block, &new.encrypted_at(block));
        }
        for member in moving {
            let block = Block { position: area.room_for(member.span.len()), ..member.block };
            match member.moved_to(block.position) {
                Some(bytes) => area.put(member.index, block, &bytes),
                None => area.put(member.index, block, &member.bytes()),
            }
        }
        area
    }

    fn finished_len(&self, area: &MemberArea) -> usize {
        let archive = &self.archive;
        archive.base + area.bytes.len() + archive.hash_table.len + archive.block_table.len
    }

    fn finish(&self, area: MemberArea) -> Vec<u8> {
        let archive = &self.archive;
        let header = ArchiveHeader {
            header_size: HEADER_BYTES as u32,
            archive_size: (self.finished_len(&area) - archive.base) as u32,
            sector_shift: archive.sector_shift,
            hash_table_position: area.bytes.len() as u32,
            block_table_position: (area.bytes.len() + archive.hash_table.len) as u32,
            hash_entries: archive.hash_table.declared as u32,
            block_entries: archive.block_table.declared as u32,
        };
        let mut block_table: Vec<u8> =
            area.blocks.iter().flat_map(Block::words).flat_map(u32::to_le_bytes).collect();
        crypt::encrypt(&mut block_table, crypt::hash(BLOCK_TABLE, HashKind::Key));

        let mut file = Vec::with_capacity(self.finished_len(&area));
        file.extend_from_slice(&archive.file.part(0..archive.base));
        file.extend_from_slice(&header.to_bytes());
        file.extend_from_slice(&area.bytes[HEADER_BYTES..]);
        file.extend_from_slice(&archive.hash_table_bytes());
        file.extend_from_slice(&block_table);
        file
    }
}

/// The area of the members reaches up to the tables. It starts with room for the header, since
/// positions count from there.
struct MemberArea {
    bytes: Vec<u8>,
    /// Members that stay put leave this space free in front of them.
    holes: Vec<Range<usize>>,
    blocks: Vec<Block>,
}

impl MemberArea {
    fn new(blocks: usize) -> Self {
        Self {
            bytes: vec![0; HEADER_BYTES],
            holes: Vec::new(),
            blocks: vec![Block::default(); blocks],
        }
    }

    /// The members that stay must come first, and in file order.
    fn keep_in_place(&mut self, member: &OldMember) {
        let hole = self.bytes.len()..member.block.position as usize;
        if !hole.is_empty() {
            self.holes.push(hole);
        }
        self.put(member.index, member.block, &member.bytes());
    }

    /// Gives a position in the first hole that is large enough, or else at the end.
    fn room_for(&mut self, len: usize) -> i32 {
        // Real archives have a few holes. Searching all of a crafted one's would be quadratic.
        const HOLES_TRIED: usize = 256;
        for hole in self.holes.iter_mut().take(HOLES_TRIED) {
            if hole.len() >= len {
                let position = hole.start;
                hole.start += len;
                return position as i32;
            }
        }
        self.bytes.len() as i32
    }

    fn put(&mut self, index: BlockIndex, block: Block, bytes: &[u8]) {
        let span = block.position as usize..block.position as usize + bytes.len();
        self.bytes.resize(self.bytes.len().max(span.end), 0);
        self.bytes[span].copy_from_slice(bytes);
        self.blocks[index.0] = block;
    }
}

/// A new member is packed with PKWARE DCL. Its key may depend on where it lands, so it is encrypted
/// last.
struct NewMember {
    index: BlockIndex,
    name: &'static str,
    block: Block,
    bytes: Vec<u8>,
    /// The sector table ends at the first of these, and a sector at each of the others.
    ends: Vec<u32>,
}

impl NewMember {
    fn pack(
        index: BlockIndex,
        name: &'static str,
        flags: u32,
        content: &[u8],
        sector_size: usize,
    ) -> Self {
        let mut block = Block {
            flags: flags & !(Block::SINGLE_UNIT | Block::SECTOR_CHECKSUMS),
            size: content.len() as u32,
            ..Block::default()
        };
        let offsets =
            if block.has_sector_table() { content.len().div_ceil(sector_size) + 1 } else { 0 };
        let table_len = SECTOR_OFFSET_BYTES * offsets;

        let mut bytes = vec![0; table_len];
        let mut ends = vec![table_len as u32];
        for sector in content.chunks(sector_size) {
            match compressed(sector, block) {
                Some(compressed) => bytes.extend(compressed),
                None => bytes.extend(sector),
            }
            ends.push(bytes.len() as u32);
        }

        let (table, _) = bytes[..table_len].as_chunks_mut();
        for (offset, end) in table.iter_mut().zip(&ends) {
            *offset = end.to_le_bytes();
        }
        block.stored_size = bytes.len() as u32;
        Self { index, name, block, bytes, ends }
    }

    fn encrypted_at(&self, block: Block) -> Vec<u8> {
        let mut bytes = self.bytes.clone();
        if let Some(key) = block.key(self.name) {
            crypt::each_sector(&mut bytes, &self.ends, key, crypt::encrypt);
        }
        bytes
    }
}

/// Gives `None` if the sector is stored as it is. Readers tell a compressed one by its smaller
/// size.
fn compressed(sector: &[u8], block: Block) -> Option<Vec<u8>> {
    if !block.has_sector_table() {
        return None;
    }
    let mut bytes = dcl::encode(sector);
    if block.has(Block::COMPRESSED) {
        bytes.insert(0, Method::Pkware as u8);
    }
    (bytes.len() < sector.len()).then_some(bytes)
}
