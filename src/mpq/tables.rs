//! An archive has two encrypted tables. The hash table leads from a name to a block, and the block
//! table from there to a member's bytes.

use std::ops::Range;

use super::crypt::{self, Cipher, HashKind};
use crate::bytes::MapFile;

/// The format allows no larger table.
pub const MOST_ENTRIES: usize = 0x8_0000;
const ENTRY_BYTES: usize = 16;
/// From a table of 256 MiB on, StormLib takes the header for a decoy.
const ABSURD_ENTRIES: usize = 0x1000_0000 / ENTRY_BYTES;
/// The game multiplies counts and indexes by 16, which drops their top four bits.
const INDEX_MASK: u32 = 0x0FFF_FFFF;

/// Each table's key is the hash of its name.
pub const HASH_TABLE: &str = "(hash table)";
pub const BLOCK_TABLE: &str = "(block table)";

/// An extent says where a table lies, and how much of it is there.
#[derive(Clone, Copy)]
pub struct TableExtent {
    /// The header declares this many entries.
    pub declared: usize,
    start: usize,
    /// The file holds this many bytes of the table.
    pub len: usize,
}

impl TableExtent {
    /// Gives `None` if the table starts outside the file. `position` counts from `base`.
    pub fn new(file: &dyn MapFile, base: usize, position: u32, entries: u32) -> Option<Self> {
        let start = base.checked_add_signed(position.cast_signed() as isize)?;
        let declared = (entries & INDEX_MASK) as usize;
        let rest = file.size().checked_sub(start)?;
        if rest == 0 && declared > 0 {
            return None;
        }
        Some(Self { declared, start, len: rest.min(declared.saturating_mul(ENTRY_BYTES)) })
    }

    pub fn span(&self) -> Range<usize> {
        self.start..self.start + self.len
    }

    /// Counts the entries that the file holds.
    pub fn held(&self) -> usize {
        self.len / ENTRY_BYTES
    }

    pub fn is_whole(&self) -> bool {
        self.held() == self.declared
    }

    pub fn is_absurd(&self) -> bool {
        self.declared >= ABSURD_ENTRIES
    }

    /// Reads and decrypts as it goes, because a protector's table can be as large as the file.
    pub fn entries<'a>(
        &self,
        file: &'a dyn MapFile,
        table_name: &str,
    ) -> impl Iterator<Item = [u32; 4]> + use<'a> {
        let mut cipher = Cipher::new(crypt::hash(table_name, HashKind::Key));
        let encrypted = file.parts(self.span()).flat_map(|(_, part)| {
            let (words, _) = part.as_chunks::<4>();
            let (entries, _) = words.as_chunks::<4>();
            entries.to_vec()
        });
        encrypted.map(move |entry| entry.map(|word| cipher.decrypt(u32::from_le_bytes(word))))
    }
}

/// An archive keeps these two hashes in place of a member's name.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct NameHash([u32; 2]);

impl NameHash {
    pub fn of(name: impl AsRef<[u8]>) -> Self {
        Self([crypt::hash(&name, HashKind::NameA), crypt::hash(&name, HashKind::NameB)])
    }
}

/// The index counts the entries of the block table, from 0.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct BlockIndex(pub usize);

#[derive(Clone, Copy)]
pub struct HashEntry {
    pub name: NameHash,
    pub locale: u16,
    pub platform: u8,
    block: u32,
}

impl HashEntry {
    const NEVER_USED: u32 = 0xFFFF_FFFF;
    const DELETED: u32 = 0xFFFF_FFFE;

    pub fn new([name_a, name_b, language, block]: [u32; 4]) -> Self {
        Self {
            name: NameHash([name_a, name_b]),
            locale: language as u16,
            // The platform is one byte: the byte after it is 0xFF in some maps.
            platform: (language >> 16) as u8,
            block,
        }
    }

    pub fn ends_search(&self) -> bool {
        self.block == Self::NEVER_USED
    }

    /// Gives `None` if the entry is free.
    pub fn block_index(&self) -> Option<BlockIndex> {
        match self.block {
            Self::NEVER_USED | Self::DELETED => None,
            block => Some(BlockIndex((block & INDEX_MASK) as usize)),
        }
    }
}

/// A sector table has an offset for the start of each sector, and one for the end of the last.
pub const SECTOR_OFFSET_BYTES: usize = 4;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Block {
    /// The member starts this far behind the header, or in some protected maps in front of it.
    pub position: i32,
    pub stored_size: u32,
    pub size: u32,
    pub flags: u32,
}

impl Block {
    pub const IMPLODED: u32 = 0x0000_0100;
    pub const COMPRESSED: u32 = 0x0000_0200;
    pub const ENCRYPTED: u32 = 0x0001_0000;
    pub const KEY_FROM_POSITION: u32 = 0x0002_0000;
    /// The game ignores this flag; other readers honour it.
    pub const SINGLE_UNIT: u32 = 0x0100_0000;
    pub const SECTOR_CHECKSUMS: u32 = 0x0400_0000;
    pub const EXISTS: u32 = 0x8000_0000;

    pub fn new([position, stored_size, size, flags]: [u32; 4]) -> Self {
        Self { position: position.cast_signed(), stored_size, size, flags }
    }

    pub fn words(&self) -> [u32; 4] {
        [self.position.cast_unsigned(), self.stored_size, self.size, self.flags]
    }

    pub fn has(&self, flags: u32) -> bool {
        self.flags & flags != 0
    }

    pub fn has_sector_table(&self) -> bool {
        self.has(Self::IMPLODED | Self::COMPRESSED)
    }

    pub fn key_depends_on_position(&self) -> bool {
        self.has(Self::ENCRYPTED) && self.has(Self::KEY_FROM_POSITION)
    }

    /// Gives the key of this block's first sector, if it is encrypted and has this name.
    pub fn key(&self, name: impl AsRef<[u8]>) -> Option<u32> {
        if !self.has(Self::ENCRYPTED) {
            return None;
        }
        let file_name = name.as_ref().rsplit(|&byte| byte == b'\\').next().unwrap_or_default();
        Some(self.key_from(crypt::hash(file_name, HashKind::Key)))
    }

    pub fn key_from(&self, name_key: u32) -> u32 {
        if self.key_depends_on_position() {
            name_key.wrapping_add_signed(self.position) ^ self.size
        } else {
            name_key
        }
    }
}
