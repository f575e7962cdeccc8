//! What a search finds in one map. It keeps nothing else of the map, since a folder holds many.

use crate::chk::{StringId, Use};
use crate::document::{Document, whereabouts};
use crate::lang::Lang;
use crate::text::Search;

pub struct Found {
    pub path: String,
    pub matches: Vec<FoundString>,
    /// The map's code holds text too, which is in no string and so was not searched.
    pub is_compiled: bool,
}

pub struct FoundString {
    pub id: StringId,
    pub text: String,
    pub uses: Vec<Use>,
    pub place: String,
}

impl Found {
    pub fn new(path: &str, document: &Document, search: &Search, lang: Lang) -> Self {
        let entries = document.entries().iter().filter(|entry| search.matches(entry.as_str()));
        let matches = entries.map(|entry| FoundString {
            id: entry.id,
            text: entry.as_str().to_owned(),
            uses: entry.uses.to_vec(),
            place: whereabouts::of_string(document, entry.id, lang),
        });
        Self {
            path: path.to_owned(),
            matches: matches.collect(),
            is_compiled: document.origin.is_compiled(),
        }
    }
}
