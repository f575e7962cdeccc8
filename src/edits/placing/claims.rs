//! Chooses between the pairs that were found by the originals and those found by the new texts.
//!
//! The more alike pair wins. Where both are equally alike, the map may or may not have had the
//! import already. The use then claims nothing, since a second import could write wrong text.

use foldhash::{HashMap, HashSet};

use super::exported::ExportedUseId;
use super::profile::{Likeness, UsePair};
use crate::edits::anchor::OccurrenceId;

/// No use and no occurrence is in two of these pairs.
#[derive(Default)]
pub struct Claims {
    pub originals: Vec<UsePair>,
    pub imports: Vec<UsePair>,
}

pub fn settle(originals: &[UsePair], imports: &[UsePair]) -> Claims {
    if imports.is_empty() {
        return Claims { originals: originals.to_vec(), imports: Vec::new() };
    }
    let mut claims = Claims::default();
    let mut taken = Taken::default();
    for likeness in Likeness::descending() {
        let originals = taken.open_pairs(originals, likeness);
        let imports = taken.open_pairs(imports, likeness);

        let contested = contested(&originals, &imports);
        for pair in originals {
            // A contested use is out of the running, but its occurrence is not.
            taken.uses.insert(pair.usage);
            if !contested.contains(&pair.occurrence) {
                taken.occurrences.insert(pair.occurrence);
                claims.originals.push(pair);
            }
        }
        for pair in imports {
            if taken.is_open(&pair) && !contested.contains(&pair.occurrence) {
                taken.uses.insert(pair.usage);
                taken.occurrences.insert(pair.occurrence);
                claims.imports.push(pair);
            }
        }
    }
    claims
}

/// The uses and occurrences that more alike pairs have settled.
#[derive(Default)]
struct Taken {
    uses: HashSet<ExportedUseId>,
    occurrences: HashSet<OccurrenceId>,
}

impl Taken {
    fn is_open(&self, pair: &UsePair) -> bool {
        !self.uses.contains(&pair.usage) && !self.occurrences.contains(&pair.occurrence)
    }

    fn open_pairs(&self, pairs: &[UsePair], likeness: Likeness) -> Vec<UsePair> {
        pairs
            .iter()
            .filter(|pair| pair.likeness == likeness && self.is_open(pair))
            .copied()
            .collect()
    }
}

/// Gives the occurrences of those originals for which an import explains the map just as well.
fn contested(originals: &[UsePair], imports: &[UsePair]) -> HashSet<OccurrenceId> {
    let import_of: HashMap<ExportedUseId, OccurrenceId> =
        imports.iter().map(|pair| (pair.usage, pair.occurrence)).collect();
    let of_imports: HashSet<OccurrenceId> = imports.iter().map(|pair| pair.occurrence).collect();
    let of_originals: HashSet<OccurrenceId> =
        originals.iter().map(|pair| pair.occurrence).collect();

    let mut contested: HashMap<OccurrenceId, ExportedUseId> = HashMap::default();
    let mut certain: Vec<ExportedUseId> = Vec::new();
    for pair in originals {
        // The original may be another row's new text, as in a chain 1 → 2, 2 → 3, or in a swap.
        let is_anothers_import = of_imports.contains(&pair.occurrence);
        // The use's own new text may stand elsewhere, with no other row to account for it. An
        // original in unchanged surroundings outweighs that.
        let has_own_import = pair.likeness < Likeness::EQUAL
            && import_of.get(&pair.usage).is_some_and(|import| !of_originals.contains(import));
        if is_anothers_import || has_own_import {
            contested.insert(pair.occurrence, pair.usage);
        } else {
            certain.push(pair.usage);
        }
    }

    // A use that still holds its original was not imported, and so contests nothing. This clears
    // a chain from its start.
    while let Some(usage) = certain.pop() {
        if let Some(import) = import_of.get(&usage)
            && let Some(cleared) = contested.remove(import)
        {
            certain.push(cleared);
        }
    }
    contested.into_keys().collect()
}
