//! An inventory lists every member of an archive, named or not. It exists only if the archive is
//! plain enough to be rewritten whole.

use std::ops::Range;

use super::Archive;
use super::archive::SCENARIO;
use super::attributes::{ATTRIBUTES, Attributes};
use super::header::HEADER_BYTES;
use super::member::Member;
use super::old_member::OldMember;
use super::tables::{Block, BlockIndex, MOST_ENTRIES, NameHash, TableExtent};
use crate::error::{Cause, Error, Protection, Result};

/// A second scenario of at most two section headers is a decoy that can hold no text.
const LARGEST_DECOY: u32 = 16;

/// A weak signature is a member of this name.
const WEAK_SIGNATURE: &str = "(signature)";
/// A strong signature starts with these bytes, right behind the archive.
const STRONG_SIGNATURE: &[u8] = b"NGIS";

pub struct Inventory<'a> {
    pub(super) archive: Archive<'a>,
    scenario_index: BlockIndex,
    /// The members are in file order, with the scenario among them.
    pub(super) members: Vec<OldMember<'a>>,
    pub(super) attributes: Option<Attributes>,
}

impl<'a> Inventory<'a> {
    pub fn of(archive: Archive<'a>) -> Result<Self> {
        if !is_plain(archive.hash_table)
            || !is_plain(archive.block_table)
            || !archive.hash_table.declared.is_power_of_two()
        {
            return Err(protected(Protection::FalseTables));
        }
        let scenario_index = archive.block_index(SCENARIO).ok_or(Cause::Damaged)?;
        let members = members(&archive, named_blocks(&archive, scenario_index)?)?;
        let mut inventory = Self { archive, scenario_index, members, attributes: None };
        inventory.attributes = inventory.read_attributes()?;
        Ok(inventory)
    }

    fn read_attributes(&self) -> Result<Option<Attributes>> {
        let Some(listed) = self.named(ATTRIBUTES) else {
            return Ok(None);
        };
        let blocks = self.archive.block_table.declared;
        if let Ok(mut member) = Member::open(&self.archive, listed.block, ATTRIBUTES)
            && let Some(attributes) = Attributes::read(&mut member, blocks, self.scenario_index)
        {
            return Ok(Some(attributes));
        }
        Err(protected(Protection::MalformedAttributes))
    }

    pub(super) fn named(&self, name: &str) -> Option<&OldMember<'a>> {
        let index = self.archive.block_index(name)?;
        self.members.iter().find(|member| member.index == index)
    }

    /// No changed copy can keep a signature.
    pub fn is_signed(&self) -> bool {
        // The game ignores the declared size, so it may be junk.
        let declared_end = self.archive.base.checked_add(self.archive.declared_size as usize);
        self.named(WEAK_SIGNATURE).is_some()
            || declared_end.is_some_and(|end| self.has_strong_signature_at(end))
            || self.has_strong_signature_at(self.real_end())
    }

    fn has_strong_signature_at(&self, at: usize) -> bool {
        *self.archive.file.part(at..at.saturating_add(STRONG_SIGNATURE.len())) == *STRONG_SIGNATURE
    }

    /// Gives the end of the last table or member.
    fn real_end(&self) -> usize {
        let tables_end =
            self.archive.hash_table.span().end.max(self.archive.block_table.span().end);
        self.members.iter().map(|member| member.span.end).fold(tables_end, usize::max)
    }

    /// Tells whether `other` holds the same members, apart from the scenario and its checksums.
    pub fn same_members(&self, other: &Inventory) -> bool {
        if self.archive.sector_shift != other.archive.sector_shift
            || self.archive.hash_table_bytes() != other.archive.hash_table_bytes()
            || self.members.len() != other.members.len()
        {
            return false;
        }
        let attributes_index = self.archive.block_index(ATTRIBUTES);
        self.by_index().into_iter().zip(other.by_index()).all(|(old, new)| {
            let is_rewritten =
                old.index == self.scenario_index || Some(old.index) == attributes_index;
            old.index == new.index && (is_rewritten || old.is_same_as(new))
        })
    }

    fn by_index(&self) -> Vec<&OldMember<'a>> {
        let mut members: Vec<_> = self.members.iter().collect();
        members.sort_by_key(|member| member.index);
        members
    }
}

fn is_plain(table: TableExtent) -> bool {
    table.is_whole() && table.declared <= MOST_ENTRIES
}

/// Lists each block that exists and that a name leads to, once and in file order.
fn named_blocks(archive: &Archive, scenario_index: BlockIndex) -> Result<Vec<(BlockIndex, Block)>> {
    let blocks: Vec<_> = archive.blocks().collect();
    let scenario_name = NameHash::of(SCENARIO);
    let mut named = Vec::new();
    for entry in archive.hash_entries() {
        let Some(index) = entry.block_index() else { continue };
        let block = *blocks.get(index.0).ok_or_else(false_member)?;
        let is_second_scenario =
            entry.name == scenario_name && index != scenario_index && block.size > LARGEST_DECOY;
        let is_second_name = entry.name != scenario_name && index == scenario_index;
        if is_second_scenario || is_second_name {
            return Err(protected(Protection::SeveralScenarios));
        }
        if block.has(Block::EXISTS) {
            named.push((index, block));
        }
    }
    named.sort_unstable_by_key(|&(index, block)| (block.position, block.stored_size, index));
    named.dedup();
    Ok(named)
}

/// Refuses members that overlap each other or the header, or that reach beyond the file.
fn members<'a>(
    archive: &Archive<'a>,
    in_file_order: Vec<(BlockIndex, Block)>,
) -> Result<Vec<OldMember<'a>>> {
    let mut members = Vec::new();
    let mut taken_up_to = archive.base + HEADER_BYTES;
    for (index, block) in in_file_order {
        let mut span = 0..0;
        if block.stored_size > 0 {
            span = span_of(archive, block).ok_or_else(false_member)?;
            if span.start < taken_up_to || span.end > archive.file.size() {
                return Err(false_member());
            }
            taken_up_to = span.end;
        }
        members.push(OldMember::new(archive, index, block, span).ok_or_else(false_member)?);
    }
    Ok(members)
}

/// Gives `None` for a block that starts in front of the file.
fn span_of(archive: &Archive, block: Block) -> Option<Range<usize>> {
    let start = archive.base.checked_add_signed(block.position as isize)?;
    Some(start..start.saturating_add(block.stored_size as usize))
}

fn false_member() -> Error {
    protected(Protection::FalseMember)
}

fn protected(how: Protection) -> Error {
    Cause::Protected(how).into()
}
