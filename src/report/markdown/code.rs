//! No backslash stops GitHub from making a mention of `@name` or a link of `#1`, so whatever comes
//! from a map or a file's name stands in code. It is disarmed here, where its bytes are counted.

use crate::lang::printable;
use crate::report::github::disarmed;

const SPAN_BACKTICKS: usize = 1;
const BLOCK_BACKTICKS: usize = 3;

/// The span is safe in a table's cell too.
pub fn span(name: &str) -> String {
    if name.trim().is_empty() {
        return String::new();
    }
    // A table is split at its bars before code is looked for.
    let name = disarmed(&printable(name)).replace('|', "<7C>");
    let fence = fence(&name, SPAN_BACKTICKS);
    let padding = if name.contains('`') { " " } else { "" };
    format!("{fence}{padding}{name}{padding}{fence}")
}

pub enum CodeBlock {
    Whole(String),
    /// The block has only the first lines.
    Cut(String),
    /// Not even the first line fits.
    NoRoom,
}

/// Makes a block of at most so many bytes, from as many whole lines as fit.
pub fn block(syntax: &str, lines: &str, most_bytes: usize) -> CodeBlock {
    const ELLIPSIS: &str = "…\n";
    let lines = disarmed(lines);
    let fence = fence(&lines, BLOCK_BACKTICKS);
    let opening = format!("{fence}{syntax}\n");
    let closing = format!("{fence}\n");

    let room = most_bytes.saturating_sub(opening.len() + ELLIPSIS.len() + closing.len());
    if lines.len() <= room {
        return CodeBlock::Whole(format!("{opening}{lines}{closing}"));
    }
    let fitting = &lines[..lines.floor_char_boundary(room)];
    match fitting.rsplit_once('\n') {
        Some((whole_lines, _)) => {
            CodeBlock::Cut(format!("{opening}{whole_lines}\n{ELLIPSIS}{closing}"))
        }
        None => CodeBlock::NoRoom,
    }
}

/// A fence is longer than any run of backticks in the text.
fn fence(text: &str, shortest: usize) -> String {
    let longest_run = text.split(|character| character != '`').map(str::len).max().unwrap_or(0);
    "`".repeat(shortest.max(longest_run + 1))
}
