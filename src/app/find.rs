//! The search over the table of strings.

use serde::Serialize;

use super::workspace::Workspace;
use crate::document::Entry;
use crate::text::{Search, codes};

/// A string that holds what was typed.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Found {
    id: u32,
    /// Where each match starts and ends in the text of the string's runs, in UTF-16.
    matches: Vec<[usize; 2]>,
}

pub fn find(Workspace { map, .. }: &Workspace, typed: &str) -> Vec<Found> {
    const MOST_MARKED: usize = 20;
    let search = Search::new(typed);
    let found = |entry: &Entry| {
        let drawn = |end: usize| {
            codes::runs(&entry.as_str()[..end])
                .iter()
                .map(|run| run.text.encode_utf16().count())
                .sum()
        };
        let spans = search.spans(entry.as_str()).into_iter().take(MOST_MARKED);
        Found {
            id: entry.id.0,
            matches: spans.map(|span| [span.start, span.end].map(drawn)).collect(),
        }
    };
    map.edited
        .document()
        .entries()
        .iter()
        .filter(|entry| search.matches(entry.as_str()))
        .map(found)
        .collect()
}
