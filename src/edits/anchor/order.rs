//! Tells apart uses that are equal in text and surroundings, such as two pages "…" of a briefing.

use foldhash::HashMap;
use index_vec::IndexVec;

use super::index::{TriggerUses, by_trigger};
use super::{Hash, Occurrence, OccurrenceId, PartHash, Surroundings};
use crate::document::Document;

/// Stands for a use's rank among its equals, and for the triggers around all of them. So it holds
/// in a later save only if none of those has changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct OrderHash(PartHash);

impl OrderHash {
    /// An anchor spells the lack of an order as 0.
    pub(super) fn from_number(number: u32) -> Option<Self> {
        if number == 0 { None } else { Some(Self(PartHash(number))) }
    }

    pub(super) fn number(self) -> u32 {
        self.0.0
    }
}

/// One of several equal uses.
struct EqualUse {
    occurrence: OccurrenceId,
    /// The triggers before and behind its own. See [`HashedTrigger::neighbour`].
    neighbours: [u64; 2],
}

/// Gives the order of each use that has an equal.
pub(super) fn orders(
    document: &Document,
    occurrences: &IndexVec<OccurrenceId, Occurrence>,
) -> HashMap<OccurrenceId, OrderHash> {
    let mut triggers = Vec::new();
    for uses in by_trigger(occurrences) {
        triggers.push(HashedTrigger::of(uses, document, occurrences));
    }

    let mut equals: HashMap<(Hash, Surroundings), Vec<EqualUse>> = HashMap::default();
    for (position, own) in triggers.iter().enumerate() {
        let previous = triggers[..position].last();
        let next = triggers.get(position + 1);
        let neighbours = [own.neighbour(previous), own.neighbour(next)];
        for &occurrence in &own.uses.occurrences {
            let Occurrence { text, surroundings, .. } = occurrences[occurrence];
            equals
                .entry((text, surroundings))
                .or_default()
                .push(EqualUse { occurrence, neighbours });
        }
    }

    let mut orders = HashMap::default();
    for uses in equals.values().filter(|uses| uses.len() > 1) {
        let around_all = PartHash::of(uses.iter().flat_map(|usage| usage.neighbours));
        for (rank, usage) in uses.iter().enumerate() {
            let order = OrderHash(PartHash::of([around_all.0.into(), rank as u64]));
            orders.insert(usage.occurrence, order);
        }
    }
    orders
}

struct HashedTrigger {
    uses: TriggerUses,
    /// A hash of its texts, its conditions and its actions.
    content: PartHash,
}

impl HashedTrigger {
    fn of(
        uses: TriggerUses,
        document: &Document,
        occurrences: &IndexVec<OccurrenceId, Occurrence>,
    ) -> Self {
        let texts = uses.occurrences.iter().map(|&id| occurrences[id].text.0);
        let logic = document.origin.triggers.get(uses.trigger).logic;
        let content = PartHash::of(texts.chain([logic.conditions.into(), logic.actions.into()]));
        Self { uses, content }
    }

    /// Describes the next trigger with text on one side by its content and its distance, which
    /// stands for the triggers without text in between. Gives 0 at the end of a list.
    fn neighbour(&self, other: Option<&Self>) -> u64 {
        let Some(other) = other else { return 0 };
        if other.uses.trigger.list != self.uses.trigger.list {
            return 0;
        }
        let distance = other.uses.trigger.index.0.abs_diff(self.uses.trigger.index.0);
        (u64::from(other.content.0) << 32) | u64::from(distance)
    }
}
