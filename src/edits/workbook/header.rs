//! A header row says where our columns stand, and so what the cells of the other rows mean.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use super::REVIEW;
use super::column::Column;
use super::xlsx::{Cell, Sheet};
use crate::chk::StringId;
use crate::edits::notes::Note;
use crate::edits::{Anchor, EditFault, Notes, Spot};

/// What the cells of one row hold, by their columns.
pub struct SheetRow {
    pub id: Option<StringId>,
    pub place: String,
    pub bytes: Option<usize>,
    pub text: String,
    /// The new text, which is empty if the maker gave none, or only white space.
    pub new_text: Result<String, EditFault>,
    pub status: String,
    pub made_for: String,
    pub anchor: Option<Anchor>,
    /// The filled cells of the columns that are not ours, hidden ones included.
    pub notes: Notes,
    /// The row stands above the header without its id and size, so only its text can tell whether
    /// a sort moved it there.
    pub may_be_title: bool,
    /// The row's number in its sheet, from 0.
    pub number: u32,
    pub new_text_column: u32,
    header: Arc<HeaderRow>,
}

impl SheetRow {
    /// The cell that holds the new text.
    pub fn spot(&self) -> Spot {
        self.header.spot(self.number, self.new_text_column)
    }

    pub fn text_spot(&self) -> Spot {
        self.header.spot(self.number, self.header.text_column)
    }

    pub fn has(&self, column: Column) -> bool {
        self.header.has(column)
    }

    pub fn is_for_review(&self) -> bool {
        REVIEW.iter().any(|mark| self.status.trim().eq_ignore_ascii_case(mark))
    }

    /// Gives the new text as it was typed, unless the cell is empty or repeats the row's text.
    pub fn changed_text(&self) -> Result<Option<&str>, EditFault> {
        let typed = self.new_text.as_deref().map_err(EditFault::clone)?;
        if typed.is_empty() || typed == self.text {
            return Ok(None);
        }
        Ok(Some(typed))
    }

    /// Gives the changed text, unless it waits for review or its cell has a fault.
    pub fn edit(&self) -> Option<&str> {
        if self.is_for_review() {
            return None;
        }
        self.changed_text().ok()?
    }
}

/// A string may itself read `text`. Its row then has a number, and no third title.
pub fn is_header(cells: &[Cell]) -> bool {
    let has = |column| cells.iter().any(|cell| title(cell) == Some(column));
    if !has(Column::Text) || !has(Column::NewText) {
        return false;
    }
    let has_number = cells.iter().any(|cell| cell.number().is_some());
    !has_number || cells.iter().filter_map(title).count() > 2
}

/// Gives the column whose title the cell shows.
pub fn title(cell: &Cell) -> Option<Column> {
    if cell.is_covered { None } else { Column::titled(&cell.text) }
}

/// Where the columns stand.
pub struct HeaderRow {
    /// The sheet is named where there are several.
    pub sheet_name: Option<String>,
    row: u32,
    /// Of several columns with one title, this has the first visible one.
    positions: [Option<u32>; Column::ALL.len()],
    text_column: u32,
    pub new_text_column: u32,
    /// A maker may have copied the column, so there can be several.
    all_new_text_columns: HashSet<u32>,
    /// The title of every column, ours or not.
    titles: BTreeMap<u32, Arc<str>>,
}

impl HeaderRow {
    /// Gives `None` for a row that is no header.
    pub fn of(cells: &[Cell], sheet: &Sheet, sheet_name: Option<&str>) -> Option<Self> {
        if !is_header(cells) {
            return None;
        }
        let positions = Column::ALL.map(|column| {
            positions_titled(column, cells).min_by_key(|&at| sheet.markup.hides_column(at))
        });
        Some(Self {
            sheet_name: sheet_name.map(str::to_owned),
            row: cells.first()?.row,
            positions,
            text_column: positions[Column::Text as usize]?,
            new_text_column: positions[Column::NewText as usize]?,
            all_new_text_columns: positions_titled(Column::NewText, cells).collect(),
            titles: cells.iter().map(|cell| (cell.column, cell.text.trim().into())).collect(),
        })
    }

    pub fn spot(&self, row: u32, column: u32) -> Spot {
        Spot::Cell { sheet: self.sheet_name.clone(), row, column }
    }

    pub fn holds_new_text(&self, cell: &Cell) -> bool {
        self.all_new_text_columns.contains(&cell.column)
    }

    /// Lists the titles of the columns that are not ours.
    pub fn note_titles(&self) -> Vec<Arc<str>> {
        let others = self.titles.iter().filter(|&(&position, _)| !self.is_ours(position));
        others.map(|(_, title)| title.clone()).collect()
    }

    fn has(&self, column: Column) -> bool {
        self.positions[column as usize].is_some()
    }

    fn is_ours(&self, position: u32) -> bool {
        self.positions.contains(&Some(position)) || self.all_new_text_columns.contains(&position)
    }

    fn cell<'a>(&self, column: Column, cells: &'a [Cell]) -> Option<&'a Cell> {
        let position = self.positions[column as usize]?;
        cells.iter().find(|cell| cell.column == position)
    }

    fn text(&self, column: Column, cells: &[Cell]) -> String {
        self.cell(column, cells).map(|cell| cell.text.to_string()).unwrap_or_default()
    }

    /// Gives `None` for a row with neither text nor new text. `new_texts` are its cells of new text
    /// that the maker sees. The cells that only tell which string is meant count even if covered.
    pub fn row(self: &Arc<Self>, cells: &[Cell], new_texts: &[&Cell]) -> Option<SheetRow> {
        let text_cell = self.cell(Column::Text, cells);
        let number = new_texts.first().copied().or(text_cell)?.row;
        let id = self.cell(Column::Id, cells).and_then(Cell::number);
        let bytes = match self.cell(Column::Bytes, cells) {
            // A maker may count the new text's bytes with a formula, which says nothing of the old.
            Some(cell) if !cell.is_formula => cell.number(),
            _ => None,
        };

        let lacks_a_number =
            (self.has(Column::Id) && id.is_none()) || (self.has(Column::Bytes) && bytes.is_none());
        let is_numbered = (id.is_some() || bytes.is_some()) && !lacks_a_number;
        let may_be_title = number < self.row && !is_numbered;
        if may_be_title && text_cell.is_none() {
            return None;
        }

        Some(SheetRow {
            id: id.map(StringId),
            place: self.text(Column::Place, cells),
            bytes: bytes.map(|bytes| bytes as usize),
            text: self.text(Column::Text, cells),
            new_text: agreed_text(new_texts),
            status: self.text(Column::Status, cells),
            made_for: self.text(Column::MadeFor, cells),
            anchor: Anchor::parse(&self.text(Column::Anchor, cells)),
            notes: self.notes(cells),
            may_be_title,
            number,
            new_text_column: new_texts.first().map_or(self.new_text_column, |cell| cell.column),
            header: Arc::clone(self),
        })
    }

    fn notes(&self, cells: &[Cell]) -> Notes {
        let mut notes = Vec::new();
        for cell in cells.iter().filter(|cell| !self.is_ours(cell.column) && !cell.is_covered) {
            let title = self.titles.get(&cell.column).cloned().unwrap_or_default();
            notes.push(Note { title, text: cell.text.to_string() });
        }
        Notes(notes)
    }
}

fn positions_titled(column: Column, cells: &[Cell]) -> impl Iterator<Item = u32> {
    cells.iter().filter(move |cell| title(cell) == Some(column)).map(|cell| cell.column)
}

/// A row's cells of new text must all say the same.
fn agreed_text(cells: &[&Cell]) -> Result<String, EditFault> {
    let Some((first, others)) = cells.split_first() else { return Ok(String::new()) };
    let typed = first.typed()?;
    if others.iter().any(|cell| cell.typed() != Ok(typed)) {
        return Err(EditFault::TwoNewTexts);
    }
    Ok(typed.to_owned())
}
