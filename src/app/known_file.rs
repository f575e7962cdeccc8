//! The project remembers what each imported and exported file held, so that a new version of one
//! can be merged against it.

use std::collections::{BTreeMap, HashMap};

use serde::{Deserialize, Serialize};

use super::work::{Unsettled, hash, respelled};
use crate::bytes::fingerprint;
use crate::chk::StringId;
use crate::document::Document;
use crate::edits::{Anchor, Hash, NewText};

#[derive(Clone, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct KnownFile {
    /// Files that went the same way with the same name and content have one id.
    pub id: String,
    /// Stored work 3 has no names, and gives an empty one.
    pub name: String,
    /// Earlier versions of the file had these names.
    pub earlier_names: Vec<String>,
    /// The file went out or came in at this time, in milliseconds since 1970.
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
    pub unplaced: Vec<Unplaced>,
}

/// A row that changes no string of this save: it is in conflict, or the save has its text already.
#[derive(Clone, Deserialize, Serialize)]
pub struct Unplaced {
    pub key: RowKey,
    /// With an anchor, the row is tried again on each new save.
    pub anchor: Option<String>,
}

/// An edit without a string is known by the hashes of its two texts.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Deserialize, Serialize)]
pub struct RowKey {
    /// Stored work 3 and some rows for review do not tell the original.
    pub original: Option<Hash>,
    pub new: u32,
}

impl RowKey {
    pub fn new(anchor: Option<&str>, then: Option<&str>, new: &str) -> Self {
        let original = match anchor.and_then(Anchor::parse) {
            Some(anchor) => Some(anchor.text),
            None => then.map(Hash::of),
        };
        Self { original, new: hash(new) }
    }
}

impl Contents {
    pub fn is_empty(&self) -> bool {
        self.edits.is_empty() && self.unplaced.is_empty()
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
            earlier_names: Vec::new(),
            time,
            direction,
            held: Held::Hashes(hashes),
        }
    }

    pub fn names(&self) -> impl Iterator<Item = &String> {
        self.earlier_names.iter().chain([&self.name])
    }

    /// Whether the `new` file, which this version has just read, went the same way with the same
    /// name and content. The ids alone do not tell, since an id depends on how anchors were spelled.
    pub fn is_same_as(&self, new: &Self) -> bool {
        if self.id == new.id {
            return true;
        }
        if self.direction != new.direction || self.name != new.name {
            return false;
        }

        let Held::Hashes(json) = &self.held else { return false };
        let Ok(mut contents) = serde_json::from_str::<Contents>(json) else { return false };
        for row in &mut contents.unplaced {
            row.anchor = row.anchor.take().map(respelled);
        }
        Held::Hashes(contents.to_json()) == new.held
    }

    pub fn with_contents(&self, contents: &Contents) -> Self {
        Self { held: Held::Hashes(contents.to_json()), ..self.clone() }
    }

    /// `save` and `listed` are the map and the conflicts of the work that has the file. What cannot
    /// be read counts as never held, which can only leave more rows unticked.
    pub fn contents(&self, save: &Document, listed: &[Unsettled]) -> Contents {
        let (edits, conflicts) = match &self.held {
            Held::Hashes(json) => return serde_json::from_str(json).unwrap_or_default(),
            Held::Texts { edits, conflicts } => (edits, conflicts),
        };
        let mut contents = Contents::default();
        for (id, typed) in edits {
            let Ok(id) = id.parse().map(StringId) else { continue };
            contents.edits.insert(id, hash(&NewText::from_box(typed, save.text(id)).text));
        }
        let keys: HashMap<_, _> = listed.iter().map(|it| (&it.yours, it.row_key())).collect();
        for text in conflicts {
            let key = keys.get(text).copied().unwrap_or(RowKey::new(None, None, text));
            contents.unplaced.push(Unplaced { key, anchor: None });
        }
        contents
    }
}
