//! Other threads send events to the server's loop.

use std::path::PathBuf;

use lsp_server::Message;
use lsp_types::Diagnostic;

use super::budget_status::BudgetStatus;

pub enum Event {
    Editor(Message),
    /// A file was checked as it is on the disk.
    Checked(PathBuf, Vec<Diagnostic>, Option<BudgetStatus>),
    Exit,
}
