//! The verifier proves that a copy is the same map, but for what was promised to change. It reads
//! the copy afresh from its file, and takes nothing from the plan or its document, so that a fault
//! there cannot hide.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::Range;

use super::Original;
use crate::budget::Step;
use crate::chk::{
    HEADER_BYTES, Index, STR_LIMIT, Scenario, SectionFault, StringId, TableKind, TriggerAction,
    Use, UseKind, UseKinds, Version,
};
use crate::edits::Edits;
use crate::error::{Cause, Result};
use crate::input::{self, Container};
use crate::lint::{Recipe, Settings, Target};
use crate::mpq::Inventory;
use crate::text::{Codepage, Text, with_bare_breaks};

/// A promise lists all that may differ.
#[derive(Default)]
pub struct Promise {
    /// The uses of each edited id show this text in the copy.
    new_texts: BTreeMap<StringId, String>,
    dropped: UseKinds,
    drops_carriage_returns: bool,
    /// The copy is for 1.16.1, so it has STR, and a version and sections that its loader takes.
    pub(super) is_classic: bool,
    /// The copy is to be the new source, so it has STRx and every string under its own id.
    is_lifted: bool,
    codepage: Option<Codepage>,
}

impl Promise {
    pub fn new(recipe: &Recipe, steps: &[Step], edits: &Edits, settings: &Settings) -> Self {
        Self {
            is_lifted: recipe.lifts_limit,
            dropped: Step::dropped_by(steps),
            drops_carriage_returns: steps.contains(&Step::CarriageReturns),
            is_classic: settings.target == Target::Classic,
            codepage: settings.codepage.clone(),
            new_texts: edits.iter().map(|(&id, new)| (id, new.text.clone())).collect(),
        }
    }

    pub(super) fn verify(
        &self,
        old_container: Container,
        original: &Original,
        file: &[u8],
    ) -> Result<()> {
        let copy = input::open_whole(&file).map_err(|_| Cause::VerificationFailed)?;
        // A smaller table can move an archive inside a bare scenario to where readers look for one.
        if old_container.is_bare() && !copy.container.is_bare() {
            return Err(Cause::HoldsArchive.into());
        }

        let old = &original.scenario;
        let new = &copy.scenario;
        let added = self.added_section(old);
        let before = ComparedScenario { bytes: &original.bytes, scenario: old, added: 0 };
        let after = ComparedScenario { bytes: &copy.bytes, scenario: new, added: added.len() };
        let is_kept = self.is_sound(old, new)
            && copy.bytes[new.table.section.end..].starts_with(added)
            && (!self.is_lifted || self.keeps_every_string(old, new))
            && self.holds_for_text(&before, &after, &old_container.missing_sounds(old))
            && same_sections(&before, &after)
            && same_members(old_container, copy.container);
        if is_kept { Ok(()) } else { Err(Cause::VerificationFailed.into()) }
    }

    /// Gives the bytes that must follow the copy's table. They are spelt out, to check the
    /// writer's.
    fn added_section(&self, old: &Scenario) -> &'static [u8] {
        if self.is_classic && old.section_faults.contains(&SectionFault::NO_COLOURS) {
            b"COLR\x08\0\0\0\x00\x01\x02\x03\x04\x05\x06\x07"
        } else {
            b""
        }
    }

    /// The copy is one that its game opens, and that strlint can account for.
    fn is_sound(&self, old: &Scenario, new: &Scenario) -> bool {
        let fits = new.table.kind == TableKind::StrX || new.table.section.len() <= STR_LIMIT;
        let is_loaded = !self.is_classic || new.section_faults.is_empty();
        self.has_right_version(old, new) && fits && is_loaded && new.obstacle.is_none()
    }

    /// The table suits the version, and the version has changed only as the table or the target
    /// needs.
    fn has_right_version(&self, old: &Scenario, new: &Scenario) -> bool {
        let expected = match new.table.kind {
            TableKind::StrX if self.is_classic => return false,
            TableKind::StrX => match old.version {
                Some(Version::HYBRID | Version::REMASTERED_HYBRID) => {
                    Some(Version::REMASTERED_HYBRID)
                }
                Some(Version::BROOD_WAR | Version::REMASTERED) => Some(Version::REMASTERED),
                _ => return false,
            },
            TableKind::Str if self.is_classic => match old.version {
                Some(Version::REMASTERED_HYBRID) => Some(Version::HYBRID),
                Some(Version::REMASTERED) => Some(Version::BROOD_WAR),
                other => other,
            },
            TableKind::Str => old.version,
        };
        new.version == expected
    }

    /// Every id that was not edited has the bytes that it had, used or not, and every use its id.
    fn keeps_every_string(&self, old: &Scenario, new: &Scenario) -> bool {
        let is_kept = |id: StringId| {
            self.new_texts.contains_key(&id) || old.table.text_of(id) == new.table.text_of(id)
        };
        let is_same_use = |(old, new): (&Use, &Use)| {
            old.id == new.id
                && old.kind == new.kind
                && old.index == new.index
                && old.action == new.action
        };
        new.table.kind == TableKind::StrX
            && new.version == Some(Version::REMASTERED)
            && new.table.slots == old.table.slots
            && (1..=old.table.slots).map(StringId).all(is_kept)
            && old.uses.len() == new.uses.len()
            && old.uses.iter().zip(&new.uses).all(is_same_use)
    }

    /// Every use that was not dropped is where it was, and gives what it should. The name of a
    /// file keeps its bytes, unless it is that of a missing sound.
    fn holds_for_text(
        &self,
        before: &ComparedScenario,
        after: &ComparedScenario,
        missing_sounds: &[StringId],
    ) -> bool {
        let Some(pairs) = self.pair_ids(before, after, missing_sounds) else { return false };
        pairs.into_iter().all(|pair| {
            let old_text = before.scenario.table.text_of(pair.old);
            let new_text = after.scenario.table.text_of(pair.new);
            if pair.is_file_name {
                old_text == new_text
            } else {
                self.allows(pair.old, old_text, new_text)
            }
        })
    }

    /// Pairs the ids that each field has in the two scenarios, and each pinned id with itself.
    /// Gives `None` if a use has come or gone. Thousands of uses may share one long string, so each
    /// pair is given once.
    fn pair_ids(
        &self,
        before: &ComparedScenario,
        after: &ComparedScenario,
        missing_sounds: &[StringId],
    ) -> Option<HashSet<IdPair>> {
        let stays = |usage: &&Use| !self.dropped.contains(usage.kind);
        let new_uses = after.scenario.uses.iter().filter(stays);
        let mut new_ids: HashMap<_, _> =
            new_uses.map(|usage| (after.field_of(usage), usage.id)).collect();

        let mut pairs = HashSet::new();
        for usage in before.scenario.uses.iter().filter(stays) {
            let new = new_ids.remove(&before.field_of(usage))?;
            let is_missing_sound =
                usage.kind == UseKind::SoundPath && missing_sounds.binary_search(&usage.id).is_ok();
            let is_file_name = UseKinds::FILE_NAMES.contains(usage.kind) && !is_missing_sound;
            pairs.insert(IdPair { old: usage.id, new, is_file_name });
        }
        if !new_ids.is_empty() {
            return None;
        }

        for &id in &before.scenario.pinned {
            pairs.insert(IdPair { old: id, new: id, is_file_name: false });
        }
        Some(pairs)
    }

    fn allows(&self, id: StringId, before: &[u8], after: &[u8]) -> bool {
        match self.new_texts.get(&id) {
            Some(promised) => self.reads_as(after, promised),
            None => before == after || self.reads_as(after, self.read(before).as_str()),
        }
    }

    fn reads_as(&self, bytes: &[u8], meant: &str) -> bool {
        let shown = self.read(bytes);
        shown.as_str() == meant
            || (self.drops_carriage_returns && shown.as_str() == with_bare_breaks(meant))
    }

    fn read(&self, bytes: &[u8]) -> Text {
        Text::as_remastered_reads(bytes, self.codepage.as_ref())
    }
}

/// A field has the id `old` in the original, and `new` in the copy.
#[derive(PartialEq, Eq, Hash)]
struct IdPair {
    old: StringId,
    new: StringId,
    is_file_name: bool,
}

/// This tells a use's field from all others, and is the same in the original and in the copy.
#[derive(PartialEq, Eq, Hash)]
struct UseField {
    kind: UseKind,
    index: Index,
    action: Option<TriggerAction>,
    /// The field lies here in the scenario, with what is rewritten left out.
    at: usize,
}

/// This is the original's scenario, or the copy's.
struct ComparedScenario<'a> {
    bytes: &'a [u8],
    scenario: &'a Scenario,
    /// So many bytes behind the table are a section that was added.
    added: usize,
}

impl ComparedScenario<'_> {
    fn rewritten(&self) -> Range<usize> {
        let table = &self.scenario.table.section;
        table.start..table.end + self.added
    }

    fn field_of(&self, usage: &Use) -> UseField {
        let rewritten = self.rewritten();
        let mut at = usage.field_at;
        if at >= rewritten.start {
            at -= rewritten.len();
        }
        UseField { kind: usage.kind, index: usage.index, action: usage.action, at }
    }
}

/// Apart from what is rewritten, the ids and the version, the two scenarios have the same bytes.
fn same_sections(before: &ComparedScenario, after: &ComparedScenario) -> bool {
    let old = before.scenario;
    let old_table = before.rewritten();
    let new_table = after.rewritten();
    if old_table.start != new_table.start
        || old.len - old_table.end != after.scenario.len - new_table.end
    {
        return false;
    }

    let mut may_differ: Vec<_> = old.uses.iter().map(Use::field).collect();
    may_differ.push(old_table.start - HEADER_BYTES..old_table.end);
    // This empty range ends the last stretch.
    may_differ.push(old.len..old.len);
    may_differ.extend(old.version_field.clone());
    may_differ.sort_by_key(|range| range.start);

    // Each stretch between two of those ranges is compared. Behind the table, it has moved.
    let mut start = 0;
    for range in may_differ {
        let len = range.start.saturating_sub(start);
        let new_start =
            if start < old_table.start { start } else { start - old_table.end + new_table.end };
        if before.bytes.get(start..start + len) != after.bytes.get(new_start..new_start + len) {
            return false;
        }
        start = range.end;
    }
    true
}

fn same_members(old: Container, new: Container) -> bool {
    match (old, new) {
        (Container::Bare(_), Container::Bare(_)) => true,
        (Container::Archive(old), Container::Archive(new)) => {
            let Ok(old) = Inventory::of(old) else { return false };
            let Ok(new) = Inventory::of(new) else { return false };
            old.same_members(&new)
        }
        _ => false,
    }
}

#[cfg(test)]
#[allow(dead_code, reason = "these tests use only a part of the suite's builder")]
#[path = "../../tests/builder/sections.rs"]
mod builder;

#[cfg(test)]
mod tests {
    use super::builder::Sections;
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
        promise.verify(Container::Bare(&original), &Original::of(original).unwrap(), copy).is_ok()
    }

    /// Has every section that 1.16.1 loads, and a table whose second string nothing uses.
    fn whole(version: u16, table: &[u8; 4], unused: &[u8]) -> Sections {
        let width = if table == b"STRx" { 4 } else { 2 };
        let offsets = [3 * width, 3 * width + 2].into_iter();
        let strings = builder::table(width, 2, offsets, &[b"a\0", unused, b"\0"].concat());
        let others = [(b"FORC", 20), (b"MTXM", 0), (b"TRIG", 0), (b"MRGN", 5100), (b"UNIx", 4168)];
        let mut sections = Sections::of_settings(version).without(b"COLR").with(table, strings);
        sections = sections.with(b"COLR", [0, 1, 2, 3, 4, 5, 6, 7]);
        for (name, len) in others {
            sections = sections.with(name, vec![0; len]);
        }
        sections.with(b"SPRP", [1, 0, 0, 0]).with(b"VER ", version.to_le_bytes())
    }

    #[test]
    fn only_a_copy_for_1_16_1_has_its_version_lowered() {
        let with = |version| whole(version, b"STR ", b"").bytes();
        let classic = Promise { is_classic: true, ..Promise::default() };
        for (before, after) in [(206, 205), (64, 63)] {
            assert!(passes(&classic, &with(before), &with(after)));
            assert!(!passes(&classic, &with(before), &with(before)));
            assert!(!passes(&classic, &with(before), &with(59)));
            assert!(!passes(&Promise::default(), &with(before), &with(after)));
        }
    }

    #[test]
    fn a_copy_for_1_16_1_must_get_the_standard_colours_and_no_other_copy_may() {
        let map = || whole(205, b"STR ", b"");
        let with = map().bytes();
        let without = map().without(b"COLR").bytes();
        let mut other = map();
        other.body(b"COLR")[0] = 1;
        let classic = Promise { is_classic: true, ..Promise::default() };
        assert!(passes(&classic, &without, &with));
        assert!(
            !passes(&classic, &without, &without) && !passes(&classic, &without, &other.bytes())
        );
        assert!(!passes(&Promise::default(), &without, &with));

        let refused = map().without(b"VCOD").bytes();
        assert!(!passes(&classic, &refused, &refused));
    }

    #[test]
    fn a_lifted_source_must_have_strx_and_even_its_unused_strings() {
        let lifted = Promise { is_lifted: true, ..Promise::default() };
        let original = whole(205, b"STR ", b"old").bytes();
        assert!(passes(&lifted, &original, &whole(206, b"STRx", b"old").bytes()));
        assert!(!passes(&lifted, &original, &whole(206, b"STRx", b"").bytes()));
        assert!(!passes(&lifted, &original, &original));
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
