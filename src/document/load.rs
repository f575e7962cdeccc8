//! A document is made of a scenario, or of an edited document as it would be saved.

use std::cell::LazyCell;
use std::sync::{Arc, OnceLock};

use super::pieces::{PieceIndex, Pieces};
use super::{Document, Entry, Origin};
use crate::chk::{
    Obstacle, Scenario, SectionFault, StringId, Table, TableKind, Use, UseKinds, Version,
    section_label,
};
use crate::error::{Cause, Result};
use crate::input::{Container, InputKind};
use crate::limits::Limit;
use crate::mpq::Inventory;
use crate::tbl;
use crate::text::{self, Codepage, Reader, Text, Usual};

/// These are the properties of a copy, apart from its strings.
#[derive(Clone, Copy)]
pub struct SavedAs {
    pub table: TableKind,
    pub version: Option<Version>,
    /// The copy gets the players' standard colours, which the original lacks.
    pub adds_colours: bool,
}

impl Document {
    pub fn new(container: Container, scenario: &Scenario, codepage: Option<Codepage>) -> Self {
        let table = &scenario.table;
        let kind = InputKind::of(scenario);
        let owners = owners(table);
        let texts = match kind {
            InputKind::Map => read_map(table, &owners, codepage.as_ref()),
            InputKind::Tbl => read_tbl(table, &owners, codepage.as_ref()),
        };
        let usual = Usual::of(&among(&texts, &owners));

        let (pieces, homes) = Pieces::of(table);
        let mut entries = entries(scenario, texts, homes);
        let textless = attach_uses(&mut entries, &scenario.uses);
        let mut empty_ids: Vec<StringId> = textless.iter().map(|usage| usage.id).collect();
        empty_ids.dedup();
        let dangling = empty_ids.iter().copied().filter(|&id| !table.has_id(id)).collect();

        let missing_sounds = container.missing_sounds(scenario);
        let origin = Origin {
            misnamed_sounds: misnamed_sounds(
                container,
                &missing_sounds,
                &entries,
                codepage.as_ref(),
            ),
            is_bare: container.is_bare(),
            kind,
            version: scenario.version,
            table_kind: table.kind,
            section_len: table.section.len(),
            payload_len: table.payload_len,
            is_regular: table.is_regular,
            wrapped: table.wrapped.ids.clone(),
            dangling,
            shared_empty_strings: table.nuls_to_add(&empty_ids),
            pinned: scenario.pinned.iter().copied().collect(),
            missing_sounds,
            triggers: scenario.triggers.clone(),
            section_faults: scenario.section_faults.clone(),
            terrain: OnceLock::new(),
            obstacle: scenario.obstacle,
            refusal: check_writable(container, scenario).err(),
            compression: container.compression(),
            codepage,
            usual,
            tbl_entry_lens: match kind {
                InputKind::Map => None,
                InputKind::Tbl => Some(tbl::entry_lens(table)),
            },
        };
        Self {
            origin: Arc::new(origin),
            entries,
            textless: textless.into(),
            dropped: UseKinds::default(),
            slots: table.slots,
            pieces,
        }
    }

    /// Gives the document that such a copy would be read as. New text can change how the rest is
    /// read, so every string gets its second look again.
    pub fn as_saved(&self, saved_as: SavedAs) -> Self {
        let codepage = self.origin.codepage.as_ref();
        let owners: Vec<_> = self.owner_positions().into_iter().flatten().collect();
        let first_looks =
            self.entries.iter().map(|entry| Reader::first_look_again(&entry.text, codepage));
        let texts = second_looks(first_looks.collect(), &owners, codepage);

        let offsets_len = saved_as.table.offsets_len(self.slots as usize);
        let text_len: usize =
            owners.iter().map(|&owner| self.entries[owner].stored_len() + 1).sum();
        let mut origin = Origin {
            version: saved_as.version,
            table_kind: saved_as.table,
            section_len: offsets_len + self.pieces.gap_bytes() + text_len,
            wrapped: Vec::new(),
            compression: Vec::new(),
            usual: Usual::of(&among(&texts, &owners)),
            ..Origin::clone(&self.origin)
        };
        if saved_as.adds_colours {
            origin.section_faults.retain(|&fault| fault != SectionFault::NO_COLOURS);
        }

        let mut copy = self.clone();
        copy.origin = Arc::new(origin);
        for (entry, text) in copy.entries.iter_mut().zip(texts) {
            entry.text = text;
        }
        copy.pieces =
            self.pieces.in_id_order(copy.entries.iter_mut().map(|entry| &mut entry.piece));
        copy
    }
}

/// Makes an entry without uses of each string. `texts` and `homes` are in the order of the strings.
fn entries(scenario: &Scenario, texts: Vec<Arc<Text>>, homes: Vec<PieceIndex>) -> Vec<Entry> {
    let mut entries = Vec::with_capacity(texts.len());
    for ((stored, text), piece) in scenario.table.strings.iter().zip(texts).zip(homes) {
        let is_pinned = scenario.pinned.contains(&stored.id);
        entries.push(Entry { is_pinned, ..Entry::new(stored.id, text, piece) });
    }
    entries
}

/// Gives each entry its uses, and returns those whose string has no text.
fn attach_uses(entries: &mut [Entry], sorted_uses: &[Use]) -> Vec<Use> {
    let mut textless = Vec::new();
    for uses in sorted_uses.chunk_by(|a, b| a.id == b.id) {
        match entries.binary_search_by_key(&uses[0].id, |entry| entry.id) {
            Ok(position) => entries[position].set_uses(uses.into()),
            Err(_) => textless.extend(uses),
        }
    }
    textless
}

/// An editor that changes a map's encoding may leave the names in its archive as they were.
fn misnamed_sounds(
    container: Container,
    missing: &[StringId],
    entries: &[Entry],
    codepage: Option<&Codepage>,
) -> Vec<StringId> {
    let names = LazyCell::new(|| container.names());
    let mut misnamed = Vec::new();
    for &id in missing {
        let Ok(position) = entries.binary_search_by_key(&id, |entry| entry.id) else { continue };
        let path = entries[position].as_str();
        if !path.is_ascii()
            && let Some(names) = &*names
            && text::spellings(path, codepage).any(|spelling| names.has(&spelling))
        {
            misnamed.push(id);
        }
    }
    misnamed
}

/// Gives the position of the longest string in front of each NUL, so that shared text counts once.
fn owners(table: &Table) -> Vec<usize> {
    let span = |position: usize| &table.strings[position].span;
    let mut positions: Vec<_> = (0..table.strings.len()).collect();
    positions.sort_by_key(|&position| span(position).start);
    positions.dedup_by_key(|position| span(*position).end);
    positions
}

fn among<'a>(texts: &'a [Arc<Text>], positions: &[usize]) -> Vec<&'a Text> {
    positions.iter().map(|&position| &*texts[position]).collect()
}

fn second_looks(
    texts: Vec<Arc<Text>>,
    owners: &[usize],
    codepage: Option<&Codepage>,
) -> Vec<Arc<Text>> {
    let reader = Reader::of_map(codepage, &among(&texts, owners));
    texts.into_iter().map(|text| reader.second_look(text)).collect()
}

fn strings(table: &Table) -> impl Iterator<Item = &[u8]> {
    table.strings.iter().map(|stored| table.bytes_of(&stored.span))
}

fn read_map(table: &Table, owners: &[usize], codepage: Option<&Codepage>) -> Vec<Arc<Text>> {
    let first_looks = strings(table).map(|bytes| Reader::first_look(bytes, codepage));
    second_looks(first_looks.collect(), owners, codepage)
}

/// The code of a hotkey such as `~` is no character in any encoding, so it is read apart.
fn read_tbl(table: &Table, owners: &[usize], codepage: Option<&Codepage>) -> Vec<Arc<Text>> {
    let mut first_looks = Vec::with_capacity(table.strings.len());
    for bytes in strings(table) {
        let without_key = if non_ascii_hotkey(bytes).is_some() { &bytes[1..] } else { bytes };
        first_looks.push(Reader::first_look(without_key, codepage));
    }

    let reader = Reader::of_tbl(codepage, &among(&first_looks, owners));
    let mut texts = Vec::with_capacity(first_looks.len());
    for (first_look, bytes) in first_looks.into_iter().zip(strings(table)) {
        let mut text = reader.second_look_in_tbl(first_look);
        if let Some(key) = non_ascii_hotkey(bytes) {
            let with_key = format!("{}{}", char::from(key), text.as_str());
            text = Arc::new(Text::new(bytes, with_key, text.charset, text.doubt));
        }
        texts.push(text);
    }
    texts
}

fn non_ascii_hotkey(entry: &[u8]) -> Option<u8> {
    tbl::hotkey(entry).filter(|key| !key.is_ascii())
}

/// Refuses a map of which no copy can be written.
fn check_writable(container: Container, scenario: &Scenario) -> Result<()> {
    if let Some(obstacle) = scenario.obstacle {
        return Err(cause_of(obstacle).into());
    }
    if scenario.has_several_tables {
        return Err(Cause::SeveralTables.into());
    }
    Limit::Rewritten.check(scenario.len)?;
    if let Container::Archive(archive) = container {
        // Only an archive that can be rewritten whole has an inventory.
        Inventory::of(archive)?;
    }
    Ok(())
}

fn cause_of(obstacle: Obstacle) -> Cause {
    match obstacle {
        Obstacle::Incomplete(_) => Cause::IncompleteScenario,
        Obstacle::Payload => Cause::Compiled,
        Obstacle::EudTriggers(hazard) => {
            Cause::EudTriggers(hazard.trigger.number(), hazard.address, hazard.count)
        }
        Obstacle::Irregular => Cause::IrregularTable,
        Obstacle::StrandedText => Cause::StrandedText,
        Obstacle::Unreadable(name) => Cause::UnreadableSection(section_label(name)),
        Obstacle::Stacked => Cause::StackedSections,
        Obstacle::Tbl => Cause::IsTable,
    }
}
