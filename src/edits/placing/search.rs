//! The searches for exported uses in the map at hand. Each describes both sides to [`pair`] in its
//! own way, and none knows of another's result.

use foldhash::{HashMap, HashSet};

use super::exported::{ExportedSave, ExportedUseId};
use super::neighbours::ImportedNeighbours;
use super::pairing::{Pairs, Proof, Ties, pair};
use super::profile::{Candidate, Likeness, Profile, Sought, UsePair};
use super::twins::Twins;
use crate::chk::TriggerId;
use crate::edits::anchor::{
    Anchors, Hash, Occurrence, OccurrenceId, PartHash, PartSets, Parts, Surroundings,
};

pub struct Searcher<'a> {
    pub save: &'a ExportedSave<'a>,
    pub anchors: &'a Anchors<'a>,
    /// The conditions that just one trigger with text has, in the map at hand.
    sole_conditions: HashSet<PartHash>,
}

impl<'a> Searcher<'a> {
    pub fn new(save: &'a ExportedSave<'a>, anchors: &'a Anchors<'a>) -> Self {
        Self { save, anchors, sole_conditions: sole_conditions(anchors) }
    }

    /// Seeks every use as it was exported.
    pub fn with_originals(&self, twins: &Twins) -> Pairs {
        let mut sought = Vec::new();
        for (id, &shared) in twins.shared_parts(self.save).iter_enumerated() {
            let mut usage = self.sought(id, Some(self.save.string_of(id).original));
            usage.profile.order = self.save.uses[id].twins.and_then(|twins| twins.order);
            usage.shared = shared;
            sought.push(usage);
        }

        // Working out the map's orders takes time, and most files have none to compare.
        let needs_orders = sought.iter().any(|usage| usage.profile.order.is_some());
        let mut candidates = Vec::new();
        for (id, occurrence) in self.anchors.occurrences.iter_enumerated() {
            let mut candidate = self.candidate(id, Some(occurrence.text));
            if needs_orders {
                candidate.profile.order = self.anchors.order_of(id);
            }
            candidates.push(candidate);
        }
        let proof = |surroundings, parts| self.proves_with_text(surroundings, parts);
        pair(sought, candidates, &proof, Ties::Respected)
    }

    /// Seeks the edited uses as an import would have left them, with their neighbours edited too.
    pub fn with_new_texts(&self) -> Vec<UsePair> {
        let texts = self.new_texts_in_map();
        if texts.is_empty() {
            return Vec::new();
        }

        // An unedited use with such a text is sought too, so that it does not pass for an import.
        let neighbours = ImportedNeighbours::of(self.save);
        let mut sought = Vec::new();
        for id in self.save.uses.indices() {
            let imported = self.save.string_of(id).imported;
            if texts.contains(&imported) {
                let mut usage = self.sought(id, Some(imported));
                usage.profile.surroundings = neighbours.around(id);
                sought.push(usage);
            }
        }
        let mut candidates = Vec::new();
        for (id, occurrence) in self.anchors.occurrences.iter_enumerated() {
            if texts.contains(&occurrence.text) {
                candidates.push(self.candidate(id, Some(occurrence.text)));
            }
        }

        let proof = |surroundings, parts| self.proves_with_text(surroundings, parts);
        let mut pairs = pair(sought, candidates, &proof, Ties::Ignored).sure;
        pairs.retain(|pair| self.save.string_of(pair.usage).is_edited());
        for pair in &mut pairs {
            // Some parts cannot be foreseen, such as the text beside an emptied line. If all the
            // others agree, the pair counts as agreeing in every part.
            let foreseen = neighbours.around(pair.usage);
            let found = self.anchors.occurrences[pair.occurrence].surroundings_to_compare();
            if foreseen.in_common_with(found).includes(Parts::LOGIC.or(foreseen.texts())) {
                pair.likeness = pair.likeness.max(Likeness::of(Parts::ALL));
            }
        }
        pairs
    }

    /// An emptied use has no string, so the empty text counts as being there.
    fn new_texts_in_map(&self) -> HashSet<Hash> {
        let empty = Hash::of("");
        let mut texts = HashSet::default();
        for string in self.save.strings.iter().filter(|string| string.is_edited()) {
            if string.imported == empty || self.anchors.has_text(string.imported) {
                texts.insert(string.imported);
            }
        }
        texts
    }

    /// Seeks some uses among some occurrences by their surroundings alone. An occurrence without
    /// text has no string for a conflict to show, and is left out.
    pub fn without_text(
        &self,
        uses: &[ExportedUseId],
        occurrences: &[OccurrenceId],
        proof: Proof,
    ) -> Pairs {
        let sought = uses.iter().map(|&id| self.sought(id, None)).collect();
        let empty = Hash::of("");
        let mut candidates = Vec::new();
        for &id in occurrences {
            if self.anchors.occurrences[id].text != empty {
                candidates.push(self.candidate(id, None));
            }
        }
        pair(sought, candidates, proof, Ties::Ignored)
    }

    /// With the text, two parts prove a use, and so does one that is particular to it. The
    /// condition Always, or a trigger that only shows a message, is found all over a map.
    fn proves_with_text(&self, surroundings: Surroundings, parts: Parts) -> bool {
        parts.count() >= 2
            || parts.overlaps(surroundings.texts())
            || (parts == Parts::CONDITIONS && self.has_sole_conditions(surroundings))
    }

    pub fn has_sole_conditions(&self, surroundings: Surroundings) -> bool {
        self.sole_conditions.contains(&surroundings.conditions)
    }

    fn sought(&self, id: ExportedUseId, text: Option<Hash>) -> Sought {
        let usage = &self.save.uses[id];
        Sought {
            usage: id,
            profile: Profile {
                text,
                kind: usage.kind,
                surroundings: usage.surroundings,
                order: None,
            },
            wish: self.save.string_of(id).wish(),
            shared: PartSets::NONE,
        }
    }

    fn candidate(&self, id: OccurrenceId, text: Option<Hash>) -> Candidate {
        let occurrence = &self.anchors.occurrences[id];
        let surroundings = occurrence.surroundings_to_compare();
        Candidate {
            occurrence: id,
            profile: Profile { text, kind: occurrence.kind, surroundings, order: None },
            string: occurrence.string,
        }
    }
}

fn sole_conditions(anchors: &Anchors) -> HashSet<PartHash> {
    let mut first_triggers: HashMap<PartHash, TriggerId> = HashMap::default();
    let mut repeated = HashSet::default();
    for Occurrence { usage, surroundings, .. } in &anchors.occurrences {
        if let Some(trigger) = usage.trigger()
            && *first_triggers.entry(surroundings.conditions).or_insert(trigger) != trigger
        {
            repeated.insert(surroundings.conditions);
        }
    }
    first_triggers.into_keys().filter(|conditions| !repeated.contains(conditions)).collect()
}
