//! An archive is written anew around a changed scenario. Only members are carried over, so no
//! stale bytes survive. The hash table and every block's index stay as they are.

use std::borrow::Cow;
use std::ops::Range;

use super::archive::{BLOCK_TABLE, Block, HEADER_BYTES, MAGIC, SCENARIO};
use super::crypt::Hash;
use super::inventory::{ATTRIBUTES, OldMember};
use super::{Inventory, Method, crypt, dcl};
use crate::error::{Cause, Result};

impl Inventory<'_> {
    pub fn rewrite(&self, scenario: &[u8]) -> Result<Vec<u8>> {
        let old = self.named(SCENARIO).ok_or(Cause::Damaged)?;
        // The scenario is stored like the original, unless that had no compression.
        let method = if old.block.has_sector_table() { 0 } else { Block::COMPRESSED };
        let mut repacked = vec![self.repack(old, SCENARIO, scenario, method)];
        repacked.extend(self.updated_attributes(scenario));
        let is_other = |member: &&OldMember| repacked.iter().all(|new| new.index != member.index);
        let others: Vec<_> = self.members.iter().filter(is_other).collect();

        // Members whose key depends on their position stay put, unless that wastes much room.
        let in_place =
            self.lay_out(&repacked, &others, |member| member.block.key_depends_on_position());
        let tight_len = repacked.iter().map(|new| new.bytes.len()).sum::<usize>()
            + others.iter().map(|member| member.span.len()).sum::<usize>();
        if in_place.bytes.len() <= HEADER_BYTES + tight_len + tight_len / 20
            || self.finished_len(&in_place) <= self.archive.file.size()
        {
            return Ok(self.finish(in_place));
        }
        Ok(self.finish(self.lay_out(&repacked, &others, |member| member.moved_to(0).is_none())))
    }

    fn updated_attributes(&self, scenario: &[u8]) -> Option<NewMember> {
        let member = self.named(ATTRIBUTES)?;
        Some(self.repack(member, ATTRIBUTES, &self.attributes.as_ref()?.updated(scenario), 0))
    }

    fn repack(
        &self,
        old: &OldMember,
        name: &'static str,
        content: &[u8],
        method: u32,
    ) -> NewMember {
        let flags = old.block.flags & !(Block::SINGLE_UNIT | Block::SECTOR_CHECKSUMS) | method;
        let (index, sector_size) = (old.index, self.archive.sector_size());
        let block = Block { flags, size: content.len() as u32, ..Block::default() };
        let table_words =
            if block.has_sector_table() { content.len().div_ceil(sector_size) + 1 } else { 0 };
        let mut bytes = vec![0; 4 * table_words];
        let mut ends = vec![bytes.len() as u32];
        for sector in content.chunks(sector_size) {
            let method: &[u8] =
                if block.has(Block::COMPRESSED) { &[Method::Pkware as u8] } else { &[] };
            let packed = block.has_sector_table().then(|| [method, &dcl::encode(sector)].concat());
            bytes.extend(
                packed.as_deref().filter(|packed| packed.len() < sector.len()).unwrap_or(sector),
            );
            ends.push(bytes.len() as u32);
        }
        for (word, &end) in bytes[..4 * table_words].as_chunks_mut().0.iter_mut().zip(&ends) {
            *word = end.to_le_bytes();
        }
        let block = Block { stored_size: bytes.len() as u32, ..block };
        NewMember { index, name, block, bytes, ends }
    }

    fn lay_out(
        &self,
        repacked: &[NewMember],
        others: &[&OldMember],
        stays: impl Fn(&OldMember) -> bool,
    ) -> Body {
        let mut body = Body {
            bytes: vec![0; HEADER_BYTES],
            holes: Vec::new(),
            blocks: vec![Block::default(); self.archive.block_table.declared],
        };
        let (staying, moving): (Vec<&OldMember>, Vec<_>) =
            others.iter().partition(|member| !member.span.is_empty() && stays(member));
        for member in staying {
            let hole = body.bytes.len()..member.block.position as usize;
            body.holes.extend((!hole.is_empty()).then_some(hole));
            body.put(member.index, member.block, &member.bytes());
        }
        for new in repacked {
            let block = Block { position: body.room_for(new.bytes.len()), ..new.block };
            body.put(new.index, block, &new.encrypted_at(block));
        }
        for member in moving {
            let position = body.room_for(member.span.len());
            let bytes = member.moved_to(position).map_or_else(|| member.bytes(), Cow::from);
            body.put(member.index, Block { position, ..member.block }, &bytes);
        }
        body
    }

    fn finished_len(&self, body: &Body) -> usize {
        let archive = &self.archive;
        archive.base + body.bytes.len() + archive.hash_table.len + archive.block_table.len
    }

    fn finish(&self, body: Body) -> Vec<u8> {
        let archive = &self.archive;
        let mut block_table: Vec<u8> =
            body.blocks.iter().flat_map(Block::words).flat_map(u32::to_le_bytes).collect();
        crypt::encrypt(&mut block_table, crypt::hash(BLOCK_TABLE, Hash::Key));
        let header = [
            u32::from_le_bytes(*MAGIC) as usize,
            HEADER_BYTES,
            self.finished_len(&body) - archive.base,
            usize::from(archive.sector_shift) << 16,
            body.bytes.len(),
            body.bytes.len() + archive.hash_table.len,
            archive.hash_table.declared,
            archive.block_table.declared,
        ];
        let header = header.map(|field| (field as u32).to_le_bytes());
        let (prefix, hash_table) = (archive.file.part(0..archive.base), archive.hash_table_bytes());
        let members = &body.bytes[HEADER_BYTES..];
        [&*prefix, header.as_flattened(), members, &hash_table, &block_table].concat()
    }
}

/// The body reaches from the header up to the tables.
struct Body {
    bytes: Vec<u8>,
    /// Members that stay put leave this space free in front of them.
    holes: Vec<Range<usize>>,
    blocks: Vec<Block>,
}

impl Body {
    fn room_for(&mut self, len: usize) -> i32 {
        // Real archives have a few holes. Searching all of a crafted one's would be quadratic.
        const HOLES_TRIED: usize = 256;
        let hole = self.holes.iter_mut().take(HOLES_TRIED).find(|hole| hole.len() >= len);
        let start = hole.map_or(self.bytes.len(), |hole| {
            hole.start += len;
            hole.start - len
        });
        start as i32
    }

    fn put(&mut self, index: usize, block: Block, bytes: &[u8]) {
        let span = block.position as usize..block.position as usize + bytes.len();
        self.bytes.resize(self.bytes.len().max(span.end), 0);
        self.bytes[span].copy_from_slice(bytes);
        self.blocks[index] = block;
    }
}

/// We pack this member with PKWARE DCL. Its key may depend on where it lands, so it is encrypted
/// last.
struct NewMember {
    index: usize,
    name: &'static str,
    block: Block,
    bytes: Vec<u8>,
    /// The sector table ends at the first of these, and a sector at each of the others.
    ends: Vec<u32>,
}

impl NewMember {
    fn encrypted_at(&self, block: Block) -> Vec<u8> {
        let mut bytes = self.bytes.clone();
        if let Some(key) = block.key(self.name) {
            crypt::each_sector(&mut bytes, &self.ends, key, crypt::encrypt);
        }
        bytes
    }
}
