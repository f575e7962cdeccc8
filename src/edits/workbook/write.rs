//! An export becomes a workbook.

use std::collections::HashMap;

use rust_xlsxwriter::{
    ColNum, DocProperties, ExcelDateTime, Format, FormatAlign, FormatBorder, RowNum, Workbook,
    Worksheet, XlsxError,
};
use unicode_width::UnicodeWidthStr;

use super::cell_text::{MOST_IN_A_CELL, fits_cell, text_cell};
use super::column::Column;
use super::xlsx::TEXT_FORMAT;
use super::{REVIEW, SCOPE, UNUSED};
use crate::chk::{UseKind, UseKinds};
use crate::document::Entry;
use crate::edits::export::{ExportRow, RowStatus};
use crate::edits::notes::NoteColumn;
use crate::edits::{Export, FileError};
use crate::error::Result;
use crate::lang::{Lang, Num};

const HEADER_ROW: RowNum = 0;

pub fn write(export: &Export, lang: Lang) -> Result<Vec<u8>> {
    let error = match build(export, lang) {
        Ok(file) => return Ok(file),
        Err(error) => error,
    };
    let why = match export.rows.iter().find(|row| !fits_cell(&row.new_text_in_box())) {
        Some(row) => {
            edit_too_long(lang, row.used_in(export.anchors.document, lang), Num(MOST_IN_A_CELL))
        }
        None => error.to_string(),
    };
    Err(FileError::NoWorkbook(why).into())
}

fn build(export: &Export, lang: Lang) -> Result<Vec<u8>, XlsxError> {
    let mut workbook = Workbook::new();
    // The same map gives the same file, and no clock is needed.
    let created = ExcelDateTime::from_ymd(2000, 1, 1)?;
    let properties = DocProperties::new()
        .set_creation_datetime(&created)
        .set_custom_property(format!("{SCOPE}{}", export.scope), true);
    workbook.set_properties(&properties);

    let writer = SheetWriter::new(export, lang);
    let sheet = workbook.add_worksheet().set_name(lang.pick("Strings", "스트링"))?;
    writer.write_header(sheet)?;
    for (row_number, row) in (HEADER_ROW + 1..).zip(&export.rows) {
        writer.write_row(sheet, row_number, row)?;
    }

    let last_row = export.rows.len() as RowNum;
    let last_column = (writer.columns.len() + writer.note_columns.len() - 1) as ColNum;
    sheet.set_freeze_panes(HEADER_ROW + 1, 0)?;
    sheet.autofilter(HEADER_ROW, 0, last_row, last_column)?;
    // In print, the sheet is one page wide, and each page has the header.
    sheet.set_landscape().set_print_fit_to_pages(1, 0).set_repeat_rows(HEADER_ROW, HEADER_ROW)?;
    workbook.save_to_buffer()
}

struct SheetWriter<'a> {
    export: &'a Export<'a>,
    lang: Lang,
    formats: CellFormats,
    /// Our columns, from left to right.
    columns: Vec<Column>,
    /// The translator's own columns, which follow ours.
    note_columns: Vec<NoteColumn<'a>>,
    note_positions: HashMap<NoteColumn<'a>, ColNum>,
}

enum CellValue {
    Number(f64),
    Text(String),
    /// The cell is not written at all.
    Absent,
}

impl<'a> SheetWriter<'a> {
    fn new(export: &'a Export<'a>, lang: Lang) -> Self {
        let mut columns = Column::ALL.to_vec();
        if !export.is_carried {
            columns.retain(|column| !matches!(column, Column::Status | Column::MadeFor));
        }

        let mut wanted = NoteColumn::all(export.columns.iter());
        for row in &export.rows {
            wanted.extend(row.notes.by_column().map(|(column, _)| column));
        }
        let mut note_columns = Vec::new();
        let mut note_positions = HashMap::new();
        for column in wanted {
            if note_positions.contains_key(&column) {
                continue;
            }
            // A column beyond Excel's last one is refused when it is written.
            let position = columns.len() + note_columns.len();
            note_positions.insert(column, ColNum::try_from(position).unwrap_or(ColNum::MAX));
            note_columns.push(column);
        }
        Self { export, lang, formats: CellFormats::new(), columns, note_columns, note_positions }
    }

    fn write_header(&self, sheet: &mut Worksheet) -> Result<(), XlsxError> {
        const NOTE_WIDTH: u32 = 30;
        let format = &self.formats.header;
        for (position, &column) in (0..).zip(&self.columns) {
            let title = self.lang.of(column.titles());
            sheet.set_column_width(position, column.width())?;
            sheet.write_string_with_format(HEADER_ROW, position, title, format)?;
            if column == Column::Anchor {
                sheet.set_column_hidden(position)?;
            }
        }
        for column in &self.note_columns {
            let position = self.note_positions[column];
            sheet.set_column_width(position, NOTE_WIDTH)?;
            sheet.write_string_with_format(HEADER_ROW, position, column.title, format)?;
        }
        Ok(())
    }

    fn write_row(
        &self,
        sheet: &mut Worksheet,
        row_number: RowNum,
        row: &ExportRow,
    ) -> Result<(), XlsxError> {
        const POINTS_PER_LINE: u32 = 16;
        const MOST_POINTS: u32 = 409;
        let mut lines = 1;
        for (position, &column) in (0..).zip(&self.columns) {
            let format = self.formats.of(column, &row.status);
            match self.value(column, row) {
                CellValue::Number(number) => {
                    sheet.write_number_with_format(row_number, position, number, format)?;
                }
                CellValue::Text(text) => {
                    lines = lines.max(lines_needed(&text, column));
                    sheet.write_string_with_format(row_number, position, text, format)?;
                }
                CellValue::Absent => {}
            }
        }
        // LibreOffice does not fit a row to its text.
        sheet.set_row_height(row_number, (POINTS_PER_LINE * lines).min(MOST_POINTS))?;

        for (column, note) in row.notes.by_column() {
            let position = self.note_positions[&column];
            sheet.write_string_with_format(row_number, position, &note.text, &self.formats.text)?;
        }
        Ok(())
    }

    fn value(&self, column: Column, row: &ExportRow) -> CellValue {
        let &Self { export, lang, .. } = self;
        let text = match (column, row.entry) {
            (Column::Id, Some(entry)) => return CellValue::Number(entry.id.0.into()),
            (Column::Bytes, Some(entry)) => return CellValue::Number(export.size_of(entry) as f64),
            (Column::Id | Column::Bytes, None) => return CellValue::Absent,
            (Column::Place, _) => row.used_in(export.anchors.document, lang),
            (Column::Text, _) => text_cell(row.text()),
            (Column::NewText, _) => row.new_text_in_box(),
            (Column::Kind, Some(entry)) => kind_of_use(entry, lang),
            (Column::Kind, None) => String::new(),
            (Column::Status, _) => status_words(&row.status, lang).to_owned(),
            (Column::MadeFor, _) => row.made_for().map(text_cell).unwrap_or_default(),
            (Column::Anchor, _) => row.anchor.to_string(),
        };
        CellValue::Text(text)
    }
}

fn lines_needed(text: &str, column: Column) -> u32 {
    if column == Column::Anchor {
        return 1;
    }
    // An eighth of the width is left for words that wrap early.
    let usable_width = column.width() * 7 / 8;
    (text.width() as u32).div_ceil(usable_width)
}

struct CellFormats {
    header: Format,
    number: Format,
    text: Format,
    /// These cells only tell about a string.
    aside: Format,
    /// A maker is to fill in these cells.
    input: Format,
    for_review: Format,
    new_string: Format,
    unwrapped: Format,
}

impl CellFormats {
    fn new() -> Self {
        const LIGHT_GREY: u32 = 0xD0_D0D0;
        const DARK_GREY: u32 = 0x59_5959;
        const BLUE: u32 = 0xDD_E5F0;
        const YELLOW: u32 = 0xFF_FBE6;
        const ORANGE: u32 = 0xFF_D9B3;
        const GREEN: u32 = 0xD5_F0D5;

        let bordered = Format::new()
            .set_align(FormatAlign::Top)
            .set_border(FormatBorder::Thin)
            .set_border_color(LIGHT_GREY);
        let text = bordered.clone().set_num_format_index(TEXT_FORMAT as u8).set_text_wrap();
        Self {
            header: text.clone().set_background_color(BLUE).set_bold(),
            number: bordered.set_align(FormatAlign::Center),
            aside: text.clone().set_font_color(DARK_GREY),
            input: text.clone().set_background_color(YELLOW),
            for_review: text.clone().set_background_color(ORANGE),
            new_string: text.clone().set_background_color(GREEN),
            unwrapped: Format::new().set_num_format_index(TEXT_FORMAT as u8),
            text,
        }
    }

    fn of(&self, column: Column, status: &RowStatus) -> &Format {
        match (column, status) {
            (Column::Id | Column::Bytes, _) => &self.number,
            (Column::Place | Column::Kind, _) => &self.aside,
            (Column::Text | Column::MadeFor, _) | (Column::Status, RowStatus::Plain) => &self.text,
            (Column::NewText, RowStatus::Plain) => &self.input,
            (Column::NewText | Column::Status, RowStatus::New) => &self.new_string,
            (Column::NewText | Column::Status, RowStatus::Review { .. }) => &self.for_review,
            (Column::Anchor, _) => &self.unwrapped,
        }
    }
}

fn status_words(status: &RowStatus, lang: Lang) -> &'static str {
    match status {
        RowStatus::Plain => "",
        RowStatus::New => lang.pick("new", "새 스트링"),
        RowStatus::Review { .. } => lang.of(REVIEW),
    }
}

fn kind_of_use(entry: &Entry, lang: Lang) -> String {
    let Some(usage) = entry.uses.first() else { return lang.of(UNUSED).to_owned() };
    let name = usage.kind.name(lang);
    let is_prose = !UseKinds::EDITOR_ONLY.with(UseKinds::FILE_NAMES).contains(usage.kind);
    if is_prose && !entry.is_shown() && usage.kind != UseKind::HeldText {
        tr!(lang, "{name}, disabled", "{name}(꺼져 있음)")
    } else {
        name.to_owned()
    }
}

messages! {
    edit_too_long(place, most):
        "The new text for {place} has more than a cell's {most} characters.",
        "{place}의 새 텍스트가 셀 하나에 들어가는 {most}자를 넘습니다.";
}
