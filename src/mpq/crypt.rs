//! MPQ hashes names and enciphers words with one table.

/// A name has four hashes, each made with its own page of the table.
#[derive(Clone, Copy)]
pub enum HashKind {
    Slot,
    NameA,
    NameB,
    Key,
}

/// The last of the table's five pages feeds the cipher; the others belong to [`HashKind`].
const CIPHER_PAGE: usize = 4;
const CIPHER_SEED: u32 = 0xEEEE_EEEE;
const HASH_SEED: u32 = 0x7FED_7FED;
const PAGES: usize = 5;

/// The format fills the table from this generator, half a word at a time.
static TABLE: [[u32; 256]; PAGES] = {
    const fn next(state: u32) -> u32 {
        (state * 125 + 3) % 0x002A_AAAB
    }

    let mut table = [[0; 256]; PAGES];
    let mut state = 0x0010_0001;
    let mut byte = 0;
    while byte < 256 {
        let mut page = 0;
        while page < PAGES {
            let high = next(state);
            let low = next(high);
            table[page][byte] = (high << 16) | (low & 0xFFFF);
            state = low;
            page += 1;
        }
        byte += 1;
    }
    table
};

pub fn hash(name: impl AsRef<[u8]>, kind: HashKind) -> u32 {
    let mut hash = HASH_SEED;
    let mut seed = CIPHER_SEED;
    for byte in name.as_ref().iter().map(u8::to_ascii_uppercase) {
        hash = TABLE[kind as usize][usize::from(byte)] ^ hash.wrapping_add(seed);
        seed = seed.wrapping_mul(33).wrapping_add(hash).wrapping_add(u32::from(byte) + 3);
    }
    hash
}

/// Only whole words are enciphered, so up to three last bytes stay plain.
pub const WORD_BYTES: usize = 4;

pub struct Cipher {
    key: u32,
    seed: u32,
}

impl Cipher {
    pub fn new(key: u32) -> Self {
        Self { key, seed: CIPHER_SEED }
    }

    pub fn decrypt(&mut self, word: u32) -> u32 {
        let plain = word ^ self.mask();
        self.advance(plain);
        plain
    }

    fn encrypt(&mut self, plain: u32) -> u32 {
        let word = plain ^ self.mask();
        self.advance(plain);
        word
    }

    fn mask(&mut self) -> u32 {
        self.seed = self.seed.wrapping_add(TABLE[CIPHER_PAGE][self.key as usize & 0xFF]);
        self.key.wrapping_add(self.seed)
    }

    fn advance(&mut self, plain: u32) {
        self.key = (!self.key << 21).wrapping_add(0x1111_1111) | self.key >> 11;
        self.seed = self.seed.wrapping_mul(33).wrapping_add(plain).wrapping_add(3);
    }
}

pub fn decrypt(bytes: &mut [u8], key: u32) {
    apply(bytes, key, Cipher::decrypt);
}

pub fn encrypt(bytes: &mut [u8], key: u32) {
    apply(bytes, key, Cipher::encrypt);
}

/// Applies [`encrypt`] or [`decrypt`] to a member whose sector table, and then each sector, ends
/// at `ends`. The table is keyed as the sector before the first.
pub fn each_sector(member: &mut [u8], ends: &[u32], key: u32, cipher: fn(&mut [u8], u32)) {
    let mut start = 0;
    for (sector, &end) in (-1..).zip(ends) {
        cipher(&mut member[start..end as usize], key.wrapping_add_signed(sector));
        start = end as usize;
    }
}

fn apply(bytes: &mut [u8], key: u32, step: impl Fn(&mut Cipher, u32) -> u32) {
    let mut cipher = Cipher::new(key);
    for word in bytes.as_chunks_mut::<WORD_BYTES>().0 {
        *word = step(&mut cipher, u32::from_le_bytes(*word)).to_le_bytes();
    }
}

/// Lists the few keys under which a stream that starts with `plain` starts with `encrypted`.
pub fn keys_matching(encrypted: u32, plain: u32) -> Vec<u32> {
    // The first mask is the sum of the key, the seed and the cell that the key's low byte picks.
    let key_and_cell = (encrypted ^ plain).wrapping_sub(CIPHER_SEED);
    let mut keys = Vec::new();
    for (low_byte, &cell) in TABLE[CIPHER_PAGE].iter().enumerate() {
        let key = key_and_cell.wrapping_sub(cell);
        if key as usize & 0xFF == low_byte {
            keys.push(key);
        }
    }
    keys
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hashes_match_the_known_constants() {
        let name = "staredit\\scenario.chk";
        assert_eq!(hash(name, HashKind::Slot), 0xAFC8_C05D);
        assert_eq!(hash(name, HashKind::NameA), 0xB701_656E);
        assert_eq!(hash(name, HashKind::NameB), 0xFCFB_1EED);
        assert_eq!(hash("scenario.chk", HashKind::Key), 0x34A7_E5E3);
        assert_eq!(hash("(hash table)", HashKind::Key), 0xC3AF_3770);
    }

    #[test]
    fn a_known_first_word_gives_the_key_away() {
        let encrypted = Cipher::new(0xDEAD_BEEF).encrypt(12);
        assert!(keys_matching(encrypted, 12).contains(&0xDEAD_BEEF));
    }
}
