//! A review is all that is known of an exported text after a change: what `import` would make of it,
//! and the problems at their places.

use std::collections::HashMap;

use lsp_types::{CodeAction, CodeActionKind, Diagnostic, Range, Uri, WorkspaceEdit};
use strlint::config::ConfigMistake;
use strlint::edits::text_file::{self, Line};
use strlint::error::{Error, Result};
use strlint::lang::Lang;
use strlint::lint::Severity;
use strlint::report::command;
use strlint::verdict::Verdict;

use super::budget_status::BudgetStatus;
use super::findings::FindingsInText;
use super::overlay::Overlay;
use super::position;
use super::problem::Problem;
use crate::host::error::RunError;

/// An editor shows no more for one file.
const MOST_PROBLEMS: usize = 1000;

#[derive(Default)]
pub struct Review {
    /// `None` if the text cannot be laid over its map.
    pub overlay: Option<Overlay>,
    problems: Vec<Problem>,
}

impl Review {
    /// `verdict` is on the copy that has the text.
    pub fn new(text: &str, uri: &Uri, verdict: Result<Verdict>, lang: Lang) -> Self {
        let verdict = match verdict {
            Ok(verdict) => verdict,
            Err(error) => return Self::failed(text, &error, lang),
        };
        let Some(release) = verdict.copy() else { return Self::default() };
        let Some(placed) = &release.text else {
            return match &release.refusal {
                Some(refusal) => Self::failed(text, &refusal.error, lang),
                None => Self::default(),
            };
        };
        if let Err(error) = placed.check_ids() {
            return Self::failed(text, &error, lang);
        }

        let overlay = Overlay::new(release, placed, command::update(&verdict.site, &release.order));
        let findings = FindingsInText::new(text, uri, &overlay, &verdict, lang);
        let problems = findings
            .about_the_map(release)
            .into_iter()
            .chain(overlay.problems(text))
            .chain(findings.about_strings())
            .take(MOST_PROBLEMS)
            .collect();
        Self { overlay: Some(overlay), problems }
    }

    /// The one problem says why nothing else can be said, on the line of the header that it concerns.
    fn failed(text: &str, error: &Error, lang: Lang) -> Self {
        let message = if error.is(RunError::NotFound) {
            no_such_map(lang).to_owned()
        } else if error.reason::<ConfigMistake>().is_some() {
            format!("strlint.toml: {}", error.message(lang))
        } else {
            error.message(lang)
        };
        let first_line = Line::all(text).next();
        let range = match text_file::line_of(text, error).or(first_line) {
            Some(line) => position::whole(line),
            None => Range::default(),
        };
        let problem = Problem::new(range, Severity::Error, error.code(), message);
        Self { overlay: None, problems: vec![problem] }
    }

    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        self.problems.iter().map(|problem| problem.diagnostic.clone()).collect()
    }

    pub fn budget(&self) -> Option<BudgetStatus> {
        self.overlay.as_ref().map(|overlay| BudgetStatus::of_copy(&overlay.map))
    }

    /// Offers the fixes for the lines of this range, wherever in them the cursor is.
    pub fn quick_fixes(&self, uri: &Uri, range: Range) -> Vec<CodeAction> {
        let mut actions = Vec::new();
        for Problem { diagnostic, fixes } in &self.problems {
            if !(range.start.line..=range.end.line).contains(&diagnostic.range.start.line) {
                continue;
            }
            for fix in fixes {
                let changes = HashMap::from([(uri.clone(), vec![fix.edit.clone()])]);
                actions.push(CodeAction {
                    title: fix.title.clone(),
                    kind: Some(CodeActionKind::QuickFix),
                    diagnostics: Some(vec![diagnostic.clone()]),
                    is_preferred: Some(fix.is_certain),
                    edit: Some(WorkspaceEdit {
                        changes: Some(changes),
                        ..WorkspaceEdit::default()
                    }),
                    ..CodeAction::default()
                });
            }
        }
        actions
    }
}

messages! {
    no_such_map:
        "The map of this text was not found. Put its path, as seen from this file, behind `# map:`.",
        "이 텍스트의 맵을 찾을 수 없습니다. `# map:` 뒤에 이 파일을 기준으로 한 맵의 경로를 적으세요.";
}
