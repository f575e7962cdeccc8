//! All that a maker has done to one save. The page stores it, so old forms must keep reading.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, Serialize};

use super::known_file::{KnownFile, RowKey};
use crate::budget::Step;
use crate::chk::StringId;
use crate::edits::{Anchor, ConflictReason};
use crate::forecast::Progress;
use crate::lint::{Recipe, Settings, Target};
use crate::text::Encoding;

/// New texts by string id, as they are typed in a text box.
pub type Typed = BTreeMap<u32, String>;

#[derive(Clone, Default, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(default)]
pub struct Work {
    pub edits: Typed,
    /// A string without a mark is done if it is edited.
    pub marks: BTreeMap<u32, Progress>,
    /// What Replace and "Apply to more" have done to each string.
    pub traces: BTreeMap<u32, Trace>,
    /// The ids of the ticked steps.
    pub steps: Vec<String>,
    pub encoding: Encoding,
    pub codepage: Option<String>,
    pub target: Target,
    pub conflicts: Vec<Unsettled>,
    /// The key is the edit's anchor in the save that it was made for.
    #[serde(deserialize_with = "with_respelled_keys")]
    pub adopted: BTreeMap<String, Adopted>,
    /// The text of a `strlint.toml`.
    pub config: Option<String>,
    /// The maker's own choices, which come back when the configuration is no longer used.
    pub before_config: Option<Choices>,
    /// The ticks, the menus and the edits are for the release that has this output. Without it,
    /// they are for the configuration's first release of the map, if there is one.
    pub release: Option<String>,
    /// What was ticked for other releases, by their outputs.
    pub other_releases: BTreeMap<String, Choices>,
    /// The files that were imported and exported, oldest first.
    pub files: Vec<KnownFile>,
}

/// Spells a stored anchor as this version does. An earlier one may have spelled the same anchor in
/// another way, so every stored anchor that is compared as text passes through here.
pub fn respelled(anchor: String) -> String {
    match Anchor::parse(&anchor) {
        Some(parsed) => parsed.to_string(),
        None => anchor,
    }
}

fn with_respelled_keys<'de, D: Deserializer<'de>>(
    json: D,
) -> Result<BTreeMap<String, Adopted>, D::Error> {
    let stored = BTreeMap::<String, Adopted>::deserialize(json)?;
    Ok(stored.into_iter().map(|(anchor, edit)| (respelled(anchor), edit)).collect())
}

/// Stored projects hold these hashes, so the function never changes.
pub fn hash(text: &str) -> u32 {
    crc32fast::hash(text.as_bytes())
}

/// A trace says what Replace and "Apply to more" have done to one string.
#[derive(Clone, Copy, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Trace {
    /// A hash of the operations. Strings that share it have been through the same ones.
    pub history: u32,
    /// A hash of the edit that they left, unless the maker had typed in it. Whoever changes that text
    /// makes it their own, since the hash then differs.
    pub untouched: Option<u32>,
}

/// What one Replace or "Apply to more" leaves in a string's [`Trace`].
#[derive(Clone, Copy)]
pub struct Operation {
    /// The string's history, with this operation at its end.
    pub history: u32,
    /// The maker has typed no part of the edit that results.
    pub is_derived: bool,
}

/// The history of a string that no operation has changed.
pub const NO_HISTORY: u32 = 0;

/// Adds an operation, which is known by its `texts`, to the `earlier` history.
pub fn history_after(earlier: u32, texts: &[&str]) -> u32 {
    hash(&format!("{earlier}\0{}", texts.join("\0")))
}

/// The ticks and menus of a [`Work`].
#[derive(Clone, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Choices {
    pub steps: Vec<String>,
    pub encoding: Encoding,
    pub codepage: Option<String>,
    pub target: Target,
}

impl Choices {
    pub fn of(work: &Work) -> Self {
        Self {
            steps: work.steps.clone(),
            encoding: work.encoding,
            codepage: work.codepage.clone(),
            target: work.target,
        }
    }

    /// Gives the ticks and menus that stand for a recipe, of a map that has these settings.
    pub fn of_recipe(recipe: &Recipe, of_map: &Settings) -> Self {
        let settings = recipe.settings(of_map);
        Self {
            steps: recipe.drop.iter().map(|step| step.id().to_owned()).collect(),
            encoding: recipe.encoding,
            codepage: settings.codepage.map(|codepage| codepage.label),
            target: settings.target,
        }
    }

    pub fn ticked(&self) -> Vec<Step> {
        self.steps.iter().filter_map(|id| Step::named(id)).collect()
    }

    /// Gives the recipe without the ticks. It names a target only where the maker has chosen one.
    pub fn menus(&self, configured: &Recipe, of_map: &Settings) -> Recipe {
        let names_target = configured.target.is_some() || self.target != of_map.target;
        Recipe {
            target: names_target.then_some(self.target),
            codepage: self.codepage.as_deref().and_then(|label| label.parse().ok()),
            encoding: self.encoding,
            drop: Vec::new(),
            import: configured.import,
            lifts_limit: false,
        }
    }
}

/// An edit whose text this save holds already. The save may be a copy, or the editor may undo the
/// text, so the edit is kept for the next one.
#[derive(Clone, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Adopted {
    pub id: u32,
    pub then: Option<String>,
    pub yours: String,
}

/// An edit that has no certain string in this save. It counts for nothing until it is settled.
#[derive(Clone, PartialEq, Eq, Hash, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Unsettled {
    pub reason: ConflictReason,
    /// The text that the edit was made for.
    pub then: Option<String>,
    pub likeliest: Option<u32>,
    pub yours: String,
    /// The anchor in the save that the edit was made for. An edit for review has none.
    #[cfg_attr(test, ts(optional))]
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub anchor: Option<String>,
    /// The maker lets the copy be written without it.
    #[cfg_attr(test, ts(as = "Option<bool>", optional))]
    #[serde(default)]
    pub is_skipped: bool,
    /// Its file has marked it for review. As under `build`, that holds no copy back.
    #[cfg_attr(test, ts(as = "Option<bool>", optional))]
    #[serde(default)]
    pub is_for_review: bool,
}

impl Unsettled {
    /// Gives the anchor by which the edit is tried again on each new save. What makes an edit
    /// ambiguous may lie in the other rows, so such a one is not tried alone.
    pub fn anchor_to_try(&self) -> Option<&str> {
        if self.reason == ConflictReason::Ambiguous { None } else { self.anchor.as_deref() }
    }

    pub fn row_key(&self) -> RowKey {
        RowKey::new(self.anchor.as_deref(), self.then.as_deref(), &self.yours)
    }

    pub fn key(&self) -> ConflictKey<'_> {
        ConflictKey { likeliest: self.likeliest.map(StringId), yours: &self.yours }
    }
}

/// Conflicts with one key are one to the maker.
#[derive(PartialEq, Eq, Hash)]
pub struct ConflictKey<'a> {
    pub likeliest: Option<StringId>,
    pub yours: &'a str,
}

impl Work {
    pub fn is_to_do(&self, id: StringId) -> bool {
        self.marks.get(&id.0) == Some(&Progress::ToDo)
    }

    /// Whether only Replace and "Apply to more" have made the string's edit.
    pub fn is_derived(&self, id: StringId) -> bool {
        let untouched = self.traces.get(&id.0).and_then(|trace| trace.untouched);
        untouched.is_some() && untouched == self.hash_of_edit(id)
    }

    /// A string without an edit has no history.
    pub fn history(&self, id: StringId) -> u32 {
        match self.traces.get(&id.0) {
            Some(trace) if self.edits.contains_key(&id.0) => trace.history,
            _ => NO_HISTORY,
        }
    }

    /// Notes an operation that has just left the string's edit as it is now.
    pub fn trace(&mut self, id: StringId, operation: Operation) {
        let untouched = if operation.is_derived { self.hash_of_edit(id) } else { None };
        self.traces.insert(id.0, Trace { history: operation.history, untouched });
    }

    fn hash_of_edit(&self, id: StringId) -> Option<u32> {
        Some(hash(self.edits.get(&id.0)?))
    }
}
