//! A report is given inputs with their results, or the two sides of a diff, and a view that says
//! how to show them.

use super::words;
use crate::budget::Diff;
use crate::document::Entry;
use crate::error::Error;
use crate::lang::{Lang, Num, printable};
use crate::lint::{Diagnostic, Report, Severity};
use crate::verdict::Verdict;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Format {
    #[default]
    Human,
    Concise,
    Json,
    Github,
    Html,
    Sarif,
    Markdown,
}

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
        old_used.map_or(Self::New, |old| Self::Bytes(new.budget.size().used as i64 - old as i64))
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
    /// The fullest map has so many bytes left, and these words name it.
    pub fullest: Option<(i64, String)>,
}

impl Summary {
    pub fn of(checked: &Checked) -> Self {
        let Ok(report) = checked.result.map(Verdict::report) else {
            return Self { maps: 1, unreadable: 1, ..Self::default() };
        };
        let (size, lang) = (report.tightest(), report.settings.lang);
        let has_own_limit = report.releases.is_empty() && report.document().origin.has_limit();
        let own = (has_own_limit
            || report.warns_of_full_str() && report.tightest_release().is_none())
        .then(|| (checked.name, size, report.fullness(size)));
        let fullest = own.or_else(|| {
            report.fullest_release().map(|(order, it)| (&*order.output, it.size, it.fullness))
        });
        let fullest = fullest.map(|(name, size, fullness)| {
            (size.left(), words::fullest(lang, printable(name), fullness.room(size, lang)))
        });
        let [errors, warnings] = [Severity::Error, Severity::Warning].map(|it| report.count(it));
        Self { maps: 1, unreadable: 0, errors, warnings, fullest }
    }

    pub fn words(&self, lang: Lang) -> String {
        let Self { maps, unreadable, errors, warnings, .. } = *self;
        let [maps, errors, warnings] = [(maps, "map"), (errors, "error"), (warnings, "warning")]
            .map(|(count, noun)| lang.count(count, noun, "개"));
        let unreadable = match Num(unreadable) {
            Num(0) => String::new(),
            count => tr!(lang, ", {count} unreadable", ", 읽지 못한 파일 {count}개"),
        };
        words::checked_maps(lang, maps, errors, warnings) + &unreadable
    }

    pub fn add(&mut self, other: Self) {
        self.fullest = self.fullest.take().into_iter().chain(other.fullest).min();
        self.maps += other.maps;
        self.unreadable += other.unreadable;
        self.errors += other.errors;
        self.warnings += other.warnings;
    }
}

/// A view says what to show, and how. Human text carries ANSI styles, which the writer may strip.
#[derive(Clone, Copy, Default)]
pub struct View {
    pub format: Format,
    pub lang: Lang,
    pub budget: bool,
    pub top: Option<usize>,
    pub quiet: bool,
}

impl View {
    pub(super) fn rows(&self) -> usize {
        self.rows_or(10)
    }

    pub fn rows_or(&self, default: usize) -> usize {
        match self.top {
            Some(0) => usize::MAX,
            top => top.unwrap_or(default),
        }
    }

    pub(super) fn diagnostics<'a>(
        &self,
        report: &'a Report,
    ) -> impl Iterator<Item = &'a Diagnostic> {
        report.diagnostics().iter().filter(|it| !self.quiet || it.severity != Severity::Note)
    }
}

#[expect(clippy::large_enum_variant, reason = "nearly every map has both sides")]
pub enum Versions {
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
            (old, new) => old.map(Self::Deleted).or(new.map(Self::Added)),
        }
    }

    /// An added map has only one side, and a diff lists nothing of the missing one.
    pub(super) fn earliest(&self) -> &Report {
        let (Self::Both(verdict, _) | Self::Added(verdict) | Self::Deleted(verdict)) = self;
        verdict.report()
    }

    pub(super) fn latest(&self) -> &Report {
        let (Self::Both(_, verdict) | Self::Added(verdict) | Self::Deleted(verdict)) = self;
        verdict.report()
    }

    pub(super) fn diff(&self) -> Diff<'_> {
        let only = self.latest();
        let all = || -> Vec<&Entry> { only.budget.by_cost(only.document().entries()) };
        let used = only.budget.size().used as i64;
        match self {
            Self::Both(old, new) => Diff::new(&old.report().budget, &new.report().budget),
            Self::Added(_) => Diff { delta: used, added: all(), ..Diff::default() },
            Self::Deleted(_) => Diff { delta: -used, removed: all(), ..Diff::default() },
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
}
