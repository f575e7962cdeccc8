//! The entries of an archive's two tables: names lead to blocks, and blocks to bytes.

use std::ops::Range;

use super::crypt::{self, Cipher, Hash};
use crate::bytes::MapFile;

pub const ENTRY_BYTES: usize = 16;
pub const HASH_TABLE: &str = "(hash table)";
pub const BLOCK_TABLE: &str = "(block table)";

/// The game multiplies counts and indexes by 16, which drops their top four bits.
pub const INDEX_MASK: u32 = 0x0FFF_FFFF;

/// Reads and decrypts as it goes, because a protector's table can be as large as the file.
pub fn entries<'a>(
    file: &'a dyn MapFile,
    place: Range<usize>,
    name: &str,
) -> impl Iterator<Item = [u32; 4]> + use<'a> {
    let mut cipher = Cipher::new(crypt::hash(name, Hash::Key));
    let stored = file.pieces(place).flat_map(|(_, piece)| {
        let (entries, _) = piece.as_chunks::<4>().0.as_chunks::<4>();
        entries.to_vec()
    });
    stored.map(move |entry| entry.map(|word| cipher.decrypt(u32::from_le_bytes(word))))
}

#[derive(Clone, Copy)]
pub struct HashEntry {
    pub name: [u32; 2],
    pub locale: u16,
    pub platform: u8,
    block: u32,
}

impl HashEntry {
    const NEVER_USED: u32 = 0xFFFF_FFFF;
    const DELETED: u32 = 0xFFFF_FFFE;

    pub fn new([name_a, name_b, language, block]: [u32; 4]) -> Self {
        // The platform is one byte: the byte after it is 0xFF in some maps.
        let (locale, platform) = (language as u16, (language >> 16) as u8);
        Self { name: [name_a, name_b], locale, platform, block }
    }

    pub fn name_of(name: &str) -> [u32; 2] {
        [crypt::hash(name, Hash::NameA), crypt::hash(name, Hash::NameB)]
    }

    pub fn ends_search(&self) -> bool {
        self.block == Self::NEVER_USED
    }

    pub fn block_index(&self) -> Option<usize> {
        (self.block < Self::DELETED).then_some((self.block & INDEX_MASK) as usize)
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Block {
    /// From the header, and negative in some protected maps.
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

    /// The key of this block's first sector, if it is encrypted and has this name.
    pub fn key(&self, name: &str) -> Option<u32> {
        let file_name = name.rsplit('\\').next().unwrap_or(name);
        self.has(Self::ENCRYPTED).then(|| self.key_from(crypt::hash(file_name, Hash::Key)))
    }

    pub fn key_from(&self, name_key: u32) -> u32 {
        if self.key_depends_on_position() {
            name_key.wrapping_add_signed(self.position) ^ self.size
        } else {
            name_key
        }
    }
}
