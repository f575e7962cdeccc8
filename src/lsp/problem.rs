//! A problem is a diagnostic with its quick fixes.

use lsp_types::{Code, Diagnostic, DiagnosticSeverity, Range, TextEdit};
use strlint::lint::Severity;

pub struct Problem {
    pub diagnostic: Diagnostic,
    pub fixes: Vec<ProblemFix>,
}

pub struct ProblemFix {
    pub title: String,
    pub edit: TextEdit,
    pub is_certain: bool,
}

impl Problem {
    pub fn new(range: Range, severity: Severity, code: &str, message: String) -> Self {
        let severity = match severity {
            Severity::Error => DiagnosticSeverity::Error,
            Severity::Warning => DiagnosticSeverity::Warning,
            Severity::Note => DiagnosticSeverity::Information,
        };
        let diagnostic = Diagnostic {
            range,
            severity: Some(severity),
            code: Some(Code::String(code.to_owned())),
            source: Some("strlint".to_owned()),
            message: message.into(),
            ..Diagnostic::default()
        };
        Self { diagnostic, fixes: Vec::new() }
    }

    /// Gives the problem its one certain fix.
    pub fn with_fix(self, title: impl Into<String>, range: Range, text: impl Into<String>) -> Self {
        let edit = TextEdit::new(range, text.into());
        Self { fixes: vec![ProblemFix { title: title.into(), edit, is_certain: true }], ..self }
    }
}
