//! The rows of a workbook whose new text the map has already, as an earlier import's copy does.

use std::collections::{HashMap, HashSet};

use super::sheet::comparable;
use super::words as say;
use super::workbook_cells::Row;
use crate::chk::StringId;
use crate::document::{Document, Entry, place};
use crate::lang::Lang;
use crate::text::{compose_hangul, notation};

pub struct Imported<'a> {
    document: &'a Document,
    by_new_text: HashMap<String, Whereabouts>,
}

/// Of the strings that have one text.
#[derive(Default)]
struct Whereabouts {
    ids: HashSet<StringId>,
    places: HashSet<String>,
}

impl<'a> Imported<'a> {
    pub fn new(document: &'a Document, rows: &[Row]) -> Self {
        let new_texts = rows.iter().filter_map(new_text);
        let mut by_new_text: HashMap<_, _> =
            new_texts.map(|text| (text, Whereabouts::default())).collect();
        for entry in document.entries() {
            if let Some(whereabouts) = by_new_text.get_mut(&as_imported(entry.as_str())) {
                whereabouts.ids.insert(entry.id);
                whereabouts.places.extend(places(document, entry));
            }
        }
        Self { document, by_new_text }
    }

    /// Whether the row's place or id leads to its new text sooner than to `with_old_text`. That
    /// string may be a mere equal of the one that was edited.
    pub fn has(&self, row: &Row, with_old_text: Option<&Entry>) -> bool {
        let Some(new) = new_text(row).and_then(|text| self.by_new_text.get(&text)) else {
            return false;
        };
        let (cell, id) = (comparable(&row.place), row.id);
        let place = place::without_more(&cell);
        let is_in_place = |entry| {
            let own = Lang::ALL.map(|lang| comparable(&say::place(self.document, entry, lang)));
            own.iter().any(|own| place::without_more(own) == place)
        };
        let old_fits = with_old_text.map(|entry| (is_in_place(entry), Some(entry.id) == id));
        let new_fits = (new.places.contains(place), id.is_some_and(|id| new.ids.contains(&id)));
        new_fits > old_fits.unwrap_or_default()
    }
}

/// That of every use, since an import merges a string with its equals.
fn places(document: &Document, entry: &Entry) -> impl Iterator<Item = String> {
    let of_use =
        move |usage| Lang::ALL.map(|lang| comparable(&place::of_use(document, usage, lang)));
    entry.uses.iter().flat_map(of_use)
}

fn new_text(row: &Row) -> Option<String> {
    Some(as_imported(&notation::unescape(row.new_text.as_ref().ok()?)))
}

/// An import chooses a string's line breaks, and composes its Hangul.
fn as_imported(text: &str) -> String {
    compose_hangul(&text.replace("\r\n", "\n"))
}
