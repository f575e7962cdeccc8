//! A `.tbl` file, such as an EUD project's `stat_txt.tbl`, has STR's layout with no map around it.
//! It is read as a scenario that has nothing but its table.

use std::collections::BTreeMap;

use crate::bytes::{MapFile, u16_at};
use crate::chk::{
    Index, LAP, Obstacle, Scenario, StoredString, StringId, Table, TableKind, Use, UseKind,
    Wrapped, units,
};
use crate::error::{Cause, Result};
use crate::limits::Limit;

/// Remastered has this much room for a `stat_txt`, by one account.
pub const BUFFER: usize = 64_864;
/// eudplib starts each entry at a multiple of this.
const ALIGNMENT: usize = 4;
/// eudplib makes each entry at least so many bytes longer.
const LEAST_PADDING: usize = 3;

/// The stock Korean file has four entries more than the others.
pub fn is_stat_txt(entries: u32) -> bool {
    matches!(entries, 1547 | 1551)
}

/// Gives what eudplib makes of a table whose entries have these lengths.
pub fn padded_len(entries: impl ExactSizeIterator<Item = usize>) -> usize {
    offsets_len(entries.len()).next_multiple_of(ALIGNMENT)
        + entries.map(|len| (len + LEAST_PADDING).next_multiple_of(ALIGNMENT)).sum::<usize>()
}

/// Each entry runs to the next one's offset, and the last to the end.
pub fn entry_lens(table: &Table) -> Vec<usize> {
    let mut lens = Vec::with_capacity(table.starts.len());
    for (slot, &start) in table.starts.iter().enumerate() {
        let end = match table.starts.get(slot + 1) {
            Some(&next) => next as usize,
            None => table.section.len(),
        };
        lens.push(end.saturating_sub(start as usize));
    }
    lens
}

/// A button's text follows its hotkey and a type from 0 to 5.
pub fn hotkey(entry: &[u8]) -> Option<u8> {
    if let &[key, 0..=5, _, ..] = entry { Some(key) } else { None }
}

pub fn read(file: &dyn MapFile) -> Result<Scenario> {
    let offsets = offsets(file).ok_or(Cause::NotATable)?;
    Limit::Text.check(file.size())?;
    let bytes = file.whole().into_owned();
    let (starts, wrapped) = recover_starts(&offsets, &bytes);
    if starts.iter().any(|&start| start as usize > bytes.len()) || bytes.last() != Some(&0) {
        return Err(Cause::CutShort.into());
    }
    let offsets_len = offsets_len(offsets.len());
    if starts.iter().any(|&start| (start as usize) < offsets_len) {
        return Err(Cause::NotATable.into());
    }

    let strings = strings(&starts, &bytes)?;
    let slots = offsets.len() as u32;
    let uses = strings.iter().map(|it| usage(it.id, &bytes[it.span.clone()], slots)).collect();
    let table = Table {
        kind: TableKind::Str,
        section: 0..bytes.len(),
        slots,
        offsets_len,
        is_regular: true,
        payload_len: 0,
        strings,
        wrapped,
        starts,
        bytes,
    };
    Ok(Scenario {
        len: file.size(),
        version: None,
        version_field: None,
        table,
        uses,
        pinned: Default::default(),
        obstacle: Some(Obstacle::Tbl),
        has_several_tables: false,
        triggers: Default::default(),
        section_faults: Vec::new(),
        terrain: Default::default(),
    })
}

fn offsets_len(entries: usize) -> usize {
    TableKind::Str.offsets_len(entries)
}

/// The format has no signature. What tells it is that the text starts just behind the offsets.
fn offsets(file: &dyn MapFile) -> Option<Vec<usize>> {
    let count = usize::from(u16_at(&file.part(0..2), 0)?);
    // EUD Editor 3 starts a project with a table of no entries.
    if count == 0 {
        return (file.size() == offsets_len(0)).then(Vec::new);
    }

    let end = offsets_len(count);
    let head = file.part(0..end);
    let (words, _) = head.as_chunks();
    let offsets: Vec<usize> =
        words.iter().skip(1).map(|&word| u16::from_le_bytes(word).into()).collect();
    let first = *offsets.first()?;
    (first == end || first == end.next_multiple_of(ALIGNMENT)).then_some(offsets)
}

/// Tools write in order. So an offset that drops was cut to 16 bits, if it follows a NUL in the
/// first lap that lies ahead.
fn recover_starts(offsets: &[usize], bytes: &[u8]) -> (Vec<u32>, Wrapped) {
    let mut starts = Vec::with_capacity(offsets.len());
    let mut wrapped = Wrapped::default();
    let mut furthest = 0;
    for (id, &offset) in (1..).zip(offsets) {
        let mut start = offset;
        if offset < furthest {
            let ahead = offset + (furthest - offset).next_multiple_of(LAP);
            if bytes.get(ahead - 1) == Some(&0) {
                wrapped.ids.push(StringId(id));
                start = ahead;
            }
        }
        furthest = furthest.max(start);
        starts.push(start as u32);
    }
    (starts, wrapped)
}

fn strings(starts: &[u32], bytes: &[u8]) -> Result<Vec<StoredString>> {
    let ends = ends_by_start(starts, bytes);
    let mut strings = Vec::new();
    let mut text_len: usize = 0;
    for (id, &start) in (1..).zip(starts) {
        let start = start as usize;
        let span = start..ends[&start];
        if !span.is_empty() {
            text_len = text_len.saturating_add(span.len());
            strings.push(StoredString { id: StringId(id), span });
        }
    }
    Limit::Text.check(text_len)?;
    Ok(strings)
}

/// An entry's text reaches up to the next entry, without the NULs at its end. Inner NULs part the
/// fields of a unit's name, and belong to the text.
fn ends_by_start(starts: &[u32], bytes: &[u8]) -> BTreeMap<usize, usize> {
    let mut ends: BTreeMap<_, _> = starts.iter().map(|&start| (start as usize, 0)).collect();
    let mut next = bytes.len()..bytes.len();
    for (&start, end) in ends.iter_mut().rev() {
        let room = &bytes[start..next.start];
        let nuls = room.iter().rev().take_while(|&&byte| byte == 0).count();
        // An entry without a NUL of its own reads on into the next.
        *end = if nuls == 0 { next.end } else { next.start - nuls };
        next = start..*end;
    }
    ends
}

/// The game reads every entry by its number.
fn usage(id: StringId, text: &[u8], entries: u32) -> Use {
    let kind = if !is_stat_txt(entries) {
        UseKind::TableText
    } else if id.0 as usize <= units::COUNT {
        UseKind::UnitName
    } else if hotkey(text).is_some() {
        UseKind::ButtonText
    } else {
        UseKind::TableText
    };
    Use {
        id,
        kind,
        index: Index(id.0 - 1),
        action: None,
        in_game: true,
        field_at: 0,
        field_bytes: 0,
    }
}

messages! {
    keep_cp949:
        "Have the tool that writes the table save its Korean as CP949.",
        "테이블을 만드는 도구에서 한글을 CP949로 저장하세요.";
}
