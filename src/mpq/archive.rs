//! An archive is found in a file by its header, and a member in the archive by its name.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use super::compression::Meter;
use super::crypt::HashKind;
use super::header::{ArchiveHeader, HEADER_BYTES, MAGIC};
use super::member::Member;
use super::tables::{
    BLOCK_TABLE, Block, BlockIndex, HASH_TABLE, HashEntry, MOST_ENTRIES, NameHash, TableExtent,
};
use super::{Method, crypt};
use crate::bytes::MapFile;
use crate::error::{Cause, Result};
use crate::limits::Limit;

pub const SCENARIO: &str = "staredit\\scenario.chk";
const HEADER_ALIGNMENT: usize = 512;

const SMALLEST_SECTOR: usize = 512;
/// Only five bits of the sector shift count, as in any shift on x86.
const SHIFT_MASK: u8 = 0x1F;
/// The largest shift gives sectors of 2 GiB. A 32-bit `usize` could not hold the size of larger
/// ones.
const LARGEST_SHIFT: u8 = 22;
/// This gives sectors of 4 KiB, and stands in for a shift that is too large.
const USUAL_SHIFT: u8 = 3;

// A place in the file, even counted in bits, must leave room in a 32-bit `usize`.
const _: () = assert!(Limit::File.max() <= 1 << 28);

/// Remastered asks for US English even when it runs in Korean.
const GAME_LOCALE: u16 = 0x409;
/// Editors store a scenario under this locale, and protectors their decoys.
const NEUTRAL_LOCALE: u16 = 0;

#[derive(Clone, Copy)]
pub struct Archive<'a> {
    pub(super) file: &'a dyn MapFile,
    /// The header lies here in the file, and every position counts from it.
    pub(super) base: usize,
    pub(super) declared_size: u32,
    pub(super) sector_shift: u8,
    pub(super) hash_table: TableExtent,
    pub(super) block_table: TableExtent,
}

impl<'a> Archive<'a> {
    /// Gives `None` if the file has no header at all.
    pub fn find(file: &'a dyn MapFile) -> Option<Result<Self>> {
        // A false header in front of the true one points past the end, as a cut file's does, or
        // declares tables that no file could hold.
        let mut has_header = false;
        let mut first_absurd = None;
        for (start, part) in file.parts(0..file.size()) {
            for (index, header) in part.chunks(HEADER_ALIGNMENT).enumerate() {
                if !header.starts_with(MAGIC) {
                    continue;
                }
                has_header = true;
                let base = start + index * HEADER_ALIGNMENT;
                let Some(archive) = Self::at(file, base, header) else { continue };
                if !archive.hash_table.is_absurd() && !archive.block_table.is_absurd() {
                    return Some(Ok(archive));
                }
                first_absurd.get_or_insert(archive);
            }
        }
        match first_absurd {
            Some(archive) => Some(Ok(archive)),
            None if has_header => Some(Err(Cause::CutShort.into())),
            None => None,
        }
    }

    fn at(file: &'a dyn MapFile, base: usize, header: &[u8]) -> Option<Self> {
        let header = ArchiveHeader::read(header)?;
        if (header.header_size as usize) < HEADER_BYTES {
            return None;
        }
        let shift = header.sector_shift & SHIFT_MASK;
        let extent = |position, entries| TableExtent::new(file, base, position, entries);
        Some(Self {
            file,
            base,
            declared_size: header.archive_size,
            sector_shift: if shift <= LARGEST_SHIFT { shift } else { USUAL_SHIFT },
            hash_table: extent(header.hash_table_position, header.hash_entries)?,
            block_table: extent(header.block_table_position, header.block_entries)?,
        })
    }

    pub(super) fn sector_size(&self) -> usize {
        SMALLEST_SECTOR << self.sector_shift
    }

    /// The bytes are still encrypted.
    pub(super) fn hash_table_bytes(&self) -> Cow<'a, [u8]> {
        self.file.part(self.hash_table.span())
    }

    pub(super) fn hash_entries(&self) -> impl Iterator<Item = HashEntry> + use<'a> {
        self.hash_table.entries(self.file, HASH_TABLE).map(HashEntry::new)
    }

    fn used_hash_entries(&self) -> impl Iterator<Item = HashEntry> + use<'a> {
        self.hash_entries().filter(|entry| entry.block_index().is_some())
    }

    pub(super) fn blocks(&self) -> impl Iterator<Item = Block> + use<'a> {
        self.block_table.entries(self.file, BLOCK_TABLE).map(Block::new)
    }

    /// Finds the entry in the game's locale, or else the last neutral one that the probe meets.
    pub(super) fn block_index(&self, name: &str) -> Option<BlockIndex> {
        if self.hash_table.declared == 0 {
            return None;
        }
        let slot = crypt::hash(name, HashKind::Slot) as usize & (self.hash_table.declared - 1);
        let first = if slot < self.hash_table.held() { slot } else { 0 };
        let one_lap = self.hash_entries().skip(first).chain(self.hash_entries().take(first));

        let wanted = NameHash::of(name);
        let mut neutral = None;
        for entry in one_lap {
            if entry.ends_search() {
                break;
            }
            if entry.name != wanted || entry.platform != 0 {
                continue;
            }
            let Some(index) = entry.block_index() else { continue };
            match entry.locale {
                GAME_LOCALE => return Some(index),
                NEUTRAL_LOCALE => neutral = Some(index),
                _ => {}
            }
        }
        neutral
    }

    /// Gives `None` for a hash table that is larger than the format allows.
    pub fn names(&self) -> Option<Names> {
        if self.hash_table.held() > MOST_ENTRIES {
            return None;
        }
        Some(Names(self.used_hash_entries().map(|entry| entry.name).collect()))
    }

    /// Finds one of these names whose member starts with these bytes. A member that does not unpack
    /// does not count.
    pub fn member_starting<'n>(&self, names: &[&'n [u8]], start: &[u8]) -> Option<&'n [u8]> {
        let mut wanted: HashMap<_, _> =
            names.iter().map(|&name| (NameHash::of(name), name)).collect();
        let blocks: Vec<_> = self.blocks().take(MOST_ENTRIES).collect();
        // All members share one meter, so that their number does not multiply the limit.
        let mut meter = Meter::default();
        for entry in self.hash_entries() {
            let Some(index) = entry.block_index() else { continue };
            let Some(&block) = blocks.get(index.0) else { continue };
            let Some(name) = wanted.remove(&entry.name) else { continue };
            let first = Member::first_bytes(self, block, name, start.len(), &mut meter);
            if first.is_ok_and(|first| first == start) {
                return Some(name);
            }
        }
        None
    }

    fn scenario_block(&self) -> Option<Block> {
        let index = self.block_index(SCENARIO)?;
        self.blocks().nth(index.0).filter(|block| block.has(Block::EXISTS))
    }

    pub fn scenario_methods(&self) -> Vec<Method> {
        if let Some(block) = self.scenario_block()
            && let Ok(mask) = Member::method_mask(self, block, SCENARIO)
        {
            return Method::named_by(mask).collect();
        }
        Vec::new()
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
        let name = NameHash::of(SCENARIO);
        let foreign = self.used_hash_entries().find(|entry| {
            entry.name == name && !matches!(entry.locale, NEUTRAL_LOCALE | GAME_LOCALE)
        })?;
        Some(foreign.locale)
    }
}

/// An archive keeps only hashes of its members' names, so they can be looked up but not listed.
pub struct Names(HashSet<NameHash>);

impl Names {
    pub fn has(&self, name: &[u8]) -> bool {
        self.0.contains(&NameHash::of(name))
    }
}
