//! What a diff gives a report: the two versions of a map, or the only one.

use super::SizeChange;
use crate::budget::Diff;
use crate::document::Entry;
use crate::error::Error;
use crate::lint::Report;
use crate::verdict::Verdict;

#[expect(clippy::large_enum_variant, reason = "nearly every map has both sides")]
pub enum Versions {
    /// The old version comes first.
    Both(Verdict, Verdict),
    Added(Verdict),
    Deleted(Verdict),
}

/// An error comes with the name of the version that could not be read.
pub type Compared<'a> = Result<&'a Versions, (&'a str, &'a Error)>;

impl Versions {
    pub fn of(old: Option<Verdict>, new: Option<Verdict>) -> Option<Self> {
        match (old, new) {
            (Some(old), Some(new)) => Some(Self::Both(old, new)),
            (Some(old), None) => Some(Self::Deleted(old)),
            (None, Some(new)) => Some(Self::Added(new)),
            (None, None) => None,
        }
    }

    /// Gives `None` for an added map.
    pub(super) fn before(&self) -> Option<&Report> {
        match self {
            Self::Both(old, _) | Self::Deleted(old) => Some(old.report()),
            Self::Added(_) => None,
        }
    }

    /// Gives `None` for a deleted map.
    pub(super) fn after(&self) -> Option<&Report> {
        match self {
            Self::Both(_, new) | Self::Added(new) => Some(new.report()),
            Self::Deleted(_) => None,
        }
    }

    /// Gives the old version, or the only one. A diff lists no string of a missing version.
    pub(super) fn earliest(&self) -> &Report {
        let (Self::Both(verdict, _) | Self::Added(verdict) | Self::Deleted(verdict)) = self;
        verdict.report()
    }

    /// Gives the new version, or the only one.
    pub(super) fn latest(&self) -> &Report {
        let (Self::Both(_, verdict) | Self::Added(verdict) | Self::Deleted(verdict)) = self;
        verdict.report()
    }

    pub(super) fn diff(&self) -> Diff<'_> {
        match self {
            Self::Both(old, new) => Diff::new(&old.report().budget, &new.report().budget),
            Self::Added(new) => {
                let budget = &new.report().budget;
                let added = budget.by_cost(budget.document.entries());
                Diff { delta: budget.size().used as i64, added, ..Diff::default() }
            }
            Self::Deleted(old) => {
                let budget = &old.report().budget;
                let removed = budget.by_cost(budget.document.entries());
                Diff { delta: -(budget.size().used as i64), removed, ..Diff::default() }
            }
        }
    }

    /// Gives `None` for a deleted map.
    pub(super) fn change(&self, diff: &Diff) -> Option<SizeChange> {
        match self {
            Self::Both(..) => Some(SizeChange::Bytes(diff.delta)),
            Self::Added(_) => Some(SizeChange::New),
            Self::Deleted(_) => None,
        }
    }

    pub(super) fn added<'a>(&self, diff: &Diff<'a>) -> Vec<StringDelta<'a>> {
        let budget = &self.latest().budget;
        let gain = |&entry| StringDelta { entry, bytes: budget.cost(entry) as i64 };
        diff.added.iter().map(gain).collect()
    }

    pub(super) fn removed<'a>(&self, diff: &Diff<'a>) -> Vec<StringDelta<'a>> {
        let budget = &self.earliest().budget;
        let loss = |&entry| StringDelta { entry, bytes: -(budget.cost(entry) as i64) };
        diff.removed.iter().map(loss).collect()
    }
}

pub fn text_changes<'a>(diff: &Diff<'a>) -> Vec<TextChange<'a>> {
    let changes = diff.changed.iter().map(|change| TextChange {
        entry: change.new,
        old: change.old.as_str(),
        new: change.new.as_str(),
        bytes: change.delta,
    });
    changes.collect()
}

/// A string whose text is changed.
pub struct TextChange<'a> {
    /// The string's id and uses are shown as this entry has them.
    pub entry: &'a Entry,
    pub old: &'a str,
    pub new: &'a str,
    /// The table grows by so many bytes.
    pub bytes: i64,
}

/// A string that is added or removed.
pub struct StringDelta<'a> {
    pub entry: &'a Entry,
    /// The table grows by so many bytes, which are negative for a removed string.
    pub bytes: i64,
}

pub fn total_cost(report: &Report, entries: &[&Entry]) -> i64 {
    entries.iter().map(|entry| report.budget.cost(entry) as i64).sum()
}
