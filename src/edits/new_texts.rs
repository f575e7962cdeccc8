//! Gathering the edits of a file, and every line or cell that cannot be used.

use std::collections::BTreeMap;

use unicode_normalization::UnicodeNormalization;

use crate::chk::StringId;
use crate::document::Entry;
use crate::edits::{EditFault, FileError, Spot};
use crate::error::Result;
use crate::limits::Limit;
use crate::text::{compose_hangul, notation};

pub type Edits = BTreeMap<StringId, NewText>;

/// What a maker wants a string to say.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NewText {
    /// With its Hangul composed.
    pub text: String,
    /// In the notation, with whatever slips the maker made.
    pub typed: String,
}

impl NewText {
    pub fn typed(typed: impl Into<String>) -> Self {
        let typed = typed.into();
        Self { text: compose_hangul(&notation::unescape(&typed)), typed }
    }

    pub fn plain(text: &str) -> Self {
        Self::typed(notation::escape_line(text))
    }

    /// Gives `None` for text that is as it was, so that the string keeps its bytes.
    pub fn for_entry(self, entry: &Entry) -> Result<Option<Self>, EditFault> {
        if is_as_exported(&notation::unescape(&self.typed), entry.as_str()) {
            Ok(None)
        } else if self.text.contains('\0') {
            Err(EditFault::Nul)
        } else if entry.is_file_name() {
            Err(EditFault::FileName)
        } else {
            Ok(Some(self))
        }
    }
}

#[derive(Default)]
pub struct Gatherer {
    texts: Edits,
    faults: Vec<(Spot, EditFault)>,
}

impl Gatherer {
    pub fn fault(&mut self, spot: Spot, fault: EditFault) -> Result<()> {
        self.faults.push((spot, fault));
        Ok(Limit::Strings.check(self.faults.len())?)
    }

    pub fn offer(&mut self, spot: Spot, entry: &Entry, new: NewText) -> Result<()> {
        match new.for_entry(entry) {
            Ok(text) => self.texts.extend(text.map(|text| (entry.id, text))),
            Err(fault) => self.fault(spot, fault)?,
        }
        Ok(())
    }

    pub fn finish(self) -> Result<Edits> {
        if !self.faults.is_empty() {
            return Err(FileError::BadEdits(self.faults).into());
        }
        Limit::Text.check(self.texts.values().map(|new| new.text.len()).sum())?;
        Ok(self.texts)
    }
}

/// macOS can decompose the Hangul of a whole file, which nobody means as an edit.
pub fn is_as_exported(text: &str, exported: &str) -> bool {
    text == exported || text.len() > exported.len() && text.nfc().eq(exported.chars())
}
