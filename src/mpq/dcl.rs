//! PKWARE DCL ("implode") is the compression that editors write and 1.16.1 reads.
//!
//! Two header bytes give the literal mode and the dictionary size. Tokens follow, read from the
//! low bit: 0 and a literal, or 1, a length and a distance. Three fixed prefix codes spell them.

pub struct Decoded {
    pub len: usize,
    /// Whether the end mark came, or the output was full, before the input ran out.
    pub complete: bool,
}

/// Decodes until the stream ends or `out` is full. Gives `None` if it is not a DCL stream.
pub fn decode(stream: &[u8], out: &mut [u8]) -> Option<Decoded> {
    match *stream {
        [PLAIN_LITERALS, bits @ 4..=6, ref data @ ..] => tokens::<false>(data, bits.into(), out),
        [CODED_LITERALS, bits @ 4..=6, ref data @ ..] => tokens::<true>(data, bits.into(), out),
        [] | [_] => Some(Decoded { len: 0, complete: false }),
        _ => None,
    }
}

/// One 64-bit load holds a whole token, and tables decode it.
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

/// The window holds the next 57 bits or more, padded with zeros past the end. A token takes at
/// most 30.
struct Token {
    window: u64,
    /// What has been taken ends at this bit of the stream.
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

const DICTIONARY_BITS: u32 = 6;
const WINDOW: usize = 64 << DICTIONARY_BITS;
/// The format allows 518, but the buffer of PKWARE's own decoder is sized for this.
const LONGEST_COPY: usize = 516;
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
    let mut history = History::new(data);
    let mut at = 0;
    let mut here = history.best_copy(at);
    while at < data.len() {
        let next =
            if here.length < LONG_ENOUGH { history.best_copy(at + 1) } else { Match::default() };
        if here.gain > 0 && here.gain >= next.gain {
            here.fields().into_iter().for_each(|field| out.push(field));
            at += here.length;
            here = history.best_copy(at);
        } else {
            out.push((usize::from(data[at]) << 1, LITERAL_BITS as u32));
            at += 1;
            here = next;
        }
    }
    length_fields(END).into_iter().for_each(|field| out.push(field));
    out.push((0, 7));
    out.bytes
}

/// A field is a value and its size in bits.
type Field = (usize, u32);

fn length_fields(length: usize) -> [Field; 3] {
    let symbol = match length {
        3 => 0,
        2 => 1,
        _ => LENGTH_BASES.partition_point(|&base| base <= length) - 1,
    };
    [(1, 1), LENGTHS.encode(symbol), (length - LENGTH_BASES[symbol], LENGTH_EXTRA_BITS[symbol])]
}

#[derive(Clone, Copy, Default)]
struct Match {
    length: usize,
    distance: usize,
    /// The copy saves this many bits over literals. Zero means that there is no copy.
    gain: usize,
}

impl Match {
    fn new(length: usize, distance: usize) -> Self {
        let reach = 64 << low_distance_bits(length, DICTIONARY_BITS);
        if length < 2 || distance > reach {
            return Self::default();
        }
        let copy = Self { length, distance, gain: 0 };
        let cost: u32 = copy.fields().iter().map(|(_, bits)| bits).sum();
        Self { gain: (LITERAL_BITS * length).saturating_sub(cost as usize), ..copy }
    }

    fn fields(&self) -> [Field; 5] {
        let low_bits = low_distance_bits(self.length, DICTIONARY_BITS);
        let back = self.distance - 1;
        let [mark, length, extra] = length_fields(self.length);
        [
            mark,
            length,
            extra,
            DISTANCES.encode(back >> low_bits),
            (back % (1 << low_bits), low_bits),
        ]
    }
}

/// A chain links the earlier positions that start with the same two bytes, nearest first.
/// Positions are stored plus one, so that zero ends a chain. A scenario is mostly runs of zeros,
/// and of a run only the start is linked, since a copy from there is the longest.
struct History<'a> {
    data: &'a [u8],
    latest: [u32; WINDOW],
    earlier: [u32; WINDOW],
    indexed: usize,
}

impl<'a> History<'a> {
    fn new(data: &'a [u8]) -> Self {
        Self { data, latest: [0; WINDOW], earlier: [0; WINDOW], indexed: 0 }
    }

    fn chain_of(&self, at: usize) -> usize {
        (usize::from(self.data[at]) * 61 + usize::from(self.data[at + 1]) * 509) % WINDOW
    }

    fn link_up_to(&mut self, end: usize) {
        while self.indexed < end {
            let (at, chain) = (self.indexed, self.chain_of(self.indexed));
            self.earlier[at % WINDOW] = self.latest[chain];
            self.latest[chain] = at as u32 + 1;
            let is_run = self.data[at] == self.data[at + 1];
            self.indexed +=
                if is_run { common_start(&self.data[at..], &self.data[at + 1..]) } else { 1 };
        }
    }

    fn best_copy(&mut self, at: usize) -> Match {
        let mut best = Match::default();
        if at + 2 > self.data.len() {
            return best;
        }
        self.link_up_to(at);
        let wanted = &self.data[at..self.data.len().min(at + LONGEST_COPY)];
        if at > 0 && self.data[at - 1] == wanted[0] {
            best = Match::new(common_start(wanted, &self.data[at - 1..]), 1);
        }
        let mut link = self.latest[self.chain_of(at)] as usize;
        for _ in 0..CANDIDATES_TRIED {
            let Some(from) = link.checked_sub(1).filter(|from| at - from <= WINDOW) else { break };
            let Some(&to_beat) = wanted.get(best.length) else { break };
            if self.data[from + best.length] == to_beat {
                let copy = Match::new(common_start(wanted, &self.data[from..]), at - from);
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
    pending: usize,
    count: u32,
}

impl BitWriter {
    fn push(&mut self, (value, bits): Field) {
        self.pending |= value << self.count;
        self.count += bits;
        while self.count >= 8 {
            self.bytes.push(self.pending as u8);
            self.pending >>= 8;
            self.count -= 8;
        }
    }
}

const PLAIN_LITERALS: u8 = 0;
const CODED_LITERALS: u8 = 1;
/// A copy of this length is the mark that ends a stream.
const END: usize = 519;

const LENGTH_BASES: [usize; 16] = [3, 2, 4, 5, 6, 7, 8, 9, 10, 12, 16, 24, 40, 72, 136, 264];
const LENGTH_EXTRA_BITS: [u32; 16] = [0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 3, 4, 5, 6, 7, 8];

static LENGTHS: Code<16, 128> = Code::new([2, 3, 3, 3, 4, 4, 4, 5, 5, 5, 5, 6, 6, 6, 7, 7]);

#[rustfmt::skip]
static DISTANCES: Code<64, 256> = Code::new([
    2, 4, 4, 5, 5, 5, 5, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7,
    7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8,
]);

#[rustfmt::skip]
static LITERALS: Code<256, 8192> = Code::new([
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
fn low_distance_bits(length: usize, dictionary_bits: u32) -> u32 {
    if length == 2 { 2 } else { dictionary_bits }
}

/// The code is canonical. `WINDOWS` is two to the power of its longest size.
struct Code<const SYMBOLS: usize, const WINDOWS: usize> {
    sizes: [u8; SYMBOLS],
    /// Each symbol's bits are in stream order: inverted, and the first bit lowest.
    bits: [u16; SYMBOLS],
    /// Each possible window of the stream leads to the symbol that starts it, and to its size.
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

    /// Gives the symbol at the low end of `window`, and its size in bits.
    fn decode(&self, window: u64) -> (usize, u32) {
        let (symbol, size) = self.by_window[window as usize % WINDOWS];
        (usize::from(symbol) % SYMBOLS, size.into())
    }

    /// Gives the bits of `symbol`, and how many there are.
    fn encode(&self, symbol: usize) -> (usize, u32) {
        (self.bits[symbol].into(), self.sizes[symbol].into())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn decoded(stream: &[u8], room: usize) -> Option<(Vec<u8>, bool)> {
        let mut out = vec![0; room];
        let decoded = decode(stream, &mut out)?;
        out.truncate(decoded.len);
        Some((out, decoded.complete))
    }

    /// Makes runs of a few different bytes, so that every length and distance occurs.
    fn repetitive() -> impl Strategy<Value = Vec<u8>> {
        let run = (0..6_u8, prop_oneof![9 => 1..4_usize, 1 => 1..700_usize]);
        prop::collection::vec(run, 0..400)
            .prop_map(|runs| runs.into_iter().flat_map(|(byte, len)| vec![byte; len]).collect())
    }

    #[test]
    fn decoding_stops_when_the_output_is_full() {
        assert_eq!(decoded(&encode(&[7; 900]), 10), Some((vec![7; 10], true)));
    }

    #[test]
    fn a_cut_stream_gives_what_it_has_and_says_so() {
        let stream = encode(b"abcdefgh");
        assert_eq!(decoded(&stream[..6], 8), Some((b"abc".to_vec(), false)));
    }

    #[test]
    fn no_copy_is_longer_than_516_bytes() {
        // Seven bytes hold the header, a literal and one copy.
        for run in [517, 518, 519, 2000] {
            let (start, _) = decoded(&encode(&vec![7; run])[..7], run).unwrap();
            assert_eq!(start.len(), 1 + 516);
        }
    }

    #[test]
    fn a_copy_from_before_the_start_is_refused() {
        assert_eq!(decoded(&[0, 4, 0xFF, 0xFF], 8), None);
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: prop::test_runner::RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn both_decoders_read_what_we_encode(
            data in prop_oneof![repetitive(), prop::collection::vec(any::<u8>(), 0..5000)],
        ) {
            let stream = encode(&data);
            prop_assert_eq!(&explode::explode(&stream).unwrap(), &data);
            prop_assert_eq!(decoded(&stream, data.len() + 1), Some((data, true)));
        }

        /// Any bits are a stream. Clearing half of them favours literals, so streams last longer.
        #[test]
        fn any_stream_decodes_as_the_oracle_does(
            mode in 0..2_u8,
            dictionary in 4..7_u8,
            noise in prop::collection::vec(any::<(u8, u8)>(), 0..300),
        ) {
            let mut stream = vec![mode, dictionary];
            stream.extend([0; 900]);
            stream.extend(noise.iter().map(|(a, b)| a & b));
            let mut oracle = Vec::new();
            let _ = std::io::Read::bytes(std::io::BufReader::with_capacity(1, explode::ExplodeReader::new(&stream[..])))
                .try_for_each(|byte| byte.map(|byte| oracle.push(byte)));
            prop_assert!(oracle.len() > 400);
            prop_assert_eq!(decoded(&stream, oracle.len()), Some((oracle, true)));
        }
    }
}
