//! A string in a box that has lines of its own, such as a workbook's cell.

use crate::document::Entry;
use crate::text::notation;

/// The notation, but with real line breaks.
pub fn show(text: &str, entry: &Entry) -> String {
    text.split(line_break(entry)).map(notation::escape).collect::<Vec<_>>().join("\n")
}

pub fn read(typed: &str, entry: &Entry) -> String {
    notation::unescape(&typed.replace("\r\n", "\n").replace('\n', line_break(entry)))
}

/// What the string has, or else CR LF, which editors write.
fn line_break(entry: &Entry) -> &'static str {
    let has_bare_breaks = entry.as_str().contains('\n') && !entry.as_str().contains("\r\n");
    if has_bare_breaks { "\n" } else { "\r\n" }
}
