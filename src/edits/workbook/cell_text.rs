//! How a string stands in a cell, which has a limit of its own and which a spreadsheet may tidy.

use unicode_normalization::UnicodeNormalization;

use crate::text::notation;

/// Excel counts UTF-16 units.
pub const MOST_IN_A_CELL: usize = 32_767;
/// A cell shows only this many bytes of a string that is too long for it.
const CLIPPED_BYTES: usize = MOST_IN_A_CELL / 2;

/// Spells a string in the notation, or as much of it as a cell holds.
pub fn text_cell(text: &str) -> String {
    let typed = notation::escape_line(text);
    if fits_cell(&typed) {
        return typed;
    }
    typed[..typed.floor_char_boundary(CLIPPED_BYTES)].to_owned() + "…"
}

pub fn fits_cell(typed: &str) -> bool {
    typed.encode_utf16().count() <= MOST_IN_A_CELL
}

/// The cut falls between characters and the `…` is added, so the length varies by one character.
pub fn is_clipped(cell: &str) -> bool {
    cell.len().abs_diff(CLIPPED_BYTES) <= char::MAX_LEN_UTF8 && cell.ends_with('…')
}

/// Leaves out what a spreadsheet may change in a cell that nobody edits.
pub fn comparable(cell: &str) -> String {
    cell.trim().nfc().collect()
}

/// Gives the cell that an export would write for this string, in its [`comparable`] form.
pub fn comparable_cell_of(text: &str) -> String {
    comparable(&text_cell(text))
}
