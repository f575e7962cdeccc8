//! A string in a box that has lines of its own, such as a workbook's cell.

use super::NewText;
use crate::text::notation;

/// Spells a text in the notation, but with real line breaks. `original` says which kind these are.
pub fn show(text: &str, original: &str) -> String {
    text.split(line_break(original)).map(notation::escape).collect::<Vec<_>>().join("\n")
}

/// Does the same for a new text, unless that would hide a mistyped code.
pub fn show_typed(new: &NewText, original: &str) -> String {
    let has_slip = notation::NearMiss::all_in(&new.typed).next().is_some();
    if has_slip { new.typed.clone() } else { show(&new.text, original) }
}

/// Gives what was typed in the notation alone.
pub fn read(typed: &str, original: &str) -> String {
    let lines = typed.replace("\r\n", "\n");
    // A backslash at a line's end must not join the escape that follows it.
    let whole = |line: &str| {
        let is_open = line.bytes().rev().take_while(|&byte| byte == b'\\').count() % 2 == 1;
        line.to_owned() + if is_open { "\\" } else { "" }
    };
    lines.split('\n').map(whole).collect::<Vec<_>>().join(&notation::escape(line_break(original)))
}

/// What the string has, or else CR LF, which editors write.
fn line_break(original: &str) -> &'static str {
    if original.contains('\n') && !original.contains("\r\n") { "\n" } else { "\r\n" }
}
