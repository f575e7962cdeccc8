//! The format's three fixed prefix codes.

pub const PLAIN_LITERALS: u8 = 0;
pub const CODED_LITERALS: u8 = 1;
/// The length that ends a stream.
pub const END: usize = 519;

pub const LENGTH_BASES: [usize; 16] = [3, 2, 4, 5, 6, 7, 8, 9, 10, 12, 16, 24, 40, 72, 136, 264];
pub const LENGTH_EXTRA_BITS: [u32; 16] = [0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 3, 4, 5, 6, 7, 8];

pub static LENGTHS: Code<16, 128> = Code::new([2, 3, 3, 3, 4, 4, 4, 5, 5, 5, 5, 6, 6, 6, 7, 7]);

#[rustfmt::skip]
pub static DISTANCES: Code<64, 256> = Code::new([
    2, 4, 4, 5, 5, 5, 5, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7,
    7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8,
]);

#[rustfmt::skip]
pub static LITERALS: Code<256, 8192> = Code::new([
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
    if length == 2 { 2 } else { dictionary_bits }
}

/// A canonical code of `SYMBOLS` symbols. `WINDOWS` is two to the power of its longest size.
pub struct Code<const SYMBOLS: usize, const WINDOWS: usize> {
    sizes: [u8; SYMBOLS],
    /// Each symbol's bits in stream order: inverted, and the first bit lowest.
    bits: [u16; SYMBOLS],
    /// The symbol that starts each possible window of the stream, and its size.
    by_window: [(u8, u8); WINDOWS],
}

impl<const SYMBOLS: usize, const WINDOWS: usize> Code<SYMBOLS, WINDOWS> {
    const fn new(sizes: [u8; SYMBOLS]) -> Self {
        let mut code = Self { sizes, bits: [0; SYMBOLS], by_window: [(0, 0); WINDOWS] };
        let (mut next, mut size) = (0_u16, 1);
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
            self.by_window[window] = (symbol as u8, self.sizes[symbol]);
            window += 1 << self.sizes[symbol];
        }
    }

    /// The symbol at the low end of `window`, and its size in bits.
    pub fn decode(&self, window: u64) -> (usize, u32) {
        let (symbol, size) = self.by_window[window as usize % WINDOWS];
        (usize::from(symbol) % SYMBOLS, size.into())
    }

    /// The bits of `symbol`, and how many there are.
    pub fn encode(&self, symbol: usize) -> (usize, u32) {
        (self.bits[symbol].into(), self.sizes[symbol].into())
    }
}
