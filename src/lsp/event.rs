//! Other threads send events to the server's loop.

use std::path::PathBuf;

use lsp_server::Message;
use lsp_types::Diagnostic;

use super::budget_status::BudgetStatus;

pub enum Event {
    Editor(Message),
    Checked(CheckedFile),
    /// The editor has sent `exit`, or has closed its end.
    Exit,
}

/// A file was checked as it is on the disk.
pub struct CheckedFile {
    pub path: PathBuf,
    pub diagnostics: Vec<Diagnostic>,
    pub budget: Option<BudgetStatus>,
}
