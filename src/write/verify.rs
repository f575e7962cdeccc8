//! The verifier proves that a copy is the same map, but for what was promised to change. It reads
//! the copy afresh from its file, and takes nothing from the plan or its document, so that a fault
//! there cannot hide.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::Original;
use crate::budget::Step;
use crate::chk::{HEADER_BYTES, STR_LIMIT, Scenario, StringId, TableKind, Use, UseKind, UseKinds};
use crate::edits::Edits;
use crate::error::{Cause, Result};
use crate::input::{self, Container};
use crate::lint::{Settings, Target};
use crate::mpq::Inventory;
use crate::text::{Codepage, Text, with_bare_breaks};

/// A promise lists all that may differ.
#[derive(Default)]
pub struct Promise {
    /// The text that the uses of each edited id show from now on.
    new_texts: BTreeMap<StringId, String>,
    dropped: UseKinds,
    drops_carriage_returns: bool,
    /// The copy is for 1.16.1, so it has STR and a version that this knows.
    is_classic: bool,
    codepage: Option<Codepage>,
}

impl Promise {
    pub fn new(steps: &[Step], edits: &Edits, settings: &Settings) -> Self {
        Self {
            dropped: Step::dropped_by(steps),
            drops_carriage_returns: steps.contains(&Step::CarriageReturns),
            is_classic: settings.target == Target::Classic,
            codepage: settings.codepage.clone(),
            new_texts: edits.iter().map(|(&id, new)| (id, new.text.clone())).collect(),
        }
    }

    pub(super) fn verify(
        &self,
        (old_container, original): (Container, &Original),
        copy: &[u8],
    ) -> Result<()> {
        let (container, new, bytes) =
            input::open_whole(&copy).map_err(|_| Cause::VerificationFailed)?;
        // A smaller table can move an archive inside a bare scenario to where readers look for one.
        if old_container.is_bare() && !container.is_bare() {
            return Err(Cause::HoldsArchive.into());
        }
        let old = &original.scenario;
        let is_true = self.is_sound(old, &new)
            && self.holds_for_text(old, &new, &old_container.missing_sounds(old))
            && same_sections((&original.bytes, old), (&bytes, &new))
            && same_members(old_container, container);
        if is_true { Ok(()) } else { Err(Cause::VerificationFailed.into()) }
    }

    /// The table suits the version, and the version has changed only as the table or the target needs.
    fn is_sound(&self, old: &Scenario, new: &Scenario) -> bool {
        let is_readable =
            match (new.table.kind, old.version.map(|it| it.0), new.version.map(|it| it.0)) {
                (TableKind::StrX, Some(63 | 64), Some(64))
                | (TableKind::StrX, Some(205 | 206), Some(206)) => !self.is_classic,
                (TableKind::StrX, ..) => false,
                (TableKind::Str, Some(64), version) if self.is_classic => version == Some(63),
                (TableKind::Str, Some(206), version) if self.is_classic => version == Some(205),
                (TableKind::Str, before, after) => before == after,
            };
        let fits = new.table.kind == TableKind::StrX || new.table.section.len() <= STR_LIMIT;
        is_readable && fits && new.obstacle.is_none()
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

/// Finds where a use's field lies, with the table left out.
fn position(scenario: &Scenario, usage: &Use) -> usize {
    let table = &scenario.table.section;
    if usage.field_at < table.start { usage.field_at } else { usage.field_at - table.len() }
}

/// Apart from the table, the ids and the version, the two scenarios have the same bytes.
fn same_sections((before, old): (&[u8], &Scenario), (after, new): (&[u8], &Scenario)) -> bool {
    let (old_table, new_table) = (&old.table.section, &new.table.section);
    if old_table.start != new_table.start || old.len - old_table.end != new.len - new_table.end {
        return false;
    }
    let mut may_differ: Vec<_> = old.uses.iter().map(Use::field).collect();
    may_differ.extend([old_table.start - HEADER_BYTES..old_table.end, old.len..old.len]);
    may_differ.extend(old.version_field.clone());
    may_differ.sort_by_key(|range| range.start);

    let mut end = 0;
    may_differ.into_iter().all(|next| {
        let start = std::mem::replace(&mut end, next.end);
        let moved =
            if start < old_table.start { start } else { start - old_table.end + new_table.end };
        let len = next.start.saturating_sub(start);
        before.get(start..start + len) == after.get(moved..moved + len)
    })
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

    fn passes(promise: &Promise, original: &[u8], copy: &[u8]) -> bool {
        promise.verify((Container::Bare(&original), &Original::of(original).unwrap()), copy).is_ok()
    }

    #[test]
    fn only_a_copy_for_1_16_1_has_its_version_lowered() {
        let with = |version: u8| {
            [b"VER \x02\0\0\0", &[version, 0][..], &scenario([b"a", b"a"], [1, 1])].concat()
        };
        let classic = Promise { is_classic: true, ..Promise::default() };
        for (before, after) in [(206, 205), (64, 63)] {
            assert!(passes(&classic, &with(before), &with(after)));
            assert!(
                !passes(&classic, &with(before), &with(before))
                    && !passes(&classic, &with(before), &with(59))
            );
            assert!(!passes(&Promise::default(), &with(before), &with(after)));
        }
    }

    #[test]
    fn only_another_encoding_of_the_same_text_passes() {
        let original = scenario(["달빛".as_bytes(), b"a"], [1, 1]);
        let passes = |title, others| {
            let copy = scenario([&encoding_rs::EUC_KR.encode(title).0, b"a"], others);
            passes(&Promise::default(), &original, &copy)
        };
        assert!(passes("달빛", [1, 1]));
        assert!(!passes("별빛", [1, 1]) && !passes("달빛", [2, 1]) && !passes("달빛", [1, 2]));
    }

    #[test]
    fn a_promised_text_must_change_and_no_other_may() {
        let promise =
            Promise { new_texts: [(StringId(1), "new".to_owned())].into(), ..Promise::default() };
        let passes =
            |texts| passes(&promise, &scenario([b"a", b"a"], [1, 1]), &scenario(texts, [1, 1]));
        assert!(passes([b"new", b"a"]));
        assert!(!passes([b"a", b"a"]) && !passes([b"new", b"new"]) && !passes([b"other", b"a"]));
    }
}
