//! Which sizes a cell's text may have had in its map.

use super::cell_text::{comparable, is_clipped};
use crate::text::notation;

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
    pub fn fitting(cell: &str, bytes: usize) -> Vec<Self> {
        let texts = [notation::unescape(cell), notation::unescape(&comparable(cell))];
        let fits = |width: &Self| texts.iter().any(|text| width.size(text) == Some(bytes));
        [Self::Utf8, Self::TwoBytes, Self::OneByte].into_iter().filter(fits).collect()
    }

    /// A clipped cell, broken text and half-width kana do not show how many bytes they stand for.
    pub fn can_measure(cell: &str) -> bool {
        let is_irregular = |it| matches!(it, '\u{FFFD}' | '\u{FF61}'..='\u{FF9F}');
        !cell.is_empty() && !is_clipped(cell) && !notation::unescape(cell).contains(is_irregular)
    }

    fn size(self, text: &str) -> Option<usize> {
        const FIRST_CJK: char = '\u{2E80}';
        match self {
            Self::Utf8 => Some(text.len()),
            Self::TwoBytes => Some(text.chars().map(|it| it.len_utf8().min(2)).sum()),
            Self::OneByte if text.chars().all(|it| it < FIRST_CJK) => Some(text.chars().count()),
            Self::OneByte => None,
        }
    }
}
