//! The encoder packs the scenario of a copy.

use super::codes::{
    BitField, COPY_MARK, DISTANCES, END, LENGTH_BASES, LENGTH_EXTRA_BITS, LENGTHS, LITERAL_MARK,
    PLAIN_LITERALS, SHORTEST_COPY, low_distance_bits,
};

const DICTIONARY_BITS: u32 = 6;
/// A distance's high part is one of so many symbols.
const DISTANCE_SYMBOLS: usize = 64;
const WINDOW: usize = DISTANCE_SYMBOLS << DICTIONARY_BITS;
/// The format allows 518, but the buffer of PKWARE's own decoder is sized for this.
const LONGEST_COPY: usize = 516;
/// A plain literal is its mark and its byte.
const LITERAL_BITS: usize = 9;
/// The search is bounded, for data that repeats a few bytes endlessly.
const CANDIDATES_TRIED: usize = 8;
/// A copy of this length is taken at once, without a look at the next byte.
const LONG_ENOUGH: usize = 8;

/// Writes plain literals with the 4 KiB dictionary. A copy waits one byte if a better one starts
/// there.
pub fn encode(data: &[u8]) -> Vec<u8> {
    let mut out =
        BitWriter { bytes: vec![PLAIN_LITERALS, DICTIONARY_BITS as u8], pending: 0, count: 0 };
    let mut dictionary = Dictionary::new(data);
    let mut at = 0;
    let mut here = dictionary.best_copy(at);
    while at < data.len() {
        let next = if here.length < LONG_ENOUGH {
            dictionary.best_copy(at + 1)
        } else {
            BackReference::default()
        };
        if here.gain > 0 && here.gain >= next.gain {
            for field in here.fields() {
                out.push(field);
            }
            at += here.length;
            here = dictionary.best_copy(at);
        } else {
            out.push(literal_field(data[at]));
            at += 1;
            here = next;
        }
    }

    for field in length_fields(END) {
        out.push(field);
    }
    out.finish()
}

fn literal_field(byte: u8) -> BitField {
    BitField { value: usize::from(byte) << 1 | LITERAL_MARK, bits: LITERAL_BITS as u32 }
}

/// Gives the start of a copy: its mark, its length's symbol and the extra bits.
fn length_fields(length: usize) -> [BitField; 3] {
    // The first two bases are out of order.
    let symbol = match length {
        3 => 0,
        2 => 1,
        _ => LENGTH_BASES.partition_point(|&base| base <= length) - 1,
    };
    [
        BitField { value: COPY_MARK, bits: 1 },
        LENGTHS.encode(symbol),
        BitField { value: length - LENGTH_BASES[symbol], bits: LENGTH_EXTRA_BITS[symbol] },
    ]
}

/// A back reference copies `length` bytes, from `distance` bytes earlier.
#[derive(Clone, Copy, Default)]
struct BackReference {
    length: usize,
    distance: usize,
    /// The copy saves this many bits over literals. Zero means that there is no copy.
    gain: usize,
}

impl BackReference {
    fn new(length: usize, distance: usize) -> Self {
        let reach = DISTANCE_SYMBOLS << low_distance_bits(length, DICTIONARY_BITS);
        if length < SHORTEST_COPY || distance > reach {
            return Self::default();
        }
        let copy = Self { length, distance, gain: 0 };
        let cost: u32 = copy.fields().iter().map(|field| field.bits).sum();
        Self { gain: (LITERAL_BITS * length).saturating_sub(cost as usize), ..copy }
    }

    fn fields(&self) -> [BitField; 5] {
        let low_bits = low_distance_bits(self.length, DICTIONARY_BITS);
        let back = self.distance - 1;
        let [mark, length, extra] = length_fields(self.length);
        [
            mark,
            length,
            extra,
            DISTANCES.encode(back >> low_bits),
            BitField { value: back % (1 << low_bits), bits: low_bits },
        ]
    }
}

/// A chain links the earlier positions that start with the same two bytes, nearest first.
/// Positions are stored plus one, so that zero ends a chain. A scenario is mostly runs of zeros,
/// and of a run only the start is linked, since a copy from there is the longest.
struct Dictionary<'a> {
    data: &'a [u8],
    /// Each chain starts here.
    latest: [u32; WINDOW],
    /// Each position within the window leads to the one before it in its chain.
    earlier: [u32; WINDOW],
    /// The positions in front of this one are in the chains.
    indexed: usize,
}

impl<'a> Dictionary<'a> {
    fn new(data: &'a [u8]) -> Self {
        Self { data, latest: [0; WINDOW], earlier: [0; WINDOW], indexed: 0 }
    }

    /// Hashes the two bytes at this position. The factors are just two primes.
    fn chain_of(&self, at: usize) -> usize {
        (usize::from(self.data[at]) * 61 + usize::from(self.data[at + 1]) * 509) % WINDOW
    }

    fn link_up_to(&mut self, end: usize) {
        while self.indexed < end {
            let at = self.indexed;
            let chain = self.chain_of(at);
            self.earlier[at % WINDOW] = self.latest[chain];
            self.latest[chain] = at as u32 + 1;
            let is_run = self.data[at] == self.data[at + 1];
            self.indexed +=
                if is_run { common_start(&self.data[at..], &self.data[at + 1..]) } else { 1 };
        }
    }

    fn best_copy(&mut self, at: usize) -> BackReference {
        let mut best = BackReference::default();
        if at + SHORTEST_COPY > self.data.len() {
            return best;
        }
        self.link_up_to(at);
        let wanted = &self.data[at..self.data.len().min(at + LONGEST_COPY)];

        // The chains skip the inside of a run, so the byte just before is tried apart.
        if at > 0 && self.data[at - 1] == wanted[0] {
            best = BackReference::new(common_start(wanted, &self.data[at - 1..]), 1);
        }

        let mut link = self.latest[self.chain_of(at)] as usize;
        for _ in 0..CANDIDATES_TRIED {
            let Some(from) = link.checked_sub(1) else { break };
            if at - from > WINDOW {
                break;
            }
            // Only a copy that has this byte too can be longer than the best.
            let Some(&to_beat) = wanted.get(best.length) else { break };
            if self.data[from + best.length] == to_beat {
                let copy = BackReference::new(common_start(wanted, &self.data[from..]), at - from);
                if copy.gain > best.gain {
                    best = copy;
                }
            }
            link = self.earlier[from % WINDOW] as usize;
        }
        best
    }
}

/// Counts the bytes that both start with, eight at a time, since a scenario is mostly long runs.
fn common_start(a: &[u8], b: &[u8]) -> usize {
    let mut len = 0;
    while let (Some(&a), Some(&b)) = (a[len..].first_chunk(), b[len..].first_chunk()) {
        match u64::from_le_bytes(a) ^ u64::from_le_bytes(b) {
            0 => len += 8,
            differing => return len + differing.trailing_zeros() as usize / 8,
        }
    }
    len + a[len..].iter().zip(&b[len..]).take_while(|(a, b)| a == b).count()
}

struct BitWriter {
    bytes: Vec<u8>,
    /// The low `count` bits do not fill a byte yet.
    pending: usize,
    count: u32,
}

impl BitWriter {
    fn push(&mut self, BitField { value, bits }: BitField) {
        self.pending |= value << self.count;
        self.count += bits;
        while self.count >= 8 {
            self.bytes.push(self.pending as u8);
            self.pending >>= 8;
            self.count -= 8;
        }
    }

    /// Pads the last byte with zeros.
    fn finish(mut self) -> Vec<u8> {
        if self.count > 0 {
            self.bytes.push(self.pending as u8);
        }
        self.bytes
    }
}
