//! Finds each row's string in the map at hand, for every format and front end. An edit lands on
//! the uses that it was made for, or is a conflict. It is never guessed and never dropped.
//!
//! A *row* is one string in an exported file, and its *original* is the text that it had then. A
//! *use* is a place that shows a string, such as one action of a trigger, and an *occurrence* is a
//! use in the map at hand. *Twins* are separate strings with equal text. `docs/architecture.md` has
//! the whole glossary, and a worked example.
//!
//! A row whose id holds needs no search. The others go through these phases, in [`decide`]. Each
//! phase takes the values of those before it, and changes none of them.
//!
//! | Phase | When it ends |
//! |---|---|
//! | [`exported`], [`twins`] | The file's strings are listed with their uses, and it is known which had twins and what those want |
//! | [`tracing`] | Each of those uses holds its original, its new text or other text in the map at hand, or is lost |
//! | [`holders`], [`lost_twins`], [`unused`] | It is known which strings hold each text, and which of them no traced use accounts for |
//! | [`table`] | Each string has the ruling of the first case that fits it |
//! | [`reach`] | Each edit has its strings, and none of them serves a use that wants other text |
//!
//! [`outcome`] then turns the decisions into edits and conflicts. `tests/suite/placing.rs` has an
//! example of each case of the table, and `placing_clues.rs` one of each finer point.

mod batches;
mod claims;
mod consensus;
mod exported;
mod holders;
mod inquiry;
mod lost_twins;
mod neighbours;
mod outcome;
mod pairing;
mod profile;
mod reach;
mod rewordings;
mod search;
mod table;
mod tracing;
mod twins;
mod unused;

use index_vec::IndexVec;

use self::batches::MovedRow;
use self::exported::{ExportedSave, ExportedStringId};
use self::holders::Holders;
use self::inquiry::Facts;
use self::lost_twins::LostTwins;
pub use self::outcome::{Landing, Placed};
use self::table::ByKey;
use self::twins::Twins;
use super::EditedFile;
use super::anchor::{Anchors, brief};
use super::conflict::Uncertainty;
use crate::chk::{StringId, UseKinds};
use crate::error::Result;

/// What becomes of one row.
#[derive(Clone)]
enum Decision {
    /// The row stands for these strings. There is at least one, and the first is its own.
    Applied(Vec<StringId>),
    /// The string has the new text already.
    Imported(StringId),
    /// The copy will not have the string.
    Dropped,
    Conflict(Uncertainty),
}

/// `dropped` is the kinds of use that a copy will lose, and is `None` if no copy is being made.
pub fn place(file: &EditedFile, anchors: &Anchors, dropped: Option<UseKinds>) -> Result<Placed> {
    let upgraded = brief::upgrade(file, anchors);
    let mut decisions = Vec::new();
    let mut moved = Vec::new();
    for (id, row) in file.rows_with_ids() {
        match table::by_key(&row.key, anchors) {
            ByKey::Decided(decision) => decisions.push((id, decision)),
            ByKey::FromAnotherSave(anchor) => {
                let anchor = upgraded.get(&id).unwrap_or(anchor);
                moved.push(MovedRow { id, row, anchor });
            }
        }
    }

    let mut faults = file.faults.clone();
    for batch in batches::of(moved) {
        let save = ExportedSave::new(batch.iter().map(|rows| rows.speaker), anchors);
        for (rows, decision) in batch.iter().zip(decide(&save, anchors, dropped)) {
            faults.extend(rows.disagreements());
            for other in &rows.others {
                decisions.push((other.id, decision.clone()));
            }
            decisions.push((rows.speaker.id, decision));
        }
    }

    decisions.sort_unstable_by_key(|&(id, _)| id);
    let decisions = decisions.into_iter().map(|(_, decision)| decision).collect();
    outcome::of(file, decisions, faults, anchors.document)
}

/// Decides what becomes of each string of an earlier save.
fn decide(
    save: &ExportedSave,
    anchors: &Anchors,
    dropped: Option<UseKinds>,
) -> IndexVec<ExportedStringId, Decision> {
    let twins = Twins::of(save);
    let traces = tracing::trace(save, &twins, anchors);
    let facts = Facts {
        anchors,
        dropped,
        save,
        twins: &twins,
        traces: &traces,
        holders: &Holders::of(anchors, &traces),
        lost_twins: &LostTwins::of(save, &traces),
        unused: &unused::equals(save, anchors),
    };
    let rulings = table::rulings(&facts);
    reach::decisions(rulings, &facts)
}
