//! Without a header, no column is certain to be the new text, so such a sheet is never read. But
//! the maker must hear of one that seems to hold strings.

use std::collections::HashSet;

use super::column::Column;
use super::header::{SheetRow, title};
use super::width::Width;
use super::xlsx::{Cell, Sheet};

/// Collects the texts and places of the rows that were read, if they have a letter.
pub fn known_words(rows: &[SheetRow]) -> HashSet<&str> {
    let cells = rows.iter().flat_map(|row| [row.text.trim(), row.place.trim()]);
    cells.filter(|cell| cell.contains(char::is_alphabetic)).collect()
}

/// Finds where rows of strings begin. Notes may quote a string, or hold a number that happens to be
/// a text's size, so a single sign counts only if more than two thirds of the rows have one.
pub fn first_string_row<'a>(sheet: &'a Sheet, known: &HashSet<&str>) -> Option<&'a Cell> {
    let with_a_sign = sheet.rows().filter(|cells| signs_of_string(cells, known) > 0).count();
    let needed = if 3 * with_a_sign > 2 * sheet.rows().count() { 1 } else { 2 };
    sheet.rows().find(|cells| signs_of_string(cells, known) >= needed)?.first()
}

/// Counts the signs that a row comes from an export.
fn signs_of_string(cells: &[Cell], known: &HashSet<&str>) -> usize {
    let mut signs = cells.iter().filter(|cell| title(cell) == Some(Column::NewText)).count();
    let is_ours = |cell: &Cell| known.contains(cell.text.trim()) || is_trigger_place(&cell.text);
    if cells.len() > 1 && cells.iter().any(is_ours) {
        signs += 1;
    }
    if cells.len() > 2 && cells.windows(2).any(|pair| is_size_of(&pair[0], &pair[1])) {
        signs += 1;
    }
    signs
}

fn is_size_of(size: &Cell, text: &Cell) -> bool {
    let Some(bytes) = size.number() else { return false };
    text.number().is_none() && !Width::fitting(&text.text, bytes as usize).is_empty()
}

/// Whether the text names an action as the `place` column does, in either language.
fn is_trigger_place(text: &str) -> bool {
    let is_english = text.starts_with("trigger ") && text.contains("), action ");
    let is_korean = text.contains("트리거") && text.contains("), 액션 ");
    is_english || is_korean
}
