//! Gathering the edits of a file, and every line or cell that cannot be used.

use std::collections::BTreeMap;

use unicode_normalization::UnicodeNormalization;

use crate::chk::StringId;
use crate::document::Entry;
use crate::edits::{EditFault, FileError, Spot};
use crate::error::Result;
use crate::limits::Limit;
use crate::text::compose_hangul;

pub type NewTexts = BTreeMap<StringId, String>;

#[derive(Default)]
pub struct Gatherer {
    texts: NewTexts,
    faults: Vec<(Spot, EditFault)>,
}

impl Gatherer {
    pub fn fault(&mut self, spot: Spot, fault: EditFault) -> Result<()> {
        self.faults.push((spot, fault));
        Ok(Limit::Strings.check(self.faults.len())?)
    }

    pub fn offer(&mut self, spot: Spot, entry: &Entry, text: String) -> Result<()> {
        match new_text(entry, &text) {
            Ok(text) => self.texts.extend(text.map(|text| (entry.id, text))),
            Err(fault) => self.fault(spot, fault)?,
        }
        Ok(())
    }

    pub fn finish(self) -> Result<NewTexts> {
        if !self.faults.is_empty() {
            return Err(FileError::BadEdits(self.faults).into());
        }
        Limit::Text.check(self.texts.values().map(String::len).sum())?;
        Ok(self.texts)
    }
}

/// `None` for text that is as it was, so that the string keeps its bytes.
pub fn new_text(entry: &Entry, text: &str) -> Result<Option<String>, EditFault> {
    if is_as_exported(text, entry.as_str()) {
        Ok(None)
    } else if text.contains('\0') {
        Err(EditFault::Nul)
    } else if entry.is_file_name() {
        Err(EditFault::FileName)
    } else {
        Ok(Some(compose_hangul(text)))
    }
}

/// macOS can decompose the Hangul of a whole file, which nobody means as an edit.
pub fn is_as_exported(text: &str, exported: &str) -> bool {
    text == exported || text.len() > exported.len() && text.nfc().eq(exported.chars())
}
