//! The search over the table of strings.

use serde::Serialize;

use super::workspace::Workspace;
use crate::text::{Search, codes};

/// A string that holds what was typed.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SearchHit {
    id: u32,
    /// Where each match starts and ends in the text of the string's runs, in UTF-16.
    matches: Vec<[usize; 2]>,
}

pub fn find(workspace: &Workspace, typed: &str) -> Vec<SearchHit> {
    const MOST_MARKED: usize = 20;
    let search = Search::new(typed);
    let mut found = Vec::new();
    for entry in workspace.map.edited.document().entries() {
        let text = entry.as_str();
        if !search.matches(text) {
            continue;
        }
        let mut matches = Vec::new();
        for span in search.spans(text).into_iter().take(MOST_MARKED) {
            matches.push([drawn_length(&text[..span.start]), drawn_length(&text[..span.end])]);
        }
        found.push(SearchHit { id: entry.id.0, matches });
    }
    found
}

/// Counts the UTF-16 units of the text's runs, as the page does.
fn drawn_length(text: &str) -> usize {
    codes::runs(text).iter().map(|run| run.text.encode_utf16().count()).sum()
}
