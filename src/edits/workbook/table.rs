//! The rows of a workbook, wherever its header and columns have been moved to. Rows hold what the
//! maker sees, and faults and remarks name whatever else is there. Nothing here knows the map.

use std::collections::HashSet;
use std::sync::Arc;

use super::header::{HeaderRow, SheetRow, is_header};
use super::headless;
use super::xlsx::{Cell, Sheet};
use crate::edits::{EditFault, FileError, Remark, Spot};
use crate::error::Result;
use crate::limits::Limit;

#[derive(Default)]
pub struct SheetRows {
    /// Every row of a visible sheet that has text or new text.
    pub rows: Vec<SheetRow>,
    /// The faults that belong to no row. A row's own fault is in its `new_text`.
    pub faults: Vec<(Spot, EditFault)>,
    pub remarks: Vec<Remark>,
    /// The titles of the columns that are not ours, in the first header.
    pub columns: Vec<Arc<str>>,
}

/// A cell of new text reaches down over more rows if it is merged.
struct NewTextExtent {
    /// The position of the cell's own row in [`SheetRows::rows`].
    position: usize,
    last_row: u32,
}

pub fn read(sheets: &[Sheet]) -> Result<SheetRows> {
    let has_several = sheets.len() > 1;
    let mut found = SheetRows::default();
    let mut headless = Vec::new();
    let mut has_header = false;
    for sheet in sheets {
        let name = has_several.then_some(sheet.name.as_str());
        let Some(header) = sheet.rows().find_map(|cells| HeaderRow::of(cells, sheet, name)) else {
            headless.push(sheet);
            continue;
        };
        if !sheet.is_hidden {
            found.add_sheet(sheet, header)?;
            has_header = true;
        } else if has_new_text(sheet, &header) {
            found.remarks.push(Remark::HiddenSheet(sheet.name.clone()));
        }
    }
    found.name_headless(&headless);
    if has_header {
        return Ok(found);
    }

    // With nothing to import, the error must say where the maker's text is.
    for remark in found.remarks {
        if let Remark::HiddenSheet(name) = remark {
            let spot = Spot::Cell { sheet: Some(name), row: 0, column: 0 };
            found.faults.push((spot, EditFault::Hidden));
        }
    }
    if has_several && !found.faults.is_empty() {
        return Err(FileError::BadEdits(found.faults, Vec::new()).into());
    }
    Err(FileError::NoHeaderRow.into())
}

fn has_new_text(sheet: &Sheet, header: &HeaderRow) -> bool {
    sheet.rows().any(|row| row.iter().any(|cell| header.holds_new_text(cell)) && !is_header(row))
}

impl SheetRows {
    /// The first header holds for the rows above it too, and each later one for those below it.
    fn add_sheet(&mut self, sheet: &Sheet, first_header: HeaderRow) -> Result<()> {
        if self.columns.is_empty() {
            self.columns = first_header.note_titles();
        }
        let mut header = Arc::new(first_header);
        let mut reported_columns = HashSet::new();
        let mut hidden_edits = Vec::new();
        let mut new_text_above: Option<NewTextExtent> = None;
        for cells in sheet.rows() {
            if let Some(next) = HeaderRow::of(cells, sheet, header.sheet_name.as_deref()) {
                header = Arc::new(next);
                continue;
            }
            let new_texts = self.visible_new_texts(cells, sheet, &header, &mut reported_columns);
            Limit::Rows.check(self.rows.len().max(self.remarks.len() + self.faults.len()))?;
            let Some(row) = header.row(cells, &new_texts) else { continue };

            if let Some(above) = new_text_above.take()
                && above.last_row >= row.number
            {
                let merged = &mut self.rows[above.position];
                let last = header.spot(above.last_row, merged.new_text_column);
                merged.new_text = Err(EditFault::MergedRows(last));
            }
            if let Some(last_row) = new_texts.iter().map(|cell| cell.last_row).max() {
                new_text_above = Some(NewTextExtent { position: self.rows.len(), last_row });
            }
            if !new_texts.is_empty() && sheet.markup.hidden_rows.contains(&row.number) {
                hidden_edits.push(row.spot());
            }
            self.rows.push(row);
        }

        if let Some(first) = hidden_edits.first().cloned() {
            self.remarks.push(Remark::HiddenRows { first, count: hidden_edits.len() });
        }
        Ok(())
    }

    /// Gives the cells of new text that the maker sees in a row, and reports the others. A hidden
    /// column is reported only once.
    fn visible_new_texts<'a>(
        &mut self,
        cells: &'a [Cell],
        sheet: &Sheet,
        header: &HeaderRow,
        reported_columns: &mut HashSet<u32>,
    ) -> Vec<&'a Cell> {
        let mut visible = Vec::new();
        for cell in cells.iter().filter(|cell| header.holds_new_text(cell)) {
            if cell.is_covered {
                self.remarks.push(Remark::UnderMergedCell(header.spot(cell.row, cell.column)));
            } else if !sheet.markup.hides_column(cell.column) {
                visible.push(cell);
            } else if reported_columns.insert(cell.column) {
                let spot = header.spot(cell.row, cell.column);
                let are_all_hidden = sheet.markup.hides_column(header.new_text_column);
                if are_all_hidden {
                    self.faults.push((spot, EditFault::Hidden));
                } else {
                    self.remarks.push(Remark::HiddenColumn(spot));
                }
            }
        }
        visible
    }

    fn name_headless(&mut self, sheets: &[&Sheet]) {
        let known = headless::known_words(&self.rows);
        for sheet in sheets.iter().filter(|sheet| !sheet.cells.is_empty()) {
            let name = sheet.name.clone();
            match headless::first_string_row(sheet, &known) {
                Some(_) if sheet.is_hidden => self.remarks.push(Remark::HiddenSheet(name)),
                Some(&Cell { row, column, .. }) => {
                    let spot = Spot::Cell { sheet: Some(name), row, column };
                    self.faults.push((spot, EditFault::NoHeader));
                }
                None if sheet.is_hidden => {}
                None => self.remarks.push(Remark::OtherSheet(name)),
            }
        }
    }
}
