//! A copy of a map is written from an edited document, and then verified.

mod verify;

pub use verify::Promise;

use crate::bytes::MapFile;
use crate::chk::{
    HEADER_BYTES, Players, Scenario, StringId, TableKind, Use, section_bytes, standard_colours,
};
use crate::document::{Document, SavedAs};
use crate::error::Result;
use crate::input::{self, Container};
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

/// A map's scenario, unpacked once for any number of copies.
pub struct Original {
    bytes: Vec<u8>,
    scenario: Scenario,
    is_bare: bool,
}

impl Original {
    pub fn of(file: &[u8]) -> Result<Self> {
        let (container, scenario, bytes) = input::open_whole(&file)?;
        Ok(Self { bytes, scenario, is_bare: container.is_bare() })
    }

    fn container<'a>(&self, file: &'a dyn MapFile) -> Result<Container<'a>> {
        let archive = Archive::find(file).filter(|_| !self.is_bare).transpose()?;
        Ok(archive.map_or(Container::Bare(file), Container::Archive))
    }
}

/// Writes the document, which was made of the `original` in this `file`, into a copy of that.
pub fn copy(
    (file, original): (&[u8], &Original),
    document: &Document,
    saved_as: SavedAs,
    promise: &Promise,
) -> Result<NewMap> {
    let container = original.container(&file)?;
    let scenario = patched(original, document, saved_as);
    let (file, loses_signature) = match container {
        Container::Bare(_) => (scenario, false),
        Container::Archive(archive) => {
            let inventory = Inventory::of(archive)?;
            (inventory.rewrite(&scenario)?, inventory.is_signed())
        }
    };
    promise.verify((container, original), &file)?;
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
    let (old, table) = (&original.scenario, section(new, saved_as.table));
    let mut bytes = Vec::with_capacity(original.bytes.len() + table.len());
    bytes.extend_from_slice(&original.bytes);

    let mut point = |usage: &Use, id: StringId| {
        let field = usage.field();
        bytes[field.clone()].copy_from_slice(&id.0.to_le_bytes()[..field.len()]);
    };
    // An id beyond the table is junk, which may be there for a reason.
    let is_dropped =
        |usage: &&Use| new.dropped().contains(usage.kind) && usage.id.0 <= old.table.slots;
    old.uses.iter().filter(is_dropped).for_each(|usage| point(usage, StringId::NONE));
    for entry in new.entries() {
        entry.uses.iter().for_each(|usage| point(usage, entry.id));
    }
    if let Some((version, field)) = saved_as.version.zip(old.version_field.clone()) {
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

/// Lays the strings out in id order, as editors do. The table is a regular one, and fits its kind.
fn section(document: &Document, kind: TableKind) -> Vec<u8> {
    let (slots, width) = (document.slots() as usize, kind.word_bytes());
    let text_start = width * (1 + slots);
    let mut body = vec![0; text_start + document.pieces().gap_bytes()];
    let owners = document.owners();
    let (mut nuls, mut starts) = (vec![None; owners.len()], vec![None; slots]);
    for entry in document.entries() {
        let nul = *nuls[entry.piece.0].get_or_insert_with(|| {
            body.extend(owners[entry.piece.0].unwrap_or(entry).text.bytes());
            body.push(0);
            body.len() - 1
        });
        starts[entry.id.0 as usize - 1] = Some(nul - entry.stored_len());
    }
    let empty = text_start + memchr::memchr(0, &body[text_start..]).unwrap_or(0);
    let words = [slots].into_iter().chain(starts.iter().map(|start| start.unwrap_or(empty)));
    for (field, word) in body.chunks_exact_mut(width).zip(words) {
        field.copy_from_slice(&(word as u32).to_le_bytes()[..width]);
    }
    body
}
