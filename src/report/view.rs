//! A view says what a report shows, and how.

use crate::lang::Lang;
use crate::lint::{Diagnostic, Report, Severity};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Format {
    /// The text carries ANSI styles, which the writer may strip.
    #[default]
    Human,
    Concise,
    Json,
    Github,
    Html,
    Sarif,
    Markdown,
}

#[derive(Clone, Copy, Default)]
pub struct View {
    pub format: Format,
    pub lang: Lang,
    /// The report shows where the bytes go, and what to cut.
    pub budget: bool,
    /// Each list has at most so many rows, or all of them if this is 0.
    pub top: Option<usize>,
    /// Notes are left out, and so is a map that has nothing else.
    pub quiet: bool,
}

impl View {
    /// Gives the most rows that an ordinary list has.
    pub(super) fn rows(&self) -> usize {
        const USUAL_ROWS: usize = 10;
        self.rows_or(USUAL_ROWS)
    }

    /// Gives the most rows of a list that has `default` of them without `--top`.
    pub fn rows_or(&self, default: usize) -> usize {
        match self.top {
            None => default,
            Some(0) => usize::MAX,
            Some(top) => top,
        }
    }

    pub(super) fn diagnostics<'a>(
        &self,
        report: &'a Report,
    ) -> impl Iterator<Item = &'a Diagnostic> {
        report.diagnostics().iter().filter(|it| !self.quiet || it.severity != Severity::Note)
    }
}

/// Gives the errors and the warnings, which are all that a list of maps names.
pub fn grave_diagnostics(report: &Report) -> impl Iterator<Item = &Diagnostic> {
    report.diagnostics().iter().filter(|diagnostic| diagnostic.severity != Severity::Note)
}
