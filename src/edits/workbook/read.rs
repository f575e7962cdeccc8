//! The rows of a workbook's sheets get their keys in the map, and their new texts.

use std::cell::OnceCell;
use std::collections::HashMap;

use super::cell_text::{comparable, comparable_cell_of, is_clipped};
use super::header::SheetRow;
use super::legacy::Legacy;
use super::table::{self, SheetRows};
use super::{SCOPE, xlsx};
use crate::chk::StringId;
use crate::document::Entry;
use crate::edits::export::known_uses;
use crate::edits::{Anchor, Anchors, EditFault, EditedFile, Hash, Key, NewText, Row};
use crate::error::Result;
use crate::text::notation;

pub fn read(bytes: &[u8], anchors: &Anchors) -> Result<EditedFile> {
    let xlsx::Spreadsheet { sheets, property_names } = xlsx::read(bytes)?;
    let scope = property_names.iter().find_map(|name| name.strip_prefix(SCOPE)?.parse().ok());
    let SheetRows { rows, faults, remarks, columns } = table::read(&sheets)?;
    let mut file = EditedFile { faults, remarks, columns, scope, ..EditedFile::default() };

    let reader = SheetRowReader::new(&rows, anchors);
    for row in &rows {
        reader.add_row(row, &mut file)?;
    }
    Ok(file)
}

struct SheetRowReader<'a> {
    rows: &'a [SheetRow],
    anchors: &'a Anchors<'a>,
    /// The first anchor in the file that has each id.
    anchors_by_id: HashMap<StringId, &'a Anchor>,
    /// Only a row without an anchor needs this.
    legacy: OnceCell<Legacy<'a>>,
}

impl<'a> SheetRowReader<'a> {
    fn new(rows: &'a [SheetRow], anchors: &'a Anchors<'a>) -> Self {
        let mut anchors_by_id = HashMap::new();
        for anchor in rows.iter().filter_map(|row| row.anchor.as_ref()) {
            anchors_by_id.entry(anchor.id).or_insert(anchor);
        }
        Self { rows, anchors, anchors_by_id, legacy: OnceCell::new() }
    }

    fn legacy(&self) -> &Legacy<'a> {
        self.legacy.get_or_init(|| Legacy::new(self.rows, self.anchors))
    }

    /// Gives the file a row or a fault, unless the row is only a title.
    fn add_row(&self, row: &SheetRow, file: &mut EditedFile) -> Result<()> {
        let anchor = self.anchor_of(row);
        if anchor.is_none() && self.is_typed_over(row) {
            return file.fault(row.text_spot(), EditFault::TypedOver);
        }
        let (key, in_map) = match anchor {
            Some(anchor) => (Key::Anchor(anchor.clone()), self.text_in_map(anchor)),
            None => {
                let Some(key) = self.legacy().key(row) else { return Ok(()) };
                key
            }
        };
        let original = match in_map {
            Some(text) => text.to_owned(),
            None => notation::unescape(&row.text),
        };

        let mut new = match new_text(row, &original) {
            Ok(new) => new,
            Err(fault) => return file.fault(row.spot(), fault),
        };
        if anchor.is_none() && new.as_ref().is_some_and(|new| self.legacy().has_arrived(row, new)) {
            new = None;
        }

        let is_for_review = row.is_for_review();
        let has_made_for = is_for_review && !row.made_for.is_empty();
        file.push(Row {
            spot: row.spot(),
            key,
            original: Some(original),
            made_for: has_made_for.then(|| notation::unescape(&row.made_for)),
            used_in: known_uses(&row.place),
            new,
            is_for_review,
            notes: row.notes.clone(),
        })
    }

    /// Finds the anchor that was exported with the row's text. A sort that left the hidden column
    /// out has parted the anchors from their rows, so the one with the row's id is tried first.
    fn anchor_of<'r>(&'r self, row: &'r SheetRow) -> Option<&'r Anchor> {
        let own = row.anchor.as_ref();
        let own_with_id = own.filter(|anchor| row.id.is_none_or(|id| id == anchor.id));
        let first_with_id = row.id.and_then(|id| self.anchors_by_id.get(&id).copied());
        let mut candidates = [own_with_id, first_with_id, own].into_iter().flatten();
        candidates.find(|anchor| self.is_text_of(anchor, &row.text))
    }

    /// Whether a `text` cell is still what was exported with this anchor. One that was emptied or
    /// clipped says nothing against that.
    fn is_text_of(&self, anchor: &Anchor, cell: &str) -> bool {
        let is_exported = |cell: &str| Hash::of(notation::unescape(cell)) == anchor.text;
        if is_exported(cell) || cell.is_empty() || is_clipped(cell) {
            return true;
        }
        let cell = comparable(cell);
        is_exported(&cell)
            || self.text_in_map(anchor).is_some_and(|text| comparable_cell_of(text) == cell)
    }

    fn text_in_map(&self, anchor: &Anchor) -> Option<&'a str> {
        self.anchors.with_text(anchor.text).next().map(Entry::as_str)
    }

    /// Judges a row whose text no anchor was exported with.
    fn is_typed_over(&self, row: &SheetRow) -> bool {
        // strlint 0.1 wrote such a row with the anchor of the string that it last stood beside.
        let has_lost_its_string =
            row.id.is_none() && !row.made_for.is_empty() && row.made_for == row.text;
        (row.anchor.is_some() && !has_lost_its_string) || self.legacy().is_typed_over(row)
    }
}

/// Gives `None` for a row that changes nothing.
fn new_text(row: &SheetRow, original: &str) -> Result<Option<NewText>, EditFault> {
    let Some(typed) = row.changed_text()? else { return Ok(None) };
    if is_clipped(&row.text) {
        return Err(EditFault::TooLongForCell);
    }
    let new = NewText::from_box(typed, original);
    if new.is_same_as(original) { Ok(None) } else { Ok(Some(new)) }
}
