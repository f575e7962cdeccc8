//! What `build` has made of one release.

use super::FixRun;
use crate::lint::Outcome;

pub struct Built<'a> {
    pub outcome: Outcome,
    pub delivery: Delivery,
    /// The run, or `None` if the release was refused.
    pub run: Option<FixRun<'a>>,
}

/// What became of a release's output.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Delivery {
    Written,
    UpToDate,
    /// A dry run has left the output as it is.
    WouldBeWritten,
    /// The release was refused or is too large, so any earlier output stays.
    None,
}
