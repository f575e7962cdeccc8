//! An MPQ writer, with a field for each trick that protectors play.

use std::io::Read;

use super::huffman::huffman;
use super::sections::put;

pub const SCENARIO: &str = "staredit\\scenario.chk";

/// Every combination of Huffman, zlib, PKWARE DCL and bzip2.
pub fn masks() -> impl Iterator<Item = u8> {
    (1..0x20).filter(|mask| mask & 0x04 == 0)
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Packing {
    Stored,
    /// PKWARE DCL without a method byte.
    Imploded,
    #[default]
    Pkware,
    Zlib,
    /// Every method of this mask, even one that gains nothing.
    Methods(u8),
    /// DCL data under another method's byte.
    Labelled(u8),
}

#[derive(Clone, Debug, Default)]
pub struct Member {
    pub name: String,
    pub bytes: Vec<u8>,
    pub packing: Packing,
    pub is_encrypted: bool,
    pub key_depends_on_position: bool,
    pub locale: u16,
    pub extra_flags: u32,
    /// Leaves out each sector's trailing zeros.
    pub trims_sectors: bool,
    /// Stores no byte for a sector of zeros.
    pub empties_sectors: bool,
    /// The size that its block declares, if not that of its bytes.
    pub declared_size: Option<usize>,
}

impl Member {
    pub fn new(name: &str, bytes: impl Into<Vec<u8>>) -> Self {
        Self { name: name.to_owned(), bytes: bytes.into(), ..Self::default() }
    }

    fn flags(&self) -> u32 {
        let packing = match self.packing {
            Packing::Stored => 0,
            Packing::Imploded => 0x100,
            _ => 0x200,
        };
        let encryption =
            u32::from(self.is_encrypted) << 16 | u32::from(self.key_depends_on_position) << 17;
        0x8000_0000 | packing | encryption | self.extra_flags
    }

    /// The member's bytes in an archive, at this position.
    pub fn stored(&self, position: u32, sector_size: usize) -> Vec<u8> {
        self.encrypted(&self.parts(sector_size), position).collect::<Vec<_>>().concat()
    }

    /// Whether some position of the file holds it, encrypted for that position.
    pub fn is_stored_in(&self, file: &[u8], sector_size: usize) -> bool {
        let parts = self.parts(sector_size);
        (0..file.len()).any(|position| {
            let mut found = file[position..].iter();
            self.encrypted(&parts, position as u32).flatten().all(|it| found.next() == Some(&it))
        })
    }

    /// The packed sectors, behind their table if they need one.
    fn parts(&self, sector_size: usize) -> Vec<Vec<u8>> {
        let mut parts: Vec<_> =
            self.bytes.chunks(sector_size).map(|sector| self.pack(sector)).collect();
        if self.packing != Packing::Stored {
            parts.insert(0, sector_table(&parts));
        }
        parts
    }

    fn encrypted(&self, parts: &[Vec<u8>], position: u32) -> impl Iterator<Item = Vec<u8>> {
        let mut key = hash(self.name.rsplit('\\').next().unwrap_or_default(), 3);
        if self.key_depends_on_position {
            key = key.wrapping_add(position) ^ self.bytes.len() as u32;
        }
        // The first sector has the key itself, so the table in front of it has one less.
        key = key.wrapping_sub(u32::from(self.packing != Packing::Stored));
        (0..).zip(parts).map(move |(index, part)| {
            let mut part = part.clone();
            if self.is_encrypted {
                encrypt(&mut part, key.wrapping_add(index));
            }
            part
        })
    }

    fn pack(&self, sector: &[u8]) -> Vec<u8> {
        let last = || sector.iter().rposition(|&byte| byte != 0).unwrap_or(0);
        let content = if self.trims_sectors { &sector[..=last()] } else { sector };
        let packed = match self.packing {
            Packing::Stored => return sector.to_vec(),
            _ if self.empties_sectors && sector.iter().all(|&byte| byte == 0) => Vec::new(),
            Packing::Imploded => implode(content),
            Packing::Pkware => compress(content, 0x08),
            Packing::Labelled(method) => [vec![method], implode(content)].concat(),
            Packing::Zlib => compress(content, 0x02),
            Packing::Methods(mask) => compress(content, mask),
        };
        if packed.len() < sector.len() { packed } else { sector.to_vec() }
    }
}

#[derive(Clone, Debug)]
pub struct Archive {
    pub members: Vec<Member>,
    pub sector_shift: u16,
    pub hash_slots: usize,
    /// Gives every free hash slot a false entry, so that a search never meets an empty one.
    pub fills_hash_table: bool,
    /// Puts the members and tables in front of the header, at negative positions.
    pub is_header_last: bool,
}

impl Archive {
    pub fn of(scenario: Vec<u8>) -> Self {
        Self::holding([Member::new(SCENARIO, scenario)])
    }

    /// A scenario of whole sectors that are stored just so.
    pub fn of_sectors(sectors: &[Vec<u8>], sector_shift: u16) -> Self {
        let member = Member {
            packing: Packing::Stored,
            extra_flags: 0x200,
            declared_size: Some(sectors.len() * (512 << sector_shift)),
            ..Member::new(SCENARIO, [sector_table(sectors), sectors.concat()].concat())
        };
        Self { sector_shift, ..Self::holding([member]) }
    }

    pub fn holding(members: impl IntoIterator<Item = Member>) -> Self {
        let members = members.into_iter().collect();
        Self {
            members,
            sector_shift: 3,
            hash_slots: 16,
            fills_hash_table: false,
            is_header_last: false,
        }
    }

    /// With a `(signature)` member, of the right size and made-up content.
    pub fn weakly_signed(mut self) -> Self {
        let signature = [vec![0; 8], vec![0x5A; 64]].concat();
        self.members
            .push(Member { packing: Packing::Stored, ..Member::new("(signature)", signature) });
        self
    }

    /// With a made-up strong signature behind the archive.
    pub fn strongly_signed_bytes(&self) -> Vec<u8> {
        [&self.bytes()[..], b"NGIS", &[0x5A; 256]].concat()
    }

    pub fn bytes(&self) -> Vec<u8> {
        if !self.is_header_last {
            return self.laid_out(0);
        }
        let base = self.laid_out(0).len().next_multiple_of(512);
        let mut file = self.laid_out(base as u32);
        file.resize(base, 0);
        file.extend_from_within(..32);
        file[..32].fill(0);
        file
    }

    /// Positions count from `base`.
    fn laid_out(&self, base: u32) -> Vec<u8> {
        let position = |file: &Vec<u8>| (file.len() as u32).wrapping_sub(base);
        let free = if self.fills_hash_table { [1, 2, 0, 0] } else { [u32::MAX; 4] };
        let (mut file, mut hashes, mut blocks) =
            (vec![0; 32], vec![free; self.hash_slots], Vec::new());
        for (index, member) in (0..).zip(&self.members) {
            let stored = member.stored(position(&file), 512 << self.sector_shift);
            blocks.push([
                position(&file),
                stored.len() as u32,
                member.declared_size.unwrap_or(member.bytes.len()) as u32,
                member.flags(),
            ]);
            file.extend(stored);
            let probes = (hash(&member.name, 0) as usize..).map(|slot| slot % self.hash_slots);
            let slot = probes
                .take(self.hash_slots)
                .find(|&slot| hashes[slot] == free)
                .expect("a free slot");
            // The byte after the platform is unused, and real maps have junk in it.
            hashes[slot] = [
                hash(&member.name, 1),
                hash(&member.name, 2),
                u32::from(member.locale) | 0xFF << 24,
                index,
            ];
        }
        let [hashes_at, blocks_at] =
            [(&hashes, "(hash table)"), (&blocks, "(block table)")].map(|(table, name)| {
                let (at, mut bytes) = (position(&file), words(table.as_flattened()));
                encrypt(&mut bytes, hash(name, 3));
                file.extend(bytes);
                at
            });
        let (size, shift) = (file.len() as u32, u32::from(self.sector_shift) << 16);
        let header = [
            0x1A51_504D,
            32,
            size,
            shift,
            hashes_at,
            blocks_at,
            hashes.len() as u32,
            blocks.len() as u32,
        ];
        put(&mut file, 0, &words(&header));
        file
    }
}

fn words(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

fn sector_table(sectors: &[Vec<u8>]) -> Vec<u8> {
    let lens = [4 * (sectors.len() + 1)].into_iter().chain(sectors.iter().map(Vec::len));
    let ends = lens.scan(0, |end, len| {
        *end += len as u32;
        Some(*end)
    });
    ends.flat_map(u32::to_le_bytes).collect()
}

/// A sector: the mask, and what comes of its methods.
pub fn compress(content: &[u8], mask: u8) -> Vec<u8> {
    let mut bytes = content.to_vec();
    for bit in [0x01, 0x02, 0x08, 0x10] {
        bytes = match mask & bit {
            0x01 => huffman(&bytes),
            0x02 => all_of(flate2::read::ZlibEncoder::new(&*bytes, flate2::Compression::new(4))),
            0x08 => implode(&bytes),
            0x10 => all_of(bzip2::read::BzEncoder::new(&*bytes, bzip2::Compression::best())),
            _ => bytes,
        };
    }
    [vec![mask], bytes].concat()
}

fn all_of(mut encoder: impl Read) -> Vec<u8> {
    let mut bytes = Vec::new();
    encoder.read_to_end(&mut bytes).expect("memory can be read");
    bytes
}

/// DCL that knows only runs, which is enough to shrink triggers and terrain.
pub fn implode(mut data: &[u8]) -> Vec<u8> {
    let (mut stream, mut pending, mut held) = (vec![0, 4], 0_u64, 0);
    let mut write = |value: u64, bits: u32| {
        (pending, held) = (pending | value << held, held + bits);
        while held >= 8 {
            stream.push(pending as u8);
            (pending, held) = (pending >> 8, held - 8);
        }
    };
    let mut previous = None;
    while let Some(&byte) = data.first() {
        let run = data.iter().take(518).take_while(|&&next| Some(next) == previous).count();
        let taken = match run {
            264.. => {
                write(1 | (run as u64 - 264) << 8 | 0b11 << 16, 22);
                run
            }
            3.. => {
                write(0b11111, 9);
                3
            }
            _ => {
                write(u64::from(byte) << 1, 9);
                1
            }
        };
        (previous, data) = (Some(byte), &data[taken..]);
    }
    // The length 519 ends the stream.
    write(1 | 255 << 8, 16 + 7);
    stream
}

static CRYPT_TABLE: std::sync::LazyLock<[[u32; 5]; 256]> = std::sync::LazyLock::new(|| {
    let mut seed = 0x0010_0001_u32;
    let mut next = || {
        seed = (seed * 125 + 3) % 0x2A_AAAB;
        seed & 0xFFFF
    };
    std::array::from_fn(|_| std::array::from_fn(|_| next() << 16 | next()))
});

fn sum(terms: &[u32]) -> u32 {
    terms.iter().fold(0, |sum, term| sum.wrapping_add(*term))
}

fn hash(name: &str, kind: usize) -> u32 {
    let step = |(a, b): (u32, u32), byte: u8| {
        let a = CRYPT_TABLE[usize::from(byte)][kind] ^ sum(&[a, b]);
        (a, sum(&[byte.into(), a, b, b << 5, 3]))
    };
    name.to_ascii_uppercase().bytes().fold((0x7FED_7FED, 0xEEEE_EEEE), step).0
}

fn encrypt(bytes: &mut [u8], mut key: u32) {
    let mut seed = 0xEEEE_EEEE;
    for word in bytes.as_chunks_mut().0 {
        let plain = u32::from_le_bytes(*word);
        seed = sum(&[seed, CRYPT_TABLE[key as usize & 0xFF][4]]);
        *word = (plain ^ sum(&[key, seed])).to_le_bytes();
        key = sum(&[!key << 21, 0x1111_1111]) | key >> 11;
        seed = sum(&[plain, seed, seed << 5, 3]);
    }
}
