//! Some editors keep a checksum, a time and a digest for each block, in a member of its own. It has
//! a column for each of the three, and a row for each block.

use std::ops::Range;

use md5::{Digest, Md5};

use super::tables::BlockIndex;
use crate::bytes::{ByteSource, u32_at};

pub const ATTRIBUTES: &str = "(attributes)";

const VERSION: u32 = 100;
const FLAGS_AT: usize = 4;
const COLUMNS_AT: usize = 8;

struct Attribute {
    /// This flag is set if the member has the attribute's column.
    flag: u32,
    bytes: usize,
}

const CRC32: Attribute = Attribute { flag: 1, bytes: 4 };
const TIME: Attribute = Attribute { flag: 2, bytes: 8 };
const MD5: Attribute = Attribute { flag: 4, bytes: 16 };

impl Attribute {
    fn cell_bytes(&self, flags: u32) -> usize {
        if flags & self.flag == 0 { 0 } else { self.bytes }
    }
}

pub struct Attributes {
    bytes: Vec<u8>,
    /// The scenario's two cells lie here. The cell of a column that is left out is empty.
    crc: Range<usize>,
    md5: Range<usize>,
}

impl Attributes {
    /// Gives `None` if the layout is not the known one, or has no row for the scenario.
    pub fn read(member: &mut dyn ByteSource, blocks: usize, scenario: BlockIndex) -> Option<Self> {
        // Twice the known size leaves room for columns that strlint does not know.
        let largest = COLUMNS_AT + 2 * (CRC32.bytes + TIME.bytes + MD5.bytes) * blocks;
        if member.len() > largest {
            return None;
        }
        let bytes = member.read(0..member.len()).ok()?;
        if u32_at(&bytes, 0) != Some(VERSION) {
            return None;
        }

        let flags = u32_at(&bytes, FLAGS_AT)?;
        let crc_bytes = CRC32.cell_bytes(flags);
        let time_bytes = TIME.cell_bytes(flags);
        let md5_bytes = MD5.cell_bytes(flags);
        // Some writers leave out the last row, which is that of the attributes themselves.
        let rows = match crc_bytes + time_bytes + md5_bytes {
            0 => blocks,
            row_bytes => blocks.min((bytes.len() - COLUMNS_AT) / row_bytes),
        };
        let BlockIndex(row) = scenario;
        if row >= rows {
            return None;
        }

        let crc_at = COLUMNS_AT + row * crc_bytes;
        let md5_at = COLUMNS_AT + rows * (crc_bytes + time_bytes) + row * md5_bytes;
        Some(Self { bytes, crc: crc_at..crc_at + crc_bytes, md5: md5_at..md5_at + md5_bytes })
    }

    /// Gives the member's bytes as they must be for this scenario.
    pub fn updated(&self, scenario: &[u8]) -> Vec<u8> {
        let mut bytes = self.bytes.clone();
        let crc = crc32fast::hash(scenario).to_le_bytes();
        bytes[self.crc.clone()].copy_from_slice(&crc[..self.crc.len()]);
        bytes[self.md5.clone()].copy_from_slice(&Md5::digest(scenario)[..self.md5.len()]);
        bytes
    }
}
