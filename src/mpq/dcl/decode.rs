//! A table-driven decoder: one 64-bit load holds a whole token.

use super::codes::{
    CODED_LITERALS, DISTANCES, END, LENGTH_BASES, LENGTH_EXTRA_BITS, LENGTHS, LITERALS,
    PLAIN_LITERALS, low_distance_bits,
};

pub struct Decoded {
    pub len: usize,
    /// False if the input ran out before the end mark and before the output was full.
    pub complete: bool,
}

/// Decodes until the stream ends or `out` is full. `None` if it is not a DCL stream.
pub fn decode(stream: &[u8], out: &mut [u8]) -> Option<Decoded> {
    match *stream {
        [PLAIN_LITERALS, bits @ 4..=6, ref data @ ..] => tokens::<false>(data, bits.into(), out),
        [CODED_LITERALS, bits @ 4..=6, ref data @ ..] => tokens::<true>(data, bits.into(), out),
        [] | [_] => Some(Decoded { len: 0, complete: false }),
        _ => None,
    }
}

fn tokens<const CODED: bool>(data: &[u8], dictionary_bits: u32, out: &mut [u8]) -> Option<Decoded> {
    let (mut position, mut len) = (0, 0);
    while len < out.len() {
        let mut token = Token::at(data, position);
        let is_copy = token.take(1) == 1;
        let (length, distance, literal) = if is_copy {
            let symbol = token.symbol(|window| LENGTHS.decode(window));
            let length = LENGTH_BASES[symbol] + token.take(LENGTH_EXTRA_BITS[symbol]);
            if length == END {
                return Some(Decoded { len, complete: token.end <= 8 * data.len() });
            }
            let low_bits = low_distance_bits(length, dictionary_bits);
            let high = token.symbol(|window| DISTANCES.decode(window));
            (length, (high << low_bits) + token.take(low_bits) + 1, 0)
        } else if CODED {
            (1, 0, token.symbol(|window| LITERALS.decode(window)))
        } else {
            (1, 0, token.take(8))
        };
        position = token.end;
        if position > 8 * data.len() {
            return Some(Decoded { len, complete: false });
        }
        if is_copy {
            len = repeat(out, len.checked_sub(distance)?, len, length);
        } else {
            out[len] = literal as u8;
            len += 1;
        }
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

/// The next 57 bits or more, padded with zeros past the end. A token takes at most 30.
struct Token {
    window: u64,
    /// The position in the stream, in bits, after what has been taken.
    end: usize,
}

impl Token {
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
    fn symbol(&mut self, decode: impl Fn(u64) -> (usize, u32)) -> usize {
        let (symbol, bits) = decode(self.window);
        self.take(bits);
        symbol
    }
}
