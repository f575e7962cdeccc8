//! The decoder unpacks most of every map, so it is written for speed.

use super::codes::{
    CODED_LITERALS, COPY_MARK, DISTANCES, END, LENGTH_BASES, LENGTH_EXTRA_BITS, LENGTHS, LITERALS,
    PLAIN_LITERALS, PrefixCode, low_distance_bits,
};

pub struct Decoded {
    pub len: usize,
    /// The end mark came, or the output was full, before the input ran out.
    pub complete: bool,
}

/// Decodes until the stream ends or `out` is full. Gives `None` if it is not a DCL stream.
pub fn decode(stream: &[u8], out: &mut [u8]) -> Option<Decoded> {
    let &[literal_mode, dictionary_bits, ref data @ ..] = stream else {
        return Some(Decoded { len: 0, complete: false });
    };
    if !matches!(dictionary_bits, 4..=6) {
        return None;
    }
    match literal_mode {
        PLAIN_LITERALS => tokens::<PLAIN_LITERALS>(data, dictionary_bits.into(), out),
        CODED_LITERALS => tokens::<CODED_LITERALS>(data, dictionary_bits.into(), out),
        _ => None,
    }
}

/// One 64-bit load holds a whole token, and tables decode it. Each mode gets a loop of its own.
fn tokens<const LITERAL_MODE: u8>(
    data: &[u8],
    dictionary_bits: u32,
    out: &mut [u8],
) -> Option<Decoded> {
    let data_bits = 8 * data.len();
    let mut position = 0;
    let mut len = 0;
    while len < out.len() {
        let mut token = BitWindow::at(data, position);
        if token.take(1) == COPY_MARK {
            let symbol = token.symbol(&LENGTHS);
            let length = LENGTH_BASES[symbol] + token.take(LENGTH_EXTRA_BITS[symbol]);
            if length == END {
                return Some(Decoded { len, complete: token.end <= data_bits });
            }
            let low_bits = low_distance_bits(length, dictionary_bits);
            let high = token.symbol(&DISTANCES);
            let distance = (high << low_bits) + token.take(low_bits) + 1;
            if token.end > data_bits {
                return Some(Decoded { len, complete: false });
            }
            len = repeat(out, len.checked_sub(distance)?, len, length);
        } else {
            let literal = if LITERAL_MODE == CODED_LITERALS {
                token.symbol(&LITERALS)
            } else {
                token.take(8)
            };
            if token.end > data_bits {
                return Some(Decoded { len, complete: false });
            }
            out[len] = literal as u8;
            len += 1;
        }
        position = token.end;
    }
    Some(Decoded { len, complete: true })
}

/// Copies `length` bytes from `from` to `to`, which they may overlap, and returns the new end.
#[inline(always)]
fn repeat(out: &mut [u8], from: usize, mut to: usize, length: usize) -> usize {
    // A copy of fixed size is two instructions. Later tokens overwrite what it writes too much.
    const SHORT: usize = 32;
    let end = out.len().min(to + length);
    if length <= SHORT && length <= to - from && to + SHORT <= out.len() {
        out.copy_within(from..from + SHORT, to);
    } else if to - from == 1 {
        let byte = out[from];
        out[to..end].fill(byte);
    } else {
        while to < end {
            let ready = (to - from).min(end - to);
            out.copy_within(from..from + ready, to);
            to += ready;
        }
    }
    end
}

/// The window holds the next 57 bits or more, padded with zeros past the end. A token takes at
/// most 30.
struct BitWindow {
    window: u64,
    /// What has been taken ends at this bit of the stream.
    end: usize,
}

impl BitWindow {
    #[inline(always)]
    fn at(data: &[u8], position: usize) -> Self {
        let rest = &data[position / 8..];
        let word = match rest.first_chunk() {
            Some(word) => u64::from_le_bytes(*word),
            None => rest.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte)),
        };
        Self { window: word >> (position % 8), end: position }
    }

    #[inline(always)]
    fn take(&mut self, bits: u32) -> usize {
        let value = self.window & ((1 << bits) - 1);
        self.window >>= bits;
        self.end += bits as usize;
        value as usize
    }

    #[inline(always)]
    fn symbol<const SYMBOLS: usize, const WINDOWS: usize>(
        &mut self,
        code: &PrefixCode<SYMBOLS, WINDOWS>,
    ) -> usize {
        let symbol = code.decode(self.window);
        self.take(symbol.bits);
        symbol.value
    }
}
