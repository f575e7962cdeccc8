//! The strings that differ between two versions of a map. Editors renumber strings on every save,
//! so they are matched by their text and their use, and never by id.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::measure::Budget;
use crate::chk::{List, Use, UseKind};
use crate::text::{Entry, Map};

pub struct Change<'a> {
    pub old: &'a Entry,
    pub new: &'a Entry,
    pub delta: i64,
}

/// Each list is costliest first.
pub struct Diff<'a> {
    pub delta: i64,
    pub added: Vec<&'a Entry>,
    pub removed: Vec<&'a Entry>,
    pub changed: Vec<Change<'a>>,
}

impl<'a> Diff<'a> {
    pub fn new(old: &'a Budget, new: &'a Budget) -> Self {
        let mut pairing = Pairing::new(&old.map, &new.map);
        // Places hold an entry's number for its text, since comparing the text for each use is slow.
        let mut numbers = HashMap::with_capacity(old.map.entries.len() + new.map.entries.len());
        let [old_texts, new_texts] = [old, new].map(|side| {
            let number = |entry: &'a Entry| {
                let next = numbers.len();
                *numbers.entry(entry.text.as_str()).or_insert(next)
            };
            side.map.entries.iter().map(number).collect::<Vec<_>>()
        });
        let text_in_place = |map: &'a Map, texts: &[usize], entry: &Entry| {
            let text = texts[entry.index];
            map.uses_of(entry).iter().map(move |found| (text, Place::of(found)))
        };
        pairing.pair(
            |entry| text_in_place(&old.map, &old_texts, entry),
            |entry| text_in_place(&new.map, &new_texts, entry),
        );
        let text_in_use =
            |texts: &[usize], entry: &Entry| [(texts[entry.index], entry.kinds.is_empty())];
        pairing
            .pair(|entry| text_in_use(&old_texts, entry), |entry| text_in_use(&new_texts, entry));
        let moves = Moves::of(&pairing);
        pairing.pair(
            |entry| {
                old.map.uses_of(entry).iter().flat_map(|found| moves.candidates(Place::of(found)))
            },
            |entry| new.map.uses_of(entry).iter().map(Place::of),
        );
        pairing.pair(|entry| [old_texts[entry.index]], |entry| [new_texts[entry.index]]);

        let len = |side: &Budget, entry| side.judged().place(entry).len() as i64;
        let mut changed: Vec<_> = (pairing.pairs())
            .map(|(before, after)| Change {
                old: before,
                new: after,
                delta: len(new, after) - len(old, before),
            })
            .filter(|Change { old: before, new: after, delta }| {
                // The rest of a map can change how the same bytes are read.
                let is_reworded = before.text != after.text
                    && old.map.bytes_of(before) != new.map.bytes_of(after);
                *delta != 0 || is_reworded || before.kinds.is_empty() != after.kinds.is_empty()
            })
            .collect();
        changed.sort_by_key(|change| Reverse(change.delta.abs()));
        Self {
            delta: new.used() as i64 - old.used() as i64,
            added: new.by_cost(pairing.new_without_partner()),
            removed: old.by_cost(
                old.map.entries.iter().filter(|entry| pairing.partners[entry.index].is_none()),
            ),
            changed,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Place {
    kind: UseKind,
    index: u32,
    action: Option<(List, u8)>,
}

impl Place {
    fn of(found: &Use) -> Self {
        Self {
            kind: found.kind,
            index: found.index,
            action: found.action.map(|action| (action.list, action.slot)),
        }
    }
}

struct Pairing<'a> {
    old: &'a Map,
    new: &'a Map,
    /// For each old entry, the index of the new one.
    partners: Vec<Option<usize>>,
    is_taken: Vec<bool>,
}

impl<'a> Pairing<'a> {
    fn new(old: &'a Map, new: &'a Map) -> Self {
        Self {
            old,
            new,
            partners: vec![None; old.entries.len()],
            is_taken: vec![false; new.entries.len()],
        }
    }

    /// Pairs entries that are still single and share a key.
    fn pair<K: Copy + Ord, A: IntoIterator<Item = K>, B: IntoIterator<Item = K>>(
        &mut self,
        old_keys: impl Fn(&'a Entry) -> A,
        new_keys: impl Fn(&'a Entry) -> B,
    ) {
        // Keys come nearly in order, so a tree stays in the cache where a hash table would not.
        let mut waiting: BTreeSet<_> = (self.new_without_partner())
            .flat_map(|entry| new_keys(entry).into_iter().map(|key| (key, entry.index)))
            .collect();
        for (entry, partner) in
            self.old.entries.iter().zip(&mut self.partners).filter(|(_, partner)| partner.is_none())
        {
            *partner = old_keys(entry).into_iter().find_map(|key| {
                let sharing = waiting.extract_if((key, 0)..=(key, usize::MAX), |_| true);
                sharing.map(|(_, index)| index).find(|&index| !self.is_taken[index])
            });
            if let Some(index) = *partner {
                self.is_taken[index] = true;
            }
        }
    }

    fn new_without_partner(&self) -> impl Iterator<Item = &'a Entry> {
        self.new.entries.iter().filter(|entry| !self.is_taken[entry.index])
    }

    fn pairs(&self) -> impl Iterator<Item = (&'a Entry, &'a Entry)> {
        let partners = self.old.entries.iter().zip(&self.partners);
        partners.filter_map(|(entry, partner)| Some((entry, &self.new.entries[(*partner)?])))
    }
}

/// How far triggers moved when others were inserted or deleted, as unchanged text shows.
struct Moves(BTreeMap<(List, u32), i64>);

impl Moves {
    fn of(pairing: &Pairing) -> Self {
        let moved = |(old, new)| match (pairing.old.uses_of(old), pairing.new.uses_of(new)) {
            ([before], [after]) => {
                Some((before.trigger()?, i64::from(after.trigger()?.1) - i64::from(before.index)))
            }
            _ => None,
        };
        Self(pairing.pairs().filter_map(moved).collect())
    }

    /// Where an old place is now, if it moved with the trigger before it or the one after it.
    fn candidates(&self, place: Place) -> impl Iterator<Item = Place> {
        let shifts = place.action.map_or([Some(0), None], |(list, _)| {
            let here = (list, place.index);
            let before = self.0.range((list, 0)..=here).next_back();
            let after = self.0.range(here..=(list, u32::MAX)).next();
            [Some(before.map_or(0, |(_, &shift)| shift)), after.map(|(_, &shift)| shift)]
        });
        shifts.into_iter().flatten().filter_map(move |shift| {
            Some(Place { index: u32::try_from(i64::from(place.index) + shift).ok()?, ..place })
        })
    }
}
