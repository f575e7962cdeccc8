//! A string as JSON, with its uses.

use serde::Serialize;
use unicode_segmentation::UnicodeSegmentation;

use crate::chk::{self, TriggerList};
use crate::text::Encoding;
use crate::{budget, document};

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Entry<'a> {
    id: u32,
    /// The text includes its control codes.
    text: &'a str,
    /// The encoding is `ascii`, `utf-8`, `cp949`, `cp1252` or the `--codepage` label.
    encoding: &'a str,
    graphemes: usize,
    bytes: Bytes,
    /// The string is charged this many bytes in the judged encoding, with its NUL, or 0 if it shares another's text.
    cost: usize,
    offset: usize,
    /// The string ends beyond the limit, where an editor refuses the map or damages it.
    forces_strx: bool,
    /// The string starts beyond the limit too, where the game cannot reach it.
    starts_past_limit: bool,
    uses: Vec<Use>,
}

/// A string's sizes leave out its NUL.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Bytes {
    stored: usize,
    utf8: usize,
    /// The size is null for text that CP949 cannot hold.
    cp949: Option<usize>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Use {
    kind: &'static str,
    /// The index says which force, unit, location, switch, sound, trigger or briefing it is, from 0.
    index: u32,
    /// The actions of a trigger or a briefing count from 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    action: Option<u8>,
    /// For a use in an action, the value is true if `index` counts briefings.
    #[serde(skip_serializing_if = "Option::is_none")]
    briefing: Option<bool>,
}

impl Use {
    pub fn new(usage: &chk::Use) -> Self {
        Self {
            kind: usage.kind.into_str(),
            index: usage.index.0,
            action: usage.action.map(|action| action.slot),
            briefing: usage.action.map(|action| action.list == TriggerList::Briefings),
        }
    }
}

impl<'a> Entry<'a> {
    pub fn all(
        budget: &'a budget::Budget,
        entries: impl IntoIterator<Item = &'a document::Entry>,
    ) -> Vec<Self> {
        entries.into_iter().map(|entry| Self::new(budget, entry)).collect()
    }

    pub fn new(budget: &'a budget::Budget, entry: &'a document::Entry) -> Self {
        let layout = budget.judged();
        Self {
            id: entry.id.0,
            text: entry.as_str(),
            encoding: budget.document.charset_label(entry.text.charset),
            graphemes: entry.as_str().graphemes(true).count(),
            bytes: Bytes {
                stored: entry.stored_len(),
                utf8: entry.len_in(Encoding::Utf8).unwrap_or_default(),
                cp949: entry.len_in(Encoding::Cp949).ok(),
            },
            cost: budget.cost(entry),
            offset: layout.span(entry).start,
            forces_strx: layout.forces_strx(entry),
            starts_past_limit: layout.starts_past_limit(entry),
            uses: entry.uses.iter().map(Use::new).collect(),
        }
    }
}
