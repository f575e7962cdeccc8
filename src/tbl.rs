//! A `.tbl` file, such as an EUD project's `stat_txt.tbl`, has STR's layout with no map around it.
//! It is read as a scenario that has nothing but its table.

use std::collections::BTreeMap;

use crate::bytes::{MapFile, u16_at};
use crate::chk::{
    Index, LAP, Obstacle, Scenario, StoredString, StringId, Table, TableKind, Use, UseKind, Wrapped,
};
use crate::error::{Cause, Result};
use crate::limits::Limit;

/// Remastered has this much room for a `stat_txt`, by one account.
pub const BUFFER: usize = 64_864;
const UNITS: u32 = 228;

/// The stock Korean file has four entries more than the others.
pub fn is_stat_txt(entries: u32) -> bool {
    matches!(entries, 1547 | 1551)
}

/// Gives what eudplib makes of a table whose entries have these lengths.
pub fn padded_len(entries: impl ExactSizeIterator<Item = usize>) -> usize {
    offsets_len(entries.len()).next_multiple_of(4)
        + entries.map(|len| (len + 3).next_multiple_of(4)).sum::<usize>()
}

/// Each entry runs to the next one's offset, and the last to the end.
pub fn entry_lens(table: &Table) -> Vec<usize> {
    let starts = || table.starts.iter().map(|&start| start as usize);
    let ends = starts().skip(1).chain([table.section.len()]);
    starts().zip(ends).map(|(start, end)| end.saturating_sub(start)).collect()
}

/// A button's text follows its hotkey and a type from 0 to 5.
pub fn hotkey(entry: &[u8]) -> Option<u8> {
    if let &[key, 0..=5, _, ..] = entry { Some(key) } else { None }
}

pub fn read(file: &dyn MapFile) -> Result<Scenario> {
    let offsets = offsets(file).ok_or(Cause::NotATable)?;
    Limit::Text.check(file.size())?;
    let bytes = file.whole().into_owned();
    let (starts, wrapped) = unwrap(&offsets, &bytes);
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
    TableKind::Str.word_bytes() * (entries + 1)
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
    let word = |index: usize| u16_at(&head, 2 * index).map(usize::from);
    word(1).filter(|first| [end, end.next_multiple_of(4)].contains(first))?;
    Some((1..=count).map_while(word).collect())
}

/// Tools write in order, so an offset that drops, and a lap on follows a NUL, was cut to 16 bits.
fn unwrap(offsets: &[usize], bytes: &[u8]) -> (Vec<u32>, Wrapped) {
    let (mut furthest, mut wrapped) = (0_usize, Wrapped::default());
    let starts = offsets.iter().zip(1..).map(|(&offset, id)| {
        let ahead = offset + furthest.saturating_sub(offset).next_multiple_of(LAP);
        let is_wrapped = ahead > offset && bytes.get(ahead - 1) == Some(&0);
        wrapped.ids.extend(is_wrapped.then_some(StringId(id)));
        let start = if is_wrapped { ahead } else { offset };
        furthest = furthest.max(start);
        start as u32
    });
    (starts.collect(), wrapped)
}

/// Inner NULs part a unit name's fields, and belong to the text. The last ones do not.
fn strings(starts: &[u32], bytes: &[u8]) -> Result<Vec<StoredString>> {
    let mut ends: BTreeMap<_, _> = starts.iter().map(|&start| (start as usize, 0)).collect();
    let mut next = bytes.len()..bytes.len();
    for (&start, end) in ends.iter_mut().rev() {
        let len =
            bytes[start..next.start].iter().rposition(|&byte| byte != 0).map_or(0, |at| at + 1);
        // Without a NUL of its own, it reads on into the next.
        *end = if start + len == next.start { next.end } else { start + len };
        next = start..*end;
    }
    let spans = starts.iter().map(|&start| start as usize..ends[&(start as usize)]);
    let strings = spans.zip(1..).map(|(span, id)| StoredString { id: StringId(id), span });
    let strings: Vec<_> = strings.filter(|string| !string.span.is_empty()).collect();
    Limit::Text.check(strings.iter().fold(0, |sum, it| it.span.len().saturating_add(sum)))?;
    Ok(strings)
}

/// The game reads every entry by its number.
fn usage(id: StringId, text: &[u8], entries: u32) -> Use {
    let kind = match is_stat_txt(entries) {
        true if id.0 <= UNITS => UseKind::UnitName,
        true if hotkey(text).is_some() => UseKind::ButtonText,
        _ => UseKind::TableText,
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
