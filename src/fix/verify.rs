//! The proof that a fixed map is the same map. It reads both files afresh and takes nothing from
//! the plan, so that a fault there cannot hide itself.

use std::collections::{HashMap, HashSet};

use super::patch::is_dropped;
use super::refusal::holds_archive;
use crate::budget::Step;
use crate::chk::{HEADER_BYTES, STR_LIMIT, Scenario, TableKind, Use, UseKinds};
use crate::error::{Result, error};
use crate::input::{self, Container};
use crate::mpq::Inventory;
use crate::text::{Codepage, Map, as_remastered};

/// Returns the fixed map as it reads.
pub fn verify(
    original: &[u8],
    fixed: &[u8],
    steps: &[Step],
    codepage: Option<&Codepage>,
) -> Result<Map> {
    let open = |file| {
        input::open(file)
            .map(|(container, scenario)| (container, Map::new(scenario, codepage.cloned())))
    };
    let (old_container, old) = open(&original)?;
    let reopened = open(&fixed).ok();
    if let (Container::Bare(_), Some((Container::Archive(_), _))) = (old_container, &reopened) {
        return Err(holds_archive());
    }
    let checked = reopened.filter(|(container, new)| {
        is_sound_str(&new.scenario)
            && same_text(&old, new, steps)
            && same_sections((old_container, &old.scenario), (*container, &new.scenario))
                == Ok(true)
            && same_members(old_container, *container)
    });
    checked.map(|(_, new)| new).ok_or_else(|| {
        error!(
            "verification-failed",
            "The fixed copy did not read back as the same map, so it was not kept.",
            "고친 맵을 다시 읽어 보니 원본과 내용이 달라서 저장하지 않았습니다.";
            "Your map is untouched. Check the disk; if it happens again, it is a fault in strlint.",
            "원본은 그대로입니다. 디스크 상태를 확인하고, 계속 이러면 strlint의 버그이니 알려 주세요."
        )
    })
}

fn is_sound_str(scenario: &Scenario) -> bool {
    let table = &scenario.table;
    table.kind == TableKind::Str && table.section.len() <= STR_LIMIT && scenario.obstacle.is_none()
}

/// Every use that was not dropped is where it was, and gives what it gave.
fn same_text(old: &Map, new: &Map, steps: &[Step]) -> bool {
    let place = |map: &Map, found: &Use| {
        (found.kind, found.index, found.action, position(&map.scenario, found))
    };
    let mut new_ids: HashMap<_, _> = (new.scenario.uses.iter())
        .filter(|found| !is_dropped(found, steps))
        .map(|found| (place(new, found), found.id))
        .collect();
    // Thousands of uses may share one long string, which is compared once.
    let mut pairs = HashSet::new();
    for found in old.scenario.uses.iter().filter(|found| !is_dropped(found, steps)) {
        let Some(new_id) = new_ids.remove(&place(old, found)) else { return false };
        pairs.insert((found.id, new_id, UseKinds::FILE_NAMES.contains(found.kind)));
    }
    pairs.extend(old.scenario.pinned.iter().map(|&id| (id, id, false)));
    let text = |bytes| as_remastered(bytes, old.codepage.as_ref()).text;
    new_ids.is_empty()
        && pairs.into_iter().all(|(old_id, new_id, is_file_name)| {
            let (before, after) = (bytes_of(old, old_id), bytes_of(new, new_id));
            before == after || !is_file_name && text(before) == text(after)
        })
}

fn bytes_of(map: &Map, id: u32) -> &[u8] {
    map.entry(id).map_or(&[], |entry| map.bytes_of(entry))
}

/// Where a use's field lies, with the table left out.
fn position(scenario: &Scenario, found: &Use) -> usize {
    let table = &scenario.table.section;
    if found.field_at < table.start { found.field_at } else { found.field_at - table.len() }
}

/// Apart from the table and the ids, the two scenarios have the same bytes.
fn same_sections(old: (Container, &Scenario), new: (Container, &Scenario)) -> Result<bool> {
    const PIECE: usize = 1 << 16;
    let (old_table, new_table) = (&old.1.table.section, &new.1.table.section);
    if old_table.start != new_table.start || old.1.len - old_table.end != new.1.len - new_table.end
    {
        return Ok(false);
    }
    let mut may_differ: Vec<_> = old.1.uses.iter().map(Use::field).collect();
    may_differ.extend([old_table.start - HEADER_BYTES..old_table.end, old.1.len..old.1.len]);
    may_differ.sort_by_key(|range| range.start);

    let (mut before, mut after, mut at) = (old.0.scenario()?, new.0.scenario()?, 0);
    for next in may_differ {
        for start in (at..next.start).step_by(PIECE) {
            let len = PIECE.min(next.start - start);
            let moved =
                if start < old_table.start { start } else { start - old_table.end + new_table.end };
            if before.read(start..start + len)? != after.read(moved..moved + len)? {
                return Ok(false);
            }
        }
        at = next.end;
    }
    Ok(true)
}

fn same_members(old: Container, new: Container) -> bool {
    match (old, new) {
        (Container::Bare(_), Container::Bare(_)) => true,
        (Container::Archive(old), Container::Archive(new)) => {
            matches!((Inventory::of(old), Inventory::of(new)), (Ok(old), Ok(new)) if old.same_members(&new))
        }
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A title with this text, between two other sections.
    fn scenario(title: &[u8], [first, last]: [u8; 2]) -> Vec<u8> {
        let section =
            |name: &[u8], body: &[u8]| [name, &(body.len() as u32).to_le_bytes(), body].concat();
        let table = [&[1, 0, 4, 0], title, &[0]].concat();
        [
            section(b"ERA ", &[first, 0]),
            section(b"STR ", &table),
            section(b"SPRP", &[1, 0, 0, 0]),
            section(b"DIM ", &[last]),
        ]
        .concat()
    }

    #[test]
    fn only_another_encoding_of_the_same_text_passes() {
        let passes = |fixed: Vec<u8>| {
            verify(&scenario("달빛".as_bytes(), [1, 1]), &fixed, &[], None).is_ok()
        };
        let cp949 = |text| crate::text::to_cp949(text).unwrap();
        assert!(passes(scenario(&cp949("달빛"), [1, 1])));
        assert!(!passes(scenario(&cp949("별빛"), [1, 1])));
        assert!(!passes(scenario(&cp949("달빛"), [2, 1])));
        assert!(!passes(scenario(&cp949("달빛"), [1, 2])));
    }
}
