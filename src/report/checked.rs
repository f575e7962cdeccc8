//! What a lint gives a report: each input with its result, and the sum of them all.

use super::words as say;
use crate::budget::Size;
use crate::error::Error;
use crate::lang::{Lang, Num, printable};
use crate::lint::{Fullness, Report, Severity};
use crate::verdict::Verdict;

pub struct Checked<'a> {
    pub name: &'a str,
    pub result: Result<&'a Verdict, &'a Error>,
    pub change: Option<SizeChange>,
    /// A hook gives the map as it was at the last commit, whose notes the maker has seen.
    pub committed: Option<&'a Report>,
}

impl<'a> Checked<'a> {
    pub fn new(name: &'a str, result: Result<&'a Verdict, &'a Error>) -> Self {
        Self { name, result, change: None, committed: None }
    }
}

/// A change says how `used` differs from an earlier version's.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SizeChange {
    New,
    Bytes(i64),
}

impl SizeChange {
    pub fn between(old_used: Option<usize>, new: &Report) -> Self {
        match old_used {
            Some(old_used) => Self::Bytes(new.budget.size().used as i64 - old_used as i64),
            None => Self::New,
        }
    }

    pub(super) fn bytes(self) -> Option<i64> {
        match self {
            Self::New => None,
            Self::Bytes(bytes) => Some(bytes),
        }
    }
}

#[derive(Clone, Default)]
pub struct Summary {
    pub maps: usize,
    pub unreadable: usize,
    pub errors: usize,
    pub warnings: usize,
    pub fullest: Option<Fullest>,
}

impl Summary {
    pub fn of(checked: &Checked) -> Self {
        let Ok(verdict) = checked.result else {
            return Self { maps: 1, unreadable: 1, ..Self::default() };
        };
        let report = verdict.report();
        Self {
            maps: 1,
            unreadable: 0,
            errors: report.count(Severity::Error),
            warnings: report.count(Severity::Warning),
            fullest: Fullest::of(checked.name, report),
        }
    }

    pub fn words(&self, lang: Lang) -> String {
        let maps = lang.count(self.maps, "map", "개");
        let errors = lang.count(self.errors, "error", "개");
        let warnings = lang.count(self.warnings, "warning", "개");
        let mut words = say::checked_maps(lang, maps, errors, warnings);
        if self.unreadable > 0 {
            words += &say::and_unreadable(lang, Num(self.unreadable));
        }
        words
    }

    pub fn add(&mut self, other: Self) {
        self.maps += other.maps;
        self.unreadable += other.unreadable;
        self.errors += other.errors;
        self.warnings += other.warnings;
        if let Some(candidate) = other.fullest
            && self.fullest.as_ref().is_none_or(|fullest| candidate < *fullest)
        {
            self.fullest = Some(candidate);
        }
    }
}

/// The map or release that has the least room. The fuller of two is ordered first.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fullest {
    bytes_left: i64,
    /// The words name it, and say how much room it has.
    pub words: String,
}

impl Fullest {
    /// Gives `None` if neither the map's own limit nor a release counts.
    fn of(name: &str, report: &Report) -> Option<Self> {
        let lang = report.settings.lang;
        let has_own_limit = report.releases.is_empty() && report.document().origin.has_limit();
        if has_own_limit || (report.warns_of_full_str() && report.tightest_release().is_none()) {
            let size = report.tightest();
            return Some(Self::new(name, size, report.fullness(size), lang));
        }
        let (order, measured) = report.fullest_release()?;
        Some(Self::new(&order.output, measured.size, measured.fullness, lang))
    }

    fn new(name: &str, size: Size, fullness: Fullness, lang: Lang) -> Self {
        let words = say::fullest(lang, printable(name), fullness.room(size, lang));
        Self { bytes_left: size.left(), words }
    }
}
