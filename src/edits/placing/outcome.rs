//! Turns the decision on each row into what a file does to a map: edits, conflicts and faults.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use super::Decision;
use crate::chk::StringId;
use crate::document::Document;
use crate::edits::{Conflict, EditFault, EditedFile, Edits, NewText, Spot};
use crate::error::Result;
use crate::limits::Limit;

#[derive(Default)]
pub struct Placed {
    pub edits: Edits,
    /// One for each row of the file.
    pub landings: Vec<Landing>,
    /// Errors from reading the file and from placing its rows.
    pub faults: Vec<(Spot, EditFault)>,
    pub conflicts: Vec<Conflict>,
}

/// The string that a row stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Landing {
    Sure(StringId),
    /// The row's edit, if it has one, is a conflict.
    Likeliest(StringId),
    Nowhere,
}

impl Landing {
    pub fn id(self) -> Option<StringId> {
        match self {
            Self::Sure(id) | Self::Likeliest(id) => Some(id),
            Self::Nowhere => None,
        }
    }

    fn of(decision: &Decision) -> Self {
        match decision {
            Decision::Applied(strings) => Self::Sure(strings[0]),
            &Decision::Imported(id) => Self::Sure(id),
            Decision::Dropped => Self::Nowhere,
            Decision::Conflict(why) => why.likeliest().map_or(Self::Nowhere, Self::Likeliest),
        }
    }
}

/// There is one decision for each row. `faults` are those that have been found so far.
pub(super) fn of(
    file: &EditedFile,
    decisions: Vec<Decision>,
    mut faults: Vec<(Spot, EditFault)>,
    document: &Document,
) -> Result<Placed> {
    let may_be_copy = decisions.iter().any(|decision| matches!(decision, Decision::Imported(_)));
    let mut landings = Vec::new();
    let mut conflicts = Vec::new();
    let mut accepted = AcceptedEdits { document, by_string: BTreeMap::new() };
    for ((row_id, row), decision) in file.rows_with_ids().zip(decisions) {
        landings.push(Landing::of(&decision));
        let Some(new) = row.edit() else { continue };
        match decision {
            Decision::Applied(strings) => {
                for id in strings {
                    if let Err(fault) = accepted.add(id, &row.spot, new) {
                        faults.push((row.spot.clone(), fault));
                    }
                }
            }
            Decision::Conflict(why) => {
                Limit::Strings.check(conflicts.len() + 1)?;
                let mut conflict = Conflict::new(&why, row_id, row, new, document);
                if may_be_copy {
                    conflict.point_to_source();
                }
                conflicts.push(conflict);
            }
            Decision::Imported(_) | Decision::Dropped => {}
        }
    }

    let edits: Edits = accepted.by_string.into_iter().map(|(id, (_, new))| (id, new)).collect();
    Limit::Strings.check(faults.len() + conflicts.len())?;
    Limit::Text.check(edits.values().map(|new| new.text.len()).sum())?;
    faults.sort_by(|(one, _), (other, _)| one.cmp(other));
    faults.dedup();
    Ok(Placed { edits, landings, faults, conflicts })
}

/// The edits that change their string, each with the spot of the first row that asked for it.
struct AcceptedEdits<'a> {
    document: &'a Document,
    by_string: BTreeMap<StringId, (&'a Spot, NewText)>,
}

impl<'a> AcceptedEdits<'a> {
    fn add(&mut self, id: StringId, spot: &'a Spot, new: &NewText) -> Result<(), EditFault> {
        let entry = self.document.entry(id).ok_or(EditFault::UnknownId(id.0))?;
        let Some(new) = new.clone().for_entry(self.document, entry)? else { return Ok(()) };
        match self.by_string.entry(id) {
            Entry::Vacant(vacant) => {
                vacant.insert((spot, new));
            }
            Entry::Occupied(occupied) => {
                let (first_spot, first) = occupied.get();
                if first.text != new.text {
                    return Err(EditFault::Twice(Spot::clone(first_spot)));
                }
            }
        }
        Ok(())
    }
}
