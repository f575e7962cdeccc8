//! `(attributes)`: a checksum, a time and a digest for each block, which some editors keep.

use md5::{Digest, Md5};

use crate::bytes::u32_at;

pub const NAME: &str = "(attributes)";

const VERSION: u32 = 100;
const HEADER_BYTES: usize = 8;
/// Each column's flag and the bytes of one of its cells.
const CRC32: (u32, usize) = (1, 4);
const TIME: (u32, usize) = (2, 8);
const MD5: (u32, usize) = (4, 16);

/// With room for columns that we do not know.
pub fn largest_for(blocks: usize) -> usize {
    HEADER_BYTES + 2 * (CRC32.1 + TIME.1 + MD5.1) * blocks
}

/// Records that block `index` now holds `content`. `None` if the layout is not the known one.
pub fn update(attributes: &mut [u8], blocks: usize, index: usize, content: &[u8]) -> Option<()> {
    let flags = u32_at(attributes, 4).filter(|_| u32_at(attributes, 0) == Some(VERSION))?;
    let cell_bytes = |(flag, bytes): (u32, usize)| if flags & flag == 0 { 0 } else { bytes };
    let [crc, time, md5] = [CRC32, TIME, MD5].map(cell_bytes);
    // Some writers leave out the last row, which is that of the attributes themselves.
    let rows = (attributes.len() - HEADER_BYTES)
        .checked_div(crc + time + md5)
        .unwrap_or(blocks)
        .min(blocks);
    if index >= rows {
        return None;
    }
    let (crcs, rest) = attributes[HEADER_BYTES..].split_at_mut(rows * crc);
    crcs[index * crc..][..crc].copy_from_slice(&crc32fast::hash(content).to_le_bytes()[..crc]);
    rest[rows * time + index * md5..][..md5].copy_from_slice(&Md5::digest(content)[..md5]);
    Some(())
}
