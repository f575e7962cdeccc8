//! `export --from` a map takes the edits from a copy whose text was changed in an editor. Nothing
//! but their uses says which strings belong together, so only triggers that are equal but for
//! their text are paired.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use super::{EditedFile, Key, NewText, Remark, Row, Spot};
use crate::chk::{Index, StringId, TriggerId, TriggerLogic, Use, UseKind};
use crate::document::{Document, Entry};

/// Where a use stands in its map, whichever string it has.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct UsePosition {
    kind: UseKind,
    owner: UseOwner,
    action_slot: Option<u8>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum UseOwner {
    Trigger(TriggerId),
    /// A unit, a force or the like has the same number in both maps.
    Numbered(Index),
}

impl UsePosition {
    fn of(usage: &Use) -> Self {
        let owner = match usage.trigger() {
            Some(trigger) => UseOwner::Trigger(trigger),
            None => UseOwner::Numbered(usage.index),
        };
        Self { kind: usage.kind, owner, action_slot: usage.action.map(|action| action.slot) }
    }
}

impl EditedFile {
    /// Takes the edits from a copy of the map whose text was changed in an editor. A remark counts
    /// the triggers with text that have no sure counterpart there.
    pub fn from_map(original: &Document, edited: &Document) -> Self {
        let ours = MapUses::of(original);
        let theirs = MapUses::of(edited);
        let pairs = TriggerPairs::of(&ours, &theirs);

        let mut new_texts: BTreeMap<StringId, BTreeSet<&str>> = BTreeMap::new();
        for (position, entry) in ours.editable() {
            if let Some(in_copy) = pairs.position_in_copy(position)
                && let Some(counterpart) = theirs.strings.get(&in_copy)
            {
                new_texts.entry(entry.id).or_default().insert(counterpart.as_str());
            }
        }

        let mut file = Self::default();
        for (id, texts) in new_texts {
            // Where the uses of one string were given different texts, somebody must choose.
            let is_for_review = texts.len() > 1;
            for text in texts {
                let spot = Spot::Line(id.0 as usize);
                file.rows.push(Row {
                    original: Some(original.text(id).to_owned()),
                    is_for_review,
                    ..Row::new(spot, Key::Id(id), Some(NewText::plain(text)))
                });
            }
        }
        if pairs.unpaired > 0 {
            file.remarks.push(Remark::UnpairedTriggers(pairs.unpaired));
        }
        file
    }
}

/// The string of each use in one map.
struct MapUses<'a> {
    document: &'a Document,
    strings: BTreeMap<UsePosition, &'a Entry>,
}

struct TriggerTexts<'a> {
    trigger: TriggerId,
    texts: Vec<&'a str>,
}

impl<'a> MapUses<'a> {
    fn of(document: &'a Document) -> Self {
        let mut strings = BTreeMap::new();
        for entry in document.entries() {
            for usage in entry.uses.iter() {
                let position = UsePosition::of(usage);
                // Of two unit sections, the one that the game reads counts.
                if usage.in_game || !strings.contains_key(&position) {
                    strings.insert(position, entry);
                }
            }
        }
        Self { document, strings }
    }

    fn editable(&self) -> impl Iterator<Item = (UsePosition, &'a Entry)> {
        let all = self.strings.iter().map(|(&position, &entry)| (position, entry));
        all.filter(|(_, entry)| self.document.is_editable(entry))
    }

    /// Groups the triggers that have text by all that is not their text, each group in order.
    fn triggers_by_logic(&self) -> HashMap<TriggerLogic, Vec<TriggerTexts<'a>>> {
        let mut triggers: BTreeMap<TriggerId, Vec<&str>> = BTreeMap::new();
        for (position, entry) in self.editable() {
            if let UseOwner::Trigger(trigger) = position.owner {
                triggers.entry(trigger).or_default().push(entry.as_str());
            }
        }
        let mut groups: HashMap<_, Vec<_>> = HashMap::new();
        for (trigger, texts) in triggers {
            let logic = self.document.origin.triggers.get(trigger).logic;
            groups.entry(logic).or_default().push(TriggerTexts { trigger, texts });
        }
        groups
    }
}

#[derive(Default)]
struct TriggerPairs {
    /// For a trigger of the original, this has its counterpart in the copy.
    counterparts: HashMap<TriggerId, TriggerId>,
    /// So many of the original's triggers with text have no counterpart.
    unpaired: usize,
}

impl TriggerPairs {
    fn of(original: &MapUses, copy: &MapUses) -> Self {
        let in_copy = copy.triggers_by_logic();
        let mut pairs = Self::default();
        for (logic, ours) in original.triggers_by_logic() {
            match in_copy.get(&logic) {
                Some(theirs) if are_in_step(&ours, theirs) => {
                    for (own, other) in ours.iter().zip(theirs) {
                        pairs.counterparts.insert(own.trigger, other.trigger);
                    }
                }
                _ => pairs.unpaired += ours.len(),
            }
        }
        pairs
    }

    fn position_in_copy(&self, position: UsePosition) -> Option<UsePosition> {
        let UseOwner::Trigger(trigger) = position.owner else { return Some(position) };
        let counterpart = *self.counterparts.get(&trigger)?;
        Some(UsePosition { owner: UseOwner::Trigger(counterpart), ..position })
    }
}

/// Triggers that are equal but for their text pair up in order, unless one was added or deleted,
/// or untranslated text shows that they were moved.
fn are_in_step(ours: &[TriggerTexts], theirs: &[TriggerTexts]) -> bool {
    if ours.len() != theirs.len() {
        return false;
    }
    let untranslated: HashSet<_> = ours.iter().map(|own| &own.texts).collect();
    let mut pairs = ours.iter().zip(theirs);
    pairs.all(|(own, other)| own.texts == other.texts || !untranslated.contains(&other.texts))
}
