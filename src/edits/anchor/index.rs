//! The strings of one map as anchors see them: each text's hash, and each use with its surroundings.

use std::cell::OnceCell;
use std::ops::Range;

use foldhash::{HashMap, HashMapExt};
use index_vec::IndexVec;

use super::order::{OrderHash, orders};
use super::{Hash, Surroundings, kind_for_placing};
use crate::chk::{StringId, TriggerId, Use, UseKind};
use crate::document::{Document, Entry};

index_vec::define_index_type! {
    /// A position in [`Anchors::occurrences`].
    pub struct OccurrenceId = u32;
}

index_vec::define_index_type! {
    /// A position among the document's entries, which is not a string's id.
    struct EntryPosition = u32;
}

/// One use in the map at hand.
#[derive(Clone, Copy)]
pub struct Occurrence<'a> {
    pub string: StringId,
    pub usage: &'a Use,
    pub text: Hash,
    /// The use's kind as [`super::KINDS`] groups them.
    pub kind: UseKind,
    pub surroundings: Surroundings,
}

/// One string of the map at hand.
pub struct MapString<'a> {
    pub entry: &'a Entry,
    pub text: Hash,
    occurrences: Range<OccurrenceId>,
}

impl MapString<'_> {
    pub fn occurrences(&self) -> impl ExactSizeIterator<Item = OccurrenceId> + use<> {
        (self.occurrences.start.index()..self.occurrences.end.index()).map(OccurrenceId::new)
    }
}

/// The map at hand, indexed for making anchors and for finding them.
pub struct Anchors<'a> {
    pub document: &'a Document,
    /// A hash of every id, text and use.
    pub table: Hash,
    /// The uses of each entry in turn, and then those whose string is empty.
    pub occurrences: IndexVec<OccurrenceId, Occurrence<'a>>,
    strings: IndexVec<EntryPosition, MapString<'a>>,
    /// An import into the save that was exported needs none of these three, so they are lazy.
    by_text: OnceCell<ByText>,
    twin_counts: OnceCell<HashMap<Hash, usize>>,
    orders: OnceCell<HashMap<OccurrenceId, OrderHash>>,
}

impl<'a> Anchors<'a> {
    pub fn of(document: &'a Document) -> Self {
        let mut occurrences = IndexVec::new();
        let mut strings = IndexVec::new();
        for entry in document.entries() {
            let text = Hash::of(entry.as_str());
            let start = occurrences.next_idx();
            for usage in entry.uses.iter() {
                occurrences.push(Occurrence::new(entry.id, usage, text));
            }
            strings.push(MapString { entry, text, occurrences: start..occurrences.next_idx() });
        }
        let empty = Hash::of("");
        for usage in document.textless() {
            occurrences.push(Occurrence::new(usage.id, usage, empty));
        }
        add_trigger_surroundings(document, &mut occurrences);

        Self {
            document,
            table: table_hash(&strings, &occurrences),
            occurrences,
            strings,
            by_text: OnceCell::new(),
            twin_counts: OnceCell::new(),
            orders: OnceCell::new(),
        }
    }

    /// Lists the strings that have text, in id order.
    pub fn strings(&self) -> impl Iterator<Item = &MapString<'a>> {
        self.strings.iter()
    }

    /// Gives the entries with this text, in id order.
    pub fn with_text(&self, text: Hash) -> impl Iterator<Item = &'a Entry> {
        self.strings_with_text(text).map(|string| string.entry)
    }

    pub(super) fn strings_with_text(&self, text: Hash) -> impl Iterator<Item = &MapString<'a>> {
        let by_text = self.by_text.get_or_init(|| ByText::of(&self.strings));
        let first = by_text.first.get(&text).copied();
        let positions = std::iter::successors(first, |&position| by_text.next[position]);
        positions.map(|position| &self.strings[position])
    }

    pub fn has_text(&self, text: Hash) -> bool {
        self.with_text(text).next().is_some()
    }

    /// Counts the strings that an edit to this text may be meant for.
    pub fn twin_count(&self, text: Hash) -> usize {
        let counts = self.twin_counts.get_or_init(|| self.count_twins());
        counts.get(&text).copied().unwrap_or(0)
    }

    fn count_twins(&self) -> HashMap<Hash, usize> {
        let mut counts = HashMap::new();
        for string in self.strings().filter(|string| self.can_be_twin(string.entry)) {
            *counts.entry(string.text).or_default() += 1;
        }
        counts
    }

    /// An editor leaves old text behind in unused strings, and a file's name takes no edit.
    pub fn can_be_twin(&self, entry: &Entry) -> bool {
        !self.document.is_unused(entry) && self.document.is_editable(entry)
    }

    /// Gives the first use of a string that has text.
    pub(super) fn first_occurrence(&self, id: StringId) -> Option<OccurrenceId> {
        let position = EntryPosition::new(self.document.position(id)?);
        self.strings[position].occurrences().next()
    }

    /// Gives `None` for a use that has no equal.
    pub fn order_of(&self, occurrence: OccurrenceId) -> Option<OrderHash> {
        let orders = self.orders.get_or_init(|| orders(self.document, &self.occurrences));
        orders.get(&occurrence).copied()
    }
}

impl<'a> Occurrence<'a> {
    /// A use in a trigger gets its surroundings later, once the trigger's other texts are known.
    fn new(string: StringId, usage: &'a Use, text: Hash) -> Self {
        let surroundings = match usage.action {
            Some(_) => Surroundings::default(),
            None => Surroundings::of_name(usage.kind, usage.index.0),
        };
        Self { string, usage, text, kind: kind_for_placing(usage.kind), surroundings }
    }

    pub fn surroundings_to_compare(&self) -> Surroundings {
        self.surroundings.to_compare(self.kind)
    }
}

/// Chains the strings that have one text, which spares each text a list of its own.
struct ByText {
    first: HashMap<Hash, EntryPosition>,
    next: IndexVec<EntryPosition, Option<EntryPosition>>,
}

impl ByText {
    fn of(strings: &IndexVec<EntryPosition, MapString>) -> Self {
        let mut first = HashMap::with_capacity(strings.len());
        let mut next = index_vec::index_vec![None; strings.len()];
        for (position, string) in strings.iter_enumerated().rev() {
            next[position] = first.insert(string.text, position);
        }
        Self { first, next }
    }
}

/// The uses of one trigger, in the order of its actions.
pub(super) struct TriggerUses {
    pub trigger: TriggerId,
    pub occurrences: Vec<OccurrenceId>,
}

/// Lists the triggers that use a string, in the map's order.
pub(super) fn by_trigger(occurrences: &IndexVec<OccurrenceId, Occurrence>) -> Vec<TriggerUses> {
    #[derive(PartialEq, Eq, PartialOrd, Ord)]
    struct InTrigger {
        trigger: TriggerId,
        field_at: usize,
        occurrence: OccurrenceId,
    }
    let mut uses = Vec::new();
    for (occurrence, Occurrence { usage, .. }) in occurrences.iter_enumerated() {
        if let Some(trigger) = usage.trigger() {
            uses.push(InTrigger { trigger, field_at: usage.field_at, occurrence });
        }
    }
    uses.sort_unstable();

    let mut triggers = Vec::new();
    for uses in uses.chunk_by(|one, other| one.trigger == other.trigger) {
        let occurrences = uses.iter().map(|usage| usage.occurrence).collect();
        triggers.push(TriggerUses { trigger: uses[0].trigger, occurrences });
    }
    triggers
}

/// An empty string is no part of its neighbours' surroundings.
fn add_trigger_surroundings(
    document: &Document,
    occurrences: &mut IndexVec<OccurrenceId, Occurrence>,
) {
    let empty = Hash::of("");
    let mut texts = Vec::new();
    for uses in by_trigger(occurrences) {
        let logic = document.origin.triggers.get(uses.trigger).logic;
        texts.clear();
        for &id in &uses.occurrences {
            if occurrences[id].text != empty {
                texts.push(occurrences[id].text);
            }
        }

        let mut passed = 0;
        for &id in &uses.occurrences {
            let occurrence = &mut occurrences[id];
            let before = &texts[..passed];
            if occurrence.text != empty {
                passed += 1;
            }
            let behind = &texts[passed..];
            occurrence.surroundings =
                Surroundings::in_trigger(occurrence.usage, logic, before, behind);
        }
    }
}

fn table_hash(
    strings: &IndexVec<EntryPosition, MapString>,
    occurrences: &IndexVec<OccurrenceId, Occurrence>,
) -> Hash {
    let mut bytes = Vec::new();
    for string in strings {
        bytes.extend(string.entry.id.0.to_le_bytes());
        bytes.extend((string.occurrences().len() as u32).to_le_bytes());
        for id in string.occurrences() {
            for part in occurrences[id].surroundings.to_array() {
                bytes.extend(part.0.to_le_bytes());
            }
        }
        bytes.extend(string.text.0.to_le_bytes());
    }
    Hash::of(bytes)
}
