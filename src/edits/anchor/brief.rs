//! All that is particular to the anchors of strlint 0.1, which translators' files still hold.
//!
//! Such a *brief* anchor tells neither the kind nor the order of a use, and little about its twins.
//! [`upgrade`] works those out from the map at hand, so that placing sees only today's anchors.

use foldhash::{HashMap, HashSet};

use super::spelling::UseNumbers;
use super::{
    Anchor, AnchoredUse, Anchors, Hash, KINDS, MOST_USES_OF_A_TWIN, OccurrenceId, OrderHash,
    PartHash, PartSets, Parts, Surroundings, TwinsOfKind,
};
use crate::chk::{TriggerList, UseKind};
use crate::document::{Entry, whereabouts};
use crate::edits::export::uses_in_words;
use crate::edits::{EditedFile, Key, Row, RowId};
use crate::lang::Lang;

/// A brief anchor of a string without twins lists this many uses, and does not say if there were more.
const MOST_BRIEF_USES: usize = 4;
/// The `most_in_common` of a use whose surroundings a twin had in full.
const ALL_IN_COMMON: u8 = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct BriefUse {
    surroundings: Surroundings,
    /// How many parts the most similar use of a twin had in common with this one.
    most_in_common: u8,
}

impl BriefUse {
    /// Gives `None` for a use of today, which has a kind.
    pub(super) fn from_numbers(numbers: &UseNumbers) -> Option<Self> {
        if numbers.kind != 0 {
            return None;
        }
        let most_in_common = numbers.most_in_common as u8;
        Some(Self { surroundings: numbers.surroundings, most_in_common })
    }

    /// A row that finds no string keeps its anchor, so a brief one is written again as it was.
    pub(super) fn numbers(&self) -> UseNumbers {
        let most_in_common = self.most_in_common.into();
        UseNumbers { most_in_common, surroundings: self.surroundings, ..UseNumbers::default() }
    }

    /// Takes a twin to have had every set of parts that is no larger than the largest that one had.
    fn shared_with_twins(&self) -> PartSets {
        if self.most_in_common == ALL_IN_COMMON {
            return PartSets::of(|_| true);
        }
        // A single part in common was not written down.
        let most = self.most_in_common.max(1);
        let present = self.surroundings.present();
        PartSets::of(|set| set != Parts::ALL && set.and(present).count() <= most)
    }
}

/// Gives today's anchor for each row that has a brief one.
pub fn upgrade(file: &EditedFile, anchors: &Anchors) -> HashMap<RowId, Anchor> {
    let mut upgraded = HashMap::default();
    if file.rows.iter().all(|row| brief_anchor(row).is_none()) {
        return upgraded;
    }
    let kinds = kinds_by_actions(anchors);
    let mut orders = first_orders(TriggerList::Briefings, file, anchors);
    orders.extend(first_orders(TriggerList::Triggers, file, anchors));
    for (id, row) in file.rows_with_ids() {
        if let Some(brief) = brief_anchor(row) {
            upgraded.insert(id, upgraded_anchor(brief, &kinds, orders.get(&id).copied()));
        }
    }
    upgraded
}

fn brief_anchor(row: &Row) -> Option<&Anchor> {
    match &row.key {
        Key::Anchor(anchor) if !anchor.brief_uses.is_empty() => Some(anchor),
        _ => None,
    }
}

fn upgraded_anchor(
    brief: &Anchor,
    kinds: &HashMap<PartHash, UseKind>,
    first_order: Option<OrderHash>,
) -> Anchor {
    let mut uses = Vec::new();
    for usage in &brief.brief_uses {
        let is_first = uses.is_empty();
        let surroundings = usage.surroundings;
        let kind = match kinds.get(&surroundings.actions) {
            Some(&kind) => kind,
            None => likeliest_kind(brief, is_first),
        };
        let mut twins = None;
        if brief.has_twins() {
            let order = if is_first { first_order } else { None };
            // Any of the twins may have had a use of this kind.
            let count = brief.twins;
            twins = Some(TwinsOfKind { count, shared: usage.shared_with_twins(), order });
        }
        uses.push(AnchoredUse { surroundings, kind, twins });
    }

    let most = if brief.has_twins() { MOST_USES_OF_A_TWIN } else { MOST_BRIEF_USES };
    let has_more_uses = uses.len() >= most;
    Anchor { uses, has_more_uses, brief_uses: Vec::new(), ..brief.clone() }
}

/// The hash of a use's actions covers its kind. So it tells the kind of any name, and of any use
/// whose trigger's actions the map still has.
fn kinds_by_actions(anchors: &Anchors) -> HashMap<PartHash, UseKind> {
    let mut kinds = HashMap::default();
    for occurrence in &anchors.occurrences {
        kinds.insert(occurrence.surroundings.actions, occurrence.kind);
    }
    for kind in KINDS {
        kinds.insert(Surroundings::of_name(kind, 0).actions, kind);
    }
    kinds
}

/// A brief anchor lists the uses that players see first, and its Comments last.
fn likeliest_kind(brief: &Anchor, is_first: bool) -> UseKind {
    let is_for_players = is_first && brief.purposes.is_in_game;
    if brief.purposes.in_editor.contains(UseKind::Comment) && !is_for_players {
        UseKind::Comment
    } else {
        UseKind::TriggerText
    }
}

/// A string's first use, as a row of 0.1 describes it.
#[derive(PartialEq, Eq, Hash)]
struct FirstUse {
    /// Where the string is used, in the words of the export.
    used_in: String,
    text: Hash,
    surroundings: Surroundings,
}

/// The rows say in words where each string was used. If they all still hold, the list has not
/// changed, and each row's first use has the order that it has today. Gives those orders,
/// and none if the list has changed.
fn first_orders(
    list: TriggerList,
    file: &EditedFile,
    anchors: &Anchors,
) -> HashMap<RowId, OrderHash> {
    let mut entries = Vec::new();
    for entry in anchors.document.entries() {
        if starts_in(list, entry) {
            entries.push(entry);
        }
    }
    let first_uses = first_uses(&entries, anchors);

    let mut orders = HashMap::default();
    let mut with_row = HashSet::default();
    for (id, row) in file.rows_with_ids() {
        if !is_in(list, row) {
            continue;
        }
        let Some(&occurrence) = first_use_of(row).and_then(|it| first_uses.get(&it)) else {
            return HashMap::default();
        };
        with_row.insert(anchors.occurrences[occurrence].string);
        if let Some(order) = anchors.order_of(occurrence) {
            orders.insert(id, order);
        }
    }

    // A file from `--in-game` has rows only for what players see.
    let is_new =
        |entry: &&Entry| entry.is_shown() && !entry.is_file_name() && !with_row.contains(&entry.id);
    if entries.iter().any(is_new) { HashMap::default() } else { orders }
}

fn starts_in(list: TriggerList, entry: &Entry) -> bool {
    let trigger = entry.uses.first().and_then(|usage| usage.trigger());
    trigger.is_some_and(|trigger| trigger.list == list)
}

fn is_in(list: TriggerList, row: &Row) -> bool {
    Lang::ALL.into_iter().any(|lang| row.used_in.starts_with(whereabouts::list_name(list, lang)))
}

/// Describes each entry's first use in both languages, since a row may be in either.
fn first_uses(entries: &[&Entry], anchors: &Anchors) -> HashMap<FirstUse, OccurrenceId> {
    let mut first_uses = HashMap::default();
    for entry in entries {
        let Some(first) = anchors.first_occurrence(entry.id) else { continue };
        let occurrence = &anchors.occurrences[first];
        for lang in Lang::ALL {
            let described = FirstUse {
                used_in: uses_in_words(anchors.document, entry, lang),
                text: occurrence.text,
                surroundings: occurrence.surroundings,
            };
            first_uses.insert(described, first);
        }
    }
    first_uses
}

fn first_use_of(row: &Row) -> Option<FirstUse> {
    let Key::Anchor(anchor) = &row.key else { return None };
    let surroundings = match anchor.brief_uses.first() {
        Some(usage) => usage.surroundings,
        None => anchor.uses.first()?.surroundings,
    };
    Some(FirstUse { used_in: row.used_in.clone(), text: anchor.text, surroundings })
}
