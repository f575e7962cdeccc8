//! An archive's header leads to two tables: names lead to blocks, and blocks to a member's bytes.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::compression::Meter;
use super::crypt::{Cipher, Hash};
use super::member::Member;
use super::{Method, crypt};
use crate::bytes::{MapFile, u32_at};
use crate::error::{Cause, Result};
use crate::limits::Limit;

pub const SCENARIO: &str = "staredit\\scenario.chk";
pub const MAGIC: &[u8; 4] = b"MPQ\x1A";
pub const HEADER_BYTES: usize = 32;
const HEADER_ALIGNMENT: usize = 512;
/// From a table of 256 MiB on, StormLib takes the header for a decoy.
const ABSURD_ENTRIES: usize = 0x1000_0000 / ENTRY_BYTES;
/// The largest shift gives sectors of 2 GiB. A 32-bit `usize` could not hold the size of larger
/// ones.
const LARGEST_SHIFT: u8 = 22;

// A place in the file, even counted in bits, must leave room in a 32-bit `usize`.
const _: () = assert!(Limit::File.max() <= 1 << 28);

/// Remastered asks for US English even when it runs in Korean. Decoys sit at locale 0.
const GAME_LOCALE: u16 = 0x409;

#[derive(Clone, Copy)]
pub struct Archive<'a> {
    pub(super) file: &'a dyn MapFile,
    /// The header lies here in the file, and every position counts from it.
    pub(super) base: usize,
    pub(super) sector_shift: u8,
    pub(super) hash_table: Table,
    pub(super) block_table: Table,
}

#[derive(Clone, Copy)]
pub(super) struct Table {
    pub declared: usize,
    start: usize,
    /// The file holds this many bytes of the table.
    pub len: usize,
}

impl Table {
    pub fn span(&self) -> Range<usize> {
        self.start..self.start + self.len
    }

    fn held(&self) -> usize {
        self.len / ENTRY_BYTES
    }

    pub fn is_whole(&self) -> bool {
        self.held() == self.declared
    }
}

impl<'a> Archive<'a> {
    /// Gives `None` if the file has no header at all.
    pub fn find(file: &'a dyn MapFile) -> Option<Result<Self>> {
        // A false header in front of the true one points past the end, as a cut file's does, or
        // declares tables that no file could hold.
        let mut last_resort = None;
        for (start, piece) in file.pieces(0..file.size()) {
            let spans = (start..).step_by(HEADER_ALIGNMENT).zip(piece.chunks(HEADER_ALIGNMENT));
            for (base, header) in spans.filter(|(_, header)| header.starts_with(MAGIC)) {
                match Self::at(file, base, header) {
                    Some(archive) if !archive.has_absurd_table() => return Some(Ok(archive)),
                    found => last_resort = Some(last_resort.flatten().or(found)),
                }
            }
        }
        last_resort.map(|archive| archive.ok_or_else(|| Cause::CutShort.into()))
    }

    fn has_absurd_table(&self) -> bool {
        self.hash_table.declared.max(self.block_table.declared) >= ABSURD_ENTRIES
    }

    fn at(file: &'a dyn MapFile, base: usize, header: &[u8]) -> Option<Self> {
        let field = |offset| u32_at(header, offset);
        let table = |position_at, count_at| {
            let start = base.checked_add_signed(field(position_at)?.cast_signed() as isize)?;
            let declared = (field(count_at)? & INDEX_MASK) as usize;
            let rest = file.size().checked_sub(start).filter(|&rest| rest > 0 || declared == 0)?;
            Some(Table { declared, start, len: rest.min(declared.saturating_mul(ENTRY_BYTES)) })
        };
        if (field(4)? as usize) < HEADER_BYTES {
            return None;
        }
        // Only five bits count, as x86 shifts. A size that overflows is read as the usual 4 KiB.
        let shift = (field(12)? >> 16) as u8 & 0x1F;
        let sector_shift = if shift <= LARGEST_SHIFT { shift } else { 3 };
        let (hash_table, block_table) = (table(16, 24)?, table(20, 28)?);
        Some(Self { file, base, sector_shift, hash_table, block_table })
    }

    pub(super) fn sector_size(&self) -> usize {
        512 << self.sector_shift
    }

    /// The bytes are still encrypted.
    pub(super) fn hash_table_bytes(&self) -> Cow<'a, [u8]> {
        self.file.part(self.hash_table.span())
    }

    pub(super) fn hash_entries(&self) -> impl Iterator<Item = HashEntry> + use<'a> {
        entries(self.file, self.hash_table.span(), HASH_TABLE).map(HashEntry::new)
    }

    pub(super) fn blocks(&self) -> impl Iterator<Item = Block> + use<'a> {
        entries(self.file, self.block_table.span(), BLOCK_TABLE).map(Block::new)
    }

    /// Finds the entry in the game's locale, or else the last neutral one that the probe meets.
    pub(super) fn block_index(&self, name: &str) -> Option<usize> {
        let slot =
            crypt::hash(name, Hash::Slot) as usize & self.hash_table.declared.checked_sub(1)?;
        let first = if slot < self.hash_table.held() { slot } else { 0 };
        let wanted = HashEntry::name_of(name);
        let one_lap = self.hash_entries().skip(first).chain(self.hash_entries().take(first));
        let mut neutral = None;
        for entry in one_lap.take_while(|entry| !entry.ends_search()) {
            let matches = entry.name == wanted && entry.platform == 0;
            match (entry.block_index().filter(|_| matches), entry.locale) {
                (Some(index), GAME_LOCALE) => return Some(index),
                (Some(index), 0) => neutral = Some(index),
                _ => {}
            }
        }
        neutral
    }

    /// Gives `None` for a hash table that is larger than the format allows.
    pub fn names(&self) -> Option<Names> {
        let named = self.hash_entries().filter(|entry| entry.block_index().is_some());
        (self.hash_table.held() <= MOST_ENTRIES).then(|| Names(named.map(|it| it.name).collect()))
    }

    /// Finds one of these names whose member starts with these bytes. A member that does not unpack
    /// does not count.
    pub fn member_starting<'n>(&self, names: &[&'n [u8]], start: &[u8]) -> Option<&'n [u8]> {
        let mut wanted: HashMap<_, _> =
            names.iter().map(|&name| (HashEntry::name_of(name), name)).collect();
        let blocks: Vec<_> = self.blocks().take(MOST_ENTRIES).collect();
        // All members share one meter, so that their number does not multiply the limit.
        let mut meter = Meter::default();
        for entry in self.hash_entries() {
            let Some(&block) = entry.block_index().and_then(|it| blocks.get(it)) else { continue };
            let Some(name) = wanted.remove(&entry.name) else { continue };
            let first = Member::first_bytes(self, block, name, start.len(), &mut meter);
            if first.is_ok_and(|first| first == start) {
                return Some(name);
            }
        }
        None
    }

    fn scenario_block(&self) -> Option<Block> {
        self.blocks().nth(self.block_index(SCENARIO)?).filter(|block| block.has(Block::EXISTS))
    }

    pub fn scenario_methods(&self) -> Vec<Method> {
        let mask = |block| Member::method_mask(self, block, SCENARIO).ok();
        Method::named_by(self.scenario_block().and_then(mask).unwrap_or(0)).collect()
    }

    pub fn scenario(&self) -> Result<Member<'a>> {
        match self.scenario_block() {
            Some(block) => Member::open(self, block, SCENARIO),
            None if self.hash_table.is_whole() && self.block_table.is_whole() => {
                Err(Cause::NoScenario(self.foreign_locale()).into())
            }
            None => Err(Cause::CutShort.into()),
        }
    }

    /// Gives the locale of a scenario that is there, but where the game does not look.
    pub fn foreign_locale(&self) -> Option<u16> {
        let name = HashEntry::name_of(SCENARIO);
        let entries =
            self.hash_entries().filter(|it| it.name == name && it.block_index().is_some());
        entries.map(|it| it.locale).find(|locale| ![0, GAME_LOCALE].contains(locale))
    }
}

/// The names of an archive's members, of which it keeps only hashes.
pub struct Names(HashSet<[u32; 2]>);

impl Names {
    pub fn has(&self, name: &[u8]) -> bool {
        self.0.contains(&HashEntry::name_of(name))
    }
}

/// The format allows no larger table.
pub const MOST_ENTRIES: usize = 0x8_0000;
const ENTRY_BYTES: usize = 16;
const HASH_TABLE: &str = "(hash table)";
pub const BLOCK_TABLE: &str = "(block table)";

/// The game multiplies counts and indexes by 16, which drops their top four bits.
const INDEX_MASK: u32 = 0x0FFF_FFFF;

/// Reads and decrypts as it goes, because a protector's table can be as large as the file.
fn entries<'a>(
    file: &'a dyn MapFile,
    span: Range<usize>,
    name: &str,
) -> impl Iterator<Item = [u32; 4]> + use<'a> {
    let mut cipher = Cipher::new(crypt::hash(name, Hash::Key));
    let stored = file.pieces(span).flat_map(|(_, piece)| {
        let (entries, _) = piece.as_chunks::<4>().0.as_chunks::<4>();
        entries.to_vec()
    });
    stored.map(move |entry| entry.map(|word| cipher.decrypt(u32::from_le_bytes(word))))
}

#[derive(Clone, Copy)]
pub struct HashEntry {
    pub name: [u32; 2],
    pub locale: u16,
    pub platform: u8,
    block: u32,
}

impl HashEntry {
    const NEVER_USED: u32 = 0xFFFF_FFFF;
    const DELETED: u32 = 0xFFFF_FFFE;

    pub fn new([name_a, name_b, language, block]: [u32; 4]) -> Self {
        // The platform is one byte: the byte after it is 0xFF in some maps.
        let (locale, platform) = (language as u16, (language >> 16) as u8);
        Self { name: [name_a, name_b], locale, platform, block }
    }

    pub fn name_of(name: impl AsRef<[u8]>) -> [u32; 2] {
        [crypt::hash(&name, Hash::NameA), crypt::hash(&name, Hash::NameB)]
    }

    pub fn ends_search(&self) -> bool {
        self.block == Self::NEVER_USED
    }

    pub fn block_index(&self) -> Option<usize> {
        (self.block < Self::DELETED).then_some((self.block & INDEX_MASK) as usize)
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Block {
    /// Where the member starts, counted from the header. It is negative in some protected maps.
    pub position: i32,
    pub stored_size: u32,
    pub size: u32,
    pub flags: u32,
}

impl Block {
    pub const IMPLODED: u32 = 0x0000_0100;
    pub const COMPRESSED: u32 = 0x0000_0200;
    pub const ENCRYPTED: u32 = 0x0001_0000;
    pub const KEY_FROM_POSITION: u32 = 0x0002_0000;
    /// The game ignores this flag; other readers honour it.
    pub const SINGLE_UNIT: u32 = 0x0100_0000;
    pub const SECTOR_CHECKSUMS: u32 = 0x0400_0000;
    pub const EXISTS: u32 = 0x8000_0000;

    pub fn new([position, stored_size, size, flags]: [u32; 4]) -> Self {
        Self { position: position.cast_signed(), stored_size, size, flags }
    }

    pub fn words(&self) -> [u32; 4] {
        [self.position.cast_unsigned(), self.stored_size, self.size, self.flags]
    }

    pub fn has(&self, flags: u32) -> bool {
        self.flags & flags != 0
    }

    pub fn has_sector_table(&self) -> bool {
        self.has(Self::IMPLODED | Self::COMPRESSED)
    }

    pub fn key_depends_on_position(&self) -> bool {
        self.has(Self::ENCRYPTED) && self.has(Self::KEY_FROM_POSITION)
    }

    /// Gives the key of this block's first sector, if it is encrypted and has this name.
    pub fn key(&self, name: impl AsRef<[u8]>) -> Option<u32> {
        let file_name = name.as_ref().rsplit(|&byte| byte == b'\\').next().unwrap_or_default();
        self.has(Self::ENCRYPTED).then(|| self.key_from(crypt::hash(file_name, Hash::Key)))
    }

    pub fn key_from(&self, name_key: u32) -> u32 {
        if self.key_depends_on_position() {
            name_key.wrapping_add_signed(self.position) ^ self.size
        } else {
            name_key
        }
    }
}
