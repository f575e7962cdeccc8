//! References gather what a scenario's sections say about strings, while they are read.

use std::collections::HashSet;

use super::eud::Hazard;
use super::sections::SectionName;
use super::{StringId, Use};
use crate::error::Result;
use crate::limits::Limit;

#[derive(Default)]
pub struct References {
    pub uses: Vec<Use>,
    /// Something may still read these ids, though it is no use. They are left exactly as they are.
    pub pinned: HashSet<StringId>,
    /// These Comments stand behind the end of an action list. In a protected map they are junk.
    leftover_comments: Vec<Use>,
    /// This section has a wrong size or is scrambled, and so may hide uses.
    pub unreadable: Option<SectionName>,
    pub has_repeated_section: bool,
    pub has_eud_triggers: bool,
    /// The hazard counts only if the map has EUD triggers.
    pub hazard: Option<Hazard>,
}

impl References {
    pub fn add(&mut self, usage: Use) -> Result<()> {
        if usage.id != StringId::NONE {
            self.uses.push(usage);
        }
        self.check_count()
    }

    pub fn add_leftover_comment(&mut self, usage: Use) -> Result<()> {
        if usage.id != StringId::NONE {
            self.leftover_comments.push(usage);
        }
        self.check_count()
    }

    /// Turns the leftover Comments into uses, and keeps the uses sorted.
    pub fn accept_leftover_comments(&mut self) {
        if !self.leftover_comments.is_empty() {
            self.uses.append(&mut self.leftover_comments);
            self.sort();
        }
    }

    pub fn add_hazard(&mut self, hazard: Hazard) {
        match &mut self.hazard {
            Some(first) => first.count += hazard.count,
            None => self.hazard = Some(hazard),
        }
    }

    pub fn count(&self) -> usize {
        self.uses.len() + self.leftover_comments.len()
    }

    fn check_count(&self) -> Result<()> {
        Ok(Limit::Uses.check(self.count())?)
    }

    pub fn sort(&mut self) {
        self.uses.sort_unstable_by_key(|usage| (usage.id, usage.claim_order()));
    }

    /// The uses must be sorted.
    pub fn has(&self, id: StringId) -> bool {
        self.uses.binary_search_by_key(&id, |usage| usage.id).is_ok()
    }

    pub fn pin(&mut self, id: StringId) {
        // A larger id is junk, and would let the set grow with the map.
        if (1..=u32::from(u16::MAX)).contains(&id.0) {
            self.pinned.insert(id);
        }
    }
}
