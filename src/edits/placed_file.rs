//! A file of edits that has been read, and laid over the map at hand. Every command and front end
//! reads such a file through this type.

use std::collections::HashSet;

use super::placing::place;
use super::{Anchors, BareIds, EditedFile, FileError, Placed, Remark, Scope};
use crate::chk::{StringId, UseKinds};
use crate::error::Result;

pub struct PlacedFile {
    pub file: EditedFile,
    pub placed: Placed,
}

impl PlacedFile {
    pub fn is_for_translation(&self) -> bool {
        self.file.scope.unwrap_or(Scope::All).is_for_translation(self.file.po_header.is_some())
    }

    /// See [`Self::new`] for `dropped`.
    pub fn read(
        bytes: &[u8],
        anchors: &Anchors,
        bare_ids: BareIds,
        dropped: Option<UseKinds>,
    ) -> Result<Self> {
        Self::new(EditedFile::read(bytes, anchors, bare_ids)?, anchors, dropped)
    }

    /// `dropped` is the kinds of use that a copy will lose, and is `None` if no copy is being made.
    pub fn new(file: EditedFile, anchors: &Anchors, dropped: Option<UseKinds>) -> Result<Self> {
        let placed = place(&file, anchors, dropped)?;
        Ok(Self { file, placed })
    }

    /// Refuses a file with lines that only its maker can mend.
    pub fn check_faults(&self) -> Result<()> {
        if self.placed.faults.is_empty() {
            return Ok(());
        }
        Err(FileError::BadEdits(self.placed.faults.clone(), self.placed.conflicts.clone()).into())
    }

    /// Refuses a file whose ids are all that it has, and are not known to be this save's.
    pub fn check_ids(&self) -> Result<()> {
        match self.file.staleness {
            Some(why) => Err(FileError::StaleText(why, self.placed.conflicts.clone()).into()),
            None => Ok(()),
        }
    }

    /// Says what the file holds that does not go into a copy.
    pub fn remarks(&self) -> Vec<Remark> {
        let mut remarks = self.file.remarks.clone();
        if self.for_review() > 0 {
            remarks.push(Remark::ForReview(self.for_review()));
        }
        remarks
    }

    /// Counts the edits that are marked for review.
    pub fn for_review(&self) -> usize {
        self.file.rows.iter().filter(|row| row.is_for_review && row.new.is_some()).count()
    }

    /// Lists the strings that have a row, and so can be edited in this file.
    pub fn ids(&self) -> HashSet<StringId> {
        self.placed.landings.iter().filter_map(|landing| landing.id()).collect()
    }
}
