//! All that is known of an exported text after a change.

use std::collections::HashMap;
use std::rc::Rc;

use lsp_types::{CodeAction, CodeActionKind, Diagnostic, Range, Uri, WorkspaceEdit};
use strlint::edits::{Line, text_header};
use strlint::error::{Error, Result};
use strlint::lang::Lang;
use strlint::lint::{Report, Severity};
use strlint::report::Paths;

use super::findings::Findings;
use super::gauge::Gauge;
use super::judged::Judged;
use super::problem::Problem;
use super::{position, slips, words as say};
use crate::cli::error::CliError;

/// An editor shows no more for one file.
const MOST_PROBLEMS: usize = 1000;

#[derive(Default)]
pub struct Review {
    /// `None` if the text cannot be laid over its map.
    pub judged: Option<Judged>,
    problems: Vec<Problem>,
}

impl Review {
    /// `name` is what suggested commands call the text.
    pub fn new(text: &str, uri: &Uri, name: &str, map: Result<Rc<Report>>, lang: Lang) -> Self {
        let judged = match map.and_then(|map| Judged::new(text, map)) {
            Ok(judged) => judged,
            Err(error) => return Self { judged: None, problems: vec![only(text, &error, lang)] },
        };
        let paths = Paths { edits: Some(name), ..Paths::beside(&judged.original.name) };
        let findings = Findings::new(&judged, text, uri, paths);
        let problems = (findings.about_the_whole())
            .chain(slips::faults(&judged, text))
            .chain(slips::in_edits(&judged, text))
            .chain(findings.about_strings())
            .take(MOST_PROBLEMS)
            .collect();
        Self { judged: Some(judged), problems }
    }

    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        self.problems.iter().map(|problem| problem.diagnostic.clone()).collect()
    }

    pub fn gauge(&self) -> Option<Gauge> {
        self.judged.as_ref().map(|judged| Gauge::of_copy(&judged.copy, &judged.original))
    }

    /// For the lines of this range, wherever in them the cursor is.
    pub fn quick_fixes(&self, uri: &Uri, range: Range) -> impl Iterator<Item = CodeAction> {
        self.problems.iter().filter_map(move |Problem { diagnostic, fix }| {
            let is_asked =
                (range.start.line..=range.end.line).contains(&diagnostic.range.start.line);
            let fix = fix.as_ref().filter(|_| is_asked)?;
            let changes = HashMap::from([(uri.clone(), vec![fix.edit.clone()])]);
            Some(CodeAction {
                title: fix.title.clone(),
                kind: Some(CodeActionKind::QuickFix),
                diagnostics: Some(vec![diagnostic.clone()]),
                is_preferred: Some(true),
                edit: Some(WorkspaceEdit { changes: Some(changes), ..WorkspaceEdit::default() }),
                ..CodeAction::default()
            })
        })
    }
}

/// Why nothing else can be said, on the line of the header that it concerns.
fn only(text: &str, error: &Error, lang: Lang) -> Problem {
    let line = text_header::line_of(text, error).or_else(|| Line::all(text).next());
    let message = match error {
        _ if error.is(CliError::NotFound) => say::no_such_map(lang).to_owned(),
        _ if error.code() == "bad-config" => format!("strlint.toml: {}", error.message(lang)),
        _ => error.message(lang),
    };
    Problem::new(
        line.map(position::whole).unwrap_or_default(),
        Severity::Error,
        error.code(),
        message,
    )
}
