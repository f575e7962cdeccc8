//! Making a document of a scenario.

use std::sync::Arc;

use super::pieces::Pieces;
use super::{Document, Entry, Origin};
use crate::chk::{Obstacle, Scenario, StringId, Table, TableKind, Use, UseKinds, section_label};
use crate::error::{Cause, Error};
use crate::input::Container;
use crate::limits::Limit;
use crate::mpq::Inventory;
use crate::tbl;
use crate::text::{Charset, Codepage, Encoding, Reader, Text};

impl Document {
    pub fn new(container: Container, scenario: &Scenario, codepage: Option<Codepage>) -> Self {
        let table = &scenario.table;
        let (pieces, homes) = Pieces::of(table);
        let owners = owners(table);
        let is_tbl = table.kind == TableKind::Tbl;
        let read = if is_tbl { read_tbl } else { read };
        let texts = read(table, &owners, codepage.as_ref());
        let korean_encoding = korean_encoding(&among(&texts, &owners));

        let mut entries: Vec<_> = (table.strings.iter().zip(texts).zip(homes))
            .map(|((stored, text), piece)| Entry {
                is_pinned: scenario.pinned.contains(&stored.id),
                ..Entry::new(stored.id, Arc::new(text), piece)
            })
            .collect();
        let mut textless: Vec<Use> = Vec::new();
        for uses in scenario.uses.chunk_by(|a, b| a.id == b.id) {
            match entries.binary_search_by_key(&uses[0].id, |entry| entry.id) {
                Ok(position) => entries[position].set_uses(uses.into()),
                Err(_) => textless.extend(uses),
            }
        }
        let mut dangling: Vec<StringId> =
            textless.iter().map(|usage| usage.id).filter(|&id| !table.has_id(id)).collect();
        dangling.dedup();

        let origin = Origin {
            version: scenario.version,
            table_kind: table.kind,
            section_len: table.section.len(),
            payload_len: table.payload_len,
            is_regular: table.is_regular,
            wrapped: table.wrapped.ids.clone(),
            dangling,
            pinned: scenario.pinned.iter().copied().collect(),
            triggers: scenario.triggers.clone(),
            obstacle: scenario.obstacle,
            refusal: refusal(container, scenario),
            compression: container.compression(),
            codepage,
            korean_encoding,
            tbl_entry_lens: is_tbl.then(|| tbl::entry_lens(table)),
        };
        let (origin, textless, dropped) = (Arc::new(origin), textless.into(), UseKinds::default());
        Self { origin, entries, textless, dropped, slots: table.slots, pieces }
    }
}

/// The position of the longest string in front of each NUL, so that shared text counts once.
fn owners(table: &Table) -> Vec<usize> {
    let span = |position: usize| &table.strings[position].span;
    let mut positions: Vec<_> = (0..table.strings.len()).collect();
    positions.sort_by_key(|&position| span(position).start);
    positions.dedup_by_key(|position| span(*position).end);
    positions
}

fn among<'a>(texts: &'a [Text], positions: &[usize]) -> Vec<&'a Text> {
    positions.iter().map(|&position| &texts[position]).collect()
}

fn read(table: &Table, owners: &[usize], codepage: Option<&Codepage>) -> Vec<Text> {
    let bytes = table.strings.iter().map(|stored| table.bytes_of(&stored.span));
    let texts: Vec<_> = bytes.map(|bytes| Reader::first_look(bytes, codepage)).collect();
    let reader = Reader::of_map(codepage, &among(&texts, owners));
    texts.into_iter().map(|text| reader.second_look(text)).collect()
}

/// The code of a hotkey such as `~` is no character in any encoding, so it is read apart.
fn read_tbl(table: &Table, owners: &[usize], codepage: Option<&Codepage>) -> Vec<Text> {
    let entries = || table.strings.iter().map(|stored| table.bytes_of(&stored.span));
    let odd_key = |bytes| tbl::hotkey(bytes).filter(|key| !key.is_ascii());
    let without_keys = entries().map(|bytes| &bytes[usize::from(odd_key(bytes).is_some())..]);
    let texts: Vec<_> = without_keys.map(|bytes| Reader::first_look(bytes, codepage)).collect();
    let reader = Reader::of_tbl(codepage, &among(&texts, owners));
    let with_key = |(text, bytes): (Text, _)| match odd_key(bytes).map(char::from) {
        Some(key) => Text::new(bytes, format!("{key}{}", text.as_str()), text.charset, text.doubt),
        None => text,
    };
    texts
        .into_iter()
        .map(|text| reader.second_look_in_tbl(text))
        .zip(entries())
        .map(with_key)
        .collect()
}

fn korean_encoding(texts: &[&Text]) -> Option<Encoding> {
    let [cp949, utf8] = [Charset::Cp949, Charset::Utf8].map(|charset| {
        let stored_so = texts.iter().filter(|text| text.charset == charset);
        stored_so.map(|text| text.korean_letters()).sum::<usize>()
    });
    (cp949 + utf8 > 0).then_some(if cp949 > utf8 { Encoding::Cp949 } else { Encoding::Utf8 })
}

pub fn refusal(container: Container, scenario: &Scenario) -> Option<Error> {
    let cause = match scenario.obstacle {
        Some(Obstacle::Incomplete(_)) => Cause::IncompleteScenario,
        Some(Obstacle::Payload) => Cause::Compiled,
        Some(Obstacle::EudTriggers(hazard)) => {
            Cause::EudTriggers { trigger: hazard.trigger.number(), address: hazard.address }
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
