//! What a maker wants a string to say, and how that is spelled in a line, a cell or a text box.

use std::collections::BTreeMap;

use unicode_normalization::{UnicodeNormalization, is_nfc};

use super::EditFault;
use crate::chk::StringId;
use crate::document::{Document, Entry};
use crate::lang::printable;
use crate::text::{Slip, compose_hangul, notation};

pub type Edits = BTreeMap<StringId, NewText>;

/// What a maker wants a string to say.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NewText {
    /// The text as it goes into the map, with its Hangul composed.
    pub text: String,
    /// The text in the notation, with whatever slips the maker made.
    pub typed: String,
}

/// An empty cell or `msgstr` changes nothing, so it takes a mark to empty a string there.
const EMPTY_MARK: &str = "<empty>";

impl NewText {
    pub fn typed(typed: impl Into<String>) -> Self {
        let typed = typed.into();
        Self { text: compose_hangul(&notation::unescape(&typed)), typed }
    }

    pub fn plain(text: &str) -> Self {
        Self::typed(notation::escape_line(text))
    }

    /// Reads a box that has lines of its own, such as a cell. Its line breaks become those of the
    /// `original`, or else CR LF, which editors write.
    pub fn from_box(typed: &str, original: &str) -> Self {
        if is_empty_mark(typed) {
            return Self::typed("");
        }
        Self::typed(typed.replace("\r\n", "\n").replace('\n', line_break(original)))
    }

    /// Spells it on one line. A mistyped code stays as it was typed, so that it is found again.
    pub fn spelled(&self) -> String {
        if self.has_slip() { printable(&self.typed) } else { notation::escape_line(&self.text) }
    }

    /// Spells it for the app's box, where a mistyped code must be found again too.
    pub fn in_lines(&self, original: &str) -> String {
        if self.has_slip() { self.spelled() } else { in_lines(&self.text, original) }
    }

    fn has_slip(&self) -> bool {
        Slip::all_in(&self.typed).next().is_some()
    }

    /// Spells it for a cell or a `msgstr`.
    pub(super) fn spelled_in_box(&self) -> String {
        if self.text.is_empty() { EMPTY_MARK.to_owned() } else { with_mark_escaped(self.spelled()) }
    }

    /// Gives `None` for text that is as it was, so that the string keeps its bytes.
    pub fn for_entry(self, document: &Document, entry: &Entry) -> Result<Option<Self>, EditFault> {
        if self.is_same_as(entry.as_str()) {
            Ok(None)
        } else if self.text.contains('\0') {
            Err(EditFault::Nul)
        } else if !document.is_editable(entry) {
            Err(EditFault::FileName)
        } else {
            Ok(Some(self))
        }
    }

    /// See [`is_typed_original`].
    pub fn is_same_as(&self, original: &str) -> bool {
        is_typed_original(&self.typed, |text| text == original)
    }
}

/// Whether what was typed is the original, as it stands or once it is composed. macOS can decompose
/// the Hangul of a whole file, which nobody means as an edit.
pub fn is_typed_original(typed: &str, is_original: impl Fn(&str) -> bool) -> bool {
    let text = notation::unescape(typed);
    if is_original(&text) {
        return true;
    }
    // Composing is slow, and the app asks this of every edit at every keystroke.
    if is_nfc(&text) {
        return false;
    }
    let composed: String = text.nfc().collect();
    composed.len() < text.len() && is_original(&composed)
}

/// Spells a text for the app's box: in the notation, but with real line breaks.
pub fn in_lines(text: &str, original: &str) -> String {
    let lines: Vec<String> = text.split(line_break(original)).map(notation::escape).collect();
    with_mark_escaped(lines.join("\n"))
}

fn is_empty_mark(typed: &str) -> bool {
    typed.trim().eq_ignore_ascii_case(EMPTY_MARK)
}

/// A string that really says `<empty>` must not come back emptied.
fn with_mark_escaped(spelled: String) -> String {
    if is_empty_mark(&spelled) { spelled.replace('<', "\\<") } else { spelled }
}

fn line_break(original: &str) -> &'static str {
    if original.contains('\n') && !original.contains("\r\n") { "\n" } else { "\r\n" }
}
