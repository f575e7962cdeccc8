//! Finding the header, and a member by its name.

use super::crypt::{self, Hash};
use super::member::Member;
use super::tables::{self, BLOCK_TABLE, Block, ENTRY_BYTES, HASH_TABLE, HashEntry, INDEX_MASK};
use crate::bytes::u32_at;
use crate::error::{Error, Result, error};

pub const SCENARIO: &str = "staredit\\scenario.chk";
pub const MAGIC: &[u8; 4] = b"MPQ\x1A";
pub const HEADER_BYTES: usize = 32;
const HEADER_ALIGNMENT: usize = 512;

/// Remastered asks for US English even when it runs in Korean. Decoys sit at locale 0.
const GAME_LOCALE: u16 = 0x409;

#[derive(Clone, Copy)]
pub struct Archive<'a> {
    pub(super) file: &'a [u8],
    /// Where the header lies in the file. Every position counts from here.
    pub(super) base: usize,
    pub(super) sector_shift: u8,
    pub(super) hash_table: Table<'a>,
    pub(super) block_table: Table<'a>,
}

#[derive(Clone, Copy)]
pub(super) struct Table<'a> {
    pub declared: usize,
    /// As much of the table as the file holds.
    pub bytes: &'a [u8],
}

impl Table<'_> {
    fn held(&self) -> usize {
        self.bytes.len() / ENTRY_BYTES
    }

    pub fn is_whole(&self) -> bool {
        self.held() == self.declared
    }
}

impl<'a> Archive<'a> {
    /// `None` if the file has no header at all.
    pub fn find(file: &'a [u8]) -> Option<Result<Self>> {
        let mut bases = (0..file.len())
            .step_by(HEADER_ALIGNMENT)
            .filter(|&base| file[base..].starts_with(MAGIC))
            .peekable();
        bases.peek()?;
        // A false header in front of the true one points past the end, as a cut file's does.
        Some(bases.find_map(|base| Self::at(file, base)).ok_or_else(Error::cut_short))
    }

    fn at(file: &'a [u8], base: usize) -> Option<Self> {
        let field = |offset| u32_at(file, base + offset);
        let table = |position_at, count_at| {
            let start = base.checked_add_signed(field(position_at)?.cast_signed() as isize)?;
            let declared = (field(count_at)? & INDEX_MASK) as usize;
            let rest = file.get(start..).filter(|rest| !rest.is_empty() || declared == 0)?;
            Some(Table { declared, bytes: &rest[..rest.len().min(declared * ENTRY_BYTES)] })
        };
        if (field(4)? as usize) < HEADER_BYTES {
            return None;
        }
        // Only the low byte counts, and maps with an absurd one work as the usual 4 KiB.
        let sector_shift = Some((field(12)? >> 16) as u8).filter(|&shift| shift <= 22).unwrap_or(3);
        let (hash_table, block_table) = (table(16, 24)?, table(20, 28)?);
        Some(Self { file, base, sector_shift, hash_table, block_table })
    }

    pub(super) fn sector_size(&self) -> usize {
        512 << self.sector_shift
    }

    pub(super) fn hash_entries(&self) -> impl Iterator<Item = HashEntry> + use<'a> {
        tables::entries(self.hash_table.bytes, HASH_TABLE).map(HashEntry::new)
    }

    pub(super) fn blocks(&self) -> impl Iterator<Item = Block> + use<'a> {
        tables::entries(self.block_table.bytes, BLOCK_TABLE).map(Block::new)
    }

    /// The entry in the game's locale, or else the last neutral one that the probe meets.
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

    pub fn scenario(&self) -> Result<Member<'a>> {
        let block = self.block_index(SCENARIO).and_then(|index| self.blocks().nth(index));
        match block.filter(|block| block.has(Block::EXISTS)) {
            Some(block) => Member::open(self, block, SCENARIO),
            None if self.hash_table.is_whole() && self.block_table.is_whole() => Err(error!(
                "no-scenario",
                "This MPQ archive has no staredit\\scenario.chk, so it is not a StarCraft map.",
                "MPQ 파일이지만 안에 staredit\\scenario.chk가 없어서 스타크래프트 맵이 아닙니다.";
                "Give strlint the .scx or .scm that the editor saved.",
                "에디터에서 저장한 .scx나 .scm 파일을 지정하세요."
            )),
            None => Err(Error::cut_short()),
        }
    }
}
