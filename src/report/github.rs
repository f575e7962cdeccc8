//! GitHub's runner makes an annotation of each workflow command that a job prints.

use super::one_line::OneLine;
use super::{Checked, View};
use crate::lang::printable;
use crate::lint::Severity;

pub fn map(checked: &Checked, view: &View) -> String {
    let path = printable(checked.name);
    let file = escape_property(&path);
    let mut output = String::new();
    for OneLine { severity, id, text, .. } in OneLine::all(checked, view) {
        let command = if severity == Severity::Note { "notice" } else { severity.into_str() };
        // A job's log shows only the message, so that starts with the path too.
        let message = if path.is_empty() { text } else { format!("{path}: {text}") };
        let message = escape_message(&message);
        output += &format!("::{command} file={file},title=strlint {id}::{message}\n");
    }
    output
}

/// Line breaks need no escape, since the text has none.
fn escape_message(text: &str) -> String {
    disarmed(&text.replace('%', "%25"))
}

fn escape_property(text: &str) -> String {
    escape_message(text).replace(':', "%3A").replace(',', "%2C")
}

/// Breaks up `##[`, which the runner takes for a command wherever it is printed.
pub fn disarmed(text: &str) -> String {
    text.replace("##[", "## [")
}
