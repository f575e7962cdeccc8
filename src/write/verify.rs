//! The verifier proves that a copy is the same map, but for what was promised to change. It reads
//! both files afresh and takes nothing from the plan or its document, so that a fault there cannot
//! hide.

use std::collections::{BTreeMap, HashMap, HashSet};

use crate::budget::Step;
use crate::chk::{
    HEADER_BYTES, STR_LIMIT, Scenario, StringId, TableKind, Use, UseKind, UseKinds, Version,
};
use crate::edits::Edits;
use crate::error::{Cause, Result};
use crate::input::{self, Container};
use crate::mpq::Inventory;
use crate::text::{Codepage, Text, with_bare_breaks};

/// A promise lists all that may differ.
#[derive(Default)]
pub struct Promise {
    /// The uses of these ids show this text from now on.
    new_texts: BTreeMap<StringId, String>,
    dropped: UseKinds,
    drops_carriage_returns: bool,
    codepage: Option<Codepage>,
}

impl Promise {
    pub fn new(steps: &[Step], edits: &Edits, codepage: Option<Codepage>) -> Self {
        Self {
            dropped: Step::dropped_by(steps),
            drops_carriage_returns: steps.contains(&Step::CarriageReturns),
            codepage,
            new_texts: edits.iter().map(|(&id, new)| (id, new.text.clone())).collect(),
        }
    }

    pub(super) fn verify(&self, original: &[u8], copy: &[u8]) -> Result<()> {
        let (old_container, old) = input::open(&original)?;
        let (container, new) = input::open(&copy).map_err(|_| Cause::VerificationFailed)?;
        // A smaller table can move an archive inside a bare scenario to where readers look for one.
        if let (Container::Bare(_), Container::Archive(_)) = (old_container, container) {
            return Err(Cause::HoldsArchive.into());
        }
        let is_true = is_sound(&old, &new)
            && self.holds_for_text(&old, &new, &old_container.missing_sounds(&old))
            && same_sections((old_container, &old), (container, &new)) == Ok(true)
            && same_members(old_container, container);
        if is_true { Ok(()) } else { Err(Cause::VerificationFailed.into()) }
    }

    /// Every use that was not dropped is where it was, and gives what it should. The name of a
    /// file keeps its bytes, unless it is that of a missing sound.
    fn holds_for_text(&self, old: &Scenario, new: &Scenario, missing_sounds: &[StringId]) -> bool {
        let stays = |usage: &&Use| !self.dropped.contains(usage.kind);
        let place = |scenario, usage: &Use| {
            (usage.kind, usage.index, usage.action, position(scenario, usage))
        };
        let mut new_ids: HashMap<_, _> =
            new.uses.iter().filter(stays).map(|usage| (place(new, usage), usage.id)).collect();
        // Thousands of uses may share one long string, which is compared once.
        let mut pairs = HashSet::new();
        for usage in old.uses.iter().filter(stays) {
            let Some(new_id) = new_ids.remove(&place(old, usage)) else { return false };
            let is_stray =
                usage.kind == UseKind::SoundPath && missing_sounds.binary_search(&usage.id).is_ok();
            pairs.insert((
                usage.id,
                new_id,
                UseKinds::FILE_NAMES.contains(usage.kind) && !is_stray,
            ));
        }
        pairs.extend(old.pinned.iter().map(|&id| (id, id, false)));
        new_ids.is_empty()
            && pairs.into_iter().all(|(old_id, new_id, is_file_name)| {
                let (before, after) = (old.table.text_of(old_id), new.table.text_of(new_id));
                if is_file_name { before == after } else { self.allows(old_id, before, after) }
            })
    }

    fn allows(&self, id: StringId, before: &[u8], after: &[u8]) -> bool {
        let read = |bytes| Text::as_remastered_reads(bytes, self.codepage.as_ref());
        let is_as_meant = |meant: &str| {
            let shown = read(after);
            shown.as_str() == meant
                || self.drops_carriage_returns && shown.as_str() == with_bare_breaks(meant)
        };
        match self.new_texts.get(&id) {
            Some(promised) => is_as_meant(promised),
            None => before == after || is_as_meant(read(before).as_str()),
        }
    }
}

fn is_sound(old: &Scenario, new: &Scenario) -> bool {
    let is_readable = match new.table.kind {
        TableKind::Str => new.table.section.len() <= STR_LIMIT && new.version == old.version,
        TableKind::StrX => {
            new.version.is_some() && new.version == old.version.and_then(Version::for_strx)
        }
    };
    is_readable && new.obstacle.is_none()
}

/// Finds where a use's field lies, with the table left out.
fn position(scenario: &Scenario, usage: &Use) -> usize {
    let table = &scenario.table.section;
    if usage.field_at < table.start { usage.field_at } else { usage.field_at - table.len() }
}

/// Apart from the table, the ids and the version, the two scenarios have the same bytes.
fn same_sections(old: (Container, &Scenario), new: (Container, &Scenario)) -> Result<bool> {
    const PIECE: usize = 1 << 16;
    let (old_table, new_table) = (&old.1.table.section, &new.1.table.section);
    if old_table.start != new_table.start || old.1.len - old_table.end != new.1.len - new_table.end
    {
        return Ok(false);
    }
    let mut may_differ: Vec<_> = old.1.uses.iter().map(Use::field).collect();
    may_differ.extend([old_table.start - HEADER_BYTES..old_table.end, old.1.len..old.1.len]);
    may_differ.extend(old.1.version_field.clone());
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

    /// A title and a description with these texts, between two other sections.
    fn scenario([title, description]: [&[u8]; 2], [first, last]: [u8; 2]) -> Vec<u8> {
        let section =
            |name: &[u8], body: &[u8]| [name, &(body.len() as u32).to_le_bytes(), body].concat();
        let table =
            [&[2, 0, 6, 0, 7 + title.len() as u8, 0], title, &[0], description, &[0]].concat();
        [
            section(b"ERA ", &[first, 0]),
            section(b"STR ", &table),
            section(b"SPRP", &[1, 0, 2, 0]),
            section(b"FORC", &[]),
            section(b"DIM ", &[last]),
        ]
        .concat()
    }

    #[test]
    fn only_another_encoding_of_the_same_text_passes() {
        let original = scenario(["달빛".as_bytes(), b"a"], [1, 1]);
        let passes = |title, others| {
            let copy = scenario([&encoding_rs::EUC_KR.encode(title).0, b"a"], others);
            Promise::default().verify(&original, &copy).is_ok()
        };
        assert!(passes("달빛", [1, 1]));
        assert!(!passes("별빛", [1, 1]) && !passes("달빛", [2, 1]) && !passes("달빛", [1, 2]));
    }

    #[test]
    fn a_promised_text_must_change_and_no_other_may() {
        let promise =
            Promise { new_texts: [(StringId(1), "new".to_owned())].into(), ..Promise::default() };
        let passes = |texts| {
            promise.verify(&scenario([b"a", b"a"], [1, 1]), &scenario(texts, [1, 1])).is_ok()
        };
        assert!(passes([b"new", b"a"]));
        assert!(!passes([b"a", b"a"]) && !passes([b"new", b"new"]) && !passes([b"other", b"a"]));
    }
}
