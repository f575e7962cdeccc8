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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

    /// A title counts in either language, however it is spaced and capitalised.
    pub fn titled(cell: &str) -> Option<Self> {
        fn letters(text: &str) -> impl Iterator<Item = char> {
            let is_letter = |it: &char| !it.is_whitespace() && !matches!(it, '_' | '-');
            text.chars().filter(is_letter).map(|it| it.to_ascii_lowercase())
        }
        let cell = cell.get(..cell.len().min(64))?;
        let has_title = |column: &Self| {
            Lang::ALL.iter().any(|&lang| letters(column.title(lang)).eq(letters(cell)))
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

/// How a map may have stored the characters beyond ASCII. The `bytes` column depends on it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Width {
    Utf8,
    TwoBytes,
    OneByte,
}

impl Width {
    /// Lists the widths at which a text cell has this many bytes, as it is or as it was before a
    /// spreadsheet padded or decomposed it.
    pub fn fitting(cell: &str, bytes: usize) -> impl Iterator<Item = Self> + use<> {
        let texts = [notation::unescape(cell), notation::unescape(&comparable(cell))];
        let fits = move |width: &Self| texts.iter().any(|text| width.size(text) == Some(bytes));
        [Self::Utf8, Self::TwoBytes, Self::OneByte].into_iter().filter(fits)
    }

    /// A clipped cell, broken text and half-width kana do not show how many bytes they stand for.
    pub fn can_measure(cell: &str) -> bool {
        let is_clipped = cell.len() > MOST_IN_A_CELL / 2 - 4 && cell.ends_with('…');
        let is_irregular = |it| matches!(it, '\u{FFFD}' | '\u{FF61}'..='\u{FF9F}');
        !cell.is_empty() && !is_clipped && !notation::unescape(cell).contains(is_irregular)
    }

    fn size(self, text: &str) -> Option<usize> {
        const FIRST_CJK: char = '\u{2E80}';
        match self {
            Self::Utf8 => Some(text.len()),
            Self::TwoBytes => Some(text.chars().map(|it| it.len_utf8().min(2)).sum()),
            Self::OneByte => text.chars().all(|it| it < FIRST_CJK).then(|| text.chars().count()),
        }
    }
}
