//! The strings of one map as anchors see them: each text's hash, and each use with its surroundings.

use std::cell::OnceCell;
use std::ops::Range;

use foldhash::{HashMap, HashMapExt};

use super::surroundings::part;
use super::{
    Anchor, AnchoredUse, Details, Hash, MORE_USES, MOST_USES_OF_A_TWIN, OTHER_KIND, PartSets,
    Parts, Surroundings, TwinsOfKind, kind_flags, kind_for_placing,
};
use crate::chk::{StringId, TriggerId, Use, UseKind, UseKinds};
use crate::document::{Document, Entry};

/// One use in the map at hand.
#[derive(Clone, Copy)]
pub struct Occurrence<'a> {
    pub id: StringId,
    pub usage: &'a Use,
    pub text: Hash,
    /// See [`kind_for_placing`].
    pub kind: UseKind,
    pub surroundings: Surroundings,
}

pub struct Anchors<'a> {
    pub document: &'a Document,
    /// A hash of every id, text and use.
    pub table: Hash,
    /// The uses of each entry in turn, and then those whose string is empty.
    pub occurrences: Vec<Occurrence<'a>>,
    /// For each entry, its text and where its uses are in `occurrences`.
    strings: Vec<(Hash, Range<usize>)>,
    by_text: OnceCell<ByText>,
    orders: OnceCell<Vec<u32>>,
}

/// Chains the entries that have one text, by their positions.
struct ByText {
    first: HashMap<Hash, u32>,
    next: Vec<Option<u32>>,
}

impl<'a> Anchors<'a> {
    pub fn of(document: &'a Document) -> Self {
        let (mut occurrences, mut strings) = (Vec::new(), Vec::new());
        let occurrence = |id, usage: &'a Use, text| Occurrence {
            id,
            usage,
            text,
            kind: kind_for_placing(usage.kind),
            surroundings: Surroundings::default(),
        };
        for entry in document.entries() {
            let (text, start) = (Hash::of(entry.as_str()), occurrences.len());
            occurrences.extend(entry.uses.iter().map(|usage| occurrence(entry.id, usage, text)));
            strings.push((text, start..occurrences.len()));
        }
        let empty = Hash::of("");
        occurrences.extend(document.textless().iter().map(|it| occurrence(it.id, it, empty)));
        survey(document, &mut occurrences);

        let mut all = Vec::new();
        for (entry, (text, uses)) in document.entries().iter().zip(&strings) {
            let parts = occurrences[uses.clone()].iter().flat_map(|it| it.surroundings.0);
            let numbers = [entry.id.0, uses.len() as u32].into_iter().chain(parts);
            numbers.for_each(|number| all.extend_from_slice(&number.to_le_bytes()));
            all.extend_from_slice(&text.0.to_le_bytes());
        }
        let (table, (by_text, orders)) = (Hash::of(all), Default::default());
        Self { document, table, occurrences, strings, by_text, orders }
    }

    /// Gives the entries with this text, in id order.
    pub fn with_text(&self, text: Hash) -> impl Iterator<Item = &'a Entry> {
        self.positions(text).map(|position| &self.document.entries()[position])
    }

    /// Gives the strings that an edit to this text may be meant for. An editor leaves old text
    /// behind in unused strings, which are no twins.
    pub fn twins(&self, text: Hash) -> impl Iterator<Item = &'a Entry> {
        self.with_text(text).filter(|entry| self.is_twin(entry))
    }

    /// Gives each of the [`Self::twins`] with the indices of its `occurrences`.
    pub fn twins_with_uses(&self, text: Hash) -> impl Iterator<Item = (&'a Entry, Range<usize>)> {
        let with_uses = |at: usize| (&self.document.entries()[at], self.strings[at].1.clone());
        self.positions(text).map(with_uses).filter(|(entry, _)| self.is_twin(entry))
    }

    /// Gives the indices of a string's `occurrences`.
    pub fn uses_of(&self, id: StringId) -> Range<usize> {
        self.document.position(id).map_or(0..0, |position| self.strings[position].1.clone())
    }

    fn is_twin(&self, entry: &Entry) -> bool {
        !self.document.is_unused(entry) && self.document.is_editable(entry)
    }

    fn positions(&self, text: Hash) -> impl Iterator<Item = usize> {
        let ByText { first, next } = self.by_text.get_or_init(|| {
            let (mut first, mut next) = (HashMap::with_capacity(self.strings.len()), Vec::new());
            for (position, (text, _)) in self.strings.iter().enumerate().rev() {
                next.push(first.insert(*text, position as u32));
            }
            next.reverse();
            ByText { first, next }
        });
        std::iter::successors(first.get(&text).copied(), |&it| next[it as usize])
            .map(|position| position as usize)
    }

    /// Tells apart uses that are equal in text and surroundings. The number stands for the use's
    /// rank among them and for the triggers around all of them, so it changes when any of those
    /// does. It is 0 for a use that has no equal.
    pub fn order_of(&self, occurrence: usize) -> u32 {
        self.orders.get_or_init(|| orders(self.document, &self.occurrences))[occurrence]
    }

    /// Gives each entry's anchor, in id order.
    pub fn all(&self) -> Vec<Anchor> {
        let mut groups = HashMap::new();
        let anchor = |(entry, (text, uses)): (&Entry, &(Hash, Range<usize>))| {
            let (twins, of_kind) = groups.entry(*text).or_insert_with(|| self.compare_twins(*text));
            let listed = self.uses_to_list(uses.clone(), *twins > 1);
            let is_hidden = entry.kinds.is_empty() && !self.document.is_unused(entry);
            let flags = kind_flags(entry.kinds)
                | if is_hidden { OTHER_KIND } else { 0 }
                | if listed.len() < uses.len() { MORE_USES } else { 0 };
            let anchored = |index: usize| {
                let Occurrence { surroundings, kind, .. } = self.occurrences[index];
                let twins = of_kind.get(&index).copied();
                AnchoredUse { surroundings, details: Details::Full { kind, twins } }
            };
            let (id, table, uses) = (entry.id, self.table, listed.into_iter().map(anchored));
            let (text, twins, uses) = (*text, *twins, uses.collect());
            Anchor { id, table, text, twins, flags, uses, stated_kind: None }
        };
        self.document.entries().iter().zip(&self.strings).map(anchor).collect()
    }

    /// Of many uses, takes the first of each kind and some from all over the map.
    fn uses_to_list(&self, uses: Range<usize>, has_twins: bool) -> Vec<usize> {
        const MOST_USES: usize = 8;
        let most = if has_twins { MOST_USES_OF_A_TWIN } else { MOST_USES };
        if uses.len() <= most {
            return uses.collect();
        }
        let mut seen = UseKinds::default();
        let is_first = |&index: &usize| {
            let kind = UseKinds::of(self.occurrences[index].kind);
            let with_it = seen.with(kind);
            !std::mem::replace(&mut seen, with_it).overlaps(kind)
        };
        let mut listed: Vec<_> = uses.clone().filter(is_first).collect();
        let room = most.saturating_sub(listed.len());
        listed.extend((1..=room).map(|step| uses.start + step * (uses.len() - 1) / room));
        listed.sort_unstable();
        listed.dedup();
        listed
    }

    /// Counts the strings with this text, and says for each of their uses what it has in common
    /// with the others' uses of its kind, if there are any.
    fn compare_twins(&self, text: Hash) -> (usize, HashMap<usize, TwinsOfKind>) {
        let (count, mut of_kind) = (self.twins(text).count(), HashMap::new());
        let uses = self.twins_with_uses(text).filter(|_| count > 1).flat_map(|(_, uses)| uses);
        let mut uses: Vec<_> = uses.map(|index| (index, &self.occurrences[index])).collect();
        uses.sort_by_key(|(_, it)| it.kind);
        for uses in uses.chunk_by(|(_, a), (_, b)| a.kind == b.kind) {
            let count = uses.chunk_by(|(_, a), (_, b)| a.id == b.id).count();
            if count == 1 {
                continue;
            }
            let mut shared = vec![PartSets::default(); uses.len()];
            for set in Parts::every_set() {
                let key = |it: &Occurrence| it.surroundings.to_compare(it.kind).only(set);
                let mut sole_owners = HashMap::with_capacity(uses.len());
                for (_, usage) in uses {
                    let owner = sole_owners.entry(key(usage)).or_insert(Some(usage.id));
                    owner.take_if(|owner| *owner != usage.id);
                }
                for ((_, usage), shared) in uses.iter().zip(&mut shared) {
                    if sole_owners[&key(usage)].is_none() {
                        shared.insert(set);
                    }
                }
            }
            for (&(index, _), shared) in uses.iter().zip(shared) {
                let order = if shared.contains(Parts::ALL) { self.order_of(index) } else { 0 };
                of_kind.insert(index, TwinsOfKind { count, shared, order });
            }
        }
        (count, of_kind)
    }

    /// Names each string that shares its text with another, by as little of its surroundings as
    /// tells it from them, so that the name stays the same from save to save.
    pub fn contexts(&self) -> HashMap<StringId, String> {
        let mut contexts = HashMap::new();
        for (position, &(text, _)) in self.strings.iter().enumerate() {
            if self.positions(text).next() == Some(position) && self.positions(text).count() > 1 {
                contexts.extend(self.contexts_among(&Vec::from_iter(self.positions(text))));
            }
        }
        contexts
    }

    fn contexts_among(&self, equals: &[usize]) -> Vec<(StringId, String)> {
        let entry = |position: usize| &self.document.entries()[position];
        let names = |&position: &usize| {
            let uses = self.occurrences[self.strings[position].1.clone()].iter();
            let mut uses: Vec<_> = uses.map(|it| it.surroundings.0).collect();
            uses.sort_unstable();
            let name = |count: usize| {
                part(&Vec::from_iter(uses.iter().flat_map(|it| &it[..count]).map(|&it| it.into())))
            };
            let kind = entry(position).uses.first().map_or("unused", |it| it.kind.into_str());
            [format!("{kind} {:06x}", name(2)), format!("{kind} {:06x} {:06x}", name(2), name(5))]
        };
        let names: Vec<_> = equals.iter().map(names).collect();
        let (mut counts, mut seen) = (HashMap::<&str, usize>::new(), HashMap::new());
        names.iter().flatten().for_each(|name| *counts.entry(name).or_default() += 1);
        let in_use = equals.iter().filter(|&&it| !entry(it).uses.is_empty()).count();
        let mut contexts = Vec::new();
        for (&position, [short, long]) in equals.iter().zip(&names) {
            let context = match [short, long].map(|name| counts[name.as_str()]) {
                // What an editor leaves behind must not give a string in use a context.
                _ if in_use == 1 && !entry(position).uses.is_empty() => continue,
                [1, _] => short.clone(),
                [_, 1] => long.clone(),
                // With their count in it, the name changes when one of them comes or goes.
                [_, count] => {
                    let rank = seen.entry(long).and_modify(|it| *it += 1).or_insert(1);
                    format!("{long} {rank}/{count}")
                }
            };
            contexts.push((entry(position).id, context));
        }
        contexts
    }
}

/// Lists the uses that lie in triggers, in the map's order.
fn in_triggers(occurrences: &[Occurrence]) -> Vec<(TriggerId, usize, usize)> {
    let located =
        |(index, it): (usize, &Occurrence)| Some((it.usage.trigger()?, it.usage.field_at, index));
    let mut uses: Vec<_> = occurrences.iter().enumerate().filter_map(located).collect();
    uses.sort_unstable();
    uses
}

/// Fills in the surroundings. An empty string is no part of its neighbours'.
fn survey(document: &Document, occurrences: &mut [Occurrence]) {
    for name in occurrences.iter_mut().filter(|it| it.usage.action.is_none()) {
        name.surroundings = Surroundings::of_name(name.usage.kind, name.usage.index.0);
    }
    let (empty, mut texts) = (Hash::of(""), Vec::new());
    for scene in in_triggers(occurrences).chunk_by(|a, b| a.0 == b.0) {
        texts.clear();
        texts.extend(scene.iter().map(|it| occurrences[it.2].text).filter(|&it| it != empty));
        let (logic, mut passed) = (document.origin.triggers.get(scene[0].0).logic, 0);
        for &(.., index) in scene {
            let Occurrence { usage, text, surroundings, .. } = &mut occurrences[index];
            let before = &texts[..passed];
            passed += usize::from(*text != empty);
            *surroundings = Surroundings::in_trigger(usage, logic, before, &texts[passed..]);
        }
    }
}

fn orders(document: &Document, occurrences: &[Occurrence]) -> Vec<u32> {
    let uses = in_triggers(occurrences);
    let scenes: Vec<_> = uses.chunk_by(|a, b| a.0 == b.0).collect();
    let content = |scene: &&[(TriggerId, usize, usize)]| {
        let logic = document.origin.triggers.get(scene[0].0).logic.map(u64::from);
        part(&Vec::from_iter(scene.iter().map(|it| occurrences[it.2].text.0).chain(logic)))
    };
    let contents: Vec<_> = scenes.iter().map(content).collect();
    let mut equals = HashMap::<_, Vec<_>>::new();
    for (at, scene) in scenes.iter().enumerate() {
        let own = scene[0].0;
        // Only triggers with text are known by their content, and the others by their number.
        let neighbour = |at: usize| {
            let other = scenes.get(at).map(|scene| scene[0].0).filter(|it| it.list == own.list);
            other.map_or(0, |it| {
                u64::from(contents[at]) << 32 | u64::from(it.index.0.abs_diff(own.index.0))
            })
        };
        let around = [neighbour(at.wrapping_sub(1)), neighbour(at + 1)];
        for &(.., index) in *scene {
            let Occurrence { text, surroundings, .. } = occurrences[index];
            equals.entry((text, surroundings)).or_default().push((index, around));
        }
    }
    let mut orders = vec![0; occurrences.len()];
    for equals in equals.values().filter(|equals| equals.len() > 1) {
        let around_all = part(&Vec::from_iter(equals.iter().flat_map(|&(_, around)| around)));
        for (rank, &(index, _)) in (0..).zip(equals) {
            orders[index] = part(&[around_all.into(), rank]);
        }
    }
    orders
}
