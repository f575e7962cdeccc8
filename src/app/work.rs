//! All that a maker has done to one save. The page stores it, so old forms must keep reading.

use std::collections::{BTreeMap, HashSet};

use serde::{Deserialize, Serialize};

use crate::edits::ConflictReason;
use crate::forecast::Progress;
use crate::lint::Target;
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
    /// The ids of the ticked steps.
    pub steps: Vec<String>,
    pub encoding: Encoding,
    pub codepage: Option<String>,
    pub target: Target,
    pub conflicts: Vec<Unsettled>,
    /// The text of a `strlint.toml`.
    pub config: Option<String>,
    /// The maker's own choices, which come back when the configuration is no longer used.
    pub before_config: Option<Choices>,
    pub sources: Vec<Source>,
}

/// The ticks and menus of a [`Work`].
#[derive(Clone, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Choices {
    pub steps: Vec<String>,
    pub encoding: Encoding,
    pub codepage: Option<String>,
    pub target: Target,
}

impl Choices {
    pub fn of(work: &Work) -> Self {
        let Work { steps, encoding, codepage, target, .. } = work.clone();
        Self { steps, encoding, codepage, target }
    }
}

/// What has come into the work from one file, over all of that file's versions.
#[derive(Clone, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Source {
    pub edits: Typed,
    /// The new text of each conflict.
    pub conflicts: Vec<String>,
    /// The fingerprints of the versions.
    pub files: Vec<String>,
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
}

impl Work {
    /// Notes what an import has brought, with the `earlier` version of its file if there is one.
    /// The strings that it has `changed` no longer come from any other file.
    pub fn note_source(&mut self, brought: Source, earlier: Option<usize>, changed: &HashSet<u32>) {
        self.sources.iter_mut().for_each(|it| it.edits.retain(|id, _| !changed.contains(id)));
        match earlier.and_then(|at| self.sources.get_mut(at)) {
            Some(source) => {
                source.edits.extend(brought.edits);
                source.files.extend(brought.files);
                source.conflicts = brought.conflicts;
            }
            None => self.sources.push(brought),
        }
        self.sources.retain(|it| !it.edits.is_empty() || !it.conflicts.is_empty());
    }
}
