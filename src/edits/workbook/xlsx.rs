//! The cells of an `.xlsx` as a spreadsheet shows them. This file knows nothing of our columns.

use std::collections::BTreeMap;
use std::io::Cursor;

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx};

use super::markup::{Area, NumberFormat, Package, SheetMarkup, Style, damaged};
use crate::edits::EditFault;
use crate::error::Result;
use crate::limits::Limit;

pub struct Document {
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
    pub flaw: Option<Flaw>,
    pub is_formula: bool,
    /// A merged cell lies over this one, so that nobody sees it.
    pub is_covered: bool,
    /// The last row of the merged cell that starts here, or else the cell's own row.
    pub last_row: u32,
}

/// Why a cell's text cannot be taken for what the maker wants.
#[derive(Clone, Copy, PartialEq)]
pub enum Flaw {
    NotText,
    ErrorValue,
    Struck,
    DoubtfulQuote,
}

impl Cell {
    pub fn typed(&self) -> Result<String, EditFault> {
        match self.flaw {
            None => Ok(self.text.to_string()),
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

pub fn read(file: &[u8]) -> Result<Document> {
    /// A name is repeated in every message about its sheet. Excel allows half as much.
    const LONGEST_NAME: usize = 62;
    let mut package = Package::open(file)?;
    let book = package.book()?;
    let mut workbook = Xlsx::new(Cursor::new(file)).map_err(damaged)?;
    let (mut sheets, mut text_bytes) = (Vec::new(), 0);
    let listed = workbook.sheets_metadata().to_vec();
    for sheet in listed.iter().filter(|sheet| sheet.typ == SheetType::WorkSheet) {
        let mut markup = package.sheet(&book, &sheet.name)?;
        let mut filled = std::mem::take(&mut markup.cells).into_iter().peekable();
        let mut reader = workbook.worksheet_cells_reader(&sheet.name).map_err(damaged)?;
        let mut cells = Vec::new();
        for count in 0.. {
            let Some(cell) = reader.next_cell().map_err(damaged)? else { break };
            let Some((_, own)) = filled.next_if(|&(number, _)| number == count) else { continue };
            let ((row, column), is_formula) = (cell.get_position(), own.is_formula);
            let style = markup.style(&book, own, (row, column));
            let (text, flaw) = shown(cell.get_value(), style, is_formula);
            // Cells share their strings, so a small file can hold any amount of text.
            text_bytes += text.len();
            Limit::CellText.check(text_bytes)?;
            if flaw.is_some() || !text.trim().is_empty() {
                let (text, flaw) = (text.into(), flaw.or(style.is_struck.then_some(Flaw::Struck)));
                let (is_covered, last_row) = (false, row);
                cells.push(Cell { row, column, text, flaw, is_formula, is_covered, last_row });
            }
        }
        if !cells.is_sorted_by_key(|cell| (cell.row, cell.column)) {
            cells.sort_by_key(|cell| (cell.row, cell.column));
        }
        mark_merged(&mut cells, &mut markup.merged);
        let name = sheet.name.chars().take(LONGEST_NAME).collect();
        let is_hidden = sheet.visible != SheetVisible::Visible;
        sheets.push(Sheet { name, is_hidden, cells, markup });
    }
    Ok(Document { sheets, property_names: package.property_names()? })
}

fn shown(value: &DataRef, style: Style, is_formula: bool) -> (String, Option<Flaw>) {
    let flawed = |flaw| (String::new(), Some(flaw));
    // A typed `50%` is stored as 0.5, and `1,000` as 1000, so only a plain number is as typed.
    let number = |number: f64| {
        let is_as_typed = style.numbers == NumberFormat::Plain
            || style.numbers == NumberFormat::Rounded && number.fract() == 0.0;
        (number.to_string(), (is_formula || !is_as_typed).then_some(Flaw::NotText))
    };
    let text = |text: &str| {
        let is_forced = style.has_quote_prefix && !is_formula;
        match is_forced.then(|| is_quotation(text)) {
            None if is_error_value(text.trim(), is_formula) => {
                (text.to_owned(), Some(Flaw::ErrorValue))
            }
            None | Some(Some(false)) => (text.to_owned(), None),
            Some(Some(true)) => (format!("'{text}"), None),
            Some(None) => (text.to_owned(), Some(Flaw::DoubtfulQuote)),
        }
    };
    match value {
        DataRef::SharedString(it) => text(it),
        DataRef::String(it) => text(it),
        DataRef::Int(it) => number(*it as f64),
        DataRef::Float(it) => number(*it),
        // calamine tells a date by its own list of styles, which may be off.
        DataRef::DateTime(it) => number(it.as_f64()),
        DataRef::Error(_) => flawed(Flaw::ErrorValue),
        DataRef::Empty if !is_formula => (String::new(), None),
        _ => flawed(Flaw::NotText),
    }
}

/// Google Sheets stores the result of its own functions as text, even where that is an error.
fn is_error_value(text: &str, is_formula: bool) -> bool {
    const ERRORS: &str = "#NULL! #DIV/0! #VALUE! #REF! #NAME? #NUM! #N/A #ERROR! #SPILL! #CALC! \
        #FIELD! #BLOCKED! #CONNECT! #BUSY! #UNKNOWN! #PYTHON! #EXTERNAL! #GETTING_DATA";
    const UNFINISHED: [&str; 4] = ["Loading...", "Loading…", "로드 중...", "로드 중…"];
    let is_numbered = text.strip_prefix("Err:").is_some_and(|code| code.parse::<u16>().is_ok());
    text.starts_with('#') && ERRORS.split(' ').any(|error| error == text)
        || is_formula && (is_numbered || UNFINISHED.contains(&text))
}

/// Whether the `'` that a spreadsheet took off the front of `text` opened a quotation. It did if
/// a later quote closes one. `None` means that this quote could as well end a word.
fn is_quotation(text: &str) -> Option<bool> {
    // A Korean particle follows a closing quote without a space, and an English ending does not.
    let is_apostrophe = |before: &str, after: &str| {
        before.ends_with(char::is_alphanumeric)
            && after.starts_with(|it: char| it.is_alphanumeric() && it < '\u{1100}')
    };
    let mut quotes = text
        .match_indices(['\'', '‘', '’'])
        .map(|(at, quote)| (&text[..at], &text[at + quote.len()..]))
        .filter(|(before, after)| !is_apostrophe(before, after));
    let Some((before, after)) = quotes.next() else { return Some(false) };
    let opens = before.is_empty()
        || before.ends_with([' ', '\n', '(', '['])
            && after.starts_with(|it: char| !it.is_whitespace());
    let follows_digit = before.ends_with(|it: char| it.is_ascii_digit());
    let is_measure = follows_digit && !before.contains(char::is_alphabetic);
    if opens || is_measure || quotes.count() % 2 == 1 {
        return Some(false);
    }
    let may_end_a_word = follows_digit || before.ends_with('s') || before.ends_with("in");
    let goes_on = after
        .strip_prefix(' ')
        .is_some_and(|it| it.starts_with(|it: char| it.is_ascii_alphabetic()));
    (!(may_end_a_word && goes_on)).then_some(true)
}

/// Sweeps down the sheet, since one merged area can span billions of cells.
fn mark_merged(cells: &mut [Cell], merged: &mut [Area]) {
    merged.sort_by_key(|area| area.top);
    let (mut waiting, mut begun) = (merged.iter().peekable(), BTreeMap::new());
    for cell in cells {
        while let Some(area) = waiting.next_if(|area| area.top <= cell.row) {
            begun.insert(area.left, area);
        }
        while let Some((_, &area)) = begun.range(..=cell.column).next_back() {
            if area.bottom < cell.row {
                begun.remove(&area.left);
                continue;
            }
            if (area.top, area.left) == (cell.row, cell.column) {
                cell.last_row = area.bottom;
            } else {
                cell.is_covered = cell.column <= area.right;
            }
            break;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_unmatched_closing_quote_makes_a_quotation() {
        let quotations = "배고프다'|배고프다'라고 했다|가' 또는 '나'|...'|I'm off'|레벨 5'|Go!' he said|<04>끝<01>'";
        for text in quotations.split('|') {
            assert_eq!(is_quotation(text), Some(true), "{text}");
        }
        let others =
            "007|1-2|=====|don't|5'|5' tall|5'10\"|== '제목' ==|'가'|'가|<04>'가'|get 'em|마린's";
        for text in others.split('|') {
            assert_eq!(is_quotation(text), Some(false), "{text}");
        }
        for text in ["the boys' room", "goin' home"] {
            assert_eq!(is_quotation(text), None, "{text}");
        }
    }
}
