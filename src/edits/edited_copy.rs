//! `export --from` a map takes the edits from a copy whose text was changed in an editor. Nothing
//! but their uses says which strings belong together, so only triggers that are equal but for
//! their text are paired.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::{EditedFile, Key, NewText, Remark, Row, Spot};
use crate::chk::{StringId, TriggerId, UseKind};
use crate::document::{Document, Entry};

/// A use, apart from its string: its kind, its trigger, unit or force, and its action.
type Slot = (UseKind, Result<TriggerId, u32>, Option<u8>);

impl EditedFile {
    /// Takes the edits from a copy of the map whose text was changed in an editor. A remark counts
    /// the triggers with text that have no sure counterpart there.
    pub fn from_map(original: &Document, edited: &Document) -> Self {
        let [ours, theirs] = [original, edited].map(texts_by_slot);
        let [our_triggers, their_triggers] =
            [(original, &ours), (edited, &theirs)].map(triggers_by_logic);
        let (mut partners, mut left) = (HashMap::new(), 0);
        for (logic, own) in &our_triggers {
            match their_triggers.get(logic).filter(|other| are_in_step(own, other)) {
                Some(other) => {
                    partners.extend(own.iter().zip(other).map(|(own, other)| (own.0, other.0)))
                }
                None => left += own.len(),
            }
        }

        let mut found = BTreeMap::<StringId, Vec<&Entry>>::new();
        for (&(kind, holder, action), entry) in
            ours.iter().filter(|(_, it)| original.is_editable(it))
        {
            let holder = match holder {
                Ok(trigger) => partners.get(&trigger).map(|&partner| Ok(partner)),
                name => Some(name),
            };
            found
                .entry(entry.id)
                .or_default()
                .extend(holder.and_then(|it| theirs.get(&(kind, it, action))).copied());
        }
        let mut file = Self::default();
        for (id, mut others) in found {
            others.sort_by_key(|other| other.as_str());
            others.dedup_by(|a, b| a.as_str() == b.as_str());
            // Where the uses of one string were given different texts, somebody must choose.
            let is_for_review = others.len() > 1;
            file.rows.extend(others.iter().map(|other| Row {
                original: Some(original.text(id).to_owned()),
                is_for_review,
                ..Row::new(
                    Spot::Line(id.0 as usize),
                    Key::Id(id),
                    Some(NewText::plain(other.as_str())),
                )
            }));
        }
        file.remarks.extend((left > 0).then_some(Remark::UnpairedTriggers(left)));
        file
    }
}

fn texts_by_slot(document: &Document) -> BTreeMap<Slot, &Entry> {
    let mut texts = BTreeMap::new();
    for entry in document.entries() {
        // Of two unit sections, the one that the game reads comes first.
        for usage in entry.uses.iter() {
            let slot =
                (usage.kind, usage.trigger().ok_or(usage.index.0), usage.action.map(|it| it.slot));
            if usage.in_game || !texts.contains_key(&slot) {
                texts.insert(slot, entry);
            }
        }
    }
    texts
}

type TriggerTexts<'a> = (TriggerId, Vec<&'a str>);

/// Groups the triggers that have text by all that is not their text, each group in order.
fn triggers_by_logic<'a>(
    (document, texts): (&Document, &BTreeMap<Slot, &'a Entry>),
) -> HashMap<[u32; 2], Vec<TriggerTexts<'a>>> {
    let mut triggers = BTreeMap::<_, Vec<_>>::new();
    for (&(_, holder, _), entry) in texts.iter().filter(|(_, it)| document.is_editable(it)) {
        holder
            .iter()
            .for_each(|&trigger| triggers.entry(trigger).or_default().push(entry.as_str()));
    }
    let mut groups = HashMap::<_, Vec<_>>::new();
    for trigger in triggers {
        groups.entry(document.origin.triggers.get(trigger.0).logic).or_default().push(trigger);
    }
    groups
}

/// Triggers that are equal but for their text pair up in order, unless one was added or deleted,
/// or untranslated text shows that they were moved.
fn are_in_step(ours: &[TriggerTexts], theirs: &[TriggerTexts]) -> bool {
    let known: HashSet<_> = ours.iter().map(|(_, texts)| texts).collect();
    let has_moved = |((_, own), (_, other)): (&TriggerTexts, &TriggerTexts)| {
        own != other && known.contains(other)
    };
    ours.len() == theirs.len() && !ours.iter().zip(theirs).any(has_moved)
}
