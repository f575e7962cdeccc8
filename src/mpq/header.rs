//! An archive's header says how large its sectors are, and where its two tables lie.

use crate::bytes::u32_at;

pub const MAGIC: &[u8; 4] = b"MPQ\x1A";
pub const HEADER_BYTES: usize = 32;

/// The fields are as the file has them, and may be junk.
pub struct ArchiveHeader {
    pub header_size: u32,
    pub archive_size: u32,
    pub sector_shift: u8,
    pub hash_table_position: u32,
    pub block_table_position: u32,
    pub hash_entries: u32,
    pub block_entries: u32,
}

impl ArchiveHeader {
    /// Gives `None` if the bytes end before the header does.
    pub fn read(bytes: &[u8]) -> Option<Self> {
        Some(Self {
            header_size: u32_at(bytes, 4)?,
            archive_size: u32_at(bytes, 8)?,
            // The format's version lies in front of the shift, and the game ignores it.
            sector_shift: *bytes.get(14)?,
            hash_table_position: u32_at(bytes, 16)?,
            block_table_position: u32_at(bytes, 20)?,
            hash_entries: u32_at(bytes, 24)?,
            block_entries: u32_at(bytes, 28)?,
        })
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        const FORMAT_VERSION: u16 = 0;
        let mut bytes = MAGIC.to_vec();
        bytes.extend(self.header_size.to_le_bytes());
        bytes.extend(self.archive_size.to_le_bytes());
        bytes.extend(FORMAT_VERSION.to_le_bytes());
        bytes.extend(u16::from(self.sector_shift).to_le_bytes());
        bytes.extend(self.hash_table_position.to_le_bytes());
        bytes.extend(self.block_table_position.to_le_bytes());
        bytes.extend(self.hash_entries.to_le_bytes());
        bytes.extend(self.block_entries.to_le_bytes());
        bytes
    }
}
