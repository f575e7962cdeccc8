//! Rows from a file or from an earlier save are placed in the map at hand. Each edit among them
//! lands, is found in the map already, or becomes a conflict, so that none is dropped.

use std::collections::HashMap;

use super::work::{Adopted, Unsettled, Work};
use crate::chk::StringId;
use crate::document::Document;
use crate::edits::{
    Anchor, Anchors, BareIds, ConflictReason, EditedFile, Hash, Key, Landing, NewText, Placed,
    PlacedFile, Remark, Row, Spot, Staleness,
};
use crate::error::Result;

pub struct Incoming {
    pub file: EditedFile,
    pub placed: Placed,
    /// There is one for each row.
    pub fates: Vec<Fate>,
}

pub struct IncomingRow<'a> {
    pub row: &'a Row,
    pub landing: Landing,
    pub fate: &'a Fate,
}

/// What has become of a row's edit.
pub enum Fate {
    Unedited,
    Landed(StringId),
    /// The map has the edit's text already.
    Adopted {
        anchor: String,
        edit: Adopted,
    },
    /// The edit has no certain string, or is marked for review.
    Unsettled(Unsettled),
}

impl Incoming {
    pub fn of_file(bytes: &[u8], map: &Document) -> Result<Self> {
        let anchors = Anchors::of(map);
        let mut read = PlacedFile::read(bytes, &anchors, BareIds::Doubted, None)?;
        // The maker vouches for a bare file's ids by accepting the preview.
        if read.file.staleness == Some(Staleness::Bare) {
            read = PlacedFile::read(bytes, &anchors, BareIds::Trusted, None)?;
            if read.file.staleness.is_none() {
                read.file.remarks.push(Remark::ByPreview);
            }
        }
        read.check_faults()?;
        Ok(Self::new(read, map))
    }

    pub fn of_rows(rows: Vec<Row>, anchors: &Anchors) -> Result<Self> {
        let file = EditedFile { rows, ..EditedFile::default() };
        Ok(Self::new(PlacedFile::new(file, anchors, None)?, anchors.document))
    }

    fn new(PlacedFile { file, placed }: PlacedFile, map: &Document) -> Self {
        let reasons: HashMap<_, ConflictReason> =
            placed.conflicts.iter().map(|it| (it.row, it.reason)).collect();
        let mut fates = Vec::new();
        for ((row_id, row), &landing) in file.rows_with_ids().zip(&placed.landings) {
            let Some(new) = &row.new else {
                fates.push(Fate::Unedited);
                continue;
            };
            if let Landing::Sure(id) = landing
                && !row.is_for_review
            {
                fates.push(fate_at_string(row, new, id, &placed, map));
            } else {
                let reason = reasons.get(&row_id).copied();
                fates.push(Fate::Unsettled(unsettled(row, new, landing, reason, map)));
            }
        }
        Self { file, placed, fates }
    }

    /// Adds the edits whose text the map holds already to those that the work keeps.
    pub fn add_adopted_to(&self, work: &mut Work) {
        for fate in &self.fates {
            if let Fate::Adopted { anchor, edit } = fate {
                work.adopted.insert(anchor.clone(), edit.clone());
            }
        }
    }

    pub fn rows(&self) -> impl Iterator<Item = IncomingRow<'_>> {
        let rows = self.file.rows.iter().zip(&self.placed.landings).zip(&self.fates);
        rows.map(|((row, &landing), fate)| IncomingRow { row, landing, fate })
    }
}

/// Gives the row of an edit that the work has kept. Without a readable anchor, it lands nowhere.
pub fn kept_row(anchor: Option<&str>, new: Option<NewText>) -> Row {
    let key = anchor.and_then(Anchor::parse).map_or(Key::Unproven(None), Key::Anchor);
    Row::new(Spot::Kept, key, new)
}

fn fate_at_string(row: &Row, new: &NewText, id: StringId, placed: &Placed, map: &Document) -> Fate {
    if placed.edits.get(&id).is_some_and(|edit| edit.text == new.text) {
        return Fate::Landed(id);
    }
    let is_in_map = new.is_same_as(map.text(id));
    if !is_in_map {
        return Fate::Unsettled(unsettled(row, new, Landing::Likeliest(id), None, map));
    }
    match &row.key {
        Key::Anchor(anchor) if anchor.text != Hash::of(map.text(id)) => {
            let then = row.text_made_for().map(str::to_owned);
            let edit = Adopted { id: id.0, then, yours: new.text.clone() };
            Fate::Adopted { anchor: anchor.to_string(), edit }
        }
        _ => Fate::Unedited,
    }
}

fn unsettled(
    row: &Row,
    new: &NewText,
    landing: Landing,
    reason: Option<ConflictReason>,
    map: &Document,
) -> Unsettled {
    let likeliest = landing.id().filter(|&id| map.entry(id).is_some());
    let anchor = match &row.key {
        Key::Anchor(anchor) if !row.is_for_review => Some(anchor.to_string()),
        _ => None,
    };
    let without_reason =
        if likeliest.is_some() { ConflictReason::Ambiguous } else { ConflictReason::Gone };
    Unsettled {
        reason: reason.unwrap_or(without_reason),
        then: row.text_made_for().map(str::to_owned),
        likeliest: likeliest.map(|id| id.0),
        yours: new.text.clone(),
        anchor,
        is_skipped: false,
        is_for_review: row.is_for_review,
    }
}
