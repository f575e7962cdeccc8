//! What is to be shown, and how.

use super::words;
use crate::error::Error;
use crate::lang::{Lang, printable};
use crate::lint::{Diagnostic, Report, Severity};

/// An output format.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Format {
    /// For a terminal.
    #[default]
    Human,
    /// One line a finding.
    Concise,
    /// One JSON object.
    Json,
    /// GitHub Actions annotations.
    Github,
    /// One self-contained page.
    Html,
    /// SARIF 2.1.0, for code scanning.
    Sarif,
    /// A pull request's comment, or a job's summary.
    Markdown,
}

/// One input and what came of it.
pub struct Checked<'a> {
    pub name: &'a str,
    pub result: Result<&'a Report, &'a Error>,
    pub change: Option<Change>,
}

/// How `used` differs from an earlier version's.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Change {
    New,
    Bytes(i64),
}

impl Change {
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
    /// The bytes left in the fullest map, and the words that name it.
    pub fullest: Option<(i64, String)>,
}

impl Summary {
    pub fn of(checked: &Checked) -> Self {
        let count = |severity| checked.result.map_or(0, |report| report.count(severity));
        let unreadable = usize::from(checked.result.is_err());
        let limited = checked.result.ok().filter(|report| report.document().origin.has_limit());
        let fullest = limited.map(|report| {
            let size = report.budget.tightest();
            (
                size.left(),
                words::fullest(report.settings.lang, printable(checked.name), report.room(size)),
            )
        });
        Self {
            fullest,
            maps: 1,
            unreadable,
            errors: count(Severity::Error),
            warnings: count(Severity::Warning),
        }
    }

    pub fn add(&mut self, other: Self) {
        self.fullest = self.fullest.take().into_iter().chain(other.fullest).min();
        self.maps += other.maps;
        self.unreadable += other.unreadable;
        self.errors += other.errors;
        self.warnings += other.warnings;
    }
}

/// What to show, and how. Human text carries ANSI styles, which the writer may strip.
#[derive(Clone, Copy, Default)]
pub struct View {
    pub format: Format,
    pub lang: Lang,
    pub budget: bool,
    pub top: Option<usize>,
    pub quiet: bool,
}

impl View {
    /// The rows of a ranking.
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
