//! Finds out what became of each use that a file remembers.
//!
//! The map at hand may descend from the source or from an edited copy, and a maker may have
//! reworded any line. So a use is sought with its original, with its new text, and with no text.

use index_vec::{IndexVec, index_vec};

use super::exported::{ExportedSave, ExportedString, ExportedUseId, ToldKind};
use super::profile::{Likeness, UsePair};
use super::search::Searcher;
use super::twins::Twins;
use super::{claims, rewordings};
use crate::edits::anchor::{Anchors, OccurrenceId};

pub fn trace(save: &ExportedSave, twins: &Twins, anchors: &Anchors) -> Traces {
    // The two searches are independent, so a use or an occurrence may be in a pair of each.
    let searcher = Searcher::new(save, anchors);
    let originals = searcher.with_originals(twins);
    let imports = searcher.with_new_texts();

    // After this, each use and each occurrence is in one pair at the most.
    let claims = claims::settle(&originals.sure, &imports);
    let traces = Traces::all_lost(save, anchors)
        .with_likeliest(&originals.unsure)
        .with_claims(&claims.originals, UseTrace::HoldsOriginal)
        .with_claims(&claims.imports, UseTrace::HoldsNew);

    // After this, a use that is plainly there with other text claims nothing less alike.
    let reworded = rewordings::plain(&searcher, &traces);
    let traces = traces.with_rewordings(&reworded);

    // This only gives a lost use something for its conflict to show.
    let successors = rewordings::successors(&searcher, &traces);
    traces.with_successors(&successors)
}

pub struct Traces {
    pub of_uses: IndexVec<ExportedUseId, UseTrace>,
    /// For each occurrence, the exported use whose original or new text it holds.
    pub claimants: IndexVec<OccurrenceId, Option<ExportedUseId>>,
}

/// What became of one use.
#[derive(Clone, Copy)]
pub enum UseTrace {
    HoldsOriginal(OccurrenceId, Likeness),
    HoldsNew(OccurrenceId, Likeness),
    /// The use is plainly there, and holds a text that is neither of the two.
    HoldsOther(OccurrenceId),
    Lost(Hints),
}

/// What is known of a use that was not found.
#[derive(Clone, Copy, Default)]
pub struct Hints {
    /// One of several occurrences of the original that cannot be told apart.
    pub likeliest: Option<OccurrenceId>,
    /// Those occurrences have just the use's surroundings, as when its trigger was copied.
    pub is_among_equals: bool,
    /// An occurrence with other text that resembles the use, but is not plainly the same.
    pub successor: Option<OccurrenceId>,
}

impl UseTrace {
    pub fn is_lost(self) -> bool {
        matches!(self, Self::Lost(_))
    }

    /// The occurrence that holds the use's original or new text.
    pub fn claim(self) -> Option<OccurrenceId> {
        match self {
            Self::HoldsOriginal(occurrence, _) | Self::HoldsNew(occurrence, _) => Some(occurrence),
            Self::HoldsOther(_) | Self::Lost(_) => None,
        }
    }

    /// How alike the use is to its [`Self::claim`].
    pub fn likeness(self) -> Likeness {
        match self {
            Self::HoldsOriginal(_, likeness) | Self::HoldsNew(_, likeness) => likeness,
            Self::HoldsOther(_) | Self::Lost(_) => Likeness::NONE,
        }
    }
}

impl Traces {
    pub fn is_claimed(&self, occurrence: OccurrenceId) -> bool {
        self.claimants[occurrence].is_some()
    }

    /// Whether one of the string's listed uses of this kind is lost.
    pub fn has_lost_use(
        &self,
        save: &ExportedSave,
        string: &ExportedString,
        kind: ToldKind,
    ) -> bool {
        string.uses().any(|usage| {
            ToldKind::Is(save.uses[usage].kind) == kind && self.of_uses[usage].is_lost()
        })
    }

    fn all_lost(save: &ExportedSave, anchors: &Anchors) -> Self {
        Self {
            of_uses: index_vec![UseTrace::Lost(Hints::default()); save.uses.len()],
            claimants: index_vec![None; anchors.occurrences.len()],
        }
    }

    fn with_likeliest(mut self, pairs: &[UsePair]) -> Self {
        for pair in pairs {
            self.of_uses[pair.usage] = UseTrace::Lost(Hints {
                likeliest: Some(pair.occurrence),
                is_among_equals: pair.likeness >= Likeness::EQUAL,
                successor: None,
            });
        }
        self
    }

    fn with_claims(
        mut self,
        pairs: &[UsePair],
        holds: fn(OccurrenceId, Likeness) -> UseTrace,
    ) -> Self {
        for pair in pairs {
            self.of_uses[pair.usage] = holds(pair.occurrence, pair.likeness);
            self.claimants[pair.occurrence] = Some(pair.usage);
        }
        self
    }

    fn with_rewordings(mut self, pairs: &[UsePair]) -> Self {
        for pair in pairs {
            if let Some(given_up) = self.of_uses[pair.usage].claim() {
                self.claimants[given_up] = None;
            }
            self.of_uses[pair.usage] = UseTrace::HoldsOther(pair.occurrence);
        }
        self
    }

    fn with_successors(mut self, pairs: &[UsePair]) -> Self {
        for pair in pairs {
            if let UseTrace::Lost(hints) = &mut self.of_uses[pair.usage] {
                hints.successor = Some(pair.occurrence);
            }
        }
        self
    }
}
