//! A copy of a map is written from an edited document, and then verified.

mod verify;

pub use verify::Promise;

use crate::bytes::MapFile;
use crate::chk::{
    HEADER_BYTES, Players, Scenario, StringId, TableKind, Use, section_bytes, standard_colours,
};
use crate::document::{Document, SavedAs};
use crate::error::Result;
use crate::input::{self, Container, WholeInput};
use crate::mpq::{Archive, Inventory};

pub struct NewMap {
    pub file: Vec<u8>,
    pub is_bare: bool,
    pub loses_signature: bool,
    /// Only a copy for 1.16.1 has these.
    pub differences: Differences,
}

/// 1.16.1 opens a map that has these, but does not play it as Remastered does.
#[derive(Default)]
pub struct Differences {
    /// This is one of the actions that play an Ogg sound.
    pub ogg_sound: Option<Use>,
    pub players: Players,
}

/// An original holds a map's scenario, which is unpacked once for any number of copies.
pub struct Original {
    bytes: Vec<u8>,
    scenario: Scenario,
    is_bare: bool,
}

impl Original {
    pub fn of(file: &[u8]) -> Result<Self> {
        let WholeInput { container, scenario, bytes } = input::open_whole(&file)?;
        Ok(Self { bytes, scenario, is_bare: container.is_bare() })
    }

    fn container<'a>(&self, file: &'a dyn MapFile) -> Result<Container<'a>> {
        if self.is_bare {
            return Ok(Container::Bare(file));
        }
        match Archive::find(file) {
            Some(archive) => Ok(Container::Archive(archive?)),
            None => Ok(Container::Bare(file)),
        }
    }
}

/// Writes the document, which was made of the `original` in this `file`, into a copy of that.
pub fn copy(
    file: &[u8],
    original: &Original,
    document: &Document,
    saved_as: SavedAs,
    promise: &Promise,
) -> Result<NewMap> {
    let container = original.container(&file)?;
    let scenario = patched(original, document, saved_as);
    let mut loses_signature = false;
    let file = match container {
        Container::Bare(_) => scenario,
        Container::Archive(archive) => {
            let inventory = Inventory::of(archive)?;
            loses_signature = inventory.is_signed();
            inventory.rewrite(&scenario)?
        }
    };
    promise.verify(container, original, &file)?;

    let mut differences = Differences::default();
    if promise.is_classic {
        differences.ogg_sound = container.ogg_sound(&original.scenario);
        differences.players = Players::read(&original.bytes, original.scenario.version)?;
    }
    Ok(NewMap { file, is_bare: container.is_bare(), loses_signature, differences })
}

/// Puts the new table, the ids that change, the version and any colours into the scenario. No other
/// byte is touched.
fn patched(original: &Original, new: &Document, saved_as: SavedAs) -> Vec<u8> {
    let old = &original.scenario;
    let table = table_bytes(new, saved_as.table);
    let mut bytes = Vec::with_capacity(original.bytes.len() + table.len());
    bytes.extend_from_slice(&original.bytes);

    for usage in &old.uses {
        // An id beyond the table is junk, which may be there for a reason.
        if new.dropped().contains(usage.kind) && usage.id.0 <= old.table.slots {
            put_id(&mut bytes, usage, StringId::NONE);
        }
    }
    for entry in new.entries() {
        for usage in entry.uses.iter() {
            put_id(&mut bytes, usage, entry.id);
        }
    }
    if let Some(version) = saved_as.version
        && let Some(field) = old.version_field.clone()
    {
        bytes[field].copy_from_slice(&version.0.to_le_bytes());
    }

    let mut sections = section_bytes(saved_as.table.section(), &table);
    // Behind the table a section is sure to be found, while junk may end the scenario.
    if saved_as.adds_colours {
        sections.extend(standard_colours());
    }
    bytes.splice(old.table.section.start - HEADER_BYTES..old.table.section.end, sections);
    bytes
}

fn put_id(scenario: &mut [u8], usage: &Use, id: StringId) {
    put_number(&mut scenario[usage.field()], id.0);
}

/// Writes as many of the number's low bytes as the field takes.
fn put_number(field: &mut [u8], number: u32) {
    field.copy_from_slice(&number.to_le_bytes()[..field.len()]);
}

/// Lays the strings out in id order, as editors do. The table is a regular one, and fits its kind.
fn table_bytes(document: &Document, kind: TableKind) -> Vec<u8> {
    let slots = document.slots() as usize;
    let text_start = kind.offsets_len(slots);
    let mut body = vec![0; text_start + document.pieces().gap_bytes()];

    // A piece's text is written once, and each of its entries counts back from its NUL.
    let owners = document.owners();
    let mut nul_of_piece = vec![None; owners.len()];
    let mut start_of_slot = vec![None; slots];
    for entry in document.entries() {
        let piece = entry.piece.0;
        let nul = match nul_of_piece[piece] {
            Some(nul) => nul,
            None => {
                body.extend(owners[piece].unwrap_or(entry).text.bytes());
                body.push(0);
                body.len() - 1
            }
        };
        nul_of_piece[piece] = Some(nul);
        start_of_slot[entry.id.0 as usize - 1] = Some(nul - entry.stored_len());
    }

    // Empty slots point at the first NUL.
    let first_nul = text_start + memchr::memchr(0, &body[text_start..]).unwrap_or(0);
    let (count, offsets) = body[..text_start].split_at_mut(kind.word_bytes());
    put_number(count, document.slots());
    for (offset, start) in offsets.chunks_exact_mut(kind.word_bytes()).zip(start_of_slot) {
        put_number(offset, start.unwrap_or(first_nul) as u32);
    }
    body
}
