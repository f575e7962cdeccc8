//! Telling text that was typed over the `text` column from a string that the map has reworded.
//! The `bytes` cell still gives the size of what was exported, so a row that was left alone agrees
//! with itself, whatever became of the map.

use std::collections::HashSet;

use super::sheet::{self, Column, Width, comparable};
use super::workbook_cells::Row;
use crate::document::Document;

pub struct TypedOver<'a> {
    document: &'a Document,
    texts: HashSet<String>,
    sized_texts: HashSet<(String, usize)>,
    /// The widths that the untouched rows show the exported map to have had.
    widths: HashSet<Width>,
}

impl<'a> TypedOver<'a> {
    pub fn new(document: &'a Document, rows: &[Row]) -> Self {
        let sized = |entry| (comparable(&sheet::text_cell(entry).0), entry.stored_len());
        let sized_texts: HashSet<_> = document.entries().iter().map(sized).collect();
        let texts: HashSet<_> = sized_texts.iter().map(|(text, _)| text.clone()).collect();
        let widths = rows
            .iter()
            .filter(|row| !row.text.is_ascii() && texts.contains(&comparable(&row.text)))
            .flat_map(|row| Width::fitting(&row.text, row.bytes.unwrap_or(0)))
            .collect();
        Self { document, texts, sized_texts, widths }
    }

    pub fn has(&self, row: &Row) -> bool {
        // A title or a total may have a number under `bytes` too, but it has no id.
        if row.id.is_none() && row.spot_of(Column::Id).is_some() {
            return false;
        }
        let Some(bytes) = row.bytes.filter(|_| Width::can_measure(&row.text)) else { return false };
        let sized_text = (comparable(&row.text), bytes);
        if self.sized_texts.contains(&sized_text) {
            return false;
        }
        let is_in_map = self.texts.contains(&sized_text.0);
        let own = row.id.and_then(|id| self.document.entry(id));
        let mut fitting = Width::fitting(&row.text, bytes).peekable();
        if fitting.peek().is_none() {
            return !is_in_map || own.is_some_and(|own| own.stored_len() == bytes);
        }
        // Four syllables of UTF-8 are as long as six of CP949, so the size may fit by chance.
        !is_in_map
            && !self.widths.is_empty()
            && own.is_some_and(|own| own.stored_len() == bytes)
            && !fitting.any(|width| self.widths.contains(&width))
    }
}
