//! The cells of an `.xlsx` as a spreadsheet shows them. This module knows nothing of our columns.
//!
//! calamine reads the values. What it does not tell is read from the XML: struck runs, quote
//! prefixes, hidden rows and columns, and the styles that Hancell wraps, which it counts twice.

mod book;
mod markup;
mod merged;
mod package;
mod runs;
mod shown;
mod styles;

use std::io::Cursor;

use calamine::{Reader, SheetType, SheetVisible, Xlsx};

use self::book::Book;
use self::markup::SheetMarkup;
use self::package::{Package, damaged};
use self::shown::{Flaw, ShownValue};
pub use self::styles::TEXT_FORMAT;
use crate::edits::EditFault;
use crate::error::Result;
use crate::limits::Limit;

pub struct Spreadsheet {
    pub sheets: Vec<Sheet>,
    /// The names of its custom properties.
    pub property_names: Vec<String>,
}

pub struct Sheet {
    pub name: String,
    pub is_hidden: bool,
    /// The cells that show more than white space, row by row.
    pub cells: Vec<Cell>,
    pub markup: SheetMarkup,
}

pub struct Cell {
    pub row: u32,
    pub column: u32,
    /// The cell's text, which is empty where the spreadsheet has kept none, as for a date.
    pub text: Box<str>,
    flaw: Option<Flaw>,
    pub is_formula: bool,
    /// A merged cell lies over this one, so that nobody sees it.
    pub is_covered: bool,
    /// The last row of the merged cell that starts here, or else the cell's own row.
    pub last_row: u32,
}

impl Cell {
    pub fn typed(&self) -> Result<&str, EditFault> {
        match self.flaw {
            None => Ok(&self.text),
            Some(Flaw::NotText) => Err(EditFault::NotText),
            Some(Flaw::ErrorValue) => Err(EditFault::ErrorValue),
            Some(Flaw::Struck) => Err(EditFault::Struck),
            Some(Flaw::DoubtfulQuote) => Err(EditFault::DoubtfulQuote),
        }
    }

    pub fn number(&self) -> Option<u32> {
        self.text.trim().parse().ok()
    }
}

impl Sheet {
    pub fn rows(&self) -> impl Iterator<Item = &[Cell]> {
        self.cells.chunk_by(|a, b| a.row == b.row)
    }
}

pub fn read(file: &[u8]) -> Result<Spreadsheet> {
    let mut package = Package::open(file)?;
    let book = Book::read(&mut package)?;
    let values = Xlsx::new(Cursor::new(file)).map_err(damaged)?;
    let listed = values.sheets_metadata().to_vec();

    let mut reader = SheetReader { package, book, values, text_bytes: 0 };
    let mut sheets = Vec::new();
    for sheet in listed.iter().filter(|sheet| sheet.typ == SheetType::WorkSheet) {
        sheets.push(reader.sheet(sheet)?);
    }
    Ok(Spreadsheet { sheets, property_names: book::property_names(&mut reader.package)? })
}

struct SheetReader<'a> {
    package: Package<'a>,
    book: Book,
    values: Xlsx<Cursor<&'a [u8]>>,
    /// The size of all cells so far. They share their strings, so a small file can hold any amount.
    text_bytes: usize,
}

impl SheetReader<'_> {
    fn sheet(&mut self, listed: &calamine::Sheet) -> Result<Sheet> {
        /// A name is repeated in every message about its sheet. Excel allows half as much.
        const LONGEST_NAME: usize = 62;
        let mut markup = SheetMarkup::read(&mut self.package, &self.book, &listed.name)?;
        let mut cells = self.cells(&listed.name, &mut markup)?;
        if !cells.is_sorted_by_key(|cell| (cell.row, cell.column)) {
            cells.sort_by_key(|cell| (cell.row, cell.column));
        }
        merged::mark(&mut cells, &mut markup.merged);
        Ok(Sheet {
            name: listed.name.chars().take(LONGEST_NAME).collect(),
            is_hidden: listed.visible != SheetVisible::Visible,
            cells,
            markup,
        })
    }

    /// Joins each value to its cell's markup. Both come in the order of the XML.
    fn cells(&mut self, sheet_name: &str, markup: &mut SheetMarkup) -> Result<Vec<Cell>> {
        let mut filled = std::mem::take(&mut markup.cells).into_iter().peekable();
        let mut values = self.values.worksheet_cells_reader(sheet_name).map_err(damaged)?;
        let mut cells = Vec::new();
        for position in 0.. {
            let Some(value) = values.next_cell().map_err(damaged)? else { break };
            let Some(own) = filled.next_if(|cell| cell.position == position) else { continue };
            let (row, column) = value.get_position();
            let style = markup.style(&self.book, own, row, column);
            let ShownValue { text, mut flaw } = ShownValue::of(value.get_value(), style, own);
            self.text_bytes += text.len();
            Limit::CellText.check(self.text_bytes)?;

            if flaw.is_none() && text.trim().is_empty() {
                continue;
            }
            if flaw.is_none() && style.is_struck {
                flaw = Some(Flaw::Struck);
            }
            cells.push(Cell {
                row,
                column,
                text: text.into(),
                flaw,
                is_formula: own.is_formula,
                is_covered: false,
                last_row: row,
            });
        }
        Ok(cells)
    }
}
