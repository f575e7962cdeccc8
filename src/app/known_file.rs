//! The project remembers what each imported and exported file held, so that a new version of one
//! can be merged against it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::work::hash;
use crate::bytes::fingerprint;
use crate::chk::StringId;
use crate::document::Document;
use crate::edits::NewText;

#[derive(Clone, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct KnownFile {
    /// Files that went the same way with the same name and content have one id.
    pub id: String,
    /// Stored work 3 has no names, and gives an empty one.
    pub name: String,
    /// When it went out or came in, in milliseconds since 1970.
    pub time: u64,
    pub direction: Direction,
    held: Held,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Direction {
    Imported,
    Exported,
}

#[derive(Clone, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
enum Held {
    /// The page stores the work after every keystroke, and copies one string much faster than
    /// thousands of entries. So this is [`Contents`] as JSON.
    Hashes(String),
    /// Stored work 3 has the edits as they are typed in a box, and the conflicts' plain texts.
    Texts { edits: BTreeMap<String, String>, conflicts: Vec<String> },
}

/// The hashes of a file's new texts, which are enough to tell whether a row has changed.
#[derive(Default, Deserialize, Serialize)]
pub struct Contents {
    pub edits: BTreeMap<StringId, u32>,
    /// The new texts that have no certain string in this save.
    pub conflicts: Vec<u32>,
}

impl Contents {
    pub fn is_empty(&self) -> bool {
        self.edits.is_empty() && self.conflicts.is_empty()
    }

    fn to_json(&self) -> String {
        serde_json::json!(self).to_string()
    }
}

impl KnownFile {
    pub fn new(name: &str, time: u64, direction: Direction, contents: &Contents) -> Self {
        let hashes = contents.to_json();
        Self {
            id: fingerprint(format!("{direction:?} {name} {hashes}").as_bytes()),
            name: name.to_owned(),
            time,
            direction,
            held: Held::Hashes(hashes),
        }
    }

    pub fn with_contents(&self, contents: &Contents) -> Self {
        Self { held: Held::Hashes(contents.to_json()), ..self.clone() }
    }

    /// `save` is the one whose ids the work goes by. What cannot be read counts as never held,
    /// which can only leave more rows unticked.
    pub fn contents(&self, save: &Document) -> Contents {
        let (edits, conflicts) = match &self.held {
            Held::Hashes(json) => return serde_json::from_str(json).unwrap_or_default(),
            Held::Texts { edits, conflicts } => (edits, conflicts),
        };
        let mut contents = Contents::default();
        for (id, typed) in edits {
            let Ok(id) = id.parse().map(StringId) else { continue };
            contents.edits.insert(id, hash(&NewText::from_box(typed, save.text(id)).text));
        }
        contents.conflicts = conflicts.iter().map(|text| hash(text)).collect();
        contents
    }
}
