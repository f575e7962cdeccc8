//! Turning results into text. A run's output is an opening, a piece for each map and a closing,
//! so that no format needs every map in memory at once.

mod html;
pub mod human;
pub mod json;
mod lines;
mod prose;

use crate::error::Error;
use crate::lang::Lang;
use crate::lint::{Diagnostic, Report, Severity};

/// An output format.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
#[non_exhaustive]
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
        old_used.map_or(Self::New, |old| Self::Bytes(new.budget.used() as i64 - old as i64))
    }

    fn bytes(self) -> Option<i64> {
        match self {
            Self::New => None,
            Self::Bytes(bytes) => Some(bytes),
        }
    }
}

/// What `strlint fix` was asked to read and write.
pub struct FixRun<'a> {
    pub name: &'a str,
    pub output: Option<&'a str>,
    pub is_dry: bool,
}

#[derive(Clone, Copy, Default)]
pub struct Summary {
    pub maps: usize,
    pub unreadable: usize,
    pub errors: usize,
    pub warnings: usize,
}

impl Summary {
    pub fn of(checked: &Checked) -> Self {
        let count = |severity| checked.result.map_or(0, |report| report.count(severity));
        let unreadable = usize::from(checked.result.is_err());
        Self {
            maps: 1,
            unreadable,
            errors: count(Severity::Error),
            warnings: count(Severity::Warning),
        }
    }

    pub fn add(&mut self, other: Self) {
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
    pub fn opening(&self) -> String {
        match self.format {
            Format::Json => json::opening(),
            Format::Html => html::opening(self.lang),
            _ => String::new(),
        }
    }

    /// A human report leaves an unreadable input to standard error.
    pub fn map(&self, checked: &Checked) -> String {
        match self.format {
            Format::Human => checked
                .result
                .map(|report| human::map(report, checked.change, self))
                .unwrap_or_default(),
            Format::Concise => lines::concise(checked, self),
            Format::Github => lines::github(checked, self),
            Format::Json => json::map(checked, self),
            Format::Html => html::map(checked, self),
        }
    }

    /// What stands between two maps' pieces.
    pub fn separator(&self, previous: &str, next: &str) -> &'static str {
        let is_block = |piece: &str| piece.trim_end().contains('\n');
        match self.format {
            Format::Json => ",\n",
            Format::Human if is_block(previous) || is_block(next) => "\n",
            _ => "",
        }
    }

    pub fn closing(&self, summary: &Summary) -> String {
        match self.format {
            Format::Human if summary.maps > 1 && !self.quiet => human::summary(summary, self.lang),
            Format::Json => json::CLOSING.to_owned(),
            Format::Html => html::closing(),
            _ => String::new(),
        }
    }

    /// The rows of a ranking.
    fn rows(&self) -> usize {
        self.rows_or(10)
    }

    fn rows_or(&self, default: usize) -> usize {
        match self.top {
            Some(0) => usize::MAX,
            top => top.unwrap_or(default),
        }
    }

    fn diagnostics<'a>(&self, report: &'a Report) -> impl Iterator<Item = &'a Diagnostic> {
        report.diagnostics.iter().filter(|found| !self.quiet || found.severity != Severity::Note)
    }
}
