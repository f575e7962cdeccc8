//! The diagnostics of a map and of a configuration.

use lsp_types::{Diagnostic, Position, Range};
use strlint::config::ConfigMistake;
use strlint::error::Error;
use strlint::lang::Lang;
use strlint::lint::{Report, Severity};
use strlint::report::prose;
use strlint::report::prose::Help;

use super::problem::Problem;

/// A map has no lines, so each message names its place.
pub fn of_map(report: &Report) -> Vec<Diagnostic> {
    let diagnostics = report.diagnostics().iter().map(|it| {
        let (message, help) = (prose::message(report, &it.finding), Help::of(report, it));
        let message = format!("{message} {}", help.in_one_line());
        Problem::new(Range::default(), it.severity, it.rule.id(), message).diagnostic
    });
    diagnostics.collect()
}

pub fn of_error(error: &Error, lang: Lang) -> Diagnostic {
    let range = match error.reason() {
        // The protocol takes a column past the end of a line for its end.
        Some(&ConfigMistake::OnLine { number, .. }) => {
            let [start, end] = [0, i32::MAX as u32].map(|it| Position::new(number as u32 - 1, it));
            Range::new(start, end)
        }
        _ => Range::default(),
    };
    Problem::new(range, Severity::Error, error.code(), error.message(lang)).diagnostic
}
