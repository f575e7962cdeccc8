//! The twins that have lost a use. Such a use may now be on any string with their text.

use foldhash::HashMap;

use super::consensus::Consensus;
use super::exported::{ExportedSave, TextOfKind, ToldKind};
use super::tracing::Traces;
use crate::edits::anchor::Hash;

pub struct LostTwins(HashMap<TextOfKind, TwinLosses>);

/// The rows with one original that have lost a use of one kind.
#[derive(Clone, Copy, Default)]
pub struct TwinLosses {
    pub wanted: Consensus,
    /// One of the rows has found none of its uses.
    pub has_wholly_lost_row: bool,
}

impl LostTwins {
    pub fn of(save: &ExportedSave, traces: &Traces) -> Self {
        let mut all: HashMap<TextOfKind, TwinLosses> = HashMap::default();
        for string in &save.strings {
            if !string.anchor.has_twins() || string.anchor.is_unused() {
                continue;
            }
            let is_wholly_lost = string.uses().all(|usage| traces.of_uses[usage].is_lost());
            for kind in string.kinds() {
                if string.has_unlisted_uses() || traces.has_lost_use(save, string, kind) {
                    let losses = all.entry(TextOfKind(string.original, kind)).or_default();
                    losses.wanted.add(string.wanted);
                    losses.has_wholly_lost_row |= is_wholly_lost;
                }
            }
        }
        Self(all)
    }

    pub fn with(&self, original: Hash, kind: ToldKind) -> TwinLosses {
        self.0.get(&TextOfKind(original, kind)).copied().unwrap_or_default()
    }
}
