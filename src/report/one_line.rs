//! `concise`, `github` and `sarif` give each finding as one line of text.

use super::{Checked, Help, View, prose};
use crate::lang::printable;
use crate::lint::{Order, Severity};

/// A finding, or the error of an unreadable input.
pub struct OneLine<'a> {
    pub severity: Severity,
    /// The id is the rule's, or the error's code.
    pub id: &'static str,
    /// The finding is about this release.
    pub release: Option<&'a Order>,
    /// The text has the message and the help.
    pub text: String,
}

impl<'a> OneLine<'a> {
    pub fn all(checked: &Checked<'a>, view: &View) -> Vec<Self> {
        let verdict = match checked.result {
            Ok(verdict) => verdict,
            Err(error) => {
                let text = error.message(view.lang);
                return vec![Self {
                    severity: Severity::Error,
                    id: error.code(),
                    release: None,
                    text,
                }];
            }
        };

        let mut lines = Vec::new();
        for diagnostic in view.diagnostics(verdict.report()) {
            let message = prose::message(verdict.report(), &diagnostic.finding);
            let help = Help::of(verdict, diagnostic).in_one_line();
            lines.push(Self {
                severity: diagnostic.severity,
                id: diagnostic.rule.id(),
                release: diagnostic.release.as_deref(),
                text: format!("{message} {help}"),
            });
        }
        lines
    }
}

/// Writes `path: severity[rule]: message`, with English severities for problem matchers.
pub fn concise(checked: &Checked, view: &View) -> String {
    let path = printable(checked.name);
    let mut output = String::new();
    for OneLine { severity, id, text, .. } in OneLine::all(checked, view) {
        output += &format!("{path}: {}[{id}]: {text}\n", severity.into_str());
    }
    output
}
