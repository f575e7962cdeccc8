//! A sector's first byte names its compression methods, and a meter bounds their work.

use flate2::{Decompress, FlushDecompress, Status};

use super::tables::Block;
use super::{dcl, huffman};
use crate::error::{Cause, Result};
use crate::limits::Limit;

#[derive(Debug, PartialEq)]
pub struct Unpacked {
    pub bytes: Vec<u8>,
    /// The stream came to its end. If the input ran out first, the rest is unknown.
    pub complete: bool,
}

/// A method's value is its bit in a sector's mask.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    Huffman = 0x01,
    Zlib = 0x02,
    Pkware = 0x08,
    Bzip2 = 0x10,
}

impl Method {
    /// The methods are undone in this order.
    const ALL: [Self; 4] = [Self::Bzip2, Self::Pkware, Self::Zlib, Self::Huffman];

    pub fn named_by(mask: u8) -> impl Iterator<Item = Self> {
        Self::ALL.into_iter().filter(move |&method| mask & method as u8 != 0)
    }
}

/// LZMA's number is also the mask of bzip2 with zlib.
const LZMA: u8 = 0x12;
const UNASSIGNED: u8 = 0x04;
const UNSUPPORTED_METHODS: [(u8, &str); 3] =
    [(0x20, "sparse"), (0x40, "ADPCM mono"), (0x80, "ADPCM stereo")];

/// Each of a byte's bits is a step down the tree, and another back up.
const HUFFMAN_COST_PER_BYTE_IN: usize = 32;

/// The unpacker keeps zlib's state, which costs more to set up than a sector does to inflate.
#[derive(Default)]
pub struct Unpacker {
    zlib: Option<Decompress>,
}

impl Unpacker {
    /// Unpacks at most `size` bytes. No stage on the way may give more, either.
    pub fn unpack(
        &mut self,
        block: &Block,
        stored: &[u8],
        size: usize,
        meter: &mut Meter,
    ) -> Result<Unpacked> {
        if !block.has(Block::COMPRESSED) {
            return explode(stored, size, meter);
        }
        let Some((&mask, data)) = stored.split_first() else {
            return Ok(Unpacked { bytes: Vec::new(), complete: false });
        };
        check_supported(mask, data)?;

        // Each method takes what the one before it gave.
        let mut unpacked: Option<Unpacked> = None;
        for method in Method::named_by(mask) {
            let input = match &unpacked {
                Some(earlier) => &earlier.bytes,
                None => data,
            };
            unpacked = Some(match method {
                Method::Bzip2 => bunzip(input, size, meter)?,
                Method::Pkware => explode(input, size, meter)?,
                Method::Zlib => self.inflate(input, size, meter)?,
                Method::Huffman => {
                    meter.charge_each(input.len(), HUFFMAN_COST_PER_BYTE_IN)?;
                    huffman::decode(input, size).ok_or(Cause::Damaged)?
                }
            });
        }
        Ok(unpacked.ok_or(Cause::Damaged)?)
    }

    fn inflate(&mut self, data: &[u8], size: usize, meter: &mut Meter) -> Result<Unpacked> {
        const HAS_ZLIB_HEADER: bool = true;
        let zlib = self.zlib.get_or_insert_with(|| Decompress::new(HAS_ZLIB_HEADER));
        zlib.reset(HAS_ZLIB_HEADER);
        let mut bytes = room_for(data, size, meter)?;
        let status = zlib
            .decompress(data, &mut bytes, FlushDecompress::Finish)
            .map_err(|_| Cause::Damaged)?;
        bytes.truncate(zlib.total_out() as usize);
        Ok(Unpacked { complete: status == Status::StreamEnd || bytes.len() == size, bytes })
    }
}

fn explode(data: &[u8], size: usize, meter: &mut Meter) -> Result<Unpacked> {
    let mut bytes = room_for(data, size, meter)?;
    let decoded = dcl::decode(data, &mut bytes).ok_or(Cause::Damaged)?;
    bytes.truncate(decoded.len);
    Ok(Unpacked { bytes, complete: decoded.complete })
}

/// A declared size counts only as far as zlib, which has the higher ratio, could fill it.
fn room_for(data: &[u8], size: usize, meter: &mut Meter) -> Result<Vec<u8>> {
    const ZLIB_BEST_RATIO: usize = 1032;
    let room = size.min(data.len().saturating_mul(ZLIB_BEST_RATIO));
    meter.charge(room)?;
    Ok(vec![0; room])
}

fn check_supported(mask: u8, data: &[u8]) -> Result<()> {
    if mask == LZMA && !data.starts_with(BZIP_MAGIC) {
        return Err(Cause::UnsupportedCompression("LZMA".to_owned(), mask).into());
    }
    let mut unsupported = Vec::new();
    for (bit, name) in UNSUPPORTED_METHODS {
        if mask & bit != 0 {
            unsupported.push(name);
        }
    }
    if !unsupported.is_empty() {
        return Err(Cause::UnsupportedCompression(unsupported.join(" + "), mask).into());
    }
    if mask & UNASSIGNED != 0 {
        return Err(Cause::Damaged.into());
    }
    Ok(())
}

/// A digit follows: the level, which gives the size of a block.
const BZIP_MAGIC: &[u8; 3] = b"BZh";
const BZIP_BLOCK_BYTES_PER_LEVEL: usize = 100_000;
const BZIP_HIGHEST_LEVEL: usize = 9;

/// Setting the decoder up costs this much.
const BZIP_COST_PER_LEVEL: usize = 4096;
const BZIP_COST_PER_BYTE_IN: usize = 16;
/// At most this much comes out between two looks at the meter.
const BZIP_STEP: usize = 1 << 16;
/// The decoder's way of saving memory halves its speed.
const BZIP_SAVES_MEMORY: bool = false;

/// Decodes until the stream ends or has given `room` bytes. A few bytes can hold megabytes, and a
/// whole block is worked through before its first byte comes out, so every step is metered.
fn bunzip(stream: &[u8], room: usize, meter: &mut Meter) -> Result<Unpacked> {
    if BZIP_MAGIC.starts_with(stream) {
        return Ok(Unpacked { bytes: Vec::new(), complete: false });
    }
    let Some([digit @ b'1'..=b'9', blocks @ ..]) = stream.strip_prefix(BZIP_MAGIC) else {
        return Err(Cause::Damaged.into());
    };
    let level = (digit - b'0').min(bzip_level_for(room));

    meter.charge_each(level.into(), BZIP_COST_PER_LEVEL)?;
    meter.charge_each(stream.len(), BZIP_COST_PER_BYTE_IN)?;
    // The decoder jumps about in a block, so a larger block misses the processor's cache more
    // often.
    let cost_per_byte_out = 3 + usize::from(level) / 2;

    let stream = [BZIP_MAGIC, &[b'0' + level][..], blocks].concat();
    let mut decoder = bzip2::Decompress::new(BZIP_SAVES_MEMORY);
    let mut bytes = Vec::new();
    loop {
        let len = bytes.len();
        let step = BZIP_STEP.min(room - len);
        meter.charge_each(step, cost_per_byte_out)?;
        bytes.resize(len + step, 0);
        let status = decoder
            .decompress(&stream[decoder.total_in() as usize..], &mut bytes[len..])
            .map_err(|_| Cause::Damaged)?;
        bytes.truncate(decoder.total_out() as usize);

        if status == bzip2::Status::StreamEnd {
            return Ok(Unpacked { bytes, complete: true });
        }
        let is_full = bytes.len() == room;
        let is_out_of_input = bytes.len() < len + step;
        if is_full || is_out_of_input {
            // The rest of the last block took time too.
            let block_bytes = usize::from(level) * BZIP_BLOCK_BYTES_PER_LEVEL;
            meter.charge_each(block_bytes, cost_per_byte_out)?;
            return Ok(Unpacked { bytes, complete: is_full });
        }
    }
}

/// Finds the lowest level whose block holds any `room` bytes, of which four can become five.
/// Writers declare level 9 even for a small sector, and the decoder would clear 3.6 MB for each.
fn bzip_level_for(room: usize) -> u8 {
    (room / (BZIP_BLOCK_BYTES_PER_LEVEL / 5 * 4) + 1).min(BZIP_HIGHEST_LEVEL) as u8
}

/// The meter counts the bytes that are read or inflated for one member. A slow method counts each
/// of its bytes as several, so that the one limit bounds the time as well as the memory.
#[derive(Default)]
pub struct Meter(usize);

impl Meter {
    pub fn starting_at(bytes: usize) -> Self {
        Self(bytes)
    }

    pub fn charge(&mut self, bytes: usize) -> Result<()> {
        self.charge_each(bytes, 1)
    }

    pub fn charge_each(&mut self, bytes: usize, cost: usize) -> Result<()> {
        self.0 = self.0.saturating_add(bytes.saturating_mul(cost));
        Ok(Limit::Inflated.check(self.0)?)
    }
}
