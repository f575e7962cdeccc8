//! Which strings of the map at hand hold a text. A holder is *free* if it has a use of the kind in
//! question that no exported use has claimed, and so may be where a lost use went.

use foldhash::HashSet;

use super::exported::{TextOfKind, ToldKind};
use super::tracing::Traces;
use crate::chk::{StringId, UseKinds};
use crate::edits::anchor::{Anchors, Hash, MapString};

pub struct Holders {
    /// Sorted, so the holders of one text and kind are together, with the free ones first.
    all: Vec<Holder>,
    /// The texts of the strings that have no claimed use at all.
    of_strangers: HashSet<TextOfKind>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Holder {
    text: TextOfKind,
    is_claimed: bool,
    pub string: StringId,
}

impl Holders {
    pub fn of(anchors: &Anchors, traces: &Traces) -> Self {
        let mut holders = Self { all: Vec::new(), of_strangers: HashSet::default() };
        for string in anchors.strings() {
            if anchors.can_be_twin(string.entry) {
                holders.add(string, anchors, traces);
            }
        }
        holders.all.sort_unstable();
        holders
    }

    /// Lists the string under each of its kinds of use, and once more for the rows that tell none.
    fn add(&mut self, string: &MapString, anchors: &Anchors, traces: &Traces) {
        let mut claimed = UseKinds::default();
        let mut free = UseKinds::default();
        for id in string.occurrences() {
            let kind = UseKinds::of(anchors.occurrences[id].kind);
            if traces.is_claimed(id) {
                claimed = claimed.with(kind);
            } else {
                free = free.with(kind);
            }
        }

        for told in ToldKind::all() {
            let is_claimed = match told {
                ToldKind::Is(kind) if !claimed.with(free).contains(kind) => continue,
                ToldKind::Is(kind) => !free.contains(kind),
                // Code may read a string that has no use in sight, so such a one is free.
                ToldKind::Untold => free.is_empty() && !claimed.is_empty(),
            };
            let text = TextOfKind(string.text, told);
            self.all.push(Holder { text, is_claimed, string: string.entry.id });
            if claimed.is_empty() {
                self.of_strangers.insert(text);
            }
        }
    }

    /// Gives the free holders in id order, and then the others.
    pub fn all(&self, text: Hash, kind: ToldKind) -> &[Holder] {
        let text = TextOfKind(text, kind);
        let start = self.all.partition_point(|holder| holder.text < text);
        let end = self.all.partition_point(|holder| holder.text <= text);
        &self.all[start..end]
    }

    pub fn free(&self, text: Hash, kind: ToldKind) -> &[Holder] {
        let all = self.all(text, kind);
        &all[..all.partition_point(|holder| !holder.is_claimed)]
    }

    /// The likeliest string with this text, which is a free one if there is any.
    pub fn first(&self, text: Hash, kind: ToldKind) -> Option<StringId> {
        Some(self.all(text, kind).first()?.string)
    }

    pub fn has_free(&self, text: Hash, kind: ToldKind) -> bool {
        !self.free(text, kind).is_empty()
    }

    /// Whether a string has the text that no row accounts for in any of its uses.
    pub fn has_stranger(&self, text: Hash, kind: ToldKind) -> bool {
        self.of_strangers.contains(&TextOfKind(text, kind))
    }
}
