//! Sorts the rows from other saves into batches, each of which has every string only once.

use crate::chk::StringId;
use crate::edits::anchor::Anchor;
use crate::edits::{EditFault, Row, RowId, Spot};

/// A row whose anchor is from another save.
#[derive(Clone, Copy)]
pub struct MovedRow<'a> {
    pub id: RowId,
    pub row: &'a Row,
    pub anchor: &'a Anchor,
}

/// A string may have several rows, such as its own and one for review.
pub struct RowsOfString<'a> {
    /// This row is placed for them all. It is the edited one, if there is one.
    pub speaker: MovedRow<'a>,
    pub others: Vec<MovedRow<'a>>,
}

impl RowsOfString<'_> {
    /// Gives a fault for each row that has another edit than the speaker.
    pub fn disagreements(&self) -> Vec<(Spot, EditFault)> {
        let speaker = self.speaker.row;
        let mut faults = Vec::new();
        for MovedRow { row, .. } in &self.others {
            if let (Some(first), Some(second)) = (speaker.edit(), row.edit())
                && first.text != second.text
            {
                faults.push((row.spot.clone(), EditFault::Twice(speaker.spot.clone())));
            }
        }
        faults
    }
}

/// Rows from two exports may remember one use twice, and would then be rivals for it. So the
/// export that most rows come from is a batch of its own, and all other rows are a second.
pub fn of(mut rows: Vec<MovedRow<'_>>) -> Vec<Vec<RowsOfString<'_>>> {
    rows.sort_by_key(|moved| (moved.anchor.table, moved.anchor.id, moved.row.edit().is_none()));
    let exports = rows.chunk_by(|one, other| one.anchor.table == other.anchor.table);
    let Some(largest) = exports.max_by_key(|rows| rows.len()) else { return Vec::new() };
    let main_table = largest[0].anchor.table;

    let mut main = Vec::new();
    let mut rest = Vec::new();
    for same in rows.chunk_by(|one, other| is_same_string(one.anchor, other.anchor)) {
        let string = RowsOfString { speaker: same[0], others: same[1..].to_vec() };
        if string.speaker.anchor.table == main_table {
            main.push(string);
        } else {
            rest.push(string);
        }
    }
    if rest.is_empty() { vec![main] } else { vec![main, rest] }
}

/// Rows without a written anchor have no id, and equal text makes them twins at the most.
fn is_same_string(one: &Anchor, other: &Anchor) -> bool {
    one.id != StringId::NONE
        && one.id == other.id
        && one.table == other.table
        && one.text == other.text
}
