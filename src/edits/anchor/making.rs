//! Makes the anchor of each string, for an export.

use foldhash::{HashMap, HashMapExt, HashSet};

use super::{
    Anchor, AnchoredUse, Anchors, Hash, MOST_USES, MOST_USES_OF_A_TWIN, MapString, Occurrence,
    OccurrenceId, PartSets, Parts, Purposes, TwinsOfKind,
};
use crate::chk::UseKinds;

/// The strings that have one text, compared with each other.
struct ComparedTwins {
    count: usize,
    /// Has each of their uses whose kind another of them has too.
    by_use: HashMap<OccurrenceId, TwinsOfKind>,
}

impl Anchors<'_> {
    /// Gives each entry's anchor, in id order.
    pub fn all(&self) -> Vec<Anchor> {
        let mut compared = HashMap::new();
        let mut anchors = Vec::new();
        for string in self.strings() {
            let twins = compared.entry(string.text).or_insert_with(|| self.compare(string.text));
            anchors.push(self.anchor_of(string, twins));
        }
        anchors
    }

    fn anchor_of(&self, string: &MapString, twins: &ComparedTwins) -> Anchor {
        let most = if twins.count > 1 { MOST_USES_OF_A_TWIN } else { MOST_USES };
        let mut uses = Vec::new();
        for id in self.uses_to_list(string, most) {
            let Occurrence { surroundings, kind, .. } = self.occurrences[id];
            uses.push(AnchoredUse { surroundings, kind, twins: twins.by_use.get(&id).copied() });
        }

        let entry = string.entry;
        let mut purposes = Purposes::of(entry.kinds);
        if entry.kinds.is_empty() && !self.document.is_unused(entry) {
            // Code may read a string that has no use in sight.
            purposes.is_in_game = true;
        }
        Anchor {
            id: entry.id,
            table: self.table,
            text: string.text,
            twins: twins.count,
            purposes,
            has_more_uses: uses.len() < string.occurrences().len(),
            uses,
            brief_uses: Vec::new(),
            stated_kind: None,
        }
    }

    /// Of too many uses, takes the first of each kind and some from all over the map.
    fn uses_to_list(&self, string: &MapString, most: usize) -> Vec<OccurrenceId> {
        let all = Vec::from_iter(string.occurrences());
        if all.len() <= most {
            return all;
        }

        let mut listed = Vec::new();
        let mut listed_kinds = UseKinds::default();
        for &id in &all {
            let kind = self.occurrences[id].kind;
            if !listed_kinds.contains(kind) {
                listed_kinds = listed_kinds.with(UseKinds::of(kind));
                listed.push(id);
            }
        }
        let room = most.saturating_sub(listed.len());
        for step in 1..=room {
            listed.push(all[step * (all.len() - 1) / room]);
        }
        listed.sort_unstable();
        listed.dedup();
        listed
    }

    fn compare(&self, text: Hash) -> ComparedTwins {
        let mut compared = ComparedTwins { count: self.twin_count(text), by_use: HashMap::new() };
        if compared.count <= 1 {
            return compared;
        }

        let mut uses = Vec::new();
        for string in self.strings_with_text(text) {
            if self.can_be_twin(string.entry) {
                uses.extend(string.occurrences());
            }
        }
        let kind_of = |id: &OccurrenceId| self.occurrences[*id].kind;
        uses.sort_by_key(kind_of);

        for of_kind in uses.chunk_by(|one, other| kind_of(one) == kind_of(other)) {
            let strings = HashSet::from_iter(of_kind.iter().map(|&id| self.occurrences[id].string));
            if strings.len() == 1 {
                continue;
            }
            for (&id, shared) in of_kind.iter().zip(self.shared_sets(of_kind)) {
                let order = if shared.contains(Parts::ALL) { self.order_of(id) } else { None };
                compared.by_use.insert(id, TwinsOfKind { count: strings.len(), shared, order });
            }
        }
        compared
    }

    /// Says for each of the uses which sets of its parts a use of another string has too.
    fn shared_sets(&self, uses: &[OccurrenceId]) -> Vec<PartSets> {
        let mut shared = vec![PartSets::NONE; uses.len()];
        for set in Parts::every_set() {
            let key = |id: OccurrenceId| self.occurrences[id].surroundings_to_compare().only(set);
            let mut first_strings = HashMap::with_capacity(uses.len());
            let mut of_several_strings = HashSet::default();
            for &id in uses {
                let string = self.occurrences[id].string;
                if *first_strings.entry(key(id)).or_insert(string) != string {
                    of_several_strings.insert(key(id));
                }
            }
            for (&id, shared) in uses.iter().zip(&mut shared) {
                if of_several_strings.contains(&key(id)) {
                    shared.insert(set);
                }
            }
        }
        shared
    }
}
