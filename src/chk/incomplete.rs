//! A save that stopped halfway leaves a scenario without some of the sections that use strings.

use super::sections::{HOLD_IDS, SectionName, Sections};
use crate::bytes::ByteSource;
use crate::error::Result;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Incomplete {
    Cut(SectionName),
    /// The room was reserved, and only zeros stand where this section's end should.
    Zeroed(SectionName),
    Missing(SectionName),
}

impl Incomplete {
    pub(super) fn find(scenario: &mut dyn ByteSource, sections: &Sections) -> Result<Option<Self>> {
        match Self::find_broken(scenario, sections)? {
            Some(broken) => Ok(Some(broken)),
            None => Ok(Self::find_missing(sections)),
        }
    }

    fn find_broken(scenario: &mut dyn ByteSource, sections: &Sections) -> Result<Option<Self>> {
        for name in HOLD_IDS {
            // Protectors end a map with a broken second copy of a section, so only a sole copy
            // counts.
            let [copy] = sections.named(name) else { continue };
            if !copy.is_whole() {
                return Ok(Some(Self::Cut(copy.name)));
            }
            if Some(copy.body.end) == sections.zeros_from {
                let ends_in_zero = scenario.read(copy.body.end - 1..copy.body.end)? == [0];
                return Ok(ends_in_zero.then_some(Self::Zeroed(copy.name)));
            }
        }
        Ok(None)
    }

    fn find_missing(sections: &Sections) -> Option<Self> {
        for name in [b"SPRP", b"FORC"] {
            if !sections.has(name) {
                return Some(Self::Missing(*name));
            }
        }
        // A map may lack TRIG, but not where zeros stand in its place.
        if sections.zeros_from.is_some() && !sections.has(b"TRIG") {
            return Some(Self::Missing(*b"TRIG"));
        }
        None
    }
}
