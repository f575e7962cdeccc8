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
    edits: BTreeMap<u32, Remembered>,
    conflicts: Vec<Remembered>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Direction {
    Imported,
    Exported,
}

/// The work is stored after every keystroke, and a hash is enough to tell whether a row has changed.
#[derive(Clone, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
enum Remembered {
    Hash(u32),
    /// Stored work 3 has an edit as it is typed in a box, and a conflict's plain text.
    Text(String),
}

/// The hashes of a file's new texts.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Contents {
    pub edits: BTreeMap<StringId, u32>,
    /// The new texts that have no certain string in this save.
    pub conflicts: Vec<u32>,
}

impl Contents {
    pub fn is_empty(&self) -> bool {
        self.edits.is_empty() && self.conflicts.is_empty()
    }
}

impl KnownFile {
    pub fn new(name: &str, time: u64, direction: Direction, contents: &Contents) -> Self {
        let empty = Self {
            id: fingerprint(format!("{direction:?} {name} {contents:?}").as_bytes()),
            name: name.to_owned(),
            time,
            direction,
            edits: BTreeMap::new(),
            conflicts: Vec::new(),
        };
        empty.with_contents(contents)
    }

    pub fn with_contents(&self, contents: &Contents) -> Self {
        Self {
            edits: contents.edits.iter().map(|(id, &it)| (id.0, Remembered::Hash(it))).collect(),
            conflicts: contents.conflicts.iter().copied().map(Remembered::Hash).collect(),
            ..self.clone()
        }
    }

    /// `save` is the one whose ids the work goes by.
    pub fn contents(&self, save: &Document) -> Contents {
        let mut contents = Contents::default();
        for (&id, edit) in &self.edits {
            let id = StringId(id);
            let edit = match edit {
                Remembered::Hash(hash) => *hash,
                Remembered::Text(typed) => hash(&NewText::from_box(typed, save.text(id)).text),
            };
            contents.edits.insert(id, edit);
        }
        for conflict in &self.conflicts {
            contents.conflicts.push(match conflict {
                Remembered::Hash(hash) => *hash,
                Remembered::Text(text) => hash(text),
            });
        }
        contents
    }
}
