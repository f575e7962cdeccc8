//! A member of the original archive is carried into a copy as it is stored, without its name.

use std::borrow::Cow;
use std::ops::Range;

use super::tables::{Block, BlockIndex, SECTOR_OFFSET_BYTES};
use super::{Archive, crypt};
use crate::bytes::{MapFile, u32_at};

pub struct OldMember<'a> {
    pub index: BlockIndex,
    pub block: Block,
    file: &'a dyn MapFile,
    pub span: Range<usize>,
    /// Only an encrypted sector table gives a member's key away.
    encryption: Option<MemberKey>,
}

/// With its key and its sectors, a member can be encrypted anew for another position.
struct MemberKey {
    key: u32,
    sector_offsets: Vec<u32>,
}

impl<'a> OldMember<'a> {
    /// Gives `None` if the game would read past the stated size, since a move would break that.
    pub fn new(
        archive: &Archive<'a>,
        index: BlockIndex,
        block: Block,
        span: Range<usize>,
    ) -> Option<Self> {
        let mut member = Self { index, block, file: archive.file, span, encryption: None };
        if block.size == 0 || !block.has_sector_table() {
            return (block.size <= block.stored_size).then_some(member);
        }

        let is_sound = match member.stored_sector_table(archive.sector_size()) {
            Some(table) if block.has(Block::ENCRYPTED) => {
                member.encryption = MemberKey::recover(&table, block);
                member.encryption.is_some()
            }
            Some(table) => sound_offsets(&table, block).is_some(),
            None => false,
        };
        // To other readers than the game, a single unit has no sector table.
        (is_sound || block.has(Block::SINGLE_UNIT)).then_some(member)
    }

    /// Gives `None` if the member is too short for its table.
    fn stored_sector_table(&self, sector_size: usize) -> Option<Cow<'a, [u8]>> {
        let mut offsets = (self.block.size as usize).div_ceil(sector_size) + 1;
        if self.block.has(Block::SECTOR_CHECKSUMS) {
            offsets += 1;
        }
        let len = SECTOR_OFFSET_BYTES * offsets;
        let end = self.span.end.min(self.span.start.saturating_add(len));
        let table = self.file.part(self.span.start..end);
        (table.len() == len).then_some(table)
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
        if self.block.has(Block::SECTOR_CHECKSUMS) {
            return None;
        }

        let MemberKey { key: old_key, sector_offsets } = self.encryption.as_ref()?;
        let name_key =
            (old_key ^ self.block.size).wrapping_sub(self.block.position.cast_unsigned());
        let new_key = Block { position, ..self.block }.key_from(name_key);
        crypt::each_sector(&mut bytes, sector_offsets, *old_key, crypt::decrypt);
        crypt::each_sector(&mut bytes, sector_offsets, new_key, crypt::encrypt);
        Some(bytes)
    }

    /// Tells whether the two differ in nothing but their position.
    pub fn is_same_as(&self, other: &OldMember) -> bool {
        Block { position: self.block.position, ..other.block } == self.block
            && other.moved_to(self.block.position).is_some_and(|bytes| bytes == *self.bytes())
    }
}

impl MemberKey {
    /// A sector table's first offset is its own size, which leaves only a few keys to try.
    fn recover(encrypted_table: &[u8], block: Block) -> Option<Self> {
        let first_word = u32_at(encrypted_table, 0)?;
        for table_key in crypt::keys_matching(first_word, encrypted_table.len() as u32) {
            let mut table = encrypted_table.to_vec();
            crypt::decrypt(&mut table, table_key);
            if let Some(sector_offsets) = sound_offsets(&table, block) {
                // The table is keyed as the sector before the first.
                return Some(Self { key: table_key.wrapping_add(1), sector_offsets });
            }
        }
        None
    }
}

/// Gives a sector table's offsets, if they start just behind it, rise, and stay within the block.
fn sound_offsets(table: &[u8], block: Block) -> Option<Vec<u32>> {
    let (words, _) = table.as_chunks();
    let offsets: Vec<_> = words.iter().copied().map(u32::from_le_bytes).collect();
    let is_sound = *offsets.first()? as usize == table.len()
        && offsets.is_sorted()
        && *offsets.last()? <= block.stored_size;
    is_sound.then_some(offsets)
}
