//! A document is made of a scenario, or of an edited document as it would be saved.

use std::cell::LazyCell;
use std::sync::{Arc, OnceLock};

use super::pieces::Pieces;
use super::{Document, Entry, Origin};
use crate::chk::{
    Obstacle, Scenario, SectionFault, StringId, Table, TableKind, Use, UseKinds, Version,
    section_label,
};
use crate::error::{Cause, Error};
use crate::input::{Container, InputKind};
use crate::limits::Limit;
use crate::mpq::Inventory;
use crate::tbl;
use crate::text::{self, Codepage, Reader, Text, Usual};

/// Says what a copy has apart from its strings.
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
        let (pieces, homes) = Pieces::of(table);
        let owners = owners(table);
        let kind = InputKind::of(scenario);
        let (texts, tbl_entry_lens) = match kind {
            InputKind::Map => {
                let first =
                    strings(table).map(|bytes| Reader::first_look(bytes, codepage.as_ref()));
                (second_looks(first.collect(), &owners, codepage.as_ref()), None)
            }
            InputKind::Tbl => {
                (read_tbl(table, &owners, codepage.as_ref()), Some(tbl::entry_lens(table)))
            }
        };
        let usual = Usual::of(&among(&texts, &owners));

        let mut entries: Vec<_> = (table.strings.iter().zip(texts).zip(homes))
            .map(|((stored, text), piece)| Entry {
                is_pinned: scenario.pinned.contains(&stored.id),
                ..Entry::new(stored.id, text, piece)
            })
            .collect();
        let mut textless: Vec<Use> = Vec::new();
        for uses in scenario.uses.chunk_by(|a, b| a.id == b.id) {
            match entries.binary_search_by_key(&uses[0].id, |entry| entry.id) {
                Ok(position) => entries[position].set_uses(uses.into()),
                Err(_) => textless.extend(uses),
            }
        }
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
            refusal: refusal(container, scenario),
            compression: container.compression(),
            codepage,
            usual,
            tbl_entry_lens,
        };
        let (origin, textless, dropped) = (Arc::new(origin), textless.into(), UseKinds::default());
        Self { origin, entries, textless, dropped, slots: table.slots, pieces }
    }

    /// Gives the document that such a copy would be read as. New text can change how the rest is
    /// read, so every string gets its second look again.
    pub fn as_saved(&self, SavedAs { table: table_kind, version, adds_colours }: SavedAs) -> Self {
        let (mut copy, codepage) = (self.clone(), self.origin.codepage.as_ref());
        let owners: Vec<_> = self.owners().into_iter().flatten().collect();
        let stored = owners.iter().map(|owner| owner.stored_len() + 1).sum::<usize>();
        let owners: Vec<_> = owners.iter().filter_map(|owner| self.position(owner.id)).collect();
        let first =
            self.entries.iter().map(|entry| Reader::first_look_again(&entry.text, codepage));
        let texts = second_looks(first.collect(), &owners, codepage);
        let offsets_len = table_kind.word_bytes() * (self.slots as usize + 1);
        let mut section_faults = self.origin.section_faults.clone();
        if adds_colours {
            section_faults.retain(|&fault| fault != SectionFault::NO_COLOURS);
        }
        copy.origin = Arc::new(Origin {
            section_faults,
            version,
            table_kind,
            section_len: offsets_len + self.pieces.gap_bytes() + stored,
            wrapped: Vec::new(),
            compression: Vec::new(),
            usual: Usual::of(&among(&texts, &owners)),
            ..Origin::clone(&self.origin)
        });
        copy.entries.iter_mut().zip(texts).for_each(|(entry, text)| entry.text = text);
        copy.pieces = self.pieces.in_id_order(copy.entries.iter_mut().map(|it| &mut it.piece));
        copy
    }
}

/// An editor that changes a map's encoding may leave the names in its archive as they were.
fn misnamed_sounds(
    container: Container,
    missing: &[StringId],
    entries: &[Entry],
    codepage: Option<&Codepage>,
) -> Vec<StringId> {
    let names = LazyCell::new(|| container.names());
    let is_there = |entry: &&Entry| {
        let has = |name: Vec<u8>| names.as_ref().is_some_and(|names| names.has(&name));
        !entry.as_str().is_ascii() && text::spellings(entry.as_str(), codepage).any(has)
    };
    let entry = |id| entries.binary_search_by_key(id, |entry| entry.id).ok().map(|at| &entries[at]);
    missing.iter().filter_map(entry).filter(is_there).map(|entry| entry.id).collect()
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

/// The code of a hotkey such as `~` is no character in any encoding, so it is read apart.
fn read_tbl(table: &Table, owners: &[usize], codepage: Option<&Codepage>) -> Vec<Arc<Text>> {
    let odd_key = |bytes| tbl::hotkey(bytes).filter(|key| !key.is_ascii());
    let without_keys = strings(table).map(|bytes| &bytes[usize::from(odd_key(bytes).is_some())..]);
    let texts: Vec<_> = without_keys.map(|bytes| Reader::first_look(bytes, codepage)).collect();
    let reader = Reader::of_tbl(codepage, &among(&texts, owners));
    let with_key = |(text, bytes)| {
        let text = reader.second_look_in_tbl(text);
        let Some(key) = odd_key(bytes).map(char::from) else { return text };
        Arc::new(Text::new(bytes, format!("{key}{}", text.as_str()), text.charset, text.doubt))
    };
    texts.into_iter().zip(strings(table)).map(with_key).collect()
}

fn refusal(container: Container, scenario: &Scenario) -> Option<Error> {
    let cause = match scenario.obstacle {
        Some(Obstacle::Incomplete(_)) => Cause::IncompleteScenario,
        Some(Obstacle::Payload) => Cause::Compiled,
        Some(Obstacle::EudTriggers(hazard)) => {
            Cause::EudTriggers(hazard.trigger.number(), hazard.address, hazard.count)
        }
        Some(Obstacle::Irregular) => Cause::IrregularTable,
        Some(Obstacle::StrandedText) => Cause::StrandedText,
        Some(Obstacle::Unreadable(name)) => Cause::UnreadableSection(section_label(name)),
        Some(Obstacle::Stacked) => Cause::StackedSections,
        Some(Obstacle::Tbl) => Cause::IsTable,
        None if scenario.has_several_tables => Cause::SeveralTables,
        None => match (Limit::Rewritten.check(scenario.len), container) {
            (Err(limit), _) => Cause::Limit(limit),
            (_, Container::Archive(archive)) => return Inventory::of(archive).err(),
            (_, Container::Bare(_)) => return None,
        },
    };
    Some(cause.into())
}
