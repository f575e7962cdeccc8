//! Finds each row's string in the map at hand, for every format and front end. An edit lands on
//! the uses that it was made for, or is a conflict. It is never guessed and never dropped.
//!
//! Start with [`table`], which decides. The other files gather what it asks for:
//!
//! | File | Answers |
//! |---|---|
//! | [`exported`] | What did the file's strings look like, and which had twins? |
//! | [`pairing`] | Which use of then is which use of now? |
//! | [`tracing`] | Does that use hold the original, the new text, or something else? |
//! | [`holders`] | Which strings hold a text now, and would an edit there reach another row's use? |

mod brief_order;
mod exported;
mod holders;
mod pairing;
mod table;
mod tracing;

use foldhash::HashMap;

use self::exported::{AnchoredRow, Exported};
use self::holders::Holders;
use self::table::{Case, Verdict};
use super::anchor::{Anchor, Anchors};
use super::conflict::Doubt;
use super::{Conflict, EditFault, EditedFile, Edits, Key, NewText, Row, Spot};
use crate::chk::{StringId, UseKinds};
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
}

/// `dropped` is the kinds of use that a copy will lose, and is `None` if no copy is being made.
pub fn place(file: &EditedFile, anchors: &Anchors, dropped: Option<UseKinds>) -> Result<Placed> {
    let mut placed = Placed { faults: file.faults.clone(), ..Placed::default() };
    let verdicts = verdicts(&file.rows, anchors, dropped, &mut placed.faults);
    let may_be_copy = verdicts.iter().any(|it| matches!(it, Verdict::Imported(_)));
    let mut edits = Vec::new();
    for (number, (row, verdict)) in file.rows.iter().zip(verdicts).enumerate() {
        placed.landings.push(match &verdict {
            Verdict::Applied(ids) => Landing::Sure(ids[0]),
            &Verdict::Imported(id) => Landing::Sure(id),
            Verdict::Dropped => Landing::Nowhere,
            Verdict::Conflict(doubt) => {
                doubt.likeliest().map_or(Landing::Nowhere, Landing::Likeliest)
            }
        });
        match (row.edit(), verdict) {
            (Some(new), Verdict::Applied(ids)) => {
                edits.extend(ids.into_iter().map(|id| (id, row, new)))
            }
            (Some(new), Verdict::Conflict(doubt)) => {
                Limit::Strings.check(placed.conflicts.len() + 1)?;
                placed.conflicts.push(doubt.conflict(
                    (number, row, new),
                    anchors.document,
                    may_be_copy,
                ));
            }
            _ => {}
        }
    }
    placed.edits = checked(edits, anchors, &mut placed.faults);
    Limit::Strings.check(placed.faults.len() + placed.conflicts.len())?;
    Limit::Text.check(placed.edits.values().map(|new| new.text.len()).sum())?;
    placed.faults.sort_by(|(one, _), (other, _)| one.cmp(other));
    placed.faults.dedup();
    Ok(placed)
}

/// Keeps the edits that change their string, and names those that no string can take.
fn checked(
    mut edits: Vec<(StringId, &Row, &NewText)>,
    anchors: &Anchors,
    faults: &mut Vec<(Spot, EditFault)>,
) -> Edits {
    edits.sort_by_key(|&(id, ..)| id);
    let mut checked = Vec::new();
    for rivals in edits.chunk_by(|a, b| a.0 == b.0) {
        let mut first: Option<(&Row, NewText)> = None;
        for &(id, row, new) in rivals {
            let entry = anchors.document.entry(id).ok_or(EditFault::UnknownId(id.0));
            match (entry.and_then(|it| new.clone().for_entry(anchors.document, it)), &first) {
                (Err(fault), _) => faults.push((row.spot.clone(), fault)),
                (Ok(Some(new)), None) => first = Some((row, new)),
                (Ok(Some(new)), Some((earlier, text))) if new.text != text.text => {
                    faults.push((row.spot.clone(), EditFault::Twice(earlier.spot.clone())));
                }
                _ => {}
            }
        }
        checked.extend(first.map(|(_, new)| (rivals[0].0, new)));
    }
    checked.into_iter().collect()
}

/// A row with an anchor from another save, and its position in the file.
type Moved<'a> = (usize, &'a Anchor);

fn verdicts(
    rows: &[Row],
    anchors: &Anchors,
    dropped: Option<UseKinds>,
    faults: &mut Vec<(Spot, EditFault)>,
) -> Vec<Verdict> {
    let mut verdicts: Vec<_> = rows.iter().map(|row| table::same_save(&row.key, anchors)).collect();
    let mut moved: Vec<Moved> = Vec::new();
    for (number, row) in rows.iter().enumerate() {
        match (&row.key, &mut verdicts[number]) {
            (Key::Anchor(anchor), None) => moved.push((number, anchor)),
            (&Key::Unproven(id), verdict) => {
                *verdict = Some(Verdict::Conflict(Doubt::Unproven(id)))
            }
            _ => {}
        }
    }
    // A string may have several rows, such as one for review. The edited one speaks for them all.
    moved.sort_by_key(|&(number, it)| (it.table, it.id, rows[number].edit().is_none()));
    let is_same_string = |(_, a): &Moved, (_, b): &Moved| {
        (a.table, a.id, a.text) == (b.table, b.id, b.text) && a.id != StringId::NONE
    };
    let orders = brief_order::first_orders(rows, anchors);
    for batch in batches(&moved) {
        let strings: Vec<_> = batch.chunk_by(is_same_string).collect();
        let first_rows = strings.iter().map(|same| {
            let ((number, anchor), row) = (same[0], &rows[same[0].0]);
            let first_order = orders.get(&number).copied().unwrap_or(0);
            AnchoredRow { anchor, spot: &row.spot, edit: row.edit(), first_order }
        });
        let exported = Exported::new(first_rows, anchors);
        for (same, verdict) in strings.iter().zip(decide(&exported, anchors, dropped)) {
            let first = &rows[same[0].0];
            for &(number, _) in &same[1..] {
                let texts = [first, &rows[number]].map(|row| row.edit().map(|new| &new.text));
                if texts[1].is_some() && texts[0] != texts[1] {
                    faults.push((rows[number].spot.clone(), EditFault::Twice(first.spot.clone())));
                }
                verdicts[number] = Some(verdict.clone());
            }
            verdicts[same[0].0] = Some(verdict);
        }
    }
    verdicts.into_iter().flatten().collect()
}

/// Rows from two exports may remember one use twice, and would then be rivals for it. So the
/// export that most rows come from is placed apart from the rest.
fn batches<'a>(moved: &[Moved<'a>]) -> impl Iterator<Item = Vec<Moved<'a>>> {
    let main = moved.chunk_by(|(_, a), (_, b)| a.table == b.table).max_by_key(|rows| rows.len());
    let is_main = |(_, anchor): &Moved| main.is_some_and(|main| main[0].1.table == anchor.table);
    let (main, rest) = moved.iter().copied().partition(is_main);
    [main, rest].into_iter().filter(|batch: &Vec<_>| !batch.is_empty())
}

fn decide(exported: &Exported, anchors: &Anchors, dropped: Option<UseKinds>) -> Vec<Verdict> {
    let traces = tracing::trace(exported, anchors);
    let holders = Holders::new(exported, &traces, anchors, dropped.unwrap_or_default());
    let mut unused = HashMap::default();
    let verdicts = exported.strings.iter().map(|string| {
        let traces = &traces.of_uses[string.uses.clone()];
        let verdict =
            Case { string, traces, exported, holders: &holders, anchors, dropped }.verdict();
        // No player sees an unused string, so any equal one will do for a row that was of one.
        let was_unused = string.anchor.is_unused() && !matches!(verdict, Verdict::Dropped);
        // A row that does not tell its kind of use may have been. An edit must not be taken for
        // that, since it would vanish with the string.
        let may_have_been_unused = string.kinds.is_empty()
            && !string.is_edited()
            && matches!(verdict, Verdict::Conflict(Doubt::Gone));
        if !was_unused && !may_have_been_unused {
            return verdict;
        }
        let text = string.anchor.text;
        let equals = || anchors.with_text(text).filter(|it| anchors.document.is_unused(it));
        let equal = unused.entry(text).or_insert_with(equals).next();
        equal.map_or(Verdict::Conflict(Doubt::Gone), |entry| Verdict::Applied(vec![entry.id]))
    });
    verdicts.collect()
}
