//! What the writer and the reader of a workbook agree on.

use unicode_normalization::UnicodeNormalization;

use super::words as say;
use crate::document::Entry;
use crate::lang::Lang;
use crate::text::notation;

/// A CSV is known by its header, which is looked for under a title of at most so many rows.
pub const ROWS_ABOVE_HEADER: usize = 20;

/// In UTF-16 units, as Excel counts.
const MOST_IN_A_CELL: usize = 32_767;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Column {
    Id,
    Place,
    Bytes,
    Text,
    NewText,
}

impl Column {
    pub const ALL: [Self; 5] = [Self::Id, Self::Place, Self::Bytes, Self::Text, Self::NewText];

    pub fn title(self, lang: Lang) -> &'static str {
        match self {
            Self::Id => say::id(lang),
            Self::Place => say::place_column(lang),
            Self::Bytes => say::bytes(lang),
            Self::Text => say::text(lang),
            Self::NewText => say::new_text(lang),
        }
    }

    /// In either language, however it is spaced and capitalised.
    pub fn titled(cell: &str) -> Option<Self> {
        let letters =
            |text: &'_ str| text.split([' ', '_', '-', '\u{A0}', '\n']).collect::<String>();
        let cell = letters(cell.get(..cell.len().min(64))?.trim());
        let has_title = |column: &Self| {
            Lang::ALL.iter().any(|&lang| letters(column.title(lang)).eq_ignore_ascii_case(&cell))
        };
        Self::ALL.into_iter().find(has_title)
    }
}

/// Of a workbook that was saved as CSV or as tab-separated text.
pub fn is_header_line(line: &str) -> bool {
    let columns: Vec<_> = line
        .split([',', ';', '\t'])
        .filter_map(|cell| Column::titled(cell.trim_matches('"')))
        .collect();
    columns.contains(&Column::Text) && columns.contains(&Column::NewText)
}

/// Without what a spreadsheet may change in a cell that nobody edits.
pub fn comparable(cell: &str) -> String {
    cell.trim().nfc().collect()
}

/// The string in the notation, or as much of it as a cell holds.
pub fn text_cell(entry: &Entry) -> (String, Extent) {
    let typed = notation::escape_line(entry.as_str());
    if typed.encode_utf16().count() <= MOST_IN_A_CELL {
        return (typed, Extent::Whole);
    }
    (typed[..typed.floor_char_boundary(MOST_IN_A_CELL / 2)].to_owned() + "…", Extent::Clipped)
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    Whole,
    Clipped,
}
