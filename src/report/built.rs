//! What `build` has made of one release.

use super::FixRun;
use crate::lint::ReleaseSummary;

pub struct Built<'a> {
    pub summary: ReleaseSummary,
    pub delivery: Delivery,
    /// The run, or `None` if the release was refused.
    pub run: Option<FixRun<'a>>,
}

impl Built<'_> {
    /// Whether the fault lies with the output, and not with the map or its text.
    pub fn is_output_refused(&self) -> bool {
        let ReleaseSummary { order, measured, .. } = &self.summary;
        measured.as_ref().is_err_and(|refusal| refusal.file == order.output)
    }
}

/// What became of a release's output.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Delivery {
    Written,
    UpToDate,
    /// A dry run has left the output as it is.
    WouldBeWritten,
    /// A check has found no file there.
    Absent,
    /// A check has found another file there.
    OutOfDate,
    /// The release was refused, is too large or has an error, so any earlier output stays.
    None,
}
