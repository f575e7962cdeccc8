//! The workbook: a row for each string, a column for its new text, and a hidden one for its anchor.

mod legacy;
mod markup;
mod table;
mod xlsx;

use std::collections::HashMap;

use rust_xlsxwriter::{
    DocProperties, ExcelDateTime, Format, FormatAlign, FormatBorder, Workbook, XlsxError,
};
use unicode_normalization::UnicodeNormalization;
use unicode_width::UnicodeWidthStr;

use self::legacy::Legacy;
use super::anchor::Hash;
use super::export::{ExportRow, Status, known_uses};
use super::notes::ranked;
use super::{Anchor, Anchors, EditFault, EditedFile, Export, FileError, Key, NewText, Notes, Row};
use crate::chk::{UseKind, UseKinds};
use crate::document::Entry;
use crate::error::Result;
use crate::lang::{Lang, Num, Words};
use crate::text::notation;

/// Excel counts UTF-16 units.
const MOST_IN_A_CELL: usize = 32_767;
/// The name of a property of the document starts so, and ends in the scope. No cell holds that.
const SCOPE: &str = "strlint scope ";
const REVIEW: Words = ["review", "검토 필요"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Column {
    Id,
    Place,
    Bytes,
    Text,
    NewText,
    Kind,
    Status,
    Then,
    Anchor,
}

const TITLE_OF_THEN_IN_0_1: &str = "고칠 당시의 텍스트";

impl Column {
    const ALL: [Self; 9] = [
        Self::Id,
        Self::Place,
        Self::Bytes,
        Self::Text,
        Self::NewText,
        Self::Kind,
        Self::Status,
        Self::Then,
        Self::Anchor,
    ];

    /// Columns are found by their titles, so one that was released must always be read. The later
    /// ones must not be what a translator would call a column of their own.
    fn titles(self) -> Words {
        match self {
            Self::Id => ["id", "번호"],
            Self::Place => ["place", "위치"],
            Self::Bytes => ["bytes", "바이트"],
            Self::Text => ["text", "텍스트"],
            Self::NewText => ["new text", "새 텍스트"],
            Self::Kind => ["kind of use", "쓰임새"],
            Self::Status => ["strlint status", "strlint 상태"],
            Self::Then => ["text it was made for", "strlint 이전 원문"],
            Self::Anchor => ["strlint anchor", "strlint 앵커"],
        }
    }

    fn width(self) -> u32 {
        match self {
            Self::Id | Self::Bytes => 9,
            Self::Kind | Self::Status | Self::Anchor => 18,
            Self::Place | Self::Then => 42,
            Self::Text | Self::NewText => 60,
        }
    }

    /// A title counts in either language, however it is spaced and capitalised.
    fn titled(cell: &str) -> Option<Self> {
        fn letters(text: &str) -> impl Iterator<Item = char> {
            let is_letter = |it: &char| !it.is_whitespace() && !matches!(it, '_' | '-');
            text.chars().filter(is_letter).map(|it| it.to_ascii_lowercase())
        }
        let cell = cell.get(..cell.len().min(64))?;
        let present =
            Self::ALL.into_iter().flat_map(|column| column.titles().map(|title| (column, title)));
        let mut titles = present.chain([(Self::Then, TITLE_OF_THEN_IN_0_1)]);
        titles.find(|(_, title)| letters(title).eq(letters(cell))).map(|(column, _)| column)
    }
}

/// Whether these lines are a workbook that was saved as CSV or as tab-separated text.
pub fn is_saved_as_text<'a>(lines: impl Iterator<Item = &'a str>) -> bool {
    const ROWS_ABOVE_HEADER: usize = 20;
    lines.take(ROWS_ABOVE_HEADER).any(|line| {
        let cells = line.split([',', ';', '\t']);
        let columns: Vec<_> =
            cells.filter_map(|cell| Column::titled(cell.trim_matches('"'))).collect();
        columns.contains(&Column::Text) && columns.contains(&Column::NewText)
    })
}

/// Spells a string in the notation, or as much of it as a cell holds.
fn text_cell(text: &str) -> String {
    let typed = notation::escape_line(text);
    if fits_cell(&typed) {
        return typed;
    }
    typed[..typed.floor_char_boundary(MOST_IN_A_CELL / 2)].to_owned() + "…"
}

fn fits_cell(typed: &str) -> bool {
    typed.encode_utf16().count() <= MOST_IN_A_CELL
}

fn is_clipped(cell: &str) -> bool {
    (MOST_IN_A_CELL / 2 - 4..=MOST_IN_A_CELL / 2 + 4).contains(&cell.len()) && cell.ends_with('…')
}

/// Leaves out what a spreadsheet may change in a cell that nobody edits.
fn comparable(cell: &str) -> String {
    cell.trim().nfc().collect()
}

pub fn write(export: &Export, lang: Lang) -> Result<Vec<u8>> {
    let is_too_long = |row: &&ExportRow| row.new.iter().any(|it| !fits_cell(&it.spelled_in_box()));
    let why = |error: XlsxError| match export.rows.iter().find(is_too_long) {
        Some(row) => {
            edit_too_long(lang, row.used_in(export.anchors.document, lang), Num(MOST_IN_A_CELL))
        }
        None => error.to_string(),
    };
    Ok(build(export, lang).map_err(|error| FileError::NoWorkbook(why(error)))?)
}

fn build(export: &Export, lang: Lang) -> Result<Vec<u8>, XlsxError> {
    /// The number of the format `@`, which keeps Excel from taking what is typed for a number, a
    /// date or a formula.
    const TEXT_FORMAT: u8 = 49;
    let cell = Format::new()
        .set_align(FormatAlign::Top)
        .set_border(FormatBorder::Thin)
        .set_border_color(0xD0_D0D0);
    let number = cell.clone().set_align(FormatAlign::Center);
    let text = cell.set_num_format_index(TEXT_FORMAT).set_text_wrap();
    let [header, input, review, new] = [0xDD_E5F0, 0xFF_FBE6, 0xFF_D9B3, 0xD5_F0D5]
        .map(|it| text.clone().set_background_color(it));
    let (header, aside) = (header.set_bold(), text.clone().set_font_color(0x59_5959));
    let unwrapped = Format::new().set_num_format_index(TEXT_FORMAT);

    let mut workbook = Workbook::new();
    // The same map gives the same file, and no clock is needed.
    let created = ExcelDateTime::from_ymd(2000, 1, 1)?;
    let properties = DocProperties::new()
        .set_creation_datetime(&created)
        .set_custom_property(format!("{SCOPE}{}", export.scope), true);
    workbook.set_properties(&properties);
    let sheet = workbook.add_worksheet().set_name(lang.pick("Strings", "스트링"))?;
    let is_wanted = |it: &Column| export.is_carried || !matches!(it, Column::Status | Column::Then);
    let columns: Vec<_> = Column::ALL.into_iter().filter(is_wanted).collect();
    for (at, column) in (0..).zip(&columns) {
        sheet.set_column_width(at, column.width())?;
        sheet.write_string_with_format(0, at, lang.of(column.titles()), &header)?;
    }
    sheet.set_column_hidden(columns.len() as u16 - 1)?;
    let mut own_columns = HashMap::new();
    let notes = export.rows.iter().flat_map(|row| row.notes.columns());
    for key in ranked(export.columns.iter()).chain(notes) {
        let at = u16::try_from(columns.len() + own_columns.len()).unwrap_or(u16::MAX);
        if *own_columns.entry(key).or_insert(at) == at {
            sheet.set_column_width(at, 30)?.write_string_with_format(0, at, key.0, &header)?;
        }
    }
    let last = (columns.len() + own_columns.len() - 1) as u16;

    for (line, row) in (1..).zip(&export.rows) {
        let marked = match row.status {
            Status::Plain => None,
            Status::New => Some(&new),
            Status::Review { .. } => Some(&review),
        };
        let mut lines = 1;
        for (at, &column) in (0..).zip(&columns) {
            let (content, format) = match (column, row.entry) {
                (Column::Id | Column::Bytes, Some(entry)) => {
                    let value = if column == Column::Id {
                        entry.id.0.into()
                    } else {
                        export.size_of(entry) as f64
                    };
                    sheet.write_number_with_format(line, at, value, &number)?;
                    continue;
                }
                (Column::Id | Column::Bytes, None) => continue,
                (Column::Place, _) => (row.used_in(export.anchors.document, lang), &aside),
                (Column::Text, _) => (text_cell(row.text()), &text),
                (Column::NewText, _) => (
                    row.new.as_ref().map(NewText::spelled_in_box).unwrap_or_default(),
                    marked.unwrap_or(&input),
                ),
                (Column::Kind, entry) => {
                    (entry.map(|it| kind(it, lang)).unwrap_or_default(), &aside)
                }
                (Column::Status, _) => (status(row, lang).to_owned(), marked.unwrap_or(&text)),
                (Column::Then, _) if let Status::Review { then: Some(then) } = &row.status => {
                    (text_cell(then), &text)
                }
                (Column::Then, _) => (String::new(), &text),
                (Column::Anchor, _) => (row.anchor.to_string(), &unwrapped),
            };
            // This leaves room for words that wrap early. LibreOffice does not fit a row to its text.
            let needed = (content.width() as u32).div_ceil(column.width() * 7 / 8);
            lines = if column == Column::Anchor { lines } else { lines.max(needed) };
            sheet.write_string_with_format(line, at, content, format)?;
        }
        sheet.set_row_height(line, (16 * lines).min(409))?;
        for (key, (_, note)) in row.notes.columns().zip(&row.notes.0) {
            sheet.write_string_with_format(line, own_columns[&key], note, &text)?;
        }
    }
    sheet
        .set_freeze_panes(1, 0)?
        .set_landscape()
        .set_print_fit_to_pages(1, 0)
        .set_repeat_rows(0, 0)?;
    sheet.autofilter(0, 0, export.rows.len() as u32, last)?;
    workbook.save_to_buffer()
}

fn status(row: &ExportRow, lang: Lang) -> &'static str {
    match row.status {
        Status::Plain => "",
        Status::New => lang.pick("new", "새 스트링"),
        Status::Review { .. } => lang.of(REVIEW),
    }
}

fn kind(entry: &Entry, lang: Lang) -> String {
    let Some(usage) = entry.uses.first() else { return tr!(lang, "unused", "쓰이지 않음") };
    let (name, is_prose) = (
        usage.kind.name(lang),
        !UseKinds::EDITOR_ONLY.with(UseKinds::FILE_NAMES).contains(usage.kind),
    );
    if is_prose && !entry.is_shown() && usage.kind != UseKind::HeldText {
        tr!(lang, "{name}, disabled", "{name}(꺼져 있음)")
    } else {
        name.to_owned()
    }
}

pub fn read(file: &[u8], anchors: &Anchors) -> Result<EditedFile> {
    let xlsx::Document { sheets, property_names } = xlsx::read(file)?;
    let scope = property_names.iter().find_map(|name| name.strip_prefix(SCOPE)?.parse().ok());
    let table::Contents { rows, faults, remarks, columns } = table::read(&sheets)?;
    let mut file = EditedFile { faults, remarks, columns, scope, ..EditedFile::default() };
    let own: Vec<_> = rows.iter().map(|row| Anchor::parse(&row.anchor)).collect();
    let by_id: HashMap<_, _> =
        own.iter().rev().flatten().map(|anchor| (anchor.id, anchor)).collect();
    let legacy = std::cell::LazyCell::new(|| Legacy::new(&rows, anchors));
    for (row, own) in rows.iter().zip(&own) {
        // A sort that left the anchors out has parted them from their rows.
        let candidates = own
            .iter()
            .filter(|it| row.id.is_none_or(|id| id == it.id))
            .chain(row.id.and_then(|id| by_id.get(&id).copied()))
            .chain(own);
        let anchor = candidates.into_iter().find(|anchor| is_text_of(anchor, &row.text, anchors));
        // strlint 0.1 wrote such a row with the anchor of the string that it last stood beside.
        let has_lost_its_string = row.id.is_none() && !row.then.is_empty() && row.then == row.text;
        let (key, original) = match anchor {
            Some(anchor) => (
                Some(Key::Anchor(anchor.clone())),
                anchors.with_text(anchor.text).next().map(Entry::as_str),
            ),
            None if own.is_some() && !has_lost_its_string || legacy.is_typed_over(row) => {
                file.fault(row.text_spot(), EditFault::TypedOver)?;
                continue;
            }
            None => legacy.key(row),
        };
        let Some(key) = key else { continue };
        let original = original.map_or_else(|| notation::unescape(&row.text), str::to_owned);
        let new = match &row.new_text {
            Ok(typed) if typed.is_empty() || *typed == row.text => None,
            Ok(_) if is_clipped(&row.text) => Some(Err(EditFault::TooLongForCell)),
            typed => Some(
                typed.as_ref().map(|it| NewText::from_box(it, &original)).map_err(Clone::clone),
            ),
        };
        let new = match new.transpose() {
            Ok(new) => new.filter(|new| !new.is_same_as(|text| text == original)),
            Err(fault) => {
                file.fault(row.spot(), fault)?;
                continue;
            }
        };
        let new = new.filter(|new| anchor.is_some() || !legacy.has_arrived(row, new));
        let is_for_review = REVIEW.iter().any(|mark| row.status.trim().eq_ignore_ascii_case(mark));

        file.push(Row {
            original: Some(original),
            made_for: (is_for_review && !row.then.is_empty())
                .then(|| notation::unescape(&row.then)),
            used_in: known_uses(&row.place),
            is_for_review,
            notes: Notes(row.others.clone()),
            ..Row::new(row.spot(), key, new)
        })?;
    }
    Ok(file)
}

/// Whether a `text` cell is still what was exported with this anchor. One that was emptied or
/// clipped says nothing against that.
fn is_text_of(anchor: &Anchor, cell: &str, anchors: &Anchors) -> bool {
    let is_exported = |cell: &str| Hash::of(notation::unescape(cell)) == anchor.text;
    let is_in_map = || {
        anchors
            .with_text(anchor.text)
            .next()
            .is_some_and(|it| comparable(&text_cell(it.as_str())) == comparable(cell))
    };
    is_exported(cell)
        || cell.is_empty()
        || is_clipped(cell)
        || is_exported(&comparable(cell))
        || is_in_map()
}

messages! {
    edit_too_long(place, most):
        "The new text for {place} has more than a cell's {most} characters.",
        "{place}의 새 텍스트가 셀 하나에 들어가는 {most}자를 넘습니다.";
}

#[test]
fn the_earlier_korean_title_is_still_read() {
    assert!(Column::titled("고칠 당시의 텍스트") == Some(Column::Then));
}
