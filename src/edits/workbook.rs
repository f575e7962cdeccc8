//! Writing the workbook: a row for each string, and a column for its new text.

use rust_xlsxwriter::{
    DocProperties, ExcelDateTime, Format, FormatAlign, FormatBorder, Workbook, XlsxError,
};
use unicode_width::UnicodeWidthStr;

use super::new_texts::Edits;
use super::sheet::Column;
use super::{FileError, order, sheet, words as say};
use crate::document::Document;
use crate::error::Result;
use crate::lang::Lang;
use crate::text::notation;

/// `@`, which keeps Excel from taking what is typed for a number, a date or a formula.
const TEXT_FORMAT: u8 = 49;
const PLACE_WIDTH: u32 = 42;
const TEXT_WIDTH: u32 = 60;

pub fn write(document: &Document, edits: &Edits, lang: Lang) -> Result<Vec<u8>> {
    Ok(build(document, edits, lang).map_err(|error| FileError::NoWorkbook(error.to_string()))?)
}

fn build(document: &Document, edits: &Edits, lang: Lang) -> Result<Vec<u8>, XlsxError> {
    let cell = Format::new()
        .set_align(FormatAlign::Top)
        .set_border(FormatBorder::Thin)
        .set_border_color(0xD0_D0D0);
    let number = cell.clone().set_align(FormatAlign::Center);
    let text = cell.clone().set_num_format_index(TEXT_FORMAT).set_text_wrap();
    let (place, new_text) =
        (text.clone().set_font_color(0x59_5959), text.clone().set_background_color(0xFF_FBE6));
    let header = text.clone().set_bold().set_background_color(0xDD_E5F0);

    let mut workbook = Workbook::new();
    // The same map gives the same file, and no clock is needed.
    workbook.set_properties(
        &DocProperties::new().set_creation_datetime(&ExcelDateTime::from_ymd(2000, 1, 1)?),
    );
    let sheet = workbook.add_worksheet().set_name(say::sheet(lang))?;
    for (column, width) in Column::ALL.into_iter().zip([8, PLACE_WIDTH, 9, TEXT_WIDTH, TEXT_WIDTH])
    {
        sheet.set_column_width(column as u16, width)?;
        sheet.write_string_with_format(0, column as u16, column.title(lang), &header)?;
    }
    for (row, entry) in (1..).zip(order::scenes(document).concat()) {
        let (used_at, typed) = (say::place(document, entry, lang), sheet::text_cell(entry).0);
        sheet.set_row_height(row, height(&used_at, PLACE_WIDTH).max(height(&typed, TEXT_WIDTH)))?;
        sheet.write_number_with_format(row, Column::Id as u16, entry.id.0, &number)?;
        sheet.write_string_with_format(row, Column::Place as u16, used_at, &place)?;
        sheet.write_number_with_format(
            row,
            Column::Bytes as u16,
            entry.stored_len() as f64,
            &number,
        )?;
        sheet.write_string_with_format(row, Column::Text as u16, typed, &text)?;
        let edit =
            edits.get(&entry.id).map(|edit| notation::escape_line(&edit.text)).unwrap_or_default();
        sheet.write_string_with_format(row, Column::NewText as u16, edit, &new_text)?;
    }
    sheet
        .set_freeze_panes(1, 0)?
        .set_landscape()
        .set_print_fit_to_pages(1, 0)
        .set_repeat_rows(0, 0)?;
    sheet.autofilter(0, 0, document.entries().len() as u32, Column::NewText as u16)?;
    workbook.save_to_buffer()
}

/// In points, with room for words that wrap early. LibreOffice does not fit a row to its text.
fn height(text: &str, column_width: u32) -> u32 {
    const LINE: u32 = 16;
    const MOST: u32 = 409;
    ((text.width() as u32).div_ceil(column_width * 7 / 8) * LINE).min(MOST)
}
