//! The decoder and the encoder share the format's constants and its three prefix codes.

/// A stream's first byte is one of these two.
pub const PLAIN_LITERALS: u8 = 0;
pub const CODED_LITERALS: u8 = 1;

/// A token's first bit is one of these two.
pub const LITERAL_MARK: usize = 0;
pub const COPY_MARK: usize = 1;

pub const SHORTEST_COPY: usize = 2;
/// A copy of this length is the mark that ends a stream.
pub const END: usize = 519;

/// A length is its symbol's base, plus a number of so many extra bits.
pub const LENGTH_BASES: [usize; 16] = [3, 2, 4, 5, 6, 7, 8, 9, 10, 12, 16, 24, 40, 72, 136, 264];
pub const LENGTH_EXTRA_BITS: [u32; 16] = [0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 3, 4, 5, 6, 7, 8];

pub static LENGTHS: PrefixCode<16, 128> =
    PrefixCode::new([2, 3, 3, 3, 4, 4, 4, 5, 5, 5, 5, 6, 6, 6, 7, 7]);

#[rustfmt::skip]
pub static DISTANCES: PrefixCode<64, 256> = PrefixCode::new([
    2, 4, 4, 5, 5, 5, 5, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7,
    7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8,
]);

#[rustfmt::skip]
pub static LITERALS: PrefixCode<256, 8192> = PrefixCode::new([
    11, 12, 12, 12, 12, 12, 12, 12, 12,  8,  7, 12, 12,  7, 12, 12,
    12, 12, 12, 12, 12, 12, 12, 12, 12, 12, 13, 12, 12, 12, 12, 12,
     4, 10,  8, 12, 10, 12, 10,  8,  7,  7,  8,  9,  7,  6,  7,  8,
     7,  6,  7,  7,  7,  7,  8,  7,  7,  8,  8, 12, 11,  7,  9, 11,
    12,  6,  7,  6,  6,  5,  7,  8,  8,  6, 11,  9,  6,  7,  6,  6,
     7, 11,  6,  6,  6,  7,  9,  8,  9,  9, 11,  8, 11,  9, 12,  8,
    12,  5,  6,  6,  6,  5,  6,  6,  6,  5, 11,  7,  5,  6,  5,  5,
     6, 10,  5,  5,  5,  5,  8,  7,  8,  8, 10, 11, 11, 12, 12, 12,
    13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13,
    13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13,
    13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13,
    12, 12, 12, 12, 12, 12, 12, 12, 12, 12, 12, 12, 12, 12, 12, 12,
    12, 12, 12, 12, 12, 12, 12, 12, 12, 12, 12, 12, 12, 12, 12, 12,
    12, 12, 12, 12, 12, 12, 12, 12, 12, 12, 12, 12, 12, 12, 12, 12,
    13, 12, 13, 13, 13, 12, 13, 13, 13, 12, 13, 13, 13, 13, 12, 13,
    13, 13, 12, 12, 12, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13,
]);

/// The low bits of a distance are stored plain: two for the shortest copy, else the dictionary's.
pub fn low_distance_bits(length: usize, dictionary_bits: u32) -> u32 {
    if length == SHORTEST_COPY { 2 } else { dictionary_bits }
}

/// A field is a value that takes so many bits of the stream.
#[derive(Clone, Copy)]
pub struct BitField {
    pub value: usize,
    pub bits: u32,
}

/// The entry is two bytes, so that the tables stay in the processor's cache.
#[derive(Clone, Copy)]
struct CodeEntry {
    symbol: u8,
    size: u8,
}

/// The code is canonical. `WINDOWS` is two to the power of its longest size.
pub struct PrefixCode<const SYMBOLS: usize, const WINDOWS: usize> {
    sizes: [u8; SYMBOLS],
    /// Each symbol's bits are in stream order: inverted, and the first bit lowest.
    bits: [u16; SYMBOLS],
    /// Each possible window of the stream leads to the symbol that starts it.
    by_window: [CodeEntry; WINDOWS],
}

impl<const SYMBOLS: usize, const WINDOWS: usize> PrefixCode<SYMBOLS, WINDOWS> {
    const fn new(sizes: [u8; SYMBOLS]) -> Self {
        let by_window = [CodeEntry { symbol: 0, size: 0 }; WINDOWS];
        let mut code = Self { sizes, bits: [0; SYMBOLS], by_window };
        let mut next: u16 = 0;
        let mut size = 1;
        while 1 << size <= WINDOWS {
            let mut symbol = 0;
            while symbol < SYMBOLS {
                if sizes[symbol] == size {
                    code.assign(symbol, (!next).reverse_bits() >> (16 - size));
                    next += 1;
                }
                symbol += 1;
            }
            next <<= 1;
            size += 1;
        }
        code
    }

    const fn assign(&mut self, symbol: usize, bits: u16) {
        self.bits[symbol] = bits;
        let mut window = bits as usize;
        while window < WINDOWS {
            self.by_window[window] = CodeEntry { symbol: symbol as u8, size: self.sizes[symbol] };
            window += 1 << self.sizes[symbol];
        }
    }

    /// Gives the symbol at the low end of `window`, and how many bits spell it.
    #[inline(always)]
    pub fn decode(&self, window: u64) -> BitField {
        let entry = self.by_window[window as usize % WINDOWS];
        // The remainder changes nothing, but spares the caller's tables a bounds check.
        BitField { value: usize::from(entry.symbol) % SYMBOLS, bits: entry.size.into() }
    }

    pub fn encode(&self, symbol: usize) -> BitField {
        BitField { value: self.bits[symbol].into(), bits: self.sizes[symbol].into() }
    }
}
