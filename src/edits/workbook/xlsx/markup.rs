//! What the XML of a sheet tells besides its values.

use std::collections::{BTreeMap, HashMap, HashSet};

use quick_xml::events::BytesStart;

use super::book::Book;
use super::merged::Area;
use super::package::{Package, XmlEvent, attribute, flag};
use super::runs::{RunFonts, RunReader};
use super::styles::CellStyle;
use crate::edits::FileError;
use crate::error::Result;

#[derive(Default)]
pub struct SheetMarkup {
    /// The cells that hold anything.
    pub(super) cells: Vec<CellMarkup>,
    pub(super) merged: Vec<Area>,
    pub hidden_rows: HashSet<u32>,
    row_styles: HashMap<u32, StyleId>,
    /// The ranges of columns, by their first column.
    columns: BTreeMap<u32, ColumnRange>,
}

#[derive(Clone, Copy, Default)]
pub struct CellMarkup {
    /// The cell's position among all of the sheet's cells in the XML, the empty ones included.
    pub position: u32,
    pub is_formula: bool,
    style: Option<StyleId>,
    fonts: RunFonts,
}

struct ColumnRange {
    last: u32,
    style: Option<StyleId>,
    is_hidden: bool,
}

/// A position in [`Book::styles`].
#[derive(Clone, Copy, Default)]
struct StyleId(u32);

impl SheetMarkup {
    pub(super) fn read(package: &mut Package, book: &Book, sheet_name: &str) -> Result<Self> {
        let part = book.sheet_parts.get(sheet_name).ok_or(FileError::NotXlsx)?;
        let mut reader = MarkupReader::default();
        package.walk(part, |event| reader.read(&event, book))?;
        Ok(reader.sheet)
    }

    pub(super) fn style(&self, book: &Book, cell: CellMarkup, row: u32, column: u32) -> CellStyle {
        let id = match cell.style {
            Some(own) => own,
            None => self.inherited_style(row, column).unwrap_or_default(),
        };
        let style = book.styles.get(id.0 as usize).copied().unwrap_or_default();
        CellStyle { is_struck: cell.fonts.is_struck(style.is_struck), ..style }
    }

    /// A cell without a style takes its row's, or else its column's.
    fn inherited_style(&self, row: u32, column: u32) -> Option<StyleId> {
        match self.row_styles.get(&row) {
            Some(&of_row) => Some(of_row),
            None => self.range_of(column)?.style,
        }
    }

    pub fn hides_column(&self, column: u32) -> bool {
        self.range_of(column).is_some_and(|range| range.is_hidden)
    }

    fn range_of(&self, column: u32) -> Option<&ColumnRange> {
        let (_, range) = self.columns.range(..=column).next_back()?;
        (column <= range.last).then_some(range)
    }
}

/// Follows the XML of one sheet.
#[derive(Default)]
struct MarkupReader {
    sheet: SheetMarkup,
    /// The number of the present row as the XML has it, from 1.
    row_number: u32,
    cells_read: u32,
    cell: OpenCell,
}

/// What has been read of the present cell.
#[derive(Default)]
struct OpenCell {
    style: Option<StyleId>,
    is_formula: bool,
    is_filled: bool,
    /// The cell's value is the index of a shared string.
    is_shared: bool,
    runs: RunReader,
}

impl MarkupReader {
    fn read(&mut self, event: &XmlEvent, book: &Book) {
        match *event {
            XmlEvent::Open("col", tag) => self.add_columns(tag),
            XmlEvent::Open("row", tag) => self.start_row(tag),
            XmlEvent::Open("c", tag) => {
                self.cell = OpenCell {
                    style: attribute(tag, "s").map(StyleId),
                    is_shared: attribute(tag, "t") == Some('s'),
                    ..OpenCell::default()
                };
            }
            XmlEvent::Open("f", _) => {
                self.cell.is_formula = true;
                self.cell.is_filled = true;
            }
            XmlEvent::Open("v" | "is", _) => self.cell.is_filled = true,
            XmlEvent::Text(index) if self.cell.is_shared && self.cell.is_filled => {
                if let Ok(index) = index.trim().parse::<usize>()
                    && let Some(&fonts) = book.shared_strings.get(index)
                {
                    self.cell.runs.fonts = fonts;
                }
            }
            XmlEvent::Close("c") => self.end_cell(),
            XmlEvent::Open("mergeCell", tag) => {
                if let Some(reference) = attribute::<String>(tag, "ref")
                    && let Some(area) = Area::parse(&reference)
                {
                    self.sheet.merged.push(area);
                }
            }
            _ => self.cell.runs.read(event),
        }
    }

    fn add_columns(&mut self, tag: &BytesStart) {
        let Some(first) = column_attribute(tag, "min") else { return };
        let Some(last) = column_attribute(tag, "max") else { return };
        let style = attribute(tag, "style").map(StyleId);
        let range = ColumnRange { last, style, is_hidden: is_hidden(tag, "width") };
        self.sheet.columns.insert(first, range);
    }

    fn start_row(&mut self, tag: &BytesStart) {
        self.row_number = attribute(tag, "r").unwrap_or(self.row_number.saturating_add(1));
        let row = self.row_number.saturating_sub(1);
        if is_hidden(tag, "ht") {
            self.sheet.hidden_rows.insert(row);
        }
        if let Some(style) = attribute(tag, "s")
            && flag(tag, "customFormat") == Some(true)
        {
            self.sheet.row_styles.insert(row, StyleId(style));
        }
    }

    fn end_cell(&mut self) {
        if self.cell.is_filled {
            self.sheet.cells.push(CellMarkup {
                position: self.cells_read,
                is_formula: self.cell.is_formula,
                style: self.cell.style,
                fonts: self.cell.runs.fonts,
            });
        }
        self.cells_read += 1;
    }
}

/// The XML counts columns from 1, and this gives them from 0.
fn column_attribute(tag: &BytesStart, name: &str) -> Option<u32> {
    attribute::<u32>(tag, name)?.checked_sub(1)
}

/// A row or a column that was dragged shut is hidden too.
fn is_hidden(tag: &BytesStart, size_attribute: &str) -> bool {
    flag(tag, "hidden") == Some(true) || attribute(tag, size_attribute) == Some(0.0)
}
