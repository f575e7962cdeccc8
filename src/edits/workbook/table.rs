//! The rows of a workbook, wherever its header and columns have been moved to. Rows hold what the
//! maker sees, and faults and remarks name whatever else is there. Nothing here knows the map.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use super::Column;
use super::legacy::Width;
use super::xlsx::{Cell, Sheet};
use crate::chk::StringId;
use crate::edits::{EditFault, FileError, Remark, Spot};
use crate::error::Result;
use crate::limits::Limit;

#[derive(Debug, Default)]
pub struct Contents {
    /// Every row of a visible sheet that has text or new text.
    pub rows: Vec<SheetRow>,
    /// The faults that belong to no row. A row's own fault is in its `new_text`.
    pub faults: Vec<(Spot, EditFault)>,
    pub remarks: Vec<Remark>,
    /// The titles of the columns that are not ours, in the first header.
    pub columns: Vec<Arc<str>>,
}

#[derive(Debug)]
pub struct SheetRow {
    pub id: Option<StringId>,
    pub place: String,
    pub bytes: Option<usize>,
    pub text: String,
    /// The new text, which is empty if the maker gave none, or only white space.
    pub new_text: Result<String, EditFault>,
    pub status: String,
    pub then: String,
    pub anchor: String,
    /// The filled cells of the columns that are not ours, hidden ones included, with their titles.
    pub others: Vec<(Arc<str>, String)>,
    /// The row stands above the header without its id and size, so only its text can tell whether
    /// a sort moved it there.
    pub may_be_title: bool,
    header: Arc<Header>,
    index: u32,
    new_text_column: u32,
}

impl SheetRow {
    /// The cell that holds the new text.
    pub fn spot(&self) -> Spot {
        self.spot_at(self.new_text_column)
    }

    pub fn text_spot(&self) -> Spot {
        self.spot_at(self.header.text)
    }

    pub(super) fn has(&self, column: Column) -> bool {
        self.header.position(column).is_some()
    }

    fn spot_at(&self, column: u32) -> Spot {
        self.header.spot(self.index, column)
    }
}

pub fn read(sheets: &[Sheet]) -> Result<Contents> {
    let (mut contents, mut headless, mut has_header) = (Contents::default(), Vec::new(), false);
    for sheet in sheets {
        let name = (sheets.len() > 1).then_some(&*sheet.name);
        match sheet.rows().find_map(|cells| Header::of(cells, sheet, name)) {
            None => headless.push(sheet),
            Some(header) if sheet.is_hidden => {
                let is_edited = |cells: &[Cell]| {
                    cells.iter().any(|cell| header.holds_new_text(cell)) && !is_header(cells)
                };
                if sheet.rows().any(is_edited) {
                    contents.remarks.push(Remark::HiddenSheet(sheet.name.clone()));
                }
            }
            Some(header) => {
                contents.add_sheet(sheet, header)?;
                has_header = true;
            }
        }
    }
    contents.name_headless(&headless);
    if has_header {
        return Ok(contents);
    }
    // With nothing to import, the error must say where the maker's text is.
    for remark in contents.remarks {
        if let Remark::HiddenSheet(name) = remark {
            let spot = Spot::Cell { sheet: Some(name), row: 0, column: 0 };
            contents.faults.push((spot, EditFault::Hidden));
        }
    }
    if sheets.len() > 1 && !contents.faults.is_empty() {
        return Err(FileError::BadEdits(contents.faults, Vec::new()).into());
    }
    Err(FileError::NoHeaderRow.into())
}

impl Contents {
    fn add_sheet(&mut self, sheet: &Sheet, first_header: Header) -> Result<()> {
        if self.columns.is_empty() {
            let own = first_header.titles.iter().filter(|&(&at, _)| !first_header.is_ours(at));
            self.columns = own.map(|(_, title)| title.clone()).collect();
        }
        let mut header = Arc::new(first_header);
        let (mut hidden_columns, mut hidden_rows) = (HashSet::new(), Vec::new());
        // This is the last row of a merged new text, and the position of its own row in `rows`.
        let mut merged: Option<(u32, usize)> = None;
        for cells in sheet.rows() {
            if let Some(next) = Header::of(cells, sheet, header.sheet.as_deref()) {
                header = Arc::new(next);
                continue;
            }
            let mut seen = Vec::new();
            for cell in cells.iter().filter(|cell| header.holds_new_text(cell)) {
                let spot = || header.spot(cell.row, cell.column);
                if cell.is_covered {
                    self.remarks.push(Remark::UnderMergedCell(spot()));
                } else if !sheet.markup.hides_column(cell.column) {
                    seen.push(cell);
                } else if hidden_columns.insert(cell.column) {
                    if sheet.markup.hides_column(header.new_text) {
                        self.faults.push((spot(), EditFault::Hidden));
                    } else {
                        self.remarks.push(Remark::HiddenColumn(spot()));
                    }
                }
            }
            Limit::Rows.check(self.rows.len().max(self.remarks.len() + self.faults.len()))?;
            let Some(row) = header.row(cells, &seen) else { continue };
            if let Some((last_row, first)) = merged.take().filter(|&(last, _)| row.index <= last) {
                let first = &mut self.rows[first];
                let last = header.spot(last_row, first.new_text_column);
                first.new_text = Err(EditFault::MergedRows(last));
            }
            if let Some(last_row) = seen.iter().map(|cell| cell.last_row).max() {
                merged = Some((last_row, self.rows.len()));
                if sheet.markup.hidden_rows.contains(&row.index) {
                    hidden_rows.push(self.rows.len());
                }
            }
            self.rows.push(row);
        }
        if let Some(&first) = hidden_rows.first() {
            let (first, count) = (self.rows[first].spot(), hidden_rows.len());
            self.remarks.push(Remark::HiddenRows { first, count });
        }
        Ok(())
    }

    /// Without a header, no column is certain to be the new text, so such a sheet is never read.
    fn name_headless(&mut self, sheets: &[&Sheet]) {
        let known = self.rows.iter().flat_map(|row| [row.text.trim(), row.place.trim()]);
        let known: HashSet<_> = known.filter(|it| it.contains(char::is_alphabetic)).collect();
        for sheet in sheets.iter().filter(|sheet| !sheet.cells.is_empty()) {
            let name = sheet.name.clone();
            match (first_string_row(sheet, &known), sheet.is_hidden) {
                (Some(&Cell { row, column, .. }), false) => {
                    let spot = Spot::Cell { sheet: Some(name), row, column };
                    self.faults.push((spot, EditFault::NoHeader));
                }
                (Some(_), true) => self.remarks.push(Remark::HiddenSheet(name)),
                (None, false) => self.remarks.push(Remark::OtherSheet(name)),
                (None, true) => {}
            }
        }
    }
}

/// Finds where rows of strings begin on a sheet that has no header. Notes may quote a string, or
/// hold a number that happens to be a text's size, so a single sign must show in most rows.
fn first_string_row<'a>(sheet: &'a Sheet, known: &HashSet<&str>) -> Option<&'a Cell> {
    let is_sized = |pair: &[Cell]| {
        let fits = |size| Width::fitting(&pair[1].text, size as usize).next().is_some();
        pair[1].number().is_none() && pair[0].number().is_some_and(fits)
    };
    let signs = |cells: &[Cell]| {
        let is_ours =
            |cell: &Cell| known.contains(cell.text.trim()) || is_trigger_place(&cell.text);
        usize::from(cells.len() > 1 && cells.iter().any(is_ours))
            + usize::from(cells.len() > 2 && cells.windows(2).any(is_sized))
            + cells.iter().filter(|cell| title(cell) == Some(Column::NewText)).count()
    };
    let with_a_sign = sheet.rows().filter(|cells| signs(cells) > 0).count();
    let needed = if 3 * with_a_sign > 2 * sheet.rows().count() { 1 } else { 2 };
    sheet.rows().find(|cells| signs(cells) >= needed)?.first()
}

/// Whether the text names an action as the `place` column does, in either language.
fn is_trigger_place(text: &str) -> bool {
    text.starts_with("trigger ") && text.contains("), action ")
        || text.contains("트리거") && text.contains("), 액션 ")
}

/// A string may itself read `text`. Its row then has a number, and no other title.
fn is_header(cells: &[Cell]) -> bool {
    let has = |column| cells.iter().any(|cell| title(cell) == Some(column));
    has(Column::Text)
        && has(Column::NewText)
        && (cells.iter().all(|cell| cell.number().is_none())
            || cells.iter().filter_map(title).count() > 2)
}

fn title(cell: &Cell) -> Option<Column> {
    Column::titled(&cell.text).filter(|_| !cell.is_covered)
}

/// Where the columns stand.
#[derive(Debug)]
struct Header {
    /// The sheet is named where there are several.
    sheet: Option<String>,
    row: u32,
    /// Of several columns with one title, this has the first visible one.
    positions: [Option<u32>; Column::ALL.len()],
    text: u32,
    new_text: u32,
    /// A maker may have copied the column, so there can be several.
    all_new_texts: HashSet<u32>,
    titles: BTreeMap<u32, Arc<str>>,
}

impl Header {
    fn of(cells: &[Cell], sheet: &Sheet, name: Option<&str>) -> Option<Self> {
        if !is_header(cells) {
            return None;
        }
        let titled = |column| {
            cells.iter().filter(move |cell| title(cell) == Some(column)).map(|cell| cell.column)
        };
        let positions =
            Column::ALL.map(|it| titled(it).min_by_key(|&it| sheet.markup.hides_column(it)));
        Some(Self {
            sheet: name.map(str::to_owned),
            row: cells.first()?.row,
            positions,
            text: positions[Column::Text as usize]?,
            new_text: positions[Column::NewText as usize]?,
            all_new_texts: titled(Column::NewText).collect(),
            titles: cells.iter().map(|cell| (cell.column, cell.text.trim().into())).collect(),
        })
    }

    fn position(&self, column: Column) -> Option<u32> {
        self.positions[column as usize]
    }

    fn spot(&self, row: u32, column: u32) -> Spot {
        Spot::Cell { sheet: self.sheet.clone(), row, column }
    }

    fn is_ours(&self, column: u32) -> bool {
        self.positions.contains(&Some(column)) || self.all_new_texts.contains(&column)
    }

    fn holds_new_text(&self, cell: &Cell) -> bool {
        self.all_new_texts.contains(&cell.column)
    }

    /// `new_texts` are the row's cells of new text that the maker sees. The cells that only tell
    /// which string is meant count even under a merged cell.
    fn row(self: &Arc<Self>, cells: &[Cell], new_texts: &[&Cell]) -> Option<SheetRow> {
        let cell = |column| cells.iter().find(|cell| Some(cell.column) == self.position(column));
        let text = |column| cell(column).map(|cell| cell.text.to_string()).unwrap_or_default();
        // A maker may count the new text's bytes with a formula, which says nothing of the old.
        let bytes = cell(Column::Bytes).filter(|cell| !cell.is_formula).and_then(Cell::number);
        let id = cell(Column::Id).and_then(Cell::number);
        let index = new_texts.first().copied().or(cell(Column::Text))?.row;
        let lacks =
            |column, number: Option<u32>| number.is_none() && self.position(column).is_some();
        let is_numbered =
            id.or(bytes).is_some() && !lacks(Column::Id, id) && !lacks(Column::Bytes, bytes);
        let may_be_title = index < self.row && !is_numbered;
        if may_be_title && cell(Column::Text).is_none() {
            return None;
        }
        let typed = new_texts.first().map_or(Ok(String::new()), |cell| cell.typed());
        let differs = |cell: &&Cell| cell.typed() != typed;
        let is_twofold = typed.is_ok() && new_texts.iter().any(differs);
        let is_other = |cell: &&Cell| !self.is_ours(cell.column) && !cell.is_covered;
        let other = |cell: &Cell| {
            (self.titles.get(&cell.column).cloned().unwrap_or_default(), cell.text.to_string())
        };
        Some(SheetRow {
            id: id.map(StringId),
            place: text(Column::Place),
            bytes: bytes.map(|bytes| bytes as usize),
            text: text(Column::Text),
            new_text: if is_twofold { Err(EditFault::TwoNewTexts) } else { typed },
            status: text(Column::Status),
            then: text(Column::Then),
            anchor: text(Column::Anchor),
            others: cells.iter().filter(is_other).map(other).collect(),
            may_be_title,
            header: Arc::clone(self),
            index,
            new_text_column: new_texts.first().map_or(self.new_text, |cell| cell.column),
        })
    }
}
