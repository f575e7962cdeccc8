//! The filled rows of a workbook, wherever its header and columns have been moved to.

use std::collections::HashMap;
use std::io;
use std::io::{Cursor, Read};

use calamine::{DataRef, Reader, SheetType, Xlsx, XlsxError};

use super::sheet::Column;
use crate::chk::StringId;
use crate::edits::{EditFault, FileError, Spot};
use crate::error::{Error, Result};
use crate::limits::Limit;

type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;

/// A row with something in its new text column.
pub struct Row {
    /// That column's cell.
    pub spot: Spot,
    pub text_spot: Spot,
    id: String,
    pub place: String,
    pub text: String,
    pub new_text: Result<String, EditFault>,
}

impl Row {
    pub fn string_id(&self) -> Option<StringId> {
        self.id.trim().parse().ok().map(StringId)
    }
}

struct Cell {
    position: (u32, u32),
    text: Result<String, EditFault>,
    is_number: bool,
}

pub fn filled_rows(file: &[u8]) -> Result<Vec<Row>> {
    check_unpacked_size(file)?;
    let mut workbook = Xlsx::new(Cursor::new(file))?;
    let mut sheets = workbook.sheets_metadata().to_vec();
    sheets.retain(|sheet| sheet.typ == SheetType::WorkSheet);
    let (mut rows, mut has_header, mut bytes_read) = (Vec::new(), false, 0);
    for name in sheets.iter().map(|sheet| &sheet.name) {
        let mut cells = cells(&mut workbook, name, &mut bytes_read)?;
        let Some(columns) = header(&cells) else { continue };
        doubt_formatted_numbers(&mut cells, columns.new_text, &mut workbook, name)?;
        let sheet = (sheets.len() > 1).then_some(name);
        rows.extend(by_row(&cells).filter_map(|row| columns.filled(row, sheet)));
        Limit::Strings.check(rows.len())?;
        has_header = true;
    }
    if has_header { Ok(rows) } else { Err(FileError::NoHeaderRow.into()) }
}

/// A zip can declare any size, so what counts is what comes out.
fn check_unpacked_size(file: &[u8]) -> Result<()> {
    let mut zip = zip::ZipArchive::new(Cursor::new(file)).map_err(|_| FileError::NotXlsx)?;
    let mut unpacked = 0;
    for index in 0..zip.len() {
        let part = zip.by_index(index).map_err(|_| FileError::NotXlsx)?;
        let room = Limit::Unpacked.max() as u64 + 1 - unpacked;
        unpacked +=
            io::copy(&mut part.take(room), &mut io::sink()).map_err(|_| FileError::NotXlsx)?;
        Limit::Unpacked.check(unpacked as usize)?;
    }
    Ok(())
}

impl From<XlsxError> for Error {
    fn from(_: XlsxError) -> Self {
        FileError::NotXlsx.into()
    }
}

/// Those that hold anything. Cells share their strings, so `bytes_read` counts each one's again.
fn cells(workbook: &mut Workbook, sheet: &str, bytes_read: &mut usize) -> Result<Vec<Cell>> {
    let (mut reader, mut cells) = (workbook.worksheet_cells_reader(sheet)?, Vec::new());
    while let Some(cell) = reader.next_cell_with_formula()? {
        let is_number = matches!(cell.value, DataRef::Int(_) | DataRef::Float(_));
        let text = match (cell.value, cell.formula) {
            (DataRef::SharedString(text), _) => Ok(text.to_owned()),
            (DataRef::String(text), _) => Ok(text),
            (DataRef::Int(number), None) => Ok(number.to_string()),
            (DataRef::Float(number), None) => Ok(number.to_string()),
            (DataRef::Empty, None) => Ok(String::new()),
            _ => Err(EditFault::NotText),
        };
        *bytes_read += size_of::<Cell>() + text.as_ref().map_or(0, String::len);
        Limit::Unpacked.check(*bytes_read)?;
        if text.as_deref() != Ok("") {
            cells.push(Cell { position: cell.pos, text, is_number });
        }
    }
    Ok(cells)
}

/// A typed `50%` is stored as 0.5, and `1,000` as 1000, so only a plain number is what was typed.
fn doubt_formatted_numbers(
    cells: &mut [Cell],
    column: u32,
    workbook: &mut Workbook,
    sheet: &str,
) -> Result<()> {
    let numbers = cells.iter_mut().filter(|cell| cell.is_number && cell.position.1 == column);
    let mut numbers: HashMap<_, _> = numbers.map(|cell| (cell.position, cell)).collect();
    if numbers.is_empty() {
        return Ok(());
    }
    let mut reader = workbook.worksheet_cells_reader(sheet)?;
    while let Some((row, column, style)) = reader.next_style_id()? {
        let format = reader.styles().get(style).and_then(|style| style.number_format.as_ref());
        let is_plain =
            |code: &str| ["General", "@", "0"].iter().any(|it| it.eq_ignore_ascii_case(code));
        if let Some(cell) = numbers.get_mut(&(row, column))
            && format.is_some_and(|format| !is_plain(&format.format_code))
        {
            cell.text = Err(EditFault::NotText);
        }
    }
    Ok(())
}

fn by_row(cells: &[Cell]) -> impl Iterator<Item = &[Cell]> {
    cells.chunk_by(|a, b| a.position.0 == b.position.0)
}

/// Where the columns stand.
struct Columns {
    header_row: u32,
    id: Option<u32>,
    place: Option<u32>,
    text: u32,
    new_text: u32,
    /// Another column of that name, as when it was copied.
    second_new_text: Option<u32>,
}

fn header(cells: &[Cell]) -> Option<Columns> {
    by_row(cells).find_map(|row| {
        let titled = |column| {
            let has_title = move |cell: &&Cell| {
                cell.text.as_deref().ok().and_then(Column::titled) == Some(column)
            };
            row.iter().filter(has_title).map(|cell| cell.position.1)
        };
        Some(Columns {
            header_row: row[0].position.0,
            text: titled(Column::Text).next()?,
            new_text: titled(Column::NewText).next()?,
            second_new_text: titled(Column::NewText).nth(1),
            id: titled(Column::Id).next(),
            place: titled(Column::Place).next(),
        })
    })
}

impl Columns {
    fn filled(&self, row: &[Cell], sheet: Option<&String>) -> Option<Row> {
        let cell = |column: Option<u32>| row.iter().find(|cell| Some(cell.position.1) == column);
        let text =
            |column| cell(column).and_then(|cell| cell.text.clone().ok()).unwrap_or_default();
        let (first, second) = (cell(Some(self.new_text)), cell(self.second_new_text));
        let Cell { position: (row_index, column), text: new_text, .. } = first.or(second)?;
        let is_header = header(row).is_some();
        let spot = |column| Spot::Cell { sheet: sheet.cloned(), row: *row_index, column };
        (*row_index > self.header_row && !is_header).then(|| Row {
            spot: spot(*column),
            text_spot: spot(self.text),
            id: text(self.id),
            place: text(self.place),
            text: text(Some(self.text)),
            new_text: match first.zip(second) {
                Some((first, second)) if first.text != second.text => Err(EditFault::TwoNewTexts),
                _ => new_text.clone(),
            },
        })
    }
}
